"""The widgets that have no children: text, pictures, buttons, switches, fields and bars."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from pygame import Rect

from emulator.app.actions import Action
from emulator.app.screen import Icon, TextField
from emulator.drawing.colours import Colour
from emulator.window import palette
from emulator.window.widgets import fonts
from emulator.window.widgets.canvas import Canvas, Role, Widget
from emulator.window.widgets.containers import Centred, Clickable, Column, Pane, Row
from emulator.window.widgets.icons import icon_svg
from emulator.window.widgets.sprites import blit_centred, stamp

Align: TypeAlias = Literal["left", "centre", "right"]

CONTROL_HEIGHT = 2.25
"""About 6 mm on a 7-inch touch screen."""


@dataclass(eq=False, repr=False)
class Words(Widget):
    """Text that wraps, or with `is_one_line` ends in an ellipsis if it is too long."""

    text: str
    size: float = 1
    ink: Colour = palette.INK
    is_bold: bool = False
    align: Align = "left"
    is_one_line: bool = False
    has_fixed_pitch: bool = False

    def width(self, em: float) -> int:
        return max(fonts.width_of(line[:400], self._font(em)) for line in self.text.split("\n"))

    def height(self, em: float, width: int) -> int:
        return self._font(em).line_height * len(self._lines(em, width))

    def draw(self, canvas: Canvas, area: Rect) -> None:
        font, lines = self._font(canvas.em), self._lines(canvas.em, area.width)
        top = area.centery - font.line_height * len(lines) // 2
        for line in lines:
            if canvas.is_visible(Rect(area.left, top, area.width, font.line_height)):
                sprite = fonts.rendered(line, font, self.ink)
                spare = area.width - sprite.get_width()
                indent = {"left": 0, "centre": spare // 2, "right": spare}[self.align]
                canvas.surface.blit(sprite, (area.left + indent, top))
            top += font.line_height

    def _font(self, em: float) -> fonts.Font:
        return fonts.Font(round(self.size * em), self.is_bold, self.has_fixed_pitch)

    def _lines(self, em: float, width: int) -> tuple[str, ...]:
        if not self.text or width <= 0:
            return ()
        if self.is_one_line:
            return (fonts.shortened(self.text, self._font(em), width),)
        return fonts.wrapped(self.text, self._font(em), width)


@dataclass(eq=False, repr=False)
class Picture(Widget):
    """A square drawing of 100 by 100: an icon, a piece or a side's token."""

    svg: str
    size: float

    def width(self, em: float) -> int:
        return round(self.size * em)

    def height(self, em: float, width: int) -> int:
        return self.width(em)

    def draw(self, canvas: Canvas, area: Rect) -> None:
        blit_centred(canvas.surface, stamp(self.svg, self.width(canvas.em)), area.center)


def push_button(
    label: str,
    action: Action | None,
    *,
    is_selected: bool = False,
    picture: Icon | Picture | None = None,
    shows_label: bool = True,
    role: Role = Role.BUTTON,
    colour: Colour = palette.BUTTON,
) -> Widget:
    """A button. With no action it is greyed out, unless it is the selected one."""
    ink = palette.ON_ACCENT if is_selected else palette.INK if action else palette.DISABLED_INK
    if isinstance(picture, Icon):
        picture = Picture(icon_svg(picture, ink), 1.05)
    parts: list[Widget] = [picture] if picture else []
    if shows_label or not picture:
        parts.append(Words(label, 1, ink, is_bold=True, align="centre", grow=1))
    face = Pane(
        Centred(Row(parts, gap=0.4)),
        padding=(0.65 if shows_label else 0.2, 0.2),
        colour=palette.ACCENT if is_selected else colour,
        least_width=CONTROL_HEIGHT,
        least_height=CONTROL_HEIGHT,
    )
    return Clickable(face, action, label, role, is_selected)


def tool_button(
    label: str, action: Action | None, icon: Icon | None, *, shows_label: bool
) -> Widget:
    """A narrow button, with a small label under its icon."""
    parts: list[Widget] = [Picture(icon_svg(icon, palette.INK), 1)] if icon else []
    if shows_label or not icon:
        parts.append(Words(label, 0.8, align="centre"))
    face = Pane(Centred(Column(parts, gap=0)), (0.3, 0), palette.PAPER, least_width=CONTROL_HEIGHT)
    return Clickable(face, action, label)


@dataclass(eq=False, repr=False)
class ToggleSwitch(Widget):
    """A knob in a track: at the right and in colour while it is on."""

    is_on: bool

    def width(self, em: float) -> int:
        return round(2.3 * em)

    def height(self, em: float, width: int) -> int:
        return round(1.3 * em)

    def draw(self, canvas: Canvas, area: Rect) -> None:
        track = Rect(0, 0, area.width, self.height(canvas.em, area.width))
        track.center = area.center
        canvas.plate(track, palette.ACCENT if self.is_on else palette.BORDER, radius=1)
        knob = Rect(track.topleft, (track.height,) * 2)
        if self.is_on:
            knob.right = track.right
        rim = 2 * max(1, canvas.pixels(0.13))
        canvas.plate(knob.inflate(-rim, -rim), palette.FIELD, radius=1)


@dataclass(eq=False, repr=False)
class TextInput(Widget):
    """A text field, with a cursor while it has the focus."""

    field: TextField

    def width(self, em: float) -> int:
        return round(14 * em)

    def height(self, em: float, width: int) -> int:
        return round(CONTROL_HEIGHT * em)

    def draw(self, canvas: Canvas, area: Rect) -> None:
        field, font = self.field, fonts.Font(round(canvas.em))
        label = field.label or field.placeholder
        has_focus = canvas.add_control(area, None, Role.FIELD, label, field=field) is canvas.focused
        canvas.plate(area, palette.BORDER)
        canvas.plate(area.inflate(-2, -2), palette.FIELD, radius=0.4)
        inside = area.inflate(-canvas.pixels(1.2), 0)
        if not (field.text and has_focus):
            ink = palette.INK if field.text else palette.FAINT_INK
            Words(field.text or field.placeholder, ink=ink, is_one_line=True).draw(canvas, inside)
        if has_focus:
            before = fonts.width_of(field.text[: canvas.state.cursor], font)
            left = inside.left - max(0, before + 2 - inside.width)  # Keeps the cursor in sight.
            top = inside.centery - font.line_height // 2
            with canvas.clipped(inside):
                canvas.surface.blit(fonts.rendered(field.text, font, palette.INK), (left, top))
                cursor = Rect(left + before, top, max(1, canvas.pixels(0.08)), font.line_height)
                canvas.surface.fill(palette.INK, cursor)


@dataclass(eq=False, repr=False)
class ProgressBar(Widget):
    """A bar that is filled to this share."""

    share: float

    def height(self, em: float, width: int) -> int:
        return round(0.4 * em)

    def draw(self, canvas: Canvas, area: Rect) -> None:
        canvas.plate(area, palette.TRACK)
        done = max(area.height, round(area.width * min(1, self.share)))
        canvas.plate(Rect(area.topleft, (done, area.height)), palette.ACCENT)
