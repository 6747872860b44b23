"""What each code point is, and how it is spelt in plain Latin letters.

The table is built by `scripts/build_characters.py` and shipped, so that a model's features do not
move with the Unicode version or with the transliteration library.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from spacy_cmpos.support.arrays import Array
from spacy_cmpos.support.files import DATA

TABLE_FILE = DATA / "characters.npz"
TABLE_SIZE = 0x20000
LAST_CODE = TABLE_SIZE - 1  # Stands for every later code point.

# The kinds from LOWER up are letters. VOWEL_SIGN includes the virama, whose spelling is empty.
BLANK, DIGIT, PUNCTUATION, SYMBOL, EMOJI, LOWER, UPPER, CASELESS, CONSONANT, VOWEL_SIGN = range(10)
OTHER_SCRIPT, DEVANAGARI, BENGALI, TAMIL, TELUGU = range(5)
SCRIPT_LANGUAGES = {DEVANAGARI: "hi", BENGALI: "bn", TAMIL: "ta", TELUGU: "te"}
MAX_SPELLING = 3


class Characters(NamedTuple):
    kinds: Array  # uint8 (code points,)
    scripts: Array  # uint8 (code points,), set for letters only
    spellings: Array  # int32 (code points, MAX_SPELLING), padded with zeros


@cache
def characters() -> Characters:
    with np.load(TABLE_FILE) as table:
        return Characters(**table)
