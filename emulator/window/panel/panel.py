"""The panel: players, moves and whatever an activity adds, with their buttons."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from itertools import compress

from pygame import Rect

from emulator.app.screen import Banner, Caption, Panel, Paragraph, Progress
from emulator.window import palette
from emulator.window.blocks import BlockBuilder
from emulator.window.panel.caption import caption_column
from emulator.window.panel.moves import MoveTable
from emulator.window.panel.players import players
from emulator.window.sheets.banner import LEAST_HEIGHT_FOR_FULL_BANNER, banner_widget
from emulator.window.widgets.canvas import Canvas, Widget
from emulator.window.widgets.containers import Centred, Column, FixedWidth, Flow, Pane, Row, Scroll

# In ems:
_PADDING = 0.45
_HIGHEST_BAND = 12
_GAME_WIDTH_IN_BAND = 15.5
_LEAST_COLUMN_WIDTH = 14
_STEPS_WIDTH = 15


class _Fit(Enum):
    """Ways to arrange the panel, each of which needs less height than the one before."""

    ROOMY = auto()
    COMPACT = auto()
    """A line for each player, a lower graph, and the buttons beside the steps."""
    SCROLLING = auto()
    """Only the steps and the main button stay in sight."""


def needs_height(panel: Panel) -> bool:
    """Whether it holds more than a low band can show, such as a graph or set-up's tray."""
    return not all(isinstance(block, Paragraph) for block in (*panel.above, *panel.below))


def draw_panel(
    canvas: Canvas,
    area: Rect,
    panel: Panel,
    builder: BlockBuilder,
    heading: Banner | Caption | None = None,
    progress: Progress | None = None,
) -> None:
    """Draw the panel. Beside a large board it has a `heading`, and a caption has its `progress`."""
    em = builder.em
    is_band = area.height < _HIGHEST_BAND * em and area.width > 2.5 * _LEAST_COLUMN_WIDTH * em
    is_cramped = area.height < LEAST_HEIGHT_FOR_FULL_BANNER * em
    match heading:
        case Banner():
            banner = banner_widget(heading, replace(builder, is_compact=is_cramped), is_low=is_band)
            widget = banner if is_band else _roomiest(panel, builder, area, [banner])
        case Caption() if is_band:
            widget = _band(panel, builder, area, heading, progress)
        case Caption():
            widget = _roomiest(panel, builder, area, [caption_column(heading, progress, builder)])
        case None:
            widget = _roomiest(panel, builder, area, [])
    widget.draw(canvas, area)


def _band(
    panel: Panel, builder: BlockBuilder, area: Rect, caption: Caption, progress: Progress | None
) -> Widget:
    """For a low, wide area: the caption, the players with the moves, and the buttons in a row.

    The buttons get no more width than they need, and the caption gets the rest.
    """
    em, height = builder.em, area.height - 2 * round(_PADDING * builder.em)
    builder = replace(builder, width=area.width // 3, is_compact=True)
    words = caption_column(replace(caption, buttons=()), progress, builder)
    (game,) = _columns(panel, builder, 1, (), MoveTable(panel.moves, builder.style.sides), Widget())
    steps = [builder.button(each, shows_label=False) for each in panel.steps]
    first, last = (map(builder.button, each.buttons) for each in (caption, panel))
    buttons = Flow([*first, *steps, *last], fills=True)
    widest = round(0.4 * area.width)
    widths = range(Column(buttons.children).width(em), widest, max(1, round(em)))
    width = next((each for each in widths if buttons.height(em, each) <= height), widest)
    game_width = min(0.3 * area.width, _GAME_WIDTH_IN_BAND * em)
    parts = (
        Scroll(Centred(words, across=False), "caption", grow=1),
        FixedWidth(Scroll(game, "panel 0"), round(game_width)),
        FixedWidth(Scroll(buttons, "panel buttons"), width),
    )
    return Pane(Row(parts, gap=0.5), (_PADDING, _PADDING), palette.PAPER, radius=0.8)


def _roomiest(panel: Panel, builder: BlockBuilder, area: Rect, heading: Sequence[Widget]) -> Widget:
    """The roomiest arrangement that fits the area. `heading` goes on top, on the same plate."""
    em = builder.em
    inside = area.inflate((-2 * round(_PADDING * em),) * 2)
    has_room_under_heading = inside.height - Column(heading).height(em, inside.width) > 7 * em
    count = _column_count(panel, inside, em) if has_room_under_heading else 1
    moves = MoveTable(panel.moves, builder.style.sides)
    for fit in _Fit:
        builder = replace(builder, width=inside.width // count, is_compact=fit is not _Fit.ROOMY)
        foot, spilled = _buttons(panel, builder, fit, inside.width)
        columns = _columns(panel, builder, count, heading, moves, spilled)
        parts = [
            Scroll(each, f"panel {n}", least_height=0, grow=1) for n, each in enumerate(columns)
        ]
        content = Column([*(heading if count > 1 else ()), Row(parts, gap=0.7, grow=1), foot])
        tallest = max(each.height(em, builder.width) for each in columns)
        if content.height(em, inside.width) + tallest <= inside.height:
            break
    return Pane(content, (_PADDING, _PADDING), palette.PAPER, radius=0.8)


def _column_count(panel: Panel, area: Rect, em: float) -> int:
    """How many columns: one more for the moves, and in a low panel for an activity's blocks."""
    is_low = area.width > 2 * area.height
    wanted = 2 + (len(panel.above) > 1 and is_low) if panel.steps or panel.moves else 1
    return max(1, min(wanted, int(area.width / em / _LEAST_COLUMN_WIDTH)))


def _columns(
    panel: Panel,
    builder: BlockBuilder,
    count: int,
    heading: Sequence[Widget],
    table: MoveTable,
    spilled: Widget,
) -> list[Column]:
    """All but the foot, shared among `count` columns."""
    seats = players(panel.players, builder.style, is_compact=builder.is_compact)
    above, below = builder.column(panel.above, 0.3), builder.column(panel.below, 0.3)
    least_height = (3 if builder.is_compact else 4.5) * bool(panel.moves)
    moves = Scroll(table, "moves", least_height, grow=1)
    if count == 1:
        return [Column([*heading, seats, above, moves, below, spilled])]
    if count == 2:
        return [Column([seats, above, below, spilled]), Column([moves])]
    return [Column([seats, below, spilled]), Column([above]), Column([moves])]


def _buttons(panel: Panel, builder: BlockBuilder, fit: _Fit, width: int) -> tuple[Widget, Widget]:
    """The buttons that stay at the foot, and those that scroll with the rest."""
    em = builder.em
    steps = Flow([builder.button(each, shows_label=False) for each in panel.steps], fills=True)
    buttons = [builder.button(each) for each in panel.buttons]
    if not panel.steps:
        return Flow(buttons, fills=True), Widget()
    for first in (Pane(steps, least_width=_STEPS_WIDTH), steps):
        if Row([first, *buttons]).width(em) <= width:
            return Flow([first, *buttons], fills=True), Widget()
    if fit is _Fit.ROOMY:
        return Column([steps, Flow(buttons, fills=True)]), Widget()
    stays = [fit is _Fit.COMPACT or each.is_selected for each in panel.buttons]
    spilled = [button for button, does_stay in zip(buttons, stays, strict=True) if not does_stay]
    return Flow([steps, *compress(buttons, stays)], fills=True), Flow(spilled, fills=True)
