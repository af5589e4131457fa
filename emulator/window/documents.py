"""The files that the window reads and writes. Each outcome becomes a message."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

import pygame

from emulator.device.device import Device
from emulator.records.listing import Summary, searched_text, summary
from emulator.records.reading import SeveralGamesError, pick_record, read_record
from emulator.records.record_file import RecordFile
from emulator.storage import files
from emulator.window.game_list import ROWS_TO_A_PAGE, GameList, Row
from emulator.window.state import WindowState
from firmware_sim.core.errors import IllegalMoveError, MalformedError
from firmware_sim.core.texts import Text, plural
from firmware_sim.core.typed_text import printable, quoted

_SUFFIXES = (".pgn", ".pdn")
_LARGEST_PEEKED = 300_000

_SAVED = Text("Saved as {path}")
_NOT_SAVED = Text("Cannot write {path}: {reason}")
_OPENED = Text("Opened {name}. ▼ and ▲ step through it.")
_NOT_OPENED = Text("Cannot open {name}: {reason}")
_GAMES = plural("{name} holds {count} game", "{name} holds {count} games")
_COUNT = plural("{count} game", "{count} games")
_RECORDS = Text("Saved and archived games")
_NO_RECORDS = Text("No game has been saved here yet.")


@dataclass(frozen=True, slots=True)
class Places:
    record: Path | None = None
    """Where Ctrl-S writes, in place of a new file in the current folder."""
    archive: Path | None = None


class Documents:
    def __init__(self, device: Device, state: WindowState, places: Places) -> None:
        self._device = device
        self._state = state
        self._places = places

    def save_record(self) -> None:
        record = self._device.save_record()
        self._save(
            self._places.record or _dated(".pgn"), lambda path: files.write_text(path, record)
        )

    def save_screenshot(self) -> None:
        picture = BytesIO()
        pygame.image.save(pygame.display.get_surface(), picture, "png")
        self._save(_dated(".png"), lambda path: path.write_bytes(picture.getvalue()))

    def list_records(self) -> None:
        """Those of the current folder, then the archive's. Dated names come newest first."""
        paths = [
            path
            for folder in filter(None, (Path(), self._places.archive))
            for path in sorted(folder.glob("*"), reverse=True)
            if path.suffix.lower() in _SUFFIXES and path.is_file()
        ]
        if paths:
            self._show(_RECORDS, (self._file_row(*each) for each in enumerate(paths, 1)))
        else:
            self._say(_NO_RECORDS)

    def open(self, path: Path) -> None:
        self._state.close_sheet()
        self._load(
            quoted(path.name),
            lambda: self._device.open_game(
                read_record(
                    pick_record(RecordFile.read(path), None), preferred=self._device.view.game
                )
            ),
        )

    def open_listed(self, games: GameList, index: int) -> None:
        self._state.game_list = None
        games.rows[index].open()

    def press_in_list(self, games: GameList, code: int) -> None:
        state = self._state
        match code:
            case pygame.K_UP | pygame.K_DOWN:
                state.game_list = games.scrolled(1 if code == pygame.K_DOWN else -1)
            case pygame.K_PAGEUP | pygame.K_PAGEDOWN:
                pages = 1 if code == pygame.K_PAGEDOWN else -1
                state.game_list = games.at(games.chosen + pages * ROWS_TO_A_PAGE)
            case pygame.K_HOME | pygame.K_END:
                state.game_list = games.at(len(games.rows) if code == pygame.K_END else 0)
            case pygame.K_BACKSPACE:
                state.game_list = games.narrowed(games.typed[:-1])
            case pygame.K_ESCAPE:
                state.game_list = games.narrowed("") if games.typed else None
            case pygame.K_RETURN | pygame.K_KP_ENTER if games.rows:
                self.open_listed(games, games.chosen)

    def _load(self, name: str, load: Callable[[], None]) -> None:
        try:
            load()
        except SeveralGamesError as error:
            heading = _GAMES.given(name=name, count=len(error.records))
            self._show(
                heading, (self._row(name, error.records, i) for i in range(len(error.records)))
            )
        except (MalformedError, IllegalMoveError) as error:
            self._say(_NOT_OPENED, name=name, reason=error.cause)
        else:
            self._say(_OPENED, name=name)

    def _show(self, heading: Text, rows: Iterable[Row]) -> None:
        every = tuple(rows)
        self._state.close_sheet()
        self._state.game_list = GameList(heading(self._device.view.settings.language), every, every)

    def _row(self, name: str, file: RecordFile, index: int) -> Row:
        def load() -> None:
            self._load(
                name,
                lambda: self._device.open_game(
                    read_record(file[index], preferred=self._device.view.game)
                ),
            )

        return Row(
            str(index + 1),
            lambda: searched_text(file.skim(index)),
            lambda: summary(file, index),
            load,
        )

    def _file_row(self, number: int, path: Path) -> Row:
        name, language = printable(path.name), self._device.view.settings.language

        def names() -> str:
            return " ".join([name, *map(searched_text, _peek(path))])

        def summarise() -> Summary:
            found = _peek(path)
            if len(found) == 1:
                return summary(found, 0)._replace(event=name)
            return Summary(players=_COUNT(language, count=len(found)) * bool(found), event=name)

        return Row(str(number), names, summarise, lambda: self.open(path))

    def _save(self, path: Path, write: Callable[[Path], object]) -> None:
        try:
            write(path)
            self._say(_SAVED, path=path.absolute())
        except OSError as error:
            self._say(_NOT_SAVED, path=path, reason=files.reason_of(error))

    def _say(self, text: Text, **values: object) -> None:
        self._state.message = text(self._device.view.settings.language, **values)


def _peek(path: Path) -> RecordFile:
    """Nothing for a file that would hold up the list."""
    try:
        return RecordFile.read(path) if path.stat().st_size <= _LARGEST_PEEKED else RecordFile(b"")
    except (OSError, MalformedError):
        return RecordFile(b"")


def _dated(suffix: str) -> Path:
    return files.unused_path(Path(), f"m800-{files.time_stamp()}", suffix)
