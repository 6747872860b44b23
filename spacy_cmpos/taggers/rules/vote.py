"""The neighbour rules: each candidate's own score, plus a vote from either side."""

import numpy as np
from numpy.typing import NDArray

from spacy_cmpos.taggers.rules.analyses import Analysis

Scores = NDArray[np.float64]
FREQUENCY_WEIGHT = 1.0
TRANSITION_WEIGHT = 0.5

# The five-class table cannot tell "the" from "to", since both are OTHER. So a function word votes
# by its role, with these odds for NOUN, VERB, ADJECTIVE, ADVERB and OTHER: first for the word that
# follows it, then for the word before it.
CUES = {
    "article": ((1, 0.02, 1, 0.1, 0.1), (0.2, 1, 0.1, 0.4, 1)),
    "DET": ((1, 0.2, 1, 0.4, 0.5), (0.4, 1, 0.2, 0.6, 1)),
    "subject": ((0.03, 1, 0.03, 0.5, 0.1), (0.7, 1, 0.3, 1, 1)),
    "PRON": ((0.3, 1, 0.4, 1, 1), (0.2, 1, 0.1, 0.4, 1)),
    "be": ((0.2, 0.5, 1, 1, 1), (1, 0.15, 0.15, 0.5, 1)),
    "have": ((0.6, 1, 0.6, 1, 1), (1, 0.3, 0.2, 1, 1)),
    "AUX": ((0.05, 1, 0.1, 0.7, 0.2), (1, 0.15, 0.1, 0.5, 1)),
    "not": ((0.05, 1, 0.5, 0.7, 0.5), (0.5, 1, 0.3, 0.7, 1)),
    "to": ((0.1, 1, 0.15, 0.2, 0.3), (0.6, 1, 0.7, 0.8, 0.5)),
    "please": ((0.05, 1, 0.05, 0.2, 0.2), (1, 0.5, 0.5, 1, 1)),
    "ADP": ((1, 0.15, 1, 0.3, 1), (1, 0.7, 0.4, 0.7, 0.5)),
    "boundary": ((1, 1, 1, 1, 1), (1, 0.3, 0.5, 1, 0.2)),
    "time": ((1, 1, 1, 1, 1), (1, 0.7, 0.15, 0.5, 1)),
}
_CUE_ROWS = {cue: row for row, cue in enumerate(CUES)}
_CUE_VOTES = np.log(np.array(list(CUES.values()), float))


def plain_votes(analyses: list[Analysis], transitions: Scores) -> tuple[Scores, Scores, Scores]:
    """Each analysis's own scores, and its votes for the next word and for the previous one.

    A vote is the sum of the transition probabilities over all the voter's WordNet classes.
    """
    weights = np.array([analysis.weights for analysis in analyses])
    listed = weights * np.array([[analysis.rule == "wordnet"] for analysis in analyses])
    return np.where(weights > 0, 0, -np.inf), listed @ transitions, listed @ transitions.T


def weighted_votes(analyses: list[Analysis], transitions: Scores) -> tuple[Scores, Scores, Scores]:
    """The same in log odds, with each class weighted by how common it is for its word."""
    weights = np.array([analysis.weights for analysis in analyses])
    shares = weights / weights.sum(axis=1, keepdims=True)
    with np.errstate(divide="ignore"):
        own = FREQUENCY_WEIGHT * np.log(shares)
    votes = np.stack([shares @ transitions, shares @ transitions.T], axis=1)
    votes = TRANSITION_WEIGHT * np.log(votes + 1e-3)
    cues = np.array([_CUE_ROWS.get(analysis.cue, -1) for analysis in analyses])
    votes[cues >= 0] = _CUE_VOTES[cues[cues >= 0]]
    return own, votes[:, 0], votes[:, 1]
