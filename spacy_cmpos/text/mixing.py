"""Measures of how a post mixes its languages."""

from collections import Counter
from collections.abc import Sequence

from spacy_cmpos.text.languages import spoken_language


def code_mixing_index(labels: Sequence[str | None]) -> float | None:
    """Das and Gambäck's index: the share of words outside the commonest language, from 0 to 100."""
    if not any(labels):
        return None
    counts = Counter(filter(None, map(spoken_language, labels))).values()
    return 100 * (1 - max(counts) / sum(counts)) if counts else 0.0
