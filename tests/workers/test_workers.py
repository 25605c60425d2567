import asyncio
import csv
import threading
import time
from collections import Counter

import httpx
import pytest

from tieout import Desk, list_runs, read_trail, replay
from tieout.cli import main
from tieout.jobs import Jobs
from tieout.server import users
from tieout.settings import DEFAULT_DESK, SAMPLE_PRICES
from tieout.testing import ScriptedModel
from tieout.workers.client import connect, task_queue
from tieout.workers.workflows import workflow_id

GATED = (DEFAULT_DESK / "tasks.yaml").read_text("utf-8").replace("\ndraft:\n", "\ndraft:\n  human_input: true\n")


@pytest.fixture
def desk_for(make_desk):
    """The arguments that give a command a desk on this model."""

    def make(model, more=""):
        settings = f"model: m\nmodels: {{m: {{model: openai/m, base_url: '{model.url}'}}}}\n{more}"
        folder = make_desk({"tieout.yaml": settings, "crews/gated/tasks.yaml": GATED})
        return ["--desk", str(folder), "--data", str(SAMPLE_PRICES), "--offline"]

    return make


def client_of(name, url):
    token = users.issue(name, approver=True)
    return httpx.Client(base_url=url, headers={"Authorization": f"Bearer {token}"}, timeout=300)


def history(workflow):
    async def fetch():
        return (await (await connect()).get_workflow_handle(workflow).fetch_history()).events

    return Counter(event.WhichOneof("attributes").removesuffix("_event_attributes") for event in asyncio.run(fetch()))


def test_40_runs_finish_once_though_a_worker_is_killed_and_temporal_restarted(cluster, desk_for):
    is_open, held = threading.Event(), []
    is_open.set()

    def answer(prompt):
        time.sleep(0.2)
        if not is_open.is_set():
            held.append(prompt)
            is_open.wait(300)

    with ScriptedModel({"*": [answer]}) as model:
        desk = desk_for(model)
        service, url = cluster.serve(*desk)
        workers = [cluster.tieout(name, "worker", *desk, "--parallel", 5, says="Working") for name in ("one", "two")]
        for process in (service, *workers):
            process.ready()
        ann = client_of("ann", url)

        def submit(names):
            bodies = ({"request": f"{name}'s return in {year}"} for name in names for year in range(2003, 2013))
            return [ann.post("/runs", json=body).json()["run"] for body in bodies]

        runs = submit(["Apple", "IBM", "Microsoft"])
        cluster.until(lambda: len(model.prompts) > 85)
        # Every run at work is held in a call, so that exactly which calls the kill cuts off is known.
        is_open.clear()
        cluster.until(lambda: len(held) == 10)
        workers[0].kill()
        cluster.temporal.kill()
        runs += submit(["AAPL"])  # while Temporal is down
        cluster.temporal.start().ready()
        time.sleep(12)  # past the heartbeat's timeout
        is_open.set()
        cluster.until(
            lambda: all(run["status"] not in ("queued", "running") for run in ann.get("/runs").json()["runs"])
        )

    assert {run["run"]: run["status"] for run in ann.get("/runs").json()["runs"]} == dict.fromkeys(runs, "passed")
    kinds = [Counter(event.kind for event in read_trail(run)) for run in runs]
    assert [(each["start"], each["end"], each["model"]) for each in kinds] == [(1, 1, 6)] * 40
    resumed = [run for run, each in zip(runs, kinds, strict=True) if each["resume"]]
    assert (len(resumed), len(model.prompts)) == (5, 40 * 6 + 5)
    repeated = {text for text, times in Counter(prompt.text for prompt in model.prompts).items() if times > 1}
    assert repeated <= {prompt.text for prompt in held}
    assert replay(resumed[0]).status == "passed"


def test_a_run_that_waits_outlives_a_restart_of_everything_and_uploads_reach_the_worker(cluster, desk_for):
    with ScriptedModel() as model:
        desk = desk_for(model)
        service, url = cluster.serve(*desk)
        worker = cluster.tieout("one", "worker", *desk, says="Working")
        service.ready()
        bob, asked = client_of("bob", url), {"request": "What is Project Kestrel?", "crew": "gated"}
        bob.put("/uploads/documents/plan.md", content="# Project Kestrel\n\nProject Kestrel is a lighthouse bakery.")
        waiting = bob.post("/query", json=asked).json()
        run = waiting["run"]
        assert (waiting["status"], len(model.prompts)) == ("waiting", 5)
        cluster.until(lambda: history(workflow_id(run))["timer_started"])

        for process in (service, worker, cluster.temporal, cluster.chroma):
            process.kill()
        cluster.postgres.stop()
        for process in (cluster.postgres, cluster.temporal, cluster.chroma):
            process.start().ready()
        cluster.tieout("two", "worker", *desk, says="Working")
        service.start().ready()
        assert bob.get(f"/runs/{run}").json() == waiting
        assert bob.post(f"/runs/{run}/approve").status_code == 202
        bob.get(f"/runs/{run}/events")
        assert "lighthouse" in bob.get(f"/runs/{run}/report").text
        assert len(model.prompts) == 6
        cluster.until(lambda: history(workflow_id(run))["workflow_execution_completed"])
        assert [history(workflow_id(run))[name] for name in ("timer_started", "workflow_execution_signaled")] == [1, 2]
        assert "lighthouse" not in client_of("cat", url).post("/query", json=asked).text


def test_batches_schedules_and_the_timeout_of_an_approval(cluster, desk_for, tmp_path, capsys):
    at_work = []

    def plan(_):
        time.sleep(0.5)
        at_work.append(sum(entry.status == "running" for entry in list_runs(100)))

    with ScriptedModel({"Research planner": [plan]}) as model:
        desk = desk_for(model, "approval: {expires_hours: 0.0003}")
        service, url = cluster.serve(*desk)
        cluster.tieout("one", "worker", *desk[:2], says="Working")  # --data and --offline come with each run
        names = ["Apple", "IBM", "Nowhere Inc", "Google", "Microsoft"]
        batch = ["batch", "return in 2012", *names, *desk, "--parallel", "2", "--out", str(tmp_path / "out")]
        assert main(batch) == 1
        with (tmp_path / "out/comparison.csv").open(encoding="utf-8-sig") as file:
            rows = list(csv.DictReader(file))
        assert [row["status"] for row in rows] == ["passed", "passed", "failed", "passed", "passed"]
        assert (rows[0]["total_return (fraction)"][:6], max(at_work)) == ("0.3258", 2)
        assert history(workflow_id(rows[0]["run"]))["workflow_execution_completed"] == 1
        model.prompts.clear()
        assert main(batch) == 1
        assert not any("Apple:" in prompt.text for prompt in model.prompts)

        service.ready()
        dan = client_of("dan", url)
        run = dan.post("/runs", json={"request": "IBM in 2012", "crew": "gated"}).json()["run"]
        assert "expired" in cluster.until(lambda: dan.get(f"/runs/{run}").json()["error"])

        eve, add = client_of("eve", url), ["schedule", "add", "weekly", "0 7 * * MON", "return in 2012", "IBM", "Apple"]
        assert main([*add[:3], "whenever", *add[4:], *desk, "--user", "eve"]) == 2
        assert [main([*add, *desk, "--user", name]) for name in ("nobody", "eve", "eve")] == [2, 0, 2]
        capsys.readouterr()
        cluster.until(lambda: main(["schedule", "list", *desk[:2]]) or "weekly\tMon" in capsys.readouterr().out)

        async def fire():
            await (await connect()).get_schedule_handle(f"{task_queue(Jobs(Desk(desk[1])))}:weekly").trigger()

        asyncio.run(fire())
        cluster.until(lambda: [run["status"] for run in eve.get("/runs").json()["runs"]] == ["passed"] * 2)
        assert [main(["schedule", "remove", "weekly", *desk[:2]]) for _ in range(2)] == [0, 2]
