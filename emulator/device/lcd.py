"""The dot-matrix display: a small board above a line of text."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import TypeAlias

from emulator.device.glyphs import (
    CLOCK_DIGITS,
    FONT,
    HOURGLASS,
    LARGE_STONES,
    SIDE_SYMBOLS,
    SMALL_STONES,
)
from emulator.device.view import View
from firmware_sim.core.board import Board, Point, Square
from firmware_sim.core.look import Glyph, Ground
from firmware_sim.core.position import Pieces
from firmware_sim.machine.clocks import seconds_shown
from firmware_sim.machine.scene import Scene

Dots: TypeAlias = tuple[tuple[bool, ...], ...]

WIDTH, HEIGHT = 89, 82
BLINK_MS = 500
HOURGLASS_MS = 250

_BOARD_CENTRE = 44, 35
_LINE_TOP = 73
_SYMBOL_LEFT, _TEXT_LEFT, _HOURGLASS_LEFT = 1, 10, 83
_CHARACTER_WIDTH = 6
_LARGE_PITCH = 8
_ROOM_FOR_CLOCKS = 11
"""A square board moves so far to the left. The star leaves the corners free as it is."""
_CLOCK_TOPS = (61, 54), (3, 12)
"""The top rows of the digits and of the side's symbol, for the near and the far side."""
_DIGIT_WIDTH, _COLON_WIDTH = 5, 2


class Lcd:
    """Draws the device's view as dots, and keeps the time by which they blink."""

    def __init__(self, view: Callable[[], View]) -> None:
        self._view = view
        self._shown_ms = 0

    @property
    def text(self) -> str:
        """The text line, without padding or symbols."""
        return self._view().scene.text

    @property
    def blinking(self) -> str:
        """The part of the text that blinks, whatever the phase, or ""."""
        return self._view().scene.blinking

    @property
    def dots(self) -> Dots:
        """The picture at this moment, as rows from the top. True is a dark dot."""
        view = self._view()
        frames = view.scene.frames or (view.scene.pieces,)
        pieces = frames[self._shown_ms // BLINK_MS % len(frames)]
        rows = [[False] * WIDTH for _ in range(HEIGHT)]
        shift = _ROOM_FOR_CLOCKS if view.clocks and not view.board.is_hexagonal else 0
        for x, y in (
            *_placed(tuple(_small_board(view, pieces)), -shift, 0),
            *_clocks(view),
            *self._line(view.scene),
        ):
            rows[y][x] = True
        return tuple(map(tuple, rows))

    @property
    def phase(self) -> int:
        """A number that changes when time alone changes the dots."""
        scene = self._view().scene
        if scene.hourglass:
            return self._shown_ms // HOURGLASS_MS
        return self._shown_ms // BLINK_MS if scene.frames else 0

    def advance(self, milliseconds: int) -> None:
        self._shown_ms += milliseconds

    def restart_blinking(self) -> None:
        """A new prompt begins with its square visible."""
        self._shown_ms = 0

    def _line(self, scene: Scene) -> Iterator[Point]:
        if scene.turn:
            yield from _placed(SIDE_SYMBOLS[scene.turn], _SYMBOL_LEFT, _LINE_TOP + 1)
        if scene.hourglass:
            glyph = HOURGLASS[self._shown_ms // HOURGLASS_MS % len(HOURGLASS)]
            yield from _placed(glyph, _HOURGLASS_LEFT, _LINE_TOP)
        text = scene.text
        if scene.blinking and self._shown_ms // BLINK_MS % 2:
            start, end = scene.blinking_span
            text = text[:start].ljust(end) + text[end:]
        for place, character in enumerate(text):
            glyph = FONT.get(character, FONT["?"])  # A translation may have any character.
            yield from _placed(glyph, _TEXT_LEFT + place * _CHARACTER_WIDTH, _LINE_TOP)


def _clocks(view: View) -> Iterator[Point]:
    """Right of the board, each at its side's end: as 5:00, or from 100 minutes on as 1h40."""
    tops = _CLOCK_TOPS[::-1] if view.turned else _CLOCK_TOPS
    clocks = (view.clocks or {}).items()
    for (top, symbol_top), (side, milliseconds) in zip(tops, clocks, strict=False):
        minutes, seconds = divmod(seconds_shown(milliseconds), 60)
        time = f"{minutes}:{seconds:02}"
        if minutes > 99:
            time = f"{min(minutes // 60, 9)}h{minutes % 60:02}"
        left = WIDTH + 1
        for character in reversed(time):
            left -= _COLON_WIDTH if character == ":" else _DIGIT_WIDTH
            yield from _placed(CLOCK_DIGITS[character], left, top)
        yield from _placed(SIDE_SYMBOLS[side], WIDTH - 5, symbol_top)


def _small_board(view: View, pieces: Pieces) -> Iterator[Point]:
    board, glyphs = view.board, view.rules.look.glyphs
    is_chequered = view.rules.look.ground is Ground.CHEQUERED
    yield from _frame(board, with_corners=not is_chequered)
    for square, (x, y) in _centres(board, view.turned).items():
        piece = pieces.get(square)
        if board.size > 8:
            yield from _placed(SMALL_STONES[piece and piece.side], x - 1, y - 1)
        elif piece:
            yield from _placed(glyphs.get(piece) or LARGE_STONES[piece.side], x - 3, y - 3)
        elif is_chequered and sum(board.points[square]) % 2 == 0:
            yield x, y


@cache
def _centres(board: Board, turned: bool) -> dict[Square, Point]:
    across, down = (6, 4) if board.is_hexagonal else (_pitch(board),) * 2
    offsets = {square: board.offset(square, turned) for square in board.points}
    return {
        square: (_BOARD_CENTRE[0] + round(x * across), _BOARD_CENTRE[1] + round(y * down))
        for square, (x, y) in offsets.items()
    }


@cache
def _frame(board: Board, with_corners: bool) -> Glyph:
    """A square board's border and, where there is room, the corners of its squares."""
    if board.is_hexagonal:
        return ()
    pitch = _pitch(board)
    roomy = pitch == _LARGE_PITCH
    across, down = (pitch * count // 2 + (not roomy) for count in (board.files, board.ranks))
    dots = tuple(
        (x, y)
        for x in range(-across, across + 1)
        for y in range(-down, down + 1)
        if abs(x) == across
        or abs(y) == down
        or (roomy and with_corners and (x + across) % pitch == (y + down) % pitch == 0)
    )
    return _placed(dots, *_BOARD_CENTRE)


def _pitch(board: Board) -> int:
    return min(_LARGE_PITCH, 64 // board.size)


def _placed(glyph: Glyph, left: int, top: int) -> Glyph:
    return tuple((left + x, top + y) for x, y in glyph)
