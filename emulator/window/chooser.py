"""The pieces that a move can end with, on a card beside its target."""

import pygame

from emulator.device.view import View
from emulator.window import palette
from emulator.window.board.geometry import Squares
from emulator.window.board.sprites import picture_of
from emulator.window.canvas import Canvas
from emulator.window.shapes import put, small_shadow, small_slab


def draw_chooser(canvas: Canvas, squares: Squares, view: View) -> None:
    scene, surface, pitch = view.scene, canvas.surface, squares.pitch
    if len(scene.choices) < 2:
        return
    target, margin = squares.rect(scene.path[-1]), pitch // 10
    row = pygame.Rect(0, 0, pitch * len(scene.choices), pitch)
    inward = 1 if target.centery < squares.middle[1] else -1
    row.center = target.centerx, target.centery + inward * (pitch + 2 * margin)
    row.clamp_ip(squares.field)
    card = row.inflate(2 * margin, 2 * margin)
    put(surface, small_shadow(card.size, 2 * margin, 2 * margin, 0.7), card.move(0, margin).center)
    surface.blit(small_slab(card.size, 2 * margin, palette.PAPER), card)
    for index, piece in enumerate(scene.choices):
        cell = pygame.Rect(row.left + index * pitch, row.top, pitch, pitch)
        if piece == scene.piece:
            surface.blit(small_slab(cell.size, margin, palette.START_KEY), cell)
        put(surface, picture_of(view.rules, piece, pitch), cell.center)
        canvas.hotspots.append((cell, piece))
