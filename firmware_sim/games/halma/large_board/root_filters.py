"""Drops or penalises the root moves that would keep a game from ending, and decides when to race.

Left to itself, a search that is behind finds that it cannot lose while it blocks the rival's goal,
and one that sees no gain moves to and fro. The compiled and the plain engine both use these rules.
A goal's owner is called its host, and a rival's stone in it a stranger.
"""

from collections.abc import Iterable, Sequence
from random import Random

from firmware_sim.core.board import Side, Square
from firmware_sim.core.position import Move, Piece, Pieces, Position
from firmware_sim.games.halma.large_board.square_costs import bearings, square_costs, terms_for
from firmware_sim.games.halma.plain import earlier_turns, moves_back, sorted_moves
from firmware_sim.games.halma.rules import Halma
from firmware_sim.search.interface import MOVE_SCORE
from firmware_sim.search.levels import random_below

# Four stones wall in the star's tip, so a goal with three is no place to linger.
_CLOSING_STONES = 3
_ESCAPE_BIAS = 4 * MOVE_SCORE
_REPETITION_COST = 2 * MOVE_SCORE
_TURNS_OF_GRACE = 2


class RootFilters:
    def __init__(self, rules: Halma) -> None:
        self._rules, terms = rules, terms_for(rules.board)
        self.costs = {side: square_costs(rules, side, terms) for side in rules.sides}
        self._hosts = {square: side for side, goal in rules.goals.items() for square in goal}
        self._along = {
            side: {square: bearing.along for square, bearing in bearings(rules.board, goal).items()}
            for side, goal in rules.goals.items()
        }

    def biases(
        self, history: Sequence[Position], moves: Iterable[Move], noise: int, seed: int
    ) -> dict[Move, int]:
        """The moves that remain, each with what to add to its score.

        The mover leaves a rival's goal and stays out, lets strangers out, and does not repeat.
        """
        position, side = history[-1], history[-1].turn
        chance, costs = Random(f"{seed} {sorted(position.squares_of(side))}"), self.costs[side]
        repeating, biases = set(moves_back(history)), {}
        for move in sorted_moves(moves):
            origin, target = move.path[0], move.path[-1]
            # Only a stone on its way gets noise, so a weak level dawdles but does not shuffle.
            is_on_its_way = self._hosts.get(origin) is not side and costs[target] < costs[origin]
            bias = random_below(noise, chance) if is_on_its_way else 0
            biases[move] = -_REPETITION_COST if (origin, target) in repeating else bias

        if closing := self._closing_goals(position):
            escape_bias = _ESCAPE_BIAS + max(0, *biases.values())  # It outbids any noise.
            for move in biases:
                if move.origin in closing and self._leads_out(move.origin, move.target):
                    biases[move] += escape_bias
            # No bias outweighs a lost game, so moves that would put it off by blocking have to go.
            fair = [move for move in biases if move.origin in closing or move.target not in closing]
            biases = {move: biases[move] for move in fair or biases}

        if self.must_mind_walls(position):
            # A penalty would not do: noise can outbid it, and a short plan ends before the opening.
            needed = {move: self._moves_to_open(position, move) for move in biases}
            fewest = min(needed.values())
            biases = {move: bias for move, bias in biases.items() if needed[move] == fewest}
        return biases

    def should_race(self, history: Sequence[Position]) -> bool:
        """Whether the mover is to play for its own progress alone."""
        position = history[-1]
        return (
            self.has_passed_all_rivals(position)
            or self.must_mind_walls(position)
            or not self._closing_goals(position).isdisjoint(position.squares_of(position.turn))
            or self._has_stalled(history)
        )

    def has_passed_all_rivals(self, position: Position) -> bool:
        along, own = self._along[position.turn], position.squares_of(position.turn)
        return max(along[at] for at in own) < min(along[at] for at in position.pieces.keys() - own)

    def must_mind_walls(self, position: Position) -> bool:
        """Whether the mover could shut a stranger in, and with it its own way to win."""
        return (
            not self._rules.unblocking
            and self._is_closing(position.pieces, position.turn)
            and bool(self._strangers(position.pieces, position.turn))
        )

    def _has_stalled(self, history: Sequence[Position]) -> bool:
        side = history[-1].turn
        *earlier, now = (
            sum(map(self.costs[side].__getitem__, then.squares_of(side)))
            for then in (*earlier_turns(history), history[-1])
        )
        return any(then <= now for then in earlier[:-_TURNS_OF_GRACE])

    def _is_closing(self, pieces: Pieces, host: Side) -> bool:
        """Whether the host's goal is filling up."""
        stone = Piece(host)
        return sum(pieces.get(at) == stone for at in self._rules.goals[host]) >= _CLOSING_STONES

    def _closing_goals(self, position: Position) -> set[Square]:
        """The squares of the rivals' goals that are filling up."""
        rivals = (side for side in self._rules.sides if side is not position.turn)
        hosts = (rival for rival in rivals if self._is_closing(position.pieces, rival))
        return {square for host in hosts for square in self._rules.goals[host]}

    def _strangers(self, pieces: Pieces, host: Side) -> set[Square]:
        return {at for at in self._rules.goals[host] & pieces.keys() if pieces[at].side is not host}

    def _leads_out(self, origin: Square, target: Square) -> bool:
        """Whether a hop from a goal's square leaves the goal or gets nearer its mouth."""
        host = self._hosts[origin]
        along = self._along[host]
        return self._hosts.get(target) is not host or along[target] > along[origin]

    def _moves_to_open(self, position: Position, move: Move) -> int:
        """How many more moves the host needs, after this one, to let some stranger head out.

        A breadth-first search from the strangers, through the host's stones in their way, to a free
        square. Each move shifts that gap one hop nearer, so one of them always lowers the count.
        """
        host, pieces = position.turn, self._rules.play(position, move).pieces
        in_the_way = self._strangers(pieces, host)
        visited, needed = set(in_the_way), 0
        while in_the_way:
            ways = {way for square in in_the_way for way in self._ways(pieces, host, square)}
            if not ways <= pieces.keys():
                return needed
            in_the_way = {square for square in ways - visited if pieces[square].side is host}
            visited |= in_the_way
            needed += 1
        return len(pieces)

    def _ways(self, pieces: Pieces, host: Side, origin: Square) -> list[Square]:
        """Where one hop could take a stone if the square were free. A stranger's must lead out."""
        board, goal = self._rules.board, self._rules.goals[host]
        landings = (landing for over, landing in board.jumps[origin] if over in pieces)
        hops = [*board.neighbours[origin], *landings]
        if pieces[origin].side is not host:
            return [target for target in hops if self._leads_out(origin, target)]
        return [target for target in hops if origin not in goal or target in goal]
