"""`m800 ports`"""

import click

from emulator.boards.ports import NO_PORT_ADVICE, is_candidate, likely_board, ranked_ports
from emulator.cli.messages import worded
from firmware_sim.core.texts import Text

_NONE_FOUND = Text(
    "No USB or Bluetooth serial port found. {advice}. `m800 simulate` needs no hardware."
)


@click.command()
def ports() -> None:
    """List the serial ports, the likeliest for a board first.

    Nothing is sent to any of them.

    \b
    Example:
      m800 ports
      m800 --board dgt --port /dev/ttyUSB0
    """
    found = ranked_ports()
    width = max((len(port.device) for port in found), default=0)
    for port in found:
        notes = [port.description] * (port.description != "n/a")
        if port.vid is not None:
            notes.append(f"USB {port.vid:04x}:{port.pid:04x}")
        if kinds := likely_board(port):
            notes.append(f"perhaps {kinds}")
        click.echo(f"{port.device:{width}}  {', '.join(notes)}".rstrip())
    if not any(map(is_candidate, found)):
        click.echo(worded(_NONE_FOUND.given(advice=NO_PORT_ADVICE)))
