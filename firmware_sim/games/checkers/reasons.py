"""Why a move of checkers is bad. A shot gives up pieces, which must be taken, to win more."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from firmware_sim.core.board import Side, Square
from firmware_sim.core.position import Move, Piece, Position
from firmware_sim.core.rules import Rules
from firmware_sim.core.texts import COLOURS, Text, plural
from firmware_sim.games.checkers.board import BOARD, rank_of, standing_on
from firmware_sim.games.checkers.rules import captured_by, captures
from firmware_sim.search.interface import MOVE_SCORE
from firmware_sim.teaching.explainer import Explainer
from firmware_sim.teaching.findings import ArrowRole, Comparison, Motif, Reason, ScoredLine, Theme
from firmware_sim.teaching.grades import Curve

_CROWNING_PLIES = 5
"""How far into a line a new king is still laid to the first move."""
_FEW_MOVES = 4
_LATEST_CAPTURE = 2
"""The last ply at which an exchange may begin and still be laid to the first move."""

_CAPTURE = Theme("free-piece", Text("You can win a piece by taking it."), Text("PIECE HANGS"))
_SHOT = Theme("shot", Text("Look for a shot: give up a piece to take more."), Text("SHOT"))
_ATTACK = Theme("material", Text("Attack a piece that cannot get away."), Text("MATERIAL"))
_CROWN = Theme("crowning", Text("You can crown a man."), Text("NEW KING"))
_WINS = plural("{line}, which wins a piece", "{line}, which wins {count} pieces")
_SHOOTS = Text("the shot {line}, which gives {given} and takes {taken}")
_CROWNS = Text("{line}, which crowns a man")
_GIVES_AWAY = plural(
    "{move} gives a piece away to {reply}.", "{move} gives {count} pieces away to {reply}."
)
_TRADES = plural(
    "{move} leads to the exchange {line}, a piece each",
    "{move} leads to the exchange {line}, {count} pieces each",
)
_OFFERS = Text("{move} offers a piece to {reply}")
_ATTACKS = Text("{line}, which attacks the piece on {square}")
_RUNS_THROUGH = Text("{move} lets {rival}'s man on {square} through to be crowned")
_TO_THE_EDGE = Text("{move} takes a piece to the edge, where it has fewer moves")
_LEAVES_BACK_ROW = Text("{move} opens {square} in the back row, where {rival} can be crowned")
_CRAMPS = plural(
    "{line}, which leaves {side} only {count} move that offers no piece",
    "{line}, which leaves {side} only {count} moves that offer no piece",
)


class CheckersExplainer(Explainer):
    curve = Curve(slope=1.11)
    has_threats = True

    def tactics(self, position: Position, line: ScoredLine) -> Iterator[Motif]:
        moves, first = _first_exchange(line.moves, pause=0), line.moves[0]
        taken, given = _pieces_taken(moves[::2]), _pieces_taken(moves[1::2])
        if taken > given and _gain(line.moves) > 0:
            moves = moves[: len(moves) - 1 + len(moves) % 2]
            is_offer = not _pieces_taken(moves[:1]) and _pieces_taken(moves[1:2])
            theme = _SHOT if is_offer else _CAPTURE if _pieces_taken(moves[:1]) else _ATTACK
            phrase = (_SHOOTS if is_offer else _WINS).given(
                line=self.spelt(position, moves), count=taken - given, taken=taken, given=given
            )
            yield Motif(theme, phrase, tuple(move.path for move in moves[::2]), is_grave=True)
        elif position.pieces[first.origin] != self.rules.play(position, first).pieces[first.target]:
            yield Motif(_CROWN, _CROWNS.given(line=self.name(position, first)), (first.path,))

    def faults(self, case: Comparison) -> Iterator[Reason]:
        refutation, best = case.refutation, _gain(case.best.moves)
        net = _pieces_taken([case.move]) - _gain(refutation.moves)
        is_grave = case.best.score - case.played.score >= MOVE_SCORE // 2
        for motif in self.tactics(case.after, refutation) if refutation.moves else ():
            if motif.theme is _CROWN:
                if refutation.moves[0] not in case.best.moves:
                    yield self.allows(case, motif)
            elif net < min(best, 0) and motif.theme is _CAPTURE:
                text, arrows = (
                    self.about(case, _GIVES_AWAY, count=-net),
                    motif.arrows(ArrowRole.THREAT),
                )
                yield Reason("hangs-piece", text, _CAPTURE.alarm, arrows, is_grave)
            elif net < min(best, 0):
                yield self.allows(case, motif._replace(is_grave=is_grave))
        for motif in self.tactics(case.before, case.best):
            if best > max(net, 0):
                yield self.misses(case, motif._replace(is_grave=is_grave))
            elif motif.theme is _CROWN and not self._man_crowned(
                case.before, case.played.moves[:3]
            ):
                yield self.misses(case, motif)

    def observations(self, case: Comparison) -> Iterator[Text]:
        move, reply = case.move, case.refutation.moves[0]
        if not captured_by(move.path):  # Otherwise the reply may only be taking back.
            yield from super().observations(case)
        exchange = _first_exchange(case.played.moves, pause=0)
        if (count := _pieces_taken(exchange[1::2])) and count == _pieces_taken(exchange[::2]):
            yield self.about(case, _TRADES, line=self.spelt(case.after, exchange[1:]), count=count)
        if move.target in captured_by(reply.path):
            yield self.about(case, _OFFERS)
        replied = self.rules.play(case.after, reply)
        if attacked := _attacked(replied, case.after.turn, reply.target):
            yield self.allowing(case, _ATTACKS, square=attacked.lower())
        runner = self._man_crowned(case.after, case.refutation.moves)
        if runner and not self._man_crowned(case.after_better, case.best.moves[1:]):
            yield self.about(case, _RUNS_THROUGH, square=runner.lower())
        if len(case.best.moves) > 1:
            otherwise = self.rules.play(case.after_better, case.best.moves[1])
            count, kept = map(self._safe_moves, (replied, otherwise))
            if 0 < count <= min(kept - 1, _FEW_MOVES):
                yield self.allowing(case, _CRAMPS, side=COLOURS[case.before.turn], count=count)
        yield from self._placement(case)

    def _placement(self, case: Comparison) -> Iterator[Text]:
        """What is poor about the square that the move goes to, or the one that it leaves."""
        move, better, rivals_man = case.move, case.better, Piece(case.after.turn)
        is_crowned = case.before.pieces[move.origin] != case.after.pieces[move.target]
        if _is_on_edge(move.target) and not (_is_on_edge(better.target) or is_crowned):
            yield self.about(case, _TO_THE_EDGE)
        if (
            rivals_man in case.after.pieces.values()
            and standing_on(move.origin, rivals_man) != rivals_man
            and rank_of(better.origin) != rank_of(move.origin)
        ):
            yield self.about(case, _LEAVES_BACK_ROW, square=move.origin.lower())

    def _man_crowned(self, position: Position, moves: Sequence[Move]) -> Square | None:
        """Where the man stands that the side to move crowns early in this line, if any."""
        came_from: dict[Square, Square] = {}
        for move in moves[:_CROWNING_PLIES:2]:
            start = came_from[move.target] = came_from.get(move.origin, move.origin)
            if standing_on(move.target, position.pieces[start]) != position.pieces[start]:
                return start
        return None

    def _safe_moves(self, position: Position) -> int:
        """The number of moves that capture, or after which nothing can be captured."""
        return sum(
            bool(captured_by(move.path)) or not any(captures(self.rules.play(position, move)))
            for move in self.rules.legal_moves(position)
        )


def _attacked(position: Position, side: Side, attacker: Square) -> Square | None:
    """A piece that this one could capture, if its side were to move."""
    threats = captures(replace(position, turn=side))
    return next((captured_by(move.path)[0] for move in threats if move.origin == attacker), None)


def _is_on_edge(square: Square) -> bool:
    return len(BOARD.neighbours[square]) <= 2


def _pieces_taken(moves: Sequence[Move]) -> int:
    return sum(len(captured_by(move.path)) for move in moves)


def _balance(moves: Sequence[Move]) -> int:
    """The pieces that the side which begins a line takes, less those that it loses."""
    return _pieces_taken(moves[::2]) - _pieces_taken(moves[1::2])


def _first_exchange(moves: Sequence[Move], pause: int) -> Sequence[Move]:
    """The line as far as its first run of captures, which `pause` quiet moves may interrupt.

    A shot may offer one piece after another, so an offer by the side that has begun is no pause.
    """
    end = 0
    for ply, move in enumerate(moves):
        if captured_by(move.path):
            end = ply + 1
        elif ply % 2 == 0 and _pieces_taken(moves[ply + 1 : ply + 2]) > 0 > _balance(moves[:ply]):
            continue
        elif ply >= (end + pause if end else _LATEST_CAPTURE):
            break
    return moves[:end]


def _gain(moves: Sequence[Move]) -> int:
    """The pieces that the side which begins a line wins in its first exchange, and keeps."""
    exchanges = (_first_exchange(moves, pause) for pause in (0, 1))
    return min(map(_balance, exchanges))


def create(rules: Rules) -> Explainer:
    return CheckersExplainer(rules)
