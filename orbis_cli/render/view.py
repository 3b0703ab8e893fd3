"""The view: a game as JSON, for scripts."""

from typing import Annotated, Any, Literal, NotRequired, cast

from pydantic import ConfigDict, Field, GetPydanticSchema, with_config
from typing_extensions import TypedDict  # pydantic refuses the standard one before Python 3.12

from orbis_cli.compose.outcome import god_is_lost, region_is_lost
from orbis_cli.compose.prospects import Reach, reaches
from orbis_cli.editions.model import GodRecord, TileRecord
from orbis_cli.record.beside import hosting_of
from orbis_cli.record.game import CHAINED, SEALED, Game, PendingRequest
from orbis_cli.record.pace import due
from orbis_cli.record.sight import Sight
from orbis_cli.record.signed import has_present_key
from orbis_cli.rules.market import CELL_NAMES, CELLS, SIDE
from orbis_cli.rules.position import stack_sizes
from orbis_cli.rules.pyramid import SLOT_NAMES
from orbis_cli.rules.scoring import Score, fails, scores

_closed = with_config(ConfigDict(extra="forbid"))
# A piece as the edition's file has it.
TileData = Annotated[dict[str, Any], GetPydanticSchema(lambda _, schema_of: schema_of(TileRecord))]
GodData = Annotated[dict[str, Any], GetPydanticSchema(lambda _, schema_of: schema_of(GodRecord))]


@_closed
class CellView(TypedDict):
    tile: Annotated[str | None, Field(description="Null while this reader may not see it.")]
    cubes: str


@_closed
class RegionView(TypedDict):
    tile: str
    wasteland: bool
    cancelled: bool


@_closed
class ScoreView(TypedDict):
    regions: int
    temple: int
    wasteland: int
    god: int
    total: int


@_closed
class PlayerView(TypedDict):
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
    computers: Annotated[
        int | None,
        Field(description="In a chained game, how many chains the seat has had: 1 if it never changed."),
    ]
    lost: Annotated[
        list[str], Field(description="The slots, and `god`, whose condition can no longer be met.")
    ]


@_closed
class RequestView(TypedDict):
    kind: str
    by: str
    seats: list[str]
    code: str
    waiting_for: list[str]


@_closed
class WordView(TypedDict):
    player: str
    time: str
    text: str | None
    away: str | None


@_closed
class GameView(TypedDict):
    id: str
    name: str
    hash: str
    sealed: bool
    draws: Literal["chained", "seeded", "sealed"]
    fingerprint: str | None


@_closed
class View(TypedDict):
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
    tile_details: dict[str, TileData]
    god_details: dict[str, GodData]
    reach: Annotated[dict[str, Reach], Field(description="By cell, what the player to move can do with it.")]
    study_after: NotRequired[Annotated[int, Field(description="In a study: the turns before its own.")]]
    unseen: NotRequired[
        Annotated[list[TileData], Field(description="With `show --unseen`: by era, then by id.")]
    ]


def unseen_of(sight: Sight) -> list[TileData]:
    records = {tile.id: tile for tile in sight.game.setup.edition.tiles}
    return [records[tile.id].as_data() for stack in sight.position.stacks for tile in stack]


def view_of(sight: Sight) -> View:
    game, position = sight.game, sight.position
    edition = game.setup.edition
    market = [
        CellView(tile=tile.id if tile else None, cubes=position.cubes[c])
        for c, tile in enumerate(position.market)
    ]
    players = [_player_view(sight, seat, score) for seat, score in enumerate(scores(position))]
    tiles = {cell["tile"] for cell in market} | {
        r["tile"] for player in players for r in player["pyramid"].values()
    }
    gods = {god.id for god in position.gods} | {player["god"] for player in players}
    fingerprint = game.fingerprint if game.draws.needs_keys and not game.unjoined else None
    within_reach = reaches(position) if sight.mover_chooses else {}
    view = View(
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
        words=[
            WordView(player=w.player, time=w.time, text=w.text, away=w.away)
            for w in game.sayings
            if has_present_key(game, w)
        ],
        due=due(game) if sight.current else None,
        temple_tokens=list(position.temple_tokens),
        game=GameView(
            id=game.id,
            name=game.name,
            hash=game.short_hash,
            sealed=game.draws == SEALED,
            draws=game.draws.kind,
            fingerprint=fingerprint,
        ),
        reach={CELL_NAMES[cell]: reach for cell, reach in within_reach.items()},
        tile_details={tile.id: tile.as_data() for tile in edition.tiles if tile.id in tiles},
        god_details={god.id: god.as_data() for god in edition.gods if god.id in gods},
    )
    if game.is_study:
        view["study_after"] = game.start
    return view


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
        score=cast(ScoreView, score._asdict()),
        bot=seat.bot,
        resigned=seat.resigned,
        host=hosting.host if (hosting := hosting_of(sight.game, index)) else None,
        bot_turns=sight.bot_turns(index),
        computers=max(1, sight.game.drawn.chains[index].number) if sight.game.draws == CHAINED else None,
        lost=[*lost, "god"] if god_is_lost(sight.position, index) else lost,
    )
