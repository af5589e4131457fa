"""Turns clicks, drags and typed moves into presses on a device."""

import re
from contextlib import suppress
from dataclasses import dataclass

from emulator.app.actions import (
    Action,
    EnterWord,
    KeyDown,
    KeyUp,
    PointerDown,
    PointerUp,
    Press,
)
from emulator.app.components import Context
from emulator.device.device import Device
from emulator.device.keypad import KEY_NAMES
from emulator.device.view import View
from firmware_sim.core.board import Square
from firmware_sim.core.errors import InputError, MalformedError
from firmware_sim.core.position import Move, Piece
from firmware_sim.core.texts import Text
from firmware_sim.core.typed_text import quoted
from firmware_sim.machine.events import Key
from firmware_sim.machine.modes.set_up import SetUpCommand

_DOUBLE_CLICK_MS = 300

_NO_SQUARE_OR_MOVE = Text("it is neither a square on this board nor a move")
_PROMPT_FIRST = Text("the blinking move comes first, and E makes it")
_CANNOT_PLAY = Text("Cannot play {word}: {reason}.")


@dataclass(frozen=True)
class PickPiece(Action):
    """Chooses what a pawn is promoted to, or what set-up puts on the board."""

    piece: Piece


@dataclass(frozen=True)
class EndSetUp(Action):
    command: SetUpCommand
    piece: Piece | None = None
    """For `READY`: a piece of the side that is to move."""


class MoveInput:
    """Enters moves on one device.

    A click is a press, and a drag is a whole move. With the marks on, a click can be several.
    """

    def __init__(self, context: Context, device: Device) -> None:
        self._context = context
        self._device = device
        self._held: Square | None = None
        self._press_is_due = False
        self._has_picked_piece = False
        self._last_moving_click: tuple[Square, int] | None = None

    @property
    def is_stamping(self) -> bool:
        """Whether set-up has a piece from the tray, which each click puts on the board."""
        self._has_picked_piece &= self._device.view.is_setting_up
        return self._has_picked_piece

    def is_double_click(self, action: Action) -> bool:
        """Whether this repeats the click that has just made a move, and so must not count."""
        if not (isinstance(action, PointerDown) and self._last_moving_click):
            return False
        square, when = self._last_moving_click
        return action.square == square and self._context.now_ms - when < _DOUBLE_CLICK_MS

    def do(self, action: Action) -> bool:
        """Obey an action on the board or the keys. Returns False for any other."""
        device = self._device
        match action:
            case Press(name):
                device.press(name)
            case KeyDown(key):
                device.hold(key.name)
            case KeyUp(key):
                device.release(key.name)
            case PointerDown(square):
                if square in device.view.board and not self.is_double_click(action):
                    before = device.view.position
                    self._pointer_down(square)
                    has_moved = device.view.position is not before
                    self._last_moving_click = (square, self._context.now_ms) if has_moved else None
            case PointerUp(square):
                self._pointer_up(square)
            case EnterWord(word):
                self._enter(word)
            case PickPiece(piece):
                device.pick_piece(piece)
                self._has_picked_piece = device.view.is_setting_up
            case EndSetUp(command, piece) if device.view.is_setting_up:
                if piece:
                    device.pick_piece(piece)
                device.give_command(command)
            case _:
                return False
        return True

    def _pointer_down(self, square: Square) -> None:
        device, view = self._device, self._device.view
        self._let_go()
        in_hand = view.scene.path[-1:]
        is_aside = view.is_entering and in_hand and square not in (*in_hand, *view.next_landings)
        if is_aside and self._context.preferences.marks:
            target = _castling_target(view, in_hand[0], square) or square
            if target in view.targets:
                device.drag(in_hand[0], target)
                return
            if can_carry(view, square):
                device.press("ESC")
        self._held = square
        # With a piece in hand, the press would end or spoil the move, but a drag may follow.
        self._press_is_due = bool(device.view.scene.path) and can_carry(device.view, square)
        if not self._press_is_due:
            device.hold(square)

    def _pointer_up(self, target: Square | None) -> None:
        device, origin = self._device, self._held
        self._let_go()
        if origin is None or target is None or target not in device.view.board:
            return
        if target != origin:
            if can_carry(device.view, origin):
                device.drag(origin, _castling_target(device.view, origin, target) or target)
            return
        if self._press_is_due and can_carry(device.view, origin):
            device.press(origin)
        if self.is_stamping:
            scene = device.view.scene
            there, picked = scene.pieces.get(origin), scene.piece
            is_same = there and picked and Piece(there.side or picked.side, there.kind) == picked
            device.press("ESC" if is_same else "E")

    def _let_go(self) -> None:
        if self._held:
            self._device.release(self._held)
        self._held = None

    def _enter(self, word: str) -> None:
        """Obey a typed word.

        A square is a press, unless it would buzz and is a whole move, as `e4` is in chess.
        """
        device, view = self._device, self._device.view
        is_square = word.upper() in view.board
        if is_square and (view.scene.path or not view.is_entering or can_carry(view, word.upper())):
            device.press(word)
            return
        try:
            move, is_whole = typed_move(view, word)
            if is_square and len(move.path) == 1:
                device.press(word)
            elif is_whole:
                device.play(move)
            else:
                device.drag(move.origin, move.target)
        except InputError as error:
            if is_square:
                device.press(word)
            else:
                reason = _PROMPT_FIRST if view.scene.prompted else error.cause
                self._context.say(_CANNOT_PLAY.given(word=quoted(word), reason=reason))


def key_of(action: Action) -> Key | None:
    """The device's key that this action presses, if any."""
    if isinstance(action, Press):
        return KEY_NAMES.get(action.name.upper())
    return action.key if isinstance(action, KeyDown) else None


def can_carry(view: View, square: Square) -> bool:
    """Whether the piece on this square can be dragged."""
    piece = view.scene.pieces.get(square)
    if piece is None or view.in_menu:
        return False
    if view.is_entering:
        return piece.side is view.scene.turn
    return view.is_setting_up or square in (*view.scene.path[-1:], *view.scene.route_ahead[:1])


def move_between(view: View, origin: Square, target: Square) -> Move | None:
    """The legal move that dragging a piece like this means. A pawn becomes a queen."""
    piece = view.position.pieces.get(origin)
    if piece is None or piece.side is not view.position.turn:
        return None
    target = _castling_target(view, origin, target) or target
    moves = view.rules.completions(view.position, (origin,))
    return next((move for move in moves if move.target == target), None)


def typed_move(view: View, word: str) -> tuple[Move, bool]:
    """The legal move that a word in the game's notation means, and whether the word is whole.

    It is not if it lacks only a promotion's piece. Raises `InputError` if it is no legal move.
    """
    dialect, position = view.rules.dialect, view.position
    if not re.fullmatch(dialect.move_pattern, word, re.IGNORECASE):
        raise MalformedError(_NO_SQUARE_OR_MOVE)
    try:
        return dialect.parse_move(position, word), True
    except InputError:
        for choice in {move.choice for move in view.rules.legal_moves(position)} - {""}:
            with suppress(InputError):
                return dialect.parse_move(position, word + choice), False
        raise


def _castling_target(view: View, origin: Square, other: Square) -> Square | None:
    """Where the piece on `origin` goes in a move that also moves its side's piece on `other`."""
    position, rules = view.position, view.rules
    own = position.squares_of(position.turn)
    if not (view.is_entering and origin != other and origin in own and other in own):
        return None
    moves = rules.completions(position, (origin,))
    return next((m.target for m in moves if other not in rules.play(position, m).pieces), None)
