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
        super().__init__(ws.run(experiment(ws, *arguments, **params))["metrics"]["citations"])
        self.notices = " ".join(notice["en"] for notice in self["notices"])

    def table(self, name, *columns):
        table = next(table for table in self["tables"] if table["id"] == name)
        ids = [column["id"] for column in table["columns"]]
        return [tuple(row[ids.index(column)] for column in columns) for row in table["rows"]]
