"""The archive: a folder with one record a file, in which no game stands twice."""

import hashlib
import os
from pathlib import Path

from emulator.records.writing import format_record, game_identity
from emulator.storage import files
from firmware_sim.core.game import Game


def archive_game(folder: Path, game: Game) -> Path:
    """Keep a game, and return the file that has it. Raises OSError."""
    return archive_record(folder, as_file(format_record(game)), game_identity(game).encode())


def archive_record(folder: Path, data: bytes, identity: bytes) -> Path:
    """Keep these bytes, unless a record with the same identity is there already."""
    folder.mkdir(parents=True, exist_ok=True)
    ending = f"-{digest(identity)}.pgn"
    if path := next(folder.glob(f"*{ending}"), None):
        return path
    path = folder / f"{files.time_stamp()}{ending}"
    files.write_bytes(path, data)
    return path


def as_file(record: str) -> bytes:
    """The bytes of a file with this one record. The empty line lets such files be joined."""
    return f"{record}\n".replace("\n", os.linesep).encode(errors="replace")


def digest(identity: bytes) -> str:
    """The part of a file's name that tells which record it holds."""
    return hashlib.sha256(identity).hexdigest()[:10]
