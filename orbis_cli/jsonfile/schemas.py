"""The published JSON schemas: made from the models, and used to check files."""

import json
from collections.abc import Iterator
from typing import Any

from orbis_cli.editions.model import EditionFile
from orbis_cli.jsonfile.model import Model
from orbis_cli.messages import Term, Words
from orbis_cli.record.save import SaveFile
from orbis_cli.render.view import View
from orbis_cli.resources import read_resource
from orbis_cli.text import excerpt

MODELS: dict[str, type[Model]] = {"save": SaveFile, "edition": EditionFile, "view": View}


def generated_schema(name: str) -> str:
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema", **MODELS[name].model_json_schema()}
    return json.dumps(schema, indent=2, sort_keys=True) + "\n"


def schema_errors(name: str, data: Any) -> Iterator[tuple[list[str | int], Words]]:
    from jsonschema import Draft202012Validator

    schema = json.loads(read_resource(f"schemas/{name}.schema.json"))
    for error in Draft202012Validator(schema).iter_errors(data):
        rule = excerpt(json.dumps({str(error.validator): error.validator_value}), 200)
        yield (
            list(error.absolute_path),
            Term("fault of a field", "breaks the schema's rule {rule}", rule=rule),
        )
