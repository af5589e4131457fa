"""The interface of a game: all that code outside the game's folder knows of it."""

import math
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from enum import Enum, auto
from functools import cached_property
from itertools import accumulate
from typing import Any, Self, cast

from firmware_sim.core import refusals
from firmware_sim.core.board import Board, Side, Square
from firmware_sim.core.chance import derive
from firmware_sim.core.checking import Choose, Finished, Refused, Unfinished, Verdict
from firmware_sim.core.dialect import Dialect
from firmware_sim.core.look import Look
from firmware_sim.core.notation import Notation
from firmware_sim.core.options import Chosen, Option, Switch
from firmware_sim.core.position import Move, Outcome, Path, Piece, Pieces, Position, without
from firmware_sim.core.steps import Step, steps
from firmware_sim.core.texts import Text
from firmware_sim.core.wording import Wording

_LATE_MOVE = 30
_FIRST_LEVELS_RATING = 600
_BEST_SCORE = 97
"""The most per cent that a match counts for, as 100% would put two ratings infinitely far apart."""


class ChessSet(Enum):
    """How the pieces of a chess set, on a board that senses them, stand for a game's."""

    BY_COLOUR = auto()
    BY_KIND = auto()
    """The game's kinds are then named as the set's are: K, Q, R, B, N and P."""


class Rules(ABC):
    """The rules of one game, which must set the attributes that have no default.

    A game with options is a dataclass, with a field for each.
    """

    name: str
    board: Board
    sides: tuple[Side, ...]
    """The sides in turn order. The first figure of a result belongs to the first."""
    wording: Wording
    engine: str
    """The module whose `create(rules)` gives the computer player."""

    is_compiled: bool = True
    """Whether the engine needs numba."""
    compiled_package: str | None = None
    """Where its compiled code lies, if that is more than the engine's own package."""
    engine_data: tuple[tuple[str, str], ...] = ()
    """Data files, as package and name. The host reads them and passes their bytes to `create`."""
    look: Look = Look()
    chess_set: ChessSet | None = None
    """None if 8×8 squares and sixteen pieces of each colour cannot hold the game."""
    options: tuple[Option, ...] = ()
    piece_values: Mapping[str, int] = {}
    """What each kind of piece is worth, in a game that has a balance of material."""
    has_draws: bool = False
    asks_for_clock: bool = False
    """Whether the clock is chosen before play, after the options. The menu always has it."""
    history_length: int = 128
    """How many of the latest positions the engine is shown."""
    hint_level: int = 7
    """The level that gives hints: quick, but good, whatever level the computer plays at."""
    ratings: tuple[int, ...] = ()
    """An estimate in Elo for each level, where there is a scale to compare with."""
    level_scores: tuple[int, ...] = (75,) * 9
    """The per cent that each level from the second scores against the one below, in matches.

    The game's page in the docs gives the same figures, and a test holds the two together.
    """

    @abstractmethod
    def start(self) -> Position: ...

    @abstractmethod
    def legal_moves(self, position: Position) -> Iterator[Move]:
        """Every legal move; none after a final outcome. A side with none passes until then."""

    @abstractmethod
    def play(self, position: Position, move: Move) -> Position:
        """The position after a move that is known to be legal."""

    @abstractmethod
    def outcome(self, position: Position) -> Outcome | None: ...

    @cached_property
    def notation(self) -> Notation:
        return Notation(self)

    @cached_property
    def dialect(self) -> Dialect:
        return Dialect(self)

    @property
    def level_scale(self) -> tuple[int, ...]:
        """Each level's rating: `ratings`, or else the game's own scale, from `level_scores`."""
        scores = (min(score, _BEST_SCORE) for score in self.level_scores)
        gaps = (400 * math.log10(score / (100 - score)) for score in scores)
        return self.ratings or tuple(map(round, accumulate(gaps, initial=_FIRST_LEVELS_RATING)))

    def book_move(self, position: Position, level: int, seed: int) -> Move | None:
        """A move from the opening book, which is played without waiting for the engine to load."""
        return None

    def opening_name(self, positions: Sequence[Position]) -> Text | None:
        """The name of the opening of a game that has gone through these positions."""
        return None

    # Options

    @property
    def chosen(self) -> Chosen:
        """The value of each option, by its name."""
        return {option.name: getattr(self, option.name) for option in self.options}

    @property
    def switches(self) -> tuple[Switch, ...]:
        """The options that may change in mid-game."""
        return tuple(option for option in self.options if isinstance(option, Switch))

    def with_options(self, chosen: Chosen) -> Self:
        """These rules with the chosen values. Options and values that they lack are ignored."""
        changes = {
            option.name: chosen[option.name]
            for option in self.options
            if chosen.get(option.name) in option.labels.keys() - {getattr(self, option.name)}
        }
        return cast(Self, replace(cast(Any, self), **changes)) if changes else self

    def with_switches(self, chosen: Chosen) -> Self:
        """These rules with only their switches changed, the options that may change mid-game."""
        return self.with_options(
            {each.name: chosen.get(each.name, False) for each in self.switches}
        )

    # Sides and turns

    @property
    def openers(self) -> tuple[Side, ...]:
        """The sides among which the first move is drawn."""
        return self.sides[:1]

    def drawn_start(self, seed: int) -> Position:
        """The start position, with the first move drawn by lot among `openers`."""
        opener = self.openers[derive(seed, "opener") % len(self.openers)]
        return replace(self.start(), turn=opener)

    def seats(self, start: Position) -> tuple[Side, ...]:
        """The order in which people take sides: the side to move first, as a puzzle needs."""
        first = self.sides.index(start.turn)
        return self.sides[first:] + self.sides[:first]

    def side_after(self, side: Side) -> Side:
        return self.sides[(self.sides.index(side) + 1) % len(self.sides)]

    def turn_over(self, position: Position, pieces: Pieces, rest: object = None) -> Position:
        """The position with these pieces and the next side to move. A helper for `play`."""
        turn = self.side_after(position.turn)
        return Position(pieces, turn, position.move_number + (turn is self.sides[0]), rest)

    # Entering a move

    def invitation(self, position: Position) -> Text:
        """What to tell a player who has not yet begun a move."""
        return self.wording.choose_piece

    def completions(self, position: Position, path: Path) -> Iterator[Move]:
        """The legal moves that begin with these presses."""
        return (move for move in self.legal_moves(position) if move.path[: len(path)] == path)

    def press(self, position: Position, path: Path, square: Square) -> Verdict:
        """What a press means after the presses in `path`."""
        if path == (square,):
            return Unfinished(())
        if not path and (origin := self.implied_origin(position, square)) and origin != square:
            path = (origin,)
        longer = (*path, square)
        begun = list(self.completions(position, longer))
        if whole := tuple(move for move in begun if move.path == longer):
            return Choose(whole) if len(whole) > 1 else Finished(whole[0])
        if begun or (not path and square in position.squares_of(position.turn)):
            return Unfinished(longer)
        return Refused(self.obstacle(position, path, square), path if len(path) > 1 else ())

    def implied_origin(self, position: Position, square: Square) -> Square | None:
        """The only piece that could be meant to go here, so that it need not be pressed first."""
        return None

    def obstacle(self, position: Position, path: Path, square: Square) -> Text:
        """Why no legal move goes on with this press."""
        if not path:
            return refusals.NOT_YOURS if square in position.pieces else refusals.EMPTY_SQUARE
        return refusals.OCCUPIED if square in position.pieces else refusals.OUT_OF_REACH

    def remark_on(self, before: Position, move: Move) -> Text | None:
        """A sentence on a rule that has ended this move sooner than its player may expect."""
        return None

    def next_presses(self, position: Position, path: Path) -> set[Square]:
        """The squares with which a begun move can go on."""
        moves = self.completions(position, path)
        return {move.path[len(path)] for move in moves if len(move.path) > len(path)}

    def needs_press(self, step: Step) -> bool:
        """Whether a change off the move's path is prompted, or happens by itself."""
        return True

    def presses(self, before: Position, after: Position, path: Path) -> tuple[Step, ...]:
        """The steps between two positions that a player has to press."""
        every = steps(before.pieces, after.pieces, path)
        return (*every[: len(path)], *filter(self.needs_press, every[len(path) :]))

    # Setting up

    def set_up(self, pieces: Pieces, turn: Side) -> Position | Text:
        """The position with these pieces, or why it cannot be played."""
        position = Position(pieces, turn)
        if fault := self.notation.fault_in(position):
            return fault
        return refusals.ALREADY_DECIDED if self.outcome(position) else position

    def with_piece(self, pieces: Pieces, square: Square, piece: Piece) -> Pieces:
        return {**pieces, square: piece}

    def without_piece(self, pieces: Pieces, square: Square) -> Pieces:
        return without(pieces, square)

    def tally(self, pieces: Pieces, side: Side) -> str:
        """What the LCD counts during set-up."""
        return str(sum(piece.side in (side, None) for piece in pieces.values()))

    # Threats and endings

    def in_check(self, position: Position) -> bool:
        return False

    def deadlock(self, position: Position) -> Text | None:
        """Why no moves can ever end this undecided game, and what the players can do about it."""
        return None

    def repetition_key(self, position: Position) -> Hashable | None:
        """A value that is equal for repeated positions, or None if repetition does not draw."""
        return None

    def is_late(self, position: Position) -> bool:
        """Whether the game is far enough on for the computer to consider the offer of a draw."""
        return position.move_number >= _LATE_MOVE

    def could_win(self, position: Position, side: Side) -> bool:
        """Whether any moves could still win for this side.

        If none could, its rival draws even by resigning or by running out of time.
        """
        return True

    def allows_null_move(self, position: Position) -> bool:
        """Whether a record may skip the side to move, as annotators do to show a threat."""
        return False

    def without(self, side: Side) -> "Rules | None":
        """The rules for playing on for the places without this side, or None if nobody can."""
        return None

    def winner_against(self, position: Position, loser: Side) -> Side:
        """Who wins when this side gives up."""
        return self.side_after(loser)
