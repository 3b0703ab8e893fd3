"""Checking a save in full, or every save in a range of git history."""

from collections import Counter
from pathlib import Path
from typing import Any

from orbis_cli.app.git.commits import good_game_in, may_be_gone
from orbis_cli.errors import OrbisError
from orbis_cli.formats.decode import read_json
from orbis_cli.formats.save_file import read_game
from orbis_cli.formats.schemas import schema_errors
from orbis_cli.record import limits
from orbis_cli.record.compare import compare, extends
from orbis_cli.record.game import Game
from orbis_cli.record.save import SAVE_FORMAT
from orbis_cli.render.story import told
from orbis_cli.store.files import read_file
from orbis_cli.store.folder import is_set_aside, looks_like_save
from orbis_cli.store.table import standing
from orbis_cli.text import excerpt, plain, shell_path
from orbis_cli.transport.git.history import History, changed, history_at


def verify(path: Path) -> dict[str, Any]:
    raw, file = read_file(path), shell_path(path)
    game = read_game(raw, file)
    for place, problem in schema_errors("save", read_json(raw, file)):
        where = ".".join(map(excerpt, place))
        raise OrbisError(
            "invalid", f"{file} does not fit the published schema at '{where}': {problem}. Get a good copy."
        )
    summary: dict[str, Any] = {"ok": True, "id": game.id, "hash": game.hash, "sealed": game.sealed}
    summary |= {"turn": game.position.turn, "entries": len(game.events)}
    if game.sealed:
        signed = Counter(event.author for event in game.events)
        summary["fingerprint"] = None if game.unjoined else game.fingerprint
        summary["seats"] = [
            {"name": s.name, "key": s.key or None, "signed": signed[n]} for n, s in enumerate(game.seats)
        ]
        summary["signatures"] = [{"signer": game.seats[e.author].name, "entry": told(e)} for e in game.events]
        summary["signatures"] += [
            {"signer": c.player, "entry": f"consent to {c.request[:8]}"} for c in game.consents
        ]
    return summary


def verify_since(folder: Path, since: str, until: str | None = None) -> list[str]:
    """The saves that changed, if each only grew. Without `until`, uncommitted changes count too."""
    history, root = history_at(folder)
    old, new = _commit(history, since), _commit(history, until or "HEAD")
    before, after = history.tree(old), history.tree(new)
    marked = history.paths_holding(old, SAVE_FORMAT) | history.paths_holding(new, SAVE_FORMAT)
    versions = [
        (path, history.content(after.get(path), limits.FILE_BYTES) if path in after else None)
        for path in changed(before, after)
        if path in marked or path.lower().endswith(".json")
    ]
    if root and until is None:
        edited = history.git.text("diff-index", "--name-only", "-z", "HEAD", "--").split("\0")[:-1]
        versions += [
            (path, read_file(root / path)) for path in edited if path in marked and (root / path).is_file()
        ]
    checked, faults = [], []
    for path, raw in versions:
        earlier = good_game_in(history, old, path)
        if not is_set_aside(Path(path)) and (earlier or looks_like_save(raw or b"")):
            checked.append(plain(path))
            try:
                _check_extends(history, new, shell_path(path), earlier, raw)
            except OrbisError as fault:
                faults.append(fault)
    if faults:
        raise OrbisError(faults[0].code, "\n".join(dict.fromkeys(fault.message for fault in faults)))
    return list(dict.fromkeys(checked))


def _commit(history: History, name: str) -> str | None:
    if len(name) >= 40 and not name.strip("0"):  # how a hook says that a branch is new, or is gone
        return None
    commit = history.commit_named(name)
    if commit is None:
        raise OrbisError(
            "git-failed",
            f"git knows no commit '{excerpt(name, 70)}'. In a shallow clone, fetch more history.",
        )
    return commit


def _check_extends(
    history: History, new: str | None, file: str, earlier: Game | None, raw: bytes | None
) -> None:
    game = None if raw is None else read_game(raw, file)
    if earlier is None:
        return
    advice = "Use 'orbis sync', which only ever adds to a game."
    if game is None or game.id != earlier.id:
        if not may_be_gone(history, new, earlier):
            raise OrbisError("rewritten", f"{file} was removed or replaced before its game ended. {advice}")
    elif compare(earlier, game).verdict == "older":
        raise OrbisError(
            "out-of-date", f"{file} went back from {standing(earlier)} to {standing(game)}. {advice}"
        )
    elif not extends(game, earlier):
        raise OrbisError(
            "fork", f"{file} does not extend its earlier self: its history was changed. {advice}"
        )
