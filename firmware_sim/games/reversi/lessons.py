"""Reversi's first lessons."""

from firmware_sim.core.texts import Text, in_context
from firmware_sim.teaching.lessons import Drill

LESSONS = (
    Drill(
        "enclose",
        in_context("lesson", "Enclose"),
        Text("You play Black. A new disc must enclose white ones with one of yours. Press D3."),
        Text("Whatever is enclosed turns over to your colour."),
        line="d3",
        accepts=lambda move: True,
    ),
    Drill(
        "several-lines",
        in_context("lesson", "Three lines"),
        Text("One disc can enclose along a row, a column and a diagonal at once. Press C3."),
        Text("Every enclosed line turns over; you cannot leave one out."),
        "8/8/5W2/2B1B3/2WW4/3WB3/8/8 b 4",
        line="c3",
    ),
    Drill(
        "corner",
        in_context("lesson", "The corner"),
        Text("A disc in a corner can never be turned. Take the corner that White has opened."),
        Text("That is why the squares next to an empty corner are dangerous."),
        "8/8/8/3BW3/3WB3/2B5/1W6/8 b 4",
        line="a1",
        is_guided=False,
    ),
    Drill(
        "pass",
        in_context("lesson", "Passing"),
        Text("A side that can enclose nothing must pass. Press C1, and then move again: C8."),
        Text("Now neither side can move, so the game is over, and more discs win."),
        "BW6/8/8/3BB3/3BB3/8/8/BW6 b 4",
        line="c1 c8",
    ),
)
