import sqlite3
from contextlib import closing

import pytest

from tieout import RunError, read_trail
from tieout.journal import RunLog, Store


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setenv("TIEOUT_HOME", str(tmp_path))
    return Store()


def test_it_answers_what_it_holds_and_computes_only_the_rest(store):
    store.create("r", "desk", "request")
    assert RunLog(store, "r").once("a/1", "tool", lambda: ({"n": 1}, {})) == {"n": 1}
    assert RunLog(store, "r").once("a/1", "tool", lambda: ({"n": 2}, {})) == {"n": 1}
    with pytest.raises(RunError, match="holds no tool at a/2"):
        RunLog(store, "r", live=False).once("a/2", "tool", lambda: ({"n": 2}, {}))


def test_a_run_freezes_the_rows_behind_its_facts_and_its_desk(store, kickoff):
    run, _ = kickoff()
    assert "2012-12-31" in store.frozen(run.facts[3].data)
    assert "Research planner" in store.frozen(read_trail(run.id)[0].data["desk"])


def test_a_changed_record_does_not_match_its_hash(store, kickoff, tmp_path):
    run, _ = kickoff()
    with closing(sqlite3.connect(tmp_path / "journal.db")) as db, db:
        db.execute("UPDATE events SET data = replace(data, '0.3258', '0.4258')")
    with pytest.raises(RunError, match="does not match its hash"):
        read_trail(run.id)
