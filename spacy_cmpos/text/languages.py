"""Language labels, and the code-mixing index."""

from collections import Counter
from collections.abc import Iterable, Mapping

INDIAN_LANGUAGES = ("hi", "bn", "te", "ta")
NEUTRAL_LABELS = frozenset({"ne", "univ", "acro", "undef"})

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
    {*INDIAN_LANGUAGES, *NEUTRAL_LABELS, *DEFAULT_LANGUAGE_MAP}
    | {"en", "mixed", "mix", "rest", "amb", "ambiguous", "lang1", "lang2", "eng", "hin", "spa"}
    | {"as", "gu", "kn", "kok", "ml", "mr", "or", "pa", "si", "ur"}
    | {"ar", "de", "es", "fr", "fy", "id", "it", "nl", "pt", "ru", "tr", "zh"}
)


def map_label(label: str | None, language_map: Mapping[str, str]) -> str | None:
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


def code_mixing_index(labels: Iterable[str | None]) -> float | None:
    """Das and Gambäck's index: the share of words outside the main language, from 0 to 100."""
    languages = Counter(map_label(label, DEFAULT_LANGUAGE_MAP) for label in labels if label)
    if not languages:
        return None
    counts = [
        count
        for language, count in languages.items()
        if not NEUTRAL_LABELS.issuperset(str(language).split("|"))
    ]
    return 100 * (1 - max(counts) / sum(counts)) if counts else 0.0
