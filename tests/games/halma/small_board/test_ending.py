from dataclasses import replace

import pytest

from firmware_sim.core.board import Side
from firmware_sim.core.position import Move, Position
from firmware_sim.games.halma.small_board.geometry import stones_of
from firmware_sim.games.halma.small_board.handmade import cost_to_go
from firmware_sim.games.halma.variants import HALMA
from firmware_sim.search.interface import MOVE_SCORE, WIN_SCORE, Engine, Limits
from tests.games.halma.small_board.players import (
    advance,
    analysis,
    greedy,
    level,
    play_out,
    position_from,
    scattered,
    searcher,
    winner,
)

WALL = ("G1", "F1", "H2", "G2", "H3", "F3")
BEHIND_A_WALL = position_from("WWW5/W7/8/8/4BB1B/4BWBW/3BBBWW/3BBWW1 w 40")
STANDOFF = position_from("WWWW4/WW6/WW1B4/W7/5W1B/6BB/5BB1/4BBBB w 20")
"""Whoever moves on first, White from f4 or Black from d6, gives away a jump."""


def formation(position: Position, side: Side) -> frozenset[str]:
    return frozenset(position.squares_of(side))


def test_a_rival_s_stone_counts_towards_its_full_home(engine: Engine) -> None:
    position = position_from("BWWW4/WWW5/WW6/1W6/4BBB1/3BBB2/3BBB2/W7 w 30")
    assert str(level(engine, 1)([position])) == "b5-a5"


@pytest.mark.parametrize("number", [1, 5, 7])
@pytest.mark.parametrize("staying", [("H1", "G1", "H2"), ("G1", "G2", "H2"), ("E1", "F2", "H4")])
def test_it_beats_a_rival_who_stays_at_home(
    engine: Engine, number: int, staying: tuple[str, ...]
) -> None:
    assert winner(play_out(greedy(1, staying), level(engine, number))) is Side.BLACK


@pytest.mark.parametrize("number", [1, 6])
def test_before_a_wall_it_waits_by_the_goal(engine: Engine, number: int) -> None:
    game = play_out(greedy(1, WALL), level(engine, number), BEHIND_A_WALL, plies=100)
    assert winner(game) is None
    assert min(advance(Side.BLACK, square) for square in formation(game[-1], Side.BLACK)) >= 7


@pytest.mark.parametrize("number", [1, 7])
def test_it_gives_up_a_wall_although_that_loses(engine: Engine, number: int) -> None:
    game = play_out(level(engine, number), level(engine, 6), BEHIND_A_WALL, plies=40)
    assert winner(game) is Side.BLACK


def test_it_does_not_wait_for_ever_where_moving_on_gives_away_a_jump(engine: Engine) -> None:
    assert winner(play_out(level(engine, 7), level(engine, 7), STANDOFF, plies=30))


@pytest.mark.parametrize(
    ("number", "move_number", "idle_moves", "waits"),
    [
        (8, 20, 2, True),
        (8, 20, 4, True),
        (8, 20, 6, False),
        (8, 35, 2, True),
        (8, 36, 2, False),
        (6, 20, 2, False),
        (None, 20, 4, True),
        (None, 20, 6, False),
    ],
)
def test_a_strong_level_is_patient_for_six_moves_unless_the_game_is_long(
    engine: Engine, number: int | None, move_number: int, idle_moves: int, waits: bool
) -> None:
    history = [replace(STANDOFF, move_number=move_number - idle_moves)]
    for path in (("D8", "E8"), ("G3", "H2"), ("E8", "D8"), ("H2", "G3")) * (idle_moves // 2):
        history.append(HALMA.play(history[-1], Move(path)))
    player = level(engine, number) if number else searcher(engine, 80_000)
    move = player(history)
    goes_on = advance(Side.WHITE, move.target) > advance(Side.WHITE, move.origin)
    assert (move.origin == "F4" and goes_on) != waits


def test_it_sits_out_a_standoff_and_mostly_wins_without_going_to_and_fro(engine: Engine) -> None:
    clean_wins = 0
    for seed in range(10):
        game = play_out(level(engine, 8, seed), level(engine, 6, seed), STANDOFF, plies=30)
        formations = [formation(position, Side.WHITE) for position in game[::2]]
        assert all("F4" in stones for stones in formations[:4])
        repeats = any(then == now for then, now in zip(formations, formations[2:], strict=False))
        clean_wins += winner(game) is Side.WHITE and not repeats
    assert clean_wins > 5


@pytest.mark.parametrize("seed", range(10))
def test_from_odd_positions_it_finishes_without_shuffling(engine: Engine, seed: int) -> None:
    game = play_out(level(engine, 6, seed), level(engine, 6, seed), scattered(seed), plies=80)
    side = winner(game)
    assert side
    formations = [formation(position, side) for position in game if position.turn is side]
    assert len(set(formations)) == len(formations)


def test_when_the_loss_is_certain_it_still_heads_for_the_goal(engine: Engine) -> None:
    position = position_from("WWW5/WW6/W7/8/2WW3B/3W2BB/1W3BBB/3B1BBB w 25")
    report = analysis(engine, [position], Limits())
    assert report.score < 10 - WIN_SCORE
    before, after = (
        cost_to_go(stones_of(then, Side.WHITE))
        for then in (position, HALMA.play(position, report.line[0]))
    )
    assert after < before - MOVE_SCORE // 2


def test_after_two_idle_moves_a_straggler_must_go_on(engine: Engine) -> None:
    history = [position_from("WWW5/WWW5/WW6/W7/3B4/4W1BB/5BBB/4BBBB w 20")]
    for path in (("C8", "D8"), ("G3", "H4"), ("D8", "C8"), ("H4", "G3")):
        history.append(HALMA.play(history[-1], Move(path)))
    for seed in range(10):
        move = level(engine, 1, seed)(history)
        assert move.origin == "E3"
        assert advance(Side.WHITE, move.target) > advance(Side.WHITE, move.origin)


@pytest.mark.parametrize("number", [1, 3, 5])
@pytest.mark.parametrize("seed", range(3))
def test_a_low_level_finishes_round_a_trapped_stone(engine: Engine, number: int, seed: int) -> None:
    position = position_from("BWW5/WWW5/WWW5/WW6/8/5BBB/5BBB/5BBB w 40")
    game = play_out(level(engine, number, seed), greedy(seed), position, plies=50)
    assert winner(game) is Side.WHITE
