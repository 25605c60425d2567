"""Drafts that a strong model wrote from the real prompts. Every sentence is true, but those listed as `false`."""

import json

import pytest

from tieout.card import Card
from tieout.config import DeskConfig
from tieout.evidence import Evidence
from tieout.review import Checker
from tieout.settings import DEFAULT_DESK

RUNS = [json.loads(line) for line in (DEFAULT_DESK / "benchmarks/data/drafts.jsonl").read_text("utf-8").splitlines()]


@pytest.fixture(scope="module")
def desk():
    return DeskConfig(DEFAULT_DESK)


@pytest.mark.parametrize("run", RUNS, ids=range(len(RUNS)))
def test_no_true_sentence_is_rejected(desk, run):
    checker = Checker(Card(**run["card"]), Evidence(**run["evidence"]), desk.metrics, desk.names)
    sentences = [sentence for draft in run["drafts"] for sentence in checker.read(draft).sentences]
    assert any(sentence.refs for sentence in sentences)
    assert [sentence.text for sentence in sentences if sentence.faults] == run.get("false", [])


def test_a_figure_that_the_writer_worked_out_joins_the_ledger(kickoff):
    draft = "Microsoft returned [F4] in 2012. Its share price rose by $0.75."
    run, _ = kickoff({"Reporter": draft}, "What was Microsoft's return in 2012?")
    worked = run.facts[-1]
    assert (run.status, worked.kind, worked.formula) == ("passed", "derived", "F2 − F1")
    assert f"rose by $0.75 [{worked.id}]." in run.report
