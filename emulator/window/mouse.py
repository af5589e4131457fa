"""A click is a press, and a drag is a whole move."""

import math

from emulator.view import Key, Square
from emulator.window.controls import Controls
from emulator.window.game_list_sheet import game_rows
from emulator.window.layout import Layout
from emulator.window.shapes import Spot
from emulator.window.state import Drag

_DRAG_PIXELS = 5


class Mouse:
    def __init__(self, controls: Controls) -> None:
        self._controls = controls
        self._device = controls.device
        self._state = controls.state
        self._key: Key | None = None
        self._square: Square | None = None
        self._down_at: Spot = (0, 0)
        self._press_is_due = False

    def down(self, layout: Layout, spot: Spot) -> None:
        state, controls = self._state, self._controls
        state.message = state.typed = ""
        if state.help_open:
            state.help_open = False
        elif games := state.game_list:
            for index, row in game_rows(layout, games).items():
                if row.collidepoint(spot):
                    controls.documents.open_listed(games, index)
        elif square := self._square_at(layout, spot):
            self._down_on_square(square, spot)
        else:
            self._down_on_control(layout, spot)

    def move(self, spot: Spot) -> None:
        far_enough = self._state.drag or math.dist(spot, self._down_at) > _DRAG_PIXELS
        if self._square and self._can_carry(self._square) and far_enough:
            self._state.drag = Drag(self._square, spot)
        else:
            self._state.drag = None

    def up(self, layout: Layout, spot: Spot) -> None:
        if self._key:
            self._controls.release_key(self._key)
        if self._square:
            self._device.release(self._square)
            self._put_down(self._square, self._square_at(layout, spot))
        self._key = self._square = self._state.drag = None

    def _down_on_control(self, layout: Layout, spot: Spot) -> None:
        for key, area in layout.keys.items():
            if area.collidepoint(spot):
                self._key = key
                self._controls.hold_key(key)
        for switch, area in layout.switches.items():
            if area.collidepoint(spot):
                self._controls.flip(switch)

    def _down_on_square(self, square: Square, spot: Spot) -> None:
        self._square, self._down_at = square, spot
        # With a stone in hand, the press would end or spoil the move, but a drag may follow.
        self._press_is_due = bool(self._device.view.scene.path) and self._can_carry(square)
        if not self._press_is_due:
            self._device.hold(square)

    def _put_down(self, origin: Square, target: Square | None) -> None:
        if target is None or not self._can_carry(origin):
            return
        if target != origin:
            self._device.move(origin, target)
            self._controls.animation.skip_slide(target)
        elif self._press_is_due:
            self._device.press(origin)

    def _can_carry(self, square: Square) -> bool:
        view = self._device.view
        piece = view.scene.pieces.get(square)
        if view.is_entering:
            return piece is not None and piece.side is view.scene.turn
        return piece is not None and square in view.scene.path[-1:] and not view.in_menu

    def _square_at(self, layout: Layout, spot: Spot) -> Square | None:
        view = self._device.view
        return layout.squares(view.board, view.turned).at(spot)
