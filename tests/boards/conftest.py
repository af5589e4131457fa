import pytest

from tests.boards.rig import SENSING_BOARDS, seated


@pytest.fixture(params=SENSING_BOARDS)
def kind(request):
    return request.param


@pytest.fixture
def sit(kind):
    """Seats players at a board. Whatever they then do with the pieces must not buzz."""
    rigs = []

    def sit(*game_and_position, **options):
        rigs.append(seated(kind, *game_and_position, **options))
        return rigs[-1]

    yield sit
    assert not any("error" in rig.device.take_beeps() for rig in rigs)


@pytest.fixture
def rig(sit):
    """Two players at the start of Halma."""
    return sit("halma")


@pytest.fixture
def solo(sit):
    """One player against the computer."""
    return sit("halma", humans=1)
