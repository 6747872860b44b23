"""The HMM with languages as its labels."""

from collections.abc import Mapping, Sequence

import numpy as np

from spacy_cmpos.errors import CmposError
from spacy_cmpos.hmm.decoder import FORBIDDEN, UNITS_PER_NAT
from spacy_cmpos.hmm.model import Model
from spacy_cmpos.kernels.compiling import kernel
from spacy_cmpos.support.arrays import Array, objects
from spacy_cmpos.support.storage import State, require, string_map, strings
from spacy_cmpos.taggers.base import Labels
from spacy_cmpos.taggers.hmm import OPEN, HmmTagger, keeping, per_token
from spacy_cmpos.text.batch import Batch
from spacy_cmpos.text.characters import LAST_CODE, SCRIPT_LANGUAGES, characters
from spacy_cmpos.text.columns import LANG, Column
from spacy_cmpos.text.languages import (
    INDIAN_LANGUAGES,
    NEUTRAL_LABELS,
    UNIVERSAL,
    map_label,
)
from spacy_cmpos.text.words import START, Words, words_of

# What it costs a word to be in another Indian language than the one that its post favours.
SECOND_LANGUAGE_COST = 3 * UNITS_PER_NAT
MAX_VOTE = 8 * UNITS_PER_NAT  # No one word may outvote a whole post.


class LanguageTagger(HmmTagger):
    """`scripts` gives the label that a script settles, by the script's usual language.

    Of the `rivals`, a post mostly keeps to one. `languages`, if given, are the only Indian
    languages to choose from.
    """

    adds = (LANG,)

    def __init__(
        self,
        model: Model,
        language_map: Mapping[str, str],
        scripts: Mapping[str, str],
        rivals: Sequence[str],
        languages: Sequence[str] | None = None,
    ) -> None:
        super().__init__(model, language_map)
        self._values = objects([*self.labels, UNIVERSAL])
        self.scripts, self.rivals = dict(scripts), list(rivals)
        self._script_labels = np.full(len(SCRIPT_LANGUAGES) + 1, -1)
        for script, language in SCRIPT_LANGUAGES.items():
            self._script_labels[script] = self.numbers.get(scripts.get(language), -1)
        allowed = self._allowed(languages)
        self._excluded = [i for i, label in enumerate(self.labels) if label not in allowed]
        self._rivals = np.array([self.numbers[r] for r in rivals if r in allowed], np.int64)
        self._others = np.setdiff1d(np.arange(len(self.labels)), self._rivals)

    def _allowed(self, languages: Sequence[str] | None) -> set[str]:
        if languages is None:
            return set(self.labels)
        chosen = {str(map_label(language, self.language_map)) for language in languages}
        if not chosen or not chosen.issubset(self.labels):
            raise CmposError(f"languages must be some of {self.labels}, not {list(languages)}")
        return (chosen | {"en", *NEUTRAL_LABELS}).intersection(self.labels)

    def narrowed(self, languages: Sequence[str] | None) -> "LanguageTagger":
        return LanguageTagger(self.model, self.language_map, self.scripts, self.rivals, languages)

    def annotate(self, batch: Batch) -> None:
        given = batch.columns.get(LANG)
        if given and all(given.values):
            return
        words = words_of(batch, whole_posts=True)  # All of a post's sentences tell its language.
        scores = self.model.scores(batch, words, np.zeros(len(words.spans), np.uint8))
        if self._excluded:
            scores[:, self._excluded] = FORBIDDEN
        _settle_scripts(words, characters().scripts, self._script_labels, scores)
        if given:
            self.fix_labels(words, scores, self.language_numbers(batch, self.numbers, OPEN))
        if len(self._rivals) > 1:
            votes = np.empty(len(self._rivals), np.int64)
            _favour_one_language(words.sentence_bounds, self._rivals, self._others, votes, scores)
        best = self.model.best_tags(words, scores)
        predicted = Column(self._values, per_token(best, words, batch, blank=len(self.labels)))
        batch.columns[LANG] = keeping(given, predicted) if given else predicted

    def to_state(self) -> State:
        return {**super().to_state(), "scripts": self.scripts, "rivals": self.rivals}

    @classmethod
    def from_state(cls, state: State) -> "LanguageTagger":
        model, scripts = Model.from_state(state["model"]), string_map(state["scripts"])
        rivals = strings(state["rivals"])
        require({*scripts.values(), *rivals} <= set(model.labels), "an unknown language")
        return cls(model, string_map(state["language_map"]), scripts, rivals)


def settled_scripts(words: Sequence[str], labels: Labels, known: Sequence[str]) -> dict[str, str]:
    """The scripts that stand for their usual language, unless the corpus shows otherwise.

    Devanagari settles nothing in a corpus that uses it for Marathi too.
    """
    batch = words_of(Batch(words, [len(words)]))
    scripts = characters().scripts[batch.codes[batch.spans[:, START]].clip(max=LAST_CODE)]
    settled = {}
    for script, language in SCRIPT_LANGUAGES.items():
        seen = [labels[place] for place in batch.positions[scripts == script]]
        others = sum(label not in {language, "en", None, *NEUTRAL_LABELS} for label in seen)
        if language in known and others <= 0.05 * len(seen):
            settled[language] = language
    return settled


def rival_languages(labels: Labels) -> list[str]:
    """The Indian languages that have posts of their own, not just a phrase here and there."""
    counts = {language: labels.count(language) for language in INDIAN_LANGUAGES}
    return [language for language, count in counts.items() if count > 0.1 * sum(counts.values())]


@kernel
def _settle_scripts(words: Words, scripts: Array, script_labels: Array, scores: Array) -> None:
    for word in range(len(scores)):
        code = words.codes[words.spans[word, START]]
        label = script_labels[scripts[code if code < LAST_CODE else LAST_CODE]]
        if label >= 0:
            for other in range(scores.shape[1]):
                scores[word, other] = 0 if other == label else min(scores[word, other], FORBIDDEN)


@kernel
def _favour_one_language(
    post_bounds: Array, rivals: Array, others: Array, votes: Array, scores: Array
) -> None:
    """Find the rival that loses least if the others are ruled out, and make those cost more."""
    for post in range(len(post_bounds) - 1):
        for rival in range(len(rivals)):
            votes[rival] = 0
        for word in range(post_bounds[post], post_bounds[post + 1]):
            floor = FORBIDDEN
            for label in others:
                floor = max(floor, scores[word, label])
            for label in rivals:
                floor = max(floor, scores[word, label] - MAX_VOTE)
            for rival in range(len(rivals)):
                votes[rival] += max(floor, scores[word, rivals[rival]])
        winner = 0
        for rival in range(len(rivals)):
            if votes[rival] > votes[winner]:
                winner = rival
        for word in range(post_bounds[post], post_bounds[post + 1]):
            for rival in range(len(rivals)):
                if rival != winner:
                    scores[word, rivals[rival]] -= SECOND_LANGUAGE_COST
