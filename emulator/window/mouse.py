"""A click is a press, and a drag is a whole move. With the marks on, a click can be several."""

import math

from emulator.device.device import Device
from emulator.window.controls import Controls
from emulator.window.painter import Picture
from emulator.window.shapes import Spot
from emulator.window.state import Drag
from firmware_sim.core.board import Square
from firmware_sim.core.position import Piece
from firmware_sim.machine.events import Key

_DRAG_PIXELS = 5


class Mouse:
    def __init__(self, controls: Controls) -> None:
        self._controls = controls
        self._state = controls.state
        self._device = controls.device
        """The one whose square is held down."""
        self._key: Key | None = None
        self._square: Square | None = None
        self._down_at: Spot = (0, 0)
        self._press_is_due = False

    def down(self, picture: Picture, spot: Spot) -> None:
        state, controls = self._state, self._controls
        state.message = state.typed = ""
        if state.help_open or (state.has_sheet and not picture.layout.sheet.collidepoint(spot)):
            state.close_sheet()
        elif wish := picture.wish_at(spot):
            controls.obey(wish)
        elif not state.has_sheet:
            self._down_on_device(picture, spot)

    def move(self, spot: Spot) -> None:
        far_enough = self._state.drag or math.dist(spot, self._down_at) > _DRAG_PIXELS
        if self._square and self._can_carry(self._square) and far_enough:
            self._state.drag = Drag(self._square, spot)
        else:
            self._state.drag = None

    def up(self, picture: Picture, spot: Spot) -> None:
        if self._key:
            self._controls.release_key(self._key)
        if self._square:
            self._device.release(self._square)
            self._put_down(self._square, picture.squares.at(spot))
        self._key = self._square = self._state.drag = None

    def _down_on_device(self, picture: Picture, spot: Spot) -> None:
        controls, square = self._controls, picture.squares.at(spot)
        if square and controls.hand:
            self._down_on_square(controls.hand, square, spot)
        elif square and not controls.study.exercise:
            controls.study.back_to_game()
        for key, area in picture.layout.keys.items():
            if area.collidepoint(spot):
                self._key = key
                controls.hold_key(key)

    def _down_on_square(self, device: Device, square: Square, spot: Spot) -> None:
        self._device, view = device, device.view
        held = view.scene.path[-1:]
        is_aside = view.is_entering and held and square not in (*held, *view.next_landings)
        if device.preferences.marks and is_aside:
            if square in view.targets:
                device.drag(held[0], square)
                return
            if self._can_carry(square):
                device.press("ESC")
        self._square, self._down_at = square, spot
        # With a piece in hand, the press would end or spoil the move, but a drag may follow.
        self._press_is_due = bool(device.view.scene.path) and self._can_carry(square)
        if not self._press_is_due:
            device.hold(square)

    def _put_down(self, origin: Square, target: Square | None) -> None:
        device = self._device
        if target and target != origin and self._can_carry(origin):
            device.drag(origin, target)
            self._controls.animation.skip_slide(target)
        elif target == origin:
            if self._press_is_due and self._can_carry(origin):
                device.press(origin)
            if self._state.is_stamping:
                self._stamp(origin)

    def _stamp(self, square: Square) -> None:
        scene = self._device.view.scene
        there, held = scene.pieces.get(square), scene.piece
        is_same = there and held and Piece(there.side or held.side, there.kind) == held
        self._device.press("ESC" if is_same else "E")

    def _can_carry(self, square: Square) -> bool:
        view = self._device.view
        piece = view.scene.pieces.get(square)
        if view.is_entering:
            return piece is not None and piece.side is view.scene.turn
        return piece is not None and square in view.scene.path[-1:] and not view.in_menu
