"""SIMD vectors of integers or of float32 for compiled code: one operation acts on every lane.

LLVM maps them to whatever the processor has (AVX2, NEON, plain words), with the same results.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

from llvmlite import ir
from numba import extending, types

from firmware_sim.jit.intrinsics import intrinsic

Vector: TypeAlias = Any

# These parts of numba have no type annotations.
_numba: Any = extending
_init_type: Any = types.Type.__init__

_LANE_INDEX = ir.IntType(32)


class _VectorType(types.Type):
    def __init__(self, element: Any, lanes: int) -> None:
        self.element, self.lanes = element, lanes
        self.is_float = element == types.float32
        lane = ir.FloatType() if self.is_float else ir.IntType(element.bitwidth)
        self.llvm = ir.VectorType(lane, lanes)
        _init_type(self, f"vector({lanes} x {element})")


_numba.register_model(_VectorType)(
    lambda manager, vector: _numba.models.PrimitiveModel(manager, vector, vector.llvm)
)


def _address(context: Any, builder: Any, array_type: Any, array: Any, vector: Any) -> Any:
    data = context.make_array(array_type)(context, builder, array).data
    return builder.bitcast(data, vector.llvm.as_pointer())


def _pick(builder: Any, vector: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(_LANE_INDEX, len(lanes))(lanes))


def _in_every_lane(context: Any, builder: Any, value: Any, value_type: Any, vector: Any) -> Any:
    if isinstance(value_type, _VectorType):
        return value
    element = context.cast(builder, value, value_type, vector.element)
    first = builder.insert_element(vector.llvm(None), element, _LANE_INDEX(0))
    return _pick(builder, first, [0] * vector.lanes)


def _reduce(builder: Any, name: str, vector: Any) -> Any:
    element = vector.type.element
    function = builder.module.declare_intrinsic(
        f"llvm.vector.reduce.{name}.v{vector.type.count}{element}",
        fnty=ir.FunctionType(element, [vector.type]),
    )
    return builder.call(function, [vector])


def loader(lanes: int) -> Callable[[Any], Vector]:
    """A function that reads the first `lanes` elements of a contiguous array."""

    @intrinsic
    def load(context: Any, array: Any) -> Any:
        vector = _VectorType(array.dtype, lanes)

        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return builder.load(_address(context, builder, array, arguments[0], vector), align=1)

        return vector(array), generate

    return load


@intrinsic
def store(context: Any, array: Any, vector: Any) -> Any:
    """Write the lanes to the start of a contiguous array."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.store(arguments[1], _address(context, builder, array, arguments[0], vector), 1)

    return types.void(array, vector), generate


@intrinsic
def union(context: Any, vector: Any) -> Any:
    """The bits that are set in any lane."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return _reduce(builder, "or", arguments[0])

    return vector.element(vector), generate


@intrinsic
def total(context: Any, vector: Any) -> Any:
    """The sum of the lanes, which must fit in one of them."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        if not vector.is_float:
            return _reduce(builder, "add", arguments[0])
        sums = arguments[0]
        while half := sums.type.count // 2:  # In halves, so the lanes must be a power of two.
            halves = (list(range(first, first + half)) for first in (0, half))
            sums = builder.fadd(*(_pick(builder, sums, lanes) for lanes in halves))
        return builder.extract_element(sums, _LANE_INDEX(0))

    return vector.element(vector), generate


@intrinsic
def multiply_pairs(context: Any, left: Any, right: Any) -> Any:
    """Multiply 16-bit lanes into 32 bits and add neighbours: one instruction on x86."""
    wide = _VectorType(types.int32, left.lanes).llvm

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        products = builder.mul(*(builder.sext(factor, wide) for factor in arguments))
        even, odd = (list(range(first, left.lanes, 2)) for first in (0, 1))
        return builder.add(_pick(builder, products, even), _pick(builder, products, odd))

    return _VectorType(types.int32, left.lanes // 2)(left, right), generate


def at_least(vector: Vector, floor: float) -> Vector:
    """The greater of each lane and the floor."""
    raise TypeError("vectors exist only in compiled code")


def at_most(vector: Vector, ceiling: float) -> Vector:
    """The lesser of each lane and the ceiling."""
    raise TypeError("vectors exist only in compiled code")


def if_below(vector: Vector, ceiling: float) -> Vector:
    """Lanes that have reached the ceiling become 0."""
    raise TypeError("vectors exist only in compiled code")


_Emitter: TypeAlias = Callable[[Any, Any, Any], Any]


def _choice(comparison: str, otherwise_zero: bool = False) -> tuple[_Emitter, _Emitter]:
    def by(compare: Any) -> _Emitter:
        return lambda builder, a, b: builder.select(
            compare(builder, comparison, a, b), a, b.type(None) if otherwise_zero else b
        )

    return by(ir.IRBuilder.icmp_signed), by(ir.IRBuilder.fcmp_ordered)


def _define(function: Any, on_integers: _Emitter, on_floats: _Emitter | None = None) -> None:
    """Let `function` take a vector, and either another one or a number for every lane."""

    def result_type(left: Any, right: Any) -> Any:
        if not isinstance(left, _VectorType) or (left.is_float and not on_floats):
            return None
        number = types.Number if left.is_float else types.Integer
        return left if right == left or isinstance(right, number) else None

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector, right_type = signature.args
        right = _in_every_lane(context, builder, arguments[1], right_type, vector)
        emit = on_floats if on_floats and vector.is_float else on_integers
        return emit(builder, arguments[0], right)

    _numba.type_callable(function)(lambda context: result_type)
    for right_type in (_VectorType, types.Number):
        _numba.lower_builtin(function, _VectorType, right_type)(generate)


_define(operator.add, ir.IRBuilder.add, ir.IRBuilder.fadd)
_define(operator.sub, ir.IRBuilder.sub, ir.IRBuilder.fsub)
_define(operator.mul, ir.IRBuilder.mul, ir.IRBuilder.fmul)
_define(operator.and_, ir.IRBuilder.and_)
_define(operator.or_, ir.IRBuilder.or_)
_define(operator.xor, ir.IRBuilder.xor)
_define(operator.lshift, ir.IRBuilder.shl)
_define(operator.rshift, ir.IRBuilder.lshr)  # Zeros come in from the top, as bitboards need.
_define(at_least, *_choice(">"))
_define(at_most, *_choice("<"))
_define(if_below, *_choice("<", otherwise_zero=True))


@intrinsic
def where_not_negative(context: Any, row: Any) -> Any:
    """For a vector of 64 lanes: a bitboard of those that are 0 or more."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        flags = builder.icmp_signed(">=", arguments[0], row.llvm(None))
        return builder.bitcast(flags, ir.IntType(64))

    return types.int64(row), generate


@intrinsic
def blend(context: Any, squares: Any, inside: Any, outside: Any) -> Any:
    """Of two 64-lane vectors: `inside` on the squares of a bitboard, and `outside` elsewhere."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        flags = builder.bitcast(arguments[0], ir.VectorType(ir.IntType(1), 64))
        return builder.select(flags, *arguments[1:])

    return inside(types.int64, inside, outside), generate
