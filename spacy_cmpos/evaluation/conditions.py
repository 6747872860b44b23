"""Running a model over a gold corpus, with languages gold, predicted and absent."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from spacy_cmpos.corpus.batches import labelled
from spacy_cmpos.corpus.gold import distinct_tags
from spacy_cmpos.corpus.post import LABELS, Post
from spacy_cmpos.errors import CmposError
from spacy_cmpos.evaluation.scores import ScoredToken, compare, percent, summarise
from spacy_cmpos.resources.tag_maps import tag_set_of
from spacy_cmpos.runtime.pipeline import Pipeline
from spacy_cmpos.support.batching import batched, flatten
from spacy_cmpos.taggers.language import LanguageTagger
from spacy_cmpos.taggers.pos import PosTagger
from spacy_cmpos.taggers.rules.tables import CLASSES, class_of
from spacy_cmpos.taggers.rules.tagger import RuleTagger
from spacy_cmpos.text.columns import LANG, POS, TAG
from spacy_cmpos.text.languages import DEFAULT_LANGUAGE_MAP, language_of
from spacy_cmpos.text.tags import UPOS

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
    language_accuracy: float | None

    def summary(self) -> dict[str, Any]:
        return {
            "compared_as": self.scale,
            "language_accuracy": self.language_accuracy,
            "conditions": {name: summarise(tokens) for name, tokens in self.conditions.items()},
        }

    def compared_with(self, other: "Evaluation") -> dict[str, Any]:
        return {
            name: compare(tokens, other.conditions[name])
            for name, tokens in self.conditions.items()
            if name in other.conditions
        }


def choose_scale(pipeline: Pipeline, gold: Sequence[Post]) -> str:
    """The finest scale that the model and the corpus share. `gold` has been given its `pos`."""
    tagger, labels = pipeline.find(PosTagger), set(pipeline.tag_set)
    tags = [tag for post in gold for tag in post.tags or () if tag]
    if labels:
        shared = sum(tag in labels for tag in tags) / len(tags)
        sets = tag_set_of(labels), tag_set_of(distinct_tags(gold))
        if shared > 0.5 and (
            sets[0] == sets[1] or None in sets or (shared > 0.99 and sets[1] != "upos")
        ):
            return OWN_TAGS
    unmapped = [tag for tag in _on_scale(gold, UPOS_TAGS) if tag and tag not in UPOS]
    model_maps = not tagger or tagger.tag_map
    if len(unmapped) > 0.3 * len(tags) or not model_maps:
        raise CmposError(
            "the model's and the corpus's tags differ, and cannot both be mapped to UPOS "
            f"({' '.join(sorted(set(unmapped or labels))[:8])}); "
            "give a map with --tag-map, here or in training"
        )
    return FIVE_CLASSES if not labels and pipeline.find(RuleTagger) else UPOS_TAGS


def evaluate(pipeline: Pipeline, gold: Sequence[Post], scale: str) -> Evaluation:
    pos_tagger, lang_tagger = pipeline.find(PosTagger), pipeline.find(LanguageTagger)
    language_map = pos_tagger.language_map if pos_tagger else DEFAULT_LANGUAGE_MAP
    words = flatten(post.tokens for post in gold)
    given = zip(words, flatten(post.labels(LANG) for post in gold), strict=True)
    languages = [language_of(word, label, language_map) for word, label in given]
    known = pos_tagger.model.knows(words).tolist() if pos_tagger else [None] * len(words)
    places = [(number, i) for number, post in enumerate(gold) for i in range(len(post.tokens))]
    expected = _on_scale(gold, scale)
    scored = [
        _is_scored(*token, scale)
        for token in zip(words, expected, _on_scale(gold, UPOS_TAGS), strict=True)
    ]
    if not any(scored):
        raise CmposError("the corpus has no tagged word to score")

    conditions, language_accuracy = {}, None
    for name, possible in (("gold", any(languages)), ("predicted", lang_tagger), ("absent", True)):
        if not possible:
            continue
        posts = [Post(post.tokens, post.langs if name == "gold" else None) for post in gold]
        for group in batched(posts, Post.size):
            labelled(group, pipeline.run(group, LABELS, predict_languages=name == "predicted"))
        rows = zip(places, words, languages, known, expected, _on_scale(posts, scale), strict=True)
        conditions[name] = [
            ScoredToken(*place, *rest)
            for (place, *rest), kept in zip(rows, scored, strict=True)
            if kept
        ]
        if name == "predicted" and any(languages):
            found = flatten(post.labels(LANG) for post in posts)
            pairs = zip(words, languages, found, strict=True)
            agreed = [old == new for word, old, new in pairs if old and word.strip()]
            language_accuracy = percent(sum(agreed), len(agreed))
    return Evaluation(scale, conditions, language_accuracy)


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
