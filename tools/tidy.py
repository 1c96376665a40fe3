"""Runs clang-tidy on the given files, skipping what has passed before with the same content.

A pass is remembered under a hash of all that could change the result. Paths in it are relative to
the checkout and the build folder, so a fresh clone elsewhere finds the same entries.
"""

import argparse
import functools
import hashlib
import json
import os
import subprocess
import sys
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "sounding" / "tidy"
TIDY = "clang-tidy-19"
SCAN_DEPS = "clang-scan-deps-19"


@dataclass
class Unit:
    """A source file. It has several commands if several targets compile it."""

    source: Path
    commands: list[str] = field(default_factory=list)
    reads: set[Path] = field(default_factory=set)


@functools.cache
def resolved(path: str) -> Path:
    return Path(path).resolve()


@functools.cache
def digest_of(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


@functools.cache
def tidy_version() -> str:
    """The version line alone: the others name this machine's processor."""
    lines = subprocess.check_output([TIDY, "--version"], text=True).splitlines()
    return next(line for line in lines if "version" in line)


def read_units(build: Path, jobs: int) -> list[Unit]:
    """Finds the includes by scanning, so nothing has to be built."""
    database = build / "compile_commands.json"
    units: dict[Path, Unit] = {}
    for entry in json.loads(database.read_text()):
        source = resolved(entry["file"])
        units.setdefault(source, Unit(source)).commands.append(entry["command"])
    scan = subprocess.run(
        [SCAN_DEPS, f"-compilation-database={database}", "-format=experimental-full",
         "-j", str(jobs)],
        capture_output=True,
    )
    if scan.returncode != 0:
        sys.exit(f"{SCAN_DEPS} failed:\n{scan.stderr.decode(errors='replace')}")
    for scanned in json.loads(scan.stdout)["translation-units"]:
        for command in scanned["commands"]:
            units[resolved(command["input-file"])].reads.update(map(resolved, command["file-deps"]))
    return list(units.values())


def units_covering(files: set[Path], units: list[Unit]) -> list[Unit]:
    """The sources among the files and, for each header that they miss, one unit that has it."""
    chosen = [unit for unit in units if unit.source in files]
    for file in sorted(files):
        if any(file in unit.reads for unit in chosen):
            continue
        readers = [unit for unit in units if file in unit.reads]
        if readers:
            chosen.append(min(readers, key=lambda unit: len(unit.reads)))
        else:
            print(f"  not checked, as no target compiles it: {file.relative_to(ROOT)}")
    return chosen


def configs_for(source: Path) -> Iterable[Path]:
    candidates = (folder / ".clang-tidy" for folder in source.parents)
    return (config for config in candidates if config.is_relative_to(ROOT) and config.exists())


def cache_entry(unit: Unit, build: Path) -> Path:
    files = [*unit.reads, *configs_for(unit.source)]
    facts = [tidy_version(), *unit.commands, *(f"{file} {digest_of(file)}" for file in files)]
    portable = (fact.replace(str(build), "<build>").replace(str(ROOT), "<root>") for fact in facts)
    return CACHE / hashlib.sha256("\n".join(sorted(portable)).encode()).hexdigest()


def passes(unit: Unit, build: Path, entry: Path) -> bool:
    started = time.monotonic()
    tidy = subprocess.run([TIDY, "--quiet", "-p", build, unit.source], capture_output=True)
    report = f"  {os.path.relpath(unit.source, ROOT)} ({time.monotonic() - started:.0f} s)\n"
    if tidy.returncode != 0:
        report += (tidy.stdout + tidy.stderr).decode(errors="replace")
    else:
        entry.touch()
    print(report, end="", flush=True)
    return tidy.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=resolved, required=True, help="a configured build folder")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("files", type=resolved, nargs="+")
    options = parser.parse_args()

    CACHE.mkdir(parents=True, exist_ok=True)
    units = units_covering(set(options.files), read_units(options.build, options.jobs))
    # The largest first, so that no core is left with a long one at the end.
    units.sort(key=lambda unit: len(unit.reads), reverse=True)
    entries = [(unit, cache_entry(unit, options.build)) for unit in units]
    with ThreadPoolExecutor(options.jobs) as pool:
        runs = [
            pool.submit(passes, unit, options.build, entry)
            for unit, entry in entries
            if not entry.exists()
        ]
        try:
            failed = sum(not run.result() for run in runs)
        finally:
            pool.shutdown(cancel_futures=True)
    print(f"  {len(units)} units: {len(units) - len(runs)} cached, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
