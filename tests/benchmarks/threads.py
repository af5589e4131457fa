"""How many times the nodes of one thread an engine searches on more, in equal time, by UCI.

python -m tests.benchmarks.threads [GAME [THREADS]]
"""

import sys
from contextlib import closing

from emulator.engine_host.uci_client import UciProcess, command_line
from tests.support import M800

MOVETIME, PLIES = 500, 16


def search(engine, threads, moves):
    """The nodes and the move of a search from an empty table."""
    engine.send(f"setoption name Threads value {threads}", "ucinewgame", "isready")
    engine.expect("readyok")
    engine.send(f"position startpos moves {' '.join(moves)}", f"go movetime {MOVETIME}")
    *_, info, best = (line.split() for line in engine.expect("bestmove"))
    return int(info[info.index("nodes") + 1]), best[1]


def main(game="chess", threads="2"):
    moves, alone, together = [], 0, 0
    with closing(UciProcess(command_line(*M800, "engine", "--game", game))) as engine:
        engine.send("go depth 1")  # Waits for the compiled engine.
        engine.expect("bestmove")
        for _ in range(PLIES):
            together += search(engine, threads, moves)[0]
            nodes, move = search(engine, 1, moves)
            alone += nodes
            moves.append(move)
    print(f"{game}: {together / alone:.2f} times the {alone:,} nodes of one thread")


if __name__ == "__main__":
    main(*sys.argv[1:])
