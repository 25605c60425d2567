import pytest

from tieout import Desk, DeskError
from tieout.config import AgentSpec, TaskSpec

TASK = "  agent: reporter\n  description: d\n  expected_output: e\n"


@pytest.mark.parametrize(
    ("file", "text", "message"),
    [
        ("agents.yaml", "reporter:\n  gaol: x", ":2: unknown key 'gaol'. Did you mean 'goal'?"),
        (
            "agents.yaml",
            "reporter:\n  tools:\n    - news\n    - price_histroy",
            ":4: unknown tool 'price_histroy'. Did you mean 'price_history'?",
        ),
        ("agents.yaml", "\nnew:\n  role: r\n  goal: g", ":2: new.backstory is missing."),
        (
            "agents.yaml",
            "reporter:\n  allow_delegation: true",
            ":2: CrewAI's key 'allow_delegation' is refused: that work",
        ),
        ("agents.yaml", "reporter:\n  goal: a\n  goal: b", ":3: 'goal' appears twice."),
        ("agents.yaml", "reporter:\n\tgoal: a", ":2: not valid YAML"),
        ("agents.yaml", "a: &a [*a]", ":1: nested too deeply"),
        (
            "tasks.yaml",
            "a:\n" + TASK.replace("reporter", "reportr"),
            ":2: unknown agent 'reportr'. Did you mean 'reporter'?",
        ),
        (
            "tasks.yaml",
            f"a:\n{TASK}  checks: [figures_tieout]",
            ":5: unknown check 'figures_tieout'. Did you mean 'figures_tie_out'?",
        ),
        (
            "tasks.yaml",
            f"a:\n{TASK}  prepare: standard_fech",
            ":5: unknown function 'standard_fech'. Did you mean 'standard_fetch'?",
        ),
        ("tasks.yaml", f"a:\n{TASK}  context: [b]\nb:\n{TASK}", ":5: a cycle: a -> b -> a."),
        ("tasks.yaml", f"a:\n{TASK}  when: has_findings", ":5: a task with `when` cannot come first"),
        ("crews/x/tasks.yaml", f"a:\n{TASK}  contxt: []", ":5: unknown key 'contxt'. Did you mean 'context'?"),
        ("tieout.yaml", "models:\n  m:\n    base_ulr: x", ":3: unknown key 'base_ulr'. Did you mean 'base_url'?"),
        ("compliance.yaml", "r:\n  rule: x\n  forbids: ['(']", ":3: r.forbids is not valid."),
        ("tools/mine.py", "\nimport no_such_module", ":2: ModuleNotFoundError"),
        ("tools/mine.py", "from tieout import tool\n@tool\ndef f(): ...", ":2: the tool 'f' needs a docstring"),
    ],
)
def test_a_fault_is_named_with_its_file_and_line(make_desk, file, text, message):
    desk = make_desk({file: text})
    with pytest.raises(DeskError) as caught:
        Desk(desk)
    assert str(caught.value).startswith(f"{desk / file}{message}")


def test_each_of_crewais_keys_is_supported_or_refused_with_a_reason():
    from tieout.crew.engine import Agent, Task

    assert set(Agent.model_fields) - set(AgentSpec.model_fields) == set(AgentSpec.refused)
    assert set(Task.model_fields) - set(TaskSpec.model_fields) - {"guardrail_max_retries"} == set(TaskSpec.refused)


def test_a_desk_needs_only_what_it_changes(make_desk):
    files = {
        "agents.yaml": "\ufeffreporter:\r\n  goal: Mine\r\n  verbose: false",
        "names.yaml": "000001: 平安\nON: [Onsemi]",
    }
    config = Desk(make_desk(files)).config
    reporter = config.crew("default").agents["reporter"]
    assert (reporter.role, reporter.goal) == ("Reporter", "Mine")
    assert {"AAPL", "000001", "ON"} <= {subject.symbol for subject in config.names}
    assert config.settings.id != "default"


def test_a_task_runs_before_any_that_has_it_as_context(make_desk):
    desk = make_desk({"tasks.yaml": f"a:\n{TASK}  context: [b]\nb:\n{TASK}  context: []\n  guardrail: Be brief."})
    tasks = Desk(desk).config.crew("default").tasks
    assert list(tasks) == ["b", "a"]
    assert tasks["b"].criteria[-1] == "Be brief."


def test_a_providers_key_never_chooses_the_model(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-something")
    assert Desk().model == "local"
    monkeypatch.setenv("TIEOUT_MODEL", "none")
    assert (Desk().model, Desk(model="x/y").model) == ("none", "x/y")
