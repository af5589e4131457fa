"""An exercise of the review: the position before a mistake, in which to find a better move."""

from collections.abc import Callable
from enum import Enum, auto

from emulator.app.components import Context
from emulator.app.move_input import MoveInput
from emulator.device.device import Device
from emulator.review.background import Review
from emulator.review.judging import Judgement


class Stage(Enum):
    """How far the player has got."""

    OPEN = auto()
    CHECKING = auto()
    MISSED = auto()
    SOLVED = auto()
    """With a good move other than the engine's."""
    FOUND_BEST = auto()
    GIVEN_UP = auto()


class Exercise:
    def __init__(self, context: Context, mistake: Judgement, set_up: Callable[[], Device]) -> None:
        """`set_up` returns a fresh replica that stands before the mistake."""
        self.mistake = mistake
        self._context = context
        self._set_up = set_up
        self._review: Review | None = None
        self.stage = Stage.OPEN
        self.device = set_up()
        self.input = MoveInput(context, self.device)

    @property
    def takes_moves(self) -> bool:
        return self.stage in (Stage.OPEN, Stage.MISSED)

    def give_up(self) -> None:
        self._start_over(Stage.GIVEN_UP)

    def tick(self) -> None:
        mistake, view = self.mistake, self.device.view
        if self.takes_moves and view.position is not mistake.before:
            if view.last_move == mistake.move:
                self._start_over(Stage.MISSED)
            elif mistake.better and view.position == view.rules.play(
                mistake.before, mistake.better
            ):
                self.stage = Stage.FOUND_BEST
            else:
                self.stage = Stage.CHECKING
                self._review = Review(view.history, view.history.noted_ply - 1)
        elif self.stage is Stage.CHECKING and self._review and self._review.is_done:
            # The engine's choice need not be the only good move.
            answer = self._review.judgements[:1]
            if any(not each.is_mistake and each.score > mistake.score for each in answer):
                self.stage = Stage.SOLVED
            else:
                self._start_over(Stage.MISSED)

    def _start_over(self, stage: Stage) -> None:
        self.stage, self.device = stage, self._set_up()
        self.input = MoveInput(self._context, self.device)
