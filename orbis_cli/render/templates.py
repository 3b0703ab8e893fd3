"""HTML from the Jinja2 templates in data/. A value is escaped and kept on one line, unless marked safe."""

from functools import cache
from typing import TYPE_CHECKING

from orbis_cli.messages import Term
from orbis_cli.resources import resource_path
from orbis_cli.text import plain

if TYPE_CHECKING:
    from jinja2 import Environment


def rendered(template: str, **values: object) -> str:
    language = Term("the code of this language", "en")
    return _environment().get_template(template).render(values, language=language)


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    environment = Environment(
        loader=FileSystemLoader(resource_path("data")),
        autoescape=True,
        finalize=lambda value: value if hasattr(value, "__html__") else plain(str(value)),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.policies["json.dumps_kwargs"] = {}  # keys stay in their order
    return environment
