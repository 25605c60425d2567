import socket
import threading
import time
from contextlib import ExitStack

import httpx
import pytest
import uvicorn

from tieout import Desk
from tieout.jobs import Jobs
from tieout.server import users
from tieout.server.app import create_app
from tieout.server.runner import running
from tieout.settings import DEFAULT_DESK, SAMPLE_PRICES
from tieout.testing import ScriptedModel


class Client(httpx.Client):
    def ask(self, request="Apple's return in 2012", **more):
        response = self.post("/query", json={"request": request, **more})
        assert response.status_code == 200, response.text
        return response.json()

    def submit(self, request="Apple's return in 2012", **more):
        response = self.post("/runs", json={"request": request, **more})
        assert response.status_code == 202, response.text
        return response.json()["run"]

    def stopped(self, run):
        """The stream ends when the run stops."""
        self.get(f"/runs/{run}/events").raise_for_status()
        return self.get(f"/runs/{run}").json()

    def until(self, run, status):
        deadline = time.monotonic() + 60
        while (found := self.get(f"/runs/{run}").json())["status"] != status:
            assert time.monotonic() < deadline, found
            time.sleep(0.1)
        return found


class Site:
    """A real server on loopback, with two users and an approver."""

    def __init__(self, stack, desk, script, parallel, room):
        self.model = stack.enter_context(ScriptedModel(script))
        name = "none" if script is None else self.model.name
        self.jobs = Jobs(Desk(desk, model=name, data=SAMPLE_PRICES, offline=True))
        if parallel:
            stack.enter_context(running(self.jobs, parallel))
        listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        config = uvicorn.Config(create_app(self.jobs, room=room), log_level="warning", timeout_graceful_shutdown=1)
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        stack.callback(thread.join)
        stack.callback(setattr, server, "should_exit", True)
        self.tokens = {name: users.issue(name, approver=name == "boss") for name in ("ann", "bob", "boss")}
        self.nobody = stack.enter_context(Client(base_url=self.url))
        self.ann, self.bob, self.boss = (
            stack.enter_context(Client(base_url=self.url, headers={"Authorization": f"Bearer {token}"}, timeout=120))
            for token in self.tokens.values()
        )


@pytest.fixture
def serve(tmp_path, monkeypatch):
    monkeypatch.setenv("TIEOUT_HOME", str(tmp_path / "home"))
    with ExitStack() as stack:
        yield lambda script=None, desk=None, parallel=4, room=100: Site(stack, desk, script, parallel, room)


@pytest.fixture
def gated_tasks():
    """The default crew, with a draft that needs approval."""
    return (DEFAULT_DESK / "tasks.yaml").read_text("utf-8").replace("\ndraft:\n", "\ndraft:\n  human_input: true\n")
