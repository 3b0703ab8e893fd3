"""The draws of a chained game, which is the default. docs/developers/scheme.md has the scheme.

Each person's turn carries a link of a hash chain. A link gives away only the earlier ones, so nobody but its
owner knows the next, and its owner can no longer choose it.
"""

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from orbis_cli.errors import OrbisError
from orbis_cli.messages.sentences import Message
from orbis_cli.record.digest import chance_from, digest
from orbis_cli.record.game import Chain, Drawn, Game, Turn
from orbis_cli.record.save import TurnEntry
from orbis_cli.rules.pieces import ROUNDS
from orbis_cli.rules.position import Position, refill


def chain_secret(machine_secret: str, game: Game, seat: int) -> str:
    return digest("chain-secret", machine_secret, game.root, seat)


def link_at(secret: str, game: Game, seat: int, round_number: int) -> str:
    return _chain(secret, game.root, seat)[round_number]


@lru_cache(maxsize=32)
def _chain(secret: str, root: str, seat: int) -> dict[int, str]:
    links = {ROUNDS: digest("chain-end", secret)[:32]}
    for round_number in range(ROUNDS, 1, -1):
        links[round_number - 1] = walked_back(root, seat, links[round_number], round_number, round_number - 1)
    return links


def walked_back(root: str, seat: int, link: str, its_round: int, to_round: int) -> str:
    for round_number in range(its_round, to_round, -1):
        link = digest("chain-link", root, seat, round_number, link)[:32]
    return link


def continues(game: Game, seat: int, link: str) -> bool:
    """Whether a link for the present round is of the seat's chain. After undos it may be an earlier one."""
    chain, now = game.drawn.chains[seat], game.position.round
    low = min(chain.round, now)
    ours, theirs = (chain.link, chain.round), (link, now)
    return (
        bool(chain.link) and len({walked_back(game.root, seat, *each, low) for each in (ours, theirs)}) == 1
    )


def next_link(game: Game, secrets: Sequence[str]) -> tuple[str, bool]:
    """The mover's link, from the secret that continues their chain or else the first, and if it is new."""
    seat = game.position.seat
    links = [link_at(secret, game, seat, game.position.round) for secret in secrets]
    link = next((link for link in links if continues(game, seat, link)), None)
    return (link, False) if link else (links[0], bool(game.drawn.chains[seat].link))


def is_from(turn: Turn, game: Game, secrets: Iterable[str]) -> bool:
    found = turn.found
    return any(turn.entry.link == link_at(secret, game, found.seat, found.round) for secret in secrets)


def with_link(game: Game, entry: TurnEntry) -> Drawn:
    """A link that its player was free to choose never enters their own draw."""
    drawn, seat, link = game.drawn, game.position.seat, entry.link
    chain, goes_on = drawn.chains[seat], link is not None and continues(game, seat, link)
    _check_link(game, entry, is_new=bool(link and chain.link) and not goes_on)
    if link and (not goes_on or game.position.round > chain.round):
        newest = Chain(link, game.position.round, chain.number + (not goes_on))
        drawn = drawn._replace(chains=(*drawn.chains[:seat], newest, *drawn.chains[seat + 1 :]))
    if len(game.turns) < len(drawn.turns):
        return drawn  # it was played before, and undone
    mix, base = drawn.turns[-1] if drawn.turns else (game.root, game.root)
    if link and not entry.new_chain:
        mix = digest("chain-mix", mix, link)
    return drawn._replace(turns=(*drawn.turns, (mix, mix if goes_on else base)))


def _check_link(game: Game, entry: TurnEntry, is_new: bool) -> None:
    if game.seats[game.position.seat].bot:
        is_sound = entry.link is None
    else:
        is_sound = len(entry.link) == 32 if entry.link else entry.by in game.names(range(len(game.seats)))
    if not is_sound or entry.new_chain != is_new:
        fault = Message(
            "The secret value by which {name} draws a tile is missing or wrong.", name=entry.player
        )
        raise OrbisError("bad-signature", fault)


def refilled(game: Game, drawn: Drawn, after: Position) -> tuple[Position, Drawn]:
    """`game` is as it was before the turn. The k-th tile that was ever turned up stays the k-th."""
    if None not in after.market:
        return after, drawn
    number = refills_in(game)
    if number == len(drawn.refills):
        drawn = drawn._replace(refills=(*drawn.refills, drawn.turns[len(game.turns)][1]))
    return refill(after, chance_from("chained-refill", drawn.refills[number], number)), drawn


def refills_in(game: Game) -> int:
    """Of the turns that stand."""
    first = game.turns[0].found if game.turns else game.position
    return sum(map(len, first.stacks)) - sum(map(len, game.position.stacks))


def changed_computers(game: Game) -> dict[int, int]:
    """By seat, how often it began a new chain, if it ever did while another seat's went on.

    When all seats begin anew together, that is one keyboard on a new computer.
    """
    has_link, waiting, changed, changes = set[int](), dict[int, set[int]](), set[int](), Counter[int]()
    for turn in (turn for turn in game.turns if turn.entry.link):
        seat = turn.found.seat
        if turn.entry.new_chain and seat in has_link:
            waiting = {other: older - {seat} for other, older in waiting.items()} | {seat: has_link - {seat}}
            changes[seat] += 1
        else:
            changed |= {other for other, older in waiting.items() if seat in older}
        has_link.add(seat)
    return {seat: changes[seat] for seat in sorted(changed)}


def fixed_elsewhere(game: Game) -> list[int]:
    """The turns whose draws were fixed, before an undo, by anything but their players' own links."""
    first = {event.turn.entry.turn: event.turn for event in reversed(game.events) if event.turn}
    undone = [turn for event in game.events for turn in event.undone if first[turn.entry.turn] is turn]
    if not undone:
        return []
    links = {turn.entry.turn: turn.entry.link for turn in game.turns}
    # A script that has a new home at each step continues no chain.
    goes_on = any(
        turn.entry.link and not turn.entry.new_chain and turn.found.round > 1 for turn in game.turns
    )
    return sorted(
        entry.turn
        for entry in (turn.entry for turn in undone)
        if (goes_on and links.get(entry.turn, entry.link) != entry.link if entry.link else entry.by)
    )


def has_company(game: Game) -> bool:
    return sum(not player.bot for player in game.setup.players) > 1


@cache
def process_secret() -> str:
    """For where no machine's secret is at hand."""
    return os.urandom(32).hex()
