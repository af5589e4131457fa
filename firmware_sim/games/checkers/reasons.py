"""Why a move of checkers is bad. A shot gives up pieces, which must be taken, to win more."""

from collections.abc import Iterator, Sequence

from firmware_sim.core.position import Move, Position
from firmware_sim.core.rules import Rules
from firmware_sim.core.texts import Text, plural
from firmware_sim.games.checkers.rules import captured_by
from firmware_sim.search.interface import MOVE_SCORE
from firmware_sim.teaching.explainer import Explainer
from firmware_sim.teaching.findings import Comparison, Line, Motif, Reason, Role, Theme
from firmware_sim.teaching.grades import Curve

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


class CheckersExplainer(Explainer):
    curve = Curve(slope=1.11)
    has_threats = True

    def tactics(self, position: Position, line: Line) -> Iterator[Motif]:
        moves, first = _first_exchange(line.moves, pause=0), line.moves[0]
        taken, given = _captures(moves[::2]), _captures(moves[1::2])
        if taken > given and _gain(line.moves) > 0:
            moves = moves[: len(moves) - 1 + len(moves) % 2]
            is_offer = not _captures(moves[:1]) and _captures(moves[1:2])
            theme = _SHOT if is_offer else _CAPTURE if _captures(moves[:1]) else _ATTACK
            phrase = (_SHOOTS if is_offer else _WINS).given(
                line=self.spelt(position, moves), count=taken - given, taken=taken, given=given
            )
            yield Motif(theme, phrase, tuple(move.path for move in moves[::2]), is_grave=True)
        elif position.pieces[first.origin] != self.rules.play(position, first).pieces[first.target]:
            yield Motif(_CROWN, _CROWNS.given(line=self.name(position, first)), (first.path,))

    def faults(self, case: Comparison) -> Iterator[Reason]:
        refutation, best = case.refutation, _gain(case.best.moves)
        net = _captures([case.move]) - _gain(refutation.moves)
        is_grave = case.best.score - case.played.score >= MOVE_SCORE // 2
        for motif in self.tactics(case.after, refutation) if refutation.moves else ():
            if motif.theme is _CROWN:
                if refutation.moves[0] not in case.best.moves:
                    yield self.allows(case, motif)
            elif net < min(best, 0) and motif.theme is _CAPTURE:
                text, arrows = self.about(case, _GIVES_AWAY, count=-net), motif.arrows(Role.THREAT)
                yield Reason("hangs-piece", text, _CAPTURE.alarm, arrows, is_grave)
            elif net < min(best, 0):
                yield self.allows(case, motif._replace(is_grave=is_grave))
        if best > max(net, 0):
            for motif in self.tactics(case.before, case.best):
                yield self.misses(case, motif._replace(is_grave=is_grave))


def _captures(moves: Sequence[Move]) -> int:
    return sum(len(captured_by(move.path)) for move in moves)


def _first_exchange(moves: Sequence[Move], pause: int) -> Sequence[Move]:
    """The line as far as its first run of captures, which `pause` quiet moves may interrupt."""
    end = 0
    for ply, move in enumerate(moves):
        if captured_by(move.path):
            end = ply + 1
        elif ply >= (end + pause if end else _LATEST_CAPTURE):
            break
    return moves[:end]


def _gain(moves: Sequence[Move]) -> int:
    """The pieces that the side which begins a line wins in its first exchange, and keeps."""
    exchanges = (_first_exchange(moves, pause) for pause in (0, 1))
    return min(_captures(each[::2]) - _captures(each[1::2]) for each in exchanges)


def create(rules: Rules) -> Explainer:
    return CheckersExplainer(rules)
