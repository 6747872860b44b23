"""The paper's emissions: equation 7 for known triplets, and suffix analysis for the rest."""

import math
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from spacy_cmpos.compiling import Array, kernel, subkernel
from spacy_cmpos.hmm import traits as trait
from spacy_cmpos.hmm.decoder import UNITS_PER_NAT, Beam
from spacy_cmpos.hmm.keys import KeyIndex, find, index_keys, read_array
from spacy_cmpos.hmm.training_set import TrainingSet
from spacy_cmpos.packing import State, require
from spacy_cmpos.text.hashing import KEY_MASK, mix

RARE = 2  # Suffixes are learnt from pseudo-words seen at most this often, as in the paper.
SUFFIX_LETTERS = 3
# A suffix's estimate is smoothed by the next shorter one's, as in TnT. TnT gives that a fixed
# share; counting it as this many observations is a point better in cross-validation.
SHORTER_SUFFIX_WEIGHT = 4.0
UNSEEN = -16_000
NEGLIGIBLE = 1e-3  # A tag so much less likely than the best is not worth a logarithm.

# An observation's keys: its triplet, then ever longer suffixes of its pseudo-word, from the empty
# one through the language and the meta-tag to the word's last letters.
TRIPLET, FOLDED_TRIPLET, EMPTY_SUFFIX, LANGUAGE_SUFFIX, META_SUFFIX, LETTER_SUFFIXES = range(6)
KEY_COUNT = LETTER_SUFFIXES + SUFFIX_LETTERS


@dataclass(frozen=True)
class CountEmissions:
    """A sparse table: key i has the tags and counts from `bounds[i]` to `bounds[i + 1]`."""

    name: ClassVar = "counts"
    window: ClassVar = 1
    beam: ClassVar = Beam(tags=4, nats=3.0)
    transition_weight: ClassVar = 1.0
    prior_weight: ClassVar = 0.0
    temperature: ClassVar = 1.35

    tag_count: int
    index: KeyIndex
    bounds: Array  # int32 (keys + 1,)
    tags: Array  # int16
    counts: Array  # float32

    def score_types(self, traits: Array, rows: Array) -> None:
        keys, probabilities = observation_keys(traits), np.empty(self.tag_count)
        rows.fill(0)
        _score_types(keys, self.index, self.bounds, self.tags, self.counts, probabilities, rows)

    def add_context(self, traits: Array, types: Array, bounds: Array, scores: Array) -> None:
        """The paper's observations know nothing of their neighbours."""

    @classmethod
    def fit(cls, data: TrainingSet) -> "CountEmissions":
        # Each word counts with its language and without, so that languages may be missing.
        views = data.types if data.languages.any() else data.types[:1]
        counted = np.array([data.tags >= 0, (data.tags >= 0) & (data.languages > 0)])[: len(views)]
        types = views[counted]
        words = counted.nonzero()[1]
        type_keys = observation_keys(data.traits)
        _, triplets = np.unique(type_keys[:, TRIPLET], return_inverse=True)
        _, folded = np.unique(type_keys[:, FOLDED_TRIPLET], return_inverse=True)

        # An auxiliary source adds only the words that the others lack.
        auxiliary = data.type_sources[types] > 0
        taught = np.bincount(folded[types], ~auxiliary, len(type_keys)) > 0
        weights = data.weights[words] * ~(auxiliary & taught[folded[types]])
        rare = np.bincount(triplets[types], weights > 0, len(type_keys))[triplets] <= RARE

        pairs, groups = np.unique(types * data.tag_count + data.tags[words], return_inverse=True)
        (types, tags), counts = divmod(pairs, data.tag_count), np.bincount(groups, weights)
        keys = type_keys[types]
        keys[~rare[types], EMPTY_SUFFIX:] = 0
        rows, columns = ((keys != 0) & (counts > 0)[:, None]).nonzero()
        cells = keys[rows, columns] * data.tag_count + tags[rows]
        cells, groups = np.unique(cells, return_inverse=True)
        distinct, starts = np.unique(cells // data.tag_count, return_index=True)
        return cls(
            data.tag_count,
            index_keys(distinct),
            np.r_[starts, len(cells)].astype(np.int32),
            (cells % data.tag_count).astype(np.int16),
            np.bincount(groups, counts[rows]).astype(np.float32),
        )

    def to_state(self) -> State:
        arrays = {"bounds": self.bounds, "tags": self.tags, "counts": self.counts}
        return {name: a.tobytes() for name, a in {"keys": self.index.keys, **arrays}.items()}

    @classmethod
    def from_state(cls, state: State, tag_count: int) -> "CountEmissions":
        index = index_keys(read_array(state["keys"], "<u4"))
        bounds = read_array(state["bounds"], "<i4")
        tags = read_array(state["tags"], "<i2")
        counts = read_array(state["counts"], "<f4")
        require(len(bounds) == len(index.keys) + 1, "keys and count rows differ in number")
        require(bounds[0] == 0 and (bounds[1:] > bounds[:-1]).all(), "count rows out of order")
        require(bounds[-1] == len(tags) == len(counts), "tags and counts differ in number")
        require(((tags >= 0) & (tags < tag_count)).all(), "a count has an unknown tag")
        require(((counts > 0) & np.isfinite(counts)).all(), "an impossible count")
        return cls(tag_count, index, bounds, tags, counts)


def observation_keys(traits: Array) -> Array:
    keys = np.zeros((len(traits), KEY_COUNT), np.int64)
    _observation_keys(traits, keys)
    return keys


@subkernel
def _meta_tag(traits: Array) -> int:
    """The word's class in the dictionary, if it is there; else HB, HE or YYYY."""
    listed = traits[trait.LISTED_PLAIN + trait.MAIN_CLASS]
    if listed and traits[trait.LANGUAGE]:
        listed = traits[trait.OWN_LANGUAGE_CLASS] and traits[trait.CLASS]
    return listed or traits[trait.HASHTAG]


@kernel
def _observation_keys(all_traits: Array, all_keys: Array) -> None:
    for row in range(len(all_traits)):
        traits, keys = all_traits[row], all_keys[row]
        keys[EMPTY_SUFFIX] = 1
        keys[LANGUAGE_SUFFIX] = mix(keys[EMPTY_SUFFIX], traits[trait.LANGUAGE])
        ending = mix(keys[LANGUAGE_SUFFIX], _meta_tag(traits))
        keys[TRIPLET] = mix(traits[trait.TYPED], ending)
        keys[FOLDED_TRIPLET] = mix(traits[trait.PLAIN], ending + 1)
        # As in TnT, capitalised words have suffix statistics of their own.
        keys[META_SUFFIX] = ending = mix(ending, traits[trait.CAPITAL])
        for letters in range(SUFFIX_LETTERS):
            if traits[trait.SUFFIXES + letters]:
                keys[LETTER_SUFFIXES + letters] = mix(ending, traits[trait.SUFFIXES + letters])
        for column in range(KEY_COUNT):
            keys[column] &= KEY_MASK


@subkernel
def _blend_in(tags: Array, counts: Array, kept: float, probabilities: Array) -> None:
    """P(t) ← (C(o, t) + kept × P(t)) / (C(o) + kept). With nothing kept, this is equation 7."""
    total = kept
    for count in counts:
        total += count
    share = 1 / total
    for tag in range(len(probabilities)):
        probabilities[tag] *= kept * share
    for cell in range(len(tags)):
        probabilities[tags[cell]] += counts[cell] * share


@kernel
def _score_types(
    all_keys: Array,
    index: KeyIndex,
    bounds: Array,
    tags: Array,
    counts: Array,
    probabilities: Array,
    rows: Array,
) -> None:
    for row in range(len(all_keys)):
        for tag in range(len(probabilities)):
            probabilities[tag] = 1 / len(probabilities)
        for column in range(KEY_COUNT):
            place = find(index, all_keys[row, column]) if all_keys[row, column] else -1
            if place < 0:
                continue
            start, end = bounds[place], bounds[place + 1]
            kept = SHORTER_SUFFIX_WEIGHT if column > EMPTY_SUFFIX else 0.0
            _blend_in(tags[start:end], counts[start:end], kept, probabilities)
            if column < EMPTY_SUFFIX:
                break
        best = 0.0
        for probability in probabilities:
            best = max(best, probability)
        for tag in range(len(probabilities)):
            possible = probabilities[tag] > best * NEGLIGIBLE
            rows[row, tag] = math.log(probabilities[tag]) * UNITS_PER_NAT if possible else UNSEEN
