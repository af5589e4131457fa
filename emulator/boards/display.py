"""What a board should show: its text, its lights and its clock."""

import math

from emulator.boards.conversation import Display
from emulator.boards.drivers.driver import ClockFace
from emulator.boards.orientation import Orientation
from emulator.boards.picture import changes
from emulator.device.view import View
from firmware_sim.core.board import Square
from firmware_sim.machine.scene import Situation

_NOTHING_TO_SAY = (
    Situation.CHOOSE_PIECE,
    Situation.CHOOSE_TARGET,
    Situation.IN_CHAIN,
    Situation.COMPUTER_WAITS,
    Situation.THINKING,
    Situation.SEEKING_HINT,
)


def display_of(view: View, orientation: Orientation, *, senses_pieces: bool) -> Display:
    lights = (orientation.square(view.board, at) for at in _lit_squares(view, senses_pieces))
    return Display(view.scene.text, tuple(lights), _clock_face(view, orientation))


def _lit_squares(view: View, senses_pieces: bool) -> tuple[Square, ...]:
    scene = view.scene
    if view.in_menu:
        return ()
    if view.notice.trouble:
        return view.notice.squares
    if not (senses_pieces and view.goal):
        return (scene.prompted,) if scene.prompted else scene.route_ahead
    # The pieces may be handled in any order, so all that is left to do shows at once.
    others = changes(scene.pieces, view.goal.pieces)
    return tuple(dict.fromkeys((*scene.route_ahead, *sorted(others))))


def _clock_face(view: View, orientation: Orientation) -> ClockFace:
    """The side that begins has the left half, unless the board lies turned."""
    if view.notice.trouble or view.remark or view.scene.situation not in _NOTHING_TO_SAY:
        return ClockFace(view.scene.text)
    if not view.clocks:
        return ClockFace()
    sides = view.rules.sides[:: -1 if orientation.is_turned else 1]
    seconds = tuple(math.ceil(view.clocks[side] / 1000) for side in sides)
    return ClockFace("", seconds, sides.index(view.running_clock) if view.running_clock else None)
