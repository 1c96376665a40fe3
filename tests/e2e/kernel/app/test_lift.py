"""Lifts, differences between groups, and two channels. All answers are synthetic."""

import pytest
from harness import brand
from workbench_client import Workbench

RISEN = [6, 4, 5, 3, 7, 5, 6, 4, 5, 5]
LOW = [2, 1, 3, 1, 2, 3, 2, 1, 2, 3]


def rows(hits, name="问题", platform="a", day=1, **tags):
    """For each question, `hits` of its ten answers name the target."""
    return [{"query": f"{name}{number}", "platform": platform, "collected_at": f"2026-03-{day:02}",
             "final_answer": "理想L9" if repeat < count else "问界M9", **tags}
            for number, count in enumerate(hits) for repeat in range(10)]


def month(ws, targeted, others, day, more=(), **tags):
    records = rows(targeted, "甲", day=day, **tags) + rows(others, "乙", day=day) + list(more)
    return ws.run({"id": "monthly", "sources": ws.source(records), "reporters": [], **brand()})


def lift_of(ws, before, after, treated="投放=是"):
    result = ws.json("compare", before.id, after.id, "--treated", treated)["brand"]
    return result["lift"]["inclusion_rate"], result["summary"]


def test_a_lift_is_the_targeted_change_less_the_others(ws, show):
    before = month(ws, LOW, LOW[::-1], 1)
    after = month(ws, [count + 3 for count in RISEN], RISEN[::-1], 28, 投放="是")
    lift, summary = lift_of(ws, before, after)
    assert [lift[name] for name in ("treated", "control", "difference")] == pytest.approx(
        [0.6, 0.3, 0.3])
    assert (lift["treated_before"], lift["control_after"]) == pytest.approx((0.2, 0.5))
    assert lift["verdict"] == "up" and lift["p_value"] < 0.001
    assert lift["interval"] == pytest.approx([0.2010, 0.3990], abs=1e-3)
    assert "did better in the targeted questions" in summary[0] and "+30.0 points" in summary[0]
    assert not any("began clearly worse" in sentence for sentence in summary)
    page = show(after, "compare.html")
    assert "净提升为 +30.0 个百分点" in page.texts("[data-part=lift] .gist")[0]
    assert lift_of(ws, after, before, "投放＝是")[0] == lift


def test_a_shared_rise_is_no_lift_although_only_one_group_clearly_rose(ws):
    def collect(targeted, others, day):
        return ws.run({"id": "monthly", "reporters": [], **brand(), "sources": ws.source(
            rows(targeted, "甲", day=day, 投放="是") + rows(others, "乙", day=day, 投放="否"))})

    before = collect(LOW, LOW, 1)
    after = collect([4, 3, 5, 2, 4, 4, 5, 3, 3, 4], [6, 0, 7, 0, 6, 2, 5, 1, 5, 2], 28)
    result = ws.json("compare", before.id, after.id, "--by", "投放")["brand"]
    assert [group["inclusion_rate"]["verdict"] for group in result["by_tag"]["投放"].values()] == [
        "up", "no_clear_change"]
    assert not any(difference["is_clear"] for difference in result["differences"])
    assert "do not clearly differ" in ws.call("compare", before.id, after.id, "--by", "投放").stdout
    assert lift_of(ws, before, after)[0]["verdict"] == "no_clear_change"


def test_questions_that_name_the_brand_are_no_control(ws):
    """They have no room to rise, so they would turn any shared rise into a lift."""
    def named(day):
        return rows([10] * 20, "理想L9好吗", day=day)

    before = month(ws, LOW, LOW, 1, named(1))
    lift, summary = lift_of(ws, before, month(ws, RISEN, RISEN, 28, named(28), 投放="是"))
    assert lift["difference"] == pytest.approx(0) and "the 10 other(s)" in summary[1]


@pytest.mark.parametrize("others_answered", [0, 2])
def test_a_platform_that_rose_and_failed_on_the_others_is_no_lift(ws, others_answered):
    before = month(ws, LOW, LOW, 1, rows(LOW, "甲", "b") + rows(LOW, "乙", "b"))
    risen = [count + 7 for count in LOW]
    more = rows(risen, "甲", "b", 28, 投放="是") + rows(risen[:others_answered], "乙", "b", 28)
    lift, summary = lift_of(ws, before, month(ws, LOW, LOW, 28, more, 投放="是"))
    assert lift["difference"] == pytest.approx(0) and lift["verdict"] == "no_clear_change"
    assert any(sentence.endswith("on both sides: b.") for sentence in summary) == (
        others_answered == 0)


def test_one_question_is_too_few_and_not_noise(ws):
    summary = lift_of(ws, month(ws, [2], LOW, 1), month(ws, [10], LOW, 28, 投放="是"))[1]
    assert "too few questions" in summary[0]


def test_imported_answers_take_the_questions_tags_and_a_late_baseline_is_named(ws):
    ws.write("questions.csv", "问题,投放\n" + "".join(f"甲{n},是\n乙{n},\n" for n in range(10)))
    placed = [{"url": "https://a.example/1", "date": "2026-03-05"}]
    runs = [ws.run({"id": "monthly", **brand(), "reporters": [], "dataset": "questions.csv",
                    "metrics": ["brand", {"type": "citations", "params": {"placed": placed}}],
                    "sources": ws.source(rows(hits, "甲", day=day) + rows(LOW, "乙", day=day))})
            for day, hits in [(1, LOW), (14, RISEN), (28, RISEN)]]
    assert "did better" in lift_of(ws, runs[0], runs[2])[1][0]
    assert "after the last marked date, 2026-03-05" in lift_of(ws, runs[1], runs[2])[1][0]
    assert "--treated 投放=是" in ws.call("compare", runs[0].id, runs[2].id, "--by", "投放").stdout


def test_questions_that_began_worse_are_pointed_out(ws):
    before = month(ws, [0] * 10, RISEN, 1, 投放="TRUE")
    lift, summary = lift_of(ws, before, month(ws, RISEN, RISEN[::-1], 28), "投放=true")
    assert lift["verdict"] == "up"
    assert any("began clearly worse" in sentence for sentence in summary)


def test_a_lift_with_no_control_is_unknown_and_a_wrong_tag_is_named(ws):
    before, after = month(ws, LOW, [], 1), month(ws, RISEN, [], 28, campaign="spring")
    lift, summary = lift_of(ws, before, after, "campaign=spring")
    assert (lift["difference"], lift["verdict"]) == (None, "not_comparable")
    assert "No lift can be given" in summary[0]
    for typed, words in [("campaign", "campaign=spring"), ("campain=spring", "campaign"),
                         ("campaign=sprng", "spring")]:
        assert words in ws.call("compare", before.id, after.id, "--treated", typed, code=2).stderr


def test_two_platforms_of_one_run_are_paired_by_question(ws, show):
    # The questions differ far more than the platforms do, so only pairing shows the gap.
    api = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]
    records = (rows(api, platform="kimi-api") + rows([count + 1 for count in api], platform="Kimi")
               + rows([0] * 10, platform="other") + rows([10], "只问了接口", platform="kimi-api"))
    run = ws.run({"sources": ws.source(records), **brand()})
    result = ws.json("compare", run.id, "--platforms", "kimi-api,kimi")["brand"]
    change = result["total"]["inclusion_rate"]
    assert (change["before"], change["after"]) == pytest.approx((0.45, 0.55))
    assert change["verdict"] == "up" and result["platforms"] == ["kimi-api", "Kimi"]
    assert result["unmatched"]["before"]["questions"] == ["只问了接口0"]
    assert "45.0% on kimi-api, against 55.0% on Kimi" in result["summary"][0]
    assert not any("both sides" in sentence for sentence in result["summary"])
    assert "Kimi 更好" in show(run, "compare.html").texts("[data-part=figures] .badge")
    assert "kimi-api" in ws.call("compare", run.id, "--platforms", "kimi-ap,Kimi", code=2).stderr
    assert "--platforms" in ws.call("compare", run.id, code=2).stderr


def test_runs_of_one_channel_each_are_paired_as_they_are(ws):
    app, api = (ws.run({"id": name, "sources": ws.source(rows(hits, platform=name, day=day)),
                        "reporters": [], **brand()})
                for name, hits, day in [("app", RISEN, 20), ("api", LOW, 1)])
    for options in ([], ["--platforms", "api,app"]):
        result = ws.json("compare", app.id, api.id, *options)["brand"]
        assert result["platforms"] == ["app", "api"]
        assert result["total"]["inclusion_rate"]["difference"] == pytest.approx(-0.3)
        assert any("19 days apart" in sentence for sentence in result["summary"])


def test_a_report_says_whether_its_groups_differ(ws, show):
    records = [row for platform, more in [("甲", 0), ("乙", 4)] for city in ("上海", "北京")
               for row in rows([count + more for count in LOW], city, platform, city=city)]
    run = ws.run({"sources": ws.source(records), **brand()})
    page = show(run)
    assert "各平台的被引用率确有差异：“乙”为 60.0%，“甲”为 20.0%" in page.texts(
        "[data-part=platforms] .difference")[0]
    assert "没有明确差异" in page.texts("[data-part=tag] .difference")[0]
    assert "The platforms differ in Inclusion Rate" in ws.call("show", run.id).stdout
    opening = page.texts(".key-findings li")
    assert opening[0].startswith("40.0%（95% 区间") and "问界M9：400 条回答中有 240 条" in opening[0]
    assert "各平台的被引用率确有差异" in opening[1]


def test_the_workbench_asks_for_a_lift_and_for_two_channels(ws):
    month(ws, LOW, LOW, 1)
    month(ws, RISEN, LOW[::-1], 28, rows([0] * 10, "乙", "b", 28), 投放="是")
    Workbench(ws).walk("lift")
