"""Between a bitboard and a vector with one lane for each of the 64 squares.

Like the vectors themselves, these can be called from compiled code only.
"""

from typing import Any

from llvmlite import ir
from numba import types

from firmware_sim.search.intrinsics import intrinsic
from firmware_sim.search.vectors import loader

_SQUARES = 64

load_row = loader(_SQUARES)


@intrinsic
def where_not_negative(context: Any, row: Any) -> Any:
    """The squares whose lanes are 0 or more, as a bitboard."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        flags = builder.icmp_signed(">=", arguments[0], row.llvm(None))
        return builder.bitcast(flags, ir.IntType(_SQUARES))

    return types.int64(row), generate


@intrinsic
def blend(context: Any, squares: Any, inside: Any, outside: Any) -> Any:
    """The lanes of `inside` on the squares of a bitboard, and those of `outside` elsewhere."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        flags = builder.bitcast(arguments[0], ir.VectorType(ir.IntType(1), _SQUARES))
        return builder.select(flags, *arguments[1:])

    return inside(types.int64, inside, outside), generate
