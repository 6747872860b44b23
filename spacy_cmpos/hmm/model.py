"""A trained HMM: its scores for a batch of words, and its stored form."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from spacy_cmpos.errors import CmposError
from spacy_cmpos.hmm import decoder
from spacy_cmpos.hmm import traits as trait
from spacy_cmpos.hmm.decoder import Beam
from spacy_cmpos.hmm.emissions.counts import CountEmissions
from spacy_cmpos.hmm.emissions.features import FeatureEmissions
from spacy_cmpos.hmm.emissions.protocol import Emissions
from spacy_cmpos.hmm.traits import WordClasses, make_describer
from spacy_cmpos.hmm.transitions import TransitionTable, Trigrams
from spacy_cmpos.hmm.type_cache import Forms, Scoring, empty_cache, empty_forms
from spacy_cmpos.hmm.word_classes import classes_from_state, classes_to_state, spellings_of
from spacy_cmpos.kernels.lanes import padded
from spacy_cmpos.support.arrays import Array, read_array
from spacy_cmpos.support.storage import State, require, strings
from spacy_cmpos.text.batch import Batch
from spacy_cmpos.text.characters import LATEST_TABLE
from spacy_cmpos.text.words import Words

MAX_TAGS = 1000
MAX_LANGUAGES = 250
CONFIDENCE_BEAM = Beam(tags=8, nats=8.0)  # Tags too weak to win still hold some probability.
EMISSIONS: dict[str, type[Emissions]] = {
    FeatureEmissions.name: FeatureEmissions,
    CountEmissions.name: CountEmissions,
}
DEFAULT_EMISSIONS = FeatureEmissions.name


def emissions_named(name: str) -> type[Emissions]:
    if name not in EMISSIONS:
        choices = " or ".join(f'"{known}"' for known in EMISSIONS)
        raise CmposError(f"emissions must be {choices}, not {name!r}")
    return EMISSIONS[name]


def _forms_of(batch: Batch, table: int) -> list[Forms]:
    """Where the models that score `batch` leave their descriptions of its words for each other."""
    return []


@dataclass(eq=False)
class Model:
    labels: list[str]
    languages: list[str]  # Numbered from 1 in `scores`.
    trigrams: Trigrams
    emissions: Emissions
    classes: WordClasses
    vocabulary: Array  # uint32 hashes of the training words' plain spellings
    characters: int  # The number of the character table that it spells words by.
    transitions: TransitionTable = field(init=False)

    def __post_init__(self) -> None:
        weights = self.emissions.transition_weight, self.emissions.prior_weight
        self.transitions = self.trigrams.table(len(self.labels), *weights)
        self._width = padded(len(self.labels))
        self._no_scores = np.zeros((1, self._width), np.int16)
        self._no_scores[:, len(self.labels) :] = decoder.PADDING
        self._cache = empty_cache(self.emissions.window * self._width, self.emissions.trait_count)
        self._describer = make_describer(self.classes, self.characters)

    def scores(self, batch: Batch, words: Words, languages: Array) -> Array:
        """The (words, padded tags) emission scores, given each word's language number."""
        count, trait_count = len(languages), self.emissions.trait_count
        scores = self._no_scores.repeat(count, axis=0)
        seen = np.empty((count, trait.CONTEXT_TRAITS + 1), np.int64)
        forms = batch.derive(_forms_of, self.characters)
        if not forms or forms[-1].traits.shape[1] < trait_count:
            forms.append(empty_forms(count, trait_count))
        scoring = Scoring(words, languages, self._describer, self._cache, forms[-1], seen)
        self.emissions.score(scoring, scores)
        return scores

    def best_tags(self, words: Words, scores: Array) -> Array:
        bounds = words.sentence_bounds
        return decoder.best_tags(scores, bounds, self.transitions, self.emissions.beam)

    def confidence(self, words: Words, scores: Array, tags: Array) -> Array:
        bounds, temperature = words.sentence_bounds, self.emissions.temperature
        return decoder.posteriors(
            scores, bounds, self.transitions, CONFIDENCE_BEAM, tags, temperature
        )

    def weakened(self, weights: float, evidence: float) -> "Model":
        """A copy to adapt, with these shares of its weights and of the evidence behind them."""
        if weights == evidence == 1:
            return self
        trigrams = Trigrams(self.trigrams.tags, self.trigrams.counts * np.float32(evidence))
        return replace(
            self, emissions=self.emissions.weakened(weights, evidence), trigrams=trigrams
        )

    def knows(self, words: Sequence[str]) -> Array:
        """Whether each word occurred in training, in any letter case."""
        positions, traits = spellings_of(words, self.characters)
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
            "characters": self.characters,
        }

    @classmethod
    def from_state(cls, state: State) -> "Model":
        labels, languages = strings(state["labels"]), strings(state["languages"])
        require(0 < len(labels) <= MAX_TAGS, "no tags, or too many")
        require(len(languages) <= MAX_LANGUAGES, "too many languages")
        require(state["characters"] in range(1, LATEST_TABLE + 1), "an unknown character table")
        return cls(
            labels,
            languages,
            Trigrams.from_state(state["trigrams"], len(labels)),
            EMISSIONS[state["kind"]].from_state(state["emissions"], len(labels)),
            classes_from_state(state["classes"]),
            read_array(state["vocabulary"], "<u4"),
            state["characters"],
        )
