"""Cutting social-media text into tokens, without loss and in linear time.

Every repeat that can fail after reading far ahead is bounded, which is what keeps it linear.
"""

import re
from functools import lru_cache
from operator import add, sub

import regex

MAX_REMEMBERED_LENGTH = 24
_INVISIBLE = r"\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff\U000e0020-\U000e007f"
_SPACE = r"\s\x1c-\x1f"  # As `str.isspace` has it.
_KEYCAP = r"[0-9#*]\ufe0f?\u20e3"
_PICTURE = r"\p{Extended_Pictographic}\p{Regional_Indicator}\p{Emoji_Modifier}"
_LETTERS = rf"(?:[\p{{L}}\p{{M}}{_INVISIBLE}]++|(?!{_KEYCAP})\p{{N}})++"
_END = r"(?![\p{L}\p{N}])"
_HOST = r"[A-Za-z0-9][A-Za-z0-9-]{0,62}+"
_PATH = (
    rf"(?:[^{_SPACE}<>\"“”(){_PICTURE}]|\([^{_SPACE}()]{{0,100}}+\))*"
    rf"(?<![.,;:!?'’\]}}…।{_INVISIBLE}])"
)

KINDS = {
    "url": rf"(?i:https?://|www\.)(?=\w){_PATH}",
    "e-mail": rf"[A-Za-z0-9][\w.+-]{{0,63}}+@{_HOST}(?:\.{_HOST}){{1,5}}+",
    # Most endings are also words that follow a full stop with no space, so they need a path.
    "domain": rf"(?:{_HOST}\.){{1,4}}(?:(?:com|org|net|edu|gov|in|io|info){_END}(?:/{_PATH})?"
    rf"|(?:be|co|gl|it|ly|me|tv|uk)/{_PATH})",
    "emoji": rf"(?:[{_PICTURE}]|{_KEYCAP})"
    rf"(?:[{_PICTURE}\u200d\ufe0e\ufe0f\U000e0020-\U000e007f]++|{_KEYCAP})*+",
    "emoticon": rf">?[:;=]['’]?[-^]?(?:\)++|(?:\(++|D++|[Pp]++|[Oo|*$@\]\[\\]|/(?!/)){_END})"
    rf"|(?<!\w):[3vS]{_END}|</?3++(?![\d.,]?\d)|_/\\_|\\[mo]/|\^\^++"
    rf"|[-^*>@;]_{{1,20}}+[-^*<@;]|(?:[oO]\.[oO]|B-\)){_END}",
    "hashtag or mention": rf"(?:#|(?<![\p{{L}}\p{{N}}])@)_{{0,20}}+{_LETTERS}(?:_++|{_LETTERS})*+",
    "initials": rf"(?:[A-Za-z]\.){{2,6}}(?:[A-Z]{_END}|(?![\p{{L}}.]))",
    "number": rf"\d++(?:[.,:/]\d++)++(?:{_LETTERS})?+",
    "word": rf"{_LETTERS}(?:(?:['’_-]|(?<=\p{{L}})\*{{1,4}}(?=\p{{L}})){_LETTERS})*+",
    "sentence punctuation": r"[.!?,…।॥]++",
    "run of another mark": rf"(?P<mark>[^{_SPACE}])(?:(?![#@]\w|:-?[()DP]|_/)(?P=mark))*+\p{{M}}*+",
}
_COMMON_CASES = r"[\p{L}\p{M}]{2,}+(?=[,!?]|\.\.|\.?$)|[.!?,]++$"  # Only a short cut.
_TOKEN = regex.compile(
    rf"{_COMMON_CASES}|[{_INVISIBLE}]*+(?:{'|'.join(KINDS.values())})[{_INVISIBLE}]*+"
    rf"|[{_INVISIBLE}]++"
)
_SURROGATE = re.compile(r"[\ud800-\udfff]")
_BLANKS = re.compile(rf"[\s{_INVISIBLE}]+")


def visible(token: str) -> str:
    return token if token.isalpha() else _BLANKS.sub("", token)


def without_surrogates(text: str) -> str:
    """Half a surrogate pair, as left by a cut-off emoji, cannot be encoded or stored by spaCy."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def _cut(chunk: str) -> list[tuple[str, int]]:
    return [(match[0], match.start()) for match in _TOKEN.finditer(chunk)]


_cut_remembered = lru_cache(20_000)(_cut)


def split_text(text: str) -> tuple[list[str], list[int]]:
    """The tokens that are not whitespace, and their offsets."""
    words: list[str] = []
    starts: list[int] = []
    offset = 0
    for chunk in without_surrogates(text).split(" "):
        if chunk.isalnum():
            words.append(chunk)
            starts.append(offset)
        else:
            cut = _cut_remembered if len(chunk) <= MAX_REMEMBERED_LENGTH else _cut
            for word, start in cut(chunk):
                words.append(word)
                starts.append(offset + start)
        offset += len(chunk) + 1
    return words, starts


def with_whitespace(text: str, words: list[str], starts: list[int]) -> tuple[list[str], list[bool]]:
    """spaCy's view of the same text: a token owns one space, and other whitespace is a token."""
    ends = list(map(add, starts, map(len, words)))
    gaps = list(map(sub, [*starts[1:], len(text)], ends))
    if starts[:1] == [0] and max(gaps) <= 1 and sum(gaps) == text.count(" "):
        return words, list(map(bool, gaps))
    tokens: list[str] = []
    spaces: list[bool] = []
    if first_gap := text[: starts[0]] if starts else text:
        tokens, spaces = [first_gap], [False]
    for word, end, size in zip(words, ends, gaps, strict=True):
        gap = text[end : end + size]
        tokens.append(word)
        spaces.append(gap[:1] == " ")
        if gap != " " and gap:
            tokens.append(gap.removeprefix(" "))
            spaces.append(False)
    return tokens, spaces
