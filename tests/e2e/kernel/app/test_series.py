"""What a series is, and how trends, comparisons and downloads follow it."""

import json
import signal

import pytest
from building import NATIVE, compile_library
from harness import questions
from series_kit import data_of, deny, is_one_line, points, points_in, rates, rows, week, weekly
from standin import answer, error
from brand_model import judged_by, referee
from webhook_kit import topic
from workbench_client import Workbench


def named(ws, name):
    return ws.json("show", name)["run_id"]


@pytest.mark.parametrize("first, second", [({"target": "泉悦"}, {}),
                                           ({"client": "甲"}, {"client": "乙"})])
def test_another_brand_or_client_with_the_same_id_is_another_series(ws, first, second):
    cited = {"metrics": ["brand", "citations"]}
    theirs = rows(1, 9, first.get("target", "青叶"), platforms=["他们的平台"])
    a = ws.run({"sources": ws.source(theirs), **weekly(**first), **cited})
    b = ws.run({"sources": ws.source(rows(8, 3)), **weekly(**second), **cited})
    page = (b.folder / "report.html").read_text()
    assert rates(b) == [0.3] and a.id not in page and "他们的平台" not in page
    assert "collected only once" in ws.call("show", "previous", code=2).stderr
    assert len(ws.json("runs")) == 2


def test_runs_are_listed_by_client_and_two_clients_are_not_compared(ws):
    a, b, c = (week(ws, rows(1, 3), client=client) for client in "甲乙甲")

    def listed(*options):
        return [run["run_id"] for run in ws.json("runs", *options)]

    assert listed("--client", "甲") == [c.id, a.id] and listed("--limit", 2) == [c.id, b.id]
    assert listed("--client", "乙", "--experiment", "daily") == []
    assert "so they are not compared" in ws.call("compare", a.id, b.id, code=2).stderr
    refused = ws.call("rejudge", b.id, "--config", "exp.yaml", code=2)
    assert "is for the client '乙'" in refused.stderr


def test_another_spelling_does_not_begin_another_series(ws):
    week(ws, rows(1, 3, "Aqua"), target="Aqua", client="Acme")
    assert rates(week(ws, rows(8, 4, "Aqua"), target="AQUA", client="Acme")) == [0.3, 0.4]
    ws.write("exp.yaml", {"sources": ws.source(rows(8, 4)), **weekly(client="ACME")})
    assert "spells the client 'ACME' as 'Acme'" in ws.call("run", "exp.yaml", code=2).stderr


def test_slips_in_an_imported_files_dates_are_named_and_move_nothing(ws):
    week(ws, rows(1, 9))
    records = rows(8, 5)
    slipped = week(ws, [{**records[0], "collected_at": "2025-03-08"}, *records[1:]])
    assert rates(slipped) == [0.9, 0.5] and "from 2025-03-08 to 2026-03-08" in slipped.stderr
    assert "same date and figures" in week(ws, records).stderr
    assert "in the future" in week(ws, rows(1, 5, collected_at="2062-03-01")).stderr


def test_a_trial_rejudging_or_a_late_import_leaves_the_last_two_comparable(ws):
    def verdict():
        total = ws.json("compare", "previous", "latest")["brand"]["total"]
        return total["inclusion_rate"]["verdict"]

    first = week(ws, rows(1, 9))
    ws.command("rejudge", first.id, "--config", ws.write("trial.yaml", weekly(not_brands=["某"])))
    week(ws, rows(15, 1))
    assert verdict() == "down"
    week(ws, rows(8, 10), aliases={"青叶": ["小青"]})
    assert verdict() == "down"


def test_a_week_that_is_judged_for_a_rival_is_another_series(ws):
    first = week(ws, rows(1, 1))
    rival = ws.command("rejudge", first.id, "--config", ws.write("rival.yaml", weekly("茗山")))
    assert rates(rival) == [0.9] and named(ws, "latest") == first.id
    second = week(ws, rows(8, 2))
    assert rates(second) == [0.1, 0.2] and named(ws, "previous") == first.id
    assert [(series["subject"], series["latest"]["run_id"], series["previous"])
            for series in Workbench(ws).get("series")] == [
        ("青叶", second.id, first.id), ("茗山", rival.id, None)]


def test_the_earlier_collection_is_always_before(ws):
    second, first = week(ws, rows(8, 1)), week(ws, rows(1, 10))
    again = ws.command("rejudge", first.id, "--config", first.id)
    assert [named(ws, "previous"), named(ws, "latest")] == [again.id, second.id]
    for sides in ((again.id, second.id), (second.id, again.id)):
        change = ws.json("compare", *sides)["brand"]["total"]["inclusion_rate"]
        assert (change["before"], change["after"], change["is_better"]) == (1, 0.1, False)
    Workbench(ws).walk("series", before=again.id, after=second.id)


def test_files_with_no_dates_are_compared_as_they_are_given(ws):
    this_week, last_week = (week(ws, rows(1, count, collected_at=None)) for count in (1, 10))
    compared = ws.json("compare", last_week.id, this_week.id)["brand"]
    assert compared["total"]["inclusion_rate"]["verdict"] == "down"
    assert "Are they swapped?" in compared["summary"][-1]


def test_another_version_of_a_judge_is_not_comparable_until_judged_alike(ws):
    def run_with(version, day):
        compile_library(NATIVE / "versioned_judge.c", ws.folder / "mine/versioned.so",
                        f"-DVERSION={version}")
        return ws.run({"id": "weekly", "sources": ws.source(rows(day, 5)), "judges": ["versioned"],
                       "metrics": ["accuracy"], "reporters": ["html"]})

    ws.env["SOUNDING_PLUGIN_PATH"] = str(ws.folder / "mine")
    first, second = run_with(1, 1), run_with(2, 8)
    verdicts = [ws.json("compare", before, second.id)["accuracy"]["total"]["accuracy"]["verdict"]
                for before in (first.id, "previous")]
    assert verdicts == ["not_comparable", "no_clear_change"]
    assert rates(second, "accuracy", "accuracy") == [0, 0]


def test_an_alias_and_a_watched_address_are_applied_to_earlier_weeks_once(ws, hook):
    chat = hook()

    def collect(day, **watched):
        records = rows(day, 4, "小青", sources=[{"url": "https://a.example/1", "cited": True}])
        experiment = weekly(aliases={"青叶": ["小青"]} if watched else {})
        experiment["metrics"].append({"type": "citations", "params": watched})
        experiment["reporters"].append(chat.reporter)
        return ws.run({"sources": ws.source(records), **experiment})

    first, _ = collect(1), collect(8)
    for day in (15, 22):
        last = collect(day, watch_urls=["a.example/1"])
    assert rates(last) == [0.4] * 4 and rates(last, "citations", "watched_citation_rate") == [1] * 4
    assert is_one_line(last) and is_one_line(last, "citations")
    assert [point["changed"] for point in points(last)] == [[], [], ["rejudged"], []]
    assert len(ws.json("runs")) == 6 and len(chat.bodies()) == 4
    assert rates(first) == [0]  # What was handed over stays as it was.


def test_a_new_question_or_other_punctuation_is_marked_and_compared_on_what_is_shared(ws):
    week(ws, rows(1, 5))
    edited = [{**row, "query": row["query"].replace("？", " ?")} for row in rows(8, 5)]
    week(ws, edited)
    longer = week(ws, edited[:5] + [{**row, "collected_at": "2026-03-15"}
                                    for row in rows(15, 20, questions=20)[5:]])
    assert is_one_line(longer)
    assert [(point["changed"], point["step"]["questions"],
             [point["step"]["changes"]["inclusion_rate"][side] for side in ("before", "after")])
            for point in points(longer)[1:]] == [(["questions"], 10, [0.5, 0.5]),
                                                 (["questions"], 10, [0.5, 1])]
    others = week(ws, [{**row, "query": "另" + row["query"]} for row in rows(22, 5)])
    assert not is_one_line(others)


def by_model(ws, server, day, **params):
    records = [{**row, "final_answer": f"首选理想L9。{day}日第{n}条"}
               for n, row in enumerate(rows(day, 0, questions=4))]
    experiment = {"id": "weekly", "sources": ws.source(records), **judged_by(server),
                  "reporters": ["html"]}
    experiment["judges"][0]["params"].update(params)
    return ws.run(experiment)


def test_a_paid_judge_is_applied_only_after_its_price_is_shown(ws, serve):
    server = serve(referee)
    by_model(ws, server, 1)
    assert is_one_line(by_model(ws, server, 8, aliases={"理想L9": ["奶爸车"]}))
    last = by_model(ws, server, 15, competitor_brands=["蔚来ES8"])
    assert "rejudge --all" in last.stderr and len(server.requests) == 12
    assert [point["changed"] for point in points(last)][-1] == ["settings"]

    plan = ws.json("rejudge", "--all", "--dry-run", "--config", "exp.yaml")
    assert (plan["calls"], len(plan["runs"]), len(server.requests)) == (8, 2, 12)
    done = ws.call("rejudge", "--all", "--config", "exp.yaml")
    assert f"8 calls to a model, for about {plan['estimated_cost_rmb']:.2f} CNY" in done.stderr
    assert len(server.requests) == 20 and is_one_line(last) and len(points(last)) == 3
    assert ws.json("rejudge", "--all", "--config", "exp.yaml") == []


def test_rejudging_a_whole_series_has_one_budget(ws, serve):
    server = serve(referee)
    for day in (1, 8, 15):
        by_model(ws, server, day)
    experiment = json.loads((ws.folder / "exp.yaml").read_text())
    experiment["models"][0].update(price={"input": 0, "output": 1e4}, limits={"concurrency": 1})
    experiment["judges"][0]["params"]["competitor_brands"] = ["蔚来ES8"]
    config = ws.write("exp.yaml", {**experiment, "budget": 2})
    made = ws.json("rejudge", "--all", "--config", config, code=3)
    assert len(made) == 2 and (len(server.requests) - 12) * 0.2 <= 2


def test_runs_with_no_client_join_one_by_rejudging_all(ws):
    week(ws, rows(1, 1)), week(ws, rows(2, 9, "泉悦"), target="泉悦")
    owned = week(ws, rows(8, 2), client="甲")
    assert rates(owned) == [0.2] and "rejudge --all" in owned.stderr
    assert len(ws.json("rejudge", "--all", "--dry-run", "--config", "exp.yaml")["joining"]) == 1
    assert ws.json("rejudge", "--all", "--config", "exp.yaml") == []
    assert rates(owned) == [0.1, 0.2] and len(ws.json("runs", "--client", "甲")) == 2


def asking(server, count=6, **more):
    return {"platforms": [server.platform(limits={"attempts": 1})], "inputs": questions(count),
            **weekly(), **more}


def test_a_run_that_fails_entirely_is_no_point_and_no_mark(ws, serve):
    server = serve(lambda request: error(500) if 6 <= request.number < 12
                   else answer(request, "推荐青叶"))
    first, failed = ws.run(asking(server)), ws.run(asking(server), code=3)
    assert named(ws, "latest") == failed.id
    third = ws.run(asking(server))
    assert [(point["run_id"], point["changed"]) for point in points(third)] == [
        (first.id, []), (third.id, [])]
    assert named(ws, "previous") == first.id


@pytest.mark.parametrize("resumed", [0, 1])
def test_resuming_a_partial_run_or_its_rejudging_completes_both(ws, serve, resumed):
    server = serve(lambda request: error(500) if request.number < 3
                   else answer(request, "推荐青叶" if request.number < 6 else "推荐茗山"))
    partial = ws.run(asking(server), code=3)
    both = [partial, ws.command("rejudge", partial.id, "--config", partial.id, code=3)]
    ws.command("resume", both[resumed].id)
    assert len(server.requests) == 9
    for run in both:
        assert (run.folder / "DONE").exists() and rates(run) == [0.5]


def test_a_resume_pays_for_no_trial_and_sends_one_alert(ws, serve, hook):
    chat, model = hook(), serve(referee)
    server = serve(lambda request: error(500) if request.number < 3
                   else answer(request, f"首选理想L9。{request.number}"))
    partial = ws.run({**asking(server), **weekly("理想L9"), "reporters": [chat.reporter]}, code=3)
    standing, rival = (ws.command("rejudge", partial.id, "--config", ws.write(
        "model.yaml", {**judged_by(model, target=target), "reporters": [chat.reporter]}), code=3)
        for target in ("理想L9", "特斯拉"))
    chat.bodies()
    said = ws.command("resume", partial.id).stderr
    assert len(model.requests) == 9 and len(chat.bodies()) == 1
    assert f"{standing.id} has now made 6 calls" in said and f"sounding resume {rival.id}" in said
    assert (rival["summary"]["succeeded"], rival["summary"]["partial"]) == (6, True)


def test_correcting_an_earlier_week_reaches_later_reports_and_comparisons(ws):
    first, second = week(ws, rows(1, 5)), week(ws, rows(8, 7))
    ws.call("compare", first.id, second.id)
    deny(ws, first.id)
    assert rates(second) == [0.4, 0.7]
    compared = data_of((second.folder / "compare.html").read_text())["comparison"]
    assert compared["metrics"][0]["total"]["changes"]["inclusion_rate"]["before"] == 0.4

    bench = Workbench(ws)
    bench.post(f"runs/{first.id}/reviews/o000001-2", {
        "decision": "needs_correction", "labels": {"mentioned": False}, "reason": "不是它",
        "quote": "推荐"})
    page = bench.send("GET", f"/api/runs/{second.id}/files/report.html").body.decode()
    assert points_in(page)[0]["group"]["values"]["inclusion_rate"] == 0.3


def test_a_download_is_current_after_a_crash_in_a_resume(ws, serve):
    def script(request):
        if request.number == 8:
            server.release.wait()
        return error(500) if request.number < 3 else answer(request, "推荐青叶")

    server = serve(script)
    experiment = asking(server)
    experiment["platforms"][0]["limits"]["concurrency"] = 1
    run = ws.run(experiment, code=3)
    resuming = ws.start("resume", run.id)
    server.wait_for_requests(9)
    resuming.kill()
    ws.finish(resuming, -signal.SIGKILL)
    summary = Workbench(ws).send("GET", f"/api/runs/{run.id}/files/summary.json").json
    assert (summary["succeeded"], summary["partial"]) == (5, True)


def test_two_targets_with_the_names_of_models_are_different(ws, serve):
    models = [serve().platform(name) for name in ("kimi", "doubao")]
    first, second = (ws.run({"sources": ws.source(rows(day, 9, "kimi")), "models": models,
                             **weekly(target)}) for day, target in ((1, "kimi"), (8, "doubao")))
    change = ws.json("compare", first.id, second.id)["brand"]["total"]["inclusion_rate"]
    assert (change["verdict"], change["before"]) == ("not_comparable", None)
    assert rates(second) == [0]


def test_tags_that_are_added_later_apply_to_earlier_runs(ws, serve):
    server = serve(lambda request: answer(request, "推荐青叶"))
    tagged = [{**question, "scene": "送礼" if n % 2 else "自饮"}
              for n, question in enumerate(questions(6))]
    first = ws.run(asking(server))
    ws.run(asking(server, inputs=tagged))
    assert set(first["metrics"]["brand"]["by_tag"]["scene"]) == {"送礼", "自饮"}
    with_city = [{**question, "city": "北京" if n < 2 else "上海"}
                 for n, question in enumerate(tagged)]
    again = ws.command("rejudge", first.id, "--config",
                       ws.write("exp.yaml", asking(server, inputs=with_city)))
    assert again["metrics"]["brand"]["by_tag"]["city"]["北京"]["responses"] == 2


def test_a_comparison_of_imports_takes_its_tags_from_the_later_side(ws):
    before = week(ws, rows(1, 0))
    after = week(ws, [{**row, "scene": "甲" if n < 4 else "乙"} for n, row in enumerate(rows(8, 4))])
    scenes = ws.json("compare", before.id, after.id, "--by", "scene")["brand"]["by_tag"]["scene"]
    assert [scenes[name]["inclusion_rate"]["difference"] for name in "甲乙"] == [1, 0]


def test_a_topic_that_one_client_was_told_of_is_still_news_to_another(ws, hook):
    chat = hook()
    for client in "甲乙甲":
        ws.run(chat.experiment([topic("示例话题")], client=client))
    assert [body["client"] for body in chat.bodies()] == ["甲", "乙"]
