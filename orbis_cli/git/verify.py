"""Checking that every save in a range of git history only grew."""

from pathlib import Path

from orbis_cli import limits
from orbis_cli.errors import OrbisError
from orbis_cli.git.committed import CommittedGames
from orbis_cli.git.plumbing.history import History, changed, repository_at
from orbis_cli.messages import Command, Lines, Message, Remedy
from orbis_cli.record.compare import compare, extends
from orbis_cli.record.game import Game
from orbis_cli.record.save import SAVE_FORMAT
from orbis_cli.render.sentences.story import standing
from orbis_cli.store.aside import is_set_aside
from orbis_cli.store.files import read_file
from orbis_cli.store.folder import looks_like_save
from orbis_cli.store.machine import Machine
from orbis_cli.text import excerpt, plain


def verify_since(machine: Machine, folder: Path, since: str, until: str | None = None) -> list[str]:
    """The saves that changed, if each only grew. Without `until`, uncommitted changes count too."""
    history, _, root = repository_at(folder)
    games = CommittedGames(history, machine.reader)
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
        earlier = games.good_at(old, path)
        if not is_set_aside(Path(path)) and (earlier or looks_like_save(raw or b"")):
            checked.append(plain(path))
            try:
                game = None if raw is None else machine.reader.read(raw, Path(path))
                if earlier:
                    _check_extends(games, new, Path(path), earlier, game)
            except OrbisError as fault:
                faults.append(fault)
    if faults:
        raise OrbisError(faults[0].code, Lines(*dict.fromkeys(fault.advice for fault in faults)))
    return list(dict.fromkeys(checked))


def _commit(history: History, name: str) -> str | None:
    if len(name) >= 40 and not name.strip("0"):  # how a hook says that a branch is new, or is gone
        return None
    commit = history.commit_named(name)
    if commit is None:
        raise OrbisError(
            "git-failed",
            Message("git knows no commit '{name}'.", name=excerpt(name, 70)),
            remedy=Remedy("In a shallow clone, fetch more history."),
        )
    return commit


def _check_extends(
    games: CommittedGames, new: str | None, file: Path, earlier: Game, game: Game | None
) -> None:
    remedy = Remedy("Use '{command}', which only ever adds to a game.", command=Command("sync"))
    if game is None or game.id != earlier.id:
        if not games.may_be_gone(new, file.as_posix(), earlier):
            cause = Message("{file} was removed or replaced before its game ended.", file=file)
            raise OrbisError("rewritten", cause, remedy=remedy)
    elif compare(earlier, game).verdict == "older":
        cause = Message(
            "{file} went back from {before} to {now}.",
            file=file,
            before=standing(earlier),
            now=standing(game),
        )
        raise OrbisError("out-of-date", cause, remedy=remedy)
    elif not extends(game, earlier):
        cause = Message("{file} does not extend its earlier self: its history was changed.", file=file)
        raise OrbisError("fork", cause, remedy=remedy)
