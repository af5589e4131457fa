"""What `Engine.search` and `Engine.play` promise their callers."""

import ctypes
import itertools
import time
from collections.abc import Iterator

import pytest

from emulator.engine_host.loading import load_engine
from firmware_sim.core.board import Side
from firmware_sim.core.position import PASS, Position
from firmware_sim.games.halma.rules import Halma
from firmware_sim.search.interface import MOVE_SCORE, WIN_SCORE, Limits, Report, Stop
from tests.games.halma.large_board.support import (
    LARGE,
    choose,
    engine_for,
    play_out,
    position_with,
    variant,
)


def reports(rules: Halma, position: Position, limits: Limits) -> list[Report]:
    engine_for(rules).forget()
    return list(engine_for(rules).search([position], limits, Stop()))


def middle_game(rules: Halma) -> list[Position]:
    return play_out(rules, rules.start(), dict.fromkeys(rules.sides, 2), rounds=12)


@pytest.mark.parametrize("name", LARGE)
def test_every_line_is_legal_in_turn_order_by_shortest_paths(name: str) -> None:
    rules = variant(name)
    start = middle_game(rules)[-1]
    found = reports(rules, start, Limits(depth=6))
    assert [report.depth for report in found] == [1, 2, 3, 4, 5, 6]
    for report in found:
        assert report.line
        position = start
        for move in report.line:
            assert move in rules.legal_moves(position)
            position = rules.play(position, move)


@pytest.mark.parametrize(("turn", "sign"), [("W", 1), ("B", -1)])
def test_the_score_is_the_movers_lead(turn: str, sign: int) -> None:
    rules = variant("classic2")
    ahead = play_out(rules, rules.start(), {Side.WHITE: 2}, rounds=12)[-1]
    score = reports(rules, Position(ahead.pieces, Side(turn)), Limits(depth=4))[-1].score
    assert 4 * MOVE_SCORE < sign * score < 20 * MOVE_SCORE


@pytest.mark.parametrize(
    ("name", "turn", "squares", "score"),
    [
        ("star2", "W", {"W": "E13", "B": "I9"}, WIN_SCORE - 1),
        ("star2", "W", {"W": "E12", "B": "I9"}, WIN_SCORE - 3),
        ("star2", "B", {"W": "E13", "B": "I9"}, 2 - WIN_SCORE),
        ("star3", "W", {"W": "E12", "Y": "I9", "G": "I8"}, WIN_SCORE - 4),
    ],
)
def test_a_win_counts_its_plies(name: str, turn: str, squares: dict[str, str], score: int) -> None:
    rules = variant(name)
    position = position_with(rules, turn, **squares)
    assert reports(rules, position, Limits(depth=5))[-1].score == score


def test_a_side_without_a_move_passes() -> None:
    rules = variant("star2")
    position = position_with(rules, "B", B="E17", W="M1")
    assert not any(rules.legal_moves(position))
    assert choose(rules, [position], level=3) == PASS
    assert reports(rules, position, Limits())[-1].line == (PASS,)


def test_the_node_limit_ends_the_search() -> None:
    rules = variant("classic2")
    assert 30_000 <= reports(rules, rules.start(), Limits(nodes=30_000))[-1].nodes < 31_000


def test_a_stopped_search_still_gives_a_move() -> None:
    rules, stop = variant("classic4"), Stop()
    stop.set()
    (report,) = engine_for(rules).search([rules.start()], Limits(), stop)
    assert report.line[0] in rules.legal_moves(rules.start())


@pytest.fixture
def readings(monkeypatch: pytest.MonkeyPatch) -> Iterator[int]:
    """A clock that ticks once at each reading, in compiled code too."""
    engine_for(variant("classic2"))
    ticks = itertools.count()
    clock = ctypes.CFUNCTYPE(ctypes.c_double)(lambda: next(ticks))
    monkeypatch.setattr(time, "perf_counter", clock)
    address = ctypes.cast(clock, ctypes.c_void_p).value
    monkeypatch.setattr("firmware_sim.search.budget._CLOCK_ADDRESS", address)
    return ticks


def test_the_deadline_is_noticed_within_an_iteration(readings: Iterator[int]) -> None:
    rules = variant("classic2")
    nodes = reports(rules, rules.start(), Limits(deadline=100.0))[-1].nodes
    assert next(readings) == 102  # One reading more decides on a report.
    assert nodes < 100 * 3_000


def test_a_level_never_reads_the_clock(readings: Iterator[int]) -> None:
    rules = variant("star2")
    assert list(load_engine(rules).play([rules.start()], 6, 0, Stop()))
    assert next(readings) == 0


def test_a_search_keeps_what_it_found_until_told_to_forget() -> None:
    rules, limits = variant("star2"), Limits(depth=8)
    position = middle_game(rules)[-1]
    first = reports(rules, position, limits)[-1]
    *_, second = engine_for(rules).search([position], limits, Stop())
    assert second.nodes < first.nodes
    assert reports(rules, position, limits)[-1] == first


@pytest.mark.parametrize("name", ["classic2", "star4"])
def test_a_levels_move_depends_on_its_arguments_alone(name: str) -> None:
    rules = variant(name)
    for position in middle_game(rules)[-4:]:
        reports(rules, position, Limits(depth=7))
        reordered = Position(dict(reversed(list(position.pieces.items()))), position.turn)
        used = list(engine_for(rules).play([position], 5, 7, Stop()))
        assert list(load_engine(rules).play([reordered], 5, 7, Stop())) == used


@pytest.mark.parametrize("level", [1, 3, 6])
def test_seeds_vary_the_game(level: int) -> None:
    rules = variant("star2")
    levels = dict.fromkeys(rules.sides, level)
    ends = [play_out(rules, rules.start(), levels, 3, seed)[-1] for seed in range(4)]
    assert len({frozenset(end.pieces.items()) for end in ends}) >= 3
