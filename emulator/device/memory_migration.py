"""Brings the contents of an older memory file to the present format."""

import re
from collections.abc import Iterator
from typing import Any

from firmware_sim.core.checking import stored_move
from firmware_sim.core.game import Game
from firmware_sim.core.time_control import TimeControl
from firmware_sim.core.tree import MOVE_SIGNS, clock_comment
from firmware_sim.games import rules_named
from firmware_sim.machine.modes.menu import BACK

# Format 1 stored `Back` as one past the end of its list, and these lists may have grown since.
_LIST_LENGTHS = {"new game": 8, "level": 10, "contrast": 9}
_LENGTH_OF_OTHER_LISTS = 2

# Format 2 kept a variation as movetext, always spelt as that release wrote it.
_MOVETEXT = re.compile(r"\{[^}]*\}|[()]|[!?]+|\$[0-9]+|[^\s(){}!?]+")
_NAGS = {sign: nag for nag, sign in MOVE_SIGNS.items()}


def from_format_1(firmware: dict[str, Any]) -> None:
    """Change the firmware's data from format 1 to format 2."""
    settings, game, state = firmware["settings"], firmware["game"], firmware["state"]
    settings["options"] = {"unblocking": settings.pop("unblocking", False)}
    loser = game.pop("resigned")
    game["declared"] = loser and {"cause": "resignation", "loser": loser}
    game["recorded_plies"] = len(game["moves"]) if game["tags"] else 0
    match state["mode"]:
        case "entry":
            state["shown"] = "-".join(state["shown"]).lower() or None
        case "prompt":
            step = -1 if state["purpose"] == "take-back" else 1
            state["move"] = "-".join(state.pop("route")[::step]).lower()
        case "set-up":
            state["pieces"], state["kind"] = state.pop("stones"), ""
    if menu := firmware["menu"]:
        lengths = {**_LIST_LENGTHS, "players": len(rules_named(game["name"]).sides) + 1}
        if menu["choice"] == lengths.get(menu["topic"], _LENGTH_OF_OTHER_LISTS):
            menu["choice"] = BACK


def from_format_2(firmware: dict[str, Any]) -> None:
    """Change the firmware's data from format 2 to format 3."""
    stored, clocks = firmware["game"], firmware.get("clocks")
    rules = rules_named(stored["name"])
    notes = stored.get("notes", {})
    stored["is_record"] = bool(stored["tags"] or stored.get("recorded_plies"))
    if not stored.get("recorded_plies") and (stored["moves"] or not stored["is_record"]):
        level, humans = firmware["settings"]["level"], firmware["human_sides"]
        stored["players"] = {
            side.value: {} if side in humans else {"level": level} for side in rules.sides
        }
    if not (notes or clocks):
        return
    game = Game(rules, rules.notation.parse_position(stored["start"]))
    for move in stored["moves"]:
        game.play(stored_move(rules, game.position, move))
    stored["notes"] = {ply: _note(game, int(ply), note) for ply, note in notes.items()}
    if clocks:
        _note_times(game, stored, clocks)


def _note(game: Game, ply: int, old: dict[str, Any]) -> dict[str, Any]:
    before = game.positions[ply - 1]
    return {
        "nags": old.get("marks", []),
        "comments": [old["comment"]] if old.get("comment") else [],
        "variations": [
            _variation(Game(game.rules, before), iter(_MOVETEXT.findall(movetext)))
            for movetext in old.get("variations", [])
        ],
    }


def _variation(line: Game, words: Iterator[str]) -> dict[str, Any]:
    """Play `words` in an empty game, up to their end or to the bracket that closes the line."""
    moves: list[str] = []
    notes: dict[str, dict[str, list[Any]]] = {}

    def add(field: str, value: object) -> None:
        notes.setdefault(str(line.noted_ply), {}).setdefault(field, []).append(value)

    for word in iter(lambda: next(words, ")"), ")"):
        if word == "(":
            inner = Game(line.rules, line.position_before_last_move)
            add("variations", _variation(inner, words))
        elif word[0] == "{":
            add("comments", word[1:-1])
        elif word[0] in "$!?":
            add("nags", _NAGS.get(word) or int(word[1:]))
        elif not word.endswith(".") and word != "pass":
            move = line.rules.dialect.parse_move(line.position, word)
            line.play(move)
            moves.append(str(move))
    return {"moves": moves, "notes": notes}


def _note_times(game: Game, stored: dict[str, Any], clocks: dict[str, Any]) -> None:
    """Give each move that was made on the clock its time, as format 3 does when it is made."""
    timed = [int(ply) for ply in clocks["on_arrival"]]
    for ply, times in zip(timed, clocks["on_arrival"].values(), strict=True):
        game.ply = ply
        comment = clock_comment(times[game.position_before_last_move.turn])
        note = stored["notes"].setdefault(str(game.noted_ply), {})
        note.setdefault("comments", []).append(comment)
    if len(timed) == len(stored["moves"]):
        stored["tags"].setdefault("TimeControl", TimeControl(*clocks["control"]).as_tag())
