"""The page's HTML, style and script, wherever it is shown."""

import base64
import re
from hashlib import sha256

from orbis_cli.messages import Message, Term
from orbis_cli.messages.sentences import Words
from orbis_cli.render.templates import rendered
from orbis_cli.resources import read_resource
from orbis_cli.rules.cubes import ANY, COLOURS
from orbis_cli.rules.names import colour_name

_IMPORT = re.compile(r'(?m)^import \{[^}]*\} from "\./([a-z]+\.js)";\n')
_NO_SCRIPT = Message("This page needs JavaScript to show the board.")
_WORDS: dict[str, Words] = {
    **{colour: colour_name(colour) for colour in COLOURS},
    ANY: Term("colours that a slot takes", "any colour"),
    "market": Term("heading", "The market"),
    "players": Term("heading", "The players"),
    "turn": Term("page", "This turn"),
    "games": Term("page", "Your games"),
    "close": Term("button", "Close"),
    "cancel": Term("button", "Cancel"),
    "flip": Term("button", "Flip"),
    "back": Term("page", "Previous turn"),
    "next": Term("page", "Next turn"),
    "slider": Term("page", "Turn"),
    "busy": Term("page", "One moment..."),
    "noServer": Message("Orbis does not answer. Start it again, and open the address that it prints."),
}


def words() -> dict[str, str]:
    return {name: str(each) for name, each in _WORDS.items()}


def page(entry: str, data: object, title: str = "Orbis", may_load: str = "") -> tuple[str, str]:
    """One file that starts the module `entry` with `data`, and its content security policy."""
    script, style = bundled(entry), read_resource("data/page/page.css")
    policy = (
        f"default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; "
        f"style-src {_allowed(style)}; script-src {_allowed(script)}{may_load}"
    )
    art = read_resource("data/page/art.svg")
    parts = {"script": script, "style": style, "art": art, "policy": policy}
    return rendered("page/page.html", title=title, data=data, no_script=_NO_SCRIPT, **parts), policy


def bundled(entry: str) -> str:
    """The module and those that it imports, as one, since a file on disk can load no modules."""
    sources: dict[str, str] = {}

    def add(name: str) -> None:
        source = read_resource(f"data/page/{name}")
        for imported in _IMPORT.findall(source):
            if imported not in sources:
                add(imported)
        sources[name] = re.sub(r"(?m)^export ", "", _IMPORT.sub("", source))

    add(entry)
    return "".join(sources.values())


def _allowed(source: str) -> str:
    return f"'sha256-{base64.b64encode(sha256(source.encode()).digest()).decode()}'"
