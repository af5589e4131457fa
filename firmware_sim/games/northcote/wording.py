"""What Northcote's game says."""

from firmware_sim.core.options import Option
from firmware_sim.core.texts import Text
from firmware_sim.core.wording import Wording

COLUMNS = Option(
    "columns",
    Text("How many columns are in use.", "Auf wie vielen Spalten gespielt wird."),
    {count: Text(f"COLUMNS {count}", f"SPALTEN {count}") for count in range(3, 9)},
)

NOT_IN_USE = Text(
    "the column of {square} is not in use", "auf der Spalte von {square} wird nicht gespielt"
)
STAYS_IN_COLUMN = Text("a stone stays in its column", "ein Stein bleibt in seiner Spalte")
ONTO_RIVAL = Text(
    "the other side's stone stands on {square}", "auf {square} steht der gegnerische Stein"
)
PAST_RIVAL = Text(
    "{square} lies behind the other side's stone, which cannot be passed",
    "{square} liegt hinter dem gegnerischen Stein, an dem kein Weg vorbeiführt",
)
NOT_A_PAIR = Text(
    "column {file} must hold one stone of each colour, or none",
    "in Spalte {file} muss von jeder Farbe ein Stein stehen, oder gar keiner",
)
NO_COLUMN = Text(
    "at least one column must hold a stone of each colour",
    "in mindestens einer Spalte muss von jeder Farbe ein Stein stehen",
)
CANNOT_MOVE = Text(
    "{winner} wins: {loser} cannot move.", "{winner} gewinnt: {loser} kann nicht mehr ziehen."
)

_AIM = Text(
    "Hem the other side's stones in: whoever cannot move loses.",
    "Dränge die gegnerischen Steine an den Rand: Wer nicht mehr ziehen kann, verliert.",
)

WORDING = Wording(
    aim=_AIM,
    rules=(
        _AIM,
        Text(
            "Each column in use holds one stone of each colour. In your turn you slide one of "
            "yours up or down its column, as far as you like, but neither onto nor past its rival.",
            "In jeder benutzten Spalte steht ein Stein von jeder Farbe. Wer am Zug ist, schiebt "
            "einen eigenen beliebig weit hinauf oder hinunter, aber nie auf den gegnerischen "
            "oder an ihm vorbei.",
        ),
        Text(
            "Press the square that the stone should go to. The third time that a position comes "
            "up is a draw. White can win, but only without a single mistake: watch the gaps.",
            "Drücke das Feld, auf das der Stein soll. Steht eine Stellung zum dritten Mal auf dem "
            "Brett, ist es remis. Weiß kann gewinnen, aber nur ohne jeden Fehler: Achte auf die "
            "Lücken.",
        ),
    ),
    lead_unit=Text("moves", "Zügen"),
    choose_piece=Text(
        "{colour} to move: press the square that one of your stones should slide to.",
        "{colour} ist am Zug: Drücke das Feld, auf das einer deiner Steine soll.",
    ),
)
