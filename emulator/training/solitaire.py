"""How many moves the loser of a game still needed: the measure of the winner's lead."""

import numpy as np

from firmware_sim.engine.compiling import compiled
from firmware_sim.engine.small_board.geometry import GOAL, Bitboard
from firmware_sim.engine.small_board.handmade import cost_to_go
from firmware_sim.engine.small_board.machine import reverse_bits
from firmware_sim.engine.small_board.moves import LANES, MAX_MOVES, after, list_moves

MOST_MOVES = 20
_BEAM_WIDTH = 24


@compiled()
def moves_to_finish(own: Bitboard, rival: Bitboard) -> int:
    """The moves that fill the goal while the rival stands still, found by a beam search."""
    open_squares = GOAL & ~reverse_bits(rival)
    targets, moves = np.empty(LANES, np.int64), np.empty(MAX_MOVES, np.int64)
    beam = [(0, own)]
    for length in range(1, MOST_MOVES):
        wider = beam[:0]
        for _, stones in beam:
            for index in range(list_moves(stones, rival, targets, moves)):
                moved = after(stones, moves[index])
                if moved & open_squares == open_squares:
                    return length
                _admit(wider, (cost_to_go(moved), moved))
        beam = wider
    return MOST_MOVES


@compiled()
def _admit(beam: list[tuple[int, Bitboard]], candidate: tuple[int, Bitboard]) -> None:
    """Keep the beam sorted, free of repeats and within its width."""
    place = len(beam)
    while place > 0 and candidate < beam[place - 1]:
        place -= 1
    if place < _BEAM_WIDTH and (place == 0 or beam[place - 1] != candidate):
        beam.insert(place, candidate)
        if len(beam) > _BEAM_WIDTH:
            beam.pop()
