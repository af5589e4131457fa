"""The menu: a list of topics, most of them with a list of choices beneath."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from firmware_sim.core.board import Square
from firmware_sim.core.texts import Text
from firmware_sim.games import LISTINGS, listing_of
from firmware_sim.machine import texts
from firmware_sim.machine.events import Key
from firmware_sim.machine.modes.menu_choices import MenuChoice, Question, answers
from firmware_sim.machine.modes.menu_topics import NEW_GAME, topics
from firmware_sim.machine.modes.mode import Cue, Mode
from firmware_sim.machine.scene import Scene, Situation
from firmware_sim.machine.session import Session

BACK = -1
"""The entry between a list's last choice and its first."""

_BACK_LABEL = Text("Back")


@dataclass(frozen=True, slots=True)
class Menu(Mode):
    """A place in the menu, which is open over the `interrupted` mode."""

    interrupted: Mode
    topic: str = NEW_GAME.name
    choice: int | None = None
    """An index into the open list, or BACK."""
    question: Question | None = None
    """The question before a new game whose answers are the open list, if one is."""

    def choices(self, session: Session) -> Sequence[MenuChoice]:
        if self.question:
            return answers(session, self.question)
        return topics(session)[self.topic].choices(session)

    def on_square(self, session: Session, square: Square) -> "Menu":
        return self.refusing(session, texts.IN_MENU)

    def on_key(self, session: Session, key: Key) -> "Menu | Cue":
        match key:
            case Key.UP | Key.DOWN:
                return self._scrolled(session, 1 if key is Key.DOWN else -1)
            case Key.E if self.choice is None:
                return self._open(session)
            case Key.E if self.choice is not None and self.choice != BACK:
                chosen = self.choices(session)[self.choice].choose()
                if isinstance(chosen, Cue):
                    return chosen
                return replace(self, question=chosen)._at_current_choice(session)
            case Key.E | Key.ESC:
                return self._level_up()
            case _:
                return self.refusing(session, texts.IN_MENU)

    def scene(self, session: Session) -> Scene:
        topic = topics(session)[self.topic]
        label, meaning, contrast = topic.label, topic.meaning, None
        if self.choice == BACK:
            label = _BACK_LABEL
        elif self.choice is not None:
            choice = self.choices(session)[self.choice]
            label, meaning, contrast = choice.label, choice.meaning or meaning, choice.contrast
        behind = self.interrupted.scene(session)
        return Scene(
            Situation.MENU if self.choice is None else Situation.SUBMENU,
            label(session.settings.language),
            behind.turn,
            behind.pieces,
            path=behind.path,
            subject=meaning,
            contrast=contrast,
        )

    def _scrolled(self, session: Session, step: int) -> "Menu":
        if self.choice is None:
            names = list(topics(session))
            return replace(self, topic=names[(names.index(self.topic) + step) % len(names)])
        entries = len(self.choices(session)) + 1
        return replace(self, choice=(self.choice + step - BACK) % entries + BACK)

    def _open(self, session: Session) -> "Menu | Cue":
        act = topics(session)[self.topic].act
        if act is None:
            return self._at_current_choice(session)
        answer = act(session)
        return answer if isinstance(answer, Cue) else self.refusing(session, answer)

    def _at_current_choice(self, session: Session) -> "Menu":
        return replace(self, choice=[each.is_current for each in self.choices(session)].index(True))

    def _level_up(self) -> "Menu | Cue":
        if self.question:
            listed = LISTINGS.index(listing_of(self.question.game))
            return replace(self, question=None, choice=listed)
        return Cue.START if self.choice is None else replace(self, choice=None)
