"""A program that uses only what is public, so that a release can run it and keep what it wrote.

For each scene it writes the memory, the record and what the device showed, and for each script of
the user docs a transcript. Run it with that release's code first on the path:
python tests/released/scenes.py FOLDER
"""

import json
import sys
from pathlib import Path

from emulator import Handheld

WIN_IN_ONE = "BWWW4/WWW5/WW6/1W6/4BBB1/3BBB2/3BBB2/W7 w 30"
STAR = "B/BB/BBB/BBBB/13/12/11/10/9/10/11/12/13/WWWW/WWW/WW/W w 1"
OPENING = "E1 D2 A8 C6 G1 E3 C1"
DOWN_THE_MENU = "START" + " DOWN" * 12
RESIGN = "START" + " DOWN" * 7 + " E"
BLITZ = {"game": "chess", "clock": "5+3"}

ANNOTATED_CHESS = """[Event "Klubabend"] [White "Müller, Jörg"] [Black "Łukasz"] [Result "0-1"]
[WhiteElo "1712"] [Termination "Normal"] [Date "2019.03.08"]
{A Two Knights.} 1. e4! {best by test [%clk 0:04:58]} ({Or} 1. d4 d5 (1... Nf6 $14 {Indian} 2. c4
(2. Nf3!? g6)) 2. c4) (1. c4) e5 2. Nf3 Nc6 3. Bc4 Nf6 4. Ng5?! $15 (4. O-O {(safe)} Nxe4) d5 0-1"""
ANNOTATED_HALMA = """Sunday's game
1. e1-d2!? {my idea} a8-c6 (1... a5-a4 $2 {slow} 2. g1-e3-c1! (2. f1-e2)) 2. g1-e3-c1 ± {well}"""
ANNOTATED_CHECKERS = """[GameType "21"] [FEN "B:W8,16,24,29:B4,1"] [Black "Ann"]
1. 4x11x20x27! {three at once} 29-25 2. 1-5 (2. 27-31 {a king} 25-22? (2... 25-21)) *"""
ANNOTATED_REVERSI = """[Variant "reversi"] [Result "20-44"]
1. d3 c3 2. b3 b2 3. f5 (3. b1!? a1 4. f5) a3 4. a1 (4. a1! c1 {Black must pass} e3) 20-44"""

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
    "back-from-levels": ({"level": 10}, "START DOWN E" + " UP" * 10, "UP UP E START DOWN E"),
    "back-from-players": ({"game": "star2", "position": STAR}, "START DOWN DOWN E DOWN", "E DOWN"),
    "last-game": ({}, "START E" + " DOWN" * 7, "UP UP UP UP UP UP UP E G1 E3"),
    "every-topic": ({}, DOWN_THE_MENU, "E UP E " + DOWN_THE_MENU),
    "anti-block": (
        {"game": "star2", "position": STAR},
        "J4 J5 START" + " DOWN" * 9 + " E DOWN E START" + " DOWN" * 9 + " E",
        "UP DOWN START DOWN E",
    ),
    "three-sides": ({"game": "star3", "humans": 3}, "LEGAL", "START" + " DOWN" * 7 + " E"),
    # From 1ce808f on.
    "annotated-chess": ({"record": ANNOTATED_CHESS}, "", "DOWN E UP E"),
    "annotated-halma": ({"record": ANNOTATED_HALMA}, "DOWN E DOWN E", "UP E UP E"),
    "annotated-checkers": ({"record": ANNOTATED_CHECKERS}, "", "DOWN E"),
    "annotated-reversi": ({"record": ANNOTATED_REVERSI}, "", "DOWN E"),
    "on-the-clock": (BLITZ, "WAIT 4000 E2 E4 WAIT 12500 E7 E5 WAIT 1000 G1", "F3 DOWN E DOWN E"),
    "fallen-flag": (BLITZ, "E2 E4 WAIT 300000", "DOWN E7 E5"),
    "promotion": ({"position": "8/4P1k1/8/8/8/8/8/4K3 w - - 0 9"}, "E7 E8 DOWN", "E"),
    "castling": ({"position": "5k2/8/8/8/8/8/8/4K2R w K - 0 1"}, "E1 G1 H1", "F1"),
    "clock-question": ({"game": "chess"}, "START E E DOWN DOWN", "E"),
    "resigned-to-level-4": ({"game": "chess", "humans": 1, "level": 4}, RESIGN, "DOWN"),
    "for-places": ({"game": "star3", "humans": 3}, f"{RESIGN} START {'DOWN ' * 14}E", "LEGAL"),
}

# The options and the presses of the scripts that the user docs show.
SCRIPTS = {
    "scripting": ({}, "g1 e3 a1 down"),
    "records": ({}, "e1d2 a8c6 g1e3c1 down"),
    "nim": ({"position": "1/3/5/7 w 1"}, "d3"),
    "chess": ({"position": "5k2/8/8/8/8/8/8/4K2R w K - 0 1"}, "e1 g1 h1 f1"),
    "four-in-a-row": ({"game": "four", "position": "4453"}, "a6"),
    "northcote": ({"game": "northcote", "position": "B1B5/1B6/8/3B4/8/2W5/8/WW1W4 w 1"}, "a5"),
    "fox-and-geese": ({"game": "fox"}, "c1 E b8 a7 d2"),
    "reversi": ({"game": "reversi"}, "e6 f4 e3 f6 g5 d6 e7 f5 c5"),
    "checkers": ({"position": "B:W8,16,24,29:B4"}, "a1 c3 a5 c7"),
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


def switched_on(*, record=None, **options):
    device = Handheld(**{"humans": 2, "seed": 1, **options})
    if record:
        device.load_record(record)
    return device


def staged(scene):
    options, presses, _ = SCENES[scene]
    device = switched_on(**options)
    device.press(*[presses] * bool(presses))
    return device


def run_script(name):
    options, presses = SCRIPTS[name]
    return transcript(switched_on(**options), presses)


def write_lines(path, rows):
    path.write_text("".join(f"{json.dumps(row)}\n" for row in rows), "utf-8")


if __name__ == "__main__":
    folder, devices = Path(sys.argv[1]), {scene: staged(scene) for scene in SCENES}
    for scene, handheld in devices.items():
        (folder / f"{scene}.json").write_text(handheld.save_state(), "utf-8")
        (folder / f"{scene}.pgn").write_text(handheld.save_record(), "utf-8")
    write_lines(folder / "shown.jsonl", ([scene, shown(each)] for scene, each in devices.items()))
    write_lines(folder / "transcripts.jsonl", ([name, run_script(name)] for name in SCRIPTS))
