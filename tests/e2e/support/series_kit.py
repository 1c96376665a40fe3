"""Weekly collections of synthetic answers, and the trends that their reports hold."""

import json
import re

from harness import brand


def rows(day, named, target="青叶", questions=10, platforms=("app",), **more):
    """The first `named` questions' answers name the target, and the others its rival."""
    return [{"query": f"问题{n}？", "platform": platform, "collected_at": f"2026-03-{day:02}",
             "final_answer": f"推荐{target if n < named else '茗山'}。", **more}
            for platform in platforms for n in range(questions)]


def weekly(target="青叶", client=None, **params):
    return {"id": "weekly", **brand(target, ["茗山"] if target != "茗山" else ["青叶"], **params),
            "reporters": ["html"], **({"client": client} if client else {})}


def week(ws, records, code=0, **settings):
    return ws.run({"sources": ws.source(records), **weekly(**settings)}, code=code)


def data_of(page):
    return json.loads(re.search(r'id="data">(.*?)</script>', page, re.S)[1])


def points_in(page, metric="brand"):
    return [{**collection, **point} for collection in data_of(page)["run"]["history"]
            for point in collection["metrics"] if point["id"] == metric]


def points(run, metric="brand"):
    return points_in((run.folder / "report.html").read_text(), metric)


def rates(run, metric="brand", figure="inclusion_rate"):
    return [point["group"]["values"][figure] for point in points(run, metric)]


def is_one_line(run, metric="brand"):
    return len({point["series"] for point in points(run, metric)}) == 1


def deny(ws, run_id, output_id="o000001-1"):
    """Corrects an answer that names the target into one that does not."""
    revision = ws.json("review", run_id, output_id)["revision"]
    ws.call("review", run_id, output_id, "--decision", "needs_correction", "--based-on", revision,
            "--label", "mentioned=false", "--reason", "不是它", "--quote", "推荐")


def series_of(folder):
    """For each point of the report's trends, the series of each metric."""
    return [{metric["id"]: metric["series"] for metric in point["metrics"]}
            for point in data_of((folder / "report.html").read_text())["run"]["history"]]
