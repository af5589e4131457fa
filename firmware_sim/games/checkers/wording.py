"""What checkers says."""

from collections.abc import Collection
from functools import reduce

from firmware_sim.core.board import Square
from firmware_sim.core.texts import Text, in_context, untranslated
from firmware_sim.core.wording import PieceName, Wording
from firmware_sim.games.checkers.board import KING, MAN

_OR = Text("{one} or {other}")
_MUST_CAPTURE = Text("the piece on {origins} must capture")
_MUST_JUMP = Text("the piece on {origin} must capture, by a jump to {landings}")
_MUST_JUMP_ON = Text("the capture must go on from {origin} to {landings}")


def _one_of(squares: Collection[Square]) -> Text:
    names = (untranslated(square.lower()) for square in sorted(squares))
    return reduce(lambda one, other: _OR.given(one=one, other=other), names)


def must_capture(origins: Collection[Square]) -> Text:
    return _MUST_CAPTURE.given(origins=_one_of(origins))


def must_jump(origin: Square, landings: Collection[Square]) -> Text:
    return _MUST_JUMP.given(origin=origin.lower(), landings=_one_of(landings))


def must_jump_on(origin: Square, landings: Collection[Square]) -> Text:
    return _MUST_JUMP_ON.given(origin=origin.lower(), landings=_one_of(landings))


LIGHT_SQUARE = Text("only the dark squares are used, and {square} is light")
BACKWARDS = Text("only a king may move or capture backwards")
NOTHING_TO_JUMP = Text("a jump must pass over a piece of the other side")
TOO_FAR = Text("a piece steps one square diagonally, even a king")
CROWNED = Text("crowning ends the move")
TOO_MANY = Text("{colour} has more than twelve pieces")
EMPTY_BOARD = Text("the board is empty")

ALL_CAPTURED = Text("{winner} wins: {loser} has no pieces left.")
BLOCKED = Text("{winner} wins: {loser} is blocked and cannot move.")
FORTY_MOVES = Text("A draw: 40 moves each with no capture and no man moved.")

WORDING = Wording(
    aim=Text("Capture or block all the other side's pieces."),
    variant=Text("These are the English rules: men capture only forward, and kings do not fly."),
    rules=(
        Text(
            "Black begins. A man steps one square diagonally forward, and so stays on the dark "
            "squares. Whoever has no piece left, or cannot move, has lost."
        ),
        Text(
            "It captures by jumping forward over a rival, to the free square just behind. If you "
            "can capture you must, and the piece jumps on for as long as it can. Among several "
            "captures you may choose."
        ),
        Text(
            "On the far rank a man is crowned, which ends the move. A king also steps and "
            "captures backwards, but no farther than a man."
        ),
        Text(
            "Press your piece, then each square that it lands on; captured pieces vanish by "
            "themselves. A third repetition is a draw, as are 40 moves each in which only kings "
            "move and nothing is captured."
        ),
    ),
    kinds={
        MAN: PieceName(Text("Man"), Text("a man")),
        KING: PieceName(in_context("checkers", "King"), in_context("checkers", "a king")),
    },
    lead_unit=Text("men"),
    choose_piece=in_context("checkers", "{colour} to move: press one of your pieces."),
    immobile=in_context(
        "checkers", "The piece on {held} cannot move. Press {held} again to put it down."
    ),
    in_chain=Text("The capture goes on: jump to {landings}."),
)
