"""The settings of the 8×8 trainer."""

from collections.abc import Iterator

import numpy as np

from emulator.training.gating import points_against
from emulator.training.halma.learning import Learner
from emulator.training.halma.small_board.selfplay import SAMPLE, play_games
from emulator.training.self_play import SelfPlay
from firmware_sim.games.halma.small_board.engine import SmallBoardEngine
from firmware_sim.games.halma.small_board.geometry import STAGES, STONES
from firmware_sim.games.halma.small_board.workspace import HIDDEN_SIZE
from firmware_sim.games.halma.variants import HALMA
from firmware_sim.games.halma.weights import Weights, shipped_weights

_IN_THE_LONG_DIAGONAL = (
    np.arange(STAGES * 128).reshape(-1, 8, 8).transpose(0, 2, 1).reshape(STAGES, 2, 64)
)

LEARNER = Learner(
    mirrored=_IN_THE_LONG_DIAGONAL,
    stones=2 * STONES,
    hidden_size=HIDDEN_SIZE,
    close_lead=1,
    shared_rows=128,
    batch=2048,
)
SELF_PLAY = SelfPlay(
    sample=SAMPLE,
    new_model=LEARNER.new_model,
    weights_of=LEARNER.quantised,
    play_games=play_games,
    train=LEARNER.train,
    games_a_round=4_000,
    games_a_task=250,
    samples_a_game=300,  # A game has about 50 positions, so each is learnt from about six times.
    pool_limit=10_000_000,
    first_rate=1.2e-3,
    last_rate=2e-5,
)


def gating_points(weights: Weights, games: int) -> Iterator[float]:
    new, shipped = (
        SmallBoardEngine(HALMA, weights),
        SmallBoardEngine(HALMA, shipped_weights("halma")),
    )
    return points_against(new, shipped, games)


TRAINER = SELF_PLAY.trainer(
    games=1_200_000,
    nodes=1000,
    error_unit="moves",
    gating_points=gating_points,
)
