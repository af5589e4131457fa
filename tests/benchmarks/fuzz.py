"""Coverage-guided fuzzing of parsers: python -m tests.benchmarks.fuzz [PARSER...]

Needs `pip install atheris`. Only a clean refusal may come out of a parser.
"""

import argparse
import re
import tempfile
from contextlib import suppress
from multiprocessing import get_context
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["emulator", "firmware_sim"]):
    from firmware_sim.core.errors import InputError
    from firmware_sim.games import NAMES, rules_named
    from tests.benchmarks.parsers import PARSERS

    for name in NAMES:  # A game that is imported later would not be watched.
        rules_named(name)

LIMITS = "-timeout=5", "-rss_limit_mb=500"
ODDITIES = [*"\0\r\u00a0\ufeff–²٣ßİſ\u212a", "9" * 12, "-1", "1e999"]


def dictionary(samples):
    """The fuzzer cannot see into regular expressions, so it is told the words."""
    words = {word for sample in samples for word in re.findall(rb"\w{2,20}|[^\w\s]", sample)}
    words |= {oddity.encode() for oddity in ODDITIES}
    return "".join('"\\x{}"\n'.format(word.hex(" ").replace(" ", "\\x")) for word in sorted(words))


def fuzz(parser, seconds, scratch):
    def feed(data):
        with suppress(InputError):
            parser.feed(data)

    samples, corpus, words = parser.samples(), scratch / "corpus", scratch / "words"
    corpus.mkdir()
    for number, sample in enumerate(samples):
        (corpus / str(number)).write_bytes(sample)
    words.write_text(dictionary(samples))
    options = "-seed=1", f"-max_total_time={seconds}", f"-dict={words}", *LIMITS
    atheris.Setup(["fuzz", str(corpus), *options], feed)
    atheris.Fuzz()


def survives(name, seconds):
    """In a process of its own, as the fuzzer never returns. A fork is instrumented already."""
    print(f"Fuzzing {name}", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        process = get_context("fork").Process(
            None, fuzz, args=[PARSERS[name], seconds, Path(folder)]
        )
        process.start()
        process.join()
    return process.exitcode == 0


if __name__ == "__main__":
    command = argparse.ArgumentParser()
    command.add_argument("parsers", nargs="*", help=f"by default all: {', '.join(PARSERS)}")
    command.add_argument("--seconds", type=int, default=40, help="for each")
    given = command.parse_args()
    if failed := [name for name in given.parsers or PARSERS if not survives(name, given.seconds)]:
        raise SystemExit(f"Faults in: {', '.join(failed)}")
