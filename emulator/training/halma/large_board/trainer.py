"""A trainer for each network of the large boards."""

from collections.abc import Iterator
from functools import partial

from emulator.training.gating import points_against
from emulator.training.halma.large_board.selfplay import play_games, sample_for
from emulator.training.halma.learning import Learner
from emulator.training.self_play import SelfPlay
from emulator.training.trainer import Trainer
from firmware_sim.games.halma.large_board import rollouts, two_player
from firmware_sim.games.halma.large_board.grid import mirrored_features
from firmware_sim.games.halma.large_board.nnue import HIDDEN_SIZE
from firmware_sim.games.halma.variants import VARIANTS
from firmware_sim.games.halma.weights import Weights

_MAX_PLIES = 600


def self_play_for(name: str, samples_a_game: int) -> SelfPlay[Weights]:
    variant = VARIANTS[name]
    learner = Learner(
        mirrored=mirrored_features(variant),
        stones=len(variant.start().pieces),
        hidden_size=HIDDEN_SIZE,
        close_lead=2 if len(variant.sides) == 2 else 6,
    )
    return SelfPlay(
        sample=sample_for(variant),
        new_model=learner.new_model,
        weights_of=learner.quantised,
        play_games=partial(play_games, variant),
        train=learner.train,
        games_a_round=500,
        games_a_task=100,
        samples_a_game=samples_a_game,
        pool_limit=1_000_000,
        first_rate=1e-3,
        last_rate=2e-5,
    )


def _gating_points(name: str, weights: Weights, games: int) -> Iterator[float]:
    variant = VARIANTS[name]
    shipped = (two_player if len(variant.sides) == 2 else rollouts).create(variant)
    new = shipped.with_weights(weights)
    return points_against(new, shipped, games, 2 * len(variant.sides), _MAX_PLIES)


def _trainer(name: str, games: int, nodes: int, samples_a_game: int) -> Trainer[Weights]:
    return self_play_for(name, samples_a_game).trainer(
        games=games, nodes=nodes, error_unit="moves", gating_points=partial(_gating_points, name)
    )


CLASSIC2 = _trainer("classic2", games=50_000, nodes=500, samples_a_game=500)
STAR2 = _trainer("star2", games=30_000, nodes=400, samples_a_game=450)

# A rollout among several rivals costs as much as dozens of moves, so these learn from one ply.
CLASSIC4 = _trainer("classic4", games=60_000, nodes=1, samples_a_game=350)
STAR3 = _trainer("star3", games=160_000, nodes=1, samples_a_game=250)
STAR6 = _trainer("star6", games=40_000, nodes=1, samples_a_game=300)
