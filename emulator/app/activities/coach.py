"""The coach warns of a person's very bad move at once, and says what the computer threatens.

It speaks through a remark of the device: a word on the LCD, and a sentence for the caption and for
speech. So it works alike in the window, in the terminal and on a physical board.
"""

from dataclasses import dataclass

from emulator.app.actions import Action, Command
from emulator.app.activities.explanation import screen_arrows
from emulator.app.activities.hint import THREATENS
from emulator.app.components import Component, Context
from emulator.app.screen import Arrow, Button, Caption
from emulator.review.background import BackgroundJudge, Review
from emulator.review.judging import Judgement
from firmware_sim.core.game import Game
from firmware_sim.core.texts import COLOURS, Text
from firmware_sim.machine.scorecard import Practice
from firmware_sim.machine.texts import Remark
from firmware_sim.teaching.findings import ArrowRole, Motif

_WARNING = Text("Careful: {reason}")
_CHOICE = Text("▼ takes it back, and E keeps it.")
_THREAT = Text("THREAT")
_NOT_READY = Text("The coach joins in once the computer has been prepared.")
UNDO, _KEEP = Text("Undo my move"), Text("Keep it")


@dataclass(frozen=True)
class KeepMove(Action):
    """Dismisses the coach's warning."""


class Coach(Component):
    """The part of `Play` that judges each move in the background, while the coach is on."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._seen = context.device.view.history
        self._review: Review | None = None
        self._threat: BackgroundJudge[Motif | None] | None = None
        self._said: tuple[Text, tuple[Arrow, ...]] | None = None
        """The last remark's sentence, with its arrows."""

    @property
    def holds_up_play(self) -> bool:
        """Whether the computer's reply must wait: for the verdict, or for the player's answer."""
        return bool(self._review) or self.context.device.view.is_warned

    @property
    def is_busy(self) -> bool:
        return bool(self._review or self._threat)

    @property
    def arrows(self) -> tuple[Arrow, ...]:
        """What its remark speaks of, while that is on show."""
        remark = self.context.device.view.remark
        return self._said[1] if self._said and self._said[0] is remark else ()

    def caption(self) -> Caption | None:
        """A warning, in place of the device's caption."""
        view, language = self.context.device.view, self.context.language
        if not (view.is_warned and view.remark):
            return None
        buttons = Button(UNDO(language), Command.UNDO, True), Button(_KEEP(language), KeepMove())
        text = f"{view.remark(language)} {_CHOICE(language)}"
        return Caption(text, is_warning=True, buttons=buttons)

    def do(self, action: Action) -> bool:
        if isinstance(action, KeepMove):
            self.context.device.remark(None)
        return isinstance(action, KeepMove)

    def tick(self, milliseconds: int) -> None:
        view, seen = self.context.device.view, self._seen
        game = self._seen = view.history
        if view.attempt or not self.context.preferences.coach:
            self.close()
            if view.is_warned:
                self.context.device.remark(None)
        elif game.position is not seen.position:
            is_new = game.position_before_last_move is seen.position and not game.next_move
            if game.last_move and is_new:
                self._on_move(game)
            else:
                self.close()
        job = self._review or self._threat
        if job and job.compile_progress is not None:  # No reply is to wait for that.
            self.close()
            self.context.say(_NOT_READY)
        if self._review and self._review.is_done:
            judgement, self._review = self._review.first, None
            if judgement and judgement.deserves_warning:
                self._warn(judgement)
        if self._threat and self._threat.is_done:
            motif, self._threat = self._threat.first, None
            if motif:
                self._tell_threat(motif)

    def close(self) -> None:
        for job in (self._review, self._threat):
            if job:
                job.close()
        self._review = self._threat = None

    def _on_move(self, game: Game) -> None:
        humans = self.context.device.view.human_sides
        if game.position_before_last_move.turn in humans:
            self.close()
            self._review = Review(game, game.noted_ply - 1)
        elif game.position.turn in humans and not game.outcome():
            history = game.positions[: game.ply + 1]
            self._threat = BackgroundJudge(game.rules, lambda judge: [judge.threat(history)])

    def _warn(self, judgement: Judgement) -> None:
        """Warn of a move. The better one is not named: finding it is the point of taking back."""
        reason = judgement.reasons[0]
        sentence = _WARNING.given(reason=reason.discreet or reason.text)
        self._said = sentence, screen_arrows(judgement.arrows, hiding=ArrowRole.BETTER)
        self.context.device.count_as_practice(Practice.COACH)
        self.context.device.remark(Remark(reason.alarm, sentence, is_warning=True))

    def _tell_threat(self, motif: Motif) -> None:
        view = self.context.device.view
        if view.is_entering and not (view.remark or view.scene.path or view.scene.move):
            side = COLOURS[view.rules.side_after(view.position.turn)]
            sentence = THREATENS.given(side=side, motif=motif.phrase)
            self._said = sentence, screen_arrows(motif.arrows(ArrowRole.THREAT))
            self.context.device.count_as_practice(Practice.COACH)
            self.context.device.remark(Remark(_THREAT, sentence))
