"""The table of languages, and what the labels in a corpus stand for."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class LanguageInfo(NamedTuple):
    name: str
    script: str | None  # Its own script, by Unicode's name. Any language may be typed in Latin.
    colour: str


ENGLISH, NAME, UNIVERSAL, UNKNOWN = "en", "ne", "univ", "und"
LANGUAGES = {
    ENGLISH: LanguageInfo("English", None, "#1f62c4"),
    "hi": LanguageInfo("Hindi", "Devanagari", "#d95f02"),
    "bn": LanguageInfo("Bengali", "Bengali", "#1b8a3f"),
    "te": LanguageInfo("Telugu", "Telugu", "#b0179b"),
    "ta": LanguageInfo("Tamil", "Tamil", "#c4161c"),
    "kn": LanguageInfo("Kannada", "Kannada", "#b8860b"),
    "ml": LanguageInfo("Malayalam", "Malayalam", "#00868b"),
    "mr": LanguageInfo("Marathi", "Devanagari", "#8c4a1e"),
    "gu": LanguageInfo("Gujarati", "Gujarati", "#e0559a"),
    "pa": LanguageInfo("Punjabi", "Gurmukhi", "#6b8e23"),
    UNKNOWN: LanguageInfo("Other languages", None, "#2b2b2b"),
    NAME: LanguageInfo("Names", None, "#5b4a9e"),
    UNIVERSAL: LanguageInfo("Punctuation, numbers and emoji", None, "#9a9a9a"),
}
INDIAN_LANGUAGES = tuple(code for code, info in LANGUAGES.items() if info.script)
# Labels that name no language. The last two are ICON's.
NEUTRAL_LABELS = frozenset({NAME, UNIVERSAL, "acro", "undef"})

# "a|b" reads as a for a token that starts with a letter, and as b for any other.
DEFAULT_LANGUAGE_MAP = {
    "e": "en",
    "t": "te",
    "n": "ne",
    "r": "univ",
    "m": "mixed",
    "other": "ne|univ",
}

# Labels by which a corpus's language column is recognised. Any label may be used.
KNOWN_LABELS = frozenset(
    {*LANGUAGES, *NEUTRAL_LABELS, *DEFAULT_LANGUAGE_MAP}
    | {"mixed", "mix", "rest", "amb", "ambiguous", "lang1", "lang2", "eng", "hin", "spa"}
    | {"as", "kok", "or", "si", "ur"}
    | {"ar", "de", "es", "fr", "fy", "id", "it", "nl", "pt", "ru", "tr", "zh"}
)


def map_label(
    label: str | None, language_map: Mapping[str, str] = DEFAULT_LANGUAGE_MAP
) -> str | None:
    if not label:
        return None
    folded = label.casefold()
    return language_map.get(folded, folded)


def language_of(word: str, label: str | None, language_map: Mapping[str, str]) -> str | None:
    """The language that `label` stands for on `word`."""
    language = map_label(label, language_map)
    if language is None or "|" not in language:
        return language
    for_words, _, for_symbols = language.partition("|")
    first = next((char for char in word if char.isprintable()), "")
    return for_words if first.isalpha() else for_symbols


def spoken_language(label: str | None) -> str | None:
    """The language of a word with this label, or None for a name, punctuation or the like."""
    language = map_label(label)
    return None if not language or NEUTRAL_LABELS.issuperset(language.split("|")) else language


def language_list(languages: str | Sequence[str] | None) -> tuple[str, ...] | None:
    """A choice of languages, given as a list or as "hi,bn"."""
    if isinstance(languages, str):
        languages = languages.replace(",", " ").split()
    return tuple(languages) if languages else None
