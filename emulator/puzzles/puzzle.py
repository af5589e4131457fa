"""A puzzle as the device poses it: its task, its solutions, and the verdict on any other move."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from emulator.engine_host.uci_moves import PASS_WORD, parse_move
from emulator.progress.entries import Analysis, Task
from emulator.puzzles.themes import IN_THE_TASK
from firmware_sim.core.errors import MalformedError
from firmware_sim.core.game import Game
from firmware_sim.core.position import Move
from firmware_sim.core.rules import Rules
from firmware_sim.core.texts import COLOURS, Text, plural
from firmware_sim.search.interface import DECISIVE, WIN_SCORE
from firmware_sim.teaching.explainer import explainer_for
from firmware_sim.teaching.findings import (
    Arrow,
    ArrowRole,
    Comparison,
    Motif,
    ScoredLine,
    later,
    moves_to_win,
)
from firmware_sim.teaching.grades import Grade
from firmware_sim.teaching.problems import AskEngine, Failed, Problem, Reply, Solved, Verdict

_SEQUEL_PLIES = 6

_BEST_MOVE = Text("BEST MOVE"), Text("Find the best move for {colour}.")
_WINNING_MOVE = Text("WIN"), Text("Find the winning move for {colour}.")
_WIN_IN = (
    Text("WIN IN {count}"),
    plural("{colour} to play and win at once.", "{colour} to play and win in {count} moves."),
)
_MATE_IN = (
    Text("MATE IN {count}"),
    plural("{colour} to play and mate at once.", "{colour} to play and mate in {count} moves."),
)
_OWN_BLUNDER = Text("YOUR GAME"), Text("You played {move} here. Find a better move for {colour}.")
_PLAY_TO_WIN = Text("WIN"), Text("{colour} to play and win, against the computer at its best.")
_PLAY_TO_DRAW = Text("DRAW"), Text("{colour} to play and draw, against the computer at its best.")
_WITH_THEME = Text("{task} {hint}")

_RIGHT = Text("Right, and there is more to come.")
_SOLVED, _FOUND = Text("Solved."), Text("Solved: you have found {motif}.")
_AS_GOOD = Text("Solved: {move} is about as good as {better}.")
_SLOWER = Text("{move} wins too, but there is a quicker way.")
_HOLDS_OUT = Text("After {move}, {rival} holds out with {reply}.")
_NOT_BEST = Text("There is a better move than {move}.")
_LOST, _DRAWN = Text("That loses."), Text("That is only a draw.")

_NO_MOVE = Text("there is no move for the solver")
_IS_OVER = Text("the game is over in this position")


class Puzzle(Problem):
    """A problem with known solutions.

    Raises `InputError` unless the task is a position of this game, with legal moves.
    """

    def __init__(self, rules: Rules, task: Task) -> None:
        self.rules, self.source = rules, task
        self._explainer = explainer_for(rules)
        opening, line = ((), task.moves) if task.blunder else (task.moves[:1], task.moves[1:])
        self._start = played(Game(rules, rules.notation.parse_position(task.position)), opening)
        self._solver = self._start.position.turn
        if not self._start.can_move():
            raise MalformedError(_IS_OVER)
        analysis = task.analysis or Analysis(score=0)
        # Of the line that was better than a blunder, only the first move is asked for.
        ways = line[:1] if task.blunder else line, *analysis.others
        self._solutions = [self._to_last_own_move(played(self._start, way)) for way in ways]
        whole = played(self._start, (*line, *analysis.sequel))
        self._sequel = tuple(whole.moves[self._solutions[0].ply :])
        self._blunder = task.blunder and parse_move(rules, self._start.position, task.blunder)
        self.title, self.task = self._wording()

    def start(self) -> Game:
        return self._start.whole_copy()

    def solution(self, game: Game) -> ScoredLine | None:
        way = self._way_through(game)
        if way is None or way.ply == game.ply:
            return None
        moves = (*way.moves[game.ply :], *self._sequel_of(way))
        return ScoredLine(moves, later(self._score or 0, self._start.ply - game.ply))

    def judge(self, game: Game) -> Verdict | None:
        way, outcome = self._way_through(game), game.outcome()
        if outcome and outcome.winner is self._solver:
            return self._solved(game)
        if way is None:
            before = game.copy_at(game.noted_ply - 1)
            games = [game] if self._score is not None else [game, self._after_answer(before)]
            unfinished = tuple(self._to_search(each) for each in games if each.can_move())
            return AskEngine(unfinished, may_be_rough=self.source.analysis is not None)
        if way.ply == game.ply:
            return self._solved(game, self._sequel_of(way))
        return None if game.position.turn is self._solver else Reply(way.moves[game.ply], _RIGHT)

    def judge_with(self, game: Game, lines: tuple[ScoredLine, ...]) -> Solved | Failed:
        before, found = game.copy_at(game.noted_ply - 1), list(lines)
        best, tried = self.solution(before), self._line_to(game, before.ply, found)
        assert best
        if self._score is None:
            searched = self._line_to(self._after_answer(before), before.ply, found)
            best = max(best._replace(score=searched.score), searched, key=lambda it: len(it.moves))
        case = Comparison(self.rules, before.position, tried, best, _is_drawn(game))
        if self._is_as_good(case):
            return Solved(self._explainer.about(case, _AS_GOOD))
        return self._refutation(case, tried.moves[game.ply - before.ply :][:_SEQUEL_PLIES])

    # The solutions

    def _to_last_own_move(self, game: Game) -> Game:
        while game.ply > self._start.ply:
            if game.position_before_last_move.turn is self._solver:
                return game
            game.take_back()
            game.declare(None)  # It forgets the move.
        raise MalformedError(_NO_MOVE)

    def _way_through(self, game: Game) -> Game | None:
        """A solution with the game's positions. A chain may take any route to its square."""
        reached = game.positions[: game.ply + 1]
        return next(
            (way for way in self._solutions if way.positions[: game.ply + 1] == reached), None
        )

    def _sequel_of(self, way: Game) -> tuple[Move, ...]:
        return self._sequel if way is self._solutions[0] else ()

    def _solved(self, game: Game, sequel: tuple[Move, ...] = ()) -> Solved:
        idea = self._idea(game, sequel)
        return Solved(_FOUND.given(motif=idea.phrase) if idea else _SOLVED, sequel)

    def _after_answer(self, before: Game) -> Game:
        game, line = before.copy_at(before.ply), self.solution(before)
        assert line
        game.play(line.moves[0])
        return game

    @property
    def _moves_to_win(self) -> int:
        """The solver's moves in a solution that ends in a win, or else 0."""
        way = self._solutions[0]
        is_won = (outcome := way.outcome()) and outcome.winner is self._solver
        return -((self._start.ply - way.ply) // len(self.rules.sides)) if is_won else 0

    @property
    def _score(self) -> int | None:
        """The solver's score at the start, if it is known without a search."""
        if self.source.analysis:
            return self.source.analysis.score
        return (
            WIN_SCORE - (self._solutions[0].ply - self._start.ply) if self._moves_to_win else None
        )

    def _idea(self, game: Game, sequel: Sequence[Move] = ()) -> Motif | None:
        """What the solver's moves achieve: the motif of the first theme, if they have that."""
        line = ScoredLine((*game.moves[self._start.ply : game.ply], *sequel), self._score or 0)
        ideas = self._explainer.ideas(self._start.position, line)
        return min(ideas, key=lambda it: (it.theme.word,) != self.source.themes[:1], default=None)

    def _wording(self) -> tuple[Text, Text]:
        count, position, explainer = self._moves_to_win, self._start.position, self._explainer
        values: dict[str, object] = {"colour": COLOURS[self._solver], "count": count}
        title, task = _BEST_MOVE
        if self._blunder:
            title, task = _OWN_BLUNDER
            values["move"] = explainer.name(position, self._blunder)
        elif count and not explainer.is_won_by_count(position):
            title, task = _MATE_IN if explainer.win_theme.word == "mate" else _WIN_IN
        elif explainer.win_theme.word in self.source.themes:
            title, task = _WINNING_MOVE
        elif IN_THE_TASK.intersection(self.source.themes[:1]) and (
            idea := self._idea(self._solutions[0], self._sequel)
        ):
            task = _WITH_THEME.given(task=task.given(**values), hint=idea.theme.hint)
        return title.given(**values), task.given(**values)

    # Other moves

    def _to_search(self, game: Game) -> Game:
        """A search scores only for the side to move, so among several the solver moves again."""
        if len(self.rules.sides) == 2:
            return game
        return Game(self.rules, replace(game.position, turn=self._solver))

    def _line_to(self, game: Game, ply: int, found: list[ScoredLine]) -> ScoredLine:
        """The line from a ply through the game's end. It uses up the first of the lines found."""
        moves, outcome = tuple(game.moves[ply : game.ply]), game.outcome()
        if not game.can_move():
            is_lost = outcome and outcome.winner not in (None, self._solver)
            return ScoredLine(moves, 1 - WIN_SCORE if is_lost else 0)
        line = found.pop(0)
        if len(self.rules.sides) > 2:
            return ScoredLine(moves[:1], line.score)
        for move in reversed(moves):
            line = line.after(move)
        return self._explainer.settled(game.positions[ply], line)

    def _is_as_good(self, case: Comparison) -> bool:
        """Whether a move that is not listed solves the puzzle too.

        In a puzzle of our own, only a proof can overrule the miner's longer searches.
        """
        tried, best = case.played.score, case.best.score
        if self._blunder:
            is_repeated = case.after == self.rules.play(case.before, self._blunder)
            return not is_repeated and self._explainer.assess(case).grade < Grade.MISTAKE
        if self._moves_to_win or self.source.analysis:
            return tried > DECISIVE and tried >= best
        return self._loss(case) < Grade.INACCURACY

    def _loss(self, case: Comparison) -> float:
        return self._explainer.chance(case.best.score) - self._explainer.chance(case.played.score)

    def _refutation(self, case: Comparison, sequel: tuple[Move, ...]) -> Failed:
        explainer = self._explainer
        # What the move allows teaches more than a veiled word on what it misses.
        reason = min(explainer.reasons(case), key=lambda each: each.discreet is not None)
        arrows = tuple(arrow for arrow in reason.arrows if arrow.role is not ArrowRole.BETTER)
        text = reason.discreet or reason.text
        is_vague = reason.discreet or explainer.is_won_by_count(case.before)
        if moves_to_win(case.played.score):
            text, arrows = explainer.about(case, _SLOWER), ()
        elif moves_to_win(case.best.score) and is_vague and case.refutation.moves:
            text = explainer.about(case, _HOLDS_OUT)
        elif reason.word == "loses-ground" and self._loss(case) < Grade.INACCURACY:
            text = explainer.about(case, _NOT_BEST)
        reply = tuple(Arrow(move.path, ArrowRole.THREAT) for move in sequel[:1] if move.path)
        return Failed(text, sequel, arrows or reply)


class PlayOut(Problem):
    """A problem that comes without a solution, and so is played to the end."""

    def __init__(self, start: Game, *, must_win: bool) -> None:
        if not start.can_move():
            raise MalformedError(_IS_OVER)
        self.rules, self._start, self._must_win = start.rules, start, must_win
        self.title, task = _PLAY_TO_WIN if must_win else _PLAY_TO_DRAW
        self.task = task.given(colour=COLOURS[start.position.turn])

    def start(self) -> Game:
        return self._start.whole_copy()

    def judge(self, game: Game) -> Verdict | None:
        if not (outcome := game.outcome()):
            return None
        if outcome.winner is self._start.position.turn or not (outcome.winner or self._must_win):
            return Solved(_SOLVED)
        return Failed(_LOST if outcome.winner else _DRAWN)


def played(start: Game, words: Iterable[str]) -> Game:
    """A copy of the game with these moves of UCI. Forced passes may be written or left out."""
    game = start.whole_copy()
    for word in words:
        if word != PASS_WORD:
            game.play(parse_move(game.rules, game.position, word))
    return game


def _is_drawn(game: Game) -> bool:
    return bool((outcome := game.outcome()) and outcome.winner is None)
