"""The error for an unknown command, with suggestions by spelling and by meaning."""

from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from typing import Any

from orbis_cli.cli.retyping import summary_of
from orbis_cli.errors import OrbisError
from orbis_cli.korean import terminal
from orbis_cli.messages import AsTyped, Command, Lines, Message, Remedy, Sentences, Words
from orbis_cli.notation.read import GOD_WORDS, TAKE_WORDS
from orbis_cli.text import excerpt, without_urls

_WORDS_FOR_HELP = ("?", "usage", "commands", "man", *terminal.WORDS_FOR_HELP)
OTHER_WORDS = {
    "play": "start begin continue resume go tutorial",
    "new": "start begin create init restart reset",
    "move": "turn build place",
    "undo": "back takeback revert oops cancel",
    "show": "board view look display print market",
    "moves": "options legal choices",
    "rules": "manual howto guide learn",
    "hint": "suggest advice tip best",
    "review": "analyse analyze mistakes",
    "score": "points result winner",
    "log": "history past turns",
    "render": "picture image draw replay png svg html",
    "status": "list ls games who whose",
    "receive": "import load paste",
    "sync": "pass push pull update",
    "send": "pass mail email share invite",
    "send --remind": "remind reminder nudge poke ping",
    "fetch": "inbox collect",
    "watch": "notify alert wait",
    "say": "chat talk tell message note away",
    "rematch": "again",
    "standings": "ranking leaderboard ratings stats",
    "join": "claim sit",
    "host": "guest",
    "leave": "quit exit stop",
    "resign": "quit concede surrender forfeit giveup",
    "handover": "kick replace",
    "agree": "accept approve consent",
    "auto": "bot ai computer",
    "edition show": "tiles gods",
    "setup": "account login",
    "config": "settings set preferences",
    "config language": "language lang english korean",
    "verify": "check validate",
    "restore": "recover repair fix",
    "--version": "version",
}


def no_such_command(root: Any, args: Sequence[str]) -> OrbisError:
    word, names = args[0], root.list_commands(None)
    cause = Message("There is no command '{word}'.", word=excerpt(without_urls(word)))
    if _is_move(args):
        whole = Command("move", AsTyped(excerpt(" ".join(args), 100)))
        return OrbisError("usage", cause, remedy=Remedy("A move is played with: {command}", command=whole))
    see_all = Remedy("See them all: {command}", command=Command("help"))
    meanings = _meanings()
    meant = _respelled(word, [*names, *meanings, *_WORDS_FOR_HELP])
    if meant in names:
        guess = Message("Did you mean '{word}'?", word=meant)
        return OrbisError("usage", Sentences(cause, guess), remedy=see_all)
    if meant in _WORDS_FOR_HELP:
        about = [name for name in args[1:2] if name in names]
        return OrbisError("usage", cause, remedy=Remedy("See: {command}", command=Command("help", *about)))
    offers = [line for words in meanings.get(meant, []) for line in _offer(root, words.split())]
    return OrbisError("usage", cause, remedy=[*offers, see_all])


def _is_move(args: Sequence[str]) -> bool:
    """Some words start a move only if more follows: alone, they stand for a command."""
    has_more = any(not arg.startswith("-") for arg in args[1:])
    return args[0] in TAKE_WORDS | GOD_WORDS and (has_more or args[0] not in _meanings())


def _meanings() -> Mapping[str, list[str]]:
    meanings: dict[str, list[str]] = {}
    for command, words in (*OTHER_WORDS.items(), *terminal.COMMAND_WORDS.items()):
        for word in words.split():
            meanings.setdefault(word, []).append(command)
    return meanings


def _respelled(word: str, known: list[str]) -> str:
    """Only a slip of the fingers is mended: words that merely look alike mean different things."""
    if word in known:
        return word
    jumbled = [each for each in known if sorted(each) == sorted(word)]
    close = get_close_matches(word[:40], known, n=1, cutoff=0.75)
    begun = [each for each in known if len(word) > 2 and each.startswith(word)]
    return next(iter([*jumbled, *begun, *close]), word)


def _offer(root: Any, words: list[str]) -> Iterator[Words]:
    """The command, and below it what it does. One that needs more words is offered with --help."""
    command = root.get_command(None, words[0]) or root
    command = getattr(command, "commands", {}).get(words[-1], command)
    flags = [param for param in command.params if words[-1] in param.opts]
    is_whole = flags or not (hasattr(command, "commands") or any(param.required for param in command.params))
    typed = Command(*words) if is_whole else Command(*words, "--help")
    yield Remedy("Perhaps you want: {command}", command=typed)
    yield Lines(summary_of(flags[0] if flags else command), indent=2)
