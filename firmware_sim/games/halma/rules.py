"""The rules of Halma. A variant is a board, its homes and a few values."""

from collections import Counter, deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from firmware_sim.core.board import Board, Side, Square
from firmware_sim.core.position import Ending, Move, Outcome, Path, Position, Stones, carried
from firmware_sim.core.refusals import Refusal
from firmware_sim.core.rules import Finished, Refused, Unfinished, Verdict
from firmware_sim.games.halma.boards import distance


@dataclass(frozen=True, eq=False)
class Halma:
    name: str
    board: Board
    homes: Mapping[Side, frozenset[Square]]
    """In turn order."""
    max_jumps: int | None = None
    drawn_opener: bool = True
    stay_in_goal: bool = True
    """A stone that stands in its goal may not end a move outside it."""
    full_home_loses: bool = False
    """The handheld's ending. Otherwise a side wins by filling its goal with its own stones."""
    unblocking: bool = False
    """A full goal wins even if only one of the stones in it is the side's own."""

    # Sides and starting positions

    @cached_property
    def sides(self) -> tuple[Side, ...]:
        return tuple(self.homes)

    @cached_property
    def goals(self) -> Mapping[Side, frozenset[Square]]:
        return {
            side: frozenset(map(self.board.opposite, home)) for side, home in self.homes.items()
        }

    @property
    def openers(self) -> tuple[Side, ...]:
        return self.sides if self.drawn_opener else self.sides[:1]

    @property
    def offers_unblocking(self) -> bool:
        return not self.full_home_loses

    def side_after(self, side: Side) -> Side:
        return self.sides[(self.sides.index(side) + 1) % len(self.sides)]

    def with_unblocking(self, wanted: bool) -> "Halma":
        changes = self.offers_unblocking and wanted != self.unblocking
        return replace(self, unblocking=wanted) if changes else self

    def start(self, turn: Side = Side.WHITE) -> Position:
        stones = {square: side for side, home in self.homes.items() for square in sorted(home)}
        return Position(stones, turn)

    def set_up(self, stones: Stones, turn: Side) -> Position | Refusal:
        if Counter(stones.values()) != Counter(self.start().stones.values()):
            return Refusal.WRONG_STONE_COUNT
        # A side that has not left its home is taken not to have moved yet, and so has not lost.
        yet_to_move = self.sides[self.sides.index(turn) :]
        opening = any(self._holds_all(stones, side, self.homes[side]) for side in yet_to_move)
        position = Position(stones, turn, move_number=1 if opening else 2)
        return Refusal.ALREADY_DECIDED if self.outcome(position) else position

    # Moves

    def legal_moves(self, position: Position) -> Iterator[Move]:
        if self.outcome(position):
            return
        for square, side in position.stones.items():
            if side is position.turn:
                yield from self.completions(position, (square,))

    def completions(self, position: Position, path: Path) -> Iterator[Move]:
        return (
            Move(longer)
            for longer in self._extensions(position.stones, path)
            if self._may_stop(position.turn, longer)
        )

    def play(self, position: Position, move: Move) -> Position:
        turn = self.side_after(position.turn)
        move_number = position.move_number + (turn is self.sides[0])
        return Position(carried(position.stones, move.path), turn, move_number)

    def _extensions(self, stones: Stones, path: Path) -> Iterator[Path]:
        """The steps, then the chains breadth first, so that each is a shortest one."""
        yield from ((*path, square) for square in self._steps(stones, path))
        reached = set()
        chains = deque([path])
        while chains:
            chain = chains.popleft()
            for landing in self._landings(stones, chain):
                if landing not in reached:
                    reached.add(landing)
                    chains.append((*chain, landing))
                    yield chains[-1]

    def _steps(self, stones: Stones, path: Path) -> list[Square]:
        if len(path) > 1:
            return []
        return [square for square in self.board.neighbours[path[0]] if square not in stones]

    def _landings(self, stones: Stones, path: Path) -> list[Square]:
        """Where one more jump can lead: over any stone, to a free square not yet visited."""
        if len(path) - 1 == self.max_jumps:
            return []
        return [
            landing
            for over, landing in self.board.jumps[path[-1]]
            if over in stones and landing not in stones and landing not in path
        ]

    def _may_stop(self, side: Side, path: Path) -> bool:
        goal = self.goals[side]
        return not self.stay_in_goal or path[0] not in goal or path[-1] in goal

    # Entering a move

    def press(self, position: Position, path: Path, square: Square) -> Verdict:
        stones = position.stones
        if not path:
            return self._pick_up(position, square)
        if path == (square,):
            return Unfinished(())
        if square == path[-1]:
            return self._stop(position.turn, path, fallback=path)
        longer = (*path, square)
        if square in self._steps(stones, path):
            return self._stop(position.turn, longer)
        if square not in self._landings(stones, path):
            reason = self._obstacle(position, path, square)
            return Refused(reason, path if len(path) > 1 else ())
        if self._landings(stones, longer):
            return Unfinished(longer)
        return self._stop(position.turn, longer, chain_ran_out=True)

    def _pick_up(self, position: Position, square: Square) -> Verdict:
        if square not in position.stones:
            return Refused(Refusal.EMPTY_SQUARE, ())
        if position.stones[square] is not position.turn:
            return Refused(Refusal.NOT_YOUR_STONE, ())
        return Unfinished((square,))

    def _stop(
        self, side: Side, path: Path, *, fallback: Path = (), chain_ran_out: bool = False
    ) -> Verdict:
        if self._may_stop(side, path):
            return Finished(Move(path), chain_ran_out)
        return Refused(Refusal.MUST_STAY_IN_GOAL, fallback)

    def _obstacle(self, position: Position, path: Path, square: Square) -> Refusal:
        if square in path:
            return Refusal.VISITED
        if square in position.stones:
            return Refusal.OCCUPIED
        if square in self.board.neighbours[path[-1]]:
            return Refusal.STEP_AFTER_JUMP
        for longer in self._extensions(position.stones, path):
            if longer[-1] == square:
                may_stop = self._may_stop(position.turn, longer)
                return Refusal.HOP_SKIPPED if may_stop else Refusal.MUST_STAY_IN_GOAL
        return Refusal.OUT_OF_REACH

    # The end

    def outcome(self, position: Position) -> Outcome | None:
        for side in self.sides:
            if self.full_home_loses:
                if self._has_lost(position, side):
                    return Outcome(self.side_after(side), Ending.HOME_FULL, loser=side)
            elif self._has_reached_goal(position.stones, side):
                return Outcome(side, Ending.GOAL_REACHED)
        return None

    def resignation(self, position: Position, side: Side) -> Outcome:
        """Resigning ends the game for all. Of several rivals, the one furthest ahead wins."""
        rivals = (rival for rival in self.sides if rival is not side)
        winner = min(rivals, key=lambda rival: self._steps_to_go(position.stones, rival))
        return Outcome(winner, Ending.RESIGNATION, loser=side)

    def _has_lost(self, position: Position, side: Side) -> bool:
        return position.stones.keys() >= self.homes[side] and (
            position.move_number > 1 or self.sides.index(side) < self.sides.index(position.turn)
        )

    def _has_reached_goal(self, stones: Stones, side: Side) -> bool:
        goal = self.goals[side]
        if self.unblocking:
            return stones.keys() >= goal and any(stones[square] is side for square in goal)
        return self._holds_all(stones, side, goal)

    def _steps_to_go(self, stones: Stones, side: Side) -> int:
        return sum(
            min(distance(self.board, square, end) for end in self.goals[side])
            for square, owner in stones.items()
            if owner is side
        )

    @staticmethod
    def _holds_all(stones: Stones, side: Side, squares: frozenset[Square]) -> bool:
        return all(stones.get(square) is side for square in squares)
