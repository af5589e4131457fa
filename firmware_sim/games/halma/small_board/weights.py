"""The network's width, and the weights that come with the program."""

from firmware_sim.core.shipped import shipped
from firmware_sim.games.halma.layer import Weights

UNITS = 512

shipped_weights = shipped(Weights, __name__)
