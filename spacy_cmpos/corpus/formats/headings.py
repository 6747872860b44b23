"""Finding the header and the text's column among a table's first records."""

from collections.abc import Sequence
from typing import NamedTuple

from spacy_cmpos.corpus.formats.source import InputFile
from spacy_cmpos.errors import CmposError, located

HEADER_RECORDS = 50  # A title and notes may stand above the header.
Records = Sequence[tuple[int, list[str]]]  # Each one's line and cells.


class Header(NamedTuple):
    size: int  # How many records it takes up, with what stands above it.
    names: list[str]
    text_place: int


def wanted_column(file: InputFile) -> str:
    """A heading or, for a table with no header, a number from 1."""
    return (file.options.text_column or "text").strip()


def places_of(wanted: str, cells: Sequence[str]) -> list[int]:
    exact = [place for place, cell in enumerate(cells) if cell == wanted]
    folded = wanted.casefold().split()
    return exact or [place for place, cell in enumerate(cells) if cell.casefold().split() == folded]


def width(cells: list[str]) -> int:
    return max((place for place, cell in enumerate(cells, 1) if cell.strip()), default=0)


def is_prose(cells: list[str]) -> bool:
    """Whether a space follows each delimiter, as it follows a comma in a sentence."""
    return len(cells) > 1 and all(cell[:1] == " " for cell in cells[1:])


def header_place(records: Records, wanted: str) -> int | None:
    """The widest record that has the wanted heading, with nothing but a title above it."""
    rows = [cells for _, cells in records]
    places = [i for i, row in enumerate(rows) if places_of(wanted, row) and _is_header(rows, i)]
    return max(places, key=lambda place: width(rows[place]) > 1, default=None)


def _is_header(rows: list[list[str]], place: int) -> bool:
    header, above = rows[place], rows[:place]
    if above and not width(above[-1]) and any(map(width, rows[place + 1 : place + 2])):
        # A blank line parts it from what is above, unless that runs on as the table does.
        return sum(width(row) == width(header) > 1 for row in above) < 3 or width(header) < 3
    return all(width(row) < width(header) or is_prose(row) > is_prose(header) for row in above)


def find_header(file: InputFile, records: Records) -> Header:
    """`records` has at least one that is not blank."""
    wanted = wanted_column(file)
    line, first = max(records, key=lambda record: min(width(record[1]), 2))
    if wanted.isdecimal():
        line, first = next(record for record in records if width(record[1]))
        if not 0 < int(wanted) <= len(first):
            raise CmposError(located(file.path, line, f"no column {wanted} among {len(first)}"))
        return Header(0, _unique_names([""] * len(first)), int(wanted) - 1)
    place = header_place(records, wanted)
    if place is None:
        message = f"no column {wanted!r} among {first}; name the text's column with --text-column"
        raise CmposError(
            located(file.path, line, f"{message} (or number it, if there is no header)")
        )
    line, cells = records[place]
    if len(places := places_of(wanted, cells)) > 1:
        raise CmposError(located(file.path, line, f"{len(places)} columns are called {wanted!r}"))
    return Header(place + 1, _unique_names(cells), places[0])


def _unique_names(headings: list[str]) -> list[str]:
    names: dict[str, None] = {}
    for number, heading in enumerate(headings, 1):
        name = heading.strip() or f"column_{number}"
        while name in names:
            name = f"{name}_{number}"
        names[name] = None
    return list(names)
