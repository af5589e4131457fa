"""The names of the openings that club players meet."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

import chess

from firmware_sim.core.board import Square
from firmware_sim.core.position import Position
from firmware_sim.core.texts import Text
from firmware_sim.games.chess.translation import SQUARES, board_of

_LONGEST_OPENING = 30
"""Plies. It leaves room for reaching a named position by a longer way."""

_VARIATION_OF = Text("{opening}: {variation}")

# Each opening with the lines that lead to it, and to its named variations.
OPENINGS: dict[Text, dict[str, Text | None]] = {
    Text("King's Pawn Opening"): {
        "e4": None,
    },
    Text("Open Game"): {
        "e4 e5": None,
        "e4 e5 Nf3": Text("King's Knight Opening"),
        "e4 e5 Qh5": Text("Wayward Queen Attack"),
    },
    Text("Ruy Lopez"): {
        "e4 e5 Nf3 Nc6 Bb5": None,
        "e4 e5 Nf3 Nc6 Bb5 Nf6": Text("Berlin Defence"),
        "e4 e5 Nf3 Nc6 Bb5 d6": Text("Steinitz Defence"),
        "e4 e5 Nf3 Nc6 Bb5 Bc5": Text("Classical Variation"),
        "e4 e5 Nf3 Nc6 Bb5 f5": Text("Schliemann Defence"),
        "e4 e5 Nf3 Nc6 Bb5 a6": Text("Morphy Defence"),
        "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6": Text("Exchange Variation"),
        "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Nxe4": Text("Open Variation"),
        "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7": Text("Closed Variation"),
        "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 O-O c3 d5": Text("Marshall Attack"),
    },
    Text("Italian Game"): {
        "e4 e5 Nf3 Nc6 Bc4": None,
        "e4 e5 Nf3 Nc6 Bc4 Bc5": Text("Giuoco Piano"),
        "e4 e5 Nf3 Nc6 Bc4 Bc5 d3": Text("Giuoco Pianissimo"),
        "e4 e5 Nf3 Nc6 Bc4 Bc5 b4": Text("Evans Gambit"),
        "e4 e5 Nf3 Nc6 Bc4 Be7": Text("Hungarian Defence"),
    },
    Text("Two Knights Defence"): {
        "e4 e5 Nf3 Nc6 Bc4 Nf6": None,
        "e4 e5 Nf3 Nc6 Bc4 Nf6 Ng5": Text("Knight Attack"),
        "e4 e5 Nf3 Nc6 Bc4 Nf6 Ng5 Bc5": Text("Traxler Counterattack"),
        "e4 e5 Nf3 Nc6 Bc4 Nf6 Ng5 d5 exd5 Nxd5 Nxf7": Text("Fried Liver Attack"),
    },
    Text("Scotch Game"): {
        "e4 e5 Nf3 Nc6 d4": None,
        "e4 e5 Nf3 Nc6 d4 exd4 Nxd4 Bc5": Text("Classical Variation"),
        "e4 e5 Nf3 Nc6 d4 exd4 Bc4": Text("Scotch Gambit"),
        "e4 e5 Nf3 Nc6 d4 exd4 c3": Text("Göring Gambit"),
    },
    Text("Three Knights Game"): {
        "e4 e5 Nf3 Nc6 Nc3": None,
    },
    Text("Four Knights Game"): {
        "e4 e5 Nf3 Nc6 Nc3 Nf6": None,
        "e4 e5 Nf3 Nc6 Nc3 Nf6 Bb5": Text("Spanish Variation"),
        "e4 e5 Nf3 Nc6 Nc3 Nf6 d4": Text("Scotch Variation"),
    },
    Text("Ponziani Opening"): {
        "e4 e5 Nf3 Nc6 c3": None,
    },
    Text("Petrov's Defence"): {
        "e4 e5 Nf3 Nf6": None,
        "e4 e5 Nf3 Nf6 Nxe5 Nc6": Text("Stafford Gambit"),
    },
    Text("Philidor Defence"): {
        "e4 e5 Nf3 d6": None,
    },
    Text("Latvian Gambit"): {
        "e4 e5 Nf3 f5": None,
    },
    Text("Elephant Gambit"): {
        "e4 e5 Nf3 d5": None,
    },
    Text("Damiano Defence"): {
        "e4 e5 Nf3 f6": None,
    },
    Text("King's Gambit"): {
        "e4 e5 f4": None,
        "e4 e5 f4 d5": Text("Falkbeer Countergambit"),
    },
    Text("King's Gambit Accepted"): {
        "e4 e5 f4 exf4": None,
    },
    Text("King's Gambit Declined"): {
        "e4 e5 f4 Bc5": None,
    },
    Text("Vienna Game"): {
        "e4 e5 Nc3": None,
        "e4 e5 Nc3 Nf6 f4": Text("Vienna Gambit"),
    },
    Text("Bishop's Opening"): {
        "e4 e5 Bc4": None,
    },
    Text("Centre Game"): {
        "e4 e5 d4 exd4": None,
    },
    Text("Danish Gambit"): {
        "e4 e5 d4 exd4 c3": None,
    },
    Text("Sicilian Defence"): {
        "e4 c5": None,
        "e4 c5 c3": Text("Alapin Variation"),
        "e4 c5 Nc3": Text("Closed Variation"),
        "e4 c5 Nc3 Nc6 f4": Text("Grand Prix Attack"),
        "e4 c5 d4 cxd4 c3": Text("Smith-Morra Gambit"),
        "e4 c5 Nf3 Nc6 Bb5": Text("Rossolimo Variation"),
        "e4 c5 Nf3 d6 Bb5+": Text("Moscow Variation"),
        "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6": Text("Najdorf Variation"),
        "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 g6": Text("Dragon Variation"),
        "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 e6": Text("Scheveningen Variation"),
        "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 Nc6": Text("Classical Variation"),
        "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 Nc6 Bg5": Text("Richter-Rauzer Attack"),
        "e4 c5 Nf3 Nc6 d4 cxd4 Nxd4 Nf6 Nc3 e5": Text("Sveshnikov Variation"),
        "e4 c5 Nf3 Nc6 d4 cxd4 Nxd4 g6": Text("Accelerated Dragon"),
        "e4 c5 Nf3 e6 d4 cxd4 Nxd4 Nc6": Text("Taimanov Variation"),
        "e4 c5 Nf3 e6 d4 cxd4 Nxd4 a6": Text("Kan Variation"),
    },
    Text("French Defence"): {
        "e4 e6": None,
        "e4 e6 d4 d5 e5": Text("Advance Variation"),
        "e4 e6 d4 d5 exd5": Text("Exchange Variation"),
        "e4 e6 d4 d5 Nd2": Text("Tarrasch Variation"),
        "e4 e6 d4 d5 Nc3 Bb4": Text("Winawer Variation"),
        "e4 e6 d4 d5 Nc3 Nf6": Text("Classical Variation"),
        "e4 e6 d4 d5 Nc3 dxe4": Text("Rubinstein Variation"),
    },
    Text("Caro-Kann Defence"): {
        "e4 c6": None,
        "e4 c6 d4 d5 e5": Text("Advance Variation"),
        "e4 c6 d4 d5 exd5": Text("Exchange Variation"),
        "e4 c6 d4 d5 exd5 cxd5 c4": Text("Panov Attack"),
        "e4 c6 d4 d5 Nc3 dxe4 Nxe4 Bf5": Text("Classical Variation"),
        "e4 c6 d4 d5 f3": Text("Fantasy Variation"),
        "e4 c6 Nc3 d5 Nf3": Text("Two Knights Variation"),
    },
    Text("Scandinavian Defence"): {
        "e4 d5": None,
        "e4 d5 exd5 Qxd5 Nc3 Qa5": Text("Main Line"),
        "e4 d5 exd5 Nf6": Text("Modern Variation"),
    },
    Text("Alekhine's Defence"): {
        "e4 Nf6": None,
        "e4 Nf6 e5 Nd5 d4 d6 Nf3": Text("Modern Variation"),
        "e4 Nf6 e5 Nd5 d4 d6 c4 Nb6 f4": Text("Four Pawns Attack"),
    },
    Text("Pirc Defence"): {
        "e4 d6": None,
        "e4 d6 d4 Nf6 Nc3 g6 f4": Text("Austrian Attack"),
        "e4 d6 d4 Nf6 Nc3 g6 Nf3": Text("Classical Variation"),
    },
    Text("Modern Defence"): {
        "e4 g6": None,
    },
    Text("Nimzowitsch Defence"): {
        "e4 Nc6": None,
    },
    Text("Owen's Defence"): {
        "e4 b6": None,
    },
    Text("Queen's Pawn Opening"): {
        "d4": None,
    },
    Text("Queen's Pawn Game"): {
        "d4 d5": None,
        "d4 d5 Nf3 Nf6 e3": Text("Colle System"),
    },
    Text("London System"): {
        "d4 d5 Bf4": None,
        "d4 d5 Nf3 Nf6 Bf4": None,
        "d4 Nf6 Bf4": None,
        "d4 Nf6 Nf3 e6 Bf4": None,
        "d4 Nf6 Nf3 g6 Bf4": None,
    },
    Text("Jobava London System"): {
        "d4 d5 Nc3 Nf6 Bf4": None,
    },
    Text("Richter-Veresov Attack"): {
        "d4 d5 Nc3 Nf6 Bg5": None,
    },
    Text("Blackmar-Diemer Gambit"): {
        "d4 d5 e4": None,
    },
    Text("Queen's Gambit"): {
        "d4 d5 c4": None,
        "d4 d5 c4 e5": Text("Albin Countergambit"),
        "d4 d5 c4 Nc6": Text("Chigorin Defence"),
    },
    Text("Queen's Gambit Accepted"): {
        "d4 d5 c4 dxc4": None,
    },
    Text("Queen's Gambit Declined"): {
        "d4 d5 c4 e6": None,
        "d4 d5 c4 e6 Nc3 Nf6": None,
        "d4 d5 c4 e6 Nf3 Nf6": None,
        "d4 d5 c4 e6 Nc3 Nf6 cxd5": Text("Exchange Variation"),
        "d4 d5 c4 e6 Nc3 Nf6 Bg5 Be7 e3 O-O Nf3 Nbd7": Text("Orthodox Defence"),
        "d4 d5 c4 e6 Nc3 Nf6 Bg5 Nbd7 e3 c6 Nf3 Qa5": Text("Cambridge Springs Defence"),
        "d4 d5 c4 e6 Nc3 Nf6 Nf3 Bb4": Text("Ragozin Defence"),
    },
    Text("Tarrasch Defence"): {
        "d4 d5 c4 e6 Nc3 c5": None,
    },
    Text("Slav Defence"): {
        "d4 d5 c4 c6": None,
        "d4 d5 c4 c6 cxd5": Text("Exchange Variation"),
    },
    Text("Semi-Slav Defence"): {
        "d4 d5 c4 c6 Nf3 Nf6 Nc3 e6": None,
        "d4 d5 c4 c6 Nf3 Nf6 Nc3 e6 e3 Nbd7 Bd3 dxc4 Bxc4 b5": Text("Meran Variation"),
    },
    Text("Indian Defence"): {
        "d4 Nf6": None,
    },
    Text("Trompowsky Attack"): {
        "d4 Nf6 Bg5": None,
    },
    Text("Torre Attack"): {
        "d4 Nf6 Nf3 e6 Bg5": None,
    },
    Text("Catalan Opening"): {
        "d4 Nf6 c4 e6 g3": None,
        "d4 Nf6 c4 e6 Nf3 d5 g3": None,
    },
    Text("Nimzo-Indian Defence"): {
        "d4 Nf6 c4 e6 Nc3 Bb4": None,
        "d4 Nf6 c4 e6 Nc3 Bb4 e3": Text("Rubinstein Variation"),
        "d4 Nf6 c4 e6 Nc3 Bb4 Qc2": Text("Classical Variation"),
        "d4 Nf6 c4 e6 Nc3 Bb4 a3": Text("Sämisch Variation"),
    },
    Text("Queen's Indian Defence"): {
        "d4 Nf6 c4 e6 Nf3 b6": None,
    },
    Text("Bogo-Indian Defence"): {
        "d4 Nf6 c4 e6 Nf3 Bb4+": None,
    },
    Text("King's Indian Defence"): {
        "d4 Nf6 c4 g6": None,
        "d4 Nf6 c4 g6 Nc3 Bg7 e4 d6": None,
        "d4 Nf6 c4 g6 Nc3 Bg7 e4 d6 Nf3 O-O Be2 e5": Text("Classical Variation"),
        "d4 Nf6 c4 g6 Nc3 Bg7 e4 d6 f3": Text("Sämisch Variation"),
        "d4 Nf6 c4 g6 Nc3 Bg7 e4 d6 f4": Text("Four Pawns Attack"),
        "d4 Nf6 c4 g6 Nf3 Bg7 g3": Text("Fianchetto Variation"),
    },
    Text("Grünfeld Defence"): {
        "d4 Nf6 c4 g6 Nc3 d5": None,
        "d4 Nf6 c4 g6 Nc3 d5 cxd5 Nxd5": Text("Exchange Variation"),
    },
    Text("Old Indian Defence"): {
        "d4 Nf6 c4 d6": None,
    },
    Text("Benoni Defence"): {
        "d4 Nf6 c4 c5": None,
        "d4 Nf6 c4 c5 d5 e6": Text("Modern Variation"),
    },
    Text("Old Benoni Defence"): {
        "d4 c5": None,
    },
    Text("Benko Gambit"): {
        "d4 Nf6 c4 c5 d5 b5": None,
    },
    Text("Budapest Gambit"): {
        "d4 Nf6 c4 e5": None,
    },
    Text("Englund Gambit"): {
        "d4 e5": None,
    },
    Text("Dutch Defence"): {
        "d4 f5": None,
        "d4 f5 c4 Nf6 g3 g6": Text("Leningrad Variation"),
        "d4 f5 c4 Nf6 g3 e6 Bg2 Be7 Nf3 d5": Text("Stonewall Variation"),
        "d4 f5 e4": Text("Staunton Gambit"),
    },
    Text("English Opening"): {
        "c4": None,
        "c4 e5": Text("Reversed Sicilian"),
        "c4 e5 Nc3 Nf6 Nf3 Nc6": Text("Four Knights Variation"),
        "c4 c5": Text("Symmetrical Variation"),
    },
    Text("Zukertort Opening"): {
        "Nf3": None,
    },
    Text("Réti Opening"): {
        "Nf3 d5 c4": None,
    },
    Text("King's Indian Attack"): {
        "Nf3 d5 g3": None,
    },
    Text("Bird's Opening"): {
        "f4": None,
        "f4 e5": Text("From's Gambit"),
    },
    Text("Nimzo-Larsen Attack"): {
        "b3": None,
    },
    Text("Sokolsky Opening"): {
        "b4": None,
    },
    Text("Van Geet Opening"): {
        "Nc3": None,
    },
    Text("King's Fianchetto Opening"): {
        "g3": None,
    },
    Text("Grob's Attack"): {
        "g4": None,
    },
}


def opening_name(positions: Sequence[Position]) -> Text | None:
    """The name of the last of a game's positions that has one, in whatever order it was reached."""
    latest_first = reversed(positions[: _LONGEST_OPENING + 1])
    return next(filter(None, map(_name_of, latest_first)), None)


def _name_of(position: Position) -> Text | None:
    """Occupied squares are compared first, since whole positions would delay every press."""
    for board, name in _named_boards().get(frozenset(position.pieces), ()):
        if board.epd() == board_of(position).epd():
            return name
    return None


@cache
def _named_boards() -> dict[frozenset[Square], list[tuple[chess.Board, Text]]]:
    """The named positions, by their occupied squares."""
    named = defaultdict(list)
    for opening, lines in OPENINGS.items():
        for line, variation in lines.items():
            board = _board_after(line)
            occupied = frozenset(SQUARES[each] for each in chess.scan_forward(board.occupied))
            name = _VARIATION_OF.given(opening=opening, variation=variation)
            named[occupied].append((board, name if variation else opening))
    return named


@cache
def _board_after(line: str) -> chess.Board:
    if not line:
        return chess.Board()
    earlier, _, last = line.rpartition(" ")
    board = _board_after(earlier).copy(stack=False)
    board.push_san(last)
    return board
