"""Plugins that fail when they are told to, and the processes that run them."""

from pathlib import Path

import pytest
from building import NATIVE, compile_library
from harness import answers

ENDINGS = {"segv": "crashed (SIGSEGV)", "abort": "crashed (SIGABRT)", "exit": "called exit()",
           "recurse": "crashed (SIGSEGV)", "hang": "hung for 2 s", "stray": "crashed (SIGABRT)"}
COMMAND = r'''-DMORE=",\"commands\": [{\"name\": \"poke\"}]"'''


def compile_fragile(target, kind, *options):
    return compile_library(NATIVE / "fragile.cpp", target, f'-DKIND="{kind}"', *options)


@pytest.fixture(scope="session")
def fragile_libraries(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fragile")
    for kind in ("platform", "source", "judge", "metric", "reporter"):
        compile_fragile(folder / f"{kind}.so", kind, *([COMMAND] if kind == "source" else []))
    return folder


@pytest.fixture
def fragile(ws, fragile_libraries):
    ws.env["SOUNDING_PLUGIN_PATH"] = str(fragile_libraries)


def asking(*texts):
    return {"platforms": [{"type": "fragile", "limits": {"concurrency": 4}}], "inputs": list(texts)}


def judging(ws, *texts):
    return {"sources": ws.source(answers(*texts)), "judges": ["fragile"]}


def errors(rows):
    return {index: row["error"] for index, row in enumerate(rows) if row["error"]}


def status_of(process_id):
    """As /proc has it. Empty for a process that has ended."""
    try:
        lines = Path(f"/proc/{process_id}/status").read_text().splitlines()
    except OSError:
        return {}
    status = {name: value.strip() for name, _, value in (line.partition(":") for line in lines)}
    # Its files stay open until its last thread has ended.
    return {} if status["State"].startswith("Z") and status["Threads"] == "1" else status


def children_of(process):
    return [int(each.name) for each in Path("/proc").glob("[0-9]*")
            if status_of(each.name).get("PPid") == str(process.pid)]
