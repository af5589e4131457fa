"""An exercise of the review: the position before a mistake, in which to find a better move."""

from collections.abc import Callable
from enum import Enum, auto

from emulator.app.activities.hint import Clue, clues
from emulator.app.components import Context
from emulator.app.move_input import MoveInput
from emulator.device.device import Device
from emulator.review.background import Review
from emulator.review.judging import Judgement
from firmware_sim.teaching.explainer import explainer_for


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
    """A mistake, and the player's tries at a better move on a replica of the device."""

    def __init__(self, context: Context, mistake: Judgement, set_up: Callable[[], Device]) -> None:
        """`set_up` returns a fresh replica that stands before the mistake."""
        self.mistake = mistake
        self._context = context
        self._set_up = set_up
        self._review: Review | None = None
        self._clues = clues(explainer_for(mistake.rules), mistake.before, mistake.best)
        self.device: Device
        self._start_over(Stage.OPEN)

    @property
    def takes_moves(self) -> bool:
        return self.stage in (Stage.OPEN, Stage.MISSED)

    def hint(self) -> None:
        """Show the next clue, and after the last one the answer."""
        if self._clues:
            self._start_over(Stage.OPEN, clue=self._clues.pop(0))
        else:
            self.give_up()

    def give_up(self) -> None:
        self._start_over(Stage.GIVEN_UP)

    def tick(self) -> None:
        mistake, view = self.mistake, self.device.view
        if self.takes_moves and view.position is not mistake.before:
            reached = view.history.positions[view.history.noted_ply]
            if reached == view.rules.play(mistake.before, mistake.move):
                self._start_over(Stage.MISSED, wrong_answer=mistake)
            elif reached == view.rules.play(mistake.before, mistake.best.moves[0]):
                self.stage = Stage.FOUND_BEST
            else:
                self.stage = Stage.CHECKING
                self._review = Review(view.history, view.history.noted_ply - 1)
        elif self.stage is Stage.CHECKING and self._review and self._review.is_done:
            # The engine's choice need not be the only good move.
            answer = self._review.first
            if answer and not answer.is_mistake and answer.score > mistake.score:
                self.stage = Stage.SOLVED
            else:
                self._start_over(
                    Stage.MISSED, wrong_answer=answer if answer and answer.grade else None
                )

    def _start_over(
        self, stage: Stage, *, wrong_answer: Judgement | None = None, clue: Clue | None = None
    ) -> None:
        self.stage, self.wrong_answer, self.clue = stage, wrong_answer, clue
        self.device = self._set_up()
        self.input = MoveInput(self._context, self.device)
