"""PDN, as it is written here and as others write it."""

import pytest

from emulator import Handheld
from emulator.records.reading import read_game, read_record
from emulator.records.record_file import RecordFile
from firmware_sim.core.errors import InputError
from tests.support import ROOT, humans

OTHERS_FILES = ROOT.parent / "shared" / "data"
EXCHANGE = ["11-15", "22-18", "15x22", "25x18"]


def moves_of(text, position=None):
    game = read_game(f'[FEN "{position}"]\n{text}' if position else text)
    assert game.rules.name == "checkers"
    return list(map(game.rules.notation.format_move, game.positions, game.moves))


def test_a_record_names_its_game_and_is_written_as_pdn_3():
    presses = ("A1", "C3", "A5", "C7")
    record = humans(*presses, game="checkers", position="B:W8,16,24:B4").save_record()
    for line in ('[GameType "21"]', '[SetUp "1"]', '[FEN "B:W8,16,24:B4"]', '[Result "1-0"]'):
        assert line in record.splitlines()
    assert record.endswith("\n1. 4x27 *\n")
    assert "Variant" not in record


@pytest.mark.parametrize(
    "text",
    [
        "1. 11-15 22-18 2. 15x22 25x18",
        "1. 11–15 22–18 2. 15×22 25:18",
        "1.11-15 22-18 2.15X22 25x18 *",
        "11-15, 22-18, 15-22, 25-18",
        "11 - 15\n22 - 18\n15 x 22\n25 x 18\n",
        "1. 11-15! {Single Corner} 22-18 (23-19 2. 8-11) 2. 15x22 25x18?!",
        "1. c3-d4 f6-e5 2. d4xf6 g7xe5",
        '[GameType "21,B,8,8,N1,0"]\n1. 11-15 22-18 2. 15x22 25x18',
        '[Variant "English"]\n1. 11-15 22-18 2. 15x22 25x18',
    ],
)
def test_spellings(text):
    if text.startswith("1. c3"):  # Halma's squares have the same names.
        text = f'[GameType "21"]\n{text}'
    assert moves_of(text) == EXCHANGE


def test_leading_zeros():
    assert moves_of("11-15 24-20 08-11") == ["11-15", "24-20", "8-11"]


@pytest.mark.parametrize(
    ("written", "result"),
    [("1-0", "B"), ("0-1", "W"), ("1/2-1/2", "draw"), ("2-0", "B"), ("0-2", "W"), ("1-1", "draw")],
)
def test_the_first_figure_of_a_result_is_black_s(written, result):
    device = Handheld(humans=2)
    device.load_record(f"1. 11-15 22-18 {written}")
    assert (len(device.moves), device.result) == (2, result)


@pytest.mark.parametrize(
    ("position", "text", "path"),
    [
        ("B:W8,16,24,29:B4", "4x27", "4x11x20x27"),
        ("B:W8,16,24,29:B4", "4x20x27", "4x11x20x27"),
        ("B:W6,7,14,15:B2", "2x11x18", "2x11x18"),
        ("B:W6,7,14,15:BK2", "2x9x18x11x2", "2x9x18x11x2"),
    ],
)
def test_a_capture_may_leave_out_the_landings_that_are_plain(position, text, path):
    assert moves_of(text, position) == [path]


@pytest.mark.parametrize(
    ("position", "text", "causes"),
    [
        ("B:W6,7,14,15:B2", "2x18", ("ambiguous", "2x9x18", "2x11x18")),
        ("B:W6,7,14,15:BK2", "2x2", ("ambiguous", "2x9x18x11x2", "2x11x18x9x2")),
        ("B:W26,27:B22", "22x31x24", ("crowning ends the move",)),
        ("B:W8,16,24,29:B4", "4x11", ("must go on from c3",)),
        ("B:W8,29:B4,1", "1-5", ("a1 must capture",)),
        ("B:W21-32:B1-12", "11-35", ("no 35",)),
    ],
)
def test_a_wrong_move_is_refused_by_name(position, text, causes):
    with pytest.raises(InputError) as error:
        moves_of(text, position)
    for cause in (text, *causes):
        assert cause in str(error.value)


def test_other_kinds_of_draughts_are_refused():
    with pytest.raises(InputError, match="GameType"):
        read_game('[GameType "20"]\n1. 32-28 19-23')


def test_a_record_may_go_on_past_a_repetition():
    assert len(moves_of("1-5 32-28 5-1 28-32 " * 3, "B:WK32:BK1")) == 12


@pytest.mark.skipif(not OTHERS_FILES.is_dir(), reason="needs other people's games, kept outside")
@pytest.mark.parametrize("name", ["pdn-oca.pdn", "pdn-beginner-problems.pdn"])
def test_every_game_of_other_people_s_files(name):
    file = RecordFile.read(OTHERS_FILES / name)
    games = list(map(read_record, file))
    assert len(games) == file.data.count(b"[Event ")
    for game in games:
        assert game.rules.name == "checkers"
        assert game.moves or game.can_move()
