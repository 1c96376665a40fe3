"""A throwaway PostgreSQL cluster on loopback, and PgBouncer in front of it."""

import gzip
import os
import shutil
import socket
import subprocess
import tempfile
import time
from itertools import count
from pathlib import Path

PASSWORD = "pass-Zq81-word"


def program(name: str) -> str:
    debians = sorted(Path("/usr/lib/postgresql").glob("*/bin"), key=lambda p: int(p.parent.name))
    folders = [*map(str, debians[-1:]), os.environ["PATH"], "/usr/sbin"]
    found = shutil.which(name, path=os.pathsep.join(folders))
    assert found, f"{name} is missing: install PostgreSQL and PgBouncer"
    return found


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


class Cluster:
    def __init__(self) -> None:
        # The server refuses to run as root.
        self.user = "nobody" if os.geteuid() == 0 else None
        self.folder = Path(tempfile.mkdtemp(prefix="sounding-pg-"))
        self.port = free_port()
        self.schemas = count(1)
        (self.folder / "password").write_text(PASSWORD)
        if self.user:
            shutil.chown(self.folder, self.user)
            shutil.chown(self.folder / "password", self.user)
        self.run("initdb", "-D", "data", "-U", "sounding", "--pwfile=password", "--no-sync",
                 "--auth=scram-sha-256", "--encoding=UTF8", "--locale=C")
        with (self.folder / "data/postgresql.conf").open("a") as settings:
            settings.write(f"port = {self.port}\nlisten_addresses = '127.0.0.1'\n"
                           "unix_socket_directories = ''\n")
        self.start()

    def run(self, name: str, *arguments: str) -> None:
        subprocess.run([program(name), *arguments], cwd=self.folder, user=self.user, check=True,
                       stdout=subprocess.DEVNULL, env={"PATH": os.environ["PATH"]})

    def start(self) -> None:
        self.run("pg_ctl", "start", "-w", "-D", "data", "-l", "log")

    def stop(self, mode: str = "fast") -> None:
        self.run("pg_ctl", "stop", "-w", "-D", "data", "-m", mode)

    def url(self, schema: str = "public") -> str:
        return (f"postgresql://sounding:{PASSWORD}@127.0.0.1:{self.port}/postgres"
                f"?options=-csearch_path%3D{schema}")

    def new_url(self) -> str:
        """Of an empty schema."""
        schema = f"test_{next(self.schemas)}"
        sql(self.url(), f"CREATE SCHEMA {schema}")
        return self.url(schema)

    def restored_url(self, dump: Path, schema: str) -> str:
        """Of a copy of the one schema in a compressed dump."""
        copy = f"test_{next(self.schemas)}"
        script = gzip.decompress(dump.read_bytes())
        script += f"ALTER SCHEMA {schema} RENAME TO {copy};".encode()
        subprocess.run([program("psql"), "-Xq", "-v", "ON_ERROR_STOP=1", self.url()], input=script,
                       check=True, stdout=subprocess.DEVNULL)
        return self.url(copy)

    def close(self) -> None:
        if (self.folder / "data/postmaster.pid").exists():
            self.stop("immediate")
        shutil.rmtree(self.folder)


class Pooler:
    def __init__(self, cluster: Cluster, pool_mode: str, **settings: object) -> None:
        self.cluster, self.port = cluster, free_port()
        self.file = cluster.folder / f"pgbouncer-{self.port}.ini"
        (cluster.folder / "users").write_text(f'"sounding" "{PASSWORD}"\n')
        settings = {"listen_addr": "127.0.0.1", "listen_port": self.port, "unix_socket_dir": "",
                    "auth_type": "scram-sha-256", "auth_file": "users", "pool_mode": pool_mode,
                    # So that one client's transactions do meet different sessions.
                    "server_round_robin": 1, "server_login_retry": 1, **settings}
        self.file.write_text(f"[databases]\n* = host=127.0.0.1 port={cluster.port}\n[pgbouncer]\n"
                             + "".join(f"{name} = {value}\n" for name, value in settings.items()))
        self.start()

    def start(self) -> None:
        self.process = subprocess.Popen([program("pgbouncer"), "-q", self.file],
                                        cwd=self.cluster.folder, user=self.cluster.user)
        while True:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return
            assert self.process.poll() is None, "PgBouncer did not start"
            time.sleep(0.02)

    def through(self, url: str) -> str:
        return url.replace(f":{self.cluster.port}/", f":{self.port}/")

    def close(self) -> None:
        self.process.kill()
        self.process.wait()


def sql(url: str, statement: str) -> list[list[str]]:
    done = subprocess.run([program("psql"), "-XqAt", "-F", "\t", "-c", statement, url],
                          check=True, capture_output=True, text=True)
    return [line.split("\t") for line in done.stdout.splitlines()]
