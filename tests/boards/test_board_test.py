"""The board test names each fault of a home-made board."""

import pytest

from emulator.boards.board_test import BoardTest
from emulator.boards.squares import FILES, POINTS
from firmware_sim.core.board import Side, square_at
from firmware_sim.core.position import Piece
from firmware_sim.machine.events import Key
from tests.boards.rig import Rig
from tests.support import M800, needs_pseudo_terminals, running


class Builder(Rig):
    """Does what the test asks, on a board whose `wiring` gives what each switch reports, if any."""

    def __init__(self, kind, wiring=lambda switch: switch, stuck=()):
        super().__init__(kind, step=0.1)
        self.test, self.wiring, self.stuck = BoardTest(self.link), wiring, stuck
        self.asked = []

    def service(self):
        self.test.service(self.now)

    def findings(self):
        self.run(1)
        while not self.test.is_over:
            self.asked.append(asked := self.test.asked)
            assert len(self.asked) < 40
            self.obey(asked and self.wiring(asked))
            if self.run(1.5).test.asked == asked:
                self.test.skip()
                self.run(0.1)
        return [text("en") for text in self.test.findings]

    def obey(self, switch):
        if isinstance(switch, Key):
            self.press_key(switch)
        elif self.holds_pieces:
            self.arrange(dict.fromkeys(filter(None, [switch, *self.stuck]), Piece(Side.WHITE)))
        elif switch:
            self.press_square(switch)


def squares_moved(transform):
    return lambda it: it if isinstance(it, Key) else square_at(transform(*POINTS[it]))


def without(is_dead):
    return lambda it: None if is_dead(it.name if isinstance(it, Key) else it) else it


@pytest.mark.parametrize("kind", ["line", "reed", "dgt", "certabo", "chessnut"])
def test_a_sound_board_passes_on_every_rank_and_file(kind):
    builder = Builder(kind)
    assert builder.findings() == ["No fault was found."]
    squares = [switch for switch in builder.asked if isinstance(switch, str)]
    assert squares[:4] == ["A1", "H1", "H8", "A8"]
    assert ({it[0] for it in squares}, len({it[1] for it in squares})) == (set(FILES), 8)
    assert (Key.E in builder.asked) == (kind in ("line", "reed"))


@pytest.mark.parametrize("kind", ["line", "reed"])
@pytest.mark.parametrize(
    ("wiring", "findings"),
    [
        (squares_moved(lambda file, rank: (7 - file, rank)), ["mirrored from left to right"]),
        (squares_moved(lambda file, rank: (file, 7 - rank)), ["mirrored from top to bottom"]),
        (squares_moved(lambda file, rank: (7 - file, 7 - rank)), ["half a turn"]),
        (squares_moved(lambda file, rank: (rank, 7 - file)), ["turn it clockwise"]),
        (squares_moved(lambda file, rank: (rank, file)), ["mirrored along a1–h8"]),
        (without(lambda name: name[1:] == "1"), ["rank 1 is dead"]),
        (without(lambda name: name[1:] == "5"), ["rank 5 is dead"]),
        (without(lambda name: name[0] == "C"), ["file c is dead"]),
        (without(lambda name: name[0] == "H" or name[1:] == "4"), ["rank 4", "file h"]),
        (without(lambda name: name in ("H8", "UP")), ["H8 does not answer", "UP does not answer"]),
        (without(lambda name: name[1:] == "1" or name == "H8"), ["rank 1", "H8 does not answer"]),
        (without(lambda name: not name[-1].isdigit()), ["No key answers"]),
        (without(lambda name: True), ["No square answered"]),
        (
            squares_moved(lambda file, rank: ({2: 3, 3: 2}.get(file, file), rank)),
            ["C3 answers as D3", "D4 answers as C4"],
        ),
    ],
)
def test_a_fault_of_the_wiring_is_named(kind, wiring, findings):
    found = Builder(kind, wiring).findings()
    assert len(found) == len(findings), found
    assert all(words in text for words, text in zip(findings, found, strict=True)), found


def test_a_reed_switch_that_stays_closed_is_stuck():
    [finding] = Builder("reed", stuck=["C3"]).findings()
    assert finding.startswith("The switch of C3 is stuck")


@pytest.mark.parametrize("lines", [b"HELD F2\n", b"PRESS F2\n" * 6])
def test_a_button_that_is_held_or_chatters_is_stuck(lines):
    builder = Builder("line").run(1)
    builder.receive(lines)
    assert "The switch of F2 is stuck" in builder.test.faults[0]("en")


def test_lines_that_were_not_understood_are_quoted_and_the_traffic_goes_both_ways():
    builder = Builder("line").run(1)
    builder.receive(b"PRESS: A1\r\nSCAN F07030180C0E0F0\r\nPRESS A")
    builder.receive(b"1\r\n")
    assert [fault("en") for fault in builder.test.faults] == [
        "The line “PRESS: A1” was not understood: only a space may follow PRESS.",
        "The line “SCAN F07030180C0E0F0” was not understood: SCAN needs 16 hex digits, not 15; "
        "print leading zeros too.",
    ]
    assert list(builder.test.traffic.lines)[-3:] == ["< PRESS A1", "> LCD TEST H1", "> LIGHT H1"]
    assert (builder.test.active_squares, builder.device.view.last_press) == ({"A1"}, None)


def test_a_board_of_another_kind_is_told_from_a_silent_one():
    builder = Builder("dgt")
    builder.answers = False
    assert "Nothing arrives" in builder.run(5).test.faults[0]("en")
    builder.receive(b":0 0 0\r\n")
    assert "none are understood" in builder.test.faults[0]("en")


@needs_pseudo_terminals
def test_the_command_finds_a_turned_board():
    with running(*M800, "simulate", "line") as board:
        port = board.expect("Connect").split("--port ")[1].split()[0]
        with running(*M800, "board-test", "--port", port) as test:
            board.type("turn")
            test.expect("< BOARD m800 simulator")
            for square in ("A1", "H1", "H8", "A8"):
                test.expect(f"Press {square}.")
                board.type(square)
            test.expect("1 . . . . . . . X")
            test.expect("half a turn")
            test.type("quit")
            test.finish(status=1)
        board.finish()
