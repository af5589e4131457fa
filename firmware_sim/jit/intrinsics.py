"""Machine instructions that numba has no name for, as portable LLVM code.

Like the vectors, they can be called from compiled code only.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending, types

intrinsic: Callable[[Callable[..., Any]], Callable[..., Any]] = vars(extending)["intrinsic"]
"""numba's decorator, which calls a function with the types of a call's arguments."""


def _on_word(result: Any, emit: Callable[[Any, Any], Any]) -> Callable[[int], Any]:
    """An intrinsic that takes one 64-bit word, from a function that emits its LLVM code."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return emit(builder, arguments[0])

    return intrinsic(lambda context, word: (result(types.int64), generate))


def _load_byte(builder: Any, address: Any) -> Any:
    # Atomic, or the compiler could assume that no other thread changes it.
    pointer = builder.inttoptr(address, ir.IntType(8).as_pointer())
    return builder.load_atomic(pointer, "monotonic", 1)


def _word_pointer(builder: Any, address: Any) -> Any:
    return builder.inttoptr(address, ir.IntType(64).as_pointer())


def _prefetch(builder: Any, address: Any) -> Any:
    pointer, flag = builder.inttoptr(address, ir.IntType(8).as_pointer()), ir.IntType(32)
    kind = ir.FunctionType(ir.VoidType(), [pointer.type, flag, flag, flag])
    for_reading, keep_near, is_data = flag(0), flag(3), flag(1)
    function = builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=kind)
    builder.call(function, [pointer, for_reading, keep_near, is_data])
    return address


def _call_clock(builder: Any, address: Any) -> Any:
    clock = ir.FunctionType(ir.DoubleType(), [])
    return builder.call(builder.inttoptr(address, clock.as_pointer()), [])


count_bits: Callable[[int], int] = _on_word(types.int64, lambda builder, word: builder.ctpop(word))

lowest_bit: Callable[[int], int] = _on_word(
    types.int64,
    lambda builder, word: builder.and_(builder.cttz(word, ir.IntType(1)(0)), word.type(63)),
)
"""The index of the lowest set bit. Masked, so that indexing with it needs no test of its sign."""

reverse_bits: Callable[[int], int] = _on_word(
    types.int64, lambda builder, word: builder.bitreverse(word)
)

word_at: Callable[[int], int] = _on_word(
    types.int64, lambda builder, address: builder.load(_word_pointer(builder, address))
)

prefetch: Callable[[int], object] = _on_word(types.int64, _prefetch)
"""Have the processor fetch an address that will soon be read."""

byte_at: Callable[[int], int] = _on_word(types.uint8, _load_byte)

call_clock: Callable[[int], float] = _on_word(types.float64, _call_clock)
"""Call the C function at an address. A function that is named in the code would prevent caching."""


@intrinsic
def set_word(context: Any, address: Any, word: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.store(arguments[1], _word_pointer(builder, arguments[0]))

    return types.void(types.int64, types.int64), generate


@intrinsic
def _shift_right(context: Any, word: Any, places: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.lshr(*arguments)

    return types.int64(types.int64, types.int64), generate


shift_right: Callable[[int, int], int] = _shift_right
"""Like `>>`, but zeros come in from the top, as a bitboard in a signed word needs."""


@intrinsic
def _recurse(context: Any, *given: Any) -> Any:
    from firmware_sim.jit.internals import call_self  # Without those, `recurse` is never compiled.

    kinds = [vars(types)["unliteral"](kind) for kind in given]

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        values = [builder.extract_value(arguments[0], place) for place in range(len(kinds))]
        return call_self(context, builder, types.int64, kinds, values)

    return types.int64(vars(types)["StarArgTuple"].from_types(kinds)), generate


recurse: Callable[..., int] = _recurse
"""Call the `typed` or `inner` function at hand, which returns an int, with exactly its own types.

An exception passes up as through any call. For each call by name numba infers the whole function
again, which takes a long one many seconds.
"""
