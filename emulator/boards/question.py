"""What the device is waiting for, as far as pieces on a board can answer it."""

from dataclasses import dataclass
from typing import Self

from emulator.device.view import View
from firmware_sim.core.position import Move, Path, Position
from firmware_sim.machine.scene import Situation

_PROMPTS = (Situation.COMPUTER_MOVE, Situation.TAKE_BACK, Situation.REPLAY)
_PAST_THE_PATH = (Situation.CHOOSING, Situation.OWN_MOVE)


@dataclass(frozen=True, slots=True)
class Question:
    """It differs whenever the same picture could mean something new."""

    position: Position
    dictated: Move | None
    """The move on the display, reversed if it is being taken back."""
    is_players_move: bool
    is_setting_up: bool
    in_menu: bool

    @classmethod
    def of(cls, view: View) -> Self:
        situation, move = view.scene.situation, view.scene.move
        if move and situation is Situation.TAKE_BACK:
            move = Move(move.path[::-1])
        return cls(
            view.position,
            dictated=move if situation in _PROMPTS else None,
            is_players_move=view.is_entering or situation in _PAST_THE_PATH,
            is_setting_up=view.is_setting_up,
            in_menu=view.in_menu,
        )


def pressed_path(view: View) -> Path:
    """How much of a move's path has been pressed, also once the LCD has gone on to a rook."""
    scene = view.scene
    if move := scene.move if scene.situation in _PAST_THE_PATH else Question.of(view).dictated:
        return scene.path if scene.route == move.path else move.path
    return scene.path
