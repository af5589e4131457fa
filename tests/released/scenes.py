"""A program that uses only what is public, so that a release can run it and keep what it wrote.

With that release's code first on the path: python tests/released/scenes.py FOLDER
"""

import json
import sys
from pathlib import Path

from emulator import Handheld

WIN_IN_ONE = "BWWW4/WWW5/WW6/1W6/4BBB1/3BBB2/3BBB2/W7 w 30"
STAR = "B/BB/BBB/BBBB/13/12/11/10/9/10/11/12/13/WWWW/WWW/WW/W w 1"
OPENING = "E1 D2 A8 C6 G1 E3 C1"
DOWN_THE_MENU = "START" + " DOWN" * 12

# The options, the presses before the device is switched off, and those after it.
SCENES = {
    "chain": ({}, "E1 D2 A8 C6 G1 E3", "G1 C1 A1 DOWN E UP G1 E3 C1 C1"),
    "legal": ({"language": "de"}, "F1 LEGAL", "LEGAL LEGAL ESC LEGAL START E E"),
    "take-back": ({}, f"{OPENING} DOWN C1", "E3 G1 DOWN UP UP E"),
    "replay": ({}, f"{OPENING} DOWN E DOWN E UP A8", "A1 C6 UP ESC"),
    "won": ({"position": WIN_IN_ONE}, "B5 A5", "A1 E DOWN E B5 B4"),
    "resigned": ({}, f"{OPENING} START" + " DOWN" * 7 + " E DOWN E", "UP E DOWN"),
    "set-up": ({}, "START" + " DOWN" * 8 + " E G1 ESC D4 DOWN", "ESC E SWAP UP E A5 A4"),
    "back-from-games": ({}, "START E UP", "E DOWN E DOWN E START DOWN E"),
    "back-from-levels": ({"level": 10}, "START DOWN E DOWN", "UP UP E START DOWN E"),
    "back-from-players": ({"game": "star2", "position": STAR}, "START DOWN DOWN E DOWN", "E DOWN"),
    "last-game": ({}, "START E" + " DOWN" * 7, "UP UP UP UP UP UP UP E G1 E3"),
    "every-topic": ({}, DOWN_THE_MENU, "E UP E " + DOWN_THE_MENU),
    "anti-block": (
        {"game": "star2", "position": STAR},
        "J4 J5 START" + " DOWN" * 9 + " E DOWN E START" + " DOWN" * 9 + " E",
        "UP DOWN START DOWN E",
    ),
    "three-sides": ({"game": "star3", "humans": 3}, "LEGAL", "START" + " DOWN" * 7 + " E"),
}


def shown(device):
    lcd = device.lcd
    return [lcd.text, lcd.blinking, device.turn, device.result, device.position]


def transcript(device, presses):
    device.take_beeps()
    lines = [shown(device)]
    for name in presses.split():
        device.press(name)
        lines.append([name, *device.take_beeps(), *shown(device)])
    return lines


def switched_on(name):
    return Handheld(**{"humans": 2, "seed": 1, **SCENES[name][0]})


if __name__ == "__main__":
    folder, transcripts = Path(sys.argv[1]), []
    for scene, (_, before, after) in SCENES.items():
        handheld = switched_on(scene)
        first_half = transcript(handheld, before)
        (folder / f"{scene}.json").write_text(handheld.save_state(), "utf-8")
        (folder / f"{scene}.pgn").write_text(handheld.save_record(), "utf-8")
        transcripts.append(json.dumps([scene, first_half, transcript(handheld, after)]))
    (folder / "transcripts.jsonl").write_text("\n".join([*transcripts, ""]), "utf-8")
