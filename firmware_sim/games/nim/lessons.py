"""Nim's first lessons."""

from firmware_sim.core.texts import Text, in_context
from firmware_sim.teaching.lessons import Drill

LESSONS = (
    Drill(
        "take",
        in_context("lesson", "Take some"),
        Text("Each column is a pile. One press takes that stone and all above it. Press D5."),
        Text("You may take as many as you like, but only from one pile."),
        line="d5",
        accepts=lambda move: True,
    ),
    Drill(
        "last-stone",
        in_context("lesson", "Last stone"),
        Text("Whoever takes the last stone wins. Win with one press."),
        Text("The lowest stone takes its whole pile."),
        "0/0/4/0 w 5",
        line="c1",
        is_guided=False,
    ),
    Drill(
        "mirror",
        in_context("lesson", "Mirror"),
        Text(
            "Make the two piles equal: press C4. Press the blinking square for each reply, and "
            "then make them equal again."
        ),
        Text("Whoever leaves two equal piles can copy every move, and gets the last stone."),
        "0/3/5/0 w 3",
        line="c4 b2 c2 c1 b1",
    ),
)
