"""The menu: a list of topics, most of them with a list of choices beneath."""

from dataclasses import dataclass, replace

from firmware_sim.core.board import Square
from firmware_sim.core.refusals import Refusal
from firmware_sim.machine.events import Key
from firmware_sim.machine.modes.menu_contents import TOPIC_LABELS, Topic, choices, topics
from firmware_sim.machine.modes.mode import Cue, Mode
from firmware_sim.machine.scene import Scene, Situation
from firmware_sim.machine.session import Session
from firmware_sim.machine.settings import CONTRASTS
from firmware_sim.machine.texts import BACK


@dataclass(frozen=True, slots=True)
class Menu(Mode):
    interrupted: Mode
    topic: Topic = Topic.NEW_GAME
    choice: int | None = None
    """An index into the topic's choices, once it is opened. One past the last is `Back`."""

    def on_square(self, session: Session, square: Square) -> "Menu":
        return self.refusing(session, Refusal.IN_MENU)

    def on_key(self, session: Session, key: Key) -> "Menu | Cue":
        match key:
            case Key.UP | Key.DOWN:
                return self._scrolled(session, 1 if key is Key.DOWN else -1)
            case Key.E:
                return self._open(session) if self.choice is None else self._choose(session)
            case Key.ESC:
                return Cue.START if self.choice is None else replace(self, choice=None)
            case _:
                return self.refusing(session, Refusal.IN_MENU)

    def scene(self, session: Session) -> Scene:
        language = session.settings.language
        situation, text = Situation.MENU, TOPIC_LABELS[self.topic](language)
        if self.choice is not None:
            labels = [*(choice.label for choice in choices(session, self.topic)), BACK(language)]
            situation, text = Situation.SUBMENU, labels[self.choice]
        trying_contrast = self.topic is Topic.CONTRAST and self.choice in range(len(CONTRASTS))
        behind = self.interrupted.scene(session)
        return Scene(
            situation,
            text,
            behind.turn,
            behind.stones,
            path=behind.path,
            subject=self.topic,
            contrast=CONTRASTS[self.choice or 0] if trying_contrast else None,
        )

    def _scrolled(self, session: Session, step: int) -> "Menu":
        if self.choice is None:
            offered = topics(session)
            return replace(self, topic=offered[(offered.index(self.topic) + step) % len(offered)])
        return replace(self, choice=(self.choice + step) % (len(choices(session, self.topic)) + 1))

    def _open(self, session: Session) -> "Menu | Cue":
        match self.topic:
            case Topic.SWAP | Topic.HINT | Topic.LEGAL | Topic.ESC:
                session.relayed_key = Key[self.topic.name]
                return Cue.START
            case Topic.SET_UP:
                return Cue.SET_UP
            case Topic.RESIGN if session.game.outcome():
                return self.refusing(session, Refusal.GAME_OVER)
            case Topic.RESIGN:
                session.resign()
                return Cue.GAME_CHANGED
            case _:
                current = [choice.is_current for choice in choices(session, self.topic)].index(True)
                return replace(self, choice=current)

    def _choose(self, session: Session) -> "Menu | Cue":
        offered = dict(enumerate(choices(session, self.topic)))
        if self.choice in offered:
            return offered[self.choice].choose()
        return replace(self, choice=None)
