"""A batch of Docs as flat lists.

It holds no Token objects: so many live ones set off the garbage collector, which doubles the cost.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from spacy.attrs import IDX, ORTH, SENT_START
from spacy.tokens import Doc

from spacy_cmpos.extensions import Extension

_ATTRIBUTES = [ORTH, IDX, SENT_START]


class DocBatch:
    def __init__(self, docs: Sequence[Doc]) -> None:
        self.parts: list[tuple[Doc, slice]] = []  # Each Doc with tokens, and its part of the lists.
        self.words: list[str] = []
        self.doc_lengths: list[int] = []
        self.sentence_lengths: list[int] = []
        self._offsets: list[int] = []
        for doc in filter(None, docs):
            orths, offsets, starts = doc.to_array(_ATTRIBUTES).T.tolist()
            self.parts.append((doc, slice(len(self.words), len(self.words) + len(orths))))
            self.words += map(doc.vocab.strings.__getitem__, orths)
            self._offsets += offsets
            self.doc_lengths.append(len(orths))
            self.sentence_lengths += _lengths(starts) if 1 in starts[1:] else (len(orths),)

    def read(self, extension: Extension) -> list[Any] | None:
        values = None
        for doc, part in self.parts:
            if found := extension.read(doc, self._offsets[part]):
                values = values or [None] * len(self.words)
                values[part] = found
        return values

    def write(self, extension: Extension, values: list[Any]) -> None:
        for doc, part in self.parts:
            extension.write(doc, self._offsets[part], values[part])


def _lengths(starts: list[int]) -> list[int]:
    bounds = [i for i, start in enumerate(starts) if start == 1 or i == 0]
    return [end - start for start, end in pairwise([*bounds, len(starts)])]
