"""Judges each move of a person as it is made, and holds up the reply to a very bad one."""

from emulator.device.device import Device
from emulator.review.background import Review
from emulator.review.judging import Judgement


class Coach:
    def __init__(self, device: Device) -> None:
        self._device = device
        self._seen = device.view.history
        self._review: Review | None = None

    @property
    def warning(self) -> Judgement | None:
        first = self._review.judgements[:1] if self._review else []
        return first[0] if first and first[0].throws_game_away else None

    @property
    def holds_up_play(self) -> bool:
        return bool(self._review and (not self._review.is_done or self.warning))

    def dismiss(self) -> None:
        if self._review:
            self._review.close()
        self._review = None

    def advance(self) -> None:
        device, seen = self._device, self._seen
        game = self._seen = device.view.history
        if not device.preferences.coach or game.ply < seen.ply:
            self.dismiss()
        elif game.positions[-1] is not seen.positions[-1]:
            is_move = game.last_move and game.position_before_last_move is seen.position
            if not is_move or seen.position.turn in device.view.human_sides:
                self.dismiss()
                self._review = Review(game, game.noted_ply - 1) if is_move else None
