"""The calls in the source that make a sentence or an error."""

import ast

from tests.support.machine import ROOT

# How many of a call's first arguments are literals.
LITERALS = {"Message": 1, "Remedy": 1, "Plural": 2, "Term": 2}


def called(node):
    """The name that a node calls, if it is a call."""
    if not isinstance(node, ast.Call):
        return None
    return getattr(node.func, "id", None) or getattr(node.func, "attr", None)


def calls_in(source):
    return [node for node in ast.walk(ast.parse(source)) if called(node) in (*LITERALS, "OrbisError")]


def literals_of(call):
    """The context and the templates of a sentence, or None if they are not all literals."""
    count = LITERALS.get(called(call), 0)
    texts = tuple(node.value for node in call.args[:count] if is_text(node))
    return texts if count and len(texts) == count else None


def is_text(node):
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


PACKAGE_CALLS = [
    (path.relative_to(ROOT).as_posix(), call)
    for path in sorted((ROOT / "orbis_cli").rglob("*.py"))
    for call in calls_in(path.read_bytes())
]
