"""Learns from rated games which move a person plays: the policy network of the chess levels."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import IO, NamedTuple

import chess
import chess.pgn
import numpy as np
from numpy.typing import NDArray

from emulator.records.record_file import MOST_BYTES, RecordFile
from emulator.records.splitting import Record
from firmware_sim.games.chess.engine.attack_maps import planes
from firmware_sim.games.chess.engine.human.features import Choice, Inputs, choice_in, inputs_for
from firmware_sim.games.chess.engine.human.policy import SCALE, Policy

GAMES = 10_000
"""How many to learn from unless told. Each takes about 0.3 MB of memory."""
EPOCHS = 6

_BYTES_FOR_A_GAME = 10_000
"""With clock comments, and allowing for games that are of no use."""
_RATING = re.compile("[1-3]?[0-9]{3}")
_BULLET = re.compile(r"(1[0-7][0-9]|[0-9]{1,2})(\+.*)?")
"""A time control of less than three minutes."""

_CHOICES_IN_A_BATCH, _BATCHES_IN_A_STEP = 250, 4
_HELD_OUT = 25
"""One batch in so many is not learnt from, and tells how well the rest was."""
_FIRST_UNITS, _SECOND_UNITS = 64, 32
_LEARNING_RATE, _WARM_UP_STEPS, _WEIGHT_DECAY = 0.008, 30, 0.05

Floats = NDArray[np.float32]


class Batch(NamedTuple):
    inputs: Inputs
    played: NDArray[np.int64]
    """By choice: the index among all the batch's moves of the one that the person played."""


def rated_records(stream: IO[bytes], games: int, encoding: str | None) -> list[Record]:
    """The first games of chess with a rating. Only as much of a large download is read."""
    file = RecordFile(stream.read(min(games * _BYTES_FOR_A_GAME, MOST_BYTES)), encoding)
    records = map(file.skim, range(len(file)))
    return list(islice((record for record in records if _ratings(record)), games))


def batches_of(records: Iterable[Record]) -> Iterator[Batch]:
    """Whole games go into one batch, so that none is both learnt from and held out."""
    waiting: list[tuple[Choice, int]] = []
    for record in records:
        waiting += _choices(record)
        if len(waiting) > _CHOICES_IN_A_BATCH:
            yield _batch(waiting)
            waiting = []
    if waiting:
        yield _batch(waiting)


def _ratings(record: Record) -> dict[chess.Color, int]:
    """Those that are given, of people. Lichess gives engines the title BOT."""
    tags = record.tags
    if tags.get("Variant", "standard").lower() not in ("standard", "from position"):
        return {}
    return {
        side: int(rating)
        for side, name in ((chess.WHITE, "White"), (chess.BLACK, "Black"))
        if _RATING.fullmatch(rating := tags.get(f"{name}Elo", "").strip())
        and tags.get(f"{name}Title") != "BOT"
    }


class _QuietBuilder(chess.pgn.GameBuilder[chess.pgn.Game]):
    def handle_error(self, error: Exception) -> None:
        self.game.errors.append(error)


def _choices(record: Record) -> Iterator[tuple[Choice, int]]:
    """Each choice of a rated player, with the index of the move played. A faulty game has none."""
    game = chess.pgn.read_game(io.StringIO(record.text.strip()), Visitor=_QuietBuilder)
    if game is None or game.errors or not (board := game.board()).is_valid():
        return
    ratings, is_bullet = _ratings(record), _BULLET.fullmatch(record.tags.get("TimeControl", ""))
    boards: list[chess.Board] = []
    for move in game.mainline_moves():
        boards, moves = [*boards[-2:], board.copy(stack=False)], list(board.legal_moves)
        if move not in moves:  # After a null move, the game is an annotator's.
            return
        if len(moves) > 1 and board.turn in ratings:
            yield choice_in(boards, moves, ratings[board.turn], bool(is_bullet)), moves.index(move)
        board.push(move)


def _batch(choices: Sequence[tuple[Choice, int]]) -> Batch:
    inputs = inputs_for([choice for choice, _ in choices])
    return Batch(inputs, _starts(inputs) + np.array([index for _, index in choices], np.int64))


def _starts(inputs: Inputs) -> NDArray[np.int64]:
    starts: NDArray[np.int64] = inputs.move_counts.cumsum() - inputs.move_counts
    return starts


class _Pass(NamedTuple):
    """What each layer of the network makes of a batch."""

    facts: Floats
    boards: Floats
    first: Floats
    second: Floats
    chances: Floats


class Learner:
    """Minimises the cross-entropy of the moves played by AdamW: https://arxiv.org/abs/1711.05101"""

    def __init__(self, batches: Sequence[Batch], seed: int) -> None:
        self._held_out = batches[_HELD_OUT - 1 :: _HELD_OUT]
        self._batches = [each for number, each in enumerate(batches, 1) if number % _HELD_OUT]
        self._chance = np.random.default_rng(seed)
        sample = np.concatenate([each.inputs.facts for each in batches[:: len(batches) // 99 + 1]])
        self._means = sample.mean(axis=0, dtype=np.float64).astype(np.float32)
        self._spreads = np.maximum(sample.std(axis=0), 0.25).astype(np.float32)
        shapes_and_spreads = (
            ((sample.shape[1], _FIRST_UNITS), sample.shape[1] ** -0.5),
            ((12 * 64, _FIRST_UNITS), 0.05),
            ((12 * 64, _FIRST_UNITS), 0.01),
            ((_FIRST_UNITS,), 0),
            ((_FIRST_UNITS, _SECOND_UNITS), _FIRST_UNITS**-0.5),
            ((_SECOND_UNITS,), 0),
            ((_SECOND_UNITS,), _SECOND_UNITS**-0.5),
        )
        self._weights: list[Floats] = [
            self._chance.normal(0, spread, shape).astype(np.float32)
            for shape, spread in shapes_and_spreads
        ]
        """In the order of `Policy`."""
        self.steps = EPOCHS * -(-len(self._batches) // _BATCHES_IN_A_STEP)

    def learn(self) -> Iterator[int]:
        """Take all the steps, and yield after each. The rate rises at first, then falls to 0."""
        means, squares = ([np.zeros_like(each) for each in self._weights] for _ in range(2))
        warm_up = min(_WARM_UP_STEPS, self.steps / 10)
        for step, batches in enumerate(self._shuffled(), 1):
            rate = _LEARNING_RATE * min(step / warm_up, 1) * (1 - (step - 1) / self.steps)
            slopes = map(sum, zip(*map(self._gradient, batches), strict=True))
            for weights, mean, square, slope in zip(
                self._weights, means, squares, slopes, strict=True
            ):
                mean += 0.1 * (slope - mean)
                square += max(0.005, 1 / step) * (slope * slope - square)
                weights -= rate * (mean / (np.sqrt(square) + 1e-6) + _WEIGHT_DECAY * weights)
            yield step

    def agreement(self) -> float | None:
        """The share of held-out choices in which the likeliest move was played, if any."""
        hits = []
        for inputs, played in self._held_out:
            chances = self._forward(inputs).chances
            hits += list(chances[played] == np.maximum.reduceat(chances, _starts(inputs)))
        return float(np.mean(hits)) if hits else None

    def policy(self) -> Policy:
        """The network in whole numbers, taking the facts as they are and not standardised."""
        fact_weights, by_square, by_man, biases, *rest = self._weights
        fact_weights = np.rint(SCALE * fact_weights / self._spreads[:, None]) / SCALE
        layers = fact_weights, by_square, by_man, biases - self._means @ fact_weights, *rest
        return Policy(*(np.rint(SCALE * layer).astype(np.int32) for layer in layers))

    def _shuffled(self) -> Iterator[list[Batch]]:
        for _ in range(EPOCHS):
            order = self._chance.permutation(len(self._batches))
            for start in range(0, len(order), _BATCHES_IN_A_STEP):
                yield [self._batches[index] for index in order[start : start + _BATCHES_IN_A_STEP]]

    def _forward(self, inputs: Inputs) -> _Pass:
        by_fact, by_square, by_man, biases, hidden, hidden_biases, output = self._weights
        counts, starts = inputs.move_counts, _starts(inputs)
        facts = (inputs.facts - self._means) / self._spreads
        boards = planes(inputs.men).astype(np.float32)
        first = facts @ by_fact + (boards @ by_man + biases).repeat(counts, axis=0)
        for squares in inputs.squares.T:
            first += by_square[squares]
        first = np.maximum(first, 0)
        second = np.maximum(first @ hidden + hidden_biases, 0)
        logits = second @ output
        odds = np.exp(logits - np.maximum.reduceat(logits, starts).repeat(counts))
        chances = odds / np.add.reduceat(odds, starts).repeat(counts)
        return _Pass(facts, boards, first, second, chances)

    def _gradient(self, batch: Batch) -> list[Floats]:
        """By backpropagation, for each of the weights."""
        _, by_square, _, _, hidden, _, output = self._weights
        facts, boards, first, second, of_logits = self._forward(batch.inputs)
        of_logits[batch.played] -= 1
        of_logits /= _CHOICES_IN_A_BATCH
        of_second = np.outer(of_logits, output) * (second > 0)
        of_first = of_second @ hidden.T * (first > 0)
        of_choices = np.add.reduceat(of_first, _starts(batch.inputs))
        of_squares = np.zeros_like(by_square)
        for squares in batch.inputs.squares.T:
            order = squares.argsort(kind="stable")
            rows, starts = np.unique(squares[order], return_index=True)
            of_squares[rows] = np.add.reduceat(of_first[order], starts)
        return [
            facts.T @ of_first,
            of_squares,
            boards.T @ of_choices,
            of_choices.sum(axis=0),
            first.T @ of_second,
            of_second.sum(axis=0),
            of_logits @ second,
        ]
