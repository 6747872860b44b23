"""A batch's words as arrays of numbers, the form in which kernels read them."""

from typing import NamedTuple

import numpy as np

from spacy_cmpos.kernels.compiling import int64, kernel
from spacy_cmpos.kernels.hashing import MULTIPLIER, SEED
from spacy_cmpos.support.arrays import Array
from spacy_cmpos.text import characters as chars
from spacy_cmpos.text.batch import Batch, Spans, spans_of
from spacy_cmpos.text.canonical import canonical
from spacy_cmpos.text.characters import LAST_CODE, LATEST_TABLE, characters, script_names

TAG_PLANE = 14  # Invisible, like the tags that spell out a flag, but past the character table.
# A word's offsets in the code points, its hash as typed, which token and sentence it is, the number
# of its script, and the flags of all its characters together.
START, END, HASH, POSITION, SENTENCE, SCRIPT, FLAGS = range(7)
_DOTTED_WORD = chars.DOT | chars.IS_LETTER
_PAIR_ENDS = chars.JOINS_PREVIOUS | chars.ACCENT  # Each is the bit above its partner's.


class Words(NamedTuple):
    """A word is a token in its canonical form, less what is invisible. A blank token has none."""

    codes: Array  # int32 code points
    spans: Array  # int64 (words, 7), with the columns named above
    sentence_bounds: Array  # (sentences + 1,) offsets into the words

    @property
    def positions(self) -> Array:
        return self.spans[:, POSITION]


def words_of(batch: Batch, table: int = LATEST_TABLE, whole_posts: bool = False) -> Words:
    """The words by one of the character tables. With `whole_posts`, a post is one sentence."""
    return batch.derive(_words_of, table, whole_posts or batch.sentence_bounds is batch.post_bounds)


def _words_of(batch: Batch, table: int, whole_posts: bool) -> Words:
    bounds = batch.post_bounds if whole_posts else batch.sentence_bounds
    words, flags = _packed(batch.spans, bounds, table)
    if flags & chars.REWRITTEN:
        places = words.positions[words.spans[:, FLAGS] & chars.REWRITTEN != 0]
        typed = batch.tokens_at(places)
        if (rewritten := list(map(canonical, typed))) != typed:
            return _packed(batch.spans.replaced(places, spans_of(rewritten)), bounds, table)[0]
    return words


def _packed(spans: Spans, bounds: Array, table: int) -> tuple[Words, int]:
    codes, rows = np.empty_like(spans.codes), np.empty((len(spans.starts), FLAGS + 1), np.int64)
    _, flags, scripts, _ = characters(table)
    bounds = bounds.copy()
    count, seen = _copy_visible(
        *spans, flags, scripts, len(script_names(table)), codes, rows, bounds
    )
    return Words(codes, rows[:count], bounds), seen


@kernel
def _copy_visible(
    source: Array,
    starts: Array,
    ends: Array,
    flags: Array,
    scripts: Array,
    script_count: int,
    codes: Array,
    spans: Array,
    bounds: Array,
) -> tuple[int, int]:
    """Fill `codes` and `spans`, and turn `bounds` from tokens to words.

    Returns the number of words, and all their flags together.
    """
    written = count = first_token = batch_flags = 0
    for sentence in range(len(bounds) - 1):
        for token in range(first_token, bounds[sentence + 1]):
            start, value, word_flags, previous, pairs = written, SEED, 0, 0, 0
            for place in range(starts[token], ends[token]):
                code = source[np.uint64(place)]  # An unsigned index saves a check for its sign.
                own = int64(flags[np.uint64(min(code, LAST_CODE))])
                word_flags, pairs, previous = word_flags | own, pairs | own & previous << 1, own
                if not own & chars.INVISIBLE and code >> 16 != TAG_PLANE:
                    codes[np.uint64(written)] = code
                    written += 1
                    value = (value ^ code) * MULTIPLIER
            if written > start:
                span = spans[count]
                span[START], span[END], span[HASH] = start, written, value
                span[POSITION], span[SENTENCE] = token, sentence
                span[FLAGS] = word_flags | chars.REWRITTEN * (pairs & _PAIR_ENDS != 0)
                span[FLAGS] |= chars.SIGN * (word_flags & _DOTTED_WORD == _DOTTED_WORD)
                span[SCRIPT] = scripts[np.uint64(min(codes[start], LAST_CODE))]
                if not word_flags & chars.IS_LETTER:
                    span[SCRIPT] = script_count - 1 - (word_flags & chars.IS_DIGIT != 0)
                batch_flags |= span[FLAGS]
                count += 1
        first_token, bounds[sentence + 1] = bounds[sentence + 1], count
    return count, batch_flags
