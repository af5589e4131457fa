"""Where the parts of the case lie: in a wide body, in an upright one, or beside a large board.

Proportions are given in the pixels of the wide case at its natural size.
"""

from dataclasses import dataclass

from pygame import Rect

from emulator.window.widgets.containers import split_columns, split_rows
from firmware_sim.machine.events import Key

WIDE_SIZE, UPRIGHT_SIZE = (1076, 594), (778, 1102)
_SMALL_KEYS = Key.SWAP, Key.HINT, Key.LEGAL, Key.ESC
_MAIN_KEYS = Key.START, Key.UP, Key.DOWN, Key.E
_KEYS_WIDTH = 400


@dataclass(frozen=True)
class CaseLayout:
    bodies: tuple[Rect, ...]
    """The whole case; or the large board's frame, and the strip with the text line and the keys."""
    board: Rect
    lcd: Rect
    keys: dict[Key, Rect]
    name_plate: Rect | None
    """Where the name, the speaker and the lamp are. The strip has none."""
    lamp: tuple[int, int]
    scale: float
    """Pixels for each natural one."""

    @property
    def is_whole(self) -> bool:
        return self.name_plate is not None


def wide_case(area: Rect) -> CaseLayout:
    """The board at the left, with the LCD above the keys at the right."""
    body = _fitted(WIDE_SIZE, area)
    _, inside, _ = split_rows(body, 20, 554, 20)
    _, board, _, controls, _ = split_columns(inside, 22, 554, 52, _KEYS_WIDTH, 48)
    name_plate, _, lcd, _, keys = split_rows(controls, 18, 14, 364, 14, 144)
    return _whole_case(body, board, lcd, keys, name_plate)


def upright_case(area: Rect) -> CaseLayout:
    """The LCD beside the keys, and the board under both."""
    body = _fitted(UPRIGHT_SIZE, area)
    _, inside, _ = split_columns(body, 22, 734, 22)
    _, top, _, board, _ = split_rows(inside, 20, 312, 14, 734, 22)
    _, lcd, _, controls, _ = split_columns(top, 2, 334, 18, 376, 4)
    _, name_plate, _, keys, _ = split_rows(controls, 26, 18, 106, 136, 26)
    return _whole_case(body, board, lcd, keys, name_plate)


def strip_height(width: int, em: float) -> int:
    """Of the strip that goes with a large board. A wide one has the text line beside the keys."""
    em = _strip_unit(width, em)
    return round((5.6 if _is_wide(width, em) else min(9.6, 5.9 + width / em / 7.6)) * em)


def large_board(frame: Rect, strip: Rect, em: float) -> CaseLayout:
    em = _strip_unit(strip.width, em)
    margin = round(0.55 * em)
    inside = strip.inflate(-3 * margin, -2 * margin)
    if _is_wide(strip.width, em):
        line, lamp, keys = split_columns(inside, 52, 5, 43)
        line = split_rows(line, 1, 7, 1)[1]
    else:
        top, _, keys = split_rows(inside, max(1, inside.height / em - 4.75), 0.45, 4.3)
        line, lamp = split_columns(top, 20, 1)
    small, _, main = split_rows(keys, 36, 11, 50)
    rim = 2 * round(0.006 * frame.width)
    return CaseLayout(
        bodies=(frame, strip),
        board=frame.inflate(-rim, -rim),
        lcd=line,
        keys=_row_of_keys(_SMALL_KEYS, small) | _row_of_keys(_MAIN_KEYS, main),
        name_plate=None,
        lamp=lamp.move(margin // 3 * (not _is_wide(strip.width, em)), 0).center,
        scale=em / 21,
    )


def _strip_unit(width: int, em: float) -> float:
    """Larger text does not make the keys of a narrow strip any higher."""
    return max(1, min(em, width / 20))


def _is_wide(width: int, em: float) -> bool:
    return width >= 36 * em


def _fitted(natural: tuple[int, int], area: Rect) -> Rect:
    return Rect((0, 0), natural).fit(area)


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
