"""Cutting social-media text into tokens, without loss and in linear time.

Every repeat that can fail after reading far ahead is bounded, which is what keeps it linear.
"""

import re
import unicodedata
from functools import cache, lru_cache
from operator import add, sub

import regex

from spacy_cmpos.text.canonical import ENCLOSED_LETTERS, ENTITY, MARKUP, canonical, unescaped

MAX_REMEMBERED_LENGTH = 24
_INVISIBLE = r"\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff\U000e0020-\U000e007f"
_SPACE = r"\s\x1c-\x1f"  # As `str.isspace` has it.
_KEYCAP = r"[0-9#*]\ufe0f?\u20e3"
PICTURE = r"\p{Extended_Pictographic}\p{Regional_Indicator}\p{Emoji_Modifier}"
STOPS = ".!?,…।॥৷"
_LETTERS = rf"(?:[\p{{L}}\p{{M}}{ENCLOSED_LETTERS}{_INVISIBLE}]++|(?!{_KEYCAP}|৷)\p{{N}})++"
_END = r"(?![\p{L}\p{M}\p{N}])"
_HOST = r"[A-Za-z0-9][A-Za-z0-9-]{0,62}+"
_PATH = (
    rf"(?:[^{_SPACE}<>\"“”(){PICTURE}]|\([^{_SPACE}()]{{0,100}}+\))*"
    rf"(?<![.,;:!?'’\]}}…।৷{_INVISIBLE}])"
)
_NAME = rf"_{{0,20}}+{_LETTERS}(?:_++|{_LETTERS})*+"
# The name of a letter is one syllable, as in "पी", or a vowel and a consonant, as in "एम".
_INITIAL = (
    r"(?=[\u0900-\u0d7f])(?>\p{InSC=Vowel_Independent}\p{M}?(?:\p{L}\p{M}?)?|\p{L}\p{M}{0,3})"
)
_TITLES = "डॉ|डा|प्रो|श्री|पं|ডা|ড|মো|திரு|డా|ಡಾ|ഡോ|പ്രൊഫ|ડૉ|ડો|ਡਾ|ਪ੍ਰੋ"

# The first kind that fits is taken.
KINDS = {
    "markup": MARKUP.pattern.replace(" ", r"[ \0]"),
    "url": rf"(?i:https?://|www\.)(?=\w){_PATH}",
    "e-mail": rf"[A-Za-z0-9][\w.+-]{{0,63}}+@{_HOST}(?:\.{_HOST}){{1,5}}+",
    # Most endings are also words that follow a full stop with no space, so they need a path.
    "domain": rf"(?:{_HOST}\.){{1,4}}(?:(?:com|org|net|edu|gov|in|io|info){_END}(?:/{_PATH})?"
    rf"|(?:be|co|gl|it|ly|me|tv|uk)/{_PATH})",
    "circled word": r"[\u24b6-\u24e9]{2,}+",  # Before emoji, since Ⓜ alone is one.
    "emoji": rf"(?!ℹ\p{{L}})(?:[{PICTURE}]|{_KEYCAP})"
    rf"(?:[{PICTURE}\u200d\ufe0e\ufe0f\U000e0020-\U000e007f]++|{_KEYCAP})*+",
    "emoticon": rf">?[:;=]['’]?[-^]?(?:\)++|(?:\(++|D++|[Pp]++|[Oo|*$@\]\[\\]|/(?!/)){_END})"
    rf"|(?<!\w):[3vS]{_END}|</?3++(?![\d.,]?\d)|_/\\_|\\[mo]/|\^\^++"
    rf"|[-^*>@;]_{{1,20}}+[-^*<@;]|(?:[oO]\.[oO]|B-\)){_END}",
    "hashtag": rf"#{_NAME}",
    "mention": rf"(?<![\p{{L}}\p{{N}}])@{_NAME}(?:(?<=\p{{ASCII}})[.-][A-Za-z0-9_]++)*+",
    "initials": rf"(?:[A-Za-z]\.){{2,6}}(?:[A-Z]{_END}|(?![\p{{L}}.]))",
    "title": rf"(?:{_TITLES}|{unicodedata.normalize('NFD', _TITLES)})\.(?!\.)",
    "Indian initials": rf"(?:{_INITIAL}\.(?!\.)){{2,6}}(?:{_INITIAL}{_END})?",
    "number": rf"\d++(?:[.,:/]\d++)++(?:{_LETTERS})?+",
    "word": rf"{_LETTERS}(?:(?:['’_-]|(?<=\p{{L}})\*{{1,4}}(?=\p{{L}})){_LETTERS})*+",
    "sentence punctuation": rf"[{STOPS}]++",
    "symbol": r"(?P<symbol>(?![\p{ASCII}\p{Sk}\ufffd])[\p{S}§¶])(?P=symbol)*+\p{M}*+",
    "run of another mark": rf"(?P<mark>[^{_SPACE}])"
    r"(?:(?![#@]\w|:-?[()DP]|_/|</?[A-Za-z])(?P=mark))*+\p{M}*+",
}
# Only a short cut: a word and some stops. A lone full stop may belong to an Indian title.
_INDIAN_LETTERS = "".join(regex.findall(r"[\p{L}\p{M}]", "".join(map(chr, range(0x900, 0xD80)))))
_PLAIN_CHUNK = re.compile(
    rf"([A-Za-z0-9]+|[{_INDIAN_LETTERS}][{_INDIAN_LETTERS}\u200c\u200d]*(?!\.\Z|\.[^.]))([{STOPS}]*)"
)
_SURROGATE = re.compile(r"[\ud800-\udfff]")
_BLANKS = re.compile(rf"[\s{_INVISIBLE}]+")


@cache
def _token_pattern() -> regex.Pattern[str]:
    """The kind that fits is the group `kind_N`. It is compiled on first use, which takes 30 ms."""
    kinds = "|".join(f"(?P<kind_{number}>{kind})" for number, kind in enumerate(KINDS.values()))
    return regex.compile(rf"[{_INVISIBLE}]*+(?:{kinds})[{_INVISIBLE}]*+|[{_INVISIBLE}]++")


_KIND_OF_GROUP = {f"kind_{number}": kind for number, kind in enumerate(KINDS)}


@lru_cache(20_000)
def kind_of(token: str) -> str | None:
    """Which of the KINDS a whole token is, if any. "#1" and "@5" have no letter, and are none."""
    word = canonical(token)
    match = _token_pattern().match(word)
    if not match or match.end() < len(word):
        return None
    kind = _KIND_OF_GROUP.get(match.lastgroup or "")
    return None if kind in ("hashtag", "mention") and not any(map(str.isalpha, word)) else kind


def visible(token: str) -> str:
    return token if token.isalpha() else _BLANKS.sub("", token)


def without_surrogates(text: str) -> str:
    """Half a surrogate pair, as left by a cut-off emoji, cannot be encoded or stored by spaCy."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def with_markup_joined(text: str) -> str:
    """The text with a stand-in for the space in `<br />`, so that a space always ends a token."""
    return MARKUP.sub(lambda tag: tag[0].replace(" ", "\0"), text) if "<" in text else text


def cut_chunk(chunk: str) -> list[tuple[int, int]]:
    """The start and end of each token in some text between two spaces."""
    if plain := _PLAIN_CHUNK.fullmatch(chunk):
        return [plain.span(1), plain.span(2)] if plain[2] else [plain.span()]
    return (
        _cut_remembered(chunk) if len(chunk) <= MAX_REMEMBERED_LENGTH else cut_by_the_rules(chunk)
    )


def cut_by_the_rules(chunk: str) -> list[tuple[int, int]]:
    if "&" not in chunk:
        return [match.span() for match in _token_pattern().finditer(chunk)]
    text, offsets = _decoded(chunk)
    return [(offsets[m.start()], offsets[m.end()]) for m in _token_pattern().finditer(text)]


_cut_remembered = lru_cache(20_000)(cut_by_the_rules)


def _decoded(chunk: str) -> tuple[str, list[int]]:
    """The chunk with its entities as characters, and the offset in it of each character."""
    pieces, offsets, end = [], [], 0
    for entity in ENTITY.finditer(chunk):
        if len(char := unescaped(entity)) == 1:
            # An escaped space must be a token, or it would be lost. \1 belongs to no other.
            pieces += [chunk[end : entity.start()], "\1" if char.isspace() else char]
            offsets += [*range(end, entity.start() + 1)]
            end = entity.end()
    return "".join(pieces) + chunk[end:], [*offsets, *range(end, len(chunk) + 1)]


def split_text(text: str) -> tuple[list[str], list[int]]:
    """The tokens that are not whitespace, and their offsets."""
    words: list[str] = []
    starts: list[int] = []
    offset, text = 0, without_surrogates(text)
    for chunk in with_markup_joined(text).split(" "):
        if chunk.isalpha() or (chunk.isascii() and chunk.isalnum()):
            words.append(chunk)
            starts.append(offset)
        else:
            for start, end in cut_chunk(chunk):
                words.append(text[offset + start : offset + end])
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
