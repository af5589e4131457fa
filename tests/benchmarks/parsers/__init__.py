"""Every parser that we wrote, as a function of bytes, with inputs that it accepts.

Each may raise InputError, and nothing else. What it accepts is checked against its writer.
"""

from tests.benchmarks.parsers import boards, files, typed

PARSERS = typed.PARSERS | files.PARSERS | boards.PARSERS
