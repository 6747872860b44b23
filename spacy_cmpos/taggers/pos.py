"""The HMM as a part-of-speech tagger."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np

from spacy_cmpos.hmm.decoder import fix_tags
from spacy_cmpos.hmm.model import Model
from spacy_cmpos.hmm.traits import NO_LANGUAGE
from spacy_cmpos.resources.lexicon import Entry, read_lexicon
from spacy_cmpos.support.arrays import objects
from spacy_cmpos.support.storage import State, require, string_map, strings
from spacy_cmpos.taggers.fixed_words import FixedWords
from spacy_cmpos.taggers.hmm import OPEN, HmmTagger, LanguageNumbers, per_token
from spacy_cmpos.taggers.migrations import pos_tagger_from_1
from spacy_cmpos.text.batch import Batch
from spacy_cmpos.text.characters import DIGITS, MARKS, script_names
from spacy_cmpos.text.columns import CONFIDENCE, LANG, POS, TAG, Column
from spacy_cmpos.text.languages import LANGUAGES, UNKNOWN
from spacy_cmpos.text.tags import SPACE_POS, SPACE_TAG, UPOS
from spacy_cmpos.text.words import SCRIPT, words_of

_FOREIGN = 255  # In place of a language's number.


class PosTagger(HmmTagger):
    """`tag_map` gives each tag's UPOS. `lexicon` fixes the tags of its words, in any case.

    It reads the batch's languages, if it has any. Tags that the batch already has are fixed too.
    A word of the language `und`, or in none of the `scripts` that it has learnt, is tagged X. With
    no `scripts`, neither rule holds.
    """

    adds = (TAG, POS, CONFIDENCE)
    migrations = {1: pos_tagger_from_1}  # noqa: RUF012

    def __init__(
        self,
        model: Model,
        tag_map: Mapping[str, str],
        language_map: Mapping[str, str],
        kind_labels: Mapping[str, str],
        scripts: Sequence[str] | None,
        lexicon: Sequence[Entry] = (),
    ) -> None:
        super().__init__(model, language_map, kind_labels)
        self.scripts = scripts
        self.tag_map = {label: tag_map[label] for label in model.labels if label in tag_map}
        self.lexicon = lexicon
        self._fixed_words = FixedWords(lexicon, self.language_map)
        self._tags = objects([*model.labels, SPACE_TAG])
        self._pos = objects([*(tag_map.get(label, "") for label in model.labels), SPACE_POS])
        languages: dict[str | None, int] = {
            language: number for number, language in enumerate(model.languages, 1)
        }
        residual = [label for label, pos in self.tag_map.items() if pos == "X" and scripts]
        self._x = self.number_of("X" if "X" in residual else next(iter(residual), None))
        learnt = np.isin(script_names(model.characters), [*(scripts or ()), DIGITS, MARKS])
        self._by_script = np.where(learnt, OPEN, self._x)
        if residual:
            languages.setdefault(UNKNOWN, _FOREIGN)
        self._languages = LanguageNumbers(languages, NO_LANGUAGE, self.language_map)

    def with_lexicon(self, lexicon: Sequence[Entry]) -> "PosTagger":
        """Where the new entries and the old disagree, the new win."""
        replaced = {(entry.word, entry.language) for entry in lexicon}
        kept = (entry for entry in self.lexicon if (entry.word, entry.language) not in replaced)
        return self._with_only([*kept, *lexicon])

    def without_lexicon(self) -> "PosTagger":
        return self._with_only([])

    def _with_only(self, lexicon: Sequence[Entry]) -> "PosTagger":
        return PosTagger(
            self.model, self.tag_map, self.language_map, self.kind_labels, self.scripts, lexicon
        )

    def with_lexicon_file(self, path: str | Path) -> "PosTagger":
        languages = self.model.languages or list(LANGUAGES)
        return self.with_lexicon(
            read_lexicon(Path(path), self.labels, languages, self.language_map)
        )

    def annotate(self, batch: Batch) -> None:
        words = words_of(batch, self.model.characters)
        languages = np.zeros(len(words.spans), np.uint8)
        fixed = np.maximum(
            self._by_script.take(words.spans[:, SCRIPT]), self.kind_numbers(batch, words)
        )
        if LANG in batch.columns:
            numbers = self.language_numbers(batch, self._languages)
            languages[:] = numbers[words.positions]
            if _FOREIGN in languages.tobytes():
                foreign = languages == _FOREIGN
                languages[foreign], fixed[foreign] = NO_LANGUAGE, self._x
        for given in self._given_tags(batch):
            numbers = given.look_up(self.number_of)[words.positions]
            fixed = np.where(numbers == OPEN, fixed, numbers)
        scores = self.model.scores(batch, words, languages)
        fix_tags(scores, fixed)
        best = self.model.best_tags(words, scores)
        codes = per_token(best, words, batch, blank=len(self.labels))
        batch.columns[TAG], batch.columns[POS] = Column(self._tags, codes), Column(self._pos, codes)
        if CONFIDENCE in batch.wanted:
            sureness = per_token(self.model.confidence(words, scores, best), words, batch, blank=1)
            batch.columns[CONFIDENCE] = Column(sureness, np.arange(len(batch)))

    def _given_tags(self, batch: Batch) -> Iterator[Column]:
        """The later outranks the earlier."""
        if self.lexicon:
            yield self._fixed_words.tags(batch)
        if TAG in batch.columns:
            yield batch[TAG]

    def to_state(self) -> State:
        lexicon = [[word, tags[0], language or ""] for word, tags, language in self.lexicon]
        return {
            **super().to_state(),
            "tag_map": self.tag_map,
            "scripts": self.scripts,
            "lexicon": lexicon,
        }

    @classmethod
    def from_state(cls, state: State) -> "PosTagger":
        tag_map = string_map(state["tag_map"])
        require(UPOS.issuperset(tag_map.values()), "the tag map has a tag that is not UPOS")
        rows = map(strings, state["lexicon"])
        lexicon = [Entry(word, (tag,), language or None) for word, tag, language in rows]
        model = Model.from_state(state["model"])
        language_map, kind_labels = map(string_map, (state["language_map"], state["kind_labels"]))
        scripts = None if state["scripts"] is None else strings(state["scripts"])
        return cls(model, tag_map, language_map, kind_labels, scripts, lexicon)
