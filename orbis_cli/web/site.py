"""Writing the static site that opens links."""

import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

from orbis_cli.api.editions import load_edition
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Lines, Message, Remedy, Term, speaking
from orbis_cli.messages.language import languages
from orbis_cli.programs import environment, find_program
from orbis_cli.render.page import shell
from orbis_cli.resources import read_resource, resource_path

PYODIDE = "pyodide@314.0.8"
_PYODIDE_SHA256 = "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
_PLATFORM = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")
_RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
_ENGINE = re.compile("engine-[0-9a-f]{12}")
_MAY_LOAD = " 'self' 'wasm-unsafe-eval'; connect-src 'self'; worker-src 'self'"


def write_site(folder: Path, editions: Sequence[Path] = ()) -> int:
    """Returns its size in bytes. The engine's folder is named by its content, so a browser may keep it."""
    _require_ours(folder)
    tiles = [json.dumps(load_edition(file).as_data()) for file in editions]
    with tempfile.TemporaryDirectory() as name:
        engine = _built(Path(name), tiles)
        files = sorted(engine.iterdir())
        own = "engine-" + sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:12]
        sizes = {file.name: file.stat().st_size for file in files}
        words = {}
        for language in languages():
            with speaking(language):
                words[language] = shell.words() | _own_words()
        with speaking("en"):
            page, _ = shell.page(
                "site.js", {"words": words, "engine": own, "sizes": sizes}, may_load=_MAY_LOAD
            )
        try:
            shutil.copytree(engine, folder / own, dirs_exist_ok=True)
            (folder / "index.html").write_text(page, encoding="utf-8")
            (folder / ".nojekyll").touch()
            for old in folder.iterdir():
                if _ENGINE.fullmatch(old.name) and old.name != own:
                    shutil.rmtree(old)
        except OSError as error:
            cause = Message(
                "{path} could not be written: {reason}.", path=folder, reason=error.strerror or error
            )
            raise OrbisError("unwritable", cause, remedy=Remedy("Choose another name.")) from None
    return sum(sizes.values()) + len(page)


def _own_words() -> dict[str, str]:
    words = {
        "loading": Term("page", "Setting the table..."),
        "firstVisit": Message(
            "A first visit loads the game once, which takes a little while. Later ones are quick."
        ),
        "noEngine": Message(
            "The game could not start in this browser. Check the connection and load the page again, "
            "or open the link in Chrome, Safari or Firefox. Whoever has orbis on a computer can also play "
            "your move for you."
        ),
    }
    return {name: str(each) for name, each in words.items()}


def _require_ours(folder: Path) -> None:
    page = folder / "index.html"
    is_ours = page.is_file() and b'<meta name="generator" content="orbis">' in page.read_bytes()[:500]
    if folder.is_file() or (os.path.lexists(page) and not is_ours):
        cause = Message("{file} is already there.", file=folder if folder.is_file() else page)
        raise OrbisError("exists", cause, remedy=Remedy("Choose another name."))


def _built(work: Path, editions: Sequence[str]) -> Path:
    npm, node = _program("npm"), _program("node")
    _run([npm, "pack", "--silent", "--ignore-scripts", PYODIDE], work, "npm")
    (archive,) = work.glob("*.tgz")
    if sha256(archive.read_bytes()).hexdigest() != _PYODIDE_SHA256:
        cause = Message("What npm gave for {package} is not the file that orbis expects.", package=PYODIDE)
        raise OrbisError("site-failed", cause, remedy=Remedy("Check npm's registry setting."))
    with tarfile.open(archive) as tar:
        (work / "pyodide").mkdir()
        for name in (*_RUNTIME, "python_stdlib.zip"):
            member = tar.extractfile(f"package/{name}")
            assert member is not None
            (work / "pyodide" / name).write_bytes(member.read())
    pinned = ["--require-hashes", "-r", str(resource_path("data/site/wheels.txt")), "--only-binary", ":all:"]
    _run(
        [
            *_pip(),
            "install",
            "--quiet",
            "--no-deps",
            "--no-compile",
            "--target",
            "python",
            *_PLATFORM,
            *pinned,
        ],
        work,
        "pip",
    )
    package = work / "python" / "orbis_cli"
    shutil.copytree(
        resource_path("data").parent, package, ignore=shutil.ignore_patterns("__pycache__", "*.po", "*.npz")
    )
    (package / "docs").mkdir(exist_ok=True)
    for page in resource_path("docs/rules.md").parent.glob("rules*.md"):
        shutil.copy(page, package / "docs")
    (work / "python" / "editions").mkdir()
    for number, edition in enumerate(editions):
        (work / "python" / "editions" / f"{number}.json").write_text(edition, encoding="utf-8")
    engine = work / "engine"
    engine.mkdir()
    for name in ("pack.mjs", "pack.py"):
        shutil.copy(resource_path(f"data/site/{name}"), work)
    _run([node, "pack.mjs"], work, "node")
    for name in _RUNTIME:
        shutil.copy(work / "pyodide" / name, engine / name)
    (engine / "worker.js").write_text(read_resource("data/page/worker.js"), encoding="utf-8")
    return engine


def _pip() -> list[str]:
    """An environment made by uv or pipx has none of its own."""
    from importlib.util import find_spec

    return (
        [sys.executable, "-m", "pip"]
        if find_spec("pip")
        else [find_program("pip3", Path()) or _program("pip")]
    )


def _program(name: str) -> str:
    if found := find_program(name, outside=Path()):
        return found
    cause = Message("Writing the site needs {program}, which is not on this computer.", program=name)
    raise OrbisError(
        "site-failed",
        cause,
        remedy=Remedy("Install Node.js, which brings npm, and pip. Players need neither."),
    )


def _run(words: Sequence[str], folder: Path, name: str) -> None:
    done = subprocess.run(words, cwd=folder, env=environment(), stdin=subprocess.DEVNULL, capture_output=True)
    if done.returncode:
        said = [line[:300] for line in done.stderr.decode(errors="replace").splitlines() if line.strip()][-8:]
        cause = Lines(
            Message("{program} failed, so the site was not written.", program=name), Lines(*said, indent=2)
        )
        raise OrbisError(
            "site-failed", cause, remedy=Remedy("It needs the network, and Node.js 20 or newer.")
        )
