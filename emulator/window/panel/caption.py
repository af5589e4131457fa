"""The caption, which says what to do next, and the toolbar."""

from collections.abc import Iterator, Sequence

from pygame import Rect

from emulator.app.screen import Button, Caption, Icon, Progress
from emulator.drawing.pieces import token_svg
from emulator.window import blocks, palette
from emulator.window.blocks import BlockBuilder
from emulator.window.widgets.canvas import Widget
from emulator.window.widgets.containers import Box, Centred, Column, Flow, Row, Scroll
from emulator.window.widgets.controls import Picture, Words, tool_button

_TEXT_SIZES = 1.2, 1.1, 1.0, 0.92
_LEAST_WIDTH_BESIDE_BUTTONS = 18
_PLAINEST_ICONS_FIRST = Icon.HELP, Icon.SETTINGS, Icon.PROGRESS, Icon.MENU, Icon.NEW_GAME


def caption_bar(
    caption: Caption, progress: Progress | None, builder: BlockBuilder, area: Rect
) -> Widget:
    """Under the case, in the largest print that fits. Its buttons stand beside it if they can."""
    em = builder.em
    extras = [builder.button(each, colour=palette.PAPER) for each in caption.buttons]
    extras += [Centred(blocks.progress(progress))] if progress else []
    is_beside = area.width - Row(extras).width(em) >= _LEAST_WIDTH_BESIDE_BUTTONS * em
    for size in _TEXT_SIZES:
        text = Box(Centred(_sentence(caption, size)), padding=(0.5, 0), grow=1)
        bar: Widget = Column([text, Centred(Flow(extras))], gap=0.2)
        if is_beside:
            bar = Row([text, *map(Centred, extras)])
        if bar.height(em, area.width) <= area.height:
            break
    return Scroll(bar, "caption")


def caption_column(caption: Caption, progress: Progress | None, builder: BlockBuilder) -> Widget:
    """At the top of the panel. It keeps room for two lines, so that the panel seldom moves."""
    text = Box(_sentence(caption, 1 if builder.is_compact else 1.1), (0.4, 0), least_height=2.8)
    buttons = Flow([builder.button(each) for each in caption.buttons], fills=True)
    return Column([text, buttons, *([blocks.progress(progress)] if progress else [])])


def toolbar(buttons: Sequence[Button], builder: BlockBuilder, width: int) -> Widget:
    """The most readable row that fits."""
    em = builder.em
    for row in _toolbar_rows(buttons, builder):
        if Row(row).width(em) <= width:
            break
    if Row(row).width(em) < 0.7 * width:
        return Centred(Row(row))
    return Row([Box(each, grow=each.width(em)) for each in row])


def _toolbar_rows(buttons: Sequence[Button], builder: BlockBuilder) -> Iterator[list[Widget]]:
    """Labels beside the icons; small ones under them; then ever more icons without a label."""
    yield [builder.button(each, colour=palette.PAPER) for each in buttons]
    icons = (*_PLAINEST_ICONS_FIRST, *(button.icon for button in buttons))
    for count in range(len(icons) + 1):
        yield [
            tool_button(
                each.label, each.action, each.icon, shows_label=each.icon not in icons[:count]
            )
            for each in buttons
        ]


def _sentence(caption: Caption, size: float) -> Widget:
    ink = palette.WARNING if caption.is_warning else palette.INK
    token = [Picture(token_svg(caption.side), 1.4)] if caption.side else []
    return Row([*token, Words(caption.text, size, ink, is_bold=True, grow=1)], gap=0.5)
