"""Viterbi and forward-backward over the few tags that each word makes plausible."""

import math
from typing import NamedTuple

import numpy as np

from spacy_cmpos.hmm.transitions import TransitionTable
from spacy_cmpos.kernels.compiling import kernel, subkernel
from spacy_cmpos.kernels.lanes import LANES, block_at_least, block_max, lowest_bit
from spacy_cmpos.support.arrays import Array

UNITS_PER_NAT = 32  # Emission scores are int16, in these units.
FORBIDDEN = -32_000
PADDING = -32_768  # The score of the columns that fill a row up to whole blocks.


class Beam(NamedTuple):
    """A word keeps its best `tags` tags, of those within `nats` of its best."""

    tags: int
    nats: float


class Lattice(NamedTuple):
    """Row i + 2 is word i. Two start rows come first, and an end row last."""

    tags: Array  # uint16 (longest sentence + 3, beam.tags)
    emissions: Array  # float32, like `tags`, in nats
    sizes: Array  # int32 (longest sentence + 3,)
    margin: int  # the beam, in score units


def _empty_lattice(sentence_bounds: Array, beam: Beam) -> Lattice:
    rows = _longest(sentence_bounds) + 3
    return Lattice(
        np.empty((rows, beam.tags), np.uint16),
        np.empty((rows, beam.tags), np.float32),
        np.empty(rows, np.int32),
        int(beam.nats * UNITS_PER_NAT),
    )


def _longest(bounds: Array) -> int:
    return int(bounds[1] if len(bounds) == 2 else np.diff(bounds).max(initial=0))


def best_tags(
    scores: Array, sentence_bounds: Array, transitions: TransitionTable, beam: Beam
) -> Array:
    """The paper's equation 5: each sentence's most probable tags, from (words, tags) `scores`."""
    lattice = _empty_lattice(sentence_bounds, beam)
    paths = np.empty((2, beam.tags, beam.tags), np.float32)
    pointers = np.empty((len(lattice.sizes), beam.tags, beam.tags), np.uint8)
    tags = np.empty(len(scores), np.int64)
    _viterbi(scores, sentence_bounds, transitions, lattice, paths, pointers, tags)
    return tags


def posteriors(
    scores: Array,
    sentence_bounds: Array,
    transitions: TransitionTable,
    beam: Beam,
    tags: Array,
    temperature: float = 1.0,
) -> Array:
    """The probability of each word's tag in `tags`, given its whole sentence."""
    lattice = _empty_lattice(sentence_bounds, beam)
    forward = np.empty((len(lattice.sizes), beam.tags, beam.tags))
    backward = np.empty((2, beam.tags, beam.tags))
    result = np.empty(len(scores))
    _forward_backward(
        scores, sentence_bounds, transitions, lattice, temperature, forward, backward, tags, result
    )
    return result


@subkernel
def fix_tag(scores: Array, tag: int) -> None:
    """Leave a word only this tag, unless it is negative."""
    if tag >= 0:
        for other in range(len(scores)):
            scores[other] = 0 if other == tag else min(scores[other], FORBIDDEN)


@kernel
def fix_tags(scores: Array, tags: Array) -> None:
    for word in range(len(tags)):
        fix_tag(scores[word], tags[word])


@subkernel
def _weakest(emissions: Array) -> int:
    place = 0
    for other in range(1, len(emissions)):
        place = other if emissions[other] <= emissions[place] else place
    return place


@subkernel
def _fill_lattice(scores: Array, start: int, end: int, boundary: int, lattice: Lattice) -> int:
    """Fill the lattice for the words from `start` to `end`, and return its end row."""
    tags, emissions, sizes, margin = lattice
    width, last = scores.shape[1], end - start + 2
    for row in (0, 1, last):
        tags[row, 0], emissions[row, 0], sizes[row] = boundary, 0, 1
    for row in range(2, last):
        word = start + row - 2
        best = PADDING
        for block in range(0, width, LANES):
            best = max(best, block_max(scores, word * width + block))
        floor, size = max(best - margin, PADDING + 1), 0
        for first in range(0, width, 64):
            plausible = 0  # A bit for each of the next 64 tags.
            for block in range(first, min(first + 64, width), LANES):
                plausible |= block_at_least(scores, word * width + block, floor) << (block - first)
            while plausible:
                tag = first + lowest_bit(plausible)
                plausible ^= 1 << (tag - first)
                emission = np.float32(scores[word, tag] - best) * np.float32(1 / UNITS_PER_NAT)
                if size < tags.shape[1]:
                    tags[row, size], emissions[row, size] = tag, emission
                    size += 1
                elif emission > emissions[row, _weakest(emissions[row])]:
                    place = _weakest(emissions[row])
                    tags[row, place], emissions[row, place] = tag, emission
        sizes[row] = size
    return last


@kernel
def _viterbi(
    scores: Array,
    sentence_bounds: Array,
    transitions: TransitionTable,
    lattice: Lattice,
    paths: Array,
    pointers: Array,
    result: Array,
) -> None:
    """`paths[row % 2, b, c]` scores the best path that ends in candidates b, c at that row."""
    tags, emissions, sizes, _ = lattice
    boundary = len(transitions.rows) - 1
    for sentence in range(len(sentence_bounds) - 1):
        start = sentence_bounds[sentence]
        last = _fill_lattice(scores, start, sentence_bounds[sentence + 1], boundary, lattice)
        paths[1, 0, 0] = 0
        for row in range(2, last + 1):
            now, before = row & 1, 1 - (row & 1)
            firsts, seconds, thirds = tags[row - 2], tags[row - 1], tags[row]
            # Scores are kept near zero, or a long sentence would use up float32's precision.
            offset = paths[before, 0, 0]
            for b in range(sizes[row - 1]):
                for c in range(sizes[row]):
                    best, best_a = np.float32(-np.inf), 0
                    for a in range(sizes[row - 2]):
                        context = transitions.rows[firsts[a], seconds[b]]
                        score = paths[before, a, b] + transitions.scores[context, thirds[c]]
                        best_a = a if score > best else best_a
                        best = max(best, score)
                    paths[now, b, c] = best + emissions[row, c] - offset
                    pointers[row, b, c] = best_a
        b = c = 0
        for candidate in range(sizes[last - 1]):
            if paths[last & 1, candidate, 0] > paths[last & 1, b, 0]:
                b = candidate
        for row in range(last, 2, -1):
            result[start + row - 3] = tags[row - 1, b]
            b, c = pointers[row, b, c], b


@subkernel
def _step(
    transitions: TransitionTable, lattice: Lattice, row: int, a: int, b: int, c: int
) -> float:
    """The log weight of moving from candidates a, b to candidate c of `row`."""
    tags = lattice.tags
    context = transitions.rows[tags[row - 2, a], tags[row - 1, b]]
    return transitions.scores[context, tags[row, c]] + lattice.emissions[row, c]


@kernel
def _forward_backward(
    scores: Array,
    sentence_bounds: Array,
    transitions: TransitionTable,
    lattice: Lattice,
    temperature: float,
    forward: Array,
    backward: Array,
    chosen: Array,
    result: Array,
) -> None:
    """Each row is divided by the total of the row before it, which keeps it from underflowing."""
    tags, _, sizes, _ = lattice
    boundary = len(transitions.rows) - 1
    for sentence in range(len(sentence_bounds) - 1):
        start = sentence_bounds[sentence]
        last = _fill_lattice(scores, start, sentence_bounds[sentence + 1], boundary, lattice)
        forward[1, 0, 0] = total = 1.0
        for row in range(2, last):
            scale, total = total, 0.0
            for b in range(sizes[row - 1]):
                for c in range(sizes[row]):
                    mass = 0.0
                    for a in range(sizes[row - 2]):
                        step = _step(transitions, lattice, row, a, b, c)
                        mass += forward[row - 1, a, b] * math.exp(step / temperature) / scale
                    forward[row, b, c] = mass
                    total += mass
        for b in range(sizes[last - 1]):
            backward[last & 1, b, 0] = total = 1.0
        for row in range(last, 2, -1):
            scale, total = total, 0.0
            through_any = through_chosen = 0.0
            for a in range(sizes[row - 2]):
                for b in range(sizes[row - 1]):
                    mass = 0.0
                    for c in range(sizes[row]):
                        step = _step(transitions, lattice, row, a, b, c)
                        mass += backward[row & 1, b, c] * math.exp(step / temperature) / scale
                    backward[1 - (row & 1), a, b] = mass
                    total += mass
                    through_any += forward[row - 1, a, b] * mass
                    if tags[row - 1, b] == chosen[start + row - 3]:
                        through_chosen += forward[row - 1, a, b] * mass
            result[start + row - 3] = through_chosen / through_any
