import io
from random import Random

import chess.pgn
import pytest

from emulator import IllegalMoveError
from emulator.records.reading import read_game
from emulator.records.writing import format_record
from firmware_sim.core import variations
from firmware_sim.core.game import Game
from firmware_sim.core.position import PASS
from firmware_sim.core.tree import MOST_DEPTH, AnnotatedArrow, Node, tidy_comment
from firmware_sim.games import rules_named
from tests.support import Handheld, humans


def movetext(game):
    return " ".join(format_record(game).partition("\n\n")[2].split())


def explore(game, path, moves):
    for word in moves.split():
        move = game.rules.dialect.parse_move(variations.node_at(game, path).position, word)
        path = variations.add_move(game, path, move)
    return path


@pytest.fixture
def game():
    return read_game('[White "Ann"] [Black "Ben"] 1. e4 e5 2. Nf3 1-0')


def test_a_move_follows_the_tree_or_begins_a_variation(game):
    assert explore(game, (0,), "e4 e5") == (2,)
    assert explore(game, (1,), "c5 Nf3") == (2, 0, 1)
    assert explore(game, (1,), "c5 Nc3") == (2, 0, 1, 0, 0)
    assert variations.children(game, (1,)) == [(2,), (2, 0, 0)]
    assert variations.parent(game, (2, 0, 1, 0, 0)) == (2, 0, 0)
    assert movetext(game) == "1. e4 e5 (1... c5 2. Nf3 (2. Nc3)) 2. Nf3 1-0"
    line = variations.branch(game, (2, 0, 1, 0, 0))
    assert [str(move) for move in line.moves] == ["e2-e4", "c7-c5", "b1-c3"]
    assert (game.is_record, game.name_of(game.rules.sides[0])) == (True, "Ann")


def test_a_line_from_the_last_position_leaves_the_game_as_it_ended(game):
    explore(game, (3,), "Nc6 Bb5")
    explore(game, (3,), "d6")
    assert movetext(game) == "1. e4 e5 2. Nf3 (2. Nf3 Nc6 (2... d6) 3. Bb5) 1-0"


def test_such_a_line_becomes_a_variation_when_the_game_goes_on():
    device = humans("E2", "E4", game="chess")
    game = device.game.whole_copy()
    explore(game, (1,), "c5 Nf3")
    device.revise(game)
    device = Handheld(state=device.save_state())
    device.play("e7e5")
    assert movetext(device.game) == "1. e4 e5 (1... c5 2. Nf3) *"


def test_the_analysis_of_a_bare_position_is_written_as_a_study():
    rules = rules_named("halma")
    game = Game(rules, rules.start())
    explore(game, (0,), "e1-d2 a8-c6")
    explore(game, (0,), "g1-e3")
    assert (movetext(game), game.moves) == ("1. e1-d2 (1. g1-e3) 1... a8-c6 *", [])


def test_promoting_changes_places_and_on_the_main_line_makes_another_game(game):
    explore(game, (1,), "c5 Nf3 d6")
    path = variations.promote(game, explore(game, (1,), "c5 Nc3 Nc6"))
    assert movetext(game) == "1. e4 e5 (1... c5 2. Nc3 (2. Nf3 d6) 2... Nc6) 2. Nf3 1-0"
    assert variations.promote(game, path) == (4,)
    assert movetext(game) == "1. e4 c5 (1... e5 2. Nf3) 2. Nc3 (2. Nf3 d6) 2... Nc6 *"
    assert (game.is_record, game.name_of(game.rules.sides[0])) == (False, "?")


def test_deleting_takes_a_move_and_what_follows_but_not_its_alternatives(game):
    explore(game, (1,), "c5 Nf3 d6")
    explore(game, (1,), "c5 Nc3")
    assert variations.delete(game, (2, 0, 1)) == (2, 0, 0)
    assert movetext(game) == "1. e4 e5 (1... c5 2. Nc3) 2. Nf3 1-0"
    assert variations.delete(game, (2, 0, 0)) == (1,)
    assert movetext(game) == "1. e4 e5 2. Nf3 1-0"


def test_a_forced_pass_goes_with_its_move():
    game = read_game('[Variant "reversi"] d3 c3 b3 b2 f5 a3 a1')
    path = explore(game, (7,), "c1")
    assert variations.node_at(game, path).is_forced_pass
    assert variations.parent(game, path) == variations.delete(game, path) == (7,)
    assert not game.continuations


def test_variations_nest_only_as_deep_as_can_be_loaded():
    device = humans("E1", "D2")
    game, path = device.game.whole_copy(), (1,)
    with pytest.raises(IllegalMoveError, match="nest"):  # noqa: PT012
        while True:
            position = variations.node_at(game, path).position
            moves = Random(len(path)).sample(sorted(game.rules.legal_moves(position), key=str), 2)
            path = [variations.add_move(game, path, move) for move in moves][-1]
    assert variations.depth_of(path) == MOST_DEPTH - 1
    device.revise(game)
    assert Handheld(state=device.save_state()).game.continuations == game.continuations
    assert movetext(read_game(device.save_record())) == movetext(game)


def test_a_copy_does_not_change_with_the_game(game):
    twin, text = game.whole_copy(), format_record(game)
    variations.promote(game, explore(game, (0,), "d4"))
    assert format_record(twin) == text


def test_a_comments_commands_are_read_and_outlast_its_words():
    comment = "Good. [%clk 1:02:03.5] [%cal Ge2e4,Rd1h5]\n\nThen [%csl Yf7] mate."
    node = Node(PASS, rules_named("chess").start(), comments=(comment,))
    assert (node.clock, node.text) == (3_723_500, "Good.\n\nThen mate.")
    assert node.arrows == (
        AnnotatedArrow("G", ("E2", "E4")),
        AnnotatedArrow("R", ("D1", "H5")),
        AnnotatedArrow("Y", ("F7",)),
    )
    edited = node.with_text("{Bad}")
    assert (edited.text, edited.clock, edited.arrows) == ("(Bad)", node.clock, node.arrows)


def test_a_comment_keeps_its_paragraphs_and_loses_its_line_breaks():
    assert tidy_comment(" one\r\ntwo \r\n \r\n\r\nthree\n\n") == "one two\n\nthree"


@pytest.mark.parametrize("seed", range(5))
def test_python_chess_makes_the_same_tree_of_random_edits(seed, game):
    def lines(node):
        return {child.move: lines(child) for child in node.variations}

    chance, theirs = Random(seed), chess.pgn.read_game(io.StringIO("1. e4 e5 2. Nf3"))
    for _ in range(60):
        paths = [path for path, _, _ in variations.walk(game, range(1, len(game.nodes)))]
        path, node = chance.choice(paths), theirs
        line = variations.branch(game, path)
        for move in line.moves[: line.ply]:
            node = node.variation(chess.Move.from_uci("".join((*move.path, move.choice)).lower()))
        edit = chance.choice(["add"] * 4 + ["promote", "delete"] * bool(variations.depth_of(path)))
        if edit == "delete":
            variations.delete(game, path)
            node.parent.remove_variation(node)
        elif edit == "promote":
            variations.promote(game, path)
        elif path != (len(game.moves),):
            move = chance.choice(sorted(node.board().legal_moves, key=str)[:4])
            explore(game, path, move.uci())
            if not node.has_variation(move):
                node.add_variation(move)
    assert lines(chess.pgn.read_game(io.StringIO(format_record(game)))) == lines(theirs)
