"""Checks that each folder of the kernel includes only itself and the folders before it."""

import re
import sys
from pathlib import Path

ORDER = ["base", "formats", "loader", "config", "isolation", "ledger", "stats", "browser", "host",
         "workspace", "scheduling", "review", "measure", "export", "collect", "judge", "team",
         "app", "check", "workbench", "mcp", "cli"]
INCLUDE = re.compile(r'#include "(\w+)/')


def faults_in(file: Path) -> list[str]:
    """`file` is given from the project's root."""
    if len(file.parts) < 3:
        return []
    folder = file.parts[1]
    if folder not in ORDER:
        return [f"{file}: {folder}/ has no place in the order of tools/layers.py"]
    allowed = ORDER[:ORDER.index(folder) + 1]
    lines = enumerate(file.read_text(encoding="utf-8").splitlines(), 1)
    return [f"{file}:{number}: {folder}/ may not include {found[1]}/"
            for number, line in lines if (found := INCLUDE.match(line)) and found[1] not in allowed]


def main() -> int:
    faults = [fault for name in sys.argv[1:] for fault in faults_in(Path(name))]
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
