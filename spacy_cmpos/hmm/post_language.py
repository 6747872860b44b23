"""Letting a whole post choose its language, and steering its words toward that choice.

Many short words are spelt alike in several languages, and a post seldom has more than one of them
besides English. Those languages are called rivals.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from spacy_cmpos.hmm.decoder import FORBIDDEN, UNITS_PER_NAT, fix_tag
from spacy_cmpos.kernels.compiling import kernel, subkernel
from spacy_cmpos.support.arrays import Array
from spacy_cmpos.text.languages import UNKNOWN
from spacy_cmpos.text.words import SCRIPT, Words

MAX_VOTE = 8 * UNITS_PER_NAT  # No one word may outvote a whole post.
SECOND_LANGUAGE_COST = 3 * UNITS_PER_NAT  # For each word in a rival that the post did not choose.
RULED_OUT = 20 * UNITS_PER_NAT
NO_RIVAL = -1
LONG_POST = 7  # words


class PostLanguage:
    """`rivals` has the evidence that each needs to be chosen, in nats. With less, none is chosen.

    `chosen` are the labels that the user allows, and `by_script[s, l]` whether script s allows l.
    """

    def __init__(
        self,
        labels: Sequence[str],
        rivals: Mapping[str, float],
        chosen: Sequence[str],
        by_script: Array,
    ) -> None:
        self.by_script = by_script
        self.is_chosen = np.isin(labels, chosen)
        self.rivals = np.array([labels.index(label) for label in rivals], np.int64)
        self.others = np.setdiff1d(np.arange(len(labels)), self.rivals)
        # needs[words, rival]. A short post has little evidence to give, so it needs less to be
        # called Indian. It needs just as much to be called foreign.
        shares = np.linspace(0, 1, LONG_POST + 1)[:, None] ** 2
        shares = np.where([label == UNKNOWN for label in rivals], 1, shares)
        self.needs = (shares * list(rivals.values()) * UNITS_PER_NAT).astype(np.int64)
        self.unknown = list(rivals).index(UNKNOWN) if UNKNOWN in rivals else NO_RIVAL
        # costs[winner, rival]. A post in a known language has no und word, and the reverse.
        self.costs = np.full((len(rivals) + 1, len(rivals)), SECOND_LANGUAGE_COST)
        self.costs[NO_RIVAL] = self.costs[self.unknown] = RULED_OUT
        self.costs[:, np.arange(len(rivals)) == self.unknown] = RULED_OUT
        np.fill_diagonal(self.costs, 0)
        self._narrowed = not self.is_chosen.all()
        # Narrowing leaves a script's own language open, where the script allows no chosen one.
        self._by_script_chosen = np.where(
            (by_script & self.is_chosen).any(axis=1, keepdims=True),
            by_script & self.is_chosen,
            by_script,
        )

    def steer(self, words: Words, fixed: Array, scores: Array) -> None:
        """Edit the (words, labels) `scores`. `fixed` has the label that a word must have, or -1."""
        if not self._narrowed:
            winners = self._vote(words, fixed, self.by_script, self.needs, scores)
        else:
            # A post is foreign only if it is unlike every language, and not just the chosen ones.
            among_all = self._vote(words, fixed, self.by_script, self.needs, scores.copy())
            barred = ~self.is_chosen[self.rivals] | (np.arange(len(self.rivals)) == self.unknown)
            needs = np.where(barred, 2**60, self.needs)
            winners = self._vote(words, fixed, self._by_script_chosen, needs, scores)
            winners[(among_all == self.unknown) & (among_all != NO_RIVAL)] = self.unknown
        _favour(words.sentence_bounds, winners, self.rivals, self.costs, scores)

    def _vote(
        self, words: Words, fixed: Array, allowed: Array, needs: Array, scores: Array
    ) -> Array:
        winners = np.empty(len(words.sentence_bounds) - 1, np.int64)
        _restrict_and_vote(
            words, fixed, allowed, self.rivals, self.others, needs, needs[0].copy(), winners, scores
        )
        return winners


@subkernel
def _add_votes(scores: Array, rivals: Array, others: Array, votes: Array) -> None:
    """A word's vote for a rival is how much better it scores in it than in no rival at all."""
    floor = FORBIDDEN
    for label in others:
        floor = max(floor, scores[label])
    for label in rivals:
        floor = max(floor, scores[label] - MAX_VOTE)
    for rival in range(len(rivals)):
        votes[rival] += max(scores[rivals[rival]] - floor, 0)


@kernel
def _restrict_and_vote(
    words: Words,
    fixed: Array,
    allowed: Array,
    rivals: Array,
    others: Array,
    needs: Array,
    votes: Array,
    winners: Array,
    scores: Array,
) -> None:
    for post in range(len(winners)):
        start, end = words.sentence_bounds[post], words.sentence_bounds[post + 1]
        for rival in range(len(rivals)):
            votes[rival] = -needs[min(end - start, LONG_POST), rival]
        for word in range(start, end):
            row, open_labels = scores[word], allowed[words.spans[word, SCRIPT]]
            for label in range(len(open_labels)):
                row[label] = row[label] if open_labels[label] else FORBIDDEN
            fix_tag(row, fixed[word])
            _add_votes(row, rivals, others, votes)
        winners[post], best = NO_RIVAL, -1
        for rival in range(len(rivals)):
            if votes[rival] > best:
                winners[post], best = rival, votes[rival]


@kernel
def _favour(post_bounds: Array, winners: Array, rivals: Array, costs: Array, scores: Array) -> None:
    for post in range(len(winners)):
        for word in range(post_bounds[post], post_bounds[post + 1]):
            for rival in range(len(rivals)):
                scores[word, rivals[rival]] -= costs[winners[post], rival]
