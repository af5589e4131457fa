"""A user who does anything at all, for a quick test and for the soak."""

import tempfile
from contextlib import chdir, closing, contextmanager
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

from emulator.app.actions import Command, DrawArrow, Edit, OpenFile, Paste, Toggle
from emulator.app.components import RecordPaths
from emulator.app.screen import Graph, TextField
from emulator.boards.connection import Connection
from emulator.console.words import Narration
from emulator.device.memory import Memory
from emulator.handheld import device_of
from emulator.review.judging import Judge
from firmware_sim.machine.events import Key
from tests.app.user import User
from tests.support import Handheld

TEXTS = ["", " ", "e4", "a1 ", "Nf3", "O-O ", "11-15 ", "=Q", "e ", "ß", "9" * 50, "x\0", "{0}"]
OUT_OF_THE_FOLDER = {"Up", "Home", "Nach oben", "Persönlicher Ordner"}
NODES = 2_000
"""For each search of the review, the coach and the hints."""


@contextmanager
def sandbox():
    """A folder of its own, quick searches, and no port, radio or voice of this computer."""
    scanner = SimpleNamespace(
        devices=[], has_listed=True, serial_problem=None, bluetooth_problem=None, close=tuple
    )
    failures = []
    voice = SimpleNamespace(problem=None, say=lambda text, language: None, close=tuple)
    with (
        tempfile.TemporaryDirectory() as folder,
        chdir(folder),
        patch("emulator.boards.discovery.DeviceScanner", lambda: scanner),
        patch("emulator.speech.voice.Voice", lambda: voice),
        patch("emulator.review.background.Judge", lambda e, nodes, stop: Judge(e, NODES, stop)),
        patch("emulator.review.evaluation._MOST_SECONDS", 0.005),
        patch("threading.excepthook", lambda error: failures.append(error.exc_value)),
    ):
        yield
        if failures:
            raise failures[0]


class RandomUser(User):
    """It has a memory, and a simulated board whose time is the application's."""

    def __init__(self, chance, **options):
        self.chance, self.now_ms = chance, 0
        self.memory = Memory(Path("memory.json"), warn=self._fail)
        device = Handheld(memory=self.memory, **options)
        self.board = Connection(device_of(device), clock=lambda: self.now_ms / 1000)
        paths = RecordPaths(archive=self.memory.archive_folder)
        super().__init__(device, board=self.board, paths=paths)

    def close(self):
        with closing(self.memory), closing(self.device), closing(self.board):
            self.app.close()

    def act(self):
        """Do one thing, and check what comes of it."""
        ways = {
            self._move: 8,
            self._press_a_button: 8,
            self._give_a_command: 2,
            self._pass_time: 2,
            self._wait: 2,
            self._begin_a_move: 2,
            self._drag_anywhere: 1,
            self._press_a_key: 2,
            self._open_the_menu: 0.5,
            self._write: 1,
            self._point_at_a_move: 1,
            self._bring_a_game: 0.2,
        }
        if self.screen.sheet:
            ways[self._press_a_button] *= 8
        self.chance.choices(list(ways), ways.values())[0]()
        check(self.screen)
        assert not any(word in self.screen.message for word in ("failed", "fehlgeschlagen"))

    @property
    def front(self):
        return self.app._context.front

    def _fail(self, warning):
        raise AssertionError(warning("en"))

    def _move(self):
        """A legal move or a prompted one, and in a puzzle mostly the right one."""
        view = self.front.device.view
        if view.scene.prompted:
            self.key(Key.E)
        elif view.moves:
            is_right = view.attempt and self.chance.random() < 0.7
            line = is_right and view.attempt.problem.solution(view.history)
            move = line.moves[0] if line else self.chance.choice(view.moves)
            if self.chance.random() < 0.2:
                self.type(f"{view.rules.dialect.format_move(view.position, move)} ")
            else:
                self.drag(move.origin, move.target)
        elif view.is_setting_up:
            self.click(self.chance.choice(list(view.board.points)))
        else:
            self._wait()
        if self.board.link:
            self._tick(*[200] * 6)

    def _begin_a_move(self):
        if moves := self.front.device.view.moves:
            path = self.chance.choice(moves).path
            self.click(*path[: self.chance.randint(1, len(path))])
            self.chance.choice([self._press_a_key, self._press_a_button, self._give_a_command])()

    def _press_a_button(self):
        """One of the toolbar only now and then, or no activity would last."""
        rare = () if self.chance.random() < 0.2 else [it.action for it in self.screen.toolbar]
        controls = [(label, it) for label, it in self.controls() if label not in OUT_OF_THE_FOLDER]
        offered = [action for _, action in controls if action not in rare]
        if sheet := self.screen.sheet:
            offered += filter(None, [sheet.default] * 3)
        self.do(self.chance.choice(offered or [Command.CLOSE_SHEET]))

    def _give_a_command(self):
        self.do(
            self.chance.choice([*Command, *Toggle, *[Command.REVIEW, Command.BACK_TO_GAME] * 4])
        )

    def _pass_time(self):
        self._tick(self.chance.choice([100, 400, 30_000]))

    def _tick(self, *steps):
        for milliseconds in steps:
            self.now_ms += milliseconds
            self.app.tick(milliseconds)

    def _wait(self):
        """For the computer, which is hurried, and for any job in the background."""
        if self.device.view.scene.hourglass:
            self.device.press("SWAP")
        self.app.wait()
        self.settle()

    def _drag_anywhere(self):
        squares = list(self.screen.board.style.board.points)
        origin, target = self.chance.choices(squares, k=2)
        if self.chance.random() < 0.3:
            self.do(DrawArrow(origin, target))
        else:
            self.drag(origin, self.chance.choice([target, origin, None]))

    def _press_a_key(self):
        self.key(self.chance.choice(list(Key)))

    def _open_the_menu(self):
        self.key(Key.START, *[Key.DOWN] * self.chance.randrange(20), Key.E)

    def _write(self):
        text = self.chance.choice(TEXTS)
        if self.screen.sheet and (fields := self.blocks(TextField)):
            self.do(Edit(self.chance.choice(fields).name, text))
        else:
            self.type(text)

    def _point_at_a_move(self):
        panel = self.screen.panel
        points = (
            each for block in panel.above if isinstance(block, Graph) for each in block.points
        )
        if offered := [
            each.action for each in (*panel.moves, *panel.players, *panel.below, *points)
        ]:
            self.do(*filter(None, [self.chance.choice(offered)]))

    def _bring_a_game(self):
        annotated = self.device.save_record().replace("\n\n", "\n\n{A comment [%csl Ra1]} ", 1)
        texts = annotated, self.device.position, self.chance.choice(TEXTS)
        files = map(OpenFile, sorted(Path().rglob("*.*")))
        self.do(self.chance.choice([*map(Paste, texts), *files]))


def check(screen):
    board = screen.board
    named = {*board.pieces, *board.draggable, *(mark.square for mark in board.marks)}
    named |= {square for arrow in board.arrows for square in arrow.path}
    assert named <= board.style.board.points.keys()
    assert set(board.pieces.values()) <= board.style.letters.keys()
    banner = screen.banner.buttons if screen.banner else ()
    buttons = (*screen.toolbar, *screen.caption.buttons, *screen.panel.buttons, *banner)
    actions = [button.action for button in buttons if button.action]
    assert len(actions) == len(set(actions))
    assert screen.caption.text
    assert "".join(Narration(screen).lines).replace("\n", "").isprintable()
