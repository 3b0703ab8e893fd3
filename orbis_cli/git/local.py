"""Keeping the local branch and work tree in step with an exchange, as far as the player's work allows."""

import os
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from pathlib import Path

from orbis_cli.errors import OrbisError
from orbis_cli.git.commits import files_of, has_picture
from orbis_cli.git.committed import CommittedGames
from orbis_cli.git.plumbing.branch import move_branch, rebased
from orbis_cli.git.plumbing.clone import Clone
from orbis_cli.git.readme import README, is_edited_on_disk, is_made_by_orbis
from orbis_cli.messages import Lines, Message, OtherCommand, Remedy, Words
from orbis_cli.store.boards import looks_like_board
from orbis_cli.store.files import read_file, write_file
from orbis_cli.store.folder import game_id_of, id_in, looks_like_save


class LocalBranch:
    """`saves` are those that the gate has judged. git must write neither them nor what is made from them."""

    def __init__(self, clone: Clone, games: CommittedGames) -> None:
        self._clone, self._games = clone, games
        self.left_behind: Words | None = None

    def follow(self, tip: str, saves: Collection[str]) -> None:
        head = self._clone.head()
        if head and self._clone.history.is_ancestor(tip, head):
            self.left_behind = None
            return
        is_derived = partial(is_made_by_orbis, self._clone.history)
        try:
            target = rebased(self._clone, head, tip, self._files_of(saves, tip), is_derived) if head else tip
        except OrbisError:
            target = None
        if target:
            self.move_to(target, saves)
            return
        left = Message(
            "Your branch was left where it is, because commits of your own are signed, are merges, are "
            "tagged or pushed elsewhere, or clash with the shared ones. Turns travel all the same."
        )
        self.left_behind = Lines(left, self._catching_up(head, saves, tip))

    def _catching_up(self, head: str | None, saves: Collection[str], tip: str) -> Remedy:
        """git merges only once the games' files are committed. Both sides then have the same ones."""
        history, root = self._clone.history, self._clone.root
        old, new = history.tree(head), history.tree(tip)
        names = [name for name in sorted(self._files_of(saves, tip)) if old.get(name) != new.get(name)]
        files = [
            Path(os.path.relpath(root / name)) for name in names if (root / name).exists() or name in old
        ]
        commit = [
            OtherCommand("git", "add", "--", *files),
            OtherCommand("git", "commit", "-m", "Turns", "--", *files),
        ]
        unrelated = [] if history.merge_base(head, tip) else ["--allow-unrelated-histories"]
        pull = OtherCommand("git", "pull", "--no-rebase", *unrelated)
        steps = Lines(*(commit if files else []), pull, indent=2)
        return Remedy("To bring it up to date:\n{commands}", commands=steps)

    def move_to(self, target: str, saves: Collection[str]) -> None:
        keep = self._files_of(saves, target) | ({README} if self._is_editing_readme(target) else set())
        try:
            move_branch(self._clone, target, keep)
            for picture in keep.intersection(files_of(save)[2] for save in saves):
                self._refresh(picture, target)
        except (OrbisError, OSError) as error:
            left = Message(
                "Your branch was left where it is, because git could not update your files. "
                "Turns travel all the same."
            )
            self.left_behind = Lines(left, error.advice if isinstance(error, OrbisError) else error.strerror)

    def _is_editing_readme(self, target: str) -> bool:
        """Then the file stays as it is, and does not hold the branch back. git guards a staged edit."""
        history = self._clone.history
        old, new = (history.tree(commit).get(README) for commit in (self._clone.head(), target))
        are_ours = old != new and all(is_made_by_orbis(history, README, blob) for blob in (old, new))
        return are_ours and is_edited_on_disk(self._clone) and self._clone.index().get(README) == old

    def _files_of(self, saves: Collection[str], commit: str) -> set[str]:
        """Without any file of the player's own that has such a name, which git then guards as any other."""
        files = set()
        for save in saves:
            _, board, picture = files_of(save)
            files |= {save} if self._is_save_in(commit, save) else set()
            files |= {board} if self._is_ours(board, looks_like_board) else set()
            if has_picture(self._games, commit, save):
                from orbis_cli.render.picture.board import looks_like_picture

                files |= {picture} if self._is_ours(picture, looks_like_picture) else set()
        return files

    def _is_save_in(self, commit: str, save: str) -> bool:
        file = self._clone.root / save
        if not os.path.lexists(file):
            return True
        game_id = game_id_of(file)
        if save in self._clone.tracked:
            return game_id is not None or self._is_ours(save, looks_like_save)
        return game_id is not None and id_in(self._games.raw_at(commit, save)) in (game_id, None)

    def _is_ours(self, name: str, looks_like: Callable[[bytes], bool]) -> bool:
        head, file = self._clone.head(), self._clone.root / name
        if name in self._clone.history.tree(head):
            return looks_like(self._games.raw_at(head, name))
        with suppress(OrbisError):
            return not os.path.lexists(file) or looks_like(read_file(file))
        return False

    def _refresh(self, picture: str, commit: str) -> None:
        from orbis_cli.render.picture.board import looks_like_picture

        file, content = self._clone.root / picture, self._games.raw_at(commit, picture)
        old = read_file(file) if os.path.lexists(file) else None
        if file.parent.is_dir() and old != content and (old is None or looks_like_picture(old)):
            write_file(file, content)
