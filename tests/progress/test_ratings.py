"""The arithmetic: Glicko, the level Auto, and the pauses of failed tasks."""

import re

import pytest

from emulator.app.actions import Command
from emulator.app.screen import Graph
from emulator.progress.entries import Mistake, Task
from emulator.progress.glicko import Rating
from emulator.progress.store import ProgressStore
from firmware_sim.games import NAMES, rules_named
from firmware_sim.teaching.weaknesses import weakness_title
from tests.app.user import User
from tests.progress.simulation import GAMES, simulate
from tests.support import ROOT, humans

DAY = 86_400
PUZZLE = Task("p1", "any position", ("e2e4", "e7e5"), 900)


class Calendar:
    time = 0

    def __call__(self):
        return self.time


def test_the_example_in_glickmans_paper():
    results = (Rating(1400, 30), 1), (Rating(1550, 100), 0), (Rating(1700, 300), 0)
    assert Rating(1500, 200).after(*results) == pytest.approx((1464, 151.4), abs=0.15)


def test_a_rating_grows_uncertain_with_time_but_never_certain_with_play():
    calendar = Calendar()
    store = ProgressStore(now=calendar)
    for key in range(100):
        store.note_game("", "chess", str(key), 3, key % 2, None)
    history = store.profile("", "chess").play
    deviations = [history.at(days * DAY).deviation for days in (0, 30, 3650)]
    assert deviations == pytest.approx([75, 124, 350], abs=1)


@pytest.mark.parametrize("game", GAMES)
def test_players_of_known_strength_are_found_within_twenty_games(game):
    figures = simulate(game, players=60)
    assert figures.median_error < 100
    assert figures.covered >= 0.85
    assert 0.45 < figures.first_score < 0.65
    assert 0.46 < figures.later_score < 0.54
    assert figures.balanced >= 0.9


@pytest.mark.parametrize("game", NAMES)
@pytest.mark.parametrize(("score", "level"), [(0, 1), (1, 10)])
def test_auto_reaches_either_end_and_stays_there(game, score, level):
    store = ProgressStore()
    profile = store.profile("", game)
    for key in range(25):
        store.note_game("", game, str(key), profile.fitting_level, score, None)
    assert profile.fitting_level == level


def test_a_loss_among_six_costs_less_than_one_between_two():
    store = ProgressStore()
    for game in "star2", "star6":
        store.note_game("", game, "a", 2, 0, None)
    two, six = (store.profile("", game).play.points[-1].value for game in ("star2", "star6"))
    assert two < six < rules_named("star6").level_scale[1]


def test_practice_is_counted_but_not_rated():
    store = ProgressStore()
    store.note_game("", "halma", "a", 2, 1, "hint")
    profile = store.profile("", "halma")
    assert (len(profile.games), profile.play.count) == (1, 0)


def test_a_name_is_one_player_however_it_is_typed():
    store = ProgressStore()
    for key, name in enumerate(["Zoë Ann", "zoe\u0308  ann ", "Ben"]):
        store.note_game(name, "halma", str(key), 2, 1, None)
    assert store.profile("ZOË ANN", "halma").play.count == 2
    assert len(store.players()) == 2
    assert store.profile("Ben", "chess").play.count == 0


def test_a_failed_puzzle_comes_back_after_growing_pauses_and_is_rated_once():
    calendar = Calendar()
    store = ProgressStore(now=calendar)
    profile = store.profile("", "chess")
    for solved, pause in (0, 600), (1, DAY), (0, 600), *((1, n * DAY) for n in (1, 3, 7, 21)):
        store.note_puzzle("", "chess", PUZZLE, solved=bool(solved))
        calendar.time += pause
        assert (profile.due(calendar.time - 1), profile.due(calendar.time)) == ([], [PUZZLE])
    store.note_puzzle("", "chess", PUZZLE, solved=True)
    assert profile.due(calendar.time + 1000 * DAY) == []
    assert profile.puzzles.scores == [0]


def test_solving_it_again_at_once_does_not_shorten_the_queue():
    store = ProgressStore(now=Calendar())
    for solved in False, True, True:
        store.note_puzzle("", "chess", PUZZLE, solved=solved)
    assert store.profile("", "chess").due(600) == [PUZZLE]


def test_weaknesses_go_by_cost_and_old_ones_fade():
    store = ProgressStore()
    mistakes = [Mistake("a", "pin", 12), Mistake("b", "fork", 40), Mistake("c", "pin", 11)]
    for _ in range(2):
        store.note_mistakes("", "chess", mistakes)
    profile = store.profile("", "chess")
    assert profile.weaknesses == [("fork", 1, 40), ("pin", 2, 23)]
    store.note_mistakes("", "chess", [Mistake(str(n), "skewer", 10) for n in range(50)])
    assert profile.weaknesses == [("skewer", 50, 500)]


def test_every_documented_reason_has_a_title():
    table = (ROOT / "docs/review.md").read_text("utf-8").split("## Reasons")[1].split("\n## ")[0]
    words = set(re.findall(r"`([a-z-]+[a-z])`", table))
    assert len(words) > 30
    assert [word for word in words if weakness_title(word)("en") == word] == []


def test_the_graph_of_a_low_rating_begins_at_zero():
    user = User(humans(humans=1))
    for key in range(20):
        user.device.progress.note_game("", "halma", str(key), 1, 0, None)
    user.do(Command.PROGRESS)
    (graph,) = (block for block in user.screen.sheet.blocks if isinstance(block, Graph))
    assert graph.scale[0] == "0"
    assert user.device.progress.profile("", "halma").play.points[-1].value == 100
    assert all(-1 <= point.y <= 1 for point in graph.points)
