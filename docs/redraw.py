"""Makes the docs' pictures and state diagram from the code: python -m docs.redraw"""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import get_args, get_type_hints

import pygame
from PIL import Image

from emulator import Handheld
from emulator.window import render
from firmware_sim.machine.modes.mode import Cue, Mode
from firmware_sim.machine.transitions import TRANSITIONS

DOCS = Path(__file__).parent
ANIMATION_SIZE = 840, 518


def state_diagram() -> str:
    arrows = defaultdict(list)
    for mode, exits in TRANSITIONS.items():
        for cue, transition in exits.items():
            returned = get_type_hints(transition)["return"]
            for target in get_args(returned) or [returned]:
                if cue is not Cue.START and target is not Mode:
                    arrows[mode.__name__, target.__name__].append(cue.value)
    lines = (f"    {start} --> {end}: {', '.join(cues)}" for (start, end), cues in arrows.items())
    return "\n".join(["```mermaid", "stateDiagram-v2", *lines, "```"])


def picture(device: Handheld, size: tuple[int, int]) -> Image.Image:
    return Image.frombytes("RGB", size, pygame.image.tobytes(render(device, size), "RGB"))


def prompting_a_chain(game: str, after_plies: int) -> Handheld:
    device = Handheld(game=game, humans=0, level=6, seed=3)
    for _ in range(after_plies):
        device.wait()
        device.press("E")
    while device.wait() or len(device.view.scene.route) < 4:
        device.press("E")
    return device


def game_frames() -> Iterator[Image.Image]:
    with Handheld(humans=0, level=6, seed=3) as device:
        while not device.result:
            device.wait()
            yield picture(device, ANIMATION_SIZE)
            device.press(device.lcd.blinking)
        yield picture(device, ANIMATION_SIZE)


def main() -> None:
    page = DOCS / "architecture.md"
    marked = f"<!-- states -->\n{state_diagram()}\n<!-- /states -->"
    text = re.sub("(?s)<!-- states -->.*<!-- /states -->", marked, page.read_text("utf-8"))
    page.write_text(text, "utf-8")
    for name, game, plies in (("window", "halma", 9), ("star", "star6", 30)):
        picture(prompting_a_chain(game, plies), (1120, 690)).save(DOCS / f"images/{name}.png")
    frames = list(game_frames())
    colours = frames[len(frames) // 2].quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=4)
    first, *rest = (frame.quantize(palette=colours, dither=Image.Dither.NONE) for frame in frames)
    durations = [200] * len(rest) + [3000]
    first.save(
        DOCS / "images/game.gif", save_all=True, append_images=rest, duration=durations, loop=0
    )


if __name__ == "__main__":
    main()
