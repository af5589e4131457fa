"""Reversi, by the rules of Othello."""

from firmware_sim.games.reversi.rules import Reversi

VARIANTS = {Reversi.name: Reversi()}
