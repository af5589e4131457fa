from random import Random

import pytest

from emulator.engine_host.loading import load_engine
from firmware_sim.core.board import Side
from firmware_sim.games.halma.small_board.levels import LEVELS, jumps_of
from firmware_sim.games.halma.variants import HALMA
from firmware_sim.search.interface import Engine, Limits, Stop
from firmware_sim.search.levels import Level
from firmware_sim.search.plain import plain_engine
from tests.games.halma.small_board.players import (
    analysis,
    greedy,
    level,
    play_out,
    scattered,
    winner,
)


@pytest.mark.parametrize("number", [1, 4, 7])
def test_a_seed_decides_the_game_whatever_went_before(engine: Engine, number: int) -> None:
    used = load_engine(HALMA)
    analysis(used, [HALMA.start()], Limits(nodes=100_000))
    level(used, 8)([scattered(1)])
    games = [play_out(level(each, number, 5), level(each, number, 6)) for each in (engine, used)]
    assert games[0] == games[1]


@pytest.mark.parametrize("number", LEVELS)
def test_seeds_vary_the_play_at_every_level(engine: Engine, number: int) -> None:
    def first_thought(seed: int) -> str:
        return str(next(engine.play([HALMA.start()], number, seed, Stop())))

    assert len({first_thought(seed) for seed in range(12)}) > 1


def test_a_level_that_is_stopped_at_once_still_moves(engine: Engine) -> None:
    stop = Stop()
    stop.set()
    *_, move = engine.play([HALMA.start()], 10, 0, stop)
    assert move in HALMA.legal_moves(HALMA.start())


def test_an_unseen_jump_hides_the_chains_through_it_but_never_a_step() -> None:
    position = scattered(3)
    moves = HALMA.legal_moves(position)
    biases = dict(Level(nodes=0, noise=1, miss_percent=50).biases(moves, Random(1), jumps_of))
    unseen = {move.path for move, bias in biases.items() if bias < 0}
    assert unseen
    for move in biases:
        if move.target in HALMA.board.neighbours[move.origin]:
            assert move.path not in unseen
        if move.path[:-1] in unseen:
            assert move.path in unseen


@pytest.mark.parametrize("seed", range(8))
def test_level_1_finishes_its_games(engine: Engine, seed: int) -> None:
    assert winner(play_out(level(engine, 1, seed), level(engine, 1, seed + 100)))


def test_level_3_mostly_beats_level_1(engine: Engine) -> None:
    games = [play_out(level(engine, 1, seed), level(engine, 3, seed)) for seed in range(10)]
    assert [winner(game) for game in games].count(Side.BLACK) >= 8


@pytest.mark.parametrize("seed", range(4))
def test_level_5_beats_a_greedy_player(engine: Engine, seed: int) -> None:
    assert winner(play_out(greedy(seed), level(engine, 5, seed))) is Side.BLACK


def test_noise_favours_no_move_that_brings_a_beginner_no_nearer():
    engine, position = plain_engine(HALMA), scattered(1)
    distance = engine.distances[position.turn]
    moves = list(HALMA.legal_moves(position))
    biases = engine.root_biases([position], moves, engine.levels[1], seed=1)
    gains = distance.of(position) - distance.after(position, moves)
    idle = [biases[move] for move, gain in zip(moves, gains, strict=True) if gain <= 0]
    assert max(idle) <= 0 < max(biases.values())
