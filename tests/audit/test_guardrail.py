import runpy
from types import SimpleNamespace

import pytest

from tieout.guardrail import tie_out
from tieout.settings import DEFAULT_DESK, SAMPLE_PRICES
from tieout.testing import ScriptedModel

RIGHT = "In 2012 Apple returned 32.6% and Microsoft 5.8%."
WRONG = "In 2012 Apple returned 41.0% and Microsoft 5.8%."


def summarize(model):
    import tieout.crew.engine  # noqa: F401 - it switches CrewAI's telemetry off before importing it

    example = runpy.run_path(str(DEFAULT_DESK / "examples/guardrail.py"))
    return example["summarize"](example["LLM"](model="openai/scripted", base_url=model.url, api_key="none"))


def test_a_wrong_figure_is_sent_back_with_the_right_one():
    with ScriptedModel({"*": [WRONG, RIGHT]}) as model:
        assert summarize(model) == RIGHT
    assert len(model.prompts) == 2
    assert "is wrong. The evidence says 32.6%: Apple, total return, 2012 (AAPL.csv)" in model.prompts[1].text


def test_a_figure_that_is_never_mended_stops_the_crew():
    with ScriptedModel({"*": WRONG}) as model, pytest.raises(Exception, match=r"41\.0%"):
        summarize(model)


@pytest.mark.parametrize("allowed", [False, True])
def test_an_untraced_figure_passes_only_if_allowed(allowed):
    guardrail = tie_out(SAMPLE_PRICES / "AAPL.csv", allow_untraced=allowed)
    assert guardrail(SimpleNamespace(raw="Apple has 400 stores."))[0] is allowed
