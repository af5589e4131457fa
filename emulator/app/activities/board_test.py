"""The board test: the big board shows the sensors, and the panel the findings and the traffic."""

from dataclasses import dataclass, replace
from functools import cache

from emulator.app.actions import Action, Command
from emulator.app.board_view import style_of
from emulator.app.buttons import back_button
from emulator.app.components import Activity, Page
from emulator.app.screen import (
    Block,
    BoardStyle,
    BoardView,
    Button,
    Caption,
    Mark,
    MarkKind,
    Panel,
    Paragraph,
    Style,
)
from emulator.app.sheets.boards import BoardAction, status_of
from emulator.boards.board_test import BoardTest
from firmware_sim.core.board import Side
from firmware_sim.core.position import Piece
from firmware_sim.core.texts import Language, Text
from firmware_sim.games import rules_named

_TRAFFIC_LINES = 10
_TRAFFIC_WIDTH = 28

_TITLE, _TRAFFIC = Text("Board test"), Text("Traffic: < from the board, > to it")
_SKIP, _IS_EMPTY = Text("Nothing happens"), Text("The board is empty")
_AGAIN = Text("Test again")


@dataclass(frozen=True)
class Skip(Action):
    pass


class BoardTestActivity(Activity):
    holds_clocks = True

    def do(self, action: Action) -> bool:
        board = self.context.board
        match action:
            case BoardAction.TEST if board.link:
                self.context.close_sheets()
                self.context.show(self)
                board.start_test()
            case Skip() if board.test:
                board.test.skip()
            case Command.BACK_TO_GAME if self.is_in_front:
                self.context.back_to_game()
            case _:
                return False
        return True

    def tick(self, milliseconds: int) -> None:
        if self.is_in_front and not self.context.board.test:  # The board has been changed.
            self.context.back_to_game()

    @property
    def watched(self) -> object:
        test = self.context.board.test
        return test and (test.instruction, test.active_squares, test.findings, test.traffic.count)

    def leave(self) -> None:
        self.context.board.end_test()

    def page(self) -> Page:
        test, language = self.context.board.test, self.context.language
        assert test
        style = _plain_board(language)
        board = BoardView(
            style,
            {square: Piece(Side.BLACK) for square in test.active_squares if square in style.board},
            marks=(Mark(test.asked, MarkKind.PROMPT),) if isinstance(test.asked, str) else (),
            names_squares=True,
        )
        return Page(board, self._caption(test), self._panel(test))

    def _caption(self, test: BoardTest) -> Caption:
        language = self.context.language
        buttons = [back_button(language, is_selected=test.is_over)]
        if test.can_skip:
            buttons.insert(0, Button((_SKIP if test.asked else _IS_EMPTY)(language), Skip()))
        elif test.is_over:
            buttons.insert(0, Button(_AGAIN(language), BoardAction.TEST))
        texts = (test.instruction, *test.findings[: test.is_over])
        words = " ".join(text(language) for text in texts)
        return Caption(words, is_warning=test.is_over and bool(test.faults), buttons=tuple(buttons))

    def _panel(self, test: BoardTest) -> Panel:
        language = self.context.language
        lines = (line[:_TRAFFIC_WIDTH] for line in list(test.traffic.lines)[-_TRAFFIC_LINES:])
        blocks: tuple[Block, ...] = (
            Paragraph(_TITLE(language), Style.HEADING),
            Paragraph(status_of(self.context.board)(language), Style.NOTE),
            *(Paragraph(fault(language), Style.WARNING) for fault in test.faults),
            Paragraph(_TRAFFIC(language), Style.NOTE),
            Paragraph("\n".join(lines), Style.CODE),
        )
        return Panel(above=blocks)


@cache
def _plain_board(language: Language) -> BoardStyle:
    """Halma's 8×8 squares without its homes."""
    style = style_of(rules_named("halma"), language)
    return replace(style, look=replace(style.look, homes={}, goals={}))
