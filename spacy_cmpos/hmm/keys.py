"""Finding a 32-bit key's place among sorted keys."""

from typing import NamedTuple

import numpy as np

from spacy_cmpos.compiling import Array, int64, subkernel
from spacy_cmpos.packing import require
from spacy_cmpos.text.hashing import KEY_MASK


class KeyIndex(NamedTuple):
    keys: Array  # uint32, rising
    starts: Array  # uint32 (buckets + 1,): where the keys with each run of leading bits start
    shift: int  # key >> shift is its bucket


def index_keys(keys: Array) -> KeyIndex:
    keys = keys.astype(np.uint32)
    require((keys[1:] > keys[:-1]).all(), "keys out of order")
    bits = max(len(keys), 1).bit_length()
    starts = np.zeros(2**bits + 1, np.uint32)
    np.cumsum(np.bincount(keys >> (32 - bits), minlength=2**bits), out=starts[1:])
    return KeyIndex(keys, starts, 32 - bits)


@subkernel
def find(index: KeyIndex, value: int) -> int:
    """The place of the key that is `value`'s low 32 bits, or -1."""
    key = value & KEY_MASK
    bucket = np.uint64(key >> index.shift)
    for place in range(index.starts[bucket], index.starts[bucket + np.uint64(1)]):
        if index.keys[place] == key:
            return int64(place)
    return -1


def places_of(wanted: Array, keys: Array) -> Array:
    """The place of each of `wanted` among sorted `keys`, or -1."""
    if len(keys) == 0:
        return np.full(wanted.shape, -1)
    places = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
    return np.where(keys[places] == wanted, places, -1)


def read_array(data: bytes, dtype: str) -> Array:
    """A writable copy, since numba would compile each kernel again for a read-only array."""
    return np.frombuffer(data, dtype).copy()
