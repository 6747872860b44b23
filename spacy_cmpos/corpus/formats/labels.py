"""Telling languages from tags in a file that does not say which is which."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from spacy_cmpos.resources.tag_maps import is_known_tag
from spacy_cmpos.text.languages import KNOWN_LABELS

MISSING = "_"
_DIRECTION_MARKS = "\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufeff"
MIN_ROWS = 5
_NO_WORD = re.compile(
    r"[A-Z]+_[A-Z_]+|NOUN|VERB|PRON|PROPN|ADJ|ADV|ADP|AUX|DET|NUM|PUNCT|[CS]CONJ|INTJ"
)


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


def are_familiar(rows: Sequence[Sequence[str]], share: float = 0.75) -> bool:
    """Whether, given each token's labels, most tokens have a known language or tag in one place."""
    columns = zip_longest(*rows, fillvalue="?")
    return any(max(language_share(cells), tag_share(cells)) > share for cells in columns)


def are_unmistakable(rows: Sequence[Sequence[str]]) -> bool:
    """Whether no posts could look like this. Many labels are words too: hi, to, in, ne."""
    if not are_familiar(rows, 0.85):
        return False
    if any(row and _NO_WORD.fullmatch(row[-1]) for row in rows):
        return True
    return len(rows) >= MIN_ROWS and len({tuple(row) for row in rows}) > 1
