"""A mistake's position on a device of its own, where the player looks for a better move."""

from collections.abc import Callable

from emulator.device.device import Device
from emulator.review.background import Review
from emulator.review.judging import Judgement
from emulator.window.study.lesson import Task


class Exercise:
    def __init__(self, mistake: Judgement, set_up: Callable[[], Device]) -> None:
        self.mistake = mistake
        self.task = Task.OPEN
        self.device = set_up()
        self._set_up = set_up
        self._review: Review | None = None

    @property
    def takes_moves(self) -> bool:
        return self.task in (Task.OPEN, Task.MISSED)

    def give_up(self) -> None:
        self.task, self.device = Task.GIVEN_UP, self._set_up()

    def advance(self) -> None:
        mistake, view = self.mistake, self.device.view
        if self.takes_moves and view.position is not mistake.before:
            if view.last_move in (mistake.better, mistake.move):
                self._mark(view.last_move == mistake.better)
            else:
                self.task, self._review = (
                    Task.CHECKING,
                    Review(view.history, view.history.noted_ply - 1),
                )
        elif self.task is Task.CHECKING and self._review and self._review.is_done:
            # The engine's choice need not be the only good move.
            answer = self._review.judgements[:1]
            self._mark(any(not each.is_mistake and each.score > mistake.score for each in answer))

    def _mark(self, is_right: bool) -> None:
        self.task = Task.SOLVED if is_right else Task.MISSED
        if not is_right:
            self.device = self._set_up()
