"""Move recognition: a sensed position is compared with the position after each legal move.

So the order in which pieces are handled does not matter, and no game needs code of its own.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self, TypeAlias

from emulator.boards.tracker.sensing import SensedPosition, changes
from emulator.device.view import View
from firmware_sim.core.board import Square
from firmware_sim.core.position import Move, Path, Pieces, Position
from firmware_sim.machine.events import MoveWithdrawn, StartSetUp, TakenBack
from firmware_sim.machine.scene import Situation

_PROMPTS = (Situation.COMPUTER_MOVE, Situation.TAKE_BACK, Situation.REPLAY)
_PAST_THE_PATH = (Situation.CHOOSING, Situation.OWN_MOVE)


@dataclass(frozen=True, slots=True)
class Expectation:
    """What the device is waiting for. When it changes, the same pieces can mean something new."""

    position: Position
    prompted: Move | None
    """The move on the display, reversed if it is being taken back."""
    is_players_move: bool
    is_setting_up: bool
    in_menu: bool

    @classmethod
    def of(cls, view: View) -> Self:
        situation, move = view.scene.situation, view.scene.move
        if move and situation is Situation.TAKE_BACK:
            move = Move(move.path[::-1])
        return cls(
            view.position,
            prompted=move if situation in _PROMPTS else None,
            is_players_move=view.is_entering or situation in _PAST_THE_PATH,
            is_setting_up=view.is_setting_up,
            in_menu=view.in_menu,
        )


def pressed_path(view: View) -> Path:
    """How much of a move's path has been pressed, also once the LCD has gone on to a rook."""
    scene = view.scene
    if move := scene.move if scene.situation in _PAST_THE_PATH else Expectation.of(view).prompted:
        return scene.path if scene.route == move.path else move.path
    return scene.path


class Candidate(NamedTuple):
    move: Move
    after: Position


class MoveMade(NamedTuple):
    moves: Sequence[Move]
    """Several where the board cannot tell which piece was chosen."""
    is_answered: bool = False
    """The next player has moved too, or has a piece in hand."""


class MoveBegun(NamedTuple):
    candidate: Candidate
    path: Path
    """How far its piece has come."""


class TooEarly:
    """The hand may be in the middle of a move, so the pieces have to rest for the quiet time."""


Recognised: TypeAlias = (
    MoveMade | MoveBegun | MoveWithdrawn | StartSetUp | TakenBack | TooEarly | None
)


class MoveRecogniser:
    """Explains one sensed position."""

    def __init__(self, view: View, sensed: SensedPosition, agreed: Pieces | None) -> None:
        """`agreed` is the last position that board and game had in common."""
        self._view, self._expected, self._sensed = view, Expectation.of(view), sensed
        self._before = view.position.pieces
        self._handled = sensed.handled_since(self._before)
        # Pieces that lag behind the keys, or are being put right, must not be taken for a move.
        # Only the computer's move cannot look like the player's.
        self._in_step = agreed == self._before
        self._may_move = self._in_step or bool(
            (last := view.previous_position)
            and last.pieces == agreed
            and last.turn not in view.human_sides
        )

    def recognise(self, *, may_amend: bool, is_quiet: bool) -> Recognised:
        """The first explanation that fits. `is_quiet` says that the quiet time has passed."""
        if self._sensed.shows(self._before):
            return self._new_game() if self._view.outcome and self._sensed.touched else None
        if made := self._made(self._candidates):
            return made if is_quiet or not self._could_take_more else TooEarly()
        amendments = self._amendments() if may_amend and not self._is_half_done else []
        if self._made(amendments):
            return MoveWithdrawn()
        answered = self._answered([] if self._view.scene.path else amendments)
        # Two moves at once count last, unless the first is prompted: they could be taken back.
        if found := (self._expected.prompted and answered) or self._going_back() or answered:
            could_go_on = self._is_half_done or self._could_take_more
            return TooEarly() if could_go_on and not is_quiet else found
        return max(self._begun, key=lambda begun: len(begun.path), default=None)

    def nearest_right_position(self) -> Pieces | None:
        """The pieces as they should stand, with the fewest changes.

        None if the sensed position is right, or is the one that the LCD goes on from.
        """
        sensed, shown, pressed = self._sensed, self._view.scene.pieces, pressed_path(self._view)
        if sensed.shows(self._before) or sensed.shows(shown):
            return None
        if len(pressed) > 1 and any(path == pressed for _, path in self._begun):
            return None
        aims = self._candidates if self._expected.prompted else [aim for aim, _ in self._begun]
        unmet = (after.pieces for _, after in aims if not sensed.shows(after.pieces))
        return min((shown, *unmet), key=lambda pieces: len(sensed.differences(pieces)))

    def could_be_unfinished(self) -> bool:
        """Whether a move is under way, or a single piece is in the hand."""
        differing = self._sensed.differences(self._view.scene.pieces)
        is_in_hand = len(differing) == 1 and differing.isdisjoint(self._sensed.pieces)
        return self._in_step and (is_in_hand or bool(self._begun) or self._is_half_done)

    # What could have been played

    @cached_property
    def _candidates(self) -> list[Candidate]:
        view, expected = self._view, self._expected
        if expected.prompted and view.next_position:
            return [Candidate(expected.prompted, view.next_position)]
        if not (expected.is_players_move and self._may_move):
            return []
        # What goes on from the presses so far comes first, so that a chain keeps its hops.
        going_on = (view.move_if_stopped, *view.moves) if view.scene.path else ()
        legal = view.rules.legal_moves(view.position)
        return self._played(view.position, (*filter(None, going_on), *legal))

    def _amendments(self) -> list[Candidate]:
        """The moves that could be meant in place of the last one."""
        last = self._view.previous_position
        if not (last and self._in_step and self._view.is_amendable):
            return []
        played = self._played(last, self._view.rules.legal_moves(last))
        return [each for each in played if each.after.pieces != self._before]

    def _played(self, position: Position, moves: Iterable[Move]) -> list[Candidate]:
        """The moves with their results. To save time, those with no handled end are left out."""
        return [
            Candidate(move, self._view.rules.play(position, move))
            for move in dict.fromkeys(moves)
            if move.origin == move.target or self._handled & {move.origin, move.target}
        ]

    # What fits the sensed position

    def _made(self, candidates: Iterable[Candidate]) -> MoveMade | None:
        """The move that fits. Of captures that look alike, it is the one finished last."""
        fitting = [
            each
            for each in candidates
            if self._sensed.shows(each.after.pieces) and self._was_handled(each)
        ]
        if not fitting:
            return None
        return MoveMade(_choices(fitting, max(fitting, key=self._finished_at)))

    def _answered(self, amendments: Sequence[Candidate]) -> MoveMade | MoveWithdrawn | None:
        """The move that fits together with a reply. Of several, it is the one finished first."""
        if not (fitting := list(filter(self._is_answered, (*self._candidates, *amendments)))):
            return None
        first = min(fitting, key=self._finished_at)
        return MoveWithdrawn() if first in amendments else MoveMade(_choices(fitting, first), True)

    def _finished_at(self, candidate: Candidate) -> float:
        return max(map(self._sensed.touched_at, self._squares_to_handle(candidate)))

    def _squares_to_handle(self, candidate: Candidate) -> set[Square]:
        """The squares that a move changes. The discs that a drop flips need not be touched."""
        move, after = candidate
        if len(move.path) == 1:
            return (self._before.keys() ^ after.pieces.keys()) | {move.target}
        return changes(self._before, after.pieces)

    def _was_handled(self, candidate: Candidate) -> bool:
        """Whether every piece that has to go has been touched."""
        return self._squares_to_handle(candidate) & self._before.keys() <= self._handled

    def _is_answered(self, candidate: Candidate) -> bool:
        sensed, rules, after = self._sensed, self._view.rules, candidate.after
        is_persons_turn = after.turn in self._view.human_sides
        if not (self._may_move and is_persons_turn and self._was_handled(candidate)):
            return False
        differing = sensed.differences(after.pieces)
        own = differing.intersection(after.squares_of(after.turn))
        if len(candidate.move.path) > 1 and len(differing) == 1 and own - sensed.pieces.keys():
            # A piece that was lifted before the move began is about to be captured.
            return sensed.touched_at(*own) >= sensed.touched_at(candidate.move.origin)
        origins = differing if len(candidate.move.path) == 1 else own
        moves = (move for origin in origins for move in rules.completions(after, (origin,)))
        replies = (Candidate(move, rules.play(after, move)) for move in moves)
        return any(sensed.shows(each.after.pieces) and self._was_handled(each) for each in replies)

    def _going_back(self) -> StartSetUp | TakenBack | None:
        game = self._view.history
        earlier = game.positions[: game.ply] if self._in_step else ()
        plies = [ply for ply, each in enumerate(earlier) if self._sensed.shows(each.pieces)]
        return self._new_game() or (TakenBack(plies[-1]) if plies else None)

    def _new_game(self) -> StartSetUp | None:
        """A new game, if the start position has been set up.

        One that is merely found on the board ends no game that is still wanted.
        """
        view, sensed = self._view, self._sensed
        is_meant = sensed.touched or (view.outcome and not view.is_paused)
        return StartSetUp() if is_meant and sensed.shows(view.start_pieces) else None

    @cached_property
    def _could_take_more(self) -> bool:
        """Whether a player takes stones off one by one, so that each step is a move, as in Nim."""
        takes_off = (
            len(move.path) == 1 and len(after.pieces) < len(self._before)
            for move, after in self._candidates
        )
        return not self._expected.prompted and any(takes_off)

    @cached_property
    def _is_half_done(self) -> bool:
        """Whether only squares of a one-square move differ, as while discs are being flipped."""
        differing = self._sensed.differences(self._before)
        return any(
            len(move.path) == 1 and differing <= changes(self._before, after.pieces)
            for move, after in self._candidates
        )

    @cached_property
    def _begun(self) -> list[MoveBegun]:
        """The moves whose piece has left its square, while no square outside them differs."""
        differing = self._sensed.differences(self._before)
        return [
            MoveBegun(Candidate(move, after), self._progress(move))
            for move, after in self._candidates
            if len(move.path) > 1
            and move.origin in differing & self._before.keys()
            and differing <= changes(self._before, after.pieces).union(move.path)
        ]

    def _progress(self, move: Move) -> Path:
        sides = (None, self._before[move.origin].side)
        for end, square in enumerate(move.path[1:], start=2):
            seen = self._sensed.pieces.get(square)
            if seen and seen.side in sides and square in self._handled:
                return move.path[:end]
        return move.path[:1]


def _choices(candidates: Iterable[Candidate], one: Candidate) -> list[Move]:
    """The moves along the same path as `one`, which differ in the piece that is chosen."""
    return [move for move, _ in candidates if move.path == one.move.path]
