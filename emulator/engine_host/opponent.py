"""An outside engine that makes the computer's moves, for as long as it behaves."""

import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from itertools import pairwise

from emulator.engine_host.outsider import Outsider, UciOptions
from emulator.engine_host.uci_client import Client, UciError
from firmware_sim.core.position import PASS, Move, Position
from firmware_sim.core.rules import Rules
from firmware_sim.core.texts import Text
from firmware_sim.machine.effects import Search
from firmware_sim.search.interface import Pace, Stop

GRACE_SECONDS = 10
_SECONDS_TO_GET_READY = 120
"""It may have to compile itself."""

_MILLISECONDS_BY_LEVEL = dict(enumerate((10, 25, 50, 100, 200, 400, 750, 1500, 3000, 5000), 1))

_OTHER_GAME = Text("{name} does not play {game}; our own engine does")
_DISMISSED = Text("{cause}. The game is kept, and our own engine goes on")


class Opponent:
    def __init__(self, command: str, options: UciOptions, warn: Callable[[Text], None]) -> None:
        """Raises MalformedError or UciError unless the command answers as an engine."""
        with ExitStack() as on_failure:
            self._client = on_failure.enter_context(closing(Client(command)))
            self._outsider = Outsider(self._client, options, GRACE_SECONDS)
            on_failure.pop_all()
        self._warn = warn
        self._rules: Rules | None = None
        self._is_dismissed = False

    def name_in(self, rules: Rules) -> str | None:
        """None where our own engine plays."""
        return (
            None if self._is_dismissed or not self._outsider.plays(rules) else self._outsider.name
        )

    def move(self, search: Search, pace: Pace, stop: Stop) -> Move | None:
        """None leaves the move to our own engine, and the user has then been told why."""
        rules, is_new = search.rules, search.rules is not self._rules
        self._rules = rules
        if not self.name_in(rules):
            if is_new and not self._is_dismissed:
                self._warn(_OTHER_GAME.given(name=self._outsider.name, game=rules.name))
            return None
        try:
            if is_new or len(search.history) <= len(rules.sides):
                self._outsider.begin_game(rules, _SECONDS_TO_GET_READY)
            return self._ask(search, pace, stop)
        except UciError as error:
            if not self._is_dismissed:
                self._warn(_DISMISSED.given(cause=error.cause))
                self.close()
            return None

    def close(self) -> None:
        self._is_dismissed = True
        self._client.close()

    def _ask(self, search: Search, pace: Pace, stop: Stop) -> Move:
        rules, history = search.rules, search.history
        moves = [_move_between(rules, before, after) for before, after in pairwise(history)]
        milliseconds = _MILLISECONDS_BY_LEVEL[search.level]
        if pace.soft_deadline is not None:
            milliseconds = min(milliseconds, int(1000 * (pace.soft_deadline - time.perf_counter())))
        patience = GRACE_SECONDS + milliseconds / 1000
        limits = f"movetime {max(1, milliseconds)}"
        return self._outsider.answer(rules, history, moves, limits, patience, stop).move


def _move_between(rules: Rules, before: Position, after: Position) -> Move:
    """UCI tells of repetitions only through moves. Those onto a changed square go first."""
    moves = sorted(
        rules.legal_moves(before),
        key=lambda move: before.pieces.get(move.target) == after.pieces.get(move.target),
    )
    return next((move for move in moves if rules.play(before, move) == after), PASS)
