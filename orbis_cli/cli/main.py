"""The command line's entrance, and the one place where any failure becomes a message and a status.

Whatever loads pydantic is imported where it is used, since --help needs none of it.
"""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from orbis_cli.cli.command_list import LazyGroup, asks_for_json, built, mentions_json
from orbis_cli.cli.language import printed_language
from orbis_cli.cli.output import console, replace_what_cannot_be_encoded
from orbis_cli.cli.retyping import HELP_FLAGS, usage_error
from orbis_cli.errors import BAD_FILE, OrbisError
from orbis_cli.messages import (
    ENGLISH,
    Message,
    Names,
    Remedy,
    Sentences,
    Words,
    speaking,
)
from orbis_cli.text import excerpt, without_urls
from orbis_cli.version import RELEASE

_INTERRUPTED = 130

app = typer.Typer(
    cls=LazyGroup, invoke_without_command=True, context_settings={"help_option_names": HELP_FLAGS}
)


@app.callback()
def orbis(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """The board game Orbis, played by link, mail or git, with no server. Unofficial.

    \b
    orbis play
    orbis new --players Ann,bot:greedy
    orbis move take 2,1
    """
    if version:
        console.say(f"orbis {RELEASE}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        typer.echo(context.get_help())
    else:
        from orbis_cli.cli.sessions import this_computer

        this_computer.cache_clear()


def main(args: Sequence[str]) -> int:
    replace_what_cannot_be_encoded()
    console.reset(as_json=mentions_json(args) and asks_for_json(built(app), args))
    # What a script reads is the same in every language.
    with speaking(ENGLISH if console.as_json else printed_language()):
        try:
            return _run(args)
        except Exception as exception:
            return _failed(_unforeseen(exception))


def _run(args: Sequence[str]) -> int:
    try:
        status = built(app).main(args, "orbis", standalone_mode=False)
    except OrbisError as error:
        return _failed(error)
    except typer.TyperException as error:
        return _failed(_refused_by_typer(error))
    except typer.Abort:
        status = _INTERRUPTED
    except OSError as error:
        console.error(_system_error(error))
        return _status_after_lost_output()
    if status == _INTERRUPTED:
        console.warn([Sentences(Message("Stopped."), _state_of_saves())])
    if failure := console.output_failure:
        lost = Message("The output could not be written: {reason}.", reason=failure.strerror)
        console.warn([Sentences(lost, _state_of_saves())])
        return _status_after_lost_output()
    return status if isinstance(status, int) else 0


def _failed(error: OrbisError) -> int:
    from orbis_cli.cli.telling import tell_before_error
    from orbis_cli.report import ReportedError

    console.error(error, tell_before_error(error.report) if isinstance(error, ReportedError) else None)
    return error.status


def _saves_written() -> list[Path]:
    from orbis_cli.cli.sessions import this_computer

    return this_computer().saves_written


def _status_after_lost_output() -> int:
    """A saved move is never reported as failed."""
    return 0 if _saves_written() else BAD_FILE


def _state_of_saves() -> Words:
    if written := _saves_written():
        return Message("The save was written, and is whole: {files}.", files=Names(written))
    return Message("No save was changed.")


def _refused_by_typer(error: typer.TyperException) -> OrbisError:
    path = getattr(getattr(error, "ctx", None), "command_path", "orbis").split()[1:]
    return usage_error(_complaint(error), path)


def _complaint(error: typer.TyperException) -> Words:
    from pydantic import ValidationError

    from orbis_cli.jsonfile.model import in_words

    if isinstance(error, typer.BadParameter) and (param := error.param):
        name = param.opts[0] if param.param_type_name == "option" else param.metavar
        if not error.message:
            return Message("The command is missing {name}.", name=name)
        if isinstance(error.__cause__, ValidationError):
            fault = error.__cause__.errors()[0]
            fault["input"] = without_urls(str(fault["input"]))
            return Message("Invalid value for {name}: {problem}.", name=name, problem=in_words(fault))
    reason = excerpt(without_urls(error.format_message()), 300)
    return Message("The command was not understood: {reason}", reason=reason)


def _system_error(error: OSError) -> OrbisError:
    if isinstance(error.filename, str | bytes):
        file = os.fsdecode(error.filename)
        cause = Message("The system reported: {reason} ({file}).", reason=error.strerror, file=file)
    else:
        cause = Message("The system reported: {reason}.", reason=error.strerror or error)
    return OrbisError("unreadable", cause, remedy=Remedy("Mend that, then try again."))


def _unforeseen(exception: Exception) -> OrbisError:
    from orbis_cli.cli.sessions import this_computer

    cause = Message("orbis stopped at a fault of its own ({kind}).", kind=type(exception).__name__)
    file = this_computer().keep_traceback(exception)
    report = Remedy("Please send {file} with a bug report.", file=file) if file else None
    return OrbisError("unforeseen", Sentences(cause, _state_of_saves()), remedy=report)
