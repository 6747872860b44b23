"""Accuracy and its breakdowns, from tokens that have a gold tag and a predicted one."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

RESAMPLES = 2000
Z_95 = 1.96


class ScoredToken(NamedTuple):
    post: int
    index: int  # type: ignore[assignment]
    word: str
    language: str | None
    known: bool | None
    gold: str
    predicted: str

    @property
    def right(self) -> bool:
        return self.gold == self.predicted


def percent(part: float, whole: float) -> float:
    return round(100 * part / whole, 2) if whole else 0.0


def _by_post(tokens: Sequence[ScoredToken], values: Sequence[float]) -> NDArray[np.float64]:
    _, posts = np.unique([token.post for token in tokens], return_inverse=True)
    return np.bincount(posts, values).astype(float)


def interval(tokens: Sequence[ScoredToken]) -> list[float]:
    """Wilson's 95% interval, widened because the errors within a post come together."""
    right = _by_post(tokens, [token.right for token in tokens])
    sizes = _by_post(tokens, [1] * len(tokens))
    share, size = right.sum() / len(tokens), float(len(tokens))
    if variance := ((right - share * sizes) ** 2).sum() / size**2:
        size = min(size, share * (1 - share) / variance)
    centre = share + Z_95**2 / (2 * size)
    spread = Z_95 * (share * (1 - share) / size + Z_95**2 / (4 * size**2)) ** 0.5
    return [percent(float(centre + sign * spread), 1 + Z_95**2 / size) for sign in (-1, 1)]


def _breakdown(
    tokens: Sequence[ScoredToken], group: Callable[[ScoredToken], str | None]
) -> dict[str, Any]:
    totals = Counter(map(group, tokens))
    right = Counter(group(token) for token in tokens if token.right)
    return {
        name: {"accuracy": percent(right[name], total), "tokens": total}
        for name, total in totals.most_common()
        if name is not None
    }


def per_label(tokens: Sequence[ScoredToken]) -> dict[str, dict[str, float]]:
    """Precision, recall and F1 in percent, for each label that is gold or predicted."""
    gold = Counter(token.gold for token in tokens)
    proposed = Counter(token.predicted for token in tokens if token.predicted)
    right = Counter(token.gold for token in tokens if token.right)
    return {
        label: {
            "precision": percent(right[label], proposed[label]),
            "recall": percent(right[label], gold[label]),
            "f1": percent(2 * right[label], proposed[label] + gold[label]),
            "tokens": gold[label],
        }
        for label in sorted({*gold, *proposed}, key=lambda label: (-gold[label], label))
    }


def summarise(tokens: Sequence[ScoredToken]) -> dict[str, Any]:
    """Percentages. A tag's accuracy is its recall, as in the paper's tables."""
    per_tag = {
        tag: {"accuracy": row["recall"], "tokens": row["tokens"], "precision": row["precision"]}
        for tag, row in per_label(tokens).items()
        if row["tokens"]
    }
    familiarity = {True: "known", False: "unknown", None: None}
    return {
        "accuracy": percent(sum(token.right for token in tokens), len(tokens)),
        "interval": interval(tokens),
        "tokens": len(tokens),
        "per_tag": per_tag,
        "per_language": _breakdown(tokens, lambda token: token.language),
        "words": _breakdown(tokens, lambda token: familiarity[token.known]),
    }


def compare(first: Sequence[ScoredToken], second: Sequence[ScoredToken]) -> dict[str, Any]:
    """A paired permutation test over posts: could swapping the two models give such a gap?"""
    gaps = _by_post(first, [a.right - b.right for a, b in zip(first, second, strict=True)])
    gaps = gaps[gaps != 0]
    random = np.random.default_rng(0)
    swapped = (gaps @ random.choice([-1, 1], len(gaps)) for _ in range(RESAMPLES))
    p_value = (1 + sum(abs(gap) >= abs(gaps.sum()) for gap in swapped)) / (1 + RESAMPLES)
    return {
        "accuracies": [percent(sum(t.right for t in side), len(side)) for side in (first, second)],
        "difference": percent(float(gaps.sum()), len(first)),
        "p_value": round(float(p_value), 4),
        "significant": bool(p_value < 0.05),
    }
