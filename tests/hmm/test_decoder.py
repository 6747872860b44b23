from itertools import pairwise, product

import numpy as np
import pytest

from spacy_cmpos.hmm import decoder
from spacy_cmpos.hmm.decoder import PADDING, UNITS_PER_NAT, Beam
from spacy_cmpos.hmm.transitions import TransitionTable, Trigrams, interpolation_weights
from spacy_cmpos.kernels.lanes import padded


def random_case(seed, tag_count, lengths):
    random, size = np.random.default_rng(seed), tag_count + 1
    rows = np.arange(size * size, dtype=np.uint32).reshape(size, size)
    table = TransitionTable(rows, random.normal(size=(size * size, size)).astype(np.float32))
    scores = np.full((sum(lengths), padded(tag_count)), PADDING, np.int16)
    for row in scores:  # No ties, so that the beam has one right answer.
        row[:tag_count] = random.choice(200, tag_count, replace=False) - 100
    return scores, np.cumsum([0, *lengths]), table


def all_paths(scores, table, beam):
    """Every tag sequence within the beam, with its score."""
    boundary, choices = len(table.rows) - 1, []
    for row in scores[:, :boundary].astype(int):
        ranked = np.argsort(-row)[: beam.tags]
        choices.append([tag for tag in ranked if row[tag] >= row.max() - beam.nats * UNITS_PER_NAT])
    for path in product(*choices):
        tags = [boundary, boundary, *path, boundary]
        steps = (table.scores[table.rows[tags[i], tags[i + 1]], c] for i, c in enumerate(tags[2:]))
        yield path, sum(steps) + sum(scores[i, t] / UNITS_PER_NAT for i, t in enumerate(path))


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(
    ("tag_count", "beam"), [(1, Beam(1, 99)), (4, Beam(4, 99)), (11, Beam(3, 1)), (70, Beam(3, 2))]
)
def test_both_algorithms_agree_with_brute_force(seed, tag_count, beam):
    scores, bounds, table = random_case(seed, tag_count, [3, 0, 1, 5, 2])
    tags = decoder.best_tags(scores, bounds, table, beam)
    confidence = decoder.posteriors(scores, bounds, table, beam, tags)
    for start, end in pairwise(bounds):
        paths = dict(all_paths(scores[start:end], table, beam))
        best = max(paths, key=paths.get)
        assert tuple(tags[start:end]) == best
        total = sum(np.exp(score) for score in paths.values())
        for i, tag in enumerate(best):
            through = sum(np.exp(score) for path, score in paths.items() if path[i] == tag)
            assert confidence[start + i] == pytest.approx(through / total, abs=1e-5)


def test_a_long_sentence_neither_underflows_nor_drifts():
    scores, _, table = random_case(0, 4, [50])
    long, bounds = np.tile(scores, (2000, 1)), np.array([0, 100_000])
    tags = decoder.best_tags(long, bounds, table, Beam(4, 99))
    confidence = decoder.posteriors(long, bounds, table, Beam(4, 99), tags)
    assert tags[50:100].tolist() == tags[-100:-50].tolist()
    assert confidence[50:100] == pytest.approx(confidence[-100:-50])


def count(*sentences):
    bounds = np.cumsum([0, *map(len, sentences)])
    return Trigrams.count(np.concatenate(sentences), bounds, np.ones(len(sentences)))


def test_trigrams_have_two_start_tags_and_an_end_tag_and_skip_gaps():
    trigrams = count([0, 1], [0, -1, 1])
    counted = dict(zip(map(tuple, trigrams.tags.tolist()), trigrams.counts, strict=True))
    assert counted == {(-1, -1, 0): 2, (-1, 0, 1): 1, (0, 1, -1): 1}


def test_deleted_interpolation_votes_with_each_trigram_left_out():
    counts = np.array([3.0, 1.0, 2.0])
    unigrams = np.array([3, 5, 2]), 11  # Left out: 0.2, 0.4, 0.1
    bigrams = np.array([3, 1, 2]), np.array([5, 4, 2])  # 0.5, 0, 1
    trigrams = counts, np.array([3, 1, 3])  # 1, 0, 0.5
    weights = interpolation_weights(counts, unigrams, bigrams, trigrams)
    assert weights == pytest.approx([1 / 6, 2 / 6, 3 / 6])


def test_transitions_are_a_distribution_that_forbids_nothing():
    table = count([0, 1, 2], [0, 1, 2], [0, 2], [1, 1]).table(3)
    after_zero_one = np.exp(table.scores[table.rows[0, 1]])
    assert after_zero_one.sum() == pytest.approx(1)
    assert after_zero_one.argmax() == 2
    assert np.isfinite(table.scores).all()
