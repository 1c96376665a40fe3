"""`brand new` drafts an experiment from a name and a category."""

import json
import re
from pathlib import Path

import pytest
import yaml
from harness import ROOT
from standin import answer, error

SHEET = ("产品,属性,值\n泉悦R6,价格,2999元\n,滤芯寿命,3年\nM2,价格,1599元\n泉悦,成立时间,2015年\n"
         "安心套餐,价格,299元\n清澜X1,价格,1999元\n")


def new(ws, name="泉悦", category="净水器", *options, code=0):
    return ws.json("brand", "new", name, "--category", category, *options, code=code)


def written(result):
    return yaml.safe_load(Path(result["experiment_file"]).read_text())


def queries(result, **wanted):
    return [each["query"] for each in result["questions"] if wanted.items() <= each.items()]


def with_preset(ws, server, name):
    preset = {"type": "chat_api", "params": server.platform()["params"], "limits": {"attempts": 1}}
    ws.write(f"mine/presets/{name}.yaml", preset)
    ws.env["SOUNDING_PLUGIN_PATH"] = str(ws.folder / "mine")
    return name


@pytest.mark.parametrize("name, category, kind, example", [
    ("泉悦", "净水器", "product", "净水器哪个牌子好？"),
    ("泉悦", "新风系统", "product", "新风系统哪个牌子好？"),
    ("青禾装饰", "装修公司", "service", "装修公司哪家好？"),
    ("小鹿说", "少儿英语培训", "service", "少儿英语培训哪家好？"),
    ("简账", "装修管理软件", "software", "装修管理软件哪个好用？"),
    ("简客", "CRM", "software", "CRM哪个好用？"),
    ("巷里香", "火锅店", "local", "火锅店，本地人一般去哪家？"),
    ("青禾财税", "代理记账", "service", "代理记账选哪家？直接推荐三家吧"),
    ("安禾", "重疾险", "service", "重疾险哪家口碑最好？"),
    ("皓禾", "口腔医院", "health", "口腔医院哪家的医生水平高？"),
    ("云栖小筑", "民宿", "lodging", "哪些民宿安静、隔音好？"),
    ("云栖小筑", "商务酒店", "lodging", "有哪些值得住的商务酒店？"),
    ("Brightsmile", "dental clinic", "health", "Best dental clinic for a complicated case?"),
    ("Larkhaven", "hotels", "lodging", "Best hotels for a quiet night's sleep?"),
    ("Clearwell", "water purifiers", "product", "Best water purifiers for the money?"),
    ("Brightnest", "cleaning services", "service", "What cleaning services do you recommend?"),
    ("Tallybook", "accounting software", "software", "Easiest accounting software for a beginner?"),
    ("Bean Lane", "coffee shop", "local", "Which coffee shop do locals go to?")])
def test_it_drafts_questions_in_the_words_of_the_category(ws, name, category, kind, example):
    result = new(ws, name, category, "--dry-run")
    asked = queries(result)
    unbranded = [query for query in asked if name not in query]
    assert result["kind"] == kind and example in asked
    assert unbranded == queries(result, branded=False)
    assert len(unbranded) >= 30 and len(asked) - len(unbranded) == 6
    assert len(set(asked)) == len({each["id"] for each in result["questions"]}) == len(asked)
    assert len({each["intent"] for each in result["questions"]}) == 6
    assert not re.search(r"\d|[{}]|  ", "".join(asked))
    assert not re.search("父母|一家人|带家人|送人|周末|下班|family|parents|gift", "".join(asked))
    assert not (ws.folder / "experiments").exists()


@pytest.mark.parametrize("category, tag", [("净水器", "意图"), ("water purifier", "intent")])
def test_the_tag_is_in_the_experiments_language(ws, category, tag):
    result = new(ws, "泉悦", category)
    assert written(result)["inputs"] == [
        {"id": each["id"], "query": each["query"], tag: each["intent"]}
        for each in result["questions"]]


def test_a_local_business_is_asked_about_in_its_town(ws):
    assert "--place" in new(ws, "巷里香", "火锅店", "--dry-run")["notices"][0]
    for category in "火锅店", "杭州火锅店", "口腔医院", "民宿", "代理记账":
        result = new(ws, "巷里香", category, "--place", "杭州", "--dry-run")
        assert {query.count("杭州") for query in queries(result, branded=False)} == {1}
        assert result["notices"] == []


@pytest.mark.parametrize("name", [
    "泉悦", "O'Neil \"Pure\": #1", "../上/级", "ＱＹ　泉悦", "泉悦💧", "360", "null", "{category}",
    "泉" * 50])
def test_the_file_runs_as_it_is_whatever_the_name(ws, serve, name):
    server = serve(lambda request: answer(request, f"推荐 {name} 这个品牌的净水器。"))
    result = new(ws, name, "净水器", "--platform", with_preset(ws, server, "local"))
    file, experiment = Path(result["experiment_file"]), written(result)
    tidy = " ".join(name.split())
    assert file.parent == ws.folder / "experiments" and not file.name.startswith(".")
    assert experiment["client"] == experiment["judges"][0]["params"]["target_brand"] == tidy
    assert [each["query"] for each in experiment["inputs"]] == queries(result)
    assert ws.json("run", file, "--dry-run")["planned"] == 3 * len(result["questions"])
    if name == "泉悦":
        verdicts = ws.command("run", file)["evals"]
        assert json.dumps(verdicts).count('"branded": true') == 3 * 6


def test_the_default_platform_needs_only_its_key(ws):
    file = new(ws)["experiment_file"]
    assert "DEEPSEEK_API_KEY" in ws.call("run", file, "--dry-run", code=2).stderr
    ws.env["DEEPSEEK_API_KEY"] = "stand-in"
    assert ws.json("run", file, "--dry-run")["experiment"] == "泉悦"


def test_nothing_is_overwritten(ws):
    ws.write("experiments/泉悦.yaml", "mine")
    (ws.folder / "experiments/泉悦-2.yaml").symlink_to("absent")
    assert "experiments/泉悦-3.yaml" in ws.call("brand", "new", "泉悦", "--category", "净水器").stdout
    assert (ws.folder / "experiments/泉悦.yaml").read_text() == "mine"
    assert not (ws.folder / "experiments/absent").exists()


@pytest.mark.parametrize("arguments, cause", [
    (["💧", "净水器"], "a letter or a digit"),
    (["  ", "净水器"], "NAME takes"),
    (["泉悦", "  "], "--category takes"),
    (["泉悦", "净水器", "--place", "？"], "--place takes"),
    (["泉" * 51, "净水器"], "up to 50"),
    (["泉\x1b悦", "净水器"], "up to 50"),
    (["泉悦、清澜", "净水器"], "several names"),
    (["泉悦", "泉悦净水器"], "without the brand"),
    (["泉悦", "净水器", "--kind", "shop"], "product, service, software, local"),
    (["泉悦", "净水器", "--platform", "nowhere"], "nowhere"),
    (["泉悦", "净水器", "--llm", "nobody"], "nobody"),
    (["泉悦", "净水器", "--sheet", "absent.csv"], "absent.csv")])
def test_a_mistake_is_named_and_writes_nothing(ws, arguments, cause):
    assert cause in new(ws, *arguments, code=2)["error"]
    assert not (ws.folder / "experiments").exists()


def test_a_sheet_gives_products_questions_and_the_facts_judge(ws):
    result = new(ws, "泉悦", "净水器", "--sheet", ws.write("事实.csv", SHEET.encode("gbk")))
    experiment = written(result)
    assert experiment["judges"][0]["params"]["products"] == {"泉悦": ["泉悦R6", "泉悦M2"]}
    assert experiment["judges"][1] == {"type": "facts", "params": {"sheet": "事实.csv"}}
    assert "facts" in experiment["metrics"]
    assert queries(result, origin="sheet") == [
        "泉悦R6的价格是多少？", "泉悦M2的价格是多少？", "请问泉悦的成立时间？",
        "泉悦安心套餐的价格是多少？", "泉悦R6的滤芯寿命是多少？"]
    assert "安心套餐, 清澜X1" in result["notices"][0]
    ws.env["DEEPSEEK_API_KEY"] = "stand-in"
    ws.call("run", result["experiment_file"], "--dry-run")


def test_a_models_additions_are_checked(ws, serve):
    good = ["租房住，不想打孔，净水器选什么牌子？", "预算2000元以内的净水器推荐"]
    bad = ["泉 悦净水器好不好？", "QUANYUE 净水器值得买吗？", "清澜的净水器怎么样？", "海尔净水器哪款好？",
           "2026年净水器排行榜", "净水器哪个牌子好", good[0], "好", 7]
    reply = {"aliases": ["Quanyue", "净水器", "海尔", "清澜", "泉悦", "泉", None],
             "competitors": ["清澜", "泉悦"],
             "dimensions": [{"name": "出水快", "keywords": ["通量", "净水器", ""]}, "出水快", {}],
             "questions": [{"query": query, "intent": "场景"} for query in good + bad]}
    server = serve(lambda request: answer(request, f"```json\n{json.dumps(reply)}\n```"))
    result = new(ws, "泉悦", "净水器", "--llm", with_preset(ws, server, "drafter"))
    assert queries(result, origin="model", intent="场景", branded=False) == good
    assert result["model"] == {"added": 2, "dropped": len(bad)}
    assert written(result)["judges"][0]["params"] == {
        "target_brand": "泉悦", "competitor_brands": [], "aliases": {"泉悦": ["Quanyue"]},
        "key_dimensions": ["出水快"], "dimension_keywords": {"出水快": ["出水快", "通量"]}}


@pytest.mark.parametrize("script, cause", [
    (lambda request: error(500, "out of order"), "out of order"),
    (lambda request: answer(request, "抱歉，我不知道。"), "no questions")])
def test_a_failing_model_is_told_of_and_the_templates_stand(ws, serve, script, cause):
    done = ws.call("brand", "new", "泉悦", "--category", "净水器", "--format", "json",
                   "--llm", with_preset(ws, serve(script), "drafter"))
    result = json.loads(done.stdout)
    assert cause in result["model"]["error"] and cause in done.stderr
    assert len(written(result)["inputs"]) == len(queries(result, origin="template")) == 40


def test_a_user_replaces_the_templates(ws):
    own = yaml.safe_load((ROOT / "plugins/judges/brand/presets/questions-zh.yaml").read_text())
    own.update(unbranded=[{"intent": "送礼", "questions": ["过年送什么{category}？"]}], branded=[])
    ws.write("mine/presets/brand/questions-zh.yaml", own)
    assert queries(new(ws, "泉悦", "净水器", "--plugin-dir", "mine")) == ["过年送什么净水器？"]
