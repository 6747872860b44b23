"""What the rules make of a word by itself, before its neighbours have their say."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

from spacy_cmpos.resources import wordnet as wn
from spacy_cmpos.resources.lexicon import Entry
from spacy_cmpos.taggers.rules.tables import CLASSES, NOUN, OTHER, class_of

Weights = tuple[float, ...]
LATER_READING = 0.15  # A lexicon ranks a word's tags, and gives no counts.
CAPITAL_BOOST = 8
MAX_LEARNT_SUFFIX = 4

_NUMBER = re.compile(r"[+-]?\d[\d.,:/-]*")
_PUNCTUATION = re.compile(r"[.,;:!?…।॥'\"`‘’“”()\[\]{}<>/*_–—-]+")
_EMOTICON = re.compile(r"[:;]-?[()/]+")
_ADDRESS = re.compile(r"[#@]|\S*(://|@|\.com)|www\.")
_STRETCH = re.compile(r"(.)\1{2,}")
_POSSESSIVES = frozenset(["my", "your", "ur", "his", "its", "our", "their", "whose"])
_SUBJECTS = frozenset(["i", "we", "they", "he", "she", "you", "u", "who"])
_FORMS_OF_BE = frozenset(["am", "is", "are", "was", "were", "be", "been", "being", "'m", "'re"])
_FORMS_OF_HAVE = frozenset(["have", "has", "had", "having", "'ve"])


class Analysis(NamedTuple):
    rule: str
    weights: Weights  # For each class. Those above zero are the candidates.
    other_pos: str = "X"  # The UPOS if OTHER wins.
    cue: str = ""  # A function word's role, for its neighbours' sake.


def _only(word_class: int) -> Weights:
    return tuple(float(other == word_class) for other in range(len(CLASSES)))


ONLY = [_only(word_class) for word_class in range(len(CLASSES))]
BLANK = Analysis("whitespace", ONLY[OTHER], "SPACE")


class PlainRules:
    """WordNet's headwords, then the capital-letter rule, then the suffix rule."""

    def __init__(self, wordnet: wn.WordNet, suffixes: Mapping[str, str]) -> None:
        self.wordnet = wordnet
        self.suffixes = {suffix: CLASSES.index(name) for suffix, name in suffixes.items()}
        self.longest_suffix = max(map(len, suffixes), default=0)

    def read(self, word: str, first: bool) -> Analysis:
        senses = self.wordnet.get(word.lower())
        if senses and senses.headword:
            weights = tuple(float(senses.headword >> part & 1) for part in range(len(CLASSES)))
            return Analysis("wordnet", weights, _symbol_pos(word))
        if word[0].isupper():
            return Analysis("capital", ONLY[NOUN])
        return self._by_suffix(word.lower()) or Analysis("unknown", ONLY[OTHER], _symbol_pos(word))

    def _by_suffix(self, word: str) -> Analysis | None:
        return _longest_match(word, self.suffixes, self.longest_suffix)


class FullRules(PlainRules):
    """The plain rules with function words, inflections, sense frequencies and Indian lexicons."""

    def __init__(
        self, wordnet: wn.WordNet, suffixes: Mapping[str, str], english: Iterable[Entry]
    ) -> None:
        super().__init__(wordnet, suffixes)
        self.english = {word: tags for word, tags, _ in english}

    def read(self, word: str, first: bool) -> Analysis:
        lower = word.lower().replace("’", "'")
        if tags := self.english.get(lower):
            cue = _content_cue(self.wordnet.get(lower)) if tags[0] == "NOUN" else _cue(lower, tags)
            return _ranked("word list", tags, cue)
        if not word.isalpha() and (_ADDRESS.match(lower) or not any(map(str.isalpha, word))):
            return Analysis("symbol", ONLY[OTHER], _symbol_pos(word), "boundary")
        senses = self.wordnet.get(lower) or self._respelt(lower)
        capital = word[0].isupper() and not first and not word.isupper()
        if senses:
            weights = [*map(float, senses[:4]), 0.0]
            if capital and (senses.name != wn.ONLY_A_NAME or not senses.adjective):
                weights[NOUN] = CAPITAL_BOOST * (weights[NOUN] + 0.3)
            elif senses.name == wn.ONLY_A_NAME and senses.adjective:  # Indian, French
                weights[NOUN] /= CAPITAL_BOOST
            return Analysis("wordnet", tuple(weights), cue=_content_cue(senses))
        if word[0].isupper():
            return Analysis("capital", ONLY[NOUN])
        return self._by_suffix(lower) or Analysis("unknown", ONLY[NOUN])

    def _respelt(self, word: str) -> wn.Senses | None:
        """Look past a possessive, or stretched letters: "goooood"."""
        if word.endswith("'s"):
            return self.wordnet.get(word[:-2])
        if not _STRETCH.search(word):
            return None
        return self.wordnet.get(_STRETCH.sub(r"\1\1", word)) or self.wordnet.get(
            _STRETCH.sub(r"\1", word)
        )


class IndianRules:
    """One language's lexicon, and for other words the endings that its entries show."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.lexicon: dict[str, tuple[str, ...]] = {}
        for word, tags, _ in entries:  # Of rows that share a spelling, a function word is commoner.
            if word not in self.lexicon or class_of(tags[0]) == OTHER:
                self.lexicon[word] = tags

    @cached_property
    def _suffixes(self) -> dict[str, int]:
        seen: dict[str, Counter[int]] = defaultdict(Counter)
        for word, tags in self.lexicon.items():
            if class_of(tags[0]) != OTHER:
                for size in range(2, min(MAX_LEARNT_SUFFIX, len(word) - 1) + 1):
                    seen[word[-size:]][class_of(tags[0])] += 1
        return {
            end: counts.most_common(1)[0][0] for end, counts in seen.items() if counts.total() > 4
        }

    def read(self, word: str) -> Analysis:
        lower = word.lower()
        for spelling in (lower, _STRETCH.sub(r"\1\1", lower), _STRETCH.sub(r"\1", lower)):
            if spelling in self.lexicon:  # The English transition table has no say here.
                return _ranked("lexicon", self.lexicon[spelling][:1])
        if not any(map(str.isalpha, word)):
            return Analysis("symbol", ONLY[OTHER], _symbol_pos(word))
        by_suffix = _longest_match(lower, self._suffixes, MAX_LEARNT_SUFFIX)
        return by_suffix or Analysis("unknown", ONLY[NOUN])


def _longest_match(word: str, suffixes: Mapping[str, int], longest: int) -> Analysis | None:
    for size in range(min(longest, len(word) - 1), 0, -1):
        if word[-size:] in suffixes:
            return Analysis(f"suffix -{word[-size:]}", ONLY[suffixes[word[-size:]]])
    return None


def _ranked(rule: str, tags: tuple[str, ...], cue: str = "") -> Analysis:
    weights = [0.0] * len(CLASSES)
    for rank, tag in enumerate(tags):
        weights[class_of(tag)] += LATER_READING**rank
    other_pos = next((tag for tag in tags if class_of(tag) == OTHER), "X")
    return Analysis(rule, tuple(weights), other_pos, cue)


def _symbol_pos(word: str) -> str:
    if _NUMBER.fullmatch(word):
        return "NUM"
    return "PUNCT" if _PUNCTUATION.fullmatch(word) and not _EMOTICON.fullmatch(word) else "X"


def _cue(word: str, tags: tuple[str, ...]) -> str:
    if word in _POSSESSIVES or word in ("a", "an", "the"):
        return "article"
    if word in _SUBJECTS:
        return "subject"
    if word in _FORMS_OF_BE:
        return "be"
    if word in _FORMS_OF_HAVE:
        return "have"
    if word in ("to", "not", "n't", "please"):
        return word.replace("n't", "not")
    return tags[0]


def _content_cue(senses: wn.Senses | None) -> str:
    """A word that is only a noun and an adverb ("today") ends a noun phrase, not heads it."""
    if senses and senses.adverb and senses.noun and not senses.verb + senses.adjective:
        return "time"
    return ""
