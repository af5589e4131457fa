"""The smallest use of the shared negamax: three in a row on nine squares.

With five stones a side it is noughts and crosses. With three, a side that has placed them all
slides one along a rank or file, or else passes, and so positions repeat.
"""

import sys
from typing import NamedTuple

from firmware_sim.core.position import PASS, Move
from firmware_sim.jit.compiling import typed
from firmware_sim.jit.intrinsics import count_bits
from firmware_sim.jit.structs import Words
from firmware_sim.search.interface import WIN_SCORE
from firmware_sim.search.levels import Level
from firmware_sim.search.negamax_engine import UNDECIDED, NegamaxEngine
from firmware_sim.search.transposition import hash_pair

ROWS = (0o7, 0o70, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124)
FULL, CENTRE = 0o777, 0o20
LEVELS = {1: Level(depth=1, noise=50, miss_percent=100), 10: Level(nodes=1_000_000, noise=2)}

State = tuple[int, int]
MAX_MOVES = 12


class Knowledge:
    stones: int


@typed(forceinline=True)
def key_of(state: State) -> int:
    return hash_pair(state[0], state[1])


@typed()
def terminal_score(knowledge: Knowledge, state: State) -> int:
    own, rival = state
    for row in ROWS:
        if rival & row == row:
            return -WIN_SCORE
    return 0 if own | rival == FULL else UNDECIDED


@typed()
def list_moves(knowledge: Knowledge, state: State, moves: Words) -> int:
    """A move is the squares that change."""
    own, rival = state
    count = moves[0] = 0
    for target in range(9):
        if (own | rival) >> target & 1:
            continue
        if count_bits(own) < knowledge.stones:
            moves[count] = 1 << target
            count += 1
            continue
        for origin in range(9):
            distance = abs(origin // 3 - target // 3) + abs(origin % 3 - target % 3)
            if own >> origin & 1 and distance == 1:
                moves[count] = 1 << origin | 1 << target
                count += 1
    return max(count, 1)


@typed(forceinline=True)
def after(knowledge: Knowledge, state: State, move: int) -> State:
    return state[1], state[0] ^ move


@typed(forceinline=True)
def evaluate(knowledge: Knowledge, state: State) -> int:
    return (state[0] & CENTRE) - (state[1] & CENTRE)


@typed(forceinline=True)
def order_score(knowledge: Knowledge, state: State, move: int, depth: int) -> int:
    return move & CENTRE


@typed(forceinline=True)
def reversible_plies(state: State) -> int:
    return 50


class ToyEngine(NegamaxEngine):
    def __init__(self, rules):
        super().__init__(rules, sys.modules[__name__], LEVELS)
        self.knowledge.stones = rules.stones

    def encode(self, position):
        return tuple(sum(1 << int(square) for square in squares) for squares in position)

    def _decode_move(self, position, move):
        changed = [str(square) for square in range(9) if move >> square & 1]
        return Move(tuple(sorted(changed, key=lambda square: square not in position[0])))

    def easily_missed(self, position, move):
        return {"4"} & set(move.path)


class ToyRules(NamedTuple):
    """Plain rules. A position is the squares of the side to move and of its rival, as digits."""

    stones: int

    def book_move(self, position, level, seed):
        return None

    def legal_moves(self, position):
        own, rival = position
        free = [square for square in "012345678" if square not in own + rival]
        if len(own) < self.stones:
            return [Move((square,)) for square in free]
        neighbours = ["13", "024", "15", "046", "1357", "248", "37", "468", "57"]
        return [Move((a, b)) for a in own for b in free if b in neighbours[int(a)]] or [PASS]

    def play(self, position, move):
        return position[1], "".join(sorted(set(position[0]) ^ set(move.path)))

    def result(self, position):
        rows = ("012", "345", "678", "036", "147", "258", "048", "246")
        if any(set(row) <= set(position[1]) for row in rows):
            return -WIN_SCORE
        return 0 if len("".join(position)) == 9 else None
