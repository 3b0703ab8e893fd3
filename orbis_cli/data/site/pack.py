"""Packs the site's Python into two archives. What a turn imports is compiled, which halves a visit's wait."""

import json
import marshal
import sys
from collections.abc import Iterable
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

BUILD = Path("/build")
UNCHECKED_PYC = MAGIC_NUMBER + b"\1\0\0\0" + bytes(8)
# Left out unless a turn imports them, to keep the site under 10 MB.
NOT_NEEDED = (
    *("orbis_cli/cli/", "orbis_cli/data/page/", "orbis_cli/data/site/", "orbis_cli/sheets/", "pydantic/v1/"),
    *(
        "bin/",
        "_pyrepl/",
        "encodings/",
        "http/",
        "multiprocessing/",
        "unittest/",
        "xml/",
        "xmlrpc/",
        "wsgiref/",
    ),
    *("doctest.py", "pdb.py", "pydoc.py", "tarfile.py", "mailbox.py", "imaplib.py", "pickletools.py"),
)
NEEDED = ("encodings/utf_", "encodings/cp437", "encodings/latin_1", "encodings/ascii")


def play_a_turn() -> None:
    from orbis_cli.web.site_handler import SiteHandler

    handler = SiteHandler("/trial", "https://example.org/", "ko")

    def ask(**request: object) -> dict[str, dict[str, dict[str, object]]]:
        answer: dict[str, dict[str, dict[str, object]]] = json.loads(handler.handle(json.dumps(request)))
        assert "sheet" not in answer, answer
        return answer

    place = ask(act="new", text="greedy")["game"]["self"]
    move = ask(**place | {"act": "choose", "choice": {"cell": 0}})["draft"]["move"]
    ask(act="link", text=ask(**place | {"act": "play", "text": move})["address"])
    ask(act="games")


def pack(name: str, files: Iterable[tuple[str, bytes]], imported: set[str]) -> None:
    with ZipFile(BUILD / "engine" / name, "w") as archive:
        for path, content in sorted(files):
            if path in imported:
                path, content = (
                    f"{path}c",
                    UNCHECKED_PYC + marshal.dumps(compile(content, path, "exec", optimize=2)),
                )
            elif path.startswith(NOT_NEEDED) and not path.startswith(NEEDED):
                continue
            archive.writestr(ZipInfo(path), content, ZIP_DEFLATED, 9)


def main() -> None:
    libraries = BUILD / "python"
    sys.dont_write_bytecode = True
    sys.path.append(str(libraries))
    play_a_turn()
    files = (str(getattr(module, "__file__", "")) for module in list(sys.modules.values()))
    imported = {
        file.removeprefix(f"{libraries}/").rpartition(".zip/")[2] for file in files if file.endswith(".py")
    }
    with ZipFile(BUILD / "pyodide" / "python_stdlib.zip") as stdlib:
        zipped = {name: stdlib.read(name) for name in stdlib.namelist() if not name.endswith("/")}
    own = {
        str(file.relative_to(libraries)): file.read_bytes() for file in libraries.rglob("*") if file.is_file()
    }
    # Only those that need real files are unpacked. The rest is imported from the standard library's archive.
    unpacked = {path for path in own if path.startswith(("orbis_cli/", "pydantic_core/", "editions/"))}
    licences = {path for path in own if "LICEN" in path.upper()}
    zipped |= {
        path: own[path] for path in own.keys() - unpacked if ".dist-info/" not in path or path in licences
    }
    pack("python_stdlib.zip", zipped.items(), imported)
    pack("orbis.zip", ((path, own[path]) for path in unpacked), imported)


if __name__ == "__main__":
    main()
