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
from firmware_sim.teaching.findings import Comparison, Line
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
    return Line(tuple(moves), forced if score.startswith("#") else plies)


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
mobility: c3 gives White 11 moves to choose from, where 8 was possible.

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
"""


@pytest.mark.parametrize(("game", "position", "played", "best", "word", "text"), cases(REASONS))
def test_the_first_reason(game, position, played, best, word, text):
    grade, _, (reason, *_) = assess(game, position, played, best)
    assert grade is not Grade.GOOD
    assert (reason.word, reason.text("en")) == (word, text)
    assert reason.text("de") not in ("", text)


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
    (reason,) = assess("chess", start, "f3g1 g8f6 -300", "f1b5 0").reasons
    assert re.fullmatch(
        r"After Ng1 and the reply Nf6, White's winning chance falls from 50% to [1-3]\d%.",
        reason.text("en"),
    )
    assert reason.text("de").startswith("Nach Sg1 und der Antwort Sf6")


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
        case = Comparison(rules, before, Line((moves[-1],), -200), Line((moves[0],), 0))
        words = {reason.word for reason in explainer_for(rules).reasons(case)}
        assert words & {"misses-chain", "no-progress"}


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
