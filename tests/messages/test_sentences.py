import shlex
from pathlib import Path

import pytest

from orbis_cli.errors import OrbisError
from orbis_cli.messages import (
    AsTyped,
    Command,
    Either,
    Lines,
    Message,
    Names,
    OtherCommand,
    Plural,
    Remedy,
    Sentences,
    Term,
    did_you_mean,
    speaking,
)
from tests.support.pseudo_language import pseudo
from tests.support.wording import ids_in


@pytest.mark.parametrize(
    ("words", "text"),
    [
        (Message("{name} wins.", name="{name}\x1b[2J\nBo"), "{name}?[2J Bo wins."),
        (Message("See {file}.", file=Path("my game.json")), 'See "my game.json".'),
        (Message("{number:,} values", number=1000), "1,000 values"),
        (Plural("{count} cube", "{count} cubes", 1), "1 cube"),
        (Plural("{count} cube", "{count} cubes", 0), "0 cubes"),
        (Plural("{count} cube", "{count} cubes", -1), "-1 cube"),
        (Term("colour", "red"), "red"),
        (Sentences(Message("One."), None, Message("Two.")), "One. Two."),
        (Lines(Message("One:"), None, Lines("a\nb", Lines("c", "d"), indent=2)), "One:\n  a b\n  c\n  d"),
        (Names([]), ""),
        (Names(["Ann"]), "Ann"),
        (Names(["Ann", "Bo", "Cy"]), "Ann, Bo and Cy"),
        (Either(["left", "right"]), "left or right"),
    ],
)
def test_wording_in_english(words, text):
    assert str(words) == text


@pytest.mark.parametrize("name", ["Ann Lee", "$(touch x)", "O'Neil", 'a"b', "김민수"])
def test_a_command_gives_a_shell_its_words_back(name):
    command = Command("move", Path("-x.json"), AsTyped("take 1,1"), "--as", name)
    assert shlex.split(str(command)) == ["orbis", "move", "./-x.json", "take", "1,1", "--as", name]


def test_a_remedy_keeps_its_commands_as_data():
    status = OtherCommand("git", "status")
    remedy = Remedy("{name} runs: {command}", name="Ann", command=status)
    assert (remedy.commands, str(remedy)) == ([status], "Ann runs: git status")


def test_templates_are_listed_outermost_first():
    words = Lines(Message("It is {colour}.", colour=Term("colour", "red")), "foreign", Message("Done."))
    assert ids_in(words) == ["It is {colour}.", "red", "Done."]


def test_did_you_mean_offers_only_what_is_near():
    assert did_you_mean("mvoe", ["move", "rules"]).arguments == {"word": "move"}
    assert did_you_mean("xyz", ["move", "rules"]) is None


def test_words_made_earlier_follow_the_language_being_spoken(pseudo_language):
    hint, names = did_you_mean("mvoe", ["move"]), Names(["Ann", "Bo"])
    plural = [
        Plural("should have at most {count} item", "should have at most {count} items", n) for n in (1, 2)
    ]
    with speaking(pseudo_language):
        assert str(hint) == pseudo("Did you mean '{word}'?").format(word="move")
        assert str(names) == f"Ann {pseudo('and')} Bo"
        assert [str(each).split()[-1] for each in plural] == [pseudo("item"), pseudo("items")]
        assert hint.in_english() == OrbisError("usage", hint).message == "Did you mean 'move'?"
    assert str(names) == "Ann and Bo"


def test_a_language_with_no_catalogue_is_worded_in_english():
    with speaking("tlh"):
        assert str(Names(["Ann", "Bo"])) == "Ann and Bo"
