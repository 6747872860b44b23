"""Ever coarser spellings of a word, so that its variants share evidence.

| typed    | plain  | squeezed | sound | skeleton |
|----------|--------|----------|-------|----------|
| NAHIIII  | nahii  | nahi     | nhi   | nh       |
| nhi      | nhi    | nhi      | nhi   | nh       |
| नहीं      | nahin  | nahin    | nhi   | nh       |

Each step reads code points from `source`, writes to `target` and returns the new length.
"""

import numpy as np

from spacy_cmpos.kernels.compiling import subkernel
from spacy_cmpos.support.arrays import Array
from spacy_cmpos.text.characters import (
    CONSONANT,
    DROPS_VOWEL,
    LAST_CODE,
    MAX_SPELLING,
    SILENT,
    SOUNDS_O,
    VOWEL_SIGN,
    Characters,
)

MAX_WORD = 32  # Of a longer word, only the two ends are read.
MAX_LETTERS = MAX_WORD * (MAX_SPELLING + 1)
ASCII = 128
A, E, H, M, N, O = (ord(letter) for letter in "aehmno")  # noqa: E741


def _replacements(before: str, after: str) -> Array:
    table = np.arange(ASCII, dtype=np.int32)
    table[list(before.encode())] = list(after.encode())
    return table


def _members(letters: str) -> Array:
    return np.isin(np.arange(ASCII), list(letters.encode()))


SAME_LETTER = _replacements("wqf", "vkp")
# Tamil script does not mark voicing, and typists swap e with i and o with u.
SAME_SOUND = _replacements("bdgzeoy", "ptkjiui")
ASPIRABLE = _members("bcdgjkpstz")
AFTER_N = _members("cdgjkt")
VOWELS = _members("aeiou")


@subkernel
def clip(codes: Array, start: int, end: int, table: Characters, target: Array) -> int:
    """Copy a word as indexes into the character table, without nuktas or a long word's middle."""
    length = 0
    for step in range(min(end - start, MAX_WORD)):
        skipped = max(end - start - MAX_WORD, 0) if step >= MAX_WORD // 2 else 0
        code = min(codes[start + step + skipped], LAST_CODE)
        if not table.flags[code] & SILENT or length == 0:
            target[length] = code
            length += 1
    return length


@subkernel
def _sounds_own_vowel(source: Array, length: int, index: int, table: Characters) -> bool:
    """Whether the consonant at `index` is spoken with the vowel that Indic scripts leave out."""
    kinds = table.kinds
    if index + 1 < length and kinds[source[index + 1]] == VOWEL_SIGN:
        return False
    if index == 0 or not table.flags[source[index]] & DROPS_VOWEL:
        return True
    # The northern languages drop it at the end (kar), and between two full syllables (karna).
    if index + 2 >= length:
        return index + 1 < length
    after_vowel = table.spellings[source[index - 1], 0] != 0
    before_vowel = kinds[source[index + 2]] == VOWEL_SIGN and table.spellings[source[index + 2], 0]
    return not (after_vowel and before_vowel)


@subkernel
def plain(source: Array, length: int, table: Characters, target: Array) -> int:
    """Lower-case Latin letters, none more than twice in a row."""
    written = 0
    for index in range(length):
        code = source[index]
        kind = table.kinds[code]
        if kind == VOWEL_SIGN and written and table.kinds[source[index - 1]] == VOWEL_SIGN:
            if target[written - 1] == E:  # The sign for o, typed as its two halves.
                target[written - 1] = O
            continue
        for step in range(MAX_SPELLING):
            letter = table.spellings[code, step]
            if letter == 0:
                break
            if written < 2 or letter != target[written - 1] or letter != target[written - 2]:
                target[written] = letter
                written += 1
        if kind == CONSONANT and _sounds_own_vowel(source, length, index, table):
            target[written] = O if table.flags[code] & SOUNDS_O else A
            written += 1
    return written


@subkernel
def unstretched(codes: Array, length: int, table: Characters) -> int:
    """Make each run of three or more of one letter single, in place: "sooo" gives "so"."""
    written = start = 0
    for end in range(1, length + 1):
        letter = table.spellings[codes[start], 0] if codes[start] < ASCII else codes[start]
        if end == length or letter != (
            table.spellings[codes[end], 0] if codes[end] < ASCII else codes[end]
        ):
            for index in range(start, end if end - start < 3 else start + 1):
                codes[written] = codes[index]
                written += 1
            start = end
    return written


@subkernel
def squeezed(source: Array, length: int, target: Array) -> int:
    """No doubled letters, no h of aspiration, and n for the m that an anusvara gave."""
    written = previous = 0
    for index in range(length):
        letter = SAME_LETTER[source[index]] if source[index] < ASCII else source[index]
        if previous == M and letter < ASCII and AFTER_N[letter]:
            target[written - 1] = N
        if letter != previous and not (letter == H and previous < ASCII and ASPIRABLE[previous]):
            target[written] = previous = letter
            written += 1
    return written


@subkernel
def sound(source: Array, length: int, target: Array) -> int:
    """Like sounds merged, with no inner a and no n that only nasalises the last vowel."""
    if length > 3 and source[length - 1] == N:
        vowel = source[length - 2]
        if vowel < ASCII and VOWELS[vowel] and vowel != A:
            length -= 1
    written = previous = 0
    for index in range(length):
        letter = SAME_SOUND[source[index]] if source[index] < ASCII else source[index]
        if letter != previous and not (letter == A and 0 < index < length - 1):
            target[written] = letter
            written += 1
        previous = letter
    return written


@subkernel
def skeleton(source: Array, length: int, target: Array) -> int:
    """The first letter and the consonants."""
    written = 0
    for index in range(length):
        letter = source[index]
        if index == 0 or letter >= ASCII or not VOWELS[letter]:
            target[written] = letter
            written += 1
    return written
