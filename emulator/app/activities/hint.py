"""A hint in steps, each of which gives more away: the idea, the piece, the move."""

from collections.abc import Iterator
from typing import NamedTuple

from emulator.app.actions import Action, Command, KeyDown
from emulator.app.components import Component, Context
from emulator.app.screen import Arrow, ArrowKind, Button, Caption
from emulator.review.background import NODES, BackgroundJudge
from emulator.review.judging import Judge
from firmware_sim.core.position import Move, Position
from firmware_sim.core.texts import COLOURS, Text
from firmware_sim.machine.events import Key
from firmware_sim.machine.scorecard import Practice
from firmware_sim.teaching.explainer import Explainer
from firmware_sim.teaching.findings import ScoredLine

_HINT_NODES = 5 * NODES

HINT, _MORE_HELP = Text("Hint"), Text("More help")
_SEEKING = Text("Looking for a good move.")
_PIECE = Text("Move the piece on {square}.")
THREATENS = Text("{side} threatens {motif}.")


class Clue(NamedTuple):
    """A step of a hint that comes before the move itself."""

    text: Text
    arrows: tuple[Arrow, ...] = ()


def clues(explainer: Explainer, position: Position, line: ScoredLine) -> list[Clue]:
    """The idea of a good line if it has one, and its piece if the move has one."""
    idea = [Clue(motif.theme.hint) for motif in explainer.ideas(position, line)[:1]]
    origin, *rest = line.moves[0].path
    piece = Clue(_PIECE.given(square=origin.lower()), (Arrow((origin,), ArrowKind.BETTER),))
    return [*idea, piece] if rest else idea


class Hint(Component):
    """A part of `Play`. In the window it takes over the HINT key, which alone gives the move."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._position: Position | None = None
        self._job: BackgroundJudge[tuple[list[Clue], Move]] | None = None
        self._asked = 0

    @property
    def is_possible(self) -> bool:
        view = self.context.device.view
        return view.is_entering and len(view.scene.path) < 2 and view.history.can_move()

    @property
    def is_busy(self) -> bool:
        return bool(self._job and not self._job.is_done)

    @property
    def compile_progress(self) -> float | None:
        return self._job.compile_progress if self._job else None

    @property
    def watched(self) -> object:
        return self._job, self.is_busy

    @property
    def clue(self) -> Clue | None:
        """The step on show. It makes way while a move is being entered."""
        view = self.context.device.view
        if not self._job or view.scene.path or view.scene.move or view.refusal or view.in_menu:
            return None
        found = self._job.first[0] if self._job.first else []
        return found[self._asked - 1] if self._has_clue(found) else Clue(_SEEKING)

    def caption(self) -> Caption | None:
        """The step on show, in place of the device's caption."""
        clue, language = self.clue, self.context.language
        if not (clue and self._position):
            return None
        more = Button(_MORE_HELP(language), Command.HINT)
        return Caption(clue.text(language), self._position.turn, buttons=(more,))

    def do(self, action: Action) -> bool:
        is_key = action == KeyDown(Key.HINT) and self.context.has_window
        if action == KeyDown(Key.ESC):
            self.close()
        if not ((is_key or action is Command.HINT) and self.is_possible):
            return False
        view = self.context.device.view
        if view.scene.path or view.refusal or view.remark:
            self.context.device.press("ESC")
        if not self._job:
            history = view.history.positions[: view.history.ply + 1]
            self._position = view.position
            self._job = BackgroundJudge(
                view.rules, lambda judge: _find(judge, history), _HINT_NODES
            )
        self._asked += 1
        self.context.device.count_as_practice(Practice.HINT)
        return True

    def tick(self, milliseconds: int) -> None:
        device, job = self.context.device, self._job
        if job and device.view.position is not self._position:
            self.close()
        elif job and job.failure:
            self.close()
            device.press("HINT")  # The device reports an engine that does not work.
        elif job and job.first and not self._has_clue(job.first[0]):
            self.close()
            device.show_hint(job.first[1])

    def close(self) -> None:
        if self._job:
            self._job.close()
        self._job, self._asked = None, 0

    def _has_clue(self, found: list[Clue]) -> bool:
        return self._asked <= len(found)


def _find(judge: Judge, history: list[Position]) -> Iterator[tuple[list[Clue], Move]]:
    """The clues and the move. Where the best move has no idea, the rival's threat may be one."""
    position, line = history[-1], judge.whole_line(history)
    found = clues(judge.explainer, position, line)
    if not judge.explainer.ideas(position, line) and (threat := judge.threat(history)):
        rival = COLOURS[judge.explainer.rules.side_after(position.turn)]
        found.insert(0, Clue(THREATENS.given(side=rival, motif=threat.phrase)))
    yield found, line.moves[0]
