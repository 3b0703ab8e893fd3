from pathlib import Path

import pytest

import orbis_cli
from orbis_cli.record.phase import BotsDue
from orbis_cli.record.replay import append
from orbis_cli.record.sight import Sight, public_sight, sight_after
from orbis_cli.render.mail import player_mail
from orbis_cli.render.page.export import exported
from orbis_cli.render.picture.board import picture
from orbis_cli.render.sentences import story
from orbis_cli.render.sentences.next_steps import next_steps
from orbis_cli.render.text.board import board
from orbis_cli.render.text.log import log_listing
from orbis_cli.render.view import view_of
from tests.support.games import played

SAVE = Path("my game.json")


def commands(sight):
    return [str(command) for step in next_steps(sight, SAVE) for command in step.commands]


def undone_with_a_note():
    game = played(3)
    return append(game, orbis_cli.undo(game).log[-1].model_copy(update={"note": "wrong tile"}))


def test_the_move_that_is_offered_names_the_games_hash():
    for game in (played(2), undone_with_a_note()):
        assert (
            commands(public_sight(game))[0]
            == f'orbis move "my game.json" take ROW,COL --after {game.short_hash}'
        )


def test_pending_turns_are_shown_above_the_records_own_footer():
    record, ahead = played(3), played(4)
    sight = Sight(record, ahead.position, ahead.events[3:])
    text = board(sight, SAVE)
    assert "turn 5: Ann to move" in text and " 4. Bo " in text and f"--after {record.short_hash}" in text
    assert text.splitlines()[-2] == board(public_sight(record), SAVE).splitlines()[-2]
    assert f"turn 3, hash {record.short_hash}" in " ".join(picture(sight).split())
    view = view_of(sight)
    assert (view["turn"], view["waiting_for"], view["game"]["hash"]) == (4, ["Ann"], record.short_hash)


def test_an_earlier_turn_asks_nobody_to_move():
    game = played(4)
    now, earlier = (board(sight_after(game, turns), SAVE, seats=[0]) for turns in (4, 2))
    for offer in ("It is your turn", "orbis move"):
        assert offer in now and offer not in earlier


def test_a_bot_that_is_due_is_named_and_played_by_auto():
    game = orbis_cli.play(orbis_cli.start("Ann,bot:greedy", seed=1), "take 1,1")
    sight = public_sight(game.as_of(1))
    assert isinstance(sight.phase, BotsDue)
    assert story.state(sight).arguments == {"name": "bot:greedy"}
    assert commands(sight) == [f'orbis auto "my game.json" --after {sight.game.short_hash}']


def test_an_undos_note_is_shown_wherever_a_turns_is():
    game = undone_with_a_note()
    steps = [sight_after(game, turns) for turns in range(3)]
    for text in (board(steps[-1], SAVE), log_listing(game), exported(steps[-1])):
        assert "wrong tile" in text


def test_an_unknown_kind_of_entry_is_not_told_as_another():
    event = played(1).events[0]
    with pytest.raises(AssertionError):
        story.told(event._replace(entry=type("NewEntry", (), {"player": "Ann", "via": None})(), turn=None))


def test_a_reminder_opens_with_the_nudge():
    game = played(1)
    reminder = player_mail.for_pasting(game, SAVE, remind=True)
    assert reminder.startswith("A friendly nudge, Bo") and reminder.endswith(
        player_mail.for_pasting(game, SAVE)
    )
    assert player_mail.subject(game, True) == "Reminder: [Orbis] friday: turn 2, Bo to move"
