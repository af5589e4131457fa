"""The rules of Nim. The piles are columns, and a position's `rest` is how many there are."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import count
from operator import xor

from firmware_sim.core import refusals
from firmware_sim.core.board import Side, Square, grid, square_at
from firmware_sim.core.chance import derive
from firmware_sim.core.errors import MalformedError
from firmware_sim.core.notation import Notation
from firmware_sim.core.position import Move, Outcome, Path, Piece, Pieces, Position
from firmware_sim.core.rules import Rules
from firmware_sim.core.steps import Step
from firmware_sim.core.texts import Text
from firmware_sim.games.nim import wording as words
from firmware_sim.games.nim.look import LOOK

_SIZE = 8
_BOARD = grid(_SIZE, _SIZE)
_STONE = Piece(None)


def heights(position: Position) -> list[int]:
    stones = Counter(_BOARD.points[square][0] for square in position.pieces)
    return [stones[pile] for pile in range(position.rest)]


def mover_wins(piles: Sequence[int], last_stone_loses: bool) -> bool:
    """Whether the side to move can win, by Bouton's rule (https://en.wikipedia.org/wiki/Nim).

    Misère play differs only once no pile has more than one stone.
    """
    is_unbalanced = reduce(xor, piles) != 0
    return is_unbalanced != (last_stone_loses and max(piles) <= 1)


def _position(piles: Sequence[int], turn: Side = Side.WHITE, move_number: int = 1) -> Position:
    squares = (square_at((pile, rank)) for pile, top in enumerate(piles) for rank in range(top))
    return Position(dict.fromkeys(squares, _STONE), turn, move_number, len(piles))


class _Heights(Notation):
    @cached_property
    def letters(self) -> Mapping[Piece, str]:
        return {_STONE: "O"}

    def format_position(self, position: Position) -> str:
        piles = "/".join(map(str, heights(position)))
        return f"{piles} {position.turn.lower()} {position.move_number}"

    def parse_position(self, text: str) -> Position:
        piles, turn, move_number = self.split_position(text)
        if not re.fullmatch("[0-8](/[0-8]){2,7}", piles):
            raise MalformedError(words.WRONG_PILES)
        return _position([int(height) for height in piles.split("/")], turn, move_number)


@dataclass(eq=False)
class Nim(Rules):
    piles: int = 4
    last_stone_loses: bool = False

    board = _BOARD
    sides = (Side.WHITE, Side.BLACK)
    look = LOOK
    options = (words.PILES, words.LAST_STONE)
    engine = f"{__package__}.engine"
    level_scores = (84, 62, 78, 60, 75, 61, 68, 65, 64)
    is_compiled = False
    hint_level = 10

    def __post_init__(self) -> None:
        self.name = "nim-misere" if self.last_stone_loses else "nim"
        self.wording = words.MISERE if self.last_stone_loses else words.NORMAL

    @cached_property
    def notation(self) -> Notation:
        return _Heights(self)

    def start(self) -> Position:
        return _position((1, 3, 5, 7))

    def drawn_start(self, seed: int) -> Position:
        draws = (
            [1 + derive(seed, f"draw {draw} pile {pile}") % _SIZE for pile in range(self.piles)]
            for draw in count()
        )
        return _position(next(each for each in draws if mover_wins(each, self.last_stone_loses)))

    def legal_moves(self, position: Position) -> Iterator[Move]:
        return (Move((square,)) for square in position.pieces)

    def play(self, position: Position, move: Move) -> Position:
        return self.turn_over(
            position, self.without_piece(position.pieces, move.target), position.rest
        )

    def outcome(self, position: Position) -> Outcome | None:
        if position.pieces:
            return None
        taker = self.side_after(position.turn)
        if self.last_stone_loses:
            return Outcome(position.turn, words.HAD_TO_TAKE_LAST, taker)
        return Outcome(taker, words.TOOK_LAST, position.turn)

    def obstacle(self, position: Position, path: Path, square: Square) -> Text:
        return words.NO_STONE

    def needs_press(self, step: Step) -> bool:
        return False

    def set_up(self, pieces: Pieces, turn: Side) -> Position | Text:
        if not pieces:
            return refusals.ALREADY_DECIDED
        piles = max(words.PILE_COUNTS[0], *(1 + _BOARD.points[square][0] for square in pieces))
        return Position(pieces, turn, rest=piles)

    def with_piece(self, pieces: Pieces, square: Square, piece: Piece) -> Pieces:
        """The stones after one is added, with those that it needs to rest on."""
        pile, top = _BOARD.points[square]
        return {**pieces, **{square_at((pile, rank)): _STONE for rank in range(top + 1)}}

    def without_piece(self, pieces: Pieces, square: Square) -> Pieces:
        """The stones after one is removed, with all that rest on it."""
        pile, bottom = _BOARD.points[square]
        taken = {square_at((pile, rank)) for rank in range(bottom, _SIZE)}
        return {at: stone for at, stone in pieces.items() if at not in taken}
