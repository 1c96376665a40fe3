"""Answers that cite, and their figures."""

from harness import brand

DOMAINS = {"理想L9": ["www.LiXiang.com", "lixiang.tmall.com", "理想.中国"], "蔚来ES8": ["nio.cn"]}


def citing(*sources, text="理想L9", platform="app", query="哪个好？", **more):
    return {"query": query, "platform": platform, "final_answer": text, "sources": sources, **more}


def experiment(ws, records, domains=DOMAINS, **params):
    return {"sources": ws.source(records), "judges": brand(domains=domains)["judges"],
            "metrics": [{"type": "citations", "params": params}], "reporters": []}


class Measured(dict):
    def __init__(self, ws, *arguments, **params):
        self.read(ws.run(experiment(ws, *arguments, **params)))

    @classmethod
    def of(cls, run):
        return cls.__new__(cls).read(run)

    def read(self, run):
        self.update(run["metrics"]["citations"])
        self.run = run
        self.notices = " ".join(notice["en"] for notice in self["notices"])
        return self

    def shown(self, ws):
        """The metric as reporters get it, with its key findings, alerts and events."""
        metrics = ws.json("show", self.run.id)["metrics"]
        return next(metric for metric in metrics if metric["id"] == "citations")

    def named(self, name):
        return next(table for table in self["tables"] if table["id"] == name)

    def table(self, name, *columns, language="en"):
        def worded(cell):
            return cell[language] if isinstance(cell, dict) else cell

        table = self.named(name)
        ids = [column["id"] for column in table["columns"]]
        return [tuple(worded(row[ids.index(column)]) for column in columns)
                for row in table["rows"]]
