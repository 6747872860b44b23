"""Equation 7's P(tag | observation), as a log-linear model over hashed features."""

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np

from spacy_cmpos.compiling import Array, kernel
from spacy_cmpos.hmm.decoder import Beam
from spacy_cmpos.hmm.keys import KeyIndex, bucket_start, find_from, index_keys, read_array
from spacy_cmpos.hmm.lanes import LANES, add_block, padded, prefetch
from spacy_cmpos.hmm.templates import REACH, WINDOW, context_keys, word_keys
from spacy_cmpos.hmm.traits import SHARED_TRAITS, TRAIT_COUNT
from spacy_cmpos.packing import State, require

MAX_TEMPLATES = 200  # So many int8 weights cannot overflow an int16 score, or reach FORBIDDEN.
ROWS_AT_ONCE = 32


@dataclass(frozen=True)
class FeatureEmissions:
    """Scores are left unnormalised: a word's normaliser is the same on every path."""

    name: ClassVar = "features"
    window: ClassVar = WINDOW
    beam: ClassVar = Beam(tags=3, nats=2.5)
    transition_weight: ClassVar = 0.5
    prior_weight: ClassVar = 0.5
    temperature: ClassVar = 1.2  # Flattens the posteriors, which are otherwise too sure.

    word_templates: Array  # int64 (templates, 4)
    context_templates: Array  # int64 (templates, 4)
    index: KeyIndex
    weights: Array  # int8 (keys, tags)

    @cached_property
    def _slots(self) -> tuple[Array, Array]:
        """Which part of a row each word template, and each context template, adds to."""
        return REACH - self.word_templates[:, 0], np.zeros(len(self.context_templates), np.int64)

    @cached_property
    def _padded_weights(self) -> Array:
        tag_count = self.weights.shape[1]
        return np.pad(self.weights, [(0, 0), (0, padded(tag_count) - tag_count)])

    def score_types(self, traits: Array, rows: Array) -> None:
        """Fill each type's row: what it adds to the words from two before it to two after."""
        rows.fill(0)
        self._add(word_keys(traits, self.word_templates), self._slots[0], rows)

    def add_context(self, traits: Array, types: Array, bounds: Array, scores: Array) -> None:
        """Add the features that join neighbours, which no single type's row can hold."""
        keys = context_keys(traits, types, bounds, self.context_templates)
        self._add(keys, self._slots[1], scores)

    def _add(self, keys: Array, slots: Array, rows: Array) -> None:
        scratch = np.empty((3, ROWS_AT_ONCE * len(slots)), np.int64)
        _add_weights(keys, slots, self.index, self._padded_weights, scratch, rows)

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
        require(np.isin(contexts[:, :3], range(SHARED_TRAITS)).all(), "an unknown trait")
        return cls(words, contexts, index, weights)


@kernel
def _add_weights(
    keys: Array, slots: Array, index: KeyIndex, weights: Array, scratch: Array, rows: Array
) -> None:
    """Add the weights of `keys[i, j]` to part `slots[j]` of `rows[i]`.

    Each step of the look-up is a loop of its own, so that many waits for memory overlap.
    """
    wanted, targets, places = scratch[0], scratch[1], scratch[2]
    width = weights.shape[1]
    for first in range(0, len(keys), ROWS_AT_ONCE):
        count = found = np.uint64(0)
        for row in range(first, min(first + ROWS_AT_ONCE, len(keys))):
            for column in range(len(slots)):
                wanted[count] = keys[row, column]
                targets[count] = row * rows.shape[1] + slots[column] * width
                count += np.uint64(keys[row, column] != 0)
        for item in range(count):
            places[item] = bucket_start(index, wanted[item])
            prefetch(index.padded, places[item])
        for item in range(count):
            places[item] = find_from(index, wanted[item], places[item]) * width
            prefetch(weights, places[item])
        for item in range(count):
            places[found], targets[found] = places[item], targets[item]
            found += np.uint64(places[item] >= 0)
        for item in range(found):
            for block in range(0, width, LANES):
                add_block(rows, targets[item] + block, weights, places[item] + block)
