"""`tieout serve` as a process of its own."""

import re
import signal
import subprocess
import sys
import threading
from collections import Counter
from pathlib import Path

import httpx
import psutil

from tieout.cli import main
from tieout.settings import SAMPLE_PRICES
from tieout.testing import ScriptedModel


def test_a_restart_after_kill_9_finishes_the_runs_and_repeats_no_finished_call(make_desk, tmp_path, monkeypatch):
    monkeypatch.setenv("TIEOUT_HOME", str(tmp_path / "home"))
    drafting, killed, started = threading.Semaphore(0), threading.Event(), []

    def start():
        command = [Path(sys.executable).with_name("tieout"), "serve", "--desk", desk, "--port", "0", "--offline"]
        options = ["--data", SAMPLE_PRICES, "--parallel", "2", "--processes", "2"]
        started.append(process := psutil.Popen([*command, *options], stdout=subprocess.PIPE, text=True))
        return process, re.search(r"http://127\.0\.0\.1:\d+", process.stdout.readline())[0]

    with ScriptedModel({"Reporter": [lambda _: drafting.release() or (killed.wait(300) and None)]}) as model:
        desk = make_desk({"tieout.yaml": f"model: m\nmodels: {{m: {{model: openai/m, base_url: '{model.url}'}}}}"})
        try:
            first, url = start()
            token = next(found[1] for line in first.stdout if (found := re.search(r"#token=(\S+)", line)))
            client = httpx.Client(headers={"Authorization": f"Bearer {token}"}, timeout=300)
            asked = [{"request": f"Apple's return in {year}"} for year in (2010, 2011, 2012)]
            runs = [client.post(f"{url}/runs", json=body).json()["run"] for body in asked]
            assert drafting.acquire(timeout=300) and drafting.acquire(timeout=300)  # one in each process; one is queued
            children = first.children()
            first.kill()
            _, alive = psutil.wait_procs(children, timeout=60)
            assert [child for child in alive if child.status() != psutil.STATUS_ZOMBIE] == []
            killed.set()

            second, url = start()
            for run in runs:
                assert '"status":"passed"' in client.get(f"{url}/runs/{run}/events").text.replace(" ", "")
            second.send_signal(signal.SIGTERM)
            assert ("#token" in second.stdout.read(), second.wait(60)) == (False, 0)
        finally:
            for process in started:
                if process.poll() is None:
                    process.kill()
    repeats = Counter((prompt.role, prompt.text) for prompt in model.prompts)
    assert [role for (role, _), times in repeats.items() if times > 1] == ["Reporter"] * 2  # those that were cut off


def test_tokens_are_added_listed_and_removed(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("TIEOUT_HOME", str(tmp_path))
    for command in ("add ann", "add boss --approver", "remove ann", "list"):
        assert main(["token", *command.split()]) == 0
    assert capsys.readouterr().out.endswith("user\tapprover\nboss\tyes\n")
    assert [main(["token", "add", "a b"]), main(["token", "remove", "ann"])] == [2, 2]
