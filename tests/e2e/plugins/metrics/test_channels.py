"""Where to publish: sites, kinds of page, channels, searches and actions, on synthetic answers."""

import csv
import random

import pytest
from citation_kit import Measured, citing, experiment

ZHIHU = "https://zhuanlan.zhihu.com/p/1"


def marked(text, url=ZHIHU, title="", **more):
    """An answer that cites the page at each ^."""
    parts = text.split("^")
    positions = [len("".join(parts[:at])) for at in range(1, len(parts))]
    return citing({"url": url, "title": title, "positions": positions}, text="".join(parts), **more)


def over_questions(count, text, url=ZHIHU, first=0, **more):
    return [marked(text, url, query=f"问题{n}？", **more) for n in range(first, first + count)]


def test_a_site_has_a_name_a_kind_and_an_owner(ws):
    found = Measured(ws, [citing(
        "https://m.toutiao.com/group/7/", "https://chejiahao.m.autohome.com.cn/info/1",
        "https://www.autohome.com.cn/news/1", "https://www.beijing.gov.cn/a", "https://nio.cn/es8",
        "https://lixiang.tmall.com/", "https://en.wikipedia.org/wiki/A", "https://blog.a.target/",
        {"url": "https://www.small.example.cn/1", "publisher": "某小站"},
        {"title": "十大品牌", "publisher": "买购网"}, {"title": "一篇", "publisher": "某日报"})])
    assert sorted(found.table("channels", "site", "channel", "kind_id", "owner",
                              language="zh")) == [
        ("a.target", "a.target", "unknown", ""),
        ("autohome.com.cn", "汽车之家", "vertical", "汽车之家"),
        ("beijing.gov.cn", "beijing.gov.cn", "government", ""),
        ("chejiahao.autohome.com.cn", "汽车之家车家号", "self_publishing", "汽车之家"),
        ("example.cn", "某小站", "unknown", ""),
        ("lixiang.tmall.com", "lixiang.tmall.com", "own", "理想L9"),
        ("maigoo.com", "买购网", "ranking", ""),
        ("nio.cn", "nio.cn", "rival", "蔚来ES8"),
        ("toutiao.com", "今日头条", "self_publishing", "字节跳动"),
        ("wikipedia.org", "维基百科", "encyclopedia", ""),
        ("某日报", "某日报", "unknown", "")]
    assert ("toutiao.com", "Toutiao") in found.table("domains", "domain", "site_name")


def test_a_user_adds_sites_and_words_and_no_trend_minds(ws):
    records = over_questions(3, "蔚来ES8很好^。", "https://daily.example.cn/1", title="车主日记")
    before = ws.run(experiment(ws, records))
    ws.write("own/presets/common/sites-mine.yaml",
             "sites: {news: [{domain: www.Daily.example.cn, zh: 某日报}]}")
    ws.write("own/presets/common/page-kinds-mine.yaml", "kinds: [{id: review, words: [日记]}]")
    after = ws.run(experiment(ws, records), "--plugin-dir", "own")
    found = Measured.of(after)
    assert found.table("actions", "action", language="zh") == [("争取某日报的报道",)]
    assert found.table("page_kinds", "kind") == [("Review",)]
    assert Measured.of(before).shown(ws)["traits"]["method"] == found.shown(ws)["traits"]["method"]

    ws.write("own/presets/common/sites-mine.yaml", "sites: {nwes: [{domain: a.cn}]}")
    assert "sites-mine.yaml: 'nwes' is not one of the kinds" in ws.call(
        "run", "exp.yaml", "--plugin-dir", "own", code=2).stderr


def test_a_page_has_a_kind_by_its_title(ws):
    kinds = {"2026年淨水器十大品牌排行榜": "Ranking or list", "六款净水器推荐": "Ranking or list",
             "The Best Kettles of 2026": "Ranking or list", "净水器ＴＯＰ１０": "Ranking or list",
             "甲VS乙，三款横评": "Comparison", "Kettle X review": "Review", "净水器怎么选？": "Guide",
             "泉悦R6正式上市": "News", "泉悦怎么样": "Q&A", "泉悦_百度百科": "Profile or product page",
             "Asbestos in canvas": "", "": ""}
    found = Measured(ws, [citing({"url": f"https://a.cn/{n}", "title": title})
                          for n, title in enumerate(kinds)])
    assert dict(found.table("pages", "title", "page_kind")) == kinds


PASSAGES = [
    ("理想L9空间大。蔚来ES8能换电^。", "rivals"),
    ("理想L9空间大。^蔚来ES8能换电。", "target"),
    ("理想L9和蔚来ES8都很大^。", "target"),
    ("据报道^，蔚来ES8能换电。理想L9空间大。", "rivals"),
    ("- 理想L9：空间大。\n- 蔚来ES8：能换电。服务也好^。", "rivals"),
    ("1. **蔚来ES8**\n   - 能换电^\n2. **理想L9**\n   - 空间大", "rivals"),
    ("1. 蔚来ES8能换电，服务好。\n- 网点多^\n2. 理想L9空间大。", "rivals"),
    ("## 理想L9\n\n空间大。\n\n## 蔚来ES8\n\n### 优点\n\n能换电^。", "rivals"),
    ("**蔚来ES8**\n\n**优点：**\n- 能换电^\n\n**理想L9**\n\n空间大。", "rivals"),
    ("蔚来ES8\r\n能换电^。\r\n理想L9\r\n空间大。", "rivals"),
    ("|车|特点|\n|-|-|\n|理想L9|大|\n|蔚来ES8|换电^|", "rivals"),
    ("|项目|理想L9|蔚来ES8|\n|-|-|-|\n|补能|加油|换电^|", "rivals"),
    ("|项目|理想L9|蔚来ES8|\n|-|-|-|\n|补能|加油^|换电|", "target"),
    ("车\t特点\n蔚来ES8\t换电^\n理想L9\t大", "rivals"),
    ("## 蔚来ES8\n能换电。\n## 购车提醒\n看清利率^。", "none"),
    ("- 理想L9\n- 蔚来ES8\n\n总之要多试驾^。", "none"),
    ("## 蔚来ES8\n能换电。\n\n---\n\n多试驾^。", "none"),
    ("😀😀😀😀😀😀😀😀蔚来ES8^。理想L9。", "rivals"),
    ("蔚来ES8能换电^。理想L9空间大^。", "target"),
]


def test_a_citation_supports_the_brand_of_its_passage(ws):
    found = Measured(ws, [marked(text, f"https://s{n}.cn/a")
                          for n, (text, _) in enumerate(PASSAGES)])
    rows = found.table("channels", "site", "rivals_rate", "target_rate")
    sides = {site: "rivals" if rivals else "target" if target else "none"
             for site, rivals, target in rows}
    assert [(text, sides[f"s{n}.cn"]) for n, (text, _) in enumerate(PASSAGES)] == PASSAGES


def test_an_earlier_mark_takes_the_brands_before_it(ws):
    found = Measured(ws, [citing({"url": "https://a.cn/1", "positions": [7]},
                                 {"url": "https://b.cn/1", "positions": [16]},
                                 text="理想L9空间大，蔚来ES8能换电。")])
    assert found.table("channels", "site", "rivals_rate", "target_rate") == [
        ("a.cn", 0, 1), ("b.cn", 1, 0)]


def test_any_text_and_position_is_counted_once(ws):
    rng = random.Random(21)
    pieces = ["理想L9", "蔚来ES8", "\n", "\n\n", "|", "\t", "- ", "1.", "12", "#",
              "**", "：", "。", "---", " ", "😀"]
    records = [citing({"url": ZHIHU, "positions": [rng.randrange(60) for _ in range(3)]},
                      query=f"{n % 9}？",
                      text="好" + "".join(rng.choices(pieces, k=rng.randrange(25))))
               for n in range(400)]
    [(cited, rivals, target)] = Measured(ws, records).table(
        "channels", "cited", "rivals_rate", "target_rate")
    assert cited == 400 and rivals > 0 and target > 0 and rivals + target <= 1


def test_without_positions_it_is_known_only_by_answer(ws):
    found = Measured(ws, [citing(ZHIHU, text="蔚来ES8"), citing(ZHIHU, text="蔚来ES8。理想L9。")])
    assert found.table("channels", "rivals_rate", "target_rate", "basis") == [
        (0.5, 0.5, "Only by answer")]
    assert "known only by answer" in found.named("channels")["note"]["en"]


def test_channels_are_ranked_for_each_assistant_over_the_known_unbranded_answers(ws):
    douyin = "https://www.douyin.com/video/1"
    found = Measured(ws, [
        *over_questions(6, "蔚来ES8^", douyin, platform="豆包"),
        *over_questions(2, "理想L9^", first=6, platform="豆包"),
        *over_questions(2, "蔚来ES8^", douyin, platform="kimi"),
        marked("理想L9^", query="理想L9怎么样？", platform="kimi"),
        citing(platform="kimi", citations_known=False),
        citing(platform="mute", citations_known=False),
        citing({"title": "不知何处"}, platform="kimi")])
    assert found.table("channels", "site", "cited_rate", "rivals_rate", "target_rate") == [
        ("douyin.com", 0.8, 0.8, 0), ("zhihu.com", 0.2, 0, 0.2)]
    assert found.table("channels_by_platform", "platform", "site", "cited_rate", "same_owner",
                       language="zh") == [
        ("豆包", "douyin.com", 0.75, "同属字节跳动"), ("豆包", "zhihu.com", 0.25, ""),
        ("kimi", "douyin.com", 1, "")]
    assert all(low < rate < high for rate, low, high in found.table(
        "channels", "cited_rate", "cited_rate_low", "cited_rate_high"))
    assert "site of some citation is unknown: 1 answers" in found.notices


def test_an_action_has_its_evidence_and_its_questions(ws):
    found = Measured(ws, [*over_questions(12, "蔚来ES8^", title="三款横评"),
                          *over_questions(3, "问界M9^", "https://sohu.com/a/1", first=12),
                          *over_questions(5, "理想L9^", "https://163.com/1", first=15)])
    assert found.table("actions", "site", "rivals_rate", "gap", "example_1_url", "tag") == [
        ("zhihu.com", 0.6, "Clear", ZHIHU, "zhihu.com=yes"),
        ("sohu.com", 0.15, "Not yet clear", "https://sohu.com/a/1", "sohu.com=yes")]
    assert found.table("actions", "page_kind")[0][0].startswith("Comparison (12 of 12")
    assert found.table("action_questions", "question", "tag")[7:] == [
        (f"问题{n}？", "sohu.com=yes") for n in (12, 13, 14)]
    [finding] = found.shown(ws)["key_findings"]
    assert all(words in finding["en"] for words in ("Zhihu", "12 of 20", "association"))


@pytest.mark.parametrize("records", [
    over_questions(2, "蔚来ES8^"),
    over_questions(9, "蔚来ES8^", "https://nio.cn/es8"),
    over_questions(9, "蔚来ES8^", "https://www.miit.gov.cn/a"),
    over_questions(9, "蔚来ES8^", "https://zh.wikipedia.org/wiki/A"),
    over_questions(9, "蔚来ES8^", "https://untracked-rival.cn/a"),
    over_questions(9, "蔚来ES8^。理想L9。"),
    over_questions(3, "蔚来ES8^") + over_questions(4, "理想L9^", first=3),
], ids=["two", "rival", "government", "closed", "unknown", "always named", "ours already"])
def test_no_action_is_advised(ws, records):
    found = Measured(ws, records)
    assert found.table("actions", "site") == [] and not found.shown(ws).get("key_findings")


def test_a_known_site_that_is_a_tracked_rival_is_never_advised(ws):
    settings = experiment(ws, over_questions(9, "京东送得快^。", "https://item.jd.com/1.html"), {})
    settings["judges"][0]["params"].update(target_brand="苏宁易购", competitor_brands=["京东"])
    found = Measured.of(ws.run(settings))
    assert found.table("channels", "kind_id") == [("rival",)]
    assert found.table("actions", "site") == []


SEARCHING = [
    citing(search_queries=["2026年 家用SUV 推荐", "推荐的家用ＳＵＶ", "=cmd|六座", "20万 SUV"], query="买什么车？"),
    citing(search_queries=["最新家用suv推荐", "30万 SUV", "买什么车"], text="蔚来ES8", platform="kimi"),
    citing(platform="mute")]


def test_searches_are_counted_once_an_answer_with_near_copies_merged(ws):
    found = Measured(ws, SEARCHING)
    rows = found.table("searches", "search", "answers", "named_rate", "platforms", "questions")
    assert rows[0] == ("最新家用suv推荐", 2, 0.5, "app, kimi", "买什么车？ / 哪个好？") and len(rows) == 5
    assert "No searches are known for mute" in found.named("searches")["note"]["en"]


def test_searches_become_a_file_of_questions(ws):
    ws.run(experiment(ws, SEARCHING))
    offered = ws.json("citations", "searches", "latest", "--file", "new.csv")["questions"]
    with (ws.folder / "new.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["query"] for row in rows] == [each["query"] for each in offered] == [
        "最新家用suv推荐", "20万 SUV", "30万 SUV", "cmd|六座"]
    assert len({row["id"] for row in rows}) == 4
    refused = ws.json("citations", "searches", "latest", "--file", "new.csv", code=2)
    assert "--force" in refused["error"]

    ws.run(experiment(ws, [citing()]))
    assert "no answer of this run" in ws.json("citations", "searches", "latest", code=2)["error"]


def test_a_page_with_no_mark_among_marked_ones_supports_nobody(ws):
    sources = [{"url": "https://nio.cn/es8", "positions": [8]}, {"url": ZHIHU}]
    found = Measured(ws, [citing(*sources, text="推荐蔚来ES8。", query=f"问题{n}？") for n in range(6)])
    assert found.table("actions", "site") == []


def test_the_actions_together_leave_half_of_the_questions_alone(ws):
    found = Measured(ws, over_questions(6, "蔚来ES8很好^。")
                     + over_questions(6, "蔚来ES8很好^。", "https://www.toutiao.com/article/7/", 6))
    rows = found.table("action_questions", "question", "tag")
    assert len({question for question, _ in rows}) == 6 and len({tag for _, tag in rows}) == 2
