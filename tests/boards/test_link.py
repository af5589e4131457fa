import threading

import serial

from emulator.boards.link import Link
from tests.support import PATIENCE, eventually


def test_a_port_that_comes_back_while_the_link_closes_is_released():
    dead, fresh = (serial.serial_for_url("loop://", timeout=0.01) for _ in range(2))
    dead.close()
    reopening, closed = threading.Event(), threading.Event()

    def reopen():
        reopening.set()
        closed.wait(PATIENCE)
        return fresh

    link = Link(dead, reopen)
    assert reopening.wait(PATIENCE)
    link.close()
    closed.set()
    eventually(lambda: not fresh.is_open)
