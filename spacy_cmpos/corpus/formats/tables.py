"""Raw posts as lines of text, or as one column of a CSV or TSV export."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, takewhile
from pathlib import Path
from typing import Any, BinaryIO

from spacy_cmpos.corpus.formats.writer import Writer, encode
from spacy_cmpos.corpus.post import Post, ReadOptions
from spacy_cmpos.errors import CmposError, located
from spacy_cmpos.support.files import split_quoted
from spacy_cmpos.text.batch import Batch
from spacy_cmpos.text.columns import LANG, POS, TAG, TEXT

DELIMITERS = ",;\t|"
HEADER_LINES = 50  # A title and notes may stand above the header.
ADDED_COLUMNS = {"tokens": TEXT, "token_langs": LANG, "token_tags": TAG, "token_pos": POS}
_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_NUMBER = re.compile(r"\s*[+-]?(\d[\d,]*\.?\d*|\.\d+)([eE][+-]?\d+)?%?\s*")
_OPEN_QUOTE = re.compile(r'(?:^|\t)"[^"]*(?:""[^"]*)*\Z')

Rows = Iterator[tuple[int, list[str]]]


def read_text(path: Path, lines: Iterator[str], options: ReadOptions) -> Iterator[Post]:
    for number, line in enumerate(lines, 1):
        text = line.rstrip("\r\n")
        yield Post(text=text, line=number, fields={"text": text})


def read_table(path: Path, lines: Iterator[str], options: ReadOptions) -> Iterator[Post]:
    """`reading.text_column` is a heading or, for a table with no header, a number from 1."""
    sample = list(islice(lines, HEADER_LINES))
    if not any(line.strip() for line in sample):
        return
    delimiters = "\t,;|" if options.format == "tsv" else DELIMITERS
    header_line, delimiter, names, text_place = _find_header(path, sample, delimiters, options)
    body = chain(sample[header_line:], lines)
    rows = _tab_rows(body, len(names)) if delimiter == "\t" else _csv_rows(body, delimiter)
    try:
        for number, cells in rows:
            if len(cells) == len(names) == 1 or any(map(str.strip, cells)):
                if len(names) == 1:  # With one column, nothing needs quotes.
                    cells = [delimiter.join(cells)]
                if any(cells[len(names) :]):
                    raise _RowError(number, f"{len(cells)} cells under {len(names)} headings")
                cells += [""] * (len(names) - len(cells))
                fields = dict(zip(names, cells, strict=False))
                yield Post(text=cells[text_place], line=header_line + number, fields=fields)
    except _RowError as error:
        number, fault = error.args
        message = f"{fault}; a cell that holds {delimiter!r} or a quote must be in quotes"
        raise CmposError(located(path, header_line + number, message)) from None


class _RowError(Exception):
    pass


def _find_header(
    path: Path, sample: Sequence[str], delimiters: str, options: ReadOptions
) -> tuple[int, str, list[str], int]:
    """The header's line number, the delimiter, the columns' names and the text's column."""
    wanted = (options.text_column or "text").strip()
    splits = [
        (number, delimiter, split_quoted(line, delimiter))
        for number, line in enumerate(sample, 1)
        for delimiter in delimiters
        if line.strip()
    ]
    number, delimiter, cells = next((split for split in splits if len(split[2]) > 1), splits[0])
    if wanted.isdecimal():
        if not 0 < int(wanted) <= len(cells):
            raise CmposError(located(path, number, f"no column {wanted} among {len(cells)}"))
        return 0, delimiter, _unique_names([""] * len(cells)), int(wanted) - 1
    named = [split for split in splits if _places(split[2], wanted)]
    # A title that is just the column's name loses to a header with several.
    header = max(named, key=lambda split: _filled(split[2]) > 1, default=None)
    if header is None or _is_data(sample, *header):
        message = f"no column {wanted!r} among {cells}; name the text's column with --text-column"
        raise CmposError(located(path, number, f"{message} (or number it, if there is no header)"))
    number, delimiter, cells = header
    places = _places(cells, wanted)
    if len(places) > 1:
        raise CmposError(located(path, number, f"{len(places)} columns are called {wanted!r}"))
    return number, delimiter, _unique_names(cells), places[0]


def _filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _is_data(sample: Sequence[str], number: int, delimiter: str, cells: list[str]) -> bool:
    """Whether a row that has the wanted name is a record: one title may be as wide as a header."""
    above = [split_quoted(line, delimiter) for line in reversed(sample[: number - 1])]
    as_wide = len(list(takewhile(lambda row: _filled(row) >= _filled(cells), above)))
    return as_wide > 1 or (as_wide == 1 and any(cell[:1].isdigit() for cell in cells))


def looks_like_export(lines: Sequence[str]) -> bool:
    """Whether the first line is a header with several columns and one is "text"."""
    rows = (split_quoted(line, mark) for line in lines[:1] for mark in DELIMITERS)
    return any(len(cells) > 1 and _places(cells, "text") for cells in rows)


def _places(cells: list[str], wanted: str) -> list[int]:
    exact = [place for place, cell in enumerate(cells) if cell == wanted]
    folded = wanted.casefold()
    return exact or [place for place, cell in enumerate(cells) if cell.strip().casefold() == folded]


def _unique_names(headings: list[str]) -> list[str]:
    names: list[str] = []
    for number, heading in enumerate(headings, 1):
        name = heading.strip() or f"column_{number}"
        while name in names:
            name = f"{name}_{number}"
        names.append(name)
    return names


def _csv_rows(lines: Iterable[str], delimiter: str) -> Rows:
    reader = csv.reader(lines, delimiter=delimiter, strict=True)
    number = 1
    try:
        for cells in reader:
            yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        raise _RowError(number, str(error)) from None


def _tab_rows(lines: Iterable[str], width: int) -> Rows:
    """Spreadsheets quote TSV cells and most programs do not, so a quote may be just text."""
    record, first = "", 1
    for number, line in enumerate(chain(lines, [""]), 1):
        continues = (
            line
            and _OPEN_QUOTE.search(record)
            and (record + line).count("\t") < width
            and len(record) < 100_000
        )
        if record and not continues:
            try:
                yield first, next(csv.reader([record], delimiter="\t", strict=True))
            except csv.Error:
                for offset, part in enumerate(io.StringIO(record, newline="")):
                    yield first + offset, part.rstrip("\r\n").split("\t")
            record, first = "", number
        record += line


def _inert(value: Any) -> str:
    """A cell as text that a spreadsheet will not run."""
    if not isinstance(value, str):
        return "" if value is None else json.dumps(value, ensure_ascii=False)
    return f"'{value}" if _FORMULA.match(value) and not _NUMBER.fullmatch(value) else value


def _csv_text(rows: Iterable[Iterable[Any]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(map(_inert, row) for row in rows)
    return text.getvalue()


class CsvWriter(Writer):
    holds_any_column = False

    def render(self, posts: Sequence[Post], batch: Batch) -> bytes:
        labels = (batch[name].map(lambda item: item or "_") for name in ADDED_COLUMNS.values())
        added = (map(" ".join, batch.by_post(column.tolist())) for column in labels)
        rows = []
        for post, *cells in zip(posts, *added, strict=True):
            fields = post.record()
            if extra := fields.keys() - self.fields:
                raise CmposError(
                    f"line {post.line}: the first record has no field {extra.pop()!r}, so the CSV "
                    "has no column for it; write JSONL instead"
                )
            rows.append([*map(fields.get, self.fields), *cells])
        return encode(_csv_text(rows))

    def write(self, parts: Iterable[bytes], stream: BinaryIO) -> None:
        for name in ADDED_COLUMNS.keys() & self.fields:
            raise CmposError(f"the input has a column {name!r}, which tagging adds; rename it")
        # Without the byte-order mark, Excel shows Indian scripts and emoji as gibberish.
        stream.write(encode("\ufeff" + _csv_text([[*self.fields, *ADDED_COLUMNS]])))
        stream.writelines(parts)
