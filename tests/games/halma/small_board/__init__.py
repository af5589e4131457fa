"""Tests of the 8×8 engine and its trainer."""

from emulator.engine_host.loading import load_engine
from firmware_sim.games.halma.variants import HALMA

# Importing the engine's modules compiles them. Loading them first takes them from the cache.
load_engine(HALMA)
