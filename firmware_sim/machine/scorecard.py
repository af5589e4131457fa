"""Whether the game on the device counts towards its player's results and rating."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from firmware_sim.core.board import Side
from firmware_sim.core.game import Game


class Practice(StrEnum):
    """Why a game is not rated."""

    HINT = "hint"
    TAKE_BACK = "take-back"
    COACH = "coach"
    ANALYSIS = "analysis"
    CHANGE = "change"
    """A side has changed hands, or the computer its level."""
    NOT_NEW = "not new"
    """It is a record, a set-up position or another try. Such a game is not counted at all."""


@dataclass(frozen=True, slots=True)
class Scorecard:
    """What decides whether a game's result is counted and rated."""

    key: str = ""
    """The host's name for the game, from its first move. Results of one name count once."""
    practice: Practice | None = None
    """The first reason that has come up."""
    endings: int = 0
    """How often the game has ended. Only the first result counts."""


UNCOUNTED = Scorecard(practice=Practice.NOT_NEW)


class Pairing(NamedTuple):
    """One person against one level of the computer."""

    side: Side
    person: str
    level: int


def pairing_of(game: Game) -> Pairing | None:
    """The person and the level that have played a game.

    None for a game between people, between levels, or against an outside engine.
    """
    people = [side for side, player in game.players.items() if player.level is None]
    levels = [player.level for player in game.players.values() if player.level]
    if len(people) != 1 or not levels or any(each.engine for each in game.players.values()):
        return None
    return Pairing(people[0], game.players[people[0]].person, min(levels))
