"""The panel: players, moves and whatever an activity adds, with their buttons."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from itertools import compress

from pygame import Rect

from emulator.app.screen import Panel
from emulator.window import palette
from emulator.window.blocks import BlockBuilder
from emulator.window.panel.moves import MoveList
from emulator.window.panel.players import players
from emulator.window.widgets.canvas import Widget
from emulator.window.widgets.containers import Box, Column, Flow, Row, Scroll

_PADDING = 0.45
_LEAST_COLUMN_WIDTH = 14
_STEPS_WIDTH = 15


class _Fit(Enum):
    """Ways to arrange the panel, each of which needs less height than the one before."""

    ROOMY = auto()
    COMPACT = auto()
    """A line for each player, a lower graph, and the buttons beside the steps."""
    SCROLLING = auto()
    """Only the steps and the main button stay in sight."""


def panel_widget(
    panel: Panel, builder: BlockBuilder, area: Rect, heading: Sequence[Widget] = ()
) -> Widget:
    """The roomiest arrangement that fits the area. `heading` goes on top, on the same plate."""
    em = builder.em
    inside = area.inflate((-2 * round(_PADDING * em),) * 2)
    has_room_under_heading = inside.height - Column(heading).height(em, inside.width) > 7 * em
    count = _column_count(panel, inside, em) if has_room_under_heading else 1
    for fit in _Fit:
        builder = replace(builder, width=inside.width // count, is_compact=fit is not _Fit.ROOMY)
        foot, spilled = _buttons(panel, builder, fit, inside.width)
        columns = _columns(panel, builder, count, heading, spilled)
        parts = [
            Scroll(each, f"panel {n}", least_height=0, grow=1) for n, each in enumerate(columns)
        ]
        content = Column([*(heading if count > 1 else ()), Row(parts, gap=0.7, grow=1), foot])
        tallest = max(each.height(em, builder.width) for each in columns)
        if content.height(em, inside.width) + tallest <= inside.height:
            break
    return Box(content, (_PADDING, _PADDING), palette.PAPER, radius=0.8)


def _column_count(panel: Panel, area: Rect, em: float) -> int:
    """The moves get a column of their own. In a low panel, so do an activity's blocks."""
    is_low = area.width > 2 * area.height
    wanted = 2 + (len(panel.above) > 1 and is_low) if panel.steps or panel.moves else 1
    return max(1, min(wanted, int(area.width / em / _LEAST_COLUMN_WIDTH)))


def _columns(
    panel: Panel, builder: BlockBuilder, count: int, heading: Sequence[Widget], spilled: Widget
) -> list[Column]:
    seats = players(panel.players, builder.style, is_compact=builder.is_compact)
    above, below = builder.column(panel.above, 0.3), builder.column(panel.below, 0.3)
    least_height = (3 if builder.is_compact else 4.5) * bool(panel.moves)
    moves = Scroll(MoveList(panel.moves, builder.style.sides), "moves", least_height, grow=1)
    if count == 1:
        return [Column([*heading, seats, above, moves, below, spilled])]
    if count == 2:
        return [Column([seats, above, below, spilled]), Column([moves])]
    return [Column([seats, below, spilled]), Column([above]), Column([moves])]


def _buttons(panel: Panel, builder: BlockBuilder, fit: _Fit, width: int) -> tuple[Widget, Widget]:
    """The buttons that stay at the foot, and those that scroll with the rest."""
    em = builder.em
    steps = Flow(
        [builder.button(each, shows_label=False) for each in panel.steps],
        fills=True,
    )
    buttons = [builder.button(each) for each in panel.buttons]
    if not panel.steps:
        return Flow(buttons, fills=True), Widget()
    for first in (Box(steps, least_width=_STEPS_WIDTH), steps):
        if Row([first, *buttons]).width(em) <= width:
            return Flow([first, *buttons], fills=True), Widget()
    if fit is _Fit.ROOMY:
        return Column([steps, Flow(buttons, fills=True)]), Widget()
    stays = [fit is _Fit.COMPACT or each.is_selected for each in panel.buttons]
    spilled = [button for button, does_stay in zip(buttons, stays, strict=True) if not does_stay]
    return Flow([steps, *compress(buttons, stays)], fills=True), Flow(spilled, fills=True)
