"""The reasons for a buzz that many games share.

A refusal is a clause, so that it serves in a caption and in an error message alike. It may name
the {square} that was pressed.
"""

from firmware_sim.core.texts import Text

EMPTY_SQUARE = Text("there is no piece on {square}", "auf {square} steht keine Figur")
NOT_YOURS = Text("the piece on {square} is not yours", "die Figur auf {square} ist nicht deine")
OCCUPIED = Text("{square} is occupied", "{square} ist besetzt")
OUT_OF_REACH = Text("no move leads to {square}", "kein Zug führt nach {square}")
GAME_OVER = Text("the game is already over", "die Partie ist schon zu Ende")
ALREADY_DECIDED = Text("that position is already decided", "diese Stellung ist schon entschieden")
