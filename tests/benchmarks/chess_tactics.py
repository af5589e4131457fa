"""How many positions of an EPD file the chess engine solves in one second of processor time each.

A search ends early once it has kept a right move for four depths and 0.1 s.
"""

import sys
import threading
import time
from pathlib import Path

import chess

from emulator.engine_host.loading import load_engine
from firmware_sim.games import rules_named
from firmware_sim.games.chess.translation import position_of, their_move
from firmware_sim.search.interface import Limits, Stop


def stop_after_a_second(stop, start):
    while not stop.is_set() and (left := start + 1 - time.process_time()) > 0:
        time.sleep(min(left, 0.05))
    stop.set()


def solve(engine, line):
    board, operations = chess.Board.from_epd(line)
    engine.forget()
    stop, start, right_for = Stop(), time.process_time(), 0
    threading.Thread(target=stop_after_a_second, args=(stop, start)).start()
    for report in engine.search([position_of(board)], Limits(), stop):
        right_for = right_for + 1 if their_move(report.line[0]) in operations["bm"] else 0
        if right_for >= 4 and time.process_time() - start > 0.1:
            break
    stop.set()
    return right_for > 0, report.nodes


if __name__ == "__main__":
    engine, lines = load_engine(rules_named("chess")), Path(sys.argv[1]).read_text().splitlines()
    start = time.process_time()
    solved, nodes = zip(*(solve(engine, line) for line in lines), strict=True)
    print(f"Solved {sum(solved)} of {len(lines)}.")
    print("Missed:", *(number for number, is_solved in enumerate(solved, 1) if not is_solved))
    print(f"{sum(nodes) / (time.process_time() - start):,.0f} nodes a second")
