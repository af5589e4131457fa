"""The commands that are typed at `m800 simulate`."""

import itertools
import re
from collections.abc import Callable
from random import Random

from emulator.boards.simulators.clumsy_hand import ClumsyHand
from emulator.boards.simulators.line import PressBoard
from emulator.boards.simulators.tabletop import Tabletop
from emulator.boards.squares import FILES, SQUARES
from emulator.boards.tracker.sensing import SensedPosition
from emulator.device.keypad import KEY_NAMES
from firmware_sim.core.board import Side, Square
from firmware_sim.core.errors import MalformedError
from firmware_sim.core.game import Game
from firmware_sim.core.position import Path, Piece, Position
from firmware_sim.core.texts import Text
from firmware_sim.core.typed_text import DASH, SQUARE, quoted, squares_in

HELP = """\
g1 e3 c1        carry a piece, hop by hop, and take off a rival on its square;
                on a board with presses, press these squares
lift g1         take a piece in hand
place e3        put down the piece last lifted; or choose: place e8 white queen
reset           set up the start position
clumsy 20       play so many random moves for both sides, as clumsily as people do
clumsy e2 e4    make this move so; a promotion ends in its letter: clumsy e7 e8 n
start, up, down, e, esc, swap, hint, legal
                press a key (line), or one of the first five on the clock (--clock)
turn            turn the board round under the pieces
unplug, plug    pull the cable, and put it back
show            draw the pieces and the lights
quit            stop"""

_SQUARES = re.compile(rf"(?:(?:{DASH}|[ ,])*+{SQUARE})++")
_CLUMSY_MOVE = re.compile(rf"({_SQUARES.pattern})[ =]*([QRBN]?)")
_COLOURS = {"WHITE": Side.WHITE, "BLACK": Side.BLACK}
_KINDS = {"KING": "K", "QUEEN": "Q", "ROOK": "R", "BISHOP": "B", "KNIGHT": "N", "PAWN": "P"}
_SECONDS_A_PRESS = 0.2

_UNKNOWN = Text("unknown command {line}; type help")
_TOO_SHORT = Text("a move needs two squares or more; or use lift and place")
_NO_KEYS = Text("this board has no keys; press them in m800")
_NO_BUTTON = Text("the clock has no button for {key}; press it in m800")
_EMPTY_HAND = Text("no piece is in hand; lift one, or type place {square} white")
_ILLEGAL = Text("{move} is no legal move here")
_DISTURBED = Text("the pieces are not as the clumsy hand left them; type reset")
_ONLY_PRESSES = Text("this board senses presses, not pieces; type squares, as g1 e3")
_NO_SQUARE = Text("{square} is not a square from A1 to H8")
_OCCUPIED = Text("there is already a piece on {square}")
_EMPTY = Text("there is no piece on {square}")


class SimulatorCommands:
    """Moves the pieces of a simulated board as each typed line says."""

    def __init__(
        self, table: Tabletop, start: Position, seed: int, tell: Callable[[str], None]
    ) -> None:
        self._table = table
        self._board = table.board
        self._start = start
        self._tell = tell
        self._hand = ClumsyHand(table, start, Random(seed))
        self._in_hand = 0
        if not isinstance(self._board, PressBoard):
            table.arrange(start.pieces)

    def obey(self, line: str) -> None:
        words = line.partition("#")[0].upper().split()
        match words:
            case []:
                pass
            case ["HELP" | "?"]:
                self._tell(HELP)
            case ["SHOW"]:
                self._tell(self._diagram())
            case ["TURN"]:
                self._table.turn_round()
            case ["UNPLUG"]:
                self._table.unplug()
            case ["PLUG" | "REPLUG"]:
                self._table.plug_in()
            case ["RESET"]:
                self._reset()
            case ["LIFT", square]:
                self._lift(square)
            case ["PLACE", square]:
                self._place(square)
            case ["PLACE", square, colour] if colour in _COLOURS:
                self._place(square, self._last_lifted(_COLOURS[colour]))
            case ["PLACE", square, colour, kind] if colour in _COLOURS and kind in _KINDS:
                self._place(square, Piece(_COLOURS[colour], _KINDS[kind]))
            case ["CLUMSY", number] if re.fullmatch("[0-9]{1,4}", number):
                self._play_at_random(int(number))
            case ["CLUMSY", *rest] if move := _CLUMSY_MOVE.fullmatch(" ".join(rest)):
                self._play(squares_in(move[1]), move[2])
            case _ if all(word in KEY_NAMES for word in words):
                self._press_keys(words)
            case _ if _SQUARES.fullmatch(" ".join(words)):
                self._move(squares_in(" ".join(words)))
            case _:
                raise MalformedError(_UNKNOWN.given(line=quoted(line.strip())))

    def _move(self, path: Path) -> None:
        if isinstance(self._board, PressBoard):
            for square in path:
                self._table.press_square(square)
                self._table.wait(_SECONDS_A_PRESS)
            return
        if len(path) < 2:
            raise MalformedError(_TOO_SHORT)
        side = self._piece_on(path[0]).side
        for square in path[1:]:
            if square != path[0]:
                self._check_free(square, of_side=side)
        for origin, target in itertools.pairwise(path):
            if target != origin and target in self._table.pieces:
                self._lift(target)
            self._lift(origin)
            self._place(target)

    def _press_keys(self, names: list[str]) -> None:
        if not self._board.keys:
            raise MalformedError(_NO_KEYS)
        if lacking := [name for name in names if KEY_NAMES[name] not in self._board.keys]:
            raise MalformedError(_NO_BUTTON.given(key=lacking[0]))
        for name in names:
            self._table.press_key(KEY_NAMES[name])
            self._table.wait(_SECONDS_A_PRESS)

    def _lift(self, square: Square) -> None:
        self._piece_on(square)
        self._table.take(square)
        self._in_hand += 1
        self._table.wait(self._board.reading_time / 2)

    def _place(self, square: Square, piece: Piece | None = None) -> None:
        self._check_free(square)
        if not (piece or self._in_hand):
            raise MalformedError(_EMPTY_HAND.given(square=square))
        self._table.put(square, piece)
        self._in_hand = max(0, self._in_hand - 1)
        self._table.wait(self._board.reading_time)

    def _last_lifted(self, side: Side) -> Piece:
        return next(
            (Piece(side, each.kind) for each in self._table.box[::-1] if each.side is side),
            Piece(side, "P"),
        )

    def _reset(self) -> None:
        self._check_square("A1")
        self._in_hand = 0
        self._hand.start_again(self._start)

    def _play_at_random(self, count: int) -> None:
        self._check_game()
        for _ in range(count):
            if self._hand.regrets():
                self._hand.take_back()
                self._tell("Taken back")
            if not (move := self._hand.choose()):
                break
            self._hand.play(move, may_hurry=True)
            self._tell(f"Played: {move}")
        self._hand.rest()
        game = self._hand.game
        self._tell(f"Position: {game.rules.notation.format_position(game.position)}")

    def _play(self, path: Path, choice: str) -> None:
        game = self._check_game()
        for move in game.rules.legal_moves(game.position):
            is_meant = path in (move.path, (move.origin, move.target))
            if is_meant and move.choice in (choice or "Q", choice):
                self._hand.play(move, is_prompted=True)
                return
        raise MalformedError(_ILLEGAL.given(move=" ".join(path)))

    def _check_game(self) -> Game:
        """The clumsy hand's game, if the pieces still stand as it left them."""
        self._check_square("A1")
        if not SensedPosition(self._table.pieces).shows(self._hand.game.position.pieces):
            raise MalformedError(_DISTURBED)
        return self._hand.game

    def _check_square(self, square: Square) -> None:
        if isinstance(self._board, PressBoard):
            raise MalformedError(_ONLY_PRESSES)
        if square not in SQUARES:
            raise MalformedError(_NO_SQUARE.given(square=quoted(square)))

    def _check_free(self, square: Square, of_side: Side | None = None) -> None:
        self._check_square(square)
        if (piece := self._table.pieces.get(square)) and of_side in (None, piece.side):
            raise MalformedError(_OCCUPIED.given(square=square))

    def _piece_on(self, square: Square) -> Piece:
        self._check_square(square)
        if square not in self._table.pieces:
            raise MalformedError(_EMPTY.given(square=square))
        return self._table.pieces[square]

    def _diagram(self) -> str:
        rows = [
            f"{rank} " + "".join(self._cell(f"{file}{rank}") for file in FILES)
            for rank in range(8, 0, -1)
        ]
        return "\n".join([*(row.rstrip() for row in rows), "   " + "  ".join(FILES.lower())])

    def _cell(self, square: Square) -> str:
        side, kind = self._table.pieces.get(square, (None, ""))
        letter = (
            (kind.lower() if side is Side.BLACK else kind)
            or side
            or ".o"[square in self._table.pieces]
        )
        return f"[{letter}]" if square in self._table.lights else f" {letter} "
