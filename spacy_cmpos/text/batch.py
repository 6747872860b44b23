"""Sentences as flat arrays, the form in which kernels read them."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from spacy_cmpos.compiling import Array, kernel
from spacy_cmpos.text.characters import BLANK, LAST_CODE, characters
from spacy_cmpos.text.hashing import MULTIPLIER, SEED

SEPARATOR = "\0"


class Batch(NamedTuple):
    """The visible words of some sentences. Blank tokens and invisible characters are left out."""

    codes: Array  # int32 code points
    word_bounds: Array  # (words + 1,) offsets into `codes`
    hashes: Array  # (words,) each word as typed
    positions: Array  # (words,) each word's index among the tokens given
    sentence_bounds: Array  # (sentences + 1,) offsets into the words


def make_batch(tokens: Sequence[str], lengths: Sequence[int]) -> Batch:
    """Pack `tokens`, which are sentences of the given `lengths` laid end to end."""
    text = SEPARATOR.join(tokens)
    raw = np.frombuffer((text + SEPARATOR).encode("utf-32-le", "surrogatepass"), np.int32)
    codes = np.empty(len(raw), np.int32)
    size = len(tokens) + 1
    word_bounds, hashes, positions = (
        np.empty(size, np.int64),
        np.empty(size, np.int64),
        np.empty(size, np.int64),
    )
    sentence_bounds = np.array([0, *accumulate(lengths)], np.int64)
    kinds = characters().kinds
    count = _split(raw, kinds, codes, word_bounds, hashes, positions, sentence_bounds)
    if count < 0:
        return make_batch([token.replace(SEPARATOR, "") for token in tokens], lengths)
    return Batch(
        codes, word_bounds[: count + 1], hashes[:count], positions[:count], sentence_bounds
    )


@kernel
def _split(
    raw: Array,
    kinds: Array,
    codes: Array,
    word_bounds: Array,
    hashes: Array,
    positions: Array,
    sentence_bounds: Array,
) -> int:
    """Fill a batch's arrays, turning `sentence_bounds` from token offsets into word offsets.

    Returns the number of words, or -1 if some token holds the separator.
    """
    read = written = words = token = word_bounds[0] = 0
    for sentence in range(1, len(sentence_bounds)):
        while token < sentence_bounds[sentence]:
            value = SEED
            while raw[np.uint64(read)]:  # An unsigned index saves the check for a negative one.
                code = raw[np.uint64(read)]
                read += 1
                if kinds[np.uint64(code if code < LAST_CODE else LAST_CODE)] != BLANK:
                    codes[np.uint64(written)] = code
                    written += 1
                    value = (value ^ code) * MULTIPLIER
            read += 1
            if written > word_bounds[words]:
                hashes[words], positions[words] = value, token
                words += 1
                word_bounds[words] = written
            token += 1
        sentence_bounds[sentence] = words
    return words if read == len(raw) or token == 0 else -1
