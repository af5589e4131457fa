"""A game: a start position, the moves from it, and how far along them the board stands."""

from copy import copy

from firmware_sim.core.board import Side
from firmware_sim.core.position import PASS, Move, Outcome, Position
from firmware_sim.core.rules import Rules

HISTORY_LENGTH = 32


class Game:
    """Passes are made, taken back and replayed together with the move that forced them."""

    def __init__(self, rules: Rules, start: Position) -> None:
        self.rules = rules
        self.moves: list[Move] = []
        """Those past `ply` have been taken back and can be replayed."""
        self.positions = [start]
        self.ply = 0
        self.resigned: Side | None = None
        """The side that resigned after the last of `moves`."""
        self.tags: dict[str, str] = {}
        """Names, date and the like, from the record that the game was loaded from.

        They outlast other moves, since correcting a record looks the same as playing anew.
        """
        self._make_forced_passes()

    @property
    def position(self) -> Position:
        return self.positions[self.ply]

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
    def next_move(self) -> Move | None:
        """The move that `replay` would make."""
        return self.moves[self.ply] if self.ply < len(self.moves) else None

    def history_at(self, ply: int) -> tuple[Position, ...]:
        """What an engine needs to avoid repeating itself. The position at `ply` comes last."""
        return tuple(self.positions[max(0, ply + 1 - HISTORY_LENGTH) : ply + 1])

    def whole_copy(self) -> "Game":
        """An independent copy, with every move replayed."""
        whole = copy(self)
        whole.moves, whole.positions, whole.ply = [*self.moves], [*self.positions], len(self.moves)
        return whole

    def outcome(self) -> Outcome | None:
        if self.resigned and self.next_move is None:
            return self.rules.resignation(self.position, self.resigned)
        return self.rules.outcome(self.position)

    def can_move(self) -> bool:
        """False once the game is decided, or if every side is walled in."""
        return any(self.rules.legal_moves(self.position))

    def play(self, move: Move) -> None:
        """Make a move that is known to be legal. Moves that were taken back are forgotten."""
        self._forget_future()
        self._append(move)
        self._make_forced_passes()

    def resign(self, side: Side) -> None:
        self._forget_future()
        self.resigned = side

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
        del self.moves[self.ply :]
        del self.positions[self.ply + 1 :]
        self.resigned = None

    def _append(self, move: Move) -> None:
        self.positions.append(self.rules.play(self.position, move))
        self.moves.append(move)
        self.ply += 1

    def _make_forced_passes(self) -> None:
        position = self.position
        for passes in range(len(self.rules.sides)):
            if any(self.rules.legal_moves(position)):
                for _ in range(passes):
                    self._append(PASS)
                return
            position = self.rules.play(position, PASS)
