import ast
from pathlib import Path

from orbis_cli import facts
from orbis_cli.render import cautions
from orbis_cli.render import facts as wording

# The front ends tell of these in their own way.
UNWORDED = {"Fact", "Caution", "Delivery", "Question", "Outcome", "Failed", "TextToPaste", "LinkToShare"}


def test_every_fact_has_its_sentence():
    trees = [ast.parse(Path(module.__file__).read_text(encoding="utf-8")) for module in (wording, cautions)]
    worded = {node.cls.attr for tree in trees for node in ast.walk(tree) if isinstance(node, ast.MatchClass)}
    kinds = {
        name for name, kind in vars(facts).items() if isinstance(kind, type) and issubclass(kind, facts.Fact)
    }
    assert kinds - worded == UNWORDED
