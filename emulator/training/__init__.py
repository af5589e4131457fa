"""Trains the engines' evaluations, as docs/training.md describes."""

TRAINERS = {
    "halma": "halma.small_board.trainer:TRAINER",
    "checkers": "checkers.trainer:TRAINER",
    "chess": "chess.trainer:TRAINER",
    "reversi": "reversi.trainer:TRAINER",
    "classic2": "halma.large_board.trainer:CLASSIC2",
    "classic4": "halma.large_board.trainer:CLASSIC4",
    "star2": "halma.large_board.trainer:STAR2",
    "star3": "halma.large_board.trainer:STAR3",
    "star6": "halma.large_board.trainer:STAR6",
}
"""Where each game's `Trainer` is in this package. Importing one compiles its engine."""
