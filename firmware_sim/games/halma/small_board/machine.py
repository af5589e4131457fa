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
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return emit(builder, arguments[0])

    return intrinsic(lambda context, word: (result(types.int64), generate))


def _load_byte(builder: Any, address: Any) -> Any:
    # Atomic, or the compiler could assume that no other thread changes it.
    pointer = builder.inttoptr(address, ir.IntType(8).as_pointer())
    return builder.load_atomic(pointer, "monotonic", 1)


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

byte_at: Callable[[int], int] = _on_word(types.uint8, _load_byte)

call_clock: Callable[[int], float] = _on_word(types.float64, _call_clock)
"""Call the C function at an address. A function that is named in the code would prevent caching."""
