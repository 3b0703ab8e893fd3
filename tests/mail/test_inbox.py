"""Collecting from many mails does work in step with their number, and loses nothing by it."""

from pathlib import Path
from unittest.mock import Mock

import pytest

import orbis_cli
from orbis_cli.errors import OrbisError
from orbis_cli.mail import inbox as module
from orbis_cli.mail.inbox import Inbox, merged_offer
from orbis_cli.record.beside import with_sayings
from orbis_cli.record.save import Saying
from orbis_cli.record.save_file import SaveReader, write_game
from orbis_cli.record.turn_code import write_code
from tests.support.games import played
from tests.support.sealed import play_rounds, start_sealed
from tests.support.wrappings import zipped


def moved(game, choice=0):
    return orbis_cli.play(game, orbis_cli.moves(game)[choice])


def said(game, number):
    saying = Saying(player="Ann", number=number, after=1, time=game.setup.created, text=f"remark {number}")
    return with_sayings(game, [saying])


def mail_of(game, with_save=False):
    code = write_code(game).encode()
    return zipped({"text": code, "save.json": write_game(game)}) if with_save else code


def collected(ours, mails):
    inbox = Inbox(SaveReader())
    for number, mail in enumerate(mails):
        inbox.add(mail, f"mail {number}")
    offers, faults = inbox.offers_for(ours)
    assert inbox.faults == faults == []
    return merged_offer(ours, offers, "the mailbox", Path("save.json"))


@pytest.mark.parametrize(("with_save", "replays"), [(True, 0), (False, 1)])
def test_many_mails_need_one_replay_at_most(monkeypatch, with_save, replays):
    games = [played(1)]
    for number in range(1, 41):
        games.append(said(games[-1], number) if number % 10 else moved(games[-1]))
    for name in ("apply_code", "compare"):
        monkeypatch.setattr(module, name, Mock(wraps=getattr(module, name)))
    assert collected(games[0], [mail_of(game, with_save) for game in games]).hash == games[-1].hash
    assert module.apply_code.call_count == replays
    assert module.compare.call_count <= 2 * len(games)


def test_an_older_code_still_gives_a_remark_that_crossed_a_move():
    ours = played(1)
    later = moved(ours)
    assert collected(ours, [mail_of(said(ours, 1)), mail_of(later, True)]).hash == said(later, 1).hash


def test_an_older_code_still_shows_a_fork():
    ours = played(1)
    with pytest.raises(OrbisError) as refusal:
        collected(ours, [mail_of(moved(ours, 1)), mail_of(moved(moved(ours)), True)])
    assert refusal.value.code == "fork"


def test_the_short_codes_of_a_sealed_game_build_on_each_other(ann, bo):
    start_sealed(ann, bo)
    ours, mails = ann.game, []
    for _ in range(5):
        play_rounds([ann, bo], 1)
        mails.append(mail_of(ann.game))
    assert collected(ours, mails).hash == ann.game.hash
