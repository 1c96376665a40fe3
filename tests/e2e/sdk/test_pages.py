"""Plugins own their screens: a third party's appear, and a bundled plugin's go with it."""

import shutil
import subprocess

import pytest
from harness import BUILD, ROOT
from weibo_site import BoardServer, source as board_source
from workbench_client import Workbench

OWN = ["概览", "报告", "实验", "趋势", "两期对比"], ["运行记录", "平台与登录", "成员", "插件", "团队"]


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    subprocess.run(["cmake", "--install", BUILD, "--prefix", folder], check=True,
                   stdout=subprocess.DEVNULL)
    return folder


@pytest.fixture
def plugins(ws, prefix):
    """The plugin folder of an install that is this test's own."""
    own = shutil.copytree(prefix, ws.folder / "install", ignore=shutil.ignore_patterns("doc"))
    ws.program = own / "bin/sounding"
    return own / "lib/sounding/plugins"


def menu(*more):
    return [*OWN[0], *more, *OWN[1]]


def test_a_plugin_that_is_built_outside_the_tree_has_its_screen(ws, prefix):
    source = shutil.copytree(ROOT / "sdk/examples/cpp-pages", ws.folder / "length")
    for step in (["-S", source, "-B", source / "build", f"-DCMAKE_PREFIX_PATH={prefix}"],
                 ["--build", source / "build"]):
        subprocess.run(["cmake", *step], check=True, stdout=subprocess.DEVNULL)
    bench = Workbench(ws, "--plugin-dir", source / "build/plugins")
    listed = bench.call("GET", "plugins", None, None, {}, {"Sounding-Language": "zh"})["plugins"]
    titles = {f"{each['kind']}/{each['name']}": each["title"] for each in listed}
    bench.walk("plugin-pages", menu=menu("热搜榜", "寻找线索", "采集路径", "篇幅"),
               accuracy=titles["metric/accuracy"], file=titles["source/file"],
               metrics=[titles[f"metric/{name}"] for name in ("brand", "reputation", "citations")])


@pytest.mark.parametrize("removed, screens, steps", [
    ("source_weibo_scraper", ["寻找线索", "采集路径"], 6),
    ("source_path", ["热搜榜"], 6),  # The screen of leads needs it.
    ("judge_brand", ["热搜榜", "寻找线索", "采集路径"], 0)])
def test_a_plugins_screens_go_with_it(ws, plugins, removed, screens, steps):
    (plugins / f"{removed}.so").unlink()
    bench = Workbench(ws)
    bench.walk("plugin-pages", menu=menu(*screens), steps=steps)
    bench.get(f"pages/{removed}.js", expect=404)


@pytest.mark.parametrize("folder", ["configs", "experiments"])
def test_the_weibo_screen_does_without_the_brand_judge(ws, plugins, folder):
    for removed in ("judge_brand", "reporter_webhook"):
        (plugins / f"{removed}.so").unlink()
    with BoardServer() as server:
        ws.write(plugins / "presets/weibo_scraper/endpoints.yaml", {"endpoints": [server.endpoint]})
        ws.env.update(https_proxy=server.url)  # In case that preset should ever not apply.
        ws.write(f"{folder}/weibo.yaml", {
            "id": "weibo", "sources": [board_source(server)], "metrics": ["trend"],
            "judges": [{"type": "brand", "params": {"target_brand": "远岫"}}],
            "reporters": [{"type": "webhook", "params": {"url": server.url}}]})
        Workbench(ws).walk("weibo-without-brands")


@pytest.mark.parametrize("script", ["throw new Error('broken')", "not ( a script", None])
def test_a_page_that_fails_is_named_and_takes_nothing_with_it(ws, plugins, script):
    page = plugins / "pages/source_weibo_scraper.js"
    page.write_text(script) if script else page.unlink()
    Workbench(ws).walk("plugin-pages", menu=menu("寻找线索", "采集路径"), expects_errors=True,
                       failure="插件 source/weibo_scraper 的页面未能加载")
