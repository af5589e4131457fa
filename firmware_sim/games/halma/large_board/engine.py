"""The root of the large boards' engine, which chooses between the search's move and the beam's.

`two_player` and `rollouts` each create it with their search, so a game compiles only one of them.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from firmware_sim.core.position import Move, Position
from firmware_sim.games.halma.greedy import greedy_move
from firmware_sim.games.halma.large_board import beam_search
from firmware_sim.games.halma.large_board.board import Encoder
from firmware_sim.games.halma.large_board.grid import network_variant
from firmware_sim.games.halma.large_board.levels import LEVELS
from firmware_sim.games.halma.large_board.moves import MAX_PLIES, perft
from firmware_sim.games.halma.large_board.root_filters import RootFilters
from firmware_sim.games.halma.large_board.workspace import (
    Workspace,
    keep_only,
    list_root_moves,
    new_workspace,
)
from firmware_sim.games.halma.rules import Halma
from firmware_sim.games.halma.weights import Weights, shipped_weights
from firmware_sim.jit.structs import allocate
from firmware_sim.search.budget import must_halt
from firmware_sim.search.driver import Iteration, SearchDriver
from firmware_sim.search.interface import DECISIVE, WIN_SCORE, Chooser, Engine, Limits, Stop
from firmware_sim.search.levels import Level
from firmware_sim.search.pv import principal_variation

_NODES_PER_ENTRY = 16
_BEAM_MOVES_PER_DEPTH = 3


class LargeBoardEngine(SearchDriver[Workspace]):
    max_depth = MAX_PLIES - 2
    max_perft_depth = MAX_PLIES

    def __init__(
        self, rules: Halma, search_root: Callable[[Workspace, int], None], weights: Weights | None
    ) -> None:
        """Without weights, the evaluation is the sides' costs alone."""
        super().__init__(rules, new_workspace(rules, weights), LEVELS)
        self._encoder, self._search_root = Encoder(rules), search_root
        self._filters = RootFilters(rules)
        self._beam = allocate(beam_search.Beam)
        self._is_racing = False
        self._line: list[int] = []
        self.with_weights = partial(LargeBoardEngine, rules, search_root)

    def baselines(self) -> Mapping[str, Callable[[], Engine | Chooser]]:
        return {
            "greedy": lambda: partial(greedy_move, self.rules),
            "handmade": partial(self.with_weights, None),
        }

    def _set_root(self, history: Sequence[Position], moves: frozenset[Move] | None) -> None:
        self._filter_root(history, moves or self.rules.legal_moves(history[-1]), noise=1, seed=0)

    def _set_root_for_level(self, history: Sequence[Position], level: Level, seed: int) -> None:
        self._filter_root(history, self.rules.legal_moves(history[-1]), level.noise, seed)

    def _search_depth(self, depth: int, limits: Limits, stop: Stop) -> Iteration:
        """The search gives the score. In a race the beam search gives the move, short of a win."""
        work = self._work
        board, root, budget = work.board, work.root, work.budget
        if not root.count:
            costs = work.network.costs[0, : board.variant.sides].tolist()
            own = costs.pop(root.side)
            work.score, self._line = sum(costs) // len(costs) - own, []
            return Iteration.FINAL

        self._search_root(work, depth)
        is_halted, score, self._line = budget.halted, work.score, principal_variation(work.pv)
        # A lost game is played out as a race, as there is nothing left to defend.
        self._is_racing |= score < -DECISIVE
        if self._is_racing and score < DECISIVE:
            width, horizon = min(2 << depth, beam_search.MAX_WIDTH), _BEAM_MOVES_PER_DEPTH * depth
            beam_search.plan(board, self._beam, work.stack, budget, root, width, horizon)
            if self._beam.best_move != self._line[0]:
                self._line = [int(self._beam.best_move)]
        if is_halted:
            return Iteration.HALTED
        is_last = score >= WIN_SCORE - depth or must_halt(budget)
        return Iteration.FINAL if is_last else Iteration.COMPLETE

    def _best_line(self) -> list[int]:
        return self._line

    def _decode_move(self, position: Position, move: int) -> Move:
        return self._encoder.decode_move(position, move)

    def _count_leaves(self, position: Position, depth: int) -> int:
        if self.rules.outcome(position):
            return 0
        self._load_position(position)
        work = self._work
        return perft(work.board, work.stack, 0, work.root.side, depth)

    def _table_entries(self, nodes: int) -> int:
        return nodes // _NODES_PER_ENTRY

    def _clear_history(self) -> None:
        self._work.network.first_slots[:] = 0

    def _load_position(self, position: Position) -> None:
        work, turn = self._work, self.rules.sides.index(position.turn)
        self._encoder.set_up(work.board, position)
        list_root_moves(work.board, work.network, work.stack, work.root, turn)

    def _filter_root(
        self, history: Sequence[Position], moves: Iterable[Move], noise: int, seed: int
    ) -> None:
        """Set up the root with the moves and biases of `RootFilters`; decide whether to race."""
        position, root, filters = history[-1], self._work.root, self._filters
        self._load_position(position)
        if not root.count:
            return
        by_move = filters.biases(history, moves, noise, seed)
        biases = {self._encoder.encode_move(move): bias for move, bias in by_move.items()}
        keep_only(root, list(biases))
        root.biases[: root.count] = [biases[move] for move in root.moves[: root.count].tolist()]
        self._is_racing = filters.should_race(history)
        beam_search.begin(
            self._beam,
            root,
            mind_walls=filters.must_mind_walls(position),
            undisturbed=filters.has_passed_all_rivals(position),
        )


def with_shipped_weights(
    rules: Halma, search_root: Callable[[Workspace, int], None]
) -> LargeBoardEngine:
    return LargeBoardEngine(rules, search_root, shipped_weights(network_variant(rules).name))
