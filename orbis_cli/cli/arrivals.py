"""Printing games that have come in."""

from typing import Any

from orbis_cli.app.copies.gate import Arrival
from orbis_cli.app.look import sight_of
from orbis_cli.cli.output import console
from orbis_cli.cli.showing import show_sight
from orbis_cli.formats.view import view_of
from orbis_cli.render.story import lines_of, state_after

_RESULTS = {
    "new": "{file} is new here.",
    "further": "{file} is brought up to date.",
    "same": "{file} has all of this already. Nothing changed.",
    "older": "{file} is further on already. Nothing changed.",
    "switched": "{file} now holds the other side.",
}


def tell_arrival(arrival: Arrival, as_name: str | None = None) -> dict[str, Any]:
    """Print it for a person, and return it for a script: the view, with what happened."""
    table = arrival.table
    console.saved |= table.saved
    sight, news = sight_of(table, as_name), [*lines_of(arrival.events), *arrival.remarks]
    if not console.as_json:
        if arrival.result not in ("same", "older") or sight.private:
            show_sight(sight)
        console.say(*news, f"{_RESULTS[arrival.result].format(file=table.file)} {state_after(table.game)}")
    console.warn(table.warnings)
    return {"file": str(table.path), "result": arrival.result, "news": news} | view_of(sight.game)


def report_arrival(arrival: Arrival, as_name: str | None = None) -> None:
    data = tell_arrival(arrival, as_name)
    if console.as_json:
        console.data(data)
