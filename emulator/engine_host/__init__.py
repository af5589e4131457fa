"""Runs the engine for the outside world: its compile cache, its loading and its thread."""
