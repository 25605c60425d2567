import csv
import json
import shutil
import threading

import openpyxl
import pytest

from tieout import Desk, UsageError, list_runs, load_run
from tieout.batches import run_batch
from tieout.cli import main
from tieout.jobs import Jobs, Setup
from tieout.settings import SAMPLE_PRICES
from tieout.testing import Fail, ScriptedModel


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("TIEOUT_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    shutil.copytree(SAMPLE_PRICES, "prices")


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_each_cell_ties_to_a_fact_and_a_formula_stays_text(tmp_path, capsys):
    (tmp_path / "names.txt").write_text("# watchlist\nFacebook\n\n=CMD()\nApple\n")
    command = ["batch", "return and drawdown in 2012", "Apple", "--subjects", "names.txt", "--out", "out", "--json"]
    assert main([*command, "--model", "none", "--data", "prices", "--offline"]) == 1
    assert [run["status"] for run in json.loads(capsys.readouterr().out)["runs"]] == ["passed", "passed", "failed"]

    apple, facebook, formula = rows(tmp_path / "out/comparison.csv")
    assert (formula["subject"], "only 2012-05-18" in facebook["note"], apple["note"]) == ("'=CMD()", True, "")
    fact = next(fact for fact in load_run(apple["run"]).facts if fact.id == apple["total_return (fraction) fact"])
    assert float(apple["total_return (fraction)"]) == fact.value == pytest.approx(0.3259, abs=1e-4)
    assert "32.6%" in (tmp_path / "out" / apple["run"] / "report.md").read_text()

    book = openpyxl.load_workbook(tmp_path / "out/comparison.xlsx")
    table = book["Comparison"]
    assert (table["A4"].value, table["A4"].data_type) == ("=CMD()", "s")
    figures = [cell for row in table.iter_rows() for cell in row if isinstance(cell.value, float)]
    assert len(figures) == 4
    for cell in figures:
        run, _, _, entity, metric, value, *_ = (c.value for c in book["Facts"][cell.hyperlink.location[6:]][0])
        row = [each.value for each in table[cell.row]]
        assert (value, entity, run in row) == (cell.value, row[1], True)
        assert table.cell(1, cell.column).value.startswith(metric)

    assert main(["facts", apple["run"], "--out", "one.csv"]) == main(["facts", apple["run"], "--out", "one.xlsx"]) == 0
    assert rows(tmp_path / "one.csv") == [r for r in rows(tmp_path / "out/facts.csv") if r["run"] == apple["run"]]
    assert openpyxl.load_workbook(tmp_path / "one.xlsx")["Facts"].max_row == len(rows(tmp_path / "one.csv")) + 1
    assert main(["facts", "last", "--out", "one.pdf"]) == 2


def test_a_second_call_makes_only_what_is_missing(tmp_path):
    is_down = True
    with ScriptedModel({"Reporter": [lambda p: Fail(401) if is_down and "IBM's return" in p.text else None]}) as model:

        def call(out="out"):
            desk = Desk(model=model.name, data="prices", offline=True)
            return run_batch(desk, "{subject}'s return in 2012", ["Apple", "IBM", "ZQX"], out).outcomes

        first = call()
        assert [outcome.status for outcome in first.values()] == ["passed", "failed", "failed"]
        is_down = False
        shutil.copy("prices/GOOG.csv", "prices/ZQX.csv")
        model.prompts.clear()
        second = call()
        assert [outcome.status for outcome in second.values()] == ["passed"] * 3
        assert [first[name].id == second[name].id for name in first] == [True, True, False]
        assert len(model.prompts) == 3 + 6  # the rest of IBM, and all of ZQX
        assert call() == second
        assert len(list_runs()) == 4
        assert call("elsewhere")["Apple"].id != first["Apple"].id


def test_five_run_at_a_time():
    together, lock, seen = threading.Barrier(5), threading.Lock(), []

    def plan(_):
        together.wait(60)
        with lock:
            seen.append(sum(entry.status == "running" for entry in list_runs()))

    with ScriptedModel({"Research planner": [plan]}) as model:
        desk, told = Desk(model=model.name, data="prices", offline=True), []
        years = [str(year) for year in range(2003, 2013)]
        run_batch(desk, "IBM's return in {subject}", years, "out", progress=lambda *counts: told.append(counts))
    assert (max(seen), told) == (5, [(done, 10) for done in range(11)])


@pytest.mark.parametrize("more", [{"subjects": []}, {"parallel": 0}, {"crew": "missing"}, {"request": "x" * 10_001}])
def test_bad_usage_is_refused_before_any_run(more):
    with pytest.raises(UsageError):
        run_batch(Desk(model="none", offline=True), **{"request": "return", "subjects": ["IBM"], "out": "out"} | more)
    assert list_runs() == []


def test_a_worker_uses_the_submitters_model_and_files():
    submitter = Desk(model="local", data=SAMPLE_PRICES / "IBM.csv")
    desk = Jobs(Desk(model="none", data=SAMPLE_PRICES)).desk_for("", None, Setup.of(submitter))
    assert (desk.model, desk.data) == ("local", [str(SAMPLE_PRICES / "IBM.csv")])
