"""Bring a language's catalogue up to date with the program, and compile it: python tools/catalogue.py ko

It adds each new sentence with an empty translation, drops those that are gone, and lists what is to do.
"""

import ast
import sys
from io import BytesIO
from pathlib import Path
from string import Formatter

import typer
from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

import orbis_cli
from orbis_cli.cli.command_list import GROUPS
from orbis_cli.cli.main import app
from orbis_cli.messages import ENGLISH, speaking
from orbis_cli.messages.language import CATALOGUES, DOMAIN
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
    for heading in GROUPS:
        catalogue.add(heading, auto_comments=["In the help of: orbis"])
    with speaking(ENGLISH):
        for words, text, context in help_texts(typer.main.get_command(app), "orbis"):
            catalogue.add(text, auto_comments=[f"In the help of: {words}"], context=context)
    return catalogue


def help_texts(command, words):
    """Each text in the help of a command and of those below it, with its command and its context."""
    context = command.context_class(command)
    for holder in (command, *command.get_params(context)):
        for paragraph in holder.help.split("\n\n") if holder.help else ():
            yield words, paragraph, None
        if getattr(holder, "metavar", None):
            yield words, holder.metavar, "placeholder"
    if hasattr(command, "list_commands"):
        for name in command.list_commands(context):
            yield from help_texts(command.get_command(context, name), f"{words} {name}")


def source_of(language):
    return CATALOGUES / language / "LC_MESSAGES" / f"{DOMAIN}.po"


def read(language):
    with source_of(language).open("rb") as file:
        return read_po(file)


def compiled(catalogue):
    file = BytesIO()
    write_mo(file, catalogue)
    return file.getvalue()


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def placeholders(text):
    """A particle after a placeholder is the translation's own."""
    fields = ((name, form) for _, name, form, _ in Formatter().parse(text) if name is not None)
    return {(name, "" if "/" in form else form) for name, form in fields}


def faults(catalogue, wanted):
    """Each missing or stale translation, and each whose placeholders differ."""
    for message in filter(lambda message: message.id, catalogue):
        if wanted.get(message.id, message.context) is None:
            yield "stale", message.id
    for message in filter(lambda message: message.id, wanted):
        found = catalogue.get(message.id, message.context)
        if found is None or found.fuzzy or not all(forms(found.string)):
            yield "missing", message.id
        elif any(placeholders(form) != placeholders(forms(message.id)[-1]) for form in forms(found.string)):
            yield "placeholders", message.id


def updated(language, old):
    new = Catalog(language, DOMAIN, old.header_comment, "orbis", RELEASE, fuzzy=False, charset="utf-8")
    new.creation_date, new.revision_date = old.creation_date, old.revision_date
    wanted = [message for message in extracted() if message.id]
    # In an order that moving code does not change.
    for message in sorted(wanted, key=lambda message: (message.context or "", forms(message.id))):
        found = old.get(message.id, message.context)
        empty = ("",) * new.num_plurals if message.pluralizable else ""
        added = new.add(message.id, found.string if found else empty, context=message.context)
        added.flags = {"fuzzy"} if found and found.fuzzy else set()
    return new


def write(language, catalogue):
    source = source_of(language)
    source.parent.mkdir(parents=True, exist_ok=True)
    with source.open("wb") as file:
        write_po(file, catalogue, width=0)
    compile_catalogues()


def compile_catalogues():
    """As an install does. A file that is up to date is left alone, since a running test may be reading it."""
    for source in CATALOGUES.glob(f"*/LC_MESSAGES/{DOMAIN}.po"):
        target, content = source.with_suffix(".mo"), compiled(read(source.parts[-3]))
        if not target.exists() or target.read_bytes() != content:
            target.write_bytes(content)


def main(language):
    catalogue = updated(language, read(language) if source_of(language).exists() else Catalog(language))
    write(language, catalogue)
    sys.exit("\n".join(f"{fault}: {text!r}" for fault, text in faults(catalogue, extracted())) or 0)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
