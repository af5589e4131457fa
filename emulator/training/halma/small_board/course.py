from collections.abc import Iterator

import numpy as np

from emulator.training.halma.learning import Learner
from emulator.training.halma.small_board.selfplay import SAMPLE, play_games
from emulator.training.rounds import Rounds
from emulator.training.trial import points_against
from firmware_sim.games.halma.layer import Weights
from firmware_sim.games.halma.small_board.engine import SmallBoardEngine
from firmware_sim.games.halma.small_board.geometry import STONES
from firmware_sim.games.halma.small_board.weights import UNITS, shipped_weights
from firmware_sim.games.halma.variants import HALMA

_IN_THE_LONG_DIAGONAL = np.arange(128).reshape(2, 8, 8).transpose(0, 2, 1).reshape(2, 64)

LEARNER = Learner(mirrored=_IN_THE_LONG_DIAGONAL, stones=2 * STONES, units=UNITS, close_lead=1)
ROUNDS = Rounds(
    sample=SAMPLE,
    new_model=LEARNER.new_model,
    weights_of=LEARNER.quantised,
    play_games=play_games,
    learnt=LEARNER.learnt,
    games_a_round=4_000,
    games_a_task=250,
    lessons_a_game=300,  # A game has about 50 positions, so each is learnt from about six times.
    pool_limit=12_000_000,
    first_rate=1.5e-3,
    last_rate=2e-5,
)


def trial_points(weights: Weights, games: int) -> Iterator[float]:
    new, shipped = SmallBoardEngine(HALMA, weights), SmallBoardEngine(HALMA, shipped_weights())
    return points_against(new, shipped, games)


COURSE = ROUNDS.course(
    games=1_200_000,
    nodes=1000,
    error_unit="moves",
    trial_points=trial_points,
)
