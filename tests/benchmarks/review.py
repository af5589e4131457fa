"""Measures the chess review, at the window's number of nodes.

    python -m tests.benchmarks.review puzzles PUZZLES.csv
    python -m tests.benchmarks.review games GAMES.pgn SCORES.jsonl [COUNT]
    python -m tests.benchmarks.review speed GAMES.pgn

`puzzles` takes Lichess's puzzle file. `games` compares 50 games with `stockfish` at a million
nodes, whose scores it keeps in the second file, so that it can be broken off and run again.
"""

import csv
import json
import math
import sys
import time
from collections import Counter
from pathlib import Path

import chess.engine
import chess.pgn

from emulator.engine_host.loading import load_engine
from emulator.review.background import NODES
from emulator.review.judging import Judge
from firmware_sim.core.game import Game
from firmware_sim.games import rules_named
from firmware_sim.games.chess.translation import our_move
from firmware_sim.teaching.grades import Grade

CHESS = rules_named("chess")
WORDS = {
    "mate": "allows-mate",
    "hangingPiece": "hangs-piece",
    "fork": "fork",
    "pin": "pin",
    "skewer": "skewer",
    "discoveredAttack": "discovered-attack",
}
GAMES = 50
TIMED_PLIES = 80


def share(part, whole):
    return f"{part} of {whole} ({part / whole:.1%})"


def puzzles(path):
    """Every fourth puzzle of up to two moves. The motifs were tuned on others."""
    with Path(path).open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if len(row["Moves"].split()) <= 4][1::4]
    engine, results = load_engine(CHESS), []
    for row in rows:
        engine.forget()
        move = our_move(chess.Move.from_uci(row["Moves"].split()[0]))
        judgement = Judge(engine, NODES).judge([CHESS.notation.parse_position(row["FEN"])], move)
        named = {reason.word for reason in judgement.reasons} & set(WORDS.values())
        results.append(({WORDS[each] for each in row["Themes"].split() if each in WORDS}, named))
    themed = [(labels, named) for labels, named in results if labels]
    print("Every theme named:", share(sum(a <= b for a, b in themed), len(themed)))
    print("A motif that the labels lack:", share(sum(bool(b - a) for a, b in results), len(rows)))
    for word in WORDS.values():
        found = [word in named for labels, named in results if word in labels]
        print(f"  {word}:", share(sum(found), len(found)))


def records(path):
    with Path(path).open(encoding="utf-8") as file:
        return list(iter(lambda: chess.pgn.read_game(file), None))


def our_game(record, plies=None):
    game = Game(CHESS, CHESS.start())
    for move in list(record.mainline_moves())[:plies]:
        game.play(our_move(move))
    return game


class Stockfish:
    def __init__(self, engine, path):
        self.engine, self.path = engine, Path(path)
        lines = self.path.read_text().splitlines() if self.path.exists() else []
        self.known = {each["fen"]: each for each in map(json.loads, lines)}

    def look_at(self, board):
        """The best move, and the winning chance of the side to move by Lichess's curve."""
        if board.is_game_over():
            return None, 0 if board.is_checkmate() else 50
        if board.fen() not in self.known:
            info = self.engine.analyse(board, chess.engine.Limit(nodes=1_000_000))
            score, best = info["score"].relative, info["pv"][0].uci()
            found = {"fen": board.fen(), "cp": score.score(), "mate": score.mate(), "best": best}
            self.known[board.fen()] = found
            with self.path.open("a") as file:
                print(json.dumps(found), file=file)
        found = self.known[board.fen()]
        if found["mate"] is not None:
            return found["best"], 100 * (found["mate"] > 0)
        return found["best"], 100 / (1 + math.exp(-0.00368208 * found["cp"]))

    def grades(self, record):
        for node in record.mainline():
            (best, before), (_, after) = map(self.look_at, (node.parent.board(), node.board()))
            yield Grade.for_loss(0 if best == node.move.uci() else before - (100 - after))


def games(path, scores, count=GAMES):
    every, engine, pairs = records(path), load_engine(CHESS), Counter()
    chosen = every[:: max(1, len(every) // GAMES)][:GAMES]
    # The file is sorted by rating. In this order any first few games cover the whole range.
    chosen = [chosen[31 * number % len(chosen)] for number in range(int(count))]
    with chess.engine.SimpleEngine.popen_uci("stockfish") as process:
        stockfish = Stockfish(process, scores)
        for record in chosen:
            engine.forget()
            ours = (each.grade for each in Judge(engine, NODES).judge_game(our_game(record)))
            pairs.update(zip(stockfish.grades(record), ours, strict=True))
    for theirs in Grade:
        print(f"Stockfish's {theirs.word:10}", *(f"{pairs[theirs, ours]:5}" for ours in Grade))
    caught = pairs[Grade.BLUNDER, Grade.MISTAKE] + pairs[Grade.BLUNDER, Grade.BLUNDER]
    print("Its blunders found:", share(caught, sum(pairs[Grade.BLUNDER, each] for each in Grade)))
    our_blunders = sum(pairs[each, Grade.BLUNDER] for each in Grade)
    print("Our blunders that it finds good:", share(pairs[Grade.GOOD, Grade.BLUNDER], our_blunders))


def speed(path):
    record = next(each for each in records(path) if each.end().ply() >= TIMED_PLIES)
    game, start = our_game(record, TIMED_PLIES), (time.perf_counter(), time.process_time())
    for ply, _ in enumerate(Judge(load_engine(CHESS), NODES).judge_game(game), 1):
        if ply in (1, TIMED_PLIES):
            wall, cpu = time.perf_counter() - start[0], time.process_time() - start[1]
            print(f"Ply {ply} after {wall:.1f} s ({cpu:.1f} s of CPU), with loading the engine")


if __name__ == "__main__":
    {"puzzles": puzzles, "games": games, "speed": speed}[sys.argv[1]](*sys.argv[2:])
