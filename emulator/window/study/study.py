"""Other plies are shown on a replica of the device, so that looking changes nothing."""

from functools import partial
from itertools import takewhile

from emulator.device.device import Device
from emulator.review.background import Review
from emulator.review.judging import Judgement
from emulator.window.commands import Do
from emulator.window.study.coach import Coach
from emulator.window.study.exercise import Exercise
from emulator.window.study.lesson import Lesson
from firmware_sim.core.game import Game
from firmware_sim.core.position import Position


class Study:
    def __init__(self, device: Device) -> None:
        self.coach = Coach(device)
        self.exercise: Exercise | None = None
        self._device = device
        self._replica: Device | None = None
        self._visited: tuple[int, Position] | None = None
        self._review: Review | None = None
        self._retried_ply: int | None = None
        self._lesson = Lesson(device.view)
        self._lesson_for: object = None

    @property
    def shown(self) -> Device:
        return self.exercise.device if self.exercise else self._replica or self._device

    @property
    def is_looking(self) -> bool:
        return self._visited is not None

    # Looking

    def look_at(self, ply: int) -> None:
        game = self._game
        ply = min(ply, len(game.moves))
        while ply < len(game.moves) and not game.moves[ply].path:
            ply += 1  # Nobody is to move before a pass.
        self.back_to_game()
        if ply != game.ply:
            self._visited, self._replica = (ply, game.positions[ply]), self._device.replica(ply)

    def step(self, forward: bool) -> None:
        game = self._game.copy_at(self._visited[0] if self._visited else self._game.ply)
        (game.replay if forward else game.take_back)()
        self.look_at(game.ply)

    def back_to_game(self) -> None:
        self._visited = self._replica = self.exercise = None

    # The review

    def review(self) -> None:
        self._close_review()
        self._review = Review(self._game.whole_copy())

    def next_mistake(self) -> None:
        """The one after the ply on show, or else the first."""
        after = self._visited[0] - (self.exercise is None) if self._visited else -1
        if mistakes := self._mistakes():
            ply = next((ply for ply in mistakes if ply > after), min(mistakes))
            self._visited = ply, self._game.positions[ply]
            self.exercise = Exercise(mistakes[ply], partial(self._device.replica, ply))

    def try_again(self) -> None:
        """From the ply on show, or from before it if its move could have been better."""
        game, verdict = self.shown.view.history, self.lesson.verdict
        if self.exercise and self._visited:
            ply = self._visited[0]
        else:
            ply = game.noted_ply - 1 if verdict and verdict.better else game.ply
        if self._retried_ply is None or not self._has_left_review:
            self._retried_ply = ply
        self.back_to_game()
        self._device.go_on_from(self._game, ply)

    def back_to_review(self) -> None:
        if self._review and self._retried_ply is not None:
            self._device.go_on_from(self._review.game, self._review.game.ply)
            self.look_at(self._retried_ply + 1)
            self._retried_ply = None

    # Time

    def advance(self, milliseconds: int) -> Exception | None:
        """Returns why the review has broken down, if it has."""
        positions = self._game.positions
        if self._visited:
            ply, position = self._visited
            if ply >= len(positions) or positions[ply] is not position:
                self.back_to_game()
        if self.is_looking:
            self.shown.tick(milliseconds)
        if self.exercise:
            self.exercise.advance()
        self.coach.advance()
        failure = self._review.failure if self._review else None
        if failure or (self._review and self._review.game.positions[0] is not positions[0]):
            self._close_review()
        return failure

    @property
    def lesson(self) -> Lesson:
        """The same object until something changes."""
        review, task = self._review, self.exercise.task if self.exercise else None
        is_judging = bool(review and not review.is_done)
        progress = review and (review, len(review.judgements), is_judging)
        facts = self._game, self.shown.view.history, progress, task, self.coach.warning
        if facts != self._lesson_for:
            judgements = self._judgements()
            self._lesson_for = facts
            self._lesson = Lesson(
                self._device.view,
                self.is_looking,
                judgements,
                plies_in_review=review.total if review else 0,
                is_judging=is_judging,
                next_step=self._next_step(),
                verdict=self._verdict(judgements),
                task=task,
                task_ply=self._visited[0] if self._visited else 0,
                warning=self.coach.warning,
            )
        return self._lesson

    @property
    def _game(self) -> Game:
        return self._device.view.history

    @property
    def _has_left_review(self) -> bool:
        return bool(self._review and self._review.game.moves != self._game.moves)

    def _judgements(self) -> tuple[Judgement, ...]:
        found = zip(self._review.judgements if self._review else (), self._game.moves, strict=False)
        return tuple(each for each, _ in takewhile(lambda pair: pair[0].move == pair[1], found))

    def _mistakes(self) -> dict[int, Judgement]:
        """The people's, if they have made any."""
        every = {ply: each for ply, each in enumerate(self._judgements()) if each.is_mistake}
        humans = self._device.view.human_sides
        return {ply: each for ply, each in every.items() if each.mover in humans} or every

    def _verdict(self, judgements: tuple[Judgement, ...]) -> Judgement | None:
        if self.exercise:
            return self.exercise.mistake
        view = self.shown.view
        is_wanted = (self.is_looking or view.outcome) and view.history.noted_ply
        return next(iter(judgements[view.history.noted_ply - 1 :]), None) if is_wanted else None

    def _next_step(self) -> Do | None:
        if self._review and not self._has_left_review:
            return Do.NEXT_MISTAKE if self._mistakes() else None
        if self._review and self._retried_ply is not None and not self._device.view.outcome:
            return Do.BACK_TO_REVIEW
        return Do.REVIEW if self._game.moves else None

    def _close_review(self) -> None:
        if self._review:
            self._review.close()
        self._review = self._retried_ply = None
