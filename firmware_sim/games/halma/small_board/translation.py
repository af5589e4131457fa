"""Between the firmware's positions and moves, and the engine's bitboards and numbers."""

from collections.abc import Iterable

from firmware_sim.core.board import Side, Square, square_at
from firmware_sim.core.checking import move_between
from firmware_sim.core.position import Move, Position
from firmware_sim.core.rules import Rules
from firmware_sim.games.halma.small_board.geometry import Bitboard, bitboard
from firmware_sim.games.halma.small_board.moves import ends_of, move_from

_FROM_H1 = tuple(square_at((7 - column, row)) for row in range(8) for column in range(8))
_NAMES = {Side.WHITE: _FROM_H1, Side.BLACK: _FROM_H1[::-1]}
_BITS = {side: {name: bit for bit, name in enumerate(names)} for side, names in _NAMES.items()}


def stones_of(position: Position, side: Side) -> Bitboard:
    bits = _BITS[side]
    return bitboard([bits[square] for square in position.squares_of(side)])


def encode_position(position: Position) -> tuple[Bitboard, Bitboard, int]:
    """`own`, `rival`, and the number of sides that have yet to make their first move."""
    rival, first_moves = (Side.BLACK, 2) if position.turn is Side.WHITE else (Side.WHITE, 1)
    return (
        stones_of(position, position.turn),
        stones_of(position, rival),
        first_moves if position.move_number == 1 else 0,
    )


def encode_move(side: Side, move: Move) -> int:
    return move_from(_BITS[side][move.origin], _BITS[side][move.target])


def decode_move(rules: Rules, position: Position, move: int) -> Move:
    names: tuple[Square, ...] = _NAMES[position.turn]
    origin, target = (names[bit] for bit in ends_of(move))
    if target in rules.board.neighbours[origin]:
        return Move((origin, target))
    return move_between(rules, position, origin, target)


def decode_line(rules: Rules, position: Position, moves: Iterable[int]) -> tuple[Move, ...]:
    line = []
    for move in moves:
        line.append(decode_move(rules, position, move))
        position = rules.play(position, line[-1])
    return tuple(line)
