"""Each judge's verdict.schema.json, held against its real verdicts, also corrected ones."""

import json
import re

import jsonschema
import pytest
from demand_model import analysis, comment, confirmed_brief, note, responder, samples
from facts_kit import SHEET
from harness import ROOT, answers
from standin import answer

STYLES = {"primary", "secondary", "tertiary", "doubt", "warning", "plain"}


class Schema:
    def __init__(self, judge):
        self.root = json.loads((ROOT / f"plugins/judges/{judge}/verdict.schema.json").read_text())

    def resolved(self, rule):
        return self.root["definitions"][rule["$ref"].split("/")[-1]] if "$ref" in rule else rule

    def members_of(self, rule):
        """The rules of an object's members, or of those of a list's items. `*` is any other."""
        rule = self.resolved(rule.get("items", rule))
        others = {"*": rule["additionalProperties"]} if "additionalProperties" in rule else {}
        return {name: self.resolved(inner)
                for name, inner in {**rule.get("properties", {}), **others}.items()}

    def described(self, rule, path=""):
        for name, inner in self.members_of(rule).items():
            if inner.get("description"):
                yield f"{path}/{name}"
            yield from self.described(inner, f"{path}/{name}")

    def present(self, value, rule, path=""):
        members = self.members_of(rule)
        for item in value if isinstance(value, list) else [value]:
            for key, inner in item.items() if isinstance(item, dict) else ():
                name = "*" if key not in members and "*" in members else key
                yield f"{path}/{name}"
                yield from self.present(inner, members.get(name, {}), f"{path}/{name}")

    def check(self, verdicts):
        """They are valid, and between them have just the members that are described."""
        for verdict in verdicts:
            jsonschema.Draft7Validator(self.root).validate(verdict)
        present = {path for verdict in verdicts for path in self.present(verdict, self.root)}
        assert present == set(self.described(self.root))


def correct(ws, run, place, quote, *labels, background=""):
    output_id = run["outputs"][place]["output_id"]
    ws.call("review", run.id, output_id, "--decision", "needs_correction", "--reason", "看原文",
            "--quote", quote, *(["--background", background] if background else []),
            *(f"--label={label}" for label in labels))
    [row] = [row for row in run["evals"] if row["output_id"] == output_id]
    return row["corrected_result"]


def verdicts_of(run):
    return [row["result"] for row in run["evals"]]


def judged(ws, records, judge, params, **more):
    return ws.run({"sources": ws.source(records), "judges": [{"type": judge, "params": params}],
                   "reporters": [], **more})


def test_the_brand_judge_by_keywords_and_by_a_model(ws, serve):
    params = {"target_brand": "理想L9", "key_dimensions": ["续航", "空间"], "opinions": True,
              "competitor_brands": ["理想", "尚品宅配", "问界M9"]}
    texts = ["理想L9空间大，是理想选择。特斯拉续航长。", "没有找到关于问界M9的信息。也可以看看尚品。", "那台奶爸车续航长。"]
    run = judged(ws, answers(*texts), "brand", params)
    verdicts = verdicts_of(run) + [correct(ws, run, 0, "理想L9", "mentioned=false"),
                                   correct(ws, run, 2, "奶爸车", "mentioned=true", "dimensions=[续航]")]
    verdicts += verdicts_of(judged(ws, answers(*texts), "brand", {"target_brand": "尚品宅配"}))

    def script(request):
        brands = [{"name": "理想L9", "spellings": ["理想L9"], "stance": "named", "quote": "理想L9"},
                  {"name": "特斯拉", "spellings": ["特斯拉"], "stance": "named", "quote": "很快"}]
        claims = [{"name": "空间", "quote": "空间大"}, {"name": "续航", "quote": "跑得远"}]
        return answer(request, json.dumps({"brands": brands, "dimensions": claims}))

    run = judged(ws, answers(*texts), "brand", {**params, "llm": "referee"},
                 models=[serve(script).platform("referee")])
    verdicts += verdicts_of(run) + [
        correct(ws, run, 0, "理想L9", "brands=[]"),
        correct(ws, run, 1, "尚品", "brands=[尚品宅配]"),
        correct(ws, run, 2, "奶爸车续航长", "mentioned=true", "dimensions=[续航]", "stance=recommended")]
    Schema("brand").check(verdicts)


def test_the_demand_judge_with_and_without_a_brief(ws, serve):
    def spoil(reply):
        reply["sources"][-1].update(role="owner", relevance={"label": "relevant", "quote": "杜撰"})

    records = [note("完工实拍"), comment("啥价位"), comment("我家在杭州，准备装修，预算25万", "need"),
               comment(" ", "picture"), comment("多少钱", "reply", "need"), *samples()]
    experiment = {"sources": ws.source(records), "reporters": []}
    server = serve(responder(spoil))
    verdicts = verdicts_of(ws.run({**experiment, **analysis(server)}))
    run = ws.run({**experiment, **analysis(server, brief=confirmed_brief(ws))})
    verdicts += verdicts_of(run) + [
        correct(ws, run, 1, "啥价位", "consultation=yes", background="完工"),
        correct(ws, run, 2, "准备装修", "demand=discussion", "region=outside", "conditions=unmet")]
    Schema("demand").check(verdicts)


def test_the_rule_judge_with_and_without_rules(ws):
    rules = {"contains": ["续航"], "contains_any": ["公里"], "excludes": ["不知道"], "pattern": r"\d+"}
    records = answers("续航710公里", "不知道") + [
        {**answers("不知道")[0], "expected": expected} for expected in ("巴黎", 4, True, [4, "四"])]
    run = judged(ws, records, "rule", rules)
    verdicts = verdicts_of(run) + [correct(ws, run, 0, "710", "label=incorrect"),
                                   correct(ws, run, 1, "不知道", "label=correct")]
    verdicts += verdicts_of(judged(ws, records, "rule", {}))
    assert {verdict["label"] for verdict in verdicts} == {"correct", "incorrect", "unchecked"}
    Schema("rule").check(verdicts)


def test_the_facts_judge_with_and_without_a_model(ws, serve):
    records = answers("远岚V7售价39万，续航710公里。", "泉悦R6售价3299元。")
    params = {"sheet": ws.write("facts.csv", SHEET)}
    run = judged(ws, records, "facts", params)
    verdicts = verdicts_of(run) + [correct(ws, run, 0, "39万", "dismissed=[39万]")]
    reply = json.dumps({"claims": [{"fact": 1, "quote": "停产", "stated": "停产", "means": "other"}]})
    models = [serve(lambda request: answer(request, reply)).platform("referee")]
    verdicts += verdicts_of(judged(ws, records, "facts", {**params, "llm": "referee"},
                                   models=models))
    Schema("facts").check(verdicts)


@pytest.mark.parametrize("judge", ["brand", "demand", "facts", "rule"])
def test_a_schema_is_open_and_its_marks_name_its_members(judge):
    schema = Schema(judge)
    jsonschema.Draft7Validator.check_schema(schema.root)
    assert '"additionalProperties": false' not in json.dumps(schema.root)
    for mark in schema.root["marks"]:
        listed = schema.root["properties"][mark["in"]]
        assert listed["type"] == "array" and mark["style"] in STYLES
        members = schema.members_of(listed) or {"name": listed["items"]}  # A string is its name.
        in_chip = re.findall(r"\{(\w+)\}", " ".join(mark.get("chip", {}).values()))
        assert {*mark.get("where", {}), *in_chip} <= set(members)
        for name, words in mark.get("choices", {}).items():
            assert set(words) == set(members[name]["enum"]) - {None}
