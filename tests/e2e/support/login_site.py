"""A chat site whose login needs a mouse and a keyboard, and a person who works it from afar."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

from chat_site import ChatSite

NAME, CODE = "王小明", "Zq7 x9-secret"

# The middle of each control, which is 200 by 40 pixels.
SPOTS = {name: (200, 60 + 60 * row) for row, name in enumerate(
    ("name", "code", "slider", "partner", "submit", "away", "away_popup", "file", "download",
     "local", "alert"))}

FORM = """<!doctype html><meta charset="utf-8"><title>登录</title><body style="height: 3000px">
<style>[id] { position: fixed; width: 200px; height: 40px; box-sizing: border-box } PLACES</style>
<form><input id="name" name="who" placeholder="姓名">
<input id="code" name="word" placeholder="口令"><button id="submit">登录</button></form>
<input id="slider" type="range" value="50">
<button id="partner" onclick="open('PARTNER/popup', '', 'width=500,height=400')">第三方授权</button>
<a id="away" href="STRANGER/away">别的网站</a>
<button id="away_popup" onclick="open('STRANGER/popup', '', 'noopener')">别的弹窗</button>
<input id="file" type="file"><a id="download" href="/frame/a" download="a.txt">下载</a>
<a id="local" href="file:///no-such-file">本机文件</a>
<button id="alert" onclick="alert('口令有误')">提示</button>
<iframe src="STRANGER/framed" style="position: fixed; left: 500px"></iframe>
<script>
let granted = false;
onmessage = () => granted = true;
document.forms[0].onsubmit = async (event) => {
  event.preventDefault();
  const [name, code, slider] = ["name", "code", "slider"].map((id) => document.getElementById(id));
  const done = {name: name.value, code: code.value, slider: slider.value, granted,
                scrolled: scrollY > 0};
  await fetch("PARTNER/login/" + encodeURIComponent(JSON.stringify(done)), {mode: "no-cors"});
  await fetch("/person", {method: "POST", body: "null"});
  location.reload();
};
</script>"""

POPUP = """<!doctype html><meta charset="utf-8"><button style="position: fixed; inset: 0;
width: 100%" onclick="opener.postMessage('', '*'); window.close()">同意授权</button>"""


class Neighbour(ThreadingHTTPServer):
    """Another origin, which tells `heard` of each path."""

    def __init__(self, heard):
        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                heard(unquote(self.path))
                self.send_response(200)
                self.send_header("Content-Type", "text/html")
                self.end_headers()
                self.wfile.write(POPUP.encode())

            def log_message(self, *arguments):
                pass

        super().__init__(("127.0.0.1", 0), Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()


class LoginSite(ChatSite):
    """It lets in whoever gives NAME and CODE. `partner` is for its `login_origins`."""

    def __init__(self):
        super().__init__("kimi", logged_in=False)
        self.tries = []
        self.strayed = []
        self.partner = Neighbour(self.hear)
        self.stranger = Neighbour(self.strayed.append)

    def hear(self, path):
        if path.startswith("/login/"):
            self.tries.append(json.loads(path.removeprefix("/login/")))
            if (self.tries[-1]["name"], self.tries[-1]["code"]) == (NAME, CODE):
                self.log_in()

    def platform(self):
        return {"name": "kimi", "type": "kimi", "limits": {"per_minute": 6000},
                "params": {"url": self.url, "login_origins": [self.partner.origin]}}

    def page(self, logged_in):
        if logged_in:
            return super().page(True)
        places = "".join(f"#{name} {{ left: {x - 100}px; top: {y - 20}px }}"
                         for name, (x, y) in SPOTS.items())
        return (FORM.replace("PLACES", places).replace("PARTNER", self.partner.origin)
                .replace("STRANGER", self.stranger.origin))

    def close(self):
        for neighbour in (self.partner, self.stranger):
            neighbour.shutdown()
            neighbour.server_close()
        super().close()


class Window:
    """A login's window, through the API."""

    def __init__(self, bench, name, **options):
        self.bench = bench
        self.job = bench.post("logins", {"name": name, "in_page": True, **options})
        self.path = f"jobs/{self.job['id']}/window"
        self.sight = {"version": 0}
        self.until(lambda sight: sight.get("image") and sight["origin"])

    def settle(self):
        """A page takes no click before it is drawn, and a person would wait for that too."""
        while (sight := self.bench.get(self.path, seen=self.sight["version"]))["image"]:
            self.sight = sight

    def until(self, holds):
        deadline = time.monotonic() + 30
        while not holds(self.sight):
            assert time.monotonic() < deadline, {**self.sight, "image": None}
            self.sight = self.bench.get(self.path, seen=self.sight["version"])
        return self.sight

    def make(self, *gestures):
        self.bench.post(self.path, {"gestures": gestures})

    def click(self, control):
        x, y = SPOTS[control]
        self.make({"type": "down", "x": x, "y": y}, {"type": "up", "x": x, "y": y})

    def notice_after(self, control):
        had = self.sight["notices"]
        self.click(control)
        return self.until(lambda sight: sight["notices"] > had)["notice"]
