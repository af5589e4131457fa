"""The firmware's whole state as plain data. These field names are the memory file's format."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from firmware_sim.core.board import Side, Square
from firmware_sim.core.game import Cause
from firmware_sim.machine.clocks import Clocks
from firmware_sim.machine.modes.menu import BACK
from firmware_sim.machine.modes.prompt import Purpose
from firmware_sim.machine.modes.set_up import SetUpCommand
from firmware_sim.machine.scorecard import Scorecard
from firmware_sim.machine.settings import LEVELS, Settings

_Count: TypeAlias = Annotated[int, Meta(ge=0)]
_Level: TypeAlias = Annotated[int, Meta(ge=LEVELS[0], le=LEVELS[-1])]

NULL_MOVE = "--"


class SavedDeclaration(Struct):
    cause: Cause
    loser: Side | None
    is_drawn: bool = False


class SavedPlayer(Struct, omit_defaults=True):
    level: _Level | None = None
    engine: str | None = None
    person: str = ""


class SavedNote(Struct, omit_defaults=True):
    """The annotations of one node."""

    comments_before: tuple[str, ...] = ()
    nags: tuple[_Count, ...] = ()
    comments: tuple[str, ...] = ()
    variations: "tuple[SavedVariation, ...]" = ()


class SavedVariation(Struct, omit_defaults=True):
    moves: list[str]
    notes: dict[int, SavedNote] = {}
    comments_after: tuple[str, ...] = ()


class SavedGame(Struct):
    name: str
    start: str
    moves: list[str]
    """Without forced passes, and with the moves that have been taken back."""
    taken_back: _Count
    declared: SavedDeclaration | None
    tags: dict[str, str]
    players: dict[Side, SavedPlayer] = {}
    predecessors: dict[_Count, SavedPlayer | None] = {}
    is_record: bool = False
    recorded_plies: _Count = 0
    record_key: str | None = None
    notes: dict[int, SavedNote] = {}
    """By the node's index in its line, counting passes, and from 1 for the first move."""
    continuations: tuple[SavedVariation, ...] = ()


class SavedEntry(Struct, tag_field="mode", tag="entry"):
    path: tuple[Square, ...]
    shown: str | None
    shown_as_hint: bool


class SavedChoice(Struct, tag_field="mode", tag="choice"):
    move: str


class SavedSearch(Struct, tag_field="mode", tag="search"):
    for_hint: bool
    level: _Level


class SavedDrawOffer(Struct, tag_field="mode", tag="draw offer"):
    pass


class SavedPrompt(Struct, tag_field="mode", tag="prompt"):
    purpose: Purpose
    move: str
    pressed: _Count


class SavedGameOver(Struct, tag_field="mode", tag="game over"):
    pass


class SavedSetUp(Struct, tag_field="mode", tag="set-up"):
    pieces: str
    colour: Side
    kind: str
    square: Square | None
    command: SetUpCommand | None
    unplayable: bool


SavedMode: TypeAlias = (
    SavedEntry
    | SavedChoice
    | SavedSearch
    | SavedDrawOffer
    | SavedPrompt
    | SavedGameOver
    | SavedSetUp
)


class SavedQuestion(Struct):
    game: str
    number: _Count


class SavedMenu(Struct):
    topic: str
    choice: Annotated[int, Meta(ge=BACK)] | None
    question: SavedQuestion | None = None


class Snapshot(Struct):
    settings: Settings
    seed: int
    seed_is_fixed: bool
    human_sides: tuple[Side, ...]
    paused: bool
    spare_press: Square | None
    state: SavedMode
    menu: SavedMenu | None
    game: SavedGame
    clocks: Clocks | None = None
    sequels: tuple[SavedGame, ...] = ()
    """Each plays on for the places from the one before."""
    scorecard: Scorecard | None = None
    """None in the memory of a release that kept no results."""
