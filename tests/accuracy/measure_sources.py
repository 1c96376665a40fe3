"""How many real references have a known site, and whether the kinds of their pages are right."""

import json
import re
from pathlib import Path

import yaml
from program import ROOT, Json, Trial, read_json
from scores import Replies, Score

LABELS: Json = read_json(Path(__file__).with_name("page_kinds.json"))["sets"]
FOOTNOTE = re.compile(r'^\[(\d+)\]: (\S+) "(.*)"', re.M)
KINDS = yaml.safe_load((ROOT / "plugins/metrics/citations/presets/page-kinds.yaml").read_bytes())


def tables_for(trial: Trial, sources: list[Json]) -> dict[str, list[Json]]:
    """The metric's tables for answers that each cite one of the sources."""
    workspace = trial.workspace("sources")
    path = workspace.write("records.jsonl", "".join(
        json.dumps({"query": "?", "platform": "app", "final_answer": ".", "sources": [source]})
        + "\n" for source in sources))
    config = workspace.write("experiment.json", json.dumps({
        "sources": [{"type": "file", "params": {"path": path}}], "reporters": [],
        "metrics": [{"type": "citations", "params": {"max_rows": 10_000}}]}))
    run = workspace.folder / workspace.call("run", config)["run_dir"]
    metrics = read_json(run / "metrics.json")
    return {table["id"]: [dict(zip((column["id"] for column in table["columns"]), row))
                          for row in table["rows"]] for table in metrics["citations"]["tables"]}


def known_sites(trial: Trial, name: str, references: dict[str, Json]) -> Score:
    channels = tables_for(trial, list(references.values()))["channels"]
    known = sum(row["cited"] for row in channels if row["kind_id"] != "unknown")
    return Score(f"References whose site is known: {name}", cases=len(references), right=known,
                 missed=len(references) - known)


def page_kinds(trial: Trial, name: str, references: dict[str, Json]) -> Score:
    labels = {place: kind for kind, places in LABELS[name].items() for place in places}
    sources = [{"url": f"https://a.cn/{at}", "title": references[place]["title"]}
               for at, place in enumerate(labels)]
    ids = {kind["en"]: kind["id"] for kind in KINDS["kinds"]}
    found = {row["page"]: [ids[row["page_kind"]["en"]]] if row["page_kind"] else []
             for row in tables_for(trial, sources)["pages"]}
    score = Score(f"Kinds of page: {name}")
    for at, kind in enumerate(labels.values()):
        score.add([] if kind == "other" else [kind], found[f"a.cn/{at}"])
    return score


def references_of(answer: Json) -> dict[int, Json]:
    """ChatGPT's citations are footnotes. Its `references` are mostly links to shops."""
    if answer["platform"] != "chatgpt":
        return dict(enumerate(answer["references"], 1))
    return {int(number): {"url": url, "title": title}
            for number, url, title in FOOTNOTE.findall(answer["final_answer"])}


def measure(trial: Trial) -> list[Score | Replies]:
    scores: list[Score | Replies] = []
    for name in LABELS:
        lines = trial.shared(f"answers/{name}.jsonl").read_text(encoding="utf-8").splitlines()
        references = {f"{answer['id']}:{number}": reference for answer in map(json.loads, lines)
                      for number, reference in references_of(answer).items()}
        if references:
            scores += [known_sites(trial, name, references), page_kinds(trial, name, references)]
    return scores
