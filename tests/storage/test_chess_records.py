import io
import subprocess

import chess.pgn
import pytest

from emulator import IllegalMoveError, MalformedError
from emulator.records.reading import SeveralGamesError, read_game
from tests.support import Handheld, humans, require

ITALIAN = "e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 e1g1 d8e7 f3e5 c6e5"
PROMOTION = '[FEN "3r4/4P3/8/8/k7/8/7P/K7 w - - 0 1"]\n'
SEVEN = "".join(f'[{tag} "?"]\n' for tag in ("Event", "Site", "Date", "Round", "White", "Black"))
SEVEN += '[Result "*"]\n'
ANNOTATED = """[White "Bjørn \\"B\\" Müller"]
{Before} 1. e4! {best by test} (1. d4 d5 (1... Sf6 $14 {Indian} 2. c4) 2. c4) e5?! ; rest of line
2. ♘f3 +- (2. Ke3 is no move) Nc6 {%of [%clk 0:01:00]} 1-0"""


def loaded(text):
    device = Handheld(humans=2)
    device.load_record(text)
    return device


@pytest.mark.parametrize(
    "text",
    [
        "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O Qe7 5. Nxe5 Nxe5",
        "1.e4 e5 2.♘f3 ♞c6 3.♗c4 ♝c5 4.O–O ♛e7 5.♘×e5 ♞xe5",
        "1. e4 e5 2. Sf3 Sc6 3. Lc4 Lc5 4. 0-0 De7 5. S:e5 Se5:",
        "1. e4 e5 2. nf3 nc6 3. bc4 bc5 4. o-o qe7 5. nxe5 nxe5",
        "1. E4 E5 2. NF3 NC6 3. BC4 BC5 4. O-O QE7 5. NXE5 NXE5",
        "1. e2-e4 e7-e5 2. Ng1-f3 Nb8-c6 3. Bf1-c4 Bf8-c5 4. 0-0+ Qd8-e7 5. Nf3xe5 Nc6xe5",
        ITALIAN,
        "e2 e4 e7 e5 g1 f3 b8 c6 f1 c4 f8 c5 e1 g1 d8 e7 f3 e5 c6 e5",
        '[White "A"]\n\n\n1. e4 e5 2. Nf3 Nc6\n\n3. Bc4 Bc5 4.\nO-O Qe7 5. Nfxe5 Nxe5 *',
        "Anna - Ben, Berlin 2026\n1. e4 1... e5 2. Nf3 Nc6 3. Bc4 Bc5 4. OO Qe7 5. Ne5 Ne5",
        *(f'[Variant "{name}"] {ITALIAN}' for name in ("Standard", "From Position", "chess")),
    ],
)
def test_moves_as_people_type_them(text):
    assert " ".join(loaded(text).moves) == ITALIAN


@pytest.mark.parametrize(
    ("text", "last"),
    [
        *((f"1. e4 e5 2. d3 Bb4+ 3. Nc3 d6 4. {move}", "g1e2") for move in ("Nge2", "Ne2")),
        *((f"1. e4 a6 2. e5 d5 3. exd6{mark}", "e5d6") for mark in ("", " e.p.", "ep")),
        *((f"{PROMOTION}1. {move}", "e7e8q") for move in ("e8=Q+", "e8D", "e8(Q)", "e7e8q")),
        (f"{PROMOTION}1. exd8=♘", "e7d8n"),
        ('[FEN "r3k3/8/8/8/8/8/8/3K4 b q - 0 1"] 1... 0-0-0+', "e8c8"),
        ('[FEN "4k3/8/8/8/8/2n5/1P1B4/4K3 w - - 0 1"] bxc3', "b2c3"),
        ('[FEN "4k3/8/8/8/8/2n5/1P1B4/4K3 w - - 0 1"] Bxc3', "d2c3"),
        ('[FEN "4k3/8/8/8/1B6/8/3B4/4K3 w - - 0 1"] B2c3', "d2c3"),
    ],
)
def test_moves_that_need_care(text, last):
    assert loaded(text).moves[-1] == last


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1. e4 e5\n2. Nf9 *", "line 2: 'Nf9': not a move"),
        ("1. e4 e5 2. Ke4 Ke5 1/2-1/2", "line 1: 'Ke4': e4 is occupied"),
        ("1. e4 e5 2. Nf4", "'Nf4': no such piece can move to f4"),
        ("1. e4 e5 2. O-O", "'O-O'"),
        ("1. e4 f5 2. Qh5+ -- 3. d4", "'--': only a side with no legal move may pass"),
        ("1. d4 d5 2. Nf3 Nf6 3. Nd2", "ambiguous: it could be Nbd2, Nfd2"),
        ("1. e4 e5 2. d3 Nc6 3. dxg4", "'dxg4'"),
        ("1. d4 e6 2. nc3 bb4 3. bd2 bxc3 4. bxc3", "ambiguous: it could be Bxc3, bxc3"),
        ("1. f3 e5 2. g4 Qh4# 3. a3", "'a3': the game is already over"),
        (f"{PROMOTION}1. e8", "ambiguous"),
        (f"{PROMOTION}1. e8=K", "nothing can be promoted so"),
        ('[FEN "8/8/8/8/8/8/8/4K2R w - - 0 1"]', "line 1: FEN: .*king"),
        ('[Variant "Chess960"]\n1. e4', "line 1: Variant: unknown game 'Chess960'"),
        ('[GameType "99"]\n1. 32-28', "line 1: GameType: unknown game '99'"),
        ('[White "A"]\nWhite: e4\nBlack: e5', "line 2: 'White:': not a move"),
    ],
)
def test_a_fault_is_named(text, message):
    with pytest.raises((MalformedError, IllegalMoveError), match=message):
        read_game(text)


def test_games_need_no_empty_line_between_them():
    text = '[White "A"]\n1. e4 e5 *\n[White "B"]\n1. d4 d5 *'
    with pytest.raises(SeveralGamesError, match="2 games"):
        read_game(text)
    assert read_game(text, pick=2).tags == {"White": "B"}


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("1. e4 e5 ½-½", "draw"),
        ("1. e4 e5 2. Qh5 Black resigns", "W"),
        ("1. f3 e5 2. g4 Qh4# 1-0", "B"),
        (
            '[FEN "4k3/2p5/8/KP5r/8/8/8/7N b - - 0 1"] c5 Ng3 Kd8 Nh1 Ke8 Ng3 Kd8 Nh1 Ke8',
            "draw",
        ),
        ('[FEN "4k3/8/8/8/8/8/8/4K2R w K - 0 1"] Rh2 Kd8 Rh1 Ke8 Rh2 Kd8 Rh1 Ke8', None),
        ("Nf3 Nf6 Ng1 Ng8 " * 2 + "e4", None),
        ("Nf3 Nf6 Ng1 Ng8 " * 2 + "0-1", "B"),
        (f'[Result "1-0"]{PROMOTION}1-0', None),
    ],
)
def test_results(text, result):
    assert loaded(text).result == loaded(loaded(text).save_record()).result == result


@pytest.mark.parametrize(
    ("termination", "reason"),
    [("Normal", "resigned"), ("Ann won on time", "out of time"), ("Abandoned", "record says")],
)
def test_termination_gives_the_reason_and_stays_as_it_is(termination, reason):
    device = loaded(f'[Termination "{termination}"] 1. e4 e5 1-0')
    assert reason in device.view.outcome.reason.english
    assert f'[Termination "{termination}"]' in device.save_record()


@pytest.mark.parametrize(
    ("text", "game"),
    [
        (f"{SEVEN}*", "chess"),
        (f"{SEVEN}1. c4 *", "chess"),
        (f"{SEVEN}1. g2-g4 *", "halma"),
        ('[White "A"] *', "chess"),
        ("1. d4 c5", "chess"),
        ('[FEN "1/3/5/7 w 1"] 1. d4 c5', "nim"),
    ],
)
def test_which_game_a_record_belongs_to(text, game):
    assert read_game(text).rules.name == game


def test_notes_are_written_in_export_format():
    header, moves = loaded(ANNOTATED).save_record().split("\n\n")
    names = [line[1:].split()[0] for line in header.splitlines()]
    assert names == ["Event", "Site", "Date", "Round", "White", "Black", "Result"]
    assert " ".join(moves.split()) == (
        "{Before} 1. e4 $1 {best by test} (1. d4 d5 (1... Nf6 $14 {Indian} 2. c4) 2. c4) "
        "1... e5 $6 {rest of line} 2. Nf3 $18 {(2. Ke3 is no move)} "
        "2... Nc6 {%of [%clk 0:01:00]} 1-0"
    )


def written_records():
    set_up = humans("E7", "E8", "E", position=PROMOTION.split('"')[1])
    stepped_back = loaded(ANNOTATED)
    stepped_back.undo()
    devices = loaded(ANNOTATED), loaded(ITALIAN), set_up, stepped_back, humans(game="chess")
    return [(device.save_record(), device.position) for device in devices]


def test_python_chess_reads_what_we_write():
    for record, position in written_records():
        game = chess.pgn.read_game(io.StringIO(record))
        assert (game.errors, game.end().board().fen()) == ([], position)
        assert ("FEN" in game.headers) == (game.headers.get("SetUp") == "1")


def test_pgn_extract_reads_what_we_write():
    require("pgn-extract")
    records = [record for record, _ in written_records()]
    done = subprocess.run(
        ["pgn-extract", "--quiet", "-s"], input="\n".join(records).encode(), capture_output=True
    )
    assert (done.stderr, done.stdout.count(b"[Event ")) == (b"", len(records))


@pytest.mark.parametrize(("typed", "meant"), [("2. \u212ae2", "2. Ke2"), ("2. \u017ff3", "2. sf3")])
def test_letters_that_patterns_take_for_ours_are_read_as_ours(typed, meant):
    assert read_game(f"1. e4 e5 {typed}").moves == read_game(f"1. e4 e5 {meant}").moves


def test_no_pawn_becomes_a_kelvin_sign():
    with pytest.raises(IllegalMoveError):
        read_game('[FEN "8/4P1k1/8/8/8/8/8/4K3 w - - 0 9"] 9. e8\u212a')
