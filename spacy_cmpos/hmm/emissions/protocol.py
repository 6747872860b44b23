"""What the HMM asks of a source of emission scores."""

from collections.abc import Sequence
from typing import Any, ClassVar, Protocol

from spacy_cmpos.hmm.decoder import Beam
from spacy_cmpos.hmm.emissions.templates import Templates
from spacy_cmpos.hmm.training_set import TrainingSet
from spacy_cmpos.hmm.type_cache import Scoring
from spacy_cmpos.resources.lexicon import Entry
from spacy_cmpos.support.arrays import Array
from spacy_cmpos.support.storage import State


class Emissions(Protocol):
    name: ClassVar[str]

    # How to decode with these scores.
    beam: ClassVar[Beam]
    transition_weight: ClassVar[float]
    prior_weight: ClassVar[float]
    temperature: ClassVar[float]  # Above 1 it flattens posteriors that would be too sure.

    # What training may use.
    reads_wordnet: ClassVar[bool]
    learns_contractions: ClassVar[bool]  # From a copy of "do n't" that is joined as "don't".

    @property
    def window(self) -> int:
        """How many words' scores one word adds to, its own among them."""

    @property
    def trait_count(self) -> int:
        """How many of a word's traits scoring reads."""

    @staticmethod
    def built_in_dictionary() -> Sequence[Entry]:
        """What `dictionary = "builtin"` stands for."""

    @classmethod
    def fit(cls, data: TrainingSet, templates: Templates, seed: int, base: Any) -> "Emissions":
        """Learn from `data`, going on from `base` if there is one."""

    def weakened(self, weights: float, evidence: float) -> "Emissions":
        """A base for `fit` that gives way more easily. It keeps these shares of what it learnt."""

    def score(self, scoring: Scoring, scores: Array) -> None:
        """Add log P(tag | observation), in the decoder's units, to the (words, tags) `scores`."""

    def to_state(self) -> State: ...

    @classmethod
    def from_state(cls, state: State, tag_count: int) -> "Emissions": ...
