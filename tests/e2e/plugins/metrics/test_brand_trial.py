"""`brand trial` asks on a small scale, and `brand advice` says what follows from the answers."""

import collections
import math
import random
import statistics

import pytest
from harness import answers, questions
from standin import answer, error

WITH_TARGET = "推荐以下品牌：\n1. **泉悦**：出水快\n2. **清澜**：滤芯便宜\n3. **北汐**：安静"
WITHOUT_TARGET = "推荐以下品牌：\n1. **清澜**：滤芯便宜\n2. **北汐**：安静"
NO_BRAND = "先看水质，再看预算。"
JUDGES = [{"type": "brand", "params": {"target_brand": "泉悦"}}]


@pytest.fixture
def assistant(serve):
    """Questions 1 to 4 name the target every other time, and 5 to 8 never do."""
    asked = collections.Counter()

    def script(request):
        number = int(request.question.split()[-1])
        asked[number] += 1
        if number == 10 or (number == 11 and asked[number] == 2):
            return error(400, "out of order")
        if number > 8:
            return answer(request, NO_BRAND)
        return answer(request, WITH_TARGET if number <= 4 and asked[number] % 2 else WITHOUT_TARGET)

    return serve(script)


def experiment(ws, server, count=11, **platform):
    first = {**server.platform("first", {"concurrency": 1, "attempts": 1}), **platform}
    return ws.write("weekly.yaml", {
        "id": "weekly", "client": "泉悦", "repeat_count": 3, "judges": JUDGES, "metrics": ["brand"],
        "platforms": [first, {**server.platform("second"), "repeat_count": 1}],
        "inputs": questions(count) + ["泉悦怎么样？ 1"]})


def test_the_cost_is_shown_and_nothing_is_sent(ws, assistant):
    file = experiment(ws, assistant, price={"input": 2, "output": 1000})
    estimate = ws.json("brand", "trial", file)["estimate"]
    assert (estimate["questions"], estimate["planned"]) == (11, 22)
    assert estimate["estimated_cost_rmb"] == pytest.approx(22, abs=0.01)
    assert "about 22.00 CNY" in ws.call("brand", "trial", file).stdout
    assert "cost is unknown" in ws.call("brand", "trial", file, "--platform", "second").stdout
    assert ws.json("brand", "trial", file, "--limit", 4)["estimate"]["planned"] == 8
    assert "first, second" in ws.json("brand", "trial", file, "--platform", "x", code=2)["error"]
    assert assistant.requests == [] and not (ws.folder / "runs").exists()


@pytest.mark.parametrize("budget, warning", [
    (0.5, "budget of 0.5 CNY will probably stop it"), (9, "budget of 9 CNY may stop it"), (99, "")])
def test_the_preview_tells_of_a_budget_that_would_stop_the_trial(ws, assistant, budget, warning):
    platform = {**assistant.platform(max_output_tokens=4000), "price": {"input": 0, "output": 1000}}
    file = ws.write("capped.yaml", {"platforms": [platform], "judges": JUDGES, "budget": budget,
                                    "inputs": questions(2)})
    said = ws.call("brand", "trial", file).stdout
    assert warning in said and ("budget" in said) == bool(warning)


def test_a_trial_proposes_rivals_drops_and_a_size(ws, assistant):
    file = experiment(ws, assistant, price={"input": 0, "output": 1000})
    advice = ws.json("brand", "trial", file, "--send", code=3)
    assert [(each["name"], each["answers"], each["proposed"]) for each in advice["rivals"]] == [
        ("清澜", 16, True), ("北汐", 16, True)]
    assert [each["id"] for each in advice["brandless"]] == ["q9"]
    assert [each["id"] for each in advice["unknown"]] == ["q10", "q11"]
    # Half of the eight questions have a variance of 1/2, and an answer costs 0.02.
    needed = math.ceil((2 * 0.25 + 0.05 * 0.95) * (2.801585 / 0.05) ** 2)
    assert advice["size"] == {"answers": needed, "per_question": 4, "questions": 430,
                              "cost_rmb": pytest.approx(430 * 4 * 0.02)}
    said = ws.call("brand", "advice", "latest", "--lang", "zh").stdout
    assert '["清澜","北汐"]' in said and "573 个" in said


def test_a_trial_is_no_point_of_the_trend(ws, assistant):
    file = experiment(ws, assistant, count=8)
    advice = ws.json("brand", "trial", file, "--send")
    assert advice["experiment"] == "weekly-trial" and advice["size"]["cost_rmb"] is None
    ws.command("run", file)
    ws.call("show", "previous", code=2)
    assert len(ws.json("runs", "--client", "泉悦")) == 2


def test_a_question_that_the_budget_cut_short_is_unknown(ws, serve):
    server = serve(lambda request: answer(request, NO_BRAND))
    platform = {**server.platform(limits={"concurrency": 1}, max_output_tokens=20),
                "price": {"input": 0, "output": 50_000}}
    file = ws.write("cut.yaml", {"platforms": [platform], "judges": JUDGES, "budget": 3.5,
                                 "inputs": questions(4)})
    advice = ws.json("brand", "trial", file, "--send", code=3)
    counts = collections.Counter(request.question for request in server.requests)
    assert 1 in counts.values() and advice["size"] is None
    assert {each["query"] for each in advice["brandless"]} == {
        query for query, count in counts.items() if count == 2}


def test_a_trial_with_no_answer_advises_nothing(ws, serve):
    file = experiment(ws, serve(lambda request: error(400)), count=3)
    advice = ws.json("brand", "trial", file, "--send", code=3)
    assert advice["failed"] and advice["brandless"] == [] and advice["size"] is None


@pytest.mark.parametrize("rates", [(0.05, 0.3, 0.6, 0.9), (0.0,)])
def test_the_advised_size_finds_five_points_four_times_in_five(ws, rates):
    draw = random.Random(1).random
    records = [record for number in range(400) for record in answers(
        *(WITH_TARGET if draw() < rates[number % len(rates)] else WITHOUT_TARGET for _ in "ab"),
        query=f"问题 {number}")]
    ws.run({"sources": ws.source(records), "judges": JUDGES})
    size = ws.json("brand", "advice", "latest")["size"]
    assert size["cost_rmb"] is None

    def is_found():
        changes = [sum((draw() < rate + 0.05) - (draw() < rate) for _ in range(3))
                   for rate in (rates * 400)[:size["questions"]]]
        return statistics.fmean(changes) > 1.96 * statistics.pstdev(changes) / len(changes) ** 0.5

    assert 0.72 < statistics.fmean(is_found() for _ in range(400)) < 0.95
