"""Why a press can buzz."""

from enum import Enum, auto


class Refusal(Enum):
    # By the rules. The values complete "the move is illegal, because ...".
    EMPTY_SQUARE = "there is no stone on {square}"
    NOT_YOUR_STONE = "the stone on {square} belongs to another side"
    OCCUPIED = "{square} is occupied"
    VISITED = "the chain has already been on {square}"
    OUT_OF_REACH = "neither a step nor a jump leads to {square}"
    HOP_SKIPPED = "{square} is more than one jump away"
    STEP_AFTER_JUMP = "a step to {square} cannot follow a jump"
    MUST_STAY_IN_GOAL = "a stone in its goal may not stop outside it, on {square}"

    # By the state that the device is in.
    THINKING = auto()
    NOT_PROMPTED = auto()
    GAME_OVER = auto()
    IN_MENU = auto()
    MOVE_UNFINISHED = auto()
    NOTHING_TO_TAKE_BACK = auto()
    NOTHING_TO_REPLAY = auto()
    NO_LEGAL_MOVE = auto()
    NO_SQUARE_CHOSEN = auto()
    WRONG_STONE_COUNT = auto()
    ALREADY_DECIDED = auto()
