"""Runs a judge on a thread of its own, so that a front end can show how far it has got."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Generic, TypeVar

from emulator.engine_host.background import EngineLoader, start_engine_thread
from emulator.review.judging import Judge, Judgement
from firmware_sim.core.game import Game
from firmware_sim.core.rules import Rules
from firmware_sim.search.interface import Stop

NODES = 100_000
"""For each search of the window's review and of the coach."""

_TABLE_MEGABYTES = 8
"""Enough for searches this short. Several judges may be at work beside the game's own engine."""

_Result = TypeVar("_Result")


class BackgroundJudge(Generic[_Result]):
    """Loads an engine, and collects what `work` yields with a judge that uses it."""

    def __init__(
        self, rules: Rules, work: Callable[[Judge], Iterable[_Result]], nodes: int = NODES
    ) -> None:
        self.results: list[_Result] = []
        self.failure: Exception | None = None
        self._stop = Stop()
        self._loader: EngineLoader | None = EngineLoader(
            rules, lambda engine: engine.resize_table(_TABLE_MEGABYTES)
        )
        self._thread = start_engine_thread(
            partial(self._run, self._loader, work, nodes), self.close
        )

    @property
    def is_done(self) -> bool:
        return not self._thread.is_alive()

    @property
    def first(self) -> _Result | None:
        """The first result, once there is one."""
        return self.results[0] if self.results else None

    @property
    def compile_progress(self) -> float | None:
        """From 0 to 1 while it waits for the engine to be compiled, and otherwise None."""
        loader = self._loader
        return loader.progress if loader and not self._stop.is_set() else None

    def close(self) -> None:
        """Stop the work. No further result is added."""
        self._stop.set()

    def _run(
        self, loader: EngineLoader, work: Callable[[Judge], Iterable[_Result]], nodes: int
    ) -> None:
        try:
            engine = loader.wait(self._stop)
            for result in work(Judge(engine, nodes, self._stop)) if engine else ():
                if self._stop.is_set():
                    return
                self.results.append(result)
        except Exception as failure:
            self.failure = failure
        finally:
            loader.cancel()
            self._loader = None  # Its engine's tables are large.


class Review(BackgroundJudge[Judgement]):
    """Judges the plies of a game from `first_ply` to the present one. Nobody may change `game`."""

    def __init__(self, game: Game, first_ply: int = 0) -> None:
        self.game = game
        self.total = game.ply - first_ply
        super().__init__(game.rules, lambda judge: judge.judge_game(game, first_ply))
