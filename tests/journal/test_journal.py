import gzip
import json
import shutil
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa

from tieout import RunError, export_run, list_runs, load_run, read_trail, replay, stats
from tieout.journal import Store, schema
from tieout.journal.store import _connect, _open


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setenv("TIEOUT_HOME", str(tmp_path))
    return Store()


def test_a_run_freezes_the_rows_behind_its_facts_and_its_desk(store, kickoff):
    run, _ = kickoff()
    assert "2012-12-31" in store.frozen(run.facts[3].data)
    assert "Research planner" in store.frozen(read_trail(run.id)[0].data["desk"]["version"])


def test_a_changed_record_does_not_match_its_hash(store, kickoff, tmp_path):
    run, _ = kickoff()
    with closing(sqlite3.connect(tmp_path / "journal.db")) as db, db:
        db.execute("UPDATE events SET data = replace(data, '0.3258', '0.4258')")
    with pytest.raises(RunError, match="does not match its hash"):
        read_trail(run.id)


def test_changed_frozen_data_fails_a_replay_from_the_store_or_a_file(store, kickoff, tmp_path):
    run, _ = kickoff()
    file = tmp_path / "run.tieout"
    export_run(run.id, file)
    archive = json.loads(gzip.decompress(file.read_bytes()))
    archive["frozen"][run.facts[3].data] += "2013-01-01,1"
    file.write_bytes(gzip.compress(json.dumps(archive).encode()))
    with closing(sqlite3.connect(tmp_path / "journal.db")) as db, db:
        db.execute("UPDATE blobs SET data = (SELECT data FROM blobs LIMIT 1)")
    for source in (run.id, file):
        with pytest.raises(RunError, match="does not match its hash"):
            replay(source)


def test_a_full_disk_is_a_clear_error_and_earlier_runs_stay_readable(store, kickoff, tmp_path):
    earlier, _ = kickoff()
    engine = _open(tmp_path / "journal.db").engine
    # SQLite then gives the error that it gives for a full disk.
    sa.event.listen(engine, "checkout", lambda connection, *_: connection.execute("PRAGMA max_page_count = 1"))
    with pytest.raises(RunError, match="disk is full"):
        kickoff(None, "IBM since 2001")
    assert load_run(earlier.id).report == earlier.report
    assert replay(earlier.id).report == earlier.report


def test_a_damaged_store_is_a_clear_error_and_earlier_runs_stay_readable(store, kickoff, tmp_path):
    earlier, _ = kickoff()
    _connect.cache_clear()
    (tmp_path / "journal.db").write_bytes(b"garbage" * 1000)
    with pytest.raises(RunError, match=r"journal.db cannot be used: file is not a database"):
        kickoff()
    assert replay(earlier.id).report == earlier.report


def test_migrations_run_once_all_or_nothing_and_a_newer_store_is_refused(store, kickoff, monkeypatch):
    run, _ = kickoff()

    def add_column(db):
        db.exec_driver_sql("ALTER TABLE runs ADD COLUMN extra TEXT")

    def reopen(*migrations):
        monkeypatch.setattr(schema, "MIGRATIONS", [*released, *migrations])
        _connect.cache_clear()
        return [entry.id for entry in list_runs()]

    released = schema.MIGRATIONS
    with pytest.raises(RunError, match="duplicate column"):
        reopen(add_column, add_column)
    assert reopen(add_column) == reopen(add_column) == [run.id]
    with pytest.raises(RunError, match="from a newer tieout"):
        reopen()


def test_a_store_and_an_export_in_format_1_still_open(store, tmp_path):
    folder = Path(__file__).parent / "format-1"
    with gzip.open(folder / "journal.db.gz") as packed, (tmp_path / "journal.db").open("wb") as file:
        shutil.copyfileobj(packed, file)
    for run in (load_run("last"), load_run(folder / "run.tieout")):
        assert (run.status, run.usage.calls) == ("passed", 6)
        assert "32.6%" in run.report
        assert "32.6%" in run.html
    assert stats().calls == 6


def test_of_writes_that_share_a_commit_only_the_faulty_one_fails(store, kickoff):
    run, _ = kickoff()
    positions, waiting = ["a", "(start)", "b", "c"], _open(store.folder / "journal.db").unwritten
    with ThreadPoolExecutor(4) as pool, store.transaction():
        writes = [pool.submit(store.append, run.id, position, "note", "{}", {}) for position in positions]
        while len(waiting) < 4:
            time.sleep(0.01)
    assert [bool(write.exception()) for write in writes] == [False, True, False, False]
    assert sorted(event.position for event in store.events(run.id, kind="note")) == ["a", "b", "c"]


def test_stats(store, kickoff):
    kickoff({"Reporter": ["Apple returned 99%.", "Apple returned [F4] and Microsoft [F10]."]})
    kickoff(None, "Tesla in 2012")
    figures = stats()
    assert (figures.statuses, figures.success_rate) == ({"passed": 1, "failed": 1}, 0.5)
    assert (figures.retries, figures.rejected_sentences, figures.calls, figures.tool_calls) == (1, 1, 7, 3)
    assert (figures.runs_of_unknown_cost, figures.median_seconds > 0) == (1, True)


def test_logs_and_spans_carry_the_runs_id_and_no_text(kickoff, tmp_path, monkeypatch):
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import SimpleSpanProcessor
    from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

    provider, exporter = TracerProvider(), InMemorySpanExporter()
    provider.add_span_processor(SimpleSpanProcessor(exporter))
    monkeypatch.setattr("tieout.journal.observers._tracer", lambda: provider.get_tracer("test"))
    monkeypatch.setenv("TIEOUT_TRACE", "1")
    monkeypatch.setenv("TIEOUT_LOG", str(tmp_path / "log"))
    run, _ = kickoff({})
    lines = [json.loads(line) for line in (tmp_path / "log").read_text().splitlines()]
    assert {line["run"] for line in lines} == {run.id}
    assert sum(line.get("prompt_tokens", 0) for line in lines) == run.usage.prompt_tokens
    assert "Compare" not in (tmp_path / "log").read_text()
    *children, root = exporter.get_finished_spans()
    assert (root.name, root.attributes["tieout.run"]) == ("tieout run", run.id)
    assert {span.parent.span_id for span in children} == {root.context.span_id}
    assert sum(span.name.endswith(" model") for span in children) == 6
