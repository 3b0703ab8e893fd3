"""The pages that --help and `orbis help` print.

They are laid out here because Typer's own page has words that cannot be translated, and loads every command
to list them.
"""

import shutil
from collections.abc import Iterator, Mapping
from typing import Any

import typer
from wcwidth import ljust, width, wrap

from orbis_cli.cli.output import console
from orbis_cli.cli.which_game import is_game_argument
from orbis_cli.messages import Command, Message, Remedy, Term

Rows = Mapping[str, str]  # what is typed, and what it means

_INDENT = "  "
_WIDEST_PAGE = 100
_NARROWEST_MEANING = 20
_EXAMPLES = "\b\n"  # how a docstring marks lines that must not be wrapped


def first_page(context: typer.Context, commands: Rows) -> str:
    """It fits a screen of 80 by 24."""
    columns, program = _columns(), context.command
    more = Remedy(
        "{all} lists all commands and options, and {one} explains one.",
        all=Command("help"),
        one=Command("help", Term("placeholder", "COMMAND")),
    )
    return "\n\n".join(
        [
            f"{Term('help', 'Usage:')} {context.command_path} {Term('help', 'COMMAND [ARGS]...')}",
            *(_paragraph(text, columns) for text in str(program.help).split("\n\n")),
            "".join(_sections({"": commands}, columns)).lstrip("\n"),
            _paragraph(str(more), columns),
        ]
    )


def help_page(context: typer.Context, commands: Mapping[str, Rows]) -> str:
    """`commands` are those below this one, by heading."""
    command: Any = context.command
    columns = _columns()
    params = [param for param in command.get_params(context) if not param.hidden]
    arguments = [param for param in params if param.param_type_name == "argument"]
    options = [param for param in params if param.param_type_name == "option"]
    usage = [Term("help", "Usage:"), context.command_path, Term("help", "[OPTIONS]")]
    usage += (
        [Term("help", "COMMAND [ARGS]...")] if commands else [_in_usage(command, each) for each in arguments]
    )
    described = {
        str(Term("help", "Arguments")): {
            _placeholder(param): _meaning(command, param) for param in arguments
        },
        str(Term("help", "Options")): {_flags(param): _meaning(command, param) for param in options},
    }
    return "\n\n".join(
        [
            " ".join(map(str, usage)),
            *(_paragraph(text, columns) for text in command.help.split("\n\n")),
            *_sections(commands, columns),
            *_sections(described, columns),
        ]
    )


def _columns() -> int:
    return min(shutil.get_terminal_size().columns - 1, _WIDEST_PAGE)


def _paragraph(text: str, columns: int) -> str:
    if text.startswith(_EXAMPLES):
        return "\n".join(_INDENT + line for line in text.removeprefix(_EXAMPLES).split("\n"))
    return "\n".join(wrap(" ".join(text.split()), max(columns, _NARROWEST_MEANING)))


def _sections(sections: Mapping[str, Rows], columns: int) -> Iterator[str]:
    """The meanings of all of them start in one column."""
    start = max((width(typed) for rows in sections.values() for typed in rows), default=0) + 2 * len(_INDENT)
    for heading, rows in sections.items():
        lines = [typer.style(heading, bold=True) if console.colour and heading else heading]
        for typed, meaning in rows.items():
            first, *more = wrap(meaning, max(columns - start, _NARROWEST_MEANING), break_on_hyphens=False)
            lines += [ljust(_INDENT + typed, start) + first, *(" " * start + line for line in more)]
        if rows:
            yield "\n".join(lines)


def _placeholder(param: Any) -> str:
    return str(param.metavar or param.name.upper())


def _in_usage(command: Any, argument: Any) -> str:
    name = _placeholder(argument) + ("..." if argument.nargs < 0 else "")
    return name if argument.required and not is_game_argument(command, argument) else f"[{name}]"


def _flags(option: Any) -> str:
    flags = ", ".join(sorted(option.opts, key=len))
    return flags if option.is_flag else f"{flags} {_placeholder(option)}"


def _meaning(command: Any, param: Any) -> str:
    if is_game_argument(command, param):
        return f"{param.help} {Message('Leave it out where the folder holds one game.')}"
    if param.required:
        return f"{param.help} {Term('help', '[required]')}"
    if param.default in (None, "") or isinstance(param.default, bool) or not param.show_default:
        return str(param.help)
    return f"{param.help} {Term('help', '[default: {value}]', value=param.default)}"
