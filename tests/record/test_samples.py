import json

import pytest

import orbis_cli
from orbis_cli.editions.file import built_in_edition
from orbis_cli.jsonfile.model import schema_errors
from orbis_cli.record.save_file import write_game
from orbis_cli.store.editions import read_edition
from tests.support.machine import ROOT
from tools.write_schemas import MODELS, generated_schema

SAMPLES = ROOT / "samples"
TURNS = {"new": 0, "in-progress": 15, "finished-2": 30, "finished-3": 45, "finished-4": 60}


@pytest.mark.parametrize("name", TURNS)
def test_a_sample_replays_to_its_board_and_fits_the_schemas(name):
    path = SAMPLES / f"{name}.json"
    game = orbis_cli.load(path)
    view = orbis_cli.view(game)
    assert (view["turn"], view["over"]) == (TURNS[name], name.startswith("finished"))
    assert orbis_cli.board(game, path.name) == path.with_suffix(".txt").read_text(encoding="utf-8")
    assert write_game(game).decode() == path.read_text(encoding="utf-8")
    assert list(schema_errors("save", json.loads(path.read_bytes()))) == []
    assert list(schema_errors("view", view)) == []


def test_the_sample_edition_is_the_built_in_one():
    raw = (SAMPLES / "edition.json").read_bytes()
    assert read_edition(raw, "the sample") == built_in_edition()
    assert list(schema_errors("edition", json.loads(raw))) == []


@pytest.mark.parametrize("name", MODELS)
def test_the_published_schema_is_not_stale(name):
    """To renew it: python tools/write_schemas.py"""
    assert (ROOT / "schemas" / f"{name}.schema.json").read_text(encoding="utf-8") == generated_schema(name)


@pytest.mark.parametrize(
    ("name", "file", "change"),
    [
        ("save", "new", {"log": [{"kind": "turn"}]}),
        ("save", "new", {"x": 1}),
        ("edition", "edition", {"gods": []}),
    ],
)
def test_the_schemas_refuse_a_wrong_file(name, file, change):
    assert list(schema_errors(name, json.loads((SAMPLES / f"{file}.json").read_bytes()) | change))
