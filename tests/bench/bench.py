"""Runs Sounding beside a floor: a bare libcurl loop for calls, a plain Python loop for imports.

Prints a Markdown table of medians. Exits with 1 if a target is missed or a sample did not succeed.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from importing import measure_import
from scenarios import SCENARIOS, Import, Scenario, Targets, Web
from timing import BrokenRun, Command, Usage, clean_environment, median_of, run_timed
from web import measure_web

REPEATS_PER_QUESTION = 10

EXPERIMENT = """\
id: bench
dataset: questions.json
repeat_count: {repeats}
platforms:
  - name: loopback
    type: chat_api
    params: {{base_url: "{base_url}", model: bench, stream: {stream}}}
    limits: {{concurrency: {concurrency}}}
judges:
  - type: brand
    params:
      judge_id: v7
      target_brand: 远岚V7
      competitor_brands: [星渡S6, 青川M5]
      key_dimensions: [长续航, 大空间]
      dimension_keywords: {{长续航: [续航, 里程], 大空间: [空间, 宽敞]}}
      use_llm: false
metrics:
  - type: brand
    params: {{metric_id: v7, target_brand: 远岚V7}}
reporters: []
"""


@dataclass(frozen=True)
class Trial:
    """One run of one client, in a folder of its own."""

    scenario: Scenario
    build: Path
    folder: Path

    @property
    def certificate(self) -> Path:
        return self.folder / "certificate.pem"


Client = Callable[[Trial, str], Command]


def floor_command(trial: Trial, base_url: str) -> Command:
    return [trial.build / "tests/bin/bench_floor", f"{base_url}/chat/completions",
            str(trial.scenario.calls), str(trial.scenario.concurrency)]


def sounding_command(trial: Trial, base_url: str) -> Command:
    scenario = trial.scenario
    questions = [{"id": f"q{number}", "query": f"家用纯电SUV怎么选？（{number}）"}
                 for number in range(scenario.calls // REPEATS_PER_QUESTION)]
    (trial.folder / "questions.json").write_text(json.dumps(questions))
    experiment = trial.folder / "experiment.yaml"
    experiment.write_text(
        EXPERIMENT.format(repeats=REPEATS_PER_QUESTION, base_url=base_url,
                          stream=json.dumps(scenario.chunks > 0), concurrency=scenario.concurrency),
        encoding="utf-8")
    return [trial.build / "bin/sounding", "run", experiment, "--workspace", trial.folder,
            "--format", "json"]


def make_certificate(trial: Trial) -> Command:
    """Returns the server's options for it."""
    key = trial.folder / "key.pem"
    subprocess.run(
        ["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1",
         "-nodes", "-days", "1", "-subj", "/CN=bench", "-addext", "subjectAltName=IP:127.0.0.1",
         "-keyout", key, "-out", trial.certificate], check=True, capture_output=True)
    return ["--certificate", trial.certificate, "--key", key]


@contextmanager
def serving(trial: Trial) -> Iterator[str]:
    """Yields the base URL, and afterwards checks the work by the server's own count."""
    scenario = trial.scenario
    command: Command = [
        trial.build / "tests/bin/bench_server", f"--delay-ms={scenario.delay_ms}",
        f"--chunks={scenario.chunks}", f"--hold={scenario.concurrency * scenario.hold_open}"]
    if scenario.tls:
        command += make_certificate(trial)
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        assert server.stdout is not None
        try:
            port = int(server.stdout.readline())
            yield f"{'https' if scenario.tls else 'http'}://127.0.0.1:{port}/v1"
        finally:
            server.terminate()
        served = json.load(server.stdout)
    if served["requests"] != scenario.calls:
        raise BrokenRun(f"the server had {served['requests']} requests, not {scenario.calls}")
    if scenario.hold_open and served["peak_open"] != scenario.concurrency:
        raise BrokenRun(f"{served['peak_open']} streams were open at once")


def environment_of(trial: Trial) -> dict[str, str]:
    environment = clean_environment()
    if trial.scenario.tls:
        environment["SSL_CERT_FILE"] = str(trial.certificate)
    return environment


@contextmanager
def open_file_limit(soft: int | None) -> Iterator[None]:
    """Sets this process's limit, for a child to inherit."""
    before = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (soft or before[1], before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, before)


def run_trial(scenario: Scenario, client: Client, build: Path) -> Usage:
    # Not in /tmp, which may be memory, where the ledger's commits would cost nothing.
    with tempfile.TemporaryDirectory(prefix="bench-", dir=build) as folder:
        trial = Trial(scenario, build, Path(folder))
        with serving(trial) as base_url:
            command = client(trial, base_url)
            with open_file_limit(scenario.open_files):
                return run_timed(command, trial.folder, environment_of(trial), scenario.calls)[0]


def measure(scenario: Scenario | Import, build: Path, runs: int) -> tuple[Usage, Usage]:
    """The floor and Sounding take turns, so that a busy machine slows both alike."""
    if isinstance(scenario, Import):
        return measure_import(scenario.answers, build, runs)
    floor, sounding = [], []
    for _ in range(runs):
        floor.append(run_trial(scenario, floor_command, build))
        sounding.append(run_trial(scenario, sounding_command, build))
    return median_of(floor), median_of(sounding)


def compare(scenario: Targets, floor: Usage, sounding: Usage) -> tuple[list[str], bool]:
    """The cells for the target and the result, and whether every target is met."""
    cpu_ratio = sounding.cpu_s / floor.cpu_s
    figures = [(cpu_ratio, scenario.most_cpu_ratio, "x CPU", 2),
               (sounding.wall_s / floor.wall_s, scenario.most_wall_ratio, "x wall", 3),
               (sounding.mib / floor.mib, scenario.most_memory_ratio, "x memory", 2),
               (sounding.mib, scenario.most_mib, " MiB", 1)]
    targets, results, met = [], [], True
    for value, most, unit, decimals in figures:
        if most is not None:
            targets.append(f"{most:g}{unit}")
            results.append(f"{value:.{decimals}f}{unit}: {'met' if value <= most else 'missed'}")
            met = met and value <= most
    if scenario.least_cores is not None:
        cores = sounding.cpu_s / sounding.wall_s
        enough = cores >= scenario.least_cores
        targets.append(f"at least {scenario.least_cores:g} CPU / wall")
        results.append(f"{cores:.2f} CPU / wall: {'met' if enough else 'missed'}")
        met = met and enough
    return [", ".join(targets) or "none", ", ".join(results) or f"{cpu_ratio:.2f}x CPU"], met


def result_of(scenario: Scenario | Import | Web, build: Path, runs: int) -> tuple[list[str], bool]:
    """The cells after the first, and whether every target is met."""
    if isinstance(scenario, Web):
        own_s, whole_s = measure_web(scenario.presets, build, runs)
        met = whole_s - own_s <= scenario.most_added_s
        return [f"{own_s:.2f}", f"{whole_s:.2f}", f"{scenario.most_added_s:g} s more",
                f"{whole_s - own_s:.2f} s more: {'met' if met else 'missed'}"], met
    floor, sounding = measure(scenario, build, runs)
    cells, met = compare(scenario, floor, sounding)
    return [str(floor), str(sounding), *cells], met


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def main() -> int:
    by_name = {scenario.name: scenario for scenario in SCENARIOS}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--runs", type=int, default=3, help="how many runs each median is of")
    parser.add_argument("names", nargs="*", metavar="SCENARIO", help=", ".join(by_name))
    options = parser.parse_args()
    if unknown := set(options.names) - set(by_name):
        parser.error(f"no scenario {', '.join(unknown)}; there are {', '.join(by_name)}")
    if options.runs < 1:
        parser.error("--runs must be at least 1")

    print(f"Medians of {options.runs}, on {os.cpu_count()} cores: wall s / CPU s / peak MiB.\n")
    print_row("Work", "Floor", "Sounding", "Target, at most", "Result")
    print_row(*["---"] * 5)
    all_met = True
    for scenario in (by_name[name] for name in options.names or by_name):
        try:
            cells, met = result_of(scenario, options.build.resolve(), options.runs)
        except BrokenRun as error:
            print(f"{scenario.name}: {error}", file=sys.stderr)
            print_row(scenario.work, "", "", "", "failed")
            all_met = False
            continue
        print_row(scenario.work, *cells)
        all_met = all_met and met
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
