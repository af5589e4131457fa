import json
import re
from html.parser import HTMLParser

import pytest

from emulator.records.writing import format_record
from emulator.review.background import Review
from firmware_sim.games import LISTINGS
from tests.support import (
    WHITE_WINS_IN_ONE,
    assert_refused,
    eventually,
    humans,
    m800_here,
    random_game,
    run_here,
)

NAME = "<script>alert(1)</script> [bold]$rows & Co"


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.text = [], [], ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name in ("href", "src")]

    def handle_data(self, data):
        self.text += data


def analyse(tmp_path, record):
    (tmp_path / "game.pgn").write_text(record, encoding="utf-8")
    done = m800_here("analyse", "game.pgn", "--nodes", 5000, cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    rows = [" ".join(line.split()) for line in done.stdout.splitlines()]
    return rows, Page(tmp_path / "game-analysis.html")


def test_a_losing_move_gets_a_better_one_and_a_diagram(tmp_path):
    rows, page = analyse(tmp_path, "e1-d1 a5-a4 d1-e1")
    (blunder,) = (row for row in rows if row.startswith("2 White d1-e1"))
    assert blunder.startswith("2 White d1-e1?? Black has won blunder ")
    assert page.tags.count("tr") == 4
    assert "d1-e1 ends the game, and Black wins it. Better was" in page.text


def test_a_missed_win_is_named_and_names_stay_text(tmp_path):
    record = f'[White "{NAME}\x1b[2J"] [FEN "{WHITE_WINS_IN_ONE}"] b5-b4'
    rows, page = analyse(tmp_path, record)
    assert any(row.startswith("30 White b5-b4") and "b5-a5 (White has won)" in row for row in rows)
    assert rows[0] == f"{NAME} [2J – Black"
    assert NAME in page.text
    assert "script" not in page.tags
    assert all(link.startswith("#") for link in page.links)
    assert page.tags.count("svg") == 4  # The definitions, the graph and two diagrams.


@pytest.mark.parametrize(("game", "plies"), [("classic4", 8), ("star2", 4), ("halma", 0)])
def test_any_board_and_any_length(tmp_path, game, plies):
    _, page = analyse(tmp_path, format_record(random_game(game, plies, 1)))
    assert page.tags.count("tr") == plies + 1


def test_moves_that_were_taken_back_are_not_judged(tmp_path):
    rows, page = analyse(tmp_path, '[TakenBack "d1-e1"] e1-d1 a5-a4')
    assert not any("d1-e1" in row for row in rows)
    assert page.tags.count("tr") == 3
    assert "taken back are left out: 1." in page.text


def test_with_no_record_it_takes_the_last_game_in_the_devices_language(tmp_path):
    memory = "--memory", tmp_path / "memory.json"
    assert_refused(m800_here("analyse", *memory, cwd=tmp_path), "no game has been played")
    game = "--game=chess", "--humans=2", "--lang=de"
    run_here(*memory, *game, stdin="f2f3 e7e5 g2g4 d8h4")
    for afterwards in ("", "start e up e e e"):  # Then the game is in the archive alone.
        run_here(*memory, stdin=afterwards)
        done = m800_here("analyse", *memory, "--nodes=2000", "--html=page.html", cwd=tmp_path)
        assert "Schwarz gewinnt. Der Vorsprung wird für Weiß gezählt, in Bauern." in done.stdout
        page = Page(tmp_path / "page.html")
        assert "2. Weiß g4?? – g4 erlaubt Dh4# mit Matt. Besser war" in page.text
        assert "rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2" in page.text


def test_the_move_that_lost_a_famous_game_is_the_costliest(tmp_path):
    rows, _ = analyse(tmp_path, "e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6 Nxe5 Bxd1 Bxf7+ Ke7 Nd5#")
    assert any(row.endswith("Bxd1 allows mate in 2 moves, beginning with Bxf7+.") for row in rows)
    assert any(re.match(r"Black: accuracy \d\d%. Costliest: 5. Bxd1\?", row) for row in rows)


@pytest.mark.parametrize("name", [listing.names[0] for listing in LISTINGS[8:]])
def test_a_review_judges_each_ply_of_any_game_in_the_background(name):
    device = humans(game=name)
    for _ in range(3):
        device.play(device.legal_moves[-1])
    game = device.view.history
    whole, last = Review(game), Review(game, game.noted_ply - 1)
    eventually(lambda: whole.is_done and last.is_done)
    assert (whole.failure, len(whole.results), whole.total) == (None, 3, 3)
    assert [each.move for each in last.results] == [device.view.last_move]
    assert all(-1 <= each.lead <= 1 for each in whole.results)


def test_the_page_never_replaces_the_record(tmp_path):
    record = tmp_path / "game.pgn"
    record.write_text("e1-d1")
    assert_refused(m800_here("analyse", record, "--html", record), "would be lost")


def objects(tmp_path, record, *options):
    (tmp_path / "game.pgn").write_text(record, encoding="utf-8")
    done = m800_here("analyse", "game.pgn", "--json", "--nodes=20000", *options, cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_json_is_one_object_a_move_and_nothing_else(tmp_path):
    *good, blunder = objects(tmp_path, "1. e4 d5 2. Qg4")
    assert good == [
        {"ply": ply, "move": move, "better": None, "grade": "good", "reasons": [], "text": ""}
        for ply, move in ((1, "e2e4"), (2, "d7d5"))
    ]
    assert blunder == {
        "ply": 3,
        "move": "d1g4",
        "better": "e4d5",
        "grade": "blunder",
        "reasons": ["hangs-piece"],
        "text": "Qg4 leaves the queen to the bishop on c8.",
    }
    assert [path.name for path in tmp_path.iterdir()] == ["game.pgn"]


def test_the_table_and_the_page_say_what_json_says(tmp_path):
    rows, page = analyse(tmp_path, "1. e4 d5 2. Qg4")
    sentence = "Qg4 leaves the queen to the bishop on c8."
    assert re.fullmatch(rf"2 White Qg4\?\? -\S+ blunder exd5 \S+ {sentence}", rows[6])
    assert page.text.count(sentence) == 2
    summary = next(row for row in rows if row.startswith("White: accuracy"))
    assert summary.endswith("Costliest: 2. Qg4??.")
    assert summary in page.text


@pytest.mark.parametrize(
    ("record", "word"),
    [
        ('[FEN "7k/8/5K2/8/8/8/8/6Q1 w - - 0 60"] Qg6', "stalemate"),
        ('[FEN "7k/8/5K2/8/8/8/8/6Q1 w - - 0 60"] Qg1-a1', "misses-mate"),
        ('[FEN "4k3/pp6/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 30"] e4 a6 Bb5+', "hangs-piece"),
        ('[FEN "6k1/5ppp/8/8/8/8/r7/1Q2R1K1 b - - 0 30"] Ra3', "allows-mate"),
    ],
)
def test_grave_faults_are_named_however_lopsided_the_game(tmp_path, record, word):
    last = objects(tmp_path, record)[-1]
    assert last["grade"] != "good"
    assert word in last["reasons"]


@pytest.mark.parametrize(
    "record",
    ["1. f4 d5", "1. e4 e5 2. f4 exf4", "1. b3 g6", "f2-f3 a5-b5", '[GameType "21"] 1. 9-13 21-17'],
)
def test_ordinary_opening_moves_are_not_marked(tmp_path, record):
    assert {each["grade"] for each in objects(tmp_path, record)} == {"good"}


@pytest.mark.parametrize(
    "record",
    [
        '[GameType "21"] [FEN "B:WK29:BK1,K2,K3"] '
        "1. 1-5 29-25 2. 5-1 25-29 3. 1-5 29-25 4. 5-1 25-29",
        '[FEN "7k/8/8/8/8/8/8/KR6 w - - 0 1"] 1. Rc1 Kg8 2. Rb1 Kh8 3. Rc1 Kg8 4. Rb1 Kh8',
    ],
)
def test_the_move_that_allows_a_third_repetition_is_the_blunder(tmp_path, record):
    moves = objects(tmp_path, record)
    assert [each["ply"] for each in moves if each["grade"] == "blunder"] == [7]
    assert moves[6]["reasons"][0] == "allows-draw"
    rows, _ = analyse(tmp_path, record)
    assert [row.split()[3] for row in rows if row.startswith("4 ")] == ["+0.0", "+0.0"]
