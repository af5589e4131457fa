"""The two clocks of a game, and what they showed when each of its positions arose."""

from dataclasses import dataclass, field
from typing import TypeAlias

from firmware_sim.core.board import Side
from firmware_sim.core.errors import MalformedError
from firmware_sim.core.rules import Rules
from firmware_sim.core.texts import Text
from firmware_sim.core.time_control import MINUTE, SECOND, TimeControl

Times: TypeAlias = dict[Side, int]
"""What each side has left, in milliseconds."""

USUAL_CONTROLS = (
    *(TimeControl(minutes * MINUTE) for minutes in (2, 3, 5, 10, 15, 20, 25, 30, 60)),
    *map(TimeControl.parse, ("3+2", "5+3", "10+5", "15+10", "25+10", "60+30")),
)

_TOO_MANY_SIDES = Text("clocks are for two sides, and {game} has {sides}")


@dataclass(slots=True)
class Clocks:
    """The times left now, and those to restore when moves are taken back or replayed."""

    control: TimeControl
    left: Times
    on_arrival: dict[int, Times] = field(default_factory=dict)
    """The times on reaching each ply. One from before the clocks were set has the full times."""

    @classmethod
    def full(cls, control: TimeControl, rules: Rules) -> "Clocks":
        return cls(control, dict.fromkeys(rules.sides, control.start))

    def after_move(self, mover: Side, ply_before: int, ply: int) -> None:
        self.left[mover] += self.control.increment
        earlier = {then: times for then, times in self.on_arrival.items() if then <= ply_before}
        self.on_arrival = earlier | {ply: dict(self.left)}

    def withdraw_move(self, mover: Side) -> None:
        self.left[mover] = max(1, self.left[mover] - self.control.increment)

    def turn_to(self, ply: int) -> None:
        """Restore the times of this ply."""
        self.left = dict(self.on_arrival.get(ply) or dict.fromkeys(self.left, self.control.start))


def takes_clocks(rules: Rules) -> bool:
    return len(rules.sides) == 2


def checked_control(text: str, rules: Rules) -> TimeControl | None:
    """The time control that the user has typed, or None for "off"."""
    if text.strip().lower() in ("off", "aus", "0"):
        return None
    control = TimeControl.parse(text)
    if not takes_clocks(rules):
        raise MalformedError(_TOO_MANY_SIDES.given(game=rules.name, sides=len(rules.sides)))
    return control


def seconds_shown(milliseconds: int) -> int:
    """The seconds on the display: rounded up, so that only a fallen flag reads 0:00."""
    return -(-milliseconds // SECOND)


def format_time(milliseconds: int) -> str:
    minutes, seconds = divmod(seconds_shown(milliseconds), 60)
    return f"{minutes}:{seconds:02}"
