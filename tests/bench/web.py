"""Times samples of the stand-in chat sites, in Chromium, against the sites' own time."""

import json
import os
import statistics
import sys
import tempfile
from functools import partial
from pathlib import Path

from scenarios import Result, at_most, register
from timing import BrokenRun, Command, clean_environment, run_timed

sys.path.append(str(Path(__file__).parents[1] / "e2e/support"))

from chat_site import ChatSite, Question, Turn, browser_environment  # noqa: E402

SAMPLES = 8
MOST_ADDED_S = 1  # To a sample, beyond the site's own time.
ANSWER = "远岚V7的续航和空间都不错，适合家用。" * 20


def reply(question: Question) -> Turn:
    return Turn(ANSWER, sources=[("https://cars.example/v7", "远岚V7")], step_s=0.2)


def timings(site: ChatSite) -> list[tuple[float, float]]:
    """From each question to the next: the seconds in which the site answered, and all of them."""
    if len(site.questions) != SAMPLES:
        raise BrokenRun(f"{site.skin} had {len(site.questions)} questions, not {SAMPLES}")
    return [(asked.answered_at - asked.received_at, following.received_at - asked.received_at)
            for asked, following in zip(site.questions, site.questions[1:]) if asked.answered_at]


def run_once(presets: tuple[str, ...], build: Path, folder: Path) -> tuple[float, float]:
    sites = [ChatSite(preset, reply) for preset in presets]
    try:
        (folder / "questions.json").write_text(json.dumps([{"id": "q", "query": "家用车怎么选？"}]))
        (folder / "experiment.json").write_text(json.dumps({
            "id": "bench", "dataset": "questions.json", "repeat_count": SAMPLES,
            "platforms": [{"name": site.skin, "type": site.skin, "params": {"url": site.url},
                           "limits": {"per_minute": 6000}} for site in sites]}))
        command: Command = [build / "bin/sounding", "run", "experiment.json", "--format", "json"]
        run_timed(command, folder, clean_environment() | browser_environment(folder),
                  SAMPLES * len(sites))
    finally:
        for site in sites:
            site.close()
    if max(site.questions[0].received_at for site in sites) > min(
            site.questions[-1].received_at for site in sites):
        raise BrokenRun("the sites were not asked side by side")
    means = [(statistics.mean(own for own, _ in times),
              statistics.mean(whole for _, whole in times))
             for times in map(timings, sites)]
    return max(means, key=lambda mean: mean[1] - mean[0])


def measure_web(presets: tuple[str, ...], build: Path, runs: int) -> Result:
    """A sample's seconds at the site that fared worst: the site's own, and in all."""
    os.environ["SOUNDING_BUILD"] = str(build)  # Where the sites' page is bundled.
    results = []
    for _ in range(runs):
        with tempfile.TemporaryDirectory(prefix="bench-", dir=build) as folder:
            results.append(run_once(presets, build, Path(folder)))
    own_s = statistics.median(own for own, _ in results)
    whole_s = statistics.median(whole for _, whole in results)
    return at_most(whole_s - own_s, MOST_ADDED_S, "s more", floor=f"{own_s:.2f}",
                   sounding=f"{whole_s:.2f}")


register("web", "A sample of one web chat", partial(measure_web, ("deepseek",)))
register("web-five", "A sample of the slowest of five web chats side by side",
         partial(measure_web, ("deepseek", "kimi", "doubao", "yuanbao", "qianwen")))
