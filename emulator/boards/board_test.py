"""The board test: it asks for squares and keys in turn, and shows the sensors and the traffic."""

import math
import re
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping

from emulator.boards.diagnosis import KEYS, Contact, Diagnosis, name_of
from emulator.boards.drivers.driver import (
    BoardReport,
    ClockFace,
    KeyPressed,
    Lines,
    NotUnderstood,
    PresenceScan,
    RfidTag,
    Scan,
    Sensing,
    SquarePressed,
    SwitchHeld,
    TagScan,
)
from emulator.boards.link import BoardLink, BoardOutput, Traffic
from emulator.boards.tracker.sensing import UNIDENTIFIED, Debouncer
from emulator.boards.transports.transport import LinkDown
from firmware_sim.core.board import Square
from firmware_sim.core.texts import Text
from firmware_sim.core.typed_text import printable
from firmware_sim.machine.events import Key

_MOST_TRAFFIC_LINES = 200
_MOST_BAD_LINES = 5
_LONGEST_QUOTE = 60
_REPEATS_OF_A_STUCK_SWITCH = 5
_TIME_FOR_A_SCAN = 0.3
"""Seconds within which a reed board follows its greeting with a scan."""
_PRINTABLE = re.compile(rb"[\r\n -~]*")

_CLEAR = Text("Take all pieces off the board.")
_PRESS = Text("Press {square}.")
_PUT = Text("Put a piece on {square}, and on no other square.")
_PRESS_KEY = Text("Press the key {key}.")
_WAITING = Text("Waiting for the board.")
_DONE = Text("The test is over.")

_ALL_WELL = Text("No fault was found.")
_BAD_LINE = Text("The line “{line}” was not understood: {cause}.")
_NOTHING_VALID = Text(
    "Bytes arrive, but none are understood. Check the kind of board and its baud rate."
)
_NOTHING_COMES = Text("Nothing arrives. Check the board's power, its kind and its port.")


class BoardTest:
    """Reads a link in place of the game. Squares are named as the hardware has them."""

    def __init__(self, link: BoardLink) -> None:
        self.traffic = TrafficLog()
        self.asked: Contact | None = None
        """None while the board is to be cleared, and before and after the test."""
        self.is_over = False
        self._link = link
        self._debouncer = Debouncer()
        self._unread_scan = link.latest_scan
        self._previous_tags: Mapping[Square, RfidTag] | None = None
        self._steady_tags: set[tuple[Square, RfidTag]] = set()
        self._pressed: frozenset[Square] = frozenset()
        self._repeats: Counter[Contact] = Counter()
        self._bad_lines: dict[str, Text] = {}
        self._diagnosis = Diagnosis()
        self._steps: Iterator[Contact | None] | None = None
        """None until it is known what the board senses."""
        self._sensing = link.sensing
        self._begin_at = math.inf
        link.traffic.clear()
        link.greet_again()

    @property
    def active_squares(self) -> frozenset[Square]:
        """The squares that are occupied, or the one that was pressed last."""
        return self._pressed.union(self._debouncer.pieces)

    @property
    def can_skip(self) -> bool:
        return self._steps is not None and not self.is_over

    @property
    def instruction(self) -> Text:
        if not self.can_skip:
            return _DONE if self.is_over else _WAITING
        match self.asked:
            case None:
                return _CLEAR
            case Key() as key:
                return _PRESS_KEY.given(key=key.name)
            case square:
                return (_PRESS if self._sensing is Sensing.PRESSES else _PUT).given(square=square)

    @property
    def faults(self) -> list[Text]:
        """All that has been found wrong so far."""
        faults = [_BAD_LINE.given(line=line, cause=why) for line, why in self._bad_lines.items()]
        if self._link.is_silent and not faults:
            faults.append(_NOTHING_VALID if self.traffic.has_heard else _NOTHING_COMES)
        return [*faults, *self._diagnosis.faults()]

    @property
    def findings(self) -> list[Text]:
        """The faults, or at the end that there are none."""
        return self.faults or [_ALL_WELL] * self.is_over

    def service(self, now: float) -> None:
        """Read the board, and light the square that is asked for. Never blocks."""
        reports = [*filter(None, [self._unread_scan]), *self._link.receive(now)]
        self._unread_scan = None
        for report in reports:
            self._note(report, now)
        before = set(self._debouncer.pieces)
        self._debouncer.advance(now)
        self._note_arrivals(self._debouncer.pieces.keys() - before)
        self._begin_when_ready(now)
        if self.can_skip and self.asked is None and self.active_squares <= self._diagnosis.stuck:
            self._go_on()
        text = f"TEST {name_of(self.asked or '')}".strip()
        lights = (self.asked,) if isinstance(self.asked, str) else ()
        self._link.show(BoardOutput(text, lights, ClockFace(text)))
        self._log_traffic()

    def skip(self) -> None:
        """Go on, since the user has done what was asked and the board has not noticed."""
        if not self.can_skip:
            return
        if self.asked:
            self._diagnosis.answers[self.asked] = None
        else:
            self._diagnosis.stuck |= self.active_squares
        self._go_on()

    def _log_traffic(self) -> None:
        """Log the link's bytes.

        Reads are joined, since a port cuts the board's messages anywhere.
        """
        traffic, kind = self._link.traffic, self._link.address.kind
        self.traffic.add(
            Traffic(True, b"".join(it.data for it in traffic if it.is_from_board)), kind
        )
        for sent in traffic:
            if not sent.is_from_board:
                self.traffic.add(sent, kind)
        traffic.clear()

    def _begin_when_ready(self, now: float) -> None:
        """Begin once the board has shown what it senses, and again if it then shows more."""
        link = self._link
        if link.sensing is not self._sensing:
            self._sensing, self._steps = link.sensing, None
        if link.is_up and (link.has_answered or link.is_silent or self._bad_lines):
            self._begin_at = min(self._begin_at, now + _TIME_FOR_A_SCAN)
        is_pressed = self._sensing is Sensing.PRESSES and now >= self._begin_at
        if self._steps is None and (is_pressed or self._debouncer.is_live):
            self._diagnosis.answers.clear()
            self._steps, self.is_over = self._walk(), False
            self._go_on()

    def _walk(self) -> Iterator[Contact | None]:
        clearing = [None] * (self._sensing is not Sensing.PRESSES)
        yield from clearing
        yield from self._diagnosis.squares_to_ask()
        yield from clearing
        if self._link.address.kind == "line":
            yield from (key for key in KEYS if key not in self._diagnosis.stuck)

    def _go_on(self) -> None:
        assert self._steps
        self._repeats.clear()
        try:
            self.asked = next(self._steps)
        except StopIteration:
            self.asked, self.is_over = None, True

    def _note(self, report: BoardReport | LinkDown, now: float) -> None:
        occupied: Iterable[Square]
        match report:
            case Scan(occupied) | PresenceScan(occupied):
                self._debouncer.scan(dict.fromkeys(occupied, UNIDENTIFIED), now)
            case TagScan(tags):
                self._note_tags(tags, now)
            case SquarePressed(square):
                self._pressed = frozenset({square})
                self._note_press(square)
            case KeyPressed(key):
                self._note_press(key)
            case SwitchHeld(switch) if not self._diagnosis.answers:  # Later it may be a finger.
                self._diagnosis.stuck.add(switch)
            case NotUnderstood(line, cause) if len(self._bad_lines) < _MOST_BAD_LINES:
                self._bad_lines[printable(line, _LONGEST_QUOTE)] = cause

    def _note_tags(self, tags: Mapping[Square, RfidTag], now: float) -> None:
        """Filter the noise from a scan of RFID tags.

        A tag counts once it is read twice in a row, and until it is missed twice in a row.
        """
        earlier, self._previous_tags = self._previous_tags, tags
        if earlier is not None:
            self._steady_tags &= tags.items() | earlier.items()
            self._steady_tags |= tags.items() & earlier.items()
            self._debouncer.scan({square: UNIDENTIFIED for square, _ in self._steady_tags}, now)

    def _note_press(self, switch: Contact) -> None:
        answers = self._diagnosis.answers
        if self.asked is None or switch in self._diagnosis.stuck:
            return
        if switch not in answers.values():
            self._answer(switch)
            return
        self._repeats[switch] += 1
        if self._repeats[switch] >= _REPEATS_OF_A_STUCK_SWITCH:
            self._diagnosis.stuck.add(switch)

    def _note_arrivals(self, squares: set[Square]) -> None:
        """Take newly occupied squares as the answer.

        One piece was put down, so any further square that has come with it is a fault.
        """
        squares -= {*self._diagnosis.answers.values(), *self._diagnosis.stuck}
        if squares and isinstance(self.asked, str):
            answer = self.asked if self.asked in squares else min(squares)
            self._diagnosis.stuck |= squares - {answer}
            self._answer(answer)

    def _answer(self, switch: Contact) -> None:
        assert self.asked
        self._diagnosis.answers[self.asked] = switch
        self._go_on()


class TrafficLog:
    """The latest messages as lines of text: "<" marks those from the board, and ">" those to it."""

    def __init__(self) -> None:
        self.lines: deque[str] = deque(maxlen=_MOST_TRAFFIC_LINES)
        self.count = 0
        """How many lines there have been in all."""
        self.has_heard = False
        self._text = Lines(b"\n", longest=_LONGEST_QUOTE + 1)
        self._latest: dict[bool, deque[bytes]] = defaultdict(lambda: deque(maxlen=2))

    def add(self, traffic: Traffic, kind: str | None) -> None:
        """Add a message, unless it is a poll or its answer that merely comes again."""
        is_from_board, data = traffic
        self.has_heard |= is_from_board and bool(data)
        if kind == "line" and _PRINTABLE.fullmatch(data):
            lines = self._text.feed(data) if is_from_board else [data]
            texts = [line.decode().strip() for line in lines]
        elif data and data not in self._latest[is_from_board]:
            self._latest[is_from_board].append(data)
            texts = [data[:_LONGEST_QUOTE].hex(" ")]
        else:
            return
        self.count += len(texts)
        mark = "<" if is_from_board else ">"
        self.lines.extend(f"{mark} {printable(text, _LONGEST_QUOTE)}" for text in texts)
