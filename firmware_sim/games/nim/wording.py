"""What Nim says."""

from dataclasses import replace

from firmware_sim.core.options import Option
from firmware_sim.core.texts import Text
from firmware_sim.core.wording import Wording

PILE_COUNTS = range(3, 9)

PILES = Option(
    "piles",
    Text("How many piles there are.", "Wie viele Stapel es gibt."),
    {count: Text(f"PILES {count}", f"STAPEL {count}") for count in PILE_COUNTS},
)
LAST_STONE = Option(
    "last_stone_loses",
    Text(
        "Whether taking the last stone wins or loses.",
        "Ob der letzte Stein gewinnt oder verliert.",
    ),
    {False: Text("LAST WINS", "LETZT. SIEGT"), True: Text("LAST LOSES", "LETZT. VERL.")},
)

NO_STONE = Text("there is no stone on {square}", "auf {square} liegt kein Stein")
WRONG_PILES = Text(
    "a position of Nim has 3 to 8 piles, each 0 to 8 high, as in 1/3/5/7 w 1",
    "eine Stellung in Nim hat 3 bis 8 Stapel, jeder 0 bis 8 hoch, wie 1/3/5/7 w 1",
)
TOOK_LAST = Text("{winner} wins by taking the last stone.", "{winner} nimmt den letzten und siegt.")
HAD_TO_TAKE_LAST = Text(
    "{winner} wins: {loser} has taken the last stone.",
    "{winner} gewinnt: {loser} hat den letzten Stein genommen.",
)

_TAKING = (
    Text(
        "Each column is a pile, and the stones belong to nobody. In your turn you take as many "
        "as you like, but at least one, and all from one pile.",
        "Jede Spalte ist ein Stapel, und die Steine gehören niemandem. Wer am Zug ist, nimmt "
        "beliebig viele, aber mindestens einen, und alle von einem Stapel.",
    ),
    Text(
        "One press takes that stone and all above it. Whoever begins can win, but only without "
        "a single mistake.",
        "Ein Druck nimmt diesen Stein und alle darüber. Wer beginnt, kann gewinnen, aber nur "
        "ohne jeden Fehler.",
    ),
)
_TO_TAKE_IT = Text("Whoever takes the last stone wins.", "Wer den letzten Stein nimmt, gewinnt.")
_TO_LEAVE_IT = Text("Whoever takes the last stone loses.", "Wer den letzten Stein nimmt, verliert.")

NORMAL = Wording(
    aim=_TO_TAKE_IT,
    rules=(_TO_TAKE_IT, *_TAKING),
    lead_unit=Text("moves", "Zügen"),
    choose_piece=Text(
        "{colour} to move: press a stone, to take it and all above it.",
        "{colour} ist am Zug: Drücke einen Stein, um ihn und alle darüber zu nehmen.",
    ),
)
MISERE = replace(NORMAL, aim=_TO_LEAVE_IT, rules=(_TO_LEAVE_IT, *_TAKING))
