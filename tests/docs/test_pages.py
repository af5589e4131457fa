"""Links work, and what is drawn from the code is up to date."""

import re

import pytest

from docs.redraw import state_diagram
from tests.docs.pages import PAGES
from tests.support import ROOT


def test_the_state_diagram_is_the_codes():
    assert state_diagram() in (ROOT / "docs/architecture.md").read_text("utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
