"""The archive: a folder with one record a file, in which no game stands twice."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from emulator.records.writing import format_record, game_identity
from emulator.storage import files
from firmware_sim.core.game import Game
from firmware_sim.core.tree import Node, clock_comment


def archive_game(folder: Path, game: Game) -> Path:
    """Keep a game, and return the file that has it. Raises OSError.

    A game is archived as it ends. Once it has been annotated, that version takes the other's place.
    """
    path = archive_record(folder, as_file(format_record(game)), game_identity(game).encode())
    if game.continuations or any(node.is_annotated for node in game.nodes):
        bare = _without_annotations(game)
        with suppress(OSError):
            earlier = _find(folder, game_identity(bare).encode())
            # The user may have edited it since.
            if earlier and earlier.read_bytes() == as_file(format_record(bare)):
                earlier.unlink()
    return path


def archive_record(folder: Path, data: bytes, identity: bytes) -> Path:
    """Keep these bytes, unless a record with the same identity is there already."""
    folder.mkdir(parents=True, exist_ok=True)
    if path := _find(folder, identity):
        return path
    path = folder / f"{files.time_stamp()}-{digest(identity)}.pgn"
    files.write_bytes(path, data)
    return path


def as_file(record: str) -> bytes:
    """The bytes of a file with this one record. The empty line lets such files be joined."""
    return f"{record}\n".replace("\n", os.linesep).encode(errors="replace")


def digest(identity: bytes) -> str:
    """The part of a file's name that tells which record it holds."""
    return hashlib.sha256(identity).hexdigest()[:10]


def _find(folder: Path, identity: bytes) -> Path | None:
    return next(folder.glob(f"*-{digest(identity)}.pgn"), None)


def _without_annotations(game: Game) -> Game:
    """A copy with only the moves and their clock times."""
    bare = game.copy_at(game.ply)
    bare.continuations = ()
    for ply, node in enumerate(game.nodes):
        times = () if node.clock is None else (clock_comment(node.clock),)
        bare.nodes[ply] = Node(node.move, node.position, node.is_null, comments=times)
    return bare
