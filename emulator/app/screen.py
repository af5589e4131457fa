"""What the application shows at one moment, as frozen data with every text already translated.

The application decides what is marked, offered and said. A front end decides only where it lies
and how it looks.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias

from emulator.app.actions import Action
from firmware_sim.core.board import Board, Side, Square
from firmware_sim.core.look import Look
from firmware_sim.core.position import Path, Piece, Pieces

# Boards


@dataclass(frozen=True, eq=False)
class BoardStyle:
    """How one game's board and pieces look. It stays the same object, so it can key a cache."""

    board: Board
    look: Look
    sides: tuple[Side, ...]
    letters: Mapping[Piece, str]
    """Every piece that the game has, with its letter in position strings."""
    piece_names: Mapping[str, str]
    """The name of each kind of piece, for a front end that uses words."""


class MarkKind(Enum):
    LAST_MOVE = auto()
    """A square of the last move, on a chequered board."""
    LAST_DROP = auto()
    """The piece that the last move put down."""
    CHECK = auto()
    SELECTED = auto()
    """The piece in hand, or an end of a suggested move."""
    PROMPT = auto()
    """The square that blinks on the LCD."""
    TARGET = auto()
    """Where the next press can go. A piece on it would be captured."""
    FAR_TARGET = auto()
    """Where further jumps lead."""
    DROP_TARGET = auto()
    """Where one press makes a whole move."""
    PREMOVE = auto()
    WRONG = auto()
    """A physical board differs from the game here."""
    WINNING = auto()


@dataclass(frozen=True)
class Mark:
    square: Square
    kind: MarkKind


class ArrowKind(Enum):
    TRAIL = auto()
    """Dotted: the way that the piece in hand has come, or that a hint suggests."""
    PROMPT = auto()
    """Dotted: the rest of a prompted move."""
    LAST_TRAIL = auto()
    """Dotted and faint: the last move, where two play on a board that is not chequered."""
    LAST_MOVE = auto()
    """In the colour of `Arrow.side`: a move of the last round, where more than two play."""
    MISTAKE = auto()
    BETTER = auto()
    THREAT = auto()
    DRAWN = auto()
    """The user's own, a record's, or one in an example."""


@dataclass(frozen=True)
class Arrow:
    """An arrow through the squares of `path`, or a ring on its only one."""

    path: Path
    kind: ArrowKind
    side: Side | None = None


@dataclass(frozen=True)
class BoardView:
    style: BoardStyle
    pieces: Pieces
    angle: int = 0
    """How far the board is turned clockwise, in degrees."""
    marks: tuple[Mark, ...] = ()
    arrows: tuple[Arrow, ...] = ()
    names_squares: bool = False
    """Whether to print `Look.square_names`, and the names of the star's holes."""
    lifted: Square | None = None
    """The piece in hand."""
    draggable: frozenset[Square] = frozenset()
    """The pieces that follow the pointer once it has gone down on them."""
    route: Path = ()
    """For animation: the squares of the move that is being prompted."""
    last_path: Path = ()
    """For animation: the squares of the last move."""
    promotions: "tuple[Button, ...]" = ()
    """The pieces to choose from, shown beside `lifted`."""


# The blocks that sheets and the panel are made of


class Icon(Enum):
    """A picture that may stand for a button's label where room is short."""

    NEW_GAME = auto()
    MENU = auto()
    BOARD = auto()
    PUZZLES = auto()
    SETTINGS = auto()
    HELP = auto()
    PROGRESS = auto()
    LESSONS = auto()
    LARGE_BOARD = auto()
    WHOLE_DEVICE = auto()
    FIRST = auto()
    PREVIOUS = auto()
    NEXT = auto()
    LAST = auto()
    CLOSE = auto()


@dataclass(frozen=True)
class Button:
    label: str
    action: Action | None
    """None while the button is disabled."""
    is_selected: bool = False
    """It is the chosen one of its row, or the one that a user most likely wants."""
    icon: Icon | None = None
    side: Side | None = None
    """A token of this colour goes before the label."""
    piece: Piece | None = None
    """A picture of this piece, in the style of `Screen.board`, stands for the label."""


class Style(Enum):
    BODY = auto()
    HEADING = auto()
    NOTE = auto()
    """Smaller or fainter."""
    WARNING = auto()
    QUOTE = auto()
    """A record's comment."""
    CODE = auto()
    """In a fixed pitch, with its line breaks kept."""


@dataclass(frozen=True)
class Paragraph:
    text: str
    style: Style = Style.BODY
    action: Action | None = None


@dataclass(frozen=True)
class Buttons:
    """A row of buttons, which wraps if it must. A choice is a row with one of them selected."""

    buttons: tuple[Button, ...]
    label: str = ""
    note: str = ""


@dataclass(frozen=True)
class Checkbox:
    label: str
    is_on: bool
    action: Action


@dataclass(frozen=True)
class TextField:
    """One line of text. The front end keeps the cursor, and sends `Edit` for each change."""

    name: str
    text: str
    label: str = ""
    placeholder: str = ""


@dataclass(frozen=True)
class TableRow:
    cells: tuple[str, ...]
    action: Action | None = None
    is_selected: bool = False


@dataclass(frozen=True)
class Table:
    """A list with columns. The application splits a long one into pages."""

    rows: tuple[TableRow, ...]
    headings: tuple[str, ...] = ()
    widths: tuple[int, ...] = ()
    """The columns' widths relative to each other. Without them all are alike."""


@dataclass(frozen=True)
class Progress:
    label: str
    share: float | None = None
    """From 0 to 1, or None if it is not known."""


@dataclass(frozen=True)
class Card:
    """A small board with words. With an action it is a large button."""

    board: BoardView
    title: str
    text: str = ""
    action: Action | None = None
    is_selected: bool = False


@dataclass(frozen=True)
class Cards:
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class GraphPoint:
    x: float
    """From 0 at the left to 1."""
    y: float
    """From -1 at the bottom to 1."""
    side: Side | None = None
    """The line that it belongs to."""
    is_marked: bool = False
    action: Action | None = None
    margin: float = 0.0
    """How far a band of uncertainty reaches above and below it."""


@dataclass(frozen=True)
class Graph:
    points: tuple[GraphPoint, ...]
    sides: tuple[Side, ...] = ()
    """Two sides share the height, the first one below the curve. Otherwise points form lines."""
    cursor: float | None = None
    """The x of the position on show."""
    label: str = ""
    scale: tuple[str, ...] = ()
    """What the heights -1, 0 and 1 stand for."""


Block: TypeAlias = Paragraph | Buttons | Checkbox | TextField | Table | Progress | Cards | Graph


@dataclass(frozen=True)
class Sheet:
    """A dialog that covers the device. Esc, or a click beside it, is `Command.CLOSE_SHEET`."""

    name: str
    """The same for as long as focus and scrolling should be kept."""
    title: str
    blocks: tuple[Block, ...]
    """From top to bottom. They scroll if they do not fit."""
    buttons: tuple[Button, ...] = ()
    """Always in sight, at the bottom."""
    tabs: tuple[Button, ...] = ()
    """Always in sight, under the title."""
    default: Action | None = None
    """What Enter does unless a button or a row has the focus."""


# The panel beside the board


@dataclass(frozen=True)
class PlayerRow:
    side: Side
    name: str
    detail: str = ""
    """The colour's name, with the number of its pieces where that is the score."""
    is_to_move: bool = False
    clock: str = ""
    is_short_of_time: bool = False
    place: str = ""
    captured: tuple[tuple[Piece, int], ...] = ()
    """Each kind of piece that this side has captured, and how many."""
    material: str = ""
    """Its lead in material, such as "+3"."""
    action: Action | None = None


class Emphasis(Enum):
    NONE = auto()
    TAKEN_BACK = auto()
    INACCURACY = auto()
    MISTAKE = auto()
    BLUNDER = auto()


@dataclass(frozen=True)
class ListedMove:
    number: int
    side: Side
    text: str
    """With its mark, such as "Qg4??"."""
    action: Action
    is_current: bool = False
    emphasis: Emphasis = Emphasis.NONE
    depth: int = 0
    """0 on the main line, 1 in a variation, 2 in a variation of that."""
    starts_variation: bool = False


@dataclass(frozen=True)
class Panel:
    """What stands beside the board, from top to bottom. Any part may be empty."""

    players: tuple[PlayerRow, ...] = ()
    above: tuple[Block, ...] = ()
    moves: tuple[ListedMove, ...] = ()
    """Of a very long game, only those around the current one."""
    below: tuple[Block, ...] = ()
    steps: tuple[Button, ...] = ()
    """First, previous, next and last."""
    buttons: tuple[Button, ...] = ()


# The whole screen


@dataclass(frozen=True)
class LcdView:
    dots: tuple[tuple[bool, ...], ...]
    """Rows from the top, True where dark, at the present phase of blinking."""
    contrast: int
    text: str
    blinking_span: tuple[int, int] = (0, 0)
    """The part of `text` that blinks."""
    turn: Side | None = None
    hourglass: bool = False


@dataclass(frozen=True)
class Caption:
    """A sentence or two on what is going on and what to do next, and the buttons that answer it."""

    text: str
    side: Side | None = None
    """The side to move, if the text is about its turn."""
    is_warning: bool = False
    buttons: tuple[Button, ...] = ()


@dataclass(frozen=True)
class Banner:
    """The end of a game or an exercise. It must leave the final position in sight."""

    title: str
    text: str
    score: str = ""
    winner: Side | None = None
    celebrates: bool = False
    """A person has won."""
    buttons: tuple[Button, ...] = ()
    note: str = ""
    """What the result does to the player's rating."""


@dataclass(frozen=True)
class Appearance:
    """The preferences that concern only the window."""

    large_board: bool = False
    panel: bool = True
    full_screen: bool = False
    text_percent: int = 100
    size: tuple[int, int] | None = None
    """The window's size when it was last open."""


@dataclass(frozen=True)
class Screen:
    """All that is shown.

    It stays the same object until something changes, and so does each of its fields.
    """

    language: str
    title: str
    """The game's name."""
    board: BoardView
    lcd: LcdView
    caption: Caption
    panel: Panel = Panel()
    toolbar: tuple[Button, ...] = ()
    banner: Banner | None = None
    sheet: Sheet | None = None
    message: str = ""
    """Shown over everything until the user's next action, or until the game has moved on."""
    typed: str = ""
    """The square or move that has been typed so far."""
    progress: Progress | None = None
    """Of the engine's compiling."""
    appearance: Appearance = Appearance()
