"""Finding the posts whose tags are most in doubt."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from spacy_cmpos.corpus.checks import fingerprint
from spacy_cmpos.corpus.post import Post
from spacy_cmpos.runtime.pipeline import ModelChoice
from spacy_cmpos.runtime.streams import map_batches
from spacy_cmpos.support.arrays import Array, run_numbers
from spacy_cmpos.text.batch import Batch
from spacy_cmpos.text.columns import CONFIDENCE, MAIN_LANG
from spacy_cmpos.text.languages import UNKNOWN

# Each post is ranked as if it had so many more words, all sure. Otherwise a post of one odd word
# would always come first.
EXTRA_WORDS = 3


class _Ranked(NamedTuple):
    doubt: float
    fingerprint: str
    post: Post


def most_doubtful(posts: Iterable[Post], choice: ModelChoice, count: int, jobs: int) -> list[Post]:
    """The worst first, and none twice."""
    worst: list[_Ranked] = []
    choice = replace(choice, columns=(*choice.columns, CONFIDENCE))
    for found in map_batches(posts, choice, partial(_rank, count), jobs):
        worst = _top(count, worst + found)
    return [replace(ranked.post, blank_lines=(0, 1)) for ranked in worst]


def doubts(batch: Batch) -> Array:
    """Each post's expected share of wrong tags."""
    sizes, wrong = np.diff(batch.post_bounds), 1 - batch[CONFIDENCE].toarray().astype(float)
    return np.bincount(run_numbers(batch.post_bounds), wrong, len(sizes)) / (sizes + EXTRA_WORDS)


def _rank(count: int, posts: list[Post], batch: Batch) -> list[_Ranked]:
    """A post in an unknown language cannot be corrected, so it is left out."""
    rows = zip(
        doubts(batch), posts, batch[MAIN_LANG].tolist(), np.diff(batch.post_bounds), strict=True
    )
    known = ((doubt, post) for doubt, post, language, size in rows if size and language != UNKNOWN)
    return _top(count, [_Ranked(doubt, fingerprint(post), post) for doubt, post in known])


def _top(count: int, ranked: list[_Ranked]) -> list[_Ranked]:
    distinct: dict[str, _Ranked] = {}
    for item in sorted(ranked, key=lambda item: (-item.doubt, item.fingerprint)):
        distinct.setdefault(item.fingerprint, item)
    return list(distinct.values())[:count]
