"""Small helpers for numpy arrays."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def objects(items: Sequence[Any]) -> Array:
    """An array that holds `items` themselves, be they strings or lists."""
    return np.fromiter(items, object, len(items))


def bounds_of(lengths: Iterable[int]) -> Array:
    """Where each of some runs starts when they are laid end to end, and where the last one ends."""
    return np.array(list(accumulate(lengths, initial=0)), np.int64)


def run_numbers(bounds: Array) -> Array:
    """For each item, the number of the run that it is in."""
    return np.repeat(np.arange(len(bounds) - 1), np.diff(bounds))


def code_points(text: str) -> Array:
    return np.frombuffer(bytearray(text, "utf-32-le", "surrogatepass"), np.int32)


def read_array(data: bytes, dtype: str) -> Array:
    """A writable copy, since numba would compile each kernel again for a read-only array."""
    return np.frombuffer(data, dtype).copy()
