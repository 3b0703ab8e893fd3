"""Typer's own words, in help and in complaints, taken from our catalogue.

Typer words some of them once, as it is imported, and never offers the others for translation.
"""

import re
from typing import Any

import typer
from pydantic import ValidationError
from typer._click.exceptions import BadOptionUsage, MissingParameter, NoSuchOption
from typer._click.formatting import HelpFormatter

from orbis_cli.jsonfile.model import in_words
from orbis_cli.messages import Either, Lines, Message, Sentences, Term, Words
from orbis_cli.text import excerpt, without_urls


class _Formatter(HelpFormatter):
    def write_usage(self, prog: str, args: str = "", prefix: str | None = None) -> None:
        """On one line, which Rich wraps: Typer would take a wide letter for one column."""
        args = args.replace("[OPTIONS]", str(Term("help", "[OPTIONS]")))
        args = args.replace("COMMAND [ARGS]...", str(Term("help", "COMMAND [ARGS]...")))
        self.write(f"{Term('help', 'Usage:')} {prog} {args}\n")


class SpokenContext(typer.Context):
    formatter_class = _Formatter

    def get_help(self) -> str:
        from typer import rich_utils

        rich_utils.ARGUMENTS_PANEL_TITLE = str(Term("help", "Arguments"))
        rich_utils.OPTIONS_PANEL_TITLE = str(Term("help", "Options"))
        rich_utils.COMMANDS_PANEL_TITLE = str(Term("help", "Commands"))
        rich_utils.REQUIRED_LONG_STRING = str(Term("help", "[required]"))
        rich_utils.DEFAULT_STRING = str(Term("help", "[default: {value}]", value="{}"))
        return super().get_help()


def complaint(error: typer.TyperException) -> Words:
    said = without_urls(error.format_message())
    param: Any = getattr(error, "param", None)
    if isinstance(error, MissingParameter) and param:
        if param.param_type_name == "argument":
            return Message("Missing argument {name}.", name=param.get_error_hint())
        return Message("Missing option {name}.", name=param.get_error_hint())
    if param and isinstance(error.__cause__, ValidationError):
        fault = error.__cause__.errors()[0]
        fault["input"] = without_urls(str(fault["input"]))
        return Message(
            "Invalid value for {name}: {problem}.", name=param.get_error_hint(), problem=in_words(fault)
        )
    if isinstance(error, NoSuchOption):
        cause = Message("No such option: {flag}", flag=excerpt(without_urls(error.option_name)))
        alike = Either(sorted(error.possibilities or ()))
        return Sentences(cause, Message("(Possible options: {flags})", flags=alike) if alike.parts else None)
    if isinstance(error, BadOptionUsage):
        if said.endswith("does not take a value."):
            return Message("Option '{flag}' does not take a value.", flag=error.option_name)
        return Message("Option '{flag}' requires an argument.", flag=error.option_name)
    if extra := re.fullmatch(r"Got unexpected extra argument\(s\) \((.*)\)", said):
        return Message("This command does not take these words: {words}", words=excerpt(extra[1], 300))
    if unknown := re.match(r"No such command ['\"](.*?)['\"]\.", said):
        return Message("There is no command '{word}'.", word=excerpt(unknown[1]))
    if said == "Missing command.":
        return Message("Missing command.")
    return Lines(*excerpt(said, 400).split("\n"))
