"""One form for all the ways to encode the same token. It is part of the model format."""

import html
import re
import unicodedata
from functools import lru_cache

ENCLOSED_LETTERS = r"\u24b6-\u24e9\U0001f130-\U0001f149\U0001f150-\U0001f169\U0001f170-\U0001f189"
# What is left of HTML in exported comments. An entity may have been escaped more than once.
ENTITY = re.compile(r"&(?:amp;){0,3}(#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z]{2,8});")
MARKUP = re.compile(
    r'(?i:<(?:br ?/?|/?(?:[abipsu]|del|em|strong)|a href="[^\s"<>]{0,2000}")>)',
)
_TYPED_FOR_DANDA = {"৷": "।"}  # A Bengali fraction sign, which keyboards put where it should be.
_ENCLOSED = re.compile(f"[{ENCLOSED_LETTERS}]")


def unescaped(entity: re.Match[str]) -> str:
    """The entity's character, or the text as it stands if HTML has no such entity."""
    char = html.unescape(f"&{entity[1]};")
    return char if len(char) == 1 else entity[0]


def _plain_letter(char: str) -> str:
    """ⓨ and 𝐲 are y. Other signs keep their form, or ™ would be a word."""
    is_letter = char.isalpha() or _ENCLOSED.match(char)
    return unicodedata.normalize("NFKC", char) if is_letter else _TYPED_FOR_DANDA.get(char, char)


@lru_cache(20_000)
def canonical(token: str) -> str:
    """Composed (NFC), with entities as their characters. An HTML tag becomes nothing."""
    if MARKUP.fullmatch(token):
        return ""
    composed = unicodedata.normalize("NFC", ENTITY.sub(unescaped, token))
    if composed.isascii():
        return composed
    return unicodedata.normalize("NFC", "".join(map(_plain_letter, composed)))
