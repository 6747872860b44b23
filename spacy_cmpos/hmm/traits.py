"""What the emission models know of a word by itself: one row of hashes, 0 where it has none."""

from typing import NamedTuple

import numpy as np

from spacy_cmpos.compiling import Array, int64, kernel, subkernel
from spacy_cmpos.hmm.keys import KeyIndex, find
from spacy_cmpos.text import spelling
from spacy_cmpos.text.batch import Batch
from spacy_cmpos.text.characters import CASELESS, LOWER, UPPER, Characters, characters
from spacy_cmpos.text.hashing import hash_codes, mix

# Columns. The first SHARED_TRAITS also serve in features of two words, so they are cached.
CONSTANT, SQUEEZED, SHAPE, CLASS = range(4)
SHARED_TRAITS = 4
TYPED, PLAIN, SOUND, SKELETON, ENDING, LANGUAGE, SCRIPT, CAPITAL, HASHTAG, LENGTH = range(4, 14)
OWN_LANGUAGE_CLASS = 14
# Runs of columns: a word list's three descriptions of a word, affixes by length, letter trigrams.
WORDNET, LISTED_PLAIN, LISTED_SQUEEZED, LISTED_SOUND = range(15, 27, 3)
PREFIXES, MAX_PREFIX = 27, 4
SUFFIXES, MAX_SUFFIX = 31, 5
TRIGRAMS, MAX_TRIGRAMS = 36, 10
TRAIT_COUNT = 46
CLASS_TRAITS = [CLASS, OWN_LANGUAGE_CLASS, *range(WORDNET, PREFIXES)]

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


def describe(batch: Batch, words: Array, languages: Array, classes: WordClasses) -> Array:
    """The (len(words), TRAIT_COUNT) traits of the given words. `languages` covers the batch."""
    traits = np.zeros((len(words), TRAIT_COUNT), np.int64)
    letters = np.empty((2, spelling.MAX_LETTERS), np.int32)
    _describe(batch, words, languages, characters(), classes, letters, traits)
    return traits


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
        # Among marks, the one at the front tells a hashtag, a mention and an emoticon apart.
        run = code + CASELESS if index == 0 and code < spelling.ASCII and LOWER > kind > 1 else kind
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
def _describe_classes(classes: WordClasses, traits: Array) -> None:
    """Look the word up by ever coarser spellings. CLASS is the closest match."""
    for step in range(4):
        column = (LISTED_PLAIN, WORDNET, LISTED_SQUEEZED, LISTED_SOUND)[step]
        form = traits[(PLAIN, PLAIN, SQUEEZED, SOUND)[step]]
        entry = _look_up(classes, column, form, int64(NO_LANGUAGE))
        if entry == 0:
            continue
        for part in range(3):
            traits[column + part] = classes.descriptions[entry, part]
        if not traits[CLASS]:
            traits[CLASS] = classes.descriptions[entry, MAIN_CLASS]
        if traits[LANGUAGE] and not traits[OWN_LANGUAGE_CLASS]:
            entry = _look_up(classes, column, form, traits[LANGUAGE])
            if entry:
                traits[OWN_LANGUAGE_CLASS] = classes.descriptions[entry, ALL_CLASSES]
                traits[CLASS] = classes.descriptions[entry, MAIN_CLASS]


@kernel
def _describe(
    batch: Batch,
    words: Array,
    languages: Array,
    table: Characters,
    classes: WordClasses,
    letters: Array,
    result: Array,
) -> None:
    coarse, plain = letters[0], letters[1]
    zero = int64(0)  # A literal would make numba compile each step once more.
    for row in range(len(words)):
        word, traits = words[row], result[row]
        traits[CONSTANT], traits[TYPED], traits[LANGUAGE] = 1, batch.hashes[word], languages[word]
        start, end = batch.word_bounds[word], batch.word_bounds[word + 1]
        size = spelling.clip(batch.codes, start, end, coarse)
        _describe_look(coarse, size, table, traits)

        length = spelling.plain(coarse, size, table, plain)
        traits[PLAIN], traits[LENGTH] = hash_codes(plain, zero, length), min(length, 10)
        for affix in range(1, min(length, MAX_PREFIX) + 1):
            traits[PREFIXES + affix - 1] = hash_codes(plain, zero, affix)
        for affix in range(1, min(length, MAX_SUFFIX) + 1):
            traits[SUFFIXES + affix - 1] = hash_codes(plain, length - affix, length)

        size = spelling.squeezed(plain, length, coarse)
        traits[SQUEEZED] = hash_codes(coarse, zero, size)
        traits[ENDING] = hash_codes(coarse, max(size - 2, 0), size)
        for place in range(min(size - 2, MAX_TRIGRAMS)):
            traits[TRIGRAMS + place] = hash_codes(coarse, size - place - 3, size - place)
        size = spelling.sound(coarse, size, coarse)
        traits[SOUND] = hash_codes(coarse, zero, size)
        size = spelling.skeleton(coarse, size, coarse)
        traits[SKELETON] = hash_codes(coarse, zero, size)

        if len(classes.entries):
            _describe_classes(classes, traits)
