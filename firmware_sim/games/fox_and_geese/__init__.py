"""Fox and Geese: four geese try to hem in a fox."""

from firmware_sim.games.fox_and_geese.rules import FoxAndGeese

VARIANTS = {FoxAndGeese.name: FoxAndGeese()}
