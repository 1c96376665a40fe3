"""The citations metric, on synthetic answers unless a test says otherwise."""

import json
import random
from urllib.parse import quote

import pytest
from harness import brand, shared_data

REDIRECT = "https://vertexaisearch.cloud.google.com/grounding-api-redirect/"
DOMAINS = {"理想L9": ["www.LiXiang.com", "lixiang.tmall.com", "理想.中国"], "蔚来ES8": ["nio.cn"]}


def citing(*sources, text="理想L9", platform="app", query="哪个好？", **more):
    return {"query": query, "platform": platform, "final_answer": text, "sources": sources, **more}


def retrieved(url):
    return {"url": url, "cited": False}


def experiment(ws, records, domains=DOMAINS, **params):
    return {"sources": ws.source(records), "judges": brand(domains=domains)["judges"],
            "metrics": [{"type": "citations", "params": params}], "reporters": []}


class Measured(dict):
    def __init__(self, ws, *arguments, **params):
        super().__init__(ws.run(experiment(ws, *arguments, **params))["metrics"]["citations"])
        self.notices = " ".join(notice["en"] for notice in self["notices"])

    def table(self, name, *columns):
        table = next(table for table in self["tables"] if table["id"] == name)
        ids = [column["id"] for column in table["columns"]]
        return [tuple(row[ids.index(column)] for column in columns) for row in table["rows"]]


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
    assert found.table("watch_urls", "url", "cited") == [
        ("zol.com.cn/2/", 1), ("https://news.example/never", 0)]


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
    assert "no usable web address, and so under no domain or page: 5" in found.notices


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


def test_gaps_are_pages_cited_where_only_competitors_appear(ws):
    found = Measured(ws, [
        citing("a.example/1", "a.example/2", retrieved("a.example/3"), text="蔚来ES8、问界M9"),
        citing("a.example/1", text="问界M9"),
        citing("a.example/2", "a.example/4", text="蔚来ES8、理想L9"),
        citing("a.example/5", text="都不错")])
    assert found.table("gaps", "page", "without_target", "with_target", "competitors") == [
        ("a.example/1", 2, 0, "问界M9, 蔚来ES8"), ("a.example/2", 1, 1, "蔚来ES8, 问界M9")]


def test_what_is_unknown_or_not_configured_is_null(ws):
    found = Measured(ws, [citing("https://lixiang.com"), citing(platform="offline"),
                          citing(platform="old", references="[1] 理想官网")], {})
    assert [found["total"][name] for name in (
        "citation_rate", "own_citation_rate", "own_citation_share", "watched_citation_rate")] == [
        0.5, None, None, None]
    assert found["by_platform"]["old"]["citation_rate"] is None
    for words in ("lists no domains", "No answer from offline", "only text"):
        assert words in found.notices


def test_it_needs_no_judge(ws):
    alone = {"sources": ws.source([citing("https://a.example/1"), citing()]),
             "metrics": [{"type": "citations", "params": {"target_brand": "理想L9"}}]}
    assert "there is none" in ws.refusal(alone)
    runs = [ws.run({**alone, "metrics": ["citations"]}) for _ in range(2)]
    found = runs[0]["metrics"]["citations"]
    assert (found["total"]["citation_rate"], found["total"]["own_citation_rate"]) == (0.5, None)
    assert found["by_question_type"] == {}
    assert [table["id"] for table in found["tables"]] == ["domains", "pages"]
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
