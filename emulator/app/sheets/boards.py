"""The Board sheet: the board in use, the devices that are plugged in or near, and simulators."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import TYPE_CHECKING

from emulator.app.actions import Action, Toggle
from emulator.app.buttons import close_button, tab_buttons
from emulator.app.components import Context, Dialog, as_sentence
from emulator.app.screen import (
    Block,
    Button,
    Buttons,
    Checkbox,
    Paragraph,
    Progress,
    Sheet,
    Style,
    Table,
    TableRow,
)
from emulator.app.sheets.settings import SPEECH
from emulator.boards.connection import Connection
from emulator.boards.drivers import DRIVERS
from emulator.boards.link import BoardLink
from emulator.boards.transports.transport import NOT_SEARCHED
from emulator.device.memory_format import BoardAddress, Bus
from firmware_sim.core.texts import Language, Text, untranslated

if TYPE_CHECKING:
    from emulator.boards.discovery import FoundDevice

TITLE = Text("Board")
_TRY = Text("Try a simulated board")
_PAUSE, _RESUME = Text("Play without the board"), Text("Return to the board")
_TEST, _FORGET = Text("Test the board"), Text("Forget the board")
_ORIENTATION, _KIND = Text("Orientation"), Text("Its kind")
_ORIENTATIONS = {None: Text("Automatic"), False: Text("Normal"), True: Text("Turned")}
_HAS_LIGHTS = Text("It is a Revelation II, with lights")

_DEVICES = Text("Plugged in or near")
_ABOUT_SIMULATORS = Text(
    "A simulated board takes the place of the big one, and speaks the real board's protocol. "
    "The mouse moves its pieces, and you can pull its cable."
)
_SEARCHING = Text("Searching… Plug your board in, or switch it on.")
_PICK = Text("Pick your board. Nothing is sent to a device until you pick it.")
_BLUETOOTH, _BUILT_IN = untranslated("Bluetooth LE"), Text("Built-in port")
_USB_DEVICE = Text("USB device {id}")

_SIMULATED = Text("{board} (simulated)")
_MODELS = {
    "chessnut": untranslated("Chessnut Air"),
    "chesslink": untranslated("ChessLink"),
    "dgt": untranslated("DGT e-Board"),
    "revelation": untranslated("Revelation II"),
    "certabo": untranslated("Certabo"),
    "sentio": untranslated("Sentio"),
    "reed": Text("Home-made, reed switches"),
    "line": Text("Home-made, pressed"),
}

_CONNECTED = Text("{board} is connected.")
_WITH_BATTERY = Text("{board} is connected. Battery: {percent}%.")
_CHARGING = Text("{board} is connected. Battery: {percent}%, charging.")
_PROBING = Text("Finding out which board is on {port}…")
_ABSENT = Text("Waiting for {board}.")
_SILENT = Text("{board} does not answer.")
_PAUSED = Text("Playing without {board}.")


class BoardAction(Action, Enum):
    PAUSE = auto()
    RESUME = auto()
    TEST = auto()
    FORGET = auto()


class BoardsTab(Action, Enum):
    DEVICES = auto()
    SIMULATORS = auto()


_TABS = {BoardsTab.DEVICES: Text("Your board"), BoardsTab.SIMULATORS: Text("Simulated boards")}


@dataclass(frozen=True)
class PickBoard(Action):
    address: BoardAddress


@dataclass(frozen=True)
class SetOrientation(Action):
    turned: bool | None


class BoardsDialog(Dialog):
    """Searches for boards for as long as it is open, and closes once a picked one has answered."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        from emulator.boards.discovery import DeviceScanner  # It brings in pyserial.

        self._search = DeviceScanner()
        self._tab = BoardsTab.DEVICES
        self._picked: BoardLink | None = None

    def do(self, action: Action) -> bool:
        board = self.context.board
        match action:
            case BoardsTab():
                self._tab = action
            case PickBoard(address):
                board.connect(address)
                self._picked = board.link
            case SetOrientation(turned):
                board.turn(turned)
            case BoardAction.FORGET:
                board.forget()
                self._picked = None
            case _:
                return False
        return True

    def tick(self, milliseconds: int) -> None:
        if self._picked and self._picked.has_answered:
            self._picked = None
            self.context.close_sheets()
            self.context.back_to_game()

    @property
    def watched(self) -> object:
        search = self._search
        return search.devices, search.serial_problem, search.bluetooth_problem

    @property
    def is_busy(self) -> bool:
        return not self._search.has_listed

    def close(self) -> None:
        self._search.close()

    def sheet(self) -> Sheet:
        """The sheet. Its list comes last and only grows, so nothing moves under the pointer."""
        context, language = self.context, self.context.language
        models = tuple(Button(name(language), _simulate(model)) for model, name in _MODELS.items())
        blocks: tuple[Block, ...] = (*self._in_use(), *self._devices())
        if self._tab is BoardsTab.SIMULATORS:
            blocks = Paragraph(_ABOUT_SIMULATORS(language)), Buttons(models)
        tabs = tab_buttons(_TABS, self._tab, language)
        close = close_button(language)
        # A simulated board is played by mouse. The terminal has `m800 simulate` for that.
        trial = (Button(_TRY(language), models[0].action),) * context.has_window
        return Sheet(
            f"boards: {self._tab.name.lower()}",
            TITLE(language),
            blocks,
            (*trial, close),
            tabs * context.has_window,
            default=close.action,
        )

    def _in_use(self) -> Iterator[Block]:
        board, language = self.context.board, self.context.language
        if not (link := board.link):
            return
        address = replace(link.address, turned=board.turned)
        yield Paragraph(status_of(board)(language), Style.HEADING)
        if link.problem:
            yield Paragraph(as_sentence(link.problem(language)), Style.WARNING)
        if address.bus is Bus.SERIAL and (link.is_silent or (link.problem and not address.kind)):
            kinds = (
                Button(it.title(language), PickBoard(replace(address, kind=kind)))
                for kind, it in DRIVERS.items()
                if it.has_serial_port
            )
            yield Buttons(tuple(kinds), _KIND(language))
        test = Button(_TEST(language), BoardAction.TEST if link.is_up else None)
        forget = Button(_FORGET(language), BoardAction.FORGET)
        yield Buttons((pause_button(board, language), test, forget))
        if address.bus is not Bus.SIMULATED:
            ways = (
                Button(label(language), SetOrientation(turned), turned == board.turned)
                for turned, label in _ORIENTATIONS.items()
            )
            yield Buttons(tuple(ways), _ORIENTATION(language))
        if address.bus is Bus.SERIAL and address.kind in ("dgt", "revelation"):
            has_lights = address.kind == "revelation"
            other = replace(address, kind="dgt" if has_lights else "revelation")
            yield Checkbox(_HAS_LIGHTS(language), has_lights, PickBoard(other))
        yield Checkbox(SPEECH(language), self.context.preferences.speech, Toggle.SPEECH)

    def _devices(self) -> Iterator[Block]:
        search, language = self._search, self.context.language
        devices = search.devices
        yield Paragraph(_DEVICES(language), Style.HEADING)
        yield Paragraph(_PICK(language), Style.NOTE)
        if devices:
            yield Table(tuple(map(self._row, devices)), widths=(1, 1))
        if not any(device.is_removable for device in devices):
            yield Progress(_SEARCHING(language))
        if search.serial_problem:
            yield Paragraph(as_sentence(search.serial_problem(language)), Style.NOTE)
        if search.bluetooth_problem:
            yield Paragraph(NOT_SEARCHED(language, cause=search.bluetooth_problem), Style.NOTE)

    def _row(self, device: "FoundDevice") -> TableRow:
        address, link, language = device.address, self.context.board.link, self.context.language
        unnamed = _USB_DEVICE.given(id=device.usb_id) if device.usb_id else _BUILT_IN
        name = address.name or (address.port if device.likely_kinds else unnamed(language))
        place = address.port
        if address.bus is Bus.BLUETOOTH:
            place = f"{_BLUETOOTH(language)}, {place}"
        is_ours = link is not None and link.address.port == address.port
        action: Action = PickBoard(address)
        if is_ours and link and link.is_up and not link.is_silent:
            action = BoardAction.RESUME
        return TableRow((name, place), action, is_ours)


def _simulate(model: str) -> PickBoard:
    return PickBoard(BoardAddress(Bus.SIMULATED, model))


def pause_button(board: Connection, language: Language) -> Button:
    if board.is_paused:
        return Button(_RESUME(language), BoardAction.RESUME)
    return Button(_PAUSE(language), BoardAction.PAUSE)


def status_of(board: Connection) -> Text:
    """Which board is in use and how it is doing, in a sentence."""
    link = board.link
    assert link
    if link.is_probing:
        return _PROBING.given(port=link.address.port)
    status = _CONNECTED
    if board.is_paused:
        status = _PAUSED
    elif not link.is_up:
        status = _ABSENT
    elif link.is_silent:
        status = _SILENT
    elif battery := link.battery:
        status = (_CHARGING if battery.is_charging else _WITH_BATTERY).given(
            percent=battery.percent
        )
    return status.given(board=_name_of(link.address))


def _name_of(address: BoardAddress) -> Text:
    """A cable's own name is mostly that of a chip, so such a board goes by its kind."""
    if address.bus is Bus.SIMULATED:
        return _SIMULATED.given(board=_MODELS.get(address.port) or address.port)
    if address.bus is Bus.SERIAL and address.kind:
        return DRIVERS[address.kind].title
    return untranslated(address.name or address.port)
