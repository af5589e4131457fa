"""Plays games between the levels, and searches them for positions with one clearly best move.

A short search of every position picks the candidates, and only those get a long one.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from typing import NamedTuple

from msgspec import Struct

from emulator.engine_host.uci_moves import format_move
from emulator.training.puzzles.weeding import is_weed
from firmware_sim.core.game import Game
from firmware_sim.core.position import Move, Position
from firmware_sim.search.interface import Engine, Limits, Stop
from firmware_sim.teaching.explainer import explainer_for
from firmware_sim.teaching.findings import ScoredLine, moves_to_win

MARGIN = 20
"""The points of winning chance by which an answer must lead the next best move."""
_MARGIN_AT_A_GLANCE = 16
_AS_GOOD = 5
"""A move that loses fewer points than this is as good as the best."""
_LONGEST_GAME = 130
_HASTY_MOVES = 5
_SHARE_COMPARED = 0.2
_OPENING_PLIES = 4
_DECIDED = 33
"""A game is given up once a side's winning chance is so many points from even."""
_MOST_STEPS = 4
_MOST_SOLUTIONS = 8
_LEAST_CHOICE = 3
_PLIES_APART = 3
"""Between two puzzles from one game, so that one is not the rest of the other."""
_LINE_PLIES = 7
_TABLE_MEGABYTES = 2


class Recipe(NamedTuple):
    """How one game is mined."""

    finds: int
    """How many make a set. Some of them are dropped from it."""
    quota: int
    """The most finds with the same first theme."""
    win_quota: int
    """The most forced wins of the same length."""
    levels: range
    """The levels that play."""
    glance: int
    """The nodes of the search of every position."""
    check: int
    """The nodes of each search of a candidate."""
    longest_win: int
    """The most moves of a forced win that is played out."""
    least_chance: float = 45
    """The least winning chance that the answer must leave, in per cent."""
    least_swing: float = -100
    """The points that the opponent's last move must have lost. It saves the second search."""
    most_equals: int = 0
    """How many other moves may be as good as the answer, as when two stones share a ladder."""


RECIPES = {
    "halma": Recipe(
        finds=330, quota=90, win_quota=45, levels=range(4, 7), glance=3_000, check=300_000,
        longest_win=4, least_chance=40, most_equals=2,
    ),
    "chess": Recipe(
        finds=2_070, quota=560, win_quota=400, levels=range(4, 6), glance=1_200, check=25_000,
        longest_win=3, least_chance=72, least_swing=17,
    ),
    "checkers": Recipe(
        finds=340, quota=200, win_quota=40, levels=range(5, 7), glance=1_000, check=40_000,
        longest_win=3, least_chance=55, least_swing=10,
    ),
    "reversi": Recipe(
        finds=310, quota=130, win_quota=40, levels=range(6, 8), glance=1_500, check=60_000,
        longest_win=4, least_swing=5,
    ),
    "four": Recipe(
        finds=400, quota=30, win_quota=75, levels=range(2, 7), glance=4_000, check=400_000,
        longest_win=5, least_chance=51,
    ),
}  # fmt: skip


class Find(Struct):
    """A position with one clearly best move, and all that the searches have shown of it."""

    position: str
    """Before the opponent's move."""
    moves: str
    """As in UCI: the opponent's move and the best play, which goes on after the last clear step."""
    score: int
    """For the solver."""
    steps: int
    """How many of the solver's moves are clearly best."""
    others: list[str]
    """Solutions that are as good: further ways to win as soon, or other first moves."""
    kind: str
    """What it counts as for the quotas."""


class Miner:
    """Mines one game with one engine. `kinds` counts what has been found, for the quotas."""

    def __init__(self, engine: Engine, recipe: Recipe, kinds: Counter[str]) -> None:
        self._engine, self._rules, self._recipe, self._kinds = engine, engine.rules, recipe, kinds
        self._explainer = explainer_for(engine.rules)
        self._answers: set[Move] = set()
        """Those that have been checked in this game, where one idea often lasts for many moves."""
        engine.resize_table(_TABLE_MEGABYTES)

    def mine(self, seed: int) -> Iterator[Find]:
        """The finds in the game with this seed."""
        rules, chance, recipe = self._rules, Random(seed), self._recipe
        levels = {side: chance.choice(recipe.levels) for side in rules.sides}
        game, next_ply = Game(rules, rules.drawn_start(seed)), _OPENING_PLIES
        self._answers.clear()
        while game.can_move() and game.ply < _LONGEST_GAME:
            level, move_seed = levels[game.position.turn], chance.getrandbits(32)
            *_, move = self._engine.play(game.recent_positions, level, move_seed, Stop())
            if game.ply >= next_ply:
                glance, mistakes = self._mistakes(game.position, move, chance)
                expected = 100 - self._explainer.chance(glance.score)
                if abs(expected - 50) > _DECIDED and not self._wants_wins:
                    return
                is_hopeless = expected < 50 - _DECIDED
                finds = (
                    self._find(game.position, it, expected) for it in mistakes if not is_hopeless
                )
                if find := next(filter(None, finds), None):
                    self._kinds[find.kind] += 1
                    next_ply = game.ply + _PLIES_APART
                    yield find
            game.play(move)

    @property
    def _wants_wins(self) -> bool:
        """Whether a decided game is still worth playing on."""
        return self._kinds["win-in-3"] < self._recipe.win_quota

    def _mistakes(
        self, position: Position, played: Move, chance: Random
    ) -> tuple[ScoredLine, list[Move]]:
        """A glance at the position, and the plausible moves that it does not choose.

        Besides the level's, these are a hasty player's, who compares a few moves one ply deep.
        That hangs little, so it mostly takes a real idea to refute them.
        """
        self._engine.forget()
        nodes, moves = self._recipe.glance, sorted(self._rules.legal_moves(position), key=str)
        count = math.ceil(len(moves) * _SHARE_COMPARED)
        choices = {frozenset(chance.sample(moves, count)): 0 for _ in range(_HASTY_MOVES)}
        hasty = [self._search(position, nodes, each, depth=1).moves[0] for each in choices]
        glance = self._search(position, nodes)
        return glance, [move for move in dict.fromkeys((played, *hasty)) if move != glance.moves[0]]

    def _find(self, before: Position, mistake: Move, expected: float) -> Find | None:
        """`expected` is the solver's winning chance before the opponent's mistake."""
        position, recipe = self._rules.play(before, mistake), self._recipe
        if len(list(islice(self._rules.legal_moves(position), _LEAST_CHOICE))) < _LEAST_CHOICE:
            return None
        glance = self._search(position, self._recipe.glance)
        chance, is_win = self._explainer.chance(glance.score), bool(self._short_win(glance))
        if chance < recipe.least_chance or glance.moves[0] in self._answers:
            return None
        if not is_win and chance - expected < recipe.least_swing:
            return None
        if (
            not is_win
            and self._equals(position, glance, recipe.glance, _MARGIN_AT_A_GLANCE) is None
        ):
            return None
        if not self._wanted_kind(before, mistake, self._lengthened(position, glance, 3)):
            return None
        self._answers.add(glance.moves[0])
        return self._check(before, mistake)

    def _check(self, before: Position, opening_move: Move) -> Find | None:
        position = self._rules.play(before, opening_move)
        line = self._search(position, self._recipe.check)
        if self._explainer.chance(line.score) < self._recipe.least_chance:
            return None
        others: Sequence[tuple[Move, ...]] = ()
        if (steps := self._short_win(line)) and not self._explainer.is_won_by_count(position):
            firsts = list(islice(self._wins(position, steps), 2))
            if len(firsts) != 1:
                return None
            ways = list(islice(self._ways(position, steps, firsts), _MOST_SOLUTIONS + 1))
            if not 0 < len(ways) <= _MOST_SOLUTIONS or min(map(len, ways)) < 2 * steps - 1:
                return None
            line, others = ScoredLine(ways[0], line.score), ways[1:]
        else:
            equals = self._equals(position, line, self._recipe.check)
            if equals is None:
                return None
            others = [(move,) for move in equals]
            line, steps = self._clear_steps(position, line, 1 if equals else _MOST_STEPS)
        kind = steps and self._wanted_kind(before, opening_move, line)
        if not kind:
            return None
        start, moves = self._rules.notation.format_position(before), (opening_move, *line.moves)
        return Find(start, _spelt(moves), line.score, steps, list(map(_spelt, others)), kind)

    def _wanted_kind(self, before: Position, mistake: Move, line: ScoredLine) -> str | None:
        """What a line counts as for the quotas. None if it has no theme, or is not wanted."""
        position = self._rules.play(before, mistake)
        if count := self._short_win(line):
            kind, quota = f"win-in-{count}", self._recipe.win_quota
        else:
            ideas = self._explainer.ideas(position, line)
            themes = [it.theme.word for it in ideas if it.theme is not self._explainer.win_theme]
            if not themes:
                return None
            kind, quota = themes[0], self._recipe.quota
        is_full = self._kinds[kind] >= quota
        return (
            None if is_full or is_weed(self._rules, before, (mistake, *line.moves), kind) else kind
        )

    # A lead in winning chance

    def _clear_steps(self, start: Position, line: ScoredLine, most: int) -> tuple[ScoredLine, int]:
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
        return self._lengthened(start, ScoredLine(made + line.moves, score), _LINE_PLIES), steps

    def _equals(
        self, position: Position, line: ScoredLine, nodes: int, margin: int = MARGIN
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

    def _short_win(self, line: ScoredLine) -> int:
        """The moves of a forced win that is short enough to be played out, or 0."""
        count = moves_to_win(line.score) or 0
        return count if count <= self._recipe.longest_win else 0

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
    ) -> ScoredLine:
        # With a deadline the engine does not spell out each shallow depth, which costs the most.
        limits = Limits(depth, nodes, deadline=float("inf"), moves=moves)
        *_, report = self._engine.search([position], limits, Stop())
        return self._explainer.settled(position, ScoredLine(report.line, report.score))

    def _lengthened(self, position: Position, line: ScoredLine, plies: int) -> ScoredLine:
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


def _spelt(moves: Sequence[Move]) -> str:
    return " ".join(map(format_move, moves))
