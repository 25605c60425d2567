"""Resume, replay and export."""

import gzip
import json
import os
import shutil
import signal
import subprocess
import sys
import threading

import pytest

from tieout import Desk, RunError, UsageError, export_run, list_runs, read_trail, replay
from tieout.cli import main
from tieout.replays import changes
from tieout.settings import SAMPLE_PRICES
from tieout.testing import Call, Fail, ScriptedModel

REQUEST = "Compare Apple and Microsoft in 2012: return"
TRUE = "Apple returned [F4] and Microsoft returned [F10]."
CALLS = [Call("price_history", symbol=symbol, start="2011-01-01", end="2011-12-31") for symbol in ("IBM", "GOOG")]


def fetch_more(prompt):
    return "Done." if prompt.body["messages"][-1]["role"] == "tool" else CALLS


def test_resume_after_an_outage_repeats_no_finished_call_and_says_that_the_desk_changed(make_desk):
    folder = make_desk({})
    with ScriptedModel({"Reporter": [Fail(401), None]}) as model:
        stopped = Desk(folder, model=model.name, data=SAMPLE_PRICES, offline=True).kickoff(REQUEST)
        assert (stopped.status, stopped.resumable, stopped.usage.calls) == ("failed", True, 3)
        with pytest.raises(RunError, match="stopped before it had a report"):
            replay(stopped.id)
        (folder / "agents.yaml").write_text("reporter: {backstory: Changed.}")
        events = []
        run = Desk.of(stopped.id).resume(stopped.id, on_event=events.append)
        assert Desk.of(run.id).resume(run.id).report == run.report
    assert (run.id, run.status, run.usage.calls, len(model.prompts)) == (stopped.id, "passed", 6, 7)
    assert events[0].data["changed"] == ["agents.yaml"]
    assert replay(run.id).report == run.report


def test_a_killed_process_resumes_and_holds_its_run_until_then(make_desk, kickoff, capsys):
    reached, release = threading.Event(), threading.Event()

    def hang(prompt):
        reached.set()
        release.wait(120)

    with ScriptedModel({"Reporter": [hang, None]}) as model:
        desk = make_desk({"tieout.yaml": f"model: m\nmodels: {{m: {{model: openai/x, base_url: '{model.url}'}}}}"})
        arguments = ["kickoff", REQUEST, "--desk", str(desk), "--data", str(SAMPLE_PRICES), "--offline"]
        code = f"import tieout.cli; tieout.cli.main({arguments})"
        with subprocess.Popen([sys.executable, "-c", code], stderr=subprocess.DEVNULL) as process:
            assert reached.wait(120)
            assert list_runs(1)[0].status == "running"
            assert main(["resume", "last"]) == 1
            assert "being run by another process" in capsys.readouterr().err
            os.kill(process.pid, signal.SIGKILL)
        release.set()
        assert list_runs(1)[0].status == "interrupted"
        assert main(["resume", "last"]) == 0
    assert "32.6% [F4]" in capsys.readouterr().out
    assert len(model.prompts) == 7


def test_a_cancelled_run_stops_before_its_next_call(kickoff):
    cancel = threading.Event()
    run, model = kickoff({"Data fetcher": [lambda _: cancel.set()]}, cancel=cancel)
    assert (run.error, run.resumable, len(model.prompts)) == ("The run was cancelled.", True, 3)


def test_replay_needs_no_model_no_source_and_no_desk(make_desk, tmp_path, monkeypatch):
    data, desk = (
        shutil.copytree(SAMPLE_PRICES, tmp_path / "prices"),
        make_desk({"agents.yaml": "reporter: {role: Scribe}"}),
    )
    with ScriptedModel({"Data fetcher": [fetch_more], "Scribe": ["Apple returned 99%.", TRUE]}) as model:
        run = Desk(desk, model=model.name, data=data, offline=True).kickoff(REQUEST)
    shutil.rmtree(data)
    shutil.rmtree(desk)
    before = read_trail(run.id)
    again = replay(run.id)
    assert (again.report, again.html, again.facts) == (run.report, run.html, run.facts)
    assert {"IBM", "GOOG"} <= {fact.entity for fact in again.facts}
    assert read_trail(run.id) == before

    export_run(run.id, tmp_path / "run.tieout")
    monkeypatch.setenv("TIEOUT_HOME", str(tmp_path / "another machine"))
    assert replay(tmp_path / "run.tieout").report == run.report


def test_replay_fails_if_the_report_does_not_come_out_the_same(kickoff, monkeypatch):
    run, _ = kickoff()
    monkeypatch.setattr("tieout.report.markdown.show", lambda fact: "1%")
    with pytest.raises(RunError, match="does not come out the same"):
        replay(run.id)


def test_another_model_sees_only_the_frozen_data(tmp_path):
    data = shutil.copytree(SAMPLE_PRICES, tmp_path / "prices")
    run = Desk(model="none", data=data, offline=True).kickoff(REQUEST)
    (data / "AAPL.csv").write_text("Date,Close\n2011-12-30,1\n2012-12-31,1.5\n")
    with ScriptedModel({"Data fetcher": [fetch_more], "Reporter": TRUE}) as model:
        afresh = replay(run.id, model=model.name)
    assert (afresh.id != run.id, afresh.facts) == (True, run.facts)
    assert "The frozen data has no such call" in afresh.report
    assert "+Apple returned 32.6% [F4] and Microsoft returned 5.8% [F10]." in changes(run, afresh)
    assert replay(afresh.id).report == afresh.report


def test_an_exported_files_own_code_runs_only_with_trust(kickoff, make_desk, tmp_path):
    marker, file = tmp_path / "ran", tmp_path / "run.tieout"
    run, _ = kickoff(desk=make_desk({"tools/mine.py": f"open({str(marker)!r}, 'w').close()"}))
    export_run(run.id, file)
    marker.unlink()
    for options in ({}, {"model": "openai/x"}):
        with pytest.raises(UsageError, match="--trust"):
            replay(file, **options)
    assert not marker.exists()
    assert replay(file, trust=True).report == run.report


def test_an_echoed_key_is_in_no_stored_file_log_or_export(tmp_path, monkeypatch, capfd):
    key = "sk-planted-7654321"
    for name, value in {"TIEOUT_HOME": tmp_path, "TIEOUT_LOG": tmp_path / "log", "MY_API_KEY": key}.items():
        monkeypatch.setenv(name, str(value))
    script = {"Data fetcher": f"I saw {key}.", "Reporter": [Fail(500, f"Bad key {key}")]}
    with ScriptedModel(script, api_key_env="MY_API_KEY", retries=0) as model:
        arguments = ["kickoff", REQUEST, "--model", model.name, "--data", str(SAMPLE_PRICES), "--offline", "--json"]
        assert main(arguments) == 1
    out, err = capfd.readouterr()
    assert "Bad key" in json.loads(out)["error"]
    assert main(["export", "last", str(tmp_path / "run.tieout")]) == 0
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    stored = [gzip.decompress(path.read_bytes()) if path.suffix == ".tieout" else path.read_bytes() for path in files]
    assert not any(key.encode() in text for text in [*stored, out.encode(), err.encode()])


def test_a_run_on_frozen_data_can_be_resumed(kickoff, make_desk):
    run, _ = kickoff(desk=make_desk({"agents.yaml": "reporter: {role: Scribe}"}))
    with ScriptedModel({"Scribe": [Fail(401), None]}) as model:
        stopped = replay(run.id, model=model.name)
        assert Desk.of(stopped.id).resume(stopped.id).facts == run.facts
