import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emulator import IllegalMoveError, MalformedError
from emulator.records.reading import SeveralGamesError, read_game
from emulator.records.writing import format_record
from firmware_sim.games.halma.variants import VARIANTS
from tests.support import (
    CHAIN_CAN_GO_ON,
    START,
    WHITE_WINS_IN_ONE,
    Handheld,
    buzzes,
    choose,
    humans,
    random_game,
)

CLEAN = "1. e1-d2 a8-c6 2. g1-e3-c1"
MOVES = ["e1-d2", "a8-c6", "g1-e3-c1"]


def moves_of(text, pick=None):
    return [str(move) for move in read_game(text, pick).moves]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.upper(),
        "e1-d2 a8-c6 g1-e3-c1",
        "1.e1d2 a8c6 2.g1e3c1 *",
        "1) e1-d2 a8-c6\n2) g1-e3-c1",
        "1 e1-d2 a8-c6\n2 g1-e3-c1",
        "1. e1-d2 1... a8-c6 2. g1-e3-c1",
        "1. e1-d2 1… a8-c6 2. g1xe3xc1.",
        "1. e1-d2\n2. a8-c6\n3. g1-e3-c1",
        "e1-d2, a8-c6,g1-c1",
        "- e1-d2\n- a8-c6\n• g1-e3-c1",
        "1.\u00a0e1–d2\u00a0a8—c6 2.\u202fg1\u2011e3\u2212c1",
        "e1 - d2, a8 – c6, g1 -> e3 → c1",
        "1.\te1-d2\ta8-c6\u200b\n\n\n2.\tg1-e3-c1\n\n",
        "\ufeff1. e1-d2 a8-c6\r\n2. g1-e3-c1\r\n",
        "1. e1-d2 a8-c6\r2. g1-e3-c1\r",
        "1. e1-d2!? $1 {a8-a1 (no)} a8-c6?? (1... a5-a4 (1... x) {)}) 2. g1-e3-c1! +-",
        "% escaped e1-d1\n1. e1-d2 ; or e1-d1\na8-c6 # a8-c8\n2. g1-e3-c1",
        *(
            f"{title}\n{CLEAN}"
            for title in (
                *("1 May 2026", "1. Partie Anna - Ben", "U12 cup", "Game 1 [friendly]", "2026"),
                *("U12-Meisterschaft", "B2-Jugend", "Table A1", "25.12.2026 14:30", "3-1"),
                *("U8", "v2", "Q3 2026"),
            )
        ),
        "e1 d2\na8 c6\ng1 e3 c1",
        "E1 D2 A8 C6 G1 E3 C1 C1",
        "Move,White,Black\n1,e1-d2,a8-c6\n2,g1-e3-c1,",
        '"e1-d2","a8-c6","g1-e3-c1"',
        '[White "Anna"]\n1. e1/d2 a8/c6 2. g1/e3/c1',
        "e1-d2/a8-c6/g1-e3-c1",
        "e1=>d2 a8=>c6 g1=>e3=>c1",
        "1. e1-d2 [good move] a8-c6\n[so is this]\n2. g1-e3-c1",
        "1. e1-d2 ; 0.5\na8-c6 ; -> d4\n2. g1-e3-c1 [5 min]",
        f'1234\n[White "Anna"]\n2-0\n{CLEAN}',
        f'[White "Anna"]\n** Final **\n{CLEAN}',
        f"1-0\n{CLEAN}",
        f"{CLEAN}\nWhite resigns",
        f"{CLEAN}\nA lovely game!",
        "1. e1-d2 ; e1-d1 was better\na8-c6 2. g1-e3-c1",
        f"Sunday's game\n{CLEAN}",
        f"Anna - Ben (M800 level 3), 25.12.2026, round 2\n=====\n\n{CLEAN}",
        f"2026-12-25 Halma 8x8: Anna vs. Ben 1-0\n{CLEAN}",
        f'Game 1\n[Variant "halma"]\n{CLEAN} *\nThe end',
        f'[variant “Halma”] [WHITE Anna]\n[Black "Ben "Ace" B"]\n[fen "{START}"]\n{CLEAN}',
    ],
)
def test_ordinary_spellings_give_the_same_game(text):
    assert moves_of(text) == MOVES


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1. e1-d2\n\na8-a1", "line 3: 'a8-a1': neither a step nor a jump leads to a1"),
        ("e1-d2 e1-d1", "'e1-d1': there is no stone on e1"),
        ("a8-c6", "'a8-c6': the stone on a8 is not yours"),
        ("e1-f1", "f1 is occupied"),
        ("e1-d2-d3", "cannot go on from d2"),
        ("g1-e3-g1", "cannot go on from e3"),
        ("e1-d9", "D9 is not a square"),
        ("e1, 2. d2", "'e1': the move cannot end on e1"),
        ("e1-d2 pass", "only a side with no legal move may pass"),
        ("e1-d1 a5-a4 d1-e1 a4-a3", "'a4-a3': the game is already over"),
        ("1. el-dz\na8-c6", "line 1: 'el-dz': not a move"),
        ("el-d2\ne1-d2", "line 1: 'el-d2': not a move"),
        ("e1-dd2\ne1-d2", "line 1: 'e1-dd2': not a move"),
        ("e1d\ne1-d2", "line 1: 'e1d'"),
        ("e1-d2 a8-c6\ng1-e3-c", "line 2: 'g1-e3-c': not a move"),
        ("e1-d2 a8-c6\ng1-e3-", "line 2: 'g1-e3-': not a move"),
        ("e1-d2 a8-c6 2. 71-53", "'71-53': not a move"),
        ("e1-d2\noops\na8-c6", "line 2: 'oops': not a move"),
        ("e1-d2; a8-c6; g1-e3", "line 1: ';' starts a comment"),
        ("1. e1-d2 a8-c6; 2. g1-e3-c b7-d5! {nice} 1:0", "line 1: ';' starts a comment"),
        ("e1-d2 a8-c6 {solid\ng1-e3 b7-d5 {good}", "line 1: '{' is never closed"),
        ("Moves: e1 d2, a8 c6\n2. g1-e3", "line 1: 'Moves:'"),
        ("1. e1-d2 a8-c6\n3. f1-e2", "line 2: '3.': the move numbers skip"),
        ('[Result "1-0"] e1-d2 0-1', "result after the moves differs"),
        ("e1-d2 {oops\na8-c6", "line 1: '{' is never closed"),
        ("e1-d2\n(oops a8-c6", r"line 2: '\(' is never closed"),
        ('[White "Anna"\ne1-d2', r"line 1: '\[' is never closed"),
        ('\n[Variant "backgammon"]', "line 2: Variant: unknown game 'backgammon'"),
        ('[FEN "8/8 w 1"]', "line 1: FEN: the position has 2 ranks"),
        ('[White "Anna"]\nW:e1-d2 B:a8-c6', "line 2: 'W:e1-d2': not a move"),
        ('[White "Anna"]\n[e1-d2, a8-c6]', r"line 2: '\[' starts a comment, which would hide"),
        ('[White "Anna"]\n1. e1~d2 a8~c6', "line 2: 'e1'"),
        ('[White "Anna"]\nWhite goes to d2\nBlack goes to c6', "line 2: 'White': not a move"),
        ('[White "Anna"]\n5192 1836', "line 2: .*no column 9"),
        ("e1-d2 a8-c6\nthen to e3", "line 2: 'then': not a move"),
        ("", "no game"),
        ("Dear diary", "no game"),
    ],
)
def test_a_fault_is_never_skipped(text, message):
    device = humans("G1", "E3")
    before = device.save_state()
    with pytest.raises((MalformedError, IllegalMoveError), match=message):
        device.load_record(text)
    assert device.save_state() == before


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("{" + "x" * 50_000_001, "50 MB"),
        ("e1-d1 " * 250_001, "250,000 moves"),
        ("e1-d1 " + "(" * 101 + ")" * 101, "limit of 100"),
    ],
    ids=["size", "moves", "nesting"],
)
def test_limits(text, limit):
    with pytest.raises(MalformedError, match=limit):
        read_game(text)


@pytest.mark.parametrize(
    "text",
    [
        f'[Event "a"]\n1. e1-d1 *\n\n[Event "b"]\n{CLEAN}',
        f'[Event "a"]\n1. e1-d1\n[Event "b"]\n{CLEAN}',
        f'[Event "a"]\n\n[Event "b"]\n{CLEAN}',
        f"Game 1\n1. e1-d1 1-0\n\nGame 2\n{CLEAN}",
        f"Game 1\n1. e1-d1 a5-a4\n\nGame 2\n{CLEAN}",
        f"1. e1-d1 a5-a4\n\n{CLEAN}",
        f"1. e1-d1 a5-a4 1-0 {CLEAN}",
        f"e1-d1 a5-a4 0-1\n{' '.join(MOVES)}",
    ],
)
def test_several_games_are_announced_and_one_can_be_picked(text):
    with pytest.raises(SeveralGamesError, match="2 games"):
        read_game(text)
    assert moves_of(text, pick=1) in ([], ["e1-d1"], ["e1-d1", "a5-a4"])
    assert moves_of(text, pick=2) == MOVES
    with pytest.raises(MalformedError, match="no game 3"):
        read_game(text, pick=3)


@pytest.mark.parametrize(
    "text",
    [
        f"1. e1-d1 a5-a4\n[Place Berlin]\n{CLEAN}",
        f"1. e1-d1 * [Place Berlin] {CLEAN}",
        f"e1-d1 a5-a4\n\n[Place Berlin]\n{' '.join(MOVES)}",
        f"[Place Bonn] e1-d1\n[Place Berlin] {' '.join(MOVES)}",
    ],
)
def test_a_tag_without_quotes_can_head_the_next_game(text):
    assert (moves_of(text, pick=2), read_game(text, 2).tags) == (MOVES, {"Place": "Berlin"})


def test_a_loaded_game_waits_steps_and_goes_on():
    device = Handheld(level=1, seed=1)
    device.load_record(CLEAN)
    end = humans(*CHAIN_CAN_GO_ON, "C1").position
    assert (device.position, device.view.scene.hourglass) == (end, False)
    device.press(*["DOWN", "E"] * 3)
    assert device.position == START
    device.press(*["UP", "E"] * 3)
    assert device.position == end
    assert not buzzes(device, "A5", "A4")
    assert device.view.scene.hourglass


def test_the_shape_of_a_record():
    header, moves = humans(*CHAIN_CAN_GO_ON, "C1", humans=2).save_record().split("\n\n")
    assert moves == f"{CLEAN} *\n"
    assert header.splitlines()[1:] == [
        '[White "Human"]',
        '[Black "Human"]',
        '[Result "*"]',
        '[Variant "halma"]',
    ]


def test_results_set_up_positions_and_moves_taken_back_are_written():
    device = humans("B5", "A5", position=WHITE_WINS_IN_ONE)
    assert (
        f'[FEN "{WHITE_WINS_IN_ONE}"]\n[Variant "halma"]\n\n30. b5-a5 1-0' in device.save_record()
    )
    device.press("DOWN", "E")
    assert device.save_record().endswith('[TakenBack "b5-a5"]\n[Variant "halma"]\n\n*\n')
    device.load_record(device.save_record())
    assert device.position == WHITE_WINS_IN_ONE
    device.press("UP", "E")
    assert device.result == "W"


@pytest.mark.parametrize("game", ["halma", "star3"])
def test_a_resignation_survives(game):
    device, other = humans(game=game), Handheld()
    choose(device, "Resign")
    other.load_record(device.save_record())
    assert other.result == device.result is not None


def test_without_a_position_the_first_move_tells_who_began():
    assert read_game('[Variant "classic2"] e16-f16 l1-k1').positions[0].turn == "B"


@settings(max_examples=60)
@given(
    name=st.sampled_from(list(VARIANTS)),
    plies=st.integers(0, 40),
    seed=st.integers(0, 99),
    unblocking=st.booleans(),
    white=st.text(st.sampled_from('"\\[]{}();#%\n\r\u2028 n“é1-0') | st.characters(codec="utf-8")),
)
def test_saving_and_loading_changes_nothing(name, plies, seed, unblocking, white):
    game = random_game(name, plies, seed)
    game.rules, game.tags = game.rules.with_switches({"unblocking": unblocking}), {"White": white}
    for _ in range(seed % 3):
        game.take_back()
    text = format_record(game)
    loaded = read_game(text)
    assert (loaded.positions, loaded.moves, loaded.ply) == (game.positions, game.moves, game.ply)
    assert (loaded.tags["White"], format_record(loaded)) == (white, text)


@settings(max_examples=400)
@given(st.lists(st.sampled_from([*'[]{}()";#\\\n -*x', "e1", "d2", "1.", "1-0", "FEN", "pass"])))
def test_any_text_is_read_or_refused(pieces):
    try:
        game = read_game("".join(pieces))
    except (MalformedError, IllegalMoveError):
        return
    assert read_game(format_record(game)).moves == game.moves
