"""The keyword judge on recorded answers, with names as users type them."""

import json

import pytest
from harness import shared_data
from accuracy_kit import accuracy


def run_on(ws, path, **params):
    return ws.run({"sources": [{"type": "file", "params": {"path": str(path)}}],
                   "judges": [{"type": "brand", "params": params}], "metrics": ["brand"],
                   "reporters": []})


def answers_of(ws, trade):
    with shared_data("answers/trades-zh.jsonl").open(encoding="utf-8") as lines:
        return ws.write(f"{trade}.jsonl",
                        "".join(line for line in lines if json.loads(line)["trade"] == trade))


def figures(run):
    return run["metrics"]["brand"]["total"]


@pytest.mark.parametrize("name, params, expected", [
    ("legal_suffix", {"target_brand": "Blue Fern Roofing LLC"}, [True, True, True, False]),
    ("legal_suffix", {"target_brand": "杭州青禾装饰工程有限公司"}, [False, False, False, True]),
    ("same_short_name", {"target_brand": "上海青拓", "aliases": {"上海青拓": ["青拓"]}},
     [False, True]),
    ("lookalike_domain", {"target_brand": "Tarpon", "aliases": {"Tarpon": ["tarpon.io"]}},
     [False, True])])
def test_the_small_cases(ws, name, params, expected):
    run = run_on(ws, shared_data(f"cases/{name}.jsonl"), **params)
    assert [verdict["result"]["mentioned"] for verdict in run["evals"]] == expected


@pytest.mark.parametrize("params, rate", [
    ({"target_brand": "小鹏P7"}, 0),
    ({"target_brand": "小鹏", "aliases": {"小鹏": ["G9"]}}, 0.45),
    ({"target_brand": "理想", "competitor_brands": ["理想L6", "理想L9"]}, 0.65)])
def test_models_in_the_car_answers(ws, params, rate):
    run = run_on(ws, shared_data("answers/deepseek-cars-zh.jsonl"), **params)
    assert figures(run)["inclusion_rate"] == rate


def test_a_trade_name_is_found_and_a_common_word_is_not(ws):
    path = answers_of(ws, "furniture")
    assert figures(run_on(ws, path, target_brand="欧派家居"))["inclusion_rate"] == 1
    assert figures(run_on(ws, path, target_brand="现代"))["inclusion_rate"] == 0


def test_the_whole_field_is_less_flattering(ws):
    labels = json.loads(shared_data("answers/trades-zh.labels.json").read_text(encoding="utf-8"))
    total = figures(run_on(ws, answers_of(ws, "herbal-tea"), target_brand="茶里",
                           competitor_brands=list(labels["brands"]["herbal-tea"])))
    assert (total["top3_rate"], total["field_top3_rate"]) == pytest.approx((15 / 24, 1 / 24))


def test_the_judge_is_as_right_as_its_targets_ask():
    _, rows = accuracy("names", "--data", shared_data(""))
    least = {"Short names": (99, 99), "Formal names": (99, 97), "Untracked": (90, 85),
             "Car models": (99, 95)}
    measured = [(title, target) for title in rows for start, target in least.items()
                if title.startswith(start)]
    assert len(measured) == 7
    for title, (precision, recall) in measured:
        found = [float(cell.rstrip("%")) for cell in rows[title][-2:]]
        assert found[0] >= precision and found[1] >= recall, title
