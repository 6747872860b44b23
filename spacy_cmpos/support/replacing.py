"""Writing files and folders that appear whole or not at all, and destroy nothing."""

import glob
import gzip
import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

from spacy_cmpos.errors import CmposError
from spacy_cmpos.support.files import STANDARD_STREAM, is_gzip


def check_writable(path: Path) -> None:
    """Renaming would replace a read-only file without complaint."""
    if path.exists() and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
        raise CmposError(f"{path} is read-only; name another output")


@contextmanager
def _locked(folder: str) -> Iterator[None]:
    """Raises OSError if a running process holds the lock. A killed one has let go of it."""
    if sys.platform == "win32":  # There an open file cannot be deleted, which serves as well.
        yield
        return
    import fcntl

    handle = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        yield
    finally:
        os.close(handle)


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yield a path at which to make a file or folder. On success it takes the place of `target`."""
    target = target.resolve()
    check_writable(target)
    target.parent.mkdir(parents=True, exist_ok=True)
    prefix = f".{target.name}.cmpos-draft-"
    for left in target.parent.glob(f"{glob.escape(prefix)}*"):
        with suppress(OSError), _locked(str(left)):
            _put_back(left / "old", target)
            shutil.rmtree(left)
    with (
        tempfile.TemporaryDirectory(dir=target.parent, prefix=prefix) as scratch,
        ExitStack() as held,
    ):
        with suppress(OSError):  # Some network drives have no locks.
            held.enter_context(_locked(scratch))
        draft, previous = Path(scratch, "new"), Path(scratch, "old")
        yield draft
        if target.exists():
            shutil.copymode(target, draft)
        try:
            if draft.is_dir() and target.is_dir():
                target.rename(previous)
            draft.replace(target)
        finally:
            _put_back(previous, target)


def _put_back(previous: Path, target: Path) -> None:
    if previous.exists() and not target.exists():
        previous.rename(target)


@contextmanager
def writing(target: Path | None, inputs: Iterable[Path] = ()) -> Iterator[BinaryIO]:
    """Open standard output, or a file that appears only on success and is none of the `inputs`."""
    if target is None or target == STANDARD_STREAM:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    for path in inputs if target.is_file() else ():
        status = os.fstat(sys.stdin.fileno()) if path == STANDARD_STREAM else path.stat()
        if os.path.samestat(status, target.stat()):
            raise CmposError(f"{target} is also the input; name another output file")
    with ExitStack() as stack:
        path = target
        if target.is_file() or not target.exists():  # A device or a pipe must not be replaced.
            path = stack.enter_context(replacing(target))
            # Libraries' temporary files then go beside the draft, and are cleared away with it.
            stack.callback(setattr, tempfile, "tempdir", tempfile.tempdir)
            tempfile.tempdir = str(path.parent)
        stream: Any = stack.enter_context(path.open("wb"))
        if is_gzip(target):
            stream = stack.enter_context(gzip.GzipFile("", "wb", 4, stream, mtime=0))
        yield stream
