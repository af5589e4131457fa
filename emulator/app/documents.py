"""The files and the clipboard: opening, saving, copying and pasting. Each ends in a message."""

from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from emulator.app.actions import (
    Action,
    Command,
    OpenFile,
    Paste,
    ReadClipboard,
    SaveScreenshot,
    WriteClipboard,
)
from emulator.app.components import Component, Context
from emulator.app.sheets.files import OpenDialog, SaveAsDialog
from emulator.records.reading import SeveralGamesError, read_game
from emulator.records.saving import Saved, save_game
from emulator.storage import files
from firmware_sim.core.errors import FailureError, InputError, MalformedError
from firmware_sim.core.game import Game
from firmware_sim.core.rules import Rules
from firmware_sim.core.texts import Text
from firmware_sim.games import NAMES, recognised_position, rules_named

_SHEET_AFTER_MS = 200
"""A dropped file that opens sooner than this shows no sheet."""
_LARGE_FILE_BYTES = 300_000
"""Saving into a larger file takes longer than a frame, so it goes on behind a message."""
_LONGEST_POSITION = 1000

_SAVED, _NOT_SAVED = Text("Saved as {path}"), Text("Cannot write {path}: {reason}")
_SAVING, _FAILED = Text("Saving as {path}…"), Text("Not saved: {cause}")
_GAME_COPIED, _POSITION_COPIED = Text("The game is copied."), Text("The position is copied.")
_PASTED = Text("Pasted. ▼ and ▲ step through the game.")
_POSITION_PASTED = Text("The position is pasted.")
_NOT_PASTED = Text("Cannot open the clipboard's text: {reason}.")
_NOTHING_TO_PASTE = Text("The clipboard holds no text.")
_SEVERAL = Text("it holds several games; copy just one, or open them as a file")


class Documents(Component):
    """Obeys the commands that open, save, copy and paste a game."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._folder = Path()
        """Where the sheets for opening and saving begin: where they were left."""
        self._opening: OpenDialog | None = None
        self._shown_from_ms: int | None = None
        """While a dropped file is being read out of sight: when its sheet is to appear."""
        self._saver = ThreadPoolExecutor(1, "saving")
        self._saving: tuple[Game, Future[Saved]] | None = None
        self._last_saved: tuple[Game, Path] | None = None

    def do(self, action: Action) -> bool:
        context = self.context
        match action:
            case Command.OPEN:
                self._stop_opening()
                self._opening = OpenDialog(context, self._folder)
                context.open(self._opening)
            case OpenFile(path):
                self._stop_opening()
                self._opening = OpenDialog(context, path.parent, path)
                self._shown_from_ms = context.now_ms + _SHEET_AFTER_MS
            case Command.SAVE:
                self._save(context.paths.record or self._own_file or _dated(Path(), ".pgn"))
            case Command.SAVE_AS:
                context.open(SaveAsDialog(context, _dated(self._folder, ".pgn"), self._save))
            case SaveScreenshot(png):
                self._save_screenshot(png)
            case Command.COPY_GAME:
                context.effects.append(WriteClipboard(context.device.save_record()))
                context.say(_GAME_COPIED)
            case Command.COPY_POSITION:
                context.effects.append(WriteClipboard(context.front.device.view.position_string))
                context.say(_POSITION_COPIED)
            case Command.PASTE:
                context.effects.append(ReadClipboard())
            case Paste(text):
                self._paste(text)
            case _:
                return False
        return True

    def tick(self, milliseconds: int) -> None:
        context, dialog = self.context, self._opening
        if self._saving and self._saving[1].done():
            self._finish_saving()
        if dialog is None:
            return
        if self._shown_from_ms is not None:
            dialog.tick(milliseconds)
            if not dialog.is_finished and (
                context.now_ms >= self._shown_from_ms or not dialog.is_busy
            ):
                self._shown_from_ms = None
                context.open(dialog)
        if dialog.is_finished or (self._shown_from_ms is None and dialog not in context.dialogs):
            self._stop_opening()

    @property
    def is_busy(self) -> bool:
        return self._shown_from_ms is not None or self._saving is not None

    def close(self) -> None:
        self._stop_opening()
        self._finish_saving()
        self._saver.shutdown()

    @property
    def _own_file(self) -> Path | None:
        """Where the game on the device was last saved, if it has been."""
        game, path = self._last_saved or (None, None)
        return path if game is self.context.device.game.original else None

    def _stop_opening(self) -> None:
        if self._opening:
            self._folder = self._opening.folder
            self._opening.close()
        self._opening = self._shown_from_ms = None

    def _save(self, path: Path) -> bool:
        """Begin to save the game. Returns False if that fails at once."""
        self._finish_saving()
        game, paths = self.context.device.game.original, self.context.paths
        job = self._saver.submit(
            save_game, game.copy_at(game.ply), path, paths.archive, paths.encoding
        )
        self._saving = game, job
        with suppress(OSError):
            if path.stat().st_size > _LARGE_FILE_BYTES:
                self.context.say(_SAVING.given(path=path))
                return True
        return self._finish_saving()

    def _finish_saving(self) -> bool:
        """Wait for any save that is under way, and tell how it went. Returns False if it failed."""
        if self._saving is None:
            return True
        (game, job), self._saving = self._saving, None
        try:
            saved = job.result()
        except FailureError as error:
            self.context.say(_FAILED.given(cause=error.cause))
            return False
        self.context.device.mark_saved(game, saved.key)
        self._last_saved = game, saved.path
        self._folder = saved.path.parent
        self.context.say(saved.remark or _SAVED.given(path=saved.path.absolute()))
        return True

    def _save_screenshot(self, png: bytes) -> None:
        path = _dated(Path(), ".png")
        try:
            path.write_bytes(png)
        except OSError as error:
            self.context.say(_NOT_SAVED.given(path=path, reason=files.reason_of(error)))
        else:
            self.context.say(_SAVED.given(path=path.absolute()))

    def _paste(self, text: str) -> None:
        context, text = self.context, text.strip().lstrip("\ufeff")
        if not text:
            context.say(_NOTHING_TO_PASTE)
            return
        rules, is_position = context.device.view.history.original.rules, _is_position(text)
        try:
            game = _game_at(text, rules) if is_position else read_game(text, preferred=rules.name)
        except InputError as error:
            reason = _SEVERAL if isinstance(error, SeveralGamesError) else error.cause
            context.say(_NOT_PASTED.given(reason=reason))
        else:
            context.open_game(game)
            context.say(_POSITION_PASTED if is_position else _PASTED)


def _dated(folder: Path, suffix: str) -> Path:
    return files.unused_path(folder, f"m800-{files.time_stamp()}", suffix)


def _is_position(text: str) -> bool:
    """Whether text is meant as a position string, and not as a record."""
    if len(text) > _LONGEST_POSITION or "[" in text:
        return False
    pieces = text.split()[0]
    if pieces.count("/") > 2:
        return True
    return ":" in pieces and any(rules_named(n).notation.resembles_position(text) for n in NAMES)


def _game_at(position: str, present: Rules) -> Game:
    """A game from this position: of the present kind if that can read it."""
    try:
        return Game(present, present.notation.parse_position(position))
    except MalformedError:
        if present.notation.resembles_position(position):
            raise
        return Game(*recognised_position(position))
