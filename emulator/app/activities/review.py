"""Looking through the game, with or without the engine's judgement of each move.

Positions are shown on a replica of the device, so looking changes nothing.
"""

from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial
from itertools import takewhile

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
from emulator.app.board_view import board_view
from emulator.app.captions import device_caption
from emulator.app.components import Activity, Context, Page
from emulator.app.move_input import key_of
from emulator.app.panel import comment_blocks, listed_moves, move_name, player_rows, step_buttons
from emulator.app.screen import (
    Arrow,
    ArrowKind,
    Block,
    Button,
    Buttons,
    Caption,
    Emphasis,
    Graph,
    GraphPoint,
    Panel,
    Paragraph,
    Progress,
    Style,
)
from emulator.device.device import Device
from emulator.review.background import Review
from emulator.review.judging import Judgement, describe_lead
from firmware_sim.core.board import Side
from firmware_sim.core.game import Game
from firmware_sim.core.position import Position
from firmware_sim.core.texts import COLOURS, Text, plural
from firmware_sim.machine.events import Key

_REVIEW, _NEXT_MISTAKE = Text("Review"), Text("Next mistake")
_SHOW_ANSWER, _TRY_AGAIN = Text("Show it"), Text("Try again from here")
_BACK_TO_REVIEW, _BACK_TO_GAME = Text("Back to review"), Text("Back to the game")
_MISTAKES_OF, _EVERYONE = Text("Mistakes of"), Text("Everyone")
_PROGRESS = Text("Reviewing: {done} of {total}")
_SPOTLESS = Text("The review finds no mistake.")
_FOUND = plural("The review finds {count} mistake.", "The review finds {count} mistakes.")
_FAILED = Text("The review has failed: {reason}")

_LOOKING = Text("You are looking at move {number}, with {colour} to move. The game stays as it is.")
_SOUND = Text("{colour} played {move} ({lead}).")
_BETTER = Text("Better was {better} ({better_lead}) than {move} ({lead}).")
_MISTAKE = Text("{move} ({lead}) was a mistake. Better was {better} ({better_lead}).")
_STAGES = {
    Stage.OPEN: Text(
        "{colour} played {move} here, a mistake. Find a better move, and make it on the board."
    ),
    Stage.CHECKING: Text("Let me see…"),
    Stage.MISSED: Text("No, there is a better one. Try another move for {colour}."),
    Stage.SOLVED: Text("Well done: that is better than {move}. The computer would play {better}."),
    Stage.FOUND_BEST: Text("Well done: {better} is the best move."),
    Stage.GIVEN_UP: _BETTER,
}


class ReviewCommand(Action, Enum):
    SHOW_ANSWER = auto()
    TRY_AGAIN = auto()
    BACK_TO_REVIEW = auto()


@dataclass(frozen=True)
class ChooseSides(Action):
    """Chooses whose mistakes are gone through."""

    sides: frozenset[Side]


class ReviewActivity(Activity):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._shown: tuple[int, Position] | None = None
        """The ply on show, with the game's position there, while this is in front."""
        self._replica: Device | None = None
        self._exercise: Exercise | None = None
        self._review: Review | None = None
        self._sides: frozenset[Side] = frozenset()
        self._retried_ply: int | None = None
        self._plies_marked = 0

    @property
    def device(self) -> Device:
        return self._exercise.device if self._exercise else self._replica or self.context.device

    def offers(self) -> tuple[Button, ...]:
        language = self.context.language
        if self._can_go_back and not self.context.device.view.outcome:
            return (Button(_BACK_TO_REVIEW(language), ReviewCommand.BACK_TO_REVIEW),)
        return (Button(_REVIEW(language), Command.REVIEW if self._game.moves else None),)

    def leave(self) -> None:
        self._shown = self._replica = self._exercise = None

    def close(self) -> None:
        if self._review:
            self._review.close()
        self._review = self._retried_ply = None
        self._plies_marked = 0

    # Actions

    def do(self, action: Action) -> bool:
        if not (self.is_in_front or self.context.is_playing):
            return False
        if self.context.device.view.is_setting_up:
            return False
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

    def _do_in_front(self, action: Action) -> bool:
        exercise = self._exercise
        match action:
            case ChooseSides(sides):
                self._sides = sides
            case ReviewCommand.SHOW_ANSWER if exercise:
                exercise.give_up()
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
        if ply == game.ply and not (self.is_in_front and self._is_reviewing):
            self.context.back_to_game()
        else:
            self._show(ply)

    def _show(self, ply: int) -> None:
        self.context.show(self)
        self._shown = ply, self._game.positions[ply]
        self._replica, self._exercise = self.context.device.replica(ply), None

    def _review_or_go_on(self) -> None:
        view, game = self.context.device.view, self._game
        if self.is_in_front and self._is_reviewing:
            self._next_mistake()
        elif self._can_go_back and not view.outcome:
            self._back_to_review()
        elif game.moves:
            if not self._is_reviewing:
                self.close()
                self._review = Review(game.whole_copy())
                # Who sits at the device says nothing of who played an opened record.
                people = () if game.recorded_plies else view.human_sides
                self._sides = frozenset(people if len(people) == 1 else game.rules.sides)
            if not self.context.preferences.panel:
                self.context.prefer(panel=True)
            self._show(self._shown[0] if self._shown else game.ply)

    def _next_mistake(self) -> None:
        """The one after the ply on show, or else the first."""
        after = self._shown[0] - (self._exercise is None) if self._shown else -1
        if mistakes := self._mistakes():
            ply = next((ply for ply in mistakes if ply > after), min(mistakes))
            self._show(ply)
            set_up = partial(self.context.device.replica, ply)
            self._exercise = Exercise(self.context, mistakes[ply], set_up)

    def _try_again(self) -> None:
        """Play on from the ply on show, or from before it if its move could have been better."""
        game, verdict = self.device.view.history, self._verdict()
        if self._exercise and self._shown:
            ply = self._shown[0]
        else:
            ply = game.noted_ply - 1 if verdict and verdict.better else game.ply
        if self._retried_ply is None or self._is_reviewing:
            self._retried_ply = ply
        self.context.back_to_game()
        self.context.device.go_on_from(self._game, ply)

    def _back_to_review(self) -> None:
        if self._review and self._retried_ply is not None:
            game, ply, self._retried_ply = self._review.game, self._retried_ply, None
            self.context.device.go_on_from(game, game.ply)
            self._show(min(ply + 1, game.ply))

    # Time

    def tick(self, milliseconds: int) -> None:
        positions, review = self._game.positions, self._review
        if self._shown:
            ply, position = self._shown
            if ply >= len(positions) or positions[ply] is not position:
                self.context.back_to_game()
        if self.is_in_front:
            self.device.tick(milliseconds)
        if self._exercise:
            self._exercise.tick()
        if review and self._is_reviewing:
            self._mark_game(review)
        if review and review.failure:
            self.context.say(_FAILED.given(reason=review.failure))
        if review and (review.failure or review.game.positions[0] is not positions[0]):
            self.close()

    def _mark_game(self, review: Review) -> None:
        """Put new grades into the game as NAGs, so that they are saved. A record's own stay."""
        first, judgements = self._plies_marked, review.judgements[self._plies_marked :]
        self._plies_marked += len(judgements)
        nags = {ply: each.grade.nag for ply, each in enumerate(judgements, first + 1)}
        if any(nags.values()):
            game = self._game.copy_at(self._game.ply)
            for ply, nag in nags.items():
                if nag and game.nodes[ply].mark is None:
                    game.nodes[ply] = game.nodes[ply].with_mark(nag)
            self.context.device.revise(game)

    @property
    def watched(self) -> object:
        progress = self._review and (len(self._review.judgements), self._review.is_done)
        return progress, self._exercise and self._exercise.stage

    @property
    def is_busy(self) -> bool:
        is_checking = self._exercise and self._exercise.stage is Stage.CHECKING
        return bool(is_checking or (self._review and not self._review.is_done))

    # What is shown

    def page(self) -> Page:
        context, shown, exercise = self.context, self.device.view, self._exercise
        board = board_view(shown, context.preferences)
        if exercise and not exercise.takes_moves:
            board = replace(board, draggable=frozenset())
        grades = {
            ply: Emphasis.BLUNDER if each.throws_game_away else Emphasis.MISTAKE
            for ply, each in enumerate(self._judgements())
            if each.is_mistake
        }
        current = self._shown[0] if exercise and self._shown else shown.history.noted_ply - 1
        if self._is_reviewing:
            action = Command.REVIEW if self._mistakes() else None
            button = Button(_NEXT_MISTAKE(context.language), action, is_selected=bool(action))
        else:
            (button,) = self.offers()
        panel = Panel(
            player_rows(context, shown),
            above=self._overview(),
            moves=listed_moves(self._game, (current + 1,), context.language, grades),
            below=() if exercise else comment_blocks(shown),
            steps=step_buttons(
                bool(shown.last_move), bool(shown.history.next_move), context.language
            ),
            buttons=(button,),
        )
        return Page(replace(board, arrows=board.arrows + self._arrows()), self._caption(), panel)

    def _overview(self) -> tuple[Block, ...]:
        """The graph, and the review's progress or what it has found."""
        review, judgements, language = self._review, self._judgements(), self.context.language
        if review is None or not (judgements or self._is_reviewing):
            return ()
        total, sides = review.total, self._game.rules.sides
        points = (
            GraphPoint(ply / total, each.lead, each.mover, each.is_mistake, GoToPly(ply))
            for ply, each in enumerate(judgements, 1)
        )
        graph = Graph(tuple(points), sides, cursor=min(1, self.device.view.history.ply / total))
        if not review.is_done:
            done = len(judgements)
            return graph, Progress(_PROGRESS(language, done=done, total=total), done / total)
        groups = {COLOURS[side]: frozenset([side]) for side in sides} | {
            _EVERYONE: frozenset(sides)
        }
        choices = (
            Button(label(language), ChooseSides(group), group == self._sides)
            for label, group in groups.items()
        )
        count = len(self._mistakes())
        found = Paragraph((_FOUND if count else _SPOTLESS)(language, count=count), Style.NOTE)
        return graph, Buttons(tuple(choices), _MISTAKES_OF(language)), found

    def _arrows(self) -> tuple[Arrow, ...]:
        verdict, stage = self._verdict(), self._exercise and self._exercise.stage
        if not (verdict and verdict.better) or stage in (
            Stage.CHECKING,
            Stage.SOLVED,
            Stage.FOUND_BEST,
        ):
            return ()
        played = Arrow(verdict.move.path, ArrowKind.MISTAKE)
        better = Arrow(verdict.better.path, ArrowKind.BETTER)
        return (played, better) if stage in (None, Stage.GIVEN_UP) else (played,)

    def _caption(self) -> Caption:
        shown, exercise, language = self.device.view, self._exercise, self.context.language
        try_again = Button(_TRY_AGAIN(language), ReviewCommand.TRY_AGAIN)
        back = Button(_BACK_TO_GAME(language), Command.BACK_TO_GAME)
        buttons: tuple[Button, ...] = (back,) if shown.outcome else (try_again, back)
        if exercise and (exercise.takes_moves or exercise.stage is Stage.CHECKING):
            buttons = Button(_SHOW_ANSWER(language), ReviewCommand.SHOW_ANSWER), back
        if exercise and (shown.refusal or shown.scene.path or shown.scene.steps):
            return replace(device_caption(shown), buttons=buttons)
        if verdict := self._verdict():
            judged = (_MISTAKE if verdict.is_mistake else _BETTER) if verdict.better else _SOUND
            text = self._about(verdict, _STAGES[exercise.stage] if exercise else judged)
        else:
            position = shown.position
            text = _LOOKING(language, number=position.move_number, colour=COLOURS[position.turn])
        return Caption(text, buttons=buttons)

    def _about(self, judgement: Judgement, sentence: Text) -> str:
        rules, mover, language = judgement.rules, judgement.mover, self.context.language
        name = partial(move_name, rules, judgement.before, language=language)
        return sentence(
            language,
            colour=COLOURS[mover],
            move=name(judgement.move),
            lead=describe_lead(judgement.score, mover, rules),
            better=name(judgement.better) if judgement.better else "",
            better_lead=describe_lead(judgement.better_score, mover, rules),
        )

    # The judgements

    @property
    def _game(self) -> Game:
        return self.context.device.view.history

    @property
    def _is_reviewing(self) -> bool:
        """Whether the game on the device is the one that has been judged."""
        return bool(self._review and self._review.game.moves == self._game.moves)

    @property
    def _can_go_back(self) -> bool:
        """Whether the reviewed game has been left for another try."""
        return bool(self._review and self._retried_ply is not None and not self._is_reviewing)

    def _judgements(self) -> list[Judgement]:
        """From the first ply, as far as they are known and belong to the game on the device."""
        found = zip(self._review.judgements if self._review else (), self._game.moves, strict=False)
        return [each for each, _ in takewhile(lambda pair: pair[0].move == pair[1], found)]

    def _mistakes(self) -> dict[int, Judgement]:
        """Those of the chosen sides, by ply."""
        every = enumerate(self._judgements())
        return {ply: each for ply, each in every if each.is_mistake and each.mover in self._sides}

    def _verdict(self) -> Judgement | None:
        """The judgement of the move on show, or of the one that the exercise is about."""
        if self._exercise:
            return self._exercise.mistake
        ply = self.device.view.history.noted_ply
        return next(iter(self._judgements()[ply - 1 :]), None) if ply else None
