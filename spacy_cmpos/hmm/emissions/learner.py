"""Fitting the feature weights: AdaGrad on each word's log loss, with dropout."""

import math
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from spacy_cmpos.hmm import traits as trait
from spacy_cmpos.hmm.decoder import UNITS_PER_NAT
from spacy_cmpos.hmm.emissions.templates import Templates, context_keys, word_keys
from spacy_cmpos.hmm.training_set import TrainingSet
from spacy_cmpos.kernels.compiling import kernel, subkernel
from spacy_cmpos.kernels.hashing import KEY_MASK, mix
from spacy_cmpos.kernels.keys import places_of
from spacy_cmpos.support.arrays import Array
from spacy_cmpos.text.words import SENTENCE

EPOCHS = 12
MIN_EPOCHS, MAX_STEPS = 4, 5_000_000  # A large corpus needs fewer passes.
LEARNING_RATE = 0.15
DAMPING = 1.0  # AdaGrad's first sum of squares.
FEATURE_DROPOUT = 0.3
UNITS = UNITS_PER_NAT * (1 - FEATURE_DROPOUT)  # In tagging, no feature is dropped.
LANGUAGE_DROPOUT = 0.5  # So one model serves text with language tags and without.
MIN_GRADIENT = 0.005  # Smaller steps change nothing that survives rounding.
MAX_FEATURES = 450_000  # A larger model drops its weakest, which costs little and tags faster.
MAX_WEIGHTS = 80_000_000  # Past this the rarest features are left out, to bound memory.


class Weights(NamedTuple):
    keys: Array  # (features,), rising
    weights: Array  # int8 (features, tags)
    evidence: Array  # uint8 (features,)


class Features(NamedTuple):
    """Each training word's features, as rows of the weight matrix. -1 is no feature."""

    of_types: Array  # int32 (types, word templates)
    offsets: Array  # (word templates,)
    of_words: Array  # int32 (2, words, context templates), with languages and without
    types: Array  # (2, words)
    sentence_starts: Array  # (words,)
    sentence_ends: Array  # (words,)


def learn(data: TrainingSet, templates: Templates, seed: int, base: Weights | None) -> Weights:
    """Fit from scratch, or go on from `base`, whose tags must be the first of `data`'s."""
    keys, counts, features = _number_features(data, templates)
    weights = np.zeros((len(keys), data.tag_count), np.float32)
    squares = np.full_like(weights, DAMPING)
    if base:
        places = places_of(keys, base.keys)
        known, seen = places >= 0, 2.0 ** base.evidence[places[places >= 0]]
        weights[known, : base.weights.shape[1]] = base.weights[places[known]] / UNITS
        squares[known] += _inertia(seen)[:, None]
        counts[known] += seen
    _descend(data, features, weights, squares, seed)
    if data.type_sources.any():
        keys, weights = _drop_private_copies(keys, weights)
    weights *= UNITS
    rounded = weights.round(out=weights).clip(-127, 127, out=weights).astype(np.int8)
    evidence = np.log2(counts[: len(keys)]).round().astype(np.uint8)
    if base:
        added_tags = [(0, 0), (0, data.tag_count - base.weights.shape[1])]
        keys, first = np.unique(np.r_[keys, base.keys], return_index=True)
        rounded = np.r_[rounded, np.pad(base.weights, added_tags)][first]
        evidence = np.r_[evidence, base.evidence][first]
    kept = _strongest(rounded, MAX_FEATURES + (len(base.weights) if base else 0))
    return Weights(keys[kept], rounded[kept], evidence[kept])


def _inertia(counts: Array) -> Array:
    """A feature that the base saw often moves slowly, so a few posts cannot undo what it knows."""
    return 0.2 * counts**1.5


def _strongest(weights: Array, limit: int) -> Array:
    strength = np.abs(weights).max(axis=1)
    return np.sort(np.argsort(-strength, kind="stable")[: min(limit, np.count_nonzero(strength))])


def _private_copies(keys: Array, sources: Array | int) -> Array:
    """Keys that only one source uses, and which soak up its conventions (Daumé 2007).

    They lie above the 32-bit keys, so that they are easy to tell apart.
    """
    return np.where(keys > 0, keys.astype(np.int64) + ((sources + 1) << 32), 0)


def _drop_private_copies(keys: Array, weights: Array) -> tuple[Array, Array]:
    """Keep the shared weights, plus the main sources' own."""
    shared = keys[keys <= KEY_MASK]
    own = places_of(_private_copies(shared, 0), keys)
    merged = weights[: len(shared)]
    merged[own >= 0] += weights[own[own >= 0]]
    return shared, merged


def _number_features(data: TrainingSet, templates: Templates) -> tuple[Array, Array, Features]:
    """The sorted keys that get weights, their counts, and the features of each word."""
    traits = data.traits.copy()
    # A word list is trained on for its spellings. Looking its words up would give the answers away.
    traits[np.flatnonzero(data.type_is_listed)[:, None], trait.CLASS_TRAITS] = 0
    shared = traits[:, : trait.CONTEXT_TRAITS]
    of_types = word_keys(traits, templates.of_words)
    of_words = np.array(
        [context_keys(shared[types], data.words, templates.of_contexts) for types in data.types]
    )
    of_words[:, data.type_is_listed[data.types[0]]] = 0
    offsets = templates.of_words[:, 0].copy()
    if data.type_sources.any():
        of_types = np.c_[of_types, _private_copies(of_types, data.type_sources[:, None])]
        offsets = np.r_[offsets, offsets]
        copies = _private_copies(of_words, data.type_sources[data.types][:, :, None])
        of_words = np.concatenate([of_words, copies], axis=2)

    keys, rows = np.unique(np.r_[of_types.ravel(), of_words.ravel()], return_inverse=True)
    type_counts = np.bincount(data.types.ravel(), minlength=len(traits))
    counts = np.bincount(rows, np.r_[np.repeat(type_counts, len(offsets)), np.ones(of_words.size)])
    kept = keys != 0
    kept[np.argsort(-counts, kind="stable")[MAX_WEIGHTS // data.tag_count :]] = False
    numbers = np.where(kept, np.cumsum(kept) - 1, -1).astype(np.int32)[rows]
    sentences, bounds = data.words.spans[:, SENTENCE], data.words.sentence_bounds
    features = Features(
        numbers[: of_types.size].reshape(of_types.shape),
        offsets,
        numbers[of_types.size :].reshape(of_words.shape),
        data.types,
        bounds[sentences],
        bounds[sentences + 1],
    )
    return keys[kept].astype(np.int64), counts[kept].clip(1), features


def _descend(
    data: TrainingSet, features: Features, weights: Array, squares: Array, seed: int
) -> None:
    random = np.random.default_rng(seed)
    active = np.empty(len(features.offsets) + features.of_words.shape[2], np.int64)
    gradient = np.empty(data.tag_count, np.float32)
    word_weights = data.weights * (data.tags >= 0)
    epochs = int(np.clip(MAX_STEPS / word_weights.sum(), MIN_EPOCHS, EPOCHS))
    for _ in tqdm(range(epochs), "Training", unit="epoch", leave=False, disable=None, delay=0.5):
        # A word of weight 2.5 is seen two or three times in an epoch.
        repeats = (word_weights + random.random(len(word_weights))).astype(np.int64)
        order = random.permutation(np.repeat(np.arange(len(repeats)), repeats))
        views = (random.random(len(order)) < LANGUAGE_DROPOUT).astype(np.int64)
        noise = random.integers(2**62, size=len(order))
        _epoch(order, views, noise, data.tags, features, weights, squares, active, gradient)


@subkernel
def _surviving_features(features: Features, word: int, view: int, noise: int, active: Array) -> int:
    """List in `active` the word's features that escape dropout, and return how many there are."""
    count = 0
    word_columns = len(features.offsets)
    start, end = features.sentence_starts[word], features.sentence_ends[word]
    for column in range(len(active)):
        if column < word_columns:
            other = word + features.offsets[column]
            row = (
                features.of_types[features.types[view, other], column]
                if start <= other < end
                else -1
            )
        else:
            row = features.of_words[view, word, column - word_columns]
        active[count] = row
        count += (row >= 0) & ((mix(noise, column) & KEY_MASK) > FEATURE_DROPOUT * KEY_MASK)
    return count


@subkernel
def _log_loss_gradient(weights: Array, active: Array, gold: int, gradient: Array) -> None:
    """softmax(the sum of the active rows) − the one-hot gold tag."""
    for tag in range(len(gradient)):
        gradient[tag] = 0
    for row in active:
        source = weights[row]
        for tag in range(len(gradient)):
            gradient[tag] += source[tag]
    best, total = gradient[0], np.float32(0)
    for score in gradient:
        best = max(best, score)
    for tag in range(len(gradient)):
        gradient[tag] = math.exp(gradient[tag] - best) if gradient[tag] > best - 10 else 0
        total += gradient[tag]
    for tag in range(len(gradient)):
        gradient[tag] /= total
    gradient[gold] -= 1


@kernel
def _epoch(
    order: Array,
    views: Array,
    noise: Array,
    tags: Array,
    features: Features,
    weights: Array,
    squares: Array,
    active: Array,
    gradient: Array,
) -> None:
    for step in range(len(order)):
        rows = active[
            : _surviving_features(features, order[step], views[step], noise[step], active)
        ]
        _log_loss_gradient(weights, rows, tags[order[step]], gradient)
        for tag in range(len(gradient)):
            slope = gradient[tag]
            if abs(slope) > MIN_GRADIENT:
                for row in rows:
                    squares[row, tag] += slope * slope
                    weights[row, tag] -= (
                        np.float32(LEARNING_RATE) * slope / math.sqrt(squares[row, tag])
                    )
