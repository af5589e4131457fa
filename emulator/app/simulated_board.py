"""The mouse as a hand at a simulated board, which then takes the place of the big board."""

from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from emulator.app.actions import Action, KeyDown, PointerDown, PointerUp
from emulator.app.components import Component, Context, Page
from emulator.app.move_input import PickPiece
from emulator.app.screen import Block, Button, Buttons, Mark, MarkKind, Paragraph, Style
from emulator.boards.drivers.driver import Sensing
from emulator.boards.simulators.in_process import InProcessBoard
from firmware_sim.core.board import Side, Square
from firmware_sim.core.position import Piece, Pieces
from firmware_sim.core.texts import Text
from firmware_sim.machine.events import Trouble

_CAPTURE_MS = 450
"""How long a captured piece's square stays empty, so that the slowest presence board sees it."""
_OWN_MARKS = (MarkKind.WRONG, MarkKind.CHECK, MarkKind.WINNING)

_HOW_TO_MOVE = Text("The mouse is your hand: move both sides' pieces. Lit squares are marked.")
_HOW_TO_PRESS = Text("The mouse presses the board's squares. Lit squares are marked.")
_DISPLAY = Text("Its display: {text}")
_UNPLUG, _PLUG_IN = Text("Pull the cable"), Text("Plug it in")
_SWITCH_OFF, _SWITCH_ON = Text("Switch it off"), Text("Switch it on")
_SET_UP, _TAKE_OFF = Text("Put the pieces right"), Text("Take this piece off")


class HandAction(Action, Enum):
    UNPLUG = auto()
    PLUG_IN = auto()
    SET_UP = auto()
    TAKE_OFF = auto()


class _Held(NamedTuple):
    origin: Square
    piece: Piece
    target: Square | None = None
    """Where it lands at `due_ms`, once a captured piece has been seen to leave."""
    due_ms: int = 0


class SimulatedHand(Component):
    """Moves a simulator's pieces by mouse. The game learns of that by the board's protocol."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._held: _Held | None = None
        self._has_just_lifted = False
        self._game: object = None

    def do(self, action: Action) -> bool:
        table = self.context.board.simulated
        if table and action is HandAction.PLUG_IN:
            table.plug_in()
            return True
        if table and self.context.board.test:
            return self._do_in_test(table, action)
        if not (table := self._table):
            return False
        match action:
            case HandAction.UNPLUG:
                table.unplug()
            case HandAction.SET_UP:
                self._set_up(table)
            case HandAction.TAKE_OFF:
                self._held = None
            case PointerDown(square) if table.board.sensing is Sensing.PRESSES:
                if table.is_plugged_in:
                    table.press_square(square)
            case PointerDown(square):
                self._touch(table, square)
            case PointerUp(square):
                self._let_go(table, square)
            case PickPiece(piece) if table.board.sensing is Sensing.PIECES:
                return self._promote(table, piece)
            case _:
                return False
        return True

    def tick(self, milliseconds: int) -> None:
        table, view = self.context.board.simulated, self.context.device.view
        problem = view.attempt and view.attempt.problem
        game = table, view.rules.name, view.seed, problem, self.context.board.test is None
        if table and game != self._game:
            self._held = None
            table.set_up(view.rules, {} if self.context.board.test else view.position.pieces)
        self._game = game
        if not (table := self._table):
            return
        if self._held and self._held.target and self.context.now_ms >= self._held.due_ms:
            self._put_down(table, self._held.target)
        is_blind = table.board.sensing is Sensing.PRESENCE
        if is_blind and not self._held and table.board.pieces.keys() == view.position.pieces.keys():
            table.arrange(view.position.pieces)  # Flipping a disc or a promotion changes no sensor.

    @property
    def watched(self) -> object:
        table = self.context.board.simulated
        return table and (self._held, table.board.lights, table.board.text, table.is_plugged_in)

    def added_to(self, page: Page) -> Page:
        """The game's page, with the simulated board's own pieces and lights."""
        if not (table := self._table):
            return page
        view, held, language = self.context.device.view, self._held, self.context.language
        marks = [mark for mark in page.board.marks if mark.kind in _OWN_MARKS]
        lit = table.lights.difference(mark.square for mark in marks) & view.board.points.keys()
        marks += [Mark(square, MarkKind.PROMPT) for square in sorted(lit)]
        board = replace(page.board, marks=tuple(marks), arrows=(), draggable=frozenset())
        if table.board.sensing is not Sensing.PRESSES:
            pieces = {**self._pieces(table), **({held.origin: held.piece} if held else {})}
            lifted = held.origin if held else page.board.lifted if board.promotions else None
            board = replace(board, pieces=pieces, lifted=lifted, draggable=frozenset(pieces))
            board = replace(board, route=(), last_path=())
        offers = []
        if held and not held.target and self._must_go(held):
            offers.append(Button(_TAKE_OFF(language), HandAction.TAKE_OFF))
        if view.notice.trouble in (Trouble.WRONG_SQUARES, Trouble.NEEDS_START_POSITION):
            offers.append(Button(_SET_UP(language), HandAction.SET_UP))
        if not table.is_plugged_in:
            offers.append(self._cable_button(table))
        status, *others = page.panel.above
        return page._replace(
            board=board,
            caption=replace(page.caption, buttons=(*offers, *page.caption.buttons)),
            panel=replace(page.panel, above=(status, *self._blocks(table), *others)),
        )

    @property
    def _table(self) -> InProcessBoard | None:
        """The simulated board, if what is in front is being played on it."""
        context, table = self.context, self.context.board.simulated
        if not (table and context.uses_board) or context.board.is_paused:
            return None
        rules = context.device.view.rules
        is_set_up = table.rules.name == rules.name and table.board.sensing.can_play(rules)
        return table if is_set_up else None

    def _pieces(self, table: InProcessBoard) -> Pieces:
        """The simulated pieces as the game draws them, where a checkers king has its crown."""
        view = self.context.device.view
        letters, known = view.rules.notation.letters, view.position.pieces

        def drawn(square: Square, piece: Piece) -> Piece:
            if not piece.kind and square in known and known[square].side is piece.side:
                return known[square]
            return (
                piece if piece in letters else next(it for it in letters if it.side is piece.side)
            )

        return {at: drawn(at, piece) for at, piece in table.pieces.items() if at in view.board}

    def _blocks(self, table: InProcessBoard) -> list[Block]:
        language = self.context.language
        how = _HOW_TO_PRESS if table.board.sensing is Sensing.PRESSES else _HOW_TO_MOVE
        blocks: list[Block] = [Paragraph(how(language), Style.NOTE)]
        if table.board.text:
            blocks.append(Paragraph(_DISPLAY(language, text=table.board.text), Style.NOTE))
        return [*blocks, *[Buttons((self._cable_button(table),))] * table.is_plugged_in]

    def _cable_button(self, table: InProcessBoard) -> Button:
        off, on = (_SWITCH_OFF, _SWITCH_ON) if table.board.is_wireless else (_UNPLUG, _PLUG_IN)
        label, action = (
            (off, HandAction.UNPLUG) if table.is_plugged_in else (on, HandAction.PLUG_IN)
        )
        return Button(label(self.context.language), action)

    # The hand

    def _touch(self, table: InProcessBoard, square: Square) -> None:
        """Lift a piece, put down the one in hand, or add a new one to an empty square."""
        if self._held and self._held.target:
            self._put_down(table, self._held.target)
        held, there = self._held, self._pieces(table).get(square)
        self._has_just_lifted = False
        if held and not (there and there.side is held.piece.side):
            self._carry(table, square)
        elif there:
            if held:
                self._put_down(table, held.origin)
            table.take(square)
            # A counter that belongs to nobody is never moved, only taken off.
            self._held, self._has_just_lifted = _Held(square, there) if there.side else None, True
        elif piece := self._missing_piece(square):
            table.put(square, piece)

    def _let_go(self, table: InProcessBoard, square: Square | None) -> None:
        """End a drag. A piece that is let go beside the board is taken off."""
        held, was_dragged = self._held, self._has_just_lifted
        self._has_just_lifted = False
        if not (held and was_dragged) or square == held.origin:
            return
        if square is None:
            self._held = None
        elif square in table.pieces and table.pieces[square].side is held.piece.side:
            self._put_down(table, held.origin)
        else:
            self._carry(table, square)

    def _carry(self, table: InProcessBoard, square: Square) -> None:
        assert self._held
        if square in table.pieces:
            table.take(square)
            if table.board.sensing is Sensing.PRESENCE:
                due_ms = self.context.now_ms + _CAPTURE_MS
                self._held = self._held._replace(target=square, due_ms=due_ms)
                return
        self._put_down(table, square)

    def _put_down(self, table: InProcessBoard, square: Square) -> None:
        """Put down the piece in hand.

        The computer's pawn is exchanged for the piece that it has chosen.
        """
        assert self._held
        view, (origin, piece, *_) = self.context.device.view, self._held
        move = view.scene.move
        if move and view.next_position and (move.origin, move.target) == (origin, square):
            piece = view.next_position.pieces.get(square, piece)
        table.put(square, piece)
        self._held = None

    def _promote(self, table: InProcessBoard, piece: Piece) -> bool:
        """Exchange the pawn, on the last rank or in hand. False if no promotion is asked for."""
        scene = self.context.device.view.scene
        if scene.choices and scene.move:
            if self._held and self._held.origin == scene.move.target:
                self._held = None
            table.put(scene.move.target, piece)
        return bool(scene.choices and scene.move)

    def _missing_piece(self, square: Square) -> Piece | None:
        """The piece from the box that a click on this empty square can mean."""
        view = self.context.device.view
        if view.is_setting_up:
            return view.scene.piece
        move = view.scene.move
        if square in view.targets and not view.scene.path:
            return Piece(view.position.turn)
        is_dropped = move and view.next_position and len(move.path) == 1
        wanted = (
            view.next_position.pieces if is_dropped and view.next_position else view.position.pieces
        )
        return wanted.get(square)

    def _must_go(self, held: _Held) -> bool:
        """Whether the piece in hand may have to leave the board, as no player's move can be its."""
        view = self.context.device.view
        return view.is_setting_up or held.piece.side is not view.position.turn

    def _set_up(self, table: InProcessBoard) -> None:
        view = self.context.device.view
        is_learning = view.notice.trouble is Trouble.NEEDS_START_POSITION
        self._held = None
        table.set_up(view.rules, view.start_pieces if is_learning else view.notice.wanted)

    def _do_in_test(self, table: InProcessBoard, action: Action) -> bool:
        """A click presses a square, or moves the one piece there. Keys are the board's own."""
        match action:
            case PointerDown(square) if table.board.sensing is Sensing.PRESSES:
                table.press_square(square)
            case PointerDown(square):
                table.arrange({} if square in table.pieces else {square: Piece(Side.WHITE, "P")})
            case KeyDown(key) if key in table.board.keys:
                table.press_key(key)
            case _:
                return False
        return True
