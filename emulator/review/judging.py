"""Weighs each move of a game against the engine's choice."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from emulator.engine_host.scores import is_decisive, moves_to_the_end
from firmware_sim.core.board import Side
from firmware_sim.core.game import Game
from firmware_sim.core.position import Move, Position
from firmware_sim.core.rules import Rules
from firmware_sim.core.texts import COLOURS, Text, untranslated
from firmware_sim.search.interface import MOVE_SCORE, WIN_SCORE, Engine, Limits, Report, Stop

_ROUT = 6
"""In multiples of a game's `slip`. Beyond this lead, more or less of it makes no difference."""

_LOSES = Text("{side} loses")
_WINS_IN = Text("{side} wins in {moves}")
_HAS_WON = Text("{side} has won")


@dataclass(frozen=True, slots=True)
class Judgement:
    rules: Rules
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
        changes_standing = self._standing(self.score) < self._standing(self.better_score)
        return self._loss >= self.rules.slip and changes_standing

    @property
    def is_mistake(self) -> bool:
        return self.is_turning_point or self._loss >= 2 * self.rules.slip

    @property
    def throws_game_away(self) -> bool:
        return self.is_turning_point and self._loss >= 2 * self.rules.slip

    @property
    def lead(self) -> float:
        """For a graph: from -1 to 1, for the first of two sides, or else for the mover."""
        return shown_lead(self._clipped(self.score), self.mover, self.rules) / self._rout

    @property
    def _loss(self) -> int:
        return self._clipped(self.better_score) - self._clipped(self.score) if self.better else 0

    @property
    def _rout(self) -> int:
        return _ROUT * self.rules.slip

    def _clipped(self, score: int) -> int:
        return max(-self._rout, min(score, self._rout))

    def _standing(self, score: int) -> int:
        level_within = self.rules.slip // 2
        return (score > level_within) - (score < -level_within)


def describe_lead(score: int, mover: Side, rules: Rules) -> Text:
    """With two sides it is always the first one's lead, and with more the mover's."""
    mate = moves_to_the_end(score, len(rules.sides))
    if mate is None:
        return untranslated(f"{shown_lead(score, mover, rules) / MOVE_SCORE:+z.1f}")
    if score < 0 and len(rules.sides) > 2:
        return _LOSES.given(side=COLOURS[mover])
    winner = COLOURS[mover if score > 0 else rules.side_after(mover)]
    # The move that has just been made is one of the winner's, if the mover wins.
    still_to_make = mate - 1 if score > 0 else (WIN_SCORE + score) // 2
    return (_WINS_IN if still_to_make else _HAS_WON).given(side=winner, moves=still_to_make)


def shown_lead(score: int, mover: Side, rules: Rules) -> int:
    return -score if len(rules.sides) == 2 and mover is not rules.sides[0] else score


@dataclass(slots=True)
class Judge:
    engine: Engine
    nodes: int
    stop: Stop = field(default_factory=Stop)
    _after_last_move: tuple[Position, Report] | None = None

    def judge_game(self, game: Game, first_ply: int = 0) -> Iterator[Judgement]:
        """One for each ply up to the present one, passes too."""
        for ply in range(first_ply, game.ply):
            yield self.judge(game.history_at(ply), game.moves[ply])

    def judge(self, history: Sequence[Position], move: Move) -> Judgement:
        rules, before, known = self.engine.rules, history[-1], self._after_last_move
        score = self._score_of(history, move)
        judgement, following = Judgement(rules, before, move, score), self._after_last_move
        if not any(rules.legal_moves(before)):
            return judgement
        best = (known[1] if known and known[0] == before else self._search(history)).line[0]
        if rules.play(before, best) == rules.play(before, move):
            return judgement
        # Both moves are searched alike, so that the depth of a search favours neither.
        best_score = self._score_of(history, best)
        self._after_last_move = following
        wins_sooner = best_score > score > 0 and is_decisive(score)
        if wins_sooner or best_score - score >= 2 * rules.slip // 3:
            return replace(judgement, better=best, better_score=best_score)
        return judgement

    def _score_of(self, history: Sequence[Position], move: Move) -> int:
        rules, mover = self.engine.rules, history[-1].turn
        after, sides = rules.play(history[-1], move), len(rules.sides)
        if outcome := rules.outcome(after):
            return (WIN_SCORE - 1) * {None: 0, mover: 1}.get(outcome.winner, -1)
        if sides == 2:
            self._after_last_move = after, self._search([*history, after])
            score, plies = -self._after_last_move[1].score, 1
        else:
            # A search scores only for the side to move, so the mover is handed the turn again.
            score, plies = self._search([replace(after, turn=mover)]).score, sides
        if is_decisive(score):
            return score - plies if score > 0 else score + plies
        return score if sides == 2 else score - MOVE_SCORE

    def _search(self, history: Sequence[Position]) -> Report:
        return [*self.engine.search(history, Limits(nodes=self.nodes), self.stop)][-1]
