"""What the review says: of the whole game in the panel, and of one move in the caption."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from emulator.app.actions import Action, GoToPly
from emulator.app.activities.exercise import Exercise, Stage
from emulator.app.activities.explanation import screen_arrows
from emulator.app.panel import move_name
from emulator.app.screen import (
    Arrow,
    Block,
    Button,
    Buttons,
    Emphasis,
    Graph,
    GraphPoint,
    Paragraph,
    Style,
)
from emulator.review.judging import Judgement, accuracy_of, costliest_plies, describe_lead
from firmware_sim.core.board import Side
from firmware_sim.core.texts import COLOURS, Language, Text, plural
from firmware_sim.teaching.findings import ArrowRole

_MISTAKES_OF, _EVERYONE = Text("Mistakes of"), Text("Everyone")
_SPOTLESS = Text("The review finds no mistake.")
_FOUND = plural("The review finds {count} mistake.", "The review finds {count} mistakes.")
_ACCURACY, _SHARE = Text("Accuracy: {sides}."), Text("{colour} {accuracy}%")
_COSTLIEST = Text("Costliest for {colour}")

_SOUND = Text("{colour} played {move} ({lead}).")
_MARKED = Text("{grade}: {reason}")
_BETTER = Text("Better was {better}.")
_WRONG = Text("No: {reason} Try another move.")
_STAGES = {
    Stage.OPEN: Text(
        "{colour} played {move} here, a mistake. Find a better move, and make it on the board."
    ),
    Stage.CHECKING: Text("Let me see…"),
    Stage.MISSED: Text("No, there is a better one. Try another move for {colour}."),
    Stage.SOLVED: Text("Well done: that is better than {move}. The computer would play {better}."),
    Stage.FOUND_BEST: Text("Well done: {better} is the best move."),
}


@dataclass(frozen=True)
class ChooseSides(Action):
    """Chooses whose mistakes are gone through."""

    sides: frozenset[Side]


# The whole game


def emphases(judgements: Sequence[Judgement]) -> dict[int, Emphasis]:
    """How the move list marks each ply that is not good."""
    return {ply: Emphasis[each.grade.name] for ply, each in enumerate(judgements) if each.grade}


def graph(judgements: Sequence[Judgement], sides: tuple[Side, ...], total: int, ply: int) -> Graph:
    """The winning chances of as many of `total` plies as are judged, with a cursor at `ply`."""
    points = (
        GraphPoint(number / total, each.lead, each.mover, each.is_mistake, GoToPly(number))
        for number, each in enumerate(judgements, 1)
    )
    return Graph(tuple(points), sides, cursor=min(1, ply / total))


def summary(
    judgements: Sequence[Judgement],
    sides: tuple[Side, ...],
    chosen: frozenset[Side],
    language: Language,
) -> Iterator[Block]:
    """Each side's accuracy, the choice of sides, and the chosen ones' costliest moves."""
    accuracies = {side: accuracy_of(side, judgements) for side in sides}
    shares = (
        _SHARE(language, colour=COLOURS[side], accuracy=round(accuracy))
        for side, accuracy in accuracies.items()
        if accuracy is not None
    )
    count = sum(each.is_mistake and each.mover in chosen for each in judgements)
    found = (_FOUND if count else _SPOTLESS)(language, count=count)
    yield Paragraph(f"{_ACCURACY(language, sides=', '.join(shares))} {found}", Style.NOTE)
    groups = {COLOURS[side]: frozenset([side]) for side in sides} | {_EVERYONE: frozenset(sides)}
    choices = (
        Button(label(language), ChooseSides(group), group == chosen)
        for label, group in groups.items()
    )
    yield Buttons(tuple(choices), _MISTAKES_OF(language))
    for side in (side for side in sides if side in chosen and len(chosen) <= 2):
        if plies := costliest_plies(side, judgements):
            moves = (Button(_label(judgements[ply], language), GoToPly(ply + 1)) for ply in plies)
            yield Buttons(tuple(moves), _COSTLIEST(language, colour=COLOURS[side]))


def _label(judgement: Judgement, language: Language) -> str:
    name = move_name(judgement.rules, judgement.before, judgement.move, language)
    return f"{judgement.before.move_number}. {name}{judgement.grade.mark}"


# One move


def verdict_text(judgement: Judgement, language: Language) -> str:
    """A move's grade, the reason and the better move; of a good move, the lead after it."""
    if not (judgement.better and judgement.text):
        return judgement.text(language) if judgement.text else _about(judgement, _SOUND, language)
    grade, reason = judgement.grade.label(language).capitalize(), judgement.text(language)
    text = _MARKED(language, grade=grade, reason=reason)
    better = move_name(judgement.rules, judgement.before, judgement.better, language)
    is_named = judgement.reasons[0].discreet and better in reason
    return text if is_named else f"{text} {_BETTER(language, better=better)}"


def exercise_text(exercise: Exercise, language: Language) -> str:
    """What the exercise asks, or what it says of the player's answer."""
    if exercise.stage is Stage.GIVEN_UP:
        return verdict_text(exercise.mistake, language)
    if exercise.takes_moves and exercise.clue:
        return exercise.clue.text(language)
    if exercise.takes_moves and exercise.wrong_answer:
        reason = exercise.wrong_answer.reasons[0]
        return _WRONG(language, reason=reason.discreet or reason.text)
    return _about(exercise.mistake, _STAGES[exercise.stage], language)


def exercise_arrows(exercise: Exercise) -> tuple[Arrow, ...]:
    if exercise.stage is Stage.GIVEN_UP:
        return screen_arrows(exercise.mistake.arrows)
    if not exercise.takes_moves:
        return ()
    if exercise.wrong_answer:
        return screen_arrows(exercise.wrong_answer.arrows, hiding=ArrowRole.BETTER)
    played = screen_arrows(exercise.mistake.arrows[:1])
    return (*played, *(exercise.clue.arrows if exercise.clue else ()))


def _about(judgement: Judgement, sentence: Text, language: Language) -> str:
    rules, mover = judgement.rules, judgement.mover
    move, better = (
        move_name(rules, judgement.before, line.moves[0], language)
        for line in (judgement.played, judgement.best)
    )
    lead = describe_lead(judgement.score, mover, rules)
    return sentence(language, colour=COLOURS[mover], move=move, better=better, lead=lead)
