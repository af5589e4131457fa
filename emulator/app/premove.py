"""A premove: a move made on the computer's turn, which is played afterwards if it is legal."""

from contextlib import suppress
from dataclasses import replace

from emulator.app.actions import Action, EnterWord, KeyDown, PointerDown, PointerUp
from emulator.app.components import Context
from emulator.app.move_input import move_between, typed_move
from emulator.app.screen import BoardView, Mark, MarkKind
from firmware_sim.core.board import Square
from firmware_sim.core.checking import Finished
from firmware_sim.core.errors import InputError
from firmware_sim.core.position import Path, Position
from firmware_sim.machine.events import Key
from firmware_sim.machine.scene import Situation

_COMPUTERS_TURN = Situation.THINKING, Situation.COMPUTER_MOVE


class Premove:
    """The move that waits for the computer's.

    A drag always makes one. Clicks do with the marks on, unless a prompt waits for a press.
    """

    def __init__(self, context: Context) -> None:
        self._context = context
        self._device = context.device
        self._squares: Path = ()
        """The origin and perhaps the target. Where one press is a move, its square twice."""
        self._word = ""
        """In place of the squares: a move in the game's notation."""
        self._held: Square | None = None
        self._made_in: tuple[int, Position] | None = None

    @property
    def is_waiting(self) -> bool:
        return len(self._squares) == 2 or bool(self._word)

    def do(self, action: Action, *, is_pressed_for: bool) -> bool:
        """Take an action as part of a premove. Returns False if it is meant for the device.

        `is_pressed_for` says that the autopilot is making the computer's presses.
        """
        view = self._device.view
        if isinstance(action, PointerUp) and self._held:
            self._pointer_up(self._held, action.square, is_pressed_for)
            return True
        if not self._is_open:
            return False
        self._made_in = view.history.ply, view.position
        match action:
            case KeyDown(Key.ESC) if self._squares or self._word:
                self._clear()
            case PointerDown(square) if self._is_free(square, is_pressed_for):
                if self._is_own(square):
                    self._held = square
                elif self._takes_clicks(is_pressed_for):
                    return self._click(square)
                else:
                    return False
            case EnterWord(word) if word.upper() not in view.board:
                self._squares, self._word = (), word
            case EnterWord(word) if self._takes_clicks(is_pressed_for):
                self._type(word)
            case _:
                return False
        return True

    def tick(self) -> None:
        """Play it once the person is to move, and forget it if the game has gone another way."""
        if not (self._made_in and (self._squares or self._word)):
            return
        view, (ply, position) = self._device.view, self._made_in
        is_same_game = view.history.ply >= ply and view.history.positions[ply] is position
        if is_same_game and (view.scene.situation in _COMPUTERS_TURN or view.in_menu):
            return
        squares, word = self._squares, self._word
        self._clear()
        if is_same_game and view.scene.situation is Situation.CHOOSE_PIECE:
            self._play(squares, word)

    def shown_on(self, board: BoardView) -> BoardView:
        """The board with the premove marked, and with the pieces that can make one draggable."""
        if not self._is_open:
            return board
        marks = (Mark(square, MarkKind.PREMOVE) for square in dict.fromkeys(self._squares))
        draggable = board.draggable.union(filter(self._is_own, board.pieces))
        return replace(board, marks=(*board.marks, *marks), draggable=draggable)

    @property
    def _is_open(self) -> bool:
        view, board = self._device.view, self._context.board
        is_waiting = view.scene.situation in _COMPUTERS_TURN and view.human_sides
        return bool(is_waiting and self._context.has_window and not board.senses_pieces)

    @property
    def _moves_are_single_presses(self) -> bool:
        view = self._device.view
        first = next(view.rules.legal_moves(view.position), None)
        return first is not None and len(first.path) == 1

    def _is_own(self, square: Square) -> bool:
        piece = self._device.view.scene.pieces.get(square)
        is_own = piece is not None and piece.side in self._device.view.human_sides
        return is_own and not self._moves_are_single_presses

    def _is_free(self, square: Square, is_pressed_for: bool) -> bool:
        """Whether no prompt is waiting for a person to press this square."""
        scene = self._device.view.scene
        return is_pressed_for or square not in (scene.prompted, *scene.path[-1:])

    def _takes_clicks(self, is_pressed_for: bool) -> bool:
        is_prompting = self._device.view.scene.prompted and not is_pressed_for
        is_begun = len(self._squares) == 1
        return self._context.preferences.marks and (is_begun or not is_prompting)

    def _pointer_up(self, origin: Square, target: Square | None, is_pressed_for: bool) -> None:
        self._held = None
        if target is None:
            return
        if target != origin:
            self._squares, self._word = (origin, target), ""
        elif self._takes_clicks(is_pressed_for):
            self._squares, self._word = () if self._squares == (origin,) else (origin,), ""
        elif origin in self._device.view.board:
            self._device.press(origin)

    def _click(self, square: Square) -> bool:
        """Take a click on a square with no piece of the person's. False if it means nothing."""
        if len(self._squares) == 1:
            self._squares += (square,)
        elif self.is_waiting:
            self._clear()
        elif self._moves_are_single_presses:
            self._squares = square, square
        else:
            return False
        return True

    def _type(self, word: str) -> None:
        """Take a typed square as an origin, as a chain's latest landing, or as a whole move."""
        square = word.upper()
        if self._is_own(square):
            self._squares, self._word = (square,), ""
        elif self._moves_are_single_presses:
            self._squares = square, square
        elif self._squares:
            self._squares = self._squares[0], square
        else:
            self._word = word

    def _play(self, squares: Path, word: str) -> None:
        device, view = self._device, self._device.view
        if word:
            with suppress(InputError):
                move, is_whole = typed_move(view, word)
                if is_whole:
                    device.play(move)
        elif len(squares) == 1:  # Only picked up so far.
            if self._is_own(squares[0]):
                device.press(squares[0])
        elif squares[0] == squares[1]:
            if isinstance(verdict := view.rules.press(view.position, (), squares[0]), Finished):
                device.play(verdict.move)
        elif dragged := move_between(view, squares[0], squares[1]):
            device.play(dragged)

    def _clear(self) -> None:
        self._squares, self._word = (), ""
