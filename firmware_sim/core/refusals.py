"""The reasons for a buzz that many games share.

A refusal is a clause, so that it serves in a caption and in an error message alike. It may name
the {square} that was pressed.
"""

from firmware_sim.core.texts import Text

EMPTY_SQUARE = Text("there is no piece on {square}")
NOT_YOURS = Text("the piece on {square} is not yours")
OCCUPIED = Text("{square} is occupied")
OUT_OF_REACH = Text("no move leads to {square}")
AMBIGUOUS = Text("it is ambiguous: it could be {moves}")
GAME_OVER = Text("the game is already over")
ALREADY_DECIDED = Text("that position is already decided")
