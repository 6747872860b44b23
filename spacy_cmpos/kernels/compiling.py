"""The `kernel` and `subkernel` decorators."""

import logging
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np

from spacy_cmpos.kernels import internals

int64 = cast(type[int], np.int64)  # Inside a kernel, every int is one.
Function = TypeVar("Function", bound=Callable[..., Any])

# numba watches only a kernel's own file, and would miss a change to a step that the kernel calls.
_PACKAGE = Path(__file__).parent.parent
_SOURCES = [
    path for room in ("kernels", "text", "hmm") for path in _PACKAGE.glob(f"{room}/**/*.py")
]
_CHECKSUM = zlib.crc32(b"".join(path.read_bytes() for path in sorted(_SOURCES)))

# Without numba's runtime (`_nrt`) a kernel cannot allocate, but it counts no references either.
OPTIONS = {"error_model": "numpy", **internals.known_options(_nrt=False, no_cfunc_wrapper=True)}
INLINED = OPTIONS | internals.known_options(no_cpython_wrapper=True, forceinline=True)

internals.finish_compiling_before_fork()


@cache
def _announce() -> None:
    logging.getLogger("spacy_cmpos").info("compiling for this machine, which takes a few seconds")


def kernel(function: Function) -> Function:
    """Compile on first call. Kernels check no bounds, and fill arrays that the caller makes."""
    compiled = numba.njit(**OPTIONS)(function)
    if "_nrt" in OPTIONS:  # Our cache cannot load code that needs the runtime.
        internals.cache_on_disk(compiled, _CHECKSUM, _announce)
    return cast(Function, compiled)


def subkernel(function: Function) -> Function:
    """Compile a step that only kernels may call. It is cached as a part of its callers."""
    return cast(Function, numba.njit(**INLINED)(function))
