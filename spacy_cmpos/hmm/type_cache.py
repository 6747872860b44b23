"""A bounded store of what each word type adds to the scores, so that a type is scored once."""

import numpy as np

from spacy_cmpos.compiling import Array, int64, kernel
from spacy_cmpos.hmm.traits import SHARED_TRAITS
from spacy_cmpos.text.hashing import mix

CACHE_BYTES = 48_000_000
MAX_TYPES = 2**17


class TypeCache:
    """A type is a word as typed, with its language. A cache that runs out of room is emptied."""

    def __init__(self, row_width: int, capacity: int | None = None) -> None:
        self.capacity = capacity or min(MAX_TYPES, CACHE_BYTES // (2 * row_width))
        self.rows = np.empty((self.capacity, row_width), np.int16)
        self.traits = np.empty((self.capacity, SHARED_TRAITS), np.int64)
        self._keys = np.empty(self.capacity, np.int64)
        self._slots = np.zeros(2 ** (2 * self.capacity - 1).bit_length(), np.int32)
        self.used = 0

    def clear(self) -> None:
        self._slots.fill(0)
        self.used = 0

    def assign(self, hashes: Array, languages: Array) -> tuple[Array, Array]:
        """Each word's row, and the words that took new rows, which are the last ones in use."""
        if self.used + len(hashes) > self.capacity:
            self.clear()
        types, new_words = np.empty_like(hashes), np.empty_like(hashes)
        count = _assign(hashes, languages, self._slots, self._keys, self.used, types, new_words)
        self.used += count
        return types, new_words[:count]


@kernel
def _assign(
    hashes: Array,
    languages: Array,
    slots: Array,
    keys: Array,
    used: int,
    types: Array,
    new_words: Array,
) -> int:
    """`slots` is an open-addressed table of rows, counted from 1."""
    mask = len(slots) - 1
    count = 0
    for word in range(len(hashes)):
        key = mix(hashes[word], int64(languages[word]))
        slot = key & mask
        while slots[slot] and keys[slots[slot] - 1] != key:
            slot = (slot + 1) & mask
        if not slots[slot]:
            keys[used + count], new_words[count] = key, word
            count += 1
            slots[slot] = used + count
        types[word] = slots[slot] - 1
    return count
