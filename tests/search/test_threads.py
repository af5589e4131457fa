"""Lazy SMP: helpers on other threads, which share the main search's transposition table."""

import threading
from functools import partial

import pytest

from emulator.engine_host.loading import load_engine
from emulator.engine_host.threads import set_threads
from firmware_sim.games import rules_named
from firmware_sim.search.deepening import multi_pv
from firmware_sim.search.interface import Limits, Pace, Stop


@pytest.fixture(params=["chess", "halma", "classic2", "checkers", "reversi", "four8"])
def engine(request):
    return load_engine(rules_named(request.param))


def searched(engine, **limits):
    engine.forget()
    return [*engine.search([engine.rules.start()], Limits(**limits), Stop())][-1]


def helpers_running():
    helpers = [thread for thread in threading.enumerate() if thread.name == "engine helper"]
    for helper in helpers:
        helper.join(1)  # It has given its result, and has only to end.
    return any(helper.is_alive() for helper in helpers)


def test_the_main_search_finds_a_helpers_results_and_counts_its_nodes(engine):
    """The helper runs first, to a depth of its own, so that no race decides the test."""
    alone, helper = searched(engine, depth=5), load_engine(engine.rules)
    helper.max_depth = 5
    engine.use_threads(2, lambda: helper, lambda task: task() or (lambda: None))
    assert alone.nodes < searched(engine, depth=5).nodes < 2 * alone.nodes


def test_several_lines_on_several_threads(engine):
    set_threads(engine, 3)
    start = engine.rules.start()
    *_, reports = multi_pv(engine, [start], Limits(depth=4), Stop(), 3)
    assert len({report.line[0] for report in reports} & set(engine.rules.legal_moves(start))) == 3
    assert not helpers_running()


def test_levels_and_node_limits_stay_on_one_thread(engine):
    def results():
        play = partial(engine.play, [engine.rules.start()], 10, 1, Stop(), Pace(divisor=1000))
        return searched(engine, nodes=5000), list(play())

    alone = results()
    set_threads(engine, 3)
    searched(engine, depth=4)
    assert results() == alone


def test_helpers_end_when_a_search_is_abandoned_and_follow_a_new_table():
    engine = load_engine(rules_named("chess"))
    set_threads(engine, 3)
    for megabytes in (2, 1):
        engine.resize_table(megabytes)
        search = engine.search([engine.rules.start()], Limits(), Stop())
        assert [next(search).depth for _ in range(3)] == [1, 2, 3]
        search.close()
        assert not helpers_running()


def test_a_helpers_failure_is_raised_by_the_search(monkeypatch):
    engine = load_engine(rules_named("chess"))
    set_threads(engine, 2)
    monkeypatch.setattr(type(engine), "_help", lambda *arguments: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        searched(engine, depth=1)
