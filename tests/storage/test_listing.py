"""Listing, searching and opening in the background."""

import threading

import pytest

from emulator.records.listing import Browser, Summary
from emulator.records.record_file import RecordFile


def game_of(white, moves="1. e4 e5 2. Nf3 1-0"):
    return f'[White "{white}"]\n[Date "2026.??.??"]\n\n{moves}\n\n'


@pytest.fixture
def many(tmp_path):
    path = tmp_path / "many.pgn"
    games = [game_of(f"Hübner {number}") for number in range(1, 100)]
    path.write_text("".join([*games, game_of("Typo", "1. e4 Ke1")]), encoding="utf-8")
    return path


@pytest.fixture
def held(monkeypatch):
    """No file can be read until this is set, as on a slow disk."""
    gate, read = threading.Event(), RecordFile.read

    def slow_read(*arguments):
        assert threading.current_thread() is not threading.main_thread()
        assert gate.wait(30)
        return read(*arguments)

    monkeypatch.setattr(RecordFile, "read", slow_read)
    yield gate
    gate.set()


def numbers(state):
    return [row.number for row in state.rows]


def test_a_file_s_games_are_listed_searched_and_opened(many):
    browser = Browser(rows_to_a_page=3)
    browser.open_file(many)
    state = browser.wait()
    assert (state.path, state.total, numbers(state), state.progress) == (many, 100, [1, 2, 3], None)
    assert state.rows[0].summary == Summary("chess", "Hübner 1 – ?", "", "2026", "1-0", "2")
    browser.show("7 HUBNER", 2, 3)
    state = browser.wait()
    assert (state.matches, numbers(state)) == (19, [27, 37, 47])
    browser.open_row(state.rows[1])
    assert browser.wait().opened.game.tags["White"] == "Hübner 37"


def test_a_faulty_game_is_listed_and_its_list_stays_open(many):
    browser = Browser()
    browser.open_file(many)
    browser.show("typo", 0, 5)
    browser.open_row(browser.wait().rows[0])
    state = browser.wait()
    assert "line 499: 'Ke1'" in state.error("en")
    assert (numbers(state), state.opened) == ([100], None)


@pytest.mark.parametrize(("content", "cause"), [(None, "cannot read it"), (b"", "no game")])
def test_a_file_that_cannot_be_opened(tmp_path, content, cause):
    if content is not None:
        (tmp_path / "a.pgn").write_bytes(content)
    browser = Browser()
    browser.open_file(tmp_path / "a.pgn")
    assert cause in browser.wait().error("en")


def test_a_folder_is_listed_newest_first_and_a_single_game_opens_at_once(tmp_path, many):
    (archive := tmp_path / "archive").mkdir()
    (archive / "2025.pgn").write_text(game_of("Таль"), encoding="koi8-r")
    (archive / "2026.PDN").write_bytes(b"\x89PNG\r\n\x1a\n\0\0")
    (archive / "notes.txt").write_text(game_of("A"))
    (archive / "folder.pgn").mkdir()
    browser = Browser("koi8-r")
    browser.list_folder(tmp_path / "missing")
    assert browser.wait().rows == ()
    many.rename(archive / "many.pgn")
    browser.list_folder(archive)
    rows = browser.wait().rows
    assert [row.summary.event for row in rows] == ["many.pgn", "2026.PDN", "2025.pgn"]
    assert (rows[0].games, rows[2].games) == (100, 1)
    browser.show("таль", 0, 5)
    [row] = browser.wait().rows
    browser.open_row(row)
    state = browser.wait()
    assert (state.path, state.opened.game.tags["White"]) == (archive / "2025.pgn", "Таль")


def test_typing_never_waits_for_5000_archived_games(tmp_path, held):
    for number in range(5_000):
        (tmp_path / f"{number:04}.pgn").write_text(game_of("Anna" if number % 1000 else "Zoe"))
    browser = Browser()
    browser.list_folder(tmp_path)
    for typed in ("z", "zo", "zoe"):
        browser.show(typed, 0, 14)
        assert browser.state.progress is not None
    held.set()
    assert numbers(browser.wait()) == [1000, 2000, 3000, 4000, 5000]


def test_closing_cancels_and_nothing_of_the_old_work_shows(tmp_path, held):
    (tmp_path / "a.pgn").write_text(game_of("A"))
    browser = Browser()
    browser.open_file(tmp_path / "a.pgn")
    browser.close()
    held.set()
    assert browser.wait() == Browser().state
