"""Turns what a mouse or a finger does into actions. SDL reports a finger as the left button."""

import math
from collections.abc import Callable

from emulator.app.actions import (
    Action,
    Command,
    DrawArrow,
    KeyDown,
    KeyUp,
    PointerDown,
    PointerUp,
)
from emulator.drawing.shapes import Point
from emulator.window.animation import Animator
from emulator.window.board.pieces import Drag
from emulator.window.painter import Frame
from emulator.window.widgets.canvas import Control, ScrollArea
from emulator.window.widgets.focus import focus_on
from firmware_sim.core.board import Square
from firmware_sim.machine.events import Key

_SLOP = 0.4
"""In ems: how far a pointer may stray before a click becomes a drag."""
_LONG_PRESS_MS = 600
_WHEEL_STEP = 3
"""In ems."""


class Gesture:
    """What the pointer does while a button is down. This base class does nothing."""

    def move(self, frame: Frame, point: Point, *, has_strayed: bool) -> None:
        pass

    def hold(self) -> None:
        """Called while the pointer has been down for long without straying."""

    def end(self, frame: Frame, point: Point) -> None:
        pass


class Pointer:
    """Follows one button from its going down to its going up, as a gesture."""

    def __init__(self, do: Callable[[Action], None], animator: Animator) -> None:
        self._do = do
        self._animator = animator
        self._gesture: Gesture | None = None
        self._button = 0
        self._start: Point = (0, 0)
        self._has_strayed = False
        self._held_ms = 0

    @property
    def is_down(self) -> bool:
        return self._gesture is not None

    def down(
        self, frame: Frame, point: Point, button: int, *, draws: bool, is_finger: bool
    ) -> None:
        """Begin a gesture, unless one is under way. `draws` asks for an arrow."""
        if not self._gesture:
            self._button, self._start, self._has_strayed, self._held_ms = button, point, False, 0
            self._gesture = self._begin(frame, point, draws=draws, is_finger=is_finger)

    def move(self, frame: Frame, point: Point) -> None:
        if self._gesture:
            self._has_strayed |= math.dist(point, self._start) > _SLOP * frame.layout.em
            self._gesture.move(frame, point, has_strayed=self._has_strayed)

    def up(self, frame: Frame, point: Point, button: int) -> None:
        if self._gesture and button == self._button:
            gesture, self._gesture = self._gesture, None
            gesture.end(frame, point)

    def advance(self, milliseconds: int) -> None:
        self._held_ms += milliseconds
        if self._gesture and not self._has_strayed and self._held_ms >= _LONG_PRESS_MS:
            self._gesture.hold()

    def wheel(self, frame: Frame, point: Point, steps: int) -> None:
        """Scroll what lies under the pointer, or elsewhere step through the game."""
        canvas = frame.canvas
        area = _scroll_area_at(frame, point)
        if frame.screen.sheet and canvas.scroll_areas:
            area = area or canvas.scroll_areas[0]
        if area:
            canvas.state.scroll(area, steps * canvas.pixels(_WHEEL_STEP))
        elif steps and not frame.screen.sheet:
            self._do(Command.NEXT if steps > 0 else Command.PREVIOUS)

    def _begin(self, frame: Frame, point: Point, *, draws: bool, is_finger: bool) -> Gesture:
        do, animator = self._do, self._animator
        control = next(
            (c for c in frame.canvas.controls[::-1] if c.visible.collidepoint(point)), None
        )
        square = None if control or frame.sheet_area else frame.geometry.square_at(point)
        if draws:
            return _Sketching(do, animator, square) if square else Gesture()
        frame.canvas.state.focus = None
        if square:
            return _OnSquare(do, animator, square, waits=is_finger)
        if not (control or frame.sheet_area):
            for key, area in frame.layout.case.keys.items():
                if area.collidepoint(point):
                    return _OnKey(do, key)
        if frame.screen.message and not control:
            do(Command.DISMISS_MESSAGE)
        elif frame.sheet_area and not (control or frame.sheet_area.collidepoint(point)):
            do(Command.CLOSE_SHEET)
        return _OnWidget(do, frame, control, point)


class _OnWidget(Gesture):
    """A click on a control, which acts when let go, or a drag that scrolls what it lies in."""

    def __init__(
        self, do: Callable[[Action], None], frame: Frame, control: Control | None, point: Point
    ) -> None:
        self._do, self._control, self._y = do, control, point[1]
        self._scroll_area = _scroll_area_at(frame, point)
        frame.canvas.state.pressed = control.area if control and control.action else None
        if control and control.field:
            focus_on(frame.canvas, control)

    def move(self, frame: Frame, point: Point, *, has_strayed: bool) -> None:
        if has_strayed and self._scroll_area:
            frame.canvas.state.scroll(self._scroll_area, round(self._y - point[1]))
            self._y, self._control, frame.canvas.state.pressed = point[1], None, None

    def end(self, frame: Frame, point: Point) -> None:
        frame.canvas.state.pressed = None
        if self._control and self._control.action and self._control.visible.collidepoint(point):
            self._do(self._control.action)


class _OnKey(Gesture):
    """One of the device's keys, held down."""

    def __init__(self, do: Callable[[Action], None], key: Key) -> None:
        self._do, self._key = do, key
        do(KeyDown(key))

    def end(self, frame: Frame, point: Point) -> None:
        self._do(KeyUp(self._key))


class _Sketching(Gesture):
    """A drag that draws an arrow, or on one square a ring."""

    def __init__(self, do: Callable[[Action], None], animator: Animator, origin: Square) -> None:
        self._do, self._animator, self._origin = do, animator, origin
        animator.sketch = (origin,)

    def move(self, frame: Frame, point: Point, *, has_strayed: bool) -> None:
        target = frame.geometry.square_at(point) or self._origin
        self._animator.sketch = tuple(dict.fromkeys((self._origin, target)))

    def end(self, frame: Frame, point: Point) -> None:
        self._animator.sketch = ()
        if target := frame.geometry.square_at(point):
            self._do(DrawArrow(self._origin, target))


class _OnSquare(Gesture):
    """A click or a drag on the board.

    A finger has no right button, so its press `waits`: held for long and then moved, it draws.
    """

    def __init__(
        self, do: Callable[[Action], None], animator: Animator, square: Square, *, waits: bool
    ) -> None:
        self._do, self._animator, self._square = do, animator, square
        self._is_pressed = False
        self._sketching: _Sketching | None = None
        if not waits:
            self._press()

    def hold(self) -> None:
        if not (self._is_pressed or self._sketching):
            self._sketching = _Sketching(self._do, self._animator, self._square)

    def move(self, frame: Frame, point: Point, *, has_strayed: bool) -> None:
        if self._sketching:
            self._sketching.move(frame, point, has_strayed=has_strayed)
        elif has_strayed:
            self._press()
            can_drag = self._square in frame.screen.board.draggable
            self._animator.drag = Drag(self._square, point) if can_drag else None

    def end(self, frame: Frame, point: Point) -> None:
        target = frame.geometry.square_at(point)
        if self._sketching and target != self._square:
            self._sketching.end(frame, point)
            return
        self._press()
        if target != self._square:
            self._animator.skip_slide(target)
        self._animator.drag, self._animator.sketch = None, ()
        self._do(PointerUp(target))

    def _press(self) -> None:
        if not self._is_pressed:
            self._is_pressed = True
            self._do(PointerDown(self._square))


def _scroll_area_at(frame: Frame, point: Point) -> ScrollArea | None:
    """The innermost scroll area at this point."""
    areas = frame.canvas.scroll_areas[::-1]
    return next((each for each in areas if each.area.collidepoint(point)), None)
