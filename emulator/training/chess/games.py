"""Generates varied games by sampling from Stockfish's best moves. Every turn makes a sample."""

import numpy as np
from numpy.typing import NDArray

from emulator.training.chess.labelling import MATE, labelling_engine
from emulator.training.chess.samples import Bytes, Samples, play_line, samples_of, square_in
from firmware_sim.games.chess.engine.encoding import EMPTY, KING, PAWN
from firmware_sim.jit.compiling import compiled
from firmware_sim.search.interface import Stop

_BACK_RANK = 2 * np.array(["PNBRQK".index(letter) for letter in "RNBQKBNR"])
_START = np.array([*_BACK_RANK, *[0] * 8, *[EMPTY] * 32, *[1] * 8, *_BACK_RANK + 1], np.uint8)

_STRIDES = [1, 2, 2, 3]
_TEMPERATURES = 3, 14
"""The range of a game's softmax temperature: a move worse by that much is e times less likely."""

_OPENING_TURNS, _OPENING_TEMPERATURE = 6, 10
_LEAD = 110
"""A side that is further ahead gives back what it can. Games stay close, with mixed material."""

# A game ends after so many turns without a capture or a pawn's move, or with so large a lead.
_IDLE_TURNS = 10
_ROUT, _ROUT_TURNS = 400, 6


def samples_from_games(games: int, seed: tuple[int, int], stop: Stop) -> Samples:
    chance = np.random.default_rng(seed)
    boards, turns = np.tile(_START, (games, 1)), np.zeros(games, np.uint8)
    strides, temperatures = chance.choice(_STRIDES, games), chance.uniform(*_TEMPERATURES, games)
    idle, routed = np.zeros((2, games), np.int64)
    samples: list[Samples] = []
    with labelling_engine() as stockfish:
        while len(boards) and not (samples and stop.is_set()):
            scores, texts = stockfish.ask(boards, turns)
            # The first turns are alike in all games, so only a few of them are kept.
            kept = 4 ** len(samples) if len(samples) < 4 else games
            samples.append(samples_of(boards, turns, scores, texts)[:kept])

            best, is_missing = scores[:, 0], texts[..., 0] == 0
            regrets = abs(scores - np.minimum(best, _LEAD)[:, None]) + MATE * is_missing
            regrets -= regrets.min(axis=1, keepdims=True)
            temperature = (temperatures + _OPENING_TEMPERATURE * (len(samples) <= _OPENING_TURNS))[
                :, None
            ]
            orders = np.argsort(
                regrets - temperature * chance.gumbel(size=scores.shape), kind="stable"
            )
            before = _skeletons(boards)
            _advance(boards, turns, orders, texts, strides, regrets < 6 * temperature)

            idle = np.where(_skeletons(boards) == before, idle + 1, 0)
            routed = np.where(abs(best) > _ROUT, routed + 1, 0)
            goes_on = ~is_missing[:, 0] & (idle < _IDLE_TURNS) & (routed < _ROUT_TURNS)
            goes_on &= (boards != EMPTY).sum(axis=1) > 2
            boards, turns, idle, routed = (
                boards[goes_on],
                turns[goes_on],
                idle[goes_on],
                routed[goes_on],
            )
            strides, temperatures = strides[goes_on], temperatures[goes_on]
    return np.concatenate(samples)


def _skeletons(boards: Bytes) -> NDArray[np.int64]:
    """A number for each board that changes with a capture or a pawn's move."""
    men = (boards != EMPTY).sum(axis=1)
    return np.asarray((boards >> 1 == PAWN) @ np.arange(64) + 4096 * men, np.int64)


@compiled()
def _ray(king: int, square: int) -> int:
    """The direction in which a square lies from the king, or a number of its own if in none."""
    files, ranks = square % 8 - king % 8, square // 8 - king // 8
    if files and ranks and abs(files) != abs(ranks):
        return 9 + square
    return int(4 + 3 * np.sign(ranks) + np.sign(files))


@compiled()
def _advance(
    boards: Bytes,
    turns: Bytes,
    orders: NDArray[np.intp],
    texts: Bytes,
    strides: NDArray[np.int64],
    is_sound: NDArray[np.bool_],
) -> None:
    """Play each game's chosen line. If that is one quiet move, the side makes up to `stride`
    such moves at once, because positions that lie further apart teach more."""
    for game in range(len(boards)):
        board, before = boards[game], boards[game].copy()
        king = 0
        while board[king] != 2 * KING + turns[game]:
            king += 1
        rays = [-1]
        for line in orders[game]:
            text = texts[game, line]
            if not text[0] or text[-1] or not is_sound[game, line]:
                continue
            origin, target = square_in(text, 0), square_in(text, 2)
            is_quiet = not text[4] and before[target] == EMPTY and origin != king
            if len(rays) == 1:
                turns[game] = (turns[game] + play_line(board, text)) % 2
                if not is_quiet:
                    break
            # Two moves that each are legal expose the king only by leaving the same ray.
            elif is_quiet and board[target] == EMPTY and _ray(king, origin) not in rays:
                play_line(board, text)
            else:
                continue
            rays.append(_ray(king, origin))
            if len(rays) > strides[game]:
                break
