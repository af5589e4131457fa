"""What the mouse and the keyboard can both do."""

from dataclasses import dataclass, replace
from typing import Any

from emulator.device.device import Device
from emulator.window import plans
from emulator.window.animation import Animation
from emulator.window.autopilot import Autopilot
from emulator.window.board.geometry import angle_for
from emulator.window.commands import Do, EndSetUp, LookAt, OpenRow, SeatAtBottom, Switch, Wish
from emulator.window.documents import Documents
from emulator.window.state import WindowState
from emulator.window.study.study import Study
from firmware_sim.core.board import Side
from firmware_sim.core.errors import IllegalMoveError
from firmware_sim.core.position import Piece
from firmware_sim.machine.events import Key
from firmware_sim.machine.modes.set_up import Command
from firmware_sim.machine.settings import Plan

_KEYS_OF_A_BEGUN_MOVE = Key.E, Key.ESC, Key.UP, Key.DOWN


@dataclass(frozen=True)
class Controls:
    device: Device
    state: WindowState
    animation: Animation
    autopilot: Autopilot
    documents: Documents
    study: Study

    @property
    def hand(self) -> Device | None:
        """The device that takes presses on squares. None while another ply is only looked at."""
        study = self.study
        is_open = study.exercise.takes_moves if study.exercise else not study.is_looking
        return study.shown if is_open else None

    def hold_key(self, key: Key) -> None:
        self.animation.show_key(key)
        study = self.study
        if study.is_looking:
            scene = study.shown.view.scene
            is_for_move = key in _KEYS_OF_A_BEGUN_MOVE and (scene.path or scene.steps)
            if self.hand and is_for_move and (scene.choices or key in (Key.E, Key.ESC)):
                study.shown.press(key.name)
                return
            study.back_to_game()
            if key is not Key.START:  # The key was meant for another position.
                return
        self.autopilot.make_way_for(key)
        self.device.hold(key.name)

    def release_key(self, key: Key) -> None:
        self.device.release(key.name)

    def scroll(self, rows: int) -> None:
        if games := self.state.game_list:
            self.state.game_list = games.scrolled(rows)
        elif rows and not self.state.has_sheet:
            self.obey(Do.NEXT if rows > 0 else Do.PREVIOUS)

    def obey(self, wish: Wish) -> None:
        match wish:
            case Switch():
                name = wish.name.lower()
                self._prefer(**{name: not getattr(self.device.preferences, name)})
            case Do():
                self._do(wish)
            case LookAt(ply):
                self.study.look_at(ply)
            case OpenRow(index) if games := self.state.game_list:
                self.documents.open_listed(games, index)
            case SeatAtBottom(side):
                self._seat_at_bottom(side)
            case Piece():
                self.study.shown.pick(wish)
                self.state.is_stamping = self.device.view.is_setting_up
            case EndSetUp(turn) if held := self.device.view.scene.piece:
                self.device.pick(Piece(turn, held.kind))
                self.device.order(Command.READY)
            case Command():
                self.device.order(wish)
            case Plan():
                self.state.plan = wish

    def _do(self, what: Do) -> None:
        state, device, study = self.state, self.device, self.study
        match what:
            case Do.HELP:
                state.help_open = True
            case Do.PLAN_GAME:
                state.close_sheet()
                state.plan = plans.present_plan(device.view)
            case Do.BEGIN_GAME if state.plan:
                self._begin(state.plan)
            case Do.CLOSE_SHEET:
                state.close_sheet()
            case Do.LIST_RECORDS:
                self.documents.list_records()
            case Do.READ_COMMENT:
                state.message = study.shown.view.comment
            case _ if device.view.is_setting_up:
                pass  # The rest is about a game.
            case Do.UNDO_TURN:
                self._undo_turn()
            case Do.PLAY_FOR_PLACES:
                device.choose("places")
            case Do.FIRST | Do.LAST:
                study.look_at(len(device.view.history.moves) if what is Do.LAST else 0)
            case Do.PREVIOUS | Do.NEXT:
                study.step(forward=what is Do.NEXT)
            case Do.BACK_TO_GAME:
                study.back_to_game()
            case Do.REVIEW:
                self._prefer(panel=True)
                study.review()
            case Do.NEXT_MISTAKE:
                study.next_mistake()
            case Do.SHOW_ANSWER if study.exercise:
                study.exercise.give_up()
            case Do.TRY_AGAIN:
                study.try_again()
            case Do.BACK_TO_REVIEW:
                study.back_to_review()
            case Do.KEEP_MOVE:
                study.coach.dismiss()

    def _begin(self, plan: Plan) -> None:
        self.state.close_sheet()
        self.device.begin(plan)
        self._seat_at_bottom(next(iter(self.device.view.human_sides), plan.rules.sides[0]))

    def _undo_turn(self) -> None:
        self.study.back_to_game()
        try:
            self.device.undo_turn()
        except IllegalMoveError as error:
            clause = error.cause(self.device.view.settings.language)
            self.state.message = f"{clause[0].upper()}{clause[1:]}."

    def _seat_at_bottom(self, side: Side) -> None:
        """A half turn is the device's own, so its display follows. Others are the window's."""
        angle = angle_for(self.device.view.history.original.rules, side)
        self._prefer(bottom=side if angle % 180 else None)
        for device in {self.device, self.study.shown}:
            device.change_setting("turned", angle == 180)

    def _prefer(self, **changes: Any) -> None:
        for device in {self.device, self.study.shown}:
            device.preferences = replace(device.preferences, **changes)
