"""Moves the keyboard's focus among the controls of a picture, and edits the field that has it."""

import pygame
from pygame import Rect

from emulator.app.actions import Edit
from emulator.app.screen import TextField
from emulator.window import palette
from emulator.window.widgets.canvas import Canvas, Control, WidgetState

_LONGEST_TEXT = 400


def focus_on(canvas: Canvas, control: Control) -> None:
    """Give a control the focus, and scroll it into sight."""
    state = canvas.state
    state.focus, state.focus_label = canvas.focusable.index(control), control.label
    state.cursor = len(control.field.text) if control.field else 0
    if scroll_area := control.scroll_area:
        wanted, view = control.area.inflate(0, canvas.pixels(1)), scroll_area.area
        state.scroll(scroll_area, min(max(0, wanted.bottom - view.bottom), wanted.top - view.top))


def find_again(canvas: Canvas) -> None:
    """Keep the focus on its control, by the label, when other controls have come or gone."""
    state = canvas.state
    if (before := state.focus) is not None:
        same = [n for n, each in enumerate(canvas.focusable) if each.label == state.focus_label]
        state.focus = min(same, key=lambda index: abs(index - before), default=before)
    if canvas.focused:
        state.focus_label = canvas.focused.label


def draw_ring(canvas: Canvas, area: Rect) -> None:
    """The ring round the control with the focus."""
    width, radius = max(2, canvas.pixels(0.14)), canvas.pixels(0.45)
    for colour, inset in ((palette.FIELD, 0), (palette.FOCUS, width)):
        ring = area.inflate(2 * inset - width, 2 * inset - width)
        pygame.draw.rect(canvas.surface, colour, ring, width, border_radius=radius)


def step_focus(canvas: Canvas, step: int) -> None:
    """Move the focus to the next control in reading order, or with -1 to the one before."""
    if canvas.focusable:
        here = canvas.state.focus if canvas.focused else None
        index = min(0, step) if here is None else here + step
        focus_on(canvas, canvas.focusable[index % len(canvas.focusable)])


def move_focus(canvas: Canvas, start: Control, direction: tuple[int, int]) -> bool:
    """Move the focus to the nearest control in a direction. Returns False if there is none."""
    distances = {
        index: distance
        for index, control in enumerate(canvas.focusable)
        if (distance := _distance(start.area, control.area, direction)) is not None
    }

    def rank(index: int) -> tuple[bool, float]:
        """What is scrolled out of sight comes before what lies outside the scroll area."""
        return canvas.focusable[index].scroll_area != start.scroll_area, distances[index]

    if distances:
        focus_on(canvas, canvas.focusable[min(distances, key=rank)])
    return bool(distances)


def _distance(start: Rect, other: Rect, direction: tuple[int, int]) -> float | None:
    """How far `other` lies that way, or None. An offset to the side counts more than the gap."""
    across = max(0, other.left - start.right, start.left - other.right)
    down = max(0, other.top - start.bottom + 1, start.top - other.bottom + 1)
    match direction:
        case (0, sign):
            is_beyond = other.top >= start.bottom if sign > 0 else other.bottom <= start.top
            return (
                down + across / 8 + abs(other.centerx - start.centerx) / 100 if is_beyond else None
            )
        case (sign, _):
            is_beyond = other.left >= start.right if sign > 0 else other.right <= start.left
            return across + 8 * down if is_beyond else None


def insert_text(state: WidgetState, field: TextField, text: str) -> Edit:
    """The edit that puts the first line of a text at the cursor."""
    cursor = min(state.cursor, len(field.text))
    text = text.partition("\n")[0].rstrip("\r")[: max(0, _LONGEST_TEXT - len(field.text))]
    state.cursor = cursor + len(text)
    return Edit(field.name, field.text[:cursor] + text + field.text[cursor:])


def press_in_field(state: WidgetState, field: TextField, key: int) -> Edit | None:
    """Obey one of `FIELD_KEYS`. Returns the change to the text, if it makes one."""
    text, cursor = field.text, min(state.cursor, len(field.text))
    before = max(0, cursor - 1)
    state.cursor = {
        pygame.K_LEFT: before,
        pygame.K_BACKSPACE: before,
        pygame.K_RIGHT: min(len(text), cursor + 1),
        pygame.K_HOME: 0,
        pygame.K_END: len(text),
    }.get(key, cursor)
    if key == pygame.K_BACKSPACE:
        return Edit(field.name, text[:before] + text[cursor:])
    return Edit(field.name, text[:cursor] + text[cursor + 1 :]) if key == pygame.K_DELETE else None


FIELD_KEYS = (
    *(pygame.K_LEFT, pygame.K_RIGHT, pygame.K_HOME, pygame.K_END),
    *(pygame.K_BACKSPACE, pygame.K_DELETE),
)
