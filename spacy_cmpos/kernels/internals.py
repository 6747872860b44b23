"""Every use of numba's and llvmlite's private parts.

Each is tried before it is trusted. Where a release lacks one, kernels are slower and still right.
docs/architecture.md gives what each is worth.
"""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

import numba
import numpy as np
from numba.extending import intrinsic

LANES = 8


def known_options(**options: Any) -> dict[str, Any]:
    """Those of the undocumented compiler `options` that this numba has."""
    with suppress(ImportError):
        from numba.core.cpu import CPUTargetOptions

        return {name: value for name, value in options.items() if hasattr(CPUTargetOptions, name)}
    return {}


def cache_on_disk(compiled: Any, checksum: int, on_miss: Callable[[], None]) -> None:
    """Like `cache=True`, but a damaged cache is rebuilt, and so is one with another `checksum`."""
    with suppress(Exception):  # Also raised where no folder is writable.
        compiled._cache = _cache_class(checksum, on_miss)(compiled.py_func)


@cache
def _cache_class(checksum: int, on_miss: Callable[[], None]) -> Any:
    from numba.core.caching import FunctionCache

    class KernelCache(FunctionCache):
        def _index_key(self, *arguments: Any) -> Any:
            return (*super()._index_key(*arguments), checksum)

        def load_overload(self, *arguments: Any) -> Any:
            loaded = None
            try:
                # The public method first imports the whole compiler, which loading has no use for.
                loaded = self._load_overload(*arguments)
            except Exception:  # Unpickling a truncated file can raise anything.
                with suppress(Exception):
                    self.flush()
            if loaded is None:
                on_miss()
            return loaded

        def save_overload(self, *arguments: Any) -> None:
            with suppress(Exception):  # A full disk or a damaged index costs only the next compile.
                super().save_overload(*arguments)

    return KernelCache


def finish_compiling_before_fork() -> None:
    """A child forked while another thread compiles would wait for the compiler's lock for ever."""
    with suppress(ImportError, AttributeError):  # Windows does not fork.
        from numba.core.compiler_lock import global_compiler_lock as lock

        os.register_at_fork(
            before=lock.acquire, after_in_parent=lock.release, after_in_child=lock.release
        )


# The vector forms of the operations in `lanes`, written in LLVM's own language.


def _vector(bits: int) -> Any:
    from llvmlite import ir

    return ir.VectorType(ir.IntType(bits), LANES)


def _block(context: Any, builder: Any, kind: Any, array: Any, start: Any) -> Any:
    """A pointer to the block of `array` that begins at item `start`."""
    data = context.make_array(kind)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [start]), _vector(kind.dtype.bitwidth).as_pointer())


def _call(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    from llvmlite import ir

    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(builder.module.declare_intrinsic(name, fnty=kind), arguments)


@intrinsic
def add_block(_: Any, target: Any, target_start: Any, source: Any, source_start: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        into = _block(context, builder, target, *values[:2])
        addend = builder.load(_block(context, builder, source, *values[2:]), align=1)
        total = builder.add(builder.load(into, align=1), builder.sext(addend, _vector(16)))
        builder.store(total, into, align=1)

    return numba.void(target, numba.int64, source, numba.int64), emit


@intrinsic
def block_max(_: Any, scores: Any, start: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        block = builder.load(_block(context, builder, scores, *values), align=1)
        best = _call(builder, f"llvm.vector.reduce.smax.v{LANES}i16", _vector(16).element, block)
        return builder.sext(best, _vector(64).element)

    return numba.int64(scores, numba.int64), emit


@intrinsic
def block_at_least(_: Any, scores: Any, start: Any, floor: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        block = builder.load(_block(context, builder, scores, *values[:2]), align=1)
        floors, value = _vector(16)(None), builder.trunc(values[2], _vector(16).element)
        for lane in range(LANES):
            floors = builder.insert_element(floors, value, _vector(32).element(lane))
        bits = builder.bitcast(builder.icmp_signed(">=", block, floors), _vector(LANES).element)
        return builder.zext(bits, _vector(64).element)

    return numba.int64(scores, numba.int64, numba.int64), emit


@intrinsic
def lowest_bit(_: Any, bits: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.cttz(values[0], _vector(1).element(0))

    return numba.int64(numba.int64), emit


@intrinsic
def prefetch(_: Any, array: Any, start: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        from llvmlite import ir

        block = _block(context, builder, array, *values)
        address = builder.bitcast(block, ir.IntType(8).as_pointer())
        to_read, keep_close, is_data = map(ir.IntType(32), (0, 3, 1))
        _call(builder, "llvm.prefetch.p0", ir.VoidType(), address, to_read, keep_close, is_data)

    return numba.void(array, numba.int64), emit


@cache
def vectors_work() -> bool:
    def use_each(scores: Any) -> int:
        prefetch(scores, 0)
        add_block(scores, 0, scores, 0)
        return block_max(scores, 0) + lowest_bit(block_at_least(scores, 0, 6))

    with suppress(Exception):
        return numba.njit(use_each)(np.arange(LANES, dtype=np.int16)) == 14 + 3
    return False
