"""Equation 7's P(tag | observation), as a log-linear model over hashed features."""

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np

from spacy_cmpos.compiling import Array, int64, kernel
from spacy_cmpos.hmm.decoder import Beam
from spacy_cmpos.hmm.keys import KeyIndex, find, index_keys, read_array
from spacy_cmpos.hmm.templates import REACH, UNUSED, WINDOW, context_keys, word_keys
from spacy_cmpos.hmm.traits import SHARED_TRAITS, TRAIT_COUNT
from spacy_cmpos.packing import State, require

MAX_TEMPLATES = 200  # So many int8 weights cannot overflow an int16 score, or reach FORBIDDEN.


@dataclass(frozen=True)
class FeatureEmissions:
    """Scores are left unnormalised: a word's normaliser is the same on every path."""

    name: ClassVar = "features"
    window: ClassVar = WINDOW
    beam: ClassVar = Beam(tags=4, nats=3.0)
    transition_weight: ClassVar = 0.5
    prior_weight: ClassVar = 0.5
    temperature: ClassVar = 1.0

    word_templates: Array  # int64 (templates, 4)
    context_templates: Array  # int64 (templates, 4)
    index: KeyIndex
    weights: Array  # int8 (keys, tags)

    @cached_property
    def _slots(self) -> tuple[Array, Array]:
        """Which part of a row each word template, and each context template, adds to."""
        return REACH - self.word_templates[:, 0], np.zeros(len(self.context_templates), np.int64)

    def score_types(self, traits: Array, rows: Array) -> None:
        """Fill each type's row: what it adds to the words from two before it to two after."""
        rows.fill(0)
        self._add(word_keys(traits, self.word_templates), self._slots[0], rows)

    def add_context(self, traits: Array, types: Array, bounds: Array, scores: Array) -> None:
        """Add the features that join neighbours, which no single type's row can hold."""
        keys = context_keys(traits, types, bounds, self.context_templates)
        self._add(keys, self._slots[1], scores)

    def _add(self, keys: Array, slots: Array, rows: Array) -> None:
        _add_weights(keys, slots, self.index, self.weights, np.empty(len(slots), np.int64), rows)

    def to_state(self) -> State:
        return {
            "word_templates": self.word_templates.tobytes(),
            "context_templates": self.context_templates.tobytes(),
            "keys": self.index.keys.tobytes(),
            "weights": self.weights.tobytes(),
        }

    @classmethod
    def from_state(cls, state: State, tag_count: int) -> "FeatureEmissions":
        words = read_array(state["word_templates"], "<i8").reshape(-1, 4)
        contexts = read_array(state["context_templates"], "<i8").reshape(-1, 4)
        index = index_keys(read_array(state["keys"], "<u4"))
        weights = read_array(state["weights"], "i1").reshape(len(index.keys), tag_count)
        require(len(words) + len(contexts) <= MAX_TEMPLATES, "too many templates")
        require(np.isin(words[:, 0], range(-REACH, REACH + 1)).all(), "a template is out of reach")
        require(np.isin(words[:, 1:3], range(TRAIT_COUNT)).all(), "an unknown trait")
        require(np.isin(contexts[:, :3], range(UNUSED, SHARED_TRAITS)).all(), "an unknown trait")
        return cls(words, contexts, index, weights)


@kernel
def _add_weights(
    keys: Array, slots: Array, index: KeyIndex, weights: Array, places: Array, rows: Array
) -> None:
    """Add the weights of `keys[i, j]` to part `slots[j]` of `rows[i]`."""
    tag_count = weights.shape[1]
    for row in range(len(keys)):
        # Finding all of a row's keys first lets their memory reads overlap.
        for column in range(len(slots)):
            places[column] = find(index, int64(keys[row, column])) if keys[row, column] else -1
        for column in range(len(slots)):
            if places[column] >= 0:
                target, source = rows[row, slots[column] * tag_count :], weights[places[column]]
                for tag in range(tag_count):
                    target[tag] += source[tag]
