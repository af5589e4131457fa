"""`m800 prepare`"""

import click

from emulator.cli.progress import with_progress
from emulator.engine_host.loading import load_engine
from firmware_sim.games import NAMES, rules_named


@click.command()
@click.argument("games", nargs=-1)
def prepare(games: tuple[str, ...]) -> None:
    """Compile the engines of these GAMES, or of all, so that no first move has to wait.

    \b
    Example:
      m800 prepare halma
    """
    wanted = [rules_named(name) for name in games or NAMES]
    engines = {rules.engine: rules for rules in wanted if rules.is_compiled}
    for rules in with_progress(engines.values(), "Compiling", len(engines)):
        load_engine(rules)
    click.echo(f"Ready: {', '.join(rules.name for rules in wanted)}")
