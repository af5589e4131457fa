"""The settings of the Reversi trainer."""

from collections.abc import Iterator

from emulator.training.gating import points_against
from emulator.training.reversi.learning import new_model, quantised, train
from emulator.training.reversi.selfplay import SAMPLE, play_games
from emulator.training.self_play import SelfPlay
from firmware_sim.games.reversi.engine.engine import ReversiEngine
from firmware_sim.games.reversi.engine.weights import Weights, shipped_weights
from firmware_sim.games.reversi.rules import Reversi

SELF_PLAY = SelfPlay(
    sample=SAMPLE,
    new_model=new_model,
    weights_of=quantised,
    play_games=play_games,
    train=train,
    games_a_round=1_000,
    games_a_task=500,
    samples_a_game=300,
    pool_limit=12_000_000,
    first_rate=0.02,
    last_rate=0.002,
)


def gating_points(weights: Weights, games: int) -> Iterator[float]:
    new, shipped = (ReversiEngine(Reversi(), each) for each in (weights, shipped_weights()))
    return points_against(new, shipped, games, opening_plies=8)


TRAINER = SELF_PLAY.trainer(
    games=160_000,
    nodes=45,
    error_unit="discs",
    gating_points=gating_points,
)
