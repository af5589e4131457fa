"""From the tags that a Certabo board reads to the colours of its stones."""

from collections import Counter, deque
from collections.abc import Iterable, Mapping
from dataclasses import replace

from emulator.boards.drivers.driver import Tag
from emulator.boards.grid import START, Sensed
from emulator.boards.orientation import Orientation
from emulator.handheld import Handheld
from emulator.view import Side, Square

# Empty squares often read as tags, and a stone can drop out for a scan. So the scans vote.
_VOTERS_FOR_READING = 3
_VOTERS_FOR_LEARNING = 5
_COLOURS = {side.value: side for side in START.values()}


class TagReader:
    """What it learns is kept in the device's memory."""

    def __init__(self, device: Handheld, orientation: Orientation) -> None:
        self._device = device
        self._orientation = orientation
        self._scans: deque[Mapping[Square, Tag]] = deque(maxlen=_VOTERS_FOR_LEARNING)

    def forget_scans(self) -> None:
        self._scans.clear()

    @property
    def needs_start_position(self) -> bool:
        return len(self._scans) == _VOTERS_FOR_LEARNING and not self._known

    def read(self, tags: Mapping[Square, Tag], *, in_doubt: bool) -> Sensed | None:
        """The stones, once they can be told. If `in_doubt`, what was learnt may be replaced."""
        self._scans.append(tags)
        if in_doubt or not self._known:
            self._learn()
        known = self._known
        if not known or len(self._scans) < _VOTERS_FOR_READING:
            return None
        voters = list(self._scans)[-_VOTERS_FOR_READING:]
        elected = _majority(voters, _VOTERS_FOR_READING)
        return {square: known[tag] for square, tag in elected.items() if tag in known}

    @property
    def _known(self) -> dict[Tag, Side]:
        kept = self._device.preferences.board_tags
        return {tag: _COLOURS[letter] for tag, letter in kept.items() if letter in _COLOURS}

    def _learn(self) -> None:
        known = self._known
        tags = self._orientation.contents(_majority(self._scans, _VOTERS_FOR_LEARNING))
        at_home = {tags[square]: side for square, side in START.items() if square in tags}
        away = (tag for square, tag in tags.items() if square not in START)
        if len(at_home) < len(START) or any(tag in known for tag in away):
            return
        has_new_stones = not at_home.keys() <= known.keys()
        # This is what is left of learning on a board that was turned round unannounced.
        colours_swapped = all(known.get(tag) is not side for tag, side in at_home.items())
        if has_new_stones or (colours_swapped and self._orientation.is_fixed):
            letters = {tag: side.value for tag, side in at_home.items()}
            self._device.preferences = replace(self._device.preferences, board_tags=letters)


def _majority(scans: Iterable[Mapping[Square, Tag]], voters: int) -> dict[Square, Tag]:
    votes = Counter(reading for scan in scans for reading in scan.items())
    return {square: tag for (square, tag), count in votes.items() if 2 * count > voters}
