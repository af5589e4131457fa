"""Listing and picking in a file of many games: python -m tests.benchmarks.records [GAMES]

The times are CPU time. The memory is what the process has grown by at its peak.
"""

import sys
import tempfile
import time
from multiprocessing import get_context
from pathlib import Path
from random import Random

import chess
import chess.pgn

from emulator.records.listing import Browser
from emulator.records.reading import pick_record, read_game, read_record
from emulator.records.record_file import RecordFile

ROWS = 14
PLIES = 80
ARCHIVED = 5_000


def random_record(seed, has_clocks):
    chance, game = Random(seed), chess.pgn.Game()
    game.headers.update(dict.fromkeys(("WhiteElo", "BlackElo", "ECO", "TimeControl"), "1800"))
    game.headers["White"], board, node = "Jürgen NUMBER", game.board(), game
    while board.ply() < PLIES and not board.is_game_over():
        board.push(chance.choice(list(board.legal_moves)))
        node = node.add_variation(board.peek(), comment="[%clk 0:02:54]" * has_clocks)
    return f"{game}\n\n"


def records(count, has_clocks):
    samples = [random_record(seed, has_clocks) for seed in range(10)]
    return (samples[number % 10].replace("NUMBER", str(number)) for number in range(count))


def peak_bytes():
    import resource  # Not on Windows.

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1024, 1)[sys.platform == "darwin"]


def watched(name, browser):
    """Wait as the window does, and print for how long it was kept from drawing."""
    start, longest = time.process_time(), 0
    while browser.state.progress is not None:
        before = time.perf_counter()
        time.sleep(0.01)
        longest = max(longest, time.perf_counter() - before - 0.01)
    print(f"  {name}: {time.process_time() - start:.2f} s, longest stall {longest * 1000:.0f} ms")
    assert browser.state.rows


def browse(path, count):
    read_game("1. e4")  # Importing chess is no part of it.
    before, start = peak_bytes(), time.process_time()
    read_record(pick_record(RecordFile.read(path), count))
    print(f"  the last game: {time.process_time() - start:.2f} s")
    browser = Browser(rows_to_a_page=ROWS)
    browser.open_file(path)
    watched("the list's first page", browser)
    for query in ("j", "jurgen 7"):
        browser.show(query, 0, ROWS)
        watched(f"searching for {query!r}", browser)
    print(f"  memory: {(peak_bytes() - before) / path.stat().st_size:.2f} times the file")


def measure_file(path, count, has_clocks):
    with path.open("w", encoding="utf-8") as file:
        file.write("{♘ is outside Latin-1}\n")
        file.writelines(records(count, has_clocks))
    kind = "a clock comment on each move" if has_clocks else "no comments"
    print(f"{count:,} games, {path.stat().st_size / 1e6:.1f} MB, {kind}", flush=True)
    process = get_context("spawn").Process(target=browse, args=(path, count))  # For its own peak.
    process.start()
    process.join()
    path.unlink()


def measure_archive(folder):
    for number, record in enumerate(records(ARCHIVED, has_clocks=False)):
        Path(folder, f"{number}.pgn").write_text(record, encoding="utf-8")
    print(f"A folder of {ARCHIVED:,} records")
    browser = Browser(rows_to_a_page=ROWS)
    browser.list_folder(Path(folder))
    watched("the list's first page", browser)
    for query in ("j", "jurgen 7"):
        browser.show(query, 0, ROWS)
        watched(f"searching for {query!r}", browser)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for has_clocks in (False, True):
            measure_file(Path(folder, "games.pgn"), int([*sys.argv, 30_000][1]), has_clocks)
        measure_archive(folder)
