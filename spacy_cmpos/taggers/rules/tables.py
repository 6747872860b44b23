"""The rule tagger's five classes, its suffix file and its transition table."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path

from spacy_cmpos.errors import CmposError, located
from spacy_cmpos.support.files import DATA, read_rows

SUFFIX_FILE = DATA / "suffixes.tsv"
TRANSITION_FILE = DATA / "transitions.tsv"
CLASSES = ("NOUN", "VERB", "ADJECTIVE", "ADVERB", "OTHER")
NOUN, VERB, ADJECTIVE, ADVERB, OTHER = range(5)
_CLASS_OF_UPOS = {
    "NOUN": NOUN,
    "PROPN": NOUN,
    "VERB": VERB,
    "AUX": VERB,
    "ADJ": ADJECTIVE,
    "ADV": ADVERB,
}

Table = list[list[float]]


def class_of(upos: str) -> int:
    return _CLASS_OF_UPOS.get(upos, OTHER)


def _rows(path: Path) -> Iterable[tuple[int, list[str]]]:
    return ((line, cells) for line, cells in read_rows(path) if not cells[0].startswith("#"))


def read_suffixes(path: Path) -> dict[str, str]:
    suffixes: dict[str, str] = {}
    for line, cells in _rows(path):
        if len(cells) != 2 or cells[1].upper() not in CLASSES:
            message = f"expected a suffix, a tab and one of {', '.join(CLASSES)}"
            raise CmposError(located(path, line, message))
        suffix, name = cells[0].lower().removeprefix("-"), cells[1].upper()
        if suffixes.setdefault(suffix, name) != name:
            raise CmposError(located(path, line, f"{suffix!r} is already {suffixes[suffix]}"))
    return suffixes


def read_transitions(path: Path) -> Table:
    """Five rows of five probabilities, from each class to each, in the order of CLASSES."""
    table: Table = []
    line = 1
    for line, cells in _rows(path):
        try:
            row = [float(cell) for cell in cells]
        except ValueError:
            row = []
        if not is_distribution(row):
            message = "expected five probabilities, such as 0.155, that add up to 1"
            raise CmposError(located(path, line, message))
        if len(table) == len(CLASSES):
            raise CmposError(located(path, line, "expected five rows, and this is a sixth"))
        table.append(row)
    if len(table) < len(CLASSES):
        raise CmposError(located(path, line, f"expected five rows, found {len(table)}"))
    return table


def is_distribution(row: Sequence[float]) -> bool:
    return len(row) == len(CLASSES) and min(row) >= 0 and math.isclose(sum(row), 1, abs_tol=0.02)


def estimate_transitions(sentences: Iterable[Sequence[str | None]]) -> Table:
    """The add-one smoothed table of sentences of UPOS tags."""
    counts = [[1.0] * len(CLASSES) for _ in CLASSES]
    for tags in sentences:
        for first, second in pairwise(tags):
            if first and second:
                counts[class_of(first)][class_of(second)] += 1
    return [[count / sum(row) for count in row] for row in counts]
