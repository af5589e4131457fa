"""`m800 ports`"""

import click

from emulator.boards.discovery import (
    FoundDevice,
    bluetooth_devices,
    serial_devices,
    simulated_devices,
)
from emulator.boards.transports.serial_ports import NO_PORT_ADVICE
from emulator.boards.transports.transport import NOT_SEARCHED, TransportError
from emulator.cli.messages import worded
from emulator.device.memory_format import Bus
from firmware_sim.core.texts import Text

_NONE_FOUND = Text(
    "No USB or Bluetooth serial port found. {advice}. `m800 simulate` needs no hardware."
)
_PERHAPS, _OR = Text("perhaps {kinds}"), Text("{one} or {other}")


@click.command()
def ports() -> None:
    """List the serial ports and the Bluetooth boards that are near.

    The likeliest for a board come first. Nothing is sent to any of them.

    \b
    Example:
      m800 ports
      m800 --board dgt --port /dev/ttyUSB0
    """
    found = [*simulated_devices(), *serial_devices()]
    remark = None
    try:
        found = [*bluetooth_devices(), *found]
    except TransportError as error:
        remark = NOT_SEARCHED.given(cause=error.cause)
    width = max((len(each.address.port) for each in found), default=0)
    for each in found:
        click.echo(f"{each.address.port:{width}}  {', '.join(_notes(each))}".rstrip())
    if not any(each.is_removable for each in found):
        click.echo(worded(_NONE_FOUND.given(advice=NO_PORT_ADVICE)))
        if remark:
            click.echo(worded(remark))


def _notes(found: FoundDevice) -> list[str]:
    address, kinds = found.address, found.likely_kinds
    notes = [address.name, found.usb_id and f"USB {found.usb_id}"]
    if address.bus is Bus.BLUETOOTH:
        notes += ["Bluetooth LE", *kinds]
    elif kinds and not address.kind:
        either = _OR.given(one=kinds[0], other=kinds[1]) if len(kinds) > 1 else kinds[0]
        notes.append(worded(_PERHAPS.given(kinds=either)))
    return list(filter(None, notes))
