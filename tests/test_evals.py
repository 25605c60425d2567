import json

import pytest

from tieout import evaluate
from tieout.cli import main
from tieout.settings import SAMPLE_PRICES
from tieout.testing import ScriptedModel


@pytest.mark.parametrize("scripted", [False, True])
def test_the_packaged_cases_pass(scripted):
    with ScriptedModel() as model:
        result = evaluate(model=model.name if scripted else "none")
    assert {outcome.case: outcome.faults for outcome in result.outcomes if outcome.faults} == {}
    assert (len(result.passed), bool(model.prompts)) == (25, scripted)


def test_eval_fails_on_a_wrong_value_and_on_a_regression(tmp_path, capsys):
    file = tmp_path / "cases.yaml"
    case = {"request": "Apple's return in 2012", "data": [str(SAMPLE_PRICES)]}
    wrong = case | {"facts": [{"entity": "AAPL", "metric": "total_return", "value": 0.33}]}
    file.write_text(json.dumps({"right": case, "wrong": wrong}))
    assert main(["eval", str(file), "--model", "none"]) == 1
    assert "total_return is [0.3258" in capsys.readouterr().err
    with ScriptedModel({"Reporter": "Apple returned 99%."}) as model:
        assert main(["eval", str(file), "--model", "none", "--against-model", model.name]) == 0
        capsys.readouterr()
        assert main(["eval", str(file), "--model", model.name, "--against-model", "none", "--json"]) == 1
    assert json.loads(capsys.readouterr().out)["regressions"] == ["right"]
