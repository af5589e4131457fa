"""Each kind of reason, from lines that are written down here, so that no engine is needed."""

import math
import re
from dataclasses import replace

import pytest

from emulator.device.glyphs import FONT
from emulator.engine_host.uci_moves import parse_move
from emulator.locale import LANGUAGES
from firmware_sim.core.texts import LINE_LENGTH, Text
from firmware_sim.games import rules_named
from firmware_sim.search.interface import WIN_SCORE
from firmware_sim.teaching.explainer import explainer_for
from firmware_sim.teaching.findings import Comparison, ScoredLine
from firmware_sim.teaching.grades import Curve, Grade, accuracy
from tests.support import ROOT


def line(rules, position, text):
    """Moves as in UCI, and last the score. "#3" wins and "#-2" loses after so many plies."""
    *words, score = text.split()
    moves = []
    for word in words:
        moves.append(parse_move(rules, position, word))
        position = rules.play(position, moves[-1])
    plies = int(score.lstrip("#"))
    forced = (WIN_SCORE - abs(plies)) * (1 if plies > 0 else -1)
    return ScoredLine(tuple(moves), forced if score.startswith("#") else plies)


def assess(game, position, played, best):
    rules = rules_named(game)
    before = rules.notation.parse_position(position)
    case = Comparison(rules, before, line(rules, before, played), line(rules, before, best))
    return explainer_for(rules).assess(case)


def cases(table):
    """Paragraphs of: the game and position; the line played; the best line; word and sentence."""
    rows = [each.strip().splitlines() for each in table.split("\n\n")]
    return [
        pytest.param(*first.split(" ", 1), played, best, *last.split(": ", 1), id=last)
        for first, played, best, last in rows
    ]


# ruff: noqa: E501 (a sentence stays on one line)
REASONS = """
chess r3k3/7p/8/3N4/8/8/7P/4K3 b - - 0 30
h7h6 d5c7 e8d7 c7a8 d7c6 h2h4 -300
e8d7 200
fork: h6 allows Nc7+, which forks the king and the rook on a8.

chess 3qk3/7p/8/8/8/8/3P3P/3K3R b - - 0 30
d8e7 h1e1 e7e1 d1e1 h7h5 -300
e8f8 100
pin: Qe7 allows Re1, which wins the queen on e7: it is pinned to the king.

chess 7R/4k3/8/5K2/8/8/8/3r4 b - - 21 71
e7d6 h8d8 d6c6 d8d1 c6c5 -900
e7f7 0
skewer: Kd6 allows Rd8+, which chases the king away and wins the rook on d1 behind it.

chess 4k3/7p/8/3q4/8/8/4B2P/4R1K1 b - - 0 30
h7h6 e2f3 e8d7 f3d5 d7d6 -900
e8d7 100
discovered-attack: h6 allows Bf3+, after which the rook on e1 attacks the king: a discovered attack.

chess r3k3/ppp5/8/8/8/4B3/7P/4K3 w - - 0 30
e3a7 a8a7 e1d2 -700
e1d2 -400
hangs-piece: Bxa7 gives the bishop for the pawn: the rook on a8 takes back.

chess 2k5/B1p4p/1p6/8/8/8/7P/4K3 b - - 0 30
h7h6 e1d2 0
c8b7 e1d2 b7a7 d2d3 500
misses-trapped-piece: h6 misses Kb7, which traps the bishop on a7.

chess 4k3/7p/8/3r4/4P3/8/7P/Q3K3 w - - 0 30
h2h3 d5d7 900
e4d5 e8d7 1400
misses-free-piece: h3 misses exd5, which wins the rook on d5.

chess 7k/8/5K2/8/8/8/8/6Q1 w - - 0 60
g1g6 0
g1g7 #1
stalemate: Qg6 is stalemate: Black is not in check and cannot move, so it is a draw.

halma W1W5/8/1BBW4/1BBBBW2/3WBWWB/2BWWW2/5B2/8 w 19
c8d8 b6b4d2 12
f4d2b4 c6c4e2g2 94
misses-chain: c8-d8 misses a longer chain: f4-d2-b4 gets further.

halma 2BB4/B7/1BWB4/BB2BB2/2B2W2/6W1/4WWW1/4WWWW w 6
e1d2 a7c5c3e1 -138
c6c5 d8d7 -59
ladder-for-rival: e1-d2 builds a ladder for Black, who can now jump a7-c5-c3-e1.

halma 8/2WB4/2WB4/1WW1BB2/1BBB1WB1/3WBB2/3W1WW1/6W1 w 13
g2e4e6c8 f3f1h1 -149
g1g3e1c3a5 e5c3e1 -84
breaks-ladder: g2-e4-e6-c8 breaks White's own ladder: g1-g3-e1-c3-a5 needed the stone on g2.

halma 8/1BBB4/W2B4/4WW2/1BBB1WB1/2BWW3/4BWW1/5W1W w 11
f5d5 b7c6 -118
h1f3 c4e4 -29
stone-left-behind: f5-d5 leaves the stone on h1 behind, which has the longest way to go.

halma 8/1W6/8/1W6/1W6/1WW1BBBW/W3BBBB/WWW2BBB w 20
b4b6 -100
b4b6b8 100
goal-filled-early: b4-b6 fills b6 too early: the stone could go on to b8.

halma 8/1B6/W1BBBW2/3WBWB1/2BB1WW1/4BWW1/4WW2/5B2 w 13
f6e7 c6e4g2 -225
e2e4 c4d3 -124
misses-block: f6-e7 leaves Black the chain c6-e4-g2, which e2-e4 would have stopped.

halma 1W6/2BB4/1B2B3/1BBBWWB1/2B1BWW1/3WW1W1/5WW1/8 w 13
b8a8 c7d6 -55
g2f3 c7d6 17
no-progress: b8-a8 moves a stone that is in the goal already, while 9 are still outside.

halma 1WWW4/1WW5/W7/W1W5/4W2B/3BBWBB/5BBB/4B2B b 28
e3g1 c5b6 337
d3e2 f3d5 e2f1 #5
misses-win: e3-g1 misses a forced win in 3 moves, beginning with d3-e2.

checkers B:W17,19,21,23,24,25,26,28,29,30,31,32:B1,2,3,4,5,6,8,9,10,12,14,16
c1d2 c5d4 e3c5 g5e3c1 e1d2 b6d4 -181
b4a5 b8c7 -3
shot: c1-d2 allows the shot c5-d4 e3xc5 g5xe3xc1, which gives 1 and takes 2.

checkers B:W14,19,21,23,27,30,32:B4,5,6,7,8,12,16
h2g3 f4h2 d2e3 -134
f2g3 c5d4 g3e5 d6f4 -31
hangs-piece: h2-g3 gives a piece away to f4xh2.

reversi 2W5/2W2B2/WWWB1B2/1WWBBBB1/1WBBWBB1/WWBWWBW1/1BBBBB2/2BB4 b 16
a2 a1 b7 h6 -4586
h4 e7 a5 a4 -3382
gives-corner: a2 lets White take the corner a1, where a disc is never turned.

reversi 8/3WB3/3BBB2/2WBBWW1/1WWWWW2/3BB3/4B3/8 b 8
c3 c6 -413
f3 d2 900
mobility: c3 gives White 11 moves to choose from, and the best move 8.

four 4455
g1 g2 0
c1 b1 f1 #3
misses-double-threat: g1 misses c1, with two threats at once: on b1 and on f1.

four 41424
g1 d4 #-2
d4 0
threat-ignored: g1 ignores White's threat to make four on d4.

four 7/7/7/7/WWW4/BWB2BB b 4
d1 d2 #-2
g2 0
under-threat: d1 plays right under d2, where White now makes four.

fox 8/2W1W1W1/1W3B2/8/8/8/8/8 w 6
b6a5 f6e5 #-12
c7d6 f6e5 #33
gap: b6-a5 breaks the line of geese: after f6-e5 they cannot keep it closed, and with best play the fox gets past them on a7.

northcote B2B4/1B6/2B5/1W1W4/8/2W5/W7/8 w 1
a2a4 a8a6 #-40
a2a6 a8a7 #19
nim-sum: a2-a4 leaves gaps of 2+1, 1, 2, 2, where one 2 has no partner: the winner leaves parts that all pair off.

nim-misere 1/1/4 w 1
c1 a1 b1 #-3
c2 #4
single-stones: c1 gives the win away: when the last stone loses, the winner leaves an odd number of single stones and no larger pile.

chess r3k2r/pp3p2/2q1pbpp/2p5/8/1P6/P1PP1PPP/R2QK2R w KQkq - 0 18
d1f3 c6f3 g2f3 f6a1 c2c3 b7b5 h2h4 -792
e1g1 e8g8 h2h3 a8d8 d2d3 f6g7 d1g4 -413
material: Qf3 allows Qxf3 gxf3 Bxa1, which wins the rook on a1.

chess r2r4/5k2/2p1p2p/p1p2p2/P1P2P2/1P4R1/3P1b1P/7K w - - 4 29
g3h3 d8g8 h3g3 f2g3 h2g3 g8g3 h1h2 -1286
g3g2 f2d4 h2h4 a8b8 h4h5 b8b3 h1h2 -877
material: Rh3 allows Rg8, which threatens mate on g1 and so wins material.

chess r2qk2r/p4ppp/2p2n2/b2p4/6b1/2PB4/PP3PPP/RNB1QRK1 b kq - 4 12
e8d7 h2h3 h8e8 e1d2 g4h5 d2c2 h5g6 -44
g4e6 c1f4 e8g8 b1d2 f6h5 f4g3 f8e8 23
loses-ground: Kd7 gives up the right to castle, and Black's winning chance falls from N% to N%.

chess r2qk2r/pp3pb1/2bPp1pp/2p5/6n1/1PN2N2/PBPP1PPP/R2QK2R b KQkq - 0 12
d8d6 c3b5 c6b5 b2g7 h8g8 a2a4 b5c6 -22
e8g8 h2h3 g4f6 e1g1 d8d6 f1e1 f8d8 56
loses-ground: Qxd6 allows Nb5, which attacks the queen on d6, and Black's winning chance falls from N% to N%.

chess rn1qkb1r/pp1b1p1p/3ppnp1/1Bp3N1/4P3/2N5/PPPP1PPP/R1BQK2R w KQkq - 2 7
b2b3 d7b5 c3b5 a7a6 b5c3 f8g7 d1e2 -78
b5d7 b8d7 e1g1 f8g7 d2d3 e8g8 f2f4 -20
loses-ground: b3 allows Bxb5, which exchanges the bishop on b5, and White's winning chance falls from N% to N%.

chess r1bqkb1r/pppppppp/n7/1B4N1/4P1Q1/P7/1PPP1PPP/RNB1K2R b KQkq - 0 6
g7g6 g4f3 f7f6 g5e6 c7c6 e6d8 c6b5 -666
c7c6 b5a6 b7a6 g4e2 e7e6 d2d4 f8e7 -383
trapped-piece: g6 allows Qf3 f6 Ne6, which traps the queen on d8.

chess rnb1k1nr/pp1p1ppp/8/1q1p4/1P6/4P3/P2Q1PPP/2R1KB1R b Kkq - 0 13
b5b6 c1c8 e8e7 f1d3 f7f6 e1g1 b6e6 -84
b5c6 b4b5 c6c1 d2c1 g8e7 c1a3 d7d6 72
hangs-piece: Qb6 leaves the bishop on c8 to the rook on c1.

halma B2W4/BB6/1B1BBB2/2WWWW2/4BBWW/4W3/5B1W/4W3 b 12
a8c6 e1g3g5e7 a7c7 e3d4 c6c4 h2h3 b7b5d3 -54
a8c6c4 e3d4 d6e7 e1g3g5 b7b5d3 h2h3 a7b7 22
misses-chain: a8-c6 stops too soon: the stone could jump on to c4.

halma WW1W4/1W6/3BW3/W1BWB1B1/4BW1B/4WW2/5BBB/5B2 b 26
e5g3 f4d4b6 c5e5 f3d3f5d7 d6f4 e6c8a6 g3h3 -74
e4g4 f3f5d7 e5g3g1 f4e5 g5g3e1 e6c8a6 d6f4 93
loses-ground: e5-g3 allows f4-d4-b6, a chain of 2 jumps, and Black's winning chance falls from N% to N%.

checkers W:WK2,K10,15,32:B5,8,K22,28
e1d2 f6e5 d4c3 b2d4 e3c5 h2g3 d2c3 17
e1f2 f6g5 d4c3 b2d4 e3c5 g5h4 c5d6 156
loses-ground: e1-d2 allows f6-e5, which attacks the piece on d4, and White's winning chance falls from N% to N%.

checkers B:W16,18,21,25,26,28,30,31,32:B2,3,5,6,7,10,11,13,20
h4g5 h6f4 e3g5 g7f6 g5h6 f6g5 f2e3 -31
f2g3 b8c7 e3d4 g7f6 e1f2 h6g5 f2e3 5
loses-ground: h4-g5 leads to the exchange h6xf4 e3xg5, a piece each, and Black's winning chance falls from N% to N%.

checkers B:WK15,K19,32:B13,K17,28
g5h6 d4e5 h4g5 e5f4 g5f6 c5d6 f6g7 -146
g5f6 c5d6 h4g5 d4c5 g5h6 d6c7 h6g7 -15
loses-ground: g5-h6 takes a piece to the edge, where it has fewer moves, and Black's winning chance falls from N% to N%.

checkers B:W17,21,27,31,32:B1,5,12,16,20
g1f2 g5f4 b4c5 b8a7 a5b6 c7a5 c5d6 -76
h2g3 g5h4 g3f4 h4g3 b4c5 g3h2 a5b6 -45
loses-ground: g1-f2 opens g1 in the back row, where White can be crowned, and Black's winning chance falls from N% to N%.

checkers W:W13,20,21,28,31:B5,6,12,23
h6g5 f2e3 a7b6 d6c7 b6c5 c7b8 d8c7 21
a7b6 f2e3 b6c5 e3f4 h4g3 f4e5 g3f2 76
loses-ground: h6-g5 lets Black's man on d6 through to be crowned, and White's winning chance falls from N% to N%.

checkers B:W14,15,21,25,27,30,31,32:B1,3,5,6,8,12,17,20
a3b4 d4e3 f2d4 f4e3 b2a3 h6f4 d4e5 -91
c1d2 f8e7 a3b4 g7f6 d2c3 f6h4 c3e5 -25
loses-ground: a3-b4 allows d4-e3, which leaves Black only 1 move that offers no piece, and Black's winning chance falls from N% to N%.

checkers W:W5,19,21,27,28,32:B2,10,11,12,20,25
a7b6 g7f8 b8a7 c3b4 c5d4 e3c5 b6d4 -31
c5b4 a3c5 c7b6 a5c7 b8d6b4d2 e1c3 a7b6 2
crowning: a7-b6 allows g7-f8, which crowns a man.

checkers W:W19,20,21,22,23,24,25,27,29:B5,8,9,10,11,12,13,14,15
f6e5 d4f6 g7e5 h4g5 a5b4 c3a5 e5d4 -71
a5b4 c3a5 f6g5 h4f6 g7e5c3a1 e3d4 c5e3 156
misses-shot: f6-e5 misses the shot a5-b4 c3xa5 f6-g5 h4xf6 g7xe5xc3xa1, which gives 2 and takes 3.

reversi 8/3BW3/3BW3/2BBWWW1/3BWW2/4WBB1/4W3/8 b 7
f6 g4 h5 h6 h3 h4 g6 -642
g4 h5 f6 c4 f7 f8 h3 -6
key-square: f6 lets White have g4, the square that Black needed most.

reversi 4B3/3BB3/3BBBW1/2BBBWWB/2WBWBW1/2WWWWWW/4WB2/8 b 12
e1 d2 h6 b6 h4 c6 h2 -1170
b4 c8 c7 b3 c2 f7 f8 -387
loses-ground: e1 allows d2, where White could not play before, and Black's winning chance falls from N% to N%.

reversi 8/4WB2/3WW3/2BBBW2/2WBWWW1/3BWW2/3BWW2/3BW3 w 9
b5 f1 c3 g5 g3 g1 h5 -3735
c1 c7 b4 d7 c6 b6 c3 -981
loses-ground: b5 allows f1, which leaves White 5 moves instead of 10, and White's winning chance falls from N% to N%.

reversi 1BBBBB2/1BBBBBBB/BBBBBWBB/WBWWWBWW/1BBWBBWB/WBBBWWB1/1BBBWWB1/2WWWWW1 w 25
h8 g8 b1 a4 h1 a2 a8 h2 h3 a7 a1 3000
h1 a4 a1 a2 a7 h2 h3 0000 h8 g8 b1 0000 a8 4000
loses-ground: With best play after h8, White ends with 47 discs instead of 52, and White's winning chance falls from N% to N%.
"""


@pytest.mark.parametrize(("game", "position", "played", "best", "word", "text"), cases(REASONS))
def test_the_first_reason(game, position, played, best, word, text):
    grade, _, (reason, *_) = assess(game, position, played, best)
    assert grade is not Grade.GOOD
    assert (reason.word, re.sub(r"\d+%", "N%", reason.text("en"))) == (word, text)
    assert reason.text("de") not in ("", reason.text("en"))


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_word_of_the_coach_fits_the_lcd(language):
    """They are the messages in capitals."""
    files = [*ROOT.glob("firmware_sim/teaching/*.py"), *ROOT.glob("firmware_sim/**/reasons*.py")]
    sources = "".join(file.read_text(encoding="utf-8") for file in files)
    words = [
        Text(word)(language) for word in ["THREAT", *re.findall(r'Text\("([A-Z ]+)"', sources)]
    ]
    assert len(words) > 20
    assert [word for word in words if len(word) > LINE_LENGTH or set(word) - FONT.keys()] == []


def test_where_no_cause_is_found_it_says_only_what_the_move_costs():
    start = "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 30"
    (reason,) = assess("chess", start, "f3g1 d7d6 -300", "f1b5 0").reasons
    assert re.fullmatch(
        r"After Ng1 and the reply d6, White's winning chance falls from 50% to [1-3]\d%.",
        reason.text("en"),
    )
    assert reason.text("de").startswith("Nach Sg1 und der Antwort d6")


def test_a_trade_is_no_gift_and_a_slower_win_no_fault():
    queens = "3qk3/7p/8/8/8/8/7P/3QK3 w - - 0 30"
    reasons = assess("chess", queens, "d1d8 e8d8 e1d2 -300", "d1h5 0").reasons
    assert [reason.word for reason in reasons] == ["loses-ground"]
    assert assess("nim", "1/2/2/4/5/7 w 1", "f1 #15", "d4 #9") == (Grade.GOOD, 0, ())


def test_a_mate_that_nothing_stops_is_named_but_not_marked():
    grade, _, reasons = assess("chess", "7k/8/6K1/8/8/8/8/R7 b - - 0 60", *["h8g8 a1a8 #-2"] * 2)
    assert grade is Grade.GOOD
    assert [reason.word for reason in reasons] == ["allows-mate", "allows-win"]


def test_the_last_discs_of_reversi_decide_the_game_however_few_they_are():
    position = "BBBB3W/WWWWWWWW/WWWWWWWW/WWWBWWWW/WWWWWWBW/WWBBWBWW/WWWWWWBW/WWWWWWWB b 30"
    grade, _, reasons = assess("reversi", position, "f8 g8 -200", "g8 f8 200")
    assert grade is Grade.BLUNDER
    assert {"allows-win", "misses-win"} <= {reason.word for reason in reasons}


@pytest.mark.parametrize("name", ["classic2", "classic4", "star2", "star3", "star6"])
def test_a_jump_is_seen_to_get_further_for_every_side_on_every_board(name):
    rules = rules_named(name)
    for side in rules.sides:
        before = replace(rules.start(), turn=side, move_number=30)
        points, goal = rules.board.points, rules.goals[side]

        def to_go(square, points=points, goal=goal):
            return sum(math.dist(points[square], points[each]) for each in goal)

        moves = sorted(rules.legal_moves(before), key=lambda m: to_go(m.target) - to_go(m.origin))
        case = Comparison(rules, before, ScoredLine((moves[-1],), -200), ScoredLine((moves[0],), 0))
        words = {reason.word for reason in explainer_for(rules).reasons(case)}
        assert words & {"misses-chain", "no-progress"}


def test_in_reversi_only_a_corner_is_a_threat():
    rules = rules_named("reversi")
    position = rules.notation.parse_position("8/8/8/3BW3/3WB3/2B5/1W6/8 b 5")
    explainer = explainer_for(rules)
    threat = explainer.threat(position, line(rules, position, "a1 900"))
    assert threat.phrase("en") == "a1, which takes a corner"
    assert explainer.threat(position, line(rules, position, "f5 900")) is None


def test_chances_grades_and_accuracy():
    lichess = Curve(slope=0.368208)
    assert [round(lichess.chance(score)) for score in (-300, 0, 100, WIN_SCORE - 9)] == [
        25,
        50,
        59,
        100,
    ]
    assert Curve().chance(0, sides=4) == 25
    assert 50 < Curve(half_life=8).chance(WIN_SCORE - 41) < 55
    assert [Grade.for_loss(loss).mark for loss in (4.9, 5, 10, 15, 99)] == [
        "",
        "?!",
        "?",
        "??",
        "??",
    ]
    assert (accuracy([0, 0]), round(accuracy([10]))) == (100, 64)
    assert accuracy([0] * 9 + [50]) < accuracy([5] * 10)
