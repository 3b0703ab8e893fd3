"""Keeping the local branch and work tree in step with an exchange, as far as the player's work allows."""

import os
from collections.abc import Collection

from orbis_cli.app.git.commits import files_of, has_picture
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Lines, Message, Words
from orbis_cli.record import limits
from orbis_cli.render.picture import looks_like_picture
from orbis_cli.store.files import read_file, write_file
from orbis_cli.transport.git.branch import move_branch, rebased
from orbis_cli.transport.git.clone import Clone


class LocalBranch:
    """`saves` are those that the gate has judged. git must write neither them nor what is made from them."""

    def __init__(self, clone: Clone) -> None:
        self.clone, self.history = clone, clone.history
        self.left_behind: Words | None = None

    def follow(self, tip: str, saves: Collection[str]) -> None:
        head = self.clone.head()
        if head and self.history.is_ancestor(tip, head):
            return
        try:
            target = rebased(self.history, head, tip, self._files_of(saves, tip)) if head else tip
        except OrbisError:
            target = None
        if target:
            self.move_to(target, saves)
        else:
            self.left_behind = Message(
                "Your branch was left where it is, because commits of your own clash with the shared ones. "
                "Turns travel all the same."
            )

    def move_to(self, target: str, saves: Collection[str]) -> None:
        keep = self._files_of(saves, target)
        try:
            move_branch(self.clone, target, keep)
            for picture in keep.intersection(files_of(save)[2] for save in saves):
                self._refresh(picture, target)
        except (OrbisError, OSError) as error:
            left = Message(
                "Your branch was left where it is, because git could not update your files. "
                "Turns travel all the same."
            )
            self.left_behind = Lines(left, error.cause if isinstance(error, OrbisError) else error.strerror)

    def _files_of(self, saves: Collection[str], commit: str) -> set[str]:
        return {
            file
            for save in saves
            for file in files_of(save)[: 3 if has_picture(self.history, commit, save) else 2]
        }

    def _refresh(self, picture: str, commit: str) -> None:
        file = self.clone.root / picture
        if file.parent.is_dir() and (not os.path.lexists(file) or looks_like_picture(read_file(file))):
            write_file(file, self.history.content(self.history.tree(commit)[picture], limits.FILE_BYTES))
