"""Where the parts of the case lie: in a wide body, in an upright one, or beside a large board.

Proportions are given in the pixels of the wide case at its natural size.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from pygame import Rect

from emulator.drawing.geometry import MARGIN
from emulator.window.widgets.containers import split_columns, split_rows
from firmware_sim.machine.events import Key

_SMALL_KEYS = Key.SWAP, Key.HINT, Key.LEGAL, Key.ESC
_MAIN_KEYS = Key.START, Key.UP, Key.DOWN, Key.E
_KEYS_WIDTH = 400
_THIN_RIM = 2
"""In pixels."""
_LINE_HEIGHT = 3
"""In ems: the most for a text line that has a strip to itself."""


@dataclass(frozen=True)
class CaseLayout:
    """The places of the case's parts, in pixels."""

    bodies: tuple[Rect, ...]
    """The whole case; or the large board's frame, and then what holds the text line and keys."""
    board: Rect
    lcd: Rect
    keys: dict[Key, Rect]
    name_plate: Rect | None
    """Where the name, the speaker and the lamp are. The strip has none."""
    lamp: tuple[int, int]
    scale: float
    """Pixels for each natural one."""
    board_margin: float = MARGIN
    """The share of `board` that is left for the coordinates, on each side."""

    @property
    def board_radius(self) -> int:
        """The radius of the corners of the board's recess."""
        return round(self.board.width * (0.043 if self.is_whole else 0.018))

    @property
    def is_whole(self) -> bool:
        return self.name_plate is not None


class CaseShape(NamedTuple):
    """One of the two forms of the whole case."""

    size: tuple[int, int]
    """Its natural size."""
    divide: Callable[[Rect], CaseLayout]
    """Shares a body of these proportions among its parts."""

    def fitted_in(self, area: Rect) -> CaseLayout:
        return self.divide(Rect((0, 0), self.size).fit(area))


def _wide_case(body: Rect) -> CaseLayout:
    """The board at the left, with the LCD above the keys at the right."""
    _, inside, _ = split_rows(body, 20, 554, 20)
    _, board, _, controls, _ = split_columns(inside, 22, 554, 52, _KEYS_WIDTH, 48)
    name_plate, _, lcd, _, keys = split_rows(controls, 18, 14, 364, 14, 144)
    return _whole_case(body, board, lcd, keys, name_plate)


def _upright_case(body: Rect) -> CaseLayout:
    """The LCD beside the keys, and the board under both."""
    _, inside, _ = split_columns(body, 22, 734, 22)
    _, top, _, board, _ = split_rows(inside, 20, 312, 14, 734, 22)
    _, lcd, _, controls, _ = split_columns(top, 2, 334, 18, 376, 4)
    _, name_plate, _, keys, _ = split_rows(controls, 26, 18, 106, 136, 26)
    return _whole_case(body, board, lcd, keys, name_plate)


WIDE, UPRIGHT = CaseShape((1076, 594), _wide_case), CaseShape((778, 1102), _upright_case)


def strip_height(width: int, em: float) -> int:
    """The height of a large board's strip. A wide one has the text line beside the keys."""
    em = _strip_unit(width, em)
    return round((5.6 if _is_wide(width, em) else min(9.6, 5.9 + width / em / 7.6)) * em)


def least_frame(squares: float) -> int:
    """The side of the smallest frame round a large board whose squares are this wide together."""
    return math.ceil(squares + 2 * _least_margin(squares) + 2 * _THIN_RIM)


def with_strip(frame: Rect, squares: float, strip: Rect, em: float) -> CaseLayout:
    """A large board, and one strip with the text line and the keys."""
    em = _strip_unit(strip.width, em)
    margin = round(0.55 * em)
    inside = strip.inflate(-3 * margin, -2 * margin)
    if _is_wide(strip.width, em):
        line, lamp, keys = split_columns(inside, 52, 5, 43)
        line = split_rows(line, 1, 7, 1)[1]
    else:
        top, _, keys = split_rows(inside, max(1, inside.height / em - 4.75), 0.45, 4.3)
        line, lamp = split_columns(top, 20, 1)
        lamp.move_ip(margin // 3, 0)
    small, _, main = split_rows(keys, 36, 11, 50)
    places = _row_of_keys(_SMALL_KEYS, small) | _row_of_keys(_MAIN_KEYS, main)
    return _large_case((frame, strip), squares, line, places, lamp, em)


def with_key_column(
    frame: Rect, squares: float, strip: Rect, column: Rect, em: float
) -> CaseLayout:
    """A large board, a strip with the text line alone, and the keys one above the other."""
    margin = round(0.5 * em)
    line, lamp = split_columns(strip.inflate(-2 * margin, -2 * margin), 15, 1)
    line.inflate_ip(0, min(0, round(_LINE_HEIGHT * em) - line.height))
    places = split_rows(column.inflate(-2 * margin, -3 * margin), *(22, 8) * 4, *(28, 8) * 3, 28)
    keys = dict(zip((*_SMALL_KEYS, *_MAIN_KEYS), places[::2], strict=True))
    return _large_case((frame, strip, column), squares, line, keys, lamp, em)


def _large_case(
    bodies: tuple[Rect, ...],
    squares: float,
    line: Rect,
    keys: dict[Key, Rect],
    lamp: Rect,
    em: float,
) -> CaseLayout:
    """The first body is the board's frame. It gets thinner, if its `squares` need the room."""
    frame = bodies[0]
    rim = max(_THIN_RIM, min(0.006 * frame.width, (frame.width - least_frame(squares)) / 4))
    board = frame.inflate((-2 * round(rim),) * 2)
    spare = max(_least_margin(min(squares, board.width)), (board.width - squares) / 2)
    margin = min(MARGIN, spare / max(1, board.width))
    return CaseLayout(bodies, board, line, keys, None, lamp.center, em / 21, margin)


def _least_margin(width: float) -> float:
    """The fewest pixels in which the coordinates of so wide a board can still be read."""
    return max(13, 0.02 * width)


def _strip_unit(width: int, em: float) -> float:
    """The strip's own em. Larger text does not make the keys of a narrow one any higher."""
    return max(1, min(em, width / 20))


def _is_wide(width: int, em: float) -> bool:
    return width >= 36 * em


def _whole_case(body: Rect, board: Rect, lcd: Rect, keys: Rect, name_plate: Rect) -> CaseLayout:
    small, _, main, _ = split_rows(keys, 36, 32, 58, 18)
    start, _, up, _, down, _, enter = split_columns(main, 112, 34, 58, 18, 58, 34, 86)
    start = split_rows(start, 5, 48, 5)[1]
    main_keys = dict(zip(_MAIN_KEYS, (start, up, down, enter), strict=True))
    return CaseLayout(
        bodies=(body,),
        board=board,
        lcd=lcd,
        keys=_row_of_keys(_SMALL_KEYS, small) | main_keys,
        name_plate=name_plate,
        lamp=(name_plate.right - name_plate.height // 2, name_plate.centery),
        scale=keys.width / _KEYS_WIDTH,
    )


def _row_of_keys(keys: tuple[Key, ...], area: Rect) -> dict[Key, Rect]:
    return dict(zip(keys, split_columns(area, *(88, 16) * 3, 88)[::2], strict=True))
