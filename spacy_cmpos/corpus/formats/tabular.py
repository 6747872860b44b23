"""Tables with a row for each post or for each token: what their formats share, and CSV."""

import csv
import io
import logging
import re
from collections.abc import Iterable, Sequence
from itertools import compress, count
from typing import Any, BinaryIO, ClassVar

import numpy as np

from spacy_cmpos.corpus.formats.values import as_text
from spacy_cmpos.corpus.formats.writer import Writer, encode
from spacy_cmpos.corpus.post import Post
from spacy_cmpos.errors import CmposError
from spacy_cmpos.support.arrays import objects, run_numbers
from spacy_cmpos.text.batch import Batch
from spacy_cmpos.text.columns import COLUMNS, POST, Column

_NUMBER = re.compile(r"\s*[+-]?(\d[\d,]*\.?\d*|\.\d+)([eE][+-]?\d+)?%?\s*")


def clash(name: str) -> CmposError:
    return CmposError(f"the input has a column {name!r}, which tagging adds; rename it")


class TableWriter(Writer):
    has_rows_for_tokens = needs_fields = True

    def added(self) -> dict[str, str]:
        """The heading of each column that tagging adds."""
        if self.per_token:
            return {name: name for name in (POST, *self.columns)}
        return {name: heading for name in self.columns if (heading := COLUMNS[name].heading)}

    def kept(self, fields: Iterable[str]) -> dict[str, str]:
        """The heading of each of a record's fields. A token's row leaves the post's text out."""
        added, fields = self.added().values(), list(fields)
        if not self.per_token:
            for name in set(fields).intersection(added):
                raise clash(name)
        headings = {name: name for name in fields if name != self.text_field or not self.per_token}
        for name in headings:
            while headings[name] in added or (headings[name] != name and headings[name] in fields):
                headings[name] = f"post_{headings[name]}"
        return headings

    def headings(self) -> list[str]:
        return [*self.kept(self.fields).values(), *self.added().values()]

    def field_cells(self, posts: Sequence[Post], batch: Batch) -> list[Column]:
        rows = run_numbers(batch.post_bounds) if self.per_token else np.arange(len(posts))
        records = [post.record() for post in posts]
        names = self.kept(self.fields)
        return [Column(objects([record.get(name) for record in records]), rows) for name in names]

    def cells(self, posts: Sequence[Post], batch: Batch) -> list[Column]:
        """The table's columns, in the order of `headings`."""
        added = batch.for_tokens if self.per_token else lambda name: _for_posts(batch, name)
        return [*self.field_cells(posts, batch), *map(added, self.added())]


def _for_posts(batch: Batch, name: str) -> Column:
    """A post's values for its tokens share one cell, parted by spaces."""
    if COLUMNS[name].per_post:
        return batch[name]
    items = batch[name].map(lambda value: as_text(value).replace(" ", "_") or "_").tolist()
    joined = list(map(" ".join, batch.by_post(items)))
    return Column(objects(joined), np.arange(len(joined)))


class CsvWriter(TableWriter):
    delimiter: ClassVar[str] = ","
    formula: ClassVar[re.Pattern[str]] = re.compile(r"\s*[=+\-@]|[\t\r]")

    def _lines(self, columns: Iterable[Column]) -> tuple[bytes, bool]:
        """The rows, and whether any cell had to be kept from running as a formula."""
        cells, guarded = [], False
        for values, codes in (column.map(as_text) for column in columns):
            for place in compress(count(), map(self.formula.match, values)):
                if not _NUMBER.fullmatch(values[place]):
                    values[place], guarded = f"'{values[place]}", True
            cells.append(Column(values, codes).tolist())
        text = io.StringIO()
        csv.writer(text, delimiter=self.delimiter).writerows(zip(*cells, strict=True))
        return encode(text.getvalue()), guarded

    def render(self, posts: Sequence[Post], batch: Batch) -> tuple[bytes, bool]:
        return self._lines(self.cells(posts, batch))

    def write(self, parts: Iterable[Any], stream: BinaryIO) -> None:
        header, any_guarded = self._lines(Column.of([heading]) for heading in self.headings())
        # Without the byte-order mark, Excel shows Indian scripts and emoji as gibberish.
        stream.write(encode("\ufeff") + header)
        for lines, guarded in parts:
            stream.write(lines)
            any_guarded |= guarded
        if any_guarded:
            logging.getLogger("spacy_cmpos").info(
                "cells that start with @, =, + or - got a leading ', so that a spreadsheet will "
                "not run them as formulas; .xlsx, .jsonl and .parquet keep text verbatim"
            )


class TsvWriter(CsvWriter):
    delimiter = "\t"
    # Programs read TSV more than spreadsheets do, so a mention stays if it can call nothing.
    formula = re.compile(r"\s*(?:[=+\-]|@[^(|]*[(|])|[\t\r]")
