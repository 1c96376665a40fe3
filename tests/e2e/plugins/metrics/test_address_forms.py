"""One page is one page in all its address forms. The ids here are made up."""

import json
import random
import string
from urllib.parse import quote

import pytest
from harness import shared_data
from citation_kit import Measured, citing, experiment

LETTERS = string.digits + string.ascii_letters


def weibo_code(number):
    """A post's number as Weibo's own addresses write it."""
    def base62(value, width):
        return "".join(LETTERS[value // 62 ** place % 62] for place in reversed(range(width)))
    return base62(int(number[:2]), 1) + base62(int(number[2:9]), 4) + base62(int(number[9:]), 4)


def ids_from(rng):
    def text(alphabet, length):
        return "".join(rng.choices(alphabet, k=length))

    post = "5" + text(string.digits, 15)
    return {"n": "7" + text(string.digits, 18), "user": "1" + text(string.digits, 9),
            "short": "1" + text(string.digits, 7), "hex": text("0123456789abcdef", 24),
            "caps": "20260102A0" + text(string.digits + string.ascii_uppercase, 6),
            "sina": "i" + text(string.ascii_lowercase, 7) + text(string.digits, 7),
            "word": text(LETTERS, 11), "bv": "BV" + text(LETTERS, 10), "token": text(LETTERS, 22),
            "three": text(string.digits, 3), "post": post, "code": weibo_code(post)}


# Each entry is one page: its domain, and then its forms. Entries share ids, yet must stay apart.
PAGES = """
toutiao.com www.toutiao.com/article/{n}/ m.toutiao.com/group/{n}/ toutiao.com/a{n}
    m.toutiao.com/i{n}/?app=news_article m.toutiaocdn.com/i{n}
toutiao.com www.toutiao.com/w/{n}/
douyin.com www.douyin.com/video/{n} www.iesdouyin.com/share/video/{n}/?region=CN
    www.douyin.com/user/{token}?modal_id={n} m.douyin.com/share/video/{n}
    www.iesdouyin.com/share/slides/{n}
huxiu.com www.huxiu.com/article/{short}.html m.huxiu.com/article/{short}.html?f=rss
ithome.com www.ithome.com/0/{three}/123.htm m.ithome.com/html/{three}123.htm
163.com www.163.com/dy/article/{caps}.html c.m.163.com/news/a/{caps}.html?from=a
    m.163.com/dy/article/{caps}.html 3g.163.com/news/article/{caps}.html
    3g.163.com/dy/article_cambrian/{caps}.html
sohu.com www.sohu.com/a/{short}_{user} m.sohu.com/a/{short}_{user}/?pvid=1 www.sohu.com/a/{short}
    news.sohu.com/a/{short}_{user}
sina.com.cn finance.sina.com.cn/wm/2026-01-02/doc-{sina}.shtml?cref=cj
    finance.sina.cn/2026-01-02/detail-{sina}.d.html?vt=4
sina.com.cn k.sina.com.cn/article_{user}_{hex}.html k.sina.cn/article_{user}_{hex}.html?from=tech
    t.cj.sina.cn/articles/view/{user}/{hex} cj.sina.com.cn/articles/view/{user}/{hex}
news.qq.com news.qq.com/rain/a/{caps}?suid=&media_id= view.inews.qq.com/a/{caps}
    new.qq.com/rain/a/{caps} new.qq.com/omn/20260102/{caps}.html
mp.weixin.qq.com mp.weixin.qq.com/s/{token}?poc_token=a mp.weixin.qq.com/s/{token}
mp.weixin.qq.com mp.weixin.qq.com/s?__biz={word}==&mid={user}&idx=1&sn={hex}&scene=21
    mp.weixin.qq.com/s?idx=1&amp;__biz={word}%3D%3D&amp;mid={user}
mp.weixin.qq.com mp.weixin.qq.com/s?__biz={word}==&mid={user}&idx=2
mp.weixin.qq.com mp.weixin.qq.com/s?src=11&timestamp=1&signature={token}
zhihu.com zhuanlan.zhihu.com/p/{n} www.zhihu.com/tardis/zm/art/{n}?source_id=1003
zhihu.com www.zhihu.com/question/{user}/answer/{n} www.zhihu.com/answer/{n}
    www.zhihu.com/tardis/bd/ans/{n}
zhihu.com www.zhihu.com/question/{n}
baijiahao.baidu.com baijiahao.baidu.com/s?id={n}&wfr=spider&for=pc
    mbd.baidu.com/newspage/data/landingsuper?third=baijiahao&baijiahao_id={n}
baike.baidu.com baike.baidu.com/item/远岫/{short}?fr=a wapbaike.baidu.com/item/远岫/{short}
zhidao.baidu.com zhidao.baidu.com/question/{n}.html?fr=a zhidao.baidu.com/question/{n}
tieba.baidu.com tieba.baidu.com/p/{user} tieba.baidu.com/p/{user}?pn=1
tieba.baidu.com tieba.baidu.com/p/{user}?pn=2
bilibili.com www.bilibili.com/video/{bv}/?vd_source=a m.bilibili.com/video/{bv}?p=1 b23.tv/{bv}
bilibili.com www.bilibili.com/video/{bv}?p=2 m.bilibili.com/video/{bv}?t=9&p=2
bilibili.com www.bilibili.com/read/cv{short} www.bilibili.com/read/mobile?id={short}
xiaohongshu.com www.xiaohongshu.com/explore/{hex}?xsec_token=a www.rednote.com/explore/{hex}
    www.xiaohongshu.com/discovery/item/{hex}
xiaohongshu.com www.xiaohongshu.com/user/profile/{hex}
weibo.com weibo.com/{user}/{code} m.weibo.cn/detail/{post} m.weibo.cn/status/{code}
    weibo.com/{user}/{post}
weibo.com weibo.com/{user}/followers
weibo.com weibo.com/ttarticle/p/show?id={n} card.weibo.com/article/m/show/id/{n}
ifeng.com tech.ifeng.com/c/{word} i.ifeng.com/c/{word} ishare.ifeng.com/c/s/{word}
thepaper.cn www.thepaper.cn/newsDetail_forward_{short} m.thepaper.cn/baijiahao_{short}
    m.thepaper.cn/kuaibao_detail.jsp?contid={short}
36kr.com 36kr.com/p/{n} m.36kr.com/p/{n}?channel=a eu.36kr.com/zh/p/{n}
36kr.com eu.36kr.com/en/p/{n}
csdn.net blog.csdn.net/someone/article/details/{short} someone.blog.csdn.net/article/details/{short}
csdn.net bbs.csdn.net/someone/article/details/{short}
smzdm.com post.smzdm.com/p/{hex}/ post.m.smzdm.com/p/{hex}/
autohome.com.cn chejiahao.autohome.com.cn/info/{short}?reply=reply
    chejiahao.m.autohome.com.cn/info/{short}
autohome.com.cn www.autohome.com.cn/news/202601/{short}.html
    m.autohome.com.cn/news/202601/{short}-all.html
dongchedi.com www.dongchedi.com/article/{n} www.dcdapp.com/motor/m/feed/detail?group_id={n}
yiche.com news.yiche.com/hao/wenzhang/{short}/ news.m.yiche.com/hao/wenzhang/{short}/
    hao.m.yiche.com/wenzhang/{short}
zol.com.cn auto.zol.com.cn/1000/{short}.html#comments m.zol.com.cn/article/{short}.html
zol.com.cn ask.zol.com.cn/x/{short}.html
pconline.com.cn mobile.pconline.com.cn/1000/{short}.html g.pconline.com.cn/x/1000/{short}.html
xueqiu.com xueqiu.com/{user}/{short} xueqiu.com/{user}/{short}?scene=1
eastmoney.com finance.eastmoney.com/a/{n}.html wap.eastmoney.com/a/{n}.html
    finance.eastmoney.com/news/1699,{n}.html
people.com.cn auto.people.com.cn/n1/2026/0102/c1005-{short}.html
    auto.people.com.cn/BIG5/n1/2026/0102/c1005-{short}.html
news18a.com m.news18a.com/news/storys_{short}.html siteapp.news18a.com/m/news/storys_{short}.html
youtube.com www.youtube.com/watch?v={word}&t=9s youtu.be/{word}?si=a m.youtube.com/shorts/{word}
a.example a.example/article/{n} www.m.a.example/article/{n}
a.example a.example/group/{n}
"""


def disguised(rng, form):
    """As an assistant might give it."""
    address, _, fragment = ("https://" + form).partition("#")
    if rng.random() < 0.5:
        address += "&?"["?" not in address] + "f_link_type=f_linkinlinenote&flow_extra=eyJ9"
    address += f"#{fragment}" * bool(fragment)
    for _ in range(rng.randrange(3)):
        wrapper = rng.choice(["https://link.zhihu.com/?target={}",
                              "https://link.wtturl.cn/?target={}&scene=im&lang=zh"])
        address = wrapper.format(quote(address, safe=""))
    return address


def test_forms_of_one_id_agree_others_differ_and_a_counted_form_stays(ws):
    rng = random.Random(15)
    entries = [line.split() for line in PAGES.replace("\n    ", " ").strip().splitlines()]
    expected, records = {}, []
    for ids in [ids_from(rng) for _ in range(12)]:
        for domain, *forms in entries:
            title = f"page {len(expected)}"
            expected[title] = (domain, 2 * len(forms))
            for form in [form.format(**ids) for form in forms]:
                records += [citing({"url": url, "title": title})
                            for url in (form, disguised(rng, form))]
    rows = Measured(ws, records, max_rows=10_000).table("pages", "title", "domain", "cited", "page")
    assert {title: (domain, cited) for title, domain, cited, _ in rows} == expected

    again = Measured(ws, [citing({"url": page}) for *_, page in rows], max_rows=10_000)
    assert sorted(again.table("pages", "url", "page", "domain")) == sorted(
        (page, page, domain) for _, domain, _, page in rows)


def test_a_weibo_code_is_its_posts_number(ws):
    found = Measured(ws, [citing("weibo.com/1/z0JH2lOMb")])
    assert found.table("pages", "page") == [("weibo.com/detail/3501756485200075",)]


def test_a_brand_owns_its_domain_in_every_form_but_not_what_it_redirects_to(ws):
    urls = {"https://www.iesdouyin.com/share/video/1": 1, "https://v.douyin.com/abc": 1,
            "https://www.zhihu.com/tardis/zm/art/1": 1, "https://www.zhihu.com/question/1": 0,
            "https://auto.zol.com.cn/1000/10000001.html": 1, "https://view.inews.qq.com/a/1": 1,
            "https://www.google.com/url?q=https://a.example/": 0, "http://wiki.corp/a": 1,
            "https://link.zhihu.com/?target=https%3A//douyin.com/": 1,
            "https://link.zhihu.com/?target=javascript:1": None}
    domains = ["douyin.com", "zhuanlan.zhihu.com", "auto.zol.com.cn", "qq.com", "google.com",
               "wiki.corp"]
    found = Measured(ws, [citing(url, query=url) for url in urls], {"理想L9": domains})
    assert {url: group["own_citation_rate"] for url, group in found["by_question"].items()} == urls


def test_an_ending_that_is_no_top_level_domain_makes_no_site(ws):
    real = ["a.co.za", "a.com.np", "例子.中国", "a.github.io", "kb.internal"]
    found = Measured(ws, [citing("https://node.js", "http://Vue.js/", *real)])
    assert sorted(domain for domain, in found.table("domains", "domain")) == sorted(real)
    assert found["total"]["citations_per_answer"] == len(real)
    assert found["total"]["own_citation_rate"] == 0
    assert "only taken for an address, such as node.js, and are not counted: 2" in found.notices


def own_rules(ws, rules):
    ws.write("mine/presets/common/publishers-mine.yaml", rules)
    ws.env["SOUNDING_PLUGIN_PATH"] = str(ws.folder / "mine")


def test_a_users_file_adds_to_the_rules(ws):
    own_rules(ws, {"publishers": [
        {"domain": "daily.example", "names": ["某某日报"], "pages": [
            {"page": "www.daily.example/story/{id}", "forms": ["app.example/read?story={id}"]}]},
        {"domain": "sohu.com", "tracking": ["edition"]}]})
    found = Measured(ws, [citing("app.example/read?story=5", "m.sohu.com/a/1_2",
                                 "sohu.com/x?edition=1", {"title": "题", "publisher": "某某日报"})])
    assert sorted(found.table("pages", "domain", "page")) == [
        ("daily.example", "daily.example/story/5"), ("daily.example", "daily.example: 题"),
        ("sohu.com", "sohu.com/a/1"), ("sohu.com", "sohu.com/x")]


def page_rule(**rule):
    return {"publishers": [{"domain": "a.example", "pages": [rule]}]}


@pytest.mark.parametrize("rules, words", [
    (page_rule(page="a.example/{id}", forms=["a.example/*"]), "'a.example/*': it lacks the {id}"),
    (page_rule(page="a.example/x"), "needs an id"),
    (page_rule(page="a.example/*/{id}"), "can have no *"),
    (page_rule(page="b.example/{id}"), "not on a.example"),
    (page_rule(page="https://a.example/{id}"), "no https://"),
    (page_rule(page="a.example/{id"), "needs a name"),
    (page_rule(page="a.example/{id}/{id}"), "'a.example/{id}/{id}'"),
    (page_rule(page="{id}.a.example/x"), "begins with a host"),
    (page_rule(page="a.example/{id}", ids={"id": "[a"}), "the pattern of 'id' is not valid"),
    (page_rule(page="a.example/{id}", from_=[]), "unknown key"),
    ({"publishers": [{"domain": "a.example/x"}]}, "not a domain"),
    ({"redirects": ["a.example/go?to=*"]}, "needs {url}"),
    ({"tracking": ["*"]}, "a tracking parameter is a name")])
def test_a_bad_rule_is_refused_with_its_file(ws, rules, words):
    own_rules(ws, rules)
    message = ws.refusal(experiment(ws, [citing()]))
    assert words in message and "presets/common/publishers-mine.yaml" in message


def case(name):
    return [json.loads(line) for line in shared_data(f"cases/{name}.jsonl").open()]


def test_the_shared_cases(ws):
    placed = case("placed_articles")
    found = Measured(ws, placed, watch_urls=[record["placed"] for record in placed])
    assert found.table("watch_urls", "cited") == [(1,)] * 5
    assert found["total"]["watched_citation_rate"] == 1
    assert Measured(ws, case("not_a_domain")).table("domains", "domain") == [("blog.example",)]
    first, second = Measured(ws, case("inline_links"))["by_question"].values()
    assert (first["citations_per_answer"], second["citations_per_answer"]) == (2, 1)
