"""What Nim says."""

from dataclasses import replace

from firmware_sim.core.options import Option
from firmware_sim.core.texts import Text, in_context
from firmware_sim.core.wording import Wording

PILE_COUNTS = range(3, 9)

PILES = Option(
    "piles",
    Text("How many piles there are."),
    {count: Text("PILES {count}").given(count=count) for count in PILE_COUNTS},
    title=Text("Piles"),
)
LAST_STONE = Option(
    "last_stone_loses",
    Text("Whether taking the last stone wins or loses."),
    {False: Text("LAST WINS"), True: Text("LAST LOSES")},
    title=Text("The last stone"),
    value_names={False: Text("wins"), True: Text("loses")},
)

NO_STONE = in_context("Nim", "there is no stone on {square}")
WRONG_PILES = Text("a position of Nim has 3 to 8 piles, each 0 to 8 high, as in 1/3/5/7 w 1")
TOOK_LAST = Text("{winner} wins by taking the last stone.")
HAD_TO_TAKE_LAST = Text("{winner} wins: {loser} has taken the last stone.")

_TAKING = (
    Text(
        "Each column is a pile, and the stones belong to nobody. In your turn you take as many "
        "as you like, but at least one, and all from one pile."
    ),
    Text(
        "One press takes that stone and all above it. Whoever begins can win, but only without "
        "a single mistake."
    ),
)
_TO_TAKE_IT = Text("Whoever takes the last stone wins.")
_TO_LEAVE_IT = Text("Whoever takes the last stone loses.")

NORMAL = Wording(
    aim=_TO_TAKE_IT,
    rules=(_TO_TAKE_IT, *_TAKING),
    lead_unit=Text("moves"),
    choose_piece=Text("{colour} to move: press a stone, to take it and all above it."),
)
MISERE = replace(NORMAL, aim=_TO_LEAVE_IT, rules=(_TO_LEAVE_IT, *_TAKING))
