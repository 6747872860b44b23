"""Which traits make features. A model stores its templates, so these are only the defaults."""

import zlib
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from spacy_cmpos.hmm import traits as t
from spacy_cmpos.kernels.compiling import kernel, subkernel
from spacy_cmpos.kernels.hashing import KEY_MASK, mix
from spacy_cmpos.support.arrays import Array
from spacy_cmpos.text.words import SENTENCE, Words

MAX_REACH = 2


class Templates(NamedTuple):
    """A feature's key is a hash of its template's salt and traits."""

    of_words: Array  # Rows of offset from the word being tagged, trait, second trait and salt.
    of_contexts: Array  # Rows of a trait each of the previous, own and next word, and salt.

    @property
    def window(self) -> int:
        return 2 * int(np.abs(self.of_words[:, 0]).max(initial=0)) + 1

    @property
    def trait_count(self) -> int:
        """How many traits to compute. Runs of n-grams come whole."""
        runs = (int(self.of_words[:, 1:3].max(initial=0)) - t.NGRAMS) // t.NGRAMS_OF_A_SIZE + 1
        return t.NGRAMS + max(runs, 0) * t.NGRAMS_OF_A_SIZE

    def with_ngram_sizes(self, count: int) -> "Templates":
        """With only the first `count` of the sizes of letter n-gram: trigrams come first."""
        kept = self.of_words[:, 1] < t.NGRAMS + count * t.NGRAMS_OF_A_SIZE
        return Templates(self.of_words[kept], self.of_contexts)

    def that_apply_to(self, traits: Array) -> "Templates":
        """Without those whose traits no training word has, such as classes with no word list."""
        used = np.asarray(traits.any(axis=0))
        return Templates(
            self.of_words[used[self.of_words[:, 1:3]].all(axis=1)],
            self.of_contexts[used[self.of_contexts[:, :3]].all(axis=1)],
        )


def _salt(*parts: int) -> int:
    return zlib.crc32(bytes(part % 256 for part in parts))


def _templates(
    words: list[tuple[int, int, int]], contexts: list[tuple[int, int, int]]
) -> Templates:
    # Letter n-grams share a salt, wherever in the word they stand.
    salted = [
        (at, trait, other, _salt(at, min(trait, t.NGRAMS), other)) for at, trait, other in words
    ]
    return Templates(np.array(salted), np.array([(*row, _salt(0, *row)) for row in contexts]))


def _at(
    offsets: Iterable[int], *traits: int, joined: int = t.CONSTANT
) -> list[tuple[int, int, int]]:
    return [(offset, trait, joined) for offset in offsets for trait in traits]


_AFFIXES = [*range(t.PREFIXES, t.SUFFIXES + t.MAX_SUFFIX), t.ENDING]
_BOTH_TASKS = [
    *_at([0], t.TYPED, t.PLAIN, t.SQUEEZED, t.SOUND, t.SKELETON, *_AFFIXES),
    *_at([0], t.CONSTANT, t.SHAPE, t.CAPITAL, t.SCRIPT, t.HASHTAG, t.LENGTH),
    *_at([0], t.CLASS, t.OWN_LANGUAGE_CLASS, *range(t.WORDNET, t.PREFIXES)),
    *_at([0], t.CLASS, t.LENGTH, joined=t.SHAPE),
    *_at([0], t.CAPITAL, t.PREFIXES + 1, joined=t.ENDING),
    *_at([-1, 1], t.PLAIN, t.SOUND, t.ENDING, t.SHAPE, t.CLASS),
]
_CONTEXTS = [
    (t.SHAPE, t.SHAPE, t.SHAPE),
    # Even with no language tags, the neighbours tell Hindi "me" from English "me".
    (t.CLASS_IN_LANGUAGE, t.SQUEEZED, t.CONSTANT),
    (t.CONSTANT, t.SQUEEZED, t.CLASS_IN_LANGUAGE),
]
POS_TEMPLATES = _templates(
    [
        *_BOTH_TASKS,
        *_at([0], *range(t.NGRAMS, t.NGRAMS + t.NGRAMS_OF_A_SIZE)),
        *_at([0], t.SHAPE, t.CAPITAL, t.PLAIN, t.SOUND, t.CLASS, *_AFFIXES, joined=t.LANGUAGE),
        *_at([-1, 0, 1], t.LANGUAGE),
    ],
    _CONTEXTS,
)
LANGUAGE_TEMPLATES = _templates(
    [
        *_BOTH_TASKS,
        *_at([0], *range(t.NGRAMS, t.TRAIT_COUNT)),
        *_at([-2, 2], t.SQUEEZED),
        *_at([-2, -1, 1, 2], t.LIKELY_LANGUAGE),
    ],
    [*_CONTEXTS, (t.LIKELY_LANGUAGE, t.SQUEEZED, t.LIKELY_LANGUAGE)],
)


def word_keys(traits: Array, templates: Array) -> Array:
    """The (types, templates) feature keys."""
    keys = np.empty((len(traits), len(templates)), np.uint32)
    _word_keys(traits, templates, keys)
    return keys


def context_keys(traits: Array, words: Words, templates: Array) -> Array:
    """The (words, templates) feature keys, given each word's shared traits."""
    keys = np.empty((len(traits), len(templates)), np.uint32)
    _context_keys(traits, words, templates, keys)
    return keys


@subkernel
def word_key(traits: Array, template: Array) -> int:
    """The key of one feature of a word, or 0 if the word lacks either trait."""
    first, second = traits[np.uint64(template[1])], traits[np.uint64(template[2])]
    return (mix(first ^ template[3], second) & KEY_MASK) * ((first != 0) & (second != 0))


@subkernel
def context_key(traits: Array, words: Words, word: int, template: Array) -> int:
    """The key of a feature that joins a word to its neighbours, whose traits are 0 if absent."""
    sentence = words.spans[word, SENTENCE]
    has_before = word > words.sentence_bounds[sentence]
    has_after = word + 1 < words.sentence_bounds[sentence + 1]
    before = traits[np.uint64(word - has_before), np.uint64(template[0])] * has_before
    own = traits[np.uint64(word), np.uint64(template[1])]
    after = traits[np.uint64(word + has_after), np.uint64(template[2])] * has_after
    return mix(mix(before ^ template[3], own), after) & KEY_MASK


@kernel
def _word_keys(traits: Array, templates: Array, keys: Array) -> None:
    for row in range(len(traits)):
        for column in range(len(templates)):
            keys[row, column] = word_key(traits[row], templates[column])


@kernel
def _context_keys(traits: Array, words: Words, templates: Array, keys: Array) -> None:
    for word in range(len(traits)):
        for column in range(len(templates)):
            keys[word, column] = context_key(traits, words, word, templates[column])
