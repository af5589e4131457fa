"""What Halma says."""

from dataclasses import replace

from firmware_sim.core.options import OFF_OR_ON, Switch
from firmware_sim.core.texts import Text
from firmware_sim.core.wording import Wording

EMPTY_SQUARE = Text("there is no stone on {square}", "auf {square} steht kein Stein")
NOT_YOURS = Text("the stone on {square} is not yours", "der Stein auf {square} ist nicht deiner")
VISITED = Text("this move has already been on {square}", "dieser Zug war schon auf {square}")
OUT_OF_REACH = Text(
    "neither a step nor a jump leads to {square}",
    "kein Schritt und kein Sprung führt nach {square}",
)
HOP_SKIPPED = Text(
    "{square} is several jumps away: give every landing square in turn",
    "{square} ist mehrere Sprünge entfernt: Gib jedes Landefeld der Reihe nach an",
)
STEP_AFTER_JUMP = Text(
    "a step to {square} cannot follow a jump",
    "auf einen Sprung darf kein Schritt nach {square} folgen",
)
MUST_STAY_IN_GOAL = Text(
    "a stone in its goal may not stop outside it",
    "ein Stein im Ziel darf nicht außerhalb stehen bleiben",
)
WRONG_COUNT = Text(
    "{colour} has {found} stones, but each side needs exactly {wanted}",
    "{colour} hat {found} Steine, aber jede Seite braucht genau {wanted}",
)

HOME_FULL = Text(
    "{winner} wins: {loser}'s home is full.", "{winner} gewinnt: Das Haus von {loser} ist voll."
)
GOAL_REACHED = Text("{winner} wins by filling its goal.", "{winner} gewinnt: Das Ziel ist gefüllt.")

ANTI_BLOCK = Switch(
    "unblocking",
    Text(
        "When on, a full goal wins even with rivals' stones in it.",
        "Wenn an, gewinnt ein volles Ziel auch mit fremden Steinen darin.",
    ),
    OFF_OR_ON,
    label=Text("Anti-block", "Antiblockade"),
    tag="AntiBlock",
)
WALLED_IN = Text(
    "Nobody can win: {colour}'s stone on {square} is walled in for good. "
    "With {option} on in the menu, the full goal wins.",
    "Niemand kann gewinnen: Der Stein von {colour} auf {square} ist für immer eingemauert. "
    "Mit {option} im Menü gewinnt das volle Ziel.",
).given(option=ANTI_BLOCK.label)

_MOVES = Text(
    "A move is one step to a free neighbouring square, in any direction, or a chain of jumps. "
    "A jump passes over one neighbouring stone, of any colour, to the free square straight "
    "behind it. Nothing is captured.",
    "Ein Zug ist ein Schritt auf ein freies Nachbarfeld, in jede Richtung, oder eine Kette von "
    "Sprüngen. Ein Sprung führt über einen Nachbarstein beliebiger Farbe auf das freie Feld "
    "gerade dahinter. Geschlagen wird nicht.",
)
_PRESSES = Text(
    "Press your stone, then each square that it lands on. To stop where it could jump on, press "
    "that square again.",
    "Drücke deinen Stein, dann jedes Feld, auf dem er landet. Könnte er weiterspringen, beendet "
    "ein zweiter Druck auf das Feld den Zug.",
)

_HANDHELD_RULES = (
    Text(
        "Race your ten stones from your home to the opposite corner. You lose as soon as your own "
        "home is full again, with stones of either colour, so leave none behind.",
        "Bringe deine zehn Steine aus deinem Haus in die Ecke gegenüber. Du verlierst, sobald dein "
        "Haus wieder voll ist, gleich mit welcher Farbe; lass also keinen Stein zurück.",
    ),
    _MOVES,
    Text(
        "A chain may stop after any jump. It has at most 8 jumps, and no square twice.",
        "Eine Kette darf nach jedem Sprung enden. "
        "Sie hat höchstens 8 Sprünge und kein Feld zweimal.",
    ),
    _PRESSES,
)

_CLASSIC_RULES = (
    Text(
        "Be the first to fill your goal, the home opposite yours, with your own stones. "
        "The first player is drawn by lot, and the turn passes clockwise.",
        "Fülle zuerst dein Ziel, das Haus gegenüber, mit deinen eigenen Steinen. "
        "Wer beginnt, wird ausgelost; dann geht es im Uhrzeigersinn weiter.",
    ),
    _MOVES,
    Text(
        "A chain may stop after any jump, and lands on no square twice. "
        "A stone in its goal may not end a move outside it.",
        "Eine Kette darf nach jedem Sprung enden und landet auf keinem Feld zweimal. "
        "Ein Stein im Ziel darf keinen Zug außerhalb beenden.",
    ),
    _PRESSES,
)

HANDHELD = Wording(
    aim=Text(
        "Race your stones to the opposite corner.", "Bringe deine Steine in die Ecke gegenüber."
    ),
    rules=_HANDHELD_RULES,
    lead_unit=Text("moves", "Zügen"),
    choose_piece=Text(
        "{colour} to move: press one of your stones.",
        "{colour} ist am Zug: Drücke einen deiner Steine.",
    ),
    choose_target=Text(
        "Press a free square next to {held}, or one straight behind a neighbouring stone. "
        "{held} again cancels.",
        "Drücke ein freies Feld neben {held} oder eines gerade hinter einem Nachbarstein. "
        "Nochmals {held} bricht ab.",
    ),
    immobile=Text(
        "The stone on {held} cannot move. Press {held} again to put it down.",
        "Der Stein auf {held} kann nicht ziehen. Drücke nochmals {held}, um ihn abzusetzen.",
    ),
    in_chain=Text(
        "Press {held} again to stop here, or jump on to {landings}.",
        "Drücke nochmals {held}, um hier zu bleiben, oder springe weiter nach {landings}.",
    ),
    passing=None,
)
CLASSIC = replace(HANDHELD, rules=_CLASSIC_RULES)
