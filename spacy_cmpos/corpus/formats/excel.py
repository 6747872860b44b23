"""Excel workbooks. Their libraries are slow to import, so each function does that itself."""

import datetime
import logging
import math
import warnings
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, BinaryIO

from spacy_cmpos.corpus.formats import headings
from spacy_cmpos.corpus.formats.source import InputFile
from spacy_cmpos.corpus.formats.tabular import TableWriter
from spacy_cmpos.corpus.formats.values import as_text
from spacy_cmpos.corpus.post import Post
from spacy_cmpos.errors import CmposError
from spacy_cmpos.text.batch import Batch
from spacy_cmpos.text.tokens import split_text, without_surrogates

MAX_ROWS, MAX_COLUMNS, MAX_CELL = 1_048_576, 16_384, 32_767
MAX_TOKENS_IN_A_CELL = 3000  # So many tags fit in a cell, with the spaces between them.
MAX_EXACT_NUMBER = 10**15  # Excel rounds a longer one, such as a tweet's id.
_DATE_FORMATS = {datetime.datetime: "yyyy-mm-dd hh:mm:ss", datetime.date: "yyyy-mm-dd"}


def read_excel(file: InputFile) -> Iterator[Post]:
    with file.binary() as stream:
        rows = enumerate(_rows(file, stream), 1)
        first = list(islice(rows, headings.HEADER_RECORDS))
        records = [(line, list(map(as_text, row))) for line, row in first]
        if not any(headings.width(cells) for _, cells in records):
            return
        size, names, text_place = headings.find_header(file, records)
        file.text_field = names[text_place]
        for line, row in chain(first[size:], rows):
            if filled := headings.width(list(map(as_text, row))):
                names += [f"column_{place + 1}" for place in range(len(names), filled)]
                fields = dict(zip(names, chain(row, [None] * len(names)), strict=False))
                yield Post(text=as_text(fields[file.text_field]), line=line, fields=fields)


def _rows(file: InputFile, stream: BinaryIO) -> Iterator[list[Any]]:
    """A formula gives its stored result. With none, it is a post that only looks like a formula."""
    from openpyxl.utils.escape import unescape

    try:
        results = None
        for number, row in enumerate(_sheet(file, stream, results=False).iter_rows(), 1):
            values = [cell.value for cell in row]
            if results is None and any(cell.data_type == "f" for cell in row):
                results = _sheet(file, stream, results=True).iter_rows(number, values_only=True)
            if results is not None:
                pairs = zip(values, next(results), strict=False)
                values = [typed if result is None else result for typed, result in pairs]
            yield [unescape(value) if isinstance(value, str) else value for value in values]
    except (CmposError, OSError):
        raise
    except Exception as error:  # A damaged workbook can raise anything.
        raise CmposError(f"{file.path} is not a whole .xlsx workbook ({error})") from error


def _sheet(file: InputFile, stream: BinaryIO, results: bool) -> Any:
    from openpyxl import load_workbook

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # About styles, which are not read.
        book = load_workbook(stream, read_only=True, data_only=results)
    names = [sheet.title for sheet in book.worksheets if sheet.sheet_state == "visible"]
    name = file.options.sheet or names[0]
    if name not in book.sheetnames:
        raise CmposError(f"{file.path} has no sheet {name!r} among {names}")
    if len(names) > 1 and not (file.options.sheet or results):
        logging.getLogger("spacy_cmpos").info(f"reading only the first of {names}; see --sheet")
    book[name].reset_dimensions()  # Some programs write the wrong size, which would lose rows.
    return book[name]


def _past_limit(what: str, limit: int) -> CmposError:
    return CmposError(f"{what}, past Excel's limit of {limit:,}; write .csv, .parquet or .jsonl")


class ExcelWriter(TableWriter):
    has_limits = True

    def checked(self, posts: Iterable[Post]) -> Iterator[Post]:
        rows = 1
        for post in posts:
            text = post.layout()[0]
            counted = self.per_token or len(text) > MAX_TOKENS_IN_A_CELL
            tokens = len(post.tokens or split_text(text)[0]) if counted else 0
            rows += tokens if self.per_token else 1
            cells = [value for name, value in post.record().items() if name != self.text_field]
            if rows > MAX_ROWS:
                raise _past_limit("the result has too many rows", MAX_ROWS)
            if not self.per_token and tokens > MAX_TOKENS_IN_A_CELL:
                raise _past_limit(f"the tags of line {post.line} are too long for a cell", MAX_CELL)
            for value in cells if self.per_token else [*cells, text + " " * tokens]:
                _checked_length(as_text(value), f"line {post.line}")
            yield post

    def render(self, posts: Sequence[Post], batch: Batch) -> list[tuple[Any, ...]]:
        return list(zip(*(c.map(_cell).tolist() for c in self.cells(posts, batch)), strict=True))

    def write(self, parts: Iterable[Any], stream: BinaryIO) -> None:
        from xlsxwriter import Workbook

        if len(self.headings()) > MAX_COLUMNS:
            raise _past_limit("the result has too many columns", MAX_COLUMNS)
        book = Workbook(stream, {"constant_memory": True, "use_zip64": True})
        sheet = book.add_worksheet("Tagged")
        sheet.freeze_panes(1, 0)
        formats = {kind: book.add_format({"num_format": f}) for kind, f in _DATE_FORMATS.items()}
        for row, cells in enumerate(
            chain([map(_cell, self.headings())], chain.from_iterable(parts))
        ):
            for column, cell in enumerate(cells):
                if not isinstance(cell, str):
                    sheet.write(row, column, cell, formats.get(type(cell)))
                elif cell.startswith("<r>"):  # The library would write it as XML of its own.
                    sheet.write_rich_string(row, column, cell[:1], cell[1:2], cell[2:])
                elif cell:
                    sheet.write_string(row, column, cell)
        book.close()


def _checked_length(text: str, where: str) -> str:
    if 2 * len(text) > MAX_CELL and len(text.encode("utf-16-le", "replace")) > 2 * MAX_CELL:
        raise _past_limit(f"{where} has a cell of too many characters", MAX_CELL)
    return text


def _cell(value: Any) -> Any:
    """A value as Excel can hold it unchanged, which may be as text."""
    if isinstance(value, int | float) and abs(value) < MAX_EXACT_NUMBER and math.isfinite(value):
        return value
    if type(value) in _DATE_FORMATS and not getattr(value, "tzinfo", None) and value.year > 1900:
        return value
    return _checked_length(without_surrogates(as_text(value)), "the result")
