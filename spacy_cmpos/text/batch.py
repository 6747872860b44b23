"""The batch: some posts cut into tokens, and the columns that taggers add for them."""

from collections.abc import Callable, Collection, Sequence
from itertools import pairwise
from typing import Any, NamedTuple, TypeVar

import numpy as np

from spacy_cmpos.support.arrays import Array, bounds_of, code_points, run_numbers
from spacy_cmpos.text.columns import COLUMNS, LANG, MAIN_LANG, POST, TEXT, Column
from spacy_cmpos.text.mixing import Mixing

Derived = TypeVar("Derived")


class Spans(NamedTuple):
    """Tokens as ranges of an array of code points."""

    codes: Array
    starts: Array
    ends: Array

    def replaced(self, places: Array, others: "Spans") -> "Spans":
        """These spans, with `others` at the `places`."""
        if len(places) == len(self.starts):
            return others
        starts, ends, size = self.starts.copy(), self.ends.copy(), len(self.codes)
        starts[places], ends[places] = others.starts + size, others.ends + size
        return Spans(np.concatenate([self.codes, others.codes]), starts, ends)


def spans_of(tokens: Sequence[str]) -> Spans:
    codes = code_points("\0".join(["", *tokens, ""]))
    separators = (codes == 0).nonzero()[0]
    if len(separators) != len(tokens) + 1:  # A token holds the separator.
        separators = bounds_of(len(token) + 1 for token in tokens)
    return Spans(codes, separators[:-1] + 1, separators[1:])


class Batch:
    """The tokens of all its posts are laid end to end.

    Post i has the tokens from `post_bounds[i]` to `post_bounds[i + 1]`. A post is one sentence,
    unless `sentence_bounds` is set to cut it finer.
    """

    def __init__(self, tokens: Sequence[str], lengths: Sequence[int]) -> None:
        self.tokens = tokens
        self._set_bounds(bounds_of(lengths))

    def _set_bounds(self, post_bounds: Array) -> None:
        self.post_bounds = self.sentence_bounds = post_bounds
        self._length = int(post_bounds[-1])
        self.columns: dict[str, Column] = {}
        self.wanted: Collection[str] = ()  # A column that costs extra is added only if it is here.
        self.first_post = 0  # Its number in the whole stream.
        self._derived: dict[Any, Any] = {}

    def without_columns(self) -> "Batch":
        """A batch of the same tokens, which shares what has been derived from them."""
        twin = object.__new__(type(self))
        twin.__dict__ = {**self.__dict__, "columns": {}}
        return twin

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, name: str) -> Column:
        """A column. One that no tagger has added is None throughout."""
        if name in self.columns:
            return self.columns[name]
        if name == TEXT:
            return self.derive(type(self).text_column)
        if name == MAIN_LANG:
            return self.mixing.main_languages
        return Column(np.array([None]), np.zeros(len(self), np.uint8))

    def for_tokens(self, name: str) -> Column:
        """A column with an item for each token, even one that has a value for each post."""
        if name == POST:
            numbers = np.arange(len(self.post_bounds) - 1) + self.first_post
            return Column(numbers, run_numbers(self.post_bounds))
        values, codes = self[name]
        return Column(
            values, codes[run_numbers(self.post_bounds)] if COLUMNS[name].per_post else codes
        )

    def text_column(self) -> Column:
        return Column.of(self.tokens)

    @property
    def spans(self) -> Spans:
        return self.derive(type(self).token_spans)

    def token_spans(self) -> Spans:
        return spans_of(self.tokens)

    @property
    def mixing(self) -> Mixing:
        return Mixing(self[LANG], self.post_bounds)

    def tokens_at(self, places: Array) -> list[str]:
        return list(map(self.tokens.__getitem__, places.tolist()))

    def derive(self, function: Callable[..., Derived], *arguments: Any) -> Derived:
        """`function(self, *arguments)`, worked out once for all the taggers that need it.

        It may read the tokens and their bounds, but no column that a tagger adds.
        """
        key = function, arguments
        if (found := self._derived.get(key)) is None:
            found = self._derived[key] = function(self, *arguments)
        return found

    def by_post(self, items: list[Any]) -> list[list[Any]]:
        """Cut a list with an item for each token into a list for each post."""
        return [items[start:end] for start, end in pairwise(self.post_bounds.tolist())]
