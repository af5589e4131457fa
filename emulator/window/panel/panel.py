"""The panel: players, moves and whatever an activity adds, with their buttons."""

from collections.abc import Sequence
from dataclasses import replace

from pygame import Rect

from emulator.app.screen import Panel
from emulator.window import palette
from emulator.window.blocks import BlockBuilder
from emulator.window.panel.moves import MoveList
from emulator.window.panel.players import players
from emulator.window.widgets.canvas import Role, Widget
from emulator.window.widgets.containers import Box, Column, Flow, Row, Scroll

_PADDING = 0.45
_LEAST_COLUMN_WIDTH = 14
_LEAST_HEIGHT_OF_MOVES = 3


def panel_widget(
    panel: Panel, builder: BlockBuilder, area: Rect, heading: Sequence[Widget] = ()
) -> Widget:
    """One column, or several if it is wide. `heading` goes above them, on the same plate."""
    em = builder.em
    width = area.width - 2 * round(_PADDING * em)
    count = int(width / em / _LEAST_COLUMN_WIDTH) if area.width > 1.3 * area.height else 1
    count = max(1, min(count, bool(panel.players) + bool(panel.above) + bool(panel.steps)))
    builder = replace(builder, width=width // count, is_compact=area.height < 30 * em)
    seats = players(panel.players, builder.style)
    above, below = builder.column(panel.above), builder.column(panel.below)
    move_list = MoveList(panel.moves, builder.style.sides)
    moves = Scroll(move_list, "moves", _LEAST_HEIGHT_OF_MOVES * bool(panel.moves), grow=1)
    if count == 1:
        parts = [_scrolling("panel", *heading, seats, above, moves, below)]
    else:
        columns = [_scrolling("panel", seats, above, below), moves]
        if count == 3:
            columns = [_scrolling("players", seats, below), _scrolling("panel", above), moves]
        parts = [*heading, Row(columns, gap=0.7, grow=1)]
    content = Column([*parts, _buttons(panel, builder)])
    return Box(content, (_PADDING, _PADDING), palette.PAPER, radius=0.8)


def _buttons(panel: Panel, builder: BlockBuilder) -> Widget:
    """The steps have a row of their own, unless height is short."""
    steps = [builder.button(s, shows_label=False, role=Role.POINTER_ONLY) for s in panel.steps]
    buttons = [builder.button(each) for each in panel.buttons]
    if builder.is_compact and steps:
        return Flow([Flow(steps, fills=True), *buttons], fills=True)
    return Column([Flow(steps, fills=True), Flow(buttons, fills=True)])


def _scrolling(name: str, *parts: Widget) -> Widget:
    return Scroll(Column(parts), name, least_height=0, grow=1)
