"""A record says who played, how the game ended and what was noted, and nothing that is not so."""

import io
import re
from contextlib import closing
from datetime import date

import chess.pgn
import pytest

from emulator.app.actions import Command
from emulator.app.activities.review import ReviewCommand
from emulator.device.memory import Memory
from emulator.records.reading import read_game
from firmware_sim.core.game import Player
from tests.app.user import User
from tests.support import Handheld, choose, follow_prompt, humans, m800_here

NAMED = '[Event "Cup"] [Date "1999.01.02"] [White "Anna"] [Black "Ben"] [BlackElo "900"] '


def tags_of(record):
    return dict(re.findall(r'^\[(\w+) "(.*)"\]$', record, re.MULTILINE))


def movetext(device):
    return " ".join(device.save_record().partition("\n\n")[2].split())


def loaded(record):
    device = Handheld(humans=2)
    device.load_record(record)
    return device


@pytest.fixture
def memory(tmp_path):
    with closing(Memory(tmp_path / "memory.json", pytest.fail)) as memory:
        yield memory


def archived(folder):
    """Each record, without the empty line that follows it in a file."""
    return [path.read_text("utf-8")[:-1] for path in sorted(folder.rglob("m800-archive/*"))]


# Who played


def test_trying_again_and_going_back_leaves_the_names_and_seats_as_they_were():
    device = Handheld(position="1/3/5/7 w 1", level=1, seed=1)
    device.play("d4")
    follow_prompt(device)
    choose(device, "Resign")
    record, user = device.save_record(), User(device)
    user.do(Command.REVIEW, Command.FIRST, Command.NEXT)
    user.do(ReviewCommand.TRY_AGAIN)
    device.play(device.legal_moves[0])
    user.choose("Back to review")
    user.app.close()
    assert (tags_of(device.save_record()), device.view.human_sides) == (tags_of(record), ("W",))
    assert (tags_of(record)["White"], tags_of(record)["Result"]) == ("Human", "0-1")


@pytest.mark.parametrize("presses", ["D4", "D4\nE"], ids=["before its move", "after its move"])
def test_the_archive_names_the_level_that_played(tmp_path, presses):
    options = "run", "--memory", tmp_path / "memory.json"
    m800_here(*options, "--position", "1/3/5/7 w 1", "--level", 1, stdin=presses)
    m800_here(*options, "--game", "northcote", "--level", 10)
    (record,) = archived(tmp_path)
    assert (tags_of(record)["White"], tags_of(record)["Black"]) == ("Human", "M800 level 1")


def test_settings_change_the_names_only_until_somebody_moves():
    device = humans()
    choose(device, "Players", "Players 1")
    assert tags_of(device.save_record())["Black"] == "M800 level 3"
    choose(device, "Players", "Players 2")
    device.press("E1", "D2", "A8", "C6")
    choose(device, "Players", "Players 1")
    assert Handheld(state=device.save_state()).game.players == dict.fromkeys("WB", Player())


def test_a_side_goes_back_to_its_player_when_the_moves_of_the_next_one_are_forgotten():
    device = humans(game="northcote", level=1)
    for _ in range(2):
        device.play(device.legal_moves[0])
    device.press("SWAP")
    follow_prompt(device)
    assert tags_of(device.save_record())["White"] == "M800 level 1"
    device.undo()
    device = Handheld(state=device.save_state())
    choose(device, "Resign")
    assert tags_of(device.save_record())["White"] == "Human"


def test_the_computer_is_not_named_for_the_moves_of_a_record():
    device = Handheld()
    device.load_record(f"{NAMED} 1. e1-d2 a8-c6 2. g1-c1 a5-a4")
    device.undo()
    device.undo()
    choose(device, "Resign")
    assert {"White": "?", "Black": "?"}.items() <= tags_of(device.save_record()).items()


@pytest.mark.parametrize(
    ("variant", "saved"), [("Standard", "Standard"), ("From Position",) * 2, ("chess", None)]
)
def test_a_variant_that_other_programs_know_is_kept(variant, saved):
    device = loaded(f'[Variant "{variant}"] 1. e4 e5')
    assert tags_of(device.save_record()).get("Variant") == saved


@pytest.mark.parametrize("is_edited", [False, True])
def test_an_annotated_game_takes_the_place_of_the_bare_one(memory, tmp_path, is_edited):
    device = Handheld(memory=memory, humans=2, clock="5+3")
    device.press("E1", "D2", "A8", "C6")
    choose(device, "Resign")
    if is_edited:
        (path,) = memory.archive_folder.iterdir()
        path.write_text(f"A good game\n{path.read_text()}")
    reviewed = device.game.whole_copy()
    reviewed.annotate(2, nags=(4,))
    device.revise(reviewed)
    device.load_record("1. e4")
    marks = sorted("a8-c6??" in record for record in archived(tmp_path))
    assert marks == [False] * is_edited + [True]


def test_a_game_keeps_the_date_of_its_first_move():
    state, today = humans("E1", "D2").save_state(), f"{date.today():%Y.%m.%d}"
    device = Handheld(state=state.replace(today, "2020.02.02"))
    device.press("A8", "C6")
    assert tags_of(device.save_record())["Date"] == "2020.02.02"


# An opened record


@pytest.mark.parametrize(
    "change",
    [
        pytest.param(lambda device: (device.undo(), device.play("a5a4")), id="another move"),
        pytest.param(lambda device: (device.undo(), device.play("a8c6")), id="the same move"),
        pytest.param(lambda device: (device.undo(), choose(device, "Resign")), id="resigning"),
        pytest.param(lambda device: choose(device, "New Game", "HALMA"), id="a new game"),
        pytest.param(lambda device: device.load_record("1. e4 e5"), id="another record"),
    ],
)
def test_it_is_archived_whole_however_little_is_replaced(memory, tmp_path, change):
    device = Handheld(humans=2, memory=memory)
    device.load_record(f"{NAMED} 1. e1-d2 a8-c6 {{bold}} 1-0")
    record = device.save_record()
    change(device)
    assert record in archived(tmp_path)
    assert "Anna" not in device.save_record()


def test_it_is_archived_before_the_computer_takes_a_players_place(memory, tmp_path):
    device = Handheld(level=1, memory=memory)
    device.load_record(f'{NAMED} [FEN "1/3/5/7 w 1"] 1. d4')
    record = device.save_record()
    device.press("SWAP")
    follow_prompt(device)
    assert archived(tmp_path) == [record]
    assert device.game.is_record


def test_it_is_not_archived_for_being_continued(memory, tmp_path):
    device = Handheld(humans=2, memory=memory)
    device.load_record(f"{NAMED} 1. e1-d2")
    device.play("a8c6")
    assert (archived(tmp_path), Handheld(state=device.save_state()).game.is_record) == ([], True)


def test_records_that_differ_only_in_their_players_are_both_archived(memory, tmp_path):
    device = Handheld(humans=2, memory=memory)
    for name in ("Anna", "Cleo", "Anna"):
        device.load_record(f'[White "{name}"] 1. e1-d2')
    choose(device, "New Game", "HALMA")
    assert sorted(tags_of(record)["White"] for record in archived(tmp_path)) == ["Anna", "Cleo"]


def test_a_reversi_result_that_gives_the_winner_the_empty_squares_is_kept():
    moves = "e6 f4 e3 f6 g5 d6 e7 f5 c5"
    device = loaded(f'[Variant "reversi"] [Result "64-0"] {moves} 64-0')
    assert (tags_of(device.save_record())["Result"], movetext(device)[-4:]) == ("64-0", "64-0")
    device.undo()
    device.load_record(device.save_record())
    device.press("UP", "E")
    assert tags_of(device.save_record())["Result"] == "64-0"
    assert movetext(humans(moves, game="reversi")).endswith("13-0")


def test_a_result_that_the_moves_contradict_is_not_kept():
    assert movetext(loaded('[Result "1-0"] 1. f3 e5 2. g4 Qh4# 1-0')).endswith("Qh4# 0-1")


@pytest.mark.parametrize("position", ["B:W18,K27:B1,2,3", "4k3/8/8/8/8/8/8/R3K3 w - - 0 1"])
def test_a_problem_keeps_its_tags_until_somebody_moves(position):
    device = Handheld(state=loaded(f'[Result "1-0"] [FEN "{position}"] 1-0').save_state())
    told = ("Result", "White", "Black", "Date")
    assert [tags_of(device.save_record())[tag] for tag in told] == ["1-0", "?", "?", "????.??.??"]
    device.play(device.legal_moves[0])
    now = ["*", "Human", "Human", f"{date.today():%Y.%m.%d}"]
    assert [tags_of(device.save_record())[tag] for tag in told] == now


# Clocks


def test_a_game_on_the_clock_has_its_control_and_each_moves_time():
    device = humans("WAIT 4000 E2 E4 WAIT 12500 E7 E5", game="chess", clock="5+3")
    theirs = chess.pgn.read_game(io.StringIO(Handheld(state=device.save_state()).save_record()))
    assert theirs.headers["TimeControl"] == "300+3"
    assert [node.clock() for node in theirs.mainline()] == [299, 290.5]


def test_no_time_control_is_named_that_held_for_only_a_part_of_the_game():
    device = humans("E1 D2", clock="5")
    assert tags_of(device.save_record())["TimeControl"] == "300"
    choose(device, "Clock", "10 min")
    device.press("A8", "C6")
    assert "TimeControl" not in tags_of(device.save_record())


def test_held_clocks_stand():
    device = humans(game="chess", clock="1")
    device.hold_clocks(True)
    device.tick(100_000)
    device.hold_clocks(False)
    device.tick(1_000)
    assert (device.result, device.clocks["W"]) == (None, 59_000)


def test_a_flag_can_fall_in_the_middle_of_castling():
    device = humans("E1", "G1", position="r3k3/8/8/8/8/8/8/4K2R w K - 0 1", clock="1")
    device.tick(60_000)
    assert (device.result, device.moves, device.board["e1"]) == ("B", [], "K")


# Results


@pytest.mark.parametrize(
    ("position", "result"),
    [
        ("8/8/2k5/8/8/5K2/8/6R1 w", "draw"),
        ("7k/8/8/8/8/8/6q1/R6K w", "draw"),  # Kxg2 is forced.
        ("7k/8/8/8/8/8/5q2/R6K w", "B"),
        ("8/8/2k5/2n5/8/5K2/8/6R1 w", "B"),  # The rook can wall in its own king.
    ],
)
@pytest.mark.parametrize("ending", ["resigning", "time"])
def test_nobody_loses_to_a_side_that_cannot_mate(position, result, ending):
    device = humans(game="chess", position=position, clock="1")
    if ending == "time":
        device.tick(60_000)
    else:
        choose(device, "Resign")
    assert Handheld(state=device.save_state()).result == result
    assert tags_of(device.save_record())["Result"] == {"draw": "1/2-1/2", "B": "0-1"}[result]


def test_a_resignation_that_draws_is_read_as_one():
    device = humans("G1 G2 C6 C7", position="8/8/2k5/8/8/5K2/8/6R1 w")
    choose(device, "Resign")
    assert loaded(device.save_record()).view.outcome == device.view.outcome
    device.undo()
    device.load_record(device.save_record())
    device.press("UP", "E")
    assert device.result == "draw"


# Export forms


def test_the_seven_tags_come_first_and_the_others_in_ascii_order():
    device = loaded(f'[WhiteElo "1"] [ECO "B00"] [Annotator "x"] [EventDate "?"] {NAMED} 1. e4')
    choose(device, "Resign")
    tags = tags_of(device.save_record())
    assert " ".join(tags) == (
        "Event Site Date Round White Black Result "
        "Annotator BlackElo ECO EventDate Resigned Termination WhiteElo"
    )
    assert tags["Termination"] == "normal"


@pytest.mark.parametrize(
    ("position", "move"),
    [("B:W8,16,24,29:B4", "4x27"), ("B:W6,7,14,15,32:B2", "2x9x18"), ("B:W8,29:B4", "4x11")],
)
def test_a_capture_names_its_landings_only_where_two_have_the_same_ends(position, move):
    device = loaded(f'[GameType "21"] [FEN "{position}"] 1. {move} 1-0')
    assert movetext(device) == f"1. {move} *"
    assert loaded(device.save_record()).result == "B"


def test_two_saved_files_can_be_joined(tmp_path):
    paths = tmp_path / "a.pgn", tmp_path / "b.pgn"
    for path, presses in zip(paths, ("e2 e4", "d2 d4"), strict=True):
        m800_here("run", "--game", "chess", "--humans", 2, "--save", path, stdin=presses)
    joined = io.StringIO("".join(path.read_text("utf-8") for path in paths))
    games = iter(lambda: chess.pgn.read_game(joined), None)
    assert [(game.errors, str(game.mainline())) for game in games] == [([], "1. e4"), ([], "1. d4")]


def test_no_line_of_a_comment_looks_like_a_tag_or_an_escape():
    game = read_game("1. e4 e5")
    for shift in range(12):
        comment = "x" * (60 + shift) + ' [Event "y"] %z [%clk 0:01:00]\n\n%a'
        game.annotate(1, comments=(comment,))
        device = Handheld(humans=2)
        device.open_game(game)
        lines = device.save_record().partition("\n\n")[2].splitlines()
        assert not any(line.startswith(("[", "%")) or len(line) > 79 for line in lines)
        theirs = chess.pgn.read_game(io.StringIO(device.save_record()))
        assert theirs.next().comment.split() == comment.split()
