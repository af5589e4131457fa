"""What to do next."""

from enum import Enum, auto

from emulator.captions.subjects import SUBJECTS
from emulator.view import Ending, Language, Side, Situation, Text, Trouble, View


class Hands(Enum):
    """What the player's hands have to do."""

    PRESS = auto()
    MOVE_STONES = auto()
    REST = auto()
    """The prompted presses are being made for the player."""


_COLOURS = {
    Side.WHITE: Text("White", "Weiß"),
    Side.RED: Text("Red", "Rot"),
    Side.YELLOW: Text("Yellow", "Gelb"),
    Side.BLACK: Text("Black", "Schwarz"),
    Side.GREEN: Text("Green", "Grün"),
    Side.PURPLE: Text("Purple", "Lila"),
}

_ADVICE = {
    Situation.CHOOSE_STONE: Text(
        "{colour} to move: press one of your stones.",
        "{colour} ist am Zug: Drücke einen deiner Steine.",
    ),
    Situation.COMPUTER_WAITS: Text(
        "The computer waits. SWAP lets it move for {colour}, or move for {colour} yourself; "
        "▼ goes back, ▲ forward.",
        "Der Computer wartet. SWAP lässt ihn für {colour} ziehen, oder ziehe selbst für {colour}; "
        "▼ geht zurück, ▲ vor.",
    ),
    Situation.NOBODY_CAN_MOVE: Text(
        "Nobody can move. Take a move back with ▼, or press START for a new game.",
        "Niemand kann ziehen. Nimm mit ▼ einen Zug zurück, oder drücke START für eine neue Partie.",
    ),
    Situation.CHOOSE_TARGET: Text(
        "Press a free square next to {held}, or one straight behind a neighbouring stone. "
        "{held} again cancels.",
        "Drücke ein freies Feld neben {held} oder eines gerade hinter einem Nachbarstein. "
        "Nochmals {held} bricht ab.",
    ),
    Situation.IN_CHAIN: Text(
        "Press {held} again to stop here, or jump on to {landings}.",
        "Drücke nochmals {held}, um hier zu bleiben, oder springe weiter nach {landings}.",
    ),
    Situation.SHOWING_HINT: Text(
        "Hint: {route}. Make this move or any other.", "Tipp: {route}. Ziehe so oder anders."
    ),
    Situation.SHOWING_LEGAL_MOVE: Text(
        "Legal: {route}. LEGAL shows the next move.", "Erlaubt: {route}. LEGAL zeigt den nächsten."
    ),
    Situation.THINKING: Text(
        "The computer is thinking for {colour}. SWAP makes it move now.",
        "Der Computer denkt für {colour} nach. Mit SWAP zieht er sofort.",
    ),
    Situation.SEEKING_HINT: Text("Looking for a good move.", "Suche einen guten Zug."),
    Situation.COMPUTER_MOVE: Text("The computer plays {route}.", "Der Computer zieht {route}."),
    Situation.TAKE_BACK: Text("Taking back: {route}.", "Zurücknehmen: {route}."),
    Situation.REPLAY: Text("Replaying: {route}.", "Wiederholen: {route}."),
    Situation.GAME_OVER: Text(
        "{ending} For a new game press START, E, E.",
        "{ending} Für eine neue Partie drücke START, E, E.",
    ),
    Situation.MENU: Text(
        "{subject} E chooses it, ▲ and ▼ show more, START leaves the menu.",
        "{subject} E wählt das, ▲ und ▼ blättern, START verlässt das Menü.",
    ),
    Situation.SUBMENU: Text(
        "{subject} ▲ and ▼ choose, E confirms, ESC goes back.",
        "{subject} ▲ und ▼ wählen, E bestätigt, ESC geht zurück.",
    ),
    Situation.SET_UP: Text(
        "Set-up for {colour}: press a square, then E to add a stone or ESC to remove it. "
        "SWAP changes colour; ▲ then E finishes.",
        "Aufstellen für {colour}: Drücke ein Feld, dann E zum Setzen oder ESC zum Entfernen. "
        "SWAP wechselt die Farbe; ▲ und E beenden.",
    ),
    Situation.SET_UP_SQUARE: Text(
        "E puts a stone for {colour} on {held}; ESC empties the square.",
        "E setzt einen Stein für {colour} auf {held}; ESC leert das Feld.",
    ),
    Situation.SET_UP_COMMAND: Text(
        "{subject} E confirms, ▲ and ▼ show more, ESC goes back.",
        "{subject} E bestätigt, ▲ und ▼ blättern, ESC geht zurück.",
    ),
}

_ADVICE_FOR_REAL_STONES = {
    Situation.CHOOSE_STONE: Text(
        "{colour} to move: move one of your stones.",
        "{colour} ist am Zug: Ziehe einen deiner Steine.",
    ),
    Situation.CHOOSE_TARGET: Text(
        "Put the stone down where it should go, or back on {held}.",
        "Setze den Stein auf sein Ziel, oder zurück auf {held}.",
    ),
    Situation.IN_CHAIN: Text(
        "Leave the stone on {held}, or jump on to {landings}.",
        "Lass den Stein auf {held}, oder springe weiter nach {landings}.",
    ),
}

_FIRST_MOVE = Text(
    "Race your stones to the opposite corner. {colour} to move: press one of your stones.",
    "Bringe deine Steine in die Ecke gegenüber. {colour} ist am Zug: Drücke einen deiner Steine.",
)
_IMMOBILE = Text(
    "The stone on {held} cannot move. Press {held} again to put it down.",
    "Der Stein auf {held} kann nicht ziehen. Drücke nochmals {held}, um ihn abzusetzen.",
)
_PROMPTS = {
    Hands.PRESS: Text(
        "Press the blinking square, {blinking}; or E for the whole move.",
        "Drücke das blinkende Feld, {blinking}; oder E für den ganzen Zug.",
    ),
    Hands.MOVE_STONES: Text("Move that stone to {target}.", "Setze diesen Stein nach {target}."),
}
_OR = Text(" or ", " oder ")

_ENDINGS = {
    Ending.HOME_FULL: Text(
        "{winner} wins: {loser}'s home is full.",
        "{winner} gewinnt: Das Haus von {loser} ist voll.",
    ),
    Ending.GOAL_REACHED: Text(
        "{winner} wins by filling its goal.", "{winner} gewinnt: Das Ziel ist gefüllt."
    ),
    Ending.RESIGNATION: Text(
        "{winner} wins: {loser} has resigned.", "{winner} gewinnt: {loser} hat aufgegeben."
    ),
}

_TROUBLES = {
    Trouble.BOARD_GONE: Text(
        "The board is gone. Plug it in again; the game is kept.",
        "Das Brett ist weg. Stecke es wieder ein; die Partie bleibt erhalten.",
    ),
    Trouble.BOARD_SILENT: Text(
        "The board says nothing. Check its power and cable, and that --board and --port are right.",
        "Das Brett schweigt. Prüfe Strom und Kabel, und ob --board und --port stimmen.",
    ),
    Trouble.WRONG_SQUARES: Text(
        "The stones differ from the game on {squares}. Put them as they are shown here.",
        "Die Steine weichen auf {squares} von der Partie ab. Stelle sie wie hier gezeigt auf.",
    ),
    Trouble.NEEDS_START_POSITION: Text(
        "Put all stones in their homes, so that the board can learn them.",
        "Stelle alle Steine in ihre Häuser, damit das Brett sie lernen kann.",
    ),
    Trouble.GAME_TOO_LARGE: Text(
        "This board has 8×8 squares. To play on it, choose HALMA under New Game.",
        "Dieses Brett hat 8×8 Felder. Wähle HALMA unter N. Spiel, um darauf zu spielen.",
    ),
}


def colour_name(side: Side | None, language: Language) -> str:
    return _COLOURS[side](language) if side else ""


def advice(view: View, hands: Hands) -> str:
    language, scene = view.settings.language, view.scene
    if view.notice.trouble and not view.in_menu:
        return _TROUBLES[view.notice.trouble](language, squares=", ".join(view.notice.squares))
    colour = colour_name(scene.turn, language)
    sentence = _wording(view, hands)(
        language,
        colour=colour,
        held="".join(scene.path[-1:]),
        route="–".join(scene.route),
        landings=_OR(language).join(sorted(view.next_landings)),
        subject=SUBJECTS[scene.subject](language, colour=colour) if scene.subject else "",
        ending=_ending(view),
    )
    if scene.blinking and hands in _PROMPTS:
        sentence += " " + _PROMPTS[hands](language, blinking=scene.blinking, target=scene.route[-1])
    return sentence


def _wording(view: View, hands: Hands) -> Text:
    situation = view.scene.situation
    if hands is Hands.MOVE_STONES and situation in _ADVICE_FOR_REAL_STONES:
        return _ADVICE_FOR_REAL_STONES[situation]
    if situation is Situation.CHOOSE_TARGET and not view.moves:
        return _IMMOBILE
    if situation is Situation.CHOOSE_STONE and not view.last_move and not view.refusal:
        return _FIRST_MOVE
    return _ADVICE[situation]


def _ending(view: View) -> str:
    if view.outcome is None:
        return ""
    language, outcome = view.settings.language, view.outcome
    return _ENDINGS[outcome.ending](
        language,
        winner=colour_name(outcome.winner, language),
        loser=colour_name(outcome.loser, language),
    )
