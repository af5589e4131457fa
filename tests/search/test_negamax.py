"""The shared negamax against plain minimax, in a game that is small enough to solve."""

import time
from functools import cache

import psutil
import pytest

from emulator.engine_host import cache as compile_cache
from firmware_sim.core.position import PASS, Move
from firmware_sim.search.interface import DECISIVE, WIN_SCORE, Limits, Pace, Stop

compile_cache.keep(__package__)

from firmware_sim.search.deepening import multi_pv  # noqa: E402
from tests.search.toy import ToyEngine, ToyRules  # noqa: E402

PLACING, SLIDING = ToyRules(5), ToyRules(3)
EMPTY = ("", "")


@cache
def truth(rules, position, depth=9):
    """The result that can be forced within so many plies, or 0."""
    if (result := rules.result(position)) is not None or depth == 0:
        return result or 0
    best = max(-truth(rules, child, depth - 1) for child in children(rules, position))
    return best - (best > 0) + (best < 0)


def children(rules, position):
    return [rules.play(position, move) for move in rules.legal_moves(position)]


@cache
def undecided(rules):
    found, frontier = set(), {EMPTY}
    while frontier:
        found |= frontier
        reached = {child for position in frontier for child in children(rules, position)}
        frontier = {position for position in reached - found if rules.result(position) is None}
    return sorted(found)


def searched(engine, *history, **limits):
    return [*engine.search(history, Limits(**limits), Stop())][-1]


def played(engine, position, level=10, seed=0):
    return [*engine.play([position], level, seed, Stop())][-1]


def test_it_solves_a_finite_game_and_then_ends_by_itself():
    engine = ToyEngine(PLACING)
    for position in undecided(PLACING)[::9]:
        report = searched(engine, position)
        assert (report.score, report.depth <= 9) == (truth(PLACING, position), True)


def test_it_finds_every_short_win_where_positions_repeat():
    engine = ToyEngine(SLIDING)
    decided = [position for position in undecided(SLIDING)[::7] if truth(SLIDING, position, 6)]
    assert len(decided) > 100
    for position in decided:
        assert searched(engine, position, depth=8).score == truth(SLIDING, position, 6)


def test_a_forced_pass_is_a_move():
    report = searched(ToyEngine(ToyRules(2)), ("02", "135"), depth=3)
    assert report.line[0] == PASS
    assert len(report.line) > 1


def test_a_third_occurrence_is_a_draw_but_not_a_second():
    history = [("047", "125")]
    for path in ["03", "58", "30", "85", "03", "58", "30"]:
        history.append(SLIDING.play(history[-1], Move(tuple(path))))
    back = {"depth": 1, "moves": frozenset([Move(("8", "5"))])}
    assert searched(ToyEngine(SLIDING), *history[4:], **back).score == -16
    assert searched(ToyEngine(SLIDING), *history, **back).score == 0


def test_a_winner_takes_the_short_way():
    engine = ToyEngine(PLACING)
    for position in [each for each in undecided(PLACING)[::11] if truth(PLACING, each) > 0]:
        child = PLACING.play(position, played(engine, position))
        assert -truth(PLACING, child) == truth(PLACING, position) + 1


def test_a_loser_leaves_the_most_room_for_error():
    def room(position):
        replies = children(SLIDING, position)
        return sum(truth(SLIDING, reply, 6) >= 0 for reply in replies) / len(replies)

    engine, real_choices = ToyEngine(SLIDING), 0
    for position in undecided(SLIDING)[::3]:
        if truth(SLIDING, position, 4) == 4 - WIN_SCORE:
            longest = [each for each in children(SLIDING, position) if not truth(SLIDING, each, 1)]
            real_choices += len(set(map(room, longest))) > 1
            assert room(SLIDING.play(position, played(engine, position))) == max(map(room, longest))
    assert real_choices


def test_a_level_has_its_failings_and_its_seed():
    engine = ToyEngine(PLACING)
    moves = [played(engine, EMPTY, 1, seed) for seed in range(30)]
    assert Move(("4",)) not in moves
    assert len(set(moves)) > 4
    searched(engine, EMPTY)
    assert [played(engine, EMPTY, 1, seed) for seed in range(30)] == moves


@pytest.mark.parametrize("pace", [Pace(10**6), Pace(deadline=0), Pace(soft_deadline=0)])
def test_a_hurried_level_ends_after_its_first_ply(pace):
    engine = ToyEngine(PLACING)
    assert 1 <= len([*engine.play([EMPTY], 10, 0, Stop(), pace)]) <= 2
    assert len([*engine.play([EMPTY], 10, 0, Stop())]) > 6


def test_it_heeds_nodes_the_clock_and_the_stop_flag():
    engine, stop = ToyEngine(SLIDING), Stop()
    assert 500 <= searched(engine, EMPTY, nodes=500).nodes < 530
    assert searched(engine, EMPTY, deadline=time.perf_counter()).depth == 1
    stop.set()
    assert [*engine.search([EMPTY], Limits(), stop)][-1].depth == 1


def test_several_lines_are_ranked():
    engine, position = ToyEngine(PLACING), ("0", "1")
    engine.resize_table(1)
    *_, reports = multi_pv(engine, [position], Limits(), Stop(), 5)
    assert len({report.line[0] for report in reports}) == 5
    assert [report.score > DECISIVE for report in reports] == [True] * 3 + [False] * 2


def test_a_resized_table_has_its_memory_before_any_search_needs_it():
    engine, memory = ToyEngine(PLACING), psutil.Process().memory_info
    before = memory().rss
    engine.resize_table(64)
    assert memory().rss - before > 60e6


def test_perft():
    assert [ToyEngine(PLACING).perft(EMPTY, depth) for depth in (0, 1, 6, 9)] == [
        1,
        9,
        54720,
        127872,
    ]
