"""Why a move of Halma is bad, and what the idea of a good one is, on every board.

A ladder is a row of stones, with gaps between them, over which another stone can jump in one chain.
"""

from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from firmware_sim.core.board import Side, Square
from firmware_sim.core.position import Move, Position
from firmware_sim.core.texts import COLOURS, Text, plural
from firmware_sim.games.halma.rules import Halma
from firmware_sim.search.interface import DECISIVE, MOVE_SCORE
from firmware_sim.teaching.explainer import WEAK, Explainer
from firmware_sim.teaching.findings import (
    Arrow,
    ArrowRole,
    Comparison,
    Motif,
    Reason,
    ScoredLine,
    Theme,
)
from firmware_sim.teaching.grades import Curve

_SMALL_BOARD, _TWO_SIDES, _MORE_SIDES = Curve(slope=0.97), Curve(slope=0.46), Curve(slope=0.37)

# Distances are in steps straight towards the goal. A jump in that direction gains two.
_LONG = 3
"""The least that a chain gains to be worth a mention."""
_VERY_LONG = 5
_CLEARLY_MORE = 1.5
_MUCH_MORE = 2
_FAR_BEHIND = 2.5

_GRAVE_LOSS = 3 * MOVE_SCORE // 2
"""What Halma has in place of a lost piece: a named fault that costs a move and a half."""

_CHAIN = Theme("chain", Text("Look for a long chain of jumps."), Text("LONG CHAIN"))
_LADDER = Theme("ladder", Text("Build a ladder for your next move."), Text("LADDER"))
_BLOCK = Theme("block", Text("Your rival has a long chain: block it."), Text("BLOCK IT"))
_STRAGGLER = Theme("straggler", Text("Bring your last stone along."), Text("LAST STONE"))
_GOAL = Text("GOAL BLOCKED")

_JUMPS = plural("{line}, a chain of {count} jump", "{line}, a chain of {count} jumps")
_BUILDS = Text("{line}, which builds a ladder for {chain}")
_BLOCKS = Text("{line}, which blocks {rival}'s chain {chain}")
_JUMP = Text("the jump {line}")
_SLOW = Text("{move} gains less ground than was possible")
_FETCHES = Text("{line}, which brings the last stone along")

_LONGER_CHAIN = Text("{move} misses a longer chain: {better} gets further.")
_STOPS_TOO_SOON = Text("{move} stops too soon: the stone could jump on to {square}.")
_GETS_LESS_FAR = Text("{move} does not get as far as {better}.")
_FURTHER = Text("Another move gets further than {move}.")
_RIVALS_LADDER = Text("{move} builds a ladder for {rival}, who can now jump {chain}.")
_RIVALS_WAY = Text("{move} clears {square} for {rival}, who can now jump {chain}.")
_TAKES_RUNG = Text("{move} breaks {side}'s own ladder: {chain} needed the stone on {square}.")
_FILLS_GAP = Text("{move} blocks {side}'s own ladder: {chain} needed {square} to be free.")
_UNBLOCKED = (
    Text("{move} leaves {rival} the chain {chain}, which {better} would have stopped."),
    Text("{move} leaves {rival} the chain {chain}."),
)
_JUMPS_ON = Text("{move} jumps too far: the stone does more good on {square}.")
_STOP_SOONER = Text("{move} jumps too far.")
_LEFT_BEHIND = Text("{move} leaves the stone on {square} behind, which has the longest way to go.")
_LEFT_ONE_BEHIND = Text("{move} leaves a stone behind.")
_BARS_GOAL = Text(
    "{move} fills {square} too early: it bars {chain}, which goes deeper into the goal."
)
_STOPS_SHORT = Text("{move} fills {square} too early: the stone could go on to {deeper}.")
_GO_DEEPER = Text("{move} fills {square} too early: fill the goal from the back.")
_IDLE_IN_GOAL = plural(
    "{move} moves a stone that is in the goal already, while {count} is still outside.",
    "{move} moves a stone that is in the goal already, while {count} are still outside.",
)
_BACKWARDS = Text("{move} goes away from the goal.")
_SIDEWAYS = Text("{move} gets no nearer to the goal.")


class HalmaExplainer(Explainer):
    rules: Halma
    has_threats = True

    def __init__(self, rules: Halma) -> None:
        super().__init__(rules)
        large_board = _TWO_SIDES if len(rules.sides) == 2 else _MORE_SIDES
        self.curve = _SMALL_BOARD if rules.full_home_loses else large_board
        self._to_go = {side: _steps_to_go(rules, side) for side in rules.sides}

    # Ideas

    def tactics(self, position: Position, line: ScoredLine) -> Iterator[Motif]:
        move, side = line.moves[0], position.turn
        if not move.path:
            return
        name = self.name(position, move)
        if self._is_long(side, move):
            yield Motif(_CHAIN, _JUMPS.given(line=name, count=len(move.path) - 1), (move.path,))
        after = self.rules.play(position, move)
        if chain := self._ladder_built(position, after, line):
            phrase = _BUILDS.given(line=name, chain=self.name(after, chain))
            yield Motif(_LADDER, phrase, (move.path, chain.path))
        if chain := self._chain_blocked(position, after):
            rival, blocked = COLOURS[after.turn], self.name(after, chain)
            phrase = _BLOCKS.given(line=name, rival=rival, chain=blocked)
            yield Motif(_BLOCK, phrase, (move.path, chain.path))
        if move.origin in self._stragglers(position, side) and self._gain(side, move) > 0:
            yield Motif(_STRAGGLER, _FETCHES.given(line=name), (move.path,))

    def threat(self, position: Position, line: ScoredLine) -> Motif | None:
        """A short win, or a chain that stands out among the many that Halma always has."""
        motif = super().threat(position, line)
        is_chain = motif and motif.theme is _CHAIN
        stands_out = is_chain and self._gain(position.turn, line.moves[0]) >= _VERY_LONG
        return motif if motif and (motif.is_grave or stands_out) else None

    def _ladder_built(self, before: Position, after: Position, line: ScoredLine) -> Move | None:
        """The side's next move in the line, if that is a long chain over the stone just moved."""
        side, turn = before.turn, len(self.rules.sides)
        chain = line.moves[turn] if len(line.moves) > turn else self._longest(after, side)
        is_new = (
            chain and self._is_long(side, chain) and line.moves[0].target in self._jumped(chain)
        )
        return chain if chain and is_new and self._is_open(after, chain) else None

    def _chain_blocked(self, before: Position, after: Position) -> Move | None:
        """The next side's long chain, if the move leaves it nothing like it."""
        rival = after.turn
        chain = self._longest(before, rival)
        if chain and self._is_long(rival, chain) and not self._is_open(after, chain):
            return chain if self._outdoes(rival, chain, self._longest(after, rival)) else None
        return None

    # Faults

    def faults(self, case: Comparison) -> Iterator[Reason]:
        if not case.move.path or not case.better.path:
            return
        is_forced = max(abs(case.best.score), abs(case.played.score)) > DECISIVE
        is_grave = not is_forced and case.best.score - case.played.score >= _GRAVE_LOSS
        found = [
            *self._goal_filled_early(case),
            *self._longer_chain(case),
            *self._ladder_for_rival(case),
            *self._own_ladder_broken(case),
            *self._chain_left_to_rival(case),
            *self._too_far(case),
            *self._stone_left_behind(case),
            *self._ladder_missed(case),
            *self._no_progress(case),
        ]
        for reason in found or self._longer_chain(case, least=1):
            yield reason._replace(is_grave=is_grave)

    def observations(self, case: Comparison) -> Iterator[Text]:
        side, reply = case.before.turn, case.refutation.moves[0]
        if len(self.rules.sides) == 2:  # With more, the next side's move is seldom a reply.
            motifs = self.tactics(case.after, case.refutation)
            yield from (
                self.allowing(case, it.phrase) for it in motifs if it.theme is not _STRAGGLER
            )
            if self._jumped(reply) and not self._is_open(case.after_better, reply):
                yield self.allowing(case, _JUMP)
        if self._gain(side, case.better) - self._gain(side, case.move) >= 1:
            yield self.about(case, _SLOW)

    def _ladder_for_rival(self, case: Comparison) -> Iterator[Reason]:
        move = case.move
        for rival, chain in self._rivals_chains(case):
            uses_stone = move.target in self._jumped(chain)
            if uses_stone or move.origin in chain.path:
                text = self.about(
                    case,
                    _RIVALS_LADDER if uses_stone else _RIVALS_WAY,
                    rival=COLOURS[rival],
                    chain=self.name(case.after, chain),
                    square=move.origin.lower(),
                )
                arrow = Arrow(chain.path, ArrowRole.THREAT)
                yield Reason("ladder-for-rival", text, _LADDER.alarm, (arrow,))
                return

    def _rivals_chains(self, case: Comparison) -> Iterator[tuple[Side, Move]]:
        """The long chains that rivals have after the move, and nothing like after the better one.

        A single rival is taken to play the engine's reply, and several their longest moves.
        """
        for rival in (side for side in self.rules.sides if side is not case.before.turn):
            if len(self.rules.sides) == 2 and case.refutation.moves and len(case.best.moves) > 1:
                chain: Move | None = case.refutation.moves[0]
                otherwise: Move | None = case.best.moves[1]
                least = 1.0
            else:
                chain, otherwise = (
                    self._longest(at, rival) for at in (case.after, case.after_better)
                )
                least = _MUCH_MORE
            if (
                chain
                and self._is_long(rival, chain)
                and not self._is_open(case.after_better, chain)
                and self._outdoes(rival, chain, otherwise, least)
            ):
                yield rival, chain

    def _goal_filled_early(self, case: Comparison) -> Iterator[Reason]:
        side, move, better = case.before.turn, case.move, case.better
        goal, to_go = self.rules.goals[side], self._to_go[side]
        deeper = {at for at in goal if to_go[at] < to_go[move.target]} - case.after.pieces.keys()
        if move.target not in goal or not deeper:
            return
        square = move.target.lower()
        discreet = self.about(case, _GO_DEEPER, square=square)
        if better.origin == move.origin and better.target in deeper:
            text = self.about(case, _STOPS_SHORT, square=square, deeper=better.target.lower())
            yield Reason("goal-filled-early", text, _GOAL, discreet=discreet)
            return
        still_reached = {each.target for each in self._moves(case.after, side)}
        for chain in self._moves(case.before, side):
            is_barred = move.target in chain.path and chain.target in deeper - still_reached
            if is_barred and chain.origin not in {*goal, move.origin}:
                text = self.about(
                    case, _BARS_GOAL, square=square, chain=self.name(case.before, chain)
                )
                arrow = Arrow(chain.path, ArrowRole.BETTER)
                yield Reason("goal-filled-early", text, _GOAL, (arrow,), discreet=discreet)
                return

    def _longer_chain(self, case: Comparison, least: float = _MUCH_MORE) -> Iterator[Reason]:
        side, better = case.before.turn, case.better
        if self._jumped(better) and self._outdoes(side, better, case.move, least):
            played = case.move.path
            sentence = _LONGER_CHAIN if len(better.path) > len(played) else _GETS_LESS_FAR
            sentence = _STOPS_TOO_SOON if better.path[: len(played)] == played else sentence
            text = self.about(case, sentence, square=better.target.lower())
            yield Reason("misses-chain", text, _CHAIN.alarm, discreet=self.about(case, _FURTHER))

    def _own_ladder_broken(self, case: Comparison) -> Iterator[Reason]:
        side, move = case.before.turn, case.move
        chain = self._longest(case.before, side, but_not=move.origin)
        if not chain or not self._is_long(side, chain) or self._is_open(case.after, chain):
            return
        is_kept = chain == case.better or self._is_open(case.after_better, chain)
        if is_kept and self._outdoes(side, chain, self._longest(case.after, side)):
            is_filled = move.target in chain.path
            text = self.about(
                case,
                _FILLS_GAP if is_filled else _TAKES_RUNG,
                chain=self.name(case.before, chain),
                square=(move.target if is_filled else move.origin).lower(),
            )
            yield Reason(
                "breaks-ladder", text, _LADDER.alarm, (Arrow(chain.path, ArrowRole.BETTER),)
            )

    def _chain_left_to_rival(self, case: Comparison) -> Iterator[Reason]:
        for rival, chain in self._rivals_chains(case):
            if self._is_open(case.before, chain):
                names = {"rival": COLOURS[rival], "chain": self.name(case.after, chain)}
                text, discreet = (self.about(case, each, **names) for each in _UNBLOCKED)
                arrow = Arrow(chain.path, ArrowRole.THREAT)
                yield Reason("misses-block", text, _BLOCK.alarm, (arrow,), discreet=discreet)
                return

    def _ladder_missed(self, case: Comparison) -> Iterator[Reason]:
        for motif in self.tactics(case.before, case.best):
            if motif.theme is _LADDER and not self._is_open(case.after, Move(motif.paths[-1])):
                yield self.misses(case, motif)

    def _too_far(self, case: Comparison) -> Iterator[Reason]:
        move, better = case.move, case.better
        if move.origin == better.origin and better.target in move.path:
            text = self.about(case, _JUMPS_ON, square=better.target.lower())
            yield Reason("too-far", text, WEAK, discreet=self.about(case, _STOP_SOONER))

    def _stone_left_behind(self, case: Comparison) -> Iterator[Reason]:
        side, square = case.before.turn, case.better.origin
        if square in self._stragglers(case.after, side) and self._gain(side, case.better) > 0:
            text = self.about(case, _LEFT_BEHIND, square=square.lower())
            ring, discreet = Arrow((square,), ArrowRole.BETTER), self.about(case, _LEFT_ONE_BEHIND)
            yield Reason("stone-left-behind", text, _STRAGGLER.alarm, (ring,), discreet=discreet)

    def _no_progress(self, case: Comparison) -> Iterator[Reason]:
        side, move = case.before.turn, case.move
        goal, gain = self.rules.goals[side], self._gain(side, move)
        outside = len(set(case.before.squares_of(side)) - goal)
        if self._gain(side, case.better) <= 0:
            return
        if move.origin in goal and case.better.origin not in goal:
            sentence = _IDLE_IN_GOAL.given(count=outside)
        elif gain <= 0:
            sentence = _BACKWARDS if gain else _SIDEWAYS
        else:
            return
        yield Reason("no-progress", self.about(case, sentence), Text("NO PROGRESS"))

    # Geometry

    def _gain(self, side: Side, move: Move) -> float:
        """How many steps nearer to the goal's tip a move brings its stone."""
        return self._to_go[side][move.origin] - self._to_go[side][move.target] if move.path else 0

    def _is_long(self, side: Side, move: Move) -> bool:
        return len(move.path) > 2 and self._gain(side, move) >= _LONG

    def _outdoes(
        self, side: Side, move: Move, other: Move | None, least: float = _CLEARLY_MORE
    ) -> bool:
        return self._gain(side, move) - (self._gain(side, other) if other else 0) >= least

    def _moves(self, position: Position, side: Side) -> Iterator[Move]:
        """A side's moves, whoever's turn it is."""
        turned = Position(position.pieces, side)
        for square in position.squares_of(side):
            yield from self.rules.completions(turned, (square,))

    def _longest(self, position: Position, side: Side, but_not: Square = "") -> Move | None:
        moves = (move for move in self._moves(position, side) if move.origin != but_not)
        return max(moves, key=lambda move: (self._gain(side, move), move.path), default=None)

    def _jumped(self, move: Move) -> list[Square]:
        """The squares that a move jumps over."""
        jumps = self.rules.board.jumps
        return [over for at, to in pairwise(move.path) for over, end in jumps[at] if end == to]

    def _is_open(self, position: Position, chain: Move) -> bool:
        stones = position.pieces.keys()
        return stones >= {chain.origin, *self._jumped(chain)} and stones.isdisjoint(chain.path[1:])

    def _stragglers(self, position: Position, side: Side) -> list[Square]:
        """The last stones, if they are outside the goal and far behind most of the others."""
        to_go = {at: self._to_go[side][at] for at in position.squares_of(side)}
        line = max(median(to_go.values()) + _FAR_BEHIND, max(to_go.values()))
        return [at for at in to_go.keys() - self.rules.goals[side] if to_go[at] >= line]


def _steps_to_go(rules: Halma, side: Side) -> dict[Square, float]:
    """For each square, how far the goal's tip lies ahead, along the line from home to goal."""
    board = rules.board
    tip = max(rules.goals[side], key=lambda at: sum(part**2 for part in _axes(rules, at)))
    heading = _axes(rules, tip)
    ahead = {
        at: sum(a * b for a, b in zip(_axes(rules, at), heading, strict=True))
        for at in board.points
    }
    one_step = max(ahead[tip] - ahead[near] for near in board.neighbours[tip])
    return {at: (ahead[tip] - ahead[at]) / one_step for at in board.points}


def _axes(rules: Halma, square: Square) -> tuple[float, ...]:
    """A square's coordinates from the centre. The star has three, which add up to 0."""
    board = rules.board
    file, rank = (part - (board.size - 1) / 2 for part in board.points[square])
    return (file, rank, -file - rank) if board.is_hexagonal else (file, rank)


def create(rules: Halma) -> Explainer:
    return HalmaExplainer(rules)
