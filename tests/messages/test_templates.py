import ast
import re
from string import Formatter

import pytest

from orbis_cli.cli.command_list import COMMANDS
from tests.support.templates import PACKAGE_CALLS, called, calls_in, is_text, literals_of

COMMAND_AS_TEXT = re.compile(rf"\borbis (?:--[a-z]|(?:{'|'.join(COMMANDS)})\b)")


def faults_of(call):
    if called(call) == "OrbisError":
        causes = [*call.args[1:2], *(each.value for each in call.keywords if each.arg == "message")]
        return ["text as a cause"] if any(map(is_built_text, causes)) else []
    literals = literals_of(call)
    if literals is None:
        return ["not a literal"]
    templates = literals[1:] if called(call) == "Term" else literals
    checks = {
        "placeholders and arguments differ": not arguments_fit(call, templates),
        "a command as text": any(map(COMMAND_AS_TEXT.search, templates)),
        "a command outside a remedy": called(call) != "Remedy" and holds_command(call),
    }
    return [fault for fault, found in checks.items() if found]


def is_built_text(node):
    match node:
        case ast.BinOp(left=one, right=other) | ast.IfExp(body=one, orelse=other):
            return is_built_text(one) or is_built_text(other)
        case ast.Call(func=ast.Attribute(value=text)):
            return is_built_text(text)
    return is_text(node) or isinstance(node, ast.JoinedStr) or called(node) == "str"


def arguments_fit(call, templates):
    """A plural need not show its count, and one of its forms may leave an argument out."""
    used = {name for each in templates for _, name, _, _ in Formatter().parse(each) if name is not None}
    given = {each.arg for each in call.keywords}
    if None in given:  # what **arguments holds is known only when it runs
        return given - {None} <= used
    if called(call) == "Plural":
        return used - {"count"} == given - {"count"}
    return used == given


def holds_command(node):
    if called(node) in ("Command", "OtherCommand"):
        return True
    return called(node) != "Remedy" and any(map(holds_command, ast.iter_child_nodes(node)))


def test_every_sentence_in_the_program_is_a_whole_template():
    faults = [f"{file}:{call.lineno}: {fault}" for file, call in PACKAGE_CALLS for fault in faults_of(call)]
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ("Message(f'Hello {name}')", "not a literal"),
        ("Remedy('Try ' + this)", "not a literal"),
        ("Plural('{count} cube', many, 2)", "not a literal"),
        ("Term('colour', name)", "not a literal"),
        ("Message('{a} and {b}', a=1)", "placeholders and arguments differ"),
        ("Term('label', 'Turn', number=1)", "placeholders and arguments differ"),
        ("Message('{}', 1)", "placeholders and arguments differ"),
        ("Message('{a}', b=1, **arguments)", "placeholders and arguments differ"),
        ("Plural('a cube', '{count} {colour} cubes', 2)", "placeholders and arguments differ"),
        ("Remedy('Run: orbis sync')", "a command as text"),
        ("Message('See orbis --help')", "a command as text"),
        ("Message('Run {it}', it=Lines(Command('sync')))", "a command outside a remedy"),
        ("OrbisError('usage', 'No.')", "text as a cause"),
        ("OrbisError('usage', message=f'No {thing}.' + hint)", "text as a cause"),
        ("OrbisError('usage', ' '.join(parts))", "text as a cause"),
    ],
)
def test_each_kind_of_fault_is_found(source, fault):
    assert faults_of(calls_in(source)[0]) == [fault]
