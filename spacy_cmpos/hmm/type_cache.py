"""A bounded store of scores by word type, so that a type is scored once, however often it occurs.

A type is a word as typed, with its language. Its row in the store holds what it adds to its own
scores and to those of the words beside it. A batch is scored in one kernel call, which holds the
GIL, so threads may share a store.
"""

from typing import NamedTuple

import numpy as np

from spacy_cmpos.hmm.traits import CONTEXT_TRAITS, Describer, describe_classes, describe_form
from spacy_cmpos.kernels.compiling import int64, subkernel
from spacy_cmpos.kernels.hashing import mix
from spacy_cmpos.kernels.lanes import LANES, add_block
from spacy_cmpos.support.arrays import Array
from spacy_cmpos.text.words import HASH, SENTENCE, Words

CACHE_BYTES = 48_000_000
MAX_TYPES = 2**17
MAX_FORMS = 8192
CHUNK = 128  # Words are admitted, and new types scored, this many at a time.


class TypeCache(NamedTuple):
    """It is emptied when it runs out of room."""

    slots: Array  # int32: open-addressed rows, counted from 1; last, the number of rows in use
    entries: Array  # int64 (types, CONTEXT_TRAITS + 1): a type's context traits, then its key
    rows: Array  # int16 (types, row width)
    new_traits: Array  # int64 (CHUNK, traits): of the types just admitted


class Forms(NamedTuple):
    """The traits from `describe_form` that one tagger has worked out, kept for the next tagger."""

    rows: Array  # int32 (words + 1,): each word's row of `traits`, from 1; last, the rows in use
    traits: Array  # int64 (at most MAX_FORMS, traits)


class Scoring(NamedTuple):
    """What an emission model is given to score a batch."""

    words: Words
    languages: Array  # uint8 (words,)
    describer: Describer
    cache: TypeCache
    forms: Forms
    seen: Array  # int64 (words, CONTEXT_TRAITS + 1): each word's context traits, then its type


def empty_forms(word_count: int, trait_count: int) -> Forms:
    shape = min(word_count, MAX_FORMS), trait_count
    return Forms(np.zeros(word_count + 1, np.int32), np.empty(shape, np.int64))


def empty_cache(row_width: int, trait_count: int) -> TypeCache:
    capacity = min(MAX_TYPES, CACHE_BYTES // (2 * row_width))
    return TypeCache(
        np.zeros(2 ** (2 * capacity - 1).bit_length() + 1, np.int32),
        np.empty((capacity, CONTEXT_TRAITS + 1), np.int64),
        np.empty((capacity, row_width), np.int16),
        np.empty((CHUNK, trait_count), np.int64),
    )


@subkernel
def _slot_of(cache: TypeCache, key: int) -> int:
    mask = len(cache.slots) - 2
    slot = key & mask
    while cache.slots[slot] and cache.entries[cache.slots[slot] - 1, CONTEXT_TRAITS] != key:
        slot = (slot + 1) & mask
    return slot


@subkernel
def _describe(scoring: Scoring, word: int, traits: Array) -> None:
    rows, kept = scoring.forms
    if rows[word]:
        for trait in range(len(traits)):
            traits[trait] = kept[rows[word] - 1, trait]
    else:
        describe_form(scoring.words, word, scoring.describer, traits)
        if rows[-1] < len(kept) and len(traits) == kept.shape[1]:
            for trait in range(len(traits)):
                kept[rows[-1], trait] = traits[trait]
            rows[-1] = rows[word] = rows[-1] + 1
    describe_classes(scoring.describer.classes, scoring.languages[word], traits)


@subkernel
def admit(scoring: Scoring, first: int) -> tuple[int, int]:
    """Find the types of the chunk of words from `first`, and fill in their rows of `seen`.

    Returns the range of the new types' rows, which are zero and wait to be scored.
    """
    words, languages, _, cache, _, seen = scoring
    slots, entries, rows, new_traits = cache
    if slots[-1] + CHUNK > len(rows):
        for slot in range(len(slots)):
            slots[slot] = 0
    start = used = int64(slots[-1])
    for word in range(first, min(first + CHUNK, len(seen))):
        key = mix(words.spans[word, HASH], int64(languages[word]))
        slot = _slot_of(cache, key)
        if not slots[slot]:
            _describe(scoring, word, new_traits[used - start])
            for trait in range(CONTEXT_TRAITS):
                entries[used, trait] = new_traits[used - start, trait]
            for cell in range(rows.shape[1]):
                rows[used, cell] = 0
            entries[used, CONTEXT_TRAITS] = key
            used += 1
            slots[slot] = used
        seen[word, CONTEXT_TRAITS] = row = slots[slot] - 1
        for trait in range(CONTEXT_TRAITS):
            seen[word, trait] = entries[row, trait]
    slots[-1] = used
    return start, used


@subkernel
def add_rows(scoring: Scoring, first: int, scores: Array) -> None:
    """Add a chunk's rows to the scores, each centred on its word and cut at its sentence's ends."""
    words, rows, seen = scoring.words, scoring.cache.rows, scoring.seen
    row_width, width = rows.shape[1], scores.shape[1]
    for word in range(first, min(first + CHUNK, len(seen))):
        sentence = words.spans[word, SENTENCE]
        start, end = words.sentence_bounds[sentence], words.sentence_bounds[sentence + 1]
        origin = word * width - (row_width - width) // 2
        shift = seen[word, CONTEXT_TRAITS] * row_width - origin
        for cell in range(max(origin, start * width), min(origin + row_width, end * width), LANES):
            add_block(scores, cell, rows, cell + shift)
