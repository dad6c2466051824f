"""One commit's code in a process of its own, so that two can be measured in one run."""

import json
import os
import subprocess
import sys


class Worker:
    """`script` answers each line of its input with a line of JSON."""

    def __init__(self, script, folder):
        self._process = subprocess.Popen(
            [sys.executable, "-c", script],
            cwd=folder,
            env=os.environ | {"PYTHONPATH": str(folder)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def answer(self, line):
        print(line, file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())

    def close(self):
        self._process.communicate()
