import pytest

from emulator import Handheld
from tests.boards.rig import STONE_BOARDS, Rig


@pytest.fixture(params=STONE_BOARDS)
def kind(request):
    return request.param


@pytest.fixture
def rig(kind):
    """Two players at the start. Whatever they then do with the stones must not buzz."""
    rig = Rig(kind).run(1.5)
    yield rig
    assert "error" not in rig.device.take_beeps()


@pytest.fixture
def solo(kind):
    """One player against the computer."""
    with Handheld(level=1, seed=1, language="en") as device:
        yield Rig(kind, device).run(1.5)
        assert "error" not in device.take_beeps()
