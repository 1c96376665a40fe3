"""How a judge's labels depend on each other, and corrections that would contradict themselves."""

import json

import pytest
from brand_model import TEXTS, judged_by, referee
from demand_model import analysis, confirmed_brief, note, respond, results
from harness import answers


def review(ws, run, quote, *labels, code=0):
    return ws.call("review", run.id, run["outputs"][0]["output_id"], "--decision",
                   "needs_correction", "--reason", "看原文", "--quote", quote,
                   *(f"--label={label}" for label in labels), code=code)


@pytest.fixture
def run(ws, serve):
    experiment = {"sources": ws.source(answers(TEXTS[0])), **judged_by(serve(referee))}
    experiment["judges"][0]["params"]["key_dimensions"] = ["空间"]
    return ws.run(experiment)


def test_the_brand_judge_says_which_labels_depend_on_the_mention(ws, run):
    labels = ws.json("review", run.id, run["outputs"][0]["output_id"])["labels"]["properties"]
    assert {name: rule.get("x-only-if") for name, rule in labels.items()} == {
        "mentioned": None, "brands": None,
        "dimensions": {"mentioned": [True]}, "stance": {"mentioned": [True]}}
    assert labels["mentioned"]["x-same-as-item"] == {"brands": "理想L9"}


@pytest.mark.parametrize("absent", ["mentioned=false", "brands=[]"])
def test_nothing_is_said_of_a_target_that_is_not_named(ws, run, absent):
    for label, said in ("stance=named", "no stance"), ("dimensions=[空间]", "no dimensions"):
        assert said in review(ws, run, "理想L9", absent, label, code=2).stderr
    review(ws, run, "理想L9", absent)
    result = run["evals"][0]["corrected_result"]
    assert (result["mentioned"], result["rank"], result["dimensions"]) == (False, None, [])
    assert "理想L9" not in json.dumps(result, ensure_ascii=False)


def test_a_lead_follows_from_the_labels_and_is_not_one_of_them(ws, serve):
    run = ws.run({"sources": ws.source([note("我家在杭州，准备装修，预算25万")]),
                  **analysis(serve(respond), brief=confirmed_brief(ws))})
    assert results(run)["n"]["suggestion"] == "follow_up"
    refused = review(ws, run, "准备装修", "demand=discussion", "suggestion=follow_up", code=2)
    assert "'suggestion'" in refused.stderr
    review(ws, run, "准备装修", "demand=discussion")
    assert (results(run)["n"]["match"], results(run)["n"]["suggestion"]) == ("unmatched", "skip")
