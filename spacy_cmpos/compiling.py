"""The `kernel` decorator: numba, with a disk cache that can be trusted."""

import os
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core.caching import FunctionCache
from numba.core.compiler_lock import global_compiler_lock
from numpy.typing import NDArray

Array = NDArray[Any]
int64 = cast(type[int], np.int64)  # Inside a kernel, every int is one.
Function = TypeVar("Function", bound=Callable[..., Any])

_PACKAGE = Path(__file__).parent
_KERNEL_SOURCES = [Path(__file__), *_PACKAGE.glob("text/*.py"), *_PACKAGE.glob("hmm/*.py")]
_SOURCE_CHECKSUM = zlib.crc32(b"".join(path.read_bytes() for path in sorted(_KERNEL_SOURCES)))


class _KernelCache(FunctionCache):
    def _index_key(self, signature: Any, codegen: Any) -> Any:
        # numba watches only a kernel's own file, and would miss a change to one that it calls.
        return (*super()._index_key(signature, codegen), _SOURCE_CHECKSUM)

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # Unpickling a truncated file can raise anything.
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(Exception):  # A full disk or a damaged index costs only the next compile.
            super().save_overload(signature, compiled)


# Without numba's runtime a kernel cannot allocate, but it counts no references either.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """Compile on first call. Kernels check no bounds, and fill arrays that the caller makes."""
    compiled = numba.njit(**_OPTIONS)(function)
    with suppress(RuntimeError):  # Raised where no folder is writable.
        compiled._cache = _KernelCache(function)
    return cast(Function, compiled)


def subkernel(function: Function) -> Function:
    """Compile a step that only kernels may call. It is cached as a part of its callers."""
    return cast(
        Function, numba.njit(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)(function)
    )


# A child forked while another thread compiles would wait for this lock for ever.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=global_compiler_lock.acquire,
        after_in_parent=global_compiler_lock.release,
        after_in_child=global_compiler_lock.release,
    )
