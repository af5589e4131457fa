"""Whatever a user clicks, types or chooses, the application answers with a sound screen."""

from contextlib import closing
from random import Random

import pytest

from tests.app.random_user import RandomUser, sandbox


@pytest.mark.parametrize(("game", "seed"), [("nim", 1), ("halma", 2), ("chess", 3), ("star3", 4)])
def test_any_actions_leave_a_sound_screen(game, seed):
    options = {"game": game, "humans": 2, "level": 1, "seed": seed}
    with sandbox(), closing(RandomUser(Random(seed), **options)) as user:
        for _ in range(120):
            user.act()
