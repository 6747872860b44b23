"""Scoring a system's guesses against a gold corpus, under each condition that it was run in."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import compress, repeat
from typing import Any

from spacy_cmpos.corpus.gold import distinct_tags
from spacy_cmpos.corpus.post import Post
from spacy_cmpos.errors import CmposError
from spacy_cmpos.evaluation.guesses import IN_FILE, Guesses, run_model
from spacy_cmpos.evaluation.scores import ScoredToken, compare, per_label, percent, summarise
from spacy_cmpos.resources.tag_maps import tag_set_of
from spacy_cmpos.runtime.pipeline import Pipeline
from spacy_cmpos.support.batching import flatten
from spacy_cmpos.taggers.rules.tables import CLASSES, class_of
from spacy_cmpos.text.columns import LANG, POS, TAG
from spacy_cmpos.text.languages import language_of
from spacy_cmpos.text.tags import SPACE_TAG, UPOS

# Ever coarser ways to compare tags.
OWN_TAGS, UPOS_TAGS, FIVE_CLASSES = SCALES = ("tags", "upos", "five classes")
SCALE_NOTES = {
    OWN_TAGS: "Tags are compared as they stand.",
    UPOS_TAGS: "The tag sets differ, so both are mapped to UPOS.",
    FIVE_CLASSES: "Tags are mapped to five classes; punctuation and symbols are left out.",
}


@dataclass(frozen=True)
class Evaluation:
    scale: str
    conditions: dict[str, list[ScoredToken]]  # By where the language tags came from.
    languages: list[ScoredToken]  # The word languages, if the system and the corpus have them.

    @property
    def language_accuracy(self) -> float | None:
        right = sum(token.right for token in self.languages)
        return percent(right, len(self.languages)) if self.languages else None

    def summary(self) -> dict[str, Any]:
        return {
            "compared_as": self.scale,
            "language_accuracy": self.language_accuracy,
            "languages": per_label(self.languages),
            "conditions": {name: summarise(tokens) for name, tokens in self.conditions.items()},
        }

    def compared_with(self, other: "Evaluation") -> dict[str, Any]:
        """A file has one set of tags, which stands against each of a model's."""
        results = {}
        for name in other.conditions if IN_FILE in self.conditions else self.conditions:
            ours, theirs = (
                e.conditions.get(name, e.conditions.get(IN_FILE)) for e in (self, other)
            )
            if ours and theirs:
                results[name] = compare(ours, theirs)
        if self.languages and other.languages:
            results["languages"] = compare(self.languages, other.languages)
        return results


def choose_scale(system: Guesses, gold: Sequence[Post]) -> str:
    """The finest scale that the system and the corpus share. `gold` has been given its `pos`."""
    tags, labels = [tag for post in gold for tag in post.tags or () if tag], set(system.tag_set)
    if not (tags and system.tagged):
        return OWN_TAGS
    if {"ADJECTIVE", "ADVERB", "OTHER"} & labels and labels <= {*CLASSES, SPACE_TAG}:
        return FIVE_CLASSES
    shared = sum(tag in labels for tag in tags) / len(tags)
    sets = tag_set_of(labels), tag_set_of(distinct_tags(gold))
    if shared > 0.5 and (
        sets[0] == sets[1] or None in sets or (shared > 0.99 and sets[1] != "upos")
    ):
        return OWN_TAGS
    unmapped = [tag for tag in _on_scale(gold, UPOS_TAGS) if tag and tag not in UPOS]
    if len(unmapped) > 0.3 * len(tags) or not system.maps_to_upos:
        raise CmposError(
            "the model's and the corpus's tags differ, and cannot both be mapped to UPOS "
            f"({' '.join(sorted(set(unmapped or labels))[:8])}); "
            "give a map with --tag-map, here or in training"
        )
    return UPOS_TAGS


def evaluate(system: Guesses | Pipeline, gold: Sequence[Post], scale: str) -> Evaluation:
    guesses = run_model(system, gold) if isinstance(system, Pipeline) else system
    words = flatten(post.tokens for post in gold)
    places = [(number, i) for number, post in enumerate(gold) for i in range(len(post.tokens))]

    def languages_of(posts: Sequence[Post]) -> list[str | None]:
        labels = zip(words, flatten(post.labels(LANG) for post in posts), strict=True)
        return [language_of(word, label, guesses.language_map) for word, label in labels]

    def scored(expected: list[Any], found: list[Any], counts: Iterable[Any]) -> list[ScoredToken]:
        known: Sequence[bool | None] = guesses.known or [None] * len(words)
        rows = compress(zip(places, words, languages, known, expected, found, strict=True), counts)
        return [ScoredToken(*place, *rest) for place, *rest in rows]

    languages, tags = languages_of(gold), _on_scale(gold, scale)
    counted = list(map(_is_scored, words, tags, _on_scale(gold, UPOS_TAGS), repeat(scale)))
    has_language = (word.strip() and label for word, label in zip(words, languages, strict=True))
    evaluation = Evaluation(
        scale,
        {
            name: scored(tags, _on_scale(posts, scale), counted)
            for name, posts in guesses.tagged.items()
            if any(counted)
        },
        scored(languages, languages_of(guesses.languages), has_language)
        if guesses.languages
        else [],
    )
    if not (evaluation.conditions or evaluation.languages):
        theirs = "parts of speech" if guesses.tagged else "word languages"
        raise CmposError(
            f"there is nothing to score: the model gives only {theirs}, which the corpus lacks"
        )
    return evaluation


def _is_scored(word: str, tag: str, upos: str, scale: str) -> bool:
    return bool(word.strip() and tag) and not (scale == FIVE_CLASSES and upos in ("PUNCT", "SYM"))


def _on_scale(posts: Sequence[Post], scale: str) -> list[str]:
    """A tag with no UPOS stands for itself, so that its token is still counted."""
    tags = flatten(post.labels(TAG) for post in posts)
    if scale != OWN_TAGS:
        mapped = flatten(post.labels(POS) for post in posts)
        tags = [upos or tag for upos, tag in zip(mapped, tags, strict=True)]
    if scale == FIVE_CLASSES:
        return [CLASSES[class_of(tag)] if tag else "" for tag in tags]
    return [tag or "" for tag in tags]
