"""Bytes to text, and where each game lies in them."""

import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emulator import MalformedError
from emulator.records import record_file
from emulator.records.reading import is_record_file, pick_record, read_record
from emulator.records.record_file import RecordFile
from tests.support import ROOT, assert_refused, m800_here

MOVES = "1. e4 {[%clk 0:02:59]} e5 {[%clk 0:02:58]} 2. Nf3 Nc6 3. Bb5 a6 4. Bxc6 dxc6 5. O-O f6 1-0"
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]


def game_of(white):
    return f'[Event "Open"]\n[White "{white}"]\n[Black "Smith, John"]\n\n{MOVES}\n\n'


def white_of(record):
    return read_record(record).tags["White"]


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("name", ["Smith", "Jürgen", "Łukasz 李", "♘ ½–½ ±→ 🙂"])
def test_unicode_is_read_without_a_word(encoding, name):
    [record] = RecordFile(game_of(name).replace("\n", "\r\n").encode(encoding))
    assert (white_of(record), record.encoding_note) == (name, None)


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        *(("windows-1252", name) for name in ("Jürgen", "Bjørn", "Éloïse Müßig", "Muñoz", "½-½")),
        *(("windows-1252", name) for name in ("Núñez", "Ibáñez", "Ordóñez", "Zúñiga", "España")),
        *(("windows-1250", name) for name in ("Wałęsa, Łukasz", "Dvořák", "Ljubojević")),
        *(("windows-1251", name) for name in ("Каспаров, Гарри", "Таль")),
    ],
)
def test_another_encoding_is_guessed_and_named(encoding, name):
    [record] = RecordFile(game_of(name).encode(encoding))
    assert white_of(record) == name
    assert encoding in record.encoding_note("en")
    assert "--encoding" in record.encoding_note("en")


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("koi8-r", "Таль"), ("cp850", "Jürgen"), ("shift_jis", "羽生"), ("utf-32", "Jürgen")],
)
def test_a_named_encoding_is_obeyed(encoding, name):
    file = RecordFile((game_of(name) * 2).encode(encoding), encoding)
    assert [(white_of(record), record.encoding_note) for record in file] == [(name, None)] * 2


@pytest.mark.parametrize("name", ["klingon", "hex", "\0"])
def test_an_unknown_encoding_is_refused(name):
    with pytest.raises(MalformedError, match="unknown encoding"):
        RecordFile(b"1. e4", name)


def test_one_latin_1_game_after_50_in_utf_8():
    file = RecordFile(game_of("Łukasz").encode() * 50 + game_of("Jürgen").encode("latin-1"))
    assert [record.tags["White"] for record in file] == [*["Łukasz"] * 50, "Jürgen"]


def test_a_game_in_utf_8_is_never_garbled_by_its_neighbours():
    file = RecordFile(game_of("Jürgen").encode("latin-1") * 50 + game_of("Łukasz").encode())
    assert [record.tags["White"] for record in file] == [*["Jürgen"] * 50, "Łukasz"]


def test_wrong_bytes_are_refused_with_their_line_and_spoil_no_other_game():
    file = RecordFile(game_of("Łukasz").encode() + game_of("Jürgen").encode("latin-1"), "utf-8")
    assert white_of(file[0]) == "Łukasz"
    with pytest.raises(MalformedError, match=r"line 8: this is not text in utf-8; .*--encoding"):
        file[1]


def test_the_command_line_names_its_guess_and_takes_another(tmp_path):
    (tmp_path / "a.pgn").write_bytes(game_of("Таль").encode("koi8-r"))
    guessed = m800_here("run", "--load", "a.pgn", cwd=tmp_path)
    assert (guessed.returncode, "a.pgn: the text is not Unicode" in guessed.stderr) == (0, True)
    named = m800_here("run", "--load=a.pgn", "--encoding=KOI8-R", "--save=b.pgn", cwd=tmp_path)
    assert (named.returncode, named.stderr) == (0, "")
    assert '[White "Таль"]' in (tmp_path / "b.pgn").read_text(encoding="utf-8")
    assert_refused(m800_here("analyse", "a.pgn", "--encoding=x", cwd=tmp_path), "unknown encoding")


def test_a_dos_file_may_end_in_ctrl_z():
    assert len(read_record(RecordFile(b"1. e4 e5\r\n\x1a")[0]).moves) == 2


GAMES = [
    game_of("Jürgen"),
    "Game 2\n1. d4 d5 (1... f5 1-0) 2. c4 {a long comment:\n\n1. e4 e5 1-0\n"
    + "word " * 60
    + "} *\n\n",
    '[Variant "halma"]\n\n1. e1-d2 a8-c6 ; 1-0 {\n\n',
    '[FEN "B:W18,K27:B1,2,3"]\n0-1\n\n',
    '[Event "🙂 [a] {b"]\n\n[Date "2026"]\n1. 11-15 22-18 1/2-1/2\nThe end\n\n',
]


@settings(max_examples=60)
@given(
    games=st.lists(st.sampled_from(GAMES), min_size=1, max_size=12),
    encoding=st.sampled_from(UNICODE),
    newline=st.sampled_from(["\n", "\r\n", "\r"]),
    window=st.integers(200, 900),
)
def test_spans_hold_each_game_s_bytes_wherever_the_windows_end(games, encoding, newline, window):
    games = [GAMES[0], *(each for game in games for each in (game, GAMES[0]))]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(record_file, "_WINDOW", window)
        patch.setattr(record_file, "_MARGIN", 80)
        file = RecordFile("".join(games).replace("\n", newline).encode(encoding))
    assert [file.data[file.span(index)] for index in range(len(file))] == [*map(file.encode, games)]
    assert [record.text for record in file] == games
    assert (file.newline, file[-1].line) == (newline, 1 + "".join(games[:-1]).count("\n"))


def test_a_comment_that_is_never_closed_spoils_only_its_own_game():
    file = RecordFile(('[White "A"]\n1. e4 {oops e5 *\n\n' + game_of("B") * 2).encode())
    assert [white_of(file[1]), len(file)] == ["B", 3]
    with pytest.raises(MalformedError, match=r"line 2: '\{' is never closed"):
        read_record(file[0])


@pytest.mark.slow
def test_30_000_games_with_clock_comments_open_in_little_memory(tmp_path):
    moves = " ".join(["Nf3 {[%clk 0:02:59]} Nf6 {[%clk 0:02:59]} Ng1 {[%clk 0:02:58]} Ng8\n"] * 34)
    path = tmp_path / "games.pgn"
    with path.open("w", encoding="utf-8") as file:
        file.writelines(f'[White "🙂 {n}"]\n\n{moves} *\n\n' for n in range(1, 30_001))
    assert path.stat().st_size > 68e6
    games = RecordFile.read(path)
    assert white_of(pick_record(games, 30_000)) == "🙂 30000"
    data = games.data[: games.span(2_000).start]
    tracemalloc.start()
    RecordFile(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < len(data)


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    path = tmp_path / "huge.pgn"
    with path.open("wb") as file:
        file.truncate(500_000_001)
    with pytest.raises(MalformedError, match="limit of 500 MB"):
        RecordFile.read(path)


def test_a_game_past_the_limit_is_refused_before_the_rest_is_read(monkeypatch):
    monkeypatch.setattr(record_file, "MOST_BYTES_OF_A_GAME", 1_000_000)
    shares = []
    with pytest.raises(MalformedError, match=r"line 7: .* limit of 1 MB"):
        RecordFile(f'{game_of("A")}[White "B"]\n{"e4 " * 10**6}'.encode(), progress=shares.append)
    assert len(shares) < 5


def test_progress_rises_and_can_cancel():
    data, shares = game_of("A").encode() * 5_000, []
    RecordFile(data, progress=shares.append)
    assert shares[0] == 0 < shares[1] < shares[-1] < 1
    with pytest.raises(ZeroDivisionError):
        RecordFile(data, progress=lambda share: 1 / share)


@pytest.mark.parametrize(
    ("text", "is_record"),
    [
        *((text, True) for text in ("", " \n", game_of("A"), "Title\ne1-d2 a8-c6", "1. e4 Ke1")),
        ('[White "A"]\n1. no move', True),
        ('Title\n[White "A"] *', True),
        ("Dear diary", False),
        ('{"format": 2, "moves": ["e1-d2"]}', False),
        ('[remote "origin"]\nurl = x', False),
        ("name,rating\nAnna,1500\n", False),
        ("<!doctype html>\n<p>1. e4 e5</p>", False),
        ((ROOT / "docs/records.md").read_text(encoding="utf-8"), False),
    ],
    ids=lambda value: str(value)[:20],
)
def test_other_documents_are_no_record_files(text, is_record):
    assert is_record_file(RecordFile.of_text(text)) is is_record


def test_a_picture_is_not_text():
    with pytest.raises(MalformedError, match="not a text file"):
        RecordFile.read(ROOT / "docs/images/start.png")
