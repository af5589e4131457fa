"""`m800 bench`"""

import click

from emulator.tools.bench import measurements
from emulator.tools.uci.client import UciError


@click.command()
@click.option(
    "--seconds",
    type=click.IntRange(1, 3600),
    default=60,
    metavar="N",
    help="Length of the search in which memory is watched; by default 60.",
)
def bench(seconds: int) -> None:
    """Measure the engine's speed, punctuality and memory, in about a minute.

    \b
    Example:
      m800 bench --seconds 5
    """
    try:
        for measure, figure in measurements(seconds):
            click.echo(f"{measure:<40}{figure}")
    except UciError as error:
        raise click.ClickException(str(error)) from None
