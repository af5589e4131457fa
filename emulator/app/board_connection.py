"""The physical board as the application sees it: its actions, and what the screen says of it."""

from dataclasses import replace

from emulator.app.actions import Action, Command
from emulator.app.components import Component, Context, Page, as_sentence
from emulator.app.screen import Caption, Paragraph, Style
from emulator.app.sheets.boards import BoardAction, BoardsDialog, pause_button, status_of
from emulator.app.simulated_board import SimulatedHand
from emulator.boards.connection import SERVICE_INTERVAL
from emulator.boards.link import BoardLink
from firmware_sim.core.texts import Text
from firmware_sim.machine.events import Trouble

_IDLE_INTERVAL = 0.1
_OBSTACLES = (Trouble.BOARD_GONE, Trouble.BOARD_SILENT, Trouble.GAME_UNFIT)


class BoardConnection(Component):
    """Services `Context.board` at every tick."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._hand = SimulatedHand(context)
        self._is_sheet_wanted = False
        self._told: Text | None = None
        context.device.on_board_menu = self._want_sheet

    def do(self, action: Action) -> bool:
        match action:
            case Command.BOARDS:
                self._want_sheet()
            case BoardAction.PAUSE | BoardAction.RESUME:
                self.context.close_sheets()
                self.context.board.pause(action is BoardAction.PAUSE)
            case _:
                return self._hand.do(action)
        return True

    def tick(self, milliseconds: int) -> None:
        context = self.context
        self._hand.tick(milliseconds)
        context.board.service()
        if self._is_sheet_wanted:
            self._is_sheet_wanted = False
            context.open(BoardsDialog(context))
        problem = _problem_of(context.board.link)
        if problem != self._told and problem and not (context.dialogs or self._is_in_the_way):
            context.say(problem)
        self._told = problem

    @property
    def watched(self) -> object:
        board = self.context.board
        if board.link is None:
            return None
        return status_of(board), _problem_of(board.link), board.is_in_use, self._hand.watched

    @property
    def tick_interval(self) -> float:
        """The most seconds that may pass between two ticks."""
        link = self.context.board.link
        return SERVICE_INTERVAL if link and link.is_up else _IDLE_INTERVAL

    def close(self) -> None:
        self.context.device.on_board_menu = None

    def added_to(self, page: Page) -> Page:
        """The game's page with the board's state and buttons."""
        context, language = self.context, self.context.language
        board, caption = context.board, page.caption
        if board.link is None or not context.uses_board:
            return page
        problem = _problem_of(board.link)
        if self._is_in_the_way and problem:
            caption = Caption(as_sentence(problem(language)), is_warning=True)
        switch = (pause_button(board, language),)
        is_urgent = self._is_in_the_way or board.is_paused
        if is_urgent:
            caption = replace(caption, buttons=(*caption.buttons, *switch))
        status = Paragraph(status_of(board)(language), Style.NOTE, Command.BOARDS)
        panel = replace(
            page.panel,
            above=(status, *page.panel.above),
            buttons=(*page.panel.buttons, *switch * board.is_in_use),
        )
        return self._hand.added_to(page._replace(caption=caption, panel=panel))

    @property
    def _is_in_the_way(self) -> bool:
        """Whether the LCD says that the board cannot be used."""
        return self.context.device.view.notice.trouble in _OBSTACLES

    def _want_sheet(self) -> None:
        """Open it at the next tick, since the board's own keys may be working the menu."""
        self._is_sheet_wanted = True


def _problem_of(link: BoardLink | None) -> Text | None:
    if link is None:
        return None
    return link.driver.advice if link.driver else link.problem
