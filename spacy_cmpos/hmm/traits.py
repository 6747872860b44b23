"""Traits: what the emission models know of a word by itself, such as its shape or its suffixes.

A word's traits are one row of hashes, with 0 for a trait that it lacks.
"""

from typing import NamedTuple

import numpy as np

from spacy_cmpos.kernels.compiling import int64, kernel, subkernel
from spacy_cmpos.kernels.hashing import hash_codes, mix
from spacy_cmpos.kernels.keys import KeyIndex, find
from spacy_cmpos.support.arrays import Array
from spacy_cmpos.text import spelling
from spacy_cmpos.text.characters import CASELESS, DIGIT, LOWER, UPPER, Characters, characters
from spacy_cmpos.text.words import END, HASH, START, Words

# Columns. The first CONTEXT_TRAITS also serve in features that join a word to its neighbours.
CONSTANT, SQUEEZED, SHAPE, LIKELY_LANGUAGE, CLASS_IN_LANGUAGE = range(5)
CONTEXT_TRAITS = 5
TYPED, PLAIN, SOUND, SKELETON, ENDING, LANGUAGE, SCRIPT, CAPITAL, HASHTAG, LENGTH = range(5, 15)
CLASS, OWN_LANGUAGE_CLASS = 15, 16
# Runs of columns: a word list's three descriptions of a word, affixes by length, letter n-grams.
WORDNET, LISTED_PLAIN, LISTED_SOUND = range(17, 26, 3)
PREFIXES, MAX_PREFIX = 26, 4
SUFFIXES, MAX_SUFFIX = 30, 5
NGRAMS, NGRAM_SIZES, NGRAMS_OF_A_SIZE = 35, (3, 1, 2, 4), 12
TRAIT_COUNT = NGRAMS + len(NGRAM_SIZES) * NGRAMS_OF_A_SIZE
CLASS_TRAITS = [LIKELY_LANGUAGE, CLASS_IN_LANGUAGE, *range(CLASS, PREFIXES)]

MAIN_CLASS, ALL_CLASSES, LISTED_LANGUAGES = range(3)
NO_LANGUAGE = 0
NO_HASH, HASH_BEGINS, HASH_ELSEWHERE = 1, 2, 3  # The paper's YYYY, HB and HE.
HASH_SIGN = ord("#")
MAX_SHAPE = 5


class WordClasses(NamedTuple):
    """Word lists. A key is `mix(mix(the trait's column, a spelling), language)`."""

    index: KeyIndex  # type: ignore[assignment]
    entries: Array  # uint16 (keys,): a row of `descriptions`
    descriptions: Array  # uint32 (rows, 3): MAIN_CLASS, ALL_CLASSES, LISTED_LANGUAGES


class Describer(NamedTuple):
    """The tables and the scratch space that it takes to work out a word's traits."""

    table: Characters
    classes: WordClasses
    letters: Array  # int32 (2, MAX_LETTERS), scratch


def make_describer(classes: WordClasses, table: int) -> Describer:
    return Describer(characters(table), classes, np.empty((2, spelling.MAX_LETTERS), np.int32))


def describe(
    words: Words, chosen: Array, languages: Array, describer: Describer, count: int = NGRAMS
) -> Array:
    """The first `count` traits of the `chosen` words, in the given languages."""
    traits = np.empty((len(chosen), count), np.int64)
    _describe_words(words, chosen, languages, describer, traits)
    return traits


@kernel
def _describe_words(
    words: Words, chosen: Array, languages: Array, describer: Describer, traits: Array
) -> None:
    for row in range(len(chosen)):
        describe_form(words, chosen[row], describer, traits[row])
        describe_classes(describer.classes, languages[row], traits[row])


@subkernel
def _describe_look(codes: Array, length: int, table: Characters, traits: Array) -> None:
    """The shape is the first few runs of like characters: "Jio4G!" gives upper, lower, digit..."""
    shape = runs = previous = 0
    traits[HASHTAG] = HASH_BEGINS if codes[0] == HASH_SIGN else NO_HASH
    for index in range(length):
        code = codes[index]
        kind = min(table.kinds[code], CASELESS)
        if code == HASH_SIGN and traits[HASHTAG] == NO_HASH:
            traits[HASHTAG] = HASH_ELSEWHERE
        if table.scripts[code]:
            traits[SCRIPT] = table.scripts[code]
        # An ASCII mark stands for itself, which tells "a.in", "a-e", "@a" and ":)" apart.
        run = code + CASELESS if code < spelling.ASCII and DIGIT < kind < LOWER else kind
        if (run != previous or (index == 1 and kind == UPPER)) and runs < MAX_SHAPE:
            shape, runs = mix(shape, run), runs + 1
        previous = run
    traits[SHAPE] = shape
    traits[CAPITAL] = 1 + (table.kinds[codes[0]] == UPPER)


@subkernel
def _look_up(classes: WordClasses, column: int, form: int, language: int) -> int:
    """The row of `descriptions` for a spelling. Row 0, all zeros, is for unlisted words."""
    place = find(classes.index, mix(mix(column, form), language))
    return 0 if place < 0 else classes.entries[place]


@subkernel
def describe_classes(classes: WordClasses, language: int, traits: Array) -> None:
    """Add the traits that differ between models: the language, and what the word lists say.

    The word is looked up by ever coarser spellings. CLASS is from the closest match.
    """
    traits[LANGUAGE] = language
    if len(classes.entries) == 0:
        return
    for step in range(3):
        column = (LISTED_PLAIN, WORDNET, LISTED_SOUND)[step]
        form = traits[SOUND if column == LISTED_SOUND else PLAIN]
        entry = _look_up(classes, column, form, int64(NO_LANGUAGE))
        if entry == 0:
            continue
        for part in range(3):
            traits[column + part] = classes.descriptions[entry, part]
        if not traits[CLASS]:
            traits[CLASS] = classes.descriptions[entry, MAIN_CLASS]
            traits[LIKELY_LANGUAGE] = traits[LANGUAGE] or traits[column + LISTED_LANGUAGES]
        if traits[LANGUAGE] and not traits[OWN_LANGUAGE_CLASS]:
            entry = _look_up(classes, column, form, traits[LANGUAGE])
            if entry:
                traits[OWN_LANGUAGE_CLASS] = classes.descriptions[entry, ALL_CLASSES]
                traits[CLASS] = classes.descriptions[entry, MAIN_CLASS]
    traits[CLASS_IN_LANGUAGE] = mix(traits[CLASS], traits[LIKELY_LANGUAGE])


@subkernel
def _describe_spelling(codes: Array, size: int, describer: Describer, traits: Array) -> None:
    """`codes` is the clipped word, and is used up as scratch."""
    plain, zero = describer.letters[1], int64(0)  # A literal 0 would compile each step once more.
    length = spelling.plain(codes, size, describer.table, plain)
    traits[PLAIN], traits[LENGTH] = hash_codes(plain, zero, length), min(length, 10)
    for affix in range(1, min(length, MAX_PREFIX) + 1):
        traits[PREFIXES + affix - 1] = hash_codes(plain, zero, affix)
    for affix in range(1, min(length, MAX_SUFFIX) + 1):
        traits[SUFFIXES + affix - 1] = hash_codes(plain, length - affix, length)
    for run in range((len(traits) - NGRAMS) // NGRAMS_OF_A_SIZE):
        for place in range(min(length + 1 - NGRAM_SIZES[run], NGRAMS_OF_A_SIZE)):
            ngram = hash_codes(plain, length - place - NGRAM_SIZES[run], length - place)
            traits[NGRAMS + run * NGRAMS_OF_A_SIZE + place] = ngram

    size = spelling.squeezed(plain, length, codes)
    traits[SQUEEZED] = hash_codes(codes, zero, size)
    traits[ENDING] = hash_codes(codes, max(size - 2, 0), size)
    size = spelling.sound(codes, size, codes)
    traits[SOUND] = hash_codes(codes, zero, size)
    size = spelling.skeleton(codes, size, codes)
    traits[SKELETON] = hash_codes(codes, zero, size)


@subkernel
def describe_form(words: Words, word: int, describer: Describer, traits: Array) -> None:
    """Fill in the traits that any model sees alike: how the word looks and how it is spelt.

    `traits` may stop short of the runs of n-grams that a model has no use for.
    """
    for trait in range(len(traits)):
        traits[trait] = 0
    traits[CONSTANT], traits[TYPED] = 1, words.spans[word, HASH]
    codes = describer.letters[0]
    size = spelling.clip(
        words.codes, words.spans[word, START], words.spans[word, END], describer.table, codes
    )
    _describe_look(codes, size, describer.table, traits)
    _describe_spelling(codes, size, describer, traits)
