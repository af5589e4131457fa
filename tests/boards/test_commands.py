"""The commands, as processes."""

import json
import os
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest

from emulator import MalformedError
from emulator.boards.simulators.commands import SimulatorCommands
from firmware_sim.games import rules_named
from tests.boards.rig import simulator
from tests.support import (
    M800,
    assert_refused,
    eventually,
    m800,
    m800_here,
    needs_pseudo_terminals,
    running,
)


@needs_pseudo_terminals
def test_simulate_and_run_play_together_across_a_pulled_cable():
    with running(*M800, "simulate", "chesslink") as board:
        terminal, _, command = board.expect("").partition(" m800 ")
        assert terminal.startswith("/dev/")
        with running(*M800, "run", "--json", "--humans", "2", *command.split()) as host:
            board.type("turn\nlift h4")
            host.expect("? H4")
            board.expect("Lights: H4")
            board.type("place h4")
            host.expect("HALMA")
            board.type("unplug\ng1-e3")
            host.expect("No board")
            board.type("plug")
            assert json.loads(host.expect("G1E3"))["turn"] == "B"
            host.type("DOWN")
            board.expect("Lights: E3 G1")
            board.type("e3 g1")
            board.expect("Lights: off")
            host.type("UP")
            board.expect("Lights: G1 E3")
            host.finish()
        board.finish()


@needs_pseudo_terminals
def test_the_command_that_simulate_prints_replaces_a_remembered_game(tmp_path):
    memory = tmp_path / "memory.json"
    assert m800_here("run", "--game=reversi", "--humans=2", "--memory", memory).returncode == 0
    with running(*M800, "simulate", "dgt") as board:
        _, _, command = board.expect("Connect").partition(" m800 ")
        with running(*M800, "run", "--json", "--memory", memory, *command.split()) as host:
            host.expect("HALMA")
            host.finish()
        board.finish()


@needs_pseudo_terminals
def test_the_clumsy_hand_plays_chess_and_the_clocks_buttons_work_the_menu():
    with running(*M800, "simulate", "dgt", "--game", "chess", "--clock") as board:
        _, _, command = board.expect("Connect").partition(" m800 ")
        with running(*M800, "run", "--json", "--humans=2", "--clock=60", *command.split()) as host:
            board.expect("LCD: 59:5")
            board.type("clumsy 2")
            host.expect(board.expect("Position: ").removeprefix("Position: ").strip())
            board.type("start down")
            board.expect("LCD: Level")
            host.finish()
        board.finish()


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        ("--board dgt --port missing", 1, "there is no port missing"),
        ("--board certabo --port missing --game star2", 2, "cannot hold star2"),
        ("--board dgt --port missing --game nim", 2, "cannot hold nim"),
        ("--port missing", 2, "need --board"),
        ("--board dgt --port missing --quiet-time nan", 2, "number of seconds"),
    ],
)
def test_a_bad_start_gets_one_line(options, status, message, tmp_path):
    done = m800_here("run", *options.split(), cwd=tmp_path)
    assert_refused(done, message, status=status)
    assert done.stdout == ""


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("dgt --reed", "only with line"),
        ("line --clock", "only with dgt"),
        ("dgt --game nim", "nim"),
    ],
)
def test_simulate_refuses_what_does_not_go_together(options, message):
    assert_refused(m800_here("simulate", *options.split()), message)


def test_a_port_list_that_cannot_be_had_breaks_only_what_needs_it():
    def without_list(*arguments):
        program = (
            "import sys; sys.modules['serial.tools.list_ports'] = None; "
            "from emulator.cli import main; main()"
        )
        command = [sys.executable, "-c", program, *arguments]
        return subprocess.run(command, input="", capture_output=True, encoding="utf-8")

    assert "simulate" in without_list("--help").stdout
    assert_refused(without_list("ports"), "cannot list", "--port", status=1)
    assert without_list("run", "--humans=2", "--board=line", "--port=loop://").returncode == 0


def test_no_library_for_boards_is_loaded_without_a_board():
    timing_imports = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    imports = m800("run", "--humans", 2, env=timing_imports, check=True).stderr
    assert "emulator.boards" in imports
    assert not any(f" {module}" in imports for module in ("serial", "bleak", "pyttsx3"))


@pytest.fixture
def typing_at(monkeypatch):
    module = pytest.importorskip("emulator.boards.simulators.pseudo_terminal")
    monkeypatch.setattr(module.PtyTabletop, "wait", lambda table, seconds: None)

    @contextmanager
    def typing_at(kind, game="halma"):
        told, rules = [], rules_named(game)
        with closing(module.PtyTabletop(kind, simulator(kind), rules, told.append)) as table:
            yield SimulatorCommands(table, rules.start(), 1, told.append), table, told

    return typing_at


def test_typed_commands_move_the_simulators_stones(typing_at):
    with typing_at("dgt") as (interpreter, _, told):
        for line in ["g1 e3", "reset", "turn", "f1-d1, d2", "lift a8", "place c3 white", "show"]:
            interpreter.obey(line)
    rows = told[0].replace(" ", "").splitlines()
    assert (rows[0], *rows[5:8]) == ("8.BBB....", "3..W...WW", "2...W.WWW", "1....W.WW")


def test_typed_commands_capture_and_promote(typing_at):
    with typing_at("dgt", "chess") as (interpreter, _, told):
        for line in ["clumsy e2 e4", "d7 d5", "e4 d5", "lift a8", "place a8 white knight", "show"]:
            interpreter.obey(line)
        with pytest.raises(MalformedError, match="type reset"):
            interpreter.obey("clumsy 1")
    assert told[0].replace(" ", "").splitlines()[:4:3] == ["8Nnbqkbnr", "5...P...."]


def test_typed_squares_and_keys_are_pressed_on_a_line_board(typing_at):
    from emulator.boards.transports.serial_ports import open_port

    with typing_at("line") as (interpreter, table, _), open_port(str(table.port), 115200) as port:
        table.switch_on()
        interpreter.obey("p16 e1")
        interpreter.obey("start enter")
        heard = bytearray()
        eventually(lambda: heard.endswith(b"KEY E\r\n"), lambda: heard.extend(port.read(99)))
    assert heard.endswith(b"PRESS P16\r\nPRESS E1\r\nKEY START\r\nKEY E\r\n")


@pytest.mark.parametrize(
    ("kind", "line", "message"),
    [
        ("dgt", "d4 d5", "no piece on D4"),
        ("dgt", "g1 e3 h1", "already a piece on H1"),
        ("dgt", "g1 k9", "not a square"),
        ("dgt", "g1", "two squares"),
        ("dgt", "place d4", "no piece is in hand"),
        ("dgt", "start", "no keys"),
        ("dgt", "dance", "unknown command"),
        ("dgt", "clumsy g1 g4", "no legal move"),
        ("line", "clumsy 3", "senses presses"),
        ("line", "lift g1", "senses presses"),
    ],
)
def test_a_bad_command_is_explained_and_moves_nothing(typing_at, kind, line, message):
    with typing_at(kind) as (interpreter, table, _), pytest.raises(MalformedError, match=message):
        interpreter.obey(line)
    assert table.pieces == ({} if kind == "line" else table.rules.start().pieces)
