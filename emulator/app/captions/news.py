"""What has just happened: a buzz, a pass, a check, a deadlock, the end of the game."""

from collections.abc import Iterator

from emulator.app.captions.real_pieces import objection
from emulator.app.components import as_sentence
from emulator.device.view import View
from firmware_sim.core.board import Side
from firmware_sim.core.texts import COLOURS, Language, Text
from firmware_sim.machine.scene import Situation

_PASSES = Text("{colour} has no move and passes.")
_OUT_OF_TURN = Text("That piece is yours, but it is {colour}'s turn.")
_CHANGED_SIDES = Text("You now play {colour}.")
_PLACE = Text("Place {place}: {colour}.")
_BETWEEN_MOVES = (
    Situation.CHOOSE_PIECE,
    Situation.COMPUTER_WAITS,
    Situation.THINKING,
    Situation.COMPUTER_MOVE,
)


def _colour_name(side: Side | None, language: Language) -> str:
    return COLOURS[side](language) if side else ""


def news(view: View, *, tells_result: bool = True) -> Iterator[str]:
    """The sentences that begin a caption, the most recent event first."""
    language, situation = view.settings.language, view.scene.situation
    if _is_own_piece_out_of_turn(view):
        yield _OUT_OF_TURN(language, colour=COLOURS[view.position.turn])
    elif refusal := view.refusal or objection(view):
        yield as_sentence(refusal(language, square=view.last_press))
    if view.remark:
        yield view.remark(language)
    if view.notice.trouble:
        return
    if situation in _BETWEEN_MOVES:
        yield from _remark_on_last_move(view)
    if situation in _BETWEEN_MOVES and not view.refusal:
        if view.has_changed_sides:
            yield _CHANGED_SIDES(language, colour=COLOURS[view.human_sides[0]])
        yield from passes(view)
        if view.rules.in_check(view.position):
            yield view.rules.wording.check(language)
    is_idle = situation in (*_BETWEEN_MOVES, Situation.NOBODY_CAN_MOVE) and not view.refusal
    if is_idle and (deadlock := view.rules.deadlock(view.position)):
        yield deadlock(language)
    if tells_result:
        yield from result_sentences(view)


def passes(view: View) -> Iterator[str]:
    """A sentence for each side that has had to pass since the last move."""
    return (_PASSES(view.settings.language, colour=COLOURS[side]) for side in view.passers)


def result_sentences(view: View) -> Iterator[str]:
    """Who has won and why, or the places that are settled."""
    language, outcome = view.settings.language, view.outcome
    if view.history.prelude and (outcome or not (view.last_move or view.scene.path)):
        ranking = sorted((place, side) for side, place in view.places.items())
        yield from (_PLACE(language, colour=COLOURS[side], place=n) for n, side in ranking)
    elif outcome and view.scene.situation is Situation.GAME_OVER:
        winner, loser = (_colour_name(side, language) for side in (outcome.winner, outcome.loser))
        yield outcome.reason(language, winner=winner, loser=loser)


def _remark_on_last_move(view: View) -> Iterator[str]:
    """Why a person's move ended where it did, if a rule ended it early."""
    move, before = view.last_move, view.previous_position
    is_persons = move and before and before.turn in view.human_sides and not view.is_paused
    if move and before and is_persons and (remark := view.rules.remark_on(before, move)):
        yield remark(view.settings.language)


def _is_own_piece_out_of_turn(view: View) -> bool:
    piece = view.position.pieces.get(view.last_press) if isinstance(view.last_press, str) else None
    is_own = piece is not None and piece.side in view.human_sides
    return bool(view.refusal) and is_own and view.scene.situation is Situation.COMPUTER_WAITS
