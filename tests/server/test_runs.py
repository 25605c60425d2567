import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tieout import Decision, list_runs, read_trail, replay
from tieout.jobs import MAX_ATTEMPTS
from tieout.testing import Fail

ASK = {"request": "Apple's return in 2012"}


def sent(response):
    """Each server-sent event as a dict of its fields."""
    return [dict(line.split(": ", 1) for line in block.splitlines()) for block in response.text.strip().split("\n\n")]


def test_a_run_is_submitted_followed_and_read(serve):
    ann = serve({"Reporter": ["Apple returned 99.9%.", "Apple returned [F4]."]}).ann
    run = ann.submit()
    stream = ann.get(f"/runs/{run}/events")
    *steps, last = sent(stream)
    told = [json.loads(step["data"]) for step in steps]
    assert [step["task"] for step in told if step["kind"] == "handoff"] == ["plan", "gather", "draft", "comply"]
    assert [step["tone"] for step in told if step["task"] == "draft" and step["kind"] == "verdict"] == ["bad", "good"]
    assert "99.9" not in stream.text
    assert (last["event"], json.loads(last["data"])["status"]) == ("status", "passed")
    assert sent(ann.get(f"/runs/{run}/events", headers={"Last-Event-ID": steps[4]["id"]})) == [*steps[5:], last]

    found = ann.get(f"/runs/{run}").json()
    assert (found["status"], found["usage"]["calls"]) == ("passed", 7)
    assert "32.6%" in found["report"]
    assert ann.get(f"/runs/{run}/report").text == found["report"] == replay(run).report
    assert "popovertarget" in ann.get(f"/runs/{run}/report?format=html").text
    assert ann.get(f"/runs/{run}/facts").json()["facts"] == found["facts"]
    assert '"total_return",0.3258' in ann.get(f"/runs/{run}/facts?format=csv").text
    assert [each["run"] for each in ann.get("/runs").json()["runs"]] == [run]
    assert ann.get("/stats").json()["statuses"] == {"passed": 1}


def test_a_key_makes_repeats_one_run_and_a_full_queue_answers_429(serve):
    site = serve(parallel=0, room=3)

    def post(client=site.ann, body=ASK, key="k"):
        return client.post("/runs", json=body, headers={"Idempotency-Key": key})

    with ThreadPoolExecutor(8) as pool:
        (run,) = set(pool.map(lambda _: post().json()["run"], range(8)))
    assert post(body={"request": "IBM in 2012"}).status_code == 409
    assert post(site.bob).json()["run"] != run
    assert site.ann.post("/query?timeout=0", json=ASK).status_code == 202
    full = post(key="other")
    assert (full.status_code, full.headers["Retry-After"]) == (429, "10")
    assert post().json()["run"] == run
    assert site.ann.post(f"/runs/{run}/cancel").json()["status"] == "cancelled"
    assert post(key="other").status_code == 202


def test_only_an_approver_decides_and_sees_a_run_only_while_it_waits(serve, make_desk, gated_tasks):
    site = serve({"Reporter": [None, "Apple gained [F4]."]}, make_desk({"tasks.yaml": gated_tasks}))
    ann, boss, waiting = site.ann, site.boss, site.ann.ask()
    url, first = f"/runs/{waiting['run']}", {"position": waiting["pending"]["position"]}
    assert (waiting["status"], waiting["report"]) == ("waiting", None)
    assert [each["run"] for each in boss.get("/runs?waiting=true").json()["runs"]] == [waiting["run"]]
    assert "32.6%" in boss.get(url).json()["pending"]["text"]
    refused = [ann.post(f"{url}/approve"), site.bob.post(f"{url}/approve"), boss.post(f"{url}/cancel")]
    assert [response.status_code for response in (*refused, ann.get("/runs?waiting=true"))] == [403, 404, 403, 403]

    assert boss.post(f"{url}/reject", json=first | {"comment": "Be briefer."}).status_code == 202
    assert ann.stopped(waiting["run"])["status"] == "waiting"
    assert "Be briefer." in site.model.prompts_of("Reporter")[1].text
    assert boss.post(f"{url}/approve", json=first).status_code == 409
    assert boss.post(f"{url}/approve").status_code == 202
    assert "Apple gained 32.6%" in ann.stopped(waiting["run"])["report"]
    assert boss.get(url).status_code == 404
    assert [e.data["by"] for e in read_trail(waiting["run"]) if e.kind == "decision"] == ["boss", "boss"]


def test_a_crash_does_not_let_one_decision_answer_the_next_question(serve, make_desk, gated_tasks, monkeypatch):
    tasks = gated_tasks.replace("\ngather:\n", "\ngather:\n  human_input: true\n")
    site = serve(desk=make_desk({"tasks.yaml": tasks}), parallel=0)
    site.jobs.advance(run := site.ann.submit())
    site.jobs.decide(run, Decision(outcome="approved"))
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(site.jobs.queue, "finish", lambda *_: exit())
        site.jobs.advance(run)
    site.jobs.advance(run)
    assert site.ann.get(f"/runs/{run}").json()["pending"]["task"] == "draft"


def test_an_approval_that_nobody_gives_expires(serve, make_desk, gated_tasks):
    settings = "model: none\napproval: {expires_hours: 0.0002}"
    ann = serve(desk=make_desk({"tasks.yaml": gated_tasks, "tieout.yaml": settings})).ann
    assert "expired" in ann.until(ann.submit(), "failed")["error"]


def test_a_cancelled_run_makes_no_further_call_and_can_be_resumed(serve):
    called, release = threading.Event(), threading.Event()
    site = serve({"Research planner": [lambda _: called.set() or (release.wait(60) and None)]})
    ann, run = site.ann, site.ann.submit()
    assert called.wait(60)
    assert ann.post(f"/runs/{run}/cancel").status_code == 202
    release.set()
    assert (ann.stopped(run)["status"], len(site.model.prompts)) == ("cancelled", 1)
    assert [ann.get(f"/runs/{run}/report").status_code, ann.post(f"/runs/{run}/cancel").status_code] == [409, 409]
    assert ann.post(f"/runs/{run}/resume").status_code == 202
    assert (ann.stopped(run)["status"], len(site.model.prompts)) == ("passed", 6)
    assert ann.post(f"/runs/{run}/resume").status_code == 409


def test_a_cancelled_run_no_longer_waits(serve, make_desk, gated_tasks):
    site = serve(desk=make_desk({"tasks.yaml": gated_tasks}))
    run = site.boss.ask()["run"]
    site.boss.post(f"/runs/{run}/cancel")
    assert site.boss.post(f"/runs/{run}/approve").status_code == 409
    assert (site.boss.get("/runs?waiting=true").json()["runs"], list_runs()[0].status) == ([], "cancelled")


def test_an_outage_fails_the_run_with_its_cause(serve):
    failed = serve({"*": [Fail(401, "no such key")]}).ann.ask()
    assert (failed["status"], failed["resumable"], "gave no answer" in failed["error"]) == ("failed", True, True)


def test_a_run_that_keeps_killing_its_process_is_given_up(serve):
    site = serve(parallel=0)
    run = site.ann.submit()
    for _ in range(MAX_ATTEMPTS):
        site.jobs.queue.begin(run)
    assert "interrupted 5 times" in site.jobs.advance(run).error


def test_a_conversation_is_its_users_own(serve):
    site = serve()
    site.ann.ask(conversation="c")
    assert [s["symbol"] for s in site.ann.ask("And in 2011?", conversation="c")["card"]["subjects"]] == ["AAPL"]
    assert "Apple" not in json.dumps(site.bob.ask("And in 2011?", conversation="c")["card"])
