"""A report's logo and commentary, as people save them, and what a PDF needs."""

import json
import random
import re
import zipfile
from pathlib import Path

import pytest
from harness import answers, brand, questions
from pdf_kit import pages_of, poppler, text_of
from pictures import png
from standin import answer
from workbench_client import Workbench

NOTES = "# 小结\n\n本月“理想L9”上升 5 个百分点。"
SVG = ('<svg xmlns="http://www.w3.org/2000/svg" width="30" height="10">'
       '<script>top.hit=1</script><image href="http://127.0.0.1:9/a"/></svg>')


def reported(ws, *types, **params):
    return {"sources": ws.source(answers("理想L9不错")), **brand(),
            "reporters": [{"type": name, "params": params} for name in types]}


def embedded_commentary(ws, saved, **params):
    run = ws.run(reported(ws, "html", commentary=ws.write("点评.txt", saved), **params))
    page = (run.folder / "report.html").read_text()
    return json.loads(re.search(r'id="letterhead">(.*?)</script>', page)[1])["commentary"]


@pytest.mark.parametrize("saved", [
    NOTES.encode("utf-8-sig"), NOTES.replace("\n", "\r\n").encode("gbk"),
    (NOTES + "\n").replace("\n", "\r\n").encode("utf-16"), ("\ufeff" + NOTES).encode("utf-16-be"),
    NOTES.replace("\n", "\r").encode()], ids=["bom", "gbk", "utf-16", "utf-16-be", "cr"])
def test_a_commentary_is_read_as_it_was_saved(ws, saved):
    assert embedded_commentary(ws, saved) == NOTES


def test_a_clients_copy_has_no_comment_of_the_commentary(ws):
    typed = ("- 甲<!-- 内部 -->，乙<!---->\n<!-- 两行\n内部 -->\n<！—— 内部 ——>\n- 丙 --> 丁\n"
             "[//]: # (内部)\n\n戊<!-- 没有写完\n\n内部")
    assert embedded_commentary(ws, typed, audience="client") == "- 甲，乙\n- 丙 --> 丁\n\n戊"
    assert embedded_commentary(ws, typed) == typed


REFUSED = [
    ("commentary", b"PK\x03\x04\x14\x00\x06\x00\xa4\xff", "not plain text"),
    ("commentary", rb"{\rtf1\ansi hello}", "not plain text"),
    ("commentary", "Les résultats sont élevés.".encode("cp1252"), "UTF-8, UTF-16 or GBK"),
    ("commentary", "本月品牌的曝光率明顯上升，可以繼續投放。".encode("big5"), "UTF-8, UTF-16 or GBK"),
    ("commentary", b"a" * 200_001, "larger than 200 KB"),
    ("logo", b"GIF89a", "not a PNG, JPEG or SVG"),
    ("logo", b"", "not a PNG, JPEG or SVG"),
    ("logo", b"\xff\xd8\xff\xe0\x00\x10JFIF", "cut short"),
    ("logo", SVG[:-3].encode(), "cut short"),
    ("logo", b"<svg/>", "lacks xmlns"),
    ("logo", png(10_001, 1), "10001 by 1 pixels")]


@pytest.mark.parametrize("param, content, cause", REFUSED, ids=range(len(REFUSED)))
def test_a_bad_file_is_refused_before_the_run(ws, param, content, cause):
    reporter = ("html", "xlsx", "pdf")[len(content) % 3]
    refusal = ws.refusal(reported(ws, reporter, **{param: ws.write("given", content)}))
    assert cause in refusal and "given" in refusal


def test_a_picture_that_is_cut_anywhere_is_refused(ws):
    whole = png(20, 20)
    for end in random.Random(1).sample(range(8, len(whole)), 6):
        config = reported(ws, "html", logo=ws.write("logo.png", whole[:end]))
        assert "cut short" in ws.refusal(config)


def test_an_svg_is_only_a_picture(ws, show):
    run = ws.run(reported(ws, "html", "xlsx", logo=ws.write("logo.svg", SVG)))
    page = show(run)
    assert page.value("document.querySelector('.sender img').naturalWidth") == 30
    assert page.value("window.hit") is None
    assert "cannot show an SVG logo" in run.stderr


def test_nothing_is_spent_where_no_pdf_can_be_made(ws, serve, browser_env):
    server = serve(lambda request: answer(request, "理想L9"))
    config = {"inputs": questions(1), "platforms": [server.platform()], **brand(),
              "reporters": ["pdf"]}
    ws.write("fonts/latin.ttf", next(Path("/usr/share/fonts").rglob("DejaVuSans.ttf")).read_bytes())
    ws.write("fonts.conf", f"<fontconfig><dir>{ws.folder}/fonts</dir></fontconfig>")
    ws.env["FONTCONFIG_FILE"] = str(ws.folder / "fonts.conf")
    assert "no Chinese font" in ws.refusal(config)
    ws.env["SOUNDING_BROWSER"] = "absent"
    assert "reporter 'pdf': the browser absent cannot be run" in ws.refusal(config)
    assert server.requests == []


def test_the_workbench_prints_wide_and_long_tables_whole(ws, browser_env):
    platforms = [f"助手{number:02}" for number in range(24)]
    rows = [row for name in platforms for row in answers("理想L9不错", platform=name)]
    rows += [row for number in range(44) for row in answers(
        "理想L9不错", query=f"第{number:02}问\U0010ABCD，" + "这款车怎么样" * 5, platform=platforms[0])]
    bench = Workbench(ws)
    logo = bench.upload("logo.png", png(60, 20), content="any")["path"]
    run = bench.run({"sources": ws.source(rows), **brand(),
                     "reporters": [{"type": "pdf", "params": {"logo": logo}}]})
    file = ws.folder / ws.write("got.pdf", bench.send(
        "GET", f"/api/runs/{run}/files/report.pdf").body)
    assert "".join(platforms) in text_of(file) and "第43问?，" in text_of(file)
    of_questions = [page for page in pages_of(file) if re.search(r"第 ?\d\d ?问", page)]
    assert len(of_questions) > 1 and all("回答数" in page for page in of_questions)

    poppler("pdftoppm", "-jpeg", "-singlefile", "-r", 10, file, ws.folder / "photo")
    book = ws.run(reported(ws, "xlsx", logo="photo.jpg")).folder / "report.xlsx"
    with zipfile.ZipFile(book) as parts:
        assert parts.read("xl/media/image1.jpeg") == (ws.folder / "photo.jpg").read_bytes()
