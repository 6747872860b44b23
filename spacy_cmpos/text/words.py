"""A batch's words as arrays of numbers, the form in which kernels read them."""

from typing import NamedTuple

import numpy as np

from spacy_cmpos.kernels.compiling import kernel
from spacy_cmpos.kernels.hashing import MULTIPLIER, SEED
from spacy_cmpos.support.arrays import Array, bounds_of, code_points
from spacy_cmpos.text.batch import Batch
from spacy_cmpos.text.characters import BLANK, LAST_CODE, characters

TAG_PLANE = 14  # Invisible, like the tags that spell out a flag, but past the character table.
# A word's offsets in the code points, its hash as typed, and which token and sentence it is.
START, END, HASH, POSITION, SENTENCE = range(5)


class Words(NamedTuple):
    """A word is a token less its invisible characters. A blank token has no word."""

    codes: Array  # int32 code points
    spans: Array  # int64 (words, 5), with the columns named above
    sentence_bounds: Array  # (sentences + 1,) offsets into the words

    @property
    def positions(self) -> Array:
        return self.spans[:, POSITION]


def words_of(batch: Batch, whole_posts: bool = False) -> Words:
    """With `whole_posts`, each post counts as one sentence."""
    return batch.derive(_words_of, whole_posts or batch.sentence_bounds is batch.post_bounds)


def _words_of(batch: Batch, whole_posts: bool) -> Words:
    codes, starts, ends = batch.derive(_token_spans)
    bounds = (batch.post_bounds if whole_posts else batch.sentence_bounds).copy()
    words = Words(np.empty_like(codes), np.empty((len(starts), 5), np.int64), bounds)
    count = _copy_visible(codes, starts, ends, characters().kinds, words)
    return Words(words.codes, words.spans[:count], bounds)


def _token_spans(batch: Batch) -> tuple[Array, Array, Array]:
    """The code points of the tokens, and each token's start and end among them."""
    codes = code_points("\0".join(["", *batch.tokens, ""]))
    separators = (codes == 0).nonzero()[0]
    if len(separators) != len(batch.tokens) + 1:  # A token holds the separator.
        separators = bounds_of(len(token) + 1 for token in batch.tokens)
    return codes, separators[:-1] + 1, separators[1:]


@kernel
def _copy_visible(codes: Array, starts: Array, ends: Array, kinds: Array, words: Words) -> int:
    """Fill `words`, whose bounds count tokens on entry. Returns the number of words."""
    written = count = first_token = 0
    for sentence in range(len(words.sentence_bounds) - 1):
        for token in range(first_token, words.sentence_bounds[sentence + 1]):
            start, value = written, SEED
            for place in range(starts[token], ends[token]):
                code = codes[np.uint64(place)]  # An unsigned index saves a check for its sign.
                kind = kinds[np.uint64(code if code < LAST_CODE else LAST_CODE)]
                if kind != BLANK and code >> 16 != TAG_PLANE:
                    words.codes[np.uint64(written)] = code
                    written += 1
                    value = (value ^ code) * MULTIPLIER
            span = words.spans[count]
            span[START], span[END], span[HASH] = start, written, value
            span[POSITION], span[SENTENCE] = token, sentence
            count += written > start
        first_token = words.sentence_bounds[sentence + 1]
        words.sentence_bounds[sentence + 1] = count
    return count
