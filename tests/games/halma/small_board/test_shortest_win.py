import numpy as np
import pytest

from firmware_sim.core.board import Side
from firmware_sim.core.position import Move, Position
from firmware_sim.games.halma.small_board.geometry import encode_position
from firmware_sim.games.halma.small_board.nnue import install
from firmware_sim.games.halma.small_board.root_filters import set_root
from firmware_sim.games.halma.small_board.search import search_root
from firmware_sim.games.halma.small_board.workspace import MAX_PLY, new_workspace
from firmware_sim.games.halma.variants import HALMA
from firmware_sim.games.halma.weights import shipped_weights
from firmware_sim.search.budget import set_limits
from firmware_sim.search.interface import MOVE_SCORE, WIN_SCORE, Engine, Limits, Report, Stop
from tests.games.halma.small_board.players import analysis, level, play_out, position_from
from tests.games.halma.small_board.solver import moves_to_win, wins_in

WIN_IN_FOUR = "W2W4/WWWW4/WW6/W3BW2/3B4/4B1BB/6B1/4BBBB w 20"


@pytest.mark.parametrize(
    ("text", "moves", "nodes"),
    [
        ("WWWW4/W1WB4/WW6/W2W4/4B2B/6BB/7B/4BBBB w 20", 2, 2_000),
        ("BWW5/WWW5/W1WW1B2/WWB3B1/8/4B2B/6B1/5BBB w 20", 2, 2_000),
        ("WWWW4/1WW5/WW6/W1B5/3W3B/5BBB/6BB/4BBB1 w 20", 3, 30_000),
        ("WW6/BWWW4/WW1BB3/W1W5/1BB2W2/1B4BB/8/6BB w 20", 3, 30_000),
        ("WWW5/WWW3B1/WW6/W5W1/5B1B/4B2B/6B1/4BBBB w 20", 3, 30_000),
        ("WB1WW3/WBWB4/1WBW4/W2W4/4W2B/4B3/5B1B/5B1B w 20", 4, 2_000_000),
        (WIN_IN_FOUR, 4, 2_000_000),
    ],
)
def test_it_finds_a_shortest_win_that_the_evaluation_does_not_point_to(
    engine: Engine, text: str, moves: int, nodes: int
) -> None:
    position = position_from(text)
    report = analysis(engine, [position], Limits(nodes=nodes))
    assert moves_to_win(position, moves) == moves
    assert wins_in(position, report.line[0], moves)
    assert WIN_SCORE - report.score == len(report.line) == 2 * moves - 1
    for move in report.line:
        position = HALMA.play(position, move)
    assert HALMA.outcome(position).winner is Side.WHITE


@pytest.mark.parametrize(
    "text",
    [
        "W1WW4/WW6/WWWB4/W2W4/7B/4B2B/6BB/4BBBB b 26",
        "WW1W4/WWWW4/W7/W3B3/4WBB1/7B/5BBB/4BB1B w 26",
        "2WW4/WWW5/W2W4/W1W5/2WB3B/3B2BB/6BB/4BBB1 w 25",
        # In these, only a long retreat puts off the loss.
        "W1WW4/WWW5/1W1B4/W1W5/3W3B/6BB/5BB1/4BBBB w 22",
        "WWWW4/1W6/WW6/W7/3W3B/2BBW1BB/5BBB/4B2B w 26",
    ],
)
def test_it_announces_a_win_in_five_plies_just_where_there_is_one(
    engine: Engine, text: str
) -> None:
    position = position_from(text)
    score = analysis(engine, [position], Limits(nodes=300_000)).score
    assert score <= WIN_SCORE - 5
    assert (score == WIN_SCORE - 5) == (moves_to_win(position, 3) == 3)


def test_a_proof_that_is_too_long_leaves_most_nodes_to_the_search(engine: Engine) -> None:
    reports = list(engine.search([position_from(WIN_IN_FOUR)], Limits(nodes=30_000), Stop()))
    assert reports[5].depth == 6
    assert 10_000 <= reports[5].nodes < 10_200
    assert 30_000 <= reports[-1].nodes < 30_200


def test_a_stop_ends_a_proof_and_leaves_a_searched_move(engine: Engine) -> None:
    stop = Stop()
    for report in engine.search([position_from(WIN_IN_FOUR)], Limits(), stop):
        if report.depth == 5:
            stop.set()
    assert report.depth >= 5
    assert report.nodes < 10_000


def test_earlier_searches_leave_no_trace_in_a_proof(engine: Engine) -> None:
    def afresh(position: Position) -> list[Report]:
        engine.forget()
        return list(engine.search([position], Limits(nodes=20_000), Stop()))

    games = (play_out(level(engine, 6, seed), level(engine, 6, seed)) for seed in range(4))
    endings = [position for game in games for position in game[-10:-1]]
    assert [*map(afresh, endings)] == [*map(afresh, endings[::-1])][::-1]


@pytest.mark.parametrize("number", [1, 7])
def test_a_straggler_need_not_go_on_if_another_stone_wins(engine: Engine, number: int) -> None:
    history = [position_from("BWWW4/WWW5/WW6/1W6/4BBB1/3BBB2/3BBB2/W7 w 30")]
    for path in (("B5", "C5"), ("G4", "H4"), ("C5", "B5"), ("H4", "G4")):
        history.append(HALMA.play(history[-1], Move(path)))
    assert str(level(engine, number)(history)) == "b5-a5"


@pytest.mark.parametrize("bias", [-7, 7])
@pytest.mark.parametrize(
    "text",
    [
        "W1WW4/WWW5/WW1BW3/W7/7B/6BB/5BB1/4BBBB w 20",
        "WWWW4/WWW5/W7/W7/1B5B/3W2BB/4BBBB/6BB w 20",
        "WWWW4/WW6/WW6/W2B4/5W1B/7B/5BBB/4BBBB w 20",
        "WWWW4/W1W5/WW6/W7/2BW3B/6BB/5BBB/5BBB w 20",
    ],
)
def test_a_search_halted_while_it_checks_a_win_has_a_real_score(text: str, bias: int) -> None:
    position = position_from(text)
    work, stop = new_workspace(), Stop()
    install(work, shipped_weights("halma"))
    set_root(work, *encode_position(position), np.zeros(0, np.int64))
    work.bias[:] = bias
    set_limits(work.budget, Limits(nodes=20_000), stop)
    for depth in range(1, 30):
        search_root(work, depth)
    assert work.budget.halted
    assert abs(work.score) < 20 * MOVE_SCORE or abs(work.score) > WIN_SCORE - MAX_PLY
