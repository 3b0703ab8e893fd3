"""What the links of a chained game tell one machine: which seats are its own, and what was done elsewhere."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from orbis_cli.record.chains import is_from
from orbis_cli.record.game import Event, Game, Turn
from orbis_cli.record.held import HeldSeats
from orbis_cli.record.save import ResignEntry, TurnEntry, UndoEntry


class Links(NamedTuple):
    """A chained game's turns that have a link, undone ones too, as one machine sees them."""

    game: Game
    held: HeldSeats
    machine_secret: str | None

    def is_own(self, turn: Turn) -> bool:
        return is_from(turn, self.game, self.held.chains_of(self.game, turn.author, self.machine_secret))

    @property
    def own_seats(self) -> list[int]:
        """Those whose last turn that stands was played here."""
        last = {turn.author: turn for turn in self.game.turns if turn.entry.link}
        guests = self.held.guests_in(self.game)
        return sorted(seat for seat, turn in last.items() if seat not in guests and self.is_own(turn))

    @property
    def others_play_too(self) -> bool:
        """A machine that has only taken seats over, with no other playing since, is one keyboard."""
        turns = [event.turn for event in self.game.events if event.turn and event.turn.entry.link]
        is_own = [self.is_own(turn) for turn in turns]
        if all(is_own) or not any(is_own):
            return False
        first_links = {turn.author: own for turn, own in zip(reversed(turns), reversed(is_own), strict=True)}
        return any(first_links.values()) or not all(is_own[is_own.index(True) :])

    def done_elsewhere(self, made_here: Collection[str]) -> Iterator[Event]:
        """Since this machine's last entry: each new chain, and whatever was done in its players' names."""
        game, events = self.game, self.game.events
        start = next(
            (n + 1 for n in reversed(range(len(events))) if events[n].entry.hash[:16] in made_here), 0
        )
        seats = set(self.held.all_seats_in(game)) or set(self.own_seats)
        # A seat that was carried to a second computer may act from there, except on turns from here.
        only_here = [name for name in game.names(seats) if not self.held.secrets.get(name)]
        for event in events[start:]:
            entry, turn = event.entry, event.turn
            if (turn and turn.automatic) or event.granted:
                continue
            by = entry.by if isinstance(entry, TurnEntry | UndoEntry | ResignEntry) else None
            is_new_chain = turn is not None and turn.entry.new_chain and not self.is_own(turn)
            undoes_ours = any(
                each.entry.hash[:16] in made_here and each.author in seats for each in event.undone
            )
            if is_new_chain or undoes_ours or entry.player in only_here or by in only_here:
                yield event
