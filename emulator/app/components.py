"""The interfaces of the application's components, and the context that they share."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from emulator.app.actions import Action, Effect
from emulator.app.screen import Banner, BoardView, Button, Caption, Panel, Progress, Sheet
from emulator.boards.connection import Connection
from emulator.device.device import Device
from emulator.device.memory_format import Preferences
from emulator.progress.profile import Profile
from firmware_sim.core.game import Game
from firmware_sim.core.texts import Language, Text


def as_sentence(clause: str) -> str:
    """An error's cause with a capital letter and a full stop."""
    return f"{clause[:1].upper()}{clause[1:]}."


class Component:
    """A part of the application that answers actions, and may do something as time passes."""

    def __init__(self, context: "Context") -> None:
        self.context = context

    def do(self, action: Action) -> bool:
        """Obey an action. Returns False to pass it on to the next component."""
        return False

    def tick(self, milliseconds: int) -> None:
        """Let time pass. It is also called with 0 after each action. It must never block."""

    @property
    def watched(self) -> object:
        """Whatever changes its part of the screen without an action or a change of the device.

        It is compared at every tick, and the screen is built anew only if it differs.
        """
        return None

    @property
    def is_busy(self) -> bool:
        """Whether work is under way in the background. A piped terminal waits for its end."""
        return False

    @property
    def compile_progress(self) -> float | None:
        """From 0 to 1 while that work waits for an engine to be compiled, and otherwise None."""
        return None

    def close(self) -> None:
        """Stop any work in the background."""


class Page(NamedTuple):
    """The part of the screen that an activity fills."""

    board: BoardView
    caption: Caption
    panel: Panel
    banner: Banner | None = None


class Activity(Component, ABC):
    """Something that a user can be doing, such as playing or reviewing.

    All activities live as long as the application, and all are ticked. The one in front gets
    each action first. The others get what it passes on, and so can bring themselves to the front.
    """

    holds_clocks = False
    """Whether the game's clocks stand still while it is in front."""

    @abstractmethod
    def page(self) -> Page:
        """What it shows while it is in front."""

    @property
    def device(self) -> Device:
        """The device whose LCD is shown. An activity that must not touch the game has a replica."""
        return self.context.device

    @property
    def is_in_front(self) -> bool:
        return self.context.front is self

    def offers(self) -> tuple[Button, ...]:
        """The buttons that lead here from the game, in its panel and its closing banner."""
        return ()

    def leave(self) -> None:
        """Called when another activity comes to the front."""


class Dialog(Component, ABC):
    """An open sheet. It gets each action before any activity, and is ticked until it is closed."""

    @abstractmethod
    def sheet(self) -> Sheet: ...


@dataclass(frozen=True)
class RecordPaths:
    """Where records are kept."""

    record: Path | None = None
    """Where Save writes, in place of a new file in the current folder."""
    archive: Path | None = None
    encoding: str | None = None
    """The encoding of the files to be opened, if the user has named one."""


def compile_bar(share: float | None, language: Language) -> Progress | None:
    """The bar for something that waits until an engine is compiled; None if nothing does."""
    if share is None:
        return None
    label = Text("Preparing the computer, just this once: {percent}%")
    return Progress(label(language, percent=int(100 * share)), share)


@dataclass(eq=False)
class Context:
    """What all components share."""

    device: Device
    """The real device, with the game in progress and the memory."""
    board: Connection
    """The connection to the physical board, if there is one."""
    paths: RecordPaths = field(default_factory=RecordPaths)
    has_window: bool = True
    """False in the terminal, where there is no clipboard and a person makes every press."""
    activities: list[Activity] = field(default_factory=list)
    """The first one plays the game."""
    front: Activity = field(init=False)
    dialogs: list[Dialog] = field(default_factory=list)
    """The open sheets. Only the last is shown."""
    message: str = ""
    effects: list[Effect] = field(default_factory=list)
    now_ms: int = 0
    """The sum of all ticks."""

    @property
    def language(self) -> Language:
        return self.device.view.settings.language

    @property
    def preferences(self) -> Preferences:
        return self.device.preferences

    @property
    def player(self) -> str:
        """The name of the first person at the device, or "" if none is given."""
        return self.preferences.player

    def profile(self, game: str) -> Profile:
        """The first person's progress in a game."""
        return self.device.player.profile(game)

    @property
    def is_playing(self) -> bool:
        """Whether the game itself is in front."""
        return self.front is self.activities[0]

    @property
    def uses_board(self) -> bool:
        """Whether what is in front is played on a physical board: the game, a puzzle, a lesson."""
        return self.is_playing or self.device.view.attempt is not None

    def prefer(self, **changes: Any) -> None:
        """Change some preferences, which the device's memory keeps."""
        self.device.preferences = replace(self.preferences, **changes)

    def change_setting(self, name: str, value: object) -> None:
        """Change one of the firmware's settings, also on a replica that is on show."""
        for device in {self.device, self.front.device}:
            device.change_setting(name, value)

    def say(self, *texts: Text | None) -> None:
        """Show a message until the user's next action."""
        sentences = (text(self.language) for text in texts if text)
        self.message = " ".join(each[:1].upper() + each[1:] for each in sentences)

    def open_game(self, game: Game) -> None:
        """Put a game that was read on the device, and bring it to the front."""
        self.close_sheets()
        self.back_to_game()
        self.device.open_game(game)

    def start(self, *kinds: type[Activity]) -> None:
        """Create the activities, and put the first one in front."""
        self.activities = [kind(self) for kind in kinds]
        self.front = self.activities[0]

    def show(self, activity: Activity) -> None:
        """Bring an activity to the front."""
        if activity is not self.front:
            self.front.leave()
            self.front = activity

    def back_to_game(self) -> None:
        self.show(self.activities[0])

    def open(self, dialog: Dialog, *, on_top: bool = False) -> None:
        """Open a sheet in place of all others, or on top of them until it is closed."""
        if not on_top:
            self.close_sheets()
        self.dialogs.append(dialog)

    def close_sheet(self) -> None:
        """Close the sheet on top."""
        if self.dialogs:
            self.dialogs.pop().close()

    def close_sheets(self) -> None:
        while self.dialogs:
            self.close_sheet()
