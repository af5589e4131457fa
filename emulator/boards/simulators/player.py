"""The hand at a simulated board, guided by typed commands."""

import itertools
import re
import time
from collections.abc import Callable

from emulator.boards.grid import FILES, SQUARES, START
from emulator.boards.simulators.bench import Bench
from emulator.boards.simulators.line import LineBoard, PressBoard
from emulator.boards.simulators.simulator import Stone, starting_stones
from emulator.handheld import KEY_NAMES, MalformedError
from emulator.typed_text import DASH, SQUARE, quoted, squares_in
from emulator.view import Path, Side, Square

HELP = """\
g1 e3 c1        carry a stone, hop by hop; on a board with presses, press these squares
lift g1         take a stone in hand
place e3        put down the stone last lifted; `place e3 black` chooses a colour
reset           put all stones back in their homes
start, up, down, e, esc, swap, hint, legal
                press a key (line only)
turn            turn the board round under the stones
unplug, plug    pull the cable, and put it back
show            draw the stones and the lights
quit            stop"""

_SQUARES = re.compile(rf"(?:(?:{DASH}|[ ,])*+{SQUARE})++")
_COLOURS = {"WHITE": Side.WHITE, "BLACK": Side.BLACK}

# Seconds, slow enough for the slowest board to see each step.
_IN_THE_AIR = 0.2
_AT_REST = 0.8


class Player:
    def __init__(self, bench: Bench, tell: Callable[[str], None]) -> None:
        self._bench = bench
        self._board = bench.board
        self._tell = tell
        self._in_hand: list[Stone] = []
        self._spare_numbers = itertools.count(len(START))

    def obey(self, line: str) -> None:
        words = line.partition("#")[0].upper().split()
        match words:
            case []:
                pass
            case ["HELP" | "?"]:
                self._tell(HELP)
            case ["SHOW"]:
                self._tell(self._picture())
            case ["TURN"]:
                self._bench.turn_round()
            case ["UNPLUG"]:
                self._bench.unplug()
            case ["PLUG" | "REPLUG"]:
                self._bench.plug_in()
            case ["RESET"]:
                self._reset()
            case ["LIFT", square]:
                self._lift(square)
            case ["PLACE", square]:
                self._place(square)
            case ["PLACE", square, colour] if colour in _COLOURS:
                self._place(square, _COLOURS[colour])
            case _ if all(word in KEY_NAMES for word in words):
                self._say([f"KEY {KEY_NAMES[word].name}" for word in words])
            case _ if _SQUARES.fullmatch(" ".join(words)):
                self._move(squares_in(" ".join(words)))
            case _:
                raise MalformedError(f"unknown command {quoted(line.strip())}; type help")

    def _move(self, path: Path) -> None:
        if isinstance(self._board, PressBoard):
            self._say([f"PRESS {self._bench.sensor(square)}" for square in path])
            return
        if len(path) < 2:
            raise MalformedError("a move needs two squares or more; or use lift and place")
        for square in path[1:]:
            if square != path[0]:
                self._free_sensor(square)
        for origin, target in itertools.pairwise(path):
            self._lift(origin)
            self._place(target)

    def _say(self, lines: list[str]) -> None:
        if not isinstance(self._board, LineBoard):
            raise MalformedError("this board has no keys; press them in m800")
        for line in lines:
            with self._bench.lock:
                self._board.say(line)
            time.sleep(_IN_THE_AIR)

    def _lift(self, square: Square) -> None:
        sensor = self._sensor(square)
        if sensor not in self._board.stones:
            raise MalformedError(f"there is no stone on {square}")
        with self._bench.lock:
            self._in_hand.append(self._board.stones.pop(sensor))
        time.sleep(_IN_THE_AIR)

    def _place(self, square: Square, side: Side | None = None) -> None:
        sensor = self._free_sensor(square)
        if fitting := [stone for stone in self._in_hand if side in (None, stone.side)]:
            stone = fitting[-1]
            self._in_hand.remove(stone)
        elif side:
            stone = Stone(side, next(self._spare_numbers))
        else:
            raise MalformedError(f"no stone is in hand; lift one, or type place {square} white")
        with self._bench.lock:
            self._board.stones[sensor] = stone
        time.sleep(_AT_REST)

    def _reset(self) -> None:
        self._in_hand.clear()
        with self._bench.lock:
            self._board.stones = {self._sensor(at): it for at, it in starting_stones().items()}

    def _sensor(self, square: Square) -> Square:
        if isinstance(self._board, PressBoard):
            raise MalformedError("this board senses presses, not stones; type squares, as g1 e3")
        if square not in SQUARES:
            raise MalformedError(f"{quoted(square)} is not a square from A1 to H8")
        return self._bench.sensor(square)

    def _free_sensor(self, square: Square) -> Square:
        sensor = self._sensor(square)
        if sensor in self._board.stones:
            raise MalformedError(f"there is already a stone on {square}")
        return sensor

    def _picture(self) -> str:
        rows = [
            f"{rank} " + "".join(self._cell(f"{file}{rank}") for file in FILES)
            for rank in range(8, 0, -1)
        ]
        return "\n".join([*(row.rstrip() for row in rows), "   " + "  ".join(FILES.lower())])

    def _cell(self, square: Square) -> str:
        sensor = self._sensor(square)
        stone = self._board.stones.get(sensor)
        letter = stone.side.value if stone else "."
        return f"[{letter}]" if sensor in self._board.lights else f" {letter} "
