"""Reading files as lines of text, or as the rows of a word list."""

import codecs
import csv
import gzip
import io
import sys
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from spacy_cmpos.errors import CmposError, located

DATA = Path(__file__).parent.parent / "data"
STANDARD_STREAM = Path("-")
MAX_LINE_LENGTH = 5_000_000
csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_LENGTH + 1))


def is_gzip(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


def plain_suffix(path: Path) -> str:
    """The suffix in lower case, looking past ".gz"."""
    return (path.with_suffix("") if is_gzip(path) else path).suffix.lower()


def open_bytes(path: Path) -> Any:
    """Open a file, or standard input for "-"."""
    if path == STANDARD_STREAM:
        return open(sys.stdin.fileno(), "rb", closefd=False)
    return gzip.open(path) if is_gzip(path) else path.open("rb")


def read_pieces(path: Path, encoding: str | None = None, errors: str = "strict") -> Iterator[str]:
    """Yield a file's lines with their ends, and an overlong one in several pieces.

    It is UTF-16 if it starts with that byte-order mark, and otherwise `encoding` or UTF-8.
    """
    try:
        codec = codecs.lookup(encoding or "utf-8").name
    except LookupError:
        raise CmposError(f"{encoding!r} is not an encoding; try cp1252 or utf-16") from None
    fix = "name its encoding with --encoding" if encoding else "save it as UTF-8"
    wrong_encoding, number = f"this is not {codec} text; {fix}", 1
    try:
        with open_bytes(path) as stream:
            if codec != "utf-32" and stream.peek(2)[:2] in (codecs.BOM_LE, codecs.BOM_BE):
                codec = "utf-16"
            file = io.TextIOWrapper(stream, "utf-8-sig" if codec == "utf-8" else codec, errors, "")
            while piece := file.readline(MAX_LINE_LENGTH + 1):
                if number == 1 and "\0" in piece:
                    raise UnicodeError
                yield piece
                number += 1
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):
            number += error.object[: error.start].count(b"\n")
        raise CmposError(located(path, number, wrong_encoding)) from None
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise CmposError(f"{path} is not a whole gzip file: {error}") from None


def whole_lines(path: Path, pieces: Iterable[str]) -> Iterator[str]:
    for number, line in enumerate(pieces, 1):
        if len(line) > MAX_LINE_LENGTH:
            limit = f"the line is over the limit of {MAX_LINE_LENGTH:,} characters"
            raise CmposError(located(path, number, limit))
        yield line


def read_lines(path: Path) -> Iterator[str]:
    return whole_lines(path, read_pieces(path))


def split_quoted(line: str, delimiter: str) -> list[str]:
    """The cells of one line, as a spreadsheet quotes them."""
    return next(csv.reader([line], delimiter=delimiter), [])


def read_rows(path: Path, marks: str = "\t;, ") -> Iterator[tuple[int, list[str]]]:
    """Yield the line number and cells of each row of a word list, a tag map or the like.

    Cells are parted by the first of `marks` that the row has. "# " starts a comment.
    """
    for number, line in enumerate(read_lines(path), 1):
        row = line.strip()
        if row and not row.startswith("# "):
            delimiter = next((mark for mark in marks if mark in row[1:]), "\t")
            if cells := [cell.strip() for cell in split_quoted(row, delimiter) if cell.strip()]:
                yield number, cells
