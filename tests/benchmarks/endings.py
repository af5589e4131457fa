"""How well the 8×8 engine ends its games: python -m tests.benchmarks.endings"""

from collections import Counter
from itertools import combinations
from random import Random

from emulator.engine_host.loading import load_engine
from firmware_sim.core.board import Side
from firmware_sim.games.halma.variants import HALMA
from tests.benchmarks import is_quick
from tests.games.halma.small_board.players import greedy, level, play_out, scattered, winner

LONGEST_WIN = 4


def shortest_wins(engine, games):
    from tests.games.halma.small_board.solver import (
        moves_to_win,
        wins_in,
    )  # Once the engine is loaded.

    cases = []
    for seed in range(games):
        start = scattered(seed) if seed % 2 else None
        game = play_out(level(engine, 6, seed), level(engine, 6, seed), start)
        for ply in range(max(0, len(game) - 12), len(game) - 1):
            if moves := moves_to_win(game[ply], LONGEST_WIN):
                cases.append((game[: ply + 1], moves))
    totals = Counter(moves for _, moves in cases)
    for number in (7, 8, 9):
        player = level(engine, number)
        found = Counter(moves for game, moves in cases if wins_in(game[-1], player(game), moves))
        shares = (f"in {moves}: {found[moves]} of {totals[moves]}" for moves in sorted(totals))
        print(f"level {number} plays the shortest win {', '.join(shares)}")


def odd_positions(engine, number, games):
    player = level(engine, number)
    played = [play_out(player, player, scattered(seed)) for seed in range(games)]
    report(f"level {number} against itself from scattered stones", played)


def stay_at_home(engine, number, games):
    homebodies = list(combinations(sorted(HALMA.homes[Side.WHITE]), 3))
    played = [
        play_out(greedy(seed, staying), level(engine, number, seed))
        for seed, staying in enumerate(Random(1).sample(homebodies, games))
    ]
    report(f"level {number}, as Black, against three stones that stay at home", played)


def report(title, games):
    winners = Counter(map(winner, games))
    print(
        f"{title}: White wins {winners[Side.WHITE]}, Black {winners[Side.BLACK]}, "
        f"unfinished {winners[None]}; the longest has {max(map(len, games)) - 1} plies"
    )


if __name__ == "__main__":
    games = 1 if is_quick() else 120
    engine = load_engine(HALMA)
    shortest_wins(engine, games)
    for number in (1, 4, 8):
        odd_positions(engine, number, games)
        stay_at_home(engine, number, games)
