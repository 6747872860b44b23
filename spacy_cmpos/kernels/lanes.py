"""Operations on a block of eight scores at once, for kernels.

The compiler will not turn a loop as short as one word's tags into vector instructions. So rows of
scores are padded to whole blocks, and each operation below has a vector twin in `internals`, which
is used where it works. They all index arrays as if they were flat.
"""

from typing import Any

from numba.extending import overload

from spacy_cmpos.kernels import internals
from spacy_cmpos.kernels.compiling import INLINED, Function
from spacy_cmpos.kernels.internals import LANES
from spacy_cmpos.support.arrays import Array


def padded(tag_count: int) -> int:
    return -(-tag_count // LANES) * LANES


def _vectorised(portable: Function) -> Function:
    """Let kernels call `portable`, or rather its twin. The choice is made as they are compiled."""
    twin = getattr(internals, portable.__name__)

    def call_twin(*arguments: Any) -> Any:
        return twin(*arguments)

    @overload(portable, jit_options=INLINED, strict=False)
    def choose(*_: Any) -> Any:
        return call_twin if internals.vectors_work() else portable

    return portable


@_vectorised
def add_block(target: Array, target_start: int, source: Array, source_start: int) -> None:
    for lane in range(LANES):
        target.flat[target_start + lane] += source.flat[source_start + lane]


@_vectorised
def block_max(scores: Array, start: int) -> int:
    best = scores.flat[start]
    for lane in range(1, LANES):
        best = max(best, scores.flat[start + lane])
    return best


@_vectorised
def block_at_least(scores: Array, start: int, floor: int) -> int:
    """A number with a bit set for each score of the block that reaches `floor`."""
    bits = 0
    for lane in range(LANES):
        bits |= (scores.flat[start + lane] >= floor) << lane
    return bits


@_vectorised
def lowest_bit(bits: int) -> int:
    """The place of the lowest bit that is set."""
    place = 0
    while not bits >> place & 1:
        place += 1
    return place


@_vectorised
def prefetch(array: Array, start: int) -> None:
    """Ask the processor to fetch a block that will be read soon. Any `start` is safe."""
