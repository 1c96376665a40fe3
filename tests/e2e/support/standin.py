"""A loopback HTTP server whose replies a test scripts."""

import json
import socket
import ssl
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

USAGE = {"prompt_tokens": 10, "completion_tokens": 20, "total_tokens": 30}


@dataclass
class Request:
    path: str
    headers: dict
    body: dict
    time: float
    number: int
    connection: int

    @property
    def question(self):
        return self.body["messages"][-1]["content"]


@dataclass
class Reply:
    """`chunks` are bytes to send, or functions to call between them."""

    chunks: object
    status: int = 200
    headers: dict = field(default_factory=dict)
    whole: bool = True  # False drops the connection after the chunks.


def event(payload):
    return f"data: {json.dumps(payload, ensure_ascii=False)}\n\n".encode()


def delta(text):
    return event({"choices": [{"delta": {"content": text}}]})


def answer(request, text, finish="stop", usage=USAGE):
    """A Chat Completions reply, streamed if the request asks for that."""
    if not request.body.get("stream"):
        choice = {"message": {"content": text}, "finish_reason": finish}
        return as_json({"model": "stand-in", "choices": [choice], "usage": usage})
    last = {"model": "stand-in", "choices": [{"delta": {}, "finish_reason": finish}],
            "usage": usage}
    half = len(text) // 2
    return Reply([delta(text[:half]), delta(text[half:]), event(last), b"data: [DONE]\n\n"],
                 headers={"Content-Type": "text/event-stream"})


def as_json(body, status=200, headers=None):
    return Reply([json.dumps(body).encode()], status,
                 {"Content-Type": "application/json", **(headers or {})})


def error(status, message="no", headers=None, **fields):
    return as_json({"error": {"message": message, **fields}}, status, headers)


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        standin = self.server.standin
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        headers = {name.lower(): value for name, value in self.headers.items()}
        with standin.changed:
            request = Request(self.path, headers, body, time.monotonic(), len(standin.requests),
                              self.client_address[1])
            standin.requests.append(request)
            standin.changed.notify_all()
        try:
            self.send(standin.script(request))
        except OSError:
            self.close_connection = True

    def do_GET(self):
        """Only the list of models is asked for so."""
        standin = self.server.standin
        standin.lookups.append((self.path, self.headers))
        listed = as_json({"data": [{"id": name} for name in standin.models]})
        self.send(listed if standin.models else error(404))

    def send(self, reply):
        self.send_response(reply.status)
        for name, value in {**reply.headers, "Transfer-Encoding": "chunked"}.items():
            self.send_header(name, value)
        self.end_headers()
        for chunk in reply.chunks:
            if callable(chunk):
                chunk()
            elif chunk:
                self.wfile.write(b"%x\r\n%s\r\n" % (len(chunk), chunk))
        if reply.whole:
            self.wfile.write(b"0\r\n\r\n")
        self.close_connection = not reply.whole

    def log_message(self, *arguments):
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 512

    def __init__(self, host):
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        super().__init__((host, 0), Handler)

    def handle_error(self, request, client_address):
        pass  # Tests kill their clients.


class StandIn:
    def __init__(self, script=None, certificate=None, models=(), host="127.0.0.1"):
        self.script = script or (lambda request: answer(request, "回答：" + request.question))
        self.requests = []
        self.models = models
        self.lookups = []
        self.changed = threading.Condition()
        self.release = threading.Event()  # For scripts that hold a reply back.
        self.server = Server(host)
        self.server.standin = self
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(*certificate)
            self.server.socket = context.wrap_socket(self.server.socket, server_side=True)
        name = f"[{host}]" if ":" in host else host
        self.origin = f"http{'s' if certificate else ''}://{name}:{self.server.server_port}"
        threading.Thread(target=self.server.serve_forever, args=(0.01,), daemon=True).start()

    def wait_for_requests(self, count):
        with self.changed:
            assert self.changed.wait_for(lambda: len(self.requests) >= count, timeout=60)

    def platform(self, name="local", limits=None, **params):
        return {"name": name, "type": "chat_api", "limits": limits or {},
                "params": {"base_url": self.origin + "/v1", "model": "m", **params}}

    def close(self):
        self.release.set()
        self.server.shutdown()
        self.server.server_close()
