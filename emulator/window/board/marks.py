"""What is drawn on the big board to guide the player."""

import pygame

from emulator.device.view import View
from emulator.window import palette
from emulator.window.board.geometry import Squares
from emulator.window.shapes import disc, draw_dotted, glow, pointer, put, ring
from firmware_sim.core.board import Square
from firmware_sim.core.look import Ground
from firmware_sim.core.position import Path, Piece
from firmware_sim.machine.scene import Situation


def draw_under(surface: pygame.Surface, squares: Squares, view: View, guiding: bool) -> None:
    """Under the pieces. Only some of it goes with the switch for the marks."""
    scene = view.scene
    if guiding and not view.is_setting_up and not scene.path:
        _draw_last_moves(surface, squares, view)
    for square in _in_check(view):
        put(surface, glow(squares.pitch, (236, 24, 16)), squares.centre(square))
    if guiding:
        if view.is_entering and scene.path:
            _draw_trail(surface, squares, scene.path, palette.TARGET, 0.8)
        colour = palette.PROMPT if scene.prompted else palette.TARGET
        _draw_trail(surface, squares, scene.route_ahead, colour, 0.9)
    if view.rules.look.ground is not Ground.FRAME:
        _draw_halos(surface, squares, view, guiding)


def draw_over(surface: pygame.Surface, squares: Squares, view: View, guiding: bool) -> None:
    scene = view.scene
    if view.rules.look.ground is Ground.FRAME:
        _draw_halos(surface, squares, view, guiding)
    if guiding:
        is_between_moves = not (scene.path or scene.route or view.is_setting_up)
        if len(view.rules.sides) > 2 and is_between_moves:
            for side, move in view.latest_round:
                draw_move(surface, squares, move.path, palette.SIDE_COLOURS[side])
        for square in view.targets | view.next_landings:
            _draw_target(surface, squares, view, square)
        last = view.last_move.path if view.last_move and not view.is_setting_up else ()
        if len(last) == 1 and last[0] in scene.pieces:
            put(surface, disc(squares.pitch * 0.16, palette.PROMPT), squares.centre(last[0]))
    if view.outcome and scene.situation is Situation.GAME_OVER:
        for square in view.outcome.squares:
            pitch = squares.pitch
            put(surface, ring(pitch * 0.96, pitch * 0.12, palette.GOLD), squares.centre(square))


def draw_move(
    surface: pygame.Surface, squares: Squares, path: Path, colour: palette.Colour
) -> None:
    """An arrow through its squares, or a ring on its only one."""
    pitch = squares.pitch
    if len(path) == 1:
        put(surface, ring(pitch * 0.98, pitch * 0.2, palette.PAPER, 0.9), squares.centre(path[0]))
        put(surface, ring(pitch * 0.92, pitch * 0.13, colour), squares.centre(path[0]))
    elif path:
        start, *others = map(squares.centre, path)
        x, y = pygame.Vector2(start).move_towards(others[0], pitch * 0.38)  # Clear of the piece.
        pointer(surface, [(x, y), *others], pitch**0.8 * 0.34, colour)


def _in_check(view: View) -> list[Square]:
    """The king's square, until the check has been answered."""
    position, royal = view.position, view.rules.look.royal
    if not royal or view.is_setting_up or not view.rules.in_check(position):
        return []
    king = Piece(position.turn, royal)
    return [
        at for at, piece in position.pieces.items() if piece == king == view.scene.pieces.get(at)
    ]


def _draw_last_moves(surface: pygame.Surface, squares: Squares, view: View) -> None:
    for _, move in view.latest_round:
        if view.rules.look.ground is Ground.CHEQUERED:
            wash = pygame.Surface((squares.pitch,) * 2, pygame.SRCALPHA)
            wash.fill((*palette.GOLD, 105))
            surface.blits([(wash, squares.rect(square)) for square in move.path], False)
        elif len(view.rules.sides) == 2 and view.is_entering and not view.scene.route:
            _draw_trail(surface, squares, move.path, palette.BOARD_INK, 0.4)


def _draw_halos(surface: pygame.Surface, squares: Squares, view: View, guiding: bool) -> None:
    scene = view.scene
    if scene.prompted:
        halos = {scene.prompted: palette.PROMPT} if guiding else {}
    else:
        ends = (*scene.route[:1], *scene.route[-1:]) if guiding else ()
        halos = dict.fromkeys((*ends, *scene.path[-1:]), palette.TARGET)
    # Until the board is next serviced, its notice may be about the game before this one.
    halos |= {square: palette.ALARM for square in view.notice.squares if square in view.board}
    pitch = squares.pitch
    outer = pitch * (0.98 if squares.board.size <= 8 else 1.2)
    for square, colour in halos.items():
        centre = squares.centre(square)
        # The pale rim keeps it visible on a home or a stone of its own colour.
        put(surface, ring(outer + pitch**0.45, pitch * 0.2, palette.PAPER, 0.9), centre)
        put(surface, disc(outer, colour, 0.3), centre)
        put(surface, ring(outer, max(pitch * 0.075, pitch**0.3), colour), centre)


def _draw_target(surface: pygame.Surface, squares: Squares, view: View, square: Square) -> None:
    """Filled where the next press can go, hollow where further jumps lead."""
    pitch, centre = squares.pitch, squares.centre(square)
    if square in view.scene.pieces:
        if view.scene.path:
            put(surface, ring(pitch * 0.98, pitch * 0.08, palette.TARGET), centre)
        return
    if not view.scene.path:  # A move of one press.
        put(surface, disc(pitch * 0.2, palette.BLACK, 0.3), centre)
        return
    # The star's holes have their names in them, which a mark must not hide.
    share, opacity = (0.88, 0.38) if squares.board.is_hexagonal else (0.36, 1)
    put(surface, ring(pitch * share * 1.12, pitch * 0.11, palette.PAPER, 0.55), centre)
    put(surface, ring(pitch * share, pitch * 0.075, palette.TARGET), centre)
    if square in view.next_landings:
        put(surface, disc(pitch * share, palette.TARGET, opacity), centre)


def _draw_trail(
    surface: pygame.Surface,
    squares: Squares,
    path: Path,
    colour: palette.Colour,
    opacity: float,
) -> None:
    spots, unit = [squares.centre(square) for square in path], squares.pitch**0.75
    draw_dotted(surface, spots, disc(unit * 0.22, colour, opacity), unit / 2)
    for spot in spots if not squares.board.is_hexagonal else ():
        put(surface, disc(unit * 0.55, colour, opacity), spot)
