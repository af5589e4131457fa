"""Judges a game on a thread of its own, so that a front end can show how far it has got."""

import atexit
import threading
from weakref import WeakSet

from emulator.engine_host.loading import load_engine
from emulator.review.judging import Judge, Judgement
from firmware_sim.core.game import Game
from firmware_sim.search.interface import Stop

NODES = 100_000


class Review:
    def __init__(self, game: Game, first_ply: int = 0) -> None:
        """Judges the plies from `first_ply` to the present one. Nobody else may change `game`."""
        self.game = game
        self.judgements: list[Judgement] = []
        """Grows until there are `total`."""
        self.total = game.ply - first_ply
        self.failure: Exception | None = None
        self._stop = Stop()
        self._thread = threading.Thread(
            target=self._work, args=[first_ply], name="engine", daemon=True
        )
        _reviews.add(self)
        self._thread.start()

    @property
    def is_done(self) -> bool:
        return not self._thread.is_alive()

    def close(self) -> None:
        self._stop.set()

    def _work(self, first_ply: int) -> None:
        try:
            judge = Judge(load_engine(self.game.rules), NODES, self._stop)
            for judgement in judge.judge_game(self.game, first_ply):
                if self._stop.is_set():
                    return
                self.judgements.append(judgement)
        except Exception as failure:
            self.failure = failure


_reviews: WeakSet[Review] = WeakSet()


@atexit.register
def _finish_all() -> None:
    """Python must not unload compiled code under a thread that is in it."""
    for review in list(_reviews):
        review.close()
        review._thread.join()
