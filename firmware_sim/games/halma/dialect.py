"""Halma in records."""

from firmware_sim.core.dialect import ROUTE, Dialect


class Routes(Dialect):
    move_pattern = ROUTE  # So that a title may name one square, as "Table A1" does.
