"""Coverage-guided fuzzing of one parser: python -m tests.benchmarks.fuzz PARSER [SECONDS]

Needs `pip install atheris`. Only a clean refusal may come out of a parser.
"""

import argparse
import re
import tempfile
from contextlib import suppress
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


if __name__ == "__main__":
    command = argparse.ArgumentParser()
    command.add_argument("parser", choices=PARSERS)
    command.add_argument("seconds", type=int, nargs="?", default=40)
    given = command.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        fuzz(PARSERS[given.parser], given.seconds, Path(folder))
