"""Looking through the game, with or without the engine's judgement of each move.

Positions are shown on a replica of the device, so looking changes nothing.
"""

from dataclasses import replace
from enum import Enum, auto
from functools import partial

from emulator.app.actions import (
    Action,
    Command,
    EnterWord,
    GoToPly,
    KeyDown,
    KeyUp,
    PointerDown,
    Press,
)
from emulator.app.activities.exercise import Exercise, Stage
from emulator.app.activities.explanation import (
    SHOW_WHY,
    Refutation,
    RefutationCommand,
    screen_arrows,
)
from emulator.app.activities.game_review import ChooseSides, GameReview
from emulator.app.activities.hint import HINT
from emulator.app.activities.review_texts import (
    exercise_arrows,
    exercise_text,
    verdict_text,
)
from emulator.app.board_view import board_view
from emulator.app.buttons import (
    BACK_TO_GAME,
)
from emulator.app.captions import device_caption
from emulator.app.components import Activity, Context, Page
from emulator.app.move_input import key_of
from emulator.app.panel import comment_blocks, listed_moves, player_rows, step_buttons
from emulator.app.screen import (
    Arrow,
    Button,
    Caption,
    Panel,
)
from emulator.device.device import Device
from emulator.review.judging import Judgement
from firmware_sim.core.game import Game
from firmware_sim.core.position import Position
from firmware_sim.core.texts import COLOURS, Text
from firmware_sim.machine.events import Key

_REVIEW, _NEXT_MISTAKE = Text("Review"), Text("Next mistake")
_SHOW_ANSWER, _TRY_AGAIN = Text("Show it"), Text("Try again from here")
_BACK_TO_REVIEW = Text("Back to review")

_LOOKING = Text("You are looking at move {number}, with {colour} to move. The game stays as it is.")


class ReviewCommand(Action, Enum):
    SHOW_ANSWER = auto()
    TRY_AGAIN = auto()
    BACK_TO_REVIEW = auto()


class ReviewActivity(Activity):
    """Shows one ply of the game, an exercise on a mistake, or the refutation of a move."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._shown: tuple[int, Position] | None = None
        """The ply on show, with the game's position there, while this is in front."""
        self._replica: Device | None = None
        self._exercise: Exercise | None = None
        self._refutation: Refutation | None = None
        self._review = GameReview(context)
        self._retried_ply: int | None = None

    @property
    def device(self) -> Device:
        inner = self._refutation or self._exercise
        return inner.device if inner else self._replica or self.context.device

    def offers(self) -> tuple[Button, ...]:
        language = self.context.language
        if self._can_go_back and not self.context.device.view.outcome:
            return (Button(_BACK_TO_REVIEW(language), ReviewCommand.BACK_TO_REVIEW),)
        return (Button(_REVIEW(language), Command.REVIEW if self._game.moves else None),)

    def leave(self) -> None:
        self._shown = self._replica = self._exercise = self._refutation = None

    def close(self) -> None:
        self._review.close()
        self._retried_ply = None

    # Actions

    def do(self, action: Action) -> bool:
        if not (self.is_in_front or self.context.is_playing):
            return False
        if self.context.device.view.is_setting_up:
            return False
        if self._refutation and self._do_in_refutation(self._refutation, action):
            return True
        match action:
            case GoToPly(ply):
                self._look_at(ply)
            case Command.FIRST | Command.LAST:
                self._look_at(len(self._game.moves) if action is Command.LAST else 0)
            case Command.PREVIOUS | Command.NEXT:
                game = self._game.copy_at(self._shown[0] if self._shown else self._game.ply)
                (game.replay if action is Command.NEXT else game.take_back)()
                self._look_at(game.ply)
            case Command.REVIEW:
                self._review_or_go_on()
            case ReviewCommand.BACK_TO_REVIEW:
                self._back_to_review()
            case _:
                return self.is_in_front and self._do_in_front(action)
        return True

    def _do_in_refutation(self, refutation: Refutation, action: Action) -> bool:
        """Step through a refutation. Any press closes it, and does nothing else."""
        if action is RefutationCommand.CLOSE or isinstance(
            action, KeyDown | PointerDown | Press | EnterWord
        ):
            self._refutation = None
            return True
        return refutation.do(action)

    def _do_in_front(self, action: Action) -> bool:
        exercise = self._exercise
        match action:
            case ChooseSides(sides):
                self._review.sides = sides
            case ReviewCommand.SHOW_ANSWER if exercise:
                exercise.give_up()
            case Command.HINT | KeyDown(Key.HINT) if exercise and exercise.takes_moves:
                exercise.hint()
            case RefutationCommand.SHOW if refuted := self._refuted():
                first, is_secret = refuted.reasons[0], exercise and exercise.takes_moves
                reason = (is_secret and first.discreet) or first.text
                self._refutation = Refutation(
                    self.context, refuted.rules, refuted.before, refuted.played.moves, reason
                )
            case ReviewCommand.TRY_AGAIN:
                self._try_again()
            case KeyDown() | Press() if self._is_for_begun_move(action) and exercise:
                exercise.input.do(action)
            case KeyDown() | Press() if key_of(action):
                self.context.back_to_game()
                return key_of(action) is not Key.START  # Others were meant for another position.
            case KeyUp():
                if exercise:
                    exercise.input.do(action)
                return False  # The key may be down on the real device.
            case _ if exercise and exercise.takes_moves and exercise.input.do(action):
                pass
            case PointerDown() if exercise:
                pass
            case PointerDown(square) if self.device.view.begins_move(square):
                return False  # The analysis board takes it.
            case Press() | EnterWord() if not exercise:
                return False
            case Command.BACK_TO_GAME | PointerDown():
                self.context.back_to_game()
            case Command.UNDO | Command.RESIGN | Command.OFFER_DRAW | Press() | EnterWord():
                self.context.back_to_game()
                return False
            case _:
                return False
        return True

    def _is_for_begun_move(self, action: Action) -> bool:
        """Whether it is a key that ends, cancels or changes the move in an exercise."""
        scene, key = self.device.view.scene, key_of(action)
        keys = (Key.E, Key.ESC, Key.UP, Key.DOWN) if scene.choices else (Key.E, Key.ESC)
        return key in keys and bool(scene.path or scene.steps)

    def _look_at(self, ply: int) -> None:
        game = self._game
        ply = min(ply, len(game.moves))
        while ply < len(game.moves) and not game.moves[ply].path:
            ply += 1  # Nobody is to move before a pass.
        if ply == game.ply and not (self.is_in_front and self._review.is_of_this_game):
            self.context.back_to_game()
        else:
            self._show(ply)

    def _show(self, ply: int) -> None:
        self.context.show(self)
        self._shown = ply, self._game.positions[ply]
        self._replica = self.context.device.replica(ply)
        self._exercise = self._refutation = None

    def _review_or_go_on(self) -> None:
        view, game = self.context.device.view, self._game
        if self.is_in_front and self._review.is_of_this_game:
            self._next_mistake()
        elif self._can_go_back and not view.outcome:
            self._back_to_review()
        elif game.moves:
            if not self._review.is_of_this_game:
                self.close()
                self._review.start()
            if not self.context.preferences.panel:
                self.context.prefer(panel=True)
            self._show(self._shown[0] if self._shown else game.ply)

    def _next_mistake(self) -> None:
        """The one after the ply on show, or else the first."""
        after = self._shown[0] - (self._exercise is None) if self._shown else -1
        if mistakes := self._review.mistakes:
            ply = next((ply for ply in mistakes if ply > after), min(mistakes))
            self._show(ply)
            set_up = partial(self.context.device.replica, ply)
            self._exercise = Exercise(self.context, mistakes[ply], set_up)

    def _try_again(self) -> None:
        """Play on from the ply on show, or from before it if its move could have been better."""
        game, verdict = self._game.copy_at(self._shown[0] if self._shown else 0), self._verdict()
        if self._exercise and self._shown:
            ply = self._shown[0]
        else:
            ply = game.noted_ply - 1 if verdict and verdict.better else game.ply
        if self._retried_ply is None or self._review.is_of_this_game:
            self._retried_ply = ply
        self.context.back_to_game()
        self.context.device.go_on_from(self._game, ply)

    def _back_to_review(self) -> None:
        if self._review.game and self._retried_ply is not None:
            game, ply, self._retried_ply = self._review.game, self._retried_ply, None
            self.context.device.go_on_from(game, game.ply)
            self._show(min(ply + 1, game.ply))

    # Time

    def tick(self, milliseconds: int) -> None:
        positions = self._game.positions
        if self._shown:
            ply, position = self._shown
            if ply >= len(positions) or positions[ply] is not position:
                self.context.back_to_game()
        if self.is_in_front:
            self.device.tick(milliseconds)
        if self._exercise:
            self._exercise.tick()
        self._review.tick(milliseconds)

    @property
    def watched(self) -> object:
        return self._review.watched, self._exercise and self._exercise.stage

    @property
    def is_busy(self) -> bool:
        is_checking = self._exercise and self._exercise.stage is Stage.CHECKING
        return bool(is_checking or self._review.is_busy)

    @property
    def compile_progress(self) -> float | None:
        return self._review.compile_progress

    # What is shown

    def page(self) -> Page:
        context, shown, exercise = self.context, self.device.view, self._exercise
        board = board_view(shown, context.preferences)
        if self._refutation or (exercise and not exercise.takes_moves):
            board = replace(board, draggable=frozenset())
        ply = self._shown[0] if self._shown else 0
        current = ply + 1 if exercise else self._game.copy_at(ply).noted_ply
        if self._review.is_of_this_game:
            action = Command.REVIEW if self._review.mistakes else None
            button = Button(_NEXT_MISTAKE(context.language), action, is_selected=bool(action))
        else:
            (button,) = self.offers()
        panel = Panel(
            player_rows(context, shown),
            above=self._review.overview(ply),
            moves=listed_moves(self._game, (current,), context.language, self._review.emphases),
            below=() if exercise else comment_blocks(shown),
            steps=step_buttons(
                bool(shown.last_move), bool(shown.history.next_move), context.language
            ),
            buttons=(button,),
        )
        return Page(replace(board, arrows=board.arrows + self._arrows()), self._caption(), panel)

    def _arrows(self) -> tuple[Arrow, ...]:
        if self._refutation:
            return self._refutation.arrows
        if self._exercise:
            return exercise_arrows(self._exercise)
        return screen_arrows(verdict.arrows) if (verdict := self._verdict()) else ()

    def _caption(self) -> Caption:
        if self._refutation:
            return self._refutation.caption()
        shown, exercise, language = self.device.view, self._exercise, self.context.language
        offers: list[tuple[Text, Action]] = []
        if self._refuted():
            offers.append((SHOW_WHY, RefutationCommand.SHOW))
        if exercise and (exercise.takes_moves or exercise.stage is Stage.CHECKING):
            offers += [(HINT, Command.HINT), (_SHOW_ANSWER, ReviewCommand.SHOW_ANSWER)]
        elif not shown.outcome or offers:
            offers.append((_TRY_AGAIN, ReviewCommand.TRY_AGAIN))
        offers.append((BACK_TO_GAME, Command.BACK_TO_GAME))
        buttons = tuple(Button(label(language), action) for label, action in offers)
        if exercise and (shown.refusal or shown.scene.path or shown.scene.steps):
            return replace(device_caption(shown), buttons=buttons)
        if exercise:
            text = exercise_text(exercise, language)
        elif verdict := self._verdict():
            text = verdict_text(verdict, language)
        else:
            position = shown.position
            text = _LOOKING(language, number=position.move_number, colour=COLOURS[position.turn])
        return Caption(text, buttons=buttons)

    @property
    def _game(self) -> Game:
        return self.context.device.view.history

    @property
    def _can_go_back(self) -> bool:
        """Whether the reviewed game has been left for another try."""
        return bool(
            self._review.game and self._retried_ply is not None and not self._review.is_of_this_game
        )

    def _verdict(self) -> Judgement | None:
        """The judgement of the move on show, or of the one that the exercise is about."""
        if self._exercise:
            return self._exercise.mistake
        ply = self._replica.view.history.noted_ply if self._replica else 0
        return next(iter(self._review.judgements[ply - 1 :]), None) if ply else None

    def _refuted(self) -> Judgement | None:
        """The bad move on show, if it has a refutation that can be stepped through."""
        exercise, judgement = self._exercise, self._verdict()
        if exercise and exercise.stage is not Stage.GIVEN_UP:
            judgement = exercise.wrong_answer if exercise.takes_moves else None
        is_refuted = judgement and judgement.grade and len(judgement.played.moves) > 1
        return judgement if is_refuted else None
