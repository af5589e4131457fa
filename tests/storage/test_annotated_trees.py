"""Random annotated trees keep their shape and their notes through records and the memory."""

import io
from random import Random

import chess.pgn
import pytest

from emulator.records.reading import read_game
from emulator.records.writing import format_record
from firmware_sim.core import variations
from firmware_sim.core.game import Game
from firmware_sim.games import NAMES, rules_named
from tests.support import Handheld

WORDS = (
    *("solid", "Now:", "e4", "2.", "1-0", "(or", "so)", "Größe", "♘", "$1", "*", ";", "%", '"'),
    *("[%clk 0:03:21]", "[%eval -0.17]", "[%cal Ge2e4,Rd1h5]", "[sic]", "\\", "--", "\n", "\n\n"),
)


def random_comment(chance):
    words = chance.choices(WORDS, k=chance.choice([0, 1, 3, 30]))
    return f"{{{' '.join(['word', *words, 'end'])}}}"


def random_movetext(chance, board, plies, depth=0):
    """As other programs may write it: with comments wherever they can stand, and null moves."""
    words = []

    def perhaps_comment():
        while chance.random() < 0.25:
            words.append(random_comment(chance))

    perhaps_comment()
    for _ in range(plies):
        if board.is_game_over():
            break
        move = chance.choice(sorted(board.legal_moves, key=str))
        if chance.random() < 0.08 and not board.is_check():
            move = chess.Move.null()
        words.append(f"{board.fullmove_number}{'.' if board.turn else '...'} {board.san(move)}")
        words += [f"${nag}" for nag in chance.sample(range(1, 20), chance.choice([0, 0, 1, 2]))]
        perhaps_comment()
        while depth < 3 and chance.random() < 0.22:
            words.append(
                f"({random_movetext(chance, board.copy(), chance.randint(1, 4), depth + 1)})"
            )
            perhaps_comment()
        board.push(move)
    return " ".join(words)


def paragraphs(comment):
    return [each.split() for each in comment.replace("\n \n", "\n\n").split("\n\n") if each.strip()]


def tree_of(record):
    """What python-chess reads. Comments are compared by their words, in paragraphs."""

    def shape(node):
        notes = map(paragraphs, (node.starting_comment, node.comment))
        return node.move, node.nags, *notes, node.clock(), [shape(each) for each in node.variations]

    game = chess.pgn.read_game(io.StringIO(record))
    assert not game.errors
    return game.headers["Result"], shape(game)


@pytest.mark.parametrize("seed", range(25))
def test_python_chess_reads_the_same_tree_from_ours_as_from_the_original(seed):
    chance = Random(seed)
    result = chance.choice(["*", "1-0", "1/2-1/2"])
    moves = random_movetext(chance, chess.Board(), chance.randint(2, 10))
    original = f'[Variant "Standard"]\n[Result "{result}"]\n\n{moves} {result}\n'
    device = Handheld(humans=2)
    device.load_record(original)
    ours = Handheld(state=device.save_state()).save_record()
    assert tree_of(ours) == tree_of(original)
    assert format_record(read_game(ours)) == ours
    while device.game.last_move:
        device.undo()
    assert format_record(read_game(device.save_record()).whole_copy()) == ours


@pytest.mark.parametrize("name", NAMES)
def test_every_games_tree_comes_back_from_a_record_and_from_the_memory(name):
    rules, chance = rules_named(name), Random(name)
    game = Game(rules, rules.drawn_start(1))

    def any_move(position):
        return chance.choice(sorted(rules.legal_moves(position), key=str))

    while game.ply < 4:
        game.play(any_move(game.position))
    for _ in range(12):
        path, node, before = chance.choice(list(variations.walk(game, range(1, 5))))
        if not node.is_forced_pass:
            noted = node.with_text(random_comment(chance))._replace(nags=(chance.randint(1, 19),))
            variations.replace_node(game, path, noted)
            variations.add_move(game, variations.parent(game, path), any_move(before.position))
    device = Handheld(humans=0)
    device.open_game(game)
    assert Handheld(state=device.save_state()).game.nodes == game.nodes
    assert read_game(format_record(game)).nodes == game.nodes
