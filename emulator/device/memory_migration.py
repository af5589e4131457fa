"""Brings the contents of an older memory file to the present format."""

from typing import Any

from firmware_sim.games import rules_named
from firmware_sim.machine.modes.menu import BACK

# Format 1 stored `Back` as one past the end of its list, and these lists may have grown since.
_LIST_LENGTHS = {"new game": 8, "level": 10, "contrast": 9}
_LENGTH_OF_OTHER_LISTS = 2


def from_format_1(firmware: dict[str, Any]) -> None:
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
