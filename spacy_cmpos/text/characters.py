"""What each code point is, and how it is spelt in plain Latin letters.

The tables are built by `scripts/build_characters.py` and shipped, so that a model's features do not
move with the Unicode version or with the transliteration library. A model names the table that it
was trained with: table 1 romanises four Indian scripts, and table 2 all of them.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from spacy_cmpos.support.arrays import Array
from spacy_cmpos.support.files import DATA

LATEST_TABLE = 2
TABLE_SIZE = 0x20000
LAST_CODE = TABLE_SIZE - 1  # Stands for every later code point.
MAX_SPELLING = 3

# The kinds from LOWER up are letters. VOWEL_SIGN includes the virama, whose spelling is empty.
BLANK, DIGIT, PUNCTUATION, SYMBOL, EMOJI, LOWER, UPPER, CASELESS, CONSONANT, VOWEL_SIGN = range(10)

# Script 0 is Latin, with all that a table does not tell apart from it. The last two stand in for
# a script, in a word that has no letter.
LATIN, DIGITS, MARKS = "Latin", "Digits", "Marks"

# The bits of `Characters.flags`.
INVISIBLE, IS_LETTER, IS_DIGIT = 1, 2, 4
SILENT = 8  # A nukta or the like, which spellings leave out.
DROPS_VOWEL = 16  # In this script a consonant's own vowel is not always spoken,
SOUNDS_O = 32  # and in this one it is o, not a.
SIGN, DOT = 64, 128  # A token with a sign, or with a dot and a letter, may be a URL or the like.
REWRITTEN = 256  # `canonical` may change this character,
JOINS_NEXT, JOINS_PREVIOUS = 512, 1024  # or compose such a pair,
ENDS_IN_ACCENT, ACCENT = 2048, 4096  # or put such a pair in another order.


class Characters(NamedTuple):
    kinds: Array  # uint8 (code points,)
    flags: Array  # uint16 (code points,)
    scripts: Array  # uint8 (code points,), set for letters only
    spellings: Array  # int32 (code points, MAX_SPELLING), padded with zeros


def table_file(table: int) -> str:
    return str(DATA / f"characters-{table}.npz")


@cache
def characters(table: int) -> Characters:
    with np.load(table_file(table)) as arrays:
        return Characters(*(arrays[name] for name in Characters._fields))


@cache
def script_names(table: int) -> list[str]:
    with np.load(table_file(table)) as arrays:
        return [*arrays["script_names"].tolist(), DIGITS, MARKS]
