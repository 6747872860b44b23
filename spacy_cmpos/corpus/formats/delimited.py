"""Exports as CSV or TSV, with the text in one column."""

import csv
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from spacy_cmpos.corpus.formats import headings
from spacy_cmpos.corpus.formats.source import BadRow, InputFile
from spacy_cmpos.corpus.post import Post

DELIMITERS = ",;\t|"


def first_records(lines: Sequence[str], delimiter: str) -> list[tuple[int, list[str]]]:
    """Each with the line that it starts on."""
    reader, records, line = csv.reader(lines, delimiter=delimiter), [], 1
    with suppress(csv.Error):  # Reading the rest names the line.
        for cells in islice(reader, headings.HEADER_RECORDS):
            records.append((line, cells))
            line = reader.line_num + 1
    return records


def _fit(file: InputFile, delimiter: str) -> tuple[bool, bool, float]:
    """How well a delimiter parts the first records: into a header, and into rows of one width."""
    records, wanted = first_records(file.sample, delimiter), headings.wanted_column(file)
    place = None if wanted.isdecimal() else headings.header_place(records, wanted)
    rows = [cells for _, cells in records[place:] if any(cells)] or [[]]
    is_table = len(rows[0]) > 1 and not (wanted == "1" and headings.is_prose(rows[0]))
    alike = sum(len(row) == len(rows[0]) for row in rows) - headings.is_prose(rows[0]) / 2
    return place is not None, is_table, is_table * alike / len(rows)


def read_delimited(file: InputFile) -> Iterator[Post | BadRow]:
    marks = "\t" + DELIMITERS if file.options.format == "tsv" else DELIMITERS
    delimiter = max(marks, key=lambda mark: _fit(file, mark))
    records = first_records(file.sample, delimiter)
    if not any(headings.width(cells) for _, cells in records):
        return
    size, names, text_place = headings.find_header(file, records)
    if not size and not _fit(file, delimiter)[1]:
        names = names[:1]
    file.text_field, file.field_types = names[text_place], dict.fromkeys(names, str)
    rows = _rows(file.lines(), delimiter, len(names))
    file.header = "".join([text for _, _, text in islice(rows, size)][-1:])
    for line, cells, text in rows:
        if isinstance(cells, str):
            yield BadRow(line, f"{cells}; a quote inside a cell must be doubled", text)
        elif len(names) == 1 and cells:  # With one column, a delimiter needs no quotes.
            post = delimiter.join(cells)
            yield file.undecodable(line, text) or Post(
                text=post, line=line, fields={names[0]: post}
            )
        elif not any(map(str.strip, cells)):
            continue
        elif len(cells) < len(names) or any(cells[len(names) :]):
            hint = f"a cell that holds {delimiter!r} or a line break must be in quotes"
            yield BadRow(line, f"{len(cells)} cells under {len(names)} headings; {hint}", text)
        else:
            fields = dict(zip(names, cells, strict=False))
            yield file.undecodable(line, text) or Post(
                text=cells[text_place], line=line, fields=fields
            )


def _rows(
    lines: Iterable[str], delimiter: str, width: int
) -> Iterator[tuple[int, list[str] | str, str]]:
    """Each record's first line, its cells or what is wrong with its quotes, and its text.

    After a quote that goes wrong, reading starts again on the next line. Most programs put no
    quotes in a TSV or a single column, so there such a quote is just text.
    """
    again: deque[str] = deque()
    taken: list[str] = []

    def take() -> str:
        taken.append(again.popleft() if again else next(source))
        return taken[-1]

    source, number = iter(lines), 1
    # Unlike a generator, this can go on after the end, if lines are put back.
    reader = csv.reader(map(lambda _: take(), iter(int, 1)), delimiter=delimiter, strict=True)  # noqa: C417
    while True:
        cells: list[str] | str
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            cells = str(error)
        bare = (
            delimiter == "\t" and len(taken) > 1 and {t.count("\t") for t in taken} == {width - 1}
        )
        if isinstance(cells, str) or (bare and width > 1):
            again.extendleft(reversed(taken[1:]))
            del taken[1:]
            if delimiter == "\t" or width == 1:
                cells = taken[0].rstrip("\r\n").split(delimiter)
        yield number, cells, "".join(taken)
        number += len(taken)
        taken.clear()
