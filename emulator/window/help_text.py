"""What F1 says."""

from firmware_sim.core.texts import Text

RULES_TITLE = Text("How to play")
KEYS_TITLE = Text("Mouse and keyboard")

CONTROLS = (
    (Text("Click"), Text("Press a square or a key")),
    (Text("Drag"), Text("Make a whole move")),
    (
        Text("g1 e3"),
        Text("Type squares; a space ends a1 before a16"),
    ),
    (
        Text("Enter"),
        Text("E: confirm; press all that blinks"),
    ),
    (Text("▲ ▼"), Text("Replay, take back; scroll")),
    (Text("Esc"), Text("ESC: cancel")),
    (Text("F2, Tab"), Text("START: the menu")),
    (Text("F3"), Text("SWAP: the computer moves now")),
    (Text("F4"), Text("HINT: a good move")),
    (Text("F5"), Text("LEGAL: the legal moves in turn")),
    (
        Text("Left, Right"),
        Text("Look through the game; also Home, End"),
    ),
    (
        Text("F9"),
        Text("Review the game; next mistake"),
    ),
    (Text("F10"), Text("The coach warns of bad moves")),
    (
        Text("Click a name"),
        Text("Seat that side at the bottom"),
    ),
    (Text("F12"), Text("Save a screenshot")),
    (
        Text("Ctrl-Z"),
        Text("Undo my move and the replies"),
    ),
    (Text("Ctrl-N"), Text("Choose a new game")),
    (Text("Ctrl-S"), Text("Save the game's record")),
    (Text("Ctrl-O"), Text("Open a saved or earlier game")),
    (Text("Drop a file"), Text("Open any record")),
    (Text("Ctrl-Q"), Text("Quit; the game is kept")),
)
