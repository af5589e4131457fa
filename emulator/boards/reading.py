"""What a picture means. It is held against the picture after each move that could be made.

Nothing here knows the time or any game's rules.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple, TypeAlias

from emulator.boards.picture import Picture, changes
from emulator.boards.question import Question, pressed_path
from emulator.device.view import View
from firmware_sim.core.position import Move, Path, Pieces, Position
from firmware_sim.machine.events import MoveWithdrawn, StartSetUp, TakenBack


class Candidate(NamedTuple):
    move: Move
    after: Position


class Made(NamedTuple):
    moves: Sequence[Move]
    """Several where the board cannot tell which piece was chosen."""
    is_answered: bool = False
    """The next player has moved too, or has a piece in hand."""


class Begun(NamedTuple):
    candidate: Candidate
    path: Path
    """How far its piece has come."""


Meaning: TypeAlias = Made | Begun | MoveWithdrawn | StartSetUp | TakenBack | None


class Reading:
    def __init__(self, view: View, picture: Picture, agreed: Pieces | None) -> None:
        """`agreed` is the last position that board and game had in common."""
        self._view, self._question, self._picture = view, Question.of(view), picture
        self._before = view.position.pieces
        self._stirred = picture.stirred_since(self._before)
        # Pieces that lag behind the keys, or are being put right, must not be taken for a move.
        # Only the computer's move cannot look like the player's.
        self._in_step = agreed == self._before
        self._may_move = self._in_step or bool(
            (last := view.previous) and last.pieces == agreed and last.turn not in view.human_sides
        )

    def meaning(self, *, may_amend: bool) -> Meaning:
        """The first that fits."""
        if self._picture.shows(self._before):
            return self._new_game() if self._view.outcome and self._picture.touched else None
        if made := self._made(self._candidates):
            return made
        amendments = self._amendments() if may_amend else []
        if self._made(amendments):
            return MoveWithdrawn()
        answered = self._answered([] if self._view.scene.path else amendments)
        # Two moves at once count last, unless the first is dictated: they could be taken back.
        if found := (self._question.dictated and answered) or self._going_back() or answered:
            return found
        return max(self._begun, key=lambda begun: len(begun.path), default=None)

    def wanted(self) -> Pieces | None:
        """The nearest right picture. None if this one is right, or is what the LCD goes on from."""
        picture, shown, pressed = self._picture, self._view.scene.pieces, pressed_path(self._view)
        if picture.shows(self._before) or picture.shows(shown):
            return None
        if len(pressed) > 1 and any(path == pressed for _, path in self._begun):
            return None
        aims = self._candidates if self._question.dictated else [aim for aim, _ in self._begun]
        unmet = (after.pieces for _, after in aims if not picture.shows(after.pieces))
        return min((shown, *unmet), key=lambda pieces: len(picture.differences(pieces)))

    def could_be_unfinished(self) -> bool:
        """Whether a move is under way, or a single piece is in the hand."""
        differing = self._picture.differences(self._view.scene.pieces)
        is_in_hand = len(differing) == 1 and differing.isdisjoint(self._picture.pieces)
        return self._in_step and (is_in_hand or bool(self._begun))

    # What could have been done

    @cached_property
    def _candidates(self) -> list[Candidate]:
        view, question = self._view, self._question
        if question.dictated and view.goal:
            return [Candidate(question.dictated, view.goal)]
        if not (question.is_players_move and self._may_move):
            return []
        # What goes on from the presses so far comes first, so that a chain keeps its hops.
        going_on = (view.stop, *view.moves) if view.scene.path else ()
        legal = view.rules.legal_moves(view.position)
        return self._tried(view.position, (*filter(None, going_on), *legal))

    def _amendments(self) -> list[Candidate]:
        last = self._view.previous
        if not (last and self._in_step and self._view.is_amendable):
            return []
        tried = self._tried(last, self._view.rules.legal_moves(last))
        return [each for each in tried if each.after.pieces != self._before]

    def _tried(self, position: Position, moves: Iterable[Move]) -> list[Candidate]:
        """Those with an end at which no hand has been are not worth playing."""
        return [
            Candidate(move, self._view.rules.play(position, move))
            for move in dict.fromkeys(moves)
            if move.origin == move.target or self._stirred & {move.origin, move.target}
        ]

    # What fits the picture

    def _made(self, candidates: Iterable[Candidate]) -> Made | None:
        """Of captures that look alike, it is the one that was finished last."""
        fitting = [each for each in candidates if self._has_reached(each.after)]
        return Made(_choices(fitting, max(fitting, key=self._finished_at))) if fitting else None

    def _answered(self, amendments: Sequence[Candidate]) -> Made | MoveWithdrawn | None:
        """Of moves that could have been answered, it is the one that was finished first."""
        if not (fitting := list(filter(self._is_answered, (*self._candidates, *amendments)))):
            return None
        first = min(fitting, key=self._finished_at)
        return MoveWithdrawn() if first in amendments else Made(_choices(fitting, first), True)

    def _finished_at(self, candidate: Candidate) -> float:
        return max(map(self._picture.touched_at, changes(self._before, candidate.after.pieces)))

    def _has_reached(self, position: Position) -> bool:
        return self._picture.shows(position.pieces) and self._was_handled(position)

    def _was_handled(self, position: Position) -> bool:
        """Every piece that has to go must have been touched."""
        return changes(self._before, position.pieces) & self._before.keys() <= self._stirred

    def _is_answered(self, candidate: Candidate) -> bool:
        picture, rules, after = self._picture, self._view.rules, candidate.after
        if not (
            self._may_move and after.turn in self._view.human_sides and self._was_handled(after)
        ):
            return False
        differing = picture.differences(after.pieces)
        origins = differing.intersection(after.squares_of(after.turn))
        if len(differing) == 1 and origins - picture.pieces.keys():
            # A piece that was lifted before the move began is about to be captured.
            return picture.touched_at(*origins) >= picture.touched_at(candidate.move.origin)
        replies = (move for origin in origins for move in rules.completions(after, (origin,)))
        return any(self._has_reached(rules.play(after, move)) for move in replies)

    def _going_back(self) -> StartSetUp | TakenBack | None:
        game = self._view.history
        earlier = game.positions[: game.ply] if self._in_step else ()
        plies = [ply for ply, each in enumerate(earlier) if self._picture.shows(each.pieces)]
        return self._new_game() or (TakenBack(plies[-1]) if plies else None)

    def _new_game(self) -> StartSetUp | None:
        """A start position that is merely found on the board costs no game that is still wanted."""
        view, picture = self._view, self._picture
        is_meant = picture.touched or (view.outcome and not view.is_paused)
        return StartSetUp() if is_meant and picture.shows(view.start) else None

    @cached_property
    def _begun(self) -> list[Begun]:
        """The moves whose piece has left its square, while no square outside them differs."""
        differing = self._picture.differences(self._before)
        return [
            Begun(Candidate(move, after), self._progress(move))
            for move, after in self._candidates
            if move.origin in differing & self._before.keys()
            and differing <= changes(self._before, after.pieces).union(move.path)
        ]

    def _progress(self, move: Move) -> Path:
        sides = (None, self._before[move.origin].side)
        for end, square in enumerate(move.path[1:], start=2):
            seen = self._picture.pieces.get(square)
            if seen and seen.side in sides and square in self._stirred:
                return move.path[:end]
        return move.path[:1]


def _choices(candidates: Iterable[Candidate], one: Candidate) -> list[Move]:
    return [move for move, _ in candidates if move.path == one.move.path]
