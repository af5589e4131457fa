"""Just enough of BlueZ, on a private D-Bus, for the unchanged bleak to reach simulated boards."""

import asyncio
import subprocess
import threading
import time
from contextlib import contextmanager

from dbus_fast import Message, MessageType, Variant
from dbus_fast.aio import MessageBus

ADAPTER = "/org/bluez/hci0"
NOTIFICATION = 20
"""Bytes, as with the default MTU, so that every position comes in fragments."""

# From the makers' documents, not from the drivers: a service, and its characteristics' roles.
_CHESSNUT = "1b7e82{}-2877-41c3-b46e-cf057c562023".format
SERVICES = {
    "chessnut": {
        _CHESSNUT(61): {"data": _CHESSNUT(62)},
        _CHESSNUT(71): {"commands": _CHESSNUT(72), "answers": _CHESSNUT(73)},
    },
    "chesslink": {
        "49535343-fe7d-4ae5-8fa9-9fafd205e455": {
            "data": "49535343-1e4d-4bd9-ba61-23c647249616",
            "commands": "49535343-8841-43f4-a8d4-ecbe34729bb3",
        }
    },
    None: {},
}
_CONFIGURATION = """<busconfig><listen>unix:path={socket}</listen><auth>EXTERNAL</auth>
<policy context="default"><allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/>
</policy></busconfig>"""
_SIGNATURES = {bool: "b", int: "n", list: "as", bytes: "ay"}


def _variants(properties):
    def signature(value):
        is_path = isinstance(value, str) and value.startswith("/")
        return "o" if is_path else _SIGNATURES.get(type(value), "s")

    return {name: Variant(signature(value), value) for name, value in properties.items()}


def _typed(objects):
    return {
        path: {name: _variants(properties) for name, properties in interfaces.items()}
        for path, interfaces in objects.items()
    }


class Peripheral:
    """A device that is near. With no board, it is something else, such as a pair of headphones."""

    def __init__(self, name, address, kind=None, board=None):
        self.name, self.address, self.board = name, address, board
        self.path = f"{ADAPTER}/dev_{address.replace(':', '_')}"
        self.is_on, self.is_connected, self.connections = True, False, 0
        self.writes = []
        """Each with its time."""
        self.notifying = set()
        self.objects, self.paths = {}, {}
        for number, (service, roles) in enumerate(SERVICES[kind].items(), start=1):
            at = f"{self.path}/service00{number}0"
            self.objects[at] = {"org.bluez.GattService1": {"UUID": service, "Device": self.path}}
            for index, (role, uuid) in enumerate(roles.items(), start=1):
                self.paths[role] = f"{at}/char00{number}{index}"
                flags = ["write" if role == "commands" else "notify"]
                properties = {"UUID": uuid, "Service": at, "Flags": flags}
                self.objects[self.paths[role]] = {"org.bluez.GattCharacteristic1": properties}
        names = {"Address": address, "Name": name, "Alias": name, "Adapter": ADAPTER}
        states = {"Connected": False, "ServicesResolved": False, "Paired": False}
        self.objects = {self.path: {"org.bluez.Device1": names | states}, **self.objects}


class FakeBluez:
    """It runs on a thread of its own. Tests only set attributes, which it looks at in turn."""

    def __init__(self, address):
        self.devices = []
        self.denies = False
        self._adapter = {"Powered": True, "Roles": ["central"]}
        self._announced = []
        self._discoverers = set()
        self._loop = asyncio.new_event_loop()
        self._loop.run_until_complete(self._connect(address))
        self._closing = False
        self._thread = threading.Thread(target=self._loop.run_until_complete, args=[self._run()])
        self._thread.start()

    def close(self):
        self._closing = True
        self._thread.join()
        self._loop.close()

    def power(self, is_on):
        self._adapter["Powered"] = is_on
        change = (self._change, ADAPTER, "org.bluez.Adapter1", {"Powered": is_on})
        self._loop.call_soon_threadsafe(*change)

    async def _connect(self, address):
        self._bus = await MessageBus(bus_address=address).connect()
        self._bus.add_message_handler(self._handle)
        await self._bus.request_name("org.bluez")

    async def _run(self):
        while not self._closing:
            await asyncio.sleep(0.02)
            for device in list(self.devices):
                self._serve(device)
        self._bus.disconnect()
        await self._bus.wait_for_disconnect()

    def _serve(self, device):
        if device.is_connected and not device.is_on:
            self._set_link(device, False)
        elif device.is_connected:
            self._notify(device, "data", device.board.exchange(b"", time.monotonic()))
        elif device.is_on and self._discoverers:
            if device not in self._announced:
                self._announced.append(device)
                for body in map(list, _typed(device.objects).items()):
                    manager = "org.freedesktop.DBus.ObjectManager"
                    self._signal("/", manager, "InterfacesAdded", "oa{sa{sv}}", body)
            self._change(device.path, "org.bluez.Device1", {"RSSI": -50})

    def _handle(self, call):
        if call.message_type is not MessageType.METHOD_CALL:
            return None
        device = next((it for it in self.devices if call.path.startswith(it.path)), None)
        match call.member:
            case "GetManagedObjects":
                objects = {ADAPTER: {"org.bluez.Adapter1": _variants(self._adapter)}}
                for known in self._announced:
                    objects |= _typed(known.objects)
                return Message.new_method_return(call, "a{oa{sa{sv}}}", [objects])
            case "StartDiscovery" if self.denies:
                return Message.new_error(call, "org.freedesktop.DBus.Error.AccessDenied", "no")
            case "StartDiscovery" if not self._adapter["Powered"]:
                return Message.new_error(call, "org.bluez.Error.NotReady", "Resource Not Ready")
            case "StartDiscovery" if call.sender in self._discoverers:
                return Message.new_error(call, "org.bluez.Error.InProgress", "In progress")
            case "StartDiscovery" | "StopDiscovery":
                self._discoverers ^= {call.sender}
            case "Connect" if device and device.is_on:
                device.connections += 1
                device.board.power_on()
                self._set_link(device, True)
            case "Disconnect" if device:
                self._set_link(device, False)
            case "StartNotify" if device:
                device.notifying.add(call.path)
            case "WriteValue" if device and device.is_connected:
                assert call.path == device.paths["commands"]
                self._write(device, bytes(call.body[0]))
            case "SetDiscoveryFilter":
                pass
            case _:
                return Message.new_error(call, "org.bluez.Error.Failed", "Not connected")
        return Message.new_method_return(call)

    def _write(self, device, data):
        device.writes.append((time.monotonic(), data))
        if "answers" in device.paths:
            self._notify(device, "answers", device.board.obey(data))
        else:
            self._notify(device, "data", device.board.exchange(data, time.monotonic()))

    def _set_link(self, device, is_up):
        device.is_connected = is_up
        device.notifying.clear()
        self._change(device.path, "org.bluez.Device1", {"Connected": is_up})
        self._change(device.path, "org.bluez.Device1", {"ServicesResolved": is_up})

    def _notify(self, device, role, data):
        if device.paths[role] in device.notifying:
            for start in range(0, len(data), NOTIFICATION):
                value = {"Value": data[start : start + NOTIFICATION]}
                self._change(device.paths[role], "org.bluez.GattCharacteristic1", value)

    def _change(self, path, interface, properties):
        body = [interface, _variants(properties), []]
        self._signal(path, "org.freedesktop.DBus.Properties", "PropertiesChanged", "sa{sv}as", body)

    def _signal(self, *parts):
        self._bus.send(Message.new_signal(*parts))


@contextmanager
def private_bus(folder):
    """Runs a D-Bus daemon of its own, and yields its address."""
    (folder / "bus.conf").write_text(_CONFIGURATION.format(socket=folder / "bus"))
    command = ["dbus-daemon", "--nofork", "--print-address", "--config-file", folder / "bus.conf"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as daemon:
        try:
            yield daemon.stdout.readline().strip()
        finally:
            daemon.terminate()
