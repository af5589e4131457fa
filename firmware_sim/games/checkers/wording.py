"""What checkers says."""

from collections.abc import Collection
from functools import reduce

from firmware_sim.core.board import Square
from firmware_sim.core.texts import Text, untranslated
from firmware_sim.core.wording import Kind, Wording
from firmware_sim.games.checkers.board import KING, MAN

_OR = Text("{one} or {other}", "{one} oder {other}")
_MUST_CAPTURE = Text("the piece on {origins} must capture", "der Stein auf {origins} muss schlagen")
_MUST_JUMP = Text(
    "the piece on {origin} must capture, by a jump to {landings}",
    "der Stein auf {origin} muss schlagen, mit einem Sprung nach {landings}",
)
_MUST_JUMP_ON = Text(
    "the capture must go on from {origin} to {landings}",
    "von {origin} aus muss nach {landings} weitergeschlagen werden",
)


def _one_of(squares: Collection[Square]) -> Text:
    names = (untranslated(square.lower()) for square in sorted(squares))
    return reduce(lambda one, other: _OR.given(one=one, other=other), names)


def must_capture(origins: Collection[Square]) -> Text:
    return _MUST_CAPTURE.given(origins=_one_of(origins))


def must_jump(origin: Square, landings: Collection[Square]) -> Text:
    return _MUST_JUMP.given(origin=origin.lower(), landings=_one_of(landings))


def must_jump_on(origin: Square, landings: Collection[Square]) -> Text:
    return _MUST_JUMP_ON.given(origin=origin.lower(), landings=_one_of(landings))


LIGHT_SQUARE = Text(
    "only the dark squares are used, and {square} is light",
    "gespielt wird nur auf den dunklen Feldern, und {square} ist hell",
)
BACKWARDS = Text(
    "only a king may move or capture backwards", "nur eine Dame darf rückwärts ziehen und schlagen"
)
NOTHING_TO_JUMP = Text(
    "a jump must pass over a piece of the other side",
    "ein Sprung muss über einen gegnerischen Stein führen",
)
TOO_FAR = Text(
    "a piece steps one square diagonally, even a king",
    "ein Stein zieht ein Feld schräg, auch eine Dame",
)
CROWNED = Text("crowning ends the move", "mit der Umwandlung zur Dame endet der Zug")
TOO_MANY = Text("{colour} has more than twelve pieces", "{colour} hat mehr als zwölf Steine")
EMPTY_BOARD = Text("the board is empty", "das Brett ist leer")

ALL_CAPTURED = Text(
    "{winner} wins: {loser} has no pieces left.",
    "{winner} gewinnt: {loser} hat keine Steine mehr.",
)
BLOCKED = Text(
    "{winner} wins: {loser} is blocked and cannot move.",
    "{winner} gewinnt: {loser} ist eingesperrt und kann nicht ziehen.",
)
FORTY_MOVES = Text(
    "A draw: 40 moves each with no capture and no man moved.",
    "Remis: Je 40 Züge lang zogen nur Damen, ohne zu schlagen.",
)

WORDING = Wording(
    aim=Text(
        "Capture or block all the other side's pieces.",
        "Schlage oder blockiere alle gegnerischen Steine.",
    ),
    rules=(
        Text(
            "Black begins. A man steps one square diagonally forward, and so stays on the dark "
            "squares. Whoever has no piece left, or cannot move, has lost.",
            "Schwarz beginnt. Ein Stein zieht ein Feld schräg vorwärts und bleibt so auf den "
            "dunklen Feldern. Wer keinen Stein mehr hat oder nicht ziehen kann, verliert.",
        ),
        Text(
            "It captures by jumping forward over a rival, to the free square just behind. If you "
            "can capture you must, and the piece jumps on for as long as it can. Among several "
            "captures you may choose.",
            "Er schlägt, indem er vorwärts über einen Gegner auf das freie Feld dahinter springt. "
            "Wer schlagen kann, muss es tun, und der Stein springt weiter, solange es geht. Unter "
            "mehreren Schlägen darfst du wählen.",
        ),
        Text(
            "On the far rank a man is crowned, which ends the move. A king also steps and "
            "captures backwards, but no farther than a man.",
            "Auf der letzten Reihe wird ein Stein zur Dame, und der Zug endet. Eine Dame zieht "
            "und schlägt auch rückwärts, aber nicht weiter als ein Stein.",
        ),
        Text(
            "Press your piece, then each square that it lands on; captured pieces vanish by "
            "themselves. A third repetition is a draw, as are 40 moves each in which only kings "
            "move and nothing is captured.",
            "Drücke deinen Stein, dann jedes Feld, auf dem er landet; geschlagene Steine "
            "verschwinden von selbst. Remis sind die dritte Wiederholung und je 40 Züge, in denen "
            "nur Damen ziehen, ohne zu schlagen.",
        ),
    ),
    kinds={
        MAN: Kind(Text("Man", "Stein"), Text("a man", "einen Stein")),
        KING: Kind(Text("King", "Dame"), Text("a king", "eine Dame")),
    },
    lead_unit=Text("men", "Steinen"),
    choose_piece=Text(
        "{colour} to move: press one of your pieces.",
        "{colour} ist am Zug: Drücke einen deiner Steine.",
    ),
    immobile=Text(
        "The piece on {held} cannot move. Press {held} again to put it down.",
        "Der Stein auf {held} kann nicht ziehen. Drücke nochmals {held}, um ihn abzusetzen.",
    ),
    in_chain=Text(
        "The capture goes on: jump to {landings}.", "Schlage weiter: Springe nach {landings}."
    ),
)
