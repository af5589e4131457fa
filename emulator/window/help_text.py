"""What F1 says."""

from emulator.view import Text

RULES_TITLE = Text("How to play", "So wird gespielt")
KEYS_TITLE = Text("Mouse and keyboard", "Maus und Tastatur")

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
    (Text("Ctrl-O", "Strg-O"), Text("Open a saved or earlier game", "Frühere Partie öffnen")),
    (Text("Drop a file", "Datei ablegen"), Text("Open any record", "Beliebige Partie öffnen")),
    (Text("Ctrl-Q", "Strg-Q"), Text("Quit; the game is kept", "Beenden; die Partie bleibt")),
)
