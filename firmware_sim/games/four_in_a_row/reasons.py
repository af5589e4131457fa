"""Why a move of Four in a row is bad. A threat is an empty square that would complete a four."""

from collections.abc import Iterator

from firmware_sim.core.board import Side, Square
from firmware_sim.core.position import Piece, Position
from firmware_sim.core.texts import Text
from firmware_sim.games.four_in_a_row.rules import FourInARow
from firmware_sim.search.interface import DECISIVE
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

_DOUBLE = Theme("double-threat", Text("Make two threats at once."), Text("TWO THREATS"))
_BLOCK = Theme("block", Text("Your rival threatens to make four."), Text("BLOCK IT"))
_MAKES_TWO = Text("{line}, with two threats at once: on {first} and on {second}")
_BLOCKS = Text("{line}, which blocks a four")
_IGNORES = Text("{move} ignores {rival}'s threat to make four on {square}.")
_IGNORES_SOMETHING = Text("{move} ignores a threat: {rival} can make four.")
_UNDER_RIVALS = Text("{move} plays right under {square}, where {rival} now makes four.")
_UNDER_OWN = Text(
    "{move} plays right under {side}'s own threat on {square}, which {rival} now blocks."
)


class FourExplainer(Explainer):
    rules: FourInARow
    curve = Curve(slope=0.49, half_life=6)
    has_threats = True

    def ideas(self, position: Position, line: ScoredLine) -> list[Motif]:
        """A double threat comes before the win that it forces, as it says how to find that."""
        return sorted(super().ideas(position, line), key=lambda motif: motif.theme is not _DOUBLE)

    def threat(self, position: Position, line: ScoredLine) -> Motif | None:
        motif = super().threat(position, line)
        return motif if motif and motif.is_grave else None

    def tactics(self, position: Position, line: ScoredLine) -> Iterator[Motif]:
        move, side = line.moves[0], position.turn
        after = self.rules.play(position, move)
        if self.rules.outcome(after):
            return
        if move.target in self._threats(position, after.turn):
            yield Motif(_BLOCK, _BLOCKS.given(line=self.name(position, move)), (move.path,))
        for plies in (1, 3)[: (len(line.moves) + 1) // 2 * (line.score > DECISIVE)]:
            reached = position
            for each in line.moves[:plies]:
                reached = self.rules.play(reached, each)
            if pair := self._double_threat(reached, side):
                first, second = (square.lower() for square in pair)
                moves = self.spelt(position, line.moves[:plies])
                phrase = _MAKES_TWO.given(line=moves, first=first, second=second)
                paths = *(each.path for each in line.moves[:plies:2]), pair[:1], pair[1:]
                yield Motif(_DOUBLE, phrase, paths, is_grave=True)
                return

    def faults(self, case: Comparison) -> Iterator[Reason]:
        side, rival, above = case.before.turn, case.after.turn, _above(case.move.target)
        wins_now = sorted(self._threats(case.after, rival) & self._playable(case.after))
        if wins_now and case.best.score > case.played.score:
            square = above if above in wins_now else wins_now[0]
            word, sentence = (
                ("under-threat", _UNDER_RIVALS) if square == above else ("threat-ignored", _IGNORES)
            )
            yield Reason(
                word,
                self.about(case, sentence, square=square.lower()),
                self.win_theme.alarm if square == above else _BLOCK.alarm,
                (Arrow((square,), ArrowRole.THREAT),),
                is_grave=self.allowed_win(case) is not None,
                discreet=None if square == above else self.about(case, _IGNORES_SOMETHING),
            )
            return
        if case.refutation.moves and self.allowed_win(case):
            doubles = self.tactics(case.after, case.refutation)
            yield from (self.allows(case, motif) for motif in doubles if motif.theme is _DOUBLE)
        if self.missed_win(case):
            doubles = self.tactics(case.before, case.best)
            yield from (self.misses(case, motif) for motif in doubles if motif.theme is _DOUBLE)
        if above in self._threats(case.after, side) and above in self._threats(case.before, side):
            text = self.about(case, _UNDER_OWN, square=above.lower())
            yield Reason("wastes-threat", text, WEAK, (Arrow((above,), ArrowRole.THREAT),))

    def _threats(self, position: Position, side: Side) -> set[Square]:
        """The empty squares, at any height, on which a disc of this side would make four."""
        return {
            square
            for square in self.rules.board.points.keys() - position.pieces.keys()
            if any(near in position.pieces for near in self.rules.board.neighbours[square])
            and square
            in self.rules.squares_in_lines(
                Position({**position.pieces, square: Piece(side)}, side), side
            )
        }

    def _playable(self, position: Position) -> set[Square]:
        return {move.target for move in self.rules.legal_moves(position)}

    def _double_threat(self, position: Position, side: Side) -> tuple[Square, ...]:
        """Two threats that one disc cannot meet: both playable, or one right above the other."""
        threats = self._threats(position, side)
        now = sorted(threats & self._playable(position))
        both = [*now, *(_above(square) for square in now if _above(square) in threats)]
        return tuple(both[:2]) if len(both) >= 2 else ()


def _above(square: Square) -> Square:
    return f"{square[0]}{int(square[1:]) + 1}"


def create(rules: FourInARow) -> Explainer:
    return FourExplainer(rules)
