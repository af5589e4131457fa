from functools import cache
from itertools import combinations_with_replacement, product

import pytest

from emulator import MalformedError
from emulator.app.captions import caption
from firmware_sim.core.game import Game
from firmware_sim.games import rules_named
from firmware_sim.games.nim.engine import create
from firmware_sim.games.nim.rules import heights, mover_wins
from firmware_sim.search.interface import WIN_SCORE, Limits, Stop
from tests.support import Handheld, buzzes, choose, humans

both_kinds = pytest.mark.parametrize("name", ["nim", "nim-misere"])


def followers_of(piles):
    return [
        tuple(sorted((*piles[:index], lower, *piles[index + 1 :])))
        for index, height in enumerate(piles)
        for lower in range(height)
    ]


@cache
def wins_by_trying_everything(piles, misere):
    followers = followers_of(piles)
    return any(not wins_by_trying_everything(each, misere) for each in followers) or (
        misere and not followers
    )


@cache
def plies_by_trying_everything(piles, misere):
    wins = wins_by_trying_everything(piles, misere)
    lengths = [
        1 + plies_by_trying_everything(each, misere)
        for each in followers_of(piles)
        if not (wins and wins_by_trying_everything(each, misere))
    ]
    return (min if wins else max)(lengths, default=0)


def position_of(rules, piles):
    return rules.notation.parse_position(f"{'/'.join(map(str, piles))} w 1")


def test_one_press_takes_a_stone_and_all_above_it():
    device = humans("D3", game="nim", position="1/3/5/7 w 1")
    assert (device.position, device.lcd.text) == ("1/3/5/2 b 1", "D3")
    assert buzzes(device, "D3")
    assert caption(device.view).startswith("There is no stone on D3.")


@pytest.mark.parametrize(("name", "winner"), [("nim", "W"), ("nim-misere", "B")])
def test_the_last_stone(name, winner):
    assert humans("B1", game=name, position="0/2/0 w 9").result == winner


@both_kinds
def test_level_10_wins_whatever_can_be_won(name):
    rules = rules_named(name)
    engine, misere = create(rules), rules.last_stone_loses
    for piles in filter(any, product(range(5), repeat=3)):
        position = position_of(rules, piles)
        (move,) = engine.play([position], 10, 1, Stop())
        left = tuple(heights(rules.play(position, move)))
        assert mover_wins(piles, misere) == wins_by_trying_everything(piles, misere)
        assert wins_by_trying_everything(left, misere) != mover_wins(piles, misere)


@both_kinds
def test_a_score_counts_the_plies_to_the_end(name):
    rules = rules_named(name)
    engine, misere = create(rules), rules.last_stone_loses
    for piles in combinations_with_replacement(range(9), 4):
        plies = WIN_SCORE - abs(engine.score(position_of(rules, piles)))
        assert plies == plies_by_trying_everything(piles, misere)
    (report,) = engine.search([position_of(rules, (2, 2, 0))], Limits(), Stop())
    assert (report.score, len(report.line)) == (4 - misere - WIN_SCORE, 4 - misere)


@both_kinds
def test_each_level_errs_less_than_the_one_below(name):
    rules = rules_named(name)
    engine, mistakes = create(rules), dict.fromkeys(range(1, 11), 0)
    for seed in range(40):
        game = Game(rules, rules.drawn_start(seed))
        while not game.outcome():
            for level in reversed(mistakes):
                (move,) = engine.play([game.position], level, 100 * seed + game.ply, Stop())
                piles = heights(game.position), heights(rules.play(game.position, move))
                mistakes[level] += all(mover_wins(each, rules.last_stone_loses) for each in piles)
            game.play(move)
    counts = list(mistakes.values())
    assert counts == sorted(set(counts), reverse=True)
    assert counts[-1] == 0


def test_the_menu_asks_for_the_piles_and_the_last_stone_and_remembers_them():
    device = humans()
    choose(device, "New Game", "NIM", "PILES 7", "LAST LOSES")
    assert (device.view.game, device.position.count("/")) == ("nim-misere", 6)
    device = Handheld(state=device.save_state())
    device.press("START", "E", "E")
    assert device.lcd.text == "PILES 7"
    device.press("ESC")
    assert device.lcd.text == "NIM"


@both_kinds
def test_whoever_begins_can_win(name):
    rules = rules_named(name).with_options({"piles": 3})
    starts = {tuple(heights(rules.drawn_start(seed))) for seed in range(100)}
    assert len(starts) > 50
    assert all(min(each) >= 1 and max(each) <= 8 for each in starts)
    assert all(wins_by_trying_everything(each, rules.last_stone_loses) for each in starts)


@pytest.mark.parametrize("piles", ["1/2", "1/2/9", "1/1/1/1/1/1/1/1/1", "1//2/3"])
def test_impossible_piles(piles):
    with pytest.raises(MalformedError, match="3 to 8 piles"):
        Handheld(game="nim", position=f"{piles} w 1")
