"""Write schemas/ from the models: python tools/write_schemas.py"""

import json
from pathlib import Path

from pydantic import TypeAdapter

from orbis_cli.editions.model import EditionFile
from orbis_cli.record.save import SaveFile
from orbis_cli.render.view import View

MODELS: dict[str, type] = {"save": SaveFile, "edition": EditionFile, "view": View}


def generated_schema(name: str) -> str:
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **TypeAdapter(MODELS[name]).json_schema(),
    }
    return json.dumps(schema, indent=2, sort_keys=True) + "\n"


if __name__ == "__main__":
    for name in MODELS:
        path = Path(__file__).parent.parent / "schemas" / f"{name}.schema.json"
        path.write_bytes(generated_schema(name).encode())
