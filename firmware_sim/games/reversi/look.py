"""What Reversi looks like."""

from firmware_sim.core.board import Side
from firmware_sim.core.figures import DISC
from firmware_sim.core.look import Example, Ground, Look
from firmware_sim.core.position import Piece
from firmware_sim.core.texts import Text

LOOK = Look(
    title=Text("Reversi"),
    ground=Ground.FELT,
    is_counted=True,
    figures={Piece(Side.BLACK): DISC, Piece(Side.WHITE): DISC},
    examples=(
        Example(Text("Black presses here…"), "...../W.B../WW.../.WWB.", ("A1",)),
        Example(Text("…and two rows turn over"), "...../W.B../WB.../BBBB."),
    ),
)
