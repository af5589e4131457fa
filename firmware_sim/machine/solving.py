"""The ways from one mode to another while a problem is posed in place of the game."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from firmware_sim.core.texts import Text, untranslated
from firmware_sim.machine import texts
from firmware_sim.machine.attempt import Attempt
from firmware_sim.machine.effects import Tone
from firmware_sim.machine.modes.entering import Entering
from firmware_sim.machine.modes.judged import Judged
from firmware_sim.machine.modes.menu import Menu
from firmware_sim.machine.modes.menu_topics import NEXT_PROBLEM
from firmware_sim.machine.modes.mode import Cue, Mode
from firmware_sim.machine.modes.prompt import Prompt, Purpose
from firmware_sim.machine.modes.thinking import Checking, SeekingHint, Thinking
from firmware_sim.machine.session import Session
from firmware_sim.machine.settings import LEVELS
from firmware_sim.machine.texts import Remark
from firmware_sim.machine.transitions import TRANSITIONS, next_turn
from firmware_sim.teaching.explainer import explainer_for
from firmware_sim.teaching.findings import ScoredLine
from firmware_sim.teaching.problems import AskEngine, Course, Failed, Problem, Reply, Solved

_RIGHT, _HINT = Text("RIGHT"), Text("HINT")
_PIECE = Text("Move the piece on {square}.")


def session_for(course: Course, problem: Problem, outer: Session) -> Session:
    """A session that poses the problem, with the solver at the bottom of the board."""
    game = problem.start()
    solver = game.position.turn
    return Session(
        game,
        replace(outer.settings, humans=1, turned=solver is not game.rules.sides[0]),
        outer.seed,
        outer.seed_is_fixed,
        human_sides=(solver,),
        searches=outer.searches,
        remark=Remark(problem.title, problem.task),
        effects=outer.effects,
        host=outer.host,
        attempt=Attempt(course, problem, game.ply),
    )


def _attempt(session: Session, **changes: Any) -> Attempt:
    """The session's attempt, once these changes are made to it."""
    assert session.attempt
    session.attempt = replace(session.attempt, **changes)
    return session.attempt


def _record(session: Session, *, is_flawless: bool) -> None:
    """Tell the course how the problem went. Only the first outcome counts."""
    attempt = _attempt(session)
    if attempt.is_flawless is None:
        _attempt(session, is_flawless=is_flawless)
        attempt.course.record(attempt.problem, is_flawless)


def _go_on(session: Session, left: Mode) -> Mode:
    """Ask the problem what follows from where the board now stands."""
    session.abandon_search()
    attempt, game = _attempt(session, lines=()), session.game
    if attempt.verdict and game.ply >= attempt.verdict_ply:
        return Judged()
    game.ply = max(game.ply, attempt.first_ply)
    game.declare(None)  # It forgets the moves that have been taken back.
    session.paused = False
    _attempt(session, verdict=None)
    match attempt.problem.judge(game) if game.ply > attempt.first_ply else None:
        case Reply(move, praise):
            _attempt(session, hints=0)
            session.remark = praise and Remark(_RIGHT, praise)
            session.effects.append(Tone.READY)
            return Prompt.of(session, Purpose.COMPUTER_MOVE, move)
        case AskEngine() as search:
            return _check(session, search)
        case Solved() | Failed() as verdict:
            return _announce(session, verdict)
        case _ if session.computer_to_move and game.can_move():
            session.start_search(LEVELS[-1])
            return Thinking()
        case _:
            return next_turn(session)


def _check(session: Session, search: AskEngine) -> Checking | Judged:
    """Search the next of the games that the problem has asked for, or else give its verdict."""
    attempt = _attempt(session)
    if unsearched := search.games[len(attempt.lines) :]:
        session.start_evaluation(unsearched[0], may_be_rough=search.may_be_rough)
        return Checking()
    return _announce(session, attempt.problem.judge_with(session.game, attempt.lines))


def _take_line(session: Session, left: Checking) -> Checking | Judged:
    """Add the engine's line to the attempt, and go on checking."""
    found, session.search = session.search, None
    assert found
    attempt = _attempt(
        session, lines=(*_attempt(session).lines, ScoredLine(found.line, found.score))
    )
    search = attempt.problem.judge(session.game)
    assert isinstance(search, AskEngine)
    return _check(session, search)


def _announce(session: Session, verdict: Solved | Failed) -> Judged:
    """Record and sound the verdict, and lay out the moves that ▲ steps through."""
    game, is_solved = session.game, isinstance(verdict, Solved)
    _record(session, is_flawless=is_solved)
    if is_solved:
        _attempt(session).course.note_solved(_attempt(session).problem)
    ply = _attempt(session, verdict=verdict, verdict_ply=game.ply).verdict_ply
    for move in verdict.sequel:
        if move.path and not game.outcome():  # A game makes forced passes by itself.
            game.play(move)
    game.ply = ply
    session.effects.append(Tone.END if is_solved else Tone.ERROR)
    return Judged()


def _try_again(session: Session, left: Mode) -> Mode:
    """Take back the solver's last move."""
    attempt, game = _attempt(session), session.game
    plies = range(attempt.first_ply, attempt.verdict_ply if attempt.verdict else game.ply)
    own = [
        at for at in plies if game.positions[at].turn in session.human_sides and game.moves[at].path
    ]
    if not own:
        return left.refusing(session, texts.NOTHING_TO_TAKE_BACK)
    if not attempt.verdict and not attempt.problem.solution(game.copy_at(own[-1])):
        _record(session, is_flawless=False)  # Where a problem is played out, this is a help.
    game.ply, session.amendable = own[-1], False
    session.remark = Remark(attempt.problem.title, attempt.problem.task)
    return _go_on(session, left)


def _hint(session: Session, left: Entering, *, gives_move: bool = False) -> Entering | SeekingHint:
    """Each hint gives more away: the idea, the piece, the move."""
    _record(session, is_flawless=False)
    attempt = _attempt(session)
    line = attempt.problem.solution(session.game)
    if line is None:
        session.start_search(session.rules.hint_level, for_hint=True)
        return SeekingHint()
    explainer, move = explainer_for(session.rules), line.moves[0]
    themes = (motif.theme for motif in explainer.ideas(session.position, line))
    # That there is a win to be found is no news.
    clues = [Remark(_HINT, it.hint) for it in themes if it is not explainer.win_theme][:1]
    if len(move.path) > 1:
        clues.append(Remark(untranslated(move.origin), _PIECE.given(square=move.origin.lower())))
    if gives_move or attempt.hints >= len(clues):
        return Entering(shown=move, shown_as_hint=True)
    session.remark = clues[attempt.hints]
    _attempt(session, hints=attempt.hints + 1)
    return Entering()


def _show_move(session: Session, left: Entering) -> Entering | SeekingHint:
    return _hint(session, left, gives_move=True)


def _open_menu(session: Session, left: Mode) -> Menu:
    return Menu(left, NEXT_PROBLEM.name)


_Transition = Callable[[Session, Any], Mode]

_IN_EVERY_MODE: dict[Cue, _Transition] = {
    Cue.MOVE_MADE: _go_on,
    Cue.CANCELLED: _go_on,
    Cue.REARRANGED: _go_on,
    Cue.TAKE_BACK: _try_again,
    Cue.TRY_AGAIN: _try_again,
    Cue.HINT: _hint,
    Cue.SWAP: _show_move,
    Cue.START: _open_menu,
}

SOLVING: dict[type[Mode], dict[Cue, _Transition]] = {
    **{mode: exits | _IN_EVERY_MODE for mode, exits in TRANSITIONS.items()},
    Menu: {Cue.START: TRANSITIONS[Menu][Cue.START]},
    Checking: {Cue.DECIDED: _take_line, **_IN_EVERY_MODE},
    Judged: {Cue.REPLAY: TRANSITIONS[Entering][Cue.REPLAY], **_IN_EVERY_MODE},
}
"""Takes the place of `TRANSITIONS`."""
