from html.parser import HTMLParser

import pytest

from emulator.records.writing import format_record
from emulator.tools.analysis.judging import Judgement
from firmware_sim.core.position import Move
from firmware_sim.games.halma.variants import HALMA
from tests.support import WHITE_WINS_IN_ONE, assert_refused, m800, random_game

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
    done = m800("analyse", "game.pgn", "--nodes", 5000, cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    rows = [" ".join(line.split()) for line in done.stdout.splitlines()]
    return rows, Page(tmp_path / "game-analysis.html")


def test_a_losing_move_gets_a_better_one_and_a_diagram(tmp_path):
    rows, page = analyse(tmp_path, "e1-d1 a5-a4 d1-e1")
    (blunder,) = (row for row in rows if row.startswith("2 White d1-e1"))
    assert blunder.startswith("2 White d1-e1 Black has won ")
    assert page.tags.count("tr") == 4
    assert "d1-e1. Better was" in page.text


def test_a_missed_win_is_named_and_names_stay_text(tmp_path):
    record = f'[White "{NAME}\x1b[2J"] [FEN "{WHITE_WINS_IN_ONE}"] b5-b4'
    rows, page = analyse(tmp_path, record)
    assert any(row.startswith("30 White b5-b4") and "b5-a5 White has won" in row for row in rows)
    assert rows[0] == f"{NAME} [2J – Black"
    assert NAME in page.text
    assert "script" not in page.tags
    assert all(link.startswith("#") for link in page.links)
    assert page.tags.count("svg") == 3


@pytest.mark.parametrize(("game", "plies"), [("classic4", 8), ("star2", 4), ("halma", 0)])
def test_any_board_and_any_length(tmp_path, game, plies):
    _, page = analyse(tmp_path, format_record(random_game(game, plies, 1), ()))
    assert page.tags.count("tr") == plies + 1


def test_moves_that_were_taken_back_are_not_judged(tmp_path):
    rows, page = analyse(tmp_path, '[TakenBack "d1-e1"] e1-d1 a5-a4')
    assert not any("d1-e1" in row for row in rows)
    assert page.tags.count("tr") == 3


def test_the_page_never_replaces_the_record(tmp_path):
    record = tmp_path / "game.pgn"
    record.write_text("e1-d1")
    assert_refused(m800("analyse", record, "--html", record), "would be lost")


@pytest.mark.parametrize(
    ("score", "better_score", "turning"),
    [(-80, 80, True), (0, 80, True), (-80, 0, True), (100, 400, False), (10, 45, False)],
)
def test_a_turning_point_changes_who_leads(score, better_score, turning):
    judgement = Judgement(
        HALMA.start(), Move(("E1", "D1")), score, Move(("G1", "E3")), better_score
    )
    assert judgement.is_turning_point == turning
