"""The first lessons of Fox and Geese."""

from firmware_sim.core.texts import Text, in_context
from firmware_sim.teaching.lessons import Drill

LESSONS = (
    Drill(
        "den",
        in_context("lesson", "The start"),
        Text("The fox begins on a dark square of rank 1. Press C1, and then the key E."),
        Text("The fox is placed. Its aim is rank 8, behind the geese."),
        line="c1",
        accepts=lambda move: True,
    ),
    Drill(
        "fox",
        in_context("lesson", "The fox"),
        Text("The fox steps one square diagonally, forward or back. Press only where it goes: E3."),
        Text("Nothing is jumped or captured in this game."),
        "1W1W4/4W1W1/8/8/3B4/8/8/8 b 5",
        line="d4e3",
        accepts=lambda move: True,
    ),
    Drill(
        "through",
        in_context("lesson", "The gap"),
        Text("The geese have left a gap. Take the fox to rank 8."),
        Text("The fox is through, and has won."),
        "3W4/2B1W3/5W1W/8/8/8/8/8 b 8",
        line="c7b8",
        is_guided=False,
    ),
    Drill(
        "goose",
        in_context("lesson", "The geese"),
        Text("Now you play the geese, which only go towards rank 1. Press B8, then A7."),
        Text("A goose never goes back, so keep them side by side."),
        "1W1W1W1W/8/8/8/8/8/8/4B3 w 1",
        line="b8a7",
        accepts=lambda move: True,
    ),
    Drill(
        "hem-in",
        in_context("lesson", "Hem in"),
        Text("The geese win if the fox cannot move. Take its last free square."),
        Text("The fox is caught."),
        "8/8/8/4W3/1W1W4/B1W5/8/8 w 16",
        line="c3b2",
        is_guided=False,
    ),
)
