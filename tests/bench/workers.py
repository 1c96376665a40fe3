"""A team on a throwaway PostgreSQL: four workers beside one, and taking over from a dead one."""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from calls import Load, Trial, serving
from scenarios import Result, at_most, register
from timing import BrokenRun, clean_environment

sys.path.append(str(Path(__file__).parents[1] / "e2e/support"))

from postgres import Cluster, sql  # noqa: E402

LOAD = Load(calls=640, concurrency=8, delay_ms=500)
LEAST_SPEEDUP = 3.6
LONGEST_TAKEOVER_S = 30


class Team:
    def __init__(self, trial: Trial, url: str, base_url: str, stack: ExitStack) -> None:
        self.trial, self.url, self.base_url, self.stack = trial, url, base_url, stack

    def start(self, *arguments: str) -> "subprocess.Popen[bytes]":
        process = self.stack.enter_context(subprocess.Popen(
            [self.trial.build / "bin/sounding", *arguments, "--log-level", "error"],
            cwd=self.trial.folder, env={**clean_environment(), "SOUNDING_DATABASE_URL": self.url},
            stdout=subprocess.DEVNULL))
        self.stack.callback(process.kill)
        return process

    def start_workers(self, count: int) -> list["subprocess.Popen[bytes]"]:
        self.start("runs").wait()  # Makes the tables.
        workers = [self.start("worker") for _ in range(count)]
        self.wait_for(f"SELECT count(*) >= {count} FROM workers")
        return workers

    def plan(self, calls: int) -> "subprocess.Popen[bytes]":
        platform = {"type": "chat_api", "params": {"base_url": self.base_url, "model": "bench"},
                    "limits": {"concurrency": self.trial.load.concurrency}}
        experiment = {"platforms": [platform], "inputs": [f"问题 {n}" for n in range(calls)]}
        (self.trial.folder / "exp.json").write_text(json.dumps(experiment))
        return self.start("run", "exp.json", "--workers")

    def wait_for(self, condition: str) -> None:
        deadline = time.monotonic() + 120
        while sql(self.url, condition) != [["t"]]:
            if time.monotonic() > deadline:
                raise BrokenRun(f"never true: {condition}")
            time.sleep(0.05)


@contextmanager
def team_for(load: Load, build: Path, cluster: Cluster) -> Iterator[Team]:
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        trial = Trial(load, build, Path(folder))
        yield Team(trial, cluster.new_url(), stack.enter_context(serving(trial)), stack)


def check_ended(planner: "subprocess.Popen[bytes]") -> None:
    if planner.wait() != 0:
        raise BrokenRun(f"the run exited with {planner.returncode}")


def seconds_with(workers: int, build: Path, cluster: Cluster) -> float:
    with team_for(LOAD, build, cluster) as team:
        team.start_workers(workers)
        started = time.monotonic()
        check_ended(team.plan(LOAD.calls))
        return time.monotonic() - started


def measure_speedup(build: Path, runs: int) -> Result:
    with closing(Cluster()) as cluster:
        one, four = (statistics.median(seconds_with(workers, build, cluster) for _ in range(runs))
                     for workers in (1, 4))
    met = one / four >= LEAST_SPEEDUP
    return Result(f"{one:.2f}", f"{four:.2f}", f"at least {LEAST_SPEEDUP}x as fast",
                  f"{one / four:.2f}x: {'met' if met else 'missed'}", met)


def measure_takeover(build: Path, _runs: int) -> Result:
    asked_twice = Load(calls=2, concurrency=1, delay_ms=4000)
    with closing(Cluster()) as cluster, team_for(asked_twice, build, cluster) as team:
        doomed, = team.start_workers(1)
        planner = team.plan(1)
        team.wait_for("SELECT count(worker) = 1 FROM queue")
        (holder,), = sql(team.url, "SELECT worker FROM queue")
        team.start_workers(1)
        time.sleep(1)  # For the request to arrive.
        doomed.kill()
        killed = time.monotonic()
        team.wait_for(f"SELECT count(*) = 0 FROM queue WHERE worker = '{holder}'")
        seconds = time.monotonic() - killed
        check_ended(planner)
    return at_most(seconds, LONGEST_TAKEOVER_S, "s", sounding=f"{seconds:.2f}")


register("workers", "640 calls of 0.5 s: four workers beside one, 8 at once each", measure_speedup)
register("takeover", "From killing a worker until another has its sample", measure_takeover)
