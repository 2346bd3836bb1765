"""Writing files safely."""

import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO
from uuid import uuid4

from sieve.data.errors import at


def is_among(path: Path, others: Iterable[Path]) -> bool:
    """Whether an existing file is one of these, under any name."""
    return path.exists() and any(other.exists() and path.samefile(other) for other in others)


def refuse_overwriting(output: Path, inputs: Iterable[Path]) -> None:
    """Raise if `output` is one of the inputs."""
    if is_among(output, inputs):
        raise at(output, None, "is an input too; choose another output")


def is_special(path: Path) -> bool:
    """Whether it is a device or a pipe, which is written to and never replaced."""
    return path.exists() and not path.is_file()


@contextmanager
def reported(path: Path) -> Iterator[None]:
    """Turn a failure to write into an error that names the file."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise at(path, None, error.strerror or str(error)) from None


@contextmanager
def locked(lock: Path, output: Path) -> Iterator[None]:
    """Hold a lock file, or refuse at once. The system releases the lock of a killed process."""
    from filelock import FileLock, Timeout

    held = FileLock(lock, timeout=0)
    with reported(output):
        try:
            held.acquire()
        except Timeout:
            raise at(output, None, "another run is writing it") from None
    try:
        yield
    finally:
        with suppress(OSError):
            lock.unlink()  # Before the release: filelock takes no lock on a deleted file.
        held.release()


def open_partial(partial: Path, like: Path, mode: int | None = None) -> BinaryIO:
    """Open a file to append to, which never has more readers than `like` or `mode` allows."""
    old = like.stat() if mode is None and like.exists() else None
    mode = stat.S_IMODE(old.st_mode) if old else mode
    first = 0o666 if mode is None else 0o600
    stream = open(partial, "ab", opener=lambda name, flags: os.open(name, flags, first))  # noqa: SIM115
    if old and old.st_gid != partial.stat().st_gid:
        try:
            os.chown(partial, -1, old.st_gid)
        except PermissionError:
            mode = mode and mode & ~stat.S_IRWXG
    if mode is not None:
        with suppress(PermissionError):  # Some file systems have no modes.
            partial.chmod(mode)
    return stream


@contextmanager
def atomic(path: Path, like: Path | None = None, mode: int | None = None) -> Iterator[BinaryIO]:
    """Write a file that appears whole or not at all.

    Its permissions are `mode`, or those of `like`, or those of the file that it replaces.
    """
    with reported(path):
        if is_special(path):
            with path.open("wb") as stream:
                yield stream
            return
        path = path.resolve()
        partial = path.with_name(f".{path.name}.{uuid4().hex[:8]}.partial")
        try:
            with open_partial(partial, like or path, mode) as stream:
                yield stream
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)


def remove_partials(paths: Iterable[Path]) -> None:
    """Delete what `atomic` left of these files in a run that was killed."""
    wanted = {path.resolve() for path in paths}
    for folder in {path.parent for path in wanted}:
        for left in folder.glob(".*.????????.partial"):
            if folder / left.name[1:].rsplit(".", 2)[0] in wanted:
                left.unlink(missing_ok=True)
