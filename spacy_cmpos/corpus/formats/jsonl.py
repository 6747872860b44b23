"""JSON records, one a line or in an array. A tagged one has `tokens`, and a raw one only text."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from json.encoder import encode_basestring
from operator import or_
from typing import Any

import numpy as np

from spacy_cmpos.corpus.formats.headings import wanted_column
from spacy_cmpos.corpus.formats.records import post_of
from spacy_cmpos.corpus.formats.source import BadRow, InputFile
from spacy_cmpos.corpus.formats.tabular import TableWriter, clash
from spacy_cmpos.corpus.formats.values import field_named, to_json
from spacy_cmpos.corpus.formats.writer import encode
from spacy_cmpos.corpus.post import Post
from spacy_cmpos.errors import CmposError, located
from spacy_cmpos.support.arrays import objects
from spacy_cmpos.support.files import MAX_LINE_LENGTH
from spacy_cmpos.text.batch import Batch
from spacy_cmpos.text.columns import COLUMNS, Column

_ARRAY = re.compile(r'\s*\[\s*\{\s*"')
_BETWEEN_ITEMS = re.compile(r"\s*,?\s*")


def looks_like_json(sample: Sequence[str]) -> bool:
    with suppress(ValueError, RecursionError, StopIteration):
        return bool(
            _ARRAY.match("".join(sample[:9]))
            or isinstance(json.loads(next(filter(str.strip, sample))), dict)
        )
    return False


def read_json(file: InputFile) -> Iterator[Post | BadRow]:
    is_array = "".join(file.sample[:9]).lstrip().startswith("[")
    for line, text in _array_items(file) if is_array else enumerate(file.lines(), 1):
        if not text.strip():
            continue
        try:
            record = json.loads(text)
            post = file.undecodable(line, text) or post_of(record, wanted_column(file), line)
        except json.JSONDecodeError as error:
            yield BadRow(line, f"not one JSON record: {error.msg} at column {error.colno}", text)
        except (ValueError, RecursionError) as error:
            yield BadRow(line, str(error), text)
        else:
            file.text_field = file.text_field or field_named(wanted_column(file), record)
            yield post


def _array_items(file: InputFile) -> Iterator[tuple[int, str]]:
    """Each item's line and text, read as it comes."""
    pieces, decode = file.pieces(), json.JSONDecoder().raw_decode
    text = _topped_up("", pieces)
    start = text.index("[") + 1
    line = 1 + text.count("\n", 0, start)
    while True:
        if len(text) - start < MAX_LINE_LENGTH and (more := _topped_up("", pieces)):
            text, start = text[start:] + more, 0
        item = start + len(_BETWEEN_ITEMS.match(text, start)[0])  # type: ignore[index]
        line += text.count("\n", start, item)
        if text.startswith("]", item) and not (text[item + 1 :] + next(pieces, "")).strip():
            return
        try:
            start = decode(text, item)[1]
        except (ValueError, RecursionError) as error:
            line += text.count("\n", item, getattr(error, "pos", item))
            fault = getattr(error, "msg", error)
            raise CmposError(located(file.path, line, f"not a JSON array: {fault}")) from None
        yield line, text[item:start].replace("\n", " ") + "\n"
        line += text.count("\n", item, start)


def _topped_up(text: str, pieces: Iterator[str]) -> str:
    """Enough more text to hold the longest record that is allowed."""
    parts, size = [text], 0
    while size < MAX_LINE_LENGTH and (piece := next(pieces, "")):
        parts.append(piece)
        size += len(piece)
    return "".join(parts)


def _json_value(value: Any) -> str:
    if isinstance(value, str):
        return encode_basestring(value)
    return str(value) if type(value) is int else to_json(value)


def _objects(columns: dict[str, Column], opening: str, closing: str) -> list[str]:
    """The pieces of a JSON object for each row. Each distinct value is encoded only once."""
    pieces = np.empty((len(next(iter(columns.values())).codes), len(columns)), object)
    for place, (name, (values, codes)) in enumerate(columns.items()):
        before = f"{',' if place else opening}{encode_basestring(name)}:"
        after = closing if place == len(columns) - 1 else ""
        members = [f"{before}{value}{after}" for value in map(_json_value, values.tolist())]
        pieces[:, place] = objects(members).take(codes)
    return pieces.ravel().tolist()


def added_members(batch: Batch, columns: Sequence[str]) -> list[str]:
    """What tagging adds to each record, as JSON: `"main_lang":...,"tokens":[...]`."""
    names = [name for name in columns if not COLUMNS[name].per_post]
    pieces = _objects({name: batch[name] for name in names}, ",{", "}")
    bounds = pairwise((batch.post_bounds * len(names)).tolist())
    members = [f'"tokens":[{"".join(pieces[start:end])[1:]}]' for start, end in bounds]
    for name in reversed([name for name in columns if name not in names]):
        values = batch[name].map(_json_value).tolist()
        members = [f'"{name}":{value},{rest}' for value, rest in zip(values, members, strict=True)]
    return members


class JsonlWriter(TableWriter):
    @property
    def needs_fields(self) -> bool:  # type: ignore[override]
        return self.per_token

    def render(self, posts: Sequence[Post], batch: Batch) -> bytes:
        if self.per_token:
            cells = dict(zip(self.headings(), self.cells(posts, batch), strict=True))
            return encode("".join(_objects(cells, "{", "}\n")))
        added, lines = {"tokens", *(name for name in self.columns if COLUMNS[name].per_post)}, []
        for post, members in zip(posts, added_members(batch, self.columns), strict=True):
            if not added.isdisjoint(record := post.record()):
                raise clash(min(added.intersection(record)))
            if post.token_fields:
                ours = json.loads(f"{{{members}}}")
                ours["tokens"] = list(map(or_, ours["tokens"], post.token_fields))
                members = to_json(ours)[1:-1]
            lines.append(f"{to_json(record)[:-1]},{members}}}\n")
        return encode("".join(lines))
