"""The errors for a JSON file that cannot be read."""

from json import JSONDecodeError
from pathlib import Path
from typing import Literal, assert_never

from orbis_cli.errors import OrbisError
from orbis_cli.messages import Command, Message, OtherCommand, Remedy, Sentences, Term, Words
from orbis_cli.text import excerpt

# A file, or a phrase such as "the pasted text". So no template begins with it.
Source = Path | Words
Kind = Literal["save", "edition", "seat"]


def get_a_good_copy(source: Source) -> Remedy:
    if not isinstance(source, Path):
        return Remedy("Get a good copy from another player.")
    return Remedy(
        "Get a good copy from another player, or with a seat in the game use: {command}",
        command=Command("restore", source),
    )


def too_big(cause: Message) -> OrbisError:
    return OrbisError(
        "too-big",
        Sentences(cause, Message("That is far beyond any real game.")),
        remedy=Remedy("Check that it is the right file."),
    )


def not_orbis(source: Source, kind: Kind) -> OrbisError:
    match kind:
        case "save":
            cause = Message("Cannot read {source}: it is not an Orbis save.", source=source)
            command = Command("new")
        case "edition":
            cause = Message("Cannot read {source}: it is not an Orbis edition.", source=source)
            command = Command("edition", "export")
        case "seat":
            cause = Message("Cannot read {source}: it is not an exported seat.", source=source)
            command = Command("seat", "export", "-o", Term("placeholder", "FILE"))
        case _:
            assert_never(kind)
    remedy = Remedy("Check the name, or make one with: {command}", command=command)
    return OrbisError("not-orbis", cause, remedy=remedy)


def legacy_encoding(source: Source) -> OrbisError:
    cause = Message("Cannot read {source}: it was saved in a legacy encoding.", source=source)
    return OrbisError("unreadable", cause, remedy=Remedy("Save it again as UTF-8."))


def empty(source: Source, kind: Kind) -> OrbisError:
    remedy = get_a_good_copy(source) if kind == "save" else Remedy("Check the name.")
    return OrbisError("empty", Message("Cannot read {source}: it is empty.", source=source), remedy=remedy)


def board_given(source: Source) -> OrbisError:
    cause = Message("Cannot read {source}: it is only the text board of a game.", source=source)
    return OrbisError("is-board", cause, remedy=Remedy("Give the .json file that came with it."))


def git_conflict(source: Source) -> OrbisError:
    cause = Message(
        "Cannot read {source}: it holds git conflict markers, so two versions were merged.", source=source
    )
    if not isinstance(source, Path):
        return OrbisError("git-conflict", cause, remedy=get_a_good_copy(source))
    leave_the_merge = Remedy(
        "Run '{abort_merge}' (or '{abort_rebase}') and then '{sync}'.",
        abort_merge=OtherCommand("git", "merge", "--abort"),
        abort_rebase=OtherCommand("git", "rebase", "--abort"),
        sync=Command("sync"),
    )
    go_back = Remedy(
        "If the markers were committed, find the last whole version with '{log}' "
        "and bring it back with: {restore}",
        log=OtherCommand("git", "log"),
        restore=OtherCommand("git", "restore", "--source", "COMMIT", "--", source),
    )
    return OrbisError("git-conflict", cause, remedy=[leave_the_merge, go_back])


def duplicate_key(source: Source, key: str) -> OrbisError:
    cause = Message(
        "Cannot read {source}: it has the key '{key}' twice in one object.", source=source, key=excerpt(key)
    )
    return OrbisError("duplicate-key", cause, remedy=Remedy("Remove one, or get a fresh copy."))


def cut_off(source: Source, kind: Kind, error: JSONDecodeError) -> OrbisError:
    cause = Message(
        "Cannot read {source}: it is cut off, and ends in the middle at line {line}, column {column}.",
        source=source,
        line=error.lineno,
        column=error.colno,
    )
    if kind == "save":
        return OrbisError("cut-off", cause, remedy=get_a_good_copy(source))
    return OrbisError("cut-off", cause, remedy=Remedy("Add what is missing, or get a whole copy."))


# By the start of what Python's json module says.
_SYNTAX_HINTS = {
    "Expecting ','": Message("A comma or a closing bracket belongs there."),
    "Expecting ':'": Message("A colon belongs there."),
    "Expecting value": Message("A value belongs there."),
    "Expecting property name": Message("A field's name in double quotes belongs there."),
    "Illegal trailing comma": Message("No comma belongs before a closing bracket."),
    "Extra data": Message("More follows after the last closing bracket."),
    "Invalid control character": Message("A text in quotes holds a line break or a control character."),
    "Invalid \\": Message("A backslash there starts no valid escape."),
    "Unterminated string": Message("The quote that opens there is never closed."),
}


def bad_syntax(source: Source, error: JSONDecodeError) -> OrbisError:
    place = Message(
        "Cannot read {source}: it is not valid JSON at line {line}, column {column}.",
        source=source,
        line=error.lineno,
        column=error.colno,
    )
    why = next((words for start, words in _SYNTAX_HINTS.items() if error.msg.startswith(start)), None)
    remedy = Remedy("Look there for a missing or extra comma, quote or bracket.")
    return OrbisError("syntax", Sentences(place, why), remedy=remedy)
