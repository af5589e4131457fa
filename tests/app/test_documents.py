"""Opening and saving in any folder, and the clipboard."""

import threading

import pytest

from emulator.app.actions import (
    Command,
    Edit,
    OpenFile,
    Paste,
    ReadClipboard,
    SaveScreenshot,
    WriteClipboard,
)
from emulator.app.components import RecordPaths
from emulator.app.screen import Paragraph, Progress, Table, TextField
from emulator.records.record_file import RecordFile
from tests.app.user import User, after
from tests.support import START, humans

GAME = '[Event "Cup"]\n[Date "1972.??.??"]\n[White "{}"]\n[Black "Tal"]\n\n1. {} e5 2. Nf3 0-1\n\n'


@pytest.fixture(autouse=True)
def _in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def many(tmp_path):
    games = [GAME.format(f"Player {number}", "e4") for number in range(40)]
    games[30] = GAME.format("Hübner", "c4")
    games[1] = GAME.format("Clumsy", "Ke5")
    path = tmp_path / "many.pgn"
    path.write_text("".join(games), encoding="utf-8")
    return path


def settled(user, *steps):
    """Each step is an action or a button's label. Returns the rows that are listed then."""
    for step in steps:
        (user.choose if isinstance(step, str) else user.do)(step)
        user.settle()
    return [row for table in user.blocks(Table) for row in table.rows] if user.screen.sheet else []


def test_a_dropped_file_opens_or_says_why_not(tmp_path):
    user, path = User(humans()), tmp_path / "game.pgn"
    path.write_text("e1-d2 a8-a1")
    settled(user, OpenFile(path))
    assert "line 1: 'a8-a1'" in user.screen.message
    settled(user, OpenFile(tmp_path))
    assert (user.screen.message[:11], user.device.position) == ("Cannot open", START)
    path.write_text("e1-d2 a8-c6")
    settled(user, OpenFile(path))
    assert (user.device.moves, user.screen.sheet) == (["e1d2", "a8c6"], None)
    assert user.screen.message.startswith("Opened 'game.pgn'.")


def test_a_file_of_many_games_is_paged_and_searched(many):
    user = User(humans())
    assert len(settled(user, OpenFile(many))) == 20
    assert user.screen.sheet.title == "'many.pgn' holds 40 games"
    assert settled(user, "Next page")[0].cells[0] == "21"
    assert settled(user, Edit("search", "tal hubx"), user.screen.sheet.default) == []
    (row,) = settled(user, Edit("search", "tal hub"))
    assert row.cells == ("31", "Chess", "Hübner – Tal", "Cup", "1972", "0-1", "2")
    settled(user, row.action)
    assert (user.device.moves, user.screen.sheet) == (["c2c4", "e7e5", "g1f3"], None)


def test_a_faulty_game_leaves_the_list_open(many):
    user = User(humans())
    rows = settled(user, OpenFile(many))
    for _ in range(2):
        assert settled(user, rows[1].action) == rows
        assert "Ke5" in user.screen.message
    settled(user, Edit("search", "Player"))
    assert user.screen.message == ""


def test_enter_waits_for_the_search(many):
    user = User(humans())
    settled(user, OpenFile(many))
    user.do(Edit("search", "hüb"), user.screen.sheet.default)
    user.settle()
    assert user.device.moves[0] == "c2c4"


def test_the_sheet_answers_typing_while_files_are_still_being_read(many, monkeypatch):
    is_readable, read = threading.Event(), RecordFile.read
    monkeypatch.setattr(RecordFile, "read", lambda *given: is_readable.wait(30) and read(*given))
    user = User(humans())
    user.do(Command.OPEN, Edit("search", "hubner"))
    assert [field.text for field in user.blocks(TextField)] == ["hubner"]
    assert user.blocks(Progress)
    is_readable.set()
    user.settle()
    assert [row.cells[3] for row in settled(user)] == ["many.pgn"]
    assert not user.blocks(Progress)


def test_a_guessed_encoding_is_named(tmp_path):
    user, path = User(humans()), tmp_path / "old.pgn"
    path.write_text(GAME.format("Таль", "e4"), encoding="cp1251")
    settled(user, OpenFile(path))
    assert "windows-1251" in user.screen.message


def test_the_list_of_files_tells_what_each_holds(many, tmp_path):
    (tmp_path / "one.PGN").write_text('[White "Anna"] e1-d2 a8-c6 1/2-1/2')
    user = User(humans())
    rows = settled(user, "This game", "File Open…")
    assert [row.cells[1:] for row in rows] == [
        ("Halma", "Anna – ?", "one.PGN", "", "1/2-1/2", "1"),
        ("", "40 games", "many.pgn", "", "", ""),
    ]
    assert len(settled(user, rows[1].action)) == 20
    assert settled(user, "Back") == rows


def test_a_game_is_saved_in_another_folder_and_found_there_by_mouse(tmp_path):
    (tmp_path / "club" / "2026").mkdir(parents=True)
    user = User(humans("G1", "E3"))
    user.choose("This game", "File Save as…", "club/", "2026/", "Up")
    user.do(Edit("name", "first"))
    user.choose("Save")
    assert (tmp_path / "club" / "first.pgn").read_text().startswith(user.device.save_record())
    assert user.screen.sheet is None
    other = User(humans())
    assert settled(other, Command.OPEN) == []
    (row,) = settled(other, "club/")
    settled(other, row.action)
    assert other.device.moves == ["g1e3"]
    assert len(settled(other, Command.OPEN)) == 1  # It begins where it was left.


@pytest.mark.parametrize(
    ("typed", "name"),
    [("Anna vs. Ben", "Anna vs. Ben.pgn"), ("a\0.pdn", "a.pdn"), ("~/b", "b.pgn")],
)
def test_a_game_that_is_saved_under_any_name_is_listed(typed, name, tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    user = User(humans("G1", "E3"))
    user.do(Command.SAVE_AS, Edit("name", typed))
    user.choose("Save")
    assert [row.cells[3] for row in settled(user, Command.OPEN)] == [name]


def test_every_subfolder_can_be_reached_and_a_path_can_be_typed(tmp_path, many):
    for number in range(15):
        (tmp_path / f"folder {number:02}").mkdir()
    user = User(humans())
    settled(user, Command.OPEN, "More…", "folder 14/")
    assert user.blocks(Paragraph)[0].text.endswith("folder 14")
    assert len(settled(user, Edit("search", f'"{many}"'), user.screen.sheet.default)) == 20


def test_the_archive_has_a_tab(tmp_path):
    archive = tmp_path / "elsewhere" / "archive"
    archive.mkdir(parents=True)
    (archive / "old.pgn").write_text("g1-e3")
    user = User(humans(), paths=RecordPaths(archive=archive))
    assert settled(user, Command.OPEN) == []
    settled(user, "Archive", user.screen.sheet.default)
    assert user.device.moves == ["g1e3"]


def test_a_save_that_fails_says_why_and_leaves_the_sheet_open():
    user = User(humans("G1", "E3"))
    user.do(Command.SAVE_AS, Edit("name", "nowhere/game.pgn"))
    user.choose("Save")
    assert "nowhere" in user.screen.message
    assert user.screen.sheet.title == "Save as"


@pytest.mark.parametrize("is_continued", [False, True])
def test_a_game_from_the_list_is_saved_in_its_place(tmp_path, is_continued):
    games = [GAME.format(f"Player {number}", "e4").replace(" 0-1", "  *") for number in range(5)]
    (path := tmp_path / "five-games.pgn").write_bytes("".join(games).encode())
    user = User(humans(), paths=RecordPaths(path))
    (file,) = settled(user, Command.OPEN)
    settled(user, settled(user, file.action)[2].action)
    if is_continued:
        user.device.play("b8c6")
    settled(user, Command.SAVE)
    saved = [record.text for record in RecordFile.read(path)]
    assert saved[:2] + saved[3:] == games[:2] + games[3:]
    assert ("Player 2" in saved[2], "Nc6" in saved[2]) == (True, is_continued)


def test_a_game_is_saved_again_where_it_was_saved_before(tmp_path):
    user = User(after("e1d2"))
    settled(user, Command.SAVE_AS, Edit("name", "ours"), "Save")
    user.type("a8c6")
    settled(user, Command.SAVE)
    (path,) = tmp_path.iterdir()
    assert (path.name, path.read_text().strip()) == ("ours.pgn", user.device.save_record().strip())
    settled(user, "New game", "Start")
    user.type("e1d1")
    settled(user, Command.SAVE)
    assert len(list(tmp_path.iterdir())) == 2


def test_screenshots_overwrite_nothing(tmp_path):
    User(humans()).do(SaveScreenshot(b"one"), SaveScreenshot(b"two"))
    assert {path.read_bytes() for path in tmp_path.glob("*.png")} == {b"one", b"two"}


@pytest.mark.parametrize(
    ("game", "moves"),
    [("halma", "e1d2"), ("chess", "e2e4 c7c5"), ("checkers", "c3d4"), ("reversi", "d3")],
)
@pytest.mark.parametrize("command", [Command.COPY_GAME, Command.COPY_POSITION])
def test_what_is_copied_can_be_pasted_into_another_game(game, moves, command):
    source = User(after(moves, game=game))
    source.do(command)
    (copied,) = source.app.take_effects()
    user = User(humans(game="reversi" if game == "reversi" else "star2"))
    user.do(Command.PASTE)
    assert (type(copied), user.app.take_effects()) == (WriteClipboard, [ReadClipboard()])
    user.do(Paste(f"\ufeff {copied.text}\r\n"))
    assert (user.device.view.game, user.device.position) == (game, source.device.position)
    assert user.device.moves == (moves.split() if command is Command.COPY_GAME else [])


def test_the_position_on_show_is_the_one_that_is_copied():
    user = User(after("e1d2"))
    user.do(Command.FIRST, Command.COPY_POSITION)
    assert user.app.take_effects() == [WriteClipboard(START)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "The clipboard holds no text."),
        ("milk, eggs and bread", "it holds no game"),
        ("1. e4 e5 2. Ke3", "Ke3"),
        ("rnbqkbnr/pppppppp/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", "7 ranks"),
        (GAME.format("A", "e4") * 2, "it holds several games"),
    ],
)
def test_a_paste_that_cannot_be_opened_says_why(text, cause):
    user = User(after("e1d2"))
    user.do(Paste(text))
    assert cause in user.screen.message
    assert user.device.moves == ["e1d2"]
