"""The chessmen, in the Staunton manner. The strokes are what shows the form of a black piece."""

from firmware_sim.core.figures import Figure, Part, circle, patch, stroke


def _foot(half_width: int) -> Figure:
    left, right = 50 - half_width, 50 + half_width
    return (
        Part(f"M{left} 89 V85 Q{left} 79 {left + 7} 79 H{right - 7} Q{right} 79 {right} 85 V89 Z"),
    )


def _collar(half_width: int, top: int) -> Part:
    left, right = 50 - half_width, 50 + half_width
    return Part(f"M{left} {top} H{right} a3.5 3.5 0 0 1 0 7 H{left} a3.5 3.5 0 0 1 0 -7 Z")


def _seam(half_width: float, y: int) -> Part:
    return stroke(f"M{50 - half_width} {y} H{50 + half_width}", width=2.4)


_PAWN = (
    Part("M43 50 C43 63 39 72 32 79 H68 C61 72 57 63 57 50 Z"),
    Part(circle(50, 33, 12)),
    _collar(11, 44),
    *_foot(24),
)
_ROOK = (
    Part("M35 40 L32 70 L27 79 H73 L68 70 L65 40 Z"),
    Part("M26 16 H37 V24 H44.5 V16 H55.5 V24 H63 V16 H74 V33 L65 41 H35 L26 33 Z"),
    *_foot(29),
    _seam(12.5, 41),
    _seam(15.5, 70),
    _seam(20, 79),
)
_KNIGHT = (
    Part(
        "M30 79 C30 67 37 61 43 56 C47 53 49 49 49 45 C45 50 39 51 35 53 C32 55 31 59 27 60 "
        "C23 61 15 57 14 53 C13 50 15 47 17 44 C21 38 24 34 26 29 C28 25 31 22 35 21 L35 10 "
        "L44 18 L50 11 L54 20 C73 24 80 46 73 79 Z"
    ),
    *_foot(28),
    patch("M30.5 35 Q32 29 38.5 29.5 Q37.5 35.5 30.5 35 Z"),
    patch(circle(20.5, 50, 1.9)),
    stroke("M55 28 C66 34 70 50 67.5 71", width=2.4),
    _seam(19, 79),
)
_BISHOP = (
    Part("M42 66 C42 72 38 76 33 79 H67 C62 76 58 72 58 66 Z"),
    Part(
        "M50 18 C61 27 68 36 68 46 C68 53 64 58 60 61 H40 C36 58 32 53 32 46 C32 36 39 27 50 18 Z"
    ),
    Part(circle(50, 14, 4.8)),
    _collar(13, 61),
    *_foot(26),
    stroke("M58.5 32.5 L49 46", width=4),
    _seam(9, 61),
    _seam(14, 79),
)
_QUEEN = (
    Part("M30 68 L15 31 L34 51 L31 21 L44.5 48 L50 16 L55.5 48 L69 21 L66 51 L85 31 L70 68 Z"),
    *(Part(circle(x, y, 4.8)) for x, y in ((14, 28), (31, 18), (50, 14), (69, 18), (86, 28))),
    Part("M30 68 Q50 62 70 68 Q67 73 71 79 H29 Q33 73 30 68 Z"),
    *_foot(29),
    stroke("M33 67.2 Q50 62.6 67 67.2", width=2.4),
    _seam(18.5, 79),
)
_KING = (
    Part("M46.5 7 H53.5 V13 H60 V20 H53.5 V30 H46.5 V20 H40 V13 H46.5 Z", width=2.6),
    Part("M50 26 C57 26 61 32 59 39 L50 58 L41 39 C39 32 43 26 50 26 Z"),
    Part(
        "M30 68 C26 61 15 56 15 46 C15 38 21 34 29 34 C39 34 47 42 50 52 C53 42 61 34 71 34 "
        "C79 34 85 38 85 46 C85 56 74 61 70 68 Z"
    ),
    Part("M30 68 Q50 62 70 68 Q67 73 71 79 H29 Q33 73 30 68 Z"),
    *_foot(29),
    stroke("M50 52 V64", width=2.4),
    stroke("M32 59 C27 55 22 52 22 46 C22 39 36 37 43 53", width=2.2),
    stroke("M68 59 C73 55 78 52 78 46 C78 39 64 37 57 53", width=2.2),
    stroke("M33 67.2 Q50 62.6 67 67.2", width=2.4),
    _seam(18.5, 79),
)

FIGURES = {"K": _KING, "Q": _QUEEN, "R": _ROOK, "B": _BISHOP, "N": _KNIGHT, "P": _PAWN}
