"""The compiled moves against the plain rules, the tables against themselves, and the levels."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from emulator.engine_host.loading import load_engine
from firmware_sim.core.board import Side
from firmware_sim.core.game import Game
from firmware_sim.core.position import Piece, Position
from firmware_sim.games import rules_named
from firmware_sim.games.checkers.board import KING, MAN, NUMBERS, SQUARES, standing_on
from firmware_sim.games.checkers.engine import weights
from firmware_sim.games.checkers.rules import captures
from firmware_sim.search.interface import DECISIVE, WIN_SCORE, Limits, Stop
from firmware_sim.search.weights import ACTIVATION_SCALE, OUTPUT_SCALE
from tests.support import m800_here

RULES = rules_named("checkers")
parse = RULES.notation.parse_position


@pytest.fixture(scope="module")
def engine():
    return load_engine(RULES)


def scattered(chance, blacks, whites, kinds=(MAN, KING)):
    """An undecided position."""
    while True:
        squares = chance.sample(list(SQUARES.values()), blacks + whites)
        sides = [Side.BLACK] * blacks + [Side.WHITE] * whites
        pieces = {
            square: standing_on(square, Piece(side, chance.choice(kinds)))
            for square, side in zip(squares, sides, strict=True)
        }
        position = Position(pieces, chance.choice(RULES.sides), rest=0)
        if not RULES.outcome(position):
            return position


def report_on(engine, history, **limits):
    *_, report = engine.search(history, Limits(**limits), Stop())
    return report


def chosen(engine, history, level, seed=1):
    *_, move = engine.play(history, level, seed, Stop())
    return move


def test_the_published_move_count(engine):
    assert engine.perft(RULES.start(), 10) == 18_391_564


def test_compiled_moves_and_their_results_are_the_plain_ones(engine):
    chance = Random(1)
    positions = [
        scattered(chance, chance.randint(1, 12), chance.randint(1, 12)) for _ in range(400)
    ]
    lattice = "B:W6,7,8,14,15,16,22,23,24:BK2"
    for position in (*positions, parse(lattice), parse(f"{lattice},K3,K4,K1")):
        position = replace(position, rest=7)
        choices = engine._load_position([position])
        assert sorted(map(str, choices)) == sorted(map(str, RULES.legal_moves(position)))
        for move, code in choices.items():
            state = engine._game.after(engine.knowledge, engine.encode(position), code)
            assert state == engine.encode(RULES.play(position, move))


def plain_evaluation(position):
    shipped = weights.shipped_weights()
    bucket = (len(position.pieces) - 1) // 4
    sums, material = shipped.unit_biases[bucket].astype(float), 0
    for square, (side, kind) in position.pieces.items():
        place = NUMBERS[square] - 1 if position.turn is Side.BLACK else 32 - NUMBERS[square]
        sums += shipped.input_weights[64 * (kind == KING) + 32 * (side != position.turn) + place]
        material += (130 if kind == KING else 100) * (1 if side is position.turn else -1)
    units = np.clip(sums / ACTIVATION_SCALE, 0, 1) ** 2
    output = units @ shipped.output_weights[bucket] / OUTPUT_SCALE
    return material + weights.UNIT_SCORE * output


def test_the_running_sums_give_the_network_s_value(engine):
    chance, checked = Random(2), 0
    while checked < 25:
        position = scattered(chance, chance.randint(3, 5), chance.randint(3, 5))
        move = next(RULES.legal_moves(position))
        after = RULES.play(position, move)
        is_sharp = any(any(captures(replace(after, turn=side))) for side in RULES.sides)
        if not is_sharp and len(after.pieces) > 5 and not RULES.outcome(after):
            score = report_on(engine, [position], depth=1, moves=frozenset({move})).score
            assert score == pytest.approx(-plain_evaluation(after), abs=0.51)
            checked += 1


@pytest.mark.parametrize("balance", [(1, 1), (2, 1), (2, 2), (3, 1), (3, 2)])
def test_a_table_s_value_is_the_best_that_the_plain_moves_lead_to(engine, balance):
    def value(position):
        return -WIN_SCORE if RULES.outcome(position) else report_on(engine, [position]).score

    chance = Random(3)
    for _ in range(25):
        position = scattered(chance, *balance, kinds=(KING,) if sum(balance) > 4 else (MAN, KING))
        best = max(-value(RULES.play(position, move)) for move in RULES.legal_moves(position))
        assert best == 0 or abs(best) > DECISIVE
        assert value(position) == best - np.sign(best)


@pytest.mark.parametrize(
    ("position", "level"),
    [("B:WK32:BK1,K5", 1), ("B:WK32:BK1,K5", 10), *(("B:WK1,K32:BK3,K4,K8", n) for n in (5, 10))],
)
def test_it_wins_against_kings_in_the_double_corners_by_the_shortest_way(engine, position, level):
    game = Game(RULES, parse(position))
    plies = WIN_SCORE - report_on(engine, [game.position]).score
    while not game.outcome():
        game.play(chosen(engine, game.recent_positions, level))
        if not game.outcome():
            game.play(report_on(engine, game.recent_positions).line[0])
    assert game.outcome().winner is Side.BLACK
    assert game.ply == plies


def test_when_lost_it_leaves_the_most_ways_to_go_wrong(engine):
    def escapes(position, move):
        after = RULES.play(position, move)
        replies = [RULES.play(after, reply) for reply in RULES.legal_moves(after)]
        lost = [RULES.outcome(each) or report_on(engine, [each]).score < 0 for each in replies]
        return 1 - sum(map(bool, lost)) / len(lost)

    chance, gains = Random(4), []
    while len(gains) < 20:
        position = scattered(chance, 2, 2)
        longest = report_on(engine, [position])
        if 20 < WIN_SCORE + longest.score < 200:
            played = chosen(engine, [position], 10)
            gains.append(escapes(position, played) - escapes(position, longest.line[0]))
    assert min(gains) > -0.01
    assert max(gains) > 0.1


def test_low_levels_give_men_away_more_often(engine):
    def score(position, move):
        return report_on(engine, [position], depth=4, moves=frozenset({move})).score

    chance, blunders = Random(5), dict.fromkeys((1, 3, 7), 0)
    for _ in range(150):
        position = scattered(chance, 5, 5, kinds=(MAN,))
        best = report_on(engine, [position], depth=4).score
        for level in blunders:
            blunders[level] += score(position, chosen(engine, [position], level)) < best - 60
    assert blunders[1] > blunders[3] > blunders[7]


def test_a_low_level_misses_a_shot_that_begins_with_a_gift(engine):
    shot = [parse("W:W19,27,31:B5,12,17")]
    found = [
        sum(str(chosen(engine, shot, level, seed)) == "c5-b4" for seed in range(20))
        for level in (1, 7)
    ]
    assert found[0] < found[1] == 20


def test_uci_lists_every_square_of_a_capture():
    script = "position fen B:W8,16,24:B4\ngo depth 3\n"
    answer = m800_here("engine", "--game", "checkers", stdin=script).stdout
    assert "score mate 1 " in answer
    assert answer.endswith("bestmove a1c3a5c7\n")
