"""The paper's emissions: equation 7 for known triplets, and suffix analysis for the rest."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import ClassVar, NamedTuple

import numpy as np

from spacy_cmpos.compiling import Array, int64, kernel, subkernel
from spacy_cmpos.hmm import traits as trait
from spacy_cmpos.hmm.decoder import UNITS_PER_NAT, Beam
from spacy_cmpos.hmm.keys import KeyIndex, find, index_keys, read_array
from spacy_cmpos.hmm.training_set import TrainingSet
from spacy_cmpos.hmm.traits import Lexis
from spacy_cmpos.hmm.type_cache import CHUNK, TypeCache, add_rows, admit
from spacy_cmpos.packing import State, require
from spacy_cmpos.text.batch import Batch
from spacy_cmpos.text.hashing import KEY_MASK, SEED, mix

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


@dataclass(frozen=True)
class CountEmissions:
    name: ClassVar = "counts"
    window: ClassVar = 1
    trait_count: ClassVar = trait.NGRAMS
    beam: ClassVar = Beam(tags=4, nats=3.0)
    transition_weight: ClassVar = 1.0
    prior_weight: ClassVar = 0.0
    temperature: ClassVar = 1.35

    tag_count: int
    table: _Table

    @cached_property
    def scorer(self) -> Callable[[Lexis, TypeCache, Batch, Array, Array, Array], None]:
        return partial(
            _score, self.table, np.empty(KEY_COUNT, np.int64), np.empty(self.tag_count, np.float32)
        )

    @classmethod
    def fit(cls, data: TrainingSet) -> "CountEmissions":
        # Each word counts with its language and without, so that languages may be missing.
        views = data.types if data.languages.any() else data.types[:1]
        counted = np.array([data.tags >= 0, (data.tags >= 0) & (data.languages > 0)])[: len(views)]
        types = views[counted]
        words = counted.nonzero()[1]
        type_keys = np.empty((len(data.traits), KEY_COUNT), np.int64)
        _keys_of_types(data.traits, type_keys)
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
        keys[~rare[types], LONGEST_SUFFIX:] = 0
        rows, columns = ((keys != 0) & (counts > 0)[:, None]).nonzero()
        cells = keys[rows, columns] * data.tag_count + tags[rows]
        cells, groups = np.unique(cells, return_inverse=True)
        distinct, starts = np.unique(cells // data.tag_count, return_index=True)
        table = _Table(
            index_keys(distinct),
            np.r_[starts, len(cells)].astype(np.uint32),
            (cells % data.tag_count).astype(np.uint16),
            np.bincount(groups, counts[rows]).astype(np.float32),
        )
        return cls(data.tag_count, table)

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
def _tag_probabilities(table: _Table, keys: Array, probabilities: Array) -> None:
    """Equation 7, C(o, t) / C(o), for a triplet seen as typed or in another case.

    For any other, suffix analysis: P(t | suffix) = (C(suffix, t) + w P(t | shorter suffix)) /
    (C(suffix) + w), unrolled from the longest suffix down.
    """
    for tag in range(len(probabilities)):
        probabilities[tag] = 0
    share = 1.0
    for column in range(KEY_COUNT):
        place = find(table.index, keys[column]) if keys[column] else -1
        if place >= 0:
            prior = SHORTER_SUFFIX_WEIGHT if FOLDED_TRIPLET < column < EMPTY_SUFFIX else 0.0
            share = _blend_in(table, place, prior, share, probabilities)
            if share < NEGLIGIBLE:
                return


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
    table: _Table,
    keys: Array,
    probabilities: Array,
    lexis: Lexis,
    cache: TypeCache,
    batch: Batch,
    languages: Array,
    seen: Array,
    scores: Array,
) -> None:
    for first in range(0, len(scores), CHUNK):
        start, end = admit(cache, lexis, batch, languages, first, seen)
        new_rows = cache.rows[start:end]
        for row in range(len(new_rows)):
            _observation_keys(cache.new_traits[row], keys)
            _tag_probabilities(table, keys, probabilities)
            _write_logs(probabilities, new_rows[row])
        add_rows(cache.rows, batch, first, seen, scores)
