"""Which traits make features. A model stores its templates, so these are only the defaults."""

import zlib

import numpy as np

from spacy_cmpos.compiling import Array, int64, kernel
from spacy_cmpos.hmm import traits as t
from spacy_cmpos.text.hashing import KEY_MASK, mix

REACH = 2  # Words this far away still give evidence.
WINDOW = 2 * REACH + 1


def _run(first: int, count: int) -> list[int]:
    return list(range(first, first + count))


_WORD = [t.TYPED, t.PLAIN, t.SQUEEZED, t.SOUND, t.SKELETON]
_LOOK = [t.CONSTANT, t.SHAPE, t.SCRIPT, t.HASHTAG, t.LENGTH]
_AFFIXES = _run(t.PREFIXES, t.MAX_PREFIX) + _run(t.SUFFIXES, t.MAX_SUFFIX) + [t.ENDING]
_LISTS = [t.CLASS, t.OWN_LANGUAGE_CLASS, *_run(t.WORDNET, 12)]
_TRIGRAMS = _run(t.TRIGRAMS, t.MAX_TRIGRAMS)

# For each offset from the word being tagged: traits, each with a second trait to join it to.
WORD_TEMPLATES = {
    0: [
        *((trait, t.CONSTANT) for trait in _WORD + _LOOK + _AFFIXES + _LISTS + _TRIGRAMS),
        *((trait, t.LANGUAGE) for trait in (t.CONSTANT, t.SHAPE, t.PLAIN, t.SOUND, t.CLASS)),
        *((trait, t.LANGUAGE) for trait in _AFFIXES),
        (t.CLASS, t.SHAPE),
        (t.LENGTH, t.SHAPE),
        (t.ENDING, t.CAPITAL),
        (t.CAPITAL, t.LANGUAGE),
        (t.CAPITAL, t.CONSTANT),
        (t.PREFIXES + 1, t.ENDING),
    ],
    **{
        offset: [(trait, t.CONSTANT) for trait in traits]
        for offsets, traits in [
            ((-1, 1), [t.PLAIN, t.SOUND, t.ENDING, t.SHAPE, t.LANGUAGE, t.CLASS]),
            ((-2, 2), [t.SQUEEZED, t.CLASS]),
        ]
        for offset in offsets
    },
}

# A trait each of the previous word, this word and the next. CONSTANT ignores that word.
CONTEXT_TEMPLATES = [
    (t.CLASS, t.SQUEEZED, t.CONSTANT),
    (t.CONSTANT, t.SQUEEZED, t.CLASS),
    (t.SHAPE, t.SHAPE, t.SHAPE),
]


def _salt(*parts: int) -> int:
    return zlib.crc32(bytes(part % 256 for part in parts))


def word_templates(traits: Array) -> Array:
    """Rows of offset, trait, second trait and salt, for the traits that some training word has.

    Trigrams share a salt, wherever in the word they stand.
    """
    used = traits.any(axis=0)
    return np.array(
        [
            (offset, trait, joined, _salt(offset, min(trait, t.TRIGRAMS), joined))
            for offset, pairs in WORD_TEMPLATES.items()
            for trait, joined in pairs
            if used[trait] and used[joined]
        ]
    )


def context_templates(traits: Array) -> Array:
    """Rows of three traits and a salt, likewise."""
    used = traits.any(axis=0)
    return np.array(
        [(*row, _salt(WINDOW, *row)) for row in CONTEXT_TEMPLATES if used[[*row]].all()]
    )


def word_keys(traits: Array, templates: Array) -> Array:
    """The (types, templates) feature keys, 0 where a type lacks the trait."""
    keys = np.empty((len(traits), len(templates)), np.uint32)
    _word_keys(traits, templates.view(np.uint64), keys)
    return keys


def context_keys(traits: Array, types: Array, sentence_bounds: Array, templates: Array) -> Array:
    """The (words, templates) feature keys."""
    keys = np.empty((len(types), len(templates)), np.uint32)
    _context_keys(traits, types, sentence_bounds, templates.view(np.uint64), keys)
    return keys


@kernel
def _word_keys(traits: Array, templates: Array, keys: Array) -> None:
    for row in range(len(traits)):
        for column in range(len(templates)):
            first, second = traits[row, templates[column, 1]], traits[row, templates[column, 2]]
            key = mix(first ^ int64(templates[column, 3]), second) & KEY_MASK
            keys[row, column] = key * ((first != 0) & (second != 0))


@kernel
def _context_keys(
    traits: Array, types: Array, sentence_bounds: Array, templates: Array, keys: Array
) -> None:
    for sentence in range(len(sentence_bounds) - 1):
        start, end = sentence_bounds[sentence], sentence_bounds[sentence + 1]
        for word in range(start, end):
            # Past a sentence's ends every trait is 0.
            before, has_before = types[max(word - 1, start)], word > start
            after, has_after = types[min(word + 1, end - 1)], word + 1 < end
            for column in range(len(templates)):
                first = traits[before, templates[column, 0]] * has_before
                second = traits[types[word], templates[column, 1]]
                third = traits[after, templates[column, 2]] * has_after
                keys[word, column] = (
                    mix(mix(first ^ int64(templates[column, 3]), second), third) & KEY_MASK
                )
