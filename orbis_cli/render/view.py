"""The view: a game as JSON, for scripts."""

from typing import Annotated, Any

from pydantic import Field

from orbis_cli.compose.fill import Reach, reaches
from orbis_cli.compose.outcome import god_is_lost, region_is_lost
from orbis_cli.editions.model import GodRecord, TileRecord
from orbis_cli.jsonfile.model import Model
from orbis_cli.record.beside import hosting_of
from orbis_cli.record.game import Game, PendingRequest
from orbis_cli.record.pace import due
from orbis_cli.record.sight import Sight
from orbis_cli.rules.market import CELL_NAMES, CELLS, SIDE
from orbis_cli.rules.position import stack_sizes
from orbis_cli.rules.pyramid import SLOT_NAMES
from orbis_cli.rules.scoring import Score, fails, scores


class CellView(Model):
    tile: Annotated[str | None, Field(description="Null while this reader may not see it.")]
    cubes: str


class RegionView(Model):
    tile: str
    wasteland: bool
    cancelled: bool


class ScoreView(Model):
    regions: int
    temple: int
    wasteland: int
    god: int
    total: int


class PlayerView(Model):
    name: str
    cubes: str
    infinity: str
    god: str | None
    pyramid: dict[str, RegionView]
    score: ScoreView
    bot: str | None
    resigned: bool
    host: str | None
    bot_turns: Annotated[int, Field(description="The turns that a bot played for this person.")]
    lost: Annotated[
        list[str], Field(description="The slots, and `god`, whose condition can no longer be met.")
    ]


class RequestView(Model):
    kind: str
    by: str
    seats: list[str]
    code: str
    waiting_for: list[str]


class WordView(Model):
    player: str
    time: str
    text: str | None
    away: str | None


class GameView(Model):
    id: str
    name: str
    hash: str
    sealed: bool
    fingerprint: str | None


class View(Model):
    """What one reader may know of a game."""

    turn: int
    over: bool
    to_move: str | None
    last_move: str | None
    market: list[list[CellView]]
    stacks: list[int]
    gods: list[str]
    players: list[PlayerView]
    winners: list[str]
    round: int
    waiting_for: list[str]
    requests: list[RequestView]
    words: list[WordView]
    due: str | None
    temple_tokens: list[int]
    game: GameView
    tile_details: dict[str, TileRecord]
    god_details: dict[str, GodRecord]
    reach: Annotated[dict[str, Reach], Field(description="By cell, what the player to move can do with it.")]
    study_after: Annotated[int | None, Field(description="In a study: the turns before its own.")] = None
    unseen: Annotated[list[TileRecord], Field(description="With `show --unseen`: by era, then by id.")] = []


def view_of(sight: Sight) -> dict[str, Any]:
    view = _view(sight)
    details = {"tile_details", "god_details", "study_after"}
    plain = view.model_dump(exclude=details | {"unseen"})
    return plain | view.model_dump(include=details, exclude_defaults=True)


def unseen_of(sight: Sight) -> list[dict[str, Any]]:
    records = {tile.id: tile for tile in sight.game.setup.edition.tiles}
    return [
        records[tile.id].model_dump(exclude_defaults=True)
        for stack in sight.position.stacks
        for tile in stack
    ]


def _view(sight: Sight) -> View:
    game, position = sight.game, sight.position
    edition = game.setup.edition
    market = [
        CellView(tile=tile.id if tile else None, cubes=position.cubes[c])
        for c, tile in enumerate(position.market)
    ]
    players = [_player_view(sight, seat, score) for seat, score in enumerate(scores(position))]
    tiles = {cell.tile for cell in market} | {r.tile for player in players for r in player.pyramid.values()}
    gods = {god.id for god in position.gods} | {player.god for player in players}
    fingerprint = game.fingerprint if game.sealed and not game.unjoined else None
    within_reach = reaches(position) if sight.mover_chooses else {}
    return View(
        turn=position.turn,
        over=sight.over,
        to_move=None if sight.over else game.seats[position.seat].name,
        last_move=sight.last_move,
        market=[market[start : start + SIDE] for start in CELLS[::SIDE]],
        stacks=stack_sizes(position),
        gods=[god.id for god in position.gods],
        players=players,
        winners=game.names(sight.winners),
        round=position.round,
        waiting_for=game.names(sight.phase.awaited),
        requests=[_request_view(game, request) for request in game.waiting],
        words=[WordView(player=w.player, time=w.time, text=w.text, away=w.away) for w in game.sayings],
        due=due(game) if sight.current else None,
        temple_tokens=list(position.temple_tokens),
        game=GameView(
            id=game.id, name=game.name, hash=game.short_hash, sealed=game.sealed, fingerprint=fingerprint
        ),
        tile_details={tile.id: tile for tile in edition.tiles if tile.id in tiles},
        god_details={god.id: god for god in edition.gods if god.id in gods},
        study_after=game.start if game.is_study else None,
        reach={CELL_NAMES[cell]: reach for cell, reach in within_reach.items()},
    )


def _request_view(game: Game, request: PendingRequest) -> RequestView:
    return RequestView(
        kind=request.kind,
        by=game.seats[request.asker].name,
        seats=game.names(request.subjects),
        code=request.code,
        waiting_for=game.names(request.awaited),
    )


def _player_view(sight: Sight, index: int, score: Score) -> PlayerView:
    seat, player = sight.game.seats[index], sight.position.players[index]
    pyramid = {
        SLOT_NAMES[slot]: RegionView(
            tile=region.tile.id,
            wasteland=region.wasteland,
            cancelled=fails(player.pyramid, slot, region) if sight.over else region.cancelled,
        )
        for slot, region in player.pyramid.placed()
    }
    lost = [name for slot, name in enumerate(SLOT_NAMES) if region_is_lost(player.pyramid, slot)]
    return PlayerView(
        name=seat.name,
        cubes=player.cubes,
        infinity=player.infinity,
        god=player.god.id if player.god else None,
        pyramid=pyramid,
        score=ScoreView(**score._asdict()),
        bot=seat.bot,
        resigned=seat.resigned,
        host=hosting.host if (hosting := hosting_of(sight.game, index)) else None,
        bot_turns=sight.bot_turns(index),
        lost=[*lost, "god"] if god_is_lost(sight.position, index) else lost,
    )
