"""Programs that make the docs' figures."""

import argparse


def is_quick():
    parser = argparse.ArgumentParser()
    parser.add_argument("--quick", action="store_true", help="only show that it works")
    return parser.parse_args().quick
