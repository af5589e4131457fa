"""Makes the docs' pictures and state diagram from the code: python -m docs.redraw"""

import re
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import get_args, get_type_hints

import pygame
from PIL import Image

from emulator import Handheld
from emulator.app.actions import Action, Command, GoToPly, Toggle
from emulator.app.application import Application
from emulator.device.lcd import BLINK_MS
from emulator.handheld import device_of
from emulator.window import render
from emulator.window.layout import NATURAL_SIZE
from emulator.window.painter import Painter
from firmware_sim.machine.modes.mode import Cue, Mode
from firmware_sim.machine.transitions import TRANSITIONS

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


def window_of(application: Application, *actions: Action) -> Image.Image:
    """The window after these actions, once the work that they started is done."""
    for action in actions:
        application.do(action)
        while application.is_busy:
            time.sleep(0.05)
            application.tick(0)
    surface = pygame.Surface(NATURAL_SIZE, depth=32)
    Painter().paint(surface, application.screen)
    return image_of(surface)


def played(plies: int, **options: object) -> Handheld:
    """A game in which the person has followed the hints, and is to move."""
    device = Handheld(level=6, seed=3, **options)
    while len(device.moves) < plies or device.turn != "W":
        if device.turn == "W":
            device.play(device.hint())
        else:
            device.wait()
            device.press("E")
    return device


def prompt_frames() -> list[Image.Image]:
    """Halma, as the computer shows its move: both phases of the blinking."""
    device = played(12)
    device.play(device.hint())
    device.wait()
    application = Application(device_of(device))
    lit = window_of(application)
    application.tick(BLINK_MS)
    return [lit, window_of(application)]


def review() -> Image.Image:
    """On the large board, after 10…Qe7, which allows mate."""
    device = Handheld()
    device.load_record(LASKER_THOMAS)
    actions = Toggle.LARGE_BOARD, Command.REVIEW, GoToPly(20)
    return window_of(Application(device_of(device)), *actions)


def start_sheet() -> Image.Image:
    return window_of(Application(device_of(Handheld())), Command.NEW_GAME)


def star() -> Image.Image:
    """A person and five computers, after some rounds."""
    return window_of(Application(device_of(played(30, game="star6"))))


def game_frames() -> Iterator[Image.Image]:
    with Handheld(humans=0, level=6, seed=3) as device:
        while not device.result:
            device.wait()
            yield image_of(render(device, ANIMATION_SIZE))
            device.press(device.lcd.blinking)
        yield image_of(render(device, ANIMATION_SIZE))


def save_animation(name: str, frames: list[Image.Image], durations: list[int]) -> None:
    colours = frames[len(frames) // 2].quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=4)
    first, *rest = (frame.quantize(palette=colours, dither=Image.Dither.NONE) for frame in frames)
    first.save(
        DOCS / "images" / name, save_all=True, append_images=rest, duration=durations, loop=0
    )


def main() -> None:
    page = DOCS / "architecture.md"
    marked = f"<!-- states -->\n{state_diagram()}\n<!-- /states -->"
    text = re.sub("(?s)<!-- states -->.*<!-- /states -->", marked, page.read_text("utf-8"))
    page.write_text(text, "utf-8")
    for name, draw in (("review", review), ("start", start_sheet), ("star", star)):
        draw().save(DOCS / f"images/{name}.png", optimize=True)
    lit, dark = prompt_frames()  # An animated PNG keeps all its colours.
    lit.save(DOCS / "images/window.png", save_all=True, append_images=[dark], duration=BLINK_MS)
    frames = list(game_frames())
    save_animation("game.gif", frames, [200] * (len(frames) - 1) + [3000])


if __name__ == "__main__":
    main()
