"""Columns: what is known of each token, or of each post, in a batch."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import count
from typing import Any, NamedTuple

import numpy as np

from spacy_cmpos.support.arrays import Array, objects
from spacy_cmpos.text.languages import UNIVERSAL
from spacy_cmpos.text.tags import SPACE_POS, SPACE_TAG

TEXT, START, END, LANG, TAG, POS = "text", "start", "end", "lang", "tag", "pos"
NORM, CONFIDENCE, MAIN_LANG, SENT_START = "norm", "confidence", "main_lang", "sent_start"
POST = "post"  # In a table of tokens, the number of each one's post.


class ColumnInfo(NamedTuple):
    """How the adapters store a column. Records and tables call it by its name."""

    type: type
    attribute: str | None = None  # Its place in a Doc: one of spaCy's token attributes,
    extension: str | None = None  # or a token extension.
    heading: str | None = None  # In a table with a row for each post.
    per_post: bool = False  # Whether it has a value for each post, and not for each token.
    blank: Any = None  # Its value for a token that is empty or all whitespace.
    on_request: bool = False  # Whether output leaves it out unless the user asks.

    @property
    def in_docs(self) -> bool:
        return bool(self.attribute or self.extension)


COLUMNS = {
    TEXT: ColumnInfo(str, heading="tokens"),
    START: ColumnInfo(int),
    END: ColumnInfo(int),
    LANG: ColumnInfo(str, extension="lang", heading="token_langs", blank=UNIVERSAL),
    TAG: ColumnInfo(str, attribute="TAG", heading="token_tags", blank=SPACE_TAG),
    POS: ColumnInfo(str, attribute="POS", heading="token_pos", blank=SPACE_POS),
    NORM: ColumnInfo(str, attribute="NORM", heading="token_norms", blank=""),
    CONFIDENCE: ColumnInfo(
        float, extension="tag_confidence", heading="token_confidence", blank=1.0, on_request=True
    ),
    MAIN_LANG: ColumnInfo(str, heading=MAIN_LANG, per_post=True),
    SENT_START: ColumnInfo(int, attribute="SENT_START", on_request=True),
}


def output_columns(**requests: bool) -> tuple[str, ...]:
    """The usual columns, and those that are asked for by name."""
    return tuple(name for name, info in COLUMNS.items() if requests.get(name, not info.on_request))


class Column(NamedTuple):
    """Item i is `values[codes[i]]`, so work on a value is done once, however often it occurs."""

    values: Array
    codes: Array

    @classmethod
    def of(cls, items: Sequence[Any]) -> "Column":
        numbers: dict[Any, int] = defaultdict(count().__next__)
        try:
            codes: Array = np.frombuffer(bytearray(map(numbers.__getitem__, items)), np.uint8)
        except ValueError:  # Bytes are twice as fast, but hold only 256 codes.
            codes = np.fromiter(map(numbers.__getitem__, items), np.int64, len(items))
        return cls(objects(list(numbers)), codes)

    @classmethod
    def of_offsets(cls, offsets: Array) -> "Column":
        return cls(np.arange(offsets.max(initial=0) + 1), offsets)

    def map(self, function: Callable[[Any], Any]) -> "Column":
        return Column(objects(list(map(function, self.values.tolist()))), self.codes)

    def at(self, places: Array, missing: Any = None) -> "Column":
        """The items at `places`, where -1 gives `missing`."""
        codes = np.append(self.codes.astype(np.int64), len(self.values))
        return Column(objects([*self.values.tolist(), missing]), codes[places])

    def look_up(self, number_of: Callable[[Any], int]) -> Array:
        """A number for each item."""
        if len(self.codes) < len(self.values):  # As with one short post.
            return np.array(list(map(number_of, self.tolist())), np.int64)
        return np.array(list(map(number_of, self.values.tolist())), np.int64).take(self.codes)

    def toarray(self) -> Array:
        return self.values.take(self.codes)

    def tolist(self) -> list[Any]:
        return self.values.take(self.codes).tolist()
