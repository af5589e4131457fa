"""The compiled engine against the plain rules."""

import time

import pytest

from emulator.engine_host.loading import load_engine
from firmware_sim.core.board import square_at
from firmware_sim.core.position import Move, Position
from firmware_sim.games.reversi.engine.plain import straight_flips
from firmware_sim.search.interface import MOVE_SCORE, Limits, Stop
from tests.games.reversi.support import (
    OTHERS_DATA,
    REVERSI,
    moves_or_pass,
    problems,
    random_positions,
)
from tests.support import M800, humans, running


@pytest.fixture(scope="module")
def engine():
    return load_engine(REVERSI)


def searched(engine, position, **limits):
    return [*engine.search([position], Limits(**limits), Stop())][-1]


def played(engine, position, level, seed=0):
    return [*engine.play([position], level, seed, Stop())][-1]


def with_empties(empties, games):
    for seed in range(games):
        for position in random_positions(seed):
            if len(position.pieces) == 64 - empties and any(REVERSI.legal_moves(position)):
                yield position


def margin(position):
    lead = 2 * len(position.squares_of(position.turn)) - len(position.pieces)
    return lead + (64 - len(position.pieces)) * ((lead > 0) - (lead < 0))


def truth(position, alpha=-64, beta=64):
    """Plain alpha-beta, on the plain rules."""
    if REVERSI.outcome(position):
        return margin(position)
    for move in moves_or_pass(position):
        alpha = max(alpha, -truth(REVERSI.play(position, move), -beta, -alpha))
        if alpha >= beta:
            break
    return alpha


def test_the_published_move_counts(engine):
    counts = [engine.perft(REVERSI.start(), depth) for depth in range(5, 10)]
    assert counts == [1_396, 8_200, 55_092, 390_216, 3_005_288]


def test_every_move_turns_the_discs_that_the_plain_rules_turn(engine):
    for position in (each for seed in range(6) for each in random_positions(seed)):
        state = engine.encode(position)
        choices = engine._load_position([position])
        assert sorted(choices, key=str) == moves_or_pass(position)
        for move, number in choices.items():
            after = engine._game.after(engine.knowledge, state, number)
            assert after == engine.encode(REVERSI.play(position, move))


@pytest.mark.parametrize(("empties", "games"), [(1, 10), (2, 10), (3, 10), (6, 10), (9, 3)])
def test_depth_64_gives_the_true_margin(engine, empties, games):
    for position in with_empties(empties, games):
        assert searched(engine, position, depth=64).score == MOVE_SCORE * truth(position)


def test_a_solved_line_ends_the_game_with_its_score(engine):
    for start in with_empties(14, 25):
        report, position = searched(engine, start, depth=64), start
        for move in report.line:
            assert move in moves_or_pass(position)
            position = REVERSI.play(position, move)
        assert REVERSI.outcome(position)
        assert report.score == MOVE_SCORE * margin(position) * (-1) ** len(report.line)


def test_a_score_is_the_best_of_its_moves_scores(engine):
    """Random games are lopsided, so this also tries the cut-off by safe discs."""
    for position in with_empties(12, 12):
        scores = []
        for move in REVERSI.legal_moves(position):
            engine.forget()
            scores.append(searched(engine, position, moves=frozenset([move])).score)
        assert searched(engine, position).score == max(scores)


def test_the_french_federations_first_problems(engine):
    path = OTHERS_DATA / "fforum-1-19.obf"
    if not path.exists():
        pytest.skip("needs other people's games, kept outside")
    for position, scores in problems(path):
        report = searched(engine, position, depth=64)
        assert report.score / MOVE_SCORE == max(scores.values()) == scores[report.line[0].target]


def test_a_solve_that_is_broken_off_leaves_nothing_false_behind(engine):
    for position in with_empties(12, 6):
        engine.forget()
        whole = searched(engine, position)
        engine.forget()
        for share in (0.2, 0.4, 0.6):
            report = searched(engine, position, nodes=int(share * whole.nodes))
            assert report.line[0] in REVERSI.legal_moves(position)
        assert searched(engine, position).score == whole.score


def test_a_solve_heeds_the_stop_flag_and_the_clock(engine):
    position, stop = next(with_empties(30, 1)), Stop()
    assert searched(engine, position, deadline=time.perf_counter()).depth == 1
    next(engine.search([position], Limits(), stop))
    stop.set()
    assert [*engine._solver.solve_root(engine.encode(position))] == [False]


@pytest.mark.parametrize(
    "image", [lambda x, y: (7 - x, y), lambda x, y: (x, 7 - y), lambda x, y: (y, x)]
)
def test_mirror_images_are_worth_the_same(engine, image):
    points = REVERSI.board.points
    for position in random_positions(0)[:50:3]:
        discs = {square_at(image(*points[at])): disc for at, disc in position.pieces.items()}
        mirrored = Position(discs, position.turn)
        assert (
            searched(engine, mirrored, depth=1).score == searched(engine, position, depth=1).score
        )


def test_a_beginner_turns_the_most_discs_and_overlooks_diagonals(engine):
    positions = [each for seed in range(4) for each in random_positions(seed)[10:40]]
    positions = [each for each in positions if any(REVERSI.legal_moves(each))]

    def habits(level):
        moves = [(each, played(engine, each, level)) for each in positions]
        hidden = sum(not straight_flips(*move) for move in moves)
        return sum(straight_flips(*move) for move in moves), hidden

    (greedy, seen), (modest, all_seen) = habits(1), habits(7)
    assert greedy > 1.2 * modest
    assert seen < all_seen
    diagonal = REVERSI.notation.parse_position("8/8/8/8/8/8/1W6/BW6 b 1")
    assert [straight_flips(diagonal, Move((at,))) for at in ("C1", "C3")] == [1, 0]


@pytest.mark.parametrize(("stronger", "weaker"), [(4, 1), (7, 4)])
def test_a_higher_level_wins(engine, stronger, weaker):
    wins = 0
    for seed in range(6):
        position, side = REVERSI.start(), REVERSI.sides[seed % 2]
        while not (outcome := REVERSI.outcome(position)):
            move = played(engine, position, stronger if position.turn is side else weaker, seed)
            position = REVERSI.play(position, move)
        wins += outcome.winner is side
    assert wins >= 5


def test_level_10_wins_by_the_most_and_when_lost_sets_traps(engine):
    def errors_after(position, move):
        child = REVERSI.play(position, move)
        replies = [REVERSI.play(child, reply) for reply in moves_or_pass(child)]
        return sum(truth(reply, -1, 0) >= 0 for reply in replies) / len(replies)

    traps = 0
    for position in with_empties(6, 30):
        move, value = played(engine, position, 10), truth(position)
        if value >= 0:
            assert -truth(REVERSI.play(position, move)) == value
        else:
            chances = {each: errors_after(position, each) for each in moves_or_pass(position)}
            assert chances[move] == max(chances.values())
            traps += -truth(REVERSI.play(position, move)) < value
    assert traps


@pytest.mark.usefixtures("engine")
def test_uci_solves_a_solvers_position_and_takes_a_pass_or_leaves_it():
    with running(*M800, "engine", "--game", "reversi") as process:
        # Black takes all, and with them the empty squares.
        process.type(f"position fen {'XO':-<64} X\ngo depth 64")
        assert " pv c1" in process.expect("score cp 6400")
        process.expect("bestmove c1")
        moves = "d3 c3 b3 b2 f5 a3 a1 c1"
        replies = len(humans(*moves.split(), "E3", game="reversi").legal_moves)
        for passing in ("", "0000"):
            process.type(f"position startpos moves {moves} {passing} e3\ngo perft 1")
            assert process.expect("Nodes").split()[-1] == str(replies)
        process.finish()
