"""What a widget is, what it draws on, and the record of where its controls have been drawn."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

import pygame
from pygame import Rect

from emulator.app.actions import Action
from emulator.app.screen import TextField
from emulator.drawing.colours import Colour
from emulator.window.widgets.sprites import Size, draw_plate


class Role(Enum):
    """What a control is to the keyboard."""

    BUTTON = auto()
    CARD = auto()
    ROW = auto()
    TAB = auto()
    FIELD = auto()
    POINTER_ONLY = auto()
    """It takes no focus, since keys of its own reach it: a move in the list, say."""


class Control(NamedTuple):
    """A place in the picture that answers a click."""

    area: Rect
    visible: Rect
    """The part of it that is not scrolled out of sight."""
    action: Action | None
    role: Role
    label: str
    is_selected: bool
    scroll_area: "ScrollArea | None"
    field: TextField | None


class ScrollArea(NamedTuple):
    """A place in the picture whose content is higher than it is."""

    name: str
    area: Rect
    most: int
    """The greatest offset, in pixels."""


@dataclass
class WidgetState:
    """All that widgets remember from one picture to the next."""

    focus: int | None = None
    """An index into `Canvas.focusable`."""
    focus_label: str = ""
    """That control's label, by which it is found again when others come or go."""
    cursor: int = 0
    """In the text field that has the focus."""
    pressed: Rect | None = None
    """The control that the pointer is down on."""
    offsets: dict[str, int] = field(default_factory=dict)
    """How far each scroll area is scrolled, by its name."""
    anchors: dict[str, int] = field(default_factory=dict)
    """The offset at which each scroll area has last centred its anchor."""
    sheet: str | None = None
    """The name of the sheet that the focus is on."""
    sheet_size: Size = (0, 0)
    sheet_size_for: object = None
    """The window's size and the text size for which that was found."""

    def enter(self, sheet: str | None) -> None:
        """Turn to this sheet, or to none. Another one begins with no focus, and at its top."""
        if sheet != self.sheet:
            self.offsets.pop(self.sheet or "", None)
            self.sheet, self.sheet_size_for, self.focus, self.pressed = sheet, None, None, None

    def scroll(self, area: ScrollArea, pixels: int) -> None:
        self.offsets[area.name] = max(0, min(area.most, self.offsets.get(area.name, 0) + pixels))


@dataclass
class Canvas:
    """A surface to draw widgets on, with a record of the controls that have been drawn."""

    surface: pygame.Surface
    em: float
    """The size of ordinary text, in pixels."""
    state: WidgetState
    controls: list[Control] = field(default_factory=list)
    """In the order in which they were drawn."""
    focusable: list[Control] = field(default_factory=list)
    scroll_areas: list[ScrollArea] = field(default_factory=list)
    scroll_area: ScrollArea | None = None
    """The one that is being drawn into."""

    @property
    def focused(self) -> Control | None:
        index = self.state.focus
        return self.focusable[index] if index is not None and index < len(self.focusable) else None

    def pixels(self, ems: float) -> int:
        return round(ems * self.em)

    def is_visible(self, area: Rect) -> bool:
        return self.surface.get_clip().colliderect(area)

    def plate(self, area: Rect, colour: Colour, radius: float = 0.45) -> None:
        draw_plate(self.surface, area, self.pixels(radius), colour)

    def add_control(
        self,
        area: Rect,
        action: Action | None,
        role: Role = Role.BUTTON,
        label: str = "",
        *,
        is_selected: bool = False,
        field: TextField | None = None,
    ) -> Control:
        """Note a control. With no action or field it only keeps clicks from what is under it."""
        visible = area.clip(self.surface.get_clip())
        control = Control(area, visible, action, role, label, is_selected, self.scroll_area, field)
        self.controls.append(control)
        if field or (action and role is not Role.POINTER_ONLY):
            self.focusable.append(control)
        return control

    @contextmanager
    def clipped(self, area: Rect) -> Iterator[None]:
        outer = self.surface.get_clip()
        self.surface.set_clip(outer.clip(area))
        try:
            yield
        finally:
            self.surface.set_clip(outer)


@dataclass(eq=False, repr=False, kw_only=True)
class Widget:
    """The base of all widgets. By itself it is empty space.

    A widget is never changed. It is no frozen dataclass only because those are slower to define
    and to make, and a picture has hundreds.
    """

    grow: float = 0
    """Its share of the room that is left over in its row or column."""

    def width(self, em: float) -> int:
        """The width that it would like, in pixels."""
        return 0

    def height(self, em: float, width: int) -> int:
        """The height that it needs at this width, in pixels."""
        return 0

    def anchor(self, em: float, width: int) -> int | None:
        """The height in it that a scroll area should bring into sight."""
        return None

    def draw(self, canvas: Canvas, area: Rect) -> None:
        pass
