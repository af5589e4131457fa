"""Why the last press buzzed."""

from emulator.view import Key, Refusal, Text, View

_EXPLANATIONS = {
    Refusal.EMPTY_SQUARE: Text("There is no stone on {square}.", "Auf {square} steht kein Stein."),
    Refusal.NOT_YOUR_STONE: Text(
        "The stone on {square} is not yours.", "Der Stein auf {square} ist nicht deiner."
    ),
    Refusal.OCCUPIED: Text("{square} is occupied.", "{square} ist besetzt."),
    Refusal.VISITED: Text(
        "This move has already been on {square}.", "Dieser Zug war schon auf {square}."
    ),
    Refusal.OUT_OF_REACH: Text(
        "No step or jump leads to {square}.", "Kein Schritt und kein Sprung führt nach {square}."
    ),
    Refusal.HOP_SKIPPED: Text(
        "{square} is several jumps away: press every landing square in turn.",
        "{square} ist mehrere Sprünge entfernt: Drücke jedes Landefeld der Reihe nach.",
    ),
    Refusal.STEP_AFTER_JUMP: Text(
        "A step cannot follow a jump.", "Auf einen Sprung darf kein Schritt folgen."
    ),
    Refusal.MUST_STAY_IN_GOAL: Text(
        "A stone in its goal may not stop outside it.",
        "Ein Stein im Ziel darf nicht außerhalb stehen bleiben.",
    ),
    Refusal.THINKING: Text("One moment, please.", "Einen Moment, bitte."),
    Refusal.NOT_PROMPTED: Text(
        "First make the move on the display.", "Führe zuerst den angezeigten Zug aus."
    ),
    Refusal.GAME_OVER: Text("The game is over.", "Die Partie ist zu Ende."),
    Refusal.IN_MENU: Text("The menu is open.", "Das Menü ist offen."),
    Refusal.MOVE_UNFINISHED: Text(
        "Finish this move first, or cancel it with ESC.",
        "Beende erst diesen Zug, oder brich ihn mit ESC ab.",
    ),
    Refusal.NOTHING_TO_TAKE_BACK: Text(
        "There is no move to take back.", "Es gibt keinen Zug zum Zurücknehmen."
    ),
    Refusal.NOTHING_TO_REPLAY: Text(
        "There is no move to replay.", "Es gibt keinen Zug zum Wiederholen."
    ),
    Refusal.NO_LEGAL_MOVE: Text("There is no legal move.", "Es gibt keinen erlaubten Zug."),
    Refusal.NO_SQUARE_CHOSEN: Text("That does nothing yet.", "Das bewirkt noch nichts."),
    Refusal.WRONG_STONE_COUNT: Text(
        "Each side needs exactly {stones} stones.", "Jede Seite braucht genau {stones} Steine."
    ),
    Refusal.ALREADY_DECIDED: Text(
        "That position is already decided.", "Diese Stellung ist schon entschieden."
    ),
}

_NOT_BLINKING = Text("{square} is not the blinking square.", "{square} blinkt nicht.")


def explanation(view: View) -> str:
    if view.refusal is None:
        return ""
    text = _EXPLANATIONS[view.refusal]
    if view.refusal is Refusal.NOT_PROMPTED and not isinstance(view.last_press, Key):
        text = _NOT_BLINKING
    stones = len(view.homes[view.position.turn])
    return text(view.settings.language, square=view.last_press, stones=stones)
