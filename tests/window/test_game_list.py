import pygame
import pytest

from emulator.window.commands import OpenRow
from tests.support import humans
from tests.window.player import Player

GAME = '[Event "Cup"]\n[Date "1972.??.??"]\n[White "{}"]\n[Black "Tal"]\n\n1. {} e5 2. Nf3 0-1\n\n'


@pytest.fixture
def player(tmp_path, dummy_screen):
    games = [GAME.format(f"Player {number}", "e4") for number in range(40)]
    games[30] = GAME.format("Hübner", "c4")
    (tmp_path / "many.pgn").write_text("".join(games), encoding="cp1252")
    return Player(humans())


def test_typing_narrows_the_list(player):
    player.send(pygame.DROPFILE, file="many.pgn")
    player.key(pygame.K_PAGEDOWN, pygame.K_DOWN)
    assert (player.state.game_list.chosen, len(player.state.game_list.rows)) == (15, 40)
    player.type("tal hubx")
    player.key(pygame.K_DOWN, pygame.K_RETURN)
    assert player.state.game_list.rows == ()
    player.key(pygame.K_BACKSPACE)
    (row,) = player.state.game_list.rows
    assert row.label == "31"
    assert tuple(row.summary) == ("chess", "Hübner – Tal", "Cup", "1972", "0-1", "2")
    player.click(OpenRow(0))
    assert player.device.moves == ["c2c4", "e7e5", "g1f3"]


def test_the_list_of_files_tells_what_each_holds(player, tmp_path):
    (tmp_path / "one.PGN").write_text('[White "Anna"] e1-d2 a8-c6 1/2-1/2')
    player.key(pygame.K_o, mod=pygame.KMOD_LCTRL)
    assert [tuple(row.summary) for row in player.state.game_list.rows] == [
        ("halma", "Anna – ?", "one.PGN", "", "1/2-1/2", "1"),
        ("", "40 games", "many.pgn", "", "", ""),
    ]
    player.type("hüb")
    player.key(pygame.K_RETURN)
    assert len(player.state.game_list.rows) == 40
