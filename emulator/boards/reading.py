"""What a settled position means, as presses. Nothing here knows the time or any rule of Halma."""

from collections import Counter
from collections.abc import Set
from dataclasses import dataclass

from emulator.boards.difference import Difference, matches
from emulator.boards.grid import Sensed
from emulator.handheld import Handheld
from emulator.view import Key, Move, Path, Side, Situation, Square, View, half_moved

PROMPTS = (Situation.COMPUTER_MOVE, Situation.TAKE_BACK, Situation.REPLAY)
SETTING_UP = (Situation.SET_UP, Situation.SET_UP_SQUARE, Situation.SET_UP_COMMAND)


@dataclass(frozen=True, slots=True)
class Reading:
    device: Handheld
    sensed: Sensed
    vacated: Set[Square]
    """The squares that a stone has left since the board last agreed with the device."""
    in_step: bool
    """Otherwise the stones are being put right, and one in the wrong place is no move."""

    def enter(self) -> None:
        """Press what the stones say, up to the end of one move. Never buzzes."""
        view = self.device.view
        if view.scene.situation in SETTING_UP:
            self._copy_position(view)
        elif self.in_step and (target := self._amended_target(view)):
            self.device.amend(target)
        elif view.scene.situation in PROMPTS:
            self._follow_prompt(view)
        elif view.is_entering and self.in_step:
            self._follow_player(view)

    def _amended_target(self, view: View) -> Square | None:
        if view.last_move is None:
            return None
        amendments = self.device.amendments()
        for target in amendments.keys() & self.sensed.keys():
            if self._shows(view, (view.last_move.target, target)):
                return target
        return None

    def _follow_prompt(self, view: View) -> None:
        route, path = view.scene.route, view.scene.path
        landed = (end for end in range(2, len(route) + 1) if self._shows(view, route[:end]))
        if end := next(landed, None):
            self._press(*route[len(path) : end])
        elif self.in_step and self._shows_reply_to(view, route):
            self._press(*route[len(path) :])
        elif not path and self._difference(view).in_hand == route[0]:
            self._press(route[0])
        elif self._was_put_back(view) and view.scene.situation is Situation.COMPUTER_MOVE:
            self._press(Key.ESC.name)

    def _follow_player(self, view: View) -> None:
        path, difference = view.scene.path, self._difference(view)
        own = [
            at for at in difference.missing if view.position.pieces[at].side is view.position.turn
        ]
        if self._was_put_back(view):
            self._press(Key.ESC.name)
        elif len(path) > 1 and self._shows(view, path):
            if path[-1] in self.vacated:
                self._press(path[-1])
        elif len(own) == 1 and difference.in_hand:
            self._pick_up(view, own[0])
        elif len(own) == 1:
            self._carry(view, own[0], difference.extra)

    def _pick_up(self, view: View, origin: Square) -> None:
        path = view.scene.path
        # A press would take the hint away while it is being followed.
        if origin not in (*path[:1], *view.scene.route[:1]):
            self._press(*[Key.ESC.name] * bool(path), origin)

    def _carry(self, view: View, origin: Square, arrivals: Set[Square]) -> None:
        reply_expected = len(view.human_sides) > 1
        targets = {
            target
            for target in arrivals
            if self._shows(view, (origin, target))
            or (reply_expected and self._shows_reply_to(view, (origin, target)))
        }
        path = view.scene.path
        if path[:1] == (origin,) and path[-1] in targets:
            self._press(path[-1])
            return
        if targets and path and not self._moves(origin, targets):
            self._press(Key.ESC.name)  # The stone has gone another way.
        match self._moves(origin, targets):
            case [move]:
                self._press(*move.path[len(self.device.view.scene.path) :])
                if self.device.view.scene.path and not self._shows(view, move.path):
                    self._press(move.target)  # The reply has begun, so the chain is over.

    def _copy_position(self, view: View) -> None:
        stones, colour = view.scene.pieces, view.scene.turn
        difference = Difference.between(stones, self.sensed)
        presses = [name for square in sorted(difference.missing) for name in (square, Key.ESC.name)]
        counts = Counter(it.side for at, it in stones.items() if at not in difference.missing)
        for square in sorted(difference.extra):
            side = self.sensed[square] or _only_side_short_of_stones(view, counts) or colour
            swap = [Key.SWAP.name] * (side is not colour)
            presses += [*swap, square, Key.E.name, *swap]
        self._press(*presses)

    def _moves(self, origin: Square, targets: Set[Square]) -> list[Move]:
        moves = self.device.view.moves
        return [move for move in moves if move.origin == origin and move.target in targets]

    def _difference(self, view: View) -> Difference:
        return Difference.between(view.position.pieces, self.sensed)

    def _shows(self, view: View, path: Path) -> bool:
        return matches(half_moved(view.position.pieces, path), self.sensed)

    def _was_put_back(self, view: View) -> bool:
        return not self.vacated.isdisjoint(view.scene.path) and self._shows(view, ())

    def _shows_reply_to(self, view: View, path: Path) -> bool:
        """Whether this move is made, and one stone of the other side is lifted or moved too."""
        after = half_moved(view.position.pieces, path)
        reply = Difference.between(after, self.sensed)
        if len(reply.missing) != 1 or len(reply.extra) > 1:
            return False
        side = after[min(reply.missing)].side
        return side is not after[path[-1]].side and all(
            self._may_be(side, square, left=path[0]) for square in reply.extra
        )

    def _may_be(self, side: Side | None, square: Square, left: Square) -> bool:
        """Without colours, a stone on the square just `left` could be the one that never went."""
        if colour := self.sensed[square]:
            return colour is side
        return square != left or left in self.vacated

    def _press(self, *names: str) -> None:
        if names:
            self.device.press(*names)


def _only_side_short_of_stones(view: View, counts: Counter[Side | None]) -> Side | None:
    short = [
        side for side in view.rules.sides if counts[side] < len(view.rules.start().squares_of(side))
    ]
    return short[0] if len(short) == 1 else None
