"""Halma's first lessons, on the handheld's board. They follow its manual."""

from firmware_sim.core.position import Move
from firmware_sim.core.texts import Text, in_context
from firmware_sim.teaching.lessons import Drill

_AFTER_ONE_MOVE_EACH = "1BBB4/BBB5/BBB5/B7/7W/6WW/3W1WWW/5WWW w 2"


def _jumps(move: Move) -> int:
    """A jump covers two files or two ranks, and a step one."""
    origin, landing = move.path[:2]
    is_step = all(abs(ord(a) - ord(b)) < 2 for a, b in zip(origin, landing, strict=True))
    return 0 if is_step else len(move.path) - 1


LESSONS = (
    Drill(
        "step",
        in_context("lesson", "The step"),
        Text("You play White. A stone steps to any free square next to it. Press E1, then D2."),
        Text("That was a step. It may go straight or diagonally, and even backwards."),
        line="e1d2",
        accepts=lambda move: not _jumps(move),
    ),
    Drill(
        "jump",
        in_context("lesson", "The jump"),
        Text("A stone jumps over a neighbour to the free square behind it. Press G1, then E3."),
        Text("That was a jump. It may pass over either colour, and nothing is captured."),
        line="g1e3",
        accepts=lambda move: _jumps(move) > 0,
    ),
    Drill(
        "chain",
        in_context("lesson", "The chain"),
        Text("After a jump the stone may jump on. Press it and each landing: G1, E3, C1."),
        Text("That was a chain. It ended by itself, because no further jump was left."),
        _AFTER_ONE_MOVE_EACH,
        line="g1e3c1",
        accepts=lambda move: _jumps(move) > 1,
    ),
    Drill(
        "closing-press",
        in_context("lesson", "Stop early"),
        Text(
            "To stop where you could jump on, press that square a second time. "
            "Press G1, E3, and E3 again."
        ),
        Text("That was the closing press. Until it comes, the device waits for another jump."),
        _AFTER_ONE_MOVE_EACH,
        line="g1e3",
    ),
    Drill(
        "eight-jumps",
        in_context("lesson", "Eight jumps"),
        Text(
            "A chain has at most eight jumps, and no square twice. "
            "Press F6, D8, D6, B4, B6, D4, F2, D2, F4."
        ),
        Text("The eighth jump ended the move, although the way to H2 was open."),
        "6WB/3BBW2/5W2/BBW5/8/1B2W1B1/1W2B3/WW1WBBW1 w 11",
        line="f6d8d6b4b6d4f2d2f4",
        accepts=lambda move: _jumps(move) == 8,
    ),
    Drill(
        "prompt",
        in_context("lesson", "The reply"),
        Text(
            "Step from E1 to D2. The computer has no hands: it shows its reply on the display, "
            "and you press the blinking squares for it."
        ),
        Text("That is how the computer moves. To save presses, the key E makes them all."),
        line="e1d2 a8c6",
    ),
    Drill(
        "win",
        in_context("lesson", "The win"),
        Text(
            "A side loses once its own home is full, with stones of either colour. "
            "Fill the last free square in Black's corner."
        ),
        Text("You have won: the stone that Black left at home counted for you."),
        "BWWW4/WWW5/WW6/1W6/4BBB1/3BBB2/3BBB2/W7 w 30",
        line="b5a5",
        is_guided=False,
    ),
)
