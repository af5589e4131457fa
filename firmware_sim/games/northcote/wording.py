"""What Northcote's game says."""

from firmware_sim.core.options import Option
from firmware_sim.core.texts import Text
from firmware_sim.core.wording import Wording

COLUMNS = Option(
    "columns",
    Text("How many columns are in use."),
    {count: Text("COLUMNS {count}").given(count=count) for count in range(3, 9)},
    title=Text("Columns"),
)

NOT_IN_USE = Text("the column of {square} is not in use")
STAYS_IN_COLUMN = Text("a stone stays in its column")
ONTO_RIVAL = Text("the other side's stone stands on {square}")
PAST_RIVAL = Text("{square} lies behind the other side's stone, which cannot be passed")
NOT_A_PAIR = Text("column {file} must hold one stone of each colour, or none")
NO_COLUMN = Text("at least one column must hold a stone of each colour")
CANNOT_MOVE = Text("{winner} wins: {loser} cannot move.")

_AIM = Text("Hem the other side's stones in: whoever cannot move loses.")

WORDING = Wording(
    aim=_AIM,
    rules=(
        _AIM,
        Text(
            "Each column in use holds one stone of each colour. In your turn you slide one of "
            "yours up or down its column, as far as you like, but neither onto nor past its rival."
        ),
        Text(
            "Press the square that the stone should go to. The third time that a position comes "
            "up is a draw. White can win, but only without a single mistake: watch the gaps."
        ),
    ),
    lead_unit=Text("moves"),
    choose_piece=Text(
        "{colour} to move: press the square that one of your stones should slide to."
    ),
)
