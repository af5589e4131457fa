"""What F1 says."""

from emulator.view import Text

RULES_TITLE = Text("How to play", "So wird gespielt")
KEYS_TITLE = Text("Mouse and keyboard", "Maus und Tastatur")

CONTROLS = (
    (Text("Click", "Klick"), Text("Press a square or a key", "Feld oder Taste drücken")),
    (Text("Drag", "Ziehen"), Text("Make a whole move", "Einen ganzen Zug machen")),
    (
        Text("g1 e3", "g1 e3"),
        Text("Type squares; a space ends a1 before a16", "Felder tippen; Leertaste beendet a1"),
    ),
    (
        Text("Enter", "Enter"),
        Text("E: confirm; press all that blinks", "E: bestätigen; alles Blinkende drücken"),
    ),
    (Text("▲ ▼", "▲ ▼"), Text("Replay, take back; scroll", "Vor, zurücknehmen; blättern")),
    (Text("Esc", "Esc"), Text("ESC: cancel", "ESC: abbrechen")),
    (Text("F2, Tab", "F2, Tab"), Text("START: the menu", "START: das Menü")),
    (Text("F3", "F3"), Text("SWAP: the computer moves now", "SWAP: Der Computer zieht jetzt")),
    (Text("F4", "F4"), Text("HINT: a good move", "HINT: ein guter Zug")),
    (Text("F5", "F5"), Text("LEGAL: the legal moves in turn", "LEGAL: die erlaubten Züge")),
    (
        Text("Left, Right", "Links, Rechts"),
        Text("Look through the game; also Home, End", "Partie durchsehen; auch Pos1, Ende"),
    ),
    (
        Text("F9", "F9"),
        Text("Review the game; next mistake", "Partie analysieren; nächster Fehler"),
    ),
    (Text("F10", "F10"), Text("The coach warns of bad moves", "Der Trainer warnt vor Patzern")),
    (
        Text("Click a name", "Namensklick"),
        Text("Seat that side at the bottom", "Diese Seite sitzt unten"),
    ),
    (Text("F12", "F12"), Text("Save a screenshot", "Bildschirmfoto speichern")),
    (
        Text("Ctrl-Z", "Strg-Z"),
        Text("Undo my move and the replies", "Mein Zug samt Antwort zurück"),
    ),
    (Text("Ctrl-N", "Strg-N"), Text("Choose a new game", "Eine neue Partie wählen")),
    (Text("Ctrl-S", "Strg-S"), Text("Save the game's record", "Partie speichern")),
    (Text("Ctrl-O", "Strg-O"), Text("Open a saved or earlier game", "Frühere Partie öffnen")),
    (Text("Drop a file", "Datei ablegen"), Text("Open any record", "Beliebige Partie öffnen")),
    (Text("Ctrl-Q", "Strg-Q"), Text("Quit; the game is kept", "Beenden; die Partie bleibt")),
)
