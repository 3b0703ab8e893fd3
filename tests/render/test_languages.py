import gettext
import re
from pathlib import Path

import pytest
from wcwidth import wcswidth

import orbis_cli
from orbis_cli.messages import sentences
from orbis_cli.record.sight import sight_after
from orbis_cli.render.text.board import board
from orbis_cli.render.text.score_sheet import score_sheet
from tests.support.machine import ROOT


class Wide(gettext.NullTranslations):
    """Every letter of a template becomes one that takes two columns."""

    def gettext(self, message):
        return re.sub(r"\{\w+\}|([A-Za-z])", lambda found: "가" if found[1] else found[0], message)

    def pgettext(self, context, message):
        return self.gettext(message)

    def ngettext(self, one, many, count):
        return self.gettext(many)


@pytest.mark.parametrize("turns", [0, 20, 45])
def test_wide_letters_keep_the_borders_and_leave_no_english(monkeypatch, turns):
    game = orbis_cli.load(ROOT / "samples" / "finished-3.json")
    sight = sight_after(game, turns)
    monkeypatch.setattr(sentences, "catalogue", Wide)
    text = board(sight, Path("g.json"))
    assert {wcswidth(line) for line in text.splitlines()} == {72}
    typed = " ".join([game.name, game.id[:8], sight.game.short_hash, "orbis rules score g.json left right"])
    typed += " ".join(["", *(turn.entry.move for turn in game.turns), *(god.id for god in game.edition.gods)])
    typed += " ".join(
        ["", *(seat.name for seat in game.seats), *(turn.entry.note or "" for turn in game.turns)]
    )
    word = re.compile(r"[a-z]{2,}")
    assert set(word.findall(text + score_sheet(sight))) <= set(word.findall(typed))
