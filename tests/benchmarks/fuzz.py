"""Coverage-guided fuzzing of parsers: python -m tests.benchmarks.fuzz [PARSER...]

Needs `pip install atheris`. Only a clean refusal may come out of a parser.
"""

import argparse
import os
import re
import tempfile
import time
import traceback
from collections import Counter
from copy import deepcopy
from multiprocessing import get_context
from pathlib import Path
from random import Random

import atheris
import msgspec

with atheris.instrument_imports(include=["emulator", "firmware_sim"]):
    from firmware_sim.core.errors import InputError
    from firmware_sim.games import NAMES, rules_named
    from tests.benchmarks.parsers import PARSERS

    for name in NAMES:  # A game that is imported later would not be watched.
        rules_named(name)

OPTIONS = "-seed=1", "-timeout=5", "-rss_limit_mb=500", "-verbosity=0", "-print_funcs=0"
ODDITIES = [*"\0\r\u00a0\ufeff–²٣ßİſ\u212a", "9" * 12, "-1", "1e999"]
ODD_VALUES = [*ODDITIES, None, True, "", "A1", "Z99", "{0}", [], {}, -1, 0, 0.5, 2**63, 1e308]


def dictionary(samples):
    """The fuzzer cannot see into regular expressions, so it is told the words."""
    words = {word for sample in samples for word in re.findall(rb"\w{2,20}|[^\w\s]", sample)}
    words |= {oddity.encode() for oddity in ODDITIES}
    return "".join('"\\x{}"\n'.format(word.hex(" ").replace(" ", "\\x")) for word in sorted(words))


def with_another_value(data, most_bytes, seed):
    """JSON, or lines of it, with one value replaced. Changed bytes would seldom be JSON at all."""
    chance = Random(seed)
    try:
        documents = msgspec.json.Decoder().decode_lines(data)
        slots = list(slots_in(documents))
        (parent, key), (other, other_key) = chance.choices(slots, k=2)
    except (ValueError, IndexError, RecursionError):
        return atheris.Mutate(data, most_bytes)
    old = parent[key]
    values = [chance.choice(ODD_VALUES), deepcopy(other[other_key])]
    if isinstance(old, str):
        values += [atheris.Mutate(old.encode(), 2 * len(old) + 4).decode(errors="ignore")] * 2
    elif isinstance(old, bool):
        values += [not old] * 4
    elif isinstance(old, int | float):
        values += [old + 1, old - 1, 0, old * 10**6]
    elif isinstance(old, list):
        values += [old[1:], old[:-1], old * 2]
    parent[key] = chance.choice(values)
    return msgspec.json.Encoder().encode_lines(documents)


def slots_in(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots_in(value[key])


def fuzz(parser, seconds, scratch):
    """Each fault is told once, and the run goes on. It ends after so much processor time."""
    faults, tally = set(), Counter()

    def feed(data):
        if tally.total() > len(samples) and time.process_time() > seconds:
            print(f"Done {tally.total()} runs: {dict(tally)}", flush=True)
            os._exit(bool(faults))
        try:
            parser.feed(data)
            tally["accepted"] += 1
        except InputError:
            tally["refused"] += 1
        except Exception as error:
            tally["faults"] += 1
            if (place := traceback.extract_tb(error.__traceback__)[-1][:2]) not in faults:
                faults.add(place)
                print(f"{traceback.format_exc(-6)}Input: {data!r}", flush=True)

    samples, corpus, words = parser.samples(), scratch / "corpus", scratch / "words"
    corpus.mkdir()
    for number, sample in enumerate(samples):
        parser.feed(sample)  # What it imports or caches does not count against the time.
        (corpus / str(number)).write_bytes(sample)
    words.write_text(dictionary(samples))
    seconds += time.process_time()
    mutator = {"custom_mutator": with_another_value} if parser.is_json else {}
    atheris.Setup(["fuzz", str(corpus), f"-dict={words}", *OPTIONS], feed, **mutator)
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
    command.add_argument("--seconds", type=int, default=40, help="of processor time for each")
    given = command.parse_args()
    if failed := [name for name in given.parsers or PARSERS if not survives(name, given.seconds)]:
        raise SystemExit(f"Faults in: {', '.join(failed)}")
