"""Links work, and what is drawn from the code is up to date."""

import re

import pytest

from docs.redraw import state_diagram
from emulator import Handheld
from firmware_sim.games import rules_named
from tests.docs.pages import PAGES
from tests.support import ROOT


def test_the_state_diagram_is_the_codes():
    assert state_diagram() in (ROOT / "docs/architecture.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("game", "page", "suffix"),
    [
        ("halma", "halma", ""),
        ("classic2", "halma", ", `classic2`"),
        ("star2", "halma", ", `star2`"),
        ("checkers", "checkers", ""),
        ("reversi", "reversi", ""),
        ("four", "four-in-a-row", ""),
        ("fox", "fox-and-geese", ""),
        ("nim", "nim", ""),
        ("northcote", "northcote", ""),
    ],
)
def test_ratings_rest_on_the_scores_that_the_games_page_gives(game, page, suffix):
    text = (ROOT / f"docs/games/{page}.md").read_text("utf-8")
    [row] = re.findall(rf"(?m)^\| Score against the level below{suffix} \|(.*)", text)
    assert tuple(map(float, re.findall(r"([\d.]+)%", row))) == rules_named(game).level_scores


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    links = re.findall(r'(?:\]\(|src=")(?!https?:)([^)#"]*)#?([^)"]*)', page.read_text("utf-8"))
    for name, anchor in links:
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


def test_handheld_has_no_public_member_that_its_page_leaves_out():
    page = (ROOT / "docs/scripting.md").read_text("utf-8")
    public = [name for name in dir(Handheld()) if not name.startswith("_")]
    assert [name for name in public if not re.search(rf"`{name}[`(.]", page)] == []
