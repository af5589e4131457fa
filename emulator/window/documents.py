"""The files that the window reads and writes. Each outcome becomes a message."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import pygame

from emulator import files
from emulator.handheld import (
    Handheld,
    IllegalMoveError,
    MalformedError,
    SeveralGamesError,
    read_record_file,
)
from emulator.typed_text import quoted
from emulator.view import Text
from emulator.window.state import GameList, WindowState

_SAVED = Text("Saved as {path}", "Gespeichert als {path}")
_NOT_SAVED = Text("Cannot write {path}: {reason}", "Kann {path} nicht schreiben: {reason}")
_OPENED = Text("Opened {name}. ▼ and ▲ step through it.", "{name} ist offen. ▼ und ▲ blättern.")
_NOT_OPENED = Text("Cannot open {name}: {reason}", "Kann {name} nicht öffnen: {reason}")
_GAMES = Text("{name} holds {count} games", "{name} enthält {count} Partien")
_RECORDS = Text("Saved and archived games", "Gespeicherte und archivierte Partien")
_NO_RECORDS = Text("No game has been saved here yet.", "Hier ist noch keine Partie gespeichert.")


@dataclass(frozen=True, slots=True)
class Places:
    record: Path | None = None
    """Where Ctrl-S writes, in place of a new file in the current folder."""
    archive: Path | None = None


class Documents:
    def __init__(self, device: Handheld, state: WindowState, places: Places) -> None:
        self._device = device
        self._state = state
        self._places = places

    def save_record(self) -> None:
        record = self._device.save_record()
        self._save(
            self._places.record or _dated(".pgn"), lambda path: files.write_text(path, record)
        )

    def save_screenshot(self) -> None:
        self._save(
            _dated(".png"), lambda path: pygame.image.save(pygame.display.get_surface(), path)
        )

    def list_records(self) -> None:
        """Those of the current folder, then the archive's. Dated names come newest first."""
        folders = filter(None, (Path(), self._places.archive))
        paths = [path for folder in folders for path in sorted(folder.glob("*.pgn"), reverse=True)]
        if not paths:
            self._say(_NO_RECORDS)
            return
        heading = _RECORDS(self._device.view.settings.language)
        titles = tuple(quoted(str(Path(path.parent.name, path.name))) for path in paths)
        self._state.help_open = False
        self._state.game_list = GameList(heading, titles, lambda index: self.open(paths[index]))

    def open(self, path: Path) -> None:
        name = quoted(path.name)
        self._state.help_open, self._state.game_list = False, None
        try:
            text = read_record_file(path)
        except MalformedError as error:
            self._say(_NOT_OPENED, name=name, reason=error)
        else:
            self._load(name, text, pick=None)

    def open_listed(self, games: GameList, index: int) -> None:
        self._state.game_list = None
        games.open(index)

    def _load(self, name: str, text: str, pick: int | None) -> None:
        try:
            self._device.load_record(text, pick)
        except SeveralGamesError as error:
            titles = tuple(error.titles)
            heading = _GAMES(self._device.view.settings.language, name=name, count=len(titles))
            self._state.game_list = GameList(
                heading, titles, lambda index: self._load(name, text, pick=index + 1)
            )
        except (MalformedError, IllegalMoveError) as error:
            self._say(_NOT_OPENED, name=name, reason=error)
        else:
            self._say(_OPENED, name=name)

    def _save(self, path: Path, write: Callable[[Path], None]) -> None:
        try:
            write(path)
            self._say(_SAVED, path=path.absolute())
        except OSError as error:
            self._say(_NOT_SAVED, path=path, reason=error.strerror or error)
        except pygame.error as error:
            self._say(_NOT_SAVED, path=path, reason=error)

    def _say(self, text: Text, **values: object) -> None:
        self._state.message = text(self._device.view.settings.language, **values)


def _dated(suffix: str) -> Path:
    return files.unused_path(Path(), f"m800-{files.time_stamp()}", suffix)
