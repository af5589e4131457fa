"""`m800 run`"""

from pathlib import Path
from typing import Any, TextIO

import click

from emulator.cli.device_options import DEVICE_OPTIONS, DeviceOptions, switched_on
from emulator.cli.messages import speak
from emulator.console.dialogue import Dialogue, LiveDialogue
from emulator.console.reports import json_line, lcd_line
from emulator.files import check_writable
from emulator.script import read_lines


@click.command(params=list(DEVICE_OPTIONS))
@click.argument("script", type=click.File(encoding="utf-8-sig"), default="-")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object to a line.")
def run(script: TextIO, as_json: bool, **options: Any) -> None:
    """Press what a script says, and print the LCD after each line.

    Without SCRIPT, standard input is read. Nothing is remembered unless --memory names a file.

    \b
    Example:
      echo "g1 e3" | m800 run --seed 1 --json
    """
    speak(lambda: options["lang"])
    check_writable(options["save"], sparing=[Path(str(script.name))])
    report = json_line if as_json else lcd_line
    with switched_on(DeviceOptions.of(options)) as (device, board):

        def show() -> None:
            click.echo(report(device))

        dialogue = LiveDialogue(device, show, board) if board else Dialogue(device, show)
        dialogue.run(read_lines(script))
