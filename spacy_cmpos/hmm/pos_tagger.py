"""The HMM as a part-of-speech tagger."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from spacy_cmpos.compiling import Array
from spacy_cmpos.hmm.labeller import Labeller
from spacy_cmpos.hmm.model import Model
from spacy_cmpos.hmm.traits import NO_LANGUAGE
from spacy_cmpos.packing import State, require, string_map, strings
from spacy_cmpos.tagging import SPACE_POS, SPACE_TAG, UPOS, Labels, Prediction
from spacy_cmpos.text.batch import make_batch
from spacy_cmpos.text.languages import language_of, map_label
from spacy_cmpos.text.lexicon import Entry, read_lexicon
from spacy_cmpos.text.tokens import visible

DEPENDS_ON_WORD = 255
MAX_REMEMBERED_LABELS = 1000


class _LanguageNumbers(dict[str | None, int]):
    """The model's number for each label as users write it. Unseen ones count as missing."""

    def __init__(self, languages: Sequence[str], language_map: Mapping[str, str]) -> None:
        self.known = {language: number for number, language in enumerate(languages, 1)}
        self.language_map = language_map

    def __missing__(self, label: str | None) -> int:
        language = map_label(label, self.language_map) or ""
        number = DEPENDS_ON_WORD if "|" in language else self.known.get(language, NO_LANGUAGE)
        if len(self) < MAX_REMEMBERED_LABELS:
            self[label] = number
        return number

    def of(self, tokens: Sequence[str], labels: Labels) -> Array:
        numbers = bytearray(map(self.__getitem__, labels))
        place = -1
        while (place := numbers.find(DEPENDS_ON_WORD, place + 1)) >= 0:
            language = language_of(tokens[place], labels[place], self.language_map)
            numbers[place] = self.known.get(language or "", NO_LANGUAGE)
        return np.frombuffer(numbers, np.uint8)


class PosTagger(Labeller):
    """`tag_map` gives each tag's UPOS. `lexicon` fixes the tags of its words, in any case."""

    def __init__(
        self,
        model: Model,
        tag_map: Mapping[str, str],
        language_map: Mapping[str, str],
        lexicon: Sequence[Entry] = (),
    ) -> None:
        super().__init__(model, language_map, SPACE_TAG)
        self.tag_map = {label: tag_map[label] for label in model.labels if label in tag_map}
        self.pos = np.array(
            [*(tag_map.get(label, "") for label in model.labels), SPACE_POS], object
        )
        self._language_numbers = _LanguageNumbers(model.languages, self.language_map)
        self.lexicon = lexicon
        self._fixed: dict[str, dict[str | None, str]] = {}
        for word, (tag, *_), language in lexicon:
            self._fixed.setdefault(word.casefold(), {})[map_label(language, language_map)] = tag

    def with_lexicon(self, lexicon: Sequence[Entry]) -> "PosTagger":
        return PosTagger(self.model, self.tag_map, self.language_map, [*self.lexicon, *lexicon])

    def with_lexicon_file(self, path: str | Path) -> "PosTagger":
        return self.with_lexicon(read_lexicon(Path(path), allowed=self.labels))

    def predict(
        self,
        tokens: Sequence[str],
        lengths: Sequence[int],
        langs: Labels | None = None,
        given: Labels | None = None,
        confidence: bool = False,
    ) -> Prediction:
        batch = make_batch(tokens, lengths)
        if langs is None:
            languages = np.zeros(len(batch.words), np.uint8)
        else:
            languages = self._language_numbers.of(tokens, langs)[batch.positions]
        scores = self.model.scores(batch, languages)
        if self._fixed:
            self.settle(batch, scores, self._look_up(tokens, langs))
        if given is not None:
            self.settle(batch, scores, given)
        return self.decode(batch, scores, len(tokens), confidence)

    def _look_up(self, tokens: Sequence[str], langs: Labels | None) -> Labels:
        """An entry with a language holds for words of that language, and for words with none."""
        tags: list[str | None] = [None] * len(tokens)
        for place, readings in enumerate(
            map(self._fixed.get, map(str.casefold, map(visible, tokens)))
        ):
            if readings:
                language = language_of(
                    tokens[place], langs[place] if langs else None, self.language_map
                )
                fallback = readings.get(None) or (
                    None if language else next(iter(readings.values()))
                )
                tags[place] = readings.get(language, fallback)
        return tags

    def to_state(self) -> State:
        lexicon = [[word, tags[0], language or ""] for word, tags, language in self.lexicon]
        return {**super().to_state(), "tag_map": self.tag_map, "lexicon": lexicon}

    @classmethod
    def from_state(cls, state: State) -> "PosTagger":
        tag_map = string_map(state["tag_map"])
        require(UPOS.issuperset(tag_map.values()), "the tag map has a tag that is not UPOS")
        rows = map(strings, state["lexicon"])
        lexicon = [Entry(word, (tag,), language or None) for word, tag, language in rows]
        model = Model.from_state(state["model"])
        return cls(model, tag_map, string_map(state["language_map"]), lexicon)
