"""A whole engine for a game of two sides that take turns, from its moves and its evaluation.

A game supplies two things. `tests/search/toy.py` has both, for a tiny game.

1. A module of compiled functions, each under `@typed()`, with `forceinline=True` if it is small.
   Scores are for the side to move, and a move is any integer.

    State = tuple[int, int]   a position as so many words, passed by value
    class Knowledge           a struct of weights and tables, with at least one field
    MAX_MOVES                 in any position; 255 at most
    key_of(state) -> int      its hash key (see `hash_pair`), equal for positions that repeat
    terminal_score(knowledge, state) -> int
        `UNDECIDED`, or the result: -WIN_SCORE for a game that is lost, 0 for a draw, or a final
        margin.
    list_moves(knowledge, state, moves: Words) -> int
        Fill `moves` and count them: at least one. A forced pass is listed as a move.
    after(knowledge, state, move) -> State
    evaluate(knowledge, state) -> int

   And only where the game has use for them:

    order_score(knowledge, state, move, depth) -> int
        Higher is tried sooner. The search adds the move's history score, of up to ±1024.
    is_quiet(knowledge, state) -> bool, with is_futile(knowledge, state, child, rank) -> bool
        The first is false where the quiescence search must go on, as it must while captures are
        forced. The second is true of a move that this search may skip.
    probcut(knowledge, state, depth, excess) -> tuple[int, int]
        A lesser depth and a margin, or 0 for none. A position that misses the window by so much at
        that depth is searched no further. `excess` is the static eval less alpha.
    reduction(knowledge, state, depth, rank, excess) -> int
        The late move reduction, in plies, for the move tried in this place. `excess` is 0 on the
        principal variation, and in a game without `probcut`.
    ASPIRATION_WIDTH
        How little the root's score mostly changes from one depth to the next.
    reversible_plies(state) -> int
        How far back the same position may lie. Its third occurrence scores as a draw, and so does
        its second within the search.
    tablebase_score(knowledge, state) -> int, with REVERSIBLE_PLIES_TO_DRAW
        `UNDECIDED`, or a result that is known ahead: 0, or WIN_SCORE less the plies to the end.

2. A subclass of `NegamaxEngine` with `encode` and `_decode_move`, and in the same module

    def create(rules: Rules) -> Engine:
        return MyEngine(rules, my_compiled_module, LEVELS)

   Its constructor fills `self.knowledge`. For a book or a solver, override `play` or `search`.

A forced move costs no depth. The search ends by itself once its result rests on no evaluation. A
level that has won takes the shortest way, and one that is lost plays for a swindle: the move that
gives its rival the most chances to go wrong.
"""

import runpy
from abc import abstractmethod
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from random import Random
from types import ModuleType, SimpleNamespace
from typing import Any, TypeAlias

import numpy as np

from firmware_sim.core.position import Move, Position
from firmware_sim.core.rules import Rules
from firmware_sim.jit.structs import allocate
from firmware_sim.search import transposition
from firmware_sim.search.driver import Iteration, SearchDriver
from firmware_sim.search.interface import DECISIVE, INFINITE, WIN_SCORE, Limits, Stop
from firmware_sim.search.levels import Level, swindle_chance

State: TypeAlias = tuple[int, ...]

UNDECIDED = INFINITE
EARLIER_PLIES = 128
"""How many of the game's positions are kept, to find repetitions."""
INDEX_BITS = 8
"""For a move's index in its list, which the transposition table holds in place of the move."""

_TABLE_MEGABYTES = 32
_NODES_PER_ENTRY = 2
_NODES_OF_A_SHALLOW_SEARCH = 1 << 14
_SLOWER_WIN_PLIES = 4


@cache
def negamax_for(game: ModuleType) -> Any:
    """The names of `negamax.py`, compiled for this game. A solver or self-play may call them."""
    # Under the game's name, which tells its machine code and its cache from another game's.
    names = runpy.run_module("firmware_sim.search.negamax", {"game": game}, game.__name__)
    return SimpleNamespace(**names)


class NegamaxEngine(SearchDriver[Any]):
    def __init__(self, rules: Rules, game: ModuleType, levels: Mapping[int, Level]) -> None:
        self._game, self._compiled = game, negamax_for(game)
        super().__init__(rules, allocate(self._compiled.Workspace), levels)
        transposition.set_up(self._work.tt, _TABLE_MEGABYTES, INDEX_BITS)
        self.knowledge = self._work.knowledge
        self._root: State = ()

    @abstractmethod
    def encode(self, position: Position) -> State:
        """The position as words. Each is signed, so one with its top bit set is negative."""

    def easily_missed(self, position: Position, move: Move) -> Iterable[Hashable]:
        """What a level's `miss_percent` applies to: see `Level.biases`."""
        return ()

    def _set_root(self, history: Sequence[Position], moves: frozenset[Move] | None) -> None:
        legal = self._load_position(history)
        self._set_biases({code: 0 for move, code in legal.items() if not moves or move in moves})

    def _set_root_for_level(self, history: Sequence[Position], level: Level, seed: int) -> None:
        position, legal = history[-1], self._load_position(history)
        chance = Random(f"{seed} {self._root}")
        biases = level.biases(legal, chance, lambda move: self.easily_missed(position, move))
        self._set_biases({legal[move]: bias for move, bias in biases})

    def _search_depth(self, depth: int, limits: Limits, stop: Stop) -> Iteration:
        work = self._work
        self._compiled.search_root(work, self._root, depth)
        if work.budget.halted:
            return Iteration.HALTED
        is_solved = not work.is_heuristic or WIN_SCORE - abs(work.score) <= depth
        return Iteration.FINAL if is_solved else Iteration.COMPLETE

    def _count_leaves(self, position: Position, depth: int) -> int:
        return int(self._compiled.perft(self._work, self.encode(position), depth))

    def _table_entries(self, nodes: int) -> int:
        return (nodes or _NODES_OF_A_SHALLOW_SEARCH) // _NODES_PER_ENTRY

    def _clear_history(self) -> None:
        self._work.history[:] = 0

    def _load_position(self, history: Sequence[Position]) -> dict[Move, int]:
        """Make the last position the root, note those it could repeat, and return its moves."""
        self._root, work = self.encode(history[-1]), self._work
        if hasattr(self._game, "reversible_plies"):
            plies = min(self._game.reversible_plies(self._root), EARLIER_PLIES)
            keys = [self._game.key_of(self.encode(then)) for then in history[-1 - plies :]]
            repeated = [key for key, count in Counter(keys).items() if count > 1]
            work.keys[:], work.has_repeated = 0, bool(repeated)
            first = EARLIER_PLIES + 1 - len(keys)
            work.keys[first:EARLIER_PLIES] = [key if key in repeated else 0 for key in keys[:-1]]
            work.keys[EARLIER_PLIES] = keys[-1]
        return {self._decode_move(history[-1], move): move for move in self._moves(self._root)}

    def _set_biases(self, biases: Mapping[int, int]) -> None:
        """Search only these root moves. Of those that score the same, the first is played."""
        work, moves = self._work, sorted(biases, key=lambda move: -biases[move])
        work.root_move_count = len(moves)
        work.root_moves[: len(moves)] = moves
        work.biases[: len(moves)] = [biases[move] for move in moves]

    def _moves(self, state: State) -> list[int]:
        moves = np.zeros(self._game.MAX_MOVES, np.int64)
        listed: list[int] = moves[: self._game.list_moves(self.knowledge, state, moves)].tolist()
        return listed

    # Playing on in a lost position

    def _swindles(self, position: Position, depth: int) -> Iterator[Move]:
        work = self._work
        is_lost = work.score < -DECISIVE or (work.score < 0 and not work.is_heuristic)
        if is_lost and not work.budget.halted:
            # A reply that only wins more slowly is no error, so a deeper look is worth its nodes.
            for plies in (depth, depth + _SLOWER_WIN_PLIES):
                move = self._best_swindle(plies)
                if not work.budget.halted:
                    yield self._decode_move(position, move)

    def _best_swindle(self, depth: int) -> int:
        """Of moves that all lose, the one most likely to be answered wrongly; else the best."""
        work = self._work
        moves: list[int] = work.root_moves[: work.root_move_count].tolist()
        best, best_chance = moves[0], 0.0
        for move in moves:
            chance = self._swindle_chance(self._game.after(self.knowledge, self._root, move), depth)
            if work.budget.halted:
                break
            if chance > best_chance:
                best, best_chance = move, chance
        return best

    def _swindle_chance(self, state: State, depth: int) -> float:
        """The share of the rival's replies that let the win go, less if the win is easy to see."""
        if self._game.terminal_score(self.knowledge, state) != UNDECIDED:
            return 0
        work = self._work
        work.keys[EARLIER_PLIES + 1] = self._game.key_of(state)
        replies = [self._game.after(self.knowledge, state, move) for move in self._moves(state)]
        scores = [self._score_if_behind(reply, depth - 1) for reply in replies]
        lost_below = -DECISIVE if work.score < -DECISIVE else 0
        errors = sum(score >= lost_below for score in scores)
        return swindle_chance(errors, len(replies), WIN_SCORE + min(scores) - 1)

    def _score_if_behind(self, state: State, depth: int) -> int:
        """The score of a position two plies from the root. Above 0 it is only a bound."""
        return int(self._compiled.negamax(self._work, state, 2, depth, -INFINITE, 1))
