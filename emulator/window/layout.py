"""Divides the window among the case, the caption, the panel and the toolbar.

There are four arrangements: the whole device or a large board, in a wide or an upright window.
"""

from dataclasses import dataclass
from functools import lru_cache

from pygame import Rect

from emulator.window.case import layout as case_layout
from emulator.window.case.layout import CaseLayout
from emulator.window.widgets.controls import CONTROL_HEIGHT
from emulator.window.widgets.sprites import Size

NATURAL_SIZE = 1364, 690
"""It fits a 1366×768 screen with its title bar and task bar. Text then has 16 pixels."""

# In ems:
_MARGIN = 0.5
_CAPTION_HEIGHTS = 2.9, 5.5
_PANEL_WIDTHS = 14, 22
_SIDE_WIDTHS = 14, 44
"""Of the column beside a large board."""
_PANEL_HEIGHTS = 10.5, 24
"""Under the board."""

_LEAST_FRAME_SHARE = 0.955
"""Of the window's shorter side. With it, a large board's squares cover 85% of that side."""


@dataclass(frozen=True)
class Layout:
    size: Size
    em: float
    """The size of ordinary text, in pixels."""
    case: CaseLayout
    caption: Rect | None
    """None if the caption and the banner stand at the top of the panel's area."""
    panel: Rect | None
    toolbar: Rect

    @property
    def is_compact(self) -> bool:
        """Whether height is short, so that sheets and the panel should save some."""
        return self.size[1] < 38 * self.em


@lru_cache(maxsize=4)
def layout_for(
    size: Size,
    *,
    large_board: bool = False,
    has_panel: bool = True,
    has_toolbar: bool = True,
    text_percent: int = 100,
) -> Layout:
    em = text_size(size, text_percent)
    page = _Page(Rect((0, 0), size), em, has_toolbar)
    if size[0] < size[1]:
        return _large_upright(page) if large_board else _device_upright(page, has_panel)
    return _large_wide(page) if large_board else _device_wide(page, has_panel)


def text_size(size: Size, percent: int) -> int:
    """It grows more slowly than the window, and stays legible on a small touch screen."""
    short, long = sorted(size)
    scale = min(long / 1280, short / NATURAL_SIZE[1])
    ordinary: float = max(16 * scale**0.8, min(14, short / 32))
    return max(1, round(min(ordinary * percent / 100, short / 23)))


class _Page:
    """The room that is still free. Parts are cut from its edges, each with a margin."""

    def __init__(self, window: Rect, em: int, has_toolbar: bool) -> None:
        self.size, self.em, self.margin = window.size, em, round(_MARGIN * em)
        self.free = window.inflate(-2 * self.margin, -2 * self.margin)
        self.free.size = max(0, self.free.width), max(0, self.free.height)
        self._has_toolbar = has_toolbar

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


def _device_wide(page: _Page, has_panel: bool) -> Layout:
    """The case above the caption and the toolbar, with the panel at the right."""
    em, (across, down) = page.em, case_layout.WIDE_SIZE
    least_caption = round(_CAPTION_HEIGHTS[0] * em)
    widest_case = (page.free.height - least_caption - 3 * em) * across / down
    panel_width = page.clamped(page.free.width - widest_case - em, _PANEL_WIDTHS) * has_panel
    page.narrow_to(max(44 * em, widest_case + 6 * em) + panel_width)
    panel = page.cut_right(panel_width) if has_panel else None
    toolbar = page.cut_toolbar()
    spare = page.free.height - page.free.width * down / across - page.margin
    caption = page.cut_bottom(page.clamped(spare, _CAPTION_HEIGHTS))
    return Layout(page.size, em, case_layout.wide_case(page.free), caption, panel, toolbar)


def _device_upright(page: _Page, has_panel: bool) -> Layout:
    """From top to bottom: the case, the caption, the panel and the toolbar."""
    em, (across, down) = page.em, case_layout.UPRIGHT_SIZE
    toolbar = page.cut_toolbar()
    caption_height = round((_CAPTION_HEIGHTS[0] if page.free.width > 40 * em else 5) * em)
    spare = page.free.height - page.free.width * down / across - caption_height - em
    panel = page.cut_bottom(page.clamped(spare, _PANEL_HEIGHTS)) if has_panel else None
    caption = page.cut_bottom(caption_height)
    return Layout(page.size, em, case_layout.upright_case(page.free), caption, panel, toolbar)


def _large_wide(page: _Page) -> Layout:
    """The board at the left. Beside it: the text line and the keys, the panel and the toolbar."""
    em, side = page.em, _frame_side(page)
    page.narrow_to(side + page.margin + _SIDE_WIDTHS[1] * em)
    side = min(side, page.free.width - page.margin - _SIDE_WIDTHS[0] * em)
    frame = _square_in(page.cut_left(side), side)
    strip = page.cut_top(case_layout.strip_height(page.free.width, em))
    toolbar = page.cut_toolbar()
    return Layout(
        page.size, em, case_layout.large_board(frame, strip, em), None, page.free, toolbar
    )


def _large_upright(page: _Page) -> Layout:
    """From top to bottom: the board, the text line and the keys, the panel and the toolbar."""
    em, toolbar = page.em, page.cut_toolbar()
    strip_height = case_layout.strip_height(page.free.width, em)
    side = min(_frame_side(page), page.free.height - strip_height - 4 * em)
    frame = _square_in(page.cut_top(side), side)
    strip = page.cut_top(strip_height)
    return Layout(
        page.size, em, case_layout.large_board(frame, strip, em), None, page.free, toolbar
    )


def _frame_side(page: _Page) -> int:
    short = min(page.size)
    return max(short - 2 * page.margin, round(_LEAST_FRAME_SHARE * short))


def _square_in(area: Rect, side: int) -> Rect:
    square = Rect(0, 0, max(0, side), max(0, side))
    square.center = area.center
    return square
