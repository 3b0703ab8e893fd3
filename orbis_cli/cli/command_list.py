"""The commands as Typer sees them. Only the one that is run is loaded."""

from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import Any, NamedTuple

import typer
from typer.core import TyperGroup

from orbis_cli.cli.retyping import HELP_FLAGS, as_meant, flag_meant, own_flag_meant, summary_of, word_meant
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Term
from orbis_cli.messages.language import catalogue


class Group(NamedTuple):
    module: str  # in cli/commands/
    summaries: dict[str, str]  # by command


def _group(module: str, **summaries: str) -> Group:
    return Group(module, summaries)


# By heading of `orbis help`. A summary repeats the first line of its command's docstring, so that listing the
# commands loads none of them. A test holds the two together.
GROUPS = {
    "Start here": _group(
        "start_here",
        play="Collect turns, play those that wait for you, and pass them on.",
        help="List all commands, or explain one.",
    ),
    "Play": _group(
        "play",
        new="Start a game.",
        move="Play one turn.",
        undo="Take the last turn back. The log keeps it, and everyone is told.",
        show="Print the board, now or after N turns.",
        moves="List what can be played, with the points that each move gains.",
    ),
    "Learn": _group(
        "learn",
        rules="Print the rules, or one topic of them.",
        hint="Suggest a move and two others, with their worth and reasons.",
        review="Find the turns that cost each player most, and the better moves.",
        score="Print the score sheet, with the reason for each line.",
        log="List what was played, with notes and undos.",
        render="Write a picture of the board, or a page that replays the game.",
    ),
    "Pass turns on": _group(
        "pass_turns_on",
        status="List the games in a folder, and who each waits for.",
        receive="Take in a turn, or a guest's reply.",
        sync="Bring the others' turns in and send yours, by git and by mail.",
        send="Send the turn mail, or with no account set up, write it as a file.",
        fetch="Collect turns and guests' replies from your mailbox. No mail is deleted or marked as read.",
    ),
    "Being told": _group(
        "watching",
        watch="Collect turns, serve guests and alert you, unattended.",
    ),
    "The group": _group(
        "group",
        say="Say something to the table, at any time.",
        rematch="Start another game for the same table, with the seats moved on by one.",
        standings="Games, wins, mean scores, head to head and ratings, over the finished games in a folder.",
    ),
    "Seats": _group(
        "seats",
        join="Claim a seat on this machine, or take yours back from a bot.",
        host="Play seats from their players' mailed replies, so that they need to install nothing.",
        leave="Give up a seat on this machine, or stop hosting one. The game goes on as it is.",
        seat="Carry a seat, with its secret and its memory, to another computer.",
        resign="Give up. With one player left, that player wins; otherwise a bot finishes your seat.",
        handover="Ask that a bot take over an absent player's seat. All the others must agree.",
        rekey="Ask for a new key for a sealed seat whose secret is lost. All the others must agree.",
        agree="Consent to a new key or to a handover.",
    ),
    "Bots and editions": _group(
        "bots_and_editions",
        auto="Have a bot play the next turn.",
        simulate="Play many bot games, and report on the bots and the edition.",
        edition="Show, export or check a set of tiles and gods.",
    ),
    "Set up and repair": _group(
        "set_up",
        setup="Set up a mail account. It asks, tries the answers, and keeps them if they work.",
        address="List a game's mail addresses, or add or override one on this machine.",
        config="List this machine's settings, or change one.",
        verify="Check a save in full, or check that saves in git only grew.",
        restore="Bring back the furthest copy that this machine has seen.",
        site="Write the static site that opens links. It needs Node.js and the network.",
    ),
}
COMMANDS = {name: group.module for group in GROUPS.values() for name in group.summaries}
# What --help lists. In every language, each summary must fit one line of 80 columns.
EVERYDAY = (
    "play",
    "new",
    "move",
    "show",
    "undo",
    "hint",
    "rules",
    "say",
    "status",
    "sync",
    "send",
    "receive",
)


class LazyGroup(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in COMMANDS:
            return None
        found = getattr(import_module(f"orbis_cli.cli.commands.{COMMANDS[cmd_name]}"), cmd_name)
        holder = found if isinstance(found, typer.Typer) else typer.Typer(add_completion=False)
        if holder is not found:
            holder.command(cmd_name)(found)
        command = built(holder)
        command.name = cmd_name
        return command

    def parse_args(self, ctx: Any, args: list[str]) -> Any:
        if args and not ctx.resilient_parsing:
            args = [own_flag_meant(self, args[0]), *args[1:]]
        return super().parse_args(ctx, args)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if ctx.resilient_parsing:
            return super().resolve_command(ctx, args)
        args = [word_meant(args[0]), *args[1:]]
        if args[0] not in COMMANDS:
            from orbis_cli.cli.suggestions import no_such_command

            raise no_such_command(self, args)
        name, command, rest = super().resolve_command(ctx, args)
        return name, command, as_meant(command, rest, args[:1])


class _Context(typer.Context):
    def get_help(self) -> str:
        from orbis_cli.cli.help import first_page, help_page

        commands = commands_below(self.command)
        if not isinstance(self.command, LazyGroup):
            return help_page(self, commands)
        summaries = {name: summary for rows in commands.values() for name, summary in rows.items()}
        return first_page(self, {name: summaries[name] for name in EVERYDAY})


def commands_below(command: Any) -> dict[str, dict[str, str]]:
    """Their summaries, by heading."""
    if isinstance(command, LazyGroup):
        spoken = catalogue().gettext
        return {
            spoken(heading): {name: spoken(summary) for name, summary in group.summaries.items()}
            for heading, group in GROUPS.items()
        }
    summaries = {name: summary_of(each) for name, each in getattr(command, "commands", {}).items()}
    return {str(Term("help", "Commands")): summaries} if summaries else {}


def built(holder: typer.Typer) -> Any:
    """The command, with its help in the language being spoken. Each paragraph is translated by itself."""
    command: Any = typer.main.get_command(holder)
    for each in (command, *getattr(command, "commands", {}).values()):
        each.context_class = _Context
        params = each.get_params(_Context(each, help_option_names=HELP_FLAGS))
        for helped in (each, *params):
            if helped.help:
                helped.help = "\n\n".join(map(catalogue().gettext, helped.help.split("\n\n")))
        for param in params:
            if param.metavar:
                param.metavar = catalogue().pgettext("placeholder", param.metavar)
    return command


def mentions_json(args: Sequence[str]) -> bool:
    return any(flag_meant(word, ["--json"]) for word in args)


def asks_for_json(root: Any, args: Sequence[str]) -> bool:
    """Known before parsing, so that a usage error is JSON too. The value of a flag is not a flag."""
    command, words = root, iter(_mended(root, args))
    for word in words:
        if word == "--" or mentions_json([word]):
            return word != "--"
        if flag_meant(word, _flags_with_values(command)):
            next(words, None)
        elif hasattr(command, "get_command"):
            command = command.get_command(None, word_meant(word)) or command
    return False


def _mended(root: Any, args: Sequence[str]) -> Sequence[str]:
    """Between curly quotes, a flag is text."""
    if not all(map(str.isascii, args)) and (command := root.get_command(None, word_meant(args[0]))):
        with suppress(OrbisError):
            return [args[0], *as_meant(command, args[1:], [command.name])]
    return args


def _flags_with_values(command: Any) -> list[str]:
    options = [param for param in command.params if param.param_type_name == "option"]
    return [flag for option in options if not option.is_flag for flag in option.opts]
