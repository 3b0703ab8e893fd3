"""The text board: all that a player needs to choose a move on a phone."""

from collections.abc import Collection
from pathlib import Path

from orbis_cli.messages import Command, Message, Remedy, Sentences, Words
from orbis_cli.record.draws import is_dealt
from orbis_cli.record.game import SEALED, SEEDED, Game
from orbis_cli.record.sight import Sight
from orbis_cli.render.frame import Frame
from orbis_cli.render.sentences import story
from orbis_cli.render.sentences.entries import note_of, sides_told, told
from orbis_cli.render.sentences.next_steps import next_steps, nothing_to_build
from orbis_cli.render.sentences.notices import notices
from orbis_cli.render.sentences.sayings import due_told, recent_sayings
from orbis_cli.render.text.gods import gods_table
from orbis_cli.render.text.market import MARKET_KEY, add_market
from orbis_cli.render.text.players import add_player
from orbis_cli.rules.position import stack_sizes

_MOST_RECENT = 12
COLOUR_KEY = Message("R red, Y yellow, G green, B blue, W white, * any colour.")
MARK_KEY = Message("? not met yet, x lost, (R) waived by infinity.")


def board(sight: Sight, file: Path | None, seats: Collection[int] = (), colour: bool = False) -> str:
    """`file` names the save in the command to type; without it the board offers none."""
    frame, position = Frame(colour), sight.position
    frame.say(f"ORBIS  {sight.game.name}")  # a board is recognised by this line, in any language
    frame.say(story.headline(sight))
    if line := story.for_seats(sight, seats):
        frame.say(line)
    if line := due_told(sight):
        frame.say(line)
    if sight.private:
        frame.say(Message("For your eyes only: this shows what the others cannot see yet."))
    _add_recent(frame, sight)
    if is_dealt(position):
        _add_table(frame, sight)
        for seat in range(len(position.players)):
            frame.rule()
            add_player(frame, sight, seat)
        frame.rule()
        frame.draw([COLOUR_KEY, *(MARKET_KEY if sight.mover_chooses else ())])
        frame.say(Sentences(MARK_KEY, Remedy("To learn: {command}", command=Command("rules"))))
    frame.rule()
    steps = next_steps(sight, file) if file and sight.current else []
    for line in [*notices(sight), *steps]:
        frame.say(line, hang="      ")
    if sight.game.draws == SEEDED and not sight.over:
        frame.say(Message("Anyone can work out the coming tiles from this game's seed."))
    frame.say(_stamp(sight.game))
    return frame.text()


def _stamp(game: Game) -> Words:
    facts = {"id": game.id[:8], "turn": game.position.turn, "hash": game.short_hash}
    if game.draws == SEALED:
        return Message("Sealed game {id}, after turn {turn}, hash {hash}", **facts)
    return Message("Game {id}, after turn {turn}, hash {hash}", **facts)


def _add_recent(frame: Frame, sight: Sight) -> None:
    events, said = story.recent_events(sight), recent_sayings(sight.game)
    if events or said:
        frame.rule()
    if (more := len(events) - _MOST_RECENT) > 0:
        frame.say(Remedy("({command} shows {count} more before these)", command=Command("log"), count=more))
    for event in events[-_MOST_RECENT:]:
        for line in (*sides_told(event), told(event)):
            frame.say(line, hang="    ")
        if note := note_of(event):
            frame.say(f'    " {note}', hang='    " ')
    for line in said:
        frame.say(line, hang='    " ')


def _add_table(frame: Frame, sight: Sight) -> None:
    frame.rule()
    if not sight.over:
        add_market(frame, sight)
    if line := nothing_to_build(sight):
        frame.say(line)
    tokens = ", ".join(map(str, sight.position.temple_tokens))
    stacks = ", ".join(map(str, stack_sizes(sight.position)))
    frame.rule()
    for row in gods_table(sight, frame.inner):
        frame.say(row)
    frame.say(Message("Temple tokens: {tokens}.  Tiles left by era: {stacks}.", tokens=tokens, stacks=stacks))
