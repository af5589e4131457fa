"""Runs programs as a reader would, with the virtual environment active."""

import os
import shutil
import sysconfig

from tests.support import keeping_data_in, running


class Shell:
    def __init__(self, scratch):
        self.folder = scratch / "work"
        self.folder.mkdir()
        self.memory = scratch / "m800-emulator/memory.json"
        self.environment = os.environ | {
            "PATH": f"{sysconfig.get_path('scripts')}{os.pathsep}{os.environ['PATH']}",
            **keeping_data_in(scratch),
            "TMPDIR": str(scratch),
        }

    def running(self, program, *words):
        # Windows would search the path of this process.
        found = shutil.which(program, path=self.environment["PATH"]) or program
        return running(found, *words, cwd=self.folder, env=self.environment)

    def output_of(self, *words, stdin=""):
        """The program must succeed."""
        with self.running(*words) as program:
            program.process.stdin.write(stdin)
            return program.finish()
