"""Where a browser's window goes, and whom it leaves the keyboard."""

import json
import os
import shutil
import socket
import subprocess
import threading
from pathlib import Path

import pytest

from chat_site import Turn
from desktop import desktop, locked_display
from harness import Run
from path_kit import Pages, add, plain, point_presets
from pictures import jpeg_size
from web_presets import browser_processes, point_preset, until

pytestmark = pytest.mark.usefixtures("browser_env")

REPORT = """<p id=seen></p><script>
  seen.textContent = JSON.stringify({agent: navigator.userAgent, height: innerHeight});</script>"""
GRABBY = """<textarea autofocus></textarea>
  <button id=plain onclick="log.append('plain ')">plain</button>
  <button id=focus onclick="window.focus(); log.append('focus ')">focus</button>
  <button id=alert onclick="alert(1); log.append('alert ')">alert</button>
  <button id=ask onclick="Notification.requestPermission(() => log.append('ask '))">ask</button>
  <a id=tab href=/other target=_blank onclick="log.append('tab ')">tab</a><p id=log></p>"""


def read(target):
    return {"read": {"kind": "note", "id": {"css": target}, "text": {"css": target}}}


def reporting(ws, pages):
    return add(ws, plain(pages.origin, {"open": pages.origin + "/"}, read("#seen")))


def seen_in(run):
    return json.loads(run["outputs"][0]["text"])


def displays(ws):
    """The command lines of this workspace's virtual displays, and of what watches over them."""
    return [line.split("\0") for line in browser_processes(ws).values() if "Xvfb" in line]


def test_a_run_has_a_real_window_also_with_no_display(ws):
    with Pages({"/": REPORT}) as pages:
        version = reporting(ws, pages)
        seen = seen_in(ws.command("path", "run", version))
        assert "Chrome/" in seen["agent"] and "Headless" not in seen["agent"]
        assert seen["height"] > 1800 and not displays(ws)
        # Nothing is disguised: a headless browser says that it is one.
        seen = seen_in(ws.command("path", "run", version, "--headless"))
        assert "HeadlessChrome/" in seen["agent"]


def test_a_display_that_cannot_be_reached_is_none(ws):
    wall = "<p class=login-modal>登录"
    with Pages({"/": REPORT, "/explore": wall}) as pages, locked_display(ws):
        ws.env["WAYLAND_DISPLAY"] = str(ws.folder / "no-compositor")
        assert seen_in(ws.command("path", "run", reporting(ws, pages)))["height"] > 1800
        point_presets(ws, pages.origin)
        keyboard, terminal = os.openpty()
        run = ws.command("path", "run", "xiaohongshu-search", "--param", "keyword=a", "--window",
                         code=3, stdin=terminal)
        assert run.brief["trail"]["stopped"] == "logged_out" and "see to it" not in run.stderr
        assert "cannot be reached" in ws.call("init-profile", "xiaohongshu", "--force",
                                              code=1).stdout
        os.close(keyboard)
        os.close(terminal)


def test_with_no_display_and_no_xvfb_both_remedies_are_named(ws):
    with Pages({}) as pages:
        version = reporting(ws, pages)
    ws.env["PATH"] = str(ws.folder)
    [row] = ws.command("path", "run", version, code=3)["outputs"]
    assert "package xvfb" in row["error"] and "`headless: true`" in row["error"]


def test_a_virtual_display_is_private_and_does_not_outlive_a_killed_run(ws):
    with Pages({"/": None}) as pages:
        process = ws.start("path", "run", reporting(ws, pages))
        until(lambda: pages.requested)
        [server] = [line for line in displays(ws) if line[0] == shutil.which("Xvfb")]
        name, authority = server[1], Path(server[server.index("-auth") + 1])

        def connects(**variables):
            return subprocess.run([shutil.which("xprop"), "-root"], capture_output=True,
                                  env={"DISPLAY": name, **variables}).returncode == 0

        assert connects(XAUTHORITY=str(authority)) and not connects()
        assert authority.stat().st_mode & 0o777 == 0o600
        assert ["-nolisten", "tcp"] in [server[at:at + 2] for at in range(len(server))]
        assert not Path(f"/tmp/.X11-unix/X{name[1:]}").exists()
        process.kill()
        until(lambda: not browser_processes(ws))


def test_wayland_alone_is_a_display(ws):
    """With a socket and a program that stand in: no compositor is run."""
    ws.write("browser", '#!/bin/sh\necho "$@" | grep -o -e "--ozone-platform=[a-z0-9]*"; exit 1')
    (ws.folder / "browser").chmod(0o755)
    ws.env.update(SOUNDING_BROWSER=str(ws.folder / "browser"), XDG_RUNTIME_DIR=str(ws.folder),
                  WAYLAND_DISPLAY="w")
    with socket.socket(socket.AF_UNIX) as compositor, Pages({}) as pages:
        compositor.bind(str(ws.folder / "w"))
        compositor.listen()
        [row] = ws.command("path", "run", reporting(ws, pages), code=3)["outputs"]
    assert "--ozone-platform=wayland" in row["error"]


class Gate(dict):
    """Pages, of which `/next` is held back until the test has had its look."""

    def __init__(self, pages):
        super().__init__(pages)
        self.reached, self.opened = threading.Event(), threading.Event()

    def get(self, path, default):
        if path == "/next":
            self.reached.set()
            self.opened.wait(60)
        return super().get(path, default)


@pytest.mark.parametrize("minimised", [False, True], ids=["covered", "minimised"])
def test_a_run_never_takes_the_keyboard(ws, minimised):
    gate = Gate({"/": GRABBY, "/next": GRABBY})
    controls = ["plain", "focus", "alert", "tab", "ask"]
    with Pages(gate) as pages, desktop(ws) as person:
        path = plain(pages.origin, {"open": pages.origin + "/"},
                     {"fill": {"target": "textarea", "text": "你好"}}, {"click": "#plain"},
                     {"open": pages.origin + "/next"},
                     *({"click": "#" + control} for control in controls),
                     {"wait": {"css": "#log", "contains": "ask"}}, read("#log"))
        process = ws.start("path", "run", add(ws, path), "--format", "json")
        assert gate.reached.wait(100)
        assert person.stack() == [person.browser(), person.persons]
        if minimised:
            person.ask("xdotool", "windowminimize", "--sync", person.browser())
        gate.opened.set()
        run = Run(json.loads(ws.finish(process, 0).stdout))
        assert run["outputs"][0]["text"].split() == controls
        assert person.has_kept_the_keyboard()
    assert all(step["screenshot"] for step in run.brief["trail"]["steps"])


def test_a_window_that_the_page_opens_is_closed_and_the_keyboard_goes_back(ws):
    opening = """<button onclick="const popup = open('/other', '', 'width=300'); setInterval(() =>
      { if (popup.closed) log.textContent = 'closed'; }, 50)">open</button><p id=log></p>"""
    gate = Gate({"/": opening, "/next": REPORT})
    with Pages(gate) as pages, desktop(ws) as person:
        path = plain(pages.origin, {"open": pages.origin + "/"}, {"click": "button"},
                     {"wait": {"text": "closed"}}, {"open": pages.origin + "/next"}, read("#seen"))
        process = ws.start("path", "run", add(ws, path))
        assert gate.reached.wait(100)
        until(lambda: person.focused() == person.persons and len(person.stack()) == 2, 30)
        gate.opened.set()
        ws.finish(process, 0)


def test_a_long_answer_is_photographed_whole_in_a_window_that_fits_the_desktop(ws, site):
    chat = site("deepseek", lambda _: Turn("\n\n".join(f"第 {line} 段。" for line in range(32))))
    point_preset(ws, "deepseek", chat.url)
    asking = {"platforms": ["deepseek"], "inputs": ["你好", "再见"]}

    def heights(run):
        return [jpeg_size(run.folder / record["screenshot"])[1] for record in run["outputs"]]

    with desktop(ws) as person:
        shown = heights(ws.run(asking))
        assert person.has_kept_the_keyboard()
    assert shown == heights(ws.run(asking)) and min(shown) > 1000


def test_a_window_comes_to_the_front_when_a_person_is_needed(ws):
    wall = """<p id=wall class=login-modal>登录</p><input autofocus oninput="if (value == 'me')
      { localStorage.user = value; location.reload(); }"><script>if (localStorage.user)
      document.body.innerHTML = '<p id=seen>in</p>'</script>"""
    with Pages({"/": wall}) as pages, desktop(ws) as person:
        path = plain(pages.origin, {"open": pages.origin + "/"}, read("#seen"),
                     signs={"logged_out": "#wall"})
        process = ws.start("path", "run", add(ws, path), "--format", "json", stdin=person.terminal)
        until(lambda: person.focused() == person.browser() == person.stack()[-1])

        def has_logged_in():
            person.ask("xdotool", "key", "ctrl+a", "m", "e")
            return process.poll() is not None or pages.requested.count("/") > 2

        until(has_logged_in)
        assert Run(json.loads(ws.finish(process, 0).stdout))["outputs"][0]["text"] == "in"
