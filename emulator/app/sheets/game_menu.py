"""The sheet with what can be done to the game as a whole: end it, turn it, save it, copy it."""

from emulator.app.actions import Action, Command
from emulator.app.buttons import close_button
from emulator.app.components import Dialog
from emulator.app.screen import Button, Buttons, Sheet
from firmware_sim.core.texts import Text, in_context

_TITLE = Text("This game")
_LABELS = {
    Command.RESIGN: Text("Resign"),
    Command.OFFER_DRAW: Text("Offer a draw"),
    Command.TURN_BOARD: Text("Turn the board"),
    Command.OPEN: Text("Open…"),
    Command.SAVE: Text("Save"),
    Command.SAVE_AS: Text("Save as…"),
    Command.COPY_GAME: Text("Copy the game"),
    Command.COPY_POSITION: Text("Copy the position"),
    Command.PASTE: Text("Paste"),
}
_PLAY, _FILE, _CLIPBOARD = in_context("heading", "Play"), Text("File"), Text("Clipboard")


class GameMenuDialog(Dialog):
    def do(self, action: Action) -> bool:
        """Close the sheet, and leave the command to whichever component obeys it."""
        if isinstance(action, Command) and action in _LABELS:
            self.context.close_sheet()
        return False

    def sheet(self) -> Sheet:
        view, language = self.context.device.view, self.context.language
        can_end = bool(view.human_sides) and not (view.outcome or view.is_setting_up)
        play = [Command.RESIGN] * can_end
        play += [Command.OFFER_DRAW] * (can_end and view.rules.has_draws)
        play += [Command.TURN_BOARD] * (not view.rules.look.is_upright)
        clipboard = [Command.COPY_GAME, Command.COPY_POSITION, Command.PASTE]
        groups = {
            _PLAY: play,
            _FILE: [Command.OPEN, Command.SAVE, Command.SAVE_AS],
            _CLIPBOARD: clipboard * self.context.has_window,
        }
        rows = (
            Buttons(tuple(Button(_LABELS[each](language), each) for each in group), label(language))
            for label, group in groups.items()
            if group
        )
        close = close_button(language)
        return Sheet("game", _TITLE(language), tuple(rows), (close,), default=close.action)
