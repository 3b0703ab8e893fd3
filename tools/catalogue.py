"""Write every sentence for a player as a gettext template: python tools/catalogue.py orbis.pot"""

import ast
import sys
from pathlib import Path

import typer
from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po

import orbis_cli
from orbis_cli.cli.main import app
from orbis_cli.messages import ENGLISH, speaking
from orbis_cli.messages.language import DOMAIN
from orbis_cli.version import RELEASE

PACKAGE = Path(orbis_cli.__file__).parent
KEYWORDS = {"Message": (1,), "Remedy": (1,), "Plural": (1, 2), "Term": ((1, "c"), 2)}


def calls_in(file, keywords, comment_tags, options):
    """An extraction method for Babel, whose own loses a template that lies deep inside another's call."""
    for node in ast.walk(ast.parse(file.read())):
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) in keywords:
            texts = tuple(getattr(each, "value", None) for each in node.args)
            yield (
                node.lineno,
                node.func.id,
                tuple(text if isinstance(text, str) else None for text in texts),
                [],
            )


def templates_under(folder):
    return extract_from_dir(folder, method_map=[("**.py", calls_in)], keywords=KEYWORDS)


def extracted():
    catalogue = Catalog(domain=DOMAIN, project="orbis", version=RELEASE, charset="utf-8")
    for file, line, template, _, context in templates_under(PACKAGE):
        catalogue.add(template, locations=[(f"{PACKAGE.name}/{file}", line)], context=context)
    with speaking(ENGLISH):
        for words, text, context in help_texts(typer.main.get_command(app), "orbis"):
            catalogue.add(text, auto_comments=[f"In the help of: {words}"], context=context)
    return catalogue


def help_texts(command, words):
    """Each text in the help of a command and of those below it, with its command and its context."""
    context = command.context_class(command)
    for holder in (command, *command.get_params(context)):
        for attribute in ("help", "short_help", "epilog", "rich_help_panel", "metavar"):
            text = getattr(holder, attribute, None)
            if isinstance(text, str) and text:
                yield words, text, "placeholder" if attribute == "metavar" else None
    if hasattr(command, "list_commands"):
        for name in command.list_commands(context):
            yield from help_texts(command.get_command(context, name), f"{words} {name}")


def write_template(path):
    with open(path, "wb") as file:
        write_po(file, extracted(), width=110, sort_by_file=True)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    write_template(sys.argv[1])
