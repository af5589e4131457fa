"""The part of a caption that says what to do next."""

from collections.abc import Iterator
from enum import Enum, auto

from emulator.app.captions import real_pieces
from emulator.device.view import View
from firmware_sim.core.steps import StepAction
from firmware_sim.core.texts import COLOURS, Text
from firmware_sim.machine.scene import Situation


class Hands(Enum):
    """How prompted moves are made: by pressing squares, by moving real pieces, or by themselves."""

    PRESS = auto()
    MOVE_PIECES = auto()
    AUTOMATIC = auto()
    """The prompted presses are being made for the player."""


_ADVICE = {
    Situation.COMPUTER_WAITS: Text(
        "The computer waits. SWAP lets it move for {colour}, or move for {colour} yourself; "
        "▼ goes back, ▲ forward."
    ),
    Situation.NOBODY_CAN_MOVE: Text(
        "Nobody can move. Take a move back with ▼, or press START for a new game."
    ),
    Situation.SHOWING_HINT: Text("Hint: {route}. Make this move or any other."),
    Situation.SHOWING_LEGAL_MOVE: Text("Legal: {route}. LEGAL shows the next move."),
    Situation.THINKING: Text("The computer is thinking for {colour}. SWAP makes it move now."),
    Situation.SEEKING_HINT: Text("Looking for a good move."),
    Situation.WEIGHING_DRAW: Text("The computer is thinking about your offer."),
    Situation.CHECKING: Text("Let me see…"),
    Situation.SOLVED: Text("{subject} E gives the next one, and ESC goes back to the game."),
    Situation.FAILED: Text("No: {subject} E tries again."),
    Situation.OWN_MOVE: Text("{route} is not complete yet."),
    Situation.COMPUTER_MOVE: Text("The computer plays {route}."),
    Situation.TAKE_BACK: Text("Taking back: {route}."),
    Situation.REPLAY: Text("Replaying: {route}."),
    Situation.GAME_OVER: Text("For a new game press START, {keys}."),
    Situation.MENU: Text("{subject} E chooses it, ▲ and ▼ show more, START leaves the menu."),
    Situation.SUBMENU: Text("{subject} ▲ and ▼ choose, E confirms, ESC goes back."),
    Situation.SET_UP: Text(
        "Set-up for {colour}: press a square, then E to add {piece} or ESC to empty it. "
        "SWAP changes colour; {finishing}"
    ),
    Situation.SET_UP_SQUARE: Text("E puts {piece} for {colour} on {held}; ESC empties the square."),
    Situation.SET_UP_COMMAND: Text("{subject} E confirms, ▲ and ▼ show more, ESC goes back."),
}

_FINISHING = Text("▲ then E finishes.")
_FINISHING_PAST_KINDS = Text("▼ chooses the piece, and goes on to Ready.")
_PROMOTION = Text("{route}, promoting to {piece}")
_RETURNS = Text("{colour} gets {piece} back.")
_PRESS = Text("Press the blinking square, {blinking}; or E for the whole move.")
_OR = Text(" or ")

_FOR_PLACES = Text("START, ▲ to For places, and E play on for the places.")
_WAITS_FOR_LONE_PLAYER = Text(
    "The computer waits: ▼ goes back, ▲ forward, and SWAP lets it move. "
    "If you move for {colour}, you change sides."
)
_THE_MOVE = Text("Play {route}.")
_WHAT_FOLLOWS = Text("▲ shows what follows.")
_PLAY_ON = Text("▼ plays on without clocks.")


def advice(view: View, hands: Hands) -> str:
    """What the player can do now, in a sentence or two."""
    language, scene = view.settings.language, view.scene
    if view.notice.trouble and not view.in_menu:
        return " ".join(sentence(language) for sentence in real_pieces.remedy(view))
    kinds = view.rules.wording.kinds
    questions = len(view.rules.options) - len(view.rules.switches) + view.rules.asks_for_clock
    values = {
        "colour": COLOURS[scene.turn] if scene.turn else "",
        "held": "".join(scene.path[-1:]),
        "piece": kinds[scene.piece.kind].one if scene.piece else "",
        "route": _route(view),
        "landings": _OR(language).join(sorted(view.next_landings)),
        "subject": scene.subject,
        "finishing": _FINISHING_PAST_KINDS if len(kinds) > 1 else _FINISHING,
        "keys": ", ".join("E" * (2 + questions)),
        "blinking": scene.prompted,
    }
    return " ".join(sentence(language, **values) for sentence in _sentences(view, hands))


def _sentences(view: View, hands: Hands) -> Iterator[Text]:
    scene, wording = view.scene, view.rules.wording
    situation = scene.situation
    if view.attempt and view.remark and situation is Situation.CHOOSE_PIECE:
        return  # The task or the hint says what to do.
    if hands is Hands.MOVE_PIECES and (replacement := real_pieces.in_place_of_presses(view)):
        yield replacement
        return
    if situation is Situation.COMPUTER_WAITS and len(view.human_sides) == 1:
        yield _WAITS_FOR_LONE_PLAYER
        return
    if view.attempt and situation is Situation.SHOWING_HINT:
        yield _THE_MOVE
        return
    if situation is Situation.CHOOSE_PIECE and not (view.last_move or view.refusal or view.attempt):
        yield wording.aim
    yield {
        Situation.CHOOSE_PIECE: view.rules.invitation(view.position),
        Situation.CHOOSE_TARGET: wording.choose_target if view.moves else wording.immobile,
        Situation.IN_CHAIN: wording.in_chain,
        Situation.CHOOSING: wording.choosing,
        **_ADVICE,
    }[situation]
    if situation is Situation.GAME_OVER and view.clocks and view.history.has_fallen_flag:
        yield _PLAY_ON
    if situation in (Situation.SOLVED, Situation.FAILED) and view.history.next_move:
        yield _WHAT_FOLLOWS
    if view.can_play_for_places:
        yield _FOR_PLACES
    if hands is Hands.MOVE_PIECES:
        yield from real_pieces.in_addition(view)
    elif scene.steps:
        step = scene.steps[0]
        if situation is Situation.TAKE_BACK and step.action is StepAction.PUT and step.piece.side:
            returning = wording.kinds[step.piece.kind].one
            yield _RETURNS.given(colour=COLOURS[step.piece.side], piece=returning)
        if hands is Hands.PRESS:
            yield _PRESS


def _route(view: View) -> Text | str:
    move = view.scene.move
    if move is None:
        return ""
    if view.scene.situation is Situation.TAKE_BACK:
        return "–".join(reversed(move.path))
    route, kinds = "–".join(move.path), view.rules.wording.kinds
    return _PROMOTION.given(route=route, piece=kinds[move.choice].one) if move.choice else route
