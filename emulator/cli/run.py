"""`m800 run`"""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from emulator.boards.connection import Connection
from emulator.cli.device_options import DEVICE_OPTIONS, DeviceOptions, switched_on
from emulator.console.loop import LiveLoop, Loop
from emulator.device.device import Device
from emulator.device.script import Word, parse_line, read_lines
from emulator.engine_host.loading import import_numpy
from firmware_sim.core.errors import MalformedError
from firmware_sim.machine.clocks import format_time
from firmware_sim.machine.effects import Tone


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
    report = _json_line if as_json else _lcd_line
    source = click.open_file(script, encoding="utf-8-sig")
    with switched_on(DeviceOptions.of(options), script=Path(script)) as (device, board):
        interpreter = _ScriptInterpreter(device, board, report)
        if board.link:
            import_numpy()  # Later, its import would leave the board unheard for a while.
        (LiveLoop if board.link else Loop)(interpreter).run(read_lines(source))


@dataclass(frozen=True)
class _ScriptInterpreter:
    """Presses on the bare device, so that no preference can change what a script does."""

    device: Device
    board: Connection
    report: Callable[[Device], str]

    def parse(self, line: str) -> list[Word]:
        return parse_line(line)

    def obey(self, step: str) -> None:
        self.device.press(step)

    def interrupts(self, step: str) -> bool:
        return False

    def tick(self, milliseconds: int) -> None:
        self.device.tick(milliseconds)
        self.board.service()

    def wait(self) -> None:
        self.device.wait()

    @property
    def is_working(self) -> bool:
        return self.device.view.scene.hourglass

    @property
    def state(self) -> object:
        """The copy of the game, which is renewed by every change but a clock's second."""
        return self.device.view.history

    def show(self) -> None:
        click.echo(self.report(self.device))

    def reject(self, error: MalformedError) -> None:
        raise error from None


def _json_line(device: Device) -> str:
    return json.dumps(
        {
            "text": device.lcd.text,
            "blinking": device.lcd.blinking,
            "turn": device.view.position.turn.value,
            "beeps": [tone.value for tone in device.buzzer.take()],
            "result": device.view.result,
            "position": device.view.position_string,
            "clocks": device.clocks,
        }
    )


def _lcd_line(device: Device) -> str:
    """The side to move, the text line, and whatever blinked or buzzed."""
    notes = [f"({device.lcd.blinking} blinks)"] if device.lcd.blinking else []
    notes += ["(buzz)"] * (Tone.ERROR in device.buzzer.take())
    if clocks := device.view.clocks:
        times = (f"{side} {format_time(left)}" for side, left in clocks.items())
        notes.append(f"({', '.join(times)})")
    return " ".join([f"[{device.view.scene.turn or ' '}]", device.lcd.text, *notes])
