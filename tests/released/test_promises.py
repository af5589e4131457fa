"""Programs, scripts, memory files and records of each release work as they did.

A folder holds what the commit that it is named after wrote when it ran `scenes.py`.
"""

import json
from pathlib import Path

import pytest

from emulator import Handheld
from tests.released.scenes import SCENES, shown, switched_on, transcript
from tests.support import run_json

CASES = [
    pytest.param(path.parent / scene, before, after, id=f"{path.parent.name}-{scene}")
    for path in Path(__file__).parent.glob("*/transcripts.jsonl")
    for scene, before, after in map(json.loads, path.read_text("utf-8").splitlines())
]
every_scene = pytest.mark.parametrize(("stem", "before", "after"), CASES)


def test_every_scene_was_recorded():
    assert {case.values[0].name for case in CASES} == SCENES.keys()


@every_scene
def test_a_program_sees_what_it_saw(stem, before, after):
    device, (_, first_half, second_half) = switched_on(stem.name), SCENES[stem.name]
    assert transcript(device, first_half) == before
    assert transcript(device, second_half) == after


@every_scene
def test_its_memory_opens_where_it_was(stem, before, after):
    device = Handheld(state=stem.with_suffix(".json").read_text("utf-8"))
    assert transcript(device, SCENES[stem.name][2]) == after


@every_scene
def test_its_record_opens_whole(stem, before, after):
    record, device = stem.with_suffix(".pgn").read_text("utf-8"), Handheld(humans=2)
    device.load_record(record)
    assert shown(device)[2:] == before[-1][-3:]
    assert set(record.splitlines()) <= set(device.save_record().splitlines())


@pytest.mark.parametrize(("stem", "before", "after"), CASES[:3])
def test_a_script_goes_on_from_its_memory_file(stem, before, after, tmp_path):
    memory = tmp_path / "memory.json"
    memory.write_bytes(stem.with_suffix(".json").read_bytes())
    reports = run_json("--memory", memory, stdin=SCENES[stem.name][2].replace(" ", "\n"))
    fields = "text", "blinking", "turn", "result", "position"
    assert [[each[field] for field in fields] for each in reports] == [line[-5:] for line in after]
