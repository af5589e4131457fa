"""A simulated board with a chess set beside it, and what a hand can do with the two."""

import threading
import time
from abc import ABC, abstractmethod
from itertools import count

from emulator.boards.simulators.line import PressBoard
from emulator.boards.simulators.simulator import SimulatedPiece, Simulator
from emulator.boards.squares import OPPOSITE
from firmware_sim.core.board import Side, Square
from firmware_sim.core.position import Piece, Pieces
from firmware_sim.core.rules import ChessSet, Rules
from firmware_sim.machine.events import Key

KINDS_IN_A_SET = "PPPPPPPPRRNNBBQKQ"
"""With the spare queen."""


class Tabletop(ABC):
    """A board and its pieces, in the game's squares however it lies. `lock` guards `board`."""

    def __init__(self, board: Simulator, rules: Rules) -> None:
        self.board = board
        self.rules = rules
        self.lock = threading.RLock()
        self.is_turned = False
        self.box = [
            SimulatedPiece(side, kind, number)
            for side in (Side.WHITE, Side.BLACK)
            for number, kind in reversed(list(enumerate(KINDS_IN_A_SET)))
        ]
        """The pieces that are off the board. The one that was lifted last comes last."""
        self._more_numbers = count(len(KINDS_IN_A_SET))

    def wait(self, seconds: float) -> None:
        """Let time pass, for a hand that takes its time."""
        time.sleep(seconds)

    @abstractmethod
    def unplug(self) -> None: ...

    @abstractmethod
    def plug_in(self) -> None: ...

    @property
    def pieces(self) -> Pieces:
        """What the pieces on the board stand for."""
        return {self.sensor(at): self.piece_of(real) for at, real in self.board.pieces.items()}

    @property
    def lights(self) -> set[Square]:
        return set(map(self.sensor, self.board.lights))

    def sensor(self, square: Square) -> Square:
        """The hardware's name for a square of the game, and the other way round."""
        return OPPOSITE.get(square, square) if self.is_turned else square

    def piece_of(self, real: SimulatedPiece | Piece) -> Piece:
        return Piece(real.side, real.kind if self.rules.chess_set is ChessSet.BY_KIND else "")

    def take(self, square: Square) -> None:
        with self.lock:
            self.box.append(self.board.pieces.pop(self.sensor(square)))

    def put(self, square: Square, piece: Piece | None = None) -> None:
        """Put down the piece last lifted, or the last that can stand for `piece`, or a new one."""
        fitting = [it for it in self.box if not piece or self.piece_of(it) == self.piece_of(piece)]
        if fitting:
            self.box.remove(real := fitting[-1])
        else:
            assert piece
            real = SimulatedPiece(
                piece.side, self.piece_of(piece).kind or "P", next(self._more_numbers)
            )
        with self.lock:
            if square in self.pieces:
                self.take(square)
            self.board.pieces[self.sensor(square)] = real

    def arrange(self, pieces: Pieces) -> None:
        """Put the pieces like this, all at once."""
        with self.lock:
            for square, piece in sorted(self.pieces.items()):
                if square not in pieces or piece != self.piece_of(pieces[square]):
                    self.take(square)
            for square in sorted(pieces.keys() - self.pieces.keys()):
                self.put(square, pieces[square])

    def turn_round(self) -> None:
        """Turn the board under the pieces, which stay as the player sees them."""
        with self.lock:
            self.is_turned = not self.is_turned
            self.board.pieces = {
                OPPOSITE[square]: real for square, real in self.board.pieces.items()
            }

    def press_square(self, square: Square) -> None:
        with self.lock:
            assert isinstance(self.board, PressBoard)
            self.board.say(f"PRESS {self.sensor(square)}")

    def press_key(self, key: Key) -> None:
        with self.lock:
            self.board.press(key)
