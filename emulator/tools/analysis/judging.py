"""Weighs each move of a game against the engine's choice."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from emulator.tools.scores import is_decisive, moves_to_the_end
from firmware_sim.core.board import Side
from firmware_sim.core.game import Game
from firmware_sim.core.position import Move, Position
from firmware_sim.core.rules import Rules
from firmware_sim.search.interface import (
    MOVE_SCORE,
    WIN_SCORE,
    Engine,
    Limits,
    Report,
    Stop,
)

_LEVEL_WITHIN = MOVE_SCORE // 4
_WORTH_A_REMARK = MOVE_SCORE // 3
_WORTH_A_TURNING_POINT = MOVE_SCORE // 2


@dataclass(frozen=True, slots=True)
class Judgement:
    before: Position
    move: Move
    score: int
    """The mover's lead after the move."""
    better: Move | None = None
    better_score: int = 0

    @property
    def mover(self) -> Side:
        return self.before.turn

    @property
    def is_turning_point(self) -> bool:
        """The move gave away a lead, or fell behind from a level game."""
        return (
            self.better is not None
            and self.better_score - self.score >= _WORTH_A_TURNING_POINT
            and _standing(self.score) < _standing(self.better_score)
        )


def judge_game(game: Game, engine: Engine, nodes: int) -> Iterator[Judgement]:
    judge = _Judge(game.rules, engine, Limits(nodes=nodes))
    for ply, move in enumerate(game.moves[: game.ply]):
        yield judge.judge(game.history_at(ply), move)


def describe_lead(score: int, mover: Side, rules: Rules) -> str:
    """With two sides it is always White's lead, and with more the mover's."""
    mate = moves_to_the_end(score, len(rules.sides))
    if mate is None:
        return f"{shown_lead(score, mover, rules) / MOVE_SCORE:+z.1f}"
    if score < 0 and len(rules.sides) > 2:
        return f"{mover.name.title()} loses"
    winner = (mover if score > 0 else rules.side_after(mover)).name.title()
    # The move that has just been made is one of the winner's, if the mover wins.
    still_to_make = mate - 1 if score > 0 else (WIN_SCORE + score) // 2
    return f"{winner} wins in {still_to_make}" if still_to_make else f"{winner} has won"


def shown_lead(score: int, mover: Side, rules: Rules) -> int:
    return -score if len(rules.sides) == 2 and mover is not rules.sides[0] else score


def _standing(score: int) -> int:
    return (score > _LEVEL_WITHIN) - (score < -_LEVEL_WITHIN)


@dataclass(frozen=True, slots=True)
class _Judge:
    rules: Rules
    engine: Engine
    limits: Limits

    def judge(self, history: Sequence[Position], move: Move) -> Judgement:
        before = history[-1]
        score = self._score_of(history, move)
        if self.rules.outcome(before):  # Only with the option against blocking switched on late.
            return Judgement(before, move, score)
        best = self._search(history).line[0]
        if self.rules.play(before, best) == self.rules.play(before, move):
            return Judgement(before, move, score)
        # Both moves are searched alike, so that the depth of a search favours neither.
        best_score = self._score_of(history, best)
        wins_sooner = best_score > score > 0 and is_decisive(score)
        if wins_sooner or best_score - score >= _WORTH_A_REMARK:
            return Judgement(before, move, score, best, best_score)
        return Judgement(before, move, score)

    def _score_of(self, history: Sequence[Position], move: Move) -> int:
        mover, after = history[-1].turn, self.rules.play(history[-1], move)
        if outcome := self.rules.outcome(after):
            return (WIN_SCORE - 1) * (1 if outcome.winner is mover else -1)
        sides = len(self.rules.sides)
        if sides == 2:
            score, plies = -self._search([*history, after]).score, 1
        else:
            # A search scores only for the side to move, so the mover is handed the turn again.
            again = Position(after.pieces, mover, after.move_number)
            score, plies = self._search([again]).score, sides
        if is_decisive(score):
            return score - plies if score > 0 else score + plies
        return score if sides == 2 else score - MOVE_SCORE

    def _search(self, history: Sequence[Position]) -> Report:
        return [*self.engine.search(history, self.limits, Stop())][-1]
