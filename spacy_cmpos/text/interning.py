"""Turning spans of code points into a column, with one string for each distinct span."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from spacy_cmpos.kernels.compiling import kernel, subkernel
from spacy_cmpos.kernels.hashing import hash_codes
from spacy_cmpos.support.arrays import Array, objects
from spacy_cmpos.text.batch import Spans
from spacy_cmpos.text.columns import Column

SEPARATOR = 0  # Hardly any token holds one.


def distinct_spans(spans: Spans, change: Callable[[str], str] = str) -> Column:
    """`change` is applied to the strings, many at a time."""
    count = len(spans.starts)
    slots = np.zeros(2 ** (2 * count).bit_length(), np.int32)
    numbers, bounds = np.empty(count, np.int64), np.zeros(count + 1, np.int64)
    joined = np.empty(len(spans.codes) + count, np.int32)
    distinct = _intern(*spans, slots, numbers, bounds, joined)
    text = joined[: bounds[distinct]].tobytes().decode("utf-32-le", "surrogatepass")
    values = change(text).split("\0")[:-1]
    if len(values) != distinct:
        values = [
            change(text[start : end - 1])
            for start, end in pairwise(bounds[: distinct + 1].tolist())
        ]
    return Column(objects(values), numbers)


@subkernel
def _same(codes: Array, start: int, end: int, joined: Array, bounds: Array, number: int) -> bool:
    offset = bounds[number]
    same = bounds[number + 1] - 1 - offset == end - start
    for step in range((end - start) * same):
        same &= codes[np.uint64(start + step)] == joined[np.uint64(offset + step)]
    return same


@kernel
def _intern(
    codes: Array,
    starts: Array,
    ends: Array,
    slots: Array,
    numbers: Array,
    bounds: Array,
    joined: Array,
) -> int:
    """Number the spans, and copy each new one to `joined`. `slots` is an empty hash table."""
    distinct, mask = 0, len(slots) - 1
    for span in range(len(starts)):
        start, end = starts[span], ends[span]
        slot = hash_codes(codes, start, end) >> 32 & mask
        while slots[slot] and not _same(codes, start, end, joined, bounds, slots[slot] - 1):
            slot = (slot + 1) & mask
        if not slots[slot]:
            offset = bounds[distinct]
            for step in range(end - start):
                joined[np.uint64(offset + step)] = codes[np.uint64(start + step)]
            joined[offset + end - start] = SEPARATOR
            distinct += 1
            slots[slot], bounds[distinct] = distinct, offset + end - start + 1
        numbers[span] = slots[slot] - 1
    return distinct
