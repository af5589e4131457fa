"""How often the chess levels play a person's move, and how often they blunder beside people.

It takes a PGN file of rated games that training has not seen, and needs Stockfish. A blunder loses
15 points of winning chance on Lichess's curve, by Stockfish at depth 8.
"""

import argparse
import math
from random import Random
from statistics import mean

import chess.engine
import chess.pgn

from emulator.engine_host.loading import load_engine
from firmware_sim.games import rules_named
from firmware_sim.games.chess.translation import position_of, their_move
from firmware_sim.search.interface import Stop

RATINGS = 950, 1300, 1600, 1950
BAND = 100
PLIES = range(10, 80)
LEAST_SECONDS = 180
DEPTH = 8


def choices(games, rating):
    """Each position that a player of about this rating met, with the move that they chose."""
    for game in games:
        seconds = game.headers["TimeControl"].partition("+")[0]
        if seconds.isdigit() and int(seconds) < LEAST_SECONDS:
            continue
        board = game.board()
        for move in game.mainline_moves():
            own = int(game.headers["WhiteElo" if board.turn else "BlackElo"])
            if abs(own - rating) <= BAND and board.ply() in PLIES:
                yield board.copy(), move
            board.push(move)


def history_of(board):
    earlier = board.copy()
    positions = [position_of(earlier)]
    for _ in range(max(2, board.halfmove_clock)):
        earlier.pop()
        positions.append(position_of(earlier))
    return positions[::-1]


def losses(stockfish, board, moves):
    """Each move's, in points. One search scores them all, as separate ones differ by too much."""
    limit = chess.engine.Limit(depth=DEPTH)
    moves = list(dict.fromkeys([stockfish.play(board, limit, game=object()).move, *moves]))
    chances = {}
    for line in stockfish.analyse(board, limit, root_moves=moves, multipv=len(moves)):
        score = line["score"].relative.score(mate_score=10_000)
        chances[line["pv"][0]] = 100 / (1 + math.exp(-0.00368208 * score))
    return {move: max(chances.values()) - chance for move, chance in chances.items()}


def measure(engine, stockfish, sample, rating):
    """The shares of equal moves, of people's blunders and of ours."""
    rows = []
    for seed, (board, theirs) in enumerate(sample):
        *_, played = engine.play_at_rating(history_of(board), rating, seed, Stop())
        ours = their_move(played)
        lost = losses(stockfish, board, [theirs, ours])
        rows.append([ours == theirs, lost[theirs] >= 15, lost[ours] >= 15])
    return map(mean, zip(*rows, strict=True))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=argparse.FileType(encoding="utf-8"))
    parser.add_argument("--positions", type=int, default=1500, help="for each rating")
    options = parser.parse_args()
    games = list(iter(lambda: chess.pgn.read_game(options.games), None))
    engine, matches = load_engine(rules_named("chess")), []
    print("rating  positions  same move  people's blunders  ours")
    with chess.engine.SimpleEngine.popen_uci("stockfish") as stockfish:
        stockfish.configure({"Hash": 1})
        for rating in RATINGS:
            found = list(choices(games, rating))
            sample = Random(1).sample(found, min(options.positions, len(found)))
            same, theirs, ours = measure(engine, stockfish, sample, rating)
            print(f"{rating:6}  {len(sample):9}  {same:9.1%}  {theirs:17.1%}  {ours:.1%}")
            matches.append(same)
    print(f"mean of the same move: {mean(matches):.1%}")


if __name__ == "__main__":
    main()
