"""Draws words and buttons in natural units, and notes where a click asks for what."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

import pygame

from emulator.window import palette
from emulator.window.board.sprites import picture_of
from emulator.window.commands import Wish
from emulator.window.layout import Layout
from emulator.window.lettering import fitted_line
from emulator.window.palette import Colour
from emulator.window.shapes import Spot, disc, put, small_slab
from firmware_sim.core.position import Piece
from firmware_sim.core.rules import Rules
from firmware_sim.core.texts import Language, Text

Box: TypeAlias = tuple[float, float, float, float]
"""Left, top, width and height."""
Hotspots: TypeAlias = list[tuple[pygame.Rect, Wish]]


@dataclass
class Canvas:
    surface: pygame.Surface
    layout: Layout
    language: Language
    hotspots: Hotspots = field(default_factory=list)

    def offer(self, box: Box, wish: Wish) -> None:
        self.hotspots.append((self.layout.rect(*box), wish))

    def plate(self, box: Box, colour: Colour, radius: float = 8) -> None:
        area = self.layout.rect(*box)
        self.surface.blit(small_slab(area.size, self.layout.length(radius), colour), area)

    def write(
        self,
        words: Text | str,
        box: Box,
        size: float = 20,
        ink: Colour = palette.INK,
        anchor: Literal["midleft", "center", "midright"] = "midleft",
    ) -> None:
        """On one line, which stays inside the box."""
        area = self.layout.rect(*box)
        text = words(self.language) if isinstance(words, Text) else words
        written = fitted_line(text, self.layout.length(size), ink, area.width)
        place = written.get_rect(**{anchor: getattr(area, anchor)})
        self.surface.blit(written, place.move(0, self.layout.length(1)))

    def button(self, words: Text | str, box: Box, wish: Wish | None, *, lit: bool = False) -> None:
        """With no wish it is greyed out."""
        left, top, width, height = box
        self.plate(box, palette.START_KEY if lit else palette.BUTTON)
        ink = palette.WHITE if lit else palette.INK if wish else (156, 154, 150)
        self.write(words, (left + 4, top, width - 8, height), 20, ink, "center")
        if wish:
            self.offer(box, wish)

    def switch(self, words: Text, box: Box, wish: Wish, is_on: bool) -> None:
        left, top, width, height = box
        middle = top + height / 2
        self.plate((left, middle - 9, 32, 18), palette.START_KEY if is_on else (172, 170, 166), 9)
        self.put(disc(self.layout.length(14), palette.WHITE), (left + (23 if is_on else 9), middle))
        self.write(words, (left + 39, top, width - 39, height), 20, palette.FAINT_INK)
        self.offer(box, wish)

    def piece(self, rules: Rules, piece: Piece, at: Spot, size: float) -> None:
        self.put(picture_of(rules, piece, self.layout.length(size)), at)

    def put(self, picture: pygame.Surface, at: Spot) -> None:
        put(self.surface, picture, self.layout.spot(*at))
