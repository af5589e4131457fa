"""`m800 run`"""

from pathlib import Path
from typing import Any

import click

from emulator.cli.device_options import DEVICE_OPTIONS, DeviceOptions, switched_on
from emulator.console.dialogue import Dialogue, LiveDialogue
from emulator.console.reports import json_line, lcd_line
from emulator.device.script import read_lines
from emulator.records.saving import RECORD_FILE
from emulator.storage.files import check_writable


@click.command(params=list(DEVICE_OPTIONS))
@click.argument(
    "script", type=click.Path(exists=True, dir_okay=False, allow_dash=True), default="-"
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object to a line.")
def run(script: str, as_json: bool, **options: Any) -> None:
    """Press what a script says, and print the LCD after each line.

    Without SCRIPT, standard input is read. Nothing is remembered unless --memory names a file.

    \b
    Example:
      echo "g1 e3" | m800 run --seed 1 --json
    """
    if options["save"]:
        check_writable(options["save"], RECORD_FILE, sparing=[Path(script)])
    report = json_line if as_json else lcd_line
    source = click.open_file(script, encoding="utf-8-sig")
    with switched_on(DeviceOptions.of(options)) as (device, board):

        def show() -> None:
            click.echo(report(device))

        dialogue = LiveDialogue(device, show, board) if board else Dialogue(device, show)
        dialogue.run(read_lines(source))
