"""What the weibo_scraper source makes of a reply. Rows written here are synthetic."""

import json
import random
from urllib.parse import quote

import jsonschema
import pytest

from harness import ROOT, shared_data
from weibo_checks import SCHEMA, files_with
from weibo_site import FORMATS, Reply, envelope, rows, source

CORE = ("rank", "word", "heat", "label", "is_topic")
SEARCH = "https://s.weibo.com/weibo?q="


def collect(ws, *asked, **params):
    run = ws.run({"sources": [source(*asked, **params)]})
    jsonschema.validate(run["weibo_hotsearch"], SCHEMA)
    return run


def board_of(ws, server, *topics):
    server.show(*topics)
    return collect(ws, server)["weibo_hotsearch"]


def core(items):
    return [{name: item[name] for name in CORE} for item in items]


def ranked(items):
    return [(item["rank"], item["word"]) for item in items]


def on_the_wire(name):
    """Some archives kept only a part of the reply."""
    recorded = json.loads(shared_data(f"weibo/{name}").read_text())
    if name.startswith("realtime"):
        return {"ok": 1, "data": {"realtime": recorded}}
    return {"ok": 1, "data": recorded["source"]} if name.startswith("bandlist") else recorded


def test_every_recording_gives_its_rows_or_fails(ws, servers, clock):
    expected = json.loads(shared_data("weibo/expected_rows.json").read_text())
    assert len(expected) == 19
    for name, wanted in expected.items():
        form = name.split("_")[0]
        server = servers[FORMATS.index(form) if form in FORMATS else 0]
        server.reply = Reply(on_the_wire(name))
        clock.advance(600)
        if not any(row["heat"] for row in wanted["rows"]):
            assert ws.run({"sources": [source(server)]}, code=3).counts == {"failed": 1}, name
            continue
        run = collect(ws, server)
        board = run["weibo_hotsearch"]
        assert core(board["items"]) == wanted["rows"], name
        assert core(board["other_flags"]) == core(wanted["dropped_by_flag"]), name
        assert board["source"] == server.form and run.brief["notices"] == []
        assert [(each["fields"]["rank"], each["text"]) for each in run["outputs"]] == sorted(
            ranked(wanted["rows"] + wanted["dropped_by_flag"])), name


def test_the_document_and_the_records(ws, weibo):
    weibo.show({"word": "示例爆款", "flag": 4, "label_name": "爆", "num": 9_000_001},
               {"word": "示例 词条", "flag": 2, "label_name": "热", "topic_flag": 0,
                "word_scheme": "示例 词条", "num": 1234})
    run = collect(ws, weibo)
    time = "2026-04-13T09:30:00+08:00"
    assert run["weibo_hotsearch"] == {
        "schema": "weibo_hotsearch_v1", "source": "weibo", "stale": False, "crawl_time": time,
        "age_seconds": 0, "retention_days": 90,
        "items": [{"rank": 2, "word": "示例 词条", "heat": 1234, "label": "热",
                   "board_type": "realtime", "is_topic": False, "note": "示例 词条",
                   "word_scheme": "示例 词条", "source_url": SEARCH + quote("示例 词条"),
                   "crawl_time": time}],
        "other_flags": [{"rank": 1, "word": "示例爆款", "heat": 9_000_001, "label": "爆",
                         "board_type": "realtime", "is_topic": True, "note": "示例爆款",
                         "word_scheme": "#示例爆款#", "source_url": SEARCH + quote("#示例爆款#"),
                         "crawl_time": time}]}
    first, second = run["outputs"]
    assert (first["kind"], first["id"], first["text"], first["platform"]) == (
        "topic", "示例爆款", "示例爆款", "weibo")
    assert (first["collected_at"], first["source_url"]) == (time, SEARCH + quote("#示例爆款#"))
    assert first["expires_at"].startswith("2026-07-12T01:30:00")
    assert first["fields"] == {
        "rank": 1, "heat": 9_000_001, "label": "爆", "board_type": "realtime", "is_topic": True,
        "note": "示例爆款", "word_scheme": "#示例爆款#", "crawl_time": time, "source": "weibo",
        "stale": False, "other_flag": True}
    assert second["fields"]["other_flag"] is False


@pytest.mark.parametrize("change", [{"heat": "12"}, {"rank": 0}, {"label": ""}, {"uid": 1}])
def test_the_schema_refuses_a_wrong_item(ws, weibo, change):
    board = board_of(ws, weibo, "示例")
    board["items"][0].update(change)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(board, SCHEMA)


def test_rank_is_realpos_and_is_never_renumbered(ws, weibo):
    board = board_of(ws, weibo, {"word": "丙", "realpos": 51}, {"word": "甲", "realpos": "2"},
                     {"word": "乙", "realpos": 6, "rank": 4})
    assert ranked(board["items"]) == [(2, "甲"), (6, "乙"), (51, "丙")]


def test_ads_are_dropped(ws, weibo):
    marks = [{"is_ad": 1}, {"is_ad": True}, {"topic_ad": 1}, {"topic_ad": 6}, {"topic_ad": True},
             {"topic_ad": "1"}, {"is_ad": 1, "flag": 4}]
    plain = [{"is_ad": 0}, {"is_ad": False}, {"topic_ad": 0}, {"topic_ad": None}, {"is_ad": "0"}]
    board = board_of(ws, weibo, *({"word": f"广告{n}", **mark} for n, mark in enumerate(marks)),
                     *({"word": f"话题{n}", **mark} for n, mark in enumerate(plain)))
    assert ranked(board["items"]) == [(8 + n, f"话题{n}") for n in range(5)]
    assert board["other_flags"] == [] and files_with(ws.folder, "广告") == []


def test_only_flags_0_1_2_are_items_and_no_other_topic_is_lost(ws, weibo):
    flags = [4, 0, 16, 1, 32768, 2, "", None, -1, 3]
    board = board_of(ws, weibo, *({"word": f"话题{flag}", "flag": flag} for flag in flags))
    assert ranked(board["items"]) == [(2, "话题0"), (4, "话题1"), (6, "话题2")]
    assert [item["rank"] for item in board["other_flags"]] == [1, 3, 5, 7, 8, 9, 10]


def test_a_word_is_on_a_board_once_at_its_best_rank(ws, weibo):
    board = board_of(ws, weibo, {"word": "甲", "realpos": 9}, "乙",
                     {"word": "甲", "word_scheme": "甲"}, {"word": "乙", "flag": 4},
                     {"word": "丙", "is_ad": 1}, "丙")
    assert ranked(board["items"]) == [(2, "乙"), (3, "甲"), (6, "丙")]
    assert board["other_flags"] == []


def test_empty_values_are_null(ws, weibo):
    item, = board_of(ws, weibo, {"word": "甲", "label_name": "", "note": " ", "word_scheme": None,
                                 "topic_flag": ""})["items"]
    assert [item[name] for name in ("label", "note", "word_scheme", "is_topic")] == [None] * 4
    assert item["source_url"] == SEARCH + quote("甲")


def test_heat_is_an_integer_however_it_is_written(ws, servers):
    chance = random.Random(6)
    heats = {"284万": 2_840_000, "1.2亿": 120_000_000, "8860": 8860, 17.0: 17, 0: 0}
    for hundredths in chance.sample(range(1, 10**6), 200):
        heats[f"{hundredths // 100}.{hundredths % 100:02}万"] = hundredths * 100
    servers[2].reply = Reply({"code": 200, "data": [
        {"index": place, "title": f"话题{place}", "hot": hot} for place, hot in enumerate(heats, 1)]})
    found = [item["heat"] for item in collect(ws, servers[2])["weibo_hotsearch"]["items"]]
    assert found == list(heats.values()) and {type(heat) for heat in found} == {int}


def test_an_unknown_heat_is_never_zero(ws, weibo):
    unknown = [None, "", "很热", "-5", "nan", 1e300]
    weibo.show(*({"word": f"未知{n}", "num": num} for n, num in enumerate(unknown)), *"甲乙丙丁戊己")
    run = collect(ws, weibo)
    assert [item["word"] for item in run["weibo_hotsearch"]["items"]] == list("甲乙丙丁戊己")
    assert run.brief["notices"] == ["6 row(s) lacked a rank, a word or a heat, and were left out."]


def test_overlong_text_is_cut_between_characters(ws, weibo):
    family = "👨\u200d👩\u200d👧"
    board = board_of(ws, weibo, "长" * 5000, "𠮷" * 201, "a" * 198 + family, "b" * 195 + family)
    assert [item["word"] for item in board["items"]] == [
        "长" * 200, "𠮷" * 200, "a" * 198, "b" * 195 + family]


@pytest.mark.parametrize("place", range(3), ids=FORMATS)
def test_links_are_percent_encoded(ws, servers, place):
    texts = ["示例 空格", "涨50%", "C++", "a/b&c=d", "甲#乙", "表情😀\ufeff"]
    board = board_of(ws, servers[place], *texts)
    queries = [f"#{text}#" for text in texts] if place == 0 else texts
    assert [item["word"] for item in board["items"]] == texts
    assert [item["source_url"] for item in board["items"]] == [
        SEARCH + quote(query, safe="") for query in queries]


def test_heat_is_num_also_where_raw_hot_exists(ws, weibo):
    board = board_of(ws, weibo, {"word": "甲", "num": 7, "raw_hot": 9}, {"word": "乙", "num": 8})
    assert [item["heat"] for item in board["items"]] == [7, 8]


def test_no_account_id_post_cookie_or_raw_body_is_kept(ws, servers):
    weibo, aggregator, _ = servers
    private = {"mid": "PRIVATE-post", "user_info": {"uid": "PRIVATE-uid"},
               "url": "https://weibo.example/PRIVATE-account"}
    body = envelope("weibo", rows([{"word": "示例话题", **private}]))
    body["data"]["hotgov"] = {"word": "#置顶#", **private}
    replies = [Reply(body), Reply({"ok": -100, "msg": "PRIVATE", **private}), Reply(b"<p>PRIVATE"),
               Reply(b"PRIVATE", 302, {"Location": aggregator.url + "/PRIVATE"})]
    for reply in replies:
        reply.headers["Set-Cookie"] = "SUB=PRIVATE-cookie"
        weibo.reply = reply
        ws.run({"sources": [source(weibo, aggregator, pacing={"rest_s": 0})],
                "metrics": ["trend"]}, "--log-level", "debug")
    assert files_with(ws.folder, "示例话题") and files_with(ws.folder, "PRIVATE") == []
    assert len(weibo.requests) == 4
    assert not any("cookie" in request.headers for request in weibo.requests + aggregator.requests)


def test_the_bundled_config_works_as_it_is(ws, servers):
    ws.write("local/presets/weibo_scraper/endpoints.yaml",
             {"endpoints": [server.endpoint for server in servers]})
    servers[0].show("示例话题", "小米示例发布会", "示例车型召回")
    # A proxy that is ours, in case the presets above should ever not apply.
    ws.env.update(https_proxy=servers[2].url)
    run = ws.command("run", ROOT / "configs/weibo.yaml", "--plugin-dir", "local")
    assert run.counts == {"succeeded": 3} and len(servers[0].requests) == 1
    assert (run.folder / "report.html").exists() and (run.folder / "report.xlsx").exists()
    assert [row[6] for row in run["metrics"]["trend"]["tables"][0]["rows"]] == [None, "小米", "召回"]
