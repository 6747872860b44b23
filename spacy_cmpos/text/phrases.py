"""Finding listed words and phrases in a batch, in any case."""

from collections.abc import Callable, Iterator
from typing import Generic, TypeVar

import numpy as np

from spacy_cmpos.text.batch import Batch
from spacy_cmpos.text.canonical import canonical
from spacy_cmpos.text.columns import TEXT
from spacy_cmpos.text.tokens import split_text, visible

Value = TypeVar("Value")


def folded(token: str) -> str:
    return (
        token.lower()
        if token.isascii() and token.isalnum()
        else visible(canonical(token)).casefold()
    )


class PhraseFinder(Generic[Value]):
    """A phrase is matched by its letters, so that "h&m" is found as one token or as three."""

    def __init__(self, fold: Callable[[str], str] = folded) -> None:
        self.fold = fold
        self.values: dict[str, Value] = {}
        self.beginnings: set[str] = set()  # Each run of tokens that starts a phrase.

    def setdefault(self, phrase: str, value: Value) -> Value:
        key = ""
        for token in split_text(phrase)[0]:
            key += self.fold(token)
            self.beginnings.add(key)
        return self.values.setdefault(key, value)

    def find(self, batch: Batch) -> Iterator[tuple[int, int, Value]]:
        """The first token of each match, the token after it, and its value."""
        column = batch[TEXT].map(self.fold)
        starts = np.flatnonzero(column.look_up(self.beginnings.__contains__))
        limits = batch.post_bounds[np.searchsorted(batch.post_bounds, starts, "right")]
        tokens = column.tolist()
        for start, limit in zip(starts.tolist(), limits.tolist(), strict=True):
            key = ""
            for end in range(start, limit):
                key += tokens[end]
                if key not in self.beginnings or (end == start and not key):
                    break
                if tokens[end] and key in self.values:
                    yield start, end + 1, self.values[key]
