"""Reports follow from what metrics say of themselves. All answers are synthetic."""

import json
import random
import re
import shutil
import zipfile

import pytest
from brand_model import judged_by
from building import NATIVE, compile_library
from harness import BUILD, Workspace, brand
from standin import answer
from webhook_kit import Hook

NEW_NAMES = {"brand": "xqxqx", "citations": "zqzqzqzqz"}
TRACKED = ["青叶", "甲茶", "乙茶", "丙茶"]
NAMED = [*TRACKED, "青叶一号", "碧潭", "山岚", "山岚茶业", "云间"]
QUESTIONS = ["喝什么茶？", "送礼选什么？", "哪家的茶好？", "青叶怎么样？", "青叶值得买吗？"]
PAGES = ["https://qingye.example/a", "https://news.example/1", "https://news.example/2",
         "https://www.news.example/2?utm_source=x", "https://blog.example/1"]
JUDGE = brand("青叶", TRACKED[1:], key_dimensions=["香气", "价格"], products={"甲茶": ["碧潭"]},
              known_brands={"山岚": [], "山岚茶业": [], "云间": []},
              domains={"青叶": ["qingye.example"]})["judges"]
WATCHING = {"watch_urls": [PAGES[1], "https://never.example/1"]}

# What the stand-in model may call each spelling. It takes "Peak" for two brands.
SPELLINGS = {"青叶": ["青叶"], "甲茶": ["甲茶"], "Twinings": ["Twinings"],
             "Peak": ["Peak Tea", "Twinings"],
             **dict.fromkeys(["Lipton", "LIPTON", "立顿"], ["Lipton", "立顿"])}
STANCES = {"首选": "recommended", "还有": "named", "不建议买": "warned_against"}


def random_answers(rng, sentence, names, unknown_citations=True):
    def source():
        if rng.random() < 0.1:
            return {"title": "横评", "publisher": "某某周刊"}
        return {"url": rng.choice(PAGES), "cited": rng.random() < 0.6}

    return [{"query": rng.choice(QUESTIONS), "platform": rng.choice(["north", "south", "west"]),
             "final_answer": "".join(map(sentence, rng.choices(names, k=rng.randint(0, 5)))) + "完",
             "sources": [source() for _ in range(rng.randint(0, 3))],
             "citations_known": rng.random() < 0.8 or not unknown_citations,
             "city": rng.choice(["上海", "北京"])} for _ in range(120)]


def tea_answers(seed, **options):
    rng = random.Random(seed)
    endings = ["的香气很好。", "的价格不高。", "也可以。"]
    return random_answers(rng, lambda name: name + rng.choice(endings), NAMED, **options)


def embedded(run):
    page = (run.folder / "report.html").read_text()
    return re.search(r'<script type="application/json" id="data">(.*?)</script>', page)[1]


def install_renamed(ws):
    """Gives the workspace a Sounding that has the two metrics only under their new names."""
    bundled, own = (root / "lib/sounding/plugins" for root in (BUILD, ws.folder / "install"))
    for old, new in NEW_NAMES.items():
        compile_library(NATIVE / "renamed.c", own / f"metric_{new}.so", f'-DNAME="{new}"',
                        f'-DORIGINAL="{bundled}/metric_{old}.so"')
    for file in bundled.iterdir():
        if file.stem.removeprefix("metric_") not in NEW_NAMES:
            (own / file.name).symlink_to(file)
    (ws.folder / "install/bin").mkdir()
    ws.program = shutil.copy(ws.program, ws.folder / "install/bin")


def reports_of(ws, serve, language, names):
    """Every part of every report, as text with the bundled names."""
    hook = Hook(ws, serve)
    metrics = [names["brand"], {"type": names["citations"], "params": WATCHING}]
    run = ws.run({"id": "tea", "language": language, "sources": ws.source(tea_answers(1)),
                  "judges": JUDGE, "metrics": metrics,
                  "reporters": ["xlsx", "csv", "html", hook.reporter]})
    parts = {file.name: file.read_text() for file in run.folder.glob("*.csv")}
    with zipfile.ZipFile(run.folder / "report.xlsx") as book:
        parts |= {name: book.read(name).decode() for name in book.namelist()
                  if name.startswith("xl/")}
    parts["message"] = json.dumps(hook.bodies())
    parts["page"] = re.sub(r'"series":"\w+"', "", embedded(run))  # A digest of the name.

    def as_bundled(text):
        for old, new in names.items():
            text = text.replace(new, old)
        return text.replace(run.id, "RUN")

    return {as_bundled(name): as_bundled(text) for name, text in parts.items()}


@pytest.fixture
def other_ws(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("other"))
    yield workspace
    workspace.close()


@pytest.mark.parametrize("language", ["zh", "en"])
def test_a_metric_gets_the_same_reports_under_another_name(ws, other_ws, serve, language):
    ws.use_virtual_clock()
    other_ws.use_virtual_clock()
    install_renamed(other_ws)
    originals = reports_of(ws, serve, language, {name: name for name in NEW_NAMES})
    copies = reports_of(other_ws, serve, language, NEW_NAMES)

    assert {"table-brand-products.csv", "table-citations-gaps.csv",
            "xl/charts/chart3.xml"} <= originals.keys() == copies.keys()
    assert "Share of Model" in originals["xl/sharedStrings.xml"]
    assert "citation_rate" in originals["message"]
    assert [name for name in originals if originals[name] != copies[name]] == []


class Evidence:
    """Selects one metric's answers as the page does, and compares them with what it shows."""

    def __init__(self, page, metric):
        self.metric = metric
        facets = page["run"]["facets"]
        self.answers = [{**each, "verdict": verdict,
                         "facets": {facets[number] for number in each["counted"][metric["id"]]}}
                        for each, verdict in page["answers"] if metric["id"] in each["counted"]]

    def select(self, among, **members):
        """`among` has sets of facets, and an answer needs one of each."""
        return [each for each in self.answers if all(each["facets"] & one for one in among)
                and all({**each["tags"], **each}[name] == members[name] for name in members)]

    def groups(self):
        """Each with the facets and the members that its answers have."""
        metric = self.metric
        wholes = [({**metric["total"], "by_platform": metric["by_platform"]}, [], {})]
        wholes += [(group, [{"#type " + group["name"]}], {})
                   for group in metric["by_question_type"]]
        wholes += [(group, [], {"query": group["name"]}) for group in metric["by_question"]]
        wholes += [(group, [], {tag["name"]: group["name"]})
                   for tag in metric["by_tag"] for group in tag["groups"]]
        for group, among, members in wholes:
            yield group, among, members
            for platform in group.get("by_platform", []):
                yield platform, among, {**members, "platform": platform["name"]}

    def check_figures(self):
        for group, among, members in self.groups():
            tallied = self.select([*among, {"#tallied"}], **members)
            assert len(tallied) == group["responses"], (among, members)
            for figure in self.metric["figures"]:
                name = figure["id"]
                found = self.select([*among, {"#among " + name}], **members)
                assert agrees(group["values"][name], figure["unit"], found, {"#counted " + name}), (
                    name, among, members)

    def check_cell(self, table, index, column, value):
        keys = table["keys"][index] if "keys" in table else table["rows"][index][:1]
        evidence = column["evidence"]
        counted, *among = ({pattern.replace("{}", key) for key in keys}
                           for pattern in [evidence.get("counted", ""), *evidence["among"]])
        if "question_type" in table:
            among.append({"#type " + table["question_type"]})
        cells = {each["id"]: cell for each, cell in zip(table["columns"], table["rows"][index])}
        scope = {"platform": evidence.get("platform", cells.get("platform")),
                 "query": cells.get("question")}
        found = self.select(among, **{name: each for name, each in scope.items() if each})
        if column["id"] == "mentions":  # The one count that is not of answers.
            found = [product for each in found for product in each["verdict"]["products"]
                     if product["name"] in keys for _ in range(product["count"])]
        assert agrees(value, column["unit"], found, counted), (table["id"], keys, column, value)

    def check_tables(self):
        """Gives the ids of those in which some cell that is not 0 was checked."""
        checked = set()
        for table in self.metric["tables"]:
            for index, row in enumerate(table["rows"]):
                for column, value in zip(table["columns"], row):
                    if "evidence" in column:
                        self.check_cell(table, index, column, value)
                        checked |= {table["id"]} if value else set()
        return checked


def agrees(value, unit, found, counted):
    if unit == "count":
        return len(found) == (value or 0)
    if unit != "rate":
        return bool(found) == (value is not None)
    hits = sum(bool(each["facets"] & counted) for each in found)
    return hits == 0 if value is None else bool(found) and hits / len(found) == pytest.approx(value)


def page_of(ws, records, **experiment):
    return json.loads(embedded(ws.run({"sources": ws.source(records), **experiment,
                                       "reporters": ["html"]})))


@pytest.mark.parametrize("seed", range(3))
def test_each_number_leads_to_the_answers_that_give_it(ws, seed):
    page = page_of(ws, tea_answers(seed), judges=JUDGE, metrics=["brand"])
    brands = Evidence(page, page["run"]["metrics"][0])
    assert brands.metric["lead"] == "unbranded" and brands.metric["by_tag"]
    brands.check_figures()
    assert brands.check_tables() == {"brands", "brands_by_platform", "other_brands", "products",
                                     "dimensions"}
    sources = Evidence(page, {"id": "", **page["run"]["sources"]})
    assert sources.check_tables() == {"domains", "pages", "gaps"}


@pytest.mark.parametrize("unknown_citations", [False, True])
def test_so_does_each_number_of_the_citations_metric(ws, unknown_citations):
    rng = random.Random(4)
    records = tea_answers(4, unknown_citations=unknown_citations)
    for record in records:
        record["search_queries"] = rng.sample(["绿茶 推荐", "推荐绿茶", "礼盒"], rng.randint(0, 2))
        if "青叶" not in record["final_answer"]:
            record["sources"].append("https://zhihu.com/question/1")
    placed = [{"url": PAGES[2], "date": "2026-01-05", "questions": QUESTIONS[:2]}]
    page = page_of(ws, records, judges=JUDGE,
                   metrics=[{"type": "citations", "params": {**WATCHING, "placed": placed}}])
    citations = Evidence(page, page["run"]["metrics"][0])
    citations.check_figures()
    assert citations.check_tables() == {
        "domains", "pages", "watch_urls", "gaps", "channels", "channels_by_platform", "site_kinds",
        "page_kinds", "placed", "searches", "actions", "action_questions"}


def fickle_referee(request):
    """Names a brand differently from one answer to the next, and sometimes misquotes."""
    text = json.loads(request.question)["answer"]
    rng = random.Random(text)
    brands = [{"name": random.Random(text).choice(SPELLINGS[spelling]), "spellings": [spelling],
               "stance": STANCES[verb], "quote": verb + spelling if rng.random() < 0.9 else "无"}
              for verb, spelling in re.findall(f"({'|'.join(STANCES)})(.+?)。", text)]
    return answer(request, json.dumps({"brands": brands, "dimensions": []}))


@pytest.mark.parametrize("seed", range(2))
def test_so_does_each_number_under_a_model_whose_spellings_are_merged(ws, serve, seed):
    rng = random.Random(seed)
    records = random_answers(rng, lambda name: f"{rng.choice([*STANCES])}{name}。", [*SPELLINGS])
    page = page_of(ws, records, **judged_by(serve(fickle_referee), target="青叶"))
    brands = Evidence(page, page["run"]["metrics"][0])
    brands.check_figures()
    assert brands.check_tables() == {"brands", "brands_by_platform", "stance", "spellings"}
    assert any(len(names) > 1 for names in brands.metric["tables"][0]["keys"]), "none was merged"
