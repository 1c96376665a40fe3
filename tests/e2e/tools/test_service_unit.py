"""The systemd unit, as far as it can be tried with no systemd running."""

import re
import signal
import subprocess

from harness import PROGRAM, ROOT

UNIT = (ROOT / "tools/packaging/sounding@.service").read_text()


def test_systemd_accepts_the_unit(ws):
    ws.write("sounding@.service", UNIT.replace("ExecStart=sounding", f"ExecStart={PROGRAM}"))
    done = subprocess.run(["systemd-analyze", "verify", "--man=no", "./sounding@alice.service"],
                          cwd=ws.folder, text=True, capture_output=True)
    assert done.returncode == 0 and "sounding@" not in done.stderr, done.stderr


def test_its_command_keeps_the_first_password_from_the_journal(ws):
    assert "StandardOutput=null\nStandardError=journal" in UNIT
    [command] = re.findall(r"ExecStart=sounding (.*)", UNIT)
    command = command.replace("${WORKSPACE}", "sounding").replace("$OPTIONS", "--port 0")
    server = ws.start(*command.split(), "--log-level", "debug")
    server.stdout.readline()
    password = server.stdout.readline().split()[-1]
    server.send_signal(signal.SIGTERM)
    assert len(password) >= 10 and password not in ws.finish(server, 0).stderr
    assert "password" in ws.json("reset-password", "--workspace", "sounding")
