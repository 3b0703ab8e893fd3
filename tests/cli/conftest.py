import json

import pytest


@pytest.fixture
def rigged(ann):
    """Starts a game in which every tile is the same."""

    def start(**tile):
        box = json.loads(ann.ok("edition export"))
        same = {"colour": "G", "cost": "", "points": 1} | tile
        box["tiles"] = [
            {key: old[key] for key in ("id", "era", "min_players")} | same for old in box["tiles"]
        ]
        (ann.folder / "box.json").write_text(json.dumps(box))
        ann.ok("new --players Ann,Bo --edition box.json")
        return ann

    return start
