"""`latest` and `previous`, wherever a command takes a run."""

from harness import answers, brand


def test_they_are_collections_of_one_experiment_under_their_newest_judging(ws):
    def collect(name):
        return ws.run({"id": name, "sources": ws.source(answers("理想L9不错")), **brand()}).id

    def named(name):
        return ws.json("show", name)["run_id"]

    assert "no collection yet" in ws.call("show", "latest", code=2).stderr
    first = collect("weekly")
    assert "collected only once" in ws.call("show", "previous", code=2).stderr
    collect("another")
    second = collect("weekly")
    assert (named("previous"), named("latest")) == (first, second)

    again = ws.command("rejudge", "previous", "--config", "latest")
    assert again.brief["rejudge_of"] == first
    assert (named("previous"), named("latest")) == (again.id, second)
    assert ws.json("compare", "previous", "latest") == ws.json("compare", again.id, second)
