"""Someone who uses the application as a front end lets them: by its screen and its buttons."""

from emulator.app.actions import KeyDown, KeyUp, PointerDown, PointerUp, Type
from emulator.app.application import Application
from emulator.app.screen import Buttons, Cards, Checkbox, Table
from emulator.handheld import device_of
from firmware_sim.machine.effects import Tone
from tests.support import eventually, humans


def after(moves, **options):
    """A device on which people have made these moves."""
    device = humans(**options)
    for move in moves.split():
        device.play(move)
    return device


class User:
    def __init__(self, device, **options):
        self.device = device
        self.app = Application(device_of(device), **options)

    @property
    def screen(self):
        return self.app.screen

    @property
    def caption(self):
        return self.screen.caption.text

    def do(self, *actions):
        for action in actions:
            self.app.do(action)

    def drag(self, origin, target):
        self.do(PointerDown(origin), PointerUp(target))

    def click(self, *squares):
        for square in squares:
            self.drag(square, square)

    def key(self, *keys):
        for key in keys:
            self.do(KeyDown(key), KeyUp(key))

    def type(self, text):
        self.do(Type(text))

    def controls(self):
        """Each label on the screen with its action: of the sheet alone, if one is open."""
        screen, panel = self.screen, self.screen.panel
        if sheet := screen.sheet:
            blocks, buttons = sheet.blocks, (*sheet.tabs, *sheet.buttons)
        else:
            blocks = (*panel.above, *panel.below)
            buttons = (*screen.toolbar, *screen.caption.buttons, *panel.steps, *panel.buttons)
            buttons += (*screen.board.promotions, *(screen.banner.buttons if screen.banner else ()))
        found = [(button.label, button.action) for button in buttons]
        for block in blocks:
            match block:
                case Buttons(row, label):
                    found += [(f"{label} {each.label}".strip(), each.action) for each in row]
                case Checkbox(label, _, action):
                    found.append((label, action))
                case Cards(cards):
                    found += [(card.title, card.action) for card in cards]
                case Table(rows):
                    found += [(" | ".join(row.cells), row.action) for row in rows]
        return [(label, action) for label, action in found if action]

    @property
    def labels(self):
        return [label for label, _ in self.controls()]

    def choose(self, *labels):
        """Press the one button with each of these labels. That of a row begins with the row's."""
        for label in labels:
            actions = [action for each, action in self.controls() if each == label]
            assert len(actions) == 1, (label, self.labels)
            self.do(*actions)

    def blocks(self, kind):
        return [block for block in self.screen.sheet.blocks if isinstance(block, kind)]

    def marked(self, kind):
        return {mark.square for mark in self.screen.board.marks if mark.kind is kind}

    def has_buzzed(self):
        return Tone.ERROR in self.app.take_effects()

    def idle(self, milliseconds):
        for _ in range(milliseconds // 100):
            self.app.tick(100)

    def wait_until(self, condition):
        eventually(lambda: self.app.tick(0) or condition())

    def settle(self):
        """Wait for all work in the background."""
        self.wait_until(lambda: not self.app.is_busy)
