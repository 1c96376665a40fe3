"""Checks that the kernel and the page SDK name no bundled plugin, preset or site.

The names are read from plugins/, so a new plugin is covered at once.
"""

import re
import sys
from pathlib import Path

import yaml

# These are also ordinary words, so they count only where they are used as a plugin's name.
ORDINARY = {"accuracy", "agreement", "brand", "citations", "csv", "demand", "facts", "file", "html",
            "leads", "path", "pdf", "rule", "trend", "webhook", "xlsx"}
SITES = {"weibo", "微博", "xiaohongshu", "小红书"}


def bundled_plugins() -> set[tuple[str, str]]:
    """Each with its kind."""
    return {(file.parts[1].removesuffix("s"), file.parts[2])
            for file in Path("plugins").glob("*/*/CMakeLists.txt") if file.parts[1] != "common"}


def vendor_names() -> set[str]:
    """Those of the presets that stand for a vendor, and so have a title: as typed and as shown."""
    names = set()
    for file in Path("plugins/platforms").glob("*/presets/*.yaml"):
        title = yaml.safe_load(file.read_text(encoding="utf-8")).get("title")
        if title is None:
            continue
        shown = [*title.values()] if isinstance(title, dict) else [title]
        names |= {name.removesuffix(" API").removesuffix("-api") for name in [file.stem, *shown]}
    return names


def forbidden() -> re.Pattern[str]:
    plugins = bundled_plugins()
    names = {name for _, name in plugins}
    distinct = "|".join(map(re.escape, sorted(names - ORDINARY | vendor_names() | SITES)))
    as_ids = "|".join(f"{kind}[/_]{name}" for kind, name in sorted(plugins))
    as_type = rf"""\btype["'\]]*\s*(?:[=!]==?|:)\s*["'](?:{"|".join(sorted(names))})["']"""
    return re.compile(rf"(?i)(?<![a-z])(?:{distinct}|{as_ids}|target_brand)(?![a-z])|{as_type}")


def main() -> int:
    pattern = forbidden()
    faults = [f"{name}:{number}: {found[0]} belongs in a plugin" for name in sys.argv[1:]
              for number, line in enumerate(Path(name).read_text(encoding="utf-8").splitlines(), 1)
              if (found := pattern.search(line))]
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
