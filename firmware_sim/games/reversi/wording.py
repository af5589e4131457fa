"""What Reversi says."""

from firmware_sim.core.texts import Text
from firmware_sim.core.wording import Kind, Wording

TOUCHES_NO_RIVAL = Text(
    "{square} is not next to a disc of the other colour",
    "neben {square} liegt kein Stein der anderen Farbe",
)
ENCLOSES_NOTHING = Text(
    "a disc on {square} would turn nothing over: no row from there ends in one of yours",
    "ein Stein auf {square} dreht nichts um: Keine Reihe endet von dort an einem deiner Steine",
)

MORE_DISCS = Text(
    "{winner} wins, {more} to {fewer}.", "{winner} gewinnt mit {more} zu {fewer} Steinen."
)
AS_MANY_DISCS = Text("A draw, {each} to {each}.", "Remis mit {each} zu {each} Steinen.")

NO_SUCH_MARK = Text(
    "{mark!r} is not a mark in reversi, which has X for Black, O for White and - for no disc",
    "{mark!r} ist kein Zeichen in reversi; es gibt X für Schwarz, O für Weiß und - für leer",
)
WRONG_MARK_COUNT = Text(
    "the position has {found} marks, but needs 64 for the squares and then X or O for the side "
    "to move",
    "die Stellung hat {found} Zeichen, braucht aber 64 für die Felder und dann X oder O für die "
    "Seite am Zug",
)
NOBODY_TO_MOVE = Text(
    "the position must end in X or O, for the side to move",
    "die Stellung muss mit X oder O für die Seite am Zug enden",
)

WORDING = Wording(
    aim=Text(
        "Turn the other side's discs over by enclosing them, and have more at the end.",
        "Schließe fremde Steine ein, um sie umzudrehen, und habe am Ende die meisten.",
    ),
    rules=(
        Text(
            "Black begins. Press an empty square to put a disc there. It must enclose a straight "
            "row of the other colour between itself and one of your discs: across, up, down or "
            "diagonally, with no gap.",
            "Schwarz beginnt. Drücke ein leeres Feld, um dort einen Stein zu setzen. Er muss mit "
            "einem deiner Steine eine gerade Reihe der anderen Farbe einschließen: waagerecht, "
            "senkrecht oder schräg, und ohne Lücke.",
        ),
        Text(
            "Every row that the new disc encloses turns over to your colour, without a press. A "
            "side that can enclose nothing passes by itself.",
            "Jede Reihe, die der neue Stein einschließt, dreht sich von selbst auf deine Farbe "
            "um. Wer nichts einschließen kann, setzt von selbst aus.",
        ),
        Text(
            "When neither side can move, the one with more discs wins. A disc in a corner is "
            "never turned over, so beware of the squares next to an empty corner.",
            "Kann keiner mehr setzen, gewinnt, wer mehr Steine hat. Ein Stein in der Ecke wird "
            "nie umgedreht; hüte dich also vor den Feldern neben einer leeren Ecke.",
        ),
    ),
    kinds={"": Kind(Text("Disc", "Stein"), Text("a disc", "einen Stein"))},
    lead_unit=Text("discs", "Steinen"),
    choose_piece=Text(
        "{colour} to move: press an empty square that encloses discs of the other colour.",
        "{colour} ist am Zug: Drücke ein leeres Feld, das fremde Steine einschließt.",
    ),
)
