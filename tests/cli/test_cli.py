import json
import subprocess
import sys

import pytest

from tieout.cli import main
from tieout.settings import SAMPLE_PRICES

DATA = ["--data", str(SAMPLE_PRICES), "--offline"]


def imports(*arguments):
    """The top-level packages that a command loads in a fresh process."""
    code = f"import sys, atexit, tieout.cli; atexit.register(lambda: print(*sys.modules)); tieout.cli.main({arguments})"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    return {name.partition(".")[0] for name in done.stdout.splitlines()[-1].split()}


def test_demo_prints_plain_markdown_and_saves_three_files(capsys, tmp_path):
    assert main(["demo", "--model", "none", "--out", str(tmp_path)]) == 0
    out, err = capsys.readouterr()
    assert out == (tmp_path / "report.md").read_text("utf-8")
    assert "32.6% [F4] against 5.8% [F10]" in out
    assert all(part in err for part in ("card: Apple (AAPL)", "gather → Data fetcher", "reflector: accepted"))
    assert "\x1b" not in out + err
    assert sorted(path.name for path in tmp_path.iterdir()) == ["report.html", "report.json", "report.md"]


def test_kickoff_json_then_runs_and_show(capsys):
    assert main(["kickoff", "IBM in the first half of 2011", "--model", "none", "--json", *DATA]) == 0
    run = json.loads(capsys.readouterr().out)
    assert {"run", "status", "card", "facts", "unjudged", "report", "usage"} <= set(run)
    assert {"id", "kind", "entity", "metric", "value", "unit", "start", "end", "source"} <= set(run["facts"][0])
    assert run["usage"] == {"calls": 0, "prompt_tokens": 0, "completion_tokens": 0, "cost": 0}
    assert main(["runs"]) == 0
    assert run["run"] in capsys.readouterr().out
    assert main(["show", run["run"][:-2]]) == 0
    assert capsys.readouterr().out.endswith(run["report"])


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["kickoff", "Apple in 2012", "--model", "none", "--offline"], 1, "No question could be answered"),
        (["kickoff", "Apple and Tesla in 2012", "--model", "none", *DATA], 3, "needs_review"),
        (["kickoff", "Apple", "--offline", "--crew", "defualt"], 2, "Did you mean 'default'?"),
        (["kickoff", "Apple", "--offline", "--as-of", "soon"], 2, "YYYY-MM-DD"),
        (["kickoff", "Apple", "--offline", "--data", "nowhere.csv"], 2, "nowhere.csv"),
        (["kickoff", " ", "--offline"], 2, "A request must have"),
        (["tool", "price_histry"], 2, "Did you mean 'price_history'?"),
        (["tool", "price_history", "symbol=AAPL", "start=never", *DATA], 2, "argument 'start'"),
        (["show", "nothing"], 2, "No run matches"),
        (["check", "nowhere"], 2, "is not a desk"),
    ],
)
def test_exit_codes(capsys, arguments, code, message):
    assert main(arguments) == code
    out, err = capsys.readouterr()
    assert message in err
    assert bool(out) == (code == 3)


def test_tool(capsys):
    assert main(["tool", "price_history", "symbol=MSFT", "start=2012-01-01", "end=2012-12-31", "--json", *DATA]) == 0
    found = json.loads(capsys.readouterr().out)
    [fact] = [fact for fact in found["facts"] if fact["metric"] == "total_return"]
    assert (round(fact["value"], 4), fact["start"], found["gaps"]) == (0.0584, "2011-12-30", [])
    assert main(["tool"]) == 0
    assert "price_history\tsymbol start end" in capsys.readouterr().out


def test_init_then_check(capsys, tmp_path):
    assert main(["init", str(tmp_path)]) == 0
    assert main(["check", str(tmp_path)]) == 0
    out = capsys.readouterr().out
    assert "gather\tdata_fetcher\tcode: local lacks tools" in out
    assert "draft\treporter\tcode, with local filling slots" in out
    (tmp_path / "agents.yaml").write_text("# mine")
    assert main(["init", str(tmp_path)]) == 2
    assert (tmp_path / "agents.yaml").read_text() == "# mine"


def test_commands_import_only_what_they_use():
    assert imports("--help").isdisjoint({"pydantic", "rich", "pandas"})
    for command in (["runs"], ["check"], ["tool", "price_history", "symbol=IBM", *DATA]):
        assert imports(*command).isdisjoint({"crewai", "litellm", "chromadb"})
    assert "litellm" not in imports("demo", "--model", "none")
