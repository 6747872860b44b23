"""The hashes that stand for words and features. They are part of the model format."""

from spacy_cmpos.kernels.compiling import kernel, subkernel
from spacy_cmpos.support.arrays import Array

SEED = 0x2545F4914F6CDD1D
MULTIPLIER = 0x5851F42D4C957F2D
KEY_MASK = 0xFFFFFFFF


@kernel
def mix(first: int, second: int) -> int:
    """Hash two 64-bit values into one. Their order matters."""
    product = ((first * SEED) ^ second) * MULTIPLIER
    return product ^ ((product >> 32) & KEY_MASK)


def mix_arrays(first: Array | int, second: Array | int) -> Array:
    """`mix`, element by element, on int64 arrays."""
    return mix.py_func(first, second)  # type: ignore[attr-defined]


@subkernel
def hash_codes(codes: Array, start: int, end: int) -> int:
    value = SEED
    for index in range(start, end):
        value = (value ^ codes[index]) * MULTIPLIER
    return value
