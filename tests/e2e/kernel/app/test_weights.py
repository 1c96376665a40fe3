"""Questions that carry a weight, such as search volume. All answers are synthetic."""

import json
import shutil
import sqlite3
from contextlib import closing

import openpyxl
import pytest
from harness import brand
from series_kit import is_one_line, points, rows
from workbench_client import Workbench

# The target is named in the answers to the first two questions, which have 14/20 of the weight.
WEIGHTS = [12000, 2000, 1000, 1000, 1000, 1000, 1000, 1000]


def dataset(weights, key="weight"):
    return [{"id": f"q{n}", "query": f"问题{n}", key: weight} for n, weight in enumerate(weights)]


def experiment(ws, questions, records=None, **more):
    settings = {"id": "weekly", **brand("青叶", ["茗山"]), "reporters": [], **more,
                "sources": ws.source(records or rows(1, 2, questions=8))}
    if questions:
        name = questions if isinstance(questions, str) else ws.write("questions.json", questions)
        settings["dataset"] = name
    return settings


def measure(ws, questions, records=None, **more):
    return ws.run(experiment(ws, questions, records, **more))


def rate(run):
    return run["metrics"]["brand"]["total"]["inclusion_rate"]


def notices(run):
    return " ".join(each["en"] for each in run["metrics"]["brand"]["notices"])


def test_figures_are_weighted_and_counts_are_not(ws, show):
    questions = [{**each, "city": "甲" if n % 2 else "乙"} for n, each in enumerate(dataset(WEIGHTS))]
    plain = measure(ws, None)["metrics"]["brand"]
    run = measure(ws, questions, reporters=["html"])
    metric = run["metrics"]["brand"]
    assert metric["is_weighted"] and "is_weighted" not in plain
    assert (plain["total"]["inclusion_rate"], rate(run)) == (0.25, pytest.approx(0.7))
    assert (metric["total"]["responses"], metric["total"]["questions"]) == (8, 8)
    assert metric["by_question"] == plain["by_question"]
    assert {city: group["inclusion_rate"] for city, group in metric["by_tag"]["city"].items()} == (
        pytest.approx({"乙": 0.8, "甲": 0.4}))
    assert list(metric["by_tag"]) == ["city"] and run["outputs"][0]["tags"] == {"city": "乙"}
    (low, high), (plain_low, plain_high) = (
        each["total"]["intervals"]["inclusion_rate"] for each in (metric, plain))
    assert low < 0.7 < high and high - low > plain_high - plain_low
    assert "as much as about 3 of equal weight" in notices(run)
    assert "“" not in notices(run)  # Each report has its own tables, and its own titles for them.
    page = show(run)
    assert "70.0%（加权）的回答提到了青叶" in "".join(page.texts(".gist"))
    everything = "".join(page.texts("body"))
    assert "本表未加权" in everything
    finding = page.texts(".key-findings li")[0]
    assert "70.0%（加权" in finding and finding.endswith("条提到它，2 条提到青叶。")
    assert "%" not in finding.partition("提到了青叶")[2]


def test_asked_questions_are_weighted_and_give_no_tag(ws, serve):
    run = ws.run({"inputs": dataset([3, 1]), "platforms": [serve().platform()], "reporters": [],
                  **brand()})
    assert run["metrics"]["brand"]["is_weighted"]
    assert [each["tags"] for each in run["outputs"]] == [{}, {}]
    assert [each["weight"] for each in run["inputs"]] == [3, 1]


def test_equal_weights_give_the_unweighted_results(ws):
    assert measure(ws, dataset([7.5] * 8))["metrics"] == measure(ws, None)["metrics"]


def test_weights_as_people_save_them(ws):
    written = ["1.2万", "２０００", "1,000", "1k", "0.1w", " 1000 ", "1E3", "1000.00"]
    lines = ["问题,搜索量"] + [f'问题{n},"{text}"' for n, text in enumerate(written)]
    assert rate(measure(ws, ws.write("q.csv", "\n".join(lines)))) == pytest.approx(0.7)
    book = openpyxl.Workbook()
    book.active.append(["问题", "权重"])
    for number, weight in enumerate(WEIGHTS):
        book.active.append([f"问题{number}", weight])
        book.active.cell(number + 2, 2).number_format = "#,##0"
    book.save(ws.folder / "q.xlsx")
    assert rate(measure(ws, "q.xlsx")) == pytest.approx(0.7)


@pytest.mark.parametrize("row, words", [
    ("问题1,", "the question '问题1' has no '权重', although others have"),
    ("问题1,-3", "has '-3' as its '权重', which cannot be negative"),
    ("问题1,<10", "has '<10' as its '权重', which is not a number"),
    ("问题1,1e99", "between 1e-15 and 1e15"),
    ("问题0,6", "q.csv:2, with another '权重'")])
def test_a_weight_that_cannot_be_used_is_refused_at_its_row(ws, row, words):
    said = ws.refusal(experiment(ws, ws.write("q.csv", f"问题,权重\n问题0,5\n{row}\n")))
    assert "q.csv:3" in said and words in said


def test_a_dot_that_may_mean_thousands_is_refused_under_any_header_of_search_volume(ws):
    questions = ws.write("q.csv", "问题;月搜索量（次）\n问题0;800\n问题1;12.000\n")
    assert "q.csv:3: '12.000'" in ws.refusal(experiment(ws, questions))


def test_a_weight_of_0_counts_for_nothing_but_keeps_its_own_figures(ws):
    assert "every question has 0" in ws.refusal(experiment(ws, dataset([0, 0])))
    run = measure(ws, dataset([0, 1, 1, 1, 1, 0, 0, 0]))
    assert rate(run) == 0.25
    assert run["metrics"]["brand"]["by_question"]["问题0？"]["inclusion_rate"] == 1


def test_a_weight_in_words_is_a_tag(ws):
    levels = dataset(["high", "low"] * 4)
    run = measure(ws, levels)
    assert rate(run) == 0.25
    assert list(run["metrics"]["brand"]["by_tag"]["weight"]) == ["high", "low"]
    run = measure(ws, [{**each, "搜索量": weight} for each, weight in zip(levels, WEIGHTS)])
    assert rate(run) == pytest.approx(0.7) and list(run["metrics"]["brand"]["by_tag"]) == ["weight"]
    assert "makes no groups" in measure(ws, dataset(WEIGHTS), group_by=["weight"]).stderr


def test_imported_answers_with_no_weight_are_not_left_out(ws):
    run = measure(ws, dataset(WEIGHTS[:7]))
    assert rate(run) == 0.25 and "is_weighted" not in run["metrics"]["brand"]
    assert "1 question(s) have answers but no weight, such as “问题7？”" in notices(run)
    assert "is only a tag" in measure(ws, None, rows(1, 2, 搜索量="1.2万")).stderr


def test_other_weights_are_no_move(ws):
    def week(day, weights):
        return measure(ws, weights and dataset(weights), rows(day, 2, questions=8),
                       reporters=["html"])

    first, second = week(1, None), week(8, WEIGHTS)
    third = week(15, WEIGHTS[::-1])
    assert [rate(run) for run in (first, second, third)] == pytest.approx([0.25, 0.7, 0.1])
    for before, after in ((first, second), (second, third)):
        result = ws.json("compare", before.id, after.id)["brand"]
        change = result["total"]["inclusion_rate"]
        assert (change["before"], change["difference"]) == pytest.approx((rate(after), 0))
        assert result["is_weighted"] and "second side's weights" in " ".join(result["summary"])
    assert len({point["series"] for point in points(third)}) == 3
    assert [point["step"]["changes"]["inclusion_rate"]["difference"]
            for point in points(third)[1:]] == [0, 0]
    scaled = week(22, [weight * 3 for weight in WEIGHTS[::-1]])
    assert points(scaled)[-1]["series"] == points(scaled)[-2]["series"]
    assert "compared unweighted" in ws.call("compare", scaled.id, week(29, None).id).stdout


def test_a_new_question_does_not_break_the_line(ws):
    measure(ws, dataset(WEIGHTS), rows(1, 2, questions=8))
    assert is_one_line(measure(ws, dataset([*WEIGHTS, 50000]), rows(8, 2, questions=9),
                               reporters=["html"]))


def test_a_lift_and_two_channels_are_weighted(ws):
    questions = [{**each, "投放": "是" if n < 4 else "否"} for n, each in enumerate(dataset(WEIGHTS))]
    before = measure(ws, questions, rows(1, 0, questions=8))
    after = measure(ws, questions, rows(8, 1, questions=8)
                    + rows(8, 2, questions=8, platforms=["api"]))
    lift = ws.json("compare", before.id, after.id, "--treated", "投放=是")["brand"]["lift"]
    assert lift["inclusion_rate"]["difference"] == pytest.approx(12 / 16)
    assert lift["inclusion_rate"]["verdict"] == "no_clear_change"
    gap = ws.json("compare", after.id, "--platforms", "app,api")["brand"]["total"]["inclusion_rate"]
    assert (gap["before"], gap["after"]) == pytest.approx((0.6, 0.7))


def test_a_run_keeps_its_weights_and_a_rejudging_takes_those_of_its_config(ws):
    first = measure(ws, None)
    config = ws.write("again.yaml", experiment(ws, dataset(WEIGHTS)))
    weighted = ws.command("rejudge", first.id, "--config", config)
    assert rate(weighted) == pytest.approx(0.7)
    assert rate(ws.command("rejudge", weighted.id, "--config", first.id)) == pytest.approx(0.7)
    shutil.rmtree(ws.folder / ".sounding")
    ws.call("db", "rebuild")
    assert (rate(first), rate(weighted)) == (0.25, pytest.approx(0.7))
    ws.write("questions.json", dataset([-1, 1]))
    assert "negative" in ws.call("rejudge", first.id, "--config", config, code=2).stderr


def test_a_stored_run_whose_weight_was_a_tag_stays_unweighted(ws):
    ws.env.pop("SOUNDING_DATABASE_URL", None)
    run = measure(ws, dataset(WEIGHTS, "old"))
    with closing(sqlite3.connect(ws.folder / ".sounding/ledger.db")) as ledger, ledger:
        ledger.execute("UPDATE documents SET json = ? WHERE name = 'questions'",
                       [json.dumps(dataset(WEIGHTS))])
    shutil.rmtree(run.folder)
    assert rate(ws.command("resume", run.id)) == 0.25
    assert rate(ws.command("rejudge", run.id, "--config", run.id)) == 0.25


def test_editing_in_the_page_keeps_the_weights(ws, serve):
    inputs = [{**each, "city": "杭州"} for each in dataset(["1.2万", 300, 40], "搜索量")]
    own = ws.write("mine/own.yaml", {"platforms": [serve().platform("stand-in")]})
    bench = Workbench(ws, "--config", own)
    [entry] = [each["entry"] for each in bench.get("platforms") if each["name"] == "stand-in"]
    ws.write("experiments/加权.yaml",
             {"id": "加权", "inputs": inputs, "platforms": [entry], **brand()})
    bench.walk("weights", {})
    saved = bench.get("experiments/load", file="experiments/加权.yaml")["document"]["inputs"]
    assert [(each["query"], each["搜索量"], each.get("city")) for each in saved] == [
        ("问题0", "1.2万", "杭州"), ("问题1改过", 300, "杭州"), ("问题2", 45, "杭州"), ("新问题", "1,000", None)]
    assert [each["id"] for each in saved[:3]] == [each["id"] for each in inputs]
    bench.stop()
