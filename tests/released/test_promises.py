"""Scripts, memory files and records of each release work as they did.

A folder holds what the commit that it is named after wrote when it ran `scenes.py`.
"""

import json
import re
from pathlib import Path

import pytest

from emulator import Handheld, MalformedError
from tests.released.scenes import SCENES, SCRIPTS, run_script, shown, staged, transcript
from tests.support import run_json

HERE = Path(__file__).parent


def stored(name):
    return [
        pytest.param(path.parent / stem, lines, id=f"{path.parent.name}-{stem}")
        for path in sorted(HERE.glob(f"*/{name}.jsonl"))
        for stem, lines in map(json.loads, path.read_text("utf-8").splitlines())
    ]


every_scene = pytest.mark.parametrize(("stem", "was_shown"), stored("shown"))


def remembered(stem):
    return Handheld(state=stem.with_suffix(".json").read_text("utf-8"))


def loaded(record):
    device = Handheld(humans=2)
    device.load_record(record)
    return device


def contents(record):
    """A record's tags and movetext, but for what has since been written in a standard form."""
    header, _, movetext = record.partition("\n\n")
    tags = dict(re.findall(r'\[(\w+) "(.*)"\]', header))
    for name in ("Termination", "TimeControl"):
        tags.pop(name, None)
    movetext = re.sub(
        r"(?<!\S)\{\[%clk [^]]*\]\}|\b[0-9]+\.\.\.|(?<=[0-9])(x[0-9]+)+(?=x)", "", movetext
    )
    return tags, movetext.split()


def test_every_scene_and_script_was_recorded():
    assert {case.values[0].name for case in stored("shown")} == SCENES.keys()
    assert {case.values[0].name for case in stored("transcripts")} == SCRIPTS.keys()


@pytest.mark.parametrize(("stem", "lines"), stored("transcripts"))
def test_a_script_of_the_docs_shows_what_it_showed(stem, lines):
    assert run_script(stem.name) == lines


@every_scene
def test_its_memory_opens_where_it_was_and_goes_on(stem, was_shown):
    device, never_off = remembered(stem), staged(stem.name)
    assert shown(device) == was_shown
    presses = SCENES[stem.name][2]
    assert transcript(device, presses) == transcript(never_off, presses)
    assert device.clocks == never_off.clocks


@every_scene
def test_its_memory_holds_the_record_that_it_wrote(stem, was_shown):
    device = Handheld(state=remembered(stem).save_state())
    tags, moves = contents(device.save_record())
    old_tags, old_moves = contents(stem.with_suffix(".pgn").read_text("utf-8"))
    if "annotated" not in stem.name:  # The memory had no date for a game of one's own.
        del tags["Date"], old_tags["Date"]
    assert (tags, moves) == (old_tags, old_moves)


@every_scene
def test_its_record_opens_whole(stem, was_shown):
    record = stem.with_suffix(".pgn").read_text("utf-8")
    device = loaded(record)
    if stem.name != "for-places":  # The record ends where the game was decided.
        assert shown(device)[2:] == was_shown[2:]
    assert contents(device.save_record()) == contents(record)


def test_the_times_of_format_2_reach_the_record():
    record = remembered(HERE / "1ce808f/on-the-clock").save_record()
    assert '[TimeControl "300+3"]' in record
    assert record.endswith("1. e4 {[%clk 0:04:59]} 1... e5 {[%clk 0:04:50.5]} *\n")


@pytest.mark.parametrize(
    ("old", "spoilt"),
    [
        ("1. c4", "1. c5"),
        ("1. c4", "( 1. c4"),
        ("1. c4", ""),
        ("1. c4", "1. c4 (" * 200),
        ("$14", "$x"),
    ],
)
def test_a_damaged_variation_of_format_2_is_refused_as_such(old, spoilt):
    state = (HERE / "1ce808f/annotated-chess.json").read_text("utf-8")
    with pytest.raises(MalformedError):
        Handheld(state=state.replace(old, spoilt))


@pytest.mark.parametrize("scene", ["1623add/chain", "1ce808f/on-the-clock"])
def test_a_script_goes_on_from_its_memory_file(scene, tmp_path):
    stem, memory = HERE / scene, tmp_path / "memory.json"
    memory.write_bytes(stem.with_suffix(".json").read_bytes())
    presses = SCENES[stem.name][2]
    reports = run_json("--memory", memory, stdin=presses.replace(" ", "\n"))
    fields = "text", "blinking", "turn", "result", "position"
    expected = [line[-5:] for line in transcript(staged(stem.name), presses)]
    assert [[each[field] for field in fields] for each in reports] == expected
    assert json.loads(memory.read_text("utf-8"))["format"] == 3
