from collections.abc import Iterator

from emulator.training.halma.learning import learnt, new_model, quantised
from emulator.training.halma.selfplay import SAMPLE, play_games
from emulator.training.rounds import Rounds
from emulator.training.trial import points_against
from firmware_sim.games.halma.small_board.engine import SmallBoardEngine
from firmware_sim.games.halma.small_board.weights import Weights, shipped_weights
from firmware_sim.games.halma.variants import HALMA

ROUNDS = Rounds(
    sample=SAMPLE,
    new_model=new_model,
    weights_of=quantised,
    play_games=play_games,
    learnt=learnt,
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
