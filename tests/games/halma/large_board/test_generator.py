"""The compiled move generator and evaluation, held to the plain rules."""

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from firmware_sim.core.position import Position
from firmware_sim.games.halma.rules import Halma
from tests.games.halma.large_board.support import (
    LARGE,
    engine_for,
    position_with,
    positions,
    variant,
)


def quick(examples: int) -> settings:
    return settings(
        max_examples=examples,
        derandomize=True,
        deadline=None,
        suppress_health_check=[HealthCheck.too_slow],
    )


def plain_perft(rules: Halma, position: Position, depth: int) -> int:
    moves = list(rules.legal_moves(position))
    if depth == 1:
        return len(moves)
    return sum(plain_perft(rules, rules.play(position, move), depth - 1) for move in moves)


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("classic2", [1, 40, 1_600, 85_440, 4_562_496]),
        ("classic4", [1, 32, 1_024, 32_768]),
        ("star2", [1, 14, 196, 4_760]),
        ("star6", [1, 14, 199, 2_828]),
    ],
)
def test_perft_from_the_start(name: str, counts: list[int]) -> None:
    rules = variant(name)
    assert [engine_for(rules).perft(rules.start(), n) for n in range(len(counts))] == counts


@pytest.mark.parametrize("name", LARGE)
@quick(6)
@given(data=st.data(), unblocking=st.booleans())
def test_perft_agrees_with_the_plain_rules(
    name: str, data: st.DataObject, unblocking: bool
) -> None:
    rules = variant(name, unblocking)
    position = data.draw(positions(rules))
    assert engine_for(rules).perft(position, 2) == plain_perft(rules, position, 2)


@pytest.mark.parametrize("unblocking", [False, True])
@pytest.mark.parametrize(
    "squares",
    [{"W": "E13", "B": "I9"}, {"W": "E13 I8", "B": "E17"}, {"W": "I8", "B": "E13"}],
    ids=["own last stone", "stranger in the tip", "stranger may fill the gap"],
)
def test_perft_ends_where_the_game_does(squares: dict[str, str], unblocking: bool) -> None:
    rules = variant("star2", unblocking)
    position = position_with(rules, "W", **squares)
    assert engine_for(rules).perft(position, 3) == plain_perft(rules, position, 3) > 0


@pytest.mark.parametrize("name", LARGE)
@quick(20)
@given(data=st.data(), unblocking=st.booleans())
def test_moves_winners_and_costs_agree_with_making_each_move(
    name: str, data: st.DataObject, unblocking: bool
) -> None:
    rules = variant(name, unblocking)
    engine_for(rules)  # Imported before this, the modules below would compile without the cache.
    from firmware_sim.games.halma.large_board import board, grid, moves
    from firmware_sim.games.halma.large_board.board import Encoder
    from firmware_sim.games.halma.large_board.workspace import new_workspace
    from firmware_sim.jit.structs import allocate

    position = data.draw(positions(rules))
    assume(not rules.outcome(position))
    side = rules.sides.index(position.turn)
    encoder, stack = Encoder(rules), allocate(moves.MoveStack)
    before, after = new_workspace(rules, None).board, new_workspace(rules, None).board
    encoder.set_up(before, position)
    cell = {square: grid.cell_at(point) for square, point in rules.board.points.items()}
    legal = {
        cell[move.origin] << grid.CELL_BITS | cell[move.target]: move
        for move in rules.legal_moves(position)
    }

    count = moves.generate(before, stack, 0, side, moves.ANY_SETBACK)
    assert sorted(stack.moves[:count]) == sorted(legal)

    board.side_cost(before, side)
    for number, move in legal.items():
        reached = rules.play(position, move)
        outcome = rules.outcome(reached)
        winner = rules.sides.index(outcome.winner) if outcome else grid.NOBODY
        assert board.winner_after(before, number) == winner
        encoder.set_up(after, reached)
        assert board.cost_after(before, side, number) == board.side_cost(after, side)


@pytest.mark.parametrize("name", LARGE)
def test_every_side_sees_the_same_course(name: str) -> None:
    rules = variant(name)
    engine_for(rules)
    from firmware_sim.games.halma.large_board import square_costs

    first, *others = (
        sorted(square_costs.bearings(rules.board, goal).values()) for goal in rules.goals.values()
    )
    assert all(other == first for other in others)
    for goal in rules.goals.values():
        seen = square_costs.bearings(rules.board, goal)
        (corner,) = (square for square in goal if seen[square].along == 0)
        assert corner in {"A1", "A16", "P1", "P16", "M1", "E17", "E5", "A13", "M13", "Q5"}
