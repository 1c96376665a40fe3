"""`serve` over TLS, with the certificate that the office guide makes."""

import http.client
import json
import os
import re
import select
import socket
import ssl
import subprocess

import pytest
from harness import ROOT
from workbench_client import Workbench

NAME = "office-pc.local"


def openssl(folder, words):
    subprocess.run(["openssl", *words.split()], cwd=folder, check=True, capture_output=True)


@pytest.fixture(scope="module")
def tls(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    guide = (ROOT / "docs/guides/office.md").read_text()
    [recipe] = re.findall(r"```sh\n(NAME=.*?)```", guide, re.S)
    assert recipe in (ROOT / "docs/guides/zh/office.md").read_text()
    subprocess.run(["sh", "-ec", recipe], env={**os.environ, "HOME": str(home)}, check=True,
                   capture_output=True)
    return home / "tls"


class Secure(Workbench):
    """Reaches the loopback address under a name, and trusts one authority."""

    def __init__(self, ws, folder, certificate="cert.pem", name=NAME):
        self.name = name
        self.context = ssl.create_default_context(cafile=folder / "ca.crt")
        super().__init__(ws, "--tls-cert", folder / certificate, "--tls-key", folder / "key.pem")

    def dial(self):
        return socket.create_connection(("127.0.0.1", self.port), timeout=60)

    def connect(self):
        connection = http.client.HTTPConnection(self.name, self.port)
        connection.sock = self.context.wrap_socket(self.dial(), server_hostname=self.name)
        return connection


def test_the_workbench_over_tls(ws, tls):
    ws.write("certs/server.txt", (tls / "key.pem").read_text())
    bench = Secure(ws, tls)
    assert bench.address == f"https://127.0.0.1:{bench.port}/"
    assert bench.log_in().headers["Set-Cookie"].endswith("; Secure")
    assert bench.send("GET", "/", headers={"Host": "other.local"}).status == 403
    assert len(bench.send("GET", "/page.js").body) > 50_000
    big = bench.upload("big.bin", bytes(5 << 20), content="any")
    assert (ws.folder / big["path"]).stat().st_size == 5 << 20
    preview = {"command": "file preview", "arguments": {"path": "certs/server.txt"}}
    assert "ordinary files" in bench.post("commands", preview, expect=403)["message"]

    bench.context.maximum_version = ssl.TLSVersion.TLSv1_2
    assert bench.get("session")["user"] == "admin"
    older = subprocess.run(
        ["openssl", "s_client", "-connect", f"127.0.0.1:{bench.port}", "-tls1_1", "-cipher",
         "ALL:@SECLEVEL=0"], input="", text=True, capture_output=True)
    assert "alert protocol version" in older.stderr
    bench.stop()


def test_plain_http_and_stalled_handshakes_hurt_nobody(ws, tls):
    bench = Secure(ws, tls)
    plain = http.client.HTTPConnection("127.0.0.1", bench.port, timeout=60)
    plain.request("GET", "/")
    answer = plain.getresponse()
    assert answer.status == 400 and "https://" in answer.read().decode()

    stalled = [bench.dial() for _ in range(100)]
    for each in stalled[::2]:
        each.sendall(b"\x16\x03\x01\x02\x00\x01")
    assert bench.get("runs") == []
    assert select.select(stalled, [], [], 0)[0] == [], "it waited until one was given up"
    for each in stalled:
        each.close()
    bench.stop()


def test_a_chain_as_windows_saves_it_and_a_wildcard(ws):
    new = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -days 10"
    for words in ("-subj /CN=root -keyout ca.key -out ca.crt",
                  "-subj /CN=middle -keyout mid.key -out mid.crt -CA ca.crt -CAkey ca.key",
                  "-subj /CN=own -keyout key.pem -out own.crt -CA mid.crt -CAkey mid.key "
                  "-addext subjectAltName=DNS:*.Agency.example"):
        openssl(ws.folder, f"{new} {words}")
    chain = "".join((ws.folder / name).read_text() for name in ("own.crt", "mid.crt"))
    ws.write("chain.pem", "\ufeff" + chain.replace("\n", "\r\n"))
    bench = Secure(ws, ws.folder, "chain.pem", "geo.agency.example")
    assert bench.get("runs") == []
    assert bench.send("GET", "/", headers={"Host": "a.b.agency.example"}).status == 403
    assert "the certificate expires on" in bench.log.read_text()


def test_an_unusable_file_is_refused_with_its_cause(ws, tls):
    for name in "cert.pem", "key.pem", "ca.crt":
        ws.write(name, (tls / name).read_text())
    ws.write("cut.pem", (tls / "cert.pem").read_text()[:300])
    for words in ("pkey -in key.pem -aes256 -passout pass:secret -out locked.pem",
                  "x509 -in cert.pem -outform der -out cert.der",
                  "req -new -key key.pem -subj /CN=old -out old.csr",
                  "x509 -req -in old.csr -key key.pem -days -1 -out old.pem"):
        openssl(ws.folder, words)
    for certificate, key, words in [
            ("absent.pem", "key.pem", "absent.pem: cannot be read: No such file"),
            ("cert.pem", ".", ".: cannot be read: Is a directory"),
            ("cert.der", "key.pem", "cert.der: it is not PEM"),
            ("cut.pem", "key.pem", "cut.pem: its certificate number 1 is damaged"),
            ("key.pem", "cert.pem", "key.pem: it holds no certificate"),
            ("cert.pem", "ca.crt", "ca.crt: it holds no whole private key"),
            ("cert.pem", "locked.pem", "locked.pem: the key is encrypted"),
            ("ca.crt", "key.pem", "key.pem: this key does not belong to the first certificate"),
            ("old.pem", "key.pem", "old.pem: the certificate expired on 20")]:
        done = ws.call("serve", "--port", 0, "--tls-cert", certificate, "--tls-key", key,
                       "--format", "json", code=2)
        assert words in json.loads(done.stdout)["error"]
    assert "--tls-key" in ws.call("serve", "--port", 0, "--tls-cert", "cert.pem", code=2).stderr
    assert not (ws.folder / ".sounding").exists()
