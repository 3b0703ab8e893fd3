"""Where a game's tiles come from: its seed, or the links of a sealed game. chains.py has the default's."""

from orbis_cli.errors import OrbisError
from orbis_cli.messages.sentences import Message
from orbis_cli.record.chains import refilled, with_link
from orbis_cli.record.digest import chance_from, digest
from orbis_cli.record.game import CHAINED, SEEDED, Chain, Drawn, Game
from orbis_cli.record.keys import Keys
from orbis_cli.record.save import SaveFile, TurnEntry
from orbis_cli.rules.position import Position, deal, refill


def seed_of(setup: SaveFile) -> str | None:
    """A study's seed is marked, so that it never foretells the tiles of the game that it came from."""
    return f"study {setup.seed}" if setup.seed and setup.origin else setup.seed


def is_dealt(position: Position) -> bool:
    return bool(position.turn or position.gods)


def with_first_market(game: Game) -> Game:
    """A sealed game's stays face down. In a study, only a cell or so may be left to turn up."""
    position, seed = game.position, seed_of(game.setup)
    if game.draws.face_down:
        return game
    chance = chance_from("seeded-deal", seed) if seed else chance_from("chained-deal", game.root)
    if not is_dealt(position):
        position = deal(position, game.edition, chance)
    else:
        position = seeded_refill(position, seed) if seed else refill(position, chance)
    return game._replace(position=position, drawn=Drawn((Chain(),) * len(game.seats)))


def with_refill(game: Game, entry: TurnEntry, after: Position) -> Game:
    """The game after a turn's move, with whatever is turned up at once."""
    if game.draws == CHAINED:
        position, drawn = refilled(game, with_link(game, entry), after)
        return game._replace(position=position, drawn=drawn)
    if entry.new_chain or (entry.link and game.draws == SEEDED):
        raise OrbisError(
            "illegal-entry", Message("It has a value for drawing tiles that this game does not use.")
        )
    seed = seed_of(game.setup)
    return game._replace(position=seeded_refill(after, seed) if seed else after)


def seeded_refill(position: Position, seed: str) -> Position:
    # Keyed by the number of tiles left, so the stacks have one order whatever is played or undone.
    return refill(position, chance_from("seeded-refill", seed, sum(map(len, position.stacks))))


def joins_digest(game: Game) -> str:
    """The set-up and the joins. Signatures stay out: a signer could make many and pick one."""
    return digest("joins", game.root, [(join.player, join.key, join.chain) for join in game.joins])


def mix_with(game: Game, link: str) -> str:
    """All that decides the next draw: the set-up, the joins, the links that stand, and this link.

    The consents to a new key enter with that key's first link. Any sooner, and whoever agreed last
    could try values against a link of their own.
    """
    earlier = game.turns[-1].mix if game.turns else joins_digest(game)
    signer = game.seats[game.signer_at(game.position)]
    return digest("mix", earlier, game.position.turn + 1, link, signer.grant)


def turned_up(game: Game, mix: str) -> Position:
    if not is_dealt(game.position):
        return deal(game.position, game.edition, chance_from("sealed-deal", mix))
    return refill(game.position, chance_from("sealed-refill", mix))


def movers_position(game: Game, keys: Keys | None) -> Position:
    """The position with whatever the mover's own link turns up."""
    if keys is None:
        return game.position
    return turned_up(game, mix_with(game, keys.link(game.position.turn + 1)))
