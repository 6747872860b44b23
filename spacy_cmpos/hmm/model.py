"""A trained HMM: its scores for a batch of words, and its stored form."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from spacy_cmpos.compiling import Array, hold_across_forks, kernel
from spacy_cmpos.errors import CmposError
from spacy_cmpos.hmm import decoder
from spacy_cmpos.hmm import traits as trait
from spacy_cmpos.hmm.counts import CountEmissions
from spacy_cmpos.hmm.decoder import Beam
from spacy_cmpos.hmm.features import FeatureEmissions
from spacy_cmpos.hmm.keys import read_array
from spacy_cmpos.hmm.lanes import LANES, add_block, padded
from spacy_cmpos.hmm.traits import WordClasses, describe
from spacy_cmpos.hmm.transitions import TransitionTable, Trigrams
from spacy_cmpos.hmm.type_cache import TypeCache
from spacy_cmpos.hmm.word_classes import classes_from_state, classes_to_state, spellings_of
from spacy_cmpos.packing import State, require, strings
from spacy_cmpos.text.batch import Batch

MAX_TAGS = 1000
MAX_LANGUAGES = 250
CONFIDENCE_BEAM = Beam(tags=8, nats=8.0)  # Tags too weak to win still hold some probability.
EMISSIONS: dict[str, type[CountEmissions] | type[FeatureEmissions]] = {
    "counts": CountEmissions,
    "features": FeatureEmissions,
}

_CACHE_LOCK = threading.Lock()
hold_across_forks(_CACHE_LOCK)


def check_emissions(emissions: str) -> None:
    if emissions not in EMISSIONS:
        raise CmposError(f'emissions must be "features" or "counts", not {emissions!r}')


@dataclass(eq=False)
class Model:
    labels: list[str]
    languages: list[str]  # Numbered from 1 in `scores`.
    trigrams: Trigrams
    emissions: CountEmissions | FeatureEmissions
    classes: WordClasses
    vocabulary: Array  # uint32 hashes of the training words' plain spellings
    transitions: TransitionTable = field(init=False)

    def __post_init__(self) -> None:
        weights = self.emissions.transition_weight, self.emissions.prior_weight
        self.transitions = self.trigrams.table(len(self.labels), *weights)
        self._cache = TypeCache(self.emissions.window * padded(len(self.labels)))

    def scores(self, batch: Batch, languages: Array) -> Array:
        """The (words, padded tags) emission scores, given each word's language number."""
        scores = np.zeros((len(batch.hashes), padded(len(self.labels))), np.int16)
        with _CACHE_LOCK:
            cache = self._cache
            if len(scores) > cache.capacity:
                cache = TypeCache(cache.rows.shape[1], len(scores))
            types = self._cached_types(cache, batch, languages)
            _add_rows(cache.rows, types, batch.sentence_bounds, scores)
            self.emissions.add_context(cache.traits, types, batch.sentence_bounds, scores)
        scores[:, len(self.labels) :] = decoder.PADDING
        return scores

    def _cached_types(self, cache: TypeCache, batch: Batch, languages: Array) -> Array:
        try:
            types, new_words = cache.assign(batch.hashes, languages)
            if len(new_words):
                new_rows = slice(cache.used - len(new_words), cache.used)
                traits = describe(batch, new_words, languages, self.classes)
                cache.traits[new_rows] = traits[:, : trait.SHARED_TRAITS]
                self.emissions.score_types(traits, cache.rows[new_rows])
        except BaseException:  # An interrupt must not leave rows that were never filled.
            cache.clear()
            raise
        return types

    def best_tags(self, batch: Batch, scores: Array) -> Array:
        bounds = batch.sentence_bounds
        return decoder.best_tags(scores, bounds, self.transitions, self.emissions.beam)

    def confidence(self, batch: Batch, scores: Array, tags: Array) -> Array:
        bounds, temperature = batch.sentence_bounds, self.emissions.temperature
        return decoder.posteriors(
            scores, bounds, self.transitions, CONFIDENCE_BEAM, tags, temperature
        )

    def knows(self, words: Sequence[str]) -> Array:
        """Whether each word occurred in training, in any letter case."""
        positions, traits = spellings_of(words)
        known = np.zeros(len(words), bool)
        known[positions] = np.isin(traits[:, trait.PLAIN].astype(np.uint32), self.vocabulary)
        return known

    def to_state(self) -> State:
        return {
            "labels": self.labels,
            "languages": self.languages,
            "trigrams": self.trigrams.to_state(),
            "kind": self.emissions.name,
            "emissions": self.emissions.to_state(),
            "classes": classes_to_state(self.classes),
            "vocabulary": self.vocabulary.tobytes(),
        }

    @classmethod
    def from_state(cls, state: State) -> "Model":
        labels, languages = strings(state["labels"]), strings(state["languages"])
        require(0 < len(labels) <= MAX_TAGS, "no tags, or too many")
        require(len(languages) <= MAX_LANGUAGES, "too many languages")
        return cls(
            labels,
            languages,
            Trigrams.from_state(state["trigrams"], len(labels)),
            EMISSIONS[state["kind"]].from_state(state["emissions"], len(labels)),
            classes_from_state(state["classes"]),
            read_array(state["vocabulary"], "<u4"),
        )


@kernel
def _add_rows(rows: Array, types: Array, sentence_bounds: Array, scores: Array) -> None:
    """Add each word's row to the scores, centred on the word and cut off at its sentence's ends."""
    row_width, width = rows.shape[1], scores.shape[1]
    for sentence in range(len(sentence_bounds) - 1):
        start, end = sentence_bounds[sentence], sentence_bounds[sentence + 1]
        for word in range(start, end):
            origin = word * width - (row_width - width) // 2
            shift = types[word] * row_width - origin
            for cell in range(
                max(origin, start * width), min(origin + row_width, end * width), LANES
            ):
                add_block(scores, cell, rows, cell + shift)
