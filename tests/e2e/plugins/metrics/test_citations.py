"""The citations metric, on synthetic answers unless a test says otherwise."""

import json
import random
from urllib.parse import quote

import pytest
from harness import shared_data
from series_kit import series_of
from citation_kit import Measured, citing, experiment

REDIRECT = "https://vertexaisearch.cloud.google.com/grounding-api-redirect/"


def retrieved(url):
    return {"url": url, "cited": False}


def test_figures_and_counts_by_platform_keep_cited_apart_from_retrieved(ws):
    found = Measured(ws, [
        citing("https://lixiang.com/l9", "https://auto.zol.com.cn/1", "https://zol.com.cn/2"),
        citing(retrieved("https://lixiang.com/l9"), "https://auto.zol.com.cn/1", platform="web"),
        citing(retrieved("https://auto.zol.com.cn/1"), platform="web"),
        citing(),
    ], watch_urls=["zol.com.cn/2/", "https://www.zol.com.cn/2", "https://news.example/never"])
    assert {name: found["total"][name] for name in found["total"]["intervals"]} == {
        "citation_rate": 0.5, "own_citation_rate": 0.25, "watched_citation_rate": 0.25,
        "own_citation_share": 0.25, "citations_per_answer": 1}
    assert found.table("domains", "domain", "owner", "cited", "cited_rate", "only_retrieved",
                       "cited:app", "cited:web", "only_retrieved:web") == [
        ("zol.com.cn", "", 2, 0.5, 1, 1, 1, 1), ("lixiang.com", "理想L9", 1, 0.25, 1, 1, 0, 1)]
    assert found.table("pages", "page", "cited", "only_retrieved") == [
        ("auto.zol.com.cn/1", 2, 1), ("lixiang.com/l9", 1, 1), ("zol.com.cn/2", 1, 0)]
    assert found.table("watch_urls", "url", "cited", "share_cited", "share_of") == [
        ("zol.com.cn/2/", 1, 1, 4), ("https://news.example/never", 0, 0, 4)]


def test_a_stray_link_does_not_show_that_a_file_kept_its_sources(ws):
    def answers(platform, *texts):
        return [{"query": "哪个好？", "platform": platform, "final_answer": text} for text in texts]

    link = "官网 https://lixiang.com/l9"
    found = Measured(ws, answers("stray", link, "理想L9", "蔚来ES8") + answers("linking", link, "理想L9"))
    assert [group["citation_rate"] for group in found["by_platform"].values()] == [None, 0.5]
    assert found.table("pages", "page", "cited") == [("lixiang.com/l9", 2)]


def test_only_the_host_or_a_subdomain_is_the_brands_own(ws):
    own = ["https://lixiang.com", "HTTP://Shop.LIXIANG.com.:8080/a", "https://lixiang.tmall.com/",
           "https://" + "理想.中国".encode("idna").decode()]
    others = ["https://notlixiang.com", "https://lixiang.com.other.example", "https://tmall.com/a",
              "https://a.example/lixiang.com", "https://a.example/?to=https://lixiang.com",
              "https://lixiang.com@a.example/", "https://nio.cn", "https://lixiang.com.cn"]
    unusable = ["mailto:hi@lixiang.com", "javascript:alert(1)", "ftp://lixiang.com", "理想官网",
                "https://a.example\\@lixiang.com"]
    found = Measured(ws, [citing(url, query=url) for url in own + others + unusable])
    assert [group["own_citation_rate"] for group in found["by_question"].values()] == (
        [1] * len(own) + [0] * len(others) + [None] * len(unusable))
    assert {("lixiang.tmall.com", "理想L9"), ("tmall.com", ""), ("nio.cn", "蔚来ES8")} <= set(
        found.table("domains", "domain", "owner"))
    assert "or publisher, and so under no domain or page: 5" in found.notices


def test_every_way_to_write_a_page_counts_as_one_and_once_an_answer(ws):
    rng = random.Random(4)
    pages = [("a.example", "", []), ("a.example", "/x", []), ("a.example", "/X", []),
             ("b.a.example", "/x", []), ("a.example:8080", "/x", []), ("a.example", "/车/1", []),
             ("a.example", "/x", ["id=1"]), ("a.example", "/x", ["id=2", "p=3"])]

    def spelling(host, path, query):
        query = query + rng.sample(["utm_source=x", "UTM_medium=", "gclid=1", "spm=a.b"], 2)
        query = rng.sample(query, len(query))
        return "".join([rng.choice(["http://", "https://", "HTTPS://", "//", " "]),
                        rng.choice(["", "www.", "m."]), rng.choice([host, host.upper()]),
                        rng.choice([path, quote(path)]), rng.choice(["", "/"]),
                        "?" + "&".join(query), rng.choice(["", "#top", "#:~:text=a"])])

    records = [citing(*[spelling(*page) for page in pages for _ in range(3)]) for _ in range(40)]
    found = Measured(ws, records)
    assert sorted(found.table("pages", "page", "cited")) == sorted(
        (host + quote(path) + "?" * bool(query) + "&".join(query), 40)
        for host, path, query in pages)
    assert {url for url, in found.table("pages", "url")} == set(records[0]["sources"][::3])
    assert found.table("domains", "domain", "cited") == [("a.example", 40)]


@pytest.mark.parametrize("url, domain, page", [
    ("https://www.gov.cn/a", "www.gov.cn", "www.gov.cn/a"),
    ("https://a.example/#/post/1", "a.example", "a.example#/post/1"),
    ("https://a.example/a%2Fb%7e%", "a.example", "a.example/a%2Fb~%25"),
    ("http://192.0.2.7:80/a", "192.0.2.7", "192.0.2.7/a"),
    ("https://baijiahao.baidu.com/s?id=1&wfr=spider&for=pc", "baijiahao.baidu.com",
     "baijiahao.baidu.com/s?id=1"),
    ("https://a.example/s?for=pc", "a.example", "a.example/s?for=pc")])
def test_what_tells_pages_apart_is_kept(ws, url, domain, page):
    assert Measured(ws, [citing(url)]).table("pages", "domain", "page") == [(domain, page)]


def test_a_redirect_is_credited_to_the_domain_in_its_title(ws):
    found = Measured(ws, [citing({"url": REDIRECT + "a", "title": "lixiang.com"},
                                 {"url": REDIRECT + "b", "title": "lixiang.com"},
                                 {"url": REDIRECT + "c", "title": "zol.com.cn"},
                                 {"url": REDIRECT + "d", "title": "Node.js in cars"})],
                     watch_urls=["https://zol.com.cn/1"])
    assert found.table("domains", "domain", "cited") == [("lixiang.com", 1), ("zol.com.cn", 1)]
    assert found.table("pages", "page") == []
    assert found["total"]["own_citation_share"] == 2 / 3
    assert found["total"]["watched_citation_rate"] is None
    assert "under no page: 3" in found.notices


def titled(title, publisher, **more):
    return {"url": "", "title": title, "publisher": publisher, **more}


def test_a_page_with_only_a_title_is_counted_under_its_publisher(ws):
    found = Measured(ws, [
        citing(titled("横评", "搜狐"), titled("横评", "搜狐网"), "https://www.sohu.com/a/1_2"),
        citing(titled("横评", "某某周刊"), titled("横评", "sohu"), titled("参数", "LiXiang.com"))])
    assert found["total"]["citations_per_answer"] == 2.5
    assert found.table("domains", "domain", "owner", "cited") == [
        ("sohu.com", "", 2), ("lixiang.com", "理想L9", 1), ("某某周刊", "", 1)]
    assert found.table("pages", "title", "domain", "url", "cited") == [
        ("横评", "sohu.com", "", 2), ("参数", "lixiang.com", "", 1),
        ("", "sohu.com", "https://www.sohu.com/a/1_2", 1), ("横评", "某某周刊", "", 1)]


def test_a_citation_that_may_be_the_watched_or_own_page_is_no_no(ws):
    placed, other = "https://www.sohu.com/a/1_2", "https://a.example/1"
    temporary = "https://mp.weixin.qq.com/s?src=11&signature=a"
    cases = [([placed], 1, 0), ([other], 0, 0), ([], 0, 0),
             ([other, titled("横评", "搜狐")], None, 0), ([placed, titled("横评", "网易")], 1, 0),
             ([other, titled("横评", "理想官网")], None, None), ([placed, "t.cn/a"], None, None),
             ([other, titled("横评", "某某周刊", cited=False)], 0, 0), ([temporary], None, 0),
             ([{"url": REDIRECT + "a", "title": "tmall.com"}], 0, None), (["b23.tv/a"], 1, 0)]
    found = Measured(ws, [citing(*sources, query=str(n)) for n, (sources, *_) in enumerate(cases)],
                     watch_urls=[placed, "mp.weixin.qq.com/s/" + "a" * 22, "b23.tv/a"])
    assert [(group["watched_citation_rate"], group["own_citation_rate"])
            for group in found["by_question"].values()] == [case[1:] for case in cases]
    assert found.table("watch_urls", "cited", "cited_rate")[0] == (3, 2 / 7)
    for words in ("own address: app (4 of 11 answers)", "unknown: app (3 of 11 answers)",
                  "that it leads to: b23.tv/a"):
        assert words in found.notices


def test_a_platform_that_never_gives_an_address_has_no_watched_or_own_rate(ws):
    found = Measured(ws, [citing(titled("横评", "网易"), platform="names"), citing(platform="names"),
                          citing("lixiang.com/1")], watch_urls=["lixiang.com/1"])
    assert [found["by_platform"]["names"][name] for name in (
        "citation_rate", "own_citation_rate", "watched_citation_rate")] == [0.5, None, None]
    assert found.table("watch_urls", "cited_rate", "cited:names") == [(1, None)]


def test_a_platform_that_cannot_tell_is_outside_every_rate(ws):
    page = "https://lixiang.com/l9"
    platforms = {
        "cites": ([citing(), citing(page)], 0.5),
        "says none": ([citing(citations_known=True)], 0),
        "offline": ([citing(searched=False)], 0),
        "silent": ([citing(), citing()], None),
        "lost": ([citing(searched=False), citing(searched=True)], None),
        "unmarked": ([citing(retrieved(page))], None),
        "blind": ([citing(page, "a.example/1", citations_known=False)], None),
        "resumed": ([citing(), citing(page, citations_known=True)], 1),
        "failed": ([citing(page, status="failed"), citing()], None)}
    found = Measured(ws, [{**record, "platform": name} for name, (records, _) in platforms.items()
                          for record in records], watch_urls=[page])
    for figure in ("citation_rate", "own_citation_rate", "watched_citation_rate"):
        assert {name: group[figure] for name, group in found["by_platform"].items()} == {
            name: rate for name, (_, rate) in platforms.items()}
        assert found["total"][figure] == 2 / 5
    assert found.table("domains", "domain", "cited", "cited_rate", "only_retrieved", "maybe_cited",
                       "cited:offline", "cited:silent", "cited:blind") == [
        ("lixiang.com", 3, 2 / 5, 0, 1, 0, None, 1), ("a.example", 1, None, 0, 0, 0, None, 1)]
    assert "silent (2 of 2 answers), lost (2 of 2 answers)" in found.notices
    assert "resumed（2 条回答中的 1 条）" in found["notices"][0]["zh"]


def week(ws, **platforms):
    records = [citing(*sources, platform=name, query=f"问题{n}")
               for name, sources in platforms.items() for n in range(8)]
    return ws.run({**experiment(ws, records), "id": "weekly", "reporters": ["html"]})


@pytest.mark.parametrize("untold", [[], [titled("横评", "某某周刊")]])
def test_a_change_in_what_can_be_counted_is_no_change_in_the_world(ws, untold):
    own, other = ["lixiang.com/1"], ["a.example/1"]
    runs = [week(ws, app=own, web=untold), week(ws, app=own, web=other), week(ws, app=own, web=own)]
    compared = ws.json("compare", runs[0].id, runs[1].id)["citations"]
    assert compared["total"]["own_citation_rate"]["difference"] == 0
    assert compared["unmatched"]["after"]["platforms"] == ([] if untold else ["web"])

    ws.write("mine/presets/common/publishers-mine.yaml", {"tracking": ["ref"]})
    ws.env["SOUNDING_PLUGIN_PATH"] = str(ws.folder / "mine")
    last = week(ws, app=own, web=own)
    unknown, known, same, other_rules = (point["citations"] for point in series_of(last.folder))
    assert unknown != known == same == other_rules  # The earlier ones are counted by them too.
    compared = ws.json("compare", runs[2].id, last.id)["citations"]
    assert compared["total"]["own_citation_rate"]["verdict"] == "no_clear_change"


def test_gaps_are_pages_cited_where_only_competitors_appear(ws):
    found = Measured(ws, [
        citing("a.example/1", "a.example/2", retrieved("a.example/3"), text="蔚来ES8、问界M9"),
        citing("a.example/1", text="问界M9"),
        citing("a.example/2", "a.example/4", text="蔚来ES8、理想L9"),
        citing("a.example/5", text="都不错")])
    assert found.table("gaps", "page", "without_target", "with_target", "competitors") == [
        ("a.example/1", 2, 0, "问界M9, 蔚来ES8"), ("a.example/2", 1, 1, "蔚来ES8, 问界M9")]


def test_what_is_unknown_or_not_configured_is_null(ws):
    found = Measured(ws, [citing("https://lixiang.com"), citing(),
                          citing(references="[1] 理想官网")], {})
    assert [found["total"][name] for name in (
        "citation_rate", "own_citation_rate", "own_citation_share", "watched_citation_rate")] == [
        0.5, None, None, None]
    for words in ("lists no domains", "app (1 of 3 answers)"):
        assert words in found.notices


def test_it_needs_no_judge(ws):
    alone = {"sources": ws.source([citing("https://a.example/1"), citing()]),
             "metrics": [{"type": "citations", "params": {"target_brand": "理想L9"}}]}
    assert "there is none" in ws.refusal(alone)
    runs = [ws.run({**alone, "metrics": ["citations"]}) for _ in range(2)]
    found = runs[0]["metrics"]["citations"]
    assert (found["total"]["citation_rate"], found["total"]["own_citation_rate"]) == (0.5, None)
    assert found["by_question_type"] == {}
    assert not {"gaps", "actions"} & {table["id"] for table in found["tables"]}
    compared = ws.json("compare", runs[0].id, runs[1].id)["citations"]
    assert compared["total"]["citation_rate"]["difference"] == 0


def test_a_flood_of_pages_is_capped_and_the_frequent_and_watched_stay_right(ws):
    records = [citing("a.example/often", *[f"a.example/{n}/{k}" for k in range(100)])
               for n in range(250)]
    found = Measured(ws, records, max_rows=3, watch_urls=["a.example/0/0"])
    assert found.table("pages", "page", "cited")[0] == ("a.example/often", 250)
    assert len(found.table("pages", "page")) == 3
    assert found.table("watch_urls", "cited") == [(1,)]
    assert found["total"]["citations_per_answer"] == 101
    assert "first 3 of at least" in found.notices and "up to 1 too low" in found.notices


def test_a_watched_page_must_be_an_address(ws):
    message = ws.refusal(experiment(ws, [citing()], watch_urls=["a.example/1", "我的文章"]))
    assert '"我的文章" is not a page\'s address' in message


def test_the_recorded_answers_agree_with_a_plain_count(ws):
    records = [json.loads(line) for line in shared_data("answers/deepseek-cars-zh.jsonl").open()]
    counts = dict(Measured(ws, records).table("domains", "domain", "cited"))
    for domain in ("zol.com.cn", "autohome.com.cn", "people.com.cn"):
        assert counts[domain] == sum(
            any(f".{domain}/" in source["url"] for source in record["references"])
            for record in records)
