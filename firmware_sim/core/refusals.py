"""Why a press can buzz."""

from enum import Enum


class Refusal(Enum):
    # By the rules.
    EMPTY_SQUARE = "there is no stone on {square}"
    NOT_YOUR_STONE = "the stone on {square} belongs to another side"
    OCCUPIED = "{square} is occupied"
    VISITED = "the chain has already been on {square}"
    OUT_OF_REACH = "neither a step nor a jump leads to {square}"
    HOP_SKIPPED = "{square} is more than one jump away"
    STEP_AFTER_JUMP = "a step to {square} cannot follow a jump"
    MUST_STAY_IN_GOAL = "a stone in its goal may not stop outside it, on {square}"

    # By the state that the device is in.
    THINKING = "the computer is thinking"
    NOT_PROMPTED = "the prompted move comes first"
    GAME_OVER = "the game is already over"
    IN_MENU = "the menu is open"
    MOVE_UNFINISHED = "a chain is unfinished"
    NOTHING_TO_TAKE_BACK = "no move has been made"
    NOTHING_TO_REPLAY = "no move has been taken back"
    NO_LEGAL_MOVE = "there is no legal move"
    NO_SQUARE_CHOSEN = "no square has been pressed"
    WRONG_STONE_COUNT = "a side has the wrong number of stones"
    ALREADY_DECIDED = "the position is already decided"
