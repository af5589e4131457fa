"""Listing and picking in a file of many games: python -m tests.benchmarks.records [GAMES]"""

import sys
import tempfile
import time
from pathlib import Path
from random import Random

import chess
import chess.pgn

from emulator.records.reading import read_game, read_record_file
from emulator.records.splitting import entries
from emulator.records.summary import names_in, summary
from emulator.window.game_list import ROWS_TO_A_PAGE, GameList, Row


def random_record(seed, has_clocks):
    chance, game = Random(seed), chess.pgn.Game()
    game.headers.update(dict.fromkeys(("WhiteElo", "BlackElo", "ECO", "TimeControl"), "1800"))
    game.headers["White"], board, node = "Jürgen NUMBER", game.board(), game
    while board.ply() < (32 if has_clocks else 140) and not board.is_game_over():
        board.push(chance.choice(list(board.legal_moves)))
        node = node.add_variation(board.peek(), comment="[%clk 0:02:54]" * has_clocks)
    return f"{game}\n\n"


def timed(name, action):
    start = time.process_time()
    value = action()
    print(f"  {name}: {time.process_time() - start:.2f} s")
    return value


def first_page(path):
    found = entries(read_record_file(path))
    rows = tuple(Row("", lambda e=e: names_in(e), lambda e=e: summary(e), print) for e in found)
    assert all(row.summary.game == "chess" for row in rows[:ROWS_TO_A_PAGE])
    return GameList("", rows, rows)


def measure(path, count, has_clocks):
    samples = [random_record(seed, has_clocks) for seed in range(10)]
    records = (samples[number % 10].replace("NUMBER", str(number)) for number in range(count))
    path.write_text("".join(records), encoding="cp1252" if has_clocks else "utf-8")
    kind = "Latin-1, a comment on each move" if has_clocks else "UTF-8"
    print(f"{count:,} games, {path.stat().st_size / 1e6:.1f} MB, {kind}")
    timed("the last game", lambda: read_game(read_record_file(path), pick=count))
    games = timed("the list's first page", lambda: first_page(path))
    assert timed("narrowing it", lambda: games.narrowed("jurgen 7")).rows


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for has_clocks in (False, True):
            measure(Path(folder, "games.pgn"), int([*sys.argv, 10_000][1]), has_clocks)
