"""Reading a command line before Typer does.

It undoes what a phone did to dashes, quotes, stops and capitals, and refuses a word that fits nowhere.
"""

import os
import re
from collections import deque
from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any, get_args

from orbis_cli.cli.which_game import is_game_argument, names_a_save, with_the_game
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Command, Message, Remedy, Sentences, Words, did_you_mean
from orbis_cli.notation.keyboards import (
    DASHES,
    DOUBLE_QUOTES,
    INVISIBLE,
    SINGLE_QUOTES,
    straightened,
    without_stop,
)
from orbis_cli.text import excerpt, folded, without_urls

HELP_FLAGS = ["-h", "--help"]
_FREE_TEXT = ("--note", "--name", "text")


def word_meant(word: str) -> str:
    """A word of our own, such as a command."""
    return without_stop(straightened(folded(word)).strip(INVISIBLE + " "))


def flag_meant(word: str, flags: Sequence[str]) -> str | None:
    spelled = word_meant(word)
    if not spelled.startswith("-"):
        return None
    return next((flag for flag in flags if flag.lstrip("-") == spelled.lstrip("-")), None)


def options_of(command: Any) -> dict[str, Any]:
    options = [param for param in command.params if param.param_type_name == "option"]
    return dict.fromkeys(HELP_FLAGS) | {flag: option for option in options for flag in option.opts}


def summary_of(helped: Any) -> str:
    """The first paragraph of a command's or an option's help."""
    return " ".join(helped.help.split("\n\n")[0].split())


def usage_error(cause: Words, path: Sequence[str]) -> OrbisError:
    """`path` names the command, as in `seat export`."""
    return OrbisError("usage", cause, remedy=Remedy("See: {command}", command=Command(*path, "--help")))


def own_flag_meant(root: Any, word: str) -> str:
    """The first word after `orbis`, which is a command or one of the program's own flags."""
    flags = list(options_of(root))
    flag = flag_meant(word, flags)
    if not flag and word.startswith("-") and word != "--":
        raise usage_error(_no_such_option(word, flags), [])
    return flag or word


def as_meant(command: Any, args: Sequence[str], path: Sequence[str]) -> list[str]:
    """The words after the command's name. Typer would make the same refusals, but only in English."""
    options, words = options_of(command), deque(args)
    flags = list(options)
    places = deque(param for param in command.params if param.param_type_name == "argument")
    meant: list[str] = []
    spare: list[str] = []
    save = places[0] if places and is_game_argument(command, places[0]) else None
    lacks_save = False
    while words:
        word = words.popleft()
        if len(places) > 1 and places[0] is save and _starts_next_place(word, words, flags, places[1]):
            lacks_save = True
            places.popleft()
        if word == "--":
            meant += [*spare, word, *words]
            lacks_save = lacks_save or (not words and save in places)
            return with_the_game(save, meant, path) if lacks_save else meant
        name, *attached = re.split("[=\uff1d]", word, maxsplit=1)
        if flag := flag_meant(name, flags):
            option = options[flag]
            if option is None or option.is_flag:
                if attached:
                    raise usage_error(Message("Option '{flag}' does not take a value.", flag=flag), path)
                meant.append(flag)
            elif attached or words:
                meant += [flag, _value(command, option, attached[0] if attached else words.popleft(), words)]
            else:
                raise usage_error(Message("Option '{flag}' requires an argument.", flag=flag), path)
        elif word[:2] in flags:  # a short flag with its value, as in -oboard.png
            meant.append(word)
        elif word.startswith("-") and word != "-":
            raise usage_error(_no_such_option(name, flags), path)
        elif hasattr(command, "commands"):
            return [*meant, *_subcommand(command, word, words, path)]
        elif word.lstrip(INVISIBLE).startswith(tuple(DASHES)) and not (
            os.path.lexists(word) or _is_prose(word, places)
        ):
            raise _no_such_flag(word + words[0] if len(word) == 1 and words else word, flags)
        elif places:
            place = places[0] if places[0].nargs < 0 else places.popleft()
            meant.append(word if word == "-" else _value(command, place, word, words))
        else:
            spare.append(word)
    if set(HELP_FLAGS).isdisjoint(meant):
        if spare:
            extra = excerpt(without_urls(" ".join(spare)), 300)
            raise usage_error(Message("This command does not take these words: {words}", words=extra), path)
        if hasattr(command, "commands"):
            raise usage_error(Message("Missing command."), path)
    return with_the_game(save, meant, path) if lacks_save or save in places else meant


def _starts_next_place(word: str, rest: deque[str], flags: Sequence[str], place: Any) -> bool:
    """Whether the word, which stands where SAVE would, belongs to the argument after that."""
    if word == "--":
        return bool(rest) and not names_a_save(rest[0], place)
    if word.startswith("-") or flag_meant(re.split("[=\uff1d]", word)[0], flags) or os.path.isfile(word):
        return False
    return not names_a_save(_unquoted(_whole_quotation(word, deque(rest))), place)


def _subcommand(group: Any, word: str, rest: Sequence[str], path: Sequence[str]) -> list[str]:
    name = word_meant(word)
    if name not in group.commands:
        cause = Message("There is no command '{word}'.", word=excerpt(without_urls(word)))
        raise usage_error(Sentences(cause, did_you_mean(name, group.commands)), path)
    return [name, *as_meant(group.commands[name], rest, [*path, name])]


def _no_such_option(word: str, flags: Sequence[str]) -> Words:
    cause = Message("There is no option '{flag}'.", flag=excerpt(without_urls(word)))
    alike = get_close_matches(word[:40], flags, n=1, cutoff=0.7)
    return Sentences(cause, *(Message("Did you mean '{word}'?", word=flag) for flag in alike))


def _is_prose(word: str, places: deque[Any]) -> bool:
    """A dash in a sentence, which no flag's name follows."""
    return bool(places) and places[0].name == "text" and (len(word) == 1 or " " in word)


def _value(command: Any, param: Any, first: str, rest: deque[str]) -> str:
    kinds = _types_in(command.callback.__annotations__.get(param.name))
    is_path = Path in kinds
    if is_path and os.path.lexists(first):
        return first
    value = first if first.isascii() else _whole_quotation(first, rest)
    if param.opts[0] in _FREE_TEXT:
        return value if value == first else _unquoted(value)
    _refuse_swallowed_flag(value, list(options_of(command)))
    if param.name == "players":
        return _without_last_stop(_unquoted(value))
    if param.name in ("as_name", "absent", "about", "name"):
        return _unquoted(value)  # the game knows whether a full stop belongs to a player's name
    value = without_stop(_unquoted(value))
    if is_path and param.name != "out":
        return _file(value, is_new=(command.name, param.name) == ("new", "save"))
    return straightened(value) if int in kinds else value


def _types_in(annotation: object) -> list[object]:
    return [annotation, *(kind for part in get_args(annotation) for kind in _types_in(part))]


def _whole_quotation(first: str, rest: deque[str]) -> str:
    """A shell splits at the spaces between curly quotes. This takes the other pieces from `rest`."""
    opening = re.search(f"(?:^|[=,;])([{DOUBLE_QUOTES}{SINGLE_QUOTES}])", first)
    if opening is None or " " in first:
        return first
    marks = DOUBLE_QUOTES if opening[1] in DOUBLE_QUOTES else SINGLE_QUOTES
    closing = re.compile(rf"[{marks}](?:[.!?]?|[,;][^{marks}]*)$")
    taken = 0 if closing.search(first, opening.end()) else None
    for count, word in enumerate(rest, 1):
        if taken is not None and straightened(word).startswith(("-", '"', "'")):
            break
        if closing.search(word):
            taken = count
    if taken is None and rest and not straightened(rest[0]).startswith("-"):
        raise OrbisError(
            "usage",
            Message("The curly quote in {word} is never closed.", word=excerpt(first)),
            remedy=Remedy('Put straight quotes around the text: "like this".'),
        )
    return " ".join([first, *(rest.popleft() for _ in range(taken or 0))])


def _unquoted(value: str) -> str:
    """Without the curly quotes around all of it, or around all that follows KEY=."""
    for marks in () if value.isascii() else (DOUBLE_QUOTES, SINGLE_QUOTES):
        inside = rf"(?:[^{marks}]|(?<=\w)\u2019(?=\w))*"
        if quoted := re.fullmatch(rf"([\w-]+=)?[{marks}]({inside})[{marks}]", without_stop(value)):
            return (quoted[1] or "") + quoted[2]
    return value


def _without_last_stop(players: str) -> str:
    """The stop of `Bo Jr.`, `J.` or `B.J.` belongs to the name."""
    last = re.split("[,;\uff0c]", players)[-1].strip()
    is_abbreviation = re.fullmatch(r"(?:[^\W\d]\.)+|.* (?:\w{1,3}\.)+", last) is not None
    return players if is_abbreviation else without_stop(players)


def _file(name: str, is_new: bool) -> str:
    """The file that is there, if only capitals, dashes or quotes set it apart from the name."""
    if os.path.lexists(name):
        return name
    path = Path(name)
    try:
        beside = os.listdir(path.parent)
    except (OSError, ValueError):
        return name
    alike = [path.with_name(each) for each in beside if word_meant(each) == word_meant(path.name)]
    if not alike:
        return name
    if len(alike) == 1 and not is_new:
        return os.path.join(os.curdir, alike[0]) if str(alike[0]).startswith("-") else str(alike[0])
    cause = Message("{name} is too easily taken for {file}, which is there.", name=path, file=min(alike))
    raise OrbisError("usage", cause, remedy=Remedy("Type that name exactly, or choose another."))


def _refuse_swallowed_flag(value: str, flags: list[str]) -> None:
    """A flag that has lost the space before it, or follows a no-break space, would pass for text."""
    if value.isascii():
        return
    for tail in re.findall(f"(?:[\u00a0\u202f\u3000]-|[{DASHES}])[-\\w{DASHES}]+(?=[=\\s]|\\.?$)", value):
        flag = flag_meant(tail, flags)
        if flag and flag.startswith("--"):
            cause = Message("{flag} has run into the value '{value}'.", flag=flag, value=excerpt(value))
            raise OrbisError(
                "usage", cause, remedy=Remedy("Give the value, a plain space, and then the flag.")
            )


def _no_such_flag(word: str, flags: list[str]) -> OrbisError:
    cause = Message("'{word}' starts with a dash, and is no flag of this command.", word=excerpt(word))
    return OrbisError(
        "usage",
        Sentences(cause, did_you_mean("-" + word_meant(word), flags)),
        remedy=Remedy("A flag starts with two plain hyphens. Put ./ before a file with such a name."),
    )
