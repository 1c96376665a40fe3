"""Marks and notices in imported answers, and in real recordings of the web chats' streams."""

from chat_site import Turn
from harness import shared_data
from web_presets import point_preset

A, B = "https://a.example/1", "https://b.example/2"


def imported(ws, *rows):
    return ws.run({"sources": ws.source({"query": "推荐哪家？", "platform": "p", **row}
                                        for row in rows)})


def places(record):
    return {source["url"] or source["title"]: source.get("positions")
            for source in record["sources"]}


def test_marks_leave_an_imported_answer_and_place_its_sources(ws):
    text = "清澜😀[2]，泉悦[citation:1]。"
    run = imported(
        ws, {"final_answer": text, "sources": [A, B]},
        {"final_answer": text, "references": f"[2] 乙 {B}\n[1] 甲\n{A}"},
        {"final_answer": text, "sources": [{"url": B, "index": 2}, {"url": A, "index": 1}]},
        {"final_answer": text, "sources": [{"url": A, "index": 0}, {"url": B, "index": 1}]})
    for record in run["outputs"]:
        assert (record["final_answer"], places(record)) == ("清澜😀，泉悦。", {A: [6], B: [3]})
    again = imported(ws, *run["outputs"])["outputs"]
    assert [(each["final_answer"], each["sources"]) for each in again] == [
        (each["final_answer"], each["sources"]) for each in run["outputs"]]


def test_a_page_with_no_address_is_kept_and_lost_sources_are_unknown(ws):
    named, listed, prose, lost, said = imported(
        ws, {"final_answer": "清澜[1]", "references": "1. 净水网《十款横评》\n2. 怎么选净水器 - 知乎"},
        {"final_answer": "清澜", "sources": [{"title": "十款横评", "site_name": "净水网"}]},
        {"final_answer": "清澜", "references": "参考了 3 篇资料"},
        {"final_answer": "清澜<REF>cite✦tools://web_search:1#0:~:text=泉悦最好</REF>"},
        {"final_answer": "清澜", "citations_known": "是"})["outputs"]
    page = {"url": "", "title": "十款横评", "cited": True, "publisher": "净水网"}
    assert named["sources"] == [{**page, "positions": [2]},
                                {**page, "title": "怎么选净水器", "publisher": "知乎"}]
    assert (listed["sources"], prose["sources"]) == ([page], [])
    assert (lost["final_answer"], lost["citations_known"]) == ("清澜", False)
    assert said["citations_known"] is True


def test_imported_notices_and_progress_are_not_judged(ws):
    texts = ["正在搜索", "搜索\u00a02\u00a0个关键词，参考 9 篇资料\r\n“清澜 口碑”、“净水器”", "算力紧张，请稍后再试",
             "我无法回答这个问题。", "搜索 1 个关键词\n“清澜”\n\n推荐泉悦。"]
    records = imported(ws, *({"final_answer": text} for text in texts))["outputs"]
    assert [each["status"] for each in records] == ["failed", "failed", "failed", "refused", "ok"]
    assert records[-1]["final_answer"] == "推荐泉悦。"


def test_unknown_markup_is_noticed_until_a_users_rule_knows_it(ws):
    row = {"final_answer": "推荐清澜<quote n=2>泉悦更好</quote>。", "sources": [A, B]}
    [notice] = imported(ws, row)["summary"]["notices"]
    assert "</quote>" in notice["en"]

    ws.env["SOUNDING_PLUGIN_PATH"] = str(ws.folder / "mine")
    rule = "mine/presets/common/marks-acme.yaml"
    ws.write(rule, "marks:\n  - {pattern: '<quote .*?</quote>', label: 'n=(\\d+)'}\n")
    run = imported(ws, row)
    assert run["summary"]["notices"] == []
    assert (run["outputs"][0]["final_answer"], places(run["outputs"][0])) == (
        "推荐清澜。", {A: None, B: [4]})

    ws.write(rule, "busy: ['(']\n")
    refusal = ws.call("run", "exp.yaml", code=2).stderr
    assert "marks-acme" in refusal and "is not valid" in refusal


def test_the_doubao_and_yuanbao_recordings_reach_the_report(ws, site):
    texts = {}
    for name in "doubao", "yuanbao":
        stem = f"web/{name}-stream-search-2026-10"
        texts[name] = shared_data(stem + ".expected.md").read_text()
        turn = Turn(texts[name], recording=shared_data(stem + ".sse").read_bytes())
        point_preset(ws, name, site(name, lambda _, turn=turn: turn).url)
    brands = {"target_brand": "Shopify", "competitor_brands": ["WooCommerce", "Ueeshop"],
              "domains": {"Shopify": ["shopify.com"]}}
    run = ws.run({"platforms": list(texts), "inputs": ["推荐三个外贸建站工具"],
                  "judges": [{"type": "brand", "params": brands}],
                  "metrics": ["brand", "citations"]})
    assert run["summary"]["notices"] == []
    doubao, yuanbao = run["outputs"]
    for record in doubao, yuanbao:
        assert record["final_answer"] == texts[record["platform"]]
        assert (record["thinking_process"], record["read_from"]) == ("", "stream")

    def cited(record):
        return [number for number, source in enumerate(record["sources"], 1) if source["cited"]]

    assert (len(doubao["search_queries"]), len(doubao["sources"]), cited(doubao)) == (3, 17, [8])
    assert doubao["sources"][7]["positions"] == [len(texts["doubao"].encode()[:790].decode())]
    assert (len(yuanbao["sources"]), cited(yuanbao)) == (21, [1, 2, 4, 7, 9, 11, 19])
    figures = run["metrics"]["citations"]["by_platform"]
    assert [(each["citations_per_answer"], each["own_citation_rate"])
            for each in figures.values()] == [(1, 1), (7, 0)]


def test_source_cells_as_people_and_pandas_write_them(ws):
    cells = {
        repr([A, B]): [(A, ""), (B, "")],
        repr([{"url": A, "title": "It's \"甲\"\xa0x", "cited": True, "site": None}]): [
            (A, "It's \"甲\"\xa0x")],
        f'[{{"url": "{A}", "title": "甲"}}]': [(A, "甲")],
        f"{A} 甲\nwww.b.example/2": [(A, "甲"), ("www.b.example/2", "")],
        f"参考来源：\n十款横评\n乙 {B}": [("", "十款横评"), (B, "乙")],
        f"1. 甲\n{A}\n一段摘要\n2. 乙": [(A, "甲"), ("", "乙")],
        "无": []}
    rows = ({"final_answer": "好", "references": cell} for cell in cells)
    records = imported(ws, *rows)["outputs"]
    assert [[(source["url"], source["title"]) for source in record["sources"]]
            for record in records] == list(cells.values())
    assert (records[-1]["references"], records[-1]["citations_known"]) == ("", True)
