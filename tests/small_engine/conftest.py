import pytest

from emulator.engine_host.loading import load_engine
from firmware_sim.engine.interface import Engine
from firmware_sim.halma.variants import HALMA


@pytest.fixture
def engine() -> Engine:
    return load_engine(HALMA)
