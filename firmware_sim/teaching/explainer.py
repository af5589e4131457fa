"""Grades a move and says why, in terms that hold for every game."""

import importlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from typing import cast

from firmware_sim.core.position import Move, Position
from firmware_sim.core.rules import Rules
from firmware_sim.core.texts import COLOURS, Language, Text, plural
from firmware_sim.search.interface import DECISIVE, MOVE_SCORE
from firmware_sim.teaching.findings import (
    Arrow,
    ArrowRole,
    Assessment,
    Comparison,
    Motif,
    Reason,
    ScoredLine,
    Theme,
    moves_to_win,
)
from firmware_sim.teaching.grades import Curve, Grade

SHORT_WIN = 3
"""The most moves of a forced win that a player is expected to see."""
_OPENING_MOVES = 5
_OPENING_TOLERANCE = 4 * MOVE_SCORE // 5
_LONGEST_NAME = 5
"""The most squares of a chain that are spelt out."""

WEAK = Text("WEAK MOVE")
_MISSED = Text("LOOK AGAIN")
_WIN = Theme("win", Text("You can force a win."), Text("LOSES"))
_WINS_NOW = Text("{line}, which wins at once")
_WINS_IN = plural(
    "a forced win in {count} move, beginning with {line}",
    "a forced win in {count} moves, beginning with {line}",
)
_PASS = Text("(pass)")
_SEQUENCE = Text("{first} {rest}")
_ALLOWS = Text("{move} allows {motif}.")
_LOST_ANYWAY = Text("{move} allows {motif}, but no move would have saved the game.")
_MISSES = Text("{move} misses {motif}.")
_MISSES_SOMETHING = Text("{move} misses something. {hint}")
_ENDS_AND_LOSES = Text("{move} ends the game, and {rival} wins it.")
_ENDS_IN_A_DRAW = Text("{move} ends the game in a draw, though {side} stood better.")
_REPEATS = Text("{move} draws by repeating the position, though {side} stood better.")
_ALLOWS_DRAW = Text("{move} lets {rival} draw with {reply}, though {side} stood better.")
_LOSES_GROUND = Text(
    "After {move} and the reply {reply}, {side}'s winning chance falls from {before}% to {after}%."
)
_OBSERVED = Text("{fact}, and {side}'s winning chance falls from {before}% to {after}%.")
_ALLOWS_CLAUSE = Text("{move} allows {motif}")
_LOSES_CHANCES = Text("After {move}, {side}'s winning chance falls from {before}% to {after}%.")


class _MoveName(Text):
    """A move inside a sentence. Its one value spells it, once the language is known."""

    def __call__(self, language: Language, /, **values: object) -> str:
        return cast(Callable[[Language], str], self.values[0][1])(language)


def explainer_for(rules: Rules) -> "Explainer":
    """The game's own explainer, from the `reasons.py` beside its rules, or else the general one."""
    module = f"{type(rules).__module__.rpartition('.')[0]}.reasons"
    if module.startswith(".") or not find_spec(module):
        return Explainer(rules)
    explainer: Explainer = importlib.import_module(module).create(rules)
    return explainer


class Explainer:
    """Knows forced wins and draws. A game adds its own ideas in `tactics` and `faults`.

    Whatever it says is checked on the board with the plain rules, and where it finds no cause it
    says only what the reply does, and what the move costs.
    """

    curve = Curve()
    win_theme = _WIN
    has_threats = False
    """Whether it makes sense to ask what a side would do if it could move twice."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    # What callers ask

    def chance(self, score: int) -> float:
        """The chance of winning with this score, in per cent."""
        return self.curve.chance(score, len(self.rules.sides))

    def assess(self, case: Comparison) -> Assessment:
        """The grade of a move, with the reasons for it."""
        played, best = (self.settled(case.before, line) for line in (case.played, case.best))
        case = replace(case, played=played, best=best)
        if case.played.score >= case.best.score or case.after == case.after_better:
            return Assessment(Grade.GOOD, 0.0, self._lost_anyway(case))
        loss = max(0.0, self.chance(case.best.score) - self.chance(case.played.score))
        grade, reasons = Grade.for_loss(loss), self.reasons(case)
        is_grave = reasons[0].is_grave
        turns_result = case.best.score > DECISIVE and case.played.score < -DECISIVE
        if case.played.score > DECISIVE or case.best.score < -DECISIVE:
            # The move changes only how soon the game ends.
            grade = max(Grade.INACCURACY, min(grade, Grade.MISTAKE)) if is_grave else Grade.GOOD
            loss = loss if is_grave else 0.0
        elif is_grave:
            grade = max(grade, Grade.BLUNDER if turns_result else Grade.MISTAKE)
        elif self._is_opening(case.before):
            is_slight = case.best.score - case.played.score < _OPENING_TOLERANCE
            grade = Grade.GOOD if is_slight or grade is Grade.INACCURACY else grade
        elif turns_result:
            grade = max(grade, Grade.MISTAKE)
        return Assessment(grade, loss, reasons if grade else self._lost_anyway(case))

    def reasons(self, case: Comparison) -> tuple[Reason, ...]:
        """What is wrong with a move known to be bad, the most telling first. Never empty."""
        found = sorted([*self.faults(case), *self._results(case)], key=lambda it: not it.is_grave)
        return tuple(found) or (self._loses_ground(case),)

    def ideas(self, position: Position, line: ScoredLine) -> list[Motif]:
        """The motifs of a good line for the side to move, the most telling first. Maybe none."""
        win = self.forced_win(position, line)
        found = [*filter(None, [win]), *(self.tactics(position, line) if line.moves else ())]
        return sorted(found, key=lambda motif: not motif.is_grave)

    def threat(self, position: Position, line: ScoredLine) -> Motif | None:
        """What to warn of in the line that was found after a null move, if anything."""
        ideas = self.ideas(position, line)
        return next((it for it in ideas if it.is_grave or it.theme is not self.win_theme), None)

    def after_null_move(self, position: Position) -> Position | None:
        """The position with the rival to move again, in which a search shows what it threatens."""
        if not self.has_threats or len(self.rules.sides) > 2 or self.rules.in_check(position):
            return None
        return replace(position, turn=self.rules.side_after(position.turn))

    def is_won_by_count(self, position: Position) -> bool:
        """Whether a lead is a certain win here, so that no win is shorter than another."""
        return self.settled(position, ScoredLine((), 1)).score > DECISIVE

    def name(self, position: Position, move: Move) -> Text:
        """A move as a sentence spells it."""
        return _MoveName("", values=(("spell", partial(self._spell, position, move)),))

    # What a game overrides

    def settled(self, position: Position, line: ScoredLine) -> ScoredLine:
        """The line with the score of a win or a loss, if the engine's score is a certain result."""
        return line

    def tactics(self, position: Position, line: ScoredLine) -> Iterable[Motif]:
        """The game's own motifs in a line of at least one move."""
        return ()

    def faults(self, case: Comparison) -> Iterable[Reason]:
        """The game's own reasons against a move."""
        return ()

    def observations(self, case: Comparison) -> Iterable[Text]:
        """Clauses that are true of a move with no known fault, the most telling first.

        They say what happens, and claim no cause: "Qd6 allows Nb5, which attacks the queen".
        The move has a reply.
        """
        motifs = self.tactics(case.after, case.refutation)
        return (self.allowing(case, motif.phrase) for motif in motifs)

    def forced_win(self, position: Position, line: ScoredLine) -> Motif | None:
        """The motif of a line that wins by force."""
        count = moves_to_win(line.score, len(self.rules.sides))
        if not count or not line.moves:
            return None
        first = line.moves[0]
        is_over = bool(self.rules.outcome(self.rules.play(position, first)))
        phrase = self.win_phrase(is_over).given(count=count, line=self.name(position, first))
        return Motif(self.win_theme, phrase, (first.path,), is_grave=count <= SHORT_WIN)

    def win_phrase(self, is_at_once: bool) -> Text:
        """The phrase for a forced win in {count} moves that begins with {line}."""
        return _WINS_NOW if is_at_once else _WINS_IN

    # What a game builds its reasons with

    def about(self, case: Comparison, sentence: Text, **values: object) -> Text:
        """The sentence with {move}, {better}, {reply}, {side} and {rival} filled in."""
        replies = case.refutation.moves[:1]
        known = {
            "move": self.name(case.before, case.move),
            "better": self.name(case.before, case.better),
            "reply": self.name(case.after, replies[0]) if replies else "",
            "side": COLOURS[case.before.turn],
            "rival": COLOURS[case.after.turn],
        }
        return sentence.given(**known | values)

    def allows(self, case: Comparison, motif: Motif, word: str = "") -> Reason:
        """The reason that the refutation has this motif."""
        text = self.about(case, _ALLOWS, motif=motif.phrase)
        theme, arrows = motif.theme, motif.arrows(ArrowRole.THREAT)
        return Reason(word or theme.word, text, theme.alarm, arrows, motif.is_grave)

    def allowing(self, case: Comparison, phrase: Text, **values: object) -> Text:
        """The clause that the move allows this. A {line} that the phrase lacks is the reply."""
        reply = {"line": self.name(case.after, case.refutation.moves[0])}
        motif = phrase.given(**reply | dict(phrase.values) | values)
        return self.about(case, _ALLOWS_CLAUSE, motif=motif)

    def misses(self, case: Comparison, motif: Motif, word: str = "") -> Reason:
        """The reason that the best line has this motif."""
        return Reason(
            word or f"misses-{motif.theme.word}",
            self.about(case, _MISSES, motif=motif.phrase),
            _MISSED,
            motif.arrows(ArrowRole.BETTER),
            motif.is_grave,
            self.about(case, _MISSES_SOMETHING, hint=motif.theme.hint),
        )

    def spelt(self, position: Position, moves: Sequence[Move]) -> Text:
        """Several moves in a row, as a sentence spells them."""
        first = self.name(position, moves[0])
        if len(moves) == 1:
            return first
        rest = self.spelt(self.rules.play(position, moves[0]), moves[1:])
        return _SEQUENCE.given(first=first, rest=rest)

    def allowed_win(self, case: Comparison) -> Motif | None:
        """The rival's forced win, unless one was coming about as soon anyway."""
        now = moves_to_win(case.refutation.score)
        anyway = moves_to_win(-case.best.score)
        if not now or len(self.rules.sides) > 2 or (anyway and anyway <= now + SHORT_WIN):
            return None
        return self.forced_win(case.after, case.refutation)

    def missed_win(self, case: Comparison) -> Motif | None:
        """The mover's forced win, unless the move wins about as soon."""
        sides = len(self.rules.sides)
        best, still = (moves_to_win(line.score, sides) for line in (case.best, case.played))
        if not best or (still and (best > SHORT_WIN or still < 2 * best)):
            return None
        return self.forced_win(case.before, case.best)

    # The reasons of every game

    def _spell(self, position: Position, move: Move, language: Language) -> str:
        if not move.path:
            return _PASS(language)
        if len(move.path) > _LONGEST_NAME:
            return f"{move.origin}…{move.target}".lower()
        return self.rules.notation.display_move(position, move, language)

    def _results(self, case: Comparison) -> Iterator[Reason]:
        outcome = self.rules.outcome(case.after)
        if outcome and outcome.winner not in (None, case.before.turn):
            text = self.about(case, _ENDS_AND_LOSES, rival=COLOURS[outcome.winner])
            yield Reason("allows-win", text, _WIN.alarm, is_grave=case.best.score > -DECISIVE)
        elif allowed := self.allowed_win(case):
            yield self.allows(case, allowed, "allows-win")
        if case.is_drawn and self.chance(case.best.score) >= 50 + Grade.INACCURACY:
            draws = _ENDS_IN_A_DRAW if outcome else _REPEATS
            sentence = _ALLOWS_DRAW if case.refutation.moves else draws
            yield Reason(
                "allows-draw", self.about(case, sentence), Text("DRAW"), _reply(case), True
            )
        if missed := self.missed_win(case):
            yield self.misses(case, missed, "misses-win")

    def _lost_anyway(self, case: Comparison) -> tuple[Reason, ...]:
        """For a good move: the rival's win, if it is just ahead and no move would avoid it."""
        is_lost = case.best.score < -DECISIVE and len(self.rules.sides) == 2
        if not is_lost or (moves_to_win(case.refutation.score) or SHORT_WIN) >= SHORT_WIN:
            return ()
        if not (win := self.forced_win(case.after, case.refutation)):
            return ()
        text = self.about(case, _LOST_ANYWAY, motif=win.phrase)
        words = dict.fromkeys([f"allows-{win.theme.word}", "allows-win"])
        return tuple(Reason(word, text, win.theme.alarm, _reply(case)) for word in words)

    def _loses_ground(self, case: Comparison) -> Reason:
        before, after = (round(self.chance(line.score)) for line in (case.best, case.played))
        has_reply = any(move.path for move in case.refutation.moves[:1])
        fact = next(iter(self.observations(case)), None) if has_reply else None
        sentence = _OBSERVED if fact else _LOSES_GROUND if has_reply else _LOSES_CHANCES
        text = self.about(case, sentence, fact=fact, before=before, after=after)
        return Reason("loses-ground", text, WEAK, _reply(case))

    def _is_opening(self, position: Position) -> bool:
        """Whether these are the first moves from the usual start, where tastes may differ."""
        changed = position.pieces.keys() ^ self.rules.start().pieces.keys()
        most_changed = 2 * len(self.rules.sides) * position.move_number
        return position.move_number <= _OPENING_MOVES and len(changed) <= most_changed


def _reply(case: Comparison) -> tuple[Arrow, ...]:
    return tuple(
        Arrow(move.path, ArrowRole.THREAT) for move in case.refutation.moves[:1] if move.path
    )
