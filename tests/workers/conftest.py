"""The real Temporal, PostgreSQL and Chroma, each started on a free port of loopback and ended afterwards."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest

BIN = Path(sys.executable).parent


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def until(condition, seconds=240):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.2)
    return found


class Process:
    def __init__(self, command, log, is_ready, **options):
        self._command, self._log, self._is_ready, self._options = list(map(str, command)), log, is_ready, options
        self.process = None

    def start(self):
        with self._log.open("w") as log:
            self.process = subprocess.Popen(self._command, stdout=log, stderr=subprocess.STDOUT, **self._options)
        return self

    def ready(self):
        until(lambda: self.process.poll() is not None or self._is_ready(self._log.read_text()))
        assert self.process.poll() is None, self._log.read_text()
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.process.send_signal(2)  # for PostgreSQL, the one that does not wait for its clients
        try:
            self.process.wait(20)
        except subprocess.TimeoutExpired:
            self.kill()


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Cluster:
    until = staticmethod(until)

    def __init__(self, folder):
        self.folder, self._started = folder, []
        self._ports = {name: free_port() for name in ("postgres", "temporal", "chroma")}
        self.environment = {
            "TIEOUT_DATABASE": f"postgresql://tieout@127.0.0.1:{self._ports['postgres']}/postgres",
            "TIEOUT_TEMPORAL": f"127.0.0.1:{self._ports['temporal']}",
            "TIEOUT_CHROMA": f"http://127.0.0.1:{self._ports['chroma']}",
        }

    def start_servers(self):
        folder, ports = self.folder, self._ports
        owner = {"user": "postgres", "cwd": "/"} if os.geteuid() == 0 else {}  # PostgreSQL refuses root
        (data := folder / "postgres").mkdir()
        if owner:
            folder.chmod(0o755)
            shutil.chown(data, "postgres")
        subprocess.run(["initdb", "-D", data, "-U", "tieout", "-E", "UTF8", "--no-sync"], check=True, **owner)
        postgres = ["postgres", "-D", data, "-p", ports["postgres"], "-h", "127.0.0.1", "-k", ""]
        self.postgres = self._start("postgres", postgres, lambda log: "ready to accept" in log, **owner)
        temporal = ["temporal", "server", "start-dev", "--headless", "--port", ports["temporal"]]
        temporal += ["--db-filename", folder / "temporal.db"]
        temporal += ["--dynamic-config-value", "frontend.enableServerVersionCheck=false"]
        quiet = os.environ | {"TEMPORAL_VERSION_CHECK_DISABLED": "1", "ANONYMIZED_TELEMETRY": "False"}
        self.temporal = self._start("temporal", temporal, lambda log: "Metrics:" in log, env=quiet)
        chroma = [BIN / "chroma", "run", "--path", folder / "chroma", "--host", "127.0.0.1", "--port", ports["chroma"]]
        self.chroma = self._start("chroma", chroma, lambda _: _listens(ports["chroma"]), env=quiet)
        for server in self._started:
            server.ready()

    def tieout(self, name, *arguments, says):
        """A tieout command on a machine of its own: it shares no home folder."""
        environment = os.environ | self.environment | {"TIEOUT_HOME": str(self.folder / name)}
        return self._start(name, [BIN / "tieout", *arguments], lambda log: says in log, env=environment)

    def serve(self, *arguments):
        port = free_port()
        return self.tieout("serve", "serve", "--port", port, *arguments, says="Serving"), f"http://127.0.0.1:{port}"

    def stop(self, keep=0):
        while len(self._started) > keep:
            self._started.pop().stop()

    def _start(self, name, command, is_ready, **options):
        self._started.append(process := Process(command, self.folder / f"{name}.log", is_ready, **options).start())
        return process


@pytest.fixture(scope="session")
def servers():
    if missing := [name for name in ("temporal", "postgres", "initdb") if not shutil.which(name)]:
        pytest.skip(f"needs {' and '.join(missing)} on PATH; .ci/run installs them")
    with tempfile.TemporaryDirectory() as folder:  # pytest's own folders are closed to PostgreSQL's user
        cluster = Cluster(Path(folder))
        try:
            cluster.start_servers()
            yield cluster
        finally:
            cluster.stop()


@pytest.fixture
def cluster(servers, tmp_path, monkeypatch):
    for name, value in (servers.environment | {"TIEOUT_HOME": str(tmp_path / "home")}).items():
        monkeypatch.setenv(name, value)
    yield servers
    servers.stop(keep=3)
    for log in servers.folder.glob("*.log"):  # pytest shows them if the test failed
        print(f"--- {log.name}\n{log.read_text()[-3000:]}")
