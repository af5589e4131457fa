"""After a game of three or more is decided, the others may play on for the places."""

from firmware_sim.core.board import Side
from firmware_sim.core.game import Game
from firmware_sim.core.position import Position, without


def game_for_places(game: Game) -> Game | None:
    """The game that follows this decided one, if any: the side that won or resigned has left."""
    leaver, position = _leaver(game), game.position
    rules = game.rules.without(leaver) if leaver else None
    if not (leaver and rules):
        return None
    pieces = without(position.pieces, *position.squares_of(leaver))
    turn = game.rules.side_after(leaver) if position.turn is leaver else position.turn
    following = Game(rules, Position(pieces, turn, position.move_number))
    following.prelude = game
    return following


def places(game: Game) -> dict[Side, int]:
    """Each side's place, as far as it is settled. Whoever resigns comes after all who play on."""
    settled = places(game.prelude) if game.prelude else {}
    free = [n for n in range(1, len(game.original.rules.sides) + 1) if n not in settled.values()]
    if leaver := _leaver(game):
        settled[leaver] = free.pop(-1 if game.declared else 0)
        if len(free) == 1:
            settled[game.rules.side_after(leaver)] = free[0]
    return settled


def _leaver(game: Game) -> Side | None:
    outcome = game.outcome()
    if outcome is None:
        return None
    return outcome.loser if game.declared else outcome.winner
