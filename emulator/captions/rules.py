"""The rules, told in a few paragraphs."""

from emulator.view import Text, View

_MOVES = Text(
    "A move is one step to a free neighbouring square, in any direction, or a chain of jumps. "
    "A jump passes over one neighbouring stone, of any colour, to the free square straight "
    "behind it. Nothing is captured.",
    "Ein Zug ist ein Schritt auf ein freies Nachbarfeld, in jede Richtung, oder eine Kette von "
    "Sprüngen. Ein Sprung führt über einen Nachbarstein beliebiger Farbe auf das freie Feld "
    "gerade dahinter. Geschlagen wird nicht.",
)
_PRESSES = Text(
    "Press your stone, then each square that it lands on. To stop where it could jump on, press "
    "that square again.",
    "Drücke deinen Stein, dann jedes Feld, auf dem er landet. Könnte er weiterspringen, beendet "
    "ein zweiter Druck auf das Feld den Zug.",
)
_PROMPTS = Text(
    "The computer has no hands: it shows its move on the display, and you press the blinking "
    "squares for it.",
    "Der Computer hat keine Hände: Er zeigt seinen Zug an, und du drückst für ihn die "
    "blinkenden Felder.",
)

_HANDHELD_RULES = (
    Text(
        "Race your ten stones from your home to the opposite corner. You lose as soon as your own "
        "home is full again, with stones of either colour, so leave none behind.",
        "Bringe deine zehn Steine aus deinem Haus in die Ecke gegenüber. Du verlierst, sobald dein "
        "Haus wieder voll ist, gleich mit welcher Farbe; lass also keinen Stein zurück.",
    ),
    _MOVES,
    Text(
        "A chain may stop after any jump. It has at most 8 jumps, and no square twice.",
        "Eine Kette darf nach jedem Sprung enden. "
        "Sie hat höchstens 8 Sprünge und kein Feld zweimal.",
    ),
    _PRESSES,
    _PROMPTS,
)

_CLASSIC_RULES = (
    Text(
        "Be the first to fill your goal, the home opposite yours, with your own stones. "
        "The first player is drawn by lot, and the turn passes clockwise.",
        "Fülle zuerst dein Ziel, das Haus gegenüber, mit deinen eigenen Steinen. "
        "Wer beginnt, wird ausgelost; dann geht es im Uhrzeigersinn weiter.",
    ),
    _MOVES,
    Text(
        "A chain may stop after any jump, and lands on no square twice. "
        "A stone in its goal may not end a move outside it.",
        "Eine Kette darf nach jedem Sprung enden und landet auf keinem Feld zweimal. "
        "Ein Stein im Ziel darf keinen Zug außerhalb beenden.",
    ),
    _PRESSES,
    _PROMPTS,
)


def rules_in_brief(view: View) -> list[str]:
    paragraphs = _HANDHELD_RULES if view.game == "halma" else _CLASSIC_RULES
    return [paragraph(view.settings.language) for paragraph in paragraphs]
