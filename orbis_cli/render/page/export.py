"""The page as one file to look at, with the answer to each of its requests worked out beforehand."""

import json

from orbis_cli.analysis.review import Review
from orbis_cli.record.sight import Sight
from orbis_cli.render.page import shell
from orbis_cli.render.page.screens import Screens, as_json, rules


def exported(sight: Sight, review: Review | None = None) -> str:
    screens, last = Screens(sight, {}, sight.position.seat), len(sight.turns)
    story = screens.story_tool()
    tools = [*([screens.tool("review")] if review else []), story, *map(screens.tool, ("score", "rules"))]
    answers = {f"step{at}": {"game": {**screens.step(at), "tools": tools}} for at in range(last + 1)}
    if review:
        frames = (screens.compared(review, at) for at in range(len(review.turns)))
        answers |= {f"compare{at}": {"game": {**frame, "tools": tools}} for at, frame in enumerate(frames)}
    sheets = {"story": screens.story(), "score": screens.score(), "rules": rules()}
    sheets |= {"review": screens.review(review)} if review else {}
    parts: dict[str, int] = {}
    root = _shared(json.loads(as_json({**answers, **sheets, "open": answers[f"step{last}"]})), parts)
    data = {"words": shell.words(), "parts": list(map(json.loads, parts)), "root": root}
    return shell.page("exported.js", data, f"Orbis: {sight.game.name}")[0]


def _shared(value: object, parts: dict[str, int]) -> object:
    """Most of the table stays the same from turn to turn, so each object is stored once, by number."""
    if isinstance(value, list):
        return [_shared(each, parts) for each in value]
    if isinstance(value, dict):
        part = json.dumps({name: _shared(each, parts) for name, each in value.items()})
        return {"_": parts.setdefault(part, len(parts))}
    return value
