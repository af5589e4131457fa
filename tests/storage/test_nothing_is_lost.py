import re
from contextlib import closing
from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emulator import IllegalMoveError, MalformedError
from emulator.device.memory import Memory
from emulator.records.reading import read_game
from emulator.records.splitting import Record
from emulator.records.writing import format_record
from firmware_sim.core import game as games
from firmware_sim.games import LISTINGS, rules_named
from tests.support import Handheld, follow_prompt, humans, random_game

NOTED = "Sunday's game\n1. e1-d2!? {my idea} a8-c6 (1... a5-a4 $2 {slow}) 2. g1-e3-c1 ± # well"
NAMED = '[Event "Cup"] [White "Anna"] [Black "Ben"] [BlackElo "900"] [PlyCount "2"] 1. e1-d2 a8-c6'
ONE_OF_EACH = list({listing.folder: listing.names[0] for listing in reversed(LISTINGS)}.values())


def loaded(text, **options):
    device = Handheld(**{"humans": 2} | options)
    device.load_record(text)
    return device


def tags_of(device):
    return Record(device.save_record()).tags


def test_notes_survive_the_memory_and_taking_back():
    device = Handheld(state=loaded(NOTED).save_state())
    record = device.save_record()
    assert " ".join(record.split("\n\n")[1].split()) == (
        "{Sunday's game} 1. e1-d2!? {my idea} 1... a8-c6 (1... a5-a4? {slow}) "
        "2. g1-e3-c1 $16 {well} *"
    )
    comments = []
    for _ in range(3):
        device.undo()
        comments.append(device.view.history.comment)
    assert comments == ["", "my idea", "Sunday's game"]
    device.load_record(device.save_record())
    device.press(*["UP", "E"] * 3)
    assert device.save_record() == record


def test_a_note_goes_with_its_move():
    device = loaded(NOTED)
    device.undo()
    device.play("f1e2")
    assert ("my idea" in device.save_record(), "well" in device.save_record()) == (True, False)


@pytest.mark.parametrize(("ending", "result"), [("1/2-1/2", "draw"), ("\nWhite resigns", "B")])
def test_a_stated_result_survives_taking_back(ending, result):
    device = loaded(f"1. e1-d2 a8-c6 {ending}")
    assert device.result == result
    device.undo()
    assert tags_of(device)["Result"] == "*"
    device.load_record(device.save_record())
    device.press("UP", "E")
    assert device.result == result


def test_a_game_that_goes_on_keeps_its_tags_even_after_a_slip():
    device = loaded(NAMED)
    device.play("g1e3")
    device.undo()
    device.play("f1e2")
    tags = tags_of(device)
    assert (tags["Event"], tags["White"], tags["PlyCount"]) == ("Cup", "Anna", "3")


def test_a_game_played_on_differently_is_another_game():
    device = Handheld(state=loaded(f"{NAMED} 1-0").save_state())
    device.undo()
    device.play("a5a4")
    assert tags_of(device) == tags_of(humans("E1", "D2", "A5", "A4")) | {"White": "?"}


def test_the_computer_does_not_play_under_a_persons_name():
    device = loaded(NAMED, humans=1, level=1)
    device.play("g1e3")
    follow_prompt(device)
    tags = tags_of(device)
    assert (tags["White"], tags["Black"], "BlackElo" in tags) == ("Anna", "M800 level 1", False)


def test_no_names_are_made_up_for_a_typed_game():
    tags = tags_of(loaded("e1-d2 a8-c6", humans=1))
    assert (tags["White"], tags["Black"], tags["Date"]) == ("?", "?", "????.??.??")


@pytest.mark.parametrize(("taken_back", "is_kept"), [(4, False), (5, True)])
def test_a_discarded_line_is_archived_unless_it_is_short(tmp_path, taken_back, is_kept):
    game = random_game("halma", 8, 1)
    with closing(Memory(tmp_path / "memory.json", pytest.fail)) as memory:
        device = Handheld(humans=2, memory=memory)
        for move in game.moves:
            device.play("".join(move.path))
        for _ in range(taken_back):
            device.undo()
        device.play(device.legal_moves[0])
    archived = [read_game(path.read_text()).moves for path in memory.archive_folder.glob("*")]
    assert archived == [game.moves] * is_kept


def test_a_game_ends_before_it_is_too_long_to_load(monkeypatch):
    monkeypatch.setattr(games, "MOST_PLIES", 3)
    device = humans("E1", "D2", "A8", "C6", "F1", "E2")
    assert (device.result, device.legal_moves) == ("draw", [])
    assert loaded(device.save_record()).moves == device.moves


@cache
def good_game(name, seed):
    rules, chance = rules_named(name), Random(seed)
    game = games.Game(rules, rules.drawn_start(seed))
    while game.ply < 6 and game.can_move():
        game.play(chance.choice(sorted(rules.legal_moves(game.position), key=str)))
    header = format_record(game).partition("\n\n")[0]
    words = list(map(game.rules.notation.format_move, game.positions, game.moves))
    return game, header, words


JOINS = [*"/~_.,;:|=>&+ \t'", "=>", " to ", " nach ", "..", "\\", ""]
WRAPS = ["{}", '"{}"', "'{}'", "W:{}", "<{}>", "{};", "{},", "move={}", "_{}_", "{}x", "Anna {}"]
FRAMES = ["{}", "[{}]", "Moves: {}", "Title\n{}\nThe very end", "<p>{}</p>", "`{}`"]


@settings(max_examples=300)
@given(
    name=st.sampled_from(ONE_OF_EACH),
    seed=st.integers(0, 3),
    join=st.sampled_from(JOINS),
    wrap=st.sampled_from(WRAPS),
    frame=st.sampled_from(FRAMES),
    between=st.sampled_from([" ", "\n", ", ", "\n\n", "\t"]),
    damaged=st.sets(st.integers(0, 5), min_size=1) | st.just(range(6)),
    is_numbered=st.booleans(),
)
def test_a_damaged_record_is_read_rightly_or_refused(
    name, seed, join, wrap, frame, between, damaged, is_numbered
):
    game, header, words = good_game(name, seed)
    typed = [
        f"{ply // 2 + 1}. " * (is_numbered and ply % 2 == 0)
        + (wrap.format(re.sub("-", lambda _: join, word)) if ply in damaged else word)
        for ply, word in enumerate(words)
    ]
    text = f"{header}\n{frame.format(between.join(typed))}"
    try:
        moves = read_game(text, game=name).moves
    except (MalformedError, IllegalMoveError):
        return
    assert moves == game.moves, text


def test_a_records_own_result_survives_beside_its_resigned_tag():
    device = loaded('[Variant "reversi"] [Result "20-44"] [Resigned "B"] f5 d6')
    device.undo()
    device.load_record(device.save_record())
    device.press("UP", "E")
    assert tags_of(device)["Result"] == "20-44"
