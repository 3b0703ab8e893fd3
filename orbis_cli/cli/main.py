"""The command line's entrance. Only the command that is run is loaded."""

import os
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from orbis_cli.cli.output import console
from orbis_cli.errors import BAD_FILE, OrbisError
from orbis_cli.text import excerpt, nearest, plain
from orbis_cli.version import RELEASE

# Each heading of --help, with its commands and the module that holds each.
GROUPS = {
    "Play": {"new": "starting", "move": "play", "undo": "play", "show": "looking", "moves": "looking"},
    "Learn": {
        "rules": "learn",
        "hint": "learn",
        "score": "looking",
        "log": "looking",
        "render": "learn",
    },
    "Pass turns on": {
        "status": "pass_turns_on",
        "receive": "pass_turns_on",
        "sync": "syncing",
        "send": "mailing",
        "fetch": "mailing",
    },
    "Seats": dict.fromkeys(("join", "leave", "seat", "resign", "handover", "rekey", "agree"), "seats"),
    "Bots and editions": {"auto": "play", "simulate": "bots_and_editions", "edition": "bots_and_editions"},
    "Set up and repair": {
        "setup": "set_up",
        "address": "set_up",
        "config": "set_up",
        "verify": "pass_turns_on",
        "restore": "pass_turns_on",
    },
}
COMMANDS = {name: (module, heading) for heading, names in GROUPS.items() for name, module in names.items()}
_HELP_FLAGS = ["-h", "--help"]
_INTERRUPTED = 130


class _LazyGroup(TyperGroup):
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
        command: Any = typer.main.get_command(holder)
        command.name, command.rich_help_panel = cmd_name, heading
        return _with_bare_flags(command)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args[0] in ("take", "god") and not ctx.resilient_parsing:
            raise OrbisError(
                "usage", f"A move is played with: orbis move save.json {excerpt(' '.join(args), 100)}"
            )
        if args[0] not in COMMANDS and not ctx.resilient_parsing:
            message = f"There is no command '{excerpt(args[0])}'.{nearest(args[0], COMMANDS)}"
            raise OrbisError("usage", f"{message} See them all: orbis --help")
        return super().resolve_command(ctx, args)


def _with_bare_flags(command: Any) -> Any:
    """Typer's help would put <bool> after a flag, as if it took a value."""
    for each in (command, *getattr(command, "commands", {}).values()):
        for param in each.get_params(each.context_class(each, help_option_names=_HELP_FLAGS)):
            if getattr(param, "is_flag", False):
                param.metavar = ""
    return command


app = typer.Typer(
    cls=_LazyGroup, invoke_without_command=True, context_settings={"help_option_names": _HELP_FLAGS}
)


@app.callback()
def orbis(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """The board game Orbis, played by email or through git, with no server. Unofficial.

    \b
    orbis new --players Ann,bot:greedy
    orbis move save.json take 2,1
    orbis rules
    """
    if version:
        console.say(f"orbis {RELEASE}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        console.say(context.get_help())


def main(args: Sequence[str]) -> int:
    console.reset(as_json="--json" in args)
    try:
        status = _with_bare_flags(typer.main.get_command(app)).main(args, "orbis", standalone_mode=False)
    except OrbisError as error:
        console.error(error)
        return error.status
    except typer.TyperException as error:
        command = getattr(getattr(error, "ctx", None), "command_path", "orbis")
        console.error(OrbisError("usage", f"{excerpt(error.format_message(), 400)}\nSee: {command} --help"))
        return 2
    except typer.Abort:
        status = _INTERRUPTED
    except OSError as error:
        where = f" ({plain(os.fsdecode(error.filename))})" if isinstance(error.filename, str | bytes) else ""
        message = f"The system reported: {error.strerror}{where}. Mend that, then try again."
        console.error(OrbisError("unreadable", message))
        return 0 if console.saved else BAD_FILE
    written = " The save was written." if console.saved else ""
    if status == _INTERRUPTED:
        console.warn([f"Stopped.{written or ' The save is whole; orbis show tells where the game stands.'}"])
    if console.output_failure:
        console.warn([f"The output could not be written: {console.output_failure.strerror}.{written}"])
        return 0 if console.saved else BAD_FILE
    return status if isinstance(status, int) else 0
