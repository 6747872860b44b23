"""The adapter between Docs and columns."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from spacy.attrs import IDS, IDX, ORTH, SENT_START
from spacy.strings import StringStore
from spacy.tokens import Doc

from spacy_cmpos.documents.extensions import Extension
from spacy_cmpos.support.arrays import Array
from spacy_cmpos.support.batching import flatten
from spacy_cmpos.text.batch import Batch
from spacy_cmpos.text.columns import COLUMNS, Column

Extensions = Mapping[str, Extension]
_LAYOUT = [ORTH, IDX, SENT_START]


def extensions_for(names: Sequence[str], **renamed: str) -> dict[str, Extension]:
    """The extension of each of these columns that lives in one, under its usual name or another."""
    usual = {name: COLUMNS[name].extension for name in names}
    return {name: Extension(renamed.get(name, own), name) for name, own in usual.items() if own}


class DocBatch:
    """Some Docs and a batch of their tokens, whitespace included.

    It holds no Token objects: so many live ones set off the garbage collector, which doubles the
    cost.
    """

    def __init__(self, docs: Sequence[Doc], extensions: Extensions) -> None:
        self.extensions = extensions
        self._parts: list[tuple[Doc, slice, list[int]]] = []  # With its tokens' character offsets.
        tokens: list[str] = []
        sentence_starts: list[int] = []
        for doc in docs:
            orths, offsets, starts = doc.to_array(_LAYOUT).T.tolist()
            self._parts.append((doc, slice(len(tokens), len(tokens) + len(orths)), offsets))
            if 1 in starts[1:]:
                sentence_starts += [i for i, start in enumerate(starts, len(tokens)) if start == 1]
            tokens += map(doc.vocab.strings.__getitem__, orths)
        self.batch = Batch(tokens, list(map(len, docs)))
        if sentence_starts:
            self.batch.sentence_bounds = np.union1d(self.batch.post_bounds, sentence_starts)

    def starts(self) -> Array:
        """Each token's offset in its Doc's text."""
        return np.array(flatten(offsets for _, _, offsets in self._parts), np.int64)

    def read(self, names: Sequence[str]) -> None:
        """Give the batch these columns, where the Docs have any value for them."""
        for name in names:
            items: list[Any] = []
            for doc, _, offsets in self._parts:
                if name in self.extensions:
                    items += self.extensions[name].read(doc, offsets)
                else:
                    ids = doc.to_array(_attribute(name)).tolist()
                    items += map(doc.vocab.strings.__getitem__, ids)
            if any(items):
                self.batch.columns[name] = Column.of(items)

    def write(self, names: Sequence[str], overwrite: bool = True) -> None:
        """Without `overwrite`, attributes that are set stay, as do all where the first is set."""
        for name in filter(self.extensions.__contains__, names):
            items = self.batch[name].tolist()
            for doc, part, offsets in self._parts:
                self.extensions[name].write(doc, offsets, items[part])
        if names := [name for name in names if COLUMNS[name].attribute]:
            self._write_attributes(names, overwrite)

    def _write_attributes(self, names: Sequence[str], overwrite: bool) -> None:
        attributes, strings = list(map(_attribute, names)), None
        for doc, part, _ in self._parts:
            if doc.vocab.strings is not strings:
                strings = doc.vocab.strings
                ids = np.stack([_ids(self.batch[name], strings) for name in names], axis=1)
            new: Any = ids[part]  # spaCy declares a narrower type than it takes.
            if not overwrite:
                old = doc.to_array(attributes).reshape(new.shape)
                new = np.where((old != 0) | (old[:, :1] != 0), old, new)
            doc.from_array(attributes, new)


def _attribute(name: str) -> Any:
    return IDS[COLUMNS[name].attribute]


def _ids(column: Column, strings: StringStore) -> Array:
    if column.values.dtype != object:
        return column.toarray().astype(np.uint64)
    ids = [strings.add(value or "") for value in column.values.tolist()]
    return np.array(ids, np.uint64).take(column.codes)
