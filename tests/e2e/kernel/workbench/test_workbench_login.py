"""The workbench's logins, and what it checks of every request."""

import socket
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest
from workbench_client import Workbench


@pytest.fixture
def bench(ws):
    return Workbench(ws)


def test_the_first_start_prints_a_password_that_is_kept_only_as_a_hash(ws):
    ws.env.pop("SOUNDING_DATABASE_URL", None)
    process = ws.start("serve", "--port", 0)
    address = urlsplit(process.stdout.readline().strip())
    password = process.stdout.readline().split()[-1]
    assert address.hostname == "127.0.0.1" and len(password) >= 20
    with pytest.raises(ConnectionRefusedError):  # It has only that address of this machine.
        socket.create_connection(("127.0.0.2", address.port))
    assert "cannot listen" in ws.call("serve", "--port", address.port, code=2).stderr
    process.terminate()
    ws.finish(process, 0)

    bench = Workbench(ws, password=password)
    assert bench.started["password"] is None
    kept = b"".join(path.read_bytes() for path in ws.folder.rglob("*") if path.is_file())
    assert b"scrypt" in kept and password.encode() not in kept
    assert bench.cookie.split("=")[1].encode() not in kept


def test_everything_but_the_page_needs_a_login(ws):
    bench = Workbench(ws, log_in=False)
    for path in ("runs", "session", "plugins", "jobs", "evidence/a.png", "nothing", ""):
        assert bench.get(path, 401)["code"] == "no_login"
    for path in ("runs", "commands", "logins", "experiments"):
        bench.post(path, {}, 401)
    page = bench.send("GET", "/")
    assert page.status == 200 and "script-src 'self';" in page.headers["Content-Security-Policy"]

    assert bench.log_in("wrong").status == bench.log_in(user="other").status == 401
    cookie = bench.log_in().headers["Set-Cookie"]
    assert "HttpOnly" in cookie and "SameSite=Strict" in cookie
    bench.cookie = cookie.split(";")[0]
    assert bench.get("runs") == []
    bench.post("logout")
    bench.get("runs", 401)


def test_a_reset_ends_the_sessions_of_a_running_workbench(ws, bench):
    password = ws.json("reset-password")["password"]
    bench.get("runs", 401)
    assert bench.log_in().status == 401 and bench.log_in(password).status == 200


def test_logins_are_rate_limited_and_sessions_expire(ws):
    clock = ws.use_virtual_clock()
    bench = Workbench(ws)
    with ThreadPoolExecutor(8) as pool:
        statuses = sorted(pool.map(lambda _: bench.log_in("wrong").status, range(8)))
    assert statuses == [401] * 5 + [429] * 3
    assert bench.log_in().status == 429
    clock.advance(61)
    assert bench.log_in().status == 200
    clock.advance(15 * 86400)
    bench.get("runs", 401)


def test_host_origin_and_bodies_are_checked(ws):
    ws.env["SOUNDING_WORKBENCH_HOSTS"] = "desk.example"
    bench = Workbench(ws)
    own = f"127.0.0.1:{bench.port}"

    def status(method="POST", path="/api/experiments/convert", body=b'{"yaml": "a: 1"}', **headers):
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        return bench.send(method, path, body, named).status

    assert status(Origin=f"http://{own}") == status(Host=f"localhost:{bench.port}") == 200
    assert status(Host="desk.example", Origin="https://desk.example") == 200
    for host in ("other.example", "localhost.other.example", f"127.0.0.1.example:{bench.port}"):
        assert status(Host=host) == status("GET", "/", None, Host=host) == 403
    for origin in ("http://other.example", "null", "http://127.0.0.1:1", f"http://{own}.example"):
        assert status(Origin=origin) == status("GET", "/api/runs", None, Origin=origin) == 403
    assert status("GET", "/api/runs", None, Sec_Fetch_Site="same-site") == 403
    assert status(Content_Type="text/plain") == 415
    assert status("DELETE", "/api/runs", None) == 405
    assert status(body=None, Content_Length=str(2**21 + 1)) == 413
    assert status(path="/api/uploads", body=None, Content_Length=str(2**25 + 1)) == 413
    assert status(path="/api/login", body=None, Content_Length="100000") == 413
    assert status(body=None, Transfer_Encoding="chunked") == 411
    assert status(body=None, Content_Encoding="gzip") == 411
    for body in (b"{", b"[]", b"\xff", b"[" * 50_000, b'{"yaml": 5, "other": 1}', b'{"yaml": "["}'):
        assert status(body=body) == 400
    assert status("GET", "/api/runs?limit=x", None) == 400
    assert status("GET", "/api/runs?after=%ff", None) == 400
