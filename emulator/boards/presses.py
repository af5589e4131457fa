"""From what a picture means to the presses that say the same. None of them buzzes."""

from emulator.boards.picture import Picture
from emulator.boards.question import Question, pressed_path
from emulator.boards.reading import Begun, Made
from emulator.device.device import Device
from emulator.device.view import View
from firmware_sim.core.position import Move, Path
from firmware_sim.machine.events import Key
from firmware_sim.machine.scene import Situation


def finish(device: Device, made: Made, picture: Picture) -> None:
    view, move = device.view, made.moves[0]
    if Question.of(view).dictated:
        _press(device, Key.E)
    elif _is_computers_own(view, move):
        _press(device, *[Key.ESC] * bool(pressed_path(view)), Key.UP, Key.E)
    else:
        was_put_down_again = pressed_path(view) == move.path and move.target in picture.touched
        _press_along(device, move.path)
        if device.view.stop and (made.is_answered or was_put_down_again):
            _press(device, move.target)
        if device.view.scene.situation is Situation.CHOOSING and len(made.moves) == 1:
            while device.view.scene.move != move:
                _press(device, Key.DOWN)
            _press(device, Key.E)
        if device.view.scene.situation is Situation.OWN_MOVE:
            _press(device, Key.E)


def follow(device: Device, begun: Begun) -> None:
    """Let the LCD keep up with the piece, but leave the press that would end the move."""
    view, ((move, after), path) = device.view, begun
    is_dictated = Question.of(view).dictated
    asks_more = len(view.rules.presses(view.position, after, move.path)) > len(move.path)
    if path == move.path and not (asks_more or (move.choice and not is_dictated)):
        path = path[:-1]
    # A press would take a hint away while it is being followed.
    shown = pressed_path(view) or (() if is_dictated else view.scene.route[:1])
    if path != shown[: len(path)]:
        _press_along(device, path)


def give_up(device: Device) -> None:
    """The pieces are back where they stood. ESC would also call off a take-back or a replay."""
    view = device.view
    if pressed_path(view) and view.scene.situation not in (Situation.TAKE_BACK, Situation.REPLAY):
        _press(device, Key.ESC)


def _is_computers_own(view: View, move: Move) -> bool:
    """To make the computer's move again after putting it back is not to take over its side."""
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
