"""Plays games between the levels, and searches them for positions with one clearly best move.

A short search of every position picks the candidates, and only those get a long one.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from typing import NamedTuple

from firmware_sim.core.position import Move, Position
from firmware_sim.search.interface import DECISIVE, Engine, Limits, Stop
from firmware_sim.teaching.explainer import explainer_for
from firmware_sim.teaching.findings import Line, moves_to_win

MARGIN = 20
"""The points of winning chance by which an answer must lead the next best move."""
_AS_GOOD = 5
"""A move that loses fewer points than this is as good as the best."""
_LONGEST_GAME = 130
_MOST_STEPS = 4
_MOST_SOLUTIONS = 8
_LEAST_CHOICE = 3
_PLIES_APART = 4
"""Between two puzzles from one game, so that one is not the rest of the other."""
_LINE_PLIES = 7
_TABLE_MEGABYTES = 4


class Recipe(NamedTuple):
    """How one game is mined."""

    levels: range
    """The levels that play."""
    glance: int
    """The nodes of the search of every position."""
    check: int
    """The nodes of each search of a candidate."""
    longest_win: int
    """The most moves of a forced win that is played out."""
    quota: int
    """The most finds with the same first theme and, for a forced win, the same length."""
    least_chance: float = 45
    """The least winning chance that the answer must leave, in per cent."""
    least_swing: float = -100
    """The points that the opponent's last move must have lost. It saves the second search."""
    most_equals: int = 0
    """How many other moves may be as good as the answer, as when two stones share a ladder."""


RECIPES = {
    "halma": Recipe(range(4, 7), 3_000, 300_000, 4, quota=50, least_chance=40, most_equals=2),
    "chess": Recipe(range(4, 6), 1_200, 25_000, 3, quota=300, least_chance=62, least_swing=15),
    "checkers": Recipe(range(4, 7), 1_000, 40_000, 3, quota=90, least_chance=55, least_swing=10),
    "reversi": Recipe(range(3, 8), 1_500, 100_000, longest_win=4, quota=75, least_swing=5),
    "four": Recipe(range(2, 7), 4_000, 400_000, longest_win=5, quota=65, least_chance=51),
}


class Find(NamedTuple):
    """A position with one clearly best move, and all that the searches have shown of it."""

    before: Position
    """The position before the opponent's move."""
    opening_move: Move
    """The opponent's."""
    line: Line
    """The best play from there on, which may go on after the last clear answer."""
    steps: int
    """How many of the solver's moves in the line are clearly best."""
    others: tuple[tuple[Move, ...], ...]
    """Solutions that are as good: further ways to win as soon, or other first moves."""
    kind: str


class Miner:
    """Mines one game with one engine. `kinds` counts what has been found, for the quotas."""

    def __init__(self, engine: Engine, recipe: Recipe, kinds: Counter[str]) -> None:
        self._engine, self._rules, self._recipe, self._kinds = engine, engine.rules, recipe, kinds
        self._explainer = explainer_for(engine.rules)
        engine.resize_table(_TABLE_MEGABYTES)

    def mine(self, seed: int) -> Iterator[Find]:
        """The finds in the game with this seed."""
        rules, glance = self._rules, self._recipe.glance
        positions, moves = self._play(seed)
        # The move that looks best at first sight hangs nothing, so it falls to real tactics.
        self._engine.forget()
        hasty_moves = [self._search(each, glance, depth=1).moves[0] for each in positions[:-1]]
        ply, known = 0, None
        while ply < len(moves) - 1:
            before, line = positions[ply], known or self._search(positions[ply], glance)
            expected, find = 100 - self._explainer.chance(line.score), None
            for move in dict.fromkeys((hasty_moves[ply], moves[ply])):
                is_wanted = move == moves[ply] or move != line.moves[0]
                position = rules.play(before, move)
                if not find and is_wanted and not rules.outcome(position):
                    known = self._search(position, glance)
                    if move.path and self._is_candidate(position, known, expected):
                        find = self._check(before, move)
            ply += 1
            if find:
                self._kinds[find.kind] += 1
                ply, known = ply + _PLIES_APART, None
                yield find

    def _play(self, seed: int) -> tuple[list[Position], list[Move]]:
        rules, chance = self._rules, Random(seed)
        levels = {side: chance.choice(self._recipe.levels) for side in rules.sides}
        positions, moves = [rules.drawn_start(seed)], list[Move]()
        while not rules.outcome(positions[-1]) and len(moves) < _LONGEST_GAME:
            history, level = positions[-rules.history_length :], levels[positions[-1].turn]
            *_, move = self._engine.play(history, level, seed * _LONGEST_GAME + len(moves), Stop())
            moves.append(move)
            positions.append(rules.play(positions[-1], move))
        return positions, moves

    def _is_candidate(self, position: Position, glance: Line, expected: float) -> bool:
        recipe, is_win = self._recipe, bool(self._short_win(glance))
        chance = self._explainer.chance(glance.score)
        if chance < recipe.least_chance or (chance - expected < recipe.least_swing and not is_win):
            return False
        if len(list(islice(self._rules.legal_moves(position), _LEAST_CHOICE))) < _LEAST_CHOICE:
            return False
        # A short search is often a few points off.
        if not is_win and self._equals(position, glance, recipe.glance, MARGIN - 4) is None:
            return False
        return bool(self._wanted_kind(position, self._lengthened(position, glance, 3)))

    def _check(self, before: Position, opening_move: Move) -> Find | None:
        position = self._rules.play(before, opening_move)
        line = self._search(position, self._recipe.check)
        if self._explainer.chance(line.score) < self._recipe.least_chance:
            return None
        others: Sequence[tuple[Move, ...]] = ()
        if (steps := self._short_win(line)) and not self._is_counted(position):
            firsts = list(islice(self._wins(position, steps), 2))
            if len(firsts) != 1:
                return None
            ways = list(islice(self._ways(position, steps, firsts), _MOST_SOLUTIONS + 1))
            if not 0 < len(ways) <= _MOST_SOLUTIONS or min(map(len, ways)) < 2 * steps - 1:
                return None
            line, others = Line(ways[0], line.score), ways[1:]
        else:
            equals = self._equals(position, line, self._recipe.check)
            if equals is None:
                return None
            others = [(move,) for move in equals]
            line, steps = self._clear_steps(position, line, 1 if equals else _MOST_STEPS)
        kind = steps and self._wanted_kind(position, line)
        return Find(before, opening_move, line, steps, tuple(others), kind) if kind else None

    def _wanted_kind(self, position: Position, line: Line) -> str | None:
        """What a line counts as for the quotas. None if it has no theme, or the quota is full."""
        if count := self._short_win(line):
            kind = f"win-in-{count}"
        else:
            ideas = self._explainer.ideas(position, line)
            themes = [it.theme.word for it in ideas if it.theme is not self._explainer.win_theme]
            if not themes:
                return None
            kind = themes[0]
        return kind if self._kinds[kind] < self._recipe.quota else None

    # A lead in winning chance

    def _clear_steps(self, start: Position, line: Line, most: int) -> tuple[Line, int]:
        """A line whose first step is clear, searched anew at each further one, and their number."""
        rules, position, score, nodes = self._rules, start, line.score, self._recipe.check
        made: tuple[Move, ...] = ()
        steps = 1
        while steps < most:
            line = self._lengthened(position, line, 3)
            if len(line.moves) < 3 or not all(move.path for move in line.moves[:3]):
                break
            made += line.moves[:2]
            position = rules.play(rules.play(position, line.moves[0]), line.moves[1])
            line = self._search(position, nodes)
            if self._explainer.chance(line.score) < self._recipe.least_chance:
                return line, 0
            if self._equals(position, line, nodes) != []:
                break
            steps += 1
        return self._lengthened(start, Line(made + line.moves, score), _LINE_PLIES), steps

    def _equals(
        self, position: Position, line: Line, nodes: int, margin: int = MARGIN
    ) -> list[Move] | None:
        """The few moves that are as good as the line's first. None if any other comes near it."""
        chance = self._explainer.chance
        rest = frozenset(self._rules.legal_moves(position)) - {line.moves[0]}
        equals: list[Move] = []
        while rest:
            other = self._search(position, nodes, rest)
            lead = chance(line.score) - chance(other.score)
            if lead >= margin:
                break
            if lead >= _AS_GOOD or len(equals) == self._recipe.most_equals:
                return None
            equals.append(other.moves[0])
            rest -= {other.moves[0]}
        return equals

    # Forced wins

    def _short_win(self, line: Line) -> int:
        """The moves of a forced win that is short enough to be played out, or 0."""
        count = moves_to_win(line.score) or 0
        return count if count <= self._recipe.longest_win else 0

    def _is_counted(self, position: Position) -> bool:
        """Whether the game is won by a count at its end, so that no win is shorter than another."""
        return self._explainer.settled(position, Line((), 1)).score > DECISIVE

    def _ways(
        self, position: Position, count: int, firsts: Sequence[Move]
    ) -> Iterator[tuple[Move, ...]]:
        """The wins in so many moves against the best defence. Of the last move, only one."""
        if count == 1:
            yield from ((move,) for move in firsts[:1])
            return
        for move in firsts:
            after = self._rules.play(position, move)
            if self._rules.outcome(after):
                yield (move,)
                continue
            reply = self._search(after, self._recipe.check, depth=2 * count + 2).moves[0]
            reached = self._rules.play(after, reply)
            is_sooner = count > 2 and any(self._wins(reached, count - 2))
            rests = self._ways(reached, count - 1, list(self._wins(reached, count - 1)))
            yield from [(move,)] if is_sooner else ((move, reply, *rest) for rest in rests)

    def _wins(self, position: Position, count: int) -> Iterator[Move]:
        """Every move that forces a win within so many. A selective search would miss some."""
        rules, side = self._rules, position.turn

        def is_won(reached: Position) -> bool:
            if outcome := rules.outcome(reached):
                return outcome.winner is side
            if reached.turn is not side:
                after = (rules.play(reached, reply) for reply in rules.legal_moves(reached))
                return count > 1 and all(map(is_won, after))
            line = self._search(reached, self._recipe.check, depth=2 * count - 1)
            return (moves_to_win(line.score) or count) < count

        return (move for move in rules.legal_moves(position) if is_won(rules.play(position, move)))

    # Searching

    def _search(
        self,
        position: Position,
        nodes: int,
        moves: frozenset[Move] | None = None,
        depth: int | None = None,
    ) -> Line:
        # With a deadline the engine does not spell out each shallow depth, which costs the most.
        limits = Limits(depth, nodes, deadline=float("inf"), moves=moves)
        *_, report = self._engine.search([position], limits, Stop())
        return self._explainer.settled(position, Line(report.line, report.score))

    def _lengthened(self, position: Position, line: Line, plies: int) -> Line:
        """The line, played on by short searches until it has so many plies or the game is over."""
        moves, ply = list(line.moves), 0
        while len(moves) < plies:
            for move in moves[ply:]:
                position = self._rules.play(position, move)
            if self._rules.outcome(position):
                break
            ply = len(moves)
            moves += self._search(position, self._recipe.glance).moves
        return line._replace(moves=tuple(moves))
