import itertools
import os
import time

import pytest

from tieout import Desk, DeskError, UsageError, read_trail
from tieout.settings import SAMPLE_PRICES
from tieout.testing import Call, Fail, ScriptedModel

REQUEST = "Compare Apple and Microsoft in 2012: return"
BIG_TOOL = """
    from tieout import Fact, tool

    @tool
    def many(n: int) -> list[Fact]:
        '''Many facts.'''
        return [Fact(entity="AAPL", metric=f"item_{n}_{i}", value=i, unit="x", source="s") for i in range(1000)]
"""


def desk_for(model, folder=None):
    return Desk(folder, model=model.name, data=SAMPLE_PRICES, offline=True)


@pytest.mark.parametrize(("name", "limit"), [("calls", 5), ("tokens", 6000), ("cost", 0.05)])
def test_a_model_that_calls_tools_for_ever_stops_within_the_limit_and_can_be_resumed(name, limit):
    days = (f"2010-{month:02}-{day:02}" for month, day in itertools.product(range(1, 13), range(1, 29)))
    with ScriptedModel(
        {"Data fetcher": [lambda _: Call("price_history", symbol="IBM", start=next(days))]}, price=(10, 10)
    ) as model:
        run = desk_for(model).kickoff(REQUEST, limits={name: limit})
        assert (run.status, run.resumable, len(model.prompts)) == ("failed", True, run.usage.calls)
        assert f"--limit {name}=N" in run.error
        assert 0.4 * limit < getattr(run.usage, name) <= limit
        assert desk_for(model).resume(run.id).usage == run.usage  # the limit is kept until it is raised
        run = desk_for(model).resume(run.id, limits={name: limit * 100})
    assert (run.status, len(model.prompts)) == ("needs_review", run.usage.calls)
    assert "32.6%" in run.report


def test_the_daily_cap_counts_every_run(tmp_path, monkeypatch):
    monkeypatch.setenv("TIEOUT_HOME", str(tmp_path))
    with ScriptedModel(price=(100, 0)) as model:
        first = desk_for(model).kickoff(REQUEST)
        second = desk_for(model).kickoff(REQUEST, limits={"daily_cost": first.usage.cost * 1.5})
    assert "daily_cost" in second.error
    assert second.usage.cost <= first.usage.cost * 0.5


def test_the_time_limit_and_bad_limits(kickoff):
    assert "limit on seconds" in kickoff({"*": [lambda _: time.sleep(0.3)]}, limits={"seconds": 0.2})[0].error
    with pytest.raises(UsageError, match="Did you mean 'tokens'"):
        kickoff(limits={"token": 5})
    with pytest.raises(UsageError, match="limit on calls is not valid"):
        kickoff(limits={"calls": "many"})


def test_a_repeated_call_is_answered_from_the_journal_and_the_third_ends_the_task(kickoff):
    run, model = kickoff({"Data fetcher": [Call("price_history", symbol="IBM")]})
    calls = [e.data for e in read_trail(run.id) if e.kind == "tool" and e.data["arguments"]["symbol"] == "IBM"]
    assert ["repeats" in call for call in calls] == [False, True]
    assert (run.status, len(model.prompts_of("Data fetcher"))) == ("needs_review", 3)
    assert "the same call of price_history three times" in run.report


@pytest.mark.parametrize("call", [Call("price_history", symbl="IBM"), Call("no_such_tool")])
def test_the_same_error_twice_ends_the_task(kickoff, call):
    run, model = kickoff({"Data fetcher": [call]})
    assert len(model.prompts_of("Data fetcher")) == 2
    assert "the same error twice" in run.report


def test_long_results_are_digested_and_a_full_context_keeps_the_card(kickoff, make_desk):
    desk = make_desk({"tools/big.py": BIG_TOOL, "agents.yaml": "data_fetcher: {tools: [many]}"})
    script = {"Data fetcher": [*(Call("many", n=n) for n in range(4)), "Done."]}
    run, model = kickoff(script, desk=desk, settings={"context_tokens": 6000})
    assert run.status == "passed"
    prompts = model.prompts_of("Data fetcher")
    assert "more facts and 0 more passages are not shown" in prompts[1].text
    assert "more characters) It gave" in prompts[-1].text
    assert all(len(prompt.text) < 6000 * 3 and f"Request: {REQUEST}" in prompt.text for prompt in model.prompts)
    assert "[F4] total return" in model.prompts_of("Reporter")[0].text


def test_back_off_honours_retry_after(kickoff):
    times = []

    def busy(prompt):
        times.append(time.monotonic())
        return Fail(429, retry_after=2) if len(times) == 1 else None

    assert kickoff({"Research planner": [busy]})[0].status == "passed"
    assert times[1] - times[0] >= 2


@pytest.mark.parametrize(
    "fault", [Fail(500), Fail(429), Fail(200), lambda _: time.sleep(3)], ids=["500", "429", "broken", "hang"]
)
def test_a_failing_model_gives_way_to_its_fallback_and_cools_down(fault):
    with ScriptedModel() as spare, ScriptedModel({"*": [fault]}, fallbacks=[spare.name], retries=0, timeout=1) as main:
        run = desk_for(main).kickoff(REQUEST)
    assert (run.status, len(spare.prompts), len(main.prompts)) == ("passed", 6, 3)
    assert f"{spare.name} (fallback)" in run.report


def test_a_weaker_fallback_is_refused():
    with ScriptedModel(fallbacks=["local"]) as model, pytest.raises(DeskError, match="local cannot stand in"):
        desk_for(model).kickoff(REQUEST)


def test_fast_and_strong_models_are_chosen_by_role(make_desk):
    with ScriptedModel() as fast, ScriptedModel() as strong:
        settings = f"models:\n  fast: {{model: openai/f, base_url: '{fast.url}'}}"
        desk_for(strong, make_desk({"tieout.yaml": settings})).kickoff(REQUEST)
    assert {prompt.role for prompt in fast.prompts} == {"Research planner", "Data fetcher"}
    assert {prompt.role for prompt in strong.prompts} == {"Reporter", "Compliance reviewer", "Reflector"}


def test_a_provider_that_refuses_tools_still_completes_the_run(kickoff):
    run, model = kickoff(
        {"*": [lambda prompt: Fail(400, "tools are not supported") if "tools" in prompt.body else None]}
    )
    assert (run.status, len(model.prompts)) == ("passed", 7)


def test_a_known_model_has_a_price_and_an_unknown_one_has_none():
    from tieout.models import Model, cost

    assert cost(Model.named("openai/gpt-4o-mini", {}, {}), 1_000_000, 0) == pytest.approx(0.15)
    assert cost(Model.named("ollama_chat/mine", {}, {}), 1000, 1000) is None


def test_another_bad_request_does_not_cost_a_model_its_tools(kickoff):
    run, model = kickoff({"Data fetcher": [Fail(400, "content filter triggered"), None]})
    assert (run.resumable, len(model.prompts_of("Data fetcher"))) == (True, 1)


def test_the_time_limit_stops_a_slow_tool_and_a_far_date_goes_back_to_the_model(kickoff, make_desk):
    slow = "import time\nfrom tieout import tool\n@tool\ndef slow():\n    'Slow.'\n    time.sleep(600)"
    desk = make_desk({"tools/mine.py": slow, "agents.yaml": "data_fetcher: {tools: [slow]}"})
    assert "limit on seconds" in kickoff({"Data fetcher": [Call("slow")]}, desk=desk, limits={"seconds": 3})[0].error
    run, model = kickoff({"Data fetcher": [Call("price_history", symbol="IBM", end="9999-12-31"), "Done."]})
    assert (run.status, "out of range" in model.prompts_of("Data fetcher")[1].text) == ("passed", True)


def test_each_desk_sends_its_own_key_and_none_is_stored(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "environ", dict(os.environ))
    for name in ("a", "b"):
        with ScriptedModel({"*": [Fail(401, f"bad key planted-for-{name}")]}) as model:
            (folder := tmp_path / name).mkdir()
            (folder / ".env").write_text(f"LLM_AUTH=planted-for-{name}")
            settings = f"{{model: openai/m, base_url: '{model.url}', api_key_env: LLM_AUTH}}"
            (folder / "tieout.yaml").write_text(f"model: m\nmodels: {{m: {settings}}}")
            run = Desk(folder, data=SAMPLE_PRICES, offline=True).kickoff(REQUEST)
        assert model.prompts[0].headers["Authorization"] == f"Bearer planted-for-{name}"
        assert "bad key [redacted]" in run.error
