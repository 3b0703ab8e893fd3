"""The commands as Typer sees them. Only the one that is run is loaded."""

from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import Any

import typer
from typer.core import TyperGroup

from orbis_cli.cli.retyping import HELP_FLAGS, as_meant, flag_meant, options_of, word_meant
from orbis_cli.cli.typers_words import SpokenContext
from orbis_cli.errors import OrbisError
from orbis_cli.messages.language import catalogue

# Each heading of --help, with its module and its commands.
GROUPS = {
    "Start here": ("start_here", "play"),
    "Play": ("play", "new move undo show moves"),
    "Learn": ("learn", "rules hint review score log render"),
    "Pass turns on": ("pass_turns_on", "status receive sync send fetch"),
    "Being told": ("watching", "watch"),
    "The group": ("table", "say rematch standings"),
    "Seats": ("seats", "join host leave seat resign handover rekey agree"),
    "Bots and editions": ("bots_and_editions", "auto simulate edition"),
    "Set up and repair": ("set_up", "setup address config verify restore"),
}
COMMANDS = {name: (module, heading) for heading, (module, names) in GROUPS.items() for name in names.split()}


class LazyGroup(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in COMMANDS:
            return None
        module, heading = COMMANDS[cmd_name]
        found = getattr(import_module(f"orbis_cli.cli.commands.{module}"), cmd_name)
        holder = found if isinstance(found, typer.Typer) else typer.Typer(add_completion=False)
        if holder is not found:
            holder.command(cmd_name)(found)
        command = built(holder)
        command.name, command.rich_help_panel = cmd_name, catalogue().gettext(heading)
        return command

    def parse_args(self, ctx: Any, args: list[str]) -> Any:
        first = [flag_meant(word, list(options_of(self))) or word for word in args[:1]]
        return super().parse_args(ctx, [*first, *args[1:]])

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if ctx.resilient_parsing:
            return super().resolve_command(ctx, args)
        args = [word_meant(args[0]), *args[1:]]
        if args[0] not in COMMANDS:
            from orbis_cli.cli.suggestions import no_such_command

            raise no_such_command(self, args)
        name, command, rest = super().resolve_command(ctx, args)
        return name, command, as_meant(command, rest)


def built(holder: typer.Typer) -> Any:
    """The command, with its help in the language being spoken."""
    command: Any = typer.main.get_command(holder)
    for each in (command, *getattr(command, "commands", {}).values()):
        each.context_class = SpokenContext
        params = each.get_params(each.context_class(each, help_option_names=HELP_FLAGS))
        for helped in (each, *params):
            if getattr(helped, "help", None):
                helped.help = catalogue().gettext(helped.help)
        for param in params:
            if getattr(param, "is_flag", False):
                param.metavar = ""  # or the help would put <bool> after it, as if it took a value
            elif param.metavar:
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
            return [args[0], *as_meant(command, args[1:])]
    return args


def _flags_with_values(command: Any) -> list[str]:
    options = [param for param in command.params if param.param_type_name == "option"]
    return [flag for option in options if not option.is_flag for flag in option.opts]
