"""The window's own event loop on SDL's dummy screen, with time handed in."""

from dataclasses import replace

import pygame
from pygame import K_DOWN, K_ESCAPE, K_F1, K_LEFT, K_RETURN, K_RIGHT, K_TAB, KMOD_SHIFT

from emulator.app.actions import Command, KeyUp
from emulator.app.application import Application
from emulator.handheld import device_of
from emulator.window.window import Window
from firmware_sim.machine.events import Key
from tests.support import eventually


class Player:
    def __init__(self, device, size=(1364, 690)):
        self.device = device
        self.application = Application(device_of(device))
        self.window = Window(self.application)
        self.resize(size)

    @property
    def frame(self):
        return self.window.frame

    @property
    def screen(self):
        return self.frame.screen

    @property
    def focused(self):
        """The label of the control with the focus."""
        control = self.frame.canvas.focused
        return control and control.label

    def prefer(self, **changes):
        self.device.preferences = replace(self.device.preferences, **changes)
        self.do(KeyUp(Key.E))  # Any action has the screen built anew.

    def colour_at(self, place):
        return tuple(self.frame.canvas.surface.get_at([int(axis) for axis in self.point(place)]))[
            :3
        ]

    def resize(self, size):
        """The new picture is painted at once, with no time passing."""
        self.drag_corner_to(size)
        self.window._catch_up()

    def drag_corner_to(self, size):
        display = self.window._display
        if hasattr(display, "_window"):
            display._window.size = size
        else:
            pygame.display.set_mode(size, pygame.RESIZABLE)
        self.send(pygame.WINDOWSIZECHANGED)

    def do(self, *actions):
        for action in actions:
            self.application.do(action)
        self.window.step(0)

    def send(self, kind, **details):
        self.window.step(0, [pygame.event.Event(kind, details)])

    def control(self, wanted):
        """The last one with this action or this label."""
        controls = self.frame.canvas.controls
        return [each for each in controls if wanted in (each.action, each.label)][-1]

    def point(self, place):
        """Of a square, a key of the device, or a control."""
        if isinstance(place, Key):
            return self.frame.layout.case.keys[place].center
        if isinstance(place, tuple):
            return place
        if isinstance(place, str) and place in self.frame.geometry.board:
            return self.frame.geometry.centre(place)
        return self.control(place).visible.center

    def wait_until(self, condition):
        eventually(lambda: self.window.step(10) is not None and condition())

    def drag(self, start, end, button=1, touch=False, hold_ms=0):
        self.window.step(0)
        start, end = self.point(start), self.point(end)
        self.send(pygame.MOUSEBUTTONDOWN, pos=start, button=button, touch=touch)
        self.window.step(hold_ms)
        self.send(pygame.MOUSEMOTION, pos=end)
        self.send(pygame.MOUSEBUTTONUP, pos=end, button=button)

    def click(self, *places, **how):
        for place in places:
            self.drag(place, place, **how)

    def key(self, *codes, mod=0, scancode=0):
        for code in codes:
            self.send(pygame.KEYDOWN, key=code, mod=mod, scancode=scancode)
            self.send(pygame.KEYUP, key=code, mod=mod)

    def move_focus_to(self, label, code, mod=0):
        for _ in self.frame.canvas.focusable:
            if self.focused != label:
                self.key(code, mod=mod)
        assert self.focused == label

    def type(self, text):
        self.send(pygame.TEXTINPUT, text=text)

    def idle(self, milliseconds):
        for _ in range(milliseconds // 100):
            self.window.step(100)

    def flail(self, chance, count):
        """Random clicks, drags, keys, waits and sizes."""
        # These sheets reach beyond the test: into other folders, and to the system's ports.
        kept_out = Command.OPEN, Command.SAVE_AS, Command.BOARDS
        self.application.do = lambda it: it in kept_out or Application.do(self.application, it)
        for _ in range(count):
            _random_event(self, chance)


def _random_event(player, chance):
    surface = player.frame.canvas.surface
    controls = player.frame.canvas.controls
    point = chance.randrange(surface.get_width()), chance.randrange(surface.get_height())
    keys = K_TAB, K_RETURN, K_ESCAPE, K_LEFT, K_RIGHT, K_DOWN, K_F1, pygame.K_F8, pygame.K_PAGEDOWN
    match chance.randrange(10):
        case 0 | 1 if controls:
            player.click(chance.choice(controls).visible.center)
        case 2:
            button, touch = chance.choice([(1, False), (1, True), (3, False)])
            player.send(pygame.MOUSEBUTTONDOWN, pos=point, button=button, touch=touch)
        case 3:
            player.send(pygame.MOUSEMOTION, pos=point)
        case 4 | 5:
            player.send(pygame.MOUSEBUTTONUP, pos=point, button=chance.choice([1, 1, 3]))
        case 6:
            player.key(chance.choice(keys), mod=chance.choice([0, 0, KMOD_SHIFT]))
        case 7:
            player.type(chance.choice(["e2", "e4", " ", "d1", "ж", "\0"]))
        case 8:
            player.window.step(chance.choice([30, 700]))
        case _:
            player.resize((chance.randrange(200, 900), chance.randrange(200, 900)))
