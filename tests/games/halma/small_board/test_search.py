import threading
import time

import pytest

from firmware_sim.core.board import Side
from firmware_sim.games.halma.small_board.baselines import textbook_move
from firmware_sim.games.halma.small_board.engine import SmallBoardEngine
from firmware_sim.games.halma.variants import HALMA
from firmware_sim.search.interface import MOVE_SCORE, Engine, Limits, Stop
from tests.games.halma.small_board.players import (
    analysis,
    greedy,
    play_out,
    scattered,
    searcher,
    winner,
)

START = [HALMA.start()]


def test_each_depth_is_reported_up_to_the_limit(engine: Engine) -> None:
    reports = list(engine.search(START, Limits(depth=8), Stop()))
    assert [report.depth for report in reports] == list(range(1, 9))
    assert abs(reports[-1].score) < 2 * MOVE_SCORE


@pytest.mark.parametrize("seed", range(10))
def test_lines_are_legal_move_by_move(engine: Engine, seed: int) -> None:
    for report in engine.search([scattered(seed)], Limits(nodes=50_000), Stop()):
        position = scattered(seed)
        for move in report.line:
            assert move in HALMA.legal_moves(position)
            position = HALMA.play(position, move)


def test_a_node_limit_is_kept_to_within_one_position(engine: Engine) -> None:
    assert 20_000 <= analysis(engine, START, Limits(nodes=20_000)).nodes < 20_200


@pytest.mark.parametrize("limits", [Limits(nodes=0), Limits(depth=0), Limits(deadline=0.0)])
def test_a_search_with_nothing_to_spend_still_moves(engine: Engine, limits: Limits) -> None:
    report = analysis(engine, START, limits)
    assert report.depth == 1
    assert report.line[0] in HALMA.legal_moves(START[0])


def test_a_search_runs_until_its_deadline(engine: Engine) -> None:
    deadline = time.perf_counter() + 0.02
    analysis(engine, START, Limits(deadline=deadline))
    assert time.perf_counter() >= deadline


def test_another_thread_can_stop_an_endless_search(engine: Engine) -> None:
    stop = Stop()
    threading.Timer(0.02, stop.set).start()
    *_, report = engine.search(START, Limits(), stop)
    assert stop.is_set()
    assert report.line[0] in HALMA.legal_moves(START[0])


def test_the_table_is_kept_until_it_is_forgotten(engine: Engine) -> None:
    first = analysis(engine, START, Limits(depth=10))
    assert analysis(engine, START, Limits(depth=10)).nodes < first.nodes
    engine.forget()
    assert analysis(engine, START, Limits(depth=10)) == first


def test_the_network_beats_the_handmade_evaluation_with_either_colour(engine: Engine) -> None:
    learnt, handmade = searcher(engine, 10_000), searcher(SmallBoardEngine(HALMA, None), 10_000)
    assert winner(play_out(learnt, handmade)) is Side.WHITE
    assert winner(play_out(handmade, learnt)) is Side.BLACK


def test_the_textbook_baseline_lies_between_greed_and_the_engine(engine: Engine) -> None:
    def textbook(history):
        return textbook_move(HALMA, history, seed=1)

    assert winner(play_out(greedy(1), textbook)) is Side.BLACK
    assert winner(play_out(textbook, searcher(engine, 5_000))) is Side.BLACK
