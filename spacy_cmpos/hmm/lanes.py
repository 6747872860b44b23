"""Operations on eight scores at once, for kernels.

LLVM will not vectorise a loop as short as one word's tags, so rows are padded to whole blocks of
LANES, and these intrinsics name the vector operations. They index arrays as if they were flat.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

LANES = 8
_SCORES = ir.VectorType(ir.IntType(16), LANES)


def padded(tag_count: int) -> int:
    return -(-tag_count // LANES) * LANES


def _block(context: Any, builder: Any, kind: Any, array: Any, start: Any) -> Any:
    """A pointer to the block of `array` that begins at item `start`."""
    data = context.make_array(kind)(context, builder, array).data
    vector = ir.VectorType(ir.IntType(kind.dtype.bitwidth), LANES)
    return builder.bitcast(builder.gep(data, [start]), vector.as_pointer())


@intrinsic
def add_block(_: Any, target: Any, target_start: Any, source: Any, source_start: Any) -> Any:
    """target[target_start:][:LANES] += source[source_start:][:LANES], into int16."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        into = _block(context, builder, target, *values[:2])
        addend = builder.load(_block(context, builder, source, *values[2:]), align=1)
        total = builder.add(builder.load(into, align=1), builder.sext(addend, _SCORES))
        builder.store(total, into, align=1)

    return types.void(target, types.int64, source, types.int64), emit


@intrinsic
def block_max(_: Any, scores: Any, start: Any) -> Any:
    """max(scores[start:][:LANES])"""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        block = builder.load(_block(context, builder, scores, *values), align=1)
        kind = ir.FunctionType(_SCORES.element, [_SCORES])
        reduce = builder.module.declare_intrinsic(f"llvm.vector.reduce.smax.v{LANES}i16", fnty=kind)
        return builder.sext(builder.call(reduce, [block]), ir.IntType(64))

    return types.int64(scores, types.int64), emit


@intrinsic
def block_at_least(_: Any, scores: Any, start: Any, floor: Any) -> Any:
    """A number whose bit i is set if scores[start + i] >= floor."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        block = builder.load(_block(context, builder, scores, *values[:2]), align=1)
        floors = ir.Constant(_SCORES, ir.Undefined)
        for lane in range(LANES):
            value = builder.trunc(values[2], _SCORES.element)
            floors = builder.insert_element(floors, value, ir.IntType(32)(lane))
        bits = builder.bitcast(builder.icmp_signed(">=", block, floors), ir.IntType(LANES))
        return builder.zext(bits, ir.IntType(64))

    return types.int64(scores, types.int64, types.int64), emit


@intrinsic
def lowest_bit(_: Any, bits: Any) -> Any:
    """The place of the lowest bit that is set."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.cttz(values[0], ir.IntType(1)(0))

    return types.int64(types.int64), emit


@intrinsic
def prefetch(_: Any, array: Any, start: Any) -> Any:
    """Start to fetch a block that will be read soon. Any `start` is safe."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        address = builder.bitcast(
            _block(context, builder, array, *values), ir.IntType(8).as_pointer()
        )
        read, keep, data = map(ir.IntType(32), (0, 3, 1))
        kind = ir.FunctionType(ir.VoidType(), [address.type, read.type, keep.type, data.type])
        builder.call(
            builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=kind),
            [address, read, keep, data],
        )

    return types.void(array, types.int64), emit
