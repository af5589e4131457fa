"""The judgements of a whole game: getting them, keeping them, and their summary in the panel."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from emulator.app.actions import Action, GoToPly
from emulator.app.components import Component, Context
from emulator.app.panel import move_name
from emulator.app.screen import (
    Block,
    Button,
    Buttons,
    Emphasis,
    Graph,
    GraphPoint,
    Paragraph,
    Progress,
    Style,
)
from emulator.review.background import Review
from emulator.review.judging import Judgement, accuracy_of, costliest_plies
from emulator.review.mistakes import note_mistakes
from firmware_sim.core.board import Side
from firmware_sim.core.game import Game
from firmware_sim.core.texts import COLOURS, Language, Text, plural
from firmware_sim.machine.scorecard import Practice

_PROGRESS = Text("Reviewing: {done} of {total}")
_FAILED = Text("The review has failed: {reason}")
_MISTAKES_OF, _EVERYONE = Text("Mistakes of"), Text("Everyone")
_SPOTLESS = Text("The review finds no mistake.")
_FOUND = plural("The review finds {count} mistake.", "The review finds {count} mistakes.")
_ACCURACY, _SHARE = Text("Accuracy: {sides}."), Text("{colour} {accuracy}%")
_COSTLIEST = Text("Costliest for {colour}")


@dataclass(frozen=True)
class ChooseSides(Action):
    """Chooses whose mistakes are gone through."""

    sides: frozenset[Side]


class GameReview(Component):
    """The part of `ReviewActivity` that has the game judged in the background."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.sides: frozenset[Side] = frozenset()
        """Whose mistakes are gone through."""
        self._job: Review | None = None
        self._plies_marked = 0

    def start(self) -> None:
        """Judge the game on the device. Call `close` first, if another has been judged."""
        view = self.context.device.view
        self._job = Review(view.history.whole_copy())
        self.context.device.count_as_practice(Practice.ANALYSIS)
        # Who sits at the device says nothing of who played an opened record.
        people = () if view.history.recorded_plies else view.human_sides
        self.sides = frozenset(people if len(people) == 1 else view.rules.sides)

    def close(self) -> None:
        if self._job:
            self._job.close()
        self._job, self._plies_marked = None, 0

    def tick(self, milliseconds: int) -> None:
        if not (job := self._job):
            return
        if self.is_of_this_game:
            self._mark_game(job)
        if job.failure:
            self.context.say(_FAILED.given(reason=job.failure))
        if job.failure or job.game.positions[0] is not self._on_device.positions[0]:
            self.close()

    @property
    def watched(self) -> object:
        return self._job and (len(self._job.results), self.is_busy, self.compile_progress)

    @property
    def is_busy(self) -> bool:
        return bool(self._job and not self._job.is_done)

    @property
    def compile_progress(self) -> float | None:
        return self._job.compile_progress if self._job else None

    @property
    def game(self) -> Game | None:
        """The game that is judged."""
        return self._job.game if self._job else None

    @property
    def is_of_this_game(self) -> bool:
        """Whether the game on the device is the one that is judged."""
        return bool(self.game and self.game.moves == self._on_device.moves)

    @property
    def judgements(self) -> list[Judgement]:
        """The judgements so far, for the plies that the game on the device still has."""
        found = zip(self._job.results if self._job else (), self._on_device.moves, strict=False)
        return [each for each, _ in takewhile(lambda pair: pair[0].move == pair[1], found)]

    @property
    def mistakes(self) -> dict[int, Judgement]:
        """The chosen sides' mistakes, by ply."""
        every = enumerate(self.judgements)
        return {ply: each for ply, each in every if each.is_mistake and each.mover in self.sides}

    @property
    def emphases(self) -> dict[int, Emphasis]:
        """How the move list marks each ply that is not good."""
        every = enumerate(self.judgements)
        return {ply: Emphasis[each.grade.name] for ply, each in every if each.grade}

    def overview(self, ply: int) -> tuple[Block, ...]:
        """The graph with a cursor at `ply`, and the review's progress or what it has found."""
        job, judgements, language = self._job, self.judgements, self.context.language
        if job is None or not (judgements or self.is_of_this_game):
            return ()
        done, total, sides = len(judgements), job.total, self._on_device.rules.sides
        points = (
            GraphPoint(number / total, each.lead, each.mover, each.is_mistake, GoToPly(number))
            for number, each in enumerate(judgements, 1)
        )
        graph = Graph(tuple(points), sides, cursor=min(1, ply / total))
        if job.compile_progress is not None:
            return (graph,)
        if not job.is_done:
            return graph, Progress(_PROGRESS(language, done=done, total=total), done / total)
        return graph, *_summary(judgements, sides, self.sides, language)

    @property
    def _on_device(self) -> Game:
        return self.context.device.view.history

    def _mark_game(self, job: Review) -> None:
        """Put new grades into the game as NAGs, so that they are saved. A record's own stay."""
        first, judgements = self._plies_marked, job.results[self._plies_marked :]
        self._plies_marked += len(judgements)
        nags = {ply: each.grade.nag for ply, each in enumerate(judgements, first + 1)}
        if any(nags.values()):
            note_mistakes(self.context.device.progress, job.game, judgements, self.context.player)
            game = self._on_device.copy_at(self._on_device.ply)
            for ply, nag in nags.items():
                if nag and game.nodes[ply].mark is None:
                    game.nodes[ply] = game.nodes[ply].with_mark(nag)
            self.context.device.revise(game)


def _summary(
    judgements: Sequence[Judgement],
    sides: tuple[Side, ...],
    chosen: frozenset[Side],
    language: Language,
) -> Iterator[Block]:
    """Each side's accuracy, the choice of sides, and the chosen ones' costliest moves."""
    accuracies = {side: accuracy_of(side, judgements) for side in sides}
    shares = (
        _SHARE(language, colour=COLOURS[side], accuracy=round(accuracy))
        for side, accuracy in accuracies.items()
        if accuracy is not None
    )
    count = sum(each.is_mistake and each.mover in chosen for each in judgements)
    found = (_FOUND if count else _SPOTLESS)(language, count=count)
    yield Paragraph(f"{_ACCURACY(language, sides=', '.join(shares))} {found}", Style.NOTE)
    groups = {COLOURS[side]: frozenset([side]) for side in sides} | {_EVERYONE: frozenset(sides)}
    choices = (
        Button(label(language), ChooseSides(group), group == chosen)
        for label, group in groups.items()
    )
    yield Buttons(tuple(choices), _MISTAKES_OF(language))
    for side in (side for side in sides if side in chosen and len(chosen) <= 2):
        if plies := costliest_plies(side, judgements):
            moves = (Button(_label(judgements[ply], language), GoToPly(ply + 1)) for ply in plies)
            yield Buttons(tuple(moves), _COSTLIEST(language, colour=COLOURS[side]))


def _label(judgement: Judgement, language: Language) -> str:
    name = move_name(judgement.rules, judgement.before, judgement.move, language)
    return f"{judgement.before.move_number}. {name}{judgement.grade.mark}"
