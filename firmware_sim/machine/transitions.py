"""Every way from one mode to another. The docs' diagram is drawn from `TRANSITIONS`."""

from collections.abc import Callable
from typing import Any

from firmware_sim.core.game import Cause, Declaration
from firmware_sim.core.position import Move
from firmware_sim.machine.effects import Tone
from firmware_sim.machine.modes.choosing import Choosing
from firmware_sim.machine.modes.entering import Entering
from firmware_sim.machine.modes.game_over import GameOver
from firmware_sim.machine.modes.menu import Menu
from firmware_sim.machine.modes.mode import Cue, Mode
from firmware_sim.machine.modes.prompt import Prompt, Purpose
from firmware_sim.machine.modes.set_up import SetUp
from firmware_sim.machine.modes.thinking import SeekingHint, Thinking, WeighingDraw
from firmware_sim.machine.scorecard import Practice
from firmware_sim.machine.session import Session
from firmware_sim.machine.texts import DRAW_DECLINED

_LEAD_WORTH_PLAYING_ON = 25
"""In hundredths of a pawn or man. With less, the computer accepts a draw."""


def next_turn(session: Session, left: Mode | None = None) -> Entering | Thinking | GameOver:
    """The mode for whoever is to move. If that is the computer, its search is started."""
    session.abandon_search()
    if session.game.outcome():
        return GameOver()
    if session.computer_to_move and session.game.can_move():
        session.start_search(session.settings.level)
        return Thinking()
    return Entering()


def _swap(session: Session, left: Entering) -> Thinking:
    session.seat_lone_human(session.rules.side_after(session.position.turn))
    session.paused = session.amendable = False
    session.start_search(session.settings.level)
    return Thinking()


def _seek_hint(session: Session, left: Entering) -> SeekingHint:
    session.count_as_practice(Practice.HINT)
    session.start_search(session.rules.hint_level, for_hint=True)
    return SeekingHint()


def _show_hint(session: Session, left: SeekingHint) -> Entering:
    return Entering(shown=_announced_move(session), shown_as_hint=True)


def _prompt_computer_move(session: Session, left: Thinking) -> Prompt:
    return Prompt.of(session, Purpose.COMPUTER_MOVE, _announced_move(session))


def _announced_move(session: Session) -> Move:
    search, session.search = session.search, None
    assert search
    assert search.move
    session.effects.append(Tone.READY)
    return search.move


def _prompt_take_back(session: Session, left: Mode) -> Prompt:
    assert session.game.last_move
    session.abandon_search()
    return Prompt.of(session, Purpose.TAKE_BACK, session.game.last_move)


def _prompt_replay(session: Session, left: Entering) -> Prompt:
    assert session.game.next_move
    return Prompt.of(session, Purpose.REPLAY, session.game.next_move)


def _choose(session: Session, left: Entering) -> Choosing:
    return Choosing(session.relayed_moves)


def _prompt_the_rest(session: Session, left: Entering | Choosing) -> Prompt:
    (move,) = session.relayed_moves
    return Prompt.of(session, Purpose.OWN_MOVE, move, pressed=len(move.path))


def _offer_draw(session: Session, left: Menu) -> WeighingDraw | GameOver | Mode:
    if len(session.human_sides) == len(session.rules.sides):
        return _agree_to_draw(session)
    if not session.rules.is_late(session.position):
        session.remark = DRAW_DECLINED
        return left.interrupted
    session.start_evaluation()
    return WeighingDraw()


def _answer_draw_offer(session: Session, left: WeighingDraw) -> Entering | Thinking | GameOver:
    assert session.search
    score = session.search.score
    lead = -score if session.position.turn in session.human_sides else score
    if lead < _LEAD_WORTH_PLAYING_ON:
        return _agree_to_draw(session)
    session.remark = DRAW_DECLINED
    return next_turn(session)


def _agree_to_draw(session: Session) -> GameOver:
    session.abandon_search()
    session.declare(Declaration(Cause.AGREEMENT))
    return GameOver()


def _open_menu(session: Session, left: Mode) -> Menu:
    return Menu(left)


def _close_menu(session: Session, left: Menu) -> Mode:
    return left.interrupted


def _reconsider_turn(session: Session, left: Menu) -> Entering | Thinking | GameOver | SetUp:
    return left.interrupted if isinstance(left.interrupted, SetUp) else next_turn(session)


def _set_up(session: Session, left: Menu) -> SetUp:
    if isinstance(left.interrupted, SetUp):
        return left.interrupted
    session.abandon_search()
    return SetUp(
        session.position.pieces, session.position.turn, next(iter(session.rules.wording.kinds))
    )


TRANSITIONS: dict[type[Mode], dict[Cue, Callable[[Session, Any], Mode]]] = {
    Entering: {
        Cue.MOVE_MADE: next_turn,
        Cue.SWAP: _swap,
        Cue.HINT: _seek_hint,
        Cue.TAKE_BACK: _prompt_take_back,
        Cue.REPLAY: _prompt_replay,
        Cue.CHOOSE: _choose,
        Cue.FOLLOW_UP: _prompt_the_rest,
        Cue.FLAG_FELL: next_turn,
        Cue.REARRANGED: next_turn,
        Cue.START: _open_menu,
    },
    Choosing: {
        Cue.MOVE_MADE: next_turn,
        Cue.FOLLOW_UP: _prompt_the_rest,
        Cue.FLAG_FELL: next_turn,
        Cue.CANCELLED: next_turn,
        Cue.REARRANGED: next_turn,
        Cue.START: _open_menu,
    },
    Thinking: {
        Cue.DECIDED: _prompt_computer_move,
        Cue.TAKE_BACK: _prompt_take_back,
        Cue.REARRANGED: next_turn,
        Cue.START: _open_menu,
    },
    SeekingHint: {
        Cue.DECIDED: _show_hint,
        Cue.FLAG_FELL: next_turn,
        Cue.CANCELLED: next_turn,
        Cue.TAKE_BACK: _prompt_take_back,
        Cue.REARRANGED: next_turn,
        Cue.START: _open_menu,
    },
    WeighingDraw: {
        Cue.DECIDED: _answer_draw_offer,
        Cue.CANCELLED: next_turn,
        Cue.TAKE_BACK: _prompt_take_back,
        Cue.REARRANGED: next_turn,
        Cue.START: _open_menu,
    },
    Prompt: {
        Cue.MOVE_MADE: next_turn,
        Cue.FLAG_FELL: next_turn,
        Cue.CANCELLED: next_turn,
        Cue.TAKE_BACK: _prompt_take_back,
        Cue.REARRANGED: next_turn,
        Cue.START: _open_menu,
    },
    GameOver: {
        Cue.CANCELLED: next_turn,
        Cue.TAKE_BACK: _prompt_take_back,
        Cue.REARRANGED: next_turn,
        Cue.START: _open_menu,
    },
    SetUp: {
        Cue.GAME_CHANGED: next_turn,
        Cue.CANCELLED: next_turn,
        Cue.START: _open_menu,
    },
    Menu: {
        Cue.GAME_CHANGED: next_turn,
        Cue.TURN_CHANGED: _reconsider_turn,
        Cue.SET_UP: _set_up,
        Cue.DRAW_OFFERED: _offer_draw,
        Cue.START: _close_menu,
    },
}
