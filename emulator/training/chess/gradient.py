"""The network in floating point: its forward and backward passes over a sample.

A sample's lines differ from its board in a few squares. So the board's accumulators are computed
once, and its weights get the gradient of all its lines at once, which saves four fifths of the
work.
"""

from typing import Annotated, Any

import numpy as np

from emulator.training.chess.games import LINES, NO_CHANGE, Samples
from firmware_sim.games.chess.engine.encoding import EMPTY, FEATURES, KING, NO_FEATURE
from firmware_sim.games.chess.engine.nnue import bucket_of, perspective
from firmware_sim.games.chess.engine.weights import (
    HIDDEN_SIZE,
    KING_BUCKETS,
    MATERIAL,
    OUTPUT_BUCKETS,
)
from firmware_sim.jit.compiling import compiled, inner
from firmware_sim.jit.structs import Array
from firmware_sim.jit.vectors import at_least, at_most, if_below, loader, store, total
from firmware_sim.search.weights import OUTPUT_SCALE

# The parameters are rows as wide as the layer. The features' rows come first, by king bucket.
SHARED_WEIGHTS = KING_BUCKETS * FEATURES
UNIT_BIASES = SHARED_WEIGHTS + FEATURES
OUTPUT_BIASES, OUTPUT_WEIGHTS = UNIT_BIASES + 1, UNIT_BIASES + 2
ROWS = OUTPUT_WEIGHTS + 2 * OUTPUT_BUCKETS

_PIECE_VALUES = np.array(
    [piece_value * sign for piece_value in (*MATERIAL, 0, 0) for sign in (1, -1)]
)

_SIGMOID_SCALE = 160
"""Scores are compared as chances of winning. This one counts as odds of e to 1."""

_LEAST_GAIN = 0.01
"""Keeps the pull on a prediction that is so lopsided that its chance hardly moves."""

_MEAN_ERROR_DISCOUNT = 0.5
"""This share of a sample's mean error is not counted. Its lines have in common most of what the
network cannot see, and it is their differences that choose a move."""

_load, _load_squares = loader(HIDDEN_SIZE), loader(64)


class _Layer:
    """One position's hidden layer, from one side's perspective."""

    hidden: Annotated[Array, np.float32, HIDDEN_SIZE]
    terms: Annotated[Array, np.int64, 59]
    """Rows to add, or with their bits inverted to take away."""
    count: int
    bucket: int
    mask: int
    """These two are what `nnue.perspective` gives."""
    output_row: int
    builds_on_board: bool


class Workspace:
    parameters: Annotated[Array, np.float32, ROWS, HIDDEN_SIZE]
    gradient: Annotated[Array, np.float32, ROWS, HIDDEN_SIZE]
    board_gradients: Annotated[Array, np.float32, 2, HIDDEN_SIZE]
    board_layers: Annotated[Array, _Layer, 2]
    layers: Annotated[Array, _Layer, LINES, 2]
    after: Annotated[Array, np.int8, 64]
    misses: Annotated[Array, np.float64, LINES]
    """In White's chance of winning."""
    gains: Annotated[Array, np.float64, LINES]
    """How that chance rises with the network's output."""
    error_sum: float
    lines_seen: int


@compiled(allocates=False)
def add_gradients(work: Workspace, samples: Samples) -> None:
    """Add the gradients of these samples' loss to the workspace's."""
    for sample in samples:
        men, material = _refresh_board(work, sample.board)
        used, misses = 0, 0.0
        for line in sample.lines:
            if line.changes[0] != NO_CHANGE:
                _forward(work, sample.board, line, used, men, material)
                misses += work.misses[used]
                used += 1
        for place in range(used):
            miss = work.misses[place] - _MEAN_ERROR_DISCOUNT * misses / used
            _backward(work, place, work.gains[place] * miss)
        for side in range(2):
            gradients = _load(work.board_gradients[side])
            _add_to_rows(work, work.board_layers[side], gradients)
            store(work.board_gradients[side], gradients * 0)


@compiled(allocates=False)
def _refresh_board(work: Workspace, board: Array) -> tuple[int, int]:
    """Compute the board's accumulators, and return its men and White's lead in material."""
    men = material = 0
    for square in range(64):
        piece = board[square] & 15
        men, material = men + (piece != EMPTY), material + _PIECE_VALUES[piece]
        if piece >> 1 == KING:
            layer = work.board_layers[piece & 1]
            layer.bucket, layer.mask = perspective(piece & 1, square)
    for side in range(2):
        _list_afresh(work.board_layers[side], board)
        _sum(work, work.board_layers[side], side)
    return men, material


@compiled(allocates=False)
def _forward(work: Workspace, board: Array, line: Any, place: int, men: int, material: int) -> None:
    layers = work.layers[place]
    for side in range(2):
        layer, of_board = layers[side], work.board_layers[side]
        layer.bucket, layer.mask = of_board.bucket, of_board.mask
        layer.count, layer.builds_on_board = 0, True
    store(work.after, _load_squares(board))
    for change in line.changes:
        if change == NO_CHANGE:
            break
        square, new = change & 63, change >> 6
        old, work.after[square] = board[square] & 15, new
        men, material = (
            men + (old == EMPTY) - (new == EMPTY),
            material + _PIECE_VALUES[new] - _PIECE_VALUES[old],
        )
        for side in range(2):
            _note(layers[side], 64 * new + square, True)
            _note(layers[side], 64 * old + square, False)
        layer = layers[new & 1]
        if new >> 1 == KING and perspective(new & 1, square) != (layer.bucket, layer.mask):
            layer.bucket, layer.mask = perspective(new & 1, square)
            layer.builds_on_board = False

    turn, bucket = line.turn & 1, bucket_of(men)
    output = work.parameters[OUTPUT_BIASES, bucket]
    for side in range(2):
        layer = layers[side]
        if not layer.builds_on_board:
            _list_afresh(layer, work.after)
        _sum(work, layer, side)
        layer.output_row = OUTPUT_WEIGHTS + 2 * bucket + (side ^ turn)
        hidden = at_most(at_least(_load(layer.hidden), 0), 1)
        output += total(hidden * hidden * _load(work.parameters[layer.output_row]))

    sign = 1 - 2 * turn
    prediction = sign * material + OUTPUT_SCALE * output
    chance = _win_probability(prediction)
    work.misses[place] = sign * (chance - _win_probability(line.score))
    work.gains[place] = sign * (chance * (1 - chance) + _LEAST_GAIN)
    work.error_sum += abs(prediction - line.score)
    work.lines_seen += 1


@compiled(allocates=False, forceinline=True)
def _add_to_rows(work: Workspace, layer: _Layer, gradients: Any) -> None:
    for term in layer.terms[: layer.count]:
        if term >= 0:
            store(work.gradient[term], _load(work.gradient[term]) + gradients)
        else:
            store(work.gradient[~term], _load(work.gradient[~term]) - gradients)


@inner()
def _backward(work: Workspace, place: int, slope: float) -> None:
    """Backpropagate the loss's slope at a line's output to the parameters."""
    gradient = work.gradient
    gradient[OUTPUT_BIASES, work.layers[place, 0].output_row - OUTPUT_WEIGHTS >> 1] += slope
    for side in range(2):
        layer = work.layers[place, side]
        row, hidden = layer.output_row, at_most(at_least(_load(layer.hidden), 0), 1)
        store(gradient[row], _load(gradient[row]) + hidden * hidden * slope)
        gradients = if_below(hidden, 1) * _load(work.parameters[row]) * (2 * slope)
        _add_to_rows(work, layer, gradients)
        if layer.builds_on_board:
            store(work.board_gradients[side], _load(work.board_gradients[side]) + gradients)


@inner(forceinline=True)
def _note(layer: _Layer, feature: int, is_added: bool) -> None:
    """List a feature's row among the layer's terms, unless it is of an empty square."""
    row = layer.bucket * FEATURES + (feature ^ layer.mask)
    layer.terms[layer.count] = row if is_added else ~row
    layer.count += feature < NO_FEATURE


@compiled(allocates=False)
def _list_afresh(layer: _Layer, board: Array) -> None:
    layer.terms[0], layer.count = UNIT_BIASES, 1
    for square in range(64):
        _note(layer, 64 * (board[square] & 15) + square, True)


@inner()
def _sum(work: Workspace, layer: _Layer, side: int) -> None:
    sums = _load(work.board_layers[side].hidden) * int(layer.builds_on_board)
    for term in layer.terms[: layer.count]:
        if term >= 0:
            sums = sums + _load(work.parameters[term])
        else:
            sums = sums - _load(work.parameters[~term])
    store(layer.hidden, sums)


@inner()
def _win_probability(score: float) -> float:
    return float(1 / (1 + np.exp(-score / _SIGMOID_SCALE)))
