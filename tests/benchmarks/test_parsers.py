import pytest

from tests.benchmarks.parsers import PARSERS


@pytest.mark.parametrize("name", PARSERS)
def test_the_fuzzer_starts_from_inputs_that_are_accepted(name):
    """From refused ones it would never get past the first check."""
    samples = PARSERS[name].samples()
    assert samples
    for sample in samples:
        PARSERS[name].feed(sample)
