"""The caption, which says what to do next, and the toolbar."""

from collections.abc import Iterator, Sequence

from pygame import Rect

from emulator.app.screen import Button, Caption, Icon, Progress
from emulator.drawing.pieces import token_svg
from emulator.window import blocks, palette
from emulator.window.blocks import BlockBuilder
from emulator.window.widgets.canvas import Canvas, Widget
from emulator.window.widgets.containers import Centred, Column, Flow, Pane, Row, Scroll
from emulator.window.widgets.controls import Picture, Words, tool_button

_TEXT_SIZES = 1.2, 1.1, 1.0, 0.92
_LEAST_WIDTH_BESIDE_BUTTONS = 18
_HIGHEST_TOOL = 4
_PLAINEST_ICONS_FIRST = Icon.HELP, Icon.SETTINGS, Icon.PROGRESS, Icon.MENU, Icon.NEW_GAME


def draw_caption_bar(
    canvas: Canvas, area: Rect, caption: Caption, progress: Progress | None, builder: BlockBuilder
) -> None:
    """The caption under the case, in the largest print that fits, with its buttons."""
    em = builder.em
    extras = [builder.button(each, colour=palette.PAPER) for each in caption.buttons]
    extras += [Centred(blocks.progress(progress))] if progress else []
    has_room_beside = area.width - Row(extras).width(em) >= _LEAST_WIDTH_BESIDE_BUTTONS * em
    bars: list[Widget] = []
    for size in _TEXT_SIZES:
        text = Pane(Centred(_sentence(caption, size)), padding=(0.5, 0), grow=1)
        bars += [Row([text, *map(Centred, extras)])] * has_room_beside
        bars.append(Column([text, Centred(Flow(extras))], gap=0.2))
    fitting = (each for each in bars if each.height(em, area.width) <= area.height)
    bar = next(fitting, None) or min(bars, key=lambda each: each.height(em, area.width))
    Scroll(bar, "caption").draw(canvas, area)


def caption_column(caption: Caption, progress: Progress | None, builder: BlockBuilder) -> Widget:
    """The caption in the panel. It keeps room for two lines, so that the rest seldom moves."""
    text = Pane(_sentence(caption, 1 if builder.is_compact else 1.1), (0.4, 0), least_height=2.8)
    buttons = Flow([builder.button(each) for each in caption.buttons], fills=True)
    return Column([text, buttons, *([blocks.progress(progress)] if progress else [])])


def draw_toolbar(
    canvas: Canvas, area: Rect, buttons: Sequence[Button], builder: BlockBuilder
) -> None:
    """The toolbar, as the most readable row that fits, or in an upright area as a column."""
    em, width = builder.em, area.width
    bar: Widget
    if area.height > width:
        labelled = _tool_buttons(buttons, ())
        fits = Column(labelled).width(em) <= width
        column = labelled if fits else _tool_buttons(buttons, [each.icon for each in buttons])
        height = min(_HIGHEST_TOOL, area.height / em / max(1, len(buttons)) - 0.4)
        bar = Column([Pane(each, least_height=height) for each in column])
    else:
        for row in _toolbar_rows(buttons, builder):
            if Row(row).width(em) <= width:
                break
        bar = Row([Pane(each, grow=each.width(em)) for each in row])
        if Row(row).width(em) < 0.5 * width:
            bar = Centred(Row(row))
    bar.draw(canvas, area)


def _toolbar_rows(buttons: Sequence[Button], builder: BlockBuilder) -> Iterator[list[Widget]]:
    """Labels beside the icons; small ones under them; then ever more icons without a label."""
    yield [builder.button(each, colour=palette.PAPER) for each in buttons]
    icons = (*_PLAINEST_ICONS_FIRST, *(button.icon for button in buttons))
    for count in range(len(icons) + 1):
        yield _tool_buttons(buttons, icons[:count])


def _tool_buttons(buttons: Sequence[Button], unlabelled: Sequence[Icon | None]) -> list[Widget]:
    return [
        tool_button(each.label, each.action, each.icon, shows_label=each.icon not in unlabelled)
        for each in buttons
    ]


def _sentence(caption: Caption, size: float) -> Widget:
    ink = palette.WARNING if caption.is_warning else palette.INK
    token = [Picture(token_svg(caption.side), 1.4)] if caption.side else []
    return Row([*token, Words(caption.text, size, ink, is_bold=True, grow=1)], gap=0.5)
