"""Reading a batch of Docs through arrays: Token objects would cost more than the tagging."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
from spacy.attrs import IDX, ORTH, POS, SENT_START, TAG
from spacy.tokens import Doc

from spacy_cmpos.extensions import Extension

_ATTRIBUTES = [ORTH, IDX, SENT_START, TAG, POS]
_NO_TOKENS = np.empty((0, len(_ATTRIBUTES)), np.uint64)


class DocBatch:
    def __init__(self, docs: Sequence[Doc]) -> None:
        self.docs = docs
        self.lengths = [len(doc) for doc in docs]
        self.bounds = list(accumulate(self.lengths, initial=0))
        arrays = [doc.to_array(_ATTRIBUTES) if len(doc) else _NO_TOKENS for doc in docs]
        table = arrays[0] if len(docs) == 1 else np.concatenate(arrays)
        self._sentence_starts = table[:, 2]
        self.tags_and_pos = table[:, 3:]
        self._offsets = table[:, 1].tolist()
        orths = table[:, 0].tolist()
        self.words: list[str] = []
        for doc, part in self.parts():
            self.words += map(doc.vocab.strings.__getitem__, orths[part])

    def parts(self) -> Iterator[tuple[Doc, slice]]:
        """Each Doc, with its part of any list that covers the batch."""
        return zip(self.docs, map(slice, self.bounds, self.bounds[1:]), strict=False)

    def sentence_lengths(self) -> list[int]:
        starts = (self._sentence_starts == 1).nonzero()[0].tolist()
        return [end - start for start, end in pairwise(sorted({*starts, *self.bounds}))]

    def read(self, extension: Extension) -> list[Any] | None:
        values = None
        for doc, part in self.parts():
            if found := extension.read(doc, self._offsets[part]):
                values = values or [None] * len(self.words)
                values[part] = found
        return values

    def write(self, extension: Extension, values: list[Any]) -> None:
        for doc, part in self.parts():
            extension.write(doc, self._offsets[part], values[part])
