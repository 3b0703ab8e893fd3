"""Where a game's tiles come from: the seed of an open game, or the links of a sealed one."""

from orbis_cli.record.digest import chance_from, digest
from orbis_cli.record.game import Game
from orbis_cli.record.keys import Keys
from orbis_cli.record.save import SaveFile
from orbis_cli.rules.pieces import Edition
from orbis_cli.rules.position import Position, deal, refill


def seed_of(setup: SaveFile) -> str | None:
    """A study's seed is marked, so that it never foretells the tiles of the game that it came from."""
    return f"study {setup.seed}" if setup.seed and setup.origin else setup.seed


def is_dealt(position: Position) -> bool:
    return bool(position.turn or position.gods)


def seeded_deal(position: Position, edition: Edition, seed: str) -> Position:
    return deal(position, edition, chance_from("seeded-deal", seed))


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
