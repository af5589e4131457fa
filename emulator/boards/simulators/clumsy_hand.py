"""A hand that plays legal moves on a simulated board, in all the ways that people do."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from emulator.boards.drivers.driver import Sensing
from emulator.boards.simulators.tabletop import Tabletop
from emulator.boards.squares import FILES, POINTS, SQUARES
from emulator.boards.tracker.sensing import SensedPosition, changes
from firmware_sim.core.board import Square
from firmware_sim.core.game import Game
from firmware_sim.core.position import Move, Path, Piece, Pieces, Position
from firmware_sim.machine.events import Key

_TIME_TO_RECONNECT = 1.0


class ClumsyHand:
    """A random tester: `game` is what it means to have played, and `habits` what it has done.

    It avoids only what no board could tell from something else.
    """

    def __init__(self, table: Tabletop, start: Position, chance: Random) -> None:
        self.game = Game(table.rules, start)
        self.habits: Counter[str] = Counter()
        self._table = table
        self._chance = chance
        self._sees_colours = table.board.sensing is Sensing.PIECES
        self._is_unread = False
        """The last move was left with no pause after it."""

    def choose(self) -> Move | None:
        """Any move to a new position, but rather one that is awkward to make."""
        moves = (
            list(self.game.rules.legal_moves(self.game.position)) if self.game.can_move() else []
        )
        self._chance.shuffle(moves)
        fitting = (move for move in moves if self.can_make(move))
        some = [
            move for _, move in zip(range(self._chance.choice([1, 4, 12])), fitting, strict=False)
        ]
        return max(some, key=self._awkwardness, default=None)

    def play(self, move: Move, *, is_prompted: bool = False, may_hurry: bool = False) -> None:
        """Make a move. With `may_hurry`, the caller must go on with a player's move or `rest`."""
        is_calm = not self._is_unread
        if is_calm and self._table.pieces and self._has("a piece lifted and put back", 0.1):
            self._adjust(self._chance.choice(sorted(self._table.pieces)))
        if is_calm and self._can_turn() and self._has("the board turned round", 0.05):
            self._table.turn_round()
            self.rest()
        if is_calm and not is_prompted:
            self._think_again(move)
        if is_calm and not self._must_ask(move) and self._has("a pulled cable", 0.06):
            self._make_unplugged(move)
        else:
            self._make(move)
        may_hurry = may_hurry and is_calm and not self._must_ask(move)
        if not is_prompted:
            self._answer_question(move)
        self.game.play(move)
        if may_hurry and self.game.can_move() and self._has("a fast reply", 0.2):
            self._is_unread = True
        else:
            self.rest()

    def regrets(self) -> bool:
        return bool(self.game.last_move) and self._has("a take-back", 0.06)

    def take_back(self) -> None:
        """Undo the last move in one go. Back at the start position, that begins a new game."""
        self.rest()
        self.game.take_back()
        self._table.arrange(self.game.position.pieces)
        self.rest()

    def start_again(self, start: Position) -> None:
        self.game = Game(self.game.rules, start)
        self._table.arrange(start.pieces)
        self._pause()
        self.rest()

    def rest(self) -> None:
        self._table.wait(self._table.board.reading_time)
        self._is_unread = False

    # Habits

    def _has(self, habit: str, share: float) -> bool:
        has_it = self._chance.random() < share
        self.habits[habit] += has_it
        return has_it

    def _adjust(self, square: Square) -> None:
        if self._was_seen({at: it for at, it in self._table.pieces.items() if at != square}):
            return
        self._table.take(square)
        self._pause()
        self._table.put(square)
        self.rest()

    def _think_again(self, move: Move) -> None:
        """Make another move first. Of a capture on a board without colours, all is put back."""
        other = self.choose() if self._chance.random() < 0.15 else None
        if other is None or other == move or self._must_ask(other):
            return
        self.habits["a changed move"] += 1
        self._make(other)
        self.rest()
        is_plain = len(self._after(other)) == len(self._after(move)) == len(self._before)
        self._table.arrange(self._before)
        if not is_plain or self._chance.random() < 0.5:
            self.rest()

    def _make_unplugged(self, move: Move) -> None:
        self._table.unplug()
        self._make(move)
        self._table.plug_in()
        self._table.wait(_TIME_TO_RECONNECT)
        self.rest()
        if not self._sees_colours:
            self._adjust(move.target)  # The board has missed where a capture went.

    def _make(self, move: Move) -> None:
        table, after = self._table, self._after(move)
        others = sorted(changes(self._before, after) - set(move.path))
        others_first = bool(others) and self._has("the rook or the captured piece first", 0.5)
        if others_first:
            self._tidy(others, after)
        if len(move.path) > 1:
            self._carry(move, after[move.target])
        elif move.target in after:
            if self._is_unread:  # Only their order tells whose each of two counters is.
                self._pause()
            table.put(move.target, after[move.target])
        else:
            self._lift(move.target)
        if others and not others_first:
            self._pause()
            self._tidy(others, after)

    def _carry(self, move: Move, arriving: Piece) -> None:
        table, piece = self._table, self._before[move.origin]
        captures = move.target != move.origin and move.target in self._before
        if captures and self._has("the captured piece lifted first", 0.5):
            self._lift(move.target)
        self._lift(move.origin)
        for square in self._stops(move):
            table.put(square, piece)
            self._pause()
            self._lift(square)
        # One piece can push the other off its square, but not unseen by a board without colours.
        if move.target in table.pieces and not (self._sees_colours and self._has("a swap", 0.5)):
            self._lift(move.target)
        if move.choice and self._has("a pawn on the last rank", 0.5):
            table.put(move.target, piece)
            self._pause()
            self._lift(move.target)
        table.put(move.target, arriving)

    def _stops(self, move: Move) -> Sequence[Square]:
        """Where the piece rests on its way: a chain's hops, the squares of a slide, or astray."""
        free = [square for square in SQUARES if square not in self._table.pieces]
        if len(move.path) > 2:
            return move.path[1:-1] if self._has("a chain hop by hop", 0.5) else ()
        if self._is_unread:
            return ()
        between = [at for at in _between(*move.path) if at in free and self._is_harmless(move, at)]
        if between and self._has("a slow slide", 0.4):
            return between
        astray = self._chance.choice(free)
        is_harmless = astray not in move.path and self._is_harmless(move, astray)
        return [astray] if is_harmless and self._has("a piece put down astray", 0.05) else ()

    def _tidy(self, squares: Sequence[Square], after: Pieces) -> None:
        for square in squares:
            if square not in after:
                self._lift(square)
        for square in squares:
            if square in after:
                self._table.put(square, after[square])
                self._pause()

    def _answer_question(self, move: Move) -> None:
        if self._must_ask(move):
            self.rest()
            for key in (*[Key.DOWN] * self._choices(move).index(move), Key.E):
                self._table.press_key(key)
            self.habits["a promotion by the keys"] += 1

    def _lift(self, square: Square) -> None:
        self._table.take(square)
        self._pause()

    def _pause(self) -> None:
        """Wait too briefly for a position to count, or long enough, but always to be seen."""
        brief = self._table.board.reading_time / 2
        self._table.wait(brief if self._chance.random() < 0.7 else 2 * brief)

    # What can be done

    @property
    def _before(self) -> Pieces:
        return self.game.position.pieces

    def _after(self, move: Move) -> Pieces:
        return self.game.rules.play(self.game.position, move).pieces

    def _awkwardness(self, move: Move) -> int:
        after = self._after(move)
        return (
            len(changes(self._before, after)) + len(self._before) - len(after) + bool(move.choice)
        )

    def _choices(self, move: Move) -> list[Move]:
        return list(self.game.rules.completions(self.game.position, move.path))

    def _must_ask(self, move: Move) -> bool:
        return bool(move.choice) and not self._sees_colours

    def can_make(self, move: Move) -> bool:
        table, after = self._table, self._after(move)
        in_box = move.choice and after[move.target] in map(table.piece_of, table.box)
        can_choose = in_box and (self._sees_colours or Key.E in table.board.keys)
        return bool(can_choose or not move.choice) and not self._was_seen(after)

    def _can_turn(self) -> bool:
        """Whether a half turn shows: by the colours, in a position far from its own half turn."""
        turned = {SQUARES[~SQUARES.index(at)]: piece for at, piece in self._table.pieces.items()}
        return self._sees_colours and len(changes(turned, self._table.pieces)) > 8

    def _is_harmless(self, move: Move, stop: Square) -> bool:
        """Whether a piece may rest here. An earlier position would take moves back."""
        return not self._was_seen({**self._table.pieces, stop: self._before[move.origin]})

    def _was_seen(self, pieces: Pieces) -> bool:
        table = self._table
        seen = {
            at: table.piece_of(it) if self._sees_colours else Piece(None)
            for at, it in pieces.items()
        }
        earlier = self.game.positions[: self.game.ply + 1]
        return any(SensedPosition(seen).shows(position.pieces) for position in earlier)


def _between(origin: Square, target: Square) -> Path:
    """The squares of a straight line between its ends."""
    (file, rank), (last_file, last_rank) = POINTS[origin], POINTS[target]
    right, up = last_file - file, last_rank - rank
    length = max(abs(right), abs(up))
    if right % length or up % length:
        return ()
    return tuple(
        f"{FILES[file + step * right // length]}{rank + step * up // length + 1}"
        for step in range(1, length)
    )
