"""A batch of Docs as one flat list of tokens."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from spacy.tokens import Doc, Token

from spacy_cmpos.batching import flatten
from spacy_cmpos.extensions import Extension


class DocBatch:
    def __init__(self, docs: Sequence[Doc]) -> None:
        self.by_doc = [list(doc) for doc in docs if doc]
        self.tokens: list[Token] = flatten(self.by_doc)
        self.words = [token.orth_ for token in self.tokens]

    def doc_lengths(self) -> list[int]:
        return list(map(len, self.by_doc))

    def sentence_lengths(self) -> list[int]:
        starts = [i for i, token in enumerate(self.tokens) if token.is_sent_start or not token.i]
        if len(starts) == len(self.by_doc):
            return self.doc_lengths()
        return [end - start for start, end in pairwise([*starts, len(self.tokens)])]

    def read(self, extension: Extension) -> list[Any] | None:
        rows = list(map(extension.read, self.by_doc))
        if not any(rows):
            return None
        return flatten(
            row or [None] * len(tokens) for row, tokens in zip(rows, self.by_doc, strict=True)
        )

    def write(self, extension: Extension, values: list[Any]) -> None:
        remaining = iter(values)
        for tokens in self.by_doc:
            extension.write(tokens, remaining)
