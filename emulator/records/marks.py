"""Annotation marks, and the numbers that PGN has for them."""

OF_MOVES = {"!": 1, "?": 2, "!!": 3, "??": 4, "!?": 5, "?!": 6}
OF_POSITIONS = {
    "=": 10,
    "∞": 13,
    "+=": 14,
    "+/=": 14,
    "⩲": 14,
    "=+": 15,
    "=/+": 15,
    "⩱": 15,
    "±": 16,
    "+/-": 16,
    "∓": 17,
    "-/+": 17,
    "+-": 18,
    "-+": 19,
}
NUMBERS = OF_MOVES | OF_POSITIONS
SIGNS = {number: sign for sign, number in OF_MOVES.items()}
