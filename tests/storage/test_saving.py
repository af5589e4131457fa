"""The one rule for writing, through the commands that write."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from emulator.records import saving
from emulator.records.reading import read_game, read_record
from emulator.records.record_file import RecordFile
from emulator.records.saving import save_game
from emulator.storage import files
from firmware_sim.core.errors import FailureError
from tests.support import M800, PATIENCE, assert_refused, eventually, m800, m800_here, started

needs_posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX devices and limits")

OPENINGS = "e1-d2 a8-c6", "g1-e3 a5-a4", "f1-e2 b8-d6", "h4-h5 d8-e8", "e1-d1 a5-b5"
MATCH = "match", "random", "random", "--game", "four", "--jobs", 1, "--seed", 1


def record(number, white="Jürgen"):
    """Spaced as no program would, so that a game which is written anew shows."""
    return (
        f'[Event "Cup"]  [Date "2020.01.0{number}"]\n[White "{white}"]\n[Black "Ben {number}"]\n\n'
        f"1.  {OPENINGS[number - 1]}  {{game {number}}}  *\n\n"
    )


FIVE = [record(number) for number in range(1, 6)]


@pytest.fixture
def five(tmp_path):
    (path := tmp_path / "five.pgn").write_bytes("".join(FIVE).encode())
    return path


@pytest.fixture
def one(tmp_path):
    (path := tmp_path / "one.pgn").write_bytes(FIVE[0].encode())
    return path


def games_in(path):
    return [read_record(each) for each in RecordFile.read(path)]


def lengths(path):
    return [len(game.moves) for game in games_in(path)]


def run(*arguments, stdin=""):
    done = m800_here("run", "--humans", 2, *arguments, stdin=stdin)
    assert done.returncode == 0, done.stderr
    return done.stderr


def named_in(remark):
    (line,) = remark.splitlines()
    return Path(line.partition(" is kept as ")[2])


def test_a_game_with_no_moves_is_not_added(five):
    assert "no moves is not added" in run("--save", five)
    assert five.read_bytes() == "".join(FIVE).encode()
    assert list(five.parent.iterdir()) == [five]


@pytest.mark.parametrize("ending", ["\n\n", "\n", "", " ; the end"])
def test_another_game_is_appended_after_an_empty_line_and_only_once(five, ending):
    five.write_bytes(before := ("".join(FIVE).rstrip() + ending).encode())
    assert run("--save", five, stdin="g1 e3") == ""
    assert five.read_bytes().startswith(before.rstrip() + b"\n\n[")
    assert lengths(five) == [2, 2, 2, 2, 2, 1]
    if not ending.strip():
        run("--save", five, stdin="g1 e3")
        assert lengths(five) == [2, 2, 2, 2, 2, 1]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_a_game_from_the_file_is_updated_in_place_in_its_encoding(five, encoding, newline):
    def stored(*records):
        return "".join(records).replace("\n", newline).encode(encoding)

    five.write_bytes(stored(*FIVE))
    run("--load", five, "--pick", 3, "--save", five, stdin="h4 h5")
    third = RecordFile.read(five)[2].text
    assert five.read_bytes() == stored(*FIVE[:2], third, *FIVE[3:])
    assert ('"Jürgen"' in third, "h4-h5" in third, "{game 3}" in third) == (True, True, True)
    assert list(five.parent.iterdir()) == [five]


def test_the_memory_knows_which_game_of_the_file_it_holds(five, tmp_path):
    memory = "--memory", tmp_path / "memory.json"
    run(*memory, "--load", five, "--pick", 2, "--save", tmp_path / "copy.pgn", stdin="h4 h5")
    run(*memory, "--save", five, stdin="d8 e8")
    run(*memory, "--save", five, stdin="h5 h6")
    assert lengths(five) == [2, 5, 2, 2, 2]
    run(*memory, "--save", five, stdin="start e e g1 e3")
    run(*memory, "--save", five, stdin="a5 a4")
    assert lengths(five) == [2, 5, 2, 2, 2, 2]


def test_a_game_that_leaves_its_record_is_another_game(five):
    run("--load", five, "--pick", 3, "--save", five, stdin="down e a5 a4")
    assert five.read_bytes().startswith("".join(FIVE).encode())
    assert lengths(five) == [2] * 6


def test_one_game_in_latin_1_among_utf_8_is_found_again(five):
    five.write_bytes("".join(FIVE[:4]).encode() + FIVE[4].encode("cp1252"))
    run("--load", five, "--pick", 5, "--save", five, stdin="h4 h5")
    assert lengths(five) == [2, 2, 2, 2, 3]


@pytest.mark.parametrize(
    ("old", "white", "reason"),
    [
        ("".join(FIVE).encode("cp1252"), "李", "lacks some of the letters"),
        ("".join(FIVE).encode() + b'[Annotator "A"]', "Anna", "could not be told"),
    ],
)
def test_a_game_that_the_file_cannot_take_goes_beside_it(five, one, old, white, reason):
    five.write_bytes(old)
    one.write_text(record(1, white), "utf-8")
    for _ in range(2):
        assert reason in run("--load", one, "--save", five)
    assert five.read_bytes() == old
    assert [game.tags["White"] for game in games_in(five.with_name("five-more.pgn"))] == [white]


def test_a_file_never_grows_past_what_can_be_opened(five, monkeypatch):
    monkeypatch.setattr(saving, "MOST_BYTES", five.stat().st_size + 10)
    assert save_game(read_game("g1-e3"), five, None).path.name == "five-more.pgn"


def test_a_game_that_another_program_adds_meanwhile_is_not_lost(five, monkeypatch):
    game = games_in(five)[0]
    game.annotate(1, comments=("new",))
    monkeypatch.setattr(saving, "_keep", lambda *_: five.write_text("".join(FIVE * 2), "utf-8"))
    assert save_game(game, five, None).path.name == "five-more.pgn"
    assert len(games_in(five)) == 10


@pytest.mark.parametrize("script", ["", "h4 h5", "down e", "down e down e"])
def test_a_record_that_holds_all_of_the_old_one_just_replaces_it(one, script):
    assert run("--load", one, "--save", one, stdin=script) == ""
    assert list(one.parent.iterdir()) == [one]


@pytest.mark.parametrize("script", ["down e a5 a4", "start e e", "start e e g1 e3"])
@pytest.mark.parametrize("has_memory", [False, True])
def test_otherwise_the_old_one_is_kept_once_and_a_line_says_where(one, script, has_memory):
    memory = ["--memory", one.with_name("memory.json")] * has_memory
    kept = named_in(run(*memory, "--load", one, "--save", one, stdin=script))
    assert kept.parent.name == ("m800-archive" if has_memory else one.parent.name)
    assert games_in(kept)[0].tags["Black"] == "Ben 1"
    one.write_bytes(FIVE[0].encode())
    assert named_in(run(*memory, "--load", one, "--save", one, stdin=script)) == kept
    assert sum("Ben 1" in path.read_text("utf-8") for path in one.parent.rglob("*.pgn")) == 1


@pytest.mark.parametrize(
    "old",
    [
        "1. g1-e3 {a note} *",
        "1. g1-e3! *",
        "1. g1-e3 (1. e1-d2) *",
        "1. g1-e3 1-0",
        '[Site "Bonn"] 1. g1-e3 *',
        "1. g1-e3 a8-a1 *",
        "1. e4 *",
        '[White "Anna"] [Black "Ben"] [Result "1-0"] 1-0',
    ],
)
def test_whatever_the_new_record_lacks_is_kept_byte_for_byte(one, old):
    one.write_text(old)
    assert named_in(run("--save", one, stdin="g1 e3")).read_text() == old


def test_running_a_command_again_keeps_no_copies(tmp_path):
    path = tmp_path / "game.pgn"
    m800_here("run", "--level", 5, "--save", path)
    assert [run("--save", path, stdin="g1 e3") for _ in range(3)] == [""] * 3
    assert list(tmp_path.iterdir()) == [path]


def test_a_file_is_not_replaced_if_its_game_cannot_be_kept(one, monkeypatch):
    monkeypatch.setattr(files, "write_bytes", lambda path, data: path.with_name("no/x").touch())
    monkeypatch.setattr(Path, "with_name", lambda path, name: path.parent / "gone" / name)
    with pytest.raises(FailureError, match="cannot write"):
        save_game(read_game("g1-e3"), one, None)
    assert one.read_bytes() == FIVE[0].encode()


OTHER_KINDS = {
    "notes.txt": b"Buy milk.\nCall Anna at 5.\n",
    "settings.ini": b"[window]\nsize = 3\n",
    "table.csv": b"name,rating\nAnna,1200\n",
    "memory.json": Path(__file__).with_name("memory-format-1.json").read_bytes(),
    "picture.png": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)),
    "games.zip": b"PK\x03\x04" + bytes(26) + b"games.pgn",
    "page.html": b"<!doctype html><p>1. e4 e5</p>",
    "five.pgn": "".join(FIVE).encode(),
}


@pytest.mark.parametrize("name", OTHER_KINDS)
def test_a_file_of_another_kind_is_refused_before_any_work(one, name):
    (path := one.with_name(name)).write_bytes(OTHER_KINDS[name])
    commands = [("train",)]
    commands += [("analyse", one, "--html")] * (name != "page.html")
    commands += [("run", "--save"), (*MATCH, "--save")] * (name != "five.pgn")
    for command in commands:
        done = m800_here(*command, path)
        assert_refused(done, "it holds something other than")
        assert (done.stdout, path.read_bytes()) == ("", OTHER_KINDS[name])


def test_a_file_of_games_is_not_taken_for_a_damaged_memory(five):
    assert_refused(m800_here("run", "--memory", five), "holds game records")
    assert (list(five.parent.iterdir()), len(games_in(five))) == ([five], 5)


@pytest.mark.parametrize("held", [FIVE, FIVE[:1]], ids=["five", "one"])
def test_a_match_adds_its_games(five, held):
    five.write_bytes(before := "".join(held).encode("utf-16"))
    assert m800(*MATCH, "--games", 2, "--save", five).returncode == 0
    assert five.read_bytes().startswith(before)
    assert [game.rules.name for game in games_in(five)] == ["halma"] * len(held) + ["four"] * 2


@needs_posix
def test_a_match_that_is_killed_keeps_the_games_that_have_ended(tmp_path):
    path = tmp_path / "games.pgn"
    with started(*MATCH, "--games", 10**6, "--save", path, start_new_session=True) as match:
        eventually(lambda: path.exists() and path.stat().st_size > 1000)
        os.killpg(match.pid, signal.SIGKILL)
    games = games_in(path)
    assert len(games) > 1
    assert all(game.outcome() for game in games)


def test_files_are_written_even_if_nobody_reads_the_report(one):
    games, page = one.with_name("games.pgn"), one.with_name("page.html")
    commands = (
        (*MATCH, "--games", 2, "--save", games),
        ("analyse", one, "--nodes=9", "--html", page),
    )
    for command in commands:
        with started(*command) as process:
            process.stdout.close()
            process.wait(PATIENCE)
    assert (len(games_in(games)), "</html>" in page.read_text("utf-8")) == (2, True)


@needs_posix
def test_a_match_with_nowhere_to_write_is_refused_or_rescued(tmp_path):
    done = m800(*MATCH, "--save", "/dev/full", env=os.environ | {"TMPDIR": str(tmp_path)})
    assert_refused(done, "No space left", status=1)
    assert games_in(Path(done.stderr.split("the game is in ")[1].strip()))[0].outcome()
    tmp_path.chmod(0o555)
    assert_refused(m800_here(*MATCH, cwd=tmp_path), "no permission")


def with_room_for(size, *arguments, stdin):
    import resource

    return subprocess.run(
        [sys.executable, "-B", *M800[1:], "run", "--humans", "2", *arguments],
        input=stdin,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
    )


@needs_posix
@pytest.mark.parametrize("options", [["--memory"], ["--save"], ["--memory", "--save"]])
def test_when_nothing_can_be_written_the_moves_are_printed(tmp_path, options):
    arguments = [part for name in options for part in (name, tmp_path / name.strip("-"))]
    done = with_room_for(0, *arguments, stdin="e1 d2 a8 c6 f1 e2")
    assert (done.returncode, done.stderr.count("1. e1-d2 a8-c6 2. f1-e2")) == (1, 1)


@needs_posix
def test_every_game_that_the_archive_could_not_take_is_printed(tmp_path):
    done = with_room_for(0, "--memory", tmp_path / "memory.json", stdin="e1 d2 start e e g1 e3")
    assert (done.returncode, "1. e1-d2" in done.stderr, "1. g1-e3" in done.stderr) == (
        1,
        True,
        True,
    )


@needs_posix
@pytest.mark.parametrize("pick", [[], ["--pick", "1"]], ids=["appending", "updating"])
@pytest.mark.parametrize("folder_mode", [0o755, 0o555])
def test_a_disk_that_fills_up_leaves_the_file_as_it_was(five, pick, folder_mode):
    five.parent.chmod(folder_mode)
    load = ["--load", five, *pick] * bool(pick)
    done = with_room_for(five.stat().st_size + 9, *load, "--save", five, stdin="h4 h5")
    assert (done.returncode, five.read_bytes()) == (1, "".join(FIVE).encode())
    Path(done.stderr.split("the game is in ")[1].strip()).unlink()


def test_files_of_our_own_can_be_joined(tmp_path):
    import chess.pgn

    for name, moves in (("a", "e2 e4"), ("b", "d2 d4")):
        run("--game", "chess", "--save", tmp_path / name, stdin=moves)
    joined = tmp_path / "joined.pgn"
    joined.write_bytes((tmp_path / "a").read_bytes() + (tmp_path / "b").read_bytes())
    with joined.open() as file:
        games = [chess.pgn.read_game(file) for _ in range(2)]
    assert [(game.errors, str(game.mainline_moves())) for game in games] == [
        ([], "1. e4"),
        ([], "1. d4"),
    ]
