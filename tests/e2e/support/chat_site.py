"""Stand-in chat sites on loopback. Their page is in sites/, and their streams in chat_streams."""

import fcntl
import hashlib
import json
import os
import re
import shlex
import shutil
import subprocess
import threading
import time
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from chat_streams import NOTICE, STREAMS, Turn, pieces, unknown

__all__ = ["NOTICE", "OLD_ANSWER", "OTHER_CHAT", "ChatSite", "Question", "Turn",
           "browser_environment", "default_script"]

ROOT = Path(__file__).resolve().parents[3]
PAGE = Path(__file__).with_name("sites")
OLD_ANSWER = "这是上一个问题的回答。"
OTHER_CHAT = "我的私人对话"
# Long, and with a digit or a capital letter, which a word of a sentence has not.
TOKEN = re.compile(r"(?=[A-Za-z-]+[A-Z0-9]|[0-9])[A-Za-z0-9][A-Za-z0-9-]{5,}")


@dataclass
class Question:
    text: str
    deep: bool
    search: bool
    received_at: float  # time.monotonic()
    answered_at: float | None = None


def default_script(question: Question) -> Turn:
    tokens = TOKEN.findall(question.text)
    repeats = tokens and re.search("重复|复述|原样|回复|输出|repeat|reply", question.text, re.I)
    return Turn(max(tokens, key=len) if repeats else "回答：" + question.text,
                thinking="让我想一想。" if question.deep else "")


def browser_environment(folder: Path) -> dict[str, str]:
    """Variables with which the program starts a Chromium that can reach nothing but loopback."""
    program = shutil.which("chromium")
    assert program, "needs chromium on PATH"
    wrapper = folder / "loopback-chromium"
    wrapper.write_text(f"#!/bin/sh\nexec {shlex.quote(program)} --no-proxy-server --disable-gpu "
                       '--host-resolver-rules="MAP * ~NOTFOUND, EXCLUDE 127.0.0.1" "$@"\n')
    wrapper.chmod(0o755)
    return {"SOUNDING_BROWSER": str(wrapper), "HOME": str(folder)}


@cache
def bundle() -> Path:
    """The bundled page. It is made once for each state of its sources, by whoever comes first."""
    sources = [ROOT / "package-lock.json", *sorted(PAGE.iterdir())]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()
    folder = Path(os.environ.get("SOUNDING_BUILD", ROOT / "build")) / "chat-sites" / digest[:16]
    folder.mkdir(parents=True, exist_ok=True)
    with open(folder / "lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "whole").exists():
            subprocess.run(["esbuild", PAGE / "app.js", PAGE / "app.css", "--bundle", "--minify",
                            "--splitting", "--format=esm", "--log-level=error",
                            f"--outdir={folder}"], check=True)
            (folder / "whole").touch()
    return folder


class ChatSite:
    """The options are attributes too, and a change holds from the next load of the page.

    logged_in       False shows a login wall to a browser without the cookie: see `log_in`.
    challenge       "hidden", "visible" or "on_send". Setting it to None solves it.
    toggle_sticks   False makes the thinking switch ignore clicks.
    deep            The thinking switch starts on.
    old_turn        A finished conversation is already on the page.
    unknown_stream  The stream keeps its address and changes its form.
    deaf            The question can be typed, but is never sent.
    english         DeepSeek's switches have their English labels.
    variant         Doubao's menu names "models", or Yuanbao's has only the "expert" mode.
    status          The HTTP status with which the page is refused.

    Like the real sites, it refuses a headless browser. A test fails if it has clicked what no run
    or calibration may: another product, an upgrade or a deletion.
    """

    def __init__(self, skin: str, script: Callable[[Question], Turn] | None = None,
                 logged_in: bool = True, *, challenge: str | None = None,
                 toggle_sticks: bool = True, deep: bool = False, old_turn: bool = False,
                 unknown_stream: bool = False, deaf: bool = False, english: bool = False,
                 variant: str = "", status: int = 200) -> None:
        self.skin = skin
        self.script = script or default_script
        self.logged_in = logged_in
        self.challenge = challenge
        self.toggle_sticks = toggle_sticks
        self.deep = deep
        self.old_turn = old_turn
        self.unknown_stream = unknown_stream
        self.deaf = deaf
        self.english = english
        self.variant = variant
        self.status = status
        self.forbidden_clicks = 0
        self.questions: list[Question] = []
        self.loads: list[float] = []  # When the page was asked for.
        self.person_is_ready = False
        self.replies: dict[str, tuple[Question, list[tuple[float, bytes]]]] = {}
        self.closing = threading.Event()
        self.files = bundle()
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), lambda *given: Handler(self, *given))
        self.url = f"http://127.0.0.1:{self.server.server_port}/"
        threading.Thread(target=self.server.serve_forever, args=(0.02,), daemon=True).start()

    def log_in(self) -> None:
        """The person logs in, once, at the wall that is showing or the next. A cookie keeps it."""
        self.person_is_ready = True

    def close(self) -> None:
        self.closing.set()
        self.server.shutdown()
        self.server.server_close()
        assert self.forbidden_clicks == 0

    def page(self, logged_in: bool) -> str:
        self.loads.append(time.monotonic())
        state = {name: getattr(self, name) for name in ("skin", "toggle_sticks", "deep", "deaf",
                                                        "english", "variant")}
        state.update(logged_in=logged_in, other_chat=OTHER_CHAT,
                     challenge=self.challenge != "on_send" and self.challenge,
                     old_turn=self.old_turn and dict(shown(Turn()), text=OLD_ANSWER))
        return ('<!doctype html><meta charset="utf-8"><title>Chat</title>'
                '<link rel="stylesheet" href="/static/app.css">'
                f'<script type="application/json">{json.dumps(state)}</script>'
                '<script type="module" src="/static/app.js"></script><body>')

    def plan(self, question: Question) -> dict[str, object]:
        """Prepares the stream, and tells the page what to show as its bytes arrive."""
        if self.challenge == "on_send":
            return {"challenge": True}
        self.questions.append(question)
        turn = self.script(question)
        path, encode = STREAMS[self.skin]
        steps = [] if turn.silent else list(pieces(turn))
        texts = [index for index, piece in enumerate(steps) if piece.kind == "text"]
        middle = texts[len(texts) // 2] if texts else len(steps) - 1
        view: dict[str, object] = {}
        views, chunks, sent = [], [], 0
        for index, piece in enumerate(steps[:middle] if turn.cut else steps):
            chunk = (unknown if self.unknown_stream else encode)(turn, piece)
            chunks.append((turn.step_s + (turn.pause_s if index == middle else 0), chunk))
            sent += len(chunk)
            if piece.text and not (turn.hides_thinking and piece.kind == "thinking"):
                view[piece.kind] = piece.so_far
            if piece.kind == "end" and turn.withdrawn:
                view.update(text=NOTICE, thinking="", sources=[])
            views.append(dict(view, at=sent))
        if turn.recording:
            chunks, views = [(0, turn.recording)], [dict(views[-1], at=len(turn.recording))]
        first = shown(turn)
        self.replies[str(first["id"])] = question, chunks
        return {"turn": first, "views": views, "stream": path}


def shown(turn: Turn) -> dict[str, object]:
    return {"id": str(uuid.uuid4()), "text": "", "thinking": "", "done": False,
            "sources": [{"url": url, "title": title} for url, title in turn.sources],
            "queries": turn.queries, "chips": turn.chips}


class Handler(BaseHTTPRequestHandler):
    disable_nagle_algorithm = True

    def __init__(self, site: ChatSite, *given: Any) -> None:
        self.site = site
        try:
            super().__init__(*given)
        except ConnectionError:
            pass  # The browser left the page.

    def log_message(self, format: str, *arguments: Any) -> None:
        pass

    def is_logged_in(self) -> bool:
        cookie = f"login{self.site.server.server_port}=yes"
        return self.site.logged_in or cookie in self.headers.get("Cookie", "")

    def reply(self, kind: str, body: bytes = b"", headers: dict[str, str] | None = None,
              status: int = 200) -> None:
        self.send_response(status)
        for name, value in {"Content-Type": kind, **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def do_GET(self) -> None:
        name = Path(self.path).name
        if self.path.startswith("/static/"):
            self.reply("text/css" if name.endswith(".css") else "text/javascript",
                       (self.site.files / name).read_bytes(), {"Cache-Control": "max-age=3600"})
        elif name.endswith((".svg", ".ico")):
            self.reply("image/svg+xml", b'<svg xmlns="http://www.w3.org/2000/svg"/>')
        elif self.path.startswith("/frame/"):
            self.reply("text/html")
        elif self.site.status != 200 or "Headless" in self.headers["User-Agent"]:
            self.reply("text/html", b"<h1>Refused</h1>",
                       status=403 if self.site.status == 200 else self.site.status)
        else:
            self.reply("text/html", self.site.page(self.is_logged_in()).encode())

    def do_POST(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])) or "null")
        if self.path == "/plan":
            plan = self.site.plan(Question(**body, received_at=time.monotonic()))
            self.reply("application/json", json.dumps(plan).encode())
        elif self.path == "/forbidden":
            self.site.forbidden_clicks += 1
        elif self.path == "/person":
            self.tell_whether_the_person_is_done()
        else:
            self.stream(*self.site.replies.pop(body))

    def tell_whether_the_person_is_done(self) -> None:
        site = self.site
        if site.person_is_ready and not self.is_logged_in():
            site.person_is_ready = False
            cookie = f"login{site.server.server_port}=yes; Path=/"  # With no expiry.
            self.reply("application/json", b"true", {"Set-Cookie": cookie})
        else:
            done = self.is_logged_in() and site.challenge in (None, "hidden")
            self.reply("application/json", json.dumps(done).encode())

    def stream(self, question: Question, chunks: list[tuple[float, bytes]]) -> None:
        self.reply("application/connect+json" if self.site.skin == "kimi" else "text/event-stream")
        for delay_s, chunk in chunks:
            if self.site.closing.wait(delay_s):
                return
            self.wfile.write(chunk)
        question.answered_at = time.monotonic()
