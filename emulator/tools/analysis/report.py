"""An analysis in words, for the terminal, the page and programs alike."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from emulator.engine_host.uci_moves import format_move
from emulator.review.judging import Judgement, accuracy_of, costliest_plies, describe_lead
from firmware_sim.core.board import Side
from firmware_sim.core.game import Game
from firmware_sim.core.position import Move
from firmware_sim.core.texts import COLOURS, Language, Text

_COLUMNS = (
    Text("No."),
    Text("Side"),
    Text("Move"),
    Text("Lead"),
    Text("Grade"),
    Text("Better"),
    Text("Why"),
)
_UNFINISHED = Text("The game is unfinished.")
_LEAD_OF_FIRST = Text("Leads are counted for {first}, in {unit}.")
_LEAD_OF_MOVER = Text("Leads are counted for the side that moves, in {unit}.")
_LEFT_OUT = Text("Moves that were taken back are left out: {count}.")
_FLAWLESS = Text("{side}: accuracy {accuracy}%, and no move is marked.")
_SUMMARY = Text("{side}: accuracy {accuracy}%. Costliest: {moves}.")


@dataclass(frozen=True)
class AnalysisReport:
    """A game with the judgement of each ply, in one language."""

    game: Game
    judgements: Sequence[Judgement]
    language: Language

    @property
    def heading(self) -> str:
        """The event and the players, on one printable line."""
        tags, sides = self.game.tags, self.game.rules.sides
        names = " – ".join(tags.get(side.name.title(), self.say(COLOURS[side])) for side in sides)
        text = f"{tags['Event']}: {names}" if tags.get("Event", "?") not in "?" else names
        return "".join(character if character.isprintable() else " " for character in text)

    @property
    def verdict(self) -> str:
        """How the game ended, and how to read the lead."""
        game, rules = self.game, self.game.rules
        sentences = [_UNFINISHED]
        if outcome := game.outcome():
            sides = {"winner": outcome.winner, "loser": outcome.loser}
            sentences = [outcome.reason.given(**{k: COLOURS[v] for k, v in sides.items() if v})]
        whose = _LEAD_OF_FIRST if len(rules.sides) == 2 else _LEAD_OF_MOVER
        sentences.append(whose.given(first=COLOURS[rules.sides[0]], unit=rules.wording.lead_unit))
        if count := sum(1 for move in game.moves[game.ply :] if move.path):
            sentences.append(_LEFT_OUT.given(count=count))
        return " ".join(map(self.say, sentences))

    @property
    def summaries(self) -> list[str]:
        """For each side that has moved, its accuracy and its costliest moves."""
        return list(filter(None, map(self._summary, self.game.rules.sides)))

    @property
    def columns(self) -> list[str]:
        return list(map(self.say, _COLUMNS))

    def row(self, judgement: Judgement) -> tuple[str, ...]:
        """The cells under `columns`."""
        better, text = judgement.better, judgement.text
        lead_after_better = self.lead(judgement, judgement.better_score)
        return (
            str(judgement.before.move_number),
            self.say(COLOURS[judgement.mover]),
            self._marked(judgement),
            self.lead(judgement, judgement.score),
            self.say(judgement.grade.label) if judgement.grade else "",
            f"{self.spelt(judgement, better)} ({lead_after_better})" if better else "",
            self.say(text) if text else "",
        )

    def objects(self) -> Iterator[dict[str, object]]:
        """What `--json` prints for each move."""
        for ply, each in enumerate(self.judgements, 1):
            yield {
                "ply": ply,
                "move": format_move(each.move),
                "better": format_move(each.better) if each.better else None,
                "grade": each.grade.word,
                "reasons": list(dict.fromkeys(reason.word for reason in each.reasons)),
                "text": self.say(each.text) if each.text else "",
            }

    def say(self, text: Text) -> str:
        return text(self.language)

    def label(self, judgement: Judgement) -> str:
        """Such as "12. White Qg4??"."""
        return "{}. {} {}".format(*self.row(judgement)[:3])

    def lead(self, judgement: Judgement, score: int) -> str:
        return self.say(describe_lead(score, judgement.mover, self.game.rules))

    def spelt(self, judgement: Judgement, move: Move) -> str:
        notation = self.game.rules.notation
        return notation.display_move(judgement.before, move, self.language) if move.path else "–"

    def _marked(self, judgement: Judgement) -> str:
        return self.spelt(judgement, judgement.move) + judgement.grade.mark

    def _summary(self, side: Side) -> str:
        accuracy = accuracy_of(side, self.judgements)
        if accuracy is None:
            return ""
        costliest = (self.judgements[ply] for ply in costliest_plies(side, self.judgements))
        moves = ", ".join(f"{each.before.move_number}. {self._marked(each)}" for each in costliest)
        sentence = _SUMMARY if moves else _FLAWLESS
        return sentence(self.language, side=COLOURS[side], accuracy=round(accuracy), moves=moves)
