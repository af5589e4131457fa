"""Teaches the engines' evaluations, as docs/training.md describes.

A game's training is the folder with its name, whose `course.py` defines `COURSE`.
"""

import pkgutil


def trainable_games() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(__path__) if module.ispkg]
