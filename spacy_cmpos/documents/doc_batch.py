"""The adapter between Docs and columns."""

from array import array
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import numpy as np
from spacy.attrs import IDS, IDX, ORTH, SENT_START
from spacy.strings import StringStore
from spacy.tokens import Doc

from spacy_cmpos.documents.extensions import Extension
from spacy_cmpos.support.arrays import Array
from spacy_cmpos.text.batch import Batch
from spacy_cmpos.text.columns import COLUMNS, Column

Extensions = Mapping[str, Extension]
_ATTRIBUTES = {name: IDS[info.attribute] for name, info in COLUMNS.items() if info.attribute}
_LABELS = {name for name, info in COLUMNS.items() if info.type is not int}
_LAYOUT: list[Any] = [ORTH, IDX, SENT_START]
MAX_SHARED_TOKENS = 20_000


def extensions_for(names: Sequence[str], **renamed: str) -> dict[str, Extension]:
    """The extension of each of these columns that lives in one, under its usual name or another."""
    usual = {name: COLUMNS[name].extension for name in names}
    return {name: Extension(renamed.get(name, own), name) for name, own in usual.items() if own}


class _Layout:
    """Some Docs' tokens and boundaries, with all that taggers derive from them."""

    # A pipeline's components see the same Docs in turn, so each but the first finds the work done.
    latest: ClassVar["_Layout | None"] = None

    def __init__(self, docs: Sequence[Doc], rows: Array, key: tuple[bytes, list[int]]) -> None:
        self.key = key
        orths, self.offsets, starts = rows[:, : len(_LAYOUT)].T.tolist()
        tokens: list[str] = []
        self.parts: list[slice] = []
        has_sentences = False
        for doc, length in zip(docs, key[1], strict=True):
            self.parts.append(part := slice(len(tokens), len(tokens) + length))
            has_sentences |= 1 in starts[part][1:]
            tokens += map(doc.vocab.strings.__getitem__, orths[part])
        self.batch = Batch(tokens, key[1])
        if has_sentences:
            self.batch.sentence_bounds = np.union1d(
                self.batch.post_bounds, np.flatnonzero(rows[:, 2] == 1)
            )
        # By extension: the column last written, and the entries that it made in each Doc.
        self.written: dict[str, tuple[Column, list[dict[Any, Any]]]] = {}

    @classmethod
    def of(cls, docs: Sequence[Doc], rows: Array) -> "_Layout":
        key, layout = (rows[:, : len(_LAYOUT)].tobytes(), list(map(len, docs))), cls.latest
        if not layout or layout.key != key:
            layout = cls(docs, rows, key)
            cls.latest = layout if len(rows) <= MAX_SHARED_TOKENS else None
        return layout


class DocBatch:
    """One or more Docs, and a batch of their tokens, whitespace included.

    The batch gets each of the columns `names` for which the Docs have any value. No Token object is
    made: so many live ones set off the garbage collector, which doubles the cost.
    """

    def __init__(
        self, docs: Sequence[Doc], extensions: Extensions, names: Sequence[str] = ()
    ) -> None:
        self.docs, self.extensions = docs, extensions
        attributes = _LAYOUT + [_ATTRIBUTES[name] for name in names if name in _ATTRIBUTES]
        arrays = [doc.to_array(attributes) for doc in docs]
        self._rows = arrays[0] if len(arrays) == 1 else np.concatenate(arrays)
        self._attributes, self._layout = attributes, _Layout.of(docs, self._rows)
        self.batch = self._layout.batch.without_columns()
        for name in filter(_LABELS.__contains__, names):
            column = (
                self._read_attribute(name) if name in _ATTRIBUTES else self._read_extension(name)
            )
            if column and any(column.values):
                self.batch.columns[name] = column

    def starts(self) -> Array:
        """Each token's offset in its Doc's text."""
        return self._rows[:, 1].astype(np.int64)

    def _read_attribute(self, name: str) -> Column:
        column = Column.of(self._rows[:, self._attributes.index(_ATTRIBUTES[name])].tolist())
        first, *others = {id(doc.vocab): doc.vocab.strings for doc in self.docs}.values()
        if not others:
            return column.map(first.__getitem__)
        return column.map(lambda key: next(s[key] for s in (first, *others) if key in s))

    def _read_extension(self, name: str) -> Column | None:
        extension, layout = self.extensions[name], self._layout
        if extension.is_plain():
            column, entries = layout.written.get(extension.name, (None, None))
            user_data = [doc.user_data for doc in self.docs]
            if not any(user_data):
                return None
            if user_data == entries:
                return column
        items: list[Any] = []
        for doc, part in zip(self.docs, layout.parts, strict=True):
            items += extension.read(doc, layout.offsets[part])
        return Column.of(items)

    def write(self, names: Sequence[str], overwrite: bool = True) -> None:
        """Without `overwrite`, attributes that are set stay, as do all where the first is set."""
        layout = self._layout
        for name in filter(self.extensions.__contains__, names):
            extension, column = self.extensions[name], self.batch[name]
            entries = extension.write(self.docs, layout.offsets, column.tolist())
            layout.written[extension.name] = column, entries
        if names := [name for name in names if name in _ATTRIBUTES]:
            self._write_attributes(names, overwrite)

    def _write_attributes(self, names: Sequence[str], overwrite: bool) -> None:
        attributes, vocab = [_ATTRIBUTES[name] for name in names], None
        for doc, part in zip(self.docs, self._layout.parts, strict=True):
            if doc.vocab is not vocab:
                vocab = doc.vocab
                ids: Any = np.empty((len(self._rows), len(names)), np.uint64)
                for place, name in enumerate(names):
                    ids[:, place] = _ids(self.batch[name], vocab.strings)
                if not overwrite:
                    old: Any = self._rows.take(
                        list(map(self._attributes.index, attributes)), axis=1
                    )
                    ids = np.where(old | old[:, :1], old, ids)
            doc.from_array(attributes, ids[part])


def _ids(column: Column, strings: StringStore) -> Any:
    values, codes = column
    if values.dtype != object:
        return values.astype(np.uint64).take(codes)
    if len(codes) < len(values):
        return array("Q", [strings.add(item or "") for item in column.tolist()])
    return np.frombuffer(
        array("Q", [strings.add(value or "") for value in values.tolist()]), np.uint64
    ).take(codes)
