"""An outside engine that makes the computer's moves, for as long as it behaves."""

import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from itertools import pairwise

from emulator.engine_host.uci_client import UciEngine, UciError, UciOptions, UciProcess
from firmware_sim.core.position import PASS, Move, Position
from firmware_sim.core.rules import Rules
from firmware_sim.core.texts import Text
from firmware_sim.machine.effects import SearchRequest
from firmware_sim.search.interface import Pace, Stop

GRACE_SECONDS = 10
_SECONDS_TO_GET_READY = 120
"""It may have a large network to load."""
_SECONDS_FOR_NODES = 600

_MILLISECONDS_BY_LEVEL = dict(enumerate((10, 25, 50, 100, 200, 400, 750, 1500, 3000, 5000), 1))

_OTHER_GAME = Text("{name} does not play {game}; our own engine does")
_DISMISSED = Text("{cause}. The game is kept, and our own engine goes on")


class Opponent:
    def __init__(
        self,
        command: str,
        options: UciOptions,
        warn: Callable[[Text], None],
        nodes: int | None = None,
    ) -> None:
        """Raises MalformedError or UciError unless the command answers as an engine.

        With `nodes`, they limit its search in place of the level's time.
        """
        with ExitStack() as on_failure:
            self._process = on_failure.enter_context(closing(UciProcess(command)))
            self._engine = UciEngine(self._process, options, GRACE_SECONDS)
            on_failure.pop_all()
        self._warn, self._nodes = warn, nodes
        self._rules: Rules | None = None
        self._is_dismissed = False

    def name_in(self, rules: Rules) -> str | None:
        """The opponent's name, or None if our own engine plays this game."""
        return None if self._is_dismissed or not self._engine.plays(rules) else self._engine.name

    def move(self, search: SearchRequest, pace: Pace, stop: Stop) -> Move | None:
        """The opponent's move, or None if our own engine must move. The user is told why."""
        rules, is_new = search.rules, search.rules is not self._rules
        self._rules = rules
        if not self.name_in(rules):
            if is_new and not self._is_dismissed:
                self._warn(_OTHER_GAME.given(name=self._engine.name, game=rules.name))
            return None
        try:
            if is_new or len(search.history) <= len(rules.sides):
                self._engine.begin_game(rules, _SECONDS_TO_GET_READY, at_full_strength=False)
            return self._ask(search, pace, stop)
        except UciError as error:
            if not self._is_dismissed:
                self._warn(_DISMISSED.given(cause=error.cause))
                self.close()
            return None

    def close(self) -> None:
        self._is_dismissed = True
        self._process.close()

    def _ask(self, search: SearchRequest, pace: Pace, stop: Stop) -> Move:
        rules, history = search.rules, search.history
        moves = [_move_between(rules, before, after) for before, after in pairwise(history)]
        limits = [f"nodes {self._nodes}"] if self._nodes else []
        seconds = _SECONDS_FOR_NODES if self._nodes else _MILLISECONDS_BY_LEVEL[search.level] / 1000
        if pace.soft_deadline is not None:
            seconds = min(seconds, pace.soft_deadline - time.perf_counter())
        if pace.soft_deadline is not None or not self._nodes:
            limits.append(f"movetime {max(1, round(1000 * seconds))}")
        patience = GRACE_SECONDS + seconds
        return self._engine.answer(rules, history, moves, " ".join(limits), patience, stop).move


def _move_between(rules: Rules, before: Position, after: Position) -> Move:
    """The move that leads from one position to the next: UCI shows repetitions only by moves."""
    moves = sorted(
        rules.legal_moves(before),
        key=lambda move: before.pieces.get(move.target) == after.pieces.get(move.target),
    )
    return next((move for move in moves if rules.play(before, move) == after), PASS)
