import time

import pytest

from tieout import Decision, Desk, UsageError, replay
from tieout.cli import main
from tieout.settings import DEFAULT_DESK, SAMPLE_PRICES
from tieout.testing import Call, ScriptedModel

REQUEST = "Apple's return in 2012"
TASKS = (DEFAULT_DESK / "tasks.yaml").read_text("utf-8").replace("\ndraft:\n", "\ndraft:\n  human_input: true\n")
MAIL = """
    import os

    from tieout import tool

    @tool(side_effects=True)
    def mail(to: str) -> str:
        '''Send the note.'''
        with open(os.environ["OUTBOX"], "a") as outbox:
            outbox.write(to + "\\n")
        if to == "crash":
            raise SystemExit
        return "Sent."
"""


def test_a_run_waits_goes_back_with_a_comment_and_is_then_approved(make_desk, capsys):
    desk = make_desk({"tasks.yaml": TASKS})
    with ScriptedModel({"Reporter": [None, "Apple gained [F4]."]}) as model:
        arguments = [REQUEST, "--desk", str(desk), "--model", model.name, "--data", str(SAMPLE_PRICES), "--offline"]
        assert main(["kickoff", *arguments]) == 4
        out, err = capsys.readouterr()
        assert (out, "32.6% [F4]" in err, "tieout approve" in err) == ("", True, True)
        assert main(["resume", "last"]) == 4
        assert main(["reject", "last", "Be briefer."]) == 4
        assert "Be briefer." in model.prompts_of("Reporter")[1].text
        assert main(["approve", "last"]) == 0
        assert "Apple gained 32.6%" in capsys.readouterr().out
        assert main(["approve", "last"]) == 2
    assert len(model.prompts) == 8
    assert replay("last").status == "passed"


def test_an_approver_or_the_automatic_setting_decides_at_once(kickoff, make_desk):
    seen = []

    def approver(pending):
        seen.append(pending.task)
        return Decision(outcome="approved")

    assert kickoff(desk=make_desk({"tasks.yaml": TASKS}), approver=approver)[0].status == "passed"
    assert seen == ["draft"]
    assert (
        kickoff(desk=make_desk({"tasks.yaml": TASKS, "tieout.yaml": "approval: {automatic: true}"}))[0].status
        == "passed"
    )


def test_an_approval_expires(kickoff, make_desk):
    run, _ = kickoff(desk=make_desk({"tasks.yaml": TASKS, "tieout.yaml": "approval: {expires_hours: 0.0003}"}))
    assert run.status == "waiting"
    time.sleep(1.2)
    run = Desk.of(run.id).approve(run.id)
    assert (run.status, run.report, "expired" in run.error) == ("failed", None, True)
    with pytest.raises(UsageError, match="not waiting"):
        Desk.of(run.id).approve(run.id)


def test_code_cannot_act_on_a_rejection(kickoff, make_desk):
    run, _ = kickoff(desk=make_desk({"tasks.yaml": TASKS}))
    assert Desk.of(run.id).reject(run.id, "No.").status == "failed"


@pytest.fixture
def mailing(make_desk, tmp_path, monkeypatch):
    (outbox := tmp_path / "outbox").touch()
    monkeypatch.setenv("OUTBOX", str(outbox))
    folder = make_desk({"tools/mail.py": MAIL, "agents.yaml": "data_fetcher: {tools: [mail]}"})
    return lambda model: Desk(folder, model=model.name, data=SAMPLE_PRICES, offline=True), outbox


def test_a_side_effect_needs_approval_and_happens_once(mailing):
    desk, outbox = mailing
    with ScriptedModel(
        {"Data fetcher": [Call("mail", to="ann"), Call("mail", to="ann"), Call("mail", to="bo"), "Done."]}
    ) as model:
        run = desk(model).kickoff(REQUEST)
        assert (run.status, run.pending.text, outbox.read_text()) == ("waiting", "Call mail(to='ann')", "")
        run = desk(model).approve(run.id)
        assert run.pending.text == "Call mail(to='bo')"
        run = desk(model).reject(run.id, "Not Bo.")
        assert "Not Bo." in model.prompts_of("Data fetcher")[-1].text
        assert (run.status, replay(run.id).status, replay(run.id, model=model.name).status) == ("passed",) * 3
    assert outbox.read_text() == "ann\n"


def test_a_side_effect_that_was_cut_short_is_not_run_again(mailing):
    desk, outbox = mailing
    with ScriptedModel({"Data fetcher": [Call("mail", to="crash"), "Done."]}) as model:
        run = desk(model).kickoff(REQUEST)
        with pytest.raises(SystemExit):
            desk(model).approve(run.id)
        assert "may have taken effect" in desk(model).resume(run.id).report
    assert outbox.read_text() == "crash\n"
