"""What all file models share, and their faults in plain words."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field
from pydantic_core import ErrorDetails

from orbis_cli.errors import OrbisError
from orbis_cli.record import limits
from orbis_cli.text import UNSAFE_CHARACTERS, excerpt

PLAIN_TEXT = f"^[^{UNSAFE_CHARACTERS}]*$"
Name = Annotated[str, Field(min_length=1, max_length=limits.NAME_LENGTH, pattern=PLAIN_TEXT)]
Title = Annotated[str, Field(min_length=1, max_length=limits.TITLE_LENGTH, pattern=PLAIN_TEXT)]


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True, defer_build=True)

    def as_data(self) -> dict[str, Any]:
        """What is hashed and written. Defaults stay out, so a new optional field breaks no hash."""
        return self.model_dump(exclude_defaults=True)


def in_words(error: ErrorDetails) -> str:
    if error["type"] == "missing":
        return "is missing"
    if error["type"] == "extra_forbidden":
        return "is not a field that belongs here"
    if error.get("ctx", {}).get("pattern") == PLAIN_TEXT:
        return "holds a control character, a line break or a direction mark"
    message = error["msg"].removeprefix("Value error, ").removeprefix("Input ").removeprefix("String ")
    shown = "" if isinstance(error["input"], dict | list) else f", not {excerpt(repr(error['input']))}"
    return excerpt(message, 200) + shown


def check_version(source: str, what: str, found: object, newest: int) -> None:
    if isinstance(found, int) and found > newest:
        raise OrbisError(
            "newer-format",
            f"{source} has {what} {excerpt(found)}, and the newest that this program reads is {newest}. "
            "Upgrade orbis from the place where you installed it, then try again.",
        )
