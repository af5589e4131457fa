"""The coach judges each move of a person at once, and holds up the reply to a very bad one."""

from dataclasses import dataclass

from emulator.app.actions import Action, Command
from emulator.app.components import Component, Context
from emulator.app.panel import move_name
from emulator.app.screen import Button, Caption
from emulator.review.background import Review
from emulator.review.judging import Judgement
from firmware_sim.core.texts import Text

_WARNING = Text("Careful: {move} throws the game away. Take it back?")
_UNDO, _KEEP = Text("Undo my move"), Text("Keep it")


@dataclass(frozen=True)
class KeepMove(Action):
    """Dismisses the coach's warning."""


class Coach(Component):
    """A part of `Play`."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._seen = context.device.view.history
        self._review: Review | None = None

    @property
    def holds_up_play(self) -> bool:
        return self.is_busy or bool(self._warning)

    @property
    def is_busy(self) -> bool:
        return bool(self._review and not self._review.is_done)

    @property
    def watched(self) -> object:
        return self._warning

    def caption(self) -> Caption | None:
        """The warning, in place of the device's caption."""
        warning, language = self._warning, self.context.language
        if not warning:
            return None
        move = move_name(warning.rules, warning.before, warning.move, language)
        buttons = Button(_UNDO(language), Command.UNDO, True), Button(_KEEP(language), KeepMove())
        return Caption(_WARNING(language, move=move), is_warning=True, buttons=buttons)

    def do(self, action: Action) -> bool:
        if isinstance(action, KeepMove):
            self.close()
        return isinstance(action, KeepMove)

    def tick(self, milliseconds: int) -> None:
        view, seen = self.context.device.view, self._seen
        game = self._seen = view.history
        if not self.context.preferences.coach or game.ply < seen.ply:
            self.close()
        elif game.positions[-1] is not seen.positions[-1]:
            is_move = game.last_move and game.position_before_last_move is seen.position
            if not is_move or seen.position.turn in view.human_sides:
                self.close()
                self._review = Review(game, game.noted_ply - 1) if is_move else None

    def close(self) -> None:
        if self._review:
            self._review.close()
        self._review = None

    @property
    def _warning(self) -> Judgement | None:
        first = self._review.judgements[:1] if self._review else []
        return first[0] if first and first[0].throws_game_away else None
