"""The analysis board's running evaluation and best lines, as the panel and the board show them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from emulator.app.actions import Action
from emulator.app.components import Context, compile_bar
from emulator.app.panel import move_name
from emulator.app.screen import Arrow, ArrowKind, Block, Paragraph, Table, TableRow
from emulator.engine_host.scores import moves_to_the_end
from emulator.review.evaluation import Evaluation
from emulator.review.judging import describe_lead
from firmware_sim.core.game import Game
from firmware_sim.core.position import Move, Position
from firmware_sim.core.texts import COLOURS, Language, Text, untranslated
from firmware_sim.search.interface import Report

_PLIES_SHOWN = 8
_NODES_WORTH_WAITING_FOR = 200_000
"""A terminal that is fed by a pipe prints the lines once they rest on so many nodes."""

_EVALUATION = Text("Evaluation {lead}, depth {depth}")
_EVALUATION_FOR = Text("Evaluation for {colour} {lead}, depth {depth}")
_WINS = Text("{colour} wins in {moves}")
_EVALUATING = Text("Evaluating…")
_FAILED = Text("There is no evaluation: {reason}.")


@dataclass(frozen=True)
class PlayMove(Action):
    """Makes the first move of one of the engine's lines on the analysis board."""

    move: Move
    position: Position = field(hash=False)
    """Where it is legal: a second click may come before the lines have been drawn anew."""


class EngineLines:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._evaluation: Evaluation | None = None
        self._game: Game | None = None
        """It stands at the position that is being evaluated."""

    def turn_to(self, game: Game) -> None:
        """Evaluate the position at which this game stands, unless that is being done already."""
        if self._game and self._game.position is game.position:
            return
        self._game = None
        if self._evaluation:
            self._evaluation.stop()
        if not game.can_move():
            return
        if not self._evaluation or self._evaluation.rules is not game.rules:
            self.close()
            self._evaluation = Evaluation(game.rules)
        self._game = game.copy_at(game.ply)
        self._evaluation.start(game.recent_positions)

    def close(self) -> None:
        if self._evaluation:
            self._evaluation.close()
        self._game = self._evaluation = None

    def tick(self) -> None:
        if self._evaluation and (failure := self._evaluation.failure):
            self._context.say(_FAILED.given(reason=failure.cause))
            self.close()

    @property
    def watched(self) -> object:
        return self._game and self._evaluation and (self._lines, self._evaluation.compile_progress)

    @property
    def is_busy(self) -> bool:
        is_enough = any(line.nodes >= _NODES_WORTH_WAITING_FOR for line in self._lines)
        return bool(self._evaluation and self._evaluation.is_searching and not is_enough)

    @property
    def arrows(self) -> tuple[Arrow, ...]:
        """The best move."""
        return tuple(Arrow(best.line[0].path, ArrowKind.BETTER) for best in self._lines[:1])

    def blocks(self) -> tuple[Block, ...]:
        game, lines, language = self._game, self._lines, self._context.language
        if not (game and self._evaluation):
            return ()
        if bar := compile_bar(self._evaluation.compile_progress, language):
            return (bar,)
        if not lines:
            return (Paragraph(_EVALUATING(language)),)
        rows = (
            TableRow(
                (_short_lead(game, each.score)(language), _line_text(game, each.line, language)),
                PlayMove(each.line[0], game.position),
            )
            for each in lines
        )
        return Paragraph(_summary(game, lines[0])(language)), Table(tuple(rows), widths=(2, 7))

    @property
    def _lines(self) -> Sequence[Report]:
        return self._evaluation.lines if self._evaluation else ()


def _summary(game: Game, best: Report) -> Text:
    rules, mover = game.rules, game.position.turn
    moves, is_duel = moves_to_the_end(best.score, len(rules.sides)), len(rules.sides) == 2
    if moves and (moves > 0 or is_duel):
        winner = mover if moves > 0 else rules.side_after(mover)
        return _WINS.given(colour=COLOURS[winner], moves=abs(moves))
    values = {"lead": _short_lead(game, best.score), "depth": best.depth, "colour": COLOURS[mover]}
    return (_EVALUATION if is_duel else _EVALUATION_FOR).given(**values)


def _short_lead(game: Game, score: int) -> Text:
    """The first of two sides' lead, and with more the mover's. #3 is a win in three moves."""
    rules, mover = game.rules, game.position.turn
    moves = moves_to_the_end(score, len(rules.sides))
    if moves is None:
        return describe_lead(score, mover, rules)
    is_second = len(rules.sides) == 2 and mover is rules.sides[1]
    return untranslated(f"#{-moves if is_second else moves}")


def _line_text(game: Game, moves: Sequence[Move], language: Language) -> str:
    rules, position, words = game.rules, game.position, list[str]()
    for move in moves[:_PLIES_SHOWN]:
        is_first_side = position.turn is rules.sides[0]
        if is_first_side or not words:
            words.append(f"{position.move_number}{'.' if is_first_side else '…'}")
        words.append(move_name(rules, position, move, language))
        position = rules.play(position, move)
    return " ".join(words)
