"""Records that could be taken for something else are read as they are meant, or refused."""

import pytest

from emulator import Handheld, MalformedError
from emulator.records.reading import read_game
from emulator.records.writing import format_record
from firmware_sim.core.game import Cause

RUSSIAN = '[Result "1-0"] 1. c3-d4 f6-g5 2. b2-c3 g7-f6 1-0'
BEFORE_CASTLING = "1. e4 e5 2. Nf3 Nf6 3. Be2 Be7"


def seven_tags(result):
    names = ("Event", "Site", "Date", "Round", "White", "Black")
    return "".join(f'[{name} "?"]\n' for name in names) + f'[Result "{result}"]\n\n'


def movetext_of(game):
    return format_record(game).partition("\n\n")[2].strip()


@pytest.mark.parametrize(
    ("moves", "plies"),
    [
        (f"{BEFORE_CASTLING} 0-0", 6),
        (f"{BEFORE_CASTLING} 0–0 {{neither came back}}", 6),
        (f"{BEFORE_CASTLING} 4. 0-0", 7),
        (f"{BEFORE_CASTLING} 4. 0-0 0-0 0-0", 8),
        ("0-0", 0),
    ],
)
def test_a_double_forfeit_is_neither_castling_nor_reversi(moves, plies):
    game = read_game(seven_tags("0-0") + moves, preferred="reversi")
    for each in game, read_game(format_record(game)):
        assert (each.rules.name, each.ply) == ("chess", plies)
        assert (each.declared.cause, each.tags["Result"]) == (Cause.DOUBLE_FORFEIT, "0-0")
    assert format_record(game).endswith("*\n")  # Other programs would castle on a closing 0-0.


def test_without_its_tag_0_0_is_castling_and_still_no_game_of_reversi():
    assert read_game(f"{seven_tags('*')}{BEFORE_CASTLING} 0-0").ply == 7
    with pytest.raises(ValueError, match="'0-0'"):
        read_game(f"{seven_tags('*')}0-0")


@pytest.mark.parametrize(
    ("result", "winner"), [("+/-", "W"), ("-/+", "B"), ("+--", "W"), ("--+", "B"), ("-:+", "B")]
)
def test_a_win_by_forfeit_is_no_resignation(result, winner):
    game = read_game(seven_tags(result) + result)
    assert (game.outcome().winner, game.declared.cause, game.node.nags) == (winner, Cause.OTHER, ())
    assert read_game(format_record(game)).declared == game.declared


@pytest.mark.parametrize("moves", ["1. e4 e5", '[GameType "21"] 1. 11-15', "1. e1-d2"])
@pytest.mark.parametrize("result", ["1/2-0", "0-1/2", "½-0", "abandoned"])
@pytest.mark.parametrize("is_repeated", [True, False])
def test_any_other_result_is_kept_and_names_no_winner(moves, result, is_repeated):
    game = read_game(f'[Result "{result}"] {moves} {result * is_repeated}')
    saved = format_record(game)
    assert (game.outcome(), read_game(saved).tags["Result"], saved[-2]) == (None, result, "*")
    game.take_back()
    assert read_game(format_record(game)).moves == game.moves


def test_a_bye_with_few_tags_is_plain_pgn():
    assert read_game('[White "Anna"] [Result "1-0"] 1-0', preferred="halma").rules.name == "chess"


@pytest.mark.parametrize("preferred", [None, "checkers"])
@pytest.mark.parametrize("text", [RUSSIAN, "1. c3-d4 f6-e5 2. d4:f6 g7:e5 3. a3-b4 Ka1"])
def test_russian_draughts_is_refused(text, preferred):
    with pytest.raises(MalformedError, match=r"c3-d4 .* Russian draughts.*--game checkers"):
        read_game(text, preferred=preferred)


def test_checkers_in_letters_is_read_once_it_is_named():
    assert read_game(RUSSIAN, game="checkers").ply == 4


@pytest.mark.parametrize("game", [None, "checkers"])
@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("1. 32-28", "international"),
        ("1. 33-29 19-23 2. 35-30 20-25", "international"),
        ('[GameType "20"]', "international"),
        ('[GameType "20,W,10,10,N2,0"] 1. 32-28', "international"),
        (f'[GameType "25"] {RUSSIAN}', "Russian"),
    ],
)
def test_other_kinds_of_draughts_are_refused_by_name(text, kind, game):
    with pytest.raises(MalformedError, match=f"this is {kind} draughts"):
        read_game(text, game=game)


@pytest.mark.parametrize(
    ("termination", "cause"),
    [
        ("TimeLord77 won by resignation", Cause.RESIGNATION),
        ("time-lord won by resignation", Cause.RESIGNATION),
        ("Red Flag resigned", Cause.RESIGNATION),
        ("NeverResign won on time", Cause.TIME),
        ("NormalGuy won - game abandoned", Cause.OTHER),
        ("Time forfeit", Cause.TIME),
        ("Zeitüberschreitung", Cause.TIME),
    ],
)
def test_a_name_in_the_termination_is_no_cause(termination, cause):
    game = read_game(f'[Black "Red Flag"] [Termination "{termination}"] 1. e4 e5 1-0')
    assert game.declared.cause is cause


def test_comments_keep_their_order_and_paragraphs():
    game = read_game("1. d4 d5 {solid} (1... f5) {Now a pawn\r\n\r\nis offered:} 2. c4")
    assert movetext_of(game) == "1. d4 d5 {solid} (1... f5) {Now a pawn\n\nis offered:} 2. c4 *"


@pytest.mark.parametrize(
    ("variation", "written"),
    [("1... -- 2. e4", "1... -- 2. e4"), ("1... f5 2. e4 1-0", "1... f5 2. e4 {1-0}")],
)
def test_a_variation_with_a_null_move_or_a_result_stays_one(variation, written):
    game = read_game(f"1. d4 d5 ({variation}) 2. c4 *")
    assert movetext_of(game) == f"1. d4 d5 ({written}) 2. c4 *"
    assert len(game.nodes[2].variations) == 1


@pytest.mark.parametrize("null", ["--", "Z0", "0000"])
def test_a_null_move(null):
    game = read_game(f"1. d4 d5 2. c4 {null} {{threat}} 3. cxd5")
    assert [node.is_null for node in game.nodes[3:]] == [False, True, False]
    assert game.nodes[4].comments == ("threat",)


def test_a_dead_castling_right_is_dropped():
    game = read_game('[FEN "r4rk1/5ppp/8/8/8/8/5PPP/4K2R w Kq - 0 1"] 1. O-O')
    assert '[FEN "r4rk1/5ppp/8/8/8/8/5PPP/4K2R w K - 0 1"]' in format_record(game)


@pytest.mark.parametrize("moves", ["e1h1 e8a8", "Ke1-h1 Ke8xa8", "e1 h1 e8 a8"])
def test_castling_onto_the_rook(moves):
    game = read_game(f'[FEN "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"] {moves}')
    assert movetext_of(game) == "1. O-O O-O-O *"


def test_only_a_king_castles_onto_its_own_rook():
    device = Handheld(humans=2, position="7k/8/8/8/8/8/1K6/4Q2r w - - 0 1")
    device.play("e1h1")
    assert device.moves == ["e1h1"]
    with pytest.raises(ValueError, match="castl"):
        read_game('[FEN "4k3/8/8/8/8/8/8/4K2R w - - 0 1"] e1h1')


@pytest.mark.parametrize("between", [" ", "\n"])
@pytest.mark.parametrize("name", ["Annotator", "Event"])
def test_a_tag_may_stand_twice_in_one_header(name, between):
    game = read_game(f'[{name} "a"]{between}[{name} "b"]\n\n1. e4 e5 *')
    assert (game.rules.name, game.tags) == ("chess", {name: "a, b"})


def test_two_values_that_would_change_the_game_are_refused():
    assert read_game('[Result "1-0"]\n[Result "1-0"]\n1. e4').declared
    with pytest.raises(MalformedError, match="line 2: Result: the tag stands twice"):
        read_game('[Result "1-0"]\n[Result "0-1"]\n1. e4')


def test_a_comment_in_square_brackets_may_begin_with_a_tag_s_name():
    game = read_game('[White "A"] 1. e4 [White is better] e5')
    assert (game.ply, game.nodes[1].comments) == (2, ("[White is better]",))
