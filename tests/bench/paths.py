"""Replays search, note and comments on the demo site, beside a Playwright script."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

from scenarios import Result, Targets, register
from timing import BrokenRun, Command, Usage, clean_environment, median_of, run_timed

HERE = Path(__file__).parent
sys.path.append(str(HERE.parent / "e2e/support"))

from chat_site import browser_environment  # noqa: E402

REPLAYS = 100
LONGEST_DELAY_MS = 200  # Each of the site's replies waits for a random part of this.
NOTES = 10
COMMENTS = 6
ID = "/([0-9a-f]{24})"


def path_for(origin: str) -> dict[str, Any]:
    return {
        "name": "bench", "profile": "demo", "origins": [origin], "params": ["text"],
        "steps": [
            {"open": f"{origin}/explore"},
            {"fill": {"target": "#search-input", "text": "{text}"}},
            {"press": "Enter"},
            {"read_list": {
                "items": ".search-layout section.note-item", "limit": NOTES,
                "id": {"css": "a.cover", "attribute": "href", "pattern": ID}, "text": ".title",
                "fields": {"author": ".name", "likes": ".count"}}},
            {"each": {"limit": 1, "steps": [
                {"click": {"css": "a.cover", "in_item": True}},
                {"read": {"within": "#noteContainer", "id": {"address": True, "pattern": ID},
                          "title": "#detail-title", "text": "#detail-desc"}},
                {"read_list": {
                    "kind": "comment", "items": ".parent-comment > .comment-item",
                    "limit": COMMENTS, "id": {"attribute": "id", "pattern": "comment-(.+)"},
                    "text": ".content", "media": ".comment-picture",
                    "fields": {"author": ".name", "likes": ".count"}}}]}}]}


@contextmanager
def demo_site(build: Path, folder: Path) -> Iterator[str]:
    command: Command = [build / "bin/sounding", "path", "demo", "--port", "0", "--format", "json"]
    with subprocess.Popen(command, cwd=folder, env=clean_environment(), stdin=subprocess.DEVNULL,
                          stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            origin: str = json.loads(server.stdout.readline())["origin"]
            switches = json.dumps({"delay_ms": LONGEST_DELAY_MS}).encode()
            build_opener(ProxyHandler({})).open(Request(
                f"{origin}/demo/switches", switches, {"Content-Type": "application/json"})).close()
            yield origin
        finally:
            server.kill()


def run_once(replays: int, build: Path, folder: Path, origin: str) -> tuple[Usage, Usage]:
    program = build / "bin/sounding"
    environment = clean_environment() | browser_environment(folder)
    words = [f"装修{number}" for number in range(replays)]
    (folder / "words.json").write_text(json.dumps(
        [{"kind": "topic", "id": word, "text": word} for word in words]))
    (folder / "path.json").write_text(json.dumps(path_for(origin)))
    subprocess.run([program, "path", "add", "path.json"], cwd=folder, env=environment, check=True,
                   capture_output=True)
    headless = {"headless": True}  # As the script is.
    (folder / "experiment.json").write_text(json.dumps({"browser": headless, "sources": [
        {"name": "words", "type": "file", "params": {"path": "words.json"}},
        {"type": "path", "params": {"version": "bench"}, "limits": {"attempts": 1},
         "from": {"source": "words", "limit": replays}}]}))

    records = replays * (NOTES + COMMENTS)
    script: Command = ["node", HERE / "paths_playwright.js", origin, str(NOTES), str(COMMENTS)]
    floor, theirs = run_timed(script, folder, environment, records)
    command: Command = [program, "run", "experiment.json", "--format", "json"]
    ours, brief = run_timed(command, folder, environment, replays + records)

    run = Path(brief["run_dir"])
    read = [[row["id"], row["text"]] for row in json.loads((run / "outputs.json").read_text())]
    if read[replays:] != theirs["records"]:
        raise BrokenRun("the path and the script read different records")
    steps = [step for file in run.glob("trail-*.json")
             for step in json.loads(file.read_text())["steps"]]
    if sum(len(step.get("batches", [step])) for step in steps) < theirs["screenshots"]:
        raise BrokenRun("the script took more screenshots than the path")
    return floor, ours


def measure_paths(build: Path, runs: int, replays: int = REPLAYS) -> Result:
    usages = []
    for _ in range(runs):
        with tempfile.TemporaryDirectory(prefix="bench-", dir=build) as name:
            with demo_site(build, Path(name)) as origin:
                usages.append(run_once(replays, build, Path(name), origin))
    return Targets(most_wall_ratio=1).compare(median_of([floor for floor, _ in usages]),
                                              median_of([ours for _, ours in usages]))


register("paths", f"{REPLAYS} replays of search, note and comments, beside Playwright",
         measure_paths)
