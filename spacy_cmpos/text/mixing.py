"""How posts mix their languages. Names, punctuation and the like are left out."""

from collections.abc import Collection
from functools import cached_property

import numpy as np

from spacy_cmpos.support.arrays import Array, objects, run_numbers
from spacy_cmpos.text.columns import Column
from spacy_cmpos.text.languages import ENGLISH, UNKNOWN, spoken_language

MIN_SHARE = 0.01  # A rarer language is a stray, and would shrink the M-index by its mere presence.
_NEVER_FIRST = (ENGLISH, UNKNOWN, "mixed")  # The main language only if a post has no other.


class Mixing:
    """Each measure is an array with a value for each post."""

    def __init__(self, labels: Column, post_bounds: Array) -> None:
        spoken = labels.map(spoken_language)
        self.languages = sorted(set(filter(None, spoken.values)))
        numbers = {language: number for number, language in enumerate(self.languages)}
        self.token_languages = spoken.look_up(lambda language: numbers.get(language, -1))
        is_word = self.token_languages >= 0
        self._posts, self._words = run_numbers(post_bounds)[is_word], self.token_languages[is_word]
        shape = len(post_bounds) - 1, len(self.languages)
        cells = self._posts * shape[1] + self._words
        self.counts = np.bincount(cells, minlength=shape[0] * shape[1]).reshape(shape)
        self.words = self.counts.sum(axis=1)

    @cached_property
    def main_languages(self) -> Column:
        """The commonest language but English and und; else the commoner of those; else None."""
        outranks = np.array([language not in _NEVER_FIRST for language in self.languages], bool)
        ranks = self.counts + (self.counts > 0) * outranks * self.words[:, None]
        codes = np.concatenate([np.zeros((len(ranks), 1), int), ranks], axis=1).argmax(axis=1)
        return Column(objects([None, *self.languages]), codes)

    @property
    def cmi(self) -> Array:
        """Das and Gambäck's index: 100 × (1 − the commonest language's words / all words)."""
        return 100 * (self.words - self.counts.max(axis=1, initial=0)) / self.words.clip(1)

    @property
    def switch_points(self) -> Array:
        """How often a word's language differs from that of the word before it."""
        switches = (np.diff(self._words) != 0) & (np.diff(self._posts) == 0)
        return np.bincount(self._posts[1:][switches], minlength=len(self.words))

    @property
    def word_pairs(self) -> Array:
        """How many places there are where a switch could be."""
        return (self.words - 1).clip(0)


def m_index(word_counts: Collection[int]) -> float:
    """Barnett et al.'s (1 − Σp²) / ((k − 1) Σp²), where p is each of k languages' share.

    It is 0 for one language, and 1 for languages in equal parts.
    """
    counts = [count for count in word_counts if count and count >= MIN_SHARE * sum(word_counts)]
    if len(counts) < 2:
        return 0.0
    squares = sum((count / sum(counts)) ** 2 for count in counts)
    return (1 - squares) / ((len(counts) - 1) * squares)


def i_index(switch_points: int, word_pairs: int) -> float:
    """Guzmán et al.'s share of neighbouring words whose languages differ."""
    return switch_points / word_pairs if word_pairs else 0.0
