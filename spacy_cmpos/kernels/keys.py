"""Finding a 32-bit key's place among sorted keys."""

from typing import NamedTuple

import numpy as np

from spacy_cmpos.kernels.compiling import int64, subkernel
from spacy_cmpos.kernels.hashing import KEY_MASK
from spacy_cmpos.support.arrays import Array
from spacy_cmpos.support.storage import require

_END_MARKS = 3


class KeyIndex(NamedTuple):
    padded: Array  # uint32, rising, then _END_MARKS of the largest key so that a search stops
    starts: Array  # uint32 (buckets,): where the keys with each run of leading bits start
    shift: int  # key >> shift is its bucket

    @property
    def keys(self) -> Array:
        return self.padded[:-_END_MARKS]


def index_keys(keys: Array) -> KeyIndex:
    require((keys[1:] > keys[:-1]).all(), "keys out of order")
    keys = keys.astype(np.uint32)
    bits = max(len(keys), 1).bit_length()
    starts = np.zeros(2**bits, np.uint32)
    np.cumsum(np.bincount(keys >> (32 - bits), minlength=2**bits)[:-1], out=starts[1:])
    return KeyIndex(np.r_[keys, np.full(_END_MARKS, KEY_MASK, np.uint32)], starts, 32 - bits)


@subkernel
def find(index: KeyIndex, value: int) -> int:
    """The place of the key that is `value`'s low 32 bits, or -1."""
    return find_from(index, value & KEY_MASK, bucket_start(index, value & KEY_MASK))


@subkernel
def bucket_start(index: KeyIndex, key: int) -> int:
    return int64(index.starts[np.uint64(key >> index.shift)])


@subkernel
def find_from(index: KeyIndex, key: int, place: int) -> int:
    keys = index.padded
    # Two steps without a branch pass nearly every bucket, so the loop is seldom mispredicted.
    place += int64(keys[np.uint64(place)] < key) + int64(keys[np.uint64(place + 1)] < key)
    while keys[np.uint64(place)] < key:
        place += 1
    found = (keys[np.uint64(place)] == key) & (place < len(keys) - _END_MARKS)
    return place if found else -1


def places_of(wanted: Array, keys: Array) -> Array:
    """The place of each of `wanted` among sorted `keys`, or -1."""
    if len(keys) == 0:
        return np.full(wanted.shape, -1)
    places = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
    return np.where(keys[places] == wanted, places, -1)
