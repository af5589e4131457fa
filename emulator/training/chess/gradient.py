"""The network in floating point: its error on a lesson, and how each parameter adds to that.

A lesson's lines differ from its board in a few squares. So the board's sums are made once, and its
weights get the gradient of all its lines at once, which saves four fifths of the work.
"""

from typing import Annotated, Any

import numpy as np

from emulator.training.chess.lessons import NO_CHANGE, Lessons, board_after
from emulator.training.chess.teacher import LINES
from firmware_sim.games.chess.engine.codes import EMPTY, KING, NOWHERE, PLACEMENTS
from firmware_sim.games.chess.engine.network import phase_of, view_from
from firmware_sim.games.chess.engine.weights import MATERIAL, OUTPUT_SCALE, PHASES, UNITS
from firmware_sim.search.compiling import compiled, inner
from firmware_sim.search.records import Array
from firmware_sim.search.vectors import at_least, at_most, if_below, loader, store, total

# The parameters are rows as wide as the layer. The placements' rows come first.
UNIT_BIASES, OUTPUT_BIASES, OUTPUT_WEIGHTS = range(PLACEMENTS, PLACEMENTS + 3)
ROWS = OUTPUT_WEIGHTS + 2 * PHASES

_WORTH = np.array([worth * sign for worth in (*MATERIAL, 0, 0) for sign in (1, -1)])

_SCORE_OF_ODDS = 160
"""Scores are compared as chances of winning. This one counts as odds of e to 1."""

_LEAST_GAIN = 0.01
"""Keeps the pull on a guess that is so lopsided that its chance hardly moves."""

_FORGIVEN = 0.6
"""This share of a lesson's mean error is not counted. Its lines have in common most of what the
network cannot see, and it is their differences that choose a move."""

_load = loader(UNITS)


class _Layer:
    """One side's view of one position."""

    units: Annotated[Array, np.float32, UNITS]
    terms: Annotated[Array, np.int64, 60]
    """Rows to add, or with their bits inverted to take away."""
    count: int
    outlook: int
    """See `view_from`."""
    output_row: int
    builds_on_board: bool


class Desk:
    parameters: Annotated[Array, np.float32, ROWS, UNITS]
    gradient: Annotated[Array, np.float32, ROWS, UNITS]
    board_slopes: Annotated[Array, np.float32, 2, UNITS]
    board_layers: Annotated[Array, _Layer, 2]
    layers: Annotated[Array, _Layer, LINES, 2]
    after: Annotated[Array, np.uint8, 64]
    misses: Annotated[Array, np.float64, LINES]
    """In White's chance of winning."""
    gains: Annotated[Array, np.float64, LINES]
    """How that chance rises with the network's output."""
    error_sum: float
    lines_seen: int


@compiled(_nrt=False)
def add_gradients(desk: Desk, lessons: Lessons) -> None:
    for lesson in lessons:
        men, material = _take_in(desk, lesson.board)
        used, misses = 0, 0.0
        for line in lesson.lines:
            if line.changes[0] != NO_CHANGE:
                _guess(desk, lesson.board, line, used, men, material)
                misses += desk.misses[used]
                used += 1
        for place in range(used):
            miss = desk.misses[place] - _FORGIVEN * misses / used
            _retrace(desk, place, desk.gains[place] * miss)
        for side in range(2):
            slopes = _load(desk.board_slopes[side])
            _spread(desk, desk.board_layers[side], slopes)
            store(desk.board_slopes[side], slopes * 0)


@compiled(_nrt=False)
def _take_in(desk: Desk, board: Array) -> tuple[int, int]:
    """Make the board's sums, and count its men and White's lead in material."""
    men = material = 0
    for square in range(64):
        piece = board[square] & 15
        men, material = men + (piece != EMPTY), material + _WORTH[piece]
        if piece >> 1 == KING:
            desk.board_layers[piece & 1].outlook = view_from(piece & 1, square)
    for side in range(2):
        _list_afresh(desk.board_layers[side], board)
        _sum(desk, desk.board_layers[side], side)
    return men, material


@compiled(_nrt=False)
def _guess(desk: Desk, board: Array, line: Any, place: int, men: int, material: int) -> None:
    layers = desk.layers[place]
    for side in range(2):
        layers[side].outlook, layers[side].count = desk.board_layers[side].outlook, 0
        layers[side].builds_on_board = True
    for change in line.changes:
        if change == NO_CHANGE:
            break
        square, new = change & 63, change >> 6
        old = board[square] & 15
        men, material = men + (old == EMPTY) - (new == EMPTY), material + _WORTH[new] - _WORTH[old]
        for side in range(2):
            _note(layers[side], 64 * new + square)
            _note(layers[side], ~(64 * old + square))
        if new >> 1 == KING and view_from(new & 1, square) != layers[new & 1].outlook:
            layers[new & 1].outlook, layers[new & 1].builds_on_board = (
                view_from(new & 1, square),
                False,
            )

    turn, phase = line.turn & 1, phase_of(men)
    output = desk.parameters[OUTPUT_BIASES, phase]
    for side in range(2):
        layer = layers[side]
        if not layer.builds_on_board:
            board_after(board, line, desk.after)
            _list_afresh(layer, desk.after)
        _sum(desk, layer, side)
        layer.output_row = OUTPUT_WEIGHTS + 2 * phase + (side ^ turn)
        units = at_most(at_least(_load(layer.units), 0), 1)
        output += total(units * units * _load(desk.parameters[layer.output_row]))

    sign = 1 - 2 * turn
    guess = sign * material + OUTPUT_SCALE * output
    chance = _chance_of(guess)
    desk.misses[place] = sign * (chance - _chance_of(line.score))
    desk.gains[place] = sign * (chance * (1 - chance) + _LEAST_GAIN)
    desk.error_sum += abs(guess - line.score)
    desk.lines_seen += 1


@inner()
def _retrace(desk: Desk, place: int, slope: float) -> None:
    """Carry the slope of a line's output back to the parameters."""
    gradient = desk.gradient
    gradient[OUTPUT_BIASES, desk.layers[place, 0].output_row - OUTPUT_WEIGHTS >> 1] += slope
    for side in range(2):
        layer = desk.layers[place, side]
        row, units = layer.output_row, at_most(at_least(_load(layer.units), 0), 1)
        store(gradient[row], _load(gradient[row]) + units * units * slope)
        slopes = if_below(units, 1) * _load(desk.parameters[row]) * (2 * slope)
        _spread(desk, layer, slopes)
        if layer.builds_on_board:
            store(desk.board_slopes[side], _load(desk.board_slopes[side]) + slopes)


@inner(forceinline=True)
def _note(layer: _Layer, term: int) -> None:
    layer.terms[layer.count] = term ^ layer.outlook
    layer.count += max(term, ~term) < NOWHERE


@compiled(_nrt=False)
def _list_afresh(layer: _Layer, board: Array) -> None:
    layer.terms[0], layer.count = UNIT_BIASES, 1
    for square in range(64):
        _note(layer, 64 * (board[square] & 15) + square)


@inner()
def _sum(desk: Desk, layer: _Layer, side: int) -> None:
    sums = _load(desk.board_layers[side].units) * int(layer.builds_on_board)
    for term in layer.terms[: layer.count]:
        if term >= 0:
            sums = sums + _load(desk.parameters[term])
        else:
            sums = sums - _load(desk.parameters[~term])
    store(layer.units, sums)


@compiled(_nrt=False, forceinline=True)
def _spread(desk: Desk, layer: _Layer, slopes: Any) -> None:
    for term in layer.terms[: layer.count]:
        if term >= 0:
            store(desk.gradient[term], _load(desk.gradient[term]) + slopes)
        else:
            store(desk.gradient[~term], _load(desk.gradient[~term]) - slopes)


@inner()
def _chance_of(score: float) -> float:
    return float(1 / (1 + np.exp(-score / _SCORE_OF_ODDS)))
