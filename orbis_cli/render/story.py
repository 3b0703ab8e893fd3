"""What has happened in a game and what it waits for, in sentences."""

from collections.abc import Collection, Sequence

from orbis_cli.record.game import Event, Game, Turn
from orbis_cli.record.save import HandoverEntry, RekeyEntry, SwitchEntry, UndoEntry
from orbis_cli.render.words import tile_name
from orbis_cli.rules.market import CELL_NAMES, CELLS
from orbis_cli.rules.pieces import ROUNDS
from orbis_cli.rules.pyramid import SLOT_NAMES, index_of
from orbis_cli.rules.scoring import scores
from orbis_cli.rules.terms import chosen_tile
from orbis_cli.text import listed, shell_word

MOST_RECENT = 12


def told(event: Event) -> str:
    entry = event.entry
    if event.turn:
        return turn_told(event.turn)
    if isinstance(entry, UndoEntry):
        turns = listed(f"turn {turn.entry.turn} ({turn.entry.move})" for turn in event.undone)
        return f"UNDO: {entry.player} took back {turns}" + (
            ", having seen the next tile" if entry.seen else ""
        )
    if isinstance(entry, HandoverEntry):
        done = "had" if event.granted else "asked to have"
        return f"{entry.player} {done} a bot take over the seat of {entry.seat}"
    if isinstance(entry, RekeyEntry):
        return f"KEY CHANGE: the seat of {entry.player} {'got' if event.granted else 'asked for'} a new key"
    if isinstance(entry, SwitchEntry):
        link = "had already given out a link" if entry.gave_link else "had given out no link"
        return f"FORK: {entry.player} left another history for this one, and {link} there"
    return f"{entry.player} resigned"


def turn_told(turn: Turn) -> str:
    entry, move = turn.entry, turn.move
    if move.cell is None:
        deed = f"took the god {move.god}"
    else:
        tile = tile_name(chosen_tile(turn.before, move.cell))
        slot = SLOT_NAMES[landing_slot(turn)]
        deed = f"flipped a {tile} to wasteland at {slot}" if move.waste else f"built a {tile} at {slot}"
    helpers = [entry.by] if entry.by else []
    if entry.bot and not entry.player.startswith("bot:"):
        helpers.append(f"the {entry.bot} bot")
    played_by = f", played for them by {listed(helpers)}" if helpers else ""
    return f"{entry.turn}. {entry.player} {deed} ({entry.move}){played_by}"


def landing_slot(turn: Turn) -> int:
    return index_of(turn.before.mover.pyramid, turn.move.slot or "")


def note_of(event: Event) -> str | None:
    return event.turn.entry.note if event.turn else None


def lines_of(events: Sequence[Event]) -> list[str]:
    lines = []
    for event in events:
        lines.append(told(event))
        if note := note_of(event):
            lines.append(f"    Note: {note}")
    return lines


def recent_events(game: Game) -> Sequence[Event]:
    """All that came after the last turn of whoever moves next."""
    own_turns = game.turns[game.acting_seat :: len(game.seats)]
    return game.events[game.entries_through(own_turns) :] or game.events[-1:]


def result(game: Game) -> str:
    winners = game.names(game.winners)
    if not winners:
        return "nobody wins"
    who = f"{listed(winners)} {'wins' if len(winners) == 1 else 'share the win'}"
    if not game.position.over:
        return f"{who} by resignation"
    return f"{who} with {scores(game.position)[game.winners[0]].total} points"


def state(game: Game) -> str:
    """Whose turn it is, or why it is nobody's."""
    if game.over:
        return f"game over: {result(game)}"
    awaited = listed(game.names(game.awaited))
    if game.unjoined:
        return f"waiting for {awaited} to join"
    return f"{awaited} to move" if game.awaited == (game.acting_seat,) else f"waiting for {awaited} to agree"


def state_after(game: Game) -> str:
    return f"After turn {game.position.turn}, {state(game)}."


def headline(game: Game) -> str:
    if game.over or game.unjoined:
        return state(game)[0].upper() + state(game)[1:]
    turn = min(game.acting_turn, game.position.last_turn)
    return f"Round {game.position.round} of {ROUNDS}, turn {turn}: {state(game)}"


def for_seats(game: Game, seats: Collection[int]) -> str | None:
    if not seats or game.over:
        return None
    mine = game.names([seat for seat in game.awaited if seat in seats])
    return f"It is your turn, {listed(mine)}." if mine else f"Waiting for {listed(game.names(game.awaited))}."


def notices(game: Game) -> list[str]:
    """What every board repeats, so that nobody can miss it."""
    found = []
    for event in game.events:
        if event.granted or (isinstance(event.entry, SwitchEntry) and event.entry.gave_link):
            found.append(f"After turn {event.turns_before}: {told(event)}.")
    if game.sealed and game.furthest_turn > game.position.turn and not game.over:
        found.append(
            f"An undo went back past links that are in the log, so each tile turned up until turn "
            f"{game.furthest_turn} was known already."
        )
    if game.sealed and not game.unjoined:
        found.append(f"Seat fingerprint: {game.fingerprint}")
    return found


def next_steps(game: Game, file: str) -> list[str]:
    """What to type. `file` is the save's name as a word of a command."""
    if game.over:
        return [f"The score, line by line: orbis score {file}"]
    if game.unjoined:
        steps = [
            f"{name} types: orbis join {file} --as {shell_word(name)}" for name in game.names(game.awaited)
        ]
        later = [] if game.joins else game.names(game.unjoined[1:])
        return steps + ([f"Then {listed(later)} can join."] if later else [])
    steps = [
        f"{told(request.event)}. If that is right, {name} types: orbis agree {file} --as {shell_word(name)}"
        for request in game.requests
        for name in game.names(request.missing)
    ]
    if game.sealed and (hidden := [CELL_NAMES[cell] for cell in CELLS if not game.position.market[cell]]):
        what = hidden[0] if len(hidden) == 1 else "The market"
        steps.append(
            f"{what} is face down. Only {game.seats[game.acting_seat].name} can see it yet: orbis show {file}"
        )
    if game.acting_turn > game.position.last_turn or (game.bot_due and not game.sealed):
        return [*steps, f"Let the bot play: orbis auto {file}"]
    mover, turn = game.position.players[game.acting_seat], game.acting_turn
    moves = [*([] if mover.pyramid.full else ["take ROW,COL"]), *([] if mover.god else ["god ID"])]
    return steps + [
        f"{lead} orbis move {file} {move} --turn {turn}"
        for lead, move in zip(("Play:", "  or:"), moves, strict=False)
    ]
