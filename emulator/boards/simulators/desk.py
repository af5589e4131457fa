"""A simulated board with a chess set beside it, and what a hand can do with the two."""

import threading
from abc import ABC, abstractmethod
from itertools import count

from emulator.boards.grid import OPPOSITE
from emulator.boards.simulators.simulator import Chessman, Simulator
from firmware_sim.core.board import Side, Square
from firmware_sim.core.position import Piece, Pieces
from firmware_sim.core.rules import ChessSet, Rules
from firmware_sim.machine.events import Key

KINDS_IN_A_SET = "PPPPPPPPRRNNBBQKQ"
"""With the spare queen."""


class Desk(ABC):
    """Squares are the game's, however the board lies. Hold `lock` to touch `board`."""

    def __init__(self, board: Simulator, rules: Rules) -> None:
        self.board = board
        self.rules = rules
        self.lock = threading.RLock()
        self.is_turned = False
        self.box = [
            Chessman(side, kind, number)
            for side in (Side.WHITE, Side.BLACK)
            for number, kind in reversed(list(enumerate(KINDS_IN_A_SET)))
        ]
        """The men that are off the board. The one that was lifted last comes last."""
        self._more_numbers = count(len(KINDS_IN_A_SET))

    @abstractmethod
    def wait(self, seconds: float) -> None: ...

    @abstractmethod
    def unplug(self) -> None: ...

    @abstractmethod
    def plug_in(self) -> None: ...

    @property
    def pieces(self) -> Pieces:
        """What the men on the board stand for."""
        return {self.sensor(at): self.piece_of(man) for at, man in self.board.men.items()}

    @property
    def lights(self) -> set[Square]:
        return set(map(self.sensor, self.board.lights))

    def sensor(self, square: Square) -> Square:
        """The hardware's name for a square of the game, and the other way round."""
        return OPPOSITE.get(square, square) if self.is_turned else square

    def piece_of(self, man: Chessman | Piece) -> Piece:
        return Piece(man.side, man.kind if self.rules.chess_set is ChessSet.BY_KIND else "")

    def take(self, square: Square) -> None:
        with self.lock:
            self.box.append(self.board.men.pop(self.sensor(square)))

    def put(self, square: Square, piece: Piece | None = None) -> None:
        """The man last lifted, or the last that can stand for `piece`; failing that, a new one."""
        fitting = [it for it in self.box if not piece or self.piece_of(it) == self.piece_of(piece)]
        if fitting:
            self.box.remove(man := fitting[-1])
        else:
            assert piece
            assert piece.side
            man = Chessman(piece.side, self.piece_of(piece).kind or "P", next(self._more_numbers))
        with self.lock:
            if square in self.pieces:
                self.take(square)
            self.board.men[self.sensor(square)] = man

    def arrange(self, pieces: Pieces) -> None:
        """All at once."""
        with self.lock:
            for square, piece in sorted(self.pieces.items()):
                if square not in pieces or piece != self.piece_of(pieces[square]):
                    self.take(square)
            for square in sorted(pieces.keys() - self.pieces.keys()):
                self.put(square, pieces[square])

    def turn_round(self) -> None:
        """Turn the board under the men, which stay as the player sees them."""
        with self.lock:
            self.is_turned = not self.is_turned
            self.board.men = {OPPOSITE[square]: man for square, man in self.board.men.items()}

    def press_key(self, key: Key) -> None:
        with self.lock:
            self.board.press(key)
