"""`m800 train`: teach an engine's evaluation from nothing."""

import os
import pkgutil
import re
from collections.abc import Callable
from pathlib import Path

import click

from emulator.cli.progress import with_progress
from emulator.cli.record_files import ENCODING_OPTION
from emulator.records.errors import about
from emulator.storage.files import FileKind, check_writable
from emulator.training import TRAINERS
from firmware_sim.core.errors import InputError, MalformedError
from firmware_sim.core.texts import Text
from firmware_sim.games import FIRST_GAME, rules_named

_WEIGHTS = FileKind(Text("weights"), re.compile(rb"(?s)PK\x03\x04.{26}\w+\.npy").match)
"""A zip file whose first member is one of numpy's arrays."""

_NO_SEARCH = Text("--nodes has no meaning for {game}, which learns without a search")
_ONLY_CHESS = Text(
    "--from learns how people play chess, so it takes neither --nodes nor another game"
)
_NO_RATED_GAME = Text("it holds no game of chess with a WhiteElo or BlackElo tag and legal moves")


def _number(
    name: str, default: int | None, meaning: str, least: int = 1, most: int = 10**9
) -> Callable[[Callable[..., None]], Callable[..., None]]:
    text = f"{meaning}; by default {'as for the shipped weights' if default is None else default}."
    return click.option(
        name, type=click.IntRange(least, most), default=default, metavar="N", help=text
    )


@click.command(params=[ENCODING_OPTION])
@click.argument("output", type=click.Path(dir_okay=False, path_type=Path), default="weights.npz")
@click.option(
    "--game",
    type=click.Choice(list(TRAINERS), case_sensitive=False),
    help="Whose engine learns; by default halma.",
)
@click.option(
    "--from",
    "source",
    type=click.Path(exists=True, dir_okay=False, allow_dash=True),
    metavar="GAMES.pgn",
    help="Learn how people play chess from these rated games; - is standard input.",
)
@_number("--games", None, "Games to learn from")
@_number("--nodes", None, "Nodes for a move in self-play")
@_number("--seed", 1, "Decides all chance", least=0)
@_number("--threads", os.cpu_count() or 1, "Threads that play and learn", most=1024)
@_number("--trial-games", 400, "Games against the shipped weights at the end", least=0)
def train(
    output: Path,
    game: str | None,
    source: str | None,
    encoding: str | None,
    games: int | None,
    nodes: int | None,
    seed: int,
    threads: int,
    trial_games: int,
) -> None:
    """Train an engine's evaluation, and write its weights to OUTPUT.

    The defaults made the shipped weights. Ctrl-C keeps a checkpoint beside OUTPUT, and the same
    command resumes from it.

    \b
    Example, about a minute long:
      m800 train quick.npz --games 40000 --nodes 200
    """
    check_writable(output, _WEIGHTS)
    if source is not None:
        if nodes or game not in (None, "chess"):
            raise MalformedError(_ONLY_CHESS)
        _learn_from_people(source, encoding, output, games, seed)
        return
    game = game or FIRST_GAME

    from emulator.engine_host.loading import load_engine
    from emulator.training.session import run_training
    from emulator.training.trainer import RunOptions

    # Before the trainer imports the search, so that it comes from the cache.
    load_engine(rules_named(game))
    trainer = pkgutil.resolve_name(f"emulator.training.{TRAINERS[game]}")
    if nodes and not trainer.nodes:
        raise MalformedError(_NO_SEARCH.given(game=game))
    options = RunOptions(games or trainer.games, nodes or trainer.nodes, seed)
    run_training(trainer, options, output, threads, trial_games)


def _learn_from_people(
    source: str, encoding: str | None, output: Path, games: int | None, seed: int
) -> None:
    from emulator.training.chess import human_play
    from emulator.training.trainer import save_weights

    try:
        with click.open_file(source, "rb") as stream:
            records = human_play.rated_records(stream, games or human_play.GAMES, encoding)
    except InputError as error:
        raise MalformedError(about(source, error.cause)) from None
    batches = list(human_play.batches_of(with_progress(records, "Reading", len(records))))
    if not batches:
        raise MalformedError(about(source, _NO_RATED_GAME))
    learner = human_play.Learner(batches, seed)
    for _ in with_progress(learner.learn(), "Learning", learner.steps):
        pass
    save_weights(output, learner.policy())
    moves = sum(len(batch.played) for batch in batches)
    click.echo(f"Wrote {output}, from {moves} moves in {len(records)} games.")
    if (agreement := learner.agreement()) is not None:
        click.echo(f"Its likeliest move was played in {agreement:.1%} of the held-out positions.")
