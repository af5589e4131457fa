"""The kinds of puzzle that are dull, or that a solver could not work out."""

from collections.abc import Sequence

from firmware_sim.core.position import Move, Position
from firmware_sim.core.rules import Rules

_NEIGHBOURS_OF_A_CORNER = 3


def is_weed(rules: Rules, before: Position, moves: Sequence[Move], kind: str) -> bool:
    """`moves` are the opponent's move and the best play after it; `kind` is the miner's."""
    (opening, answer, *rest), neighbours = moves, rules.board.neighbours
    position = rules.play(before, opening)
    match kind.partition("-in-")[0]:
        case "win" | "straggler" if rules.name == "halma":
            # A walk to the goal needs no thought, and nobody could tell which step is the best.
            own = (answer, *rest[1::2]) if kind != "straggler" else (answer,)
            return all(move.target in neighbours[move.origin] for move in own if move.path)
        case "free-piece":
            # Taking back is a reflex.
            return answer.target == opening.target and len(position.pieces) < len(before.pieces)
        case "corner":
            # So is taking the only corner that is on offer.
            targets = (move.target for move in rules.legal_moves(position))
            corners = [at for at in targets if len(neighbours[at]) == _NEIGHBOURS_OF_A_CORNER]
            return corners == [answer.target]
        case "mobility":
            # The task is to leave the fewest replies, so no other move may leave as few.
            replies = {
                move: len(list(rules.legal_moves(rules.play(position, move))))
                for move in rules.legal_moves(position)
            }
            return sum(count <= replies[answer] for count in replies.values()) > 1
        case _:
            return False
