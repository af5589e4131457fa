"""Adds a review's findings to the progress of the people who made the mistakes."""

import hashlib
from collections.abc import Sequence

from emulator.engine_host.uci_moves import format_move
from emulator.progress.entries import Mistake, Task
from emulator.progress.store import ProgressStore, is_same_player
from emulator.review.judging import Judgement
from firmware_sim.core.board import Side
from firmware_sim.core.game import Game
from firmware_sim.teaching.grades import Grade


def note_mistakes(
    store: ProgressStore, game: Game, judgements: Sequence[Judgement], present: str
) -> None:
    """`present` is the name of the person at the device."""
    for side, player in _people(game, present).items():
        own = (each for each in judgements if each.mover is side and each.is_mistake)
        store.note_mistakes(player, game.rules.name, map(_mistake, own))


def _people(game: Game, present: str) -> dict[Side, str]:
    """Whose sides are known. A record's are only if it names the present person."""
    if game.recorded_plies:
        named = (side for side in game.rules.sides if is_same_player(game.name_of(side), present))
        return dict.fromkeys(named, present)
    people = {side: each.person for side, each in game.players.items() if each.level is None}
    return {side: name for side, name in people.items() if name or len(people) == 1}


def _mistake(judgement: Judgement) -> Mistake:
    position = judgement.rules.notation.format_position(judgement.before)
    played, better = format_move(judgement.move), format_move(judgement.best.moves[0])
    name = "own-" + hashlib.sha256(f"{position} {played}".encode()).hexdigest()[:12]
    reason = judgement.reasons[0].word
    task = Task(name, position, (better,), themes=(reason,), blunder=played)
    is_blunder = judgement.grade is Grade.BLUNDER
    return Mistake(name, reason, round(judgement.loss, 1), task if is_blunder else None)
