import io
import threading
from random import Random

import chess.pgn
import pytest

from emulator.app.actions import Command, DrawArrow, Edit, EnterWord, GoToPly, KeyDown, Press
from emulator.app.screen import ArrowKind, Paragraph, Table
from emulator.records.reading import read_game
from firmware_sim.games import LISTINGS
from firmware_sim.machine.events import Key
from tests.app.user import User, after
from tests.support import Handheld, choose, eventually, humans, m800

ANNOTATED = """[White "Ann"] [Black "Ben"] [Result "1-0"]
1. e4 {[%cal Gg1f3,Rd8h4]} e5 {solid} (1... c5 {sharp} 2. Nf3 (2. c3)) (1... e6)
{Now the knight:} 2. Nf3 1-0"""
PILES = "1/3/5/7 w 1"


@pytest.fixture
def user_of(request):
    def user_of(device):
        user = User(device)
        request.addfinalizer(user.app.close)
        return user

    return user_of


@pytest.fixture
def reader(user_of):
    device = Handheld(humans=2)
    device.load_record(ANNOTATED)
    return user_of(device)


def movetext(user):
    return " ".join(user.device.save_record().partition("\n\n")[2].split())


def enter(user, moves):
    user.do(*map(EnterWord, moves.split()))


def go_to(user, text, depth):
    moves = user.screen.panel.moves
    user.do(next(move.action for move in moves if (move.text, move.depth) == (text, depth)))


def current(user):
    return [(move.text, move.depth) for move in user.screen.panel.moves if move.is_current]


def texts(blocks):
    return [block.text for block in blocks if isinstance(block, Paragraph)]


def lines(user):
    return [
        row for block in user.screen.panel.above if isinstance(block, Table) for row in block.rows
    ]


@pytest.mark.parametrize(
    "game", {listing.folder: listing.names[0] for listing in LISTINGS[::-1]}.values()
)
def test_moves_for_both_sides_never_change_the_game(user_of, game):
    user, twin = user_of(Handheld(game=game, seed=1)), humans(game=game)
    position = user.device.position
    user.choose("Analysis board")
    for _ in range(3):
        twin.play(twin.legal_moves[0])
        path = twin.game.last_move.path
        user.drag(path[0], path[-1])
        user.key(Key.E)  # The fox is placed only when that is confirmed.
        user.idle(400)
        assert user.screen.board.pieces == twin.game.position.pieces
    assert [move.depth for move in user.screen.panel.moves] == [1, 1, 1]
    user.choose("Back to the game")
    assert (user.device.position, user.device.moves) == (position, [])
    assert "M800" not in user.device.save_record()


def test_a_piece_that_is_moved_in_an_earlier_position_begins_a_variation(reader):
    reader.do(GoToPly(2))
    reader.drag("F1", "C4")
    reader.click("G8", "F6")
    assert current(reader) == [("Nf6", 1)]
    reader.key(Key.DOWN)
    assert texts(reader.screen.panel.below) == []  # "Now the knight:" is not about the bishop.
    assert movetext(reader).endswith("2. Nf3 (2. Bc4 Nf6) 1-0")
    assert '[White "Ann"]' in reader.device.save_record()


def test_the_move_list_shows_a_records_tree(reader):
    listed = [(move.text, move.depth, move.starts_variation) for move in reader.screen.panel.moves]
    assert listed == [
        *[("e4", 0, False), ("e5", 0, False), ("c5", 1, True), ("Nf3", 1, False)],
        *[("c3", 2, True), ("e6", 1, True), ("Nf3", 0, False)],
    ]
    assert texts(reader.screen.panel.below) == ["Now the knight:"]


def test_the_end_of_a_variation_is_not_taken_for_the_end_of_the_game(reader):
    go_to(reader, "c5", 1)
    reader.do(Command.PREVIOUS)
    enter(reader, "e5")
    enter(reader, "Qh5 Ke7 Qxe5")
    assert reader.caption == "Checkmate: White wins."


def test_a_variation_is_entered_and_stepped_through(reader):
    go_to(reader, "c5", 1)
    assert texts(reader.screen.panel.below) == ["sharp"]
    assert "Sicilian Defence" in texts(reader.screen.panel.above)
    reader.key(Key.UP)
    assert current(reader) == [("Nf3", 1)]
    reader.do(Command.PREVIOUS, Command.PREVIOUS)
    drawn = {arrow.path: arrow.kind for arrow in reader.screen.board.arrows}
    assert (drawn["G1", "F3"], drawn["D8", "H4"]) == (ArrowKind.DRAWN, ArrowKind.THREAT)
    reader.do(Command.LAST)
    enter(reader, "Nc6")  # Black has resigned, but one may still look on.
    assert (current(reader), reader.device.result) == ([("Nc6", 1)], "W")


def test_promoting_deleting_and_undoing(reader):
    record = reader.device.save_record()
    go_to(reader, "c3", 2)
    reader.choose("Promote")
    assert "(1... c5 {sharp} 2. c3 (2. Nf3))" in movetext(reader)
    reader.choose("Delete")
    assert "(1... c5 {sharp} 2. Nf3)" in movetext(reader)
    reader.choose("Make main line")
    assert (reader.device.moves, reader.device.result) == (["e2e4", "c7c5", "g1f3"], None)
    assert "Ann" not in reader.device.save_record()
    reader.choose("Undo", "Undo", "Undo")
    assert (reader.device.save_record(), "Undo" in reader.labels) == (record, False)


def test_comments_marks_and_arrows_are_saved_as_python_chess_reads_them(user_of):
    user = user_of(after("e2e4 e7e5", game="chess"))
    user.do(Command.ANALYSE, Command.PREVIOUS)
    enter(user, "c5")
    user.choose("Annotate")
    user.do(Edit("paragraph 1", "Sharp {really}"), Edit("paragraph 2", "Größe"))
    user.choose("Mark !?", "Done")
    user.do(
        *(DrawArrow(*ends) for ends in [("G1", "F3"), ("D4", "D4"), ("A2", "A4"), ("A2", "A4")])
    )
    record = Handheld(state=user.device.save_state()).save_record()
    node = chess.pgn.read_game(io.StringIO(record)).next().variations[1]
    assert (node.san(), node.nags) == ("c5", {5})
    assert node.comment.startswith("Sharp (really)\n\nGröße")
    assert sorted(arrow.pgn() for arrow in node.arrows()) == ["Gd4", "Gg1f3"]


def test_castling_and_promoting_work_as_in_the_game(user_of):
    user = user_of(humans(position="6k1/8/8/8/8/8/p7/4K2R w K - 0 1"))
    user.choose("Analysis board")
    user.click("E1", "G1", "A2", "A1")
    user.choose("Knight")
    assert [move.text for move in user.screen.panel.moves] == ["O-O", "a1=N"]


def test_the_reviews_marks_are_saved(user_of):
    user = user_of(after("f2f3 e7e5 g2g4 d8h4", game="chess"))
    user.do(Command.REVIEW)
    user.settle()
    user.idle(100)
    assert "2. g4 $4" in movetext(user)


def test_three_lines_deepen_and_stop_on_leaving(user_of):
    user, threads = user_of(humans()), threading.active_count()

    def depth():
        return int("".join(texts(user.screen.panel.above)).partition("depth")[2] or 0)

    user.choose("Analysis board")
    user.wait_until(depth)
    first = depth()
    user.wait_until(lambda: depth() > first)
    assert len({row.action for row in lines(user)}) == 3
    user.key(Key.ESC)
    eventually(lambda: threading.active_count() <= threads, patience=20)


def test_the_best_line_is_first_and_a_click_plays_it(user_of):
    user = user_of(humans(position="6k1/5ppp/8/8/8/8/r4PPP/6K1 b - - 0 1"))
    user.choose("Analysis board")
    user.settle()
    assert (lines(user)[0].cells, texts(user.screen.panel.above)) == (
        ("#-1", "1… Ra1#"),
        ["Black wins in 1"],
    )
    assert [arrow.path for arrow in user.screen.board.arrows] == [("A2", "A1")]
    user.do(*[lines(user)[0].action] * 2)  # A double click makes one move.
    assert len(user.screen.panel.moves) == 1
    assert (lines(user), user.device.result) == ([], None)
    assert "heckmate" in user.caption


def test_the_game_goes_on_behind_the_board(user_of):
    user = user_of(Handheld(position=PILES, level=1, seed=1))
    user.click("D4")
    user.choose("Analysis board")
    user.click("C5")
    user.device.wait()
    user.device.press("E")
    user.idle(100)
    assert [move.depth for move in user.screen.panel.moves] == [0, 0, 1]
    assert (current(user)[0][1], "Undo" in user.labels) == (1, False)
    choose(user.device, "New Game", "HALMA")
    user.idle(100)
    assert "Back to the game" not in user.labels


@pytest.mark.parametrize("game", ["chess", "reversi", "nim"])
def test_no_series_of_actions_changes_the_game_or_spoils_what_is_saved(user_of, game):
    user, chance = user_of(humans(game=game)), Random(game)
    for _ in range(3):
        user.device.play(chance.choice(user.device.legal_moves))
    played, squares = user.device.moves, list(user.screen.board.style.board.points)
    for _ in range(120):
        if not user.screen.sheet and "Back to the game" not in user.labels:
            user.do(Command.ANALYSE)
        screen, shown = user.screen, user.app._context.front.device.view
        offered = [action for label, action in user.controls() if label != "Make main line"]
        moves = sorted(shown.rules.legal_moves(shown.position), key=str)
        match chance.choice(["move", "move", "button", "button", "list", "key", "click", "arrow"]):
            case "move" if moves:
                path = chance.choice(moves).path
                user.drag(path[0], path[-1])
            case "button":
                toolbar = [button.action for button in screen.toolbar]
                user.do(chance.choice([each for each in offered if each not in toolbar]))
            case "list":
                user.do(chance.choice(screen.panel.moves).action)
            case "key":
                user.key(chance.choice([key for key in Key if key is not Key.START]))
            case "click":
                user.click(chance.choice(squares))
            case "arrow":
                user.do(DrawArrow(*chance.sample(squares, 2)))
    record = user.device.save_record()
    assert (user.device.moves, "(" in record) == (played, True)
    assert Handheld(state=user.device.save_state()).save_record() == record
    assert read_game(record).moves == user.device.game.moves


def test_in_the_terminal(tmp_path):
    record = tmp_path / "game.pgn"
    record.write_text(ANNOTATED)
    options = "--terminal", "--load", record, "--save", record, "--memory", tmp_path / "memory"
    done = m800(*options, stdin="analyse\nprevious\nNc3 Nf6\n6\n")
    moves = [line for line in done.stdout.splitlines() if line.startswith("Moves:")]
    assert moves[2].startswith(
        "Moves: 1. e4 e5 ([4] 1... c5 2. Nf3 ([5] 2. c3)) ([6] 1... e6) 2. Nf3"
    )
    assert (moves[2].endswith("2. Nc3 <Nf6>)"), "<1... e6>" in moves[3]) == (True, True)
    assert ("Vienna Game" in done.stdout, "Evaluation " in done.stdout) == (True, True)
    assert "(2. Nc3 Nf6)" in " ".join(record.read_text().split())


def test_going_back_with_a_piece_in_hand_adds_no_variation(reader):
    before = movetext(reader)
    reader.do(Command.ANALYSE, Press("B8"), KeyDown(Key.DOWN), KeyDown(Key.E))
    assert (current(reader), movetext(reader)) == ([("e5", 0)], before)
