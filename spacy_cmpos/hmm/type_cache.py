"""A bounded store of what each word type adds to the scores, so that a type is scored once.

A batch is scored in one kernel call, which holds the GIL, so threads may share a cache.
"""

from typing import NamedTuple

import numpy as np

from spacy_cmpos.compiling import Array, int64, subkernel
from spacy_cmpos.hmm.lanes import LANES, add_block
from spacy_cmpos.hmm.traits import SHARED_TRAITS, Lexis, describe_word
from spacy_cmpos.text.batch import HASH, SENTENCE, Batch
from spacy_cmpos.text.hashing import mix

CACHE_BYTES = 48_000_000
MAX_TYPES = 2**17
CHUNK = 128  # Words are admitted, and new types scored, this many at a time.


class TypeCache(NamedTuple):
    """A type is a word as typed, with its language. A cache that runs out of room is emptied."""

    slots: Array  # int32: open-addressed rows, counted from 1; last, the number of rows in use
    entries: Array  # int64 (types, SHARED_TRAITS + 1): a type's shared traits, then its key
    rows: Array  # int16 (types, row width)
    new_traits: Array  # int64 (CHUNK, traits): of the types just admitted


def empty_cache(row_width: int, trait_count: int) -> TypeCache:
    capacity = min(MAX_TYPES, CACHE_BYTES // (2 * row_width))
    return TypeCache(
        np.zeros(2 ** (2 * capacity - 1).bit_length() + 1, np.int32),
        np.empty((capacity, SHARED_TRAITS + 1), np.int64),
        np.empty((capacity, row_width), np.int16),
        np.empty((CHUNK, trait_count), np.int64),
    )


@subkernel
def _slot_of(cache: TypeCache, key: int) -> int:
    mask = len(cache.slots) - 2
    slot = key & mask
    while cache.slots[slot] and cache.entries[cache.slots[slot] - 1, SHARED_TRAITS] != key:
        slot = (slot + 1) & mask
    return slot


@subkernel
def admit(
    cache: TypeCache, lexis: Lexis, batch: Batch, languages: Array, first: int, seen: Array
) -> tuple[int, int]:
    """Find the types of a chunk of words. Returns the range of the new ones' rows, still zero.

    Each word's row of `seen` gets its shared traits, and then its type.
    """
    slots, entries, rows, new_traits = cache
    if slots[-1] + CHUNK > len(rows):
        for slot in range(len(slots)):
            slots[slot] = 0
    start = used = int64(slots[-1])
    for word in range(first, min(first + CHUNK, len(seen))):
        key = mix(batch.words[word, HASH], int64(languages[word]))
        slot = _slot_of(cache, key)
        if not slots[slot]:
            describe_word(batch, word, languages[word], lexis, new_traits[used - start])
            for trait in range(SHARED_TRAITS):
                entries[used, trait] = new_traits[used - start, trait]
            for cell in range(rows.shape[1]):
                rows[used, cell] = 0
            entries[used, SHARED_TRAITS] = key
            used += 1
            slots[slot] = used
        seen[word, SHARED_TRAITS] = row = slots[slot] - 1
        for trait in range(SHARED_TRAITS):
            seen[word, trait] = entries[row, trait]
    slots[-1] = used
    return start, used


@subkernel
def add_rows(rows: Array, batch: Batch, first: int, seen: Array, scores: Array) -> None:
    """Add a chunk's rows to the scores, each centred on its word and cut at its sentence's ends."""
    row_width, width = rows.shape[1], scores.shape[1]
    for word in range(first, min(first + CHUNK, len(seen))):
        sentence = batch.words[word, SENTENCE]
        start, end = batch.sentence_bounds[sentence], batch.sentence_bounds[sentence + 1]
        origin = word * width - (row_width - width) // 2
        shift = seen[word, SHARED_TRAITS] * row_width - origin
        for cell in range(max(origin, start * width), min(origin + row_width, end * width), LANES):
            add_block(scores, cell, rows, cell + shift)
