import threading
from pathlib import Path

import pytest

from emulator.storage import files


def test_a_file_that_is_held_for_a_moment_is_still_replaced(tmp_path, monkeypatch):
    refusals, replace = [PermissionError()] * 2, Path.replace

    def as_on_windows(draft, target):
        if refusals:
            raise refusals.pop()
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    files.write_text(tmp_path / "game.pgn", "1. e4")
    assert (refusals, (tmp_path / "game.pgn").read_text()) == ([], "1. e4")


@pytest.mark.parametrize("change", [files.remove, lambda path: files.write_text(path, "new")])
def test_a_file_that_is_really_open_for_a_moment_is_still_changed(tmp_path, change):
    """Only Windows minds."""
    (path := tmp_path / "game.pgn").write_text("old")
    threading.Timer(0.02, path.open().close).start()
    change(path)
    assert "old" not in [left.read_text() for left in tmp_path.iterdir()]
