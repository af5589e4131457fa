"""Games by the clumsy hand: in memory, and through a pseudo-terminal and pyserial."""

from contextlib import closing
from random import Random

import pytest

from emulator.boards.simulators import MODELS
from emulator.boards.simulators.clumsy_hand import ClumsyHand
from emulator.boards.transports.serial_transport import SerialTransport
from emulator.device.memory_format import BoardAddress, Bus
from tests.boards.clumsy_games import OPENINGS, PRESSED_GAMES, clumsy_game, played
from tests.boards.rig import SENSING_BOARDS, protocol, seated
from tests.support import eventually, needs_pseudo_terminals

SENSING_MODELS = [model for model in MODELS if model != "line"]


@pytest.mark.parametrize("seed", range(2 * len(OPENINGS)))
def test_a_clumsy_game_ends_with_the_record_that_was_played(seed):
    assert clumsy_game(SENSING_MODELS[seed % len(SENSING_MODELS)], seed)["moves"]


@pytest.mark.parametrize("seed", [1, 3, 9, 13])
def test_a_fast_reply_with_counters_is_told_by_its_order(seed):
    assert clumsy_game("reed", seed, openings=[("four", None)])["a fast reply"]


@pytest.mark.parametrize("seed", range(len(PRESSED_GAMES)), ids=PRESSED_GAMES)
def test_a_press_board_plays_every_game(seed):
    assert clumsy_game("line", seed, plies=30)["moves"]


class Relay:
    """Carries a rig's bytes through a real port. Its clock is wound only when they have arrived."""

    def __init__(self, board, cable, link):
        self._exchange, self._cable, self._link = board.exchange, cable, link

    def exchange(self, sent, now):
        self._link.send(sent)
        said = self._exchange(self._await(len(sent), self._cable.read), now)
        self._cable.write(said)
        return self._await(len(said), self._receive)

    def _receive(self):
        return b"".join(news for news in self._link.receive() if isinstance(news, bytes))

    def _await(self, length, read):
        data = bytearray()
        eventually(lambda: len(data) >= length, lambda: data.extend(read()))
        return bytes(data)


@needs_pseudo_terminals
@pytest.mark.parametrize("kind", SENSING_BOARDS)
def test_the_bytes_survive_a_real_port(kind, tmp_path):
    from emulator.boards.simulators.pseudo_terminal import PseudoTerminal

    address = BoardAddress(Bus.SERIAL, str(tmp_path / "port"), kind=protocol(kind))
    rig = seated(kind, *OPENINGS[1], step=0.1)
    with (
        closing(PseudoTerminal(tmp_path / "port")) as cable,
        closing(SerialTransport(address, is_chosen=True, must_open=True)) as link,
    ):
        rig.board.exchange = Relay(rig.board, cable, link).exchange
        hand = ClumsyHand(rig, rig.device.view.position, Random(1))
        for _ in range(4):
            hand.play(hand.choose())
    assert played(rig.device.view.history) == played(hand.game)
    assert len(rig.moves) == 4
