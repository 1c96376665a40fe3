"""Starts `sounding serve`, and uses it as a program or, through a walk, as a person."""

import copy
import http.client
import json
import os
import shutil
import signal
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, urlencode, urlsplit

WALKS = Path(__file__).with_name("walks")


@dataclass
class Answer:
    status: int
    headers: object
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Workbench:
    """The server of a Workspace, which kills it at the end of the test."""

    def __init__(self, ws, *arguments, password=None, log_in=True):
        self.ws = ws
        self.log = ws.folder / "serve.log"
        with self.log.open("a") as log:
            self.process = ws.start("serve", "--port", 0, "--format", "json", *arguments,
                                    stderr=log)
        line = self.process.stdout.readline()
        assert "address" in line, line + self.log.read_text()
        self.started = json.loads(line)
        self.address = self.started["address"]
        self.port = urlsplit(self.address).port
        self.password = password or self.started["password"]
        self.cookie = self.token = None
        self.heard = b""  # Every body that it has sent.
        if log_in:
            self.cookie = self.log_in().headers["Set-Cookie"].split(";")[0]

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)

    def send(self, method, path, body=None, headers=None):
        if body is not None and not isinstance(body, bytes):
            body = json.dumps(body).encode()
        given = {"Cookie": self.cookie, "Authorization": self.token and f"Bearer {self.token}",
                 "Content-Type": "application/json", **(headers or {})}
        connection = self.connect()
        try:
            connection.request(method, path, body, {k: v for k, v in given.items() if v})
            response = connection.getresponse()
            answer = Answer(response.status, response.headers, response.read())
        finally:
            connection.close()
        self.heard += answer.body
        return answer

    def log_in(self, password=None, user="admin"):
        return self.send("POST", "/api/login",
                         {"user": user, "password": password or self.password})

    def as_another(self, name=None, password=None, token=None):
        """The same server, for a person, for a token or for nobody."""
        other = copy.copy(self)
        other.cookie, other.token, other.heard = None, token, b""
        if name:
            other.cookie = other.log_in(password, name).headers["Set-Cookie"].split(";")[0]
        return other

    def add(self, name, role, **rights):
        """Adds a person, and gives the server as they use it."""
        added = self.post("people", {"name": name, "role": role, **rights})
        return self.as_another(added["name"], added["password"])

    def call(self, method, path, body, status, query, headers=None):
        """Gives the JSON or, for a status of 400 or more, the error in it."""
        query = {k: json.dumps(v) if isinstance(v, dict) else v for k, v in query.items()}
        answer = self.send(method, f"/api/{quote(path)}?{urlencode(query, quote_via=quote)}",
                           body, headers)
        assert answer.status == status or (not status and answer.status < 300), answer.body
        return answer.json["error"] if answer.status >= 400 else answer.json

    def get(self, path, expect=None, **query):
        return self.call("GET", path, None, expect, query)

    def post(self, path, body=None, expect=None, **query):
        return self.call("POST", path, body or {}, expect, query)

    def upload(self, name, content, expect=None, /, **query):
        return self.call("POST", "uploads", content, expect, {"name": name, **query},
                         {"Content-Type": "application/octet-stream"})

    def until(self, path, holds, **query):
        deadline = time.monotonic() + 100
        while not holds(value := self.get(path, **query)):
            assert time.monotonic() < deadline, value
            time.sleep(0.03)
        return value

    def finish(self, job):
        return self.until(f"jobs/{job['id']}", lambda now: now["state"] in ("done", "failed"))

    def run(self, document, state="complete"):
        job = self.finish(self.post("runs", {"document": document}))
        assert job["error"] is None and job["result"]["state"] == state, job
        return job["run_id"]

    def stop(self):
        self.process.send_signal(signal.SIGTERM)
        assert self.process.wait(timeout=100) == 0, self.log.read_text()

    def walk(self, name, hooks=None, **values):
        """Runs walks/NAME.js in Chromium. It is given `values`, and may `ask` for the `hooks`.

        SOUNDING_SHOTS names a folder for its screenshots.
        """
        given = {"address": self.address, "password": self.password, "name": name,
                 "chromium": shutil.which("chromium"), "values": values}
        with subprocess.Popen(["node", WALKS / f"{name}.js"], text=True, stdin=subprocess.PIPE,
                              stdout=subprocess.PIPE, start_new_session=True,
                              env={**os.environ, "WALK": json.dumps(given)}) as node:
            try:
                for line in node.stdout:
                    hook, *arguments = json.loads(line)
                    print(json.dumps(hooks[hook](*arguments), default=str), file=node.stdin,
                          flush=True)
                assert node.wait() == 0, "the walk failed: see its stderr"
            finally:
                node.terminate()
