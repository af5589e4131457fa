"""What F1 says."""

from emulator.view import Text

RULES_TITLE = Text("How to play", "So wird gespielt")
KEYS_TITLE = Text("Mouse and keyboard", "Maus und Tastatur")
STEP = Text("A step", "Ein Schritt")
CHAIN = Text("A chain of two jumps", "Eine Kette aus zwei Sprüngen")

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
    "that square again. Or just drag the stone to where it should end.",
    "Drücke deinen Stein, dann jedes Feld, auf dem er landet. Könnte er weiterspringen, beendet "
    "ein zweiter Druck auf das Feld den Zug. Oder ziehe den Stein einfach an sein Ziel.",
)
_PROMPTS = Text(
    "The computer has no hands: it shows its move on the display, and you press the blinking "
    "squares for it.",
    "Der Computer hat keine Hände: Er zeigt seinen Zug an, und du drückst für ihn die "
    "blinkenden Felder.",
)

HANDHELD_RULES = (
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

CLASSIC_RULES = (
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

CONTROLS = (
    (Text("Click", "Klick"), Text("Press a square or a key", "Feld oder Taste drücken")),
    (Text("Drag", "Ziehen"), Text("Make a whole move", "Einen ganzen Zug machen")),
    (Text("g1 e3", "g1 e3"), Text("Type squares to press them", "Felder tippen und so drücken")),
    (Text("Space", "Leertaste"), Text("End a1 where a16 exists", "a1 beenden, wo es a16 gibt")),
    (
        Text("Enter", "Enter"),
        Text("E: confirm; finish the shown move", "E: bestätigen; gezeigten Zug machen"),
    ),
    (Text("▲ ▼", "▲ ▼"), Text("Replay, take back; scroll", "Vor, zurücknehmen; blättern")),
    (Text("Esc", "Esc"), Text("ESC: cancel", "ESC: abbrechen")),
    (Text("F2, Tab", "F2, Tab"), Text("START: the menu", "START: das Menü")),
    (Text("F3", "F3"), Text("SWAP: the computer moves now", "SWAP: Der Computer zieht jetzt")),
    (Text("F4", "F4"), Text("HINT: a good move", "HINT: ein guter Zug")),
    (Text("F5", "F5"), Text("LEGAL: the legal moves in turn", "LEGAL: die erlaubten Züge")),
    (Text("F6", "F6"), Text("Mark squares on the board", "Felder auf dem Brett markieren")),
    (Text("F7", "F7"), Text("Press for the computer", "Für den Computer drücken")),
    (Text("F12", "F12"), Text("Save a screenshot", "Bildschirmfoto speichern")),
    (Text("Ctrl-S", "Strg-S"), Text("Save the game's record", "Partie speichern")),
    (Text("Drop a file", "Datei ablegen"), Text("Open a record", "Partie öffnen")),
    (Text("Ctrl-Q", "Strg-Q"), Text("Quit; the game is kept", "Beenden; die Partie bleibt")),
)
