"""report.html and compare.html in Chromium. All answers here are synthetic.

Closing a page checks that it made no request and met no error.
"""

import base64
import json
import random
import re
from collections import Counter

import pytest
from harness import ROOT, answers, brand, questions, shared_data
from standin import answer, error
from page_kit import HOSTILE, behind


def html(**params):
    return {"reporters": [{"type": "html", "params": params}]}


def embedded(run):
    text = (run.folder / "report.html").read_text()
    return json.loads(re.search(r'id="data">(.*?)</script>', text, re.S)[1])["answers"]


FIRST = "😀👨‍👩‍👧𠮷 理想L9续航长，🚗蔚来ES8能换电。"
SECOND = "问界M9很好。理想 L9空间大。"
RIVAL = "蔚来ES8不错。"
NOBODY = "都可以。"
BRANDED = "理想L9值得买。"


def market(ws, **more):
    rows = [{"query": "家用买什么", "platform": "甲", "final_answer": FIRST, "scene": "家用",
             "sources": [{"url": "https://www.lixiang.com/l9?utm_source=x", "title": "官网"},
                         {"url": "https://auto.example.com/a", "title": "评测", "cited": False}]},
            {"query": "家用买什么", "platform": "乙", "final_answer": SECOND, "scene": "家用",
             "sources": [{"url": "http://lixiang.com/l9/", "title": "官网"}]},
            {"query": "长途买什么", "platform": "甲", "final_answer": RIVAL, "scene": "长途",
             "sources": [{"url": "https://auto.example.com/a", "title": "评测"}]},
            {"query": "长途买什么", "platform": "乙", "final_answer": NOBODY, "scene": "长途"},
            {"query": "理想L9好吗", "platform": "甲", "final_answer": BRANDED, "scene": "家用"}]
    judging = brand(key_dimensions=["续航", "空间"], domains={"理想L9": ["lixiang.com"]})
    return {"sources": ws.source(rows), **judging, **more}


def test_the_headline_leads_with_unbranded_questions(ws, show):
    run = ws.run(market(ws))
    page = show(run)
    low, high = run["metrics"]["brand"]["by_question_type"]["unbranded"]["intervals"][
        "inclusion_rate"]
    assert page.texts(".card")[0] == f"被引用率50.0%95% 区间 {low:.1%} – {high:.1%}"
    overview = page.text("[data-part=overview]")
    for words in ("不含品牌名的问题，共 2 个问题、4 条回答", "在所追踪的 3 个品牌中", "至少需要 5 个问题"):
        assert words in overview
    assert page.texts(".banner") == []
    assert page.rows("brands_by_platform") == [
        ["理想L9", "50.0%", "50.0%"], ["蔚来ES8", "100.0%", "0.0%"], ["问界M9", "0.0%", "50.0%"]]
    for part in ("brands_by_platform", "brands", "dimensions"):
        assert "基于不含品牌名的问题，共 4 条回答" in page.text(f"[data-part={part}]")
    assert "不足 5 个时，只反映这些问题本身" in page.text("main")


def test_a_click_shows_the_answers_behind_the_figure(ws, show):
    page = show(ws.run(market(ws)))
    assert behind(page, ".card") == [[FIRST, SECOND], [RIVAL, NOBODY]]
    assert behind(page, ".card", 1) == [[FIRST, SECOND], [RIVAL]]  # Share of voice.
    assert behind(page, "[data-figure=top1_rate]") == [[FIRST], [SECOND, RIVAL, NOBODY]]
    assert behind(page, "[data-figure=mean_rank]") == [[FIRST, SECOND]]
    assert behind(page, "[data-part=brands_by_platform] .ask", 2) == [[FIRST, RIVAL], []]
    assert behind(page, "[data-part=platforms] .first .ask", 1) == [[SECOND], [NOBODY]]
    assert behind(page, "[data-part=brands] .wide .ask", 2) == [[SECOND], [FIRST, RIVAL, NOBODY]]
    assert behind(page, "[data-part=dimensions] .ask", 3) == [[SECOND], [FIRST]]
    assert behind(page, "[data-part=tag] .first .ask", 1) == [[], [RIVAL, NOBODY]]
    assert behind(page, "[data-part=questions] .first .ask", 2) == [[BRANDED], []]


def test_highlights_count_code_points(ws, show):
    page = show(ws.run(market(ws)))
    page.click(".card")
    assert page.texts("mark.primary") == ["理想L9", "理想 L9"]
    assert page.texts("mark.secondary") == ["蔚来ES8", "问界M9"]


@pytest.mark.parametrize("has_metric", [False, True])
def test_sources_with_and_without_their_metric(ws, show, has_metric):
    experiment = market(ws)
    experiment["metrics"] += [{"type": "citations"}] * has_metric
    page = show(ws.run(experiment))
    if has_metric:
        page.click(".folded > summary")
    assert [row[:4] for row in page.rows("domains")] == [["lixiang.com理想L9", "2", "40.0%", "0"],
                                                         ["example.com", "1", "20.0%", "1"]]
    assert behind(page, "[data-part=domains] .ask") == [[FIRST, SECOND]]
    assert behind(page, "[data-part=pages] .ask") == [[FIRST, SECOND]]
    assert behind(page, "[data-part=pages] tr:nth-child(2) .ask", 2) == [[FIRST]]  # Retrieved.
    assert behind(page, "[data-part=gaps] .ask") == [[RIVAL]]
    if has_metric:
        own_site = behind(page, "[data-part='metric:citations'] .card", 1)
        assert own_site == [[FIRST, SECOND], [RIVAL, NOBODY]]


def test_an_answer_with_unknown_sources_is_behind_no_citation_figure(ws, show):
    page = "https://m.sohu.com/a/1_2"
    rows = [*answers("引用", "未引用", "仅文字", "仅标题"), *answers("无从得知", platform="silent"),
            *answers("看到引用", "看到检索", platform="blind")]
    for row, more in zip(rows, [
            {"sources": [page]}, {}, {"references": "某篇文章"},
            {"sources": [{"title": "横评", "publisher": "搜狐"}]}, {},
            {"sources": [page], "citations_known": False},
            {"sources": [{"url": page, "cited": False}], "citations_known": False}]):
        row.update(more)
    metric = {"type": "citations", "params": {"watch_urls": ["www.sohu.com/a/1"]}}
    page = show(ws.run({"sources": ws.source(rows), **brand(), "metrics": [metric]}))
    assert page.texts(".card strong")[:2] == ["66.7%", "50.0%"]
    assert behind(page, ".card") == [["引用", "仅标题"], ["未引用"]]
    assert behind(page, ".card", 1) == [["引用"], ["未引用"]]
    assert page.rows("domains") == [["sohu.com", "3", "66.7%", "1", "2", "—", "1"]]
    assert [behind(page, "[data-part=domains] .ask", at) for at in range(3)] == [
        [["引用", "仅标题", "看到引用"]], [["引用", "仅标题"], ["未引用"]], [["看到检索"]]]
    assert behind(page, "[data-part=pages] tr:nth-child(2) .ask") == [["仅标题"]]
    assert page.texts("[data-part=pages] a") == ["https://m.sohu.com/a/1_2"]
    assert "silent（1 条回答中的 1 条）" in page.text(".notices")


def test_numbers_show_where_each_page_is_cited_and_lead_to_it(ws, show):
    end, inside = FIRST.index("，"), FIRST.index("ES8")
    sources = [{"url": "https://a.example/1", "title": "评测", "positions": [end, len(FIRST)]},
               {"url": "https://a.example/2", "cited": False},
               {"title": "横评", "publisher": "某某周刊",
                "positions": [FIRST.index("理想"), end, inside]}]
    page = show(ws.run({"sources": ws.source([{**answers(FIRST)[0], "sources": sources}]),
                        **brand()}))
    page.click(".card")
    assert page.texts(".text-of") == [FIRST]
    assert page.texts(".text-of mark") == ["理想L9", "蔚来ES8"]
    assert page.each(".text-of p", "[...e.childNodes].map(n => n.dataset?.number ? "
                     "`[${n.dataset.number}]` : n.textContent).join('')") == [
        FIRST.replace("理想", "[3]理想").replace("，", "[1][3]，").replace("ES8", "ES8[3]") + "[1]"]
    page.click(".text-of .cites")
    assert page.texts("details[open] li:focus") == ["横评某某周刊 · 未提供网址"]
    assert len(page.texts(".source-list a")) == 2


def test_doubtful_hits_open_their_answer(ws, show):
    texts = ["这是理想选择。", "理想汽车不错。"]
    page = show(ws.run({"sources": ws.source(answers(*texts)), **brand("理想", ["蔚来"])}))
    assert page.texts("[data-part=doubtful] tbody th > *") == ["理想", "未计入"]
    assert behind(page, "[data-part=doubtful] .ask") == [texts[:1]]


def test_hostile_text_stays_text(ws, show):
    links = ["javascript:window.hit=1", " JavaScript:window.hit=1", "data:text/html,x",
             "file:///x", "https://fine.example/\"onmouseover=\"window.hit=1"]
    target = "<b>牌</b>"
    rows = [{"query": text, "platform": text, "final_answer": f"对手 {text}", "<i>": text,
             "sources": [{"url": url, "title": text} for url in links]} for text in HOSTILE]
    page = show(ws.run({"sources": ws.source(rows), **brand(target, ["对手"])}))
    assert page.text("h1") == target
    assert [row[0] for row in page.rows("platforms")][:3] == HOSTILE[:3]
    page.click(".card")
    assert page.texts(".text-of") == [row["final_answer"] for row in rows]
    assert len(page.texts("details li")) == len(links) * len(rows)
    assert set(page.each("a:not(nav a)", "e.origin")) == {"https://fine.example"}
    assert page.texts("img, [onerror], [onmouseover], h1 b") == []
    assert len(page.texts("script")) == 3
    assert page.value("window.hit") is None
    assert "default-src 'none'" in page.each("meta[http-equiv]", "e.content")[0]


MARKDOWN = """## 推荐 **理想L9**
1. **里程：**理想L9 很长，见[评测](https://a.example/1)和[这个](javascript:window.hit=1)。
   - 空间 *大*，`x1` \\* 3[注]
3. 蔚来**ES8** ![图](https://a.example/p.png)

| 车型 | 备注 | 价格 |
|---|---|---|
| 问界M9 | | 47 万 |

> <b>引用</b>
---
完。"""


def test_markdown_is_drawn_with_its_highlights_and_citations(ws, show):
    sources = [{"url": "https://a.example/1", "positions": [MARKDOWN.index("，见"), len(MARKDOWN)]}]
    rows = [{**answers(MARKDOWN)[0], "sources": sources}, *answers(MARKDOWN + "长" * 400)]
    page = show(ws.run({"sources": ws.source(rows), **brand()}))
    page.click(".card")
    first = "article:first-child .text-of "
    assert page.texts(first + "h5 strong mark.primary") == ["理想L9"]
    assert page.texts(first + "li strong") == ["里程：", "ES8"]
    assert page.texts(first + "mark:not(.tertiary)") == ["理想L9", "理想L9", "蔚来", "ES8", "问界M9"]
    assert page.each(first + "ol > li", "e.value") == [1, 3]
    assert page.texts(first + "ul li") == ["空间 大，x1 * 3[注]"]
    assert page.texts(first + "tr:last-child td") == ["问界M9", "", "47 万"]
    assert page.each(first + "a", "[e.textContent, e.href]") == [
        ["评测", "https://a.example/1"], ["图", "https://a.example/p.png"]]
    assert [text.strip() for text in page.texts(first + "blockquote")] == ["<b>引用</b>"]
    assert page.each(first + ".cites", "e.previousSibling.textContent") == [" 很长", "评测", "完。"]
    assert page.texts("img") == []
    [excerpt] = page.texts(".excerpt")[:1]
    assert "推荐 理想L9 里程：理想L9 很长，见评测" in excerpt and "**" not in excerpt


def test_a_break_in_a_cell_and_a_list_indented_by_two(ws, show):
    text = ("1. **理想L9：**宽敞\n  - 大\n  - 贵\n2. 蔚来ES8\n\n- 另外\n\n"
            "|甲|乙|\n|-|-|\n|长<br>纯电<BR />快|`<br>`|")
    page = show(ws.run({"sources": ws.source(answers(text)), **brand()}))
    page.click(".card")
    assert page.texts(".text-of ol > li > ul > li") == ["大", "贵"]
    assert page.texts(".text-of > div > ul > li") == ["另外"]
    assert page.each(".text-of tr:last-child td", "e.innerText") == ["长\n纯电\n快", "<br>"]


def test_no_markdown_loses_a_word_or_a_highlight(ws, show):
    rng = random.Random(18)
    pieces = ["**", "*", "`", "~~", "_", "\n", "\n\n", "\n- ", "\n  - ", "\n1. ", "\n> ", "\n# ",
              "\n```\n", "\n---\n", "\n|甲|乙|\n|-|-|\n|", "|", "[", "]", "\\", "<", "&", " ", "：",
              "😀", "很好", "不错", "，理想L9，", "，蔚来ES8，"]
    rows = answers(*("开头" + "".join(rng.choices(pieces, k=25)) for _ in range(200)))
    run = ws.run({"sources": ws.source(rows), **brand()})
    page = show(run)
    page.click("[data-part=questions] .ask")
    page.value("dispatchEvent(new Event('beforeprint'))")  # It shows them all.
    drawn = page.each("dialog .text-of", "[e.textContent, [...e.querySelectorAll("
                                         "'mark.primary')].map(m => m.textContent).join('')]")
    assert len(drawn) == len(rows)
    for (text, marked), output, verdict in zip(drawn, run["outputs"], run["evals"]):
        given = output["final_answer"]
        assert re.findall("[一-龥😀]", text) == re.findall("[一-龥😀]", given), given
        assert marked == "理想L9" * verdict["result"]["mention_count"], given


def test_paper_gets_the_rows_that_are_not_on_show(ws, show):
    def sheets_for(count):
        rows = [answers("理想L9", query=f"问题{n}")[0] for n in range(count)]
        page = show(ws.run({"sources": ws.source(rows), **brand()}))
        paper = base64.b64decode(page.send("Page.printToPDF")["data"])
        assert len(page.rows("questions")) == 30
        return len(re.findall(rb"/Type /Page\b", paper))

    assert sheets_for(150) >= sheets_for(30) + 3


def test_heat_verdicts_and_the_trend_fit_a_phone(ws, show):
    before, after = (week(ws, day, named, platforms=("豆包", "DeepSeek", "Kimi", "元宝", "千问"))
                     for day, named in ((1, 1), (8, 9)))
    ws.call("compare", before.id, after.id)
    for name, parts in ("report.html", ".heat td, .point"), ("compare.html", ".changes .badge"):
        edges = show(after, name, width=390).each(parts, "e.getBoundingClientRect().right")
        assert edges and max(edges) <= 390 - 12


def test_the_file_holds_no_path_or_thinking(ws):
    rows = [{**answers("理想L9")[0], "thinking_process": "内部的思考"}]
    text = (ws.run({"sources": ws.source(rows), **brand()}).folder / "report.html").read_text()
    for private in (str(ws.folder), "records.jsonl", "内部的思考", '"params"', '"costs"'):
        assert private not in text


def test_the_cap_spreads_answers_and_says_what_it_left_out(ws, show):
    sizes = {"大": (10, 30), "中": (20, 1), "小": (2, 1)}  # Questions and repeats.
    rows = [{"query": f"问题{n}", "platform": platform, "final_answer": "理想L9"}
            for platform, (asked, repeats) in sizes.items()
            for n in range(asked) for _ in range(repeats)]
    run = ws.run({"sources": ws.source(rows), **brand(), **html(max_answers=32)})
    held = [entry[0] for entry in embedded(run)]
    assert Counter(each["platform"] for each in held) == {"大": 15, "中": 15, "小": 2}
    by_question = Counter(each["query"] for each in held if each["platform"] == "大")
    assert sorted(by_question.values()) == [1] * 5 + [2] * 5
    page = show(run)
    assert "322 条回答" in page.text("[data-part=overview]")
    page.click(".card")
    for place in ("[data-part=samples]", "dialog .banner"):
        assert "其余 290 条未收录" in page.text(place)
    assert len(page.texts(".text-of")) == 20
    page.click("dialog .pager button")
    assert len(page.texts(".text-of")) == 32


def test_the_cap_on_bytes_and_on_tables(ws, show):
    rows = answers("长" * 50_000) + [answers("理想L9" + "<" * 200, query=f"问题{n}")[0]
                                    for n in range(1100)]
    run = ws.run({"sources": ws.source(rows), **brand(), **html(max_megabytes=0.1)})
    held = embedded(run)
    size = len(json.dumps(held, ensure_ascii=False, separators=",:").replace("<", "x" * 6).encode())
    assert 95_000 < size <= 100_000 + 3 * len(held)  # Brackets and commas.
    assert all(entry[0]["text"].startswith("理想L9") for entry in held)
    page = show(run)
    assert "共 1,101 项，已显示 30 项。最后 101 项未收入" in page.text("[data-part=questions] .pager")
    assert "max_answers" in ws.call("run", ws.write("bad.yaml", market(ws, **html(max_answers=-1))),
                                    code=2).stderr


def test_english_has_no_chinese_words(ws, show):
    rows = [row for platform in "ab" for row in answers("Acme wins.", "Zentro.", query="Which?",
                                                        platform=platform)]
    run = ws.run({"sources": ws.source(rows), **brand("Acme", ["Zentro"]), "language": "en"})
    page = show(run)
    assert page.text(".gist") == ("50.0% of the answers name Acme; among 2 tracked brands, its "
                                  "share of voice is 50.0%.")
    page.click(".card")
    assert not re.search("[\u3000-\u9fff\uff00-\uffef]", page.value("document.body.innerText"))


def test_a_partial_run_says_so_with_its_failures(ws, show, serve):
    server = serve(lambda request: error(400, "no <b>such</b> model")
                   if request.question == "问题 2" else answer(request, "理想L9"))
    page = show(ws.run({"dataset": ws.write("q.json", questions(3)), **brand(),
                        "platforms": [server.platform()]}, code=3))
    assert page.text(".banner.partial") == ("本报告的数据不完整。计划采样 3 次，成功 2 次。"
                                            "未计入指标的有：失败 1。")
    [failure] = page.rows("failures")
    assert "no <b>such</b> model" in failure[2] and failure[3] == "1"
    assert ["问题 2", "0", "—"] in [row[:3] for row in page.rows("questions")]


def test_stance_and_merged_names_under_the_model_judge(ws, show, serve):
    def judge(request):
        text = json.loads(request.question)["answer"]
        stance = "warned_against" if "别买" in text else "recommended"
        name = "理想L9" if "理想" in text else "特斯拉" if "别买" in text else "Tesla"
        spelling = "理想L9" if "理想" in text else "Tesla"
        found = {"name": name, "spellings": [spelling], "stance": stance, "quote": text}
        return answer(request, json.dumps({"brands": [found], "dimensions": []}))

    texts = ["首选理想L9", "别买Tesla", "推荐Tesla", "首选Tesla", "就买Tesla"]
    page = show(ws.run({"sources": ws.source(answers(*texts)),
                        "models": [serve(judge).platform("referee")],
                        **brand(competitors=[], llm="referee")}))
    assert page.rows("stance") == [["Tesla", "75.0%", "25.0%", ""], ["理想L9", "100.0%", "0.0%", ""]]
    assert behind(page, "[data-part=stance] .ask", 1) == [texts[1:2], texts[2:]]


def test_any_metric_is_drawn_from_its_description_with_its_own_judge(ws, show):
    experiment = market(ws)
    experiment["judges"].append({"type": "rule", "params": {"contains": ["续航"]}})
    experiment["metrics"].append({"type": "accuracy"})
    page = show(ws.run(experiment))
    cards = "[data-part='metric:accuracy'] .card"
    assert page.texts(cards + " strong") == ["20.0%", "1", "5"]
    assert "正确数 ÷ 已检查数。" in page.text("[data-part=definitions]")
    page.click(cards)
    assert page.text("dialog").count("label: incorrect") == 4


def week(ws, day, named, platforms=("甲",), **judging):
    rows = [{"query": f"问题{n}", "platform": platform, "scene": "家用" if n % 2 else "长途",
             "final_answer": "理想L9" if n < named else "蔚来ES8",
             "collected_at": f"2026-03-{day:02}T17:00:00Z"}
            for platform in platforms for n in range(10)]
    return ws.run({"id": "weekly", "sources": ws.source(rows), **brand(**judging)})


def test_the_trend_is_in_order_with_each_collection_once_and_marks_changes(ws, show):
    second, first = week(ws, 8, named=4), week(ws, 1, named=2)
    assert show(first).texts("[data-part=trend]") == []
    assert show(second).each(".point", "e.dataset.run") == [first.id, second.id]
    third = week(ws, 15, named=6)
    page = show(third)
    assert page.each(".point", "e.dataset.run") == [first.id, second.id, third.id]
    assert page.texts(".point text") == ["20.0%", "40.0%", "60.0%"]
    assert page.text(".date").split() == ["2026-03-02", "2026-03-09", "2026-03-16"]  # In Shanghai.
    assert [len(page.texts(shape)) for shape in ("polyline", ".band", ".break")] == [1, 1, 0]

    page = show(week(ws, 22, named=6, competitors=["蔚来ES8"]))
    assert page.each("polyline", "e.points.length") == [4]
    assert page.texts(".change") == ["2026-03-23：已按相同设置重评。"]
    page = show(week(ws, 29, named=6, platforms="甲乙", competitors=["蔚来ES8"]))
    assert page.each("polyline", "e.points.length") == [4, 1]
    assert "按两期共有的 10 个问题比较，由 60.0% 到 60.0%：无明确变化" in page.texts(".change")[1]
    [line] = page.each(".break line", "e.x1.baseVal.value")
    *_, left, right = page.each(".point circle", "e.cx.baseVal.value")
    assert left < line < right
    assert behind(page, ".latest circle") == [["理想L9"] * 12, ["蔚来ES8"] * 8]


def test_compare_puts_plain_words_first(ws, show):
    before, after = (week(ws, day, named, platforms="甲乙") for day, named in ((1, 1), (8, 9)))
    [result] = ws.json("compare", before.id, after.id, "--by", "scene").values()
    low, high = result["total"]["inclusion_rate"]["interval"]
    page = show(after, "compare.html")
    assert page.text("section:first-of-type .gist").startswith("被引用率由 10.0% 上升到 90.0%")
    assert page.rows("figures")[0] == ["被引用率", "10.0%", "90.0%", "+80.0 个百分点", "", "0.008",
                                       "变好"]
    assert page.texts(".first small")[0] == f"{low * 100:+.1f} 至 {high * 100:+.1f}"
    assert [(row[0], row[5]) for row in page.rows("platforms")] == [("甲", "0.016"), ("乙", "0.016")]
    assert [row[6] for row in page.rows("tag")] == ["无明确变化"] * 2


def test_compare_says_what_cannot_be_compared(ws, show):
    before, after = week(ws, 1, 1), week(ws, 8, 9, competitors=["蔚来ES8"])
    ws.call("compare", before.id, after.id, "--language", "en")
    page = show(after, "compare.html")
    assert f"sounding rejudge {before.id}" in page.text(".banner")
    assert {row[6] for row in page.rows("figures")} == {"Not comparable"}


def test_the_demo_says_that_its_answers_are_samples(ws, show):
    page = show(ws.command("run", ROOT / "configs/demo.yaml"))
    assert "示例数据" in page.text(".banner")
    assert "2026-12-15" in page.text("header")


def test_the_demo_fits_a_phone_and_paper(ws, show):
    page = show(ws.command("run", ROOT / "configs/demo.yaml"), width=390)
    assert page.value("document.documentElement.scrollWidth") == 390
    assert base64.b64decode(page.send("Page.printToPDF")["data"]).startswith(b"%PDF")
    page.send("Emulation.setEmulatedMedia", media="print")
    page.send("Emulation.setDeviceMetricsOverride", width=703, height=900, deviceScaleFactor=1,
              mobile=False)  # A4 without its margins.
    assert max(page.each("table, svg", "e.getBoundingClientRect().right")) <= 703.5


def test_highlights_in_the_recorded_answers(ws, show):
    path = shared_data("answers/deepseek-cars-zh.jsonl")
    source = {"type": "file", "params": {"path": str(path)}}
    run = ws.run({"sources": [source], **brand("蔚来", ["小鹏"])})
    page = show(run)
    page.click(".card")
    mentions = sum(verdict["result"]["mention_count"] for verdict in run["evals"])
    marked = page.texts(".text-of .primary")
    assert len(marked) == mentions and set(marked) == {"蔚来", "NIO"}
    assert all("蔚来" in excerpt for excerpt in page.texts(".excerpt"))
    assert len(page.texts(".excerpt")) >= len(page.texts("article"))
