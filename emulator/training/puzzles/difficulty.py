"""Estimates a puzzle's difficulty, as a weighted sum of what makes an answer hard to see.

For chess, `python -m tests.benchmarks.puzzles difficulty` fits the weights to the ratings that
people have given Lichess's puzzles by solving them. The other games have no such data, so their
weights are set by judgement, on the same scale.
"""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise

from firmware_sim.core.board import Side, Square
from firmware_sim.core.game import Game
from firmware_sim.core.position import Move, Position
from firmware_sim.core.rules import Rules
from firmware_sim.search.interface import Engine, Limits, Stop

_DEEPEST = 8
_NODES = 5_000
_EASIEST, _HARDEST = 400, 2300

_CHESS: Mapping[str, float] = {
    "one": 6.729, "steps": 0.216, "depth": 0.025, "last_depth": 0.025, "wins": -0.351,
    "wins_later": 0.109, "choice": 0.009, "captures": 0.038, "other_checks": 0.165,
    "in_check": 0.178, "takes": -0.024, "is_one_move": 0.069, "only_takes": -0.017,
    "checks": -0.226, "is_quiet": -0.017, "later_quiet": 0.082, "later_checks": 0.021,
    "offers": -0.051, "is_taken": -0.069, "gain": -0.015, "piece": 0.003, "movers": 0.104,
    "length": 0.003, "retreats": 0.056, "outrun": 0.035,
}  # fmt: skip
"""These add up to the rating's logarithm, which fits the easy end better."""
_OTHERS: Mapping[str, Mapping[str, float]] = {
    "halma": {
        "one": 800, "wins": -450, "steps": 480, "depth": 60, "outrun": 230, "hops": 70,
        "later_hops": 60,
    },
    "checkers": {
        "one": 150, "steps": 520, "depth": 110, "offers": 200, "choice": 110, "pieces": 14,
    },
    "reversi": {"one": 150, "steps": 450, "depth": 120, "choice": 380},
    "four": {"one": 250, "steps": 750, "depth": 60, "choice": 100},
}  # fmt: skip


def estimate(engine: Engine, solution: Game, first_ply: int) -> int:
    """The rating of the puzzle that is solved from this ply to where the game stands."""
    weights, found = _OTHERS.get(engine.rules.name, _CHESS), features(engine, solution, first_ply)
    rating = sum(weight * found[name] for name, weight in weights.items())
    rating = math.exp(rating) if weights is _CHESS else rating
    return max(_EASIEST, min(round(rating), _HARDEST))


def features(engine: Engine, solution: Game, first_ply: int) -> dict[str, float]:
    """All but `depth` are read off the board. Those of a single move are about the first."""
    rules, positions = solution.rules, solution.positions[first_ply : solution.ply + 1]
    moves, before = solution.moves[first_ply : solution.ply], positions[0]
    gains = [balance(rules, each, before) - balance(rules, before, before) for each in positions]
    takes = [new > old for old, new in pairwise(gains)][::2]
    checks = [rules.in_check(each) for each in positions[1::2]]
    quiet = [not (took or checked) for took, checked in zip(takes, checks, strict=True)]
    options = [rules.play(before, move) for move in rules.legal_moves(before)]
    piece, is_won = before.pieces.get(moves[0].origin), bool(solution.outcome())
    heading = _heading(rules, before.turn)

    def leap(move: Move) -> complex:
        return _point(rules, move.target) - _point(rules, move.origin)

    def advance(move: Move) -> float:
        return (leap(move) * heading.conjugate()).real

    as_far = [move for move in rules.legal_moves(before) if advance(move) >= advance(moves[0])]
    return {
        "one": 1,
        "steps": math.log(len(takes)),
        "depth": _depth_needed(engine, positions[:2]) - 1,
        "last_depth": _depth_needed(engine, positions[-2:]) - 1 if len(moves) > 1 else 0,
        "wins": is_won,
        "wins_later": is_won * math.log(len(takes)),
        "choice": math.log(len(options)),
        "captures": sum(len(each.pieces) < len(before.pieces) for each in options),
        "other_checks": math.log1p(sum(map(rules.in_check, options))),
        "in_check": rules.in_check(before),
        "takes": min(gains[1], 9),
        "is_one_move": len(takes) == 1,
        "only_takes": min(gains[1], 9) * (len(takes) == 1 and not is_won),
        "checks": checks[0],
        "is_quiet": quiet[0],
        "later_quiet": sum(quiet[1:]),
        "later_checks": sum(checks[1:]),
        "offers": min(gains) < 0,
        "is_taken": len(moves) > 1 and moves[1].path[-1:] == moves[0].path[-1:],
        "gain": 0 if is_won else min(gains[-1], 9),
        "piece": rules.piece_values.get(piece.kind, 0) if piece else 0,
        "pieces": len(before.pieces),
        "movers": _movers(moves[::2]),
        "length": max(abs(leap(moves[0]).real), abs(leap(moves[0]).imag)),
        "retreats": advance(moves[0]) < 0,
        "outrun": math.log(max(1, len(as_far))),
        "hops": max(0, len(moves[0].path) - 2),
        "later_hops": sum(max(0, len(move.path) - 2) for move in moves[2::2]),
    }


def balance(rules: Rules, position: Position, solver: Position) -> int:
    """The lead in material of the side that is to move in `solver`."""
    return sum(
        rules.piece_values.get(piece.kind, 0) * (1 if piece.side is solver.turn else -1)
        for piece in position.pieces.values()
    )


def _depth_needed(engine: Engine, step: Sequence[Position]) -> int:
    """From which depth on a search chooses the move that leads from one position to the next."""
    before, after = step
    engine.forget()
    reports = engine.search([before], Limits(_DEEPEST, _NODES), Stop())
    misses = (it.depth for it in reports if engine.rules.play(before, it.line[0]) != after)
    return 1 if engine.rules.outcome(after) else min(max(misses, default=0) + 1, _DEEPEST)


def _heading(rules: Rules, side: Side) -> complex:
    """The direction from where a side's pieces start to the middle of the board."""
    own = [_point(rules, square) for square in rules.start().squares_of(side)]
    middle = complex(rules.board.files - 1, rules.board.ranks - 1) / 2
    return sum(middle - point for point in own) + 0j


def _point(rules: Rules, square: Square) -> complex:
    return complex(*rules.board.points[square])


def _movers(moves: Sequence[Move]) -> int:
    """How many different pieces make these moves."""
    return len({move.origin for move in moves} - {move.target for move in moves})
