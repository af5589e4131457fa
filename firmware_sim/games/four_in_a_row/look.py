"""What Four in a row looks like."""

from firmware_sim.core.board import Side
from firmware_sim.core.figures import GROOVED_DISC
from firmware_sim.core.look import Example, Ground, Look
from firmware_sim.core.position import Piece
from firmware_sim.core.texts import Text

LOOK = Look(
    title=Text("Four in a row"),
    ground=Ground.FRAME,
    figures={Piece(Side.WHITE): GROOVED_DISC, Piece(Side.BLACK): GROOVED_DISC},
    examples=(
        Example(Text("A disc drops"), ".W../..../..B./.BW.", ("B4 B2",)),
        Example(
            Text("White has four"),
            "...W./..WB./.WBW./WBBWB",
            ("A1", "B2", "C3", "D4"),
        ),
    ),
)
