import json

import pytest

from tieout import Desk, DeskError
from tieout.cli import main
from tieout.settings import DEFAULT_DESK, SAMPLE_PRICES
from tieout.testing import ScriptedModel

COMMENTS = [
    "Say whether the return includes dividends.",
    "Too chatty.",
    "Please state if dividends are included in the return.",
    "The heading is in the wrong language.",
    "It is unclear whether this return counts dividends.",
    "Mention the exchange.",
]


def test_a_skill_is_loaded_only_when_the_request_calls_for_it(kickoff, make_desk):
    skill = "---\nname: pharma\ndescription: Assess a drug pipeline and clinical trials.\n---\nCount the trials."
    desk = make_desk({"skills/pharma/SKILL.md": skill})

    def loaded(request):
        text = kickoff({}, request, desk)[1].prompts_of("Reporter")[0].text
        return [name for name in Desk(desk).config.skills if f"does it: {name}" in text]

    assert loaded("Apple's return in 2012") == []
    assert loaded("Rank Apple and IBM by return in 2012") == ["peer-comparison"]
    assert loaded("Apple's return in 2012, given its drug pipeline") == ["pharma"]


def test_crewai_reads_the_packaged_skills_and_a_bad_one_is_refused(make_desk):
    import tieout.crew.engine  # noqa: F401 - switches CrewAI's telemetry off
    from crewai.skills.loader import discover_skills  # isort: skip

    assert {skill.name for skill in discover_skills(DEFAULT_DESK / "skills")} == set(Desk().config.skills)
    with pytest.raises(DeskError, match=r"SKILL.md:2: description"):
        Desk(make_desk({"skills/x/SKILL.md": "---\nname: x\n---\nText"}))


@pytest.fixture
def criticised(make_desk, tmp_path, monkeypatch):
    """A desk whose drafts a person has sent back, and a file of one case."""
    monkeypatch.setenv("TIEOUT_HOME", str(tmp_path / "home"))
    tasks = (DEFAULT_DESK / "tasks.yaml").read_text("utf-8").replace("\ndraft:\n", "\ndraft:\n  human_input: true\n")
    folder = make_desk({"tasks.yaml": tasks})
    with ScriptedModel() as model:
        desk = Desk(folder, model=model.name, data=SAMPLE_PRICES, offline=True)
        for comment in COMMENTS:
            desk.reject(desk.kickoff("Apple's return in 2012").id, comment)
    (folder / "tasks.yaml").unlink()
    cases = tmp_path / "cases.yaml"
    cases.write_text(json.dumps({"apple": {"request": "Apple's return in 2012", "data": str(SAMPLE_PRICES)}}))
    return folder, ["learn", "--desk", str(folder), "--cases", str(cases)]


def test_learn_finds_the_recurring_objection_and_changes_nothing_unasked(criticised, capsys):
    folder, learn = criticised
    assert main([*learn, "--model", "none"]) == 0
    out = capsys.readouterr().out
    assert "In 3 runs, on the task draft" in out
    assert [comment in out for comment in COMMENTS] == [True, False] * 3
    assert not (folder / "skills").exists()

    assert main([*learn, "--accept", "lessons-draft"]) == 0
    with ScriptedModel() as model:
        for as_of in (None, "2012-06-01"):  # what was learned today stays out of a past-dated run
            Desk(folder, model=model.name, data=SAMPLE_PRICES, offline=True).kickoff("IBM in 2011", as_of=as_of)
    assert [prompt.role for prompt in model.prompts if COMMENTS[0] in prompt.text] == ["Reporter"]
    assert main([*learn, "--model", "none"]) == 0
    assert "No new objection" in capsys.readouterr().out


def test_learn_advises_against_a_skill_that_makes_eval_worse(criticised, capsys):
    def misled(prompt):
        if "keep sending back" in prompt.text:
            return "- Guess the dividend."
        return "Apple returned 99%." if prompt.role == "Reporter" and "Guess the dividend" in prompt.text else None

    with ScriptedModel({"*": [misled]}) as model:
        assert main([*criticised[1], "--model", model.name]) == 0
    out = capsys.readouterr().out
    assert "+- Guess the dividend." in out
    assert "do not accept it. These cases got worse: apple." in out
    assert not (criticised[0] / "skills").exists()
