"""The window's own event loop on SDL's dummy screen, with time handed in."""

import pygame

from emulator.window.app import Window
from emulator.window.footer import caption_text
from firmware_sim.machine.events import Key
from firmware_sim.machine.settings import Plan
from tests.support import eventually


class Player:
    def __init__(self, device, board=None):
        self.device = device
        self.window = Window(device, board)
        self.state = self.window.state
        self.window.step(0)

    def send(self, kind, **details):
        pygame.event.post(pygame.event.Event(kind, details))
        self.window.step(0)

    def spot(self, place):
        """Of a square, a key of the device, or whatever asks for this wish."""
        picture = self.window.picture
        if isinstance(place, Key):
            return picture.layout.keys[place].center
        if type(place) is str:
            return picture.squares.centre(place)
        return [area for area, wish in picture.hotspots if wish == place][-1].center

    def offers(self, wish):
        return any(each == wish for _, each in self.window.picture.hotspots)

    def wait_until(self, condition):
        eventually(lambda: self.window.step(0) is not None and condition())

    def choose_plan(self, condition):
        hotspots = self.window.picture.hotspots
        area = next(area for area, wish in hotspots if isinstance(wish, Plan) and condition(wish))
        self.send(pygame.MOUSEBUTTONDOWN, pos=area.center, button=1)

    @property
    def shown(self):
        return self.window._controls.study.shown

    def drag(self, start, end):
        self.window.step(0)
        start, end = self.spot(start), self.spot(end)
        self.send(pygame.MOUSEBUTTONDOWN, pos=start, button=1)
        self.send(pygame.MOUSEMOTION, pos=end)
        self.send(pygame.MOUSEBUTTONUP, pos=end, button=1)

    def click(self, *places):
        for place in places:
            self.drag(place, place)

    def key(self, *codes, mod=0, scancode=0):
        for code in codes:
            self.send(pygame.KEYDOWN, key=code, mod=mod, scancode=scancode)
            self.send(pygame.KEYUP, key=code, mod=mod)

    def type(self, text):
        self.send(pygame.TEXTINPUT, text=text)

    def idle(self, milliseconds):
        for _ in range(milliseconds // 100):
            self.window.step(100)

    @property
    def caption(self):
        return caption_text(self.shown.view, self.state)
