"""The rules of Halma. A variant is a board, its homes and a few values."""

from collections import Counter, deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from firmware_sim.core import refusals
from firmware_sim.core.board import Board, Side, Square
from firmware_sim.core.checking import Finished, Refused, Unfinished, Verdict
from firmware_sim.core.dialect import Dialect
from firmware_sim.core.notation import Notation
from firmware_sim.core.position import Move, Outcome, Path, Piece, Pieces, Position
from firmware_sim.core.rules import ChessSet, Rules
from firmware_sim.core.texts import COLOURS, Text
from firmware_sim.games.halma import wording as words
from firmware_sim.games.halma.boards import distance
from firmware_sim.games.halma.dialect import Routes
from firmware_sim.games.halma.look import look_of

_SMALL_BOARD_SCORES = (92, 87, 80, 92, 90, 91, 87, 93, 83)
_LARGE_BOARD_SCORES = (100, 90, 80, 97, 97, 97, 100, 95, 90)
_STAR_SCORES = (100, 95, 85, 97, 93, 93, 93, 90, 90)


class _Notation(Notation):
    def fault_in(self, position: Position) -> Text | None:
        found = Counter(piece.side for piece in position.pieces.values())
        wanted = len(self.rules.start().pieces) // len(self.rules.sides)
        for side in self.rules.sides:
            if found[side] != wanted:
                counts = {"found": found[side], "wanted": wanted}
                return words.WRONG_COUNT.given(colour=COLOURS[side], **counts)
        return None


@dataclass(eq=False)
class Halma(Rules):
    name: str
    board: Board
    homes: Mapping[Side, frozenset[Square]]
    """Each side's starting squares, in turn order."""
    max_jumps: int | None = None
    drawn_opener: bool = True
    stay_in_goal: bool = True
    """A stone that stands in its goal may not end a move outside it."""
    full_home_loses: bool = False
    """The handheld's ending. Otherwise a side wins by filling its goal with its own stones."""
    unblocking: bool = False
    """A full goal wins even if only one of the stones in it is the side's own."""

    history_length = 32
    compiled_package = __package__

    def __post_init__(self) -> None:
        self.sides = tuple(self.homes)
        self.look = look_of(self.board, self.homes)
        self.wording = words.HANDHELD if self.full_home_loses else words.CLASSIC
        self.chess_set = ChessSet.BY_COLOUR if self.board.size == 8 else None
        self.options = () if self.full_home_loses else (words.ANTI_BLOCK,)
        large_search = "large_board.two_player" if len(self.sides) == 2 else "large_board.rollouts"
        search = "small_board.engine" if self.full_home_loses else large_search
        self.engine = f"{__package__}.{search}"
        large_scores = _STAR_SCORES if self.board.is_hexagonal else _LARGE_BOARD_SCORES
        self.level_scores = _SMALL_BOARD_SCORES if self.full_home_loses else large_scores

    @cached_property
    def dialect(self) -> Dialect:
        return Routes(self)

    @cached_property
    def notation(self) -> Notation:
        return _Notation(self)

    # Sides and starting positions

    @cached_property
    def goals(self) -> Mapping[Side, frozenset[Square]]:
        return {
            side: frozenset(map(self.board.opposite, home)) for side, home in self.homes.items()
        }

    @property
    def openers(self) -> tuple[Side, ...]:
        return self.sides if self.drawn_opener else self.sides[:1]

    def seats(self, start: Position) -> tuple[Side, ...]:
        return self.sides

    def start(self) -> Position:
        stones = {at: Piece(side) for side, home in self.homes.items() for at in sorted(home)}
        return Position(stones, self.sides[0])

    def tally(self, pieces: Pieces, side: Side) -> str:
        return f"{super().tally(pieces, side)}/{len(self.homes[side])}"

    def set_up(self, pieces: Pieces, turn: Side) -> Position | Text:
        # A side that has not left its home is taken not to have moved yet, and so has not lost.
        yet_to_move = self.sides[self.sides.index(turn) :]
        opening = any(self._holds_all(pieces, side, self.homes[side]) for side in yet_to_move)
        position = Position(pieces, turn, move_number=1 if opening else 2)
        if fault := self.notation.fault_in(position):
            return fault
        return refusals.ALREADY_DECIDED if self.outcome(position) else position

    # Moves

    def legal_moves(self, position: Position) -> Iterator[Move]:
        if self.outcome(position):
            return
        for square in position.squares_of(position.turn):
            yield from self.completions(position, (square,))

    def completions(self, position: Position, path: Path) -> Iterator[Move]:
        """The moves that begin with this path: for each target, one by a shortest way."""
        return (
            Move(longer)
            for longer in self._extensions(position.pieces, path)
            if self._may_stop(position.turn, longer)
        )

    def play(self, position: Position, move: Move) -> Position:
        stones = dict(position.pieces)
        if move.path:
            stones[move.target] = stones.pop(move.origin)
        return self.turn_over(position, stones)

    def _extensions(self, stones: Pieces, path: Path) -> Iterator[Path]:
        """Longer paths: the steps, then the chains breadth first, so each is a shortest one."""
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

    def _steps(self, stones: Pieces, path: Path) -> list[Square]:
        if len(path) > 1:
            return []
        return [square for square in self.board.neighbours[path[0]] if square not in stones]

    def _landings(self, stones: Pieces, path: Path) -> list[Square]:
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
        stones = position.pieces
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
            reason = self.obstacle(position, path, square)
            return Refused(reason, path if len(path) > 1 else ())
        if self._landings(stones, longer):
            return Unfinished(longer)
        return self._stop(position.turn, longer, chain_ran_out=True)

    def remark_on(self, before: Position, move: Move) -> Text | None:
        if len(move.path) - 1 != self.max_jumps:
            return None
        stones = self.play(before, move).pieces
        goes_on = any(at not in move.path for at in self._landings(stones, move.path[-1:]))
        return words.JUMP_LIMIT.given(limit=self.max_jumps) if goes_on else None

    def next_presses(self, position: Position, path: Path) -> set[Square]:
        around = (*self._steps(position.pieces, path), *self._landings(position.pieces, path))
        return {at for at in around if not isinstance(self.press(position, path, at), Refused)}

    def _pick_up(self, position: Position, square: Square) -> Verdict:
        if square not in position.pieces:
            return Refused(words.EMPTY_SQUARE, ())
        if position.pieces[square].side is not position.turn:
            return Refused(words.NOT_YOURS, ())
        return Unfinished((square,))

    def _stop(
        self, side: Side, path: Path, *, fallback: Path = (), chain_ran_out: bool = False
    ) -> Verdict:
        if self._may_stop(side, path):
            return Finished(Move(path), chain_ran_out)
        return Refused(words.MUST_STAY_IN_GOAL, fallback)

    def obstacle(self, position: Position, path: Path, square: Square) -> Text:
        if square in path:
            return words.VISITED
        if square in position.pieces:
            return refusals.OCCUPIED
        if square in self.board.neighbours[path[-1]]:
            return words.STEP_AFTER_JUMP
        for longer in self._extensions(position.pieces, path):
            if longer[-1] == square:
                may_stop = self._may_stop(position.turn, longer)
                return words.HOP_SKIPPED if may_stop else words.MUST_STAY_IN_GOAL
        return words.OUT_OF_REACH

    # The end

    def outcome(self, position: Position) -> Outcome | None:
        for side in self.sides:
            if self.full_home_loses:
                if self._has_lost(position, side):
                    return Outcome(self.side_after(side), words.HOME_FULL, loser=side)
            elif self._has_reached_goal(position.pieces, side):
                return Outcome(side, words.GOAL_REACHED)
        return None

    def deadlock(self, position: Position) -> Text | None:
        """Why nobody can win, if each side has a sealed goal or a stone sealed in one."""
        if not self.stay_in_goal or self.unblocking:
            return None
        stones = position.pieces
        hosts = {square: side for side in self.sides for square in self._sealed_in(stones, side)}
        prisoners = {square: side for square in hosts if (side := stones[square].side)}
        if {*hosts.values(), *prisoners.values()} != set(self.sides):
            return None
        square = min(prisoners)
        return words.WALLED_IN.given(colour=COLOURS[prisoners[square]], square=square)

    def without(self, side: Side) -> Rules | None:
        homes = {other: home for other, home in self.homes.items() if other is not side}
        return replace(self, homes=homes) if len(homes) > 1 else None

    def winner_against(self, position: Position, loser: Side) -> Side:
        """The rival who is furthest ahead, as resigning ends the game for all."""
        rivals = (rival for rival in self.sides if rival is not loser)
        return min(rivals, key=lambda rival: self._steps_to_go(position.pieces, rival))

    def _has_lost(self, position: Position, side: Side) -> bool:
        return position.pieces.keys() >= self.homes[side] and (
            position.move_number > 1 or self.sides.index(side) < self.sides.index(position.turn)
        )

    def _has_reached_goal(self, stones: Pieces, side: Side) -> bool:
        goal = self.goals[side]
        if self.unblocking:
            return stones.keys() >= goal and any(stones[square].side is side for square in goal)
        return self._holds_all(stones, side, goal)

    def _sealed_in(self, stones: Pieces, host: Side) -> list[Square]:
        """The foreign stones in a full goal, if all are too deep in it to jump out."""
        goal = self.goals[host]
        if not stones.keys() >= goal:
            return []
        strangers = [square for square in goal if stones[square].side is not host]
        landings = {landing for square in strangers for _, landing in self.board.jumps[square]}
        return strangers if landings <= goal else []

    def _steps_to_go(self, stones: Pieces, side: Side) -> int:
        return sum(
            min(distance(self.board, square, end) for end in self.goals[side])
            for square, stone in stones.items()
            if stone.side is side
        )

    @staticmethod
    def _holds_all(stones: Pieces, side: Side, squares: frozenset[Square]) -> bool:
        return all(square in stones and stones[square].side is side for square in squares)
