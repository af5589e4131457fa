"""The engine for 16×16 Halma and Chinese checkers.

`two_player.create` makes it for two sides, and `rollouts.create` for more.
"""
