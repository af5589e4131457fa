"""Everybody's progress: what is told to it goes into the file, and comes out as profiles."""

import time
import unicodedata
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from emulator.progress.entries import (
    Entry,
    GamePlayed,
    GameReviewed,
    LessonDone,
    Mistake,
    PuzzleTried,
    Task,
)
from emulator.progress.log import ProgressLog
from emulator.progress.profile import Profile
from firmware_sim.games import rules_named


class ProgressStore:
    """All players' progress. Without a log it lasts only as long as the program runs."""

    def __init__(
        self, log: ProgressLog | None = None, now: Callable[[], float] = time.time
    ) -> None:
        self.log = log
        self.now = now
        self._entries: list[Entry] = []
        self._profiles: dict[tuple[str, str], Profile] = {}

    def profile(self, player: str, game: str) -> Profile:
        """A player's progress, with whatever another copy of the program has added. Read only."""
        self._refresh()
        key = _person(player), game
        if key not in self._profiles:
            self._profiles[key] = profile = Profile(rules_named(game))
            for entry in self._entries:
                if entry.game == game and _person(entry.player) == key[0]:
                    profile.add(entry)
        return self._profiles[key]

    def players(self) -> list[str]:
        """Everybody who has any progress, as each has last spelt their name."""
        self._refresh()
        return list({_person(each.player): each.player for each in self._entries}.values())

    def games_of(self, player: str) -> set[str]:
        self._refresh()
        person = _person(player)
        return {each.game for each in self._entries if _person(each.player) == person}

    def note_game(
        self, player: str, game: str, key: str, level: int, score: float, practice: str | None
    ) -> None:
        """A game against the computer has ended. Only the first result with this key counts."""
        if key not in self.profile(player, game).games:
            self._add(GamePlayed, player, game, id=key, level=level, score=score, practice=practice)

    def note_puzzle(self, player: str, game: str, task: Task, *, solved: bool) -> None:
        """A task was solved, or failed. Only the first answer to a task is rated."""
        self._add(PuzzleTried, player, game, task=task, solved=solved)

    def note_mistakes(self, player: str, game: str, mistakes: Iterable[Mistake]) -> None:
        """A game was reviewed. A mistake counts once, however often that is done."""
        known = self.profile(player, game).mistakes
        if new := tuple(each for each in mistakes if each.id not in known):
            self._add(GameReviewed, player, game, mistakes=new)

    def note_lesson(self, player: str, game: str, lesson: str) -> None:
        if lesson not in self.profile(player, game).lessons:
            self._add(LessonDone, player, game, id=lesson)

    def close(self) -> None:
        """Try once more to write whatever the disk has refused."""
        if self.log:
            self.log.flush()

    def _add(self, kind: type[Entry], player: str, game: str, **fields: Any) -> None:
        entry = kind(time=int(self.now()), player=player.strip(), game=game, **fields)
        self.profile(player, game).add(entry)
        self._entries.append(entry)
        if self.log:
            self.log.add(entry)

    def _refresh(self) -> None:
        if self.log and (entries := self.log.read_if_changed()) is not None:
            self._entries, self._profiles = entries, {}


class CurrentPlayer(NamedTuple):
    """Whoever sits at the device, which may change at any time, and the store of their progress."""

    store: ProgressStore
    name: Callable[[], str]

    def profile(self, game: str) -> Profile:
        return self.store.profile(self.name(), game)


def is_same_player(one: str, other: str) -> bool:
    return _person(one) == _person(other)


def _person(name: str) -> str:
    """What is equal for the ways in which somebody may type their name."""
    return unicodedata.normalize("NFKC", " ".join(name.split())).casefold()
