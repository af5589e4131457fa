"""Whatever a user does, every game that was in a file can be found again, and no record lies."""

import tempfile
from collections import defaultdict
from contextlib import ExitStack, chdir
from pathlib import Path
from random import Random
from typing import NamedTuple

import pytest

from emulator.app.actions import Command, Edit, GoToPly, OpenFile, Press
from emulator.app.components import RecordPaths
from emulator.app.screen import Table
from emulator.cli.device_options import DeviceOptions, switched_on
from emulator.cli.play import m800
from emulator.device.memory import archive_beside
from emulator.engine_host.uci_moves import format_move
from emulator.records.reading import read_record
from emulator.records.record_file import RecordFile
from emulator.records.writing import format_record
from tests.app.user import User
from tests.support import Handheld, humans

FILES = {"one.pgn": 1, "other.pgn": 1, "three.pgn": 3, "four.pgn": 4}


class Facts(NamedTuple):
    """What a record says."""

    event: str
    names: tuple[str, ...]
    start: str
    moves: tuple[str, ...]
    result: str

    @classmethod
    def of(cls, game):
        whole = game.whole_copy()
        outcome = whole.outcome()
        return cls(
            game.tags.get("Event", "?"),
            tuple(map(game.name_of, game.rules.sides)),
            game.rules.notation.format_position(game.positions[0]),
            tuple(map(format_move, game.moves)),
            "*" if outcome is None else outcome.winner or "draw",
        )

    def continues(self, earlier):
        if earlier.result != "*":
            return self == earlier
        return self[:3] == earlier[:3] and self.moves[: len(earlier.moves)] == earlier.moves


def write_folder(chance):
    """Games of Nim, whose engine answers at once, between named people."""
    for name, count in FILES.items():
        records = []
        for number in range(count):
            device = humans(game="nim", seed=chance.randrange(3))
            for _ in range(chance.randint(1, 4)):
                if not device.result:
                    device.play(chance.choice(device.legal_moves))
            game = device.game.whole_copy()
            game.tags |= {"Event": f"{name} {number}", "White": "Anna", "Black": "Jürgen"}
            if not game.outcome() and chance.random() < 0.5:
                game.declare(game.resignation(chance.choice(game.rules.sides)))
            records.append(format_record(game))
        Path(name).write_text("\n".join(records), chance.choice(["utf-8", "cp1252"]))


class Sittings:
    """A user who does things at random, and a witness of what really happened."""

    def __init__(self, chance):
        self.chance = chance
        self.stack = ExitStack()
        self.read = {}
        self.originals = {facts.event: facts for facts in self.in_files()}
        self.ever_in_files = set(self.originals.values())
        self.opened = set()
        self.movers = defaultdict(set)
        """Who has made the last of these moves, from this start."""
        self.endings = defaultdict(set)
        for facts in self.originals.values():
            self.endings[facts.start, facts.moves].add(facts.result)
            for ply in range(len(facts.moves)):
                self.movers[facts.start, facts.moves[: ply + 1]].add("Human")
        self.switch_on()

    def in_files(self):
        for path in Path().rglob("*.pgn"):
            if (data := path.read_bytes()) not in self.read:
                self.read[data] = [Facts.of(read_record(each)) for each in RecordFile(data)]
            yield from self.read[data]

    def check(self):
        found = set(self.in_files())
        for earlier in self.ever_in_files:
            assert any(facts.continues(earlier) for facts in found), f"{earlier} is lost"
        self.ever_in_files |= {facts for facts in found if facts.moves}
        for facts in found:
            self.check_truth(facts)

    def check_truth(self, facts):
        if facts.event != "?":
            assert facts.moves[: len(moves := self.originals[facts.event].moves)] == moves, facts
        if facts.result != "*":
            assert facts.result in self.endings[facts.start, facts.moves], facts
        for ply in range(len(facts.moves))[-2:]:
            name = facts.names[ply % 2]
            line = facts.start, facts.moves[: ply + 1]
            if name == "?":  # The move was another record's.
                assert line in {(each.start, each.moves[: ply + 1]) for each in self.opened}, facts
            else:
                assert (name if name.startswith("M800") else "Human") in self.movers[line], facts

    def witness(self, mover=None):
        facts = Facts.of(self.device.game)
        if mover:
            self.movers[facts.start, facts.moves].add(mover)
        self.endings[facts.start, facts.moves].add(facts.result)

    def note_if_opened(self):
        if self.device.game.is_record:
            self.opened.add(Facts.of(self.device.game))

    def let_the_computer_move(self):
        self.device.wait()
        while self.device.lcd.blinking:
            plies, level = len(self.device.moves), self.device.view.settings.level
            self.user.do(Press("E"))
            if len(self.device.moves) > plies:
                self.witness(f"M800 level {level}")
            self.device.wait()

    def any_file(self):
        return self.chance.choice([*FILES, "new.pgn"])

    # What the user can do

    def switch_on(self):
        chance = self.chance
        arguments = ["--game=nim", f"--level={chance.randint(1, 9)}", f"--save={self.any_file()}"]
        arguments += ["--memory=memory.json"] * (chance.random() < 0.7)
        if chance.random() < 0.4:
            arguments += [f"--load={chance.choice(list(FILES))}", "--pick=1"]
        given = m800.make_context("m800", [*arguments, f"--seed={chance.randrange(3)}"]).params
        del given["terminal"]
        options = DeviceOptions.of(given)
        device, *_ = self.stack.enter_context(switched_on(options, pytest.fail))
        self.device = Handheld()
        self.device._device = device
        archive = options.memory and archive_beside(options.memory)
        self.user = User(self.device, paths=RecordPaths(options.save, archive))
        self.stack.callback(self.user.app.close)

    def exit(self):
        self.stack.close()
        self.check()
        self.switch_on()

    def load(self):
        self.user.do(OpenFile(Path(self.chance.choice(list(FILES)))))
        self.user.settle()
        if self.user.screen.sheet:
            (table,) = self.user.blocks(Table)
            self.user.do(self.chance.choice(table.rows).action)
            self.user.settle()

    def play(self):
        if moves := self.device.legal_moves:
            self.device.play(self.chance.choice(moves))
            self.witness("Human")

    def swap(self):
        self.user.do(Press("SWAP"))

    def take_back(self):
        self.user.do(Command.UNDO)

    def resign(self):
        self.user.do(Command.RESIGN)
        self.witness()

    def try_again(self):
        self.user.do(Command.REVIEW, GoToPly(self.chance.randrange(3)))
        self.user.settle()
        self.press_if_offered("Try again from here")

    def back_to_review(self):
        self.press_if_offered("Back to review")

    def new_game(self):
        self.user.do(Command.NEW_GAME)
        self.user.choose("Start")

    def save(self):
        self.user.do(Command.SAVE)

    def save_as(self):
        self.user.do(Command.SAVE_AS, Edit("name", self.any_file()))
        self.user.choose("Save")

    def press_if_offered(self, label):
        if label in self.user.labels:
            self.user.choose(label)


STEPS = [
    *[Sittings.play] * 4,
    *[Sittings.exit, Sittings.load, Sittings.save, Sittings.take_back, Sittings.try_again] * 2,
    *[Sittings.back_to_review] * 2,
    *(Sittings.swap, Sittings.resign, Sittings.new_game, Sittings.save_as),
]


@pytest.mark.parametrize("seed", range(15))
def test_no_game_is_lost_and_no_record_lies(seed):
    chance = Random(seed)
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        write_folder(chance)
        sittings = Sittings(chance)
        with sittings.stack:
            for step in chance.choices(STEPS, k=40):
                sittings.note_if_opened()
                sittings.let_the_computer_move()
                print(step.__name__, sittings.device.moves)  # Shown if the test fails.
                step(sittings)
                sittings.user.do(Command.BACK_TO_GAME)
                sittings.check()
        sittings.check()
