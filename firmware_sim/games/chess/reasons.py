"""Why a move of chess is bad, and what the idea of a good one is."""

from collections.abc import Iterator

from firmware_sim.core.position import PASS, Move, Position
from firmware_sim.core.rules import Rules
from firmware_sim.core.texts import Text, plural
from firmware_sim.games.chess.reasons_tactics import (
    FREE_PIECE,
    MATERIAL,
    OBJECTS,
    SUBJECTS,
    PlayedLine,
    effects,
    motifs,
)
from firmware_sim.games.chess.translation import board_of, their_move
from firmware_sim.search.interface import DECISIVE, MOVE_SCORE
from firmware_sim.teaching.explainer import Explainer
from firmware_sim.teaching.findings import ArrowRole, Comparison, Motif, Reason, ScoredLine, Theme
from firmware_sim.teaching.grades import Curve

_MATES_NOW = Text("{line}, which is checkmate")
_MATES_IN = plural(
    "mate in {count} move, beginning with {line}", "mate in {count} moves, beginning with {line}"
)
_STALEMATES = Text("{move} is stalemate: {rival} is not in check and cannot move, so it is a draw.")
_LEAVES = Text("{move} leaves {victim} to {attacker} on {origin}.")
_GIVES_FOR = Text("{move} gives {victim} for {prey}: {attacker} on {origin} takes back.")
_LEAVES_OTHER = Text("{move} leaves {victim} on {target} to {attacker} on {origin}.")
_GIVES_UP_CASTLING = Text("{move} gives up the right to castle")


class ChessExplainer(Explainer):
    curve = Curve(slope=0.47)
    win_theme = Theme("mate", Text("You can force checkmate."), Text("MATE"))
    has_threats = True

    def after_null_move(self, position: Position) -> Position | None:
        return None if self.rules.in_check(position) else self.rules.play(position, PASS)

    def win_phrase(self, is_at_once: bool) -> Text:
        return _MATES_NOW if is_at_once else _MATES_IN

    def tactics(self, position: Position, line: ScoredLine) -> list[Motif]:
        played = PlayedLine(position, line)
        return [
            motif._replace(phrase=motif.phrase.given(line=self.spelt(position, line.moves[:plies])))
            for plies, motif in motifs(played)
        ]

    def faults(self, case: Comparison) -> Iterator[Reason]:
        if board_of(case.after).is_stalemate():
            yield Reason("stalemate", self.about(case, _STALEMATES), Text("STALEMATE"), (), True)
        mates = []
        if mate := self.allowed_win(case):
            mates.append(self.allows(case, mate, "allows-mate"))
        if mate := self.missed_win(case):
            mates.append(self.misses(case, mate))
        # A learner gets more from a lost piece than from a mate that is many moves away.
        yield from (mate for mate in mates if mate.is_grave)
        yield from self._material(case)
        yield from (mate for mate in mates if not mate.is_grave)

    def observations(self, case: Comparison) -> Iterator[Text]:
        if _keeps_castling(case.before, case.better) and not _keeps_castling(
            case.before, case.move
        ):
            yield self.about(case, _GIVES_UP_CASTLING)
        if not _is_recapture(case):
            yield from super().observations(case)
            reply = PlayedLine(case.after, case.refutation)
            yield from (self.allowing(case, phrase) for phrase in effects(reply))

    def _material(self, case: Comparison) -> list[Reason]:
        """The tactics that the move allows or misses, if they cost material. The larger first."""
        played, best = PlayedLine(case.before, case.played), PlayedLine(case.before, case.best)
        refutation = PlayedLine(case.after, case.refutation)
        net = played.balances[0] - refutation.gain
        cost = best.gain - net
        is_grave = cost >= 2 and _is_clearly_worse(case)
        allowed, missed = [], []
        if refutation.mates or (refutation.gain > 0 and cost > 0):
            for motif in self.tactics(case.after, case.refutation):
                motif = motif._replace(is_grave=motif.is_grave and is_grave and net <= -2)
                if motif.theme is FREE_PIECE:
                    if played.balances[1] < 0 and (net < 0 or refutation.mates):
                        allowed.append(self._hangs(case, motif))
                elif motif.theme is not MATERIAL or net < 0:
                    allowed.append(self.allows(case, motif))
        is_only_lent = best.gain == 1 and best.puts_off_recapture
        is_plain_to_see = best.payoff in (0, 2) and not (best.mates or is_only_lent)
        if is_plain_to_see and best.gain > played.balances[0] and cost > 0:
            for motif in self.tactics(case.before, case.best)[:1]:
                is_gift = motif.theme is FREE_PIECE and is_grave
                missed.append(self.misses(case, motif._replace(is_grave=is_gift)))
        if not (allowed or missed) and refutation.gain >= 2 and _is_clearly_worse(case):
            return self._despite_the_count(case)
        return missed + allowed if net > -2 and best.gain > 1 - net else allowed + missed

    def _despite_the_count(self, case: Comparison) -> list[Reason]:
        """The refutation's tactics, where the best move seems to cost as much material.

        The engine finds that move much better, so its losses are made up for later.
        """
        if _is_recapture(case) or case.refutation.moves[:1] == case.best.moves[1:2]:
            return []
        found = (
            each._replace(is_grave=False) for each in self.tactics(case.after, case.refutation)
        )
        return [
            self._hangs(case, motif) if motif.theme is FREE_PIECE else self.allows(case, motif)
            for motif in found
            if motif.theme is not MATERIAL
        ]

    def _hangs(self, case: Comparison, motif: Motif) -> Reason:
        origin, target = case.refutation.moves[0].path
        prey = case.before.pieces.get(target) if target == case.move.target else None
        sentence = _GIVES_FOR if prey else _LEAVES if target == case.move.target else _LEAVES_OTHER
        text = self.about(
            case,
            sentence,
            prey=OBJECTS[prey.kind] if prey else "",
            victim=OBJECTS[case.after.pieces[target].kind],
            attacker=SUBJECTS[case.after.pieces[origin].kind],
            origin=origin.lower(),
            target=target.lower(),
        )
        arrows = motif.arrows(ArrowRole.THREAT)
        return Reason("hangs-piece", text, motif.theme.alarm, arrows, motif.is_grave)


def _keeps_castling(position: Position, move: Move) -> bool:
    """Whether the move castles, or leaves its side the right to."""
    board = board_of(position)
    castles = board.is_castling(their_move(move))
    board.push(their_move(move))
    return castles or board.has_castling_rights(not board.turn)


def _is_recapture(case: Comparison) -> bool:
    """Whether the move captures, and the reply takes back."""
    square = case.move.target
    return square in case.before.pieces and case.refutation.moves[0].target == square


def _is_clearly_worse(case: Comparison) -> bool:
    """Whether the engine agrees that material was lost, and not given up for something."""
    if case.played.score > DECISIVE:
        return case.best.score - case.played.score >= 4  # The mate comes two moves later.
    return case.best.score - case.played.score >= MOVE_SCORE


def create(rules: Rules) -> Explainer:
    return ChessExplainer(rules)
