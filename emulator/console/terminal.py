"""`m800 --terminal`: a picture on a terminal, plain sentences anywhere else."""

from itertools import takewhile
from typing import IO

from rich.console import Console
from rich.text import Text

from emulator.app.attachment import Attachment, hands_on
from emulator.app.captions import rules_in_brief
from emulator.console.dialogue import Dialogue, LiveDialogue
from emulator.console.picture import picture
from emulator.console.reports import spoken
from emulator.device.device import Device
from emulator.device.script import read_lines
from firmware_sim.core.errors import MalformedError
from firmware_sim.core.texts import Text as Translated
from firmware_sim.machine.effects import Tone

_COMPILING = Translated(
    "Preparing the computer player. This happens once, and takes some seconds.",
    "Der Computergegner wird vorbereitet. Das geschieht einmal und dauert einige Sekunden.",
)
_HOW_TO_TYPE = Translated(
    "To press squares or keys, type their names and then Enter.",
    "Um Felder oder Tasten zu drücken, tippe ihre Namen und dann Enter.",
)


def run_terminal(device: Device, source: IO[str], board: Attachment | None) -> None:
    console = Console(highlight=False)
    typing = source.isatty()

    def show() -> None:
        if not console.is_terminal:
            print(spoken(device, hands_on(board)), flush=True)
            return
        console.print()
        console.print(picture(device.view, hands_on(board), not console.options.ascii_only))
        if Tone.ERROR in device.buzzer.take():
            console.bell()
        if device.is_compiling:
            console.print(_COMPILING(device.view.settings.language), style="dim")
        if typing:
            console.print("> ", end="")

    def complain(error: MalformedError) -> None:
        Console(stderr=True).print(Text(error.cause(device.view.settings.language), "red"))
        if console.is_terminal:
            console.print("> ", end="")

    def explain() -> None:
        view = device.view
        console.print(*rules_in_brief(view), _HOW_TO_TYPE(view.settings.language), sep="\n\n")
        console.print("> " * typing, end="" if typing else "\n")

    device.prepare_engine()
    dialogue = Dialogue(device, show)
    if typing or board:
        dialogue = LiveDialogue(device, show, board, complain if typing else None)
    lines = takewhile(lambda line: line.strip().lower() != "quit", read_lines(source))
    dialogue.run(lines, explain)
