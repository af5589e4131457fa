"""What all modes have in common. None knows another: `transitions` joins them by their cues."""

from abc import ABC, abstractmethod
from enum import Enum
from typing import Self

from firmware_sim.core.board import Square
from firmware_sim.core.position import Move
from firmware_sim.core.texts import Text
from firmware_sim.games import listing_of
from firmware_sim.machine import texts
from firmware_sim.machine.events import Key, Press
from firmware_sim.machine.scene import Scene
from firmware_sim.machine.session import Session


class Cue(Enum):
    """Why a mode ends. The values label the arrows of the state diagram."""

    START = "START"
    MOVE_MADE = "last press"
    CHOOSE = "a choice is due"
    FOLLOW_UP = "more to press"
    CANCELLED = "cancelled"
    SWAP = "SWAP"
    HINT = "HINT"
    TAKE_BACK = "▼"
    REPLAY = "▲"
    DECIDED = "engine decides"
    REARRANGED = "pieces put back"
    FLAG_FELL = "out of time"
    GAME_CHANGED = "new game or result"
    TURN_CHANGED = "players or rule changed"
    SET_UP = "Set-up"
    DRAW_OFFERED = "Offer draw"
    POSE = "a course of problems"
    TRY_AGAIN = "try again"
    NEXT_PROBLEM = "next problem"
    BACK_TO_GAME = "back to the game"


class Mode(ABC):
    """A state of the machine. A press gives the same mode with new values, or a cue to leave."""

    __slots__ = ()

    @abstractmethod
    def on_square(self, session: Session, square: Square) -> Self | Cue: ...

    @abstractmethod
    def on_key(self, session: Session, key: Key) -> Self | Cue:
        """Answer any key but START, which means the same in every mode."""

    @abstractmethod
    def scene(self, session: Session) -> Scene: ...

    def presses_to_carry(self, session: Session, origin: Square, target: Square) -> list[Press]:
        """The presses that take a piece to `target`, or that buzz with the reason why not."""
        return [origin]

    def refusing(self, session: Session, reason: Text) -> Self:
        session.refuse(reason)
        return self

    def taking_back(self, session: Session) -> Self | Cue:
        if session.game.last_move:
            return Cue.TAKE_BACK
        return self.refusing(session, texts.NOTHING_TO_TAKE_BACK)


def entered(session: Session, move: Move) -> Cue:
    """A player has pressed the move's path. It is made, unless there are other squares to press."""
    rules, position = session.rules, session.position
    if len(rules.presses(position, rules.play(position, move), move.path)) > len(move.path):
        session.relayed_moves = (move,)
        return Cue.FOLLOW_UP
    session.play(move, by_player=True)
    return Cue.MOVE_MADE


def text_between_moves(session: Session) -> str:
    """The last hop, or the game's name before any move."""
    game, rules, language = session.game, session.rules, session.settings.language
    if game.last_move is None:
        return listing_of(rules.name).title(language)
    text = "".join((*game.last_move.path[-2:], game.last_move.choice))
    if game.passers and rules.wording.passing:
        return f"{text} {rules.wording.passing(language)}"
    return f"{text}+" if rules.in_check(game.position) else text
