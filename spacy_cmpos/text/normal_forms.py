"""Looking up the usual spelling of a word, in a table that is built from the lexicons."""

from typing import NamedTuple

import numpy as np

from spacy_cmpos.kernels.compiling import int64, kernel, subkernel
from spacy_cmpos.kernels.hashing import KEY_MASK, hash_codes, mix
from spacy_cmpos.kernels.keys import KeyIndex, find
from spacy_cmpos.support.arrays import Array
from spacy_cmpos.text import spelling
from spacy_cmpos.text.batch import Spans
from spacy_cmpos.text.characters import (
    IS_DIGIT,
    IS_LETTER,
    LATEST_TABLE,
    SIGN,
    Characters,
    characters,
)
from spacy_cmpos.text.words import END, FLAGS, SCRIPT, START, Words

# A word is looked up by ever coarser spellings: in lower case, or as typed in an Indian script;
# with stretched letters made single; and squeezed.
EXACT, UNSTRETCHED, SQUEEZED = SPELLINGS = range(3)
ANY_TAG = NO_LANGUAGE = 0
NOT_A_WORD = -1  # In place of a language: the token stays as it is.
MIN_SQUEEZED = 4  # Too many shorter words squeeze alike.


class FormTable(NamedTuple):
    """The key of a spelling, in a language and with a tag, leads to a normal form."""

    index: KeyIndex  # type: ignore[assignment]  # The keys' low halves.
    checks: Array  # uint32: their high halves, so that a chance match is out of the question
    forms: Array  # int32: each key's form
    bounds: Array  # int32 (forms + 1,): offsets into `letters`
    letters: Array  # uint8


def spelling_hashes(words: Words) -> Array:
    """The (words, SPELLINGS) hashes from which keys are made. 0 is no spelling."""
    return _spelt(words, np.ones(len(words.spans), np.int64))[0]


def normal_forms(
    words: Words, table: FormTable, languages: Array, tags: Array, names: tuple[int, int]
) -> Spans:
    """`names` is the language under which names are listed, and the tag that they have."""
    hashes, codes, size, bounds = _spelt(words, languages)
    size = _look_up(table, hashes, languages, tags, *names, codes, size, bounds)
    return Spans(codes[:size], bounds[0], bounds[1])


def _spelt(words: Words, languages: Array) -> tuple[Array, Array, int, Array]:
    count = len(words.spans)
    hashes, bounds = np.zeros((count, len(SPELLINGS)), np.int64), np.empty((2, count), np.int64)
    letters = np.empty((2, spelling.MAX_LETTERS), np.int32)
    codes = np.empty(4 * len(words.codes) + spelling.MAX_WORD * count, np.int32)
    size = _spell(words, characters(LATEST_TABLE), languages, letters, hashes, codes, bounds)
    return hashes, codes, size, bounds


@subkernel
def _append(source: Array, start: int, end: int, codes: Array, size: int) -> int:
    for place in range(start, end):
        codes[np.uint64(size + place - start)] = source[np.uint64(place)]
    return size + end - start


@kernel
def _spell(
    words: Words,
    table: Characters,
    languages: Array,
    letters: Array,
    hashes: Array,
    codes: Array,
    bounds: Array,
) -> int:
    """Hash each word's spellings, and write the form that it has if it is not listed."""
    size, zero, typed, plain = int64(0), int64(0), letters[0], letters[1]
    for word in range(len(hashes)):
        start, end, flags = (
            words.spans[word, START],
            words.spans[word, END],
            words.spans[word, FLAGS],
        )
        bounds[0, word] = size
        is_word = flags & (IS_LETTER | SIGN) == IS_LETTER and end - start <= spelling.MAX_WORD
        if is_word and languages[word] != NOT_A_WORD:
            count = length = spelling.clip(words.codes, start, end, table, typed)
            for step in (EXACT, UNSTRETCHED):
                length = spelling.plain(typed, count, table, plain)
                is_native = words.spans[word, SCRIPT] and step == EXACT
                hashes[word, step] = hash_codes(
                    typed if is_native else plain, zero, count if is_native else length
                )
                before, count = count, spelling.unstretched(typed, count, table)
                if count == before and not is_native:
                    break
            if not flags & IS_DIGIT:  # Or 1000rs would become 10rs.
                bounds[1, word] = size = _append(plain, zero, length, codes, size)
                length = spelling.squeezed(plain, length, typed)
                hashes[word, SQUEEZED] = hash_codes(typed, zero, length) * (length >= MIN_SQUEEZED)
                continue
        bounds[1, word] = size = _append(words.codes, start, end, codes, size)
    return size


@subkernel
def _form(table: FormTable, spelling_hash: int, language: int, tag: int) -> int:
    key = mix(mix(spelling_hash, language), tag)
    place = find(table.index, key)
    return table.forms[place] if place >= 0 and table.checks[place] == key >> 32 & KEY_MASK else -1


@subkernel
def _listed_form(table: FormTable, hashes: Array, language: int, tag: int) -> int:
    """A listed spelling gives the form that fits the tag, or else its usual one."""
    for step in range(SQUEEZED):
        for wanted in range(2 * (hashes[step] != 0)):
            form = _form(table, hashes[step], language, ANY_TAG if wanted else tag)
            if form >= 0:
                return form
    return -1


@kernel
def _look_up(
    table: FormTable,
    hashes: Array,
    languages: Array,
    tags: Array,
    name_language: int,
    name_tag: int,
    codes: Array,
    size: int,
    bounds: Array,
) -> int:
    for word in range(len(hashes)):
        form = _listed_form(table, hashes[word], languages[word], tags[word])
        # A name in an Indian script has that script's language, but is listed among the names.
        if form < 0 and tags[word] == name_tag:
            form = _listed_form(table, hashes[word], name_language, name_tag)
        if form < 0 and hashes[word, SQUEEZED]:
            form = _form(table, ~hashes[word, SQUEEZED], languages[word], tags[word])
        if form >= 0:
            bounds[0, word] = size
            size = _append(table.letters, table.bounds[form], table.bounds[form + 1], codes, size)
            bounds[1, word] = size
    return size
