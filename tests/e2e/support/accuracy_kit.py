"""Runs the measures of accuracy."""

import subprocess
import sys

from harness import BUILD, ROOT


def accuracy(*arguments, code=0):
    """What it prints, and the rows of its tables by their titles."""
    done = subprocess.run([sys.executable, ROOT / "tests/accuracy/accuracy.py", "--build", BUILD,
                           *map(str, arguments)], capture_output=True, text=True, timeout=120)
    assert done.returncode == code, done.stdout + done.stderr
    rows = [line.strip("| ").split(" | ") for line in done.stdout.splitlines() if "|" in line]
    return done.stdout, {row[0]: row[1:] for row in rows}
