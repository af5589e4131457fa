"""What the mouse and the keyboard can both do."""

from dataclasses import dataclass, replace

from emulator.handheld import Handheld
from emulator.view import Key
from emulator.window.animation import Animation
from emulator.window.autopilot import Autopilot
from emulator.window.documents import Documents
from emulator.window.layout import Switch
from emulator.window.state import WindowState


@dataclass(frozen=True)
class Controls:
    device: Handheld
    state: WindowState
    animation: Animation
    autopilot: Autopilot
    documents: Documents

    def hold_key(self, key: Key) -> None:
        self.autopilot.make_way_for(key)
        self.animation.show_key(key)
        self.device.hold(key.name)

    def release_key(self, key: Key) -> None:
        self.device.release(key.name)

    def flip(self, switch: Switch) -> None:
        now = self.device.preferences
        match switch:
            case Switch.MARKS:
                self.device.preferences = replace(now, marks=not now.marks)
            case Switch.AUTOMATIC_PRESSES:
                self.device.preferences = replace(now, automatic_presses=not now.automatic_presses)
            case Switch.HELP:
                self.state.help_open = not self.state.help_open

    def scroll_game_list(self, rows: int) -> None:
        if games := self.state.game_list:
            self.state.game_list = games.scrolled(rows)
