"""Teaches the engines' evaluations, as docs/training.md describes."""

COURSES = {
    "halma": "halma.small_board.course:COURSE",
    "checkers": "checkers.course:COURSE",
    "chess": "chess.course:COURSE",
    "reversi": "reversi.course:COURSE",
    "classic2": "halma.large_board.course:CLASSIC2",
    "classic4": "halma.large_board.course:CLASSIC4",
    "star2": "halma.large_board.course:STAR2",
    "star3": "halma.large_board.course:STAR3",
    "star6": "halma.large_board.course:STAR6",
}
"""Where each game's `Course` is in this package. Importing one compiles its engine."""
