"""Divides the window among the case, the caption, the panel and the toolbar.

The whole device is wide or upright, like the window, and has the panel beside or under it. A large
board has one arrangement each for wide, upright and nearly square windows.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, zip_longest

from pygame import Rect

from emulator.window.case import layout as case_layout
from emulator.window.case.layout import CaseLayout, CaseShape
from emulator.window.widgets.controls import CONTROL_HEIGHT
from emulator.window.widgets.sprites import Size

NATURAL_SIZE = 1364, 690
"""It fits a 1366×768 screen with its title bar and task bar. Text then has 16 pixels."""

# In ems:
_MARGIN = 0.5
_CAPTION_HEIGHTS = 2.9, 5.5
_LEAST_WIDTH_FOR_LOW_CAPTION = 54
"""A narrower one needs room for its buttons under its sentence."""
_PANEL_WIDTHS = 14, 22
_SIDE_WIDTHS = 14, 44
"""Of the column beside a large board."""
_PANEL_HEIGHTS = 13, 24
"""Under the board."""
_LEAST_LOW_PANEL = 6.6

# In ems, for a large board in a square window:
_BAND_HEIGHTS = 5.8, 11.5
_COLUMN_WIDTHS = 4.6, 8
_KEY_COLUMN_HEIGHT = 22
_TEXT_LINE_SIZE = 16, 5.8
_LEAST_SQUARE_WIDTH = 54
"""A narrower window has no room for the panel and the text line side by side."""

_WORTHWHILE_GAIN = 1.17
"""The panel leaves its usual place if that makes the whole device so many times as large."""
_LARGE_SHARE = 0.85
"""The share of the window's shorter side that a large board's squares are to cover."""


@dataclass(frozen=True)
class Layout:
    """The places of the window's parts, in pixels."""

    size: Size
    em: float
    """The size of ordinary text."""
    sheet_em: float
    """The same on a sheet. It is larger if enlarged text has had to give way to a large board."""
    case: CaseLayout
    caption: Rect | None
    """None if the caption and the banner stand in the panel's area."""
    panel: Rect | None
    toolbar: Rect


@lru_cache(maxsize=4)
def layout_for(
    size: Size,
    *,
    large_board: bool = False,
    has_panel: bool = True,
    has_toolbar: bool = True,
    text_percent: int = 100,
    needs_high_panel: bool = False,
) -> Layout:
    """The layout of a window. With `needs_high_panel`, a large board gives way to the panel."""
    em = text_size(size, text_percent)
    if large_board:
        ems = range(em, text_size(size, 100) - 1, -1)
        return replace(_large(size, ems, has_toolbar, needs_high_panel), sheet_em=em)
    is_upright = size[0] < size[1]
    shape = case_layout.UPRIGHT if is_upright else case_layout.WIDE
    beside, under = (
        arrange(_Room(size, em, has_toolbar), shape, has_panel)
        for arrange in (_panel_beside, _panel_under)
    )
    usual, other = (under, beside) if is_upright else (beside, under)
    return other if other.case.board.width > _WORTHWHILE_GAIN * usual.case.board.width else usual


def text_size(size: Size, percent: int) -> int:
    """The em. It grows more slowly than the window, and stays legible on a small touch screen."""
    short, long = sorted(size)
    scale = min(long / 1280, short / NATURAL_SIZE[1])
    ordinary: float = max(16 * scale**0.8, min(14, short / 32))
    return max(1, round(min(ordinary * percent / 100, short / 23)))


class _Room:
    """What is still free of the window. Parts are cut from its edges, each with a margin."""

    def __init__(self, size: Size, em: int, has_toolbar: bool) -> None:
        self.size, self.em, self._has_toolbar = size, em, has_toolbar
        self.set_margin(round(_MARGIN * em))

    def set_margin(self, margin: int) -> None:
        """Begin with the whole window, less this margin."""
        self.margin, self.free = margin, Rect((0, 0), self.size)
        self._keep(margin, margin, margin, margin)

    def clamped(self, pixels: float, ems: tuple[float, float]) -> int:
        return round(max(ems[0] * self.em, min(pixels, ems[1] * self.em)))

    def cut_top(self, height: int) -> Rect:
        part = Rect(self.free.topleft, (self.free.width, max(0, min(height, self.free.height))))
        self._keep(top=part.height + self.margin)
        return part

    def cut_bottom(self, height: int) -> Rect:
        part = Rect(self.free.topleft, (self.free.width, min(height, self.free.height)))
        part.bottom = self.free.bottom
        self._keep(bottom=part.height + self.margin)
        return part

    def cut_left(self, width: int) -> Rect:
        part = Rect(self.free.topleft, (max(0, min(width, self.free.width)), self.free.height))
        self._keep(left=part.width + self.margin)
        return part

    def cut_right(self, width: int) -> Rect:
        part = Rect(self.free.topleft, (min(width, self.free.width), self.free.height))
        part.right = self.free.right
        self._keep(right=part.width + self.margin)
        return part

    def cut_toolbar(self) -> Rect:
        return (
            self.cut_bottom(round(CONTROL_HEIGHT * self.em))
            if self._has_toolbar
            else Rect(0, 0, 0, 0)
        )

    def narrow_to(self, width: float) -> None:
        self.free.inflate_ip(min(0, round(width) - self.free.width), 0)

    def _keep(self, left: int = 0, top: int = 0, right: int = 0, bottom: int = 0) -> None:
        x, y, width, height = self.free
        self.free = Rect(
            x + left, y + top, max(0, width - left - right), max(0, height - top - bottom)
        )


def _panel_beside(room: _Room, shape: CaseShape, has_panel: bool) -> Layout:
    """The case above the caption and the toolbar, with the panel at the right."""
    em, (across, down) = room.em, shape.size
    least_caption = round(_CAPTION_HEIGHTS[0] * em)
    widest_case = (room.free.height - least_caption - 3 * em) * across / down
    panel_width = room.clamped(room.free.width - widest_case - em, _PANEL_WIDTHS) * has_panel
    room.narrow_to(max(44 * em, widest_case + 6 * em) + panel_width)
    panel = room.cut_right(panel_width) if has_panel else None
    toolbar = room.cut_toolbar()
    spare = room.free.height - room.free.width * down / across - room.margin
    caption = room.cut_bottom(room.clamped(spare, _CAPTION_HEIGHTS))
    return Layout(room.size, em, em, shape.fitted_in(room.free), caption, panel, toolbar)


def _panel_under(room: _Room, shape: CaseShape, has_panel: bool) -> Layout:
    """From top to bottom: the case, the caption, the panel and the toolbar."""
    em, (across, down) = room.em, shape.size
    toolbar = room.cut_toolbar()
    is_narrow = room.free.width < _LEAST_WIDTH_FOR_LOW_CAPTION * em
    caption_height = round(_CAPTION_HEIGHTS[is_narrow] * em)
    spare = room.free.height - room.free.width * down / across - caption_height - em
    panel = room.cut_bottom(room.clamped(spare, _PANEL_HEIGHTS)) if has_panel else None
    caption = room.cut_bottom(caption_height)
    return Layout(room.size, em, em, shape.fitted_in(room.free), caption, panel, toolbar)


def _large(size: Size, ems: range, has_toolbar: bool, needs_high_panel: bool) -> Layout:
    """An arrangement in which the board has its share, with the largest of `ems` that allows.

    If there is none, text keeps its full size, and the board is as large as it can then be.
    """

    def arrangements(em: int) -> Iterator[Layout]:
        yield (_large_upright if size[0] < size[1] else _large_wide)(_Room(size, em, has_toolbar))
        if size[0] >= _LEAST_SQUARE_WIDTH * em and not needs_high_panel:
            yield _large_square(_Room(size, em, has_toolbar))

    def frame_width(layout: Layout) -> int:
        return layout.case.bodies[0].width

    # Smaller text with a whole panel serves better than larger text with a low one.
    by_kind = zip_longest(*map(arrangements, ems))
    wanted = case_layout.least_frame(_squares(size))
    fitting = (each for each in chain(*by_kind) if each and frame_width(each) >= wanted)
    return next(fitting, None) or max(arrangements(ems[0]), key=frame_width)


def _large_wide(room: _Room) -> Layout:
    """The board at the left. Beside it: the text line and the keys, the panel and the toolbar."""
    em, side = room.em, room.free.height
    room.narrow_to(side + room.margin + _SIDE_WIDTHS[1] * em)
    side = min(side, room.free.width - room.margin - _SIDE_WIDTHS[0] * em)
    frame = _square_in(room.cut_left(side), side)
    strip = room.cut_top(case_layout.strip_height(room.free.width, em))
    return _with_strip(room, frame, strip, room.cut_toolbar())


def _large_upright(room: _Room) -> Layout:
    """From top to bottom: the board, the text line and the keys, the panel and the toolbar."""
    em, toolbar = room.em, room.cut_toolbar()
    strip_height = case_layout.strip_height(room.free.width, em)
    under = strip_height + round(_LEAST_LOW_PANEL * em) + 2 * room.margin
    side = min(room.free.width, room.free.height - under)
    frame = _square_in(room.cut_top(side), side)
    return _with_strip(room, frame, room.cut_top(strip_height), toolbar)


def _large_square(room: _Room) -> Layout:
    """Beside the board, the toolbar above the keys. Under it, a low panel and the text line."""
    em, squares = room.em, _squares(room.size)
    room.set_margin(room.margin // 2)
    least = case_layout.least_frame(squares)
    band = room.cut_bottom(room.clamped(room.free.height - least - room.margin, _BAND_HEIGHTS))
    narrowest, widest = (round(ems * em) + room.margin for ems in _COLUMN_WIDTHS)
    side = min(room.free.height, room.free.width - narrowest, max(least, room.free.width - widest))
    room.narrow_to(side + widest)
    band.left, band.width = room.free.left, room.free.width
    frame = _square_in(room.cut_left(side), side)
    keys, toolbar = room.cut_bottom(round(_KEY_COLUMN_HEIGHT * em)), room.free
    room.free = band
    strip = room.cut_right(round(_TEXT_LINE_SIZE[0] * em))
    strip.height = min(strip.height, round(_TEXT_LINE_SIZE[1] * em))
    case = case_layout.with_key_column(frame, squares, strip, keys, em)
    return Layout(room.size, em, em, case, None, room.free, toolbar)


def _with_strip(room: _Room, frame: Rect, strip: Rect, toolbar: Rect) -> Layout:
    """The panel gets the room that is left."""
    case = case_layout.with_strip(frame, _squares(room.size), strip, room.em)
    return Layout(room.size, room.em, room.em, case, None, room.free, toolbar)


def _squares(size: Size) -> float:
    """The room for a large board's squares, which are whole pixels and up to 16 in a row."""
    return _LARGE_SHARE * min(size) + 17


def _square_in(area: Rect, side: int) -> Rect:
    square = Rect(0, 0, max(0, side), max(0, side))
    square.center = area.center
    return square
