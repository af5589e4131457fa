"""Plays with an installed `m800`, away from the checkout: python -m tests.check_install PATH"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from tests import support
from tests.window.desktop import open_window, x_screen


def check(folder, environment):
    options = ["--humans=0", "--level=1", "--seed=1"]
    for game in ("halma", "star2"):
        done = support.m800(
            "run", "--json", f"--game={game}", f"--save={game}.pgn", *options,
            stdin="e " * 400, cwd=folder, env=environment, check=True,
        )  # fmt: skip
        assert json.loads(done.stdout.splitlines()[-1])["result"]
        print(f"m800 run played {game} to its end")
    for game in ("chess", "checkers", "reversi", "four"):  # Their weights and tables came along.
        # One is compiled afresh. The others have the same text as the checkout, and so its cache.
        cache = {"M800_CACHE_DIR": str(folder / "cache")} if game == "four" else {}
        done = support.m800(
            "engine", f"--game={game}",
            stdin="go depth 4", cwd=folder, env=environment | cache, check=True,
        )  # fmt: skip
        assert "info depth" in done.stdout, done.stdout
        print(f"m800 engine searched {game}")
    assert any((folder / "cache").rglob("*.code"))
    support.m800("analyse", "halma.pgn", "--nodes=100", cwd=folder, env=environment, check=True)
    print("m800 analyse wrote its page")
    with open_window(environment, folder, *options) as window:
        support.eventually(
            lambda: window.xdotool("key", "Return") or window.read_lcd() in ("1:0", "0:1")
        )
    print("the window played halma to its end")


if __name__ == "__main__":
    support.M800[:] = [str(Path(sys.argv[1]).absolute())]
    with tempfile.TemporaryDirectory() as scratch, x_screen() as screen:
        try:
            check(Path(scratch), screen)
        except subprocess.CalledProcessError as error:
            sys.exit(error.stderr)
