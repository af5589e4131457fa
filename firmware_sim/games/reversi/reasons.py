"""Why a move of Reversi is bad: corners, and mobility, which is how many moves a side has."""

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from statistics import fmean

from firmware_sim.core.board import EIGHT_WAYS, Side, Square
from firmware_sim.core.position import Move, Position
from firmware_sim.core.rules import Rules
from firmware_sim.core.texts import COLOURS, Text, plural
from firmware_sim.search.interface import MOVE_SCORE, WIN_SCORE
from firmware_sim.teaching.explainer import WEAK, Explainer
from firmware_sim.teaching.findings import (
    Arrow,
    ArrowRole,
    Comparison,
    Motif,
    Reason,
    ScoredLine,
    Theme,
)
from firmware_sim.teaching.grades import Curve

_CORNERS = ("A1", "A8", "H1", "H8")
_X_SQUARES = dict(zip(("B2", "B7", "G2", "G7"), _CORNERS, strict=True))
_SOLVED_FROM = 8
"""With no more empty squares than this, a score is the exact result."""
_GRAVE_LOSS = 8 * MOVE_SCORE
_CLEARLY_MORE_MOVES = 2
_CLEARLY_MORE_DISCS = 3

_CORNER = Theme("corner", Text("You can get a corner."), Text("CORNER"))
_MOBILITY = Theme("mobility", Text("Leave your rival as few moves as you can."), WEAK)
_WINS = Text("{line}, which wins by force")
_TAKES_CORNER = Text("{line}, which takes a corner")
_LEAVES_FEW = plural(
    "{line}, which leaves only {count} reply", "{line}, which leaves only {count} replies"
)
_GIVES_CORNER = Text("{move} lets {rival} take the corner {square}, where a disc is never turned.")
_RISKS_CORNER = Text(
    "{move} lies next to the empty corner {square}, which {rival} gets after {line}."
)
_OPENS_UP = Text("{move} gives {rival} {many} moves to choose from, and the best move {few}.")
_EXPOSES = Text(
    "{move} leaves {many} of {side}'s discs next to empty squares, and the best move {few}: "
    "such discs give {rival} moves."
)
_X_SQUARE = Text("{move} is risky, as it lies diagonally next to the empty corner {square}.")
_KEY_SQUARE = Text("{move} lets {rival} have {reply}, the square that {side} needed most.")
_KEY_SQUARE_HIDDEN = Text("{move} leaves a square to {rival} that both sides want.")
_OPENED = Text("{line}, where {rival} could not play before")
_QUIET = Text("{line}, a quiet move that turns only inner discs")
_TAKES_EDGE = Text("{line}, which takes a square on the edge")
_NARROWS = plural(
    "{line}, which leaves {side} {count} move instead of {kept}",
    "{line}, which leaves {side} {count} moves instead of {kept}",
)
_ENDS_WITH = plural(
    "With best play after {move}, {side} ends with {count} disc instead of {kept}",
    "With best play after {move}, {side} ends with {count} discs instead of {kept}",
)
_RUNS_SHORT = plural(
    "After {move} and the reply {reply}, {side} has only {count} move left to choose from.",
    "After {move} and the reply {reply}, {side} has only {count} moves left to choose from.",
)


class ReversiExplainer(Explainer):
    curve = Curve(slope=0.06)
    has_threats = True

    def settled(self, position: Position, line: ScoredLine) -> ScoredLine:
        """The engine counts discs to the very end, but there a lead of two is a certain win."""
        empty = len(self.rules.board.points) - len(position.pieces)
        if empty > _SOLVED_FROM:
            return line
        return line._replace(score=((line.score > 0) - (line.score < 0)) * (WIN_SCORE - empty))

    def win_phrase(self, is_at_once: bool) -> Text:
        return _WINS

    def threat(self, position: Position, line: ScoredLine) -> Motif | None:
        """A corner that can be taken at once. Otherwise a second move is no gain in Reversi."""
        first = line._replace(moves=line.moves[:1])
        return next((it for it in self.tactics(position, first) if it.theme is _CORNER), None)

    def tactics(self, position: Position, line: ScoredLine) -> Iterator[Motif]:
        if not line.moves[0].path:
            return
        if corner := next((at for at in _CORNERS if at in _taken(line, 3)), None):
            moves = self.spelt(position, line.moves[: line.moves.index(Move((corner,))) + 1])
            yield Motif(_CORNER, _TAKES_CORNER.given(line=moves), (line.moves[0].path, (corner,)))
        moves_left = {
            move: self._mobility(position, move) for move in self.rules.legal_moves(position)
        }
        count = moves_left[line.moves[0]]
        if 0 < count <= fmean(moves_left.values()) - 2:
            phrase = _LEAVES_FEW.given(line=self.name(position, line.moves[0]), count=count)
            yield Motif(_MOBILITY, phrase, (line.moves[0].path,))

    def faults(self, case: Comparison) -> Iterator[Reason]:
        is_grave = _GRAVE_LOSS <= case.best.score - case.played.score < WIN_SCORE // 2
        yield from (reason._replace(is_grave=is_grave) for reason in self._corners(case))
        many, few = (self._mobility(case.before, move) for move in (case.move, case.better))
        if many >= few + _CLEARLY_MORE_MOVES:
            yield Reason("mobility", self.about(case, _OPENS_UP, many=many, few=few), WEAK)
        elif case.refutation.moves and len(case.best.moves) > 1:
            count = self._mobility(case.after, case.refutation.moves[0])
            kept = self._mobility(case.after_better, case.best.moves[1])
            if 0 < count <= min(kept - _CLEARLY_MORE_MOVES, 4):
                yield Reason("mobility", self.about(case, _RUNS_SHORT, count=count), WEAK)
        many, few = (
            self._frontier(each, case.before.turn) for each in (case.after, case.after_better)
        )
        if many >= few + _CLEARLY_MORE_DISCS:
            yield Reason("frontier", self.about(case, _EXPOSES, many=many, few=few), WEAK)
        corner = _X_SQUARES.get(case.move.target)
        if corner and corner not in case.after.pieces and case.better.target not in _X_SQUARES:
            text = self.about(case, _X_SQUARE, square=corner.lower())
            yield Reason("x-square", text, _CORNER.alarm, (Arrow((corner,), ArrowRole.THREAT),))
        if case.refutation.moves[:1] == (case.better,):
            text, discreet = (self.about(case, each) for each in (_KEY_SQUARE, _KEY_SQUARE_HIDDEN))
            yield Reason("key-square", text, WEAK, discreet=discreet)

    def observations(self, case: Comparison) -> Iterator[Text]:
        side, rival, reply = case.before.turn, case.after.turn, case.refutation.moves[0]
        count, kept = (self._discs_at_the_end(case.before, it) for it in (case.played, case.best))
        if count is not None and kept and count < kept:
            yield self.about(case, _ENDS_WITH, count=count, kept=kept)
        otherwise = replace(case.before, turn=rival), case.after_better
        if not any(reply in self.rules.legal_moves(each) for each in otherwise):
            yield self.allowing(case, _OPENED, rival=COLOURS[rival])
        if len(case.best.moves) > 1:
            count = self._mobility(case.after, reply)
            kept = self._mobility(case.after_better, case.best.moves[1])
            if 0 < count <= kept - _CLEARLY_MORE_MOVES:
                yield self.allowing(case, _NARROWS, side=COLOURS[side], count=count, kept=kept)
        replied = self.rules.play(case.after, reply)
        turned = set(case.after.squares_of(side)) - set(replied.squares_of(side))
        if not any(self._is_exposed(replied, square) for square in turned):
            yield self.allowing(case, _QUIET)
        yield from super().observations(case)
        if len(self.rules.board.neighbours[reply.target]) < len(EIGHT_WAYS):
            yield self.allowing(case, _TAKES_EDGE)

    def _discs_at_the_end(self, position: Position, line: ScoredLine) -> int | None:
        """The discs of the side that begins a line, if the line ends the game."""
        end = reduce(self.rules.play, line.moves, position)
        return len(end.squares_of(position.turn)) if self.rules.outcome(end) else None

    def _frontier(self, position: Position, side: Side) -> int:
        """The number of a side's discs that touch an empty square."""
        return sum(self._is_exposed(position, square) for square in position.squares_of(side))

    def _is_exposed(self, position: Position, square: Square) -> bool:
        return any(near not in position.pieces for near in self.rules.board.neighbours[square])

    def _corners(self, case: Comparison) -> Iterator[Reason]:
        refutation, lost_anyway = case.refutation, _taken(ScoredLine(case.best.moves[1:], 0), 5)
        for corner in (at for at in _CORNERS if at in _taken(refutation, 5) - lost_anyway):
            plies = refutation.moves.index(Move((corner,)))
            if plies and case.move.target not in self.rules.board.neighbours[corner]:
                continue
            line = self.spelt(case.after, refutation.moves[:plies]) if plies else ""
            sentence = _RISKS_CORNER if plies else _GIVES_CORNER
            text = self.about(case, sentence, square=corner.lower(), line=line)
            yield Reason("gives-corner", text, _CORNER.alarm, (Arrow((corner,), ArrowRole.THREAT),))
            return
        if case.better.target in _CORNERS and case.better.target not in _taken(case.played, 5):
            yield self.misses(
                case, next(self.tactics(case.before, ScoredLine(case.best.moves[:1], 0)))
            )

    def _mobility(self, position: Position, move: Move) -> int:
        """The number of replies to a move."""
        return sum(1 for _ in self.rules.legal_moves(self.rules.play(position, move)))


def _taken(line: ScoredLine, plies: int) -> set[Square]:
    """The squares that the side which begins a line takes within so many plies."""
    return {move.target for move in line.moves[:plies:2] if move.path}


def create(rules: Rules) -> Explainer:
    return ReversiExplainer(rules)
