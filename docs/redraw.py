"""Makes the docs' pictures and state diagram from the code: python -m docs.redraw"""

import re
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import get_args, get_type_hints

import pygame
from PIL import Image

from emulator.window import render
from emulator.window.layout import SIZE_WITH_PANEL, Layout
from emulator.window.painter import Painter
from emulator.window.plans import present_plan
from emulator.window.state import WindowState
from emulator.window.study.study import Study
from firmware_sim.machine.modes.mode import Cue, Mode
from firmware_sim.machine.transitions import TRANSITIONS
from tests.support import Handheld

DOCS = Path(__file__).parent
ANIMATION_SIZE = 840, 518
LASKER_THOMAS = """[White "Edward Lasker"] [Black "George Thomas"]
1. d4 e6 2. Nf3 f5 3. Nc3 Nf6 4. Bg5 Be7 5. Bxf6 Bxf6 6. e4 fxe4 7. Nxe4 b6 8. Ne5 O-O 9. Bd3 Bb7
10. Qh5 Qe7 11. Qxh7+ Kxh7 12. Nxf6+ Kh6 13. Neg4+ Kg5 14. h4+ Kf4 15. g3+ Kf3 16. Be2+ Kg2
17. Rh2+ Kg1 18. Kd2# 1-0"""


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


def image_of(surface: pygame.Surface) -> Image.Image:
    return Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))


def with_panel(device: Handheld, state: WindowState) -> Image.Image:
    surface = pygame.Surface(SIZE_WITH_PANEL, depth=32)
    Painter().paint(surface, Layout(SIZE_WITH_PANEL, has_panel=True), device, state)
    return image_of(surface)


def review() -> Image.Image:
    """After 10…Qe7, which allows mate."""
    device = Handheld()
    device.load_record(LASKER_THOMAS)
    study = Study(device)
    study.review()
    while study.lesson.is_judging:
        time.sleep(0.05)
    study.look_at(20)
    return with_panel(study.shown, WindowState(lesson=study.lesson))


def start_sheet() -> Image.Image:
    device = Handheld(game="chess")
    return with_panel(device, WindowState(plan=present_plan(device.view)))


def star() -> Image.Image:
    """A person and five computers, after some rounds."""
    device = Handheld(game="star6", level=6, seed=3)
    while len(device.moves) < 30 or device.turn != "W":
        if device.turn == "W":
            device.play(device.hint())
        else:
            device.wait()
            device.press("E")
    return with_panel(device, WindowState(lesson=Study(device).lesson))


def game_frames() -> Iterator[Image.Image]:
    with Handheld(humans=0, level=6, seed=3) as device:
        while not device.result:
            device.wait()
            yield image_of(render(device, ANIMATION_SIZE))
            device.press(device.lcd.blinking)
        yield image_of(render(device, ANIMATION_SIZE))


def main() -> None:
    page = DOCS / "architecture.md"
    marked = f"<!-- states -->\n{state_diagram()}\n<!-- /states -->"
    text = re.sub("(?s)<!-- states -->.*<!-- /states -->", marked, page.read_text("utf-8"))
    page.write_text(text, "utf-8")
    for name, draw in (("window", review), ("start", start_sheet), ("star", star)):
        draw().save(DOCS / f"images/{name}.png")
    frames = list(game_frames())
    colours = frames[len(frames) // 2].quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=4)
    first, *rest = (frame.quantize(palette=colours, dither=Image.Dither.NONE) for frame in frames)
    durations = [200] * len(rest) + [3000]
    first.save(
        DOCS / "images/game.gif", save_all=True, append_images=rest, duration=durations, loop=0
    )


if __name__ == "__main__":
    main()
