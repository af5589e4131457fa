"""What the menu offers, and what choosing it does."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import partial
from typing import Any

from firmware_sim.core.rules import Rules
from firmware_sim.games.halma.variants import VARIANTS
from firmware_sim.machine.modes.mode import Cue
from firmware_sim.machine.session import Session
from firmware_sim.machine.settings import CONTRASTS, LEVELS, Language
from firmware_sim.machine.texts import GAME_TITLES, Text


class Topic(StrEnum):
    NEW_GAME = "new game"
    LEVEL = "level"
    PLAYERS = "players"
    SWAP = "swap"
    HINT = "hint"
    LEGAL = "legal"
    ESC = "cancel"
    RESIGN = "resign"
    SET_UP = "set-up"
    UNBLOCKING = "unblocking"
    SOUND = "sound"
    CONTRAST = "contrast"
    TURNED = "turned"
    LANGUAGE = "language"


TOPIC_LABELS = {
    Topic.NEW_GAME: Text("New Game", "N. Spiel"),
    Topic.LEVEL: Text("Level", "Stufe"),
    Topic.PLAYERS: Text("Players", "Spieler"),
    Topic.SWAP: Text("Swap", "Wechsel"),
    Topic.HINT: Text("Hint", "Tipp"),
    Topic.LEGAL: Text("Legal moves", "Züge zeigen"),
    Topic.ESC: Text("Cancel move", "Abbrechen"),
    Topic.RESIGN: Text("Resign", "Aufgeben"),
    Topic.SET_UP: Text("Set-up", "Aufstellen"),
    Topic.UNBLOCKING: Text("Anti-block", "Antiblockade"),
    Topic.SOUND: Text("Sound", "Ton"),
    Topic.CONTRAST: Text("Contrast", "Kontrast"),
    Topic.TURNED: Text("Turn board", "Brett drehen"),
    Topic.LANGUAGE: Text("Language", "Sprache"),
}

_SWITCH_LABELS = {
    Topic.SOUND: {True: Text("Sound on", "Ton an"), False: Text("Sound off", "Ton aus")},
    Topic.TURNED: {False: Text("Normal", "Normal"), True: Text("Turned", "Gedreht")},
    Topic.UNBLOCKING: {False: Text("Off", "Aus"), True: Text("On", "An")},
}

_LANGUAGE_LABELS = {Language.GERMAN: "Deutsch", Language.ENGLISH: "English"}


@dataclass(frozen=True, slots=True)
class Choice:
    label: str
    is_current: bool
    choose: Callable[[], Cue]


def topics(session: Session) -> list[Topic]:
    has_unblocking = session.rules.offers_unblocking
    return [topic for topic in Topic if topic is not Topic.UNBLOCKING or has_unblocking]


def choices(session: Session, topic: Topic) -> list[Choice]:
    """The list beneath a topic. It is empty for a topic that acts at once."""
    language = session.settings.language

    def numbered(numbers: Iterable[int]) -> dict[int, str]:
        return {number: f"{TOPIC_LABELS[topic](language)} {number}" for number in numbers}

    def setting(name: str, labels: dict[Any, str]) -> list[Choice]:
        current = getattr(session.settings, name)
        return [
            Choice(label, value == current, partial(change_setting, session, name, value))
            for value, label in labels.items()
        ]

    match topic:
        case Topic.NEW_GAME:
            return [_game_choice(session, rules) for rules in VARIANTS.values()]
        case Topic.LEVEL:
            return setting("level", numbered(LEVELS))
        case Topic.PLAYERS:
            return setting("humans", numbered(range(len(session.rules.sides) + 1)))
        case Topic.CONTRAST:
            return setting("contrast", numbered(CONTRASTS))
        case Topic.LANGUAGE:
            return setting("language", _LANGUAGE_LABELS)
        case Topic.SOUND | Topic.TURNED | Topic.UNBLOCKING:
            return setting(
                topic, {on: text(language) for on, text in _SWITCH_LABELS[topic].items()}
            )
        case _:
            return []


def change_setting(session: Session, name: str, value: Any) -> Cue:
    """Most settings leave the game as it is, but two can change whose turn it is."""
    if value == getattr(session.settings, name):
        return Cue.START  # Confirming the number of players must not undo a SWAP.
    before = session.computer_to_move, session.rules.unblocking
    if name == "humans":
        session.seat_humans(value)
    elif name == "unblocking":
        session.set_unblocking(value)
    else:
        session.settings = replace(session.settings, **{name: value})
    unchanged = before == (session.computer_to_move, session.rules.unblocking)
    return Cue.START if unchanged else Cue.TURN_CHANGED


def _game_choice(session: Session, rules: Rules) -> Choice:
    def start() -> Cue:
        session.new_game(rules)
        return Cue.GAME_CHANGED

    title = GAME_TITLES[rules.name](session.settings.language)
    return Choice(title, rules.name == session.rules.name, start)
