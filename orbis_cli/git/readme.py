"""The README that orbis keeps in a shared repository that has none, and the pictures that it shows.

They change only in commits that are made on the remote's newest and pushed at once. No local commit has a
version of its own, so git never has two to merge.
"""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from orbis_cli import limits
from orbis_cli.errors import OrbisError
from orbis_cli.git.committed import CommittedGames
from orbis_cli.git.plumbing.attributes import ATTRIBUTES
from orbis_cli.git.plumbing.clone import Clone
from orbis_cli.git.plumbing.history import Blob, Changes, History, Tree
from orbis_cli.messages import ENGLISH, speaking
from orbis_cli.record.digest import digest
from orbis_cli.record.game import Game
from orbis_cli.record.sight import public_sight
from orbis_cli.store.files import read_file

README, PICTURES = "README.md", ".orbis-boards"

_README_FOLDERS = ("", "docs", ".github")
_ANY_README = re.compile(r"(?:docs/|\.github/)?readme(?:[./].*)?", re.IGNORECASE)
_PICTURE = re.compile(rf"{re.escape(PICTURES)}/\w+\.svg")
_SECTION = re.compile(r"^<!-- game (\w+) (\w+) (\S+) (running|over) -->\n(.*?)\n\n<!-- end -->", re.M | re.S)
# Any other URL may hold a secret, or a path on somebody's machine.
_PUBLIC_HOST = re.compile(
    r"(?:\w+://)?(?:[^/]*@)?(github\.com|gitlab\.com|codeberg\.org|bitbucket\.org)[:/]"
    r"([\w.-]+/[\w.-]+?)(?:\.git)?/?",
    re.ASCII,
)


class _Section(NamedTuple):
    """One game's part of the page. It is made anew only when its `key` changes, so few games are loaded."""

    key: str
    game_id: str
    language: str
    state: str
    text: str

    def __str__(self) -> str:
        return f"<!-- game {' '.join(self[:4])} -->\n{self.text}\n\n<!-- end -->"


class Readme:
    """For the commits of one push to `remote`, on top of `tip`."""

    def __init__(self, clone: Clone, games: CommittedGames, remote: str, tip: str | None) -> None:
        self._clone, self._games, self._history = clone, games, clone.history
        self._remote, self._tip = remote, tip
        self._pushed: set[str] = set()

    def changes(self, tree: Tree, save: str, game: Game) -> Changes:
        """What else must change in a commit that has these files, and brings `game` to `save`."""
        self._pushed.add(save)
        files: dict[str, bytes] = {}
        unused: list[str] = []
        if self._is_kept:
            sections = list(self._sections(tree, files))
            files[README] = self._page(sections)
            files[f"{PICTURES}/{ATTRIBUTES}"] = b"* -text -filter\n"
            shown = {_picture_path(section.game_id) for section in sections}
            unused = [path for path in tree if _PICTURE.fullmatch(path) and path not in shown]
        elif _picture_path(game.id) in tree:  # a page that someone has edited may still show it
            files[_picture_path(game.id)] = picture_file(game)
        writer = self._clone.commit_writer
        writer.store_all(files.values())
        return {**dict.fromkeys(unused), **writer.changes_to(tree, files)}

    @cached_property
    def _is_kept(self) -> bool:
        tree = self._history.tree(self._tip)
        if PICTURES in tree or (README in tree and not is_made_by_orbis(self._history, README, tree[README])):
            return False
        if _is_taken_over_here(self._clone, self._tip):
            return False
        if README in tree:
            return True
        here = {*self._history.tree(self._clone.head()), *_names_on_disk(self._clone)} - {README}
        return not any(map(_ANY_README.fullmatch, (*tree, *here))) and not self._was_deleted()

    def _was_deleted(self) -> bool:
        """The pictures came with our README and no other."""
        search = ("rev-list", "--max-count=1", "--full-history")
        return bool(self._tip and self._history.git.text(*search, self._tip, "--", PICTURES))

    @cached_property
    def _shared_saves(self) -> list[str]:
        return self._games.saves_at(self._tip)

    def _sections(self, tree: Tree, files: dict[str, bytes]) -> Iterator[_Section]:
        """The pictures of those that had to be made anew are added to `files`."""
        from orbis_cli.render.readme import game_section

        old = self._history.content(tree.get(README), limits.FILE_BYTES).decode(errors="replace")
        known = {found[0]: _Section(*found) for found in _SECTION.findall(old)}
        for save in sorted({*self._shared_saves, *self._pushed}.intersection(tree)):
            key = digest("section", os.fsencode(save).hex(), tree[save].id)[:16]
            if key in known and _picture_path(known[key].game_id) in tree:
                yield known[key]
            elif game := self._games.good_in(tree[save], save):
                files[_picture_path(game.id)] = picture_file(game)
                with speaking(game.language):
                    text = game_section(public_sight(game), save, _picture_path(game.id))
                yield _Section(key, game.id, game.language, "over" if game.over else "running", text)

    def _page(self, sections: list[_Section]) -> bytes:
        from orbis_cli.render.readme import readme

        languages = {section.language for section in sections}
        public = _PUBLIC_HOST.fullmatch(self._clone.config.get(f"remote.{self._remote}.url", ""))
        running_first = sorted(sections, key=lambda section: section.state == "over")
        with speaking(languages.pop() if len(languages) == 1 else ENGLISH):
            text = readme(map(str, running_first), f"https://{public[1]}/{public[2]}.git" if public else None)
        return _sealed(text.encode())


def is_made_by_orbis(history: History, path: str, blob: Blob | None) -> bool:
    """Whether a committed file is our README, unedited, or one of its pictures."""
    if path == README:
        return _is_unedited(history.content(blob, limits.FILE_BYTES))
    return blob is not None and path.startswith(f"{PICTURES}/")


def is_edited_on_disk(clone: Clone) -> bool:
    """Whether the work tree has a README.md that is not ours, or has lost the one that git tracks."""
    file = clone.root / README
    if not os.path.lexists(file):
        return README in clone.history.tree(clone.head())
    with suppress(OrbisError):
        return not _is_unedited(read_file(file))
    return True


def _is_taken_over_here(clone: Clone, tip: str | None) -> bool:
    """Whether the player has written, edited or deleted README.md, even if that is not pushed yet."""
    history, head = clone.history, clone.head()
    if blob := history.tree(head).get(README):
        return not is_made_by_orbis(history, README, blob) or is_edited_on_disk(clone)
    last_shared = history.tree(history.merge_base(head, tip)).get(README)
    return is_made_by_orbis(history, README, last_shared) or is_edited_on_disk(clone)


def _names_on_disk(clone: Clone) -> Iterator[str]:
    for folder in _README_FOLDERS:
        with suppress(OSError):
            yield from (f"{folder}/{name}".lstrip("/") for name in os.listdir(clone.root / folder))


def _sealed(body: bytes) -> bytes:
    """With a last line by which any edit shows."""
    return body + f"<!-- orbis {digest('readme', body.hex())[:16]} -->\n".encode()


def _is_unedited(raw: bytes) -> bool:
    """git may have changed the line ends."""
    page = raw.replace(b"\r\n", b"\n")
    return page == _sealed(page.rpartition(b"<!-- orbis ")[0])


def _picture_path(game_id: str) -> str:
    return f"{PICTURES}/{game_id}.svg"


def picture_file(game: Game) -> bytes:
    from orbis_cli.render.picture.board import picture

    with speaking(game.language):
        return picture(public_sight(game)).encode()
