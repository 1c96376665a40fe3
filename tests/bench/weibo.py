"""Times one Weibo run, reports included, in a workspace that has watched for a week."""

import json
import struct
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from scenarios import Result, at_most, register
from timing import BrokenRun, Usage, clean_environment, median_of, run_timed

sys.path.append(str(Path(__file__).parents[1] / "e2e/support"))

from weibo_site import UNPACED, BoardServer, Reply, Request  # noqa: E402
from weibo_site import drifting_boards, envelope, rows, source  # noqa: E402

BOARDS = 7 * 144
TOPICS = 50
EVERGREEN = "远岚V7示例话题"  # It is on every board, so its sightings show what was read.
MOST_S = 2

JUDGES = [{"type": "brand", "params": {"target_brand": "远岚V7"}},
          {"type": "rule", "params": {"pattern": "00$"}}]


def watch_for_a_week(build: Path, folder: Path, server: BoardServer) -> None:
    """These runs write no reports and look back one day, which only makes them quicker."""
    (folder / "clock").write_bytes(struct.pack("q", int((time.time() - (BOARDS - 1) * 600) * 1e6)))
    (folder / "week.json").write_text(json.dumps({
        "id": "bench", "sources": [source(server)], "judges": JUDGES, "reporters": [],
        "metrics": [{"type": "trend", "params": {"days": 1}}]}))
    done = subprocess.run(
        [build / "bin/sounding_on_virtual_clock", "run", "week.json", "--every", "10m", "--times",
         str(BOARDS - 1)], cwd=folder, capture_output=True, text=True,
        env=clean_environment() | {"SOUNDING_CLOCK_FILE": str(folder / "clock")})
    if done.returncode != 0:
        raise BrokenRun(done.stderr[-2000:])


def report(build: Path, folder: Path) -> Usage:
    usage, result = run_timed([build / "bin/sounding", "run", "now.json", "--format", "json"],
                              folder, clean_environment(), TOPICS)
    run = Path(result["run_dir"])
    board = json.loads((run / "metrics.json").read_text())["trend"]["tables"][0]
    sightings = board["rows"][-1][[column["id"] for column in board["columns"]].index("sightings")]
    if sightings < BOARDS - 1 or len(list(run.glob("report.*"))) != 2:
        raise BrokenRun(f"{sightings} boards were read, or a report is missing")
    return usage


def measure(build: Path, runs: int) -> Result:
    boards = drifting_boards(seed=1, size=TOPICS - 1)

    def next_board(request: Request) -> Reply:
        return Reply(envelope("weibo", rows([*next(boards), EVERGREEN])))

    with tempfile.TemporaryDirectory(prefix="bench-", dir=build) as name, BoardServer() as server:
        folder = Path(name)
        server.reply = next_board
        watch_for_a_week(build, folder, server)
        (folder / "now.json").write_text(json.dumps({
            "id": "bench", "sources": [source(server, pacing=UNPACED)], "judges": JUDGES,
            "metrics": [{"type": "trend", "params": {"days": 8}}]}))
        usage = median_of([report(build, folder) for _ in range(runs)])
    return at_most(usage.wall_s, MOST_S, "s", sounding=usage)


register("weibo", "A Weibo run with its reports, after a week of ten-minute boards", measure)
