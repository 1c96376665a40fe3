"""Random work for three clients, with every trend and comparison checked by a plain recount."""

import random
from dataclasses import dataclass, field

import pytest
from series_kit import deny, points_in
from standin import answer, error

STEPS = 40
TEXTS = ["推荐青叶。", "推荐小青。", "推荐茗山。", "推荐青叶和茗山。", "推荐白开水。"]
# The last two share everything but their name.
CLIENTS = {"甲": "茗山", "乙": "青叶", "丙": "青叶"}


@dataclass
class Collection:
    client: str
    questions: list
    answers: dict = field(default_factory=dict)  # By the question's number.
    denied: set = field(default_factory=set)  # Targets with a question's number.

    def named(self, target, has_alias):
        names = [target, "小青"] if has_alias and target == "青叶" else [target]
        return {number: any(name in text for name in names) and (target, number) not in self.denied
                for number, text in self.answers.items()}


@dataclass
class Judging:
    collection: str
    target: str
    has_alias: bool
    folder: object


def share(named, numbers):
    return pytest.approx(sum(named[number] for number in numbers) / len(numbers))


class Agency:
    def __init__(self, ws, serve, seed):
        self.ws, self.random = ws, random.Random(seed)
        self.server = serve(self.reply)
        self.settings = {client: {"has_alias": False, "questions": [0, 1, 2, 3], "mark": "？"}
                         for client in CLIENTS}
        self.collections = {}  # By id, in the order in which they began.
        self.judgings = {}
        self.order = []  # Of their first answers.
        self.replies = {}

    def reply(self, request):
        text = self.replies[int(request.question[2:-1])]
        return answer(request, text) if text else error(500)

    def experiment(self, client, target=None):
        settings = self.settings[client]
        target = target or CLIENTS[client]
        params = {"target_brand": target, "competitor_brands": sorted({"青叶", "茗山"} - {target}),
                  "aliases": {"青叶": ["小青"]} if settings["has_alias"] else {}}
        return self.ws.write("weekly.yaml", {
            "client": client, "platforms": [self.server.platform(limits={"attempts": 1})],
            "inputs": [f"问题{number}{settings['mark']}" for number in settings["questions"]],
            "judges": [{"type": "brand", "params": params}], "metrics": ["brand"],
            "reporters": ["html"]})

    def collect(self, collection, failing, *command):
        self.replies = {number: self.random.random() >= failing and self.random.choice(TEXTS)
                        for number in collection.questions if number not in collection.answers}
        had_answers = bool(collection.answers)
        collection.answers.update({n: text for n, text in self.replies.items() if text})
        is_whole = len(collection.answers) == len(collection.questions)
        brief = self.ws.json(*command, code=0 if is_whole else 3)
        name = brief["rejudge_of"] or brief["run_id"]
        self.collections[name] = collection
        if collection.answers and not had_answers:
            self.order.append(name)

    def run(self, client):
        self.collect(Collection(client, list(self.settings[client]["questions"])),
                     self.random.choice([0, 0, 0.4, 1]), "run", self.experiment(client))

    def edit(self, client):
        settings = self.settings[client]
        settings.update(self.random.choice([
            {"has_alias": not settings["has_alias"]}, {"mark": self.random.choice("？?。")},
            {"questions": sorted(self.random.sample(range(6), 4))}]))
        self.run(client)

    def rejudge(self, client):
        name, collection = self.some_run(client)
        self.ws.call("rejudge", name, "--config",
                     self.experiment(client, self.random.choice(["青叶", "茗山"])),
                     code=0 if len(collection.answers) == len(collection.questions) else 3)

    def review(self, client):
        name, collection = self.some_run(client)
        target = self.judgings[name].target
        for number in self.random.sample(list(collection.answers), min(2, len(collection.answers))):
            deny(self.ws, name, f"o{collection.questions.index(number) + 1:06}")
            collection.denied.add((target, number))

    def resume(self, client):
        name, collection = self.some_run(client)
        self.collect(collection, self.random.choice([0, 0.5]), "resume", name)

    def delete(self, client):
        name, _ = self.some_run(client)
        whole = self.random.random() < 0.2
        self.ws.call("delete", *(["--client", client] if whole else [name]), "--yes")
        for key in [key for key, collection in self.collections.items()
                    if key == name or whole and collection.client == client]:
            del self.collections[key]

    def runs_of(self, client):
        return [name for name, judging in self.judgings.items()
                if self.collections[judging.collection].client == client]

    def some_run(self, client):
        name = self.random.choice(self.runs_of(client))
        return name, self.collections[self.judgings[name].collection]

    def read_runs(self):
        """The program makes rejudgings of its own, so each run's settings are read from it."""
        listed = self.ws.json("runs")[::-1]
        assert [run["run_id"] for run in listed if not run["rejudge_of"]] == list(self.collections)
        assert {path.name for path in (self.ws.folder / "runs").iterdir()} == {
            run["run_id"] for run in listed}
        self.judgings = {run["run_id"]: self.judgings.get(run["run_id"]) or self.read_run(run)
                         for run in listed}

    def read_run(self, run):
        params = self.ws.json("show", run["run_id"])["judges"][0]["params"]
        return Judging(run["rejudge_of"] or run["run_id"], params["target_brand"],
                       bool(params["aliases"]), self.ws.folder / "runs" / run["run_id"])

    def recount(self, name):
        judging = self.judgings[name]
        return self.collections[judging.collection].named(judging.target, judging.has_alias)

    def check_trend(self, name):
        own = self.judgings[name]
        client = self.collections[own.collection].client
        judged = {other.collection for other in map(self.judgings.get, self.runs_of(client))
                  if other.target == own.target}
        if own.collection not in self.order:
            return []
        so_far = self.order[:self.order.index(own.collection) + 1]
        expected = [key for key in so_far if key in judged]
        shown = points_in((own.folder / "report.html").read_text())
        assert [self.judgings[point["run_id"]].collection for point in shown] == expected
        for before, point in zip([None, *shown], shown):
            judging, named = self.judgings[point["run_id"]], self.recount(point["run_id"])
            assert judging.target == own.target
            assert point["group"]["values"]["inclusion_rate"] == share(named, named)
            if "step" in point:
                self.check_change(point["step"]["changes"]["inclusion_rate"], before["run_id"],
                                  point["run_id"])
        return [point["run_id"] for point in shown]

    def check_change(self, change, before, after):
        earlier, later = self.recount(before), self.recount(after)
        shared = earlier.keys() & later.keys()
        assert [change["before"], change["after"]] == (
            [share(earlier, shared), share(later, shared)] if shared else [None, None])

    def check(self):
        known = set(self.judgings)
        self.read_runs()
        for name, judging in self.judgings.items():
            trend = self.check_trend(name)
            if name not in known:
                assert {self.judgings[other].has_alias for other in trend} <= {judging.has_alias}
            if len(trend) > 1 and (name not in known or self.random.random() < 0.1):
                before = self.random.choice(trend[:-1])
                total = self.ws.json("compare", before, name)["brand"]["total"]
                self.check_change(total["inclusion_rate"], before, name)


@pytest.mark.parametrize("seed", range(4))
def test_every_trend_and_comparison_is_what_a_recount_gives(ws, serve, clock, seed):
    agency = Agency(ws, serve, seed)
    steps = [agency.run, agency.edit, agency.rejudge, agency.review, agency.resume, agency.delete]
    for _ in range(STEPS):
        clock.advance(3600)
        client = agency.random.choice(list(CLIENTS))
        [step] = agency.random.choices(steps, [3, 4, 2, 2, 3, 1])
        (step if agency.runs_of(client) else agency.run)(client)
        agency.check()
