"""Telling languages from tags in a file that does not say which is which."""

from collections.abc import Sequence

from spacy_cmpos.resources.tag_maps import is_known_tag
from spacy_cmpos.text.languages import KNOWN_LABELS

MISSING = "_"
_DIRECTION_MARKS = "\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufeff"


def clean_label(cell: str) -> str | None:
    label = cell.strip(_DIRECTION_MARKS + " \u00a0")
    return label if label and label != MISSING else None


def language_share(cells: Sequence[str]) -> float:
    """The share of labels that name a known language, as in "hi" or "ne+bn_suffix"."""
    labels = list(filter(None, map(clean_label, cells)))
    known = sum(label.casefold().partition("+")[0] in KNOWN_LABELS for label in labels)
    return known / len(labels) if labels else 0.0


def tag_share(cells: Sequence[str]) -> float:
    labels = list(filter(None, map(clean_label, cells)))
    return sum(map(is_known_tag, labels)) / len(labels) if labels else 0.0
