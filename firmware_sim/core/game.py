"""A game: a start position, the moves from it, and how far along them the board stands."""

from collections.abc import Hashable
from copy import copy
from enum import StrEnum
from typing import NamedTuple

from firmware_sim.core.board import Side
from firmware_sim.core.position import PASS, Move, Outcome, Position
from firmware_sim.core.rules import Rules
from firmware_sim.core.texts import Text

MOST_PLIES = 250_000
"""A game ends here, so that whatever is saved is short enough to be loaded."""


class Cause(StrEnum):
    RESIGNATION = "resignation"
    AGREEMENT = "agreement"
    TIME = "time forfeit"
    OTHER = "adjudication"
    """Whatever else a record's `Termination` says."""


class Declaration(NamedTuple):
    """A result that the moves do not reach."""

    cause: Cause
    loser: Side | None = None
    """None for a draw."""


class Note(NamedTuple):
    """What a record says about a move."""

    marks: tuple[int, ...] = ()
    """PGN's numbers: 1 is "!", 2 is "?", and so on."""
    comment: str = ""
    variations: tuple[str, ...] = ()
    """Lines that could have been played in its place, as a record writes them."""


_COMPUTER = "M800 level "
_TAGS_OF_THE_END = ("Result", "Resigned", "Termination", "CurrentPosition", "EndDate", "EndTime")

_REASONS = {
    Cause.RESIGNATION: Text("{winner} wins: {loser} has resigned."),
    Cause.AGREEMENT: Text("A draw by agreement."),
    Cause.TIME: Text("{winner} wins: {loser} has run out of time."),
    Cause.OTHER: Text("{winner} wins, as the record says."),
}
_DRAW_ON_RECORD = Text("A draw, as the record says.")
_DRAW_ON_TIME = Text(
    "A draw: one side has run out of time, but the other has too little left to win."
)
_DRAWS = {Cause.TIME: _DRAW_ON_TIME, Cause.OTHER: _DRAW_ON_RECORD}
_TOO_LONG = Outcome(
    None,
    Text("A draw: no game can be longer than this."),
)
_REPETITION = Outcome(
    None,
    Text("A draw: the same position has come up for the third time."),
    is_final=False,
)


def player_name(computer_level: int | None) -> str:
    return "Human" if computer_level is None else f"{_COMPUTER}{computer_level}"


class Game:
    """Passes are made, taken back and replayed together with the move that forced them."""

    def __init__(self, rules: Rules, start: Position) -> None:
        self.rules = rules
        self.moves: list[Move] = []
        """Those past `ply` have been taken back and can be replayed."""
        self.positions = [start]
        self.ply = 0
        self.declared: Declaration | None = None
        """How the game was ended after the last of `moves`."""
        self.tags: dict[str, str] = {}
        """Names, date and the like, from the record that the game was loaded from."""
        self.recorded_plies = 0
        """How many of `moves` came from that record. Without all of them it is another game."""
        self.notes: dict[int, Note] = {}
        """By the number of plies up to and including their move. 0 is before the first."""
        self.prelude: Game | None = None
        """The decided game from which this one plays on for the places."""
        self._keys: list[Hashable] = [rules.repetition_key(start)]
        self._make_forced_passes()

    @property
    def position(self) -> Position:
        return self.positions[self.ply]

    @property
    def original(self) -> "Game":
        """The game that gives the result and the record."""
        return self.prelude.original if self.prelude else self

    @property
    def recent_positions(self) -> tuple[Position, ...]:
        return self.history_at(self.ply)

    @property
    def last_move(self) -> Move | None:
        """The move that `take_back` would undo."""
        ply = self._ply_before_last_move()
        return None if ply is None else self.moves[ply]

    @property
    def position_before_last_move(self) -> Position:
        return self.positions[self._ply_before_last_move() or 0]

    @property
    def noted_ply(self) -> int:
        """Where in `notes` the last move's is."""
        ply = self._ply_before_last_move()
        return 0 if ply is None else ply + 1

    @property
    def note(self) -> Note:
        return self.notes.get(self.noted_ply, Note())

    @property
    def passers(self) -> tuple[Side, ...]:
        """The sides that have had to pass since the last move."""
        return tuple(position.turn for position in self.positions[self.noted_ply : self.ply])

    @property
    def next_move(self) -> Move | None:
        """The move that `replay` would make."""
        return self.moves[self.ply] if self.ply < len(self.moves) else None

    @property
    def has_fallen_flag(self) -> bool:
        return bool(self.declared and self.declared.cause is Cause.TIME and not self.next_move)

    def history_at(self, ply: int) -> tuple[Position, ...]:
        """What an engine needs to avoid repeating itself. The position at `ply` comes last."""
        return tuple(self.positions[max(0, ply + 1 - self.rules.history_length) : ply + 1])

    def whole_copy(self) -> "Game":
        """An independent copy, with every move replayed."""
        return self.copy_at(len(self.moves))

    def copy_at(self, ply: int) -> "Game":
        twin = copy(self)
        twin.moves, twin.positions, twin.ply = [*self.moves], [*self.positions], ply
        twin._keys, twin.tags, twin.notes = [*self._keys], {**self.tags}, {**self.notes}
        return twin

    def outcome(self) -> Outcome | None:
        at_the_end = self.next_move is None
        if self.declared and at_the_end:
            cause, loser = self.declared
            winner = loser and self.rules.winner_against(self.position, loser)
            reason = _REASONS[cause] if loser else _DRAWS.get(cause, _REASONS[cause])
            return Outcome(winner, reason, loser)
        outcome = self.rules.outcome(self.position) or self._repetition()
        if not outcome and self.ply >= MOST_PLIES:
            return _TOO_LONG
        # A record that goes on past a draw is stepped through as it was played.
        return outcome if outcome and (outcome.is_final or at_the_end) else None

    def outcome_at_the_end(self) -> Outcome | None:
        """Once every move has been replayed."""
        twin = copy(self)
        twin.ply = len(self.moves)
        return twin.outcome()

    def fallen_flag(self) -> Declaration:
        """The result if the side to move runs out of time."""
        late = self.position.turn
        is_lost = self.rules.could_win(
            self.position, self.rules.winner_against(self.position, late)
        )
        return Declaration(Cause.TIME, late if is_lost else None)

    def can_move(self) -> bool:
        """False once the game is decided, or if every side is walled in."""
        return not self.outcome() and any(self.rules.legal_moves(self.position))

    def play(self, move: Move) -> None:
        """Make a move that is known to be legal. Moves that were taken back are forgotten."""
        self._forget_future()
        self._append(move)
        self._make_forced_passes()

    def credit(self, side: Side, computer_level: int | None) -> None:
        """Keep a loaded game's tags true of who has just moved for this side."""
        colour, name = side.name.title(), player_name(computer_level)
        was_computer = self.tags.get(colour, "").startswith(_COMPUTER)
        if (self.tags or self.recorded_plies) and (computer_level or was_computer):
            others = {tag: value for tag, value in self.tags.items() if not tag.startswith(colour)}
            self.tags = others | {colour: name}

    def declare(self, declaration: Declaration | None) -> None:
        """End the game here, or with None let it go on."""
        self._forget_future()
        self.declared = declaration

    def take_back(self) -> None:
        ply = self._ply_before_last_move()
        if ply is not None:
            self.ply = ply

    def replay(self) -> None:
        if self.next_move:
            self.ply += 1
        while self.next_move == PASS:
            self.ply += 1

    def _ply_before_last_move(self) -> int | None:
        return next((ply for ply in reversed(range(self.ply)) if self.moves[ply] != PASS), None)

    def _forget_future(self) -> None:
        if self.ply < self.recorded_plies:
            self.tags, self.recorded_plies = {}, 0
        for tag in _TAGS_OF_THE_END:
            self.tags.pop(tag, None)
        for ply in range(self.ply, len(self.moves)):
            self.notes.pop(ply + 1, None)
        del self.moves[self.ply :]
        del self.positions[self.ply + 1 :]
        del self._keys[self.ply + 1 :]
        self.declared = None

    def _repetition(self) -> Outcome | None:
        key = self._keys[self.ply]
        is_third = key is not None and self._keys[: self.ply + 1].count(key) >= 3
        return _REPETITION if is_third else None

    def _append(self, move: Move) -> None:
        self.positions.append(self.rules.play(self.position, move))
        self._keys.append(self.rules.repetition_key(self.positions[-1]))
        self.moves.append(move)
        self.ply += 1

    def _make_forced_passes(self) -> None:
        position = self.position
        for passes in range(len(self.rules.sides)):
            if any(self.rules.legal_moves(position)):
                for _ in range(passes):
                    self._append(PASS)
                return
            if self.rules.outcome(position):
                return
            position = self.rules.play(position, PASS)
