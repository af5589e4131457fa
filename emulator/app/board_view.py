"""The big board: how it is turned, and the marks and arrows that guide the player."""

import cmath
import math
from collections.abc import Iterator
from functools import lru_cache

from emulator.app.actions import Action, DrawArrow
from emulator.app.components import Component, Context
from emulator.app.move_input import PickPiece, can_carry
from emulator.app.screen import Arrow, ArrowKind, BoardStyle, BoardView, Button, Mark, MarkKind
from emulator.device.memory_format import Preferences
from emulator.device.view import View
from firmware_sim.core.board import Side
from firmware_sim.core.look import Ground
from firmware_sim.core.position import Piece, Position
from firmware_sim.core.rules import Rules
from firmware_sim.core.texts import Language
from firmware_sim.machine.scene import Situation


@lru_cache(maxsize=64)
def style_of(rules: Rules, language: Language) -> BoardStyle:
    names = {name: kind.label(language) for name, kind in rules.wording.kinds.items()}
    return BoardStyle(rules.board, rules.look, rules.sides, rules.notation.letters, names)


def board_view(view: View, preferences: Preferences) -> BoardView:
    """The board of a device, with the marks that go with what it is waiting for."""
    scene, style = view.scene, style_of(view.rules, view.settings.language)
    marks = [*_guiding_marks(view)] if preferences.marks else []
    choices = scene.choices if len(scene.choices) > 1 else ()
    return BoardView(
        style,
        scene.pieces,
        angle_of(view, preferences),
        marks=(*marks, *_necessary_marks(view)),
        arrows=(*(_guiding_arrows(view) if preferences.marks else ()), *_recorded_arrows(view)),
        names_squares=preferences.marks,
        lifted=scene.path[-1] if scene.path else None,
        draggable=frozenset(square for square in scene.pieces if can_carry(view, square)),
        route=scene.route,
        last_path=view.last_move.path if view.last_move else (),
        promotions=tuple(
            Button(style.piece_names[each.kind], PickPiece(each), each == scene.piece, piece=each)
            for each in choices
        ),
    )


def angle_of(view: View, preferences: Preferences) -> int:
    """How far the board is turned. A half turn is the device's own, and others a preference."""
    rules, bottom = view.history.original.rules, preferences.bottom
    if view.turned:
        return 180
    return angle_for(rules, bottom) if bottom in rules.sides and len(rules.sides) > 2 else 0


def angle_for(rules: Rules, side: Side) -> int:
    """The clockwise turn that brings this side to where the first one sits."""
    if not rules.look.homes:
        return 0 if side is rules.sides[0] else 180
    row_height = math.sqrt(3) / 2 if rules.board.is_hexagonal else 1
    seats = dict.fromkeys(rules.sides, 0j)
    for square, owner in rules.look.homes.items():
        x, y = rules.board.offset(square)
        seats[owner] += complex(x, y * row_height)
    return round(math.degrees(cmath.phase(seats[rules.sides[0]] / seats[side]))) % 360


def seat_at_bottom(context: Context, side: Side) -> None:
    """Turn the board for this side. The LCD can follow only a half turn."""
    angle = angle_for(context.device.view.history.original.rules, side)
    context.prefer(bottom=side if angle % 180 else None)
    context.change_setting("turned", angle == 180)


def turn_board(context: Context) -> None:
    """Seat the next side at the bottom."""
    view = context.device.view
    rules, angle = view.history.original.rules, angle_of(view, context.preferences)
    seated = (side for side in rules.sides if angle_for(rules, side) == angle)
    if not rules.look.is_upright:
        seat_at_bottom(context, rules.side_after(next(seated, rules.sides[-1])))


class DrawnArrows(Component):
    """The arrows that the user draws. A click on the board or another position erases them."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.arrows: tuple[Arrow, ...] = ()
        self._drawn_on: Position | None = None

    def do(self, action: Action) -> bool:
        view = self.context.front.device.view
        match action:
            case DrawArrow(origin, target) if origin in view.board and target in view.board:
                new = Arrow(tuple(dict.fromkeys((origin, target))), ArrowKind.DRAWN)
                others = tuple(arrow for arrow in self.arrows if arrow != new)
                self.arrows = others if new in self.arrows else (*others, new)
                self._drawn_on = view.position
                return True
        return False

    def erase(self) -> None:
        self.arrows = ()

    def tick(self, milliseconds: int) -> None:
        if self.arrows and self.context.front.device.view.position is not self._drawn_on:
            self.arrows = ()

    @property
    def watched(self) -> object:
        return self.arrows


def _recorded_arrows(view: View) -> Iterator[Arrow]:
    """The arrows that the record's annotator has drawn on this position."""
    for arrow in () if view.is_setting_up else view.history.node.arrows:
        if all(square in view.board for square in arrow.path):
            yield Arrow(arrow.path, ArrowKind.THREAT if arrow.colour == "R" else ArrowKind.DRAWN)


def _necessary_marks(view: View) -> Iterator[Mark]:
    """The marks that are shown even with the preference for marks off."""
    scene, position, royal = view.scene, view.position, view.rules.look.royal
    if royal and not view.is_setting_up and view.rules.in_check(position):
        king = Piece(position.turn, royal)
        for square, piece in position.pieces.items():
            if piece == king == scene.pieces.get(square):
                yield Mark(square, MarkKind.CHECK)
    if scene.path and not scene.prompted:
        yield Mark(scene.path[-1], MarkKind.SELECTED)
    # Until a physical board is next serviced, its notice may be about the game before this one.
    yield from (Mark(at, MarkKind.WRONG) for at in view.notice.squares if at in view.board)
    if view.outcome and scene.situation is Situation.GAME_OVER:
        yield from (Mark(square, MarkKind.WINNING) for square in view.outcome.squares)


def _guiding_marks(view: View) -> Iterator[Mark]:
    scene = view.scene
    if view.is_setting_up:
        return
    if view.rules.look.ground is Ground.CHEQUERED and not scene.path:
        for _, move in view.latest_round:
            yield from (Mark(square, MarkKind.LAST_MOVE) for square in move.path)
    last = view.last_move.path if view.last_move else ()
    if len(last) == 1 and last[0] in scene.pieces:
        yield Mark(last[0], MarkKind.LAST_DROP)
    if scene.prompted:
        yield Mark(scene.prompted, MarkKind.PROMPT)
    else:
        ends = {*scene.route[:1], *scene.route[-1:]}.difference(scene.path[-1:])
        yield from (Mark(square, MarkKind.SELECTED) for square in sorted(ends))
    for square in sorted(view.targets | view.next_landings):
        if scene.path:
            is_next = square in view.next_landings
            yield Mark(square, MarkKind.TARGET if is_next else MarkKind.FAR_TARGET)
        elif square not in scene.pieces:
            yield Mark(square, MarkKind.DROP_TARGET)


def _guiding_arrows(view: View) -> Iterator[Arrow]:
    scene = view.scene
    if not (scene.path or scene.route or view.is_setting_up):
        is_chequered = view.rules.look.ground is Ground.CHEQUERED
        for side, move in view.latest_round:
            if len(view.rules.sides) > 2:
                yield Arrow(move.path, ArrowKind.LAST_MOVE, side)
            elif view.is_entering and len(move.path) > 1 and not is_chequered:
                yield Arrow(move.path, ArrowKind.LAST_TRAIL)
    if view.is_entering and len(scene.path) > 1:
        yield Arrow(scene.path, ArrowKind.TRAIL)
    if len(scene.route_ahead) > 1:
        yield Arrow(scene.route_ahead, ArrowKind.PROMPT if scene.prompted else ArrowKind.TRAIL)
