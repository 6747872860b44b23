"""The paper's emissions: equation 7 for known triplets, and suffix analysis for the rest."""

import math
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np

from spacy_cmpos.errors import CmposError
from spacy_cmpos.hmm import traits as trait
from spacy_cmpos.hmm.decoder import UNITS_PER_NAT, Beam
from spacy_cmpos.hmm.training_set import TrainingSet
from spacy_cmpos.hmm.type_cache import CHUNK, Scoring, add_rows, admit
from spacy_cmpos.kernels.compiling import int64, kernel, subkernel
from spacy_cmpos.kernels.hashing import KEY_MASK, SEED, mix
from spacy_cmpos.kernels.keys import KeyIndex, find, index_keys
from spacy_cmpos.resources.lexicon import paper_dictionaries
from spacy_cmpos.support.arrays import Array, read_array
from spacy_cmpos.support.storage import State, require

RARE = 2  # Suffixes are learnt from pseudo-words seen at most this often, as in the paper.
SUFFIX_LETTERS = 3
# A suffix's estimate is smoothed by the next shorter one's, as in TnT. TnT gives that a fixed
# share; counting it as this many observations is a point better in cross-validation.
SHORTER_SUFFIX_WEIGHT = 4.0
UNSEEN = -16_000
NEGLIGIBLE = 1e-3  # A tag so much less likely than the best is not worth computing.

# An observation's keys: its triplet, then ever shorter suffixes of its pseudo-word, from the word's
# last letters through the meta-tag and the language to the empty one.
TRIPLET, FOLDED_TRIPLET, LONGEST_SUFFIX = range(3)
META_SUFFIX = LONGEST_SUFFIX + SUFFIX_LETTERS
LANGUAGE_SUFFIX, EMPTY_SUFFIX, KEY_COUNT = range(META_SUFFIX + 1, META_SUFFIX + 4)


class _Table(NamedTuple):
    """Key i has the tags and counts from `bounds[i]` to `bounds[i + 1]`."""

    index: KeyIndex  # type: ignore[assignment]
    bounds: Array  # uint32 (keys + 1,)
    tags: Array  # uint16
    counts: Array  # float32


class _Tally(NamedTuple):
    """How often each type had each tag."""

    types: Array
    tags: Array
    counts: Array


@dataclass(frozen=True)
class CountEmissions:
    name: ClassVar[str] = "counts"
    beam: ClassVar[Beam] = Beam(tags=4, nats=3.0)
    transition_weight: ClassVar[float] = 1.0
    prior_weight: ClassVar[float] = 0.0
    temperature: ClassVar[float] = 1.35
    reads_wordnet: ClassVar[bool] = False
    learns_contractions: ClassVar[bool] = False
    built_in_dictionary = staticmethod(paper_dictionaries)
    window: ClassVar[int] = 1
    trait_count: ClassVar[int] = trait.NGRAMS

    tag_count: int
    table: _Table

    @classmethod
    def fit(cls, data: TrainingSet, templates: object, seed: int, base: None) -> "CountEmissions":
        keys = np.empty((len(data.traits), KEY_COUNT), np.int64)
        _keys_of_types(data.traits, keys)
        types, tags, weights = _observations(data)
        weights = weights * ~_outranked(data, keys, types)
        keys[~_rare(keys, types[weights > 0]), LONGEST_SUFFIX:] = 0
        tally = _tally(types, tags, weights, data.tag_count)
        return cls(data.tag_count, _count_table(keys, tally, data.tag_count))

    def weakened(self, weights: float, evidence: float) -> "CountEmissions":
        raise CmposError(f'a model with emissions = "{self.name}" cannot be a base')

    def score(self, scoring: Scoring, scores: Array) -> None:
        keys, probabilities = np.empty(KEY_COUNT, np.int64), np.empty(self.tag_count, np.float32)
        _score(self.table, keys, probabilities, scoring, scores)

    def to_state(self) -> State:
        index, bounds, tags, counts = self.table
        arrays = {"keys": index.keys, "bounds": bounds, "tags": tags, "counts": counts}
        return {name: array.tobytes() for name, array in arrays.items()}

    @classmethod
    def from_state(cls, state: State, tag_count: int) -> "CountEmissions":
        index = index_keys(read_array(state["keys"], "<u4"))
        bounds = read_array(state["bounds"], "<u4")
        tags = read_array(state["tags"], "<u2")
        counts = read_array(state["counts"], "<f4")
        require(len(bounds) == len(index.keys) + 1, "keys and count rows differ in number")
        require(bounds[0] == 0 and (bounds[1:] > bounds[:-1]).all(), "count rows out of order")
        require(bounds[-1] == len(tags) == len(counts), "tags and counts differ in number")
        require((tags < tag_count).all(), "a count has an unknown tag")
        require(((counts > 0) & np.isfinite(counts)).all(), "an impossible count")
        return cls(tag_count, _Table(index, bounds, tags, counts))


def _observations(data: TrainingSet) -> tuple[Array, Array, Array]:
    """The type, tag and weight of each tagged word.

    A word counts with its language and again without, so that languages may be missing in use.
    """
    tagged = data.tags >= 0
    views, words = np.nonzero([tagged, tagged & (data.languages > 0)])
    return data.types[views, words], data.tags[words], data.weights[words]


def _outranked(data: TrainingSet, keys: Array, types: Array) -> Array:
    """Which observations are an auxiliary source's, of a word that a main source has too."""
    auxiliary, triplets = data.type_sources[types] > 0, keys[types, FOLDED_TRIPLET]
    return auxiliary & np.isin(triplets, triplets[~auxiliary])


def _rare(keys: Array, observed_types: Array) -> Array:
    """Which types have a triplet that was seen seldom enough to teach suffixes."""
    _, triplets = np.unique(keys[:, TRIPLET], return_inverse=True)
    return np.bincount(triplets[observed_types], minlength=len(keys))[triplets] <= RARE


def _tally(types: Array, tags: Array, weights: Array, tag_count: int) -> _Tally:
    pairs, groups = np.unique(types * tag_count + tags, return_inverse=True)
    return _Tally(pairs // tag_count, pairs % tag_count, np.bincount(groups, weights))


def _count_table(keys: Array, tally: _Tally, tag_count: int) -> _Table:
    """C(o, t), for every triplet and every suffix o among the `keys` of the types."""
    keys = keys[tally.types]
    rows, columns = np.nonzero((keys != 0) & (tally.counts > 0)[:, None])
    observations, tags, counts = _tally(
        keys[rows, columns], tally.tags[rows], tally.counts[rows], tag_count
    )
    distinct, starts = np.unique(observations, return_index=True)
    bounds = np.r_[starts, len(observations)].astype(np.uint32)
    return _Table(index_keys(distinct), bounds, tags.astype(np.uint16), counts.astype(np.float32))


@subkernel
def _meta_tag(traits: Array) -> int:
    """The word's class in the dictionary, if it is there; else HB, HE or YYYY."""
    listed = traits[trait.LISTED_PLAIN + trait.MAIN_CLASS]
    if listed and traits[trait.LANGUAGE]:
        listed = traits[trait.OWN_LANGUAGE_CLASS] and traits[trait.CLASS]
    return listed or traits[trait.HASHTAG]


@subkernel
def _observation_keys(traits: Array, keys: Array) -> None:
    """The key of a suffix longer than the word is 0."""
    in_language = mix(int64(SEED), traits[trait.LANGUAGE])
    ending = mix(in_language, _meta_tag(traits))
    keys[TRIPLET] = mix(traits[trait.TYPED], ending)
    keys[FOLDED_TRIPLET] = mix(traits[trait.PLAIN], ending ^ 1)
    keys[EMPTY_SUFFIX], keys[LANGUAGE_SUFFIX] = 1, in_language
    # As in TnT, capitalised words have suffix statistics of their own.
    keys[META_SUFFIX] = ending = mix(ending, traits[trait.CAPITAL])
    for letters in range(SUFFIX_LETTERS):
        suffix = traits[trait.SUFFIXES + letters]
        keys[META_SUFFIX - 1 - letters] = mix(ending, suffix) if suffix else 0
    for column in range(KEY_COUNT):
        keys[column] &= KEY_MASK


@kernel
def _keys_of_types(traits: Array, keys: Array) -> None:
    for row in range(len(traits)):
        _observation_keys(traits[row], keys[row])


@subkernel
def _blend_in(table: _Table, place: int, prior: float, share: float, probabilities: Array) -> float:
    """Add share × C(o, t) / (C(o) + prior) to each P(t), and return the share that is left."""
    start, end = table.bounds[place], table.bounds[place + 1]
    total = prior
    for cell in range(start, end):
        total += table.counts[cell]
    share /= total
    for cell in range(start, end):
        probabilities[table.tags[cell]] += share * table.counts[cell]
    return share * prior


@subkernel
def _known_triplet(table: _Table, keys: Array, probabilities: Array) -> bool:
    """Equation 7, P(t | o) = C(o, t) / C(o), for a triplet seen as typed or in another case."""
    for column in range(LONGEST_SUFFIX):
        place = find(table.index, keys[column])
        if place >= 0:
            _blend_in(table, place, 0.0, 1.0, probabilities)
            return True
    return False


@subkernel
def _suffix_analysis(table: _Table, keys: Array, probabilities: Array) -> None:
    """P(t | suffix) = (C(suffix, t) + w P(t | shorter suffix)) / (C(suffix) + w).

    The recursion is unrolled from the longest suffix down.
    """
    share = 1.0
    for column in range(LONGEST_SUFFIX, KEY_COUNT):
        place = find(table.index, keys[column]) if keys[column] else -1
        if place >= 0 and share >= NEGLIGIBLE:
            weight = SHORTER_SUFFIX_WEIGHT if column < EMPTY_SUFFIX else 0.0
            share = _blend_in(table, place, weight, share, probabilities)


@subkernel
def _write_logs(probabilities: Array, row: Array) -> None:
    best = np.float32(0)
    for probability in probabilities:
        best = max(best, probability)
    for tag in range(len(probabilities)):
        possible = probabilities[tag] > best * NEGLIGIBLE
        row[tag] = math.log(probabilities[tag]) * UNITS_PER_NAT if possible else UNSEEN


@kernel
def _score(
    table: _Table, keys: Array, probabilities: Array, scoring: Scoring, scores: Array
) -> None:
    for first in range(0, len(scores), CHUNK):
        start, end = admit(scoring, first)
        for row in range(end - start):
            _observation_keys(scoring.cache.new_traits[row], keys)
            for tag in range(len(probabilities)):
                probabilities[tag] = 0
            if not _known_triplet(table, keys, probabilities):
                _suffix_analysis(table, keys, probabilities)
            _write_logs(probabilities, scoring.cache.rows[start + row])
        add_rows(scoring, first, scores)
