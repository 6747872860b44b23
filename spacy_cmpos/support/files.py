"""Reading lines, and writing files that appear whole or not at all."""

import codecs
import csv
import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from spacy_cmpos.errors import CmposError, located

DATA = Path(__file__).parent.parent / "data"
STANDARD_STREAM = Path("-")
MAX_LINE_LENGTH = 5_000_000
csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_LENGTH))


def read_lines(path: Path, encoding: str = "utf-8") -> Iterator[str]:
    """Yield the lines of a file, or of standard input for "-", with their line ends."""
    try:
        codec = codecs.lookup(encoding).name
    except LookupError:
        raise CmposError(f"{encoding!r} is not an encoding; try cp1252 or utf-16") from None
    piped = path == STANDARD_STREAM
    source = sys.stdin.fileno() if piped else path
    number = 1
    wrong_encoding = f"this is not {encoding} text; name its encoding with --encoding"
    codec = "utf-8-sig" if codec == "utf-8" else codec
    with open(source, encoding=codec, newline="", closefd=not piped) as file:
        try:
            while line := file.readline(MAX_LINE_LENGTH + 1):
                if len(line) > MAX_LINE_LENGTH:
                    limit = f"the line is over the limit of {MAX_LINE_LENGTH:,} characters"
                    raise CmposError(located(path, number, limit))
                if number == 1 and "\0" in line:
                    raise CmposError(located(path, number, wrong_encoding))
                yield line
                number += 1
        except UnicodeError as error:
            if isinstance(error, UnicodeDecodeError):
                number += error.object[: error.start].count(b"\n")
            raise CmposError(located(path, number, wrong_encoding)) from None


def split_quoted(line: str, delimiter: str) -> list[str]:
    """The cells of one line, as a spreadsheet quotes them."""
    return next(csv.reader([line], delimiter=delimiter), [])


def read_rows(path: Path) -> Iterator[tuple[int, list[str]]]:
    """Yield the line number and cells of each row of a word list, a tag map or the like.

    Cells are parted by tabs or, in a row that has none, by semicolons, commas or spaces.
    "# " starts a comment.
    """
    for number, line in enumerate(read_lines(path), 1):
        row = line.strip()
        if row and not row.startswith("# "):
            delimiter = next((mark for mark in "\t;," if mark in row[1:]), " ")
            if cells := [cell.strip() for cell in split_quoted(row, delimiter) if cell.strip()]:
                yield number, cells


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yield a path at which to make a file or folder. On success it takes the place of `target`."""
    target = target.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=target.parent, prefix=f".{target.name}.") as scratch:
        draft, previous = Path(scratch, "new"), Path(scratch, "old")
        yield draft
        if target.exists():
            shutil.copymode(target, draft)
        try:
            if draft.is_dir() and target.is_dir():
                target.rename(previous)
            draft.replace(target)
        finally:
            if previous.exists() and not target.exists():
                previous.rename(target)


@contextmanager
def writing(target: Path | None, inputs: Iterable[Path] = ()) -> Iterator[BinaryIO]:
    """Open standard output, or a file that appears only on success and is none of the `inputs`."""
    if target is None or target == STANDARD_STREAM:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    if target.exists() and not target.is_file():  # A device or a pipe must not be replaced.
        with target.open("wb") as stream:
            yield stream
        return
    for path in inputs if target.exists() else ():
        status = os.fstat(sys.stdin.fileno()) if path == STANDARD_STREAM else path.stat()
        if os.path.samestat(status, target.stat()):
            raise CmposError(f"{target} is also the input; name another output file")
    with replacing(target) as draft, draft.open("wb") as stream:
        yield stream
