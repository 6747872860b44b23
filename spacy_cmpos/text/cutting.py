"""Cutting many texts at once, with a kernel for the common tokens.

The kernel reads a chunk, which is the text between two spaces, only if it is plainly made of words,
stops and emoji. It leaves any other to the rules in `tokens`. A property test holds the two equal.
"""

from collections.abc import Sequence
from functools import cache, cached_property
from itertools import chain

import numpy as np
import regex

from spacy_cmpos.kernels.compiling import kernel, subkernel
from spacy_cmpos.support.arrays import Array, bounds_of, code_points, run_numbers
from spacy_cmpos.text.batch import Batch, Spans
from spacy_cmpos.text.columns import END, START, TEXT, Column
from spacy_cmpos.text.interning import distinct_spans
from spacy_cmpos.text.tokens import (
    PICTURE,
    STOPS,
    cut_chunk,
    with_markup_joined,
    without_surrogates,
)

OTHER, SPACE, LETTER, DIGIT, STOP, PICTURE_START, PICTURE_PART, SIGN = range(8)
_CLASSES = {
    SPACE: r"[ \t\r\n\xa0]",
    LETTER: r"[A-Za-z]|(?=[\u0900-\u0d7f])[\p{L}\p{M}]",
    DIGIT: "[0-9]",
    STOP: f"[{STOPS}]",
    PICTURE_START: rf"(?![\p{{L}}\p{{Alphabetic}}])[{PICTURE}]",
    PICTURE_PART: r"[\u200d\ufe0f]",
    SIGN: "[#@]",
}
_RANGES = [range(0x100), range(0x900, 0xD80), range(0x2000, 0x2C00), range(0x1F000, 0x1FB00)]
FULL_STOP, ASCII = ord("."), 128
LONGEST_TITLE = 6  # A longer word before a full stop is no title or initial.


@cache
def _classes() -> Array:
    """The class of each code point. The last entry stands for all later ones."""
    known = "".join(map(chr, chain(*_RANGES, [0xFE0F])))
    classes = np.zeros(_RANGES[-1].stop + 1, np.uint8)
    for number, pattern in _CLASSES.items():
        classes[list(map(ord, regex.findall(pattern, known)))] = number
    return classes


class CutBatch(Batch):
    """A batch of raw texts. Its tokens are spans, and become strings only if they are asked for."""

    def __init__(self, texts: Sequence[str]) -> None:
        self.text = " ".join([*texts, ""])
        codes, offsets = code_points(self.text), bounds_of(len(text) + 1 for text in texts)
        if (codes >> 11 == 0xD800 >> 11).any():
            self.text = without_surrogates(self.text)
            codes = code_points(self.text)
        joined = " ".join([*map(with_markup_joined, texts), ""]) if "<" in self.text else self.text
        joined = joined if joined is self.text else without_surrogates(joined)
        starts, ends = _cut(joined, codes if joined == self.text else code_points(joined))
        self._set_bounds(np.searchsorted(starts, offsets))
        self._spans = Spans(codes, starts, ends)
        own_offsets = offsets[run_numbers(self.post_bounds)]
        self.columns[START] = Column.of_offsets(starts - own_offsets)
        self.columns[END] = Column.of_offsets(ends - own_offsets)

    @cached_property
    def tokens(self) -> list[str]:  # type: ignore[override]
        return self[TEXT].tolist()

    def token_spans(self) -> Spans:
        return self._spans

    def tokens_at(self, places: Array) -> list[str]:
        starts, ends = self.spans.starts[places].tolist(), self.spans.ends[places].tolist()
        return [self.text[start:end] for start, end in zip(starts, ends, strict=True)]

    def text_column(self) -> Column:
        return distinct_spans(self.spans)


def _cut(text: str, codes: Array) -> tuple[Array, Array]:
    spans, hard = np.empty((2, len(codes)), np.int64), np.empty((len(codes) // 2 + 1, 2), np.int64)
    count, hard_count = _cut_plain_chunks(codes, _classes(), spans, hard)
    found = [
        start + offset
        for start, end in hard[:hard_count].tolist()
        for span in cut_chunk(text[start:end])
        for offset in span
    ]
    # Tokens do not overlap, so the starts and the ends each sort into the same order.
    starts, ends = (
        np.concatenate([spans[i, :count], np.array(found[i::2], np.int64)]) for i in (0, 1)
    )
    return np.sort(starts, kind="stable"), np.sort(ends, kind="stable")


@subkernel
def _class_at(codes: Array, classes: Array, place: int) -> int:
    return classes[np.uint64(min(codes[np.uint64(place)], len(classes) - 1))]


@subkernel
def _end_of_run(codes: Array, classes: Array, place: int, one: int, other: int) -> int:
    while True:
        own = _class_at(codes, classes, place)
        if own != one and own != other:
            return place
        place += 1


@subkernel
def _plain_token_end(codes: Array, classes: Array, start: int, previous_start: int) -> int:
    """Where the token from `start` ends, or -1 if only the rules can tell."""
    own = _class_at(codes, classes, start)
    if own == SIGN and previous_start < 0:  # A hashtag or a mention, if it fills its chunk.
        end = _end_of_run(codes, classes, start + 1, LETTER, DIGIT)
        return end if end > start + 1 and _class_at(codes, classes, end) == SPACE else -1
    if own in (LETTER, DIGIT):
        return _end_of_run(codes, classes, start, LETTER, DIGIT)
    if own == PICTURE_START:
        return _end_of_run(codes, classes, start, PICTURE_START, PICTURE_PART)
    if own != STOP:
        return -1
    end = _end_of_run(codes, classes, start, STOP, STOP)
    if previous_start < 0:
        return end
    after, is_dot = _class_at(codes, classes, end), codes[start] == FULL_STOP
    joins = end == start + 1 and (after == DIGIT or (is_dot and after == LETTER))  # 1,500 or a.in
    may_be_title = codes[previous_start] >= ASCII and start - previous_start <= LONGEST_TITLE
    return -1 if joins or (is_dot and may_be_title) else end


@kernel
def _cut_plain_chunks(codes: Array, classes: Array, spans: Array, hard: Array) -> tuple[int, int]:
    """Put plain chunks' tokens in `spans`, and other chunks in `hard`. `codes` ends in a space."""
    place = count = hard_count = 0
    while place < len(codes):
        chunk_start, first, previous = place, count, -1
        while place >= 0 and _class_at(codes, classes, place) != SPACE:
            end = _plain_token_end(codes, classes, place, previous)
            spans[0, count], spans[1, count] = place, end
            previous, place, count = place, end, count + 1
        if place < 0:
            place, count = chunk_start, first
            while _class_at(codes, classes, place) != SPACE:
                place += 1
            hard[hard_count, 0], hard[hard_count, 1] = chunk_start, place
            hard_count += 1
        place += 1
    return count, hard_count
