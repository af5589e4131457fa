"""What a front end can ask of the application, and the few things that it is asked in return.

A front end builds the actions in this file from its input. Buttons also carry actions that an
activity or a sheet defines for itself, which a front end hands back without looking at them.
"""

import os
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from typing import TypeAlias

from firmware_sim.core.board import Side, Square
from firmware_sim.core.variations import NodePath
from firmware_sim.machine.effects import Tone
from firmware_sim.machine.events import Key


class Action:
    """The base of all actions. Each is a frozen dataclass or a member of an enum."""


# The device and its board


@dataclass(frozen=True)
class Press(Action):
    """Exactly one press of a square or a key, named as in a script."""

    name: str


@dataclass(frozen=True)
class KeyDown(Action):
    """One of the device's keys goes down. ▲ and ▼ repeat in a list until `KeyUp`."""

    key: Key


@dataclass(frozen=True)
class KeyUp(Action):
    key: Key


@dataclass(frozen=True)
class PointerDown(Action):
    """The mouse button or a finger goes down on a square."""

    square: Square


@dataclass(frozen=True)
class PointerUp(Action):
    """The button or finger is let go: on a square, or with None off the board."""

    square: Square | None


@dataclass(frozen=True)
class DrawArrow(Action):
    """Draws an arrow, or erases it if it is there. From a square to itself it is a ring."""

    origin: Square
    target: Square


@dataclass(frozen=True)
class Type(Action):
    """Characters typed while no sheet is open: squares such as `g1e3`, or a move such as `Nf3`."""

    text: str


@dataclass(frozen=True)
class EnterWord(Action):
    """A whole typed word: a square, or a move in the game's notation."""

    word: str


# Everything around the device


class Command(Action, Enum):
    """An action that needs no further data. One that does not apply just now does nothing."""

    HELP = auto()
    NEW_GAME = auto()
    GAME_MENU = auto()
    SETTINGS = auto()
    PROGRESS = auto()
    BOARDS = auto()
    PUZZLES = auto()
    FIRST_LESSON = auto()
    """Begins the lessons of the game on the board."""
    CLOSE_SHEET = auto()
    DISMISS_MESSAGE = auto()
    BACKSPACE = auto()
    """Erases the last character of `Screen.typed`."""

    OPEN = auto()
    SAVE = auto()
    SAVE_AS = auto()
    COPY_GAME = auto()
    COPY_POSITION = auto()
    PASTE = auto()
    """Answered with `ReadClipboard`."""

    UNDO = auto()
    """Takes back the player's last move and the replies to it."""
    HINT = auto()
    """Gives the next step of a hint: the idea, the piece, the move."""
    RESIGN = auto()
    OFFER_DRAW = auto()
    TURN_BOARD = auto()

    FIRST = auto()
    PREVIOUS = auto()
    NEXT = auto()
    LAST = auto()
    BACK_TO_GAME = auto()
    REVIEW = auto()
    """Starts the review of the game, or goes to its next mistake."""
    ANALYSE = auto()
    """Opens the analysis board at the position on show, or leaves it."""


class Toggle(Action, Enum):
    """Turns on or off the preference of the same name."""

    MARKS = auto()
    AUTOMATIC_PRESSES = auto()
    PANEL = auto()
    COACH = auto()
    SPEECH = auto()
    LARGE_BOARD = auto()
    FULL_SCREEN = auto()


@dataclass(frozen=True)
class GoToPly(Action):
    """Shows the position after so many plies, without changing the game."""

    ply: int


@dataclass(frozen=True)
class GoToNode(Action):
    """Shows a move of a variation on the analysis board."""

    path: NodePath


@dataclass(frozen=True)
class ListLessons(Action):
    """Opens the sheet with the first lessons of a game, or of the one on the device."""

    game: str | None = None


@dataclass(frozen=True)
class Practise(Action):
    """Opens puzzles of a game that train what its player gets wrong most."""

    game: str
    reasons: tuple[str, ...]
    """Each a `Reason.word`, the costliest first."""


@dataclass(frozen=True)
class SeatAtBottom(Action):
    """Turns the board until this side sits at the bottom."""

    side: Side


@dataclass(frozen=True)
class Edit(Action):
    """The `TextField` of this name now holds this text."""

    name: str
    text: str


@dataclass(frozen=True)
class OpenFile(Action):
    path: Path


def typed_path(text: str) -> Path:
    """The path that typed text means, as a shell or a file manager would have quoted it."""
    bare = text.replace("\0", "").strip().strip("\"'")
    # Unlike Path's, this leaves the name of an unknown user as it is.
    return Path(os.path.expanduser(bare))  # noqa: PTH111


@dataclass(frozen=True)
class Paste(Action):
    """Opens a record or a position from the clipboard's text."""

    text: str


@dataclass(frozen=True)
class SaveScreenshot(Action):
    png: bytes


@dataclass(frozen=True)
class Resized(Action):
    """The user has given the window this size, which is remembered. Not sent in full screen."""

    size: tuple[int, int]


# What only a front end can do. It fetches these with `Application.take_effects`.


@dataclass(frozen=True)
class WriteClipboard:
    text: str


@dataclass(frozen=True)
class ReadClipboard:
    """To be answered with `Paste`."""


Effect: TypeAlias = Tone | WriteClipboard | ReadClipboard
