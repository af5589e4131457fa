"""What a mode has to show, in terms of text and pieces. The firmware knows no pixels."""

from dataclasses import dataclass
from enum import Enum, auto

from firmware_sim.core.board import Side, Square
from firmware_sim.core.position import Move, Path, Piece, Pieces
from firmware_sim.core.steps import Step
from firmware_sim.core.texts import Text


class Situation(Enum):
    """What the device is waiting for."""

    CHOOSE_PIECE = auto()
    COMPUTER_WAITS = auto()
    NOBODY_CAN_MOVE = auto()
    CHOOSE_TARGET = auto()
    IN_CHAIN = auto()
    CHOOSING = auto()
    SHOWING_HINT = auto()
    SHOWING_LEGAL_MOVE = auto()
    THINKING = auto()
    SEEKING_HINT = auto()
    WEIGHING_DRAW = auto()
    CHECKING = auto()
    COMPUTER_MOVE = auto()
    OWN_MOVE = auto()
    TAKE_BACK = auto()
    REPLAY = auto()
    GAME_OVER = auto()
    SOLVED = auto()
    FAILED = auto()
    MENU = auto()
    SUBMENU = auto()
    SET_UP = auto()
    SET_UP_SQUARE = auto()
    SET_UP_COMMAND = auto()


@dataclass(frozen=True, slots=True)
class Scene:
    """The LCD's text and small board, and what the captions need to explain them."""

    situation: Situation
    text: str
    turn: Side | None
    pieces: Pieces
    """Where the pieces stand after the presses accepted so far."""
    path: Path = ()
    """The squares that the piece in hand has touched so far."""
    route: Path = ()
    """All the squares of the piece that is prompted or suggested."""
    move: Move | None = None
    """The move that is prompted, suggested or about to be chosen."""
    steps: tuple[Step, ...] = ()
    """What is still to be pressed in a prompt."""
    blinking_span: tuple[int, int] = (0, 0)
    """The part of `text` that blinks."""
    frames: tuple[Pieces, ...] = ()
    """Pictures that the small board shows in turn, in place of `pieces`."""
    piece: Piece | None = None
    """The one that E would put on the board."""
    choices: tuple[Piece, ...] = ()
    """Those that ▼ steps through, while a move is being chosen."""
    hourglass: bool = False
    subject: Text | None = None
    """What the menu entry or set-up command on show is for, or the verdict on a problem."""
    contrast: int | None = None
    """A contrast on trial in the menu."""

    @property
    def blinking(self) -> str:
        return self.text[slice(*self.blinking_span)]

    @property
    def prompted(self) -> Square | None:
        """The square to press."""
        return self.steps[0].square if self.steps else None

    @property
    def route_ahead(self) -> Path:
        """The rest of the route, from where its piece now stands."""
        return self.route[max(len(self.path) - 1, 0) :]
