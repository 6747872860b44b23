"""Sentences as flat arrays, the form in which kernels read them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from spacy_cmpos.compiling import Array, kernel
from spacy_cmpos.text.characters import BLANK, LAST_CODE, characters
from spacy_cmpos.text.hashing import MULTIPLIER, SEED

SEPARATOR = "\0"
TAG_PLANE = 14  # Invisible, like the tags that spell out a flag, but past the character table.
# A word's offsets in the code points, its hash as typed, and which token and sentence it is.
START, END, HASH, POSITION, SENTENCE = range(5)


class Batch(NamedTuple):
    """The visible words of some sentences. Blank tokens and invisible characters are left out."""

    codes: Array  # int32 code points
    words: Array  # int64 (words, 5), with the columns named above
    sentence_bounds: Array  # (sentences + 1,) offsets into the words

    @property
    def positions(self) -> Array:
        return self.words[:, POSITION]


def make_batch(tokens: Sequence[str], lengths: Sequence[int]) -> Batch:
    """Pack `tokens`, which are sentences of the given `lengths` laid end to end."""
    text = SEPARATOR.join(tokens) + SEPARATOR
    codes = np.frombuffer(bytearray(text, "utf-32-le", "surrogatepass"), np.int32)
    words = np.empty((len(tokens), 5), np.int64)
    sentence_bounds = np.array([0, *lengths], np.int64)
    count = _split(codes, characters().kinds, words, sentence_bounds)
    if count >= 0:
        return Batch(codes, words[:count], sentence_bounds)
    if sum(lengths) != len(tokens):
        raise ValueError("the sentences' lengths do not add up to the number of tokens")
    return make_batch([token.replace(SEPARATOR, "") for token in tokens], lengths)


@kernel
def _split(codes: Array, kinds: Array, words: Array, sentence_bounds: Array) -> int:
    """Fill `words`, closing up `codes` and turning the sentences' lengths into their bounds.

    Returns the number of words, or -1 if the separators do not match the tokens.
    """
    read = written = count = token = 0
    for sentence in range(len(sentence_bounds) - 1):
        if token + sentence_bounds[sentence + 1] > len(words):
            return -1
        for _ in range(sentence_bounds[sentence + 1]):
            start, value = written, SEED
            while codes[np.uint64(read)]:  # An unsigned index saves the check for a negative one.
                code = codes[np.uint64(read)]
                read += 1
                kind = kinds[np.uint64(code if code < LAST_CODE else LAST_CODE)]
                if kind != BLANK and code >> 16 != TAG_PLANE:
                    codes[np.uint64(written)] = code
                    written += 1
                    value = (value ^ code) * MULTIPLIER
            word = words[count]
            word[START], word[END], word[HASH] = start, written, value
            word[POSITION], word[SENTENCE] = token, sentence
            count += written > start
            read += 1
            token += 1
        sentence_bounds[sentence + 1] = count
    return count if read == len(codes) or len(words) == 0 else -1
