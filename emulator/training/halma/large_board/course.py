"""A course for each network of the larger boards."""

from collections.abc import Iterator
from functools import partial

from emulator.training.course import Course
from emulator.training.halma.large_board.selfplay import play_games, sample_for
from emulator.training.halma.learning import Learner
from emulator.training.rounds import Rounds
from emulator.training.trial import points_against
from firmware_sim.games.halma.large_board import crowd, duel
from firmware_sim.games.halma.large_board.network import UNITS
from firmware_sim.games.halma.large_board.views import mirrored_inputs
from firmware_sim.games.halma.layer import Weights
from firmware_sim.games.halma.variants import VARIANTS

_MAX_PLIES = 600


def rounds_for(name: str, lessons_a_game: int) -> Rounds[Weights]:
    table = VARIANTS[name]
    learner = Learner(
        mirrored=mirrored_inputs(table),
        stones=len(table.start().pieces),
        units=UNITS,
        close_lead=2 if len(table.sides) == 2 else 6,
    )
    return Rounds(
        sample=sample_for(table),
        new_model=learner.new_model,
        weights_of=learner.quantised,
        play_games=partial(play_games, table),
        learnt=learner.learnt,
        games_a_round=500,
        games_a_task=100,
        lessons_a_game=lessons_a_game,
        pool_limit=1_000_000,
        first_rate=1e-3,
        last_rate=2e-5,
    )


def _trial_points(name: str, weights: Weights, games: int) -> Iterator[float]:
    table = VARIANTS[name]
    shipped = (duel if len(table.sides) == 2 else crowd).create(table)
    new = shipped.with_weights(weights)
    return points_against(new, shipped, games, 2 * len(table.sides), _MAX_PLIES)


def _course(name: str, games: int, nodes: int, lessons_a_game: int) -> Course[Weights]:
    return rounds_for(name, lessons_a_game).course(
        games=games, nodes=nodes, error_unit="moves", trial_points=partial(_trial_points, name)
    )


CLASSIC2 = _course("classic2", games=50_000, nodes=500, lessons_a_game=500)
STAR2 = _course("star2", games=30_000, nodes=400, lessons_a_game=450)

# A trial of several rivals costs as much as dozens of moves, so these learn from one ply.
CLASSIC4 = _course("classic4", games=60_000, nodes=1, lessons_a_game=350)
STAR3 = _course("star3", games=160_000, nodes=1, lessons_a_game=250)
STAR6 = _course("star6", games=40_000, nodes=1, lessons_a_game=300)
