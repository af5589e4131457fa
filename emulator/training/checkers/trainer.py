"""The settings of the checkers trainer."""

from collections.abc import Iterator

import numpy as np

from emulator.training.checkers.learning import new_model, quantised, train
from emulator.training.checkers.selfplay import SAMPLE, Samples, play_games
from emulator.training.gating import points_against
from emulator.training.self_play import SelfPlay
from firmware_sim.games.checkers.engine.engine import CheckersEngine
from firmware_sim.games.checkers.engine.weights import Weights, shipped_weights
from firmware_sim.games.checkers.rules import Checkers


def _play_games(weights: Weights | None, games: int, nodes: int, seed: int) -> Samples:
    """Self-play's samples. Until the network has learnt something, material alone counts."""
    blank = np.zeros_like(new_model(np.random.default_rng(seed)))
    return play_games(weights or quantised(blank), games, nodes, seed)


def _gating_points(weights: Weights, games: int) -> Iterator[float]:
    new, shipped = (CheckersEngine(Checkers(), each) for each in (weights, shipped_weights()))
    return points_against(new, shipped, games)


SELF_PLAY = SelfPlay(
    sample=SAMPLE,
    new_model=new_model,
    weights_of=quantised,
    play_games=_play_games,
    train=train,
    games_a_round=1_000,
    games_a_task=250,
    samples_a_game=700,
    pool_limit=4_000_000,
    first_rate=2e-3,
    last_rate=2e-5,
)

TRAINER = SELF_PLAY.trainer(
    games=100_000,
    nodes=50,
    error_unit="of a win",
    gating_points=_gating_points,
)
