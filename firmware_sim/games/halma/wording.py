"""What Halma says."""

from dataclasses import replace

from firmware_sim.core.options import OFF_OR_ON, Switch
from firmware_sim.core.texts import Text
from firmware_sim.core.wording import Wording

EMPTY_SQUARE = Text("there is no stone on {square}")
NOT_YOURS = Text("the stone on {square} is not yours")
VISITED = Text("this move has already been on {square}")
OUT_OF_REACH = Text("neither a step nor a jump leads to {square}")
HOP_SKIPPED = Text("{square} is several jumps away: give every landing square in turn")
STEP_AFTER_JUMP = Text("a step to {square} cannot follow a jump")
MUST_STAY_IN_GOAL = Text("a stone in its goal may not stop outside it")
JUMP_LIMIT = Text("That chain had to end there: {limit} jumps are the most in one move.")
WRONG_COUNT = Text("{colour} has {found} stones, but each side needs exactly {wanted}")

HOME_FULL = Text("{winner} wins: {loser}'s home is full.")
GOAL_REACHED = Text("{winner} wins by filling its goal.")

ANTI_BLOCK = Switch(
    "unblocking",
    Text("When on, a full goal wins even with rivals' stones in it."),
    OFF_OR_ON,
    title=Text("Anti-block"),
    tag="AntiBlock",
)
WALLED_IN = Text(
    "Nobody can win: {colour}'s stone on {square} is walled in for good. "
    "With {option} on in the menu, the full goal wins."
).given(option=ANTI_BLOCK.title)

_MOVES = Text(
    "A move is one step to a free neighbouring square, in any direction, or a chain of jumps. "
    "A jump passes over one neighbouring stone, of any colour, to the free square straight "
    "behind it. Nothing is captured."
)
_PRESSES = Text(
    "Press your stone, then each square that it lands on. To stop where it could jump on, press "
    "that square again."
)

_HANDHELD_RULES = (
    Text(
        "Race your ten stones from your home to the opposite corner. You lose as soon as your own "
        "home is full again, with stones of either colour, so leave none behind."
    ),
    _MOVES,
    Text("A chain may stop after any jump. It has at most 8 jumps, and no square twice."),
    _PRESSES,
)

_CLASSIC_RULES = (
    Text(
        "Be the first to fill your goal, the home opposite yours, with your own stones. "
        "The first player is drawn by lot, and the turn passes clockwise."
    ),
    _MOVES,
    Text(
        "A chain may stop after any jump, and lands on no square twice. "
        "A stone in its goal may not end a move outside it."
    ),
    _PRESSES,
)

HANDHELD = Wording(
    aim=Text("Race your stones to the opposite corner."),
    rules=_HANDHELD_RULES,
    lead_unit=Text("moves"),
    choose_piece=Text("{colour} to move: press one of your stones."),
    choose_target=Text(
        "Press a free square next to {held}, or one straight behind a neighbouring stone. "
        "{held} again cancels."
    ),
    immobile=Text("The stone on {held} cannot move. Press {held} again to put it down."),
    in_chain=Text("Press {held} again to stop here, or jump on to {landings}."),
    passing=None,
)
CLASSIC = replace(HANDHELD, rules=_CLASSIC_RULES)
