"""The parsers of what boards and their hosts send."""

import re

from emulator.boards.drivers import DRIVERS
from emulator.boards.drivers.detection import PROBES, kind_heard
from emulator.boards.simulators import MODELS
from emulator.boards.simulators.commands import SimulatorCommands
from emulator.boards.simulators.dgt_clock import Dgt3000
from emulator.boards.simulators.tabletop import Tabletop
from tests.benchmarks.parsers.common import CHESS, Parser, one_of, textual
from tests.boards import examples

BOARDS = [model.make for model in MODELS.values()]


def driver(kind, *samples):
    def decode(data):
        whole, pieces, cut = DRIVERS[kind](), DRIVERS[kind](), len(data) // 2
        assert whole.decode(data) == pieces.decode(data[:cut]) + pieces.decode(data[cut:])
        replies = pieces.decode_replies(data[:cut]) + pieces.decode_replies(data[cut:])
        assert whole.decode_replies(data) == replies

    return Parser(decode, lambda: list(samples))


def detection(probe, data):
    """What an unknown device answers."""
    assert kind_heard(data, probe) in (None, *DRIVERS)


def first_answers():
    answers = examples.CERTABO_PRESENCE, examples.DGT_VERSION, examples.CHESSLINK_STATUS, b"BOARD\n"
    return [bytes([index]) + answer for index, answer in enumerate(answers)]


def plugged_in(make):
    board = make()
    if hasattr(board, "clock"):
        board.clock = Dgt3000()
    return board


def simulated_board(make, data):
    """What a host, which need not be ours, sends to a simulator."""
    board, cut = plugged_in(make), len(data) // 2
    for now, part in enumerate((data[:cut], data[cut:], b"")):
        board.exchange(part, now)


def host_commands():
    def commands(protocol):
        host = DRIVERS[protocol]()
        lights = b"".join(host.encode_lights(("C2", "D3")))
        return b"".join(host.poll) + lights + host.encode_text("HALMA") + b"\x2b\x03\x03\x09\x00"

    protocols = [model.kind for model in MODELS.values()]
    return [bytes([index]) + commands(protocol) for index, protocol in enumerate(protocols)]


class BareTable(Tabletop):
    """With no cable, and no time."""

    def wait(self, seconds):
        pass

    def unplug(self):
        pass

    plug_in = unplug


def hand(make, text):
    """The commands of `m800 simulate`, short of whole games."""
    player = SimulatorCommands(
        BareTable(plugged_in(make), CHESS), CHESS.start(), 1, lambda line: None
    )
    for line in re.sub("[0-9]{2,}", "2", text).splitlines()[:10]:
        player.obey(line)


def hand_commands():
    line = "clumsy e2 e4\nclumsy 2\nreset\ne2-e4 # a\nlift g1\nplace f3 white queen\nturn\nshow\ne"
    with_keys = next(index for index, make in enumerate(BOARDS) if plugged_in(make).keys)
    return [bytes([with_keys]) + line.encode()]


PARSERS = {
    "dgt": driver(
        "dgt",
        examples.DGT_BOARD + examples.DGT_C2_TO_D3,
        examples.DGT_CLOCK,
        b"\xa0\x00\x0c\x64" + bytes(8),
    ),
    "chesslink": driver("chesslink", examples.CHESSLINK_STATUS),
    "certabo": driver("certabo", examples.CERTABO_TAGS, examples.CERTABO_PRESENCE),
    "line": driver("line", b"BOARD uno\r\nPRESS E1\nKEY START\nHELD A1\nSCAN 0F07030180C0E0F0\n"),
    "chessnut": driver("chessnut", examples.CHESSNUT_START + b"\x23\x01\x00\x2a\x02\x58\x01"),
    "detection": Parser(one_of(PROBES, detection), first_answers),
    "simulators": Parser(one_of(BOARDS, simulated_board), host_commands),
    "simulate": Parser(one_of(BOARDS, textual(hand)), hand_commands),
}
