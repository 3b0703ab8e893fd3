"""Reading, locking and writing files so that the old one or the new one is always whole."""

import errno
import os
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import BinaryIO, TypeVar

from orbis_cli import limits
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Command, Message, Remedy, Sentences

T = TypeVar("T")

LOCK_WAIT_SECONDS = 30.0
# Windows denies access to a file while an editor, a virus scanner or a backup program has it open.
IN_USE_WAIT_SECONDS = 3.0 if sys.platform == "win32" else 0.0
# What FAT, network and phone drives answer to a call that they lack.
_NOT_OFFERED = {
    errno.EACCES,
    errno.EINVAL,
    errno.ENOSYS,
    errno.ENOTSUP,
    errno.ENOTTY,
    errno.EOPNOTSUPP,
    errno.EPERM,
}
_SMALL_FILE_BYTES = 64 * 1024
_held_locks: ContextVar[tuple[Path, ...]] = ContextVar("held_locks", default=())


def read_file(path: Path, limit: int = limits.FILE_BYTES) -> bytes:
    """At most one byte more than `limit`, which is enough to tell that a file is too big."""
    with opened(path) as file:
        # `read` sets aside as much memory as it is asked for, which costs more than reading a small file.
        start = file.read(min(limit + 1, _SMALL_FILE_BYTES))
        return start if len(start) < _SMALL_FILE_BYTES else start + file.read(limit + 1 - len(start))


@contextmanager
def opened(path: Path) -> Iterator[BinaryIO]:
    try:
        if os.path.isdir(path):
            cause = Message("{path} is a folder.", path=path)
            raise OrbisError("unreadable", cause, remedy=Remedy("Name the file in it."))
        with _when_free(lambda: open(path, "rb")) as file:
            yield file
    except FileNotFoundError:
        remedy = Remedy("Check the name, or list the games here with: {command}", command=Command("status"))
        raise OrbisError("missing", Message("There is no file {path}.", path=path), remedy=remedy) from None
    except PermissionError:
        cause = Message("You have no permission to read {path}.", path=path)
        remedy = (
            _close_it() if IN_USE_WAIT_SECONDS else Remedy("Change its permissions, or ask its owner to.")
        )
        raise OrbisError("unreadable", cause, remedy=remedy) from None
    except OSError as error:
        cause = Message("{path} cannot be read: {reason}.", path=path, reason=error.strerror)
        raise OrbisError("unreadable", cause, remedy=Remedy("Check the name.")) from None


def write_file(path: Path, content: bytes, private: bool = False, source: Path | None = None) -> None:
    """Replace the file in one step. It keeps its permissions, and a symbolic link stays a link.

    A new file is open to nobody who may not read its `source`.
    """
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{target.name[:100]}.orbis-draft"
    try:
        path.parent.stat()  # `realpath` finds a way through a folder that is missing, and a reader does not
        old = target.stat() if target.exists() else None
        if old and not stat.S_ISREG(old.st_mode):
            raise _not_written(
                path, Message("{path} could not be written: it is a folder or a device.", path=path)
            )
        if old and not os.access(target, os.W_OK):
            raise _not_written(
                path, Message("{path} could not be written: no permission, as it is read-only.", path=path)
            )
        _when_free(lambda: draft.unlink(missing_ok=True))
        allowed = source.stat().st_mode if source and source.is_file() else 0o666
        mode = 0o600 if private or old else 0o600 | allowed & 0o666
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(content)
            file.flush()
            if old and not private:
                _copy_ownership(old, draft)
            with _where_offered():
                os.fsync(file.fileno())
        _when_free(lambda: os.replace(draft, target))
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise unwritable(path, error) from None
    # The new file is in place, so a failure to flush its folder must not be reported as a failed write.
    with suppress(OSError), _folder_handle(target.parent) as folder:
        os.fsync(folder)


def _when_free(attempt: Callable[[], T]) -> T:
    deadline = time.monotonic() + IN_USE_WAIT_SECONDS
    while time.monotonic() < deadline:
        with suppress(PermissionError):
            return attempt()
        time.sleep(0.05)
    return attempt()


@contextmanager
def _where_offered() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno not in _NOT_OFFERED:
            raise


def _close_it() -> Remedy:
    return Remedy("Close any program that has the file open, check its permissions, then try again.")


def unwritable(path: Path, error: OSError) -> OrbisError:
    cause = Message("{path} could not be written: {reason}.", path=path, reason=error.strerror)
    may_be_in_use = IN_USE_WAIT_SECONDS and isinstance(error, PermissionError) and os.path.lexists(path)
    return _not_written(path, cause, _close_it() if may_be_in_use else None)


def _not_written(path: Path, cause: Message, remedy: Remedy | None = None) -> OrbisError:
    if os.path.lexists(path):
        state = Message("The old file is whole and unchanged.")
    else:
        state = Message("Nothing was written.")
    remedy = remedy or Remedy("Check the folder, its permissions and the free space, then try again.")
    return OrbisError("unwritable", Sentences(cause, state), remedy=remedy)


def _copy_ownership(old: os.stat_result, path: Path) -> None:
    if hasattr(os, "chown"):
        for owner in (-1, old.st_uid):
            with suppress(OSError):
                os.chown(path, owner, old.st_gid)
    with _where_offered():
        os.chmod(path, stat.S_IMODE(old.st_mode))


@contextmanager
def _folder_handle(folder: Path) -> Iterator[int]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)


def _lock_file(folder: Path) -> Path:
    """It stays beside the save, where every user of a shared drive meets it, in a folder that git ignores."""
    locks = folder / ".orbis-lock"
    lock = locks / "lock"
    if locks.is_symlink() or lock.is_symlink():  # another player may have pushed one
        raise OSError(errno.ELOOP, os.strerror(errno.ELOOP))
    locks.mkdir(exist_ok=True)
    with suppress(OSError), open(locks / ".gitignore", "xb") as ignore:
        ignore.write(b"*\n")
    return lock


def _try_lock(descriptor: int) -> bool:
    if sys.platform == "win32":
        from filelock import lock_descriptor

        return lock_descriptor(descriptor, blocking=False)
    # The same call that filelock makes here. Importing filelock would add a tenth to the time of a move.
    import fcntl

    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Hold the lock for `path`. The system frees it when the process ends, however it ends.

    The lock is on the file's folder, since the file itself is replaced and a lock file would be litter.
    Where folders cannot be locked (Windows, some network drives) a lock file serves.
    Whoever holds the lock may take it again.
    """
    folder = Path(os.path.realpath(path)).parent
    if folder in _held_locks.get():
        yield
        return
    deadline = time.monotonic() + LOCK_WAIT_SECONDS

    def acquire(descriptor: int) -> None:
        while not _try_lock(descriptor):
            if time.monotonic() > deadline:
                cause = Message("Another orbis command is busy with {path}.", path=path)
                raise OrbisError("locked", cause, remedy=Remedy("Let it finish, then try again."))
            time.sleep(0.02)

    with ExitStack() as held:
        try:
            acquire(held.enter_context(_folder_handle(folder)))
        except OSError:
            # Where no lock file can be made either, nothing can be written, and reading needs no lock.
            with suppress(OSError):
                acquire(held.enter_context(open(_lock_file(folder), "ab")).fileno())
        held.callback(_held_locks.reset, _held_locks.set((*_held_locks.get(), folder)))
        yield


def folder_of(path: Path) -> Path:
    return path if os.path.isdir(path) else Path(os.path.realpath(path)).parent


def is_in_a_clone(folder: Path) -> bool:
    real = Path(os.path.realpath(folder))
    return any(os.path.lexists(outer / ".git") for outer in (real, *real.parents))


def lies_in(path: Path, target: Path) -> bool:
    """Whether the path is the target, or is below it."""
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(target))
