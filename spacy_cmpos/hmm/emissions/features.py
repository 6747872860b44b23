"""Equation 7's P(tag | observation), as a log-linear model over hashed features."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from spacy_cmpos.hmm.decoder import Beam
from spacy_cmpos.hmm.emissions.learner import Weights, learn
from spacy_cmpos.hmm.emissions.templates import MAX_REACH, Templates, context_key, word_key
from spacy_cmpos.hmm.training_set import TrainingSet
from spacy_cmpos.hmm.traits import CONTEXT_TRAITS, TRAIT_COUNT
from spacy_cmpos.hmm.type_cache import CHUNK, Scoring, add_rows, admit
from spacy_cmpos.kernels.compiling import kernel, subkernel
from spacy_cmpos.kernels.keys import KeyIndex, bucket_start, find_from, index_keys
from spacy_cmpos.kernels.lanes import LANES, add_block, padded, prefetch
from spacy_cmpos.resources.lexicon import built_in_lexicon
from spacy_cmpos.support.arrays import Array, read_array
from spacy_cmpos.support.storage import State, require

MAX_TEMPLATES = 200  # So many int8 weights cannot overflow an int16 score, or reach FORBIDDEN.


@dataclass(frozen=True)
class FeatureEmissions:
    """Scores are left unnormalised: a word's normaliser is the same on every path."""

    name: ClassVar[str] = "features"
    beam: ClassVar[Beam] = Beam(tags=3, nats=2.5)
    transition_weight: ClassVar[float] = 0.5
    prior_weight: ClassVar[float] = 0.5
    temperature: ClassVar[float] = 1.2
    reads_wordnet: ClassVar[bool] = True
    learns_contractions: ClassVar[bool] = True
    built_in_dictionary = staticmethod(built_in_lexicon)

    templates: Templates
    index: KeyIndex
    weights: Array  # int8 (keys, tags)
    evidence: Array  # uint8 (keys,): log₂ of how often training saw each, for adapting

    @property
    def window(self) -> int:
        return self.templates.window

    @cached_property
    def trait_count(self) -> int:
        return self.templates.trait_count

    @classmethod
    def fit(
        cls, data: TrainingSet, templates: Templates, seed: int, base: "FeatureEmissions | None"
    ) -> "FeatureEmissions":
        templates = base.templates if base else templates.that_apply_to(data.traits)
        start = Weights(base.index.keys, base.weights, base.evidence) if base else None
        keys, weights, evidence = learn(data, templates, seed, start)
        return cls(templates, index_keys(keys), weights, evidence)

    def weakened(self, weights: float, evidence: float) -> "FeatureEmissions":
        bits = (self.evidence + np.log2(evidence)).clip(0).astype(np.uint8)
        return replace(
            self,
            weights=(self.weights * np.float32(weights)).round().astype(np.int8),
            evidence=bits,
        )

    @cached_property
    def _kernel_arguments(self) -> tuple[Array, Array, KeyIndex, Array, Array]:
        tag_count = self.weights.shape[1]
        weights = np.pad(self.weights, [(0, 0), (0, padded(tag_count) - tag_count)])
        wanted = np.empty((3, CHUNK * MAX_TEMPLATES), np.int64)
        return self.templates.of_words, self.templates.of_contexts, self.index, weights, wanted

    def score(self, scoring: Scoring, scores: Array) -> None:
        _score(*self._kernel_arguments, scoring, scores)

    def to_state(self) -> State:
        return {
            "word_templates": self.templates.of_words.tobytes(),
            "context_templates": self.templates.of_contexts.tobytes(),
            "keys": self.index.keys.tobytes(),
            "weights": self.weights.tobytes(),
            "evidence": self.evidence.tobytes(),
        }

    @classmethod
    def from_state(cls, state: State, tag_count: int) -> "FeatureEmissions":
        words = read_array(state["word_templates"], "<i8").reshape(-1, 4)
        contexts = read_array(state["context_templates"], "<i8").reshape(-1, 4)
        index = index_keys(read_array(state["keys"], "<u4"))
        weights = read_array(state["weights"], "i1").reshape(len(index.keys), tag_count)
        evidence = read_array(state["evidence"], "u1").reshape(len(index.keys)).clip(max=40)
        require(len(words) + len(contexts) <= MAX_TEMPLATES, "too many templates")
        require(
            np.isin(words[:, 0], range(-MAX_REACH, MAX_REACH + 1)).all(),
            "a template is out of reach",
        )
        require(np.isin(words[:, 1:3], range(TRAIT_COUNT)).all(), "an unknown trait")
        require(np.isin(contexts[:, :3], range(CONTEXT_TRAITS)).all(), "an unknown trait")
        return cls(Templates(words, contexts), index, weights, evidence)


@kernel
def _score(
    word_templates: Array,
    context_templates: Array,
    index: KeyIndex,
    weights: Array,
    wanted: Array,
    scoring: Scoring,
    scores: Array,
) -> None:
    """Sum the weights of each word's features. `wanted` is scratch space for the look-ups."""
    words, cache, seen = scoring.words, scoring.cache, scoring.seen
    width = weights.shape[1]
    window = cache.rows.shape[1] // width
    keys, targets = wanted[0], wanted[1]
    for first in range(0, len(scores), CHUNK):
        start, end = admit(scoring, first)
        new_rows = cache.rows[start:end]
        count = np.uint64(0)
        for row in range(len(new_rows)):
            for column in range(len(word_templates)):
                keys[count] = key = word_key(cache.new_traits[row], word_templates[column])
                targets[count] = (row * window + window // 2 - word_templates[column, 0]) * width
                count += np.uint64(key != 0)
        _add_weights(wanted, count, index, weights, new_rows)
        add_rows(scoring, first, scores)
    # A feature that joins two words belongs to neither's type, so it cannot be cached.
    for first in range(0, len(scores), CHUNK):
        count = np.uint64(0)
        for word in range(first, min(first + CHUNK, len(scores))):
            for column in range(len(context_templates)):
                keys[count] = context_key(seen, words, word, context_templates[column])
                targets[count] = word * width
                count += np.uint64(1)
        _add_weights(wanted, count, index, weights, scores)


@subkernel
def _add_weights(wanted: Array, count: Any, index: KeyIndex, weights: Array, rows: Array) -> None:
    """Add the weights of `count` keys to `rows`, each at its flat offset.

    Each step of the look-up is a loop of its own, so that many waits for memory overlap.
    """
    keys, targets, places = wanted[0], wanted[1], wanted[2]
    width, found = weights.shape[1], np.uint64(0)
    for item in range(count):
        places[item] = bucket_start(index, keys[item])
        prefetch(index.padded, places[item])
    for item in range(count):
        places[item] = find_from(index, keys[item], places[item]) * width
        prefetch(weights, places[item])
    for item in range(count):
        places[found], targets[found] = places[item], targets[item]
        found += np.uint64(places[item] >= 0)
    for item in range(found):
        for block in range(0, width, LANES):
            add_block(rows, targets[item] + block, weights, places[item] + block)
