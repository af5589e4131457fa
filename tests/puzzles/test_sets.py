"""The shipped sets, the puzzles of the solved games, and the miner."""

from importlib import resources
from itertools import islice

import pytest

from emulator.device.glyphs import FONT
from emulator.engine_host.loading import load_engine
from emulator.puzzles.library import MINED, SOLVED, shipped
from emulator.puzzles.puzzle import Puzzle, played
from emulator.puzzles.solved_games import made_puzzles
from emulator.puzzles.themes import title_of
from firmware_sim.core.game import Game
from firmware_sim.core.texts import LINE_LENGTH
from firmware_sim.games import rules_named
from firmware_sim.teaching.problems import Solved
from tests.support import m800_here


def test_the_sets_are_large_enough_and_small_enough():
    folder = resources.files("emulator.puzzles") / "sets"
    assert sum(len(file.read_bytes()) for file in folder.iterdir()) < 1_000_000
    for game in MINED:
        tasks = shipped(game)
        assert len({task.id for task in tasks}) == len(tasks) >= (2000 if game == "chess" else 300)
        assert tasks[0].rating < 750
        assert tasks[-1].rating > 1600
        themes = {theme for task in tasks for theme in task.themes}
        assert all(task.themes for task in tasks)
        assert all(title_of(theme)("en") != theme for theme in themes)


@pytest.mark.parametrize("step", [25, pytest.param(1, marks=pytest.mark.slow)])
@pytest.mark.parametrize("game", MINED)
def test_each_is_worded_and_is_solved_by_its_moves(game, step):
    rules = rules_named(game)
    for task in shipped(game)[::step]:
        puzzle = Puzzle(rules, task)
        for way in (task.moves[1:], *task.analysis.others):
            verdict = puzzle.judge(played(puzzle.start(), way))
            assert isinstance(verdict, Solved), task.id
        for language in ("en", "de"):
            assert len(title := puzzle.title(language)) <= LINE_LENGTH
            assert set(title) <= FONT.keys()
            assert "{" not in puzzle.task(language) + verdict.text(language)


def wins_within(rules, position, count):
    """The moves that force a win in so many, by brute force with the plain rules."""

    def wins(after):
        if outcome := rules.outcome(after):
            return outcome.winner is position.turn
        if after.turn is position.turn:
            return any(wins_within(rules, after, count - 1))
        replies = (rules.play(after, reply) for reply in rules.legal_moves(after))
        return count > 1 and all(map(wins, replies))

    return (move for move in rules.legal_moves(position) if wins(rules.play(position, move)))


@pytest.mark.parametrize("game", ["halma", "four", "checkers", "chess"])
def test_a_win_in_two_has_one_key_and_none_in_one(game):
    rules = rules_named(game)
    puzzles = (Puzzle(rules, task) for task in shipped(game) if task.analysis.score == 29_997)
    for puzzle in islice(puzzles, 3):
        start = puzzle.start()
        assert not any(wins_within(rules, start.position, 1))
        assert [*wins_within(rules, start.position, 2)] == [puzzle.solution(start).moves[0]]


@pytest.mark.parametrize("game", SOLVED)
def test_in_a_solved_game_only_the_answers_win(game):
    rules = rules_named(game)
    engine = load_engine(rules)
    for task in islice(made_puzzles(rules), 8):
        line = played(Game(rules, rules.notation.parse_position(task.position)), task.moves)
        for position, answer in zip(line.positions[1::2], line.moves[1::2], strict=False):
            moves = rules.legal_moves(position)
            assert [m for m in moves if engine.score(rules.play(position, m)) < 0] == [answer]


def test_mining_resumes_and_writes_a_set_that_can_be_played(tmp_path):
    def mined(folder, *counts):
        for count in counts:
            done = m800_here("puzzles", "--game", "four", "--mine", folder, "--count", count)
            assert done.returncode == 0
        return (folder / "four.csv").read_text()

    whole = mined(tmp_path / "whole", 4)
    assert whole == mined(tmp_path / "parts", 1, 4)
    done = m800_here("puzzles", "--puzzles", tmp_path / "whole" / "four.csv")
    assert (done.stderr, done.stdout.count("\n")) == ("", whole.count("\n"))
    assert whole.count("\n") > 1
