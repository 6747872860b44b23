"""The WordNet rule tagger."""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_cmpos.resources.lexicon import LEXICONS, built_in_lexicon, read_dictionary
from spacy_cmpos.resources.wordnet import WordNet
from spacy_cmpos.support.arrays import run_numbers
from spacy_cmpos.support.storage import State, require, string_map
from spacy_cmpos.taggers.base import StoredTagger
from spacy_cmpos.taggers.rules import vote
from spacy_cmpos.taggers.rules.analyses import BLANK, Analysis, FullRules, IndianRules, PlainRules
from spacy_cmpos.taggers.rules.tables import CLASSES, OTHER, Table, is_distribution
from spacy_cmpos.text.batch import Batch
from spacy_cmpos.text.columns import LANG, POS, TAG, Column
from spacy_cmpos.text.languages import INDIAN_LANGUAGES, map_label
from spacy_cmpos.text.tags import SPACE_POS, SPACE_TAG
from spacy_cmpos.text.tokens import visible

MAX_CACHED_WORDS = 100_000
MAX_WORD_LENGTH = 100
OTHER_POS = ("X", "ADP", "CCONJ", "DET", "INTJ", "NUM", "PART", "PRON", "PUNCT", "SCONJ", "SYM")
_OTHER_OUTCOMES = {pos: outcome for outcome, pos in enumerate((*OTHER_POS, SPACE_POS), OTHER)}


class Explanation(NamedTuple):
    text: str
    tag: str
    rule: str
    scores: dict[str, float]  # For each candidate. The highest wins.


@cache
def _indian_rules(language: str) -> IndianRules:
    return IndianRules(built_in_lexicon([language]))


class RuleTagger(StoredTagger):
    adds = (TAG, POS)
    labels = CLASSES
    tags = np.array([*CLASSES[:OTHER], *["OTHER"] * len(OTHER_POS), SPACE_TAG], object)
    pos = np.array(["NOUN", "VERB", "ADJ", "ADV", *OTHER_POS, SPACE_POS], object)

    def __init__(
        self, wordnet: WordNet, suffixes: dict[str, str], transitions: Table, plain: bool = False
    ) -> None:
        self.wordnet, self.suffixes, self.transitions = wordnet, suffixes, transitions
        self.plain = plain
        self._rules = (
            PlainRules(wordnet, suffixes)
            if plain
            else FullRules(wordnet, suffixes, read_dictionary(LEXICONS / "en.tsv"))
        )
        self._read = lru_cache(MAX_CACHED_WORDS)(self._read_word)

    def _read_word(self, token: str, label: str | None, first: bool) -> Analysis:
        word = visible(token)[:MAX_WORD_LENGTH]
        language = map_label(label)
        if not word:
            return BLANK
        if language in INDIAN_LANGUAGES and not self.plain:
            return _indian_rules(language).read(word)
        return self._rules.read(word, first)

    def _score(self, batch: Batch) -> tuple[list[Analysis], NDArray[np.int64], vote.Scores]:
        """The distinct analyses, each token's place among them, and its score for each class."""
        tokens, sentences = batch.tokens, run_numbers(batch.sentence_bounds)
        filled = np.flatnonzero([not token.isspace() for token in tokens])
        first = np.zeros(len(tokens), bool)
        first[filled] = np.diff(sentences[filled], prepend=-1) > 0
        places: dict[Analysis, int] = {BLANK: 0}
        read = map(self._read, tokens, batch[LANG].tolist(), first.tolist())
        kinds = np.array([places.setdefault(analysis, len(places)) for analysis in read], np.int64)
        votes = vote.plain_votes if self.plain else vote.weighted_votes
        own, for_next, for_previous = votes(list(places), np.array(self.transitions))

        words = np.flatnonzero(kinds)
        adjacent = sentences[words[:-1]] == sentences[words[1:]]
        left, right = words[:-1][adjacent], words[1:][adjacent]
        scores = own[kinds]
        scores[right] += for_next[kinds[left]]
        scores[left] += for_previous[kinds[right]]
        return list(places), kinds, scores

    def _outcomes(
        self, analyses: list[Analysis], kinds: NDArray[np.int64], scores: vote.Scores
    ) -> NDArray[np.int64]:
        classes = scores.argmax(axis=1)
        if self.plain:  # An ambiguous word is OTHER if its neighbours give no evidence.
            classes[(np.isfinite(scores).sum(axis=1) > 1) & (scores.max(axis=1) == 0)] = OTHER
        if_other = np.array([_OTHER_OUTCOMES[analysis.other_pos] for analysis in analyses])
        return np.where(classes == OTHER, if_other[kinds], classes)

    def annotate(self, batch: Batch) -> None:
        codes = self._outcomes(*self._score(batch))
        batch.columns[TAG], batch.columns[POS] = Column(self.tags, codes), Column(self.pos, codes)

    def explain(self, batch: Batch) -> list[Explanation]:
        analyses, kinds, scores = self._score(batch)
        tokens, tags = batch.tokens, self.tags[self._outcomes(analyses, kinds, scores)]
        explanations = []
        for token, tag, kind, row in zip(tokens, tags, kinds, scores.tolist(), strict=True):
            candidates = {name: s for name, s in zip(CLASSES, row, strict=True) if s > -np.inf}
            rule = analyses[kind].rule + (", neighbours" if len(candidates) > 1 else "")
            explanations.append(Explanation(token, tag, rule, candidates))
        return explanations

    def to_state(self) -> State:
        return {
            "wordnet": self.wordnet.to_state(),
            "suffixes": self.suffixes,
            "transitions": self.transitions,
            "plain": self.plain,
        }

    @classmethod
    def from_state(cls, state: State) -> "RuleTagger":
        table = [list(map(float, row)) for row in state["transitions"]]
        require(len(table) == len(CLASSES) and all(map(is_distribution, table)), "bad transitions")
        wordnet, suffixes = WordNet.from_state(state["wordnet"]), string_map(state["suffixes"])
        return cls(wordnet, suffixes, table, bool(state["plain"]))
