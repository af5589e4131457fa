"""The device as lines of text, for programs and for screen readers."""

import json
from collections import defaultdict
from collections.abc import Iterator

from emulator.app.captions import Hands, caption, colour_name
from emulator.device.device import Device
from emulator.device.view import View
from firmware_sim.core.position import Piece
from firmware_sim.core.texts import Text
from firmware_sim.machine.clocks import format_time
from firmware_sim.machine.effects import Tone

_BLINKING = Text(", {square} blinking")
_DISPLAY = Text("Display: {text}{blinking}.")
_NOBODYS = Text("Stones")
_CLOCKS = Text("Clocks: {times}.")
_BUZZ = Text("Buzz. ")


def typable_caption(view: View, hands: Hands) -> str:
    """With the keys named as they are typed."""
    return caption(view, hands).replace("▲", "UP").replace("▼", "DOWN").replace("–", "-")


def json_line(device: Device) -> str:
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


def lcd_line(device: Device) -> str:
    """The side to move, the text line, and whatever blinked or buzzed."""
    notes = [f"({device.lcd.blinking} blinks)"] if device.lcd.blinking else []
    notes += ["(buzz)"] * (Tone.ERROR in device.buzzer.take())
    if clocks := device.view.clocks:
        notes.append(
            f"({', '.join(f'{side} {format_time(left)}' for side, left in clocks.items())})"
        )
    return " ".join([f"[{device.view.scene.turn or ' '}]", device.lcd.text, *notes])


def spoken(device: Device, hands: Hands) -> str:
    """Plain sentences with no drawing in them. What matters most comes first."""
    view = device.view
    language, scene = view.settings.language, view.scene
    blinking = _BLINKING(language, square=scene.blinking) if scene.blinking else ""
    buzz = _BUZZ(language) if Tone.ERROR in device.buzzer.take() else ""
    lines = [
        buzz + _DISPLAY(language, text=scene.text, blinking=blinking),
        typable_caption(view, hands),
    ]
    return "\n".join([*lines, *clock_lines(view), *_whereabouts(view), ""])


def clock_lines(view: View) -> list[str]:
    """One, or none in a game without clocks."""
    language, clocks = view.settings.language, view.clocks or {}
    times = [f"{colour_name(side, language)} {format_time(left)}" for side, left in clocks.items()]
    return [_CLOCKS(language, times=", ".join(times))] if times else []


def _whereabouts(view: View) -> Iterator[str]:
    """A line for each side, and in it a list of squares for each kind of piece."""
    language, kinds = view.settings.language, view.rules.wording.kinds
    squares = defaultdict(list)
    for square in sorted(view.scene.pieces, key=view.board.points.__getitem__):
        squares[view.scene.pieces[square]].append(square)
    for side in dict.fromkeys(piece.side for piece in view.rules.notation.letters):
        lists = (
            f"{kind.label(language)} " * (len(kinds) > 1) + " ".join(squares[Piece(side, name)])
            for name, kind in kinds.items()
            if squares[Piece(side, name)]
        )
        yield f"{colour_name(side, language) or _NOBODYS(language)}: {', '.join(lists)}."
