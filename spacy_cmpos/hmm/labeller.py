"""What the part-of-speech and the language tagger share: a model, and decoding with it."""

from collections.abc import Mapping

import numpy as np

from spacy_cmpos.compiling import Array
from spacy_cmpos.hmm.decoder import FORBIDDEN
from spacy_cmpos.hmm.model import Model
from spacy_cmpos.packing import State
from spacy_cmpos.tagging import Labels, Prediction, Tagger
from spacy_cmpos.text.batch import Batch


class Labeller(Tagger):
    def __init__(self, model: Model, language_map: Mapping[str, str], blank_label: str) -> None:
        self.model = model
        self.language_map = dict(language_map)
        self.labels = model.labels
        self.tags = np.array([*model.labels, blank_label], object)
        self.numbers: dict[str | None, int] = {tag: i for i, tag in enumerate(model.labels)}

    def settle(self, batch: Batch, scores: Array, labels: Labels) -> None:
        """Leave only the given label open, for each token that has one of the model's."""
        numbers = np.array([self.numbers.get(label, -1) for label in labels], np.int64)
        words = np.flatnonzero(numbers[batch.positions] >= 0)
        scores[words, : len(self.labels)] = FORBIDDEN
        scores[words, numbers[batch.positions[words]]] = 0

    def decode(self, batch: Batch, scores: Array, token_count: int, confidence: bool) -> Prediction:
        tags = self.model.best_tags(batch, scores)
        outcomes = _with_blanks(tags, batch, token_count, len(self.labels))
        if not confidence:
            return Prediction(outcomes)
        probabilities = self.model.confidence(batch, scores, tags)
        return Prediction(outcomes, _with_blanks(probabilities, batch, token_count, 1))

    def to_state(self) -> State:
        return {"model": self.model.to_state(), "language_map": self.language_map}


def _with_blanks(values: Array, batch: Batch, token_count: int, blank: int) -> Array:
    if len(values) == token_count:
        return values
    spread = np.full(token_count, blank, values.dtype)
    spread[batch.positions] = values
    return spread
