"""Loopback stand-ins for Weibo's hot-search endpoint and its aggregators, with synthetic boards.

    with BoardServer() as server:
        server.show("示例话题甲", {"word": "示例话题乙", "flag": 4, "label_name": "爆"})
        ws.run({"sources": [source(server)], "metrics": ["trend"]})

Requests are paced as they are for a public host: use the virtual clock, or `pacing=UNPACED`.
"""

import itertools
import json
import math
import random
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

Row = dict[str, Any]

FORMATS = ("weibo", "60s", "xxapi")
UNPACED = {"same_host_s": 0, "between_hosts_s": 0, "rest_s": 0}


@dataclass
class Reply:
    """`body` is bytes, a JSON value, or None to close the connection with no reply."""

    body: Any
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)


@dataclass
class Request:
    host: str
    path: str
    headers: dict[str, str]
    time: float


def words(count: int = 50) -> list[str]:
    return [f"示例话题{number:02}" for number in range(1, count + 1)]


def rows(topics: Iterable[str | Row]) -> list[Row]:
    """Weibo's rows, ranked in this order. A topic is a word, or a word and members to replace."""
    made = []
    for place, topic in enumerate(topics, 1):
        own = {"word": topic} if isinstance(topic, str) else topic
        word = own["word"]
        made.append({"realpos": place, "rank": place - 1, "num": 3_000_000 // (place + 1),
                     "flag": 0, "label_name": "", "note": word, "topic_flag": 1,
                     "word_scheme": f"#{word}#", **own})
    return made


def drifting_boards(seed: int, size: int = 50) -> Iterator[list[str]]:
    """Boards on which topics come, peak and go, about three at a time."""
    chance = random.Random(seed)
    lives: dict[str, tuple[int, float, float]] = {}
    for step in itertools.count(-60):
        for _ in range(3):
            lives[f"示例话题{len(lives) + 1:04}"] = (step, chance.uniform(3, 14), chance.random())
        heats = {word: peak ** 3 * (step - born + 1) / rise * math.exp((born - step) / rise)
                 for word, (born, rise, peak) in list(lives.items())[-300:]}
        if step >= 0:
            yield sorted(heats, key=heats.__getitem__, reverse=True)[:size]


def envelope(form: str, board: list[Row]) -> Row:
    if form == "60s":
        return {"code": 200,
                "data": [{"title": row["word"], "hot_value": row["num"]} for row in board]}
    if form == "xxapi":
        return {"code": 200, "data": [{"index": row["realpos"], "title": row["word"],
                                       "hot": f"{row['num'] // 10_000}万"} for row in board]}
    return {"ok": 1, "data": {"realtime": board}}


class BoardServer:
    """Each format has a loopback address of its own, and so is another host."""

    def __init__(self, form: str = "weibo", now: Callable[[], float] = time.time) -> None:
        self.form = form
        self.now = now
        self.requests: list[Request] = []
        self.closing = threading.Event()  # For a script that holds its reply back.
        self.reply: Reply | Callable[[Request], Reply] = Reply(envelope(form, rows(words())))
        self.host = f"127.0.0.{FORMATS.index(form) + 1}"
        self.server = Server(self)
        self.url = f"http://{self.host}:{self.server.server_port}/{form}"
        self.endpoint = {"format": form, "url": self.url}
        threading.Thread(target=self.server.serve_forever, args=(0.01,), daemon=True).start()

    def show(self, *topics: str | Row) -> None:
        self.reply = Reply(envelope(self.form, rows(topics)))

    def refuse(self, status: int = 403) -> None:
        self.reply = Reply({"error": "Forbidden"}, status)

    def __enter__(self) -> "BoardServer":
        return self

    def __exit__(self, *error: object) -> None:
        self.closing.set()
        self.server.shutdown()
        self.server.server_close()


def source(*servers: BoardServer, **params: object) -> Row:
    assert servers, "with no endpoints, the real ones would be asked"
    return {"type": "weibo_scraper",
            "params": {"endpoints": [server.endpoint for server in servers], **params}}


class Server(ThreadingHTTPServer):
    def __init__(self, owner: BoardServer) -> None:
        super().__init__((owner.host, 0), Handler)
        self.owner = owner

    def server_bind(self) -> None:
        self.socket.bind(self.server_address)  # HTTPServer's would look the address up by DNS.
        self.server_port = self.socket.getsockname()[1]

    def handle_error(self, request: Any, client_address: Any) -> None:
        pass  # Clients give up on a reply that is held back.


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: Server

    def do_GET(self) -> None:
        owner = self.server.owner
        headers = {name.lower(): value for name, value in self.headers.items()}
        request = Request(owner.host, self.path, headers, owner.now())
        owner.requests.append(request)
        reply = owner.reply(request) if callable(owner.reply) else owner.reply
        if reply.body is None:
            self.close_connection = True
            return
        body = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
        self.send_response(reply.status)
        for name, value in {"Content-Length": str(len(body)), **reply.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *arguments: Any) -> None:
        pass
