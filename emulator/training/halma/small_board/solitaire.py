"""How many moves the loser of a game still needed: the measure of the winner's lead."""

from typing import Any

import numpy as np

from firmware_sim.games.halma.small_board.geometry import GOAL, Bitboard
from firmware_sim.games.halma.small_board.handmade import cost_to_go
from firmware_sim.games.halma.small_board.move_list import legal_moves
from firmware_sim.games.halma.small_board.moves import after
from firmware_sim.search.compiling import compiled
from firmware_sim.search.intrinsics import reverse_bits

MOST_MOVES = 20
_BEAM_WIDTH = 24
_UNUSED = 1 << 30


@compiled()
def moves_to_finish(own: Bitboard, rival: Bitboard) -> int:
    """The moves that fill the goal while the rival stands still, found by a beam search."""
    open_squares = GOAL & ~reverse_bits(rival)
    beam = np.full(_BEAM_WIDTH, own)
    for length in range(1, MOST_MOVES):
        further, costs = np.full(_BEAM_WIDTH, own), np.full(_BEAM_WIDTH, _UNUSED)
        for stones in beam[: 1 if length == 1 else _BEAM_WIDTH]:
            for move in legal_moves(stones, rival):
                moved = after(stones, move)
                if moved & open_squares == open_squares:
                    return length
                _admit(further, costs, moved)
        beam = further
    return MOST_MOVES


@compiled(_nrt=False)
def _admit(beam: Any, costs: Any, stones: Bitboard) -> None:
    """Let new stones take the place of the beam's worst, if they are better."""
    worst = 0
    for place in range(_BEAM_WIDTH):
        if beam[place] == stones:
            return
        if costs[place] > costs[worst]:
            worst = place
    cost = cost_to_go(stones)
    if cost < costs[worst]:
        beam[worst], costs[worst] = stones, cost
