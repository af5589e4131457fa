"""`m800 bench`"""

import click

from emulator.tools.bench import measurements
from firmware_sim.games import FIRST_GAME, rules_named


@click.command()
@click.option("--game", default=FIRST_GAME, metavar="NAME", help=f"By default {FIRST_GAME}.")
@click.option(
    "--seconds",
    type=click.IntRange(1, 3600),
    default=60,
    metavar="N",
    help="Length of the search in which memory is watched; by default 60.",
)
def bench(game: str, seconds: int) -> None:
    """Measure the engine's speed, punctuality and memory, in about a minute.

    \b
    Example:
      m800 bench --seconds 5
    """
    for measure, figure in measurements(rules_named(game).name, seconds):
        click.echo(f"{measure:<40}{figure}")
