"""Chooses between the shared negamax and the solver, which takes over once the end is in reach."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from firmware_sim.core.board import Square, square_at
from firmware_sim.core.position import Move, Position
from firmware_sim.core.rules import Rules
from firmware_sim.games.four_in_a_row.engine import book, game
from firmware_sim.games.four_in_a_row.engine.bitboards import STRIDE, frame_of
from firmware_sim.games.four_in_a_row.engine.levels import LEVELS
from firmware_sim.games.four_in_a_row.engine.prover import Node, Prover
from firmware_sim.search.interface import UNHURRIED, WIN_SCORE, Engine, Limits, Pace, Report, Stop
from firmware_sim.search.levels import Level
from firmware_sim.search.negamax_engine import NegamaxEngine, State

_TOP_LEVEL = max(LEVELS)

_EMPTIES_IN_REACH = 34
"""With more free squares and no book, a proof is seldom found in time."""
_PROOF_NODES = 10_000_000
_PROMISED_PROOF_NODES = 100_000_000
"""Where perfect play is promised. The hardest positions that were tried need far fewer."""
_SWINDLE_NODES = 8_000_000
_LINE_NODES, _LINE_PLIES = 2000, 12
_NODES_FOR_DEPTH_0 = 100
"""A search to a depth first tries a proof, with twice as many nodes for each ply."""
_PROOFS_SHARE = 0.7
_FIRST_LOOK = Level(depth=4, noise=2)


class FourEngine(NegamaxEngine):
    def __init__(self, rules: Rules, book_bytes: bytes) -> None:
        super().__init__(rules, game, LEVELS)
        self.knowledge.frame = frame_of(rules.board.ranks)
        self._prover, self._has_book = Prover(rules.board.ranks, book_bytes), bool(book_bytes)

    def encode(self, position: Position) -> State:
        sides = position.turn, self.rules.side_after(position.turn)
        return tuple(sum(map(self._bit, position.squares_of(side))) for side in sides)

    def _decode_move(self, position: Position, move: int) -> Move:
        return Move((square_at(divmod(move.bit_length() - 1, STRIDE)),))

    def play(
        self, history: Sequence[Position], level: int, seed: int, stop: Stop, pace: Pace = UNHURRIED
    ) -> Iterator[Move]:
        position, node = history[-1], self._node(history[-1])
        if level in LEVELS and len(node.blocks) > 1 and not node.winning_moves:
            # To a search all moves lose alike, but anyone would block one threat and hope.
            yield self._decode_move(position, node.blocks[0])
            return
        if level == _TOP_LEVEL and self._is_in_reach(node):
            *_, guess = self.play_as(history, _FIRST_LOOK, seed, stop, pace)
            yield guess
            if move := self._proven_move(node, self._bit(guess.target), stop, pace):
                yield self._decode_move(position, move)
                return
            if stop.is_set():
                return
        yield from super().play(history, level, seed, stop, pace)

    def search(self, history: Sequence[Position], limits: Limits, stop: Stop) -> Iterator[Report]:
        position, node, spent = history[-1], self._node(history[-1]), 0
        if (limits.depth or 0) >= node.empties or self._is_in_reach(node):
            if report := self._proven_report(position, node, limits, stop):
                yield report
                return
            spent = self._prover.nodes
            limits = replace(limits, nodes=limits.nodes and max(0, limits.nodes - spent))
            if stop.is_set():
                limits, stop = replace(limits, depth=_FIRST_LOOK.depth), Stop()
        for report in super().search(history, limits, stop):
            yield replace(report, nodes=spent + report.nodes)

    def forget(self) -> None:
        super().forget()
        self._prover.forget()

    def resize_table(self, megabytes: int) -> None:
        super().resize_table(max(1, megabytes // 2))
        self._prover.resize_table(megabytes // 2)

    def _proven_report(
        self, position: Position, node: Node, limits: Limits, stop: Stop
    ) -> Report | None:
        prover, nodes = self._prover, limits.nodes
        if limits.depth and limits.depth < node.empties:
            allowance = _NODES_FOR_DEPTH_0 << limits.depth
            nodes = allowance if nodes is None else min(nodes, allowance)
        prover.use_whole_table()
        prover.begin(node, replace(limits, nodes=nodes), stop, _PROOFS_SHARE)
        allowed = limits.allowed(self.rules.legal_moves(position))
        bits = sum(self._bit(move.target) for move in allowed)
        move, low, high = prover.best(node, [move for move in node.moves if move & bits])
        if low < high:
            return None
        spent, plies = prover.nodes, node.plies_for(low)
        prover.begin(node, Limits(nodes=_LINE_NODES), stop)
        line = islice(prover.line(node, move, low), _LINE_PLIES)
        score = (WIN_SCORE - plies) * ((low > 0) - (low < 0))
        return Report(
            plies, score, spent, tuple(self._decode_move(position, each) for each in line)
        )

    def _proven_move(self, node: Node, guess: int, stop: Stop, pace: Pace) -> int | None:
        prover = self._prover
        prover.forget(node.empties)
        is_promised = self._has_book and node.empties <= book.EMPTIES
        nodes = _PROMISED_PROOF_NODES if is_promised else _PROOF_NODES
        prover.begin(node, pace.limits(nodes), stop, _PROOFS_SHARE)
        bounds = prover.best(node, sorted(node.moves, key=guess.__ne__))
        if bounds.low > 0:
            return bounds.move
        if bounds.low < bounds.high:
            return None
        prover.begin(node, pace.limits(max(0, _SWINDLE_NODES - prover.nodes)), stop)
        return prover.best_swindle(node, bounds)

    def _is_in_reach(self, node: Node) -> bool:
        return node.empties <= _EMPTIES_IN_REACH or self._prover.has_book_for(node)

    def _node(self, position: Position) -> Node:
        own, rival = self.encode(position)
        return Node(own, rival, int(self.knowledge.frame) ^ own ^ rival)

    def _bit(self, square: Square) -> int:
        file, rank = self.rules.board.points[square]
        return 1 << STRIDE * file + rank


def create(rules: Rules, book_bytes: bytes = b"") -> Engine:
    return FourEngine(rules, book_bytes)
