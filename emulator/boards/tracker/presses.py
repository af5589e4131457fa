"""Enters on the device what was recognised on the board, by presses that never buzz."""

from collections import Counter

from emulator.boards.tracker.recognition import Expectation, MoveBegun, MoveMade, pressed_path
from emulator.boards.tracker.sensing import SensedPosition, could_be
from emulator.device.device import Device
from emulator.device.view import View
from firmware_sim.core.position import Move, Path, Piece, Pieces
from firmware_sim.machine.events import Arranged, Key
from firmware_sim.machine.scene import Situation


def finish_move(device: Device, made: MoveMade, sensed: SensedPosition) -> None:
    """Press what is left of a move. A chain that could go on stays open unless it is confirmed."""
    view, move = device.view, made.moves[0]
    if Expectation.of(view).prompted:
        _press(device, Key.E)
    elif _is_computers_own(view, move):
        _press(device, *[Key.ESC] * bool(pressed_path(view)), Key.UP, Key.E)
    else:
        was_put_down_again = pressed_path(view) == move.path and move.target in sensed.touched
        _press_along(device, move.path)
        if device.view.move_if_stopped and (made.is_answered or was_put_down_again):
            _press(device, move.target)
        if device.view.scene.situation is Situation.CHOOSING and len(made.moves) == 1:
            while device.view.scene.move != move:
                _press(device, Key.DOWN)
            _press(device, Key.E)
        if device.view.scene.situation is Situation.OWN_MOVE:
            _press(device, Key.E)


def follow_move(device: Device, begun: MoveBegun) -> None:
    """Let the LCD keep up with the piece, but leave out the press that would end the move."""
    view, ((move, after), path) = device.view, begun
    is_prompted = Expectation.of(view).prompted
    asks_more = len(view.rules.presses(view.position, after, move.path)) > len(move.path)
    if path == move.path and not (asks_more or (move.choice and not is_prompted)):
        path = path[:-1]
    # A press would take a hint away while it is being followed.
    shown = pressed_path(view) or (() if is_prompted else view.scene.route[:1])
    if path != shown[: len(path)]:
        _press_along(device, path)


def cancel_move(device: Device) -> None:
    """Cancel a begun move. Not a take-back or a replay, which ESC would call off altogether."""
    view = device.view
    if pressed_path(view) and view.scene.situation not in (Situation.TAKE_BACK, Situation.REPLAY):
        _press(device, Key.ESC)


def copy_set_up(device: Device, sensed: SensedPosition) -> None:
    """In set-up, make the pieces on the display follow those on the board."""
    view = device.view
    if not (differing := sensed.differences(view.scene.pieces)):
        return
    pieces: Pieces = {at: piece for at, piece in view.scene.pieces.items() if at not in differing}
    for square in sorted(differing & sensed.pieces.keys()):
        piece = _identified(view, sensed.pieces[square], pieces)
        pieces = view.rules.with_piece(pieces, square, piece)
    device.rearrange(Arranged(pieces))


def _identified(view: View, seen: Piece, placed: Pieces) -> Piece:
    """The piece that a sensed one stands for: the only one missing, or else the one on show."""
    on_show = view.scene.piece or seen
    missing = Counter(view.position.pieces.values()) - Counter(placed.values())
    fitting = [piece for piece in missing if could_be(seen, piece)]
    has_chosen_kind = on_show.kind != next(iter(view.rules.wording.kinds))
    if len(fitting) == 1 and not has_chosen_kind:
        return fitting[0]
    return Piece(seen.side or on_show.side, seen.kind or on_show.kind)


def _is_computers_own(view: View, move: Move) -> bool:
    """Whether this is the computer's move again after a take-back, which keeps it its side."""
    again = view.history.next_move
    if again is None or view.position.turn in view.human_sides:
        return False
    return (again.origin, again.target, again.choice) == (move.origin, move.target, move.choice)


def _press_along(device: Device, path: Path) -> None:
    pressed = pressed_path(device.view)
    if pressed == path[: len(pressed)]:
        _press(device, *path[len(pressed) :])
    else:
        _press(device, Key.ESC, *path)


def _press(device: Device, *presses: Key | str) -> None:
    if presses:
        device.press(*(each.name if isinstance(each, Key) else each for each in presses))
