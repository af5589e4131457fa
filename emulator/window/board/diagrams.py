"""Small boards: a game's examples, and a picture of it."""

from collections.abc import Iterator
from dataclasses import replace

import pygame

from emulator.window import palette
from emulator.window.board.geometry import Squares, fitted
from emulator.window.board.ground import draw_front, draw_ground
from emulator.window.board.marks import draw_move
from emulator.window.board.sprites import draw_piece
from firmware_sim.core.board import Board, grid
from firmware_sim.core.look import Example, Look
from firmware_sim.core.position import Pieces
from firmware_sim.core.rules import Rules


def draw_whole_board(
    surface: pygame.Surface, rules: Rules, pieces: Pieces, area: pygame.Rect
) -> None:
    _draw(surface, rules, rules.look, fitted(rules.board, area), pieces)


def draw_examples(
    surface: pygame.Surface, rules: Rules, area: pygame.Rect
) -> Iterator[tuple[Example, float, int]]:
    """Side by side along the area's bottom. Yields each with its place's middle and width."""
    examples = rules.look.examples
    shown = [_read(rules, example) if example.picture else None for example in examples]
    slant = 0.5 * rules.board.is_hexagonal
    widths = [each[0].files + slant * each[0].ranks + 1 if each else 5 for each in shown]
    ranks = max((each[0].ranks for each in shown if each), default=1)
    unit = area.width / max(1, sum(widths))
    pitch = max(1, int(min(unit, area.height / max(ranks, 4))))
    left = float(area.left)
    for example, excerpt, width in zip(examples, shown, widths, strict=True):
        middle, left = left + width * unit / 2, left + width * unit
        if excerpt:
            board, pieces = excerpt
            squares = Squares(board, (middle, area.bottom - board.ranks * pitch / 2), pitch)
            plain = replace(rules.look, homes={}, goals={})
            _draw(surface, rules, plain, squares, pieces, example.moves)
        else:
            place = pygame.Rect(middle - width * unit / 2, area.top, width * unit, area.height)
            squares = fitted(rules.board, place)
            _draw(surface, rules, rules.look, squares, rules.start().pieces, example.moves)
        yield example, middle, int(width * unit)


def _read(rules: Rules, example: Example) -> tuple[Board, Pieces]:
    ranks = example.picture.split("/")
    board = grid(max(map(len, ranks)), len(ranks), rules.board.directions)
    named = {letter: piece for piece, letter in rules.notation.letters.items()}
    return board, {
        square: named[letter]
        for row, letters in zip(board.rows, ranks, strict=True)
        for square, letter in zip(row, letters, strict=True)
        if letter != "."
    }


def _draw(
    surface: pygame.Surface,
    rules: Rules,
    look: Look,
    squares: Squares,
    pieces: Pieces,
    moves: tuple[str, ...] = (),
) -> None:
    draw_ground(surface, squares, look)
    for square, piece in pieces.items():
        draw_piece(surface, rules, piece, squares.centre(square), squares.pitch)
    draw_front(surface, squares, look)
    for move in moves:
        draw_move(surface, squares, tuple(move.split()), palette.TARGET)
