"""Where a newcomer can install this program from."""

import json
import os
import re
import subprocess
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from orbis_cli.programs import environment, find_program


def install_source(setting: str) -> str | None:
    """What to give an installer: the setting, or else the git URL that this copy came from."""
    url = setting or _origin()
    if not url:
        return None
    if scp := re.fullmatch(r"(?:[^/@]+@)?([^/:@]{2,}):(?!//)(.+)", url):
        url = f"ssh://git@{scp[1]}/{scp[2]}"
    # An ssh URL keeps its user name, which is no secret and is needed. Everything else before an @ goes.
    url = re.sub(r"(?<=://)([^/]*)@", lambda found: "git@" if found[1] == "git" else "", url)
    url = url.partition("?")[0]
    ready = url.startswith("git+") or "://" not in url or url.endswith((".whl", ".zip", ".tar.gz"))
    return url if ready else f"git+{url}"


def is_local(source: str) -> bool:
    """Whether it names a place on this machine, which a friend cannot reach."""
    return "://" not in source or source.lower().removeprefix("git+").startswith("file:")


def _origin() -> str | None:
    """pip records where it installed from. If that was a checkout, its remote is what a friend can reach."""
    try:
        record = json.loads(distribution("orbis-cli").read_text("direct_url.json") or "{}")
        if "dir_info" in record:
            checkout = Path(url2pathname(urlsplit(record["url"]).path))
            remote = _remote_of(checkout)
            return remote if remote and ":" in remote[2:] else None
    except (PackageNotFoundError, OSError, ValueError):
        return None
    return str(record["url"]) if "vcs_info" in record else None


def _remote_of(checkout: Path) -> str | None:
    git = find_program("git", outside=checkout)
    if git is None:
        return None
    asked = subprocess.run(
        [git, "remote", "get-url", "origin"],
        cwd=checkout,
        env=environment(),
        capture_output=True,
        check=False,
    )
    return os.fsdecode(asked.stdout).strip()
