"""Checkers' first lessons."""

from firmware_sim.core.texts import Text, in_context
from firmware_sim.teaching.lessons import Drill

LESSONS = (
    Drill(
        "step",
        in_context("lesson", "The step"),
        Text("You play Black. A man steps one square diagonally forward. Press C3, then D4."),
        Text("A man never goes back, and all pieces stay on the dark squares."),
        line="c3d4",
        accepts=lambda move: True,
    ),
    Drill(
        "capture",
        in_context("lesson", "The capture"),
        Text("You capture by jumping over a rival, and if you can, you must. Press C3, then E5."),
        Text("The captured piece leaves the board by itself."),
        "B:W15,30,32:B1,4,11",
        line="c3e5",
    ),
    Drill(
        "chain",
        in_context("lesson", "The chain"),
        Text("A piece goes on capturing while it can. Press it and each landing: A1, C3, E5, C7."),
        Text("Three in one move. A chain may not stop half way."),
        "B:W8,15,23,29:B1,4",
        line="a1c3e5c7",
    ),
    Drill(
        "crowning",
        in_context("lesson", "Crowning"),
        Text("A man that reaches the far rank is crowned. Press C7, then D8."),
        Text("It is a king now. Crowning always ends the move."),
        "B:W17,21:B4,27",
        line="c7d8",
        accepts=lambda move: move.origin == "C7",
    ),
    Drill(
        "king",
        in_context("checkers", "The king"),
        Text("A king also steps and captures backwards. Take the last two pieces."),
        Text("You have won: whoever has no piece left, or cannot move, loses."),
        "B:W18,26:B4,K31",
        line="d8f6d4",
        is_guided=False,
    ),
)
