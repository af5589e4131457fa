"""A small opening book, so that games vary and the first moves need no engine."""

from collections import defaultdict
from functools import cache

import chess

from firmware_sim.core.chance import derive
from firmware_sim.core.position import Move, Position
from firmware_sim.games.chess.translation import board_of, our_move

LINES = """
e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5
e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6 O-O f6 d4 exd4
e4 e5 Nf3 Nc6 Bb5 Nf6 d3 Bc5 c3 O-O O-O d6
e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6 d3 d6 O-O O-O
e4 e5 Nf3 Nc6 Bc4 Nf6 d3 Be7 O-O O-O Re1 d6
e4 e5 Nf3 Nc6 d4 exd4 Nxd4 Nf6 Nc3 Bb4 Nxc6 bxc6
e4 e5 Nf3 Nc6 d4 exd4 Nxd4 Bc5 Be3 Qf6 c3 Nge7
e4 e5 Nf3 Nc6 Nc3 Nf6 Bb5 Bb4 O-O O-O d3 d6
e4 e5 Nf3 Nf6 Nxe5 d6 Nf3 Nxe4 d4 d5 Bd3 Nc6
e4 e5 Nc3 Nf6 Bc4 Nc6 d3 Bc5 Nf3 d6
e4 e5 Bc4 Nf6 d3 c6 Nf3 d5 Bb3 Bd6
e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6 Be3 e5
e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 g6 Be3 Bg7
e4 c5 Nf3 d6 Bb5+ Bd7 Bxd7+ Qxd7 O-O Nf6
e4 c5 Nf3 Nc6 d4 cxd4 Nxd4 Nf6 Nc3 e5 Ndb5 d6
e4 c5 Nf3 Nc6 Bb5 g6 O-O Bg7 Re1 e5
e4 c5 Nf3 e6 d4 cxd4 Nxd4 Nc6 Nc3 Qc7 Be3 a6
e4 c5 c3 Nf6 e5 Nd5 d4 cxd4 Nf3 Nc6
e4 c5 Nc3 Nc6 g3 g6 Bg2 Bg7 d3 d6
e4 e6 d4 d5 Nc3 Nf6 e5 Nfd7 f4 c5 Nf3 Nc6
e4 e6 d4 d5 Nc3 Bb4 e5 c5 a3 Bxc3+ bxc3 Ne7
e4 e6 d4 d5 e5 c5 c3 Nc6 Nf3 Qb6
e4 e6 d4 d5 Nd2 c5 exd5 exd5 Ngf3 Nc6
e4 c6 d4 d5 e5 Bf5 Nf3 e6 Be2 c5
e4 c6 d4 d5 Nc3 dxe4 Nxe4 Bf5 Ng3 Bg6 h4 h6
e4 c6 d4 d5 exd5 cxd5 Bd3 Nc6 c3 Nf6
e4 d5 exd5 Qxd5 Nc3 Qa5 d4 Nf6 Nf3 Bf5
e4 d6 d4 Nf6 Nc3 g6 Nf3 Bg7 Be2 O-O
d4 d5 c4 e6 Nc3 Nf6 Bg5 Be7 e3 O-O Nf3 h6
d4 d5 c4 e6 Nc3 Nf6 cxd5 exd5 Bg5 c6 e3 Be7
d4 d5 c4 e6 Nf3 Nf6 g3 Be7 Bg2 O-O O-O dxc4
d4 d5 c4 c6 Nf3 Nf6 Nc3 dxc4 a4 Bf5 e3 e6
d4 d5 c4 c6 Nf3 Nf6 Nc3 e6 e3 Nbd7 Qc2 Bd6
d4 d5 c4 dxc4 Nf3 Nf6 e3 e6 Bxc4 c5 O-O a6
d4 d5 Nf3 Nf6 Bf4 c5 e3 Nc6 Nbd2 e6 c3 Bd6
d4 d5 Bf4 Nf6 e3 e6 Nf3 c5 c3 Nc6
d4 Nf6 c4 e6 Nc3 Bb4 e3 O-O Bd3 d5 Nf3 c5
d4 Nf6 c4 e6 Nc3 Bb4 Qc2 O-O a3 Bxc3+ Qxc3 d5
d4 Nf6 c4 e6 Nf3 b6 g3 Bb7 Bg2 Be7 O-O O-O
d4 Nf6 c4 e6 Nf3 d5 Nc3 Be7 Bf4 O-O e3 c5
d4 Nf6 c4 g6 Nc3 Bg7 e4 d6 Nf3 O-O Be2 e5
d4 Nf6 c4 g6 Nc3 d5 cxd5 Nxd5 e4 Nxc3 bxc3 Bg7
d4 Nf6 Nf3 g6 g3 Bg7 Bg2 O-O O-O d5
d4 Nf6 Nf3 e6 e3 b6 Bd3 Bb7 O-O d5
c4 e5 Nc3 Nf6 Nf3 Nc6 g3 d5 cxd5 Nxd5 Bg2 Nb6
c4 c5 Nf3 Nf6 Nc3 Nc6 g3 g6 Bg2 Bg7
c4 Nf6 Nc3 e6 Nf3 d5 d4 Be7
Nf3 d5 g3 Nf6 Bg2 e6 O-O Be7 c4 O-O
Nf3 Nf6 c4 g6 Nc3 Bg7 d4 O-O e4 d6
Nf3 c5 c4 Nc6 d4 cxd4 Nxd4 Nf6 Nc3 e6
""".strip().splitlines()

_FIRST_LEVEL = 6


@cache
def _choices() -> dict[str, list[chess.Move]]:
    """By position. A move stands there once for each line that plays it, which is its weight."""
    choices = defaultdict(list)
    for line in LINES:
        board = chess.Board()
        for san in line.split():
            choices[board.epd()].append(board.push_san(san))
    return dict(choices)


def book_move(position: Position, level: int, seed: int) -> Move | None:
    """A move of the book. Lower levels have none: they open as people of their rating do."""
    if level < _FIRST_LEVEL:
        return None
    moves = _choices().get(board_of(position).epd())
    return our_move(moves[derive(seed, "book") % len(moves)]) if moves else None
