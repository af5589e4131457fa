"""An analysis in words, for the terminal and the page alike."""

from collections.abc import Sequence
from dataclasses import dataclass

from emulator.review.judging import Judgement, describe_lead
from firmware_sim.core.game import Game
from firmware_sim.core.position import Move
from firmware_sim.core.texts import COLOURS, Language, Text, untranslated

_COLUMNS = (
    Text("No."),
    Text("Side"),
    Text("Move"),
    Text("Lead"),
    Text("Better"),
    Text("Its lead"),
    untranslated(""),
)
_UNFINISHED = Text("The game is unfinished.")
_LEAD_OF_FIRST = Text("The lead is {first}'s, in {unit}.")
_LEAD_OF_MOVER = Text("The lead is the mover's, in {unit}.")
_TURNING_POINTS = Text("Turning points: {moves}.")
_NONE = Text("none")
_TURNING_POINT = Text("turning point")
_MISTAKE = Text("mistake")
_LEFT_OUT = Text("Moves that were taken back are left out: {count}.")


@dataclass(frozen=True)
class Report:
    game: Game
    judgements: Sequence[Judgement]
    language: Language

    @property
    def heading(self) -> str:
        tags, sides = self.game.tags, self.game.rules.sides
        names = " – ".join(tags.get(side.name.title(), self.say(COLOURS[side])) for side in sides)
        text = f"{tags['Event']}: {names}" if tags.get("Event", "?") not in "?" else names
        return "".join(character if character.isprintable() else " " for character in text)

    @property
    def verdict(self) -> str:
        game, rules = self.game, self.game.rules
        sentences = [_UNFINISHED]
        if outcome := game.outcome():
            sides = {"winner": outcome.winner, "loser": outcome.loser}
            sentences = [outcome.reason.given(**{k: COLOURS[v] for k, v in sides.items() if v})]
        whose = _LEAD_OF_FIRST if len(rules.sides) == 2 else _LEAD_OF_MOVER
        sentences.append(whose.given(first=COLOURS[rules.sides[0]], unit=rules.wording.lead_unit))
        turns = ", ".join(self.label(each) for each in self.judgements if each.is_turning_point)
        sentences.append(_TURNING_POINTS.given(moves=turns or _NONE))
        if count := sum(1 for move in game.moves[game.ply :] if move.path):
            sentences.append(_LEFT_OUT.given(count=count))
        return " ".join(map(self.say, sentences))

    @property
    def columns(self) -> list[str]:
        return list(map(self.say, _COLUMNS))

    def say(self, text: Text) -> str:
        return text(self.language)

    def label(self, judgement: Judgement) -> str:
        return "{}. {} {}".format(*self.row(judgement)[:3])

    def lead(self, judgement: Judgement, score: int) -> str:
        return self.say(describe_lead(score, judgement.mover, self.game.rules))

    def spelt(self, judgement: Judgement, move: Move) -> str:
        return self.game.rules.notation.format_move(judgement.before, move)

    def remark(self, judgement: Judgement) -> str:
        if not judgement.is_mistake:
            return ""
        return self.say(_TURNING_POINT if judgement.is_turning_point else _MISTAKE)

    def row(self, judgement: Judgement) -> tuple[str, ...]:
        better = judgement.better
        return (
            str(judgement.before.move_number),
            self.say(COLOURS[judgement.mover]),
            self.spelt(judgement, judgement.move),
            self.lead(judgement, judgement.score),
            self.spelt(judgement, better) if better else "",
            self.lead(judgement, judgement.better_score) if better else "",
            self.remark(judgement),
        )
