"""What a client's page, workbook and PDF hold, and what they must not."""

import html
import json
import re
import zipfile
from types import SimpleNamespace

import pytest
import yaml
from chat_site import browser_environment
from demand_model import analysis, respond, samples
from harness import ROOT, Workspace, answers, brand, questions
from page_kit import HOSTILE, behind
from pdf_kit import pages_of, poppler, text_of
from pictures import png
from sheet_kit import book_of, table_of, words_of
from standin import answer
from weibo_site import source

PRESETS = {"示例助手甲": "doubao", "示例助手乙": "qianwen-api", "示例助手丙": "yuanbao"}
TITLES = ["豆包", "千问 API", "元宝"]
LETTERHEAD = {"title": "远岫 12 月报告", "agency": "澄观 <b>&", "logo": "logo.png",
              "commentary": "notes.md"}
NOTES = "## 本月小结\n\n- **被引用率**上升。<!-- 内部备注 -->\n\n" + "\n\n".join(HOSTILE[:2])
FILES = ["report.html", "report.xlsx", "report.pdf", "compare.html", "compare.pdf"]

LEAKS = re.compile("|".join([
    *PRESETS.values(), r"run-\d{8}", r"o\d{6}-\d", "demo-samples", "王审核", "内部备注", "ep-2026",
    "gateway said", r"\w\.(jsonl?|yaml|csv|md)\b", "logo.png", "watch_urls",
    r"sounding [a-z]", "--treated", "重新评判", "评判器", "评判设置", "[Tt]he judge", "HIQ",
    "target_brand", "competitor_brands", "key_dimensions", "aliases", "inclusion_rate",
    "criticism_rate", "reputation", '"citations"', "kind_id", "类型代码", "问题标签", "规范化地址",
    "行动对应的问题", "存疑的匹配", "未复核", "CNY", '"cost', "/tmp/"]))


def content_of(file):
    """All of a file as text, but for a page's code, which is the same in every report."""
    if file.suffix == ".xlsx":
        with zipfile.ZipFile(file) as parts:
            return html.unescape("".join(parts.read(name).decode(errors="replace")
                                         for name in parts.namelist()))
    if file.suffix == ".pdf":
        plain = re.sub(rb"(?s)\bstream\n.*?endstream", b"", file.read_bytes())
        return (plain.decode("latin-1") + poppler("pdfinfo", file)
                + poppler("pdftotext", "-raw", file, "-"))
    return re.sub(r"(?s)<script>.*?</script>|<style>.*?</style>", "", file.read_text())


def leaks_in(file):
    content = content_of(file)
    return {content[max(found.start() - 30, 0):found.end() + 30]
            for found in LEAKS.finditer(content)}


def demo_month(ws, name, reporters, *more):
    """The demo, with presets for platforms and with things that only the analyst should see."""
    config = yaml.safe_load((ROOT / f"configs/{name}.yaml").read_text())
    lines = (ROOT / "configs" / config["sources"][0]["params"]["path"]).read_text().splitlines()
    rows = [{**row, "platform": PRESETS[row["platform"]], "model": "ep-2026", "memo": "内部备注"}
            for row in map(json.loads, lines)]
    config["sources"] = ws.source(rows + [{**rows[0], **row} for row in more])
    config["judges"][1]["params"]["sheet"] = str(ROOT / "datasets/sample-facts.csv")
    return {**config, "group_by": ["投放"], "reporters": reporters}


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    ws = Workspace(tmp_path_factory.mktemp("demo"))
    ws.env.update(browser_environment(ws.folder))
    ws.write("logo.png", png(120, 40))
    ws.write("notes.md", NOTES)
    before = ws.run(demo_month(ws, "demo-before", []))
    reporters = [{"type": name, "params": LETTERHEAD} for name in ("html", "xlsx", "pdf")]
    failed = {"repeat": 9, "status": "failed", "error": "gateway said 502"}
    run = ws.run(demo_month(ws, "demo", reporters, failed))
    (run.folder / "report.pdf").unlink()
    ws.call("review", run.id, "o000001-1", "--judge", "brand", "--decision", "correct",
            "--reviewer", "王审核")
    ws.call("compare", before.id, run.id, "--treated", "投放=是")
    yield SimpleNamespace(ws=ws, run=run)
    ws.close()


def test_no_byte_of_a_clients_copy_is_internal(demo):
    for name in FILES:
        file = demo.run.folder / name
        assert leaks_in(file) == set(), name
        for kept in (*TITLES, "澄观", "远岫 12 月报告", "本月小结"):
            assert kept in content_of(file) or kept.replace(" ", "") in text_of(file), (name, kept)


def test_an_analysts_copy_has_what_the_search_looks_for(ws):
    own = [{"type": name, "params": {"agency": "澄观", "audience": "analyst"}}
           for name in ("html", "xlsx")]
    run = ws.run(demo_month(ws, "demo", own))
    for name in ("report.html", "report.xlsx"):
        found = {each[0] for each in LEAKS.finditer(content_of(run.folder / name))}
        assert found >= {"doubao", "demo-samples", "--treated", "类型代码", "内部备注", "ep-2026"}
    book = book_of(run)
    assert [name for name in book.sheetnames if re.search("[a-z]", name)] == []
    assert "评判结果" not in words_of(book["回答明细 事实核对"])
    assert any("45万8" in str(said) for said, in table_of(book["回答明细 事实核对"], "过时的说法"))


def test_the_page_keeps_its_caveats_and_leads_to_the_answers(demo, show):
    page = show(demo.run)
    assert (page.text("h1"), page.text(".sender")) == ("远岫 12 月报告", "澄观 <b>&")
    assert page.value("document.querySelector('.sender img').naturalWidth") == 120
    assert page.text("[data-part=commentary] strong") == "被引用率"
    assert all(markup in page.text("[data-part=commentary]") for markup in HOSTILE[:2])
    assert page.value("window.hit") is None
    assert "示例数据" in page.text(".banner") and "计划采样 115 次，成功 114 次" in page.text(".banner")
    assert page.texts(".card")[0] == "被引用率53.1%95% 区间 37.6% – 68.1%"
    assert "53.1% 的回答提到了远岫S9" in page.text(".gist")
    assert page.rows("failures") == [["豆包", "失败", "1"]]
    assert page.texts(".heat thead th")[1:4] == TITLES
    assert page.texts("[data-part=trend] .point > text")[:2] == ["24.0%", "53.1%"]
    assert list(map(len, behind(page, ".heat td .ask", 1))) == [20, 2]
    page.click(".card")
    assert "远岫S9 ×1" in page.text("dialog[open] .chips")
    assert "远岫S9" in page.texts("dialog[open] mark.primary")
    page.click("dialog[open] header button")
    page.click(".entry .ask")
    assert len(page.texts("dialog[open] article")) == 1


def test_the_workbook_has_a_cover_and_no_hidden_part(demo):
    book = book_of(demo.run)
    assert book.sheetnames[:2] == ["封面", "品牌报告"]
    for words in ("澄观 <b>&", "• 被引用率上升。", HOSTILE[0], "示例数据"):
        assert words in words_of(book.active)
    assert book.properties.title == "远岫 12 月报告"
    assert {sheet.sheet_state for sheet in book} == {"visible"}
    assert not any(column.hidden for sheet in book for column in sheet.column_dimensions.values())
    assert {name for name, in table_of(book["回答明细 远岫S9"], "平台")} == set(TITLES)
    with zipfile.ZipFile(demo.run.folder / "report.xlsx") as parts:
        assert parts.read("xl/media/image1.png") == png(120, 40)


@pytest.mark.parametrize("name, most", [("report.pdf", 14), ("compare.pdf", 8)])
def test_a_pdf_has_numbered_a4_pages_and_its_own_fonts(demo, name, most):
    file = demo.run.folder / name  # A review has made the run's again.
    pages = pages_of(file)
    assert 2 < len(pages) <= most and "(A4)" in poppler("pdfinfo", file)
    for number, page in enumerate(pages, 1):
        assert re.fullmatch(rf"澄观 <b>& +远岫 12 月报告 +{number} ?/ ?{len(pages)}",
                            page.strip().splitlines()[-1].strip())
    fonts = poppler("pdffonts", file).splitlines()[2:]
    assert fonts and all(line.split()[-5] == "yes" for line in fonts)
    for words in ("被引用率由24.0%上升到53.1%", "示例数据", "95%区间"):
        assert words in text_of(file)


def test_a_period_report_names_its_months_and_no_run(demo, show):
    page = (demo.run.folder / "compare.html").read_text()
    periods = json.dumps([{"en": "", "zh": f"2026年{month}月"} for month in (11, 12)])
    demo.ws.write("period.html",
                  page.replace('{"comparison":{', f'{{"comparison":{{"periods":{periods},'))
    page = show(demo.ws, "period.html", width=390)
    assert page.texts(".masthead dl div") == ["2026年11月1 次采集", "2026年12月1 次采集"]
    assert page.texts("h2")[:2] == ["结论", "点评"]
    assert page.texts(".gist")[0].startswith("被引用率由 24.0% 上升到 53.1%")
    assert page.texts(".card")[0] == "被引用率53.1%2026年11月：24.0%变好"
    assert "豆包上的被引用率由 40.6% 上升到 75.0%" in page.text("[data-part=conclusions]")
    assert page.texts(".paired b") == TITLES
    assert page.rows("runs") == [["2026年11月", "2026-11-15", "1", "114 / 114"],
                                 ["2026年12月", "2026-12-15", "1", "114 / 115"]]
    assert page.value("document.documentElement.scrollWidth") <= 390


def for_client(**params):
    return [{"type": name, "params": {"audience": "client", **params}} for name in ("html", "xlsx")]


def test_titles_differ_and_a_users_own_name_stays(ws, show):
    names = ["doubao", "豆包", "doubao-api", "my-doubao", "kimi"]
    rows = [row for name in names for row in answers("理想L9，见 kimi 的说法", platform=name)]
    page = show(ws.run({"sources": ws.source(rows), **brand(), "reporters": for_client()}))
    assert [row[0] for row in page.rows("platforms")] == [
        "豆包（2）", "豆包", "豆包 API", "my-doubao", "Kimi"]
    assert behind(page, "[data-part=platforms] .ask") == [["理想L9，见 kimi 的说法"]]


@pytest.mark.parametrize("language, caveats", [
    ("zh", ["未设置竞品，因此不计算份额", "因此不计算官网引用", "无法比较"]),
    ("en", ['No rival is tracked under "Competitors", so', "its own site are unknown",
            "Not comparable"])])
def test_notices_keep_their_caveat_and_lose_their_advice(ws, show, language, caveats):
    rows = [{**answers("理想L9不错")[0], "sources": ["https://a.example/"]}]
    config = {"sources": ws.source(rows), "language": language, "reporters": for_client()}
    before = ws.run({**config, "id": "one", **brand()})
    run = ws.run({**config, "id": "two", **brand(competitors=()),
                  "metrics": ["brand", "citations"]})
    ws.call("compare", before.id, run.id)
    said = show(run).text("main") + show(run, "compare.html").text("main")
    assert all(caveat in said for caveat in caveats), said
    for name in ("report.html", "report.xlsx", "compare.html"):
        assert leaks_in(run.folder / name) == set()
        assert not re.search(r"rejudge|[(（]domains", content_of(run.folder / name))


def test_a_run_is_called_partial_but_not_why_it_stopped(ws, serve, show):
    usage = {"prompt_tokens": 1498, "completion_tokens": 1}
    server = serve(lambda request: answer(request, "理想L9", usage=usage))
    platform = {**server.platform(limits={"concurrency": 1}), "price": {"input": 1000, "output": 2}}
    run = ws.run({"inputs": questions(4), "platforms": [platform], "budget": 1, **brand(),
                  "reporters": for_client()}, code=3)
    assert run.brief["notices"] and "budget" in json.dumps(run["summary"]["notices"])
    for name in ("report.html", "report.xlsx"):
        assert not re.search("预算|budget", content_of(run.folder / name))
    assert all("数据不完整" in words_of(sheet) for sheet in book_of(run))
    assert "数据不完整" in show(run).text(".banner.partial")


def test_a_stale_board_keeps_its_age_and_not_the_endpoints_errors(ws, weibo, clock, browser_env):
    config = {"sources": [source(weibo)], "judges": brand()["judges"], "metrics": ["trend"]}
    weibo.show("理想L9示例", "甲")
    ws.run({**config, "reporters": []})
    clock.advance(135 * 60)
    weibo.show()
    run = ws.run({**config, "reporters": [*for_client(), "pdf"]}, code=3)
    assert "均未取到新榜单（" in run["summary"]["notices"][0]["zh"]
    for name in FILES[:3]:
        content = "".join(content_of(run.folder / name).split())
        assert "2小时15分钟前" in content and "均未取到新榜单。" in content, name
        assert "weibo_scraper" not in content and leaks_in(run.folder / name) == set()


def test_a_list_of_leads_has_no_reviews_or_ids(ws, serve, show):
    run = ws.run({"sources": ws.source(samples()), **analysis(serve(respond)),
                  "metrics": ["leads"], "reporters": for_client()})
    for name in FILES[:2]:
        content = content_of(run.folder / name)
        assert "准备装修" in content and not re.search(r"人工核对|lead[-_]\w{2}\b|person_id", content)
    page = show(run)
    page.click(".entry dl div:last-child .ask")
    assert "准备装修" in page.text("dialog mark") and "需求" in page.text("dialog .chips")
