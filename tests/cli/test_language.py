"""The terminal's language, help and usage errors in it, and what a wrong command suggests."""

import json
import re

import pytest
from wcwidth import wcswidth

from orbis_cli.cli.command_list import COMMANDS
from orbis_cli.cli.language import preferred_language
from orbis_cli.cli.suggestions import OTHER_WORDS
from orbis_cli.korean.terminal import COMMAND_WORDS
from orbis_cli.messages.language import language_named


@pytest.fixture
def korean(monkeypatch):
    monkeypatch.setenv("ORBIS_LANG", "ko")


def test_a_language_has_many_names():
    assert {language_named(name) for name in ("ko", " KO ", "ko_KR.UTF-8", "ko-KR", "Korean", "한국어")} == {
        "ko"
    }
    assert {language_named(name) for name in ("en_GB", "English", "영어")} == {"en"}
    assert {language_named(name) for name in ("", "C.UTF-8", "kok_IN", "../ko")} == {None}


@pytest.mark.parametrize(
    ("variables", "setting", "language"),
    [
        ({"LANG": "ko_KR.UTF-8"}, "", "ko"),
        ({"LANG": "ko_KR.UTF-8", "LC_MESSAGES": "fi_FI"}, "", "en"),
        ({"LC_MESSAGES": "en_US", "LC_ALL": "ko_KR.eucKR"}, "", "ko"),
        ({"LANGUAGE": "fi:ko:en", "LANG": "en_US"}, "", "ko"),
        ({"LANGUAGE": "ko", "LC_ALL": "C"}, "", "en"),
        ({"LANG": "ko_KR.UTF-8"}, "en", "en"),
        ({"ORBIS_LANG": "en"}, "ko", "en"),
        ({"ORBIS_LANG": "zzz"}, "ko", "ko"),
    ],
)
def test_the_variable_comes_first_then_the_setting_then_the_system(
    ann, monkeypatch, variables, setting, language
):
    ann.ok("config language", setting)
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    for name, value in (variables | {"ORBIS_HOME": str(ann.home)}).items():
        monkeypatch.setenv(name, value)
    assert preferred_language() == language


def test_the_setting_is_checked_and_kept_as_a_code(ann):
    assert ann.json("config language 한국어") == {"language": "ko"}
    assert "Orbis does not speak '{text}'." in ann.refused(2, "usage", "config language zzz").ids
    assert "사용법:" in ann.ok("--help")
    ann.ok("setup language=English")
    assert "Usage:" in ann.ok("--help")


@pytest.mark.parametrize(
    ("settings", "usage"),
    [
        (b'{"language": "ko", "smtp_port": "none"}', "사용법:"),
        (b'\xef\xbb\xbf{"language": "ko"}', "사용법:"),
        (b'{"language": "ko", "name": "An', "Usage:"),
        (b'{"language": ["ko"]}', "Usage:"),
        (b'["language"]', "Usage:"),
        (b"\xff", "Usage:"),
        pytest.param(b"[" * 100_000, "Usage:", id="deep"),
    ],
)
def test_help_works_with_damaged_settings(ann, settings, usage):
    ann.home.mkdir()
    (ann.home / "settings.json").write_bytes(settings)
    assert usage in ann.ok("--help")


def test_help_keeps_its_columns_with_wide_letters(ann, korean, monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")
    usage, *_, options = ann.ok("new --help").rstrip().split("\n\n")
    rows = options.splitlines()[1:]
    assert "[옵션]" in usage and max(map(wcswidth, rows)) < 60
    assert len({wcswidth(re.match(r" +(?:-.*?  +)?", row)[0]) for row in rows}) == 1


@pytest.mark.parametrize(
    ("encoding", "usage"), [("cp949", "사용법:"), ("cp1252", "Usage:"), ("ascii", "Usage:")]
)
def test_korean_is_printed_where_the_encoding_has_its_letters(ann, korean, encoding, usage):
    done = ann.process("show --help", env={"PYTHONIOENCODING": encoding, "COLUMNS": "30"})
    assert (done.returncode, done.stderr) == (0, b"")
    assert usage in done.stdout.decode(encoding)


@pytest.mark.parametrize(("flags", "language"), [("", "ko"), ("--json", "ko"), ("--language en", "en")])
def test_a_game_keeps_the_language_that_it_was_started_in(ann, bo, korean, monkeypatch, flags, language):
    ann.ok(f"new --players Ann,Bo {flags}")
    monkeypatch.setenv("ORBIS_LANG", "en")
    bo.take_from(ann)
    assert ann.game.language == language and ann.board.isascii() == (language == "en")
    assert bo.board == ann.board


def test_a_script_reads_english_complaints(ann, korean):
    assert "없는 옵션" in ann.run("show --zzz").err
    assert json.loads(ann.run("show --zzz --json").out)["error"]["message"].isascii()


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("remind", ["send --remind"]),
        ("remnid", ["send --remind"]),
        ("Board", ["show"]),
        ("quit", ["leave", "resign"]),
        ("history", ["log"]),
        ("도움말", []),
        ("zzz", []),
    ],
)
def test_a_wrong_command_suggests_by_meaning(ann, typed, offered):
    refusal = ann.refused(2, "usage", typed)
    assert refusal.commands == [*offered, "help"]
    assert "Did you mean '{word}'?" not in refusal.ids


def test_a_wrong_command_suggests_by_spelling(ann):
    for typed, meant in {"mvoe": "move", "nwe": "new", "stat": "status", "resing": "resign"}.items():
        assert f"Did you mean '{meant}'?" in ann.refused(2, "usage", typed)
    assert ann.refused(2, "usage", "man move").commands == ["help move"]


def test_every_suggestion_is_a_command(ann):
    for command, words in (*OTHER_WORDS.items(), *COMMAND_WORDS.items()):
        assert not set(words.split()) & set(COMMANDS)
        offered = ann.refused(2, "usage", words.split()[-1]).commands
        assert command in offered or f"{command} --help" in offered
