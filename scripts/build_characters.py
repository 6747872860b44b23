"""Build the character table from Unicode's properties and anyascii's transliterations."""

import unicodedata

import numpy as np
import regex
from anyascii import anyascii

from spacy_cmpos.text import characters as chars

KINDS = [
    (chars.BLANK, r"[\s\p{Cc}\p{Default_Ignorable_Code_Point}]"),
    (chars.DIGIT, r"\p{Nd}"),
    (chars.EMOJI, r"[\p{Extended_Pictographic}\p{Regional_Indicator}\p{Emoji_Modifier}\u20e3]"),
    (chars.CONSONANT, r"\p{InSC=Consonant}"),
    (chars.VOWEL_SIGN, r"[\p{InSC=Vowel_Dependent}\p{InSC=Virama}]"),
    (chars.UPPER, r"[\p{Lu}\p{Lt}]"),
    (chars.LOWER, r"\p{Ll}"),
    (chars.CASELESS, r"[\p{L}\p{M}]"),
    (chars.PUNCTUATION, r"\p{P}"),
    (chars.SYMBOL, r"(?s)."),
]
SCRIPTS = [
    (chars.DEVANAGARI, r"\p{Devanagari}"),
    (chars.BENGALI, r"\p{Bengali}"),
    (chars.TAMIL, r"\p{Tamil}"),
    (chars.TELUGU, r"\p{Telugu}"),
    (chars.OTHER_SCRIPT, r"(?s)."),
]
ROMANISED = regex.compile(r"[\p{Latin}\p{Common}\p{Inherited}]")

# Where people type a letter otherwise than the library's scholarly scheme spells it.
AS_TYPED = {
    **dict.fromkeys("चচచ", "ch"),
    **dict.fromkeys("शषশষశషஷ", "sh"),
    **dict.fromkeys("ंँ", "n"),
    **dict.fromkeys("ृৃऋঋ", "ri"),
    **{"ং": "ng", "ঁ": "", "অ": "o", "ச": "s", "ழ": "zh", "ృ": "ru"},
}


def first_match(table, char):
    return next(value for value, pattern in table if regex.match(pattern, char))


def spell(char, kind, script):
    if script:
        base = unicodedata.normalize("NFC", char)[0]  # NFC parts a letter from its nukta.
        return AS_TYPED.get(base, anyascii(base).lower())
    if kind != chars.EMOJI and ROMANISED.match(char):
        return anyascii(char).lower()
    return char.lower()


def main():
    kinds = np.zeros(chars.TABLE_SIZE, np.uint8)
    scripts = np.zeros(chars.TABLE_SIZE, np.uint8)
    spellings = np.zeros((chars.TABLE_SIZE, chars.MAX_SPELLING), np.int32)
    for code in range(chars.TABLE_SIZE):
        char = chr(code)
        kinds[code] = kind = first_match(KINDS, char)
        script = first_match(SCRIPTS, char)
        scripts[code] = script if kind >= chars.LOWER else chars.OTHER_SCRIPT
        spelling = spell(char, kind, script)[: chars.MAX_SPELLING]
        spellings[code, : len(spelling)] = [ord(letter) for letter in spelling]
    np.savez_compressed(chars.TABLE_FILE, kinds=kinds, scripts=scripts, spellings=spellings)


if __name__ == "__main__":
    main()
