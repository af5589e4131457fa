"""What Four in a row says."""

from firmware_sim.core.options import Option
from firmware_sim.core.texts import Text
from firmware_sim.core.wording import Kind, Wording

ROWS = Option(
    "rows",
    Text("How high the columns are.", "Wie hoch die Spalten sind."),
    {count: Text(f"ROWS {count}", f"REIHEN {count}") for count in (6, 7, 8)},
)

COLUMN_FULL = Text("column {file} is full", "Spalte {file} ist voll")
NO_SUCH_COLUMN = Text(
    "there is no column {digit}; they are numbered 1 to 7",
    "eine Spalte {digit} gibt es nicht; gezählt wird von 1 bis 7",
)
LANDS_ELSEWHERE = Text(
    "a disc in that column lands on {square}", "ein Stein in dieser Spalte fällt auf {square}"
)
WRONG_DISC = Text(
    "disc {number} of the position cannot be played: {cause}",
    "Stein {number} der Stellung ist nicht spielbar: {cause}",
)
IN_THE_AIR = Text("the disc on {square} rests on nothing", "der Stein auf {square} schwebt")
BOTH_HAVE_FOUR = Text("both sides have four in a row", "beide Seiten haben vier in einer Reihe")

HAS_FOUR = Text("{winner} wins with four in a row.", "{winner} gewinnt mit vier in einer Reihe.")
BOARD_FULL = Text(
    "A draw: the board is full, and nobody has four in a row.",
    "Remis: Das Brett ist voll, und niemand hat vier in einer Reihe.",
)

_AIM = Text(
    "Get four of your discs in a line: across, upright or slanting.",
    "Bringe vier deiner Steine in eine Reihe: waagerecht, senkrecht oder schräg.",
)

WORDING = Wording(
    aim=_AIM,
    rules=(
        _AIM,
        Text(
            "In your turn press anywhere in a column. Your disc drops to its lowest free square. "
            "If the board fills up and nobody has four in a row, it is a draw.",
            "Wer am Zug ist, drückt irgendwo in eine Spalte. Der Stein fällt auf ihr unterstes "
            "freies Feld. Ist das Brett voll und niemand hat vier in einer Reihe, ist es remis.",
        ),
        Text(
            "Block a line of three at once, and never fill the square just below one that your "
            "opponent needs. The middle column lies on the most lines.",
            "Blockiere eine Dreierreihe sofort, und setze nie direkt unter ein Feld, das dein "
            "Gegner braucht. Durch die mittlere Spalte laufen die meisten Reihen.",
        ),
    ),
    kinds={"": Kind(Text("Disc", "Stein"), Text("a disc", "einen Stein"))},
    lead_unit=Text("threats", "Drohungen"),
    choose_piece=Text(
        "{colour} to move: press anywhere in a column, to drop a disc into it.",
        "{colour} ist am Zug: Drücke irgendwo in eine Spalte, um einen Stein einzuwerfen.",
    ),
)
