"""Solves test sets of Four in a row, in Pascal Pons's form: column numbers and a score a line."""

import argparse
import time
from pathlib import Path

from emulator.engine_host.loading import load_engine
from firmware_sim.games import rules_named
from firmware_sim.search.interface import WIN_SCORE, Limits, Stop


def pons_score(engine, position):
    """22 less the winner's discs, negative if the side to move loses."""
    *_, report = engine.search([position], Limits(depth=64), Stop())
    winners_discs = (len(position.pieces) + WIN_SCORE - abs(report.score) + 1) // 2
    return (22 - winners_discs) * ((report.score > 0) - (report.score < 0))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--first", type=int, help="only so many positions of each file")
    parser.add_argument("--no-book", action="store_true")
    options, rules = parser.parse_args(), rules_named("four")
    if options.no_book:
        rules.engine_data = ()
    engine = load_engine(rules)
    engine.resize_table(128)  # The solver gets half.
    for file in options.files:
        lines = map(str.split, file.read_text().splitlines()[: options.first])
        cases = [(rules.notation.parse_position(columns), int(score)) for columns, score in lines]
        engine.forget()
        start = time.process_time()
        exact = sum(pons_score(engine, position) == score for position, score in cases)
        each = 1000 * (time.process_time() - start) / len(cases)
        print(f"{file.name}: {exact} of {len(cases)} exact, {each:.1f} ms a position")


if __name__ == "__main__":
    main()
