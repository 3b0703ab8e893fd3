"""The base of all file models, and validation errors in plain words."""

import json
import re
from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field
from pydantic_core import ErrorDetails

from orbis_cli import limits
from orbis_cli.messages import Either, Plural, Term, Words
from orbis_cli.resources import read_resource
from orbis_cli.text import UNSAFE_CHARACTERS, excerpt

PLAIN_TEXT = f"^[^{UNSAFE_CHARACTERS}]*$"
Name = Annotated[str, Field(min_length=1, max_length=limits.NAME_LENGTH, pattern=PLAIN_TEXT)]
Title = Annotated[str, Field(min_length=1, max_length=limits.TITLE_LENGTH, pattern=PLAIN_TEXT)]


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True, defer_build=True)

    def as_data(self) -> dict[str, Any]:
        """What is hashed and written. Defaults stay out, so a new optional field breaks no hash."""
        return self.model_dump(exclude_defaults=True)


def in_words(error: ErrorDetails) -> Words:
    """What is wrong with a field, to stand after its name and a colon."""
    bounds, found = error.get("ctx", {}), _shown(error["input"])
    match error["type"]:
        case "missing" | "union_tag_not_found":
            return Term("fault of a field", "is missing")
        case "extra_forbidden":
            return Term("fault of a field", "is not a field that belongs here")
        case "string_type" | "string_unicode":
            return Term("fault of a field", "should be text, not {found}", found=found)
        case "int_type" | "int_parsing" | "int_from_float":
            return Term("fault of a field", "should be a whole number, not {found}", found=found)
        case "bool_type" | "bool_parsing":
            return _one_of("true, false", found)
        case "list_type":
            return Term("fault of a field", "should be a list, not {found}", found=found)
        case "dict_type" | "model_type" | "model_attributes_type":
            return Term("fault of a field", "should be an object, not {found}", found=found)
        case "literal_error":
            return _one_of(bounds["expected"], found)
        case "union_tag_invalid":
            return _one_of(bounds["expected_tags"], _shown(bounds["tag"]))
        case "greater_than_equal":
            return Term(
                "fault of a field", "should be {least} or more, not {found}", least=bounds["ge"], found=found
            )
        case "less_than_equal":
            return Term(
                "fault of a field", "should be {most} or less, not {found}", most=bounds["le"], found=found
            )
        case "string_too_short":
            return Plural(
                "should have at least {count} character",
                "should have at least {count} characters",
                bounds["min_length"],
            )
        case "string_too_long":
            return Plural(
                "should have at most {count} character",
                "should have at most {count} characters",
                bounds["max_length"],
            )
        case "too_short":
            return Plural(
                "should have at least {count} item",
                "should have at least {count} items",
                bounds["min_length"],
            )
        case "too_long":
            return Plural(
                "should have at most {count} item", "should have at most {count} items", bounds["max_length"]
            )
        case "string_pattern_mismatch" if bounds["pattern"] == PLAIN_TEXT:
            return Term("fault of a field", "holds a control character, a line break or a direction mark")
        case "string_pattern_mismatch":
            return Term(
                "fault of a field",
                "should match the pattern {pattern}, not {found}",
                pattern=bounds["pattern"],
                found=found,
            )
        case _:
            return Term("fault of a field", "cannot be {found}", found=found)


def _one_of(listed: str, found: Words | str) -> Words:
    """`listed` is pydantic's own list of values, with its English "or"."""
    choices = Either(re.split(", | or ", listed))
    return Term("fault of a field", "should be {choices}, not {found}", choices=choices, found=found)


def _shown(value: object) -> Words | str:
    if isinstance(value, dict):
        return Term("kind of JSON value", "an object")
    if isinstance(value, list):
        return Term("kind of JSON value", "a list")
    return json.dumps(value) if value is None or isinstance(value, bool) else excerpt(repr(value))


def schema_errors(name: str, data: Any) -> Iterator[tuple[list[str | int], Words]]:
    """Where and how the data breaks the published schema of that name."""
    from jsonschema import Draft202012Validator

    schema = json.loads(read_resource(f"schemas/{name}.schema.json"))
    for error in Draft202012Validator(schema).iter_errors(data):
        rule = excerpt(json.dumps({str(error.validator): error.validator_value}), 200)
        yield (
            list(error.absolute_path),
            Term("fault of a field", "breaks the schema's rule {rule}", rule=rule),
        )
