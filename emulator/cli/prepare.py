"""`m800 prepare`"""

import click

from emulator.cli.progress import load_with_progress
from firmware_sim.games import NAMES, rules_named


@click.command()
@click.argument("games", nargs=-1)
def prepare(games: tuple[str, ...]) -> None:
    """Compile the engines of these GAMES, or of all, so that nothing has to wait for them.

    \b
    Example:
      m800 prepare halma
    """
    wanted = [rules_named(name) for name in games or NAMES]
    engines = {rules.engine: rules for rules in wanted if rules.is_compiled}
    for number, rules in enumerate(engines.values(), 1):
        load_with_progress(rules, f"Compiling {number} of {len(engines)}")
    click.echo(f"Ready: {', '.join(rules.name for rules in wanted)}")
