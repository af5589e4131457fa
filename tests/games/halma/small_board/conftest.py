import pytest

from emulator.engine_host.loading import load_engine
from firmware_sim.games.halma.variants import HALMA
from firmware_sim.search.interface import Engine


@pytest.fixture
def engine() -> Engine:
    return load_engine(HALMA)
