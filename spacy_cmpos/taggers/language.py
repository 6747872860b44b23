"""The HMM with languages as its labels."""

from collections.abc import Mapping, Sequence

import numpy as np

from spacy_cmpos.errors import CmposError
from spacy_cmpos.hmm.model import Model
from spacy_cmpos.hmm.post_language import PostLanguage
from spacy_cmpos.support.arrays import Array, objects
from spacy_cmpos.support.storage import State, require, string_map, strings
from spacy_cmpos.taggers.hmm import OPEN, HmmTagger, LanguageNumbers, keeping, per_token
from spacy_cmpos.taggers.migrations import language_tagger_from_1
from spacy_cmpos.taggers.scripts import Scripts
from spacy_cmpos.text.batch import Batch
from spacy_cmpos.text.characters import DIGITS, MARKS, script_names
from spacy_cmpos.text.columns import LANG, Column
from spacy_cmpos.text.languages import ENGLISH, NEUTRAL_LABELS, UNIVERSAL, UNKNOWN, map_label
from spacy_cmpos.text.words import SCRIPT, words_of


class LanguageTagger(HmmTagger):
    """Languages that the batch already has are kept, and guide their neighbours.

    `scripts` are those that it has learnt, each with the labels that it allows. `rivals` are the
    languages of which a post mostly has just one, each with the evidence that it needs, in nats.
    `languages`, if given, are the only ones to choose from, besides English.
    """

    adds = (LANG,)
    migrations = {1: language_tagger_from_1}  # noqa: RUF012

    def __init__(
        self,
        model: Model,
        language_map: Mapping[str, str],
        kind_labels: Mapping[str, str],
        scripts: Scripts,
        rivals: Mapping[str, float],
        languages: Sequence[str] | None = None,
    ) -> None:
        super().__init__(model, language_map, kind_labels)
        self.scripts, self.rivals, self.languages = scripts, dict(rivals), languages
        chosen, names = self._chosen(languages), script_names(model.characters)
        self._post_language = PostLanguage(
            self.labels,
            self.rivals,
            chosen,
            np.array([np.isin(self.labels, self._allowed(name)) for name in names]),
        )
        self._given_numbers = LanguageNumbers(self.numbers, OPEN, self.language_map)
        # Two labels need not be the model's: one for blank tokens and marks, one for other scripts.
        self._values = objects([*self.labels, UNIVERSAL, UNKNOWN])
        self._unlearnt = np.array(
            [
                OPEN if name in scripts else len(self.labels) + (name not in (DIGITS, MARKS))
                for name in names
            ]
        )

    def _chosen(self, languages: Sequence[str] | None) -> list[str]:
        if languages is None:
            return list(self.labels)
        chosen = {str(map_label(language, self.language_map)) for language in languages}
        if not chosen or not chosen.issubset(self.labels):
            raise CmposError(f"languages must be some of {self.labels}, not {list(languages)}")
        return sorted((chosen | {ENGLISH, UNKNOWN, *NEUTRAL_LABELS}).intersection(self.labels))

    def _allowed(self, script: str) -> Sequence[str]:
        """While decoding, an unlearnt script passes for marks, so that it sways no neighbour."""
        return self.scripts.get(script, [UNIVERSAL] * (UNIVERSAL in self.labels)) or self.labels

    def narrowed(self, languages: Sequence[str] | None) -> "LanguageTagger":
        if languages is None and self.languages is None:
            return self
        return LanguageTagger(
            self.model, self.language_map, self.kind_labels, self.scripts, self.rivals, languages
        )

    def annotate(self, batch: Batch) -> None:
        given = batch.columns.get(LANG)
        if given and all(given.values):
            return
        # All of a post's sentences tell its language.
        words = words_of(batch, self.model.characters, whole_posts=True)
        scores = self.model.scores(batch, words, np.zeros(len(words.spans), np.uint8))
        fixed = self.kind_numbers(batch, words)
        if given:
            numbers = self.language_numbers(batch, self._given_numbers)[words.positions]
            fixed = np.where(numbers == OPEN, fixed, numbers)
        self._post_language.steer(words, fixed, scores)
        unlearnt = self._unlearnt.take(words.spans[:, SCRIPT])
        best: Array = np.maximum(self.model.best_tags(words, scores), unlearnt)
        predicted = Column(self._values, per_token(best, words, batch, blank=len(self.labels)))
        batch.columns[LANG] = keeping(given, predicted) if given else predicted

    def to_state(self) -> State:
        return {**super().to_state(), "scripts": self.scripts, "rivals": self.rivals}

    @classmethod
    def from_state(cls, state: State) -> "LanguageTagger":
        model = Model.from_state(state["model"])
        scripts = {script: strings(labels) for script, labels in state["scripts"].items()}
        rivals = {label: float(nats) for label, nats in state["rivals"].items()}
        require(set(model.labels).issuperset(rivals), "an unknown language")
        require(all(0 <= nats < 100 for nats in rivals.values()), "an impossible cost")
        require(all(map(set(model.labels).issuperset, scripts.values())), "an unknown language")
        language_map, kind_labels = map(string_map, (state["language_map"], state["kind_labels"]))
        return cls(model, language_map, kind_labels, scripts, rivals)
