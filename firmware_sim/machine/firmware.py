"""The state machine: events in, effects out."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from typing import Any

from firmware_sim.core.board import Side
from firmware_sim.core.game import Game
from firmware_sim.core.position import Move, without
from firmware_sim.core.rules import Rules
from firmware_sim.core.texts import LINE_LENGTH, Text
from firmware_sim.core.time_control import TimeControl
from firmware_sim.machine.effects import Effect, Host, SearchOrder, Tone
from firmware_sim.machine.events import (
    Arranged,
    Event,
    Key,
    MoveFound,
    MoveWithdrawn,
    Notice,
    Press,
    Rearrangement,
    StartSetUp,
    TakenBack,
    TimePassed,
)
from firmware_sim.machine.modes.entering import Entering
from firmware_sim.machine.modes.menu import Menu
from firmware_sim.machine.modes.menu_choices import change_setting
from firmware_sim.machine.modes.mode import Cue, Mode
from firmware_sim.machine.modes.prompt import Prompt, Purpose
from firmware_sim.machine.modes.set_up import SetUp
from firmware_sim.machine.modes.thinking import Searching, Thinking
from firmware_sim.machine.scene import Scene
from firmware_sim.machine.scorecard import Practice
from firmware_sim.machine.session import Session
from firmware_sim.machine.settings import Plan
from firmware_sim.machine.solving import SOLVING, session_for
from firmware_sim.machine.texts import TROUBLES, Remark
from firmware_sim.machine.transitions import TRANSITIONS, next_turn
from firmware_sim.teaching.problems import Course

_NO_MORE = Text("NO MORE")


class Firmware:
    """The session and the present mode, with one way in for events.

    A problem is posed in a session of its own, while the game's session and mode wait.
    """

    def __init__(self, session: Session, mode: Mode | None = None) -> None:
        self.session = session
        self.mode = mode or next_turn(session)
        self.notice = Notice()
        self.last_press: Press | None = None
        self._are_clocks_held = False
        self._waiting: tuple[Session, Mode] | None = None

    @property
    def in_game(self) -> tuple[Session, Mode]:
        """The session and the mode of the game in progress, also while that waits."""
        return self._waiting or (self.session, self.mode)

    def connect(self, host: Host) -> None:
        """Take answers from this host from now on. With the level Auto, that may set the level."""
        session, level = self.session, self.session.settings.level
        session.host = host
        if session.is_unplayed and not isinstance(self.mode, Prompt):
            session.follow_rating()
        if session.settings.level != level:
            self.think_afresh()

    def hold_clocks(self, held: bool) -> None:
        """Stop the clocks or let them run, for a front end that covers the board for a while."""
        self._are_clocks_held = held

    def handle(self, event: Event) -> None:
        match event:
            case str() | Key():
                self._on_press(event)
            case MoveFound():
                self._on_move_found(event)
            case MoveWithdrawn() | TakenBack() | StartSetUp() | Arranged():
                self._rearrange(event)
            case TimePassed(milliseconds):
                self._charge(milliseconds)
            case Notice():
                self.notice = event
        # A decision that came while the menu was open has waited for it to close.
        search = self.session.search
        if search and search.decided and isinstance(self.mode, Searching):
            self._follow(Cue.DECIDED)

    @property
    def running_clock(self) -> Side | None:
        """The side whose time is running.

        A player's runs until their own move is complete. None runs in the menu, during the other
        prompts, or while a physical board is in trouble.
        """
        session, mode, game = self.session, self.mode, self.session.game
        if not session.clocks or self.notice.trouble or self._are_clocks_held:
            return None
        if isinstance(mode, Thinking):
            return game.position.turn
        if isinstance(mode, Prompt) and mode.purpose is not Purpose.OWN_MOVE:
            return None
        if Cue.FLAG_FELL not in self._exits or game.position.turn not in session.human_sides:
            return None
        # A fallen flag would cut off a finished game that is only being stepped through.
        is_review = game.next_move and game.outcome_at_the_end()
        return None if is_review else game.position.turn

    def take_effects(self) -> list[Effect]:
        """Return what the hardware has to do. The host calls this after every change."""
        self._share_settings()
        self.session.update_unplayed_game()
        effects, self.session.effects = self.session.effects, []
        if self.session.settings.sound:
            return effects
        return [effect for effect in effects if not isinstance(effect, Tone)]

    def pose(self, course: Course) -> None:
        """Pose the course's next problem. After its last one, the game comes back."""
        problem = course.next()
        if isinstance(self.mode, Menu):
            self.mode = self.mode.interrupted
        if problem is None:
            self.back_to_game()
            self.session.remark = Remark(_NO_MORE, course.farewell)
            return
        self._share_settings()
        self._waiting = self.in_game
        self.session.effects.append(SearchOrder.ABANDON)
        self.session, self.mode = session_for(course, problem, self.session), Entering()

    def back_to_game(self) -> None:
        """Put away the problem, if one is posed. A search of the game starts again."""
        if not self._waiting:
            return
        self._share_settings()
        left, (session, self.mode), self._waiting = self.session, self._waiting, None
        left.abandon_search()
        session.effects, session.searches, self.session = left.effects, left.searches, session
        if isinstance(self.mode, Thinking) and session.search:
            session.start_search(session.search.level)
        elif isinstance(self.mode, Searching):
            self.mode = next_turn(session)

    def new_game(self, rules: Rules) -> None:
        self.back_to_game()
        self.session.new_game(rules)
        self.mode = next_turn(self.session)

    def begin(self, plan: Plan) -> None:
        """Start a new game with all the choices of a plan."""
        self.back_to_game()
        session = self.session
        session.choose_control(plan.rules.name, plan.clock)
        session.settings = replace(session.settings, level=plan.level, is_auto=plan.is_auto)
        session.new_game(plan.rules)
        session.seat(plan.humans)
        session.refusal = session.remark = None
        self.mode = next_turn(session)

    def go_on_from(self, game: Game) -> None:
        """Take up this game where its board stands.

        A finished game gets back the people who played it. Otherwise the same people go on, and
        a lone one takes the side to move.
        """
        self.back_to_game()
        humans: Collection[Side] = self.session.human_sides
        self.replace_game(game, paused=True)
        if game.outcome() and not game.recorded_plies and game.players:
            humans = [side for side, player in game.players.items() if player.level is None]
        keeps_seats = len(humans) > 1 or game.outcome()
        self.session.seat(humans if keeps_seats else [game.position.turn])

    def replace_game(self, game: Game, *, paused: bool) -> None:
        self.back_to_game()
        self.session.replace_game(game, paused=paused)
        self.session.refusal = self.session.remark = None
        self.mode = next_turn(self.session)

    def revise(self, game: Game) -> None:
        """Take a copy of the game with other annotations, or with a variation as its main line."""
        self.back_to_game()
        is_other_line = game.moves != self.session.game.moves
        self.session.revise(game)
        if is_other_line:
            self.mode = next_turn(self.session)

    def think_afresh(self) -> None:
        """Have a search for the computer's move start again, with the present level and seed."""
        behind = self.mode.interrupted if isinstance(self.mode, Menu) else self.mode
        if isinstance(behind, Thinking):
            self.session.start_search(self.session.settings.level)

    def set_clocks(self, control: TimeControl | None) -> None:
        before = self.session.clocks
        self.session.set_clocks(control)
        if self.session.clocks is not before:
            if isinstance(self.mode, Menu):  # Its open list may no longer be the same.
                self._follow(Cue.START)
            self.think_afresh()

    def remark(self, remark: Remark | None) -> None:
        """Show a remark from outside until the next press, or take it away. A warning buzzes."""
        if not isinstance(self.mode, Menu | SetUp):
            self.session.remark = remark
            self.session.effects += [Tone.ERROR] if remark and remark.is_warning else []

    def show_hint(self, move: Move) -> None:
        """Show a legal move as HINT would, if a player is to enter one."""
        if isinstance(self.mode, Entering):
            self.session.count_as_practice(Practice.HINT)
            self.mode = Entering(shown=move, shown_as_hint=True)

    def pause(self) -> None:
        self.session.paused = True
        self.mode = next_turn(self.session)

    def change_setting(self, name: str, value: Any) -> None:
        """Do what choosing this in the menu does, from whichever mode."""
        if name == "humans":
            self.back_to_game()
        if change_setting(self.session, name, value) is Cue.TURN_CHANGED:
            if not isinstance(self.mode, Menu):
                self._follow(Cue.START)
            self._follow(Cue.TURN_CHANGED)

    def scene(self) -> Scene:
        """What the LCD shows: the mode's scene, under any remark or trouble with a board."""
        scene = self.mode.scene(self.session)
        remark = self.session.remark
        if remark and remark.is_warning:
            scene = replace(scene, route=(), move=None, steps=(), blinking_span=(0, 0), frames=())
        if remark and not scene.blinking:
            scene = replace(scene, text=remark.line(self.session.settings.language))
        if self.notice.trouble is None or isinstance(self.mode, Menu):
            return scene
        text = TROUBLES[self.notice.trouble](self.session.settings.language)
        for square in self.notice.squares:
            if len(text) + len(square) < LINE_LENGTH:
                text += f" {square}"
        frames = (scene.pieces, without(scene.pieces, *self.notice.squares))
        return replace(scene, text=text, blinking_span=(0, 0), steps=(), frames=frames)

    def _on_press(self, press: Press) -> None:
        session = self.session
        spare_press, session.spare_press = session.spare_press, None
        warning = session.remark if session.remark and session.remark.is_warning else None
        session.refusal = session.remark = None
        self.last_press = press
        if press == spare_press:
            session.remark = warning
            return
        if warning and press in (Key.E, Key.ESC):
            session.effects.append(Tone.KEY)
            return
        earlier_effects = len(session.effects)
        self._dispatch(press)
        while key := session.relayed_key:
            session.relayed_key = None
            self._dispatch(key)
        session.effects.insert(earlier_effects, Tone.ERROR if session.refusal else Tone.KEY)

    def _dispatch(self, press: Press) -> None:
        if press is Key.START:
            self._follow(Cue.START)
        elif isinstance(press, Key):
            self._follow(self.mode.on_key(self.session, press))
        else:
            self._follow(self.mode.on_square(self.session, press))

    def _follow(self, answer: Mode | Cue) -> None:
        """Go to the mode that has been given, or to the one to which its cue leads."""
        session = self.session
        match answer:
            case Cue.POSE if session.relayed_course:
                self.pose(session.relayed_course)
            case Cue.NEXT_PROBLEM if session.attempt:
                self.pose(session.attempt.course)
            case Cue.BACK_TO_GAME:
                self.back_to_game()
            case Cue():
                self.mode = self._exits[answer](session, self.mode)
            case _:
                self.mode = answer

    @property
    def _exits(self) -> Mapping[Cue, Callable[[Session, Any], Mode]]:
        """The transitions from the present mode, by their cues."""
        return (SOLVING if self.session.attempt else TRANSITIONS)[type(self.mode)]

    def _share_settings(self) -> None:
        """Hand what is chosen during a problem to the waiting game, but for who sits where."""
        if self._waiting:
            session, own = self._waiting[0], self._waiting[0].settings
            session.settings = replace(self.session.settings, humans=own.humans, turned=own.turned)

    def _on_move_found(self, found: MoveFound) -> None:
        search = self.session.search
        if search and search.search_id == found.search_id:
            search.move, search.decided, search.score = found.move, found.decided, found.score
            search.line = found.line
            if found.decided:
                self.session.refusal = None  # "Wait" is no longer the advice to give.

    def _charge(self, milliseconds: int) -> None:
        session, side = self.session, self.running_clock
        if not (side and session.clocks):
            return
        left = session.clocks.left
        left[side] = max(0, left[side] - milliseconds)
        if left[side]:
            return
        if isinstance(self.mode, Thinking):  # However slow the host is, the computer is in time.
            left[side] = 1
            session.effects.append(SearchOrder.DECIDE_NOW)
        else:
            session.refusal = session.remark = session.spare_press = None
            session.declare(session.game.fallen_flag())
            self._follow(Cue.FLAG_FELL)

    def _rearrange(self, event: Rearrangement) -> None:
        session = self.session
        session.refusal = session.remark = session.spare_press = None
        if isinstance(self.mode, SetUp) and isinstance(event, Arranged):
            self.mode = self.mode.with_pieces(event.pieces)
        elif Cue.REARRANGED in self._exits:
            match event:
                case MoveWithdrawn() if session.amendable:
                    session.withdraw()
                case TakenBack(ply):
                    session.take_back_to(ply)
                case StartSetUp() if not session.attempt:
                    session.begin_again()
                case _:
                    return
            self._follow(Cue.REARRANGED)
        if not isinstance(event, MoveWithdrawn):
            session.effects.append(Tone.KEY)
