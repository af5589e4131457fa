"""Runs programs as a reader would, with the virtual environment active."""

import os
import sys
from pathlib import Path

from tests.support import keeping_data_in, running


class Shell:
    def __init__(self, scratch):
        self.folder = scratch / "work"
        self.folder.mkdir()
        self.memory = scratch / "m800-emulator/memory.json"
        self.environment = os.environ | {
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            **keeping_data_in(scratch),
            "TMPDIR": str(scratch),
        }

    def running(self, *words):
        return running(*words, cwd=self.folder, env=self.environment)

    def output_of(self, *words, stdin=""):
        """The program must succeed."""
        with self.running(*words) as program:
            program.process.stdin.write(stdin)
            return program.finish()
