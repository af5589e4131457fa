"""Playing the game on the real device. It is in front whenever no other activity is."""

from dataclasses import replace
from enum import Enum, auto

from emulator.app.actions import Action, Command, KeyDown, KeyUp, PointerUp
from emulator.app.activities.coach import UNDO, Coach
from emulator.app.activities.hint import HINT, Hint
from emulator.app.autopilot import Autopilot
from emulator.app.board_view import board_view, style_of
from emulator.app.buttons import CLOSE
from emulator.app.captions import device_caption
from emulator.app.components import Activity, Context, Page
from emulator.app.game_end import GameEnd
from emulator.app.move_input import EndSetUp, MoveInput, PickPiece
from emulator.app.panel import (
    comment_blocks,
    listed_moves,
    opening_blocks,
    player_rows,
    step_buttons,
)
from emulator.app.premove import Premove
from emulator.app.rating_notes import next_level, practice_note
from emulator.app.screen import Button, Buttons, Caption, Icon, Panel, Paragraph, Style
from emulator.app.sheets.new_game import same_again
from emulator.device.view import View
from emulator.progress.lessons import taught_as
from firmware_sim.core.errors import IllegalMoveError
from firmware_sim.core.position import Piece
from firmware_sim.core.texts import COLOURS, Text
from firmware_sim.machine.modes.set_up import SetUpCommand
from firmware_sim.machine.scorecard import Practice

_CANNOT_UNDO = Text("Cannot undo: {reason}.")
_PLAY_AGAIN, _FOR_PLACES = Text("Play again"), Text("Play on for places")
_NEXT_LEVEL = Text("Try level {level}")
_NEW_HERE = Text("New to this? First lessons")
_PREMOVE = Text("Your move will follow, if it is legal then. ESC cancels it.")

_SET_UP = Text("Set-up")
_PICK = Text("Pick a piece, then click squares.")
_STAMPING = Text("Click a square to put this piece on it, and again to take it off.")
_READY = Text("Play: {colour} to move")
_SET_UP_COMMANDS = {SetUpCommand.CLEAR: Text("Clear the board"), SetUpCommand.LEAVE: Text("Cancel")}


class AfterGame(Action, Enum):
    """The buttons of the banner."""

    PLAY_AGAIN = auto()
    NEXT_LEVEL = auto()
    PLAY_FOR_PLACES = auto()
    CLOSE_BANNER = auto()


class Play(Activity):
    """Makes moves on the device, with premoves, the coach, hints and the closing banner.

    The game goes on behind another activity, but takes actions only while it is in front.
    """

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._input = MoveInput(context, context.device)
        self._premove = Premove(context)
        self._autopilot = Autopilot(context)
        self._coach = Coach(context)
        self._hint = Hint(context)
        self._end = GameEnd(context)

    def do(self, action: Action) -> bool:
        if not self.is_in_front:
            return isinstance(action, KeyUp | PointerUp) and self._input.do(action)
        match action:
            case Command.UNDO if not self.device.view.is_setting_up:
                self._undo()
            case Command.RESIGN:
                self.device.choose("resign")
            case Command.OFFER_DRAW:
                self.device.choose("draw")
            case AfterGame.PLAY_AGAIN:
                self.device.begin(same_again(self.device.view))
            case AfterGame.NEXT_LEVEL if level := next_level(self.context):
                self.device.begin(replace(same_again(self.device.view), level=level))
            case AfterGame.PLAY_FOR_PLACES:
                self.device.choose("places")
            case AfterGame.CLOSE_BANNER:
                self._end.dismiss()
            case _:
                return self._coach.do(action) or self._hint.do(action) or self._enter(action)
        return True

    def tick(self, milliseconds: int) -> None:
        self._coach.tick(milliseconds)
        self._hint.tick(milliseconds)
        if not (self.context.dialogs or self._coach.holds_up_play):
            self._autopilot.tick(milliseconds)
            self._premove.tick()
        self._end.tick()

    @property
    def watched(self) -> object:
        return self._hint.watched

    @property
    def is_busy(self) -> bool:
        return self._coach.is_busy or self._hint.is_busy

    @property
    def compile_progress(self) -> float | None:
        return self._hint.compile_progress

    def close(self) -> None:
        self._coach.close()
        self._hint.close()

    def page(self) -> Page:
        context, view, language = self.context, self.device.view, self.context.language
        board = self._premove.shown_on(board_view(view, context.preferences))
        if view.is_setting_up:
            return Page(board, self._caption(), _set_up_panel(view))
        game, clue = view.history, self._hint.clue
        arrows = (*board.arrows, *self._coach.arrows, *(clue.arrows if clue else ()))
        offers = [button for activity in context.activities for button in activity.offers()]
        has_moved = any(each.turn in view.human_sides for each in game.positions[: game.ply])
        panel = Panel(
            player_rows(context, view),
            above=opening_blocks(view),
            moves=listed_moves(game, (game.noted_ply,), language),
            below=(*comment_blocks(view), *self._practice_blocks()),
            steps=step_buttons(bool(game.last_move), bool(game.next_move), language),
            buttons=(
                Button(UNDO(language), Command.UNDO if has_moved else None),
                Button(HINT(language), Command.HINT if self._hint.is_possible else None),
                *offers,
            ),
        )
        for_places = [Button(_FOR_PLACES(language), AfterGame.PLAY_FOR_PLACES)]
        level = next_level(context)
        harder = [Button(_NEXT_LEVEL(language, level=level), AfterGame.NEXT_LEVEL, True)]
        banner = self._end.banner(
            (
                *(harder if level else ()),
                Button(_PLAY_AGAIN(language), AfterGame.PLAY_AGAIN, is_selected=not level),
                *(for_places if view.can_play_for_places else ()),
                *(offer for offer in offers if offer.action is Command.REVIEW),
                Button(CLOSE(language), AfterGame.CLOSE_BANNER, icon=Icon.CLOSE),
            )
        )
        caption = self._coach.caption() or self._hint.caption() or self._caption()
        return Page(replace(board, arrows=arrows), caption, panel, banner)

    def _practice_blocks(self) -> tuple[Paragraph, ...]:
        """The note that help has made the game practice.

        A game that could never be rated says so only at its end.
        """
        is_ratable = self.device.view.scorecard.practice is not Practice.NOT_NEW
        note = practice_note(self.context) if is_ratable and not self._end.is_shown else ""
        return (Paragraph(note, Style.NOTE),) if note else ()

    def _enter(self, action: Action) -> bool:
        """Take a click or a key as a premove, or as presses. Returns False if it is neither."""
        if self._input.is_double_click(action):
            return True
        if self._premove.do(action, is_pressed_for=self._autopilot.is_active):
            return True
        if isinstance(action, KeyDown):
            self._autopilot.make_way_for(action.key)
        return self._input.do(action)

    def _undo(self) -> None:
        try:
            self.device.undo_turn()
        except IllegalMoveError as error:
            self.context.say(_CANNOT_UNDO.given(reason=error.cause))

    def _caption(self) -> Caption:
        view = self.device.view
        if self._input.is_stamping and not (view.refusal or view.scene.subject):
            return Caption(_STAMPING(view.settings.language))
        caption = device_caption(
            view,
            self._autopilot.hands,
            postscript=_PREMOVE if self._premove.is_waiting else None,
            tells_result=not self._end.is_shown,
        )
        return replace(caption, buttons=self._welcome())

    def _welcome(self) -> tuple[Button, ...]:
        """A button for the lessons, before the first move of somebody who is new to the game."""
        context, view = self.context, self.device.view
        is_unplayed = view.is_entering and not (view.history.moves or view.scorecard.practice)
        if not (context.has_window and is_unplayed):
            return ()
        if context.profile(view.game).games or context.profile(taught_as(view.game)).lessons:
            return ()
        return (Button(_NEW_HERE(context.language), Command.FIRST_LESSON),)


def _set_up_panel(view: View) -> Panel:
    """A tray with every piece that the game has, and the ways to finish."""
    rules, held, language = view.rules, view.scene.piece, view.settings.language
    names = style_of(rules, language).piece_names
    tray = (
        Button(
            names[piece.kind],
            PickPiece(piece),
            bool(held and held == Piece(piece.side or held.side, piece.kind)),
            side=piece.side,
            piece=piece,
        )
        for piece in rules.notation.letters
    )
    ready = (
        Button(
            _READY(language, colour=COLOURS[side]),
            EndSetUp(SetUpCommand.READY, held and Piece(side, held.kind)),
            is_selected=True,
        )
        for side in rules.sides
    )
    others = (Button(label(language), EndSetUp(each)) for each, label in _SET_UP_COMMANDS.items())
    heading = Paragraph(_SET_UP(language), Style.HEADING), Paragraph(_PICK(language), Style.NOTE)
    return Panel(above=(*heading, Buttons(tuple(tray))), buttons=(*ready, *others))
