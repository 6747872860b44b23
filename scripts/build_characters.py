"""Build the latest character table from Unicode's properties and anyascii's transliterations."""

import unicodedata

import numpy as np
import regex
from anyascii import anyascii

from spacy_cmpos.text import characters as chars
from spacy_cmpos.text.canonical import ENCLOSED_LETTERS, canonical

EVERY_CHARACTER = "".join(map(chr, range(chars.TABLE_SIZE)))
PICTURES = r"\p{Extended_Pictographic}\p{Regional_Indicator}\p{Emoji_Modifier}\u20e3"
# The first kind that fits is taken.
KINDS = {
    chars.BLANK: r"[\s\p{Cc}\p{Default_Ignorable_Code_Point}]",
    chars.DIGIT: r"\p{Nd}",
    chars.EMOJI: f"[{PICTURES}]",
    chars.CONSONANT: r"\p{InSC=Consonant}",
    chars.VOWEL_SIGN: r"[\p{InSC=Vowel_Dependent}\p{InSC=Virama}]",
    chars.UPPER: r"[\p{Lu}\p{Lt}]",
    chars.LOWER: r"\p{Ll}",
    chars.CASELESS: rf"[\p{{L}}\p{{M}}{ENCLOSED_LETTERS}]",
    chars.PUNCTUATION: r"\p{P}",
    chars.SYMBOL: r"(?s).",
}
FLAGS = {
    chars.SILENT: r"[\p{InSC=Nukta}\p{InSC=Gemination_Mark}]",
    chars.DROPS_VOWEL: r"[\p{Devanagari}\p{Bengali}\p{Gujarati}\p{Gurmukhi}]",
    chars.SOUNDS_O: r"\p{Bengali}",
    chars.SIGN: rf"[#@:;=<^_\\§¶{PICTURES}]|(?!\p{{ASCII}})\p{{S}}",
    chars.DOT: r"\.",
    chars.REWRITTEN: r"[&<\p{Hangul_Syllable_Type=V}\p{Hangul_Syllable_Type=T}]",
    chars.JOINS_PREVIOUS: r"\p{NFC_QC=M}",
    chars.ACCENT: r"\P{ccc=0}",
}
INDIAN_SCRIPTS = ["Devanagari", "Bengali", "Tamil", "Telugu", "Kannada", "Malayalam"]
INDIAN_SCRIPTS += ["Gujarati", "Gurmukhi", "Oriya"]
# Scripts in wide use are told apart, so that a corpus in one of them teaches no other.
OTHER_SCRIPTS = ["Arabic", "Armenian", "Cyrillic", "Ethiopic", "Georgian", "Greek", "Han", "Hangul"]
OTHER_SCRIPTS += ["Hebrew", "Hiragana", "Katakana", "Khmer", "Lao", "Meetei_Mayek", "Mongolian"]
OTHER_SCRIPTS += ["Myanmar", "Ol_Chiki", "Sinhala", "Thaana", "Thai", "Tibetan"]
LATIN = r"[\p{Latin}\p{Common}\p{Inherited}]"

# Where people type a letter otherwise than the library's scholarly scheme spells it.
AS_TYPED = {
    **dict.fromkeys("चচచಚചચਚଚ", "ch"),
    **dict.fromkeys("शषশষశషஷಶಷശഷશષଶଷ", "sh"),
    **dict.fromkeys("ंँંઁਂੰଁ", "n"),
    **dict.fromkeys("ृৃऋঋൃഋ", "ri"),
    **dict.fromkeys("ృೃಋૃઋୃ", "ru"),
    **dict.fromkeys("ழഴ", "zh"),
    **dict.fromkeys("ংങ", "ng"),
    **{"ঁ": "", "অ": "o", "ச": "s", "ഞ": "nj", "ത": "th", "ൗ": "au"},
}


def matching(pattern):
    found = np.zeros(chars.TABLE_SIZE, bool)
    found[[match.start() for match in regex.finditer(pattern, EVERY_CHARACTER)]] = True
    return found


def spell(char, romanised):
    if romanised:
        return AS_TYPED.get(char, anyascii(char).lower())
    return char.lower()


def flags_of(kinds):
    flags = sum(flag * matching(pattern) for flag, pattern in FLAGS.items())
    flags |= chars.INVISIBLE * (kinds == chars.BLANK) | chars.IS_DIGIT * (kinds == chars.DIGIT)
    flags |= chars.IS_LETTER * (kinds >= chars.LOWER)
    for code, char in enumerate(EVERY_CHARACTER):
        flags[code] |= chars.REWRITTEN * (canonical(char) != char)
        last = unicodedata.normalize("NFD", char)[-1]
        flags[code] |= chars.ENDS_IN_ACCENT * bool(unicodedata.combining(last))
        parts = unicodedata.decomposition(char).split()
        if len(parts) == 2 and parts[0][0] != "<" and unicodedata.is_normalized("NFC", char):
            flags[int(parts[0], 16)] |= chars.JOINS_NEXT
    return flags.astype(np.uint16)


def main():
    kinds = np.select(list(map(matching, KINDS.values())), list(KINDS)).astype(np.uint8)
    names = [chars.LATIN, *INDIAN_SCRIPTS, *OTHER_SCRIPTS, "Other"]
    patterns = [LATIN, *(rf"\p{{{name}}}" for name in names[1:-1]), "(?s)."]
    scripts = np.select(list(map(matching, patterns)), range(len(names))).astype(np.uint8)
    romanised = (scripts <= len(INDIAN_SCRIPTS)) & (kinds != chars.EMOJI)
    spellings = np.zeros((chars.TABLE_SIZE, chars.MAX_SPELLING), np.int32)
    for code, char in enumerate(EVERY_CHARACTER):
        spelling = spell(char, romanised[code])[: chars.MAX_SPELLING]
        spellings[code, : len(spelling)] = list(map(ord, spelling))
    np.savez_compressed(
        chars.table_file(chars.LATEST_TABLE),
        kinds=kinds,
        flags=flags_of(kinds),
        scripts=scripts * (kinds >= chars.LOWER),
        spellings=spellings,
        script_names=names,
    )


if __name__ == "__main__":
    main()
