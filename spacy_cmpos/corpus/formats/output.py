"""Choosing a writer, and telling it what it must know before it starts."""

import datetime
import pickle
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, BinaryIO

from spacy_cmpos.corpus.batches import batch_of
from spacy_cmpos.corpus.formats.table import BY_SUFFIX, FORMATS, OUTPUT_FORMATS, Format
from spacy_cmpos.corpus.formats.writer import Writer
from spacy_cmpos.corpus.post import LABELS, Post
from spacy_cmpos.errors import CmposError
from spacy_cmpos.support.batching import batched
from spacy_cmpos.support.files import plain_suffix
from spacy_cmpos.text.columns import END, START, TEXT

_NOT_WRITTEN = (".xls", ".ods", ".zip", ".bz2", ".xz")


def output_format(name: str | None, target: Path | None, default: str, as_table: bool) -> Format:
    """By name, else by suffix. A .tsv is a table if `as_table`, and otherwise a column file."""
    suffix = plain_suffix(target) if target else ""
    if not name and suffix in _NOT_WRITTEN:
        raise CmposError(f"cannot write {suffix} files; write .xlsx, .csv or .jsonl, or add .gz")
    if not name and (suffix == ".txt" or (suffix == ".tsv" and not as_table)):
        name = "columns"
    name = name or BY_SUFFIX.get(suffix, FORMATS[default]).name
    if name not in OUTPUT_FORMATS:
        raise CmposError(f"--output-format is one of {', '.join(OUTPUT_FORMATS)}, not {name!r}")
    return FORMATS[name]


def prepared(
    writer: Writer, posts: Iterable[Post], field_types: dict[str, Any] | None
) -> tuple[Writer, Iterable[Post]]:
    """The writer with its fields, and the posts. If need be, they are all read first, to a file."""
    if not writer.has_limits and (field_types is not None or not writer.needs_fields):
        return replace(writer, fields=field_types or {}), posts
    types: dict[str, set[type]] = defaultdict(set)
    spool = TemporaryFile()  # noqa: SIM115 (closed by `_replayed`)
    for group in batched(writer.checked(posts), Post.size):
        for post in group:
            for name, value in post.record().items():
                types[name].add(_type_of(value))
        pickle.dump(group, spool)
    fields = field_types or {name: _common_type(seen) for name, seen in types.items()}
    return replace(writer, fields=fields or {TEXT: str}), _replayed(spool)


def _type_of(value: Any) -> type:
    too_large = isinstance(value, int) and abs(value) >= 2**63
    return str if too_large else type(value)


def _common_type(types: set[type]) -> type:
    """Values of mixed types are written as text."""
    types = types - {type(None)}
    if types == {int, float}:
        return float
    return types.pop() if len(types) == 1 and types <= _PLAIN_TYPES else str


_PLAIN_TYPES = {int, float, bool, datetime.date, datetime.datetime}


def _replayed(spool: Any) -> Iterator[Post]:
    with spool:
        end = spool.tell()
        spool.seek(0)
        while spool.tell() < end:
            yield from pickle.load(spool)


def write_corpus(format: Format, posts: Sequence[Post], stream: BinaryIO) -> None:
    """Write posts with the labels that they have."""
    writer, posts_again = prepared(format.make_writer((TEXT, START, END, *LABELS)), posts, None)
    groups = batched(posts_again, Post.size)
    writer.write((writer.render(g, batch_of(g, list(LABELS))) for g in groups), stream)
