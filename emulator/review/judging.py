"""Has an engine compare each move of a game with its own choice, and an explainer grade it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from firmware_sim.core.board import Side
from firmware_sim.core.game import Game
from firmware_sim.core.position import Move, Position
from firmware_sim.core.rules import Rules
from firmware_sim.core.texts import COLOURS, Text, untranslated
from firmware_sim.search.interface import DECISIVE, MOVE_SCORE, WIN_SCORE, Engine, Limits, Stop
from firmware_sim.teaching.explainer import explainer_for
from firmware_sim.teaching.findings import (
    Arrow,
    ArrowRole,
    Comparison,
    Motif,
    Reason,
    ScoredLine,
    later,
    moves_to_win,
)
from firmware_sim.teaching.grades import Grade, accuracy

_COSTLIEST = 3
_NOISE = MOVE_SCORE // 8
"""A move that seems to lose less than this is good without a search of the engine's own choice."""
_DOUBTFUL_FROM = 6
_CLOSER_LOOK = 3
"""A move that may or may not be a mistake is judged again, with so many times the nodes."""
_LINE_PLIES = 7
_SHORT_SEARCH = 20
"""A search that only lengthens a line gets this many times fewer nodes."""
_LEAST_THREAT = 3 * MOVE_SCORE // 4

_LOSES = Text("{side} loses")
_WINS_IN = Text("{side} wins in {moves}")
_HAS_WON = Text("{side} has won")


@dataclass(frozen=True, slots=True)
class Judgement:
    """What the review says of one move."""

    rules: Rules
    before: Position
    played: ScoredLine
    """The move, followed by its refutation."""
    best: ScoredLine
    """The same as `played` where that is the engine's choice."""
    chance: float
    """The mover's chance of winning after the move, in per cent."""
    grade: Grade = Grade.GOOD
    loss: float = 0.0
    """In points of winning chance."""
    reasons: tuple[Reason, ...] = ()

    @property
    def mover(self) -> Side:
        return self.before.turn

    @property
    def move(self) -> Move:
        return self.played.moves[0]

    @property
    def score(self) -> int:
        """The mover's lead after the move."""
        return self.played.score

    @property
    def better(self) -> Move | None:
        """The engine's choice, unless the move is good."""
        return self.best.moves[0] if self.grade else None

    @property
    def better_score(self) -> int:
        return self.best.score

    @property
    def is_mistake(self) -> bool:
        """Whether it is a mistake or a blunder."""
        return self.grade >= Grade.MISTAKE

    @property
    def deserves_warning(self) -> bool:
        """Whether the coach steps in: at a blunder, or where a piece or a win is given away."""
        return self.grade is Grade.BLUNDER or (self.is_mistake and self.reasons[0].is_grave)

    @property
    def text(self) -> Text | None:
        """The sentence that says what is wrong with the move."""
        return self.reasons[0].text if self.reasons else None

    @property
    def arrows(self) -> tuple[Arrow, ...]:
        """The move, the better one, and what the sentence speaks of. A good move has none."""
        if not self.better:
            return ()
        moves = Arrow(self.move.path, ArrowRole.PLAYED), Arrow(self.better.path, ArrowRole.BETTER)
        return tuple(dict.fromkeys((*moves, *self.reasons[0].arrows)))

    @property
    def lead(self) -> float:
        """For a graph, from -1 to 1: the winning chance of the first of two sides, or the mover."""
        lead = self.chance / 50 - 1
        return lead if _shows_movers_lead(self.mover, self.rules) else -lead


def accuracy_of(side: Side, judgements: Sequence[Judgement]) -> float | None:
    """A side's accuracy from 0 to 100, or None if it has not moved."""
    own = (each for each in judgements if each.mover is side and each.move.path)
    losses = [max(each.loss, each.grade) for each in own]  # A gift counts in a lopsided game too.
    return accuracy(losses) if losses else None


def costliest_plies(side: Side, judgements: Sequence[Judgement]) -> list[int]:
    """The indices of the three marked moves that cost a side most, the worst first."""
    return [ply for ply in plies_by_cost(judgements) if judgements[ply].mover is side][:_COSTLIEST]


def plies_by_cost(judgements: Sequence[Judgement]) -> list[int]:
    """The indices of all marked moves, the worst first."""
    marked = [ply for ply, each in enumerate(judgements) if each.grade]
    return sorted(marked, key=lambda ply: (-judgements[ply].grade, -judgements[ply].loss))


def describe_lead(score: int, mover: Side, rules: Rules) -> Text:
    """The score of a move in words: the first of two sides' lead, and with more the mover's."""
    sides = len(rules.sides)
    if abs(score) <= DECISIVE:
        lead = score if _shows_movers_lead(mover, rules) else -score
        return untranslated(f"{lead / MOVE_SCORE:+z.1f}")
    if score < 0 and sides > 2:
        return _LOSES.given(side=COLOURS[mover])
    winner = COLOURS[mover if score > 0 else rules.side_after(mover)]
    # The move that has just been made is one of the winner's, if the mover wins.
    still_to_make = (moves_to_win(score, sides) or 1) - 1 if score > 0 else (WIN_SCORE + score) // 2
    return (_WINS_IN if still_to_make else _HAS_WON).given(side=winner, moves=still_to_make)


def _shows_movers_lead(mover: Side, rules: Rules) -> bool:
    return len(rules.sides) > 2 or mover is rules.sides[0]


class Judge:
    """Asks one engine, with so many nodes for each search.

    A `history` is every position of a game from its start, so that repetitions can be counted.
    """

    def __init__(self, engine: Engine, nodes: int, stop: Stop | None = None) -> None:
        self.explainer = explainer_for(engine.rules)
        self._engine, self._rules = engine, engine.rules
        self._nodes, self._stop = nodes, stop or Stop()
        self._known: tuple[Sequence[Position], ScoredLine] | None = None
        """The search after the last move that was judged, which is the one before the next."""

    def judge_game(self, game: Game, first_ply: int = 0) -> Iterator[Judgement]:
        """A judgement for each ply up to the present one, passes too."""
        for ply in range(first_ply, game.ply):
            yield self.judge(game.positions[: ply + 1], game.moves[ply])

    def judge(self, history: Sequence[Position], move: Move) -> Judgement:
        """The judgement of a move in the last position of the history."""
        judgement = self._compare(history, move)
        if _DOUBTFUL_FROM <= judgement.loss < Grade.BLUNDER:
            closer = Judge(self._engine, _CLOSER_LOOK * self._nodes, self._stop)
            return closer._compare(history, move)
        return judgement

    def best_line(self, history: Sequence[Position]) -> ScoredLine:
        """The engine's line for the side to move."""
        if not (self._known and self._known[0] == history):
            self._known = history, self._search(history, self._nodes)
        return self._known[1]

    def whole_line(self, history: Sequence[Position]) -> ScoredLine:
        """The engine's line, long enough for an explainer to find its idea."""
        return self._lengthened(history, self.best_line(history))

    def threat(self, history: Sequence[Position]) -> Motif | None:
        """What the side that has just moved would do, if it could move again at once."""
        again = self.explainer.after_null_move(history[-1])
        if not again or self._rules.outcome(history[-1]) or not any(self._rules.legal_moves(again)):
            return None
        line, answer = self.best_line([again]), self.best_line(history)
        if line.score + answer.score < _LEAST_THREAT and line.score <= DECISIVE:
            return None
        return self.explainer.threat(again, self._lengthened([again], line))

    def _compare(self, history: Sequence[Position], move: Move) -> Judgement:
        rules, before = self._rules, history[-1]
        best = self.best_line(history) if move.path else None
        played = self._line_of(history, move)
        chance = self.explainer.chance(played.score)
        if not best:
            return Judgement(rules, before, played, played, chance)
        is_near = abs(best.score) <= DECISIVE and best.score - played.score < _NOISE
        if rules.play(before, best.moves[0]) == rules.play(before, move):
            best = played
        elif is_near and len(rules.sides) == 2:
            best = best._replace(score=played.score)
        else:
            # Both moves are searched alike, so that the depth of a search favours neither.
            known, best = self._known, self._line_of(history, best.moves[0])
            if best.score > played.score:
                played, best = self._lengthened(history, played), self._lengthened(history, best)
            self._known = known
        case = Comparison(rules, before, played, best, self._ends_in_draw(history, played))
        return Judgement(rules, before, played, best, chance, *self.explainer.assess(case))

    def _search(self, history: Sequence[Position], nodes: int) -> ScoredLine:
        shown = history[-self._rules.history_length :]
        *_, report = self._engine.search(shown, Limits(nodes=nodes), self._stop)
        return ScoredLine(report.line, report.score)

    def _lengthened(self, history: Sequence[Position], line: ScoredLine) -> ScoredLine:
        """The line, played on by short searches. One that was broken off may be a single move."""
        rules, positions, moves = self._rules, [*history], [*line.moves]
        while len(moves) < _LINE_PLIES and len(rules.sides) == 2:
            for move in moves[len(positions) - len(history) :]:
                positions.append(rules.play(positions[-1], move))
                if rules.outcome(positions[-1]) or self._is_drawn(positions):
                    return line._replace(moves=tuple(moves))
            moves += self._search(positions, 1 + self._nodes // _SHORT_SEARCH).moves
        return line._replace(moves=tuple(moves))

    def _line_of(self, history: Sequence[Position], move: Move) -> ScoredLine:
        """The line that begins with this move."""
        rules, mover = self._rules, history[-1].turn
        after = rules.play(history[-1], move)
        if self._is_drawn([*history, after]):
            return ScoredLine((move,), 0)
        if outcome := rules.outcome(after):
            return ScoredLine((move,), (WIN_SCORE - 1) * (1 if outcome.winner is mover else -1))
        if len(rules.sides) == 2:
            return self.best_line([*history, after]).after(move)
        # A search scores only for the side to move, so the mover is handed the turn again.
        score = self.best_line([replace(after, turn=mover)]).score
        score = later(score, len(rules.sides)) if abs(score) > DECISIVE else score - MOVE_SCORE
        return ScoredLine((move, *self.best_line([*history, after]).moves[:1]), score)

    def _ends_in_draw(self, history: Sequence[Position], line: ScoredLine) -> bool:
        """Whether the line's first move or the reply to it draws."""
        for move in line.moves[:2]:
            history = [*history, self._rules.play(history[-1], move)]
            if self._is_drawn(history):
                return True
        return False

    def _is_drawn(self, history: Sequence[Position]) -> bool:
        if outcome := self._rules.outcome(history[-1]):
            return outcome.winner is None
        key = self._rules.repetition_key(history[-1])
        if key is None:
            return False
        alike = (each for each in history if each.pieces == history[-1].pieces)
        return list(map(self._rules.repetition_key, alike)).count(key) >= 3
