"""The game for the shared search. A state is the mover's discs and its rival's; a move is a bit."""

from firmware_sim.games.four_in_a_row.engine.bitboards import (
    COLUMN,
    ODD_ROWS,
    STEPS,
    STRIDE,
    fours,
    fourth_squares,
    landings,
    threats_of,
    under,
)
from firmware_sim.games.four_in_a_row.engine.weights import (
    DISC_IN_OPEN_LINE,
    THREAT,
    THREAT_THAT_COMES_DUE,
)
from firmware_sim.jit.compiling import inner, typed
from firmware_sim.jit.intrinsics import count_bits, lowest_bit
from firmware_sim.jit.structs import Words
from firmware_sim.search.interface import WIN_SCORE
from firmware_sim.search.negamax_engine import UNDECIDED
from firmware_sim.search.transposition import hash_pair

State = tuple[int, int]
MAX_MOVES = 7


class Knowledge:
    frame: int


@typed(forceinline=True)
def key_of(state: State) -> int:
    return hash_pair(state[0], state[1])


@typed()
def terminal_score(knowledge: Knowledge, state: State) -> int:
    own, rival = state
    lines = 0
    for index in range(len(STEPS)):
        lines |= fours(rival, STEPS[index])
    if lines:
        return -WIN_SCORE
    return 0 if own | rival == knowledge.frame else UNDECIDED


@typed()
def list_moves(knowledge: Knowledge, state: State, moves: Words) -> int:
    playable, count = landings(knowledge.frame ^ state[0] ^ state[1]), 0
    for file in range(MAX_MOVES):
        move = playable & COLUMN << STRIDE * file
        if move:
            moves[count] = move
            count += 1
    return count


@typed(forceinline=True)
def after(knowledge: Knowledge, state: State, move: int) -> State:
    return state[1], state[0] | move


@inner()
def order_score(knowledge: Knowledge, state: State, move: int, depth: int) -> int:
    own, rival = state
    free = knowledge.frame ^ own ^ rival
    threats, dangers = threats_of(own | move, free), threats_of(rival, free)
    urgency = 2 * (threats & move != 0) + (dangers & move != 0) - (dangers & move << 1 != 0)
    return 20_000 * urgency + 1000 * count_bits(threats) - 400 * abs(lowest_bit(move) // STRIDE - 3)


@inner()
def _prospects(discs: int, free: int) -> tuple[int, int]:
    """A side's threats, and its discs as often as each lies in a line that is still open."""
    threats = count = 0
    for index in range(len(STEPS)):
        step = STEPS[index]
        threats |= fourth_squares(discs, step)
        open_lines = fours(discs | free, step)
        for place in range(4):
            count += count_bits(open_lines & discs >> place * step)
    return threats & free, count


@inner()
def evaluate(knowledge: Knowledge, state: State) -> int:
    own, rival = state
    free = knowledge.frame ^ own ^ rival
    threats, own_count = _prospects(own, free)
    dangers, rival_count = _prospects(rival, free)
    if threats & landings(free):
        return WIN_SCORE - 1
    own_rows = ~ODD_ROWS if count_bits(own | rival) & 1 else ODD_ROWS
    due = threats & own_rows & under(dangers & ~own_rows)
    rivals_due = dangers & ~own_rows & under(threats & own_rows)
    return (
        DISC_IN_OPEN_LINE * (own_count - rival_count)
        + THREAT * (count_bits(threats) - count_bits(dangers))
        + THREAT_THAT_COMES_DUE * ((due != 0) - (rivals_due != 0))
    )
