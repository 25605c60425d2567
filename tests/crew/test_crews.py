"""What users can change without touching src/."""

import asyncio
import os
import re
import subprocess
import sys

import pytest

from tieout import Desk, DeskError, UsageError, load_run
from tieout.config import DeskConfig
from tieout.settings import DEFAULT_DESK, SAMPLE_PRICES
from tieout.testing import Call, Fail, ScriptedModel

HAIKU = {
    "crews/haiku/agents.yaml": "poet: {role: Poet, goal: 'Write about {topic}', backstory: You like few words.}",
    "crews/haiku/tasks.yaml": "poem: {agent: poet, description: 'A haiku on {topic}.', expected_output: A haiku.}",
}
SLOW_TOOL = """
    import os
    import time

    from tieout import Fact, tool

    @tool
    def score(symbol: str) -> Fact:
        '''A company's green score.'''
        time.sleep(0.3 * (symbol == os.environ["SLOW"]))
        return Fact(entity=symbol, metric="green_score", value=len(symbol) + 70, unit="points", source="our survey")
"""


def test_editing_any_role_changes_that_roles_prompt_and_no_other(kickoff, make_desk):
    crew = DeskConfig(DEFAULT_DESK).crew("default")
    agents = {name: crew.agents[name] for name in {"reflector", *(task.agent for task in crew.tasks.values())}}
    desk = make_desk({"agents.yaml": "\n".join(f"{name}: {{backstory: Marker {name}.}}" for name in agents)})
    _, model = kickoff({}, desk=desk)
    for name, agent in agents.items():
        assert {marker for p in model.prompts_of(agent.role) for marker in re.findall(r"Marker (\w+)", p.text)} == {
            name
        }
    assert all("Request: Compare Apple and Microsoft in 2012" in prompt.text for prompt in model.prompts)
    assert {prompt.body["temperature"] for prompt in model.prompts} == {0.1}


def test_a_crew_outside_finance_runs_under_the_reflector(kickoff, make_desk):
    objection = {"objections": [{"criterion": 1, "missing": "the sea"}]}
    script = {"Poet": ["Dry sand.", "Grey waves fold and fall."], "Reflector": [objection, None]}
    run, model = kickoff(script, "Write me a poem", make_desk(HAIKU), crew="haiku", inputs={"topic": "the sea"})
    assert run.status == "passed"
    assert "\nGrey waves fold and fall.\n" in run.report
    assert "investment advice" not in run.report
    assert "A haiku on the sea." in model.prompts[0].text
    assert "Missing: the sea" in model.prompts_of("Poet")[1].text


def test_a_crew_is_refused_before_it_starts_if_it_lacks_an_input_or_a_model(kickoff, make_desk):
    with pytest.raises(UsageError, match="--input topic=VALUE"):
        kickoff({}, "A poem", make_desk(HAIKU), crew="haiku")
    with pytest.raises(DeskError, match="'poem' needs a model that can write"):
        kickoff(None, "A poem", make_desk(HAIKU), crew="haiku", inputs={"topic": "x"})


def test_a_task_can_switch_checks_off_and_the_report_says_so(kickoff, make_desk, tmp_path):
    task = f"poem: {{agent: poet, description: d, expected_output: e, checks: [], output_file: {tmp_path}/out.md}}"
    desk = make_desk(HAIKU | {"crews/haiku/tasks.yaml": task})
    run, _ = kickoff({"Poet": "Bake for 20 minutes."}, "A recipe", desk, crew="haiku", inputs={"topic": "x"})
    assert run.status == "passed"
    assert "Figure checks were switched off" in run.report
    assert (tmp_path / "out.md").read_text() == "Bake for 20 minutes."


@pytest.mark.parametrize("slow", ["AAPL", "IBM"])
def test_the_fetcher_calls_a_users_tool_and_ids_ignore_who_finishes_first(kickoff, make_desk, monkeypatch, slow):
    monkeypatch.setenv("SLOW", slow)
    desk = make_desk({"tools/mine.py": SLOW_TOOL, "agents.yaml": "data_fetcher: {tools: [score]}"})
    calls = [Call("score", symbol="AAPL"), Call("score", symbol="IBM"), Call("price_history", symbol="IBM")]
    memo = "Apple returned [F4] and Microsoft [F10]. Apple's green score is [F13]."
    run, model = kickoff({"Data fetcher": [calls, "Done."], "Reporter": memo}, desk=desk)
    assert [(f.id, f.entity) for f in run.facts if f.metric == "green_score"] == [("F13", "AAPL"), ("F14", "IBM")]
    assert {f.metric for f in run.facts if f.entity == "IBM"} == {"green_score"}  # it may call only the tools it lists
    assert "[F14] green score 73 points" in model.prompts_of("Data fetcher")[1].text
    assert (run.status, "green score is 74 points [F13]" in run.report) == ("passed", True)


@pytest.mark.parametrize("slow", ["AAPL", "IBM"])
def test_parallel_tasks_keep_their_ids_and_see_only_their_own_facts(kickoff, make_desk, monkeypatch, slow):
    monkeypatch.setenv("SLOW", slow)
    agents = "\n".join(f"{n}: {{role: {n}, goal: g, backstory: b, tools: [score]}}" for n in "abc")
    tasks = """
        one: {agent: a, description: d, expected_output: e, async_execution: true, context: []}
        two: {agent: b, description: d, expected_output: e, async_execution: true, context: []}
        sum: {agent: c, description: d, expected_output: e, context: [one]}
    """
    desk = make_desk({"tools/mine.py": SLOW_TOOL, "agents.yaml": agents, "tasks.yaml": tasks})
    script = {
        "a": [Call("score", symbol="AAPL"), "Done."],
        "b": [Call("score", symbol="IBM"), "IBM's green score is [F2.1]."],
        "c": ["IBM's green score is [F2.1].", "Apple's green score is [F1.1]."],
    }
    run, model = kickoff(script, "Scores", desk)
    assert [(fact.id, fact.entity) for fact in run.facts] == [("F1.1", "AAPL"), ("F2.1", "IBM")]
    assert "[F2.1] does not exist" in model.prompts_of("c")[1].text
    assert run.status == "passed"


def test_bad_arguments_go_back_to_the_model_and_a_broken_tool_is_a_gap(kickoff, make_desk):
    desk = make_desk({"tools/mine.py": SLOW_TOOL, "agents.yaml": "data_fetcher: {tools: [score]}"})
    run, model = kickoff({"Data fetcher": [[Call("score", symbl="X"), Call("score", symbol="X")], "Done."]}, desk=desk)
    assert "Did you mean 'symbol'?" in model.prompts_of("Data fetcher")[1].text
    assert "The tool score failed (KeyError" in run.report


def test_an_added_task_with_its_own_model_and_check_gets_a_section(make_desk):
    check = """
        from tieout import check

        @check
        def short(step, output):
            return ["Too long."] if len(output.sentences) > 1 else []
    """
    task = "risk_note: {agent: risk, description: d, expected_output: e, context: [gather], checks: [short]}"
    with ScriptedModel({"Risk analyst": ["One. Two.", "Apple's volatility was [F5]."]}) as own, ScriptedModel() as rest:
        files = {
            "tools/mine.py": check,
            "agents.yaml": f"risk: {{role: Risk analyst, goal: g, backstory: b, llm: {own.name}}}",
            "tasks.yaml": (DEFAULT_DESK / "tasks.yaml").read_text("utf-8") + task,
        }
        run = Desk(make_desk(files), model=rest.name, data=SAMPLE_PRICES, offline=True).kickoff("Apple in 2012")
    assert "## Risk note\n\nApple's volatility was 29.5% [F5]." in run.report
    assert [prompt.role for prompt in own.prompts] == ["Risk analyst"] * 2
    assert not rest.prompts_of("Risk analyst")


def test_a_base_url_and_key_come_from_dot_env(make_desk, monkeypatch):
    monkeypatch.setattr(os, "environ", dict(os.environ))
    with ScriptedModel() as server:
        desk = make_desk({".env": f"OPENAI_BASE_URL={server.url}\nOPENAI_API_KEY=sk-from-dot-env"})
        run = Desk(desk, model="openai/my-model", data=SAMPLE_PRICES, offline=True).kickoff("Apple in 2012")
    assert (run.status, run.usage.cost) == ("passed", None)
    assert {p.headers["Authorization"] for p in server.prompts} == {"Bearer sk-from-dot-env"}


def test_openais_key_is_not_sent_to_another_server(kickoff, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-for-openai-only")
    _, model = kickoff({})
    assert {prompt.headers["Authorization"] for prompt in model.prompts} == {"Bearer none"}


def test_a_provider_that_refuses_json_schemas_is_asked_without(kickoff):
    def picky(prompt):
        return Fail(400) if "response_format" in prompt.body else None

    run, model = kickoff({role: [picky] for role in ("Research planner", "Reflector", "Compliance reviewer")})
    assert (run.status, len(model.prompts)) == ("passed", 7)


def test_many_runs_at_once_keep_apart():
    years = range(2001, 2013)

    async def all_years(desk):
        return await asyncio.gather(*(desk.akickoff(f"IBM's return in {year}") for year in years))

    with ScriptedModel() as model:
        runs = asyncio.run(all_years(Desk(model=model.name, data=SAMPLE_PRICES, offline=True)))
    for year, run in zip(years, runs, strict=True):
        assert (run.status, run.card.periods[0].year, run.usage.calls) == ("passed", year, 6)
        assert load_run(run.id).html == run.html
    assert all(len(set(re.findall(r"return in (\d+)", prompt.text))) == 1 for prompt in model.prompts)


def test_kickoff_works_inside_a_running_event_loop(kickoff):
    async def notebook():
        return kickoff({})[0]

    assert asyncio.run(notebook()).status == "passed"


def test_embedded_runs_print_nothing_and_crewai_adds_no_retries():
    """In a process of its own, since pytest would catch what the libraries log."""
    code = f"""if True:
        import tieout
        from tieout.testing import Call, Fail, ScriptedModel

        script = {{"Data fetcher": [Call("quote", symbol="IBM"), "Done."], "Reporter": [Fail(429, "rate limit")]}}
        with ScriptedModel(script, retries=1) as model:
            run = tieout.Desk(model=model.name, data={str(SAMPLE_PRICES)!r}, offline=True).kickoff("Apple in 2012")
        assert (run.status, len(model.prompts_of("Reporter"))) == ("failed", 2)
    """
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
