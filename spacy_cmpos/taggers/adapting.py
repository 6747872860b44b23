"""Letting a corpus choose how far to move from a base model, by cross-validation on itself."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from spacy_cmpos.corpus.batches import batch_of
from spacy_cmpos.corpus.checks import fingerprint
from spacy_cmpos.corpus.post import Post
from spacy_cmpos.corpus.sources import Source
from spacy_cmpos.hmm.model import Model
from spacy_cmpos.support.batching import flatten
from spacy_cmpos.taggers.hmm import HmmTagger
from spacy_cmpos.text.columns import LANG
from spacy_cmpos.text.languages import language_of

SomeTagger = TypeVar("SomeTagger", bound=HmmTagger)


class Step(NamedTuple):
    """How much of the base to keep: a share of its weights, and of the evidence behind them."""

    weights: float
    evidence: float
    note: str


CAUTIOUS = Step(1, 1, "")
STEPS = (
    CAUTIOUS,
    Step(1, 2**-4, "moves some way from the base, and may forget a little of it"),
    Step(0.7, 2**-9, "moves far from the base, and may forget some of it"),
    Step(0.3, 2**-12, "keeps only a trace of the base"),
    Step(0, 0, "does best without the base, and so keeps nothing of it"),
)
FOLDS = 4
MIN_POSTS = 30  # Fewer cannot tell the steps apart.
ENOUGH_TOKENS = 5000  # A larger corpus needs fewer folds.
# A bolder step risks what the base knows. So it is taken only if the more cautious one fails to
# beat starting afresh by the first margin, or is short of the best step by the second.
LEAD_OVER_AFRESH, TOLERANCE = 0.01, 0.02


def adapted(
    sources: Sequence[Source],
    base: SomeTagger,
    train: Callable[[Sequence[Source], Model | None], SomeTagger],
) -> SomeTagger:
    """`train` goes on from the model that it is given, or starts afresh."""
    models = [base.model.weakened(step.weights, step.evidence) for step in STEPS[:-1]]
    right, total = [0] * len(STEPS), 0
    for training, held_out in _folds(sources, base.adds[0]):
        for place, model in enumerate([*models, None]):
            hits = _hits(train(training, model), held_out)
            right[place] += sum(hits)
        total += len(hits)
        if total >= ENOUGH_TOKENS:
            break
    goal = max(right[-1] + LEAD_OVER_AFRESH * total, max(right) - TOLERANCE * total)
    place = next(place for place, score in enumerate(right) if score >= min(goal, max(right)))
    if note := STEPS[place].note:
        what = "word languages" if base.adds[0] == LANG else "parts of speech"
        logging.getLogger("spacy_cmpos").info(f"for {what}, this corpus {note}")
    return train(sources, [*models, None][place])


def _folds(sources: Sequence[Source], column: str) -> list[tuple[list[Source], list[Post]]]:
    """Folds are runs of posts, so that a thread stays on one side, and so do copies of a post."""
    main = (source.posts for source in sources if not (source.auxiliary or source.word_list))
    posts = [post for post in flatten(main) if any(post.labels(column))]
    marks = list(dict.fromkeys(map(fingerprint, posts)))
    folds = []
    for fold in range(FOLDS if len(marks) >= MIN_POSTS else 0):
        held = set(marks[len(marks) * fold // FOLDS : len(marks) * (fold + 1) // FOLDS])
        training = [
            replace(source, posts=[post for post in source.posts if fingerprint(post) not in held])
            for source in sources
        ]
        folds.append((training, [post for post in posts if fingerprint(post) in held]))
    return folds


def _hits(tagger: HmmTagger, posts: list[Post]) -> list[bool]:
    column = tagger.adds[0]
    batch = batch_of(posts, [] if column == LANG else [LANG])
    tagger.annotate(batch)
    gold = flatten(post.labels(column) for post in posts)
    if column == LANG:
        gold = [
            language_of(*pair, tagger.language_map) for pair in zip(batch.tokens, gold, strict=True)
        ]
    return [
        label == found for label, found in zip(gold, batch[column].tolist(), strict=True) if label
    ]
