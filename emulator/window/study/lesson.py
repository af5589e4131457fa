"""What the study has to show at one moment."""

from dataclasses import dataclass
from enum import Enum, auto

from emulator.device.view import View
from emulator.review.judging import Judgement
from emulator.window.commands import Do


class Task(Enum):
    """How far the player has got in finding a better move."""

    OPEN = auto()
    CHECKING = auto()
    MISSED = auto()
    SOLVED = auto()
    GIVEN_UP = auto()


@dataclass(frozen=True, eq=False)
class Lesson:
    game: View
    """The device's own view, whatever ply is being looked at."""
    is_looking: bool = False
    judgements: tuple[Judgement, ...] = ()
    """From the first ply, as far as they are known and belong to this game."""
    plies_in_review: int = 0
    is_judging: bool = False
    next_step: Do | None = None
    """What F9 does."""
    verdict: Judgement | None = None
    """Of the move that the board has just seen, or that the task is about."""
    task: Task | None = None
    task_ply: int = 0
    warning: Judgement | None = None
    """The coach's."""
