"""P(tag | two previous tags), smoothed by deleted interpolation (Brants 2000)."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from spacy_cmpos.errors import CmposError
from spacy_cmpos.support.arrays import Array, read_array
from spacy_cmpos.support.storage import State, require

# Deleted interpolation can give the unigrams no weight, which would forbid every unseen pair.
MIN_UNIGRAM_WEIGHT = 1e-3
MAX_CELLS = 125_000_000


class TransitionTable(NamedTuple):
    """The score of c after a, b is `scores[rows[a, b], c]`. The last tag is start and end."""

    rows: Array  # uint32 (tags + 1, tags + 1); unseen pairs share their bigram's row
    scores: Array  # float32 (rows, tags + 1)


@dataclass(frozen=True)
class Trigrams:
    """Counts of tag trigrams, in which -1 stands for the start tags and the end tag."""

    tags: Array  # int16 (trigrams, 3)
    counts: Array  # float32 (trigrams,)

    @classmethod
    def count(cls, tags: Array, sentence_bounds: Array, weights: Array) -> "Trigrams":
        """Count sentences by their `weights`. A word with the tag -1 has none, and is a gap."""
        lengths = np.diff(sentence_bounds)
        gap = -2
        ends = np.repeat(sentence_bounds[1:], 2)
        padded = np.r_[-1, -1, np.insert(np.where(tags < 0, gap, tags), ends, -1)]
        windows = np.lib.stride_tricks.sliding_window_view(padded, 3)
        counts = np.repeat(weights, lengths + 2)
        past_the_end = (windows[:, 1] == -1) & (windows[:, 2] == -1)
        usable = (windows != gap).all(axis=1) & ~past_the_end & (counts > 0)
        return cls._summed(windows[usable], counts[usable])

    @classmethod
    def _summed(cls, tags: Array, counts: Array) -> "Trigrams":
        codes = (tags.astype(np.int64) + 1) @ [2**32, 2**16, 1]
        _, first, groups = np.unique(codes, return_index=True, return_inverse=True)
        return cls(tags[first].astype(np.int16), np.bincount(groups, counts).astype(np.float32))

    def __add__(self, other: "Trigrams") -> "Trigrams":
        return self._summed(np.r_[self.tags, other.tags], np.r_[self.counts, other.counts])

    def check_size(self, tag_count: int) -> None:
        _check_size(len(np.unique(self.tags[:, :2].astype(np.int64) @ [2**16, 1])), tag_count)

    def table(self, tag_count: int, weight: float = 1, prior_weight: float = 0) -> TransitionTable:
        """weight × log P(c | a, b) − prior_weight × log P(c), where

        P(c | a, b) = λ₁ P̂(c) + λ₂ P̂(c | b) + λ₃ P̂(c | a, b).
        """
        size = tag_count + 1
        first, second, third = self.tags.T.astype(np.int64) % size
        contexts, context_of = np.unique(first * size + second, return_inverse=True)
        _check_size(len(contexts), tag_count)
        bigrams = np.zeros((size, size))
        np.add.at(bigrams, (second, third), self.counts)
        unigrams, after_tag = bigrams.sum(axis=0), bigrams.sum(axis=1)
        after_pair = np.bincount(context_of, self.counts)[context_of]
        lambdas = interpolation_weights(
            self.counts,
            (unigrams[third], unigrams.sum()),
            (bigrams[second, third], after_tag[second]),
            (self.counts, after_pair),
        )
        prior = (unigrams + 0.1) / (unigrams + 0.1).sum()  # A tag may have been seen only by gaps.
        by_bigram = lambdas[0] * prior + lambdas[1] * bigrams / after_tag.clip(1e-9)[:, None]
        probabilities = np.r_[by_bigram, by_bigram[contexts % size]]
        probabilities[size + context_of, third] += lambdas[2] * self.counts / after_pair
        rows = np.tile(np.arange(size, dtype=np.uint32), (size, 1))
        rows.flat[contexts] = size + np.arange(len(contexts))
        scores = weight * np.log(probabilities) - prior_weight * np.log(prior)
        return TransitionTable(rows, scores.astype(np.float32))

    def to_state(self) -> State:
        return {"tags": self.tags.tobytes(), "counts": self.counts.tobytes()}

    @classmethod
    def from_state(cls, state: State, tag_count: int) -> "Trigrams":
        tags = read_array(state["tags"], "<i2").reshape(-1, 3)
        counts = read_array(state["counts"], "<f4")
        require(len(counts) == len(tags), "trigrams and counts differ in number")
        require(((tags >= -1) & (tags < tag_count)).all(), "a trigram has an unknown tag")
        require(((counts > 0) & np.isfinite(counts)).all(), "a trigram has an impossible count")
        return cls(tags, counts)


def _check_size(pair_count: int, tag_count: int) -> None:
    """The table has a row for each pair of tags that was seen, and a column for each tag."""
    if pair_count * (tag_count + 1) > MAX_CELLS:
        raise CmposError(
            f"the corpus's {tag_count:,} tags follow each other in {pair_count:,} different pairs, "
            f"over the limit of {MAX_CELLS // (tag_count + 1):,} for so many tags; use fewer tags"
        )


def interpolation_weights(counts: Array, *orders: tuple[Array, Array]) -> Array:
    """Deleted interpolation: each trigram votes for the order that best predicts it unseen.

    An order is the count of each trigram's n-gram, and of that n-gram's context. A tie goes to
    the lower order, which is the safer estimate.
    """
    held_out = [
        np.where(total > 1, (seen - 1) / np.maximum(total - 1, 1e-9), 0) for seen, total in orders
    ]
    votes = np.bincount(np.argmax(held_out, axis=0), counts, minlength=len(orders))
    weights = votes / max(votes.sum(), 1e-9)
    weights[0] = max(weights[0], MIN_UNIGRAM_WEIGHT)
    return weights / weights.sum()
