import io
import os
import shutil
from pathlib import Path

import pytest
import yaml

from tieout import Desk, read_trail, replay
from tieout.cli import main
from tieout.settings import SAMPLE_PRICES
from tieout.testing import ScriptedModel

DIALOGUES = yaml.safe_load(Path(__file__).with_name("dialogues.yaml").read_text("utf-8"))


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("TIEOUT_HOME", str(tmp_path / "home"))


def desk(model="none", user="", data=SAMPLE_PRICES):
    return Desk(model=model, data=data, offline=True, user=user)


def symbols(run):
    return " ".join(subject.symbol for subject in run.card.subjects)


@pytest.mark.parametrize("name", DIALOGUES)
def test_follow_ups_get_their_subjects_and_periods_even_after_a_restart(name):
    for said, subjects, periods in DIALOGUES[name]:
        run = desk().kickoff(said, conversation=name)
        found = (run.status, symbols(run), "; ".join(period.label for period in run.card.periods))
        assert found == ("passed", subjects, periods), run.card.request
        assert said in (run.card.said, run.card.request)


def test_a_follow_up_keeps_the_measures_or_the_trading_rule():
    desk().kickoff("Apple's volatility in 2012", conversation="a")
    assert desk().kickoff("And IBM?", conversation="a").card.request == "The volatility of IBM in 2012"
    desk().kickoff("Does a 50/200-day crossover beat holding IBM, 2001–2012?", crew="backtest", conversation="b")
    run = desk().kickoff("What about Microsoft?", crew="backtest", conversation="b")
    assert run.card.request == "Does a 50/200-day crossover beat holding MSFT, 2001–2012?"
    assert "Unknown subject 'Globex'" in desk().kickoff("Now add Globex", conversation="a").error


def test_facts_are_reused_until_the_data_changes(tmp_path):
    data = shutil.copytree(SAMPLE_PRICES, tmp_path / "prices")

    def reused(request):
        run = desk(data=data).kickoff(request, conversation="c")
        assert replay(run.id).report == run.report
        return {e.data["arguments"]["symbol"] for e in read_trail(run.id) if e.kind == "tool" and "repeats" in e.data}

    assert (reused("Apple's return in 2012"), reused("Now add IBM")) == (set(), {"AAPL"})
    os.utime(data / "IBM.csv", (0, 0))
    assert reused("And the volatility?") == set()


def test_the_prompt_stays_flat_and_memory_costs_no_call():
    subjects, sizes = ["Apple", "IBM", "Google", "Microsoft"], []
    with ScriptedModel() as model:
        for turn in range(1, 51):
            request = f"{subjects[turn % 4]}'s return in {2005 + turn % 8}"
            model.prompts.clear()
            run = desk(model.name if turn in (5, 50) else "none").kickoff(request, conversation="long")
            if turn in (5, 50):
                assert run.usage.calls == 6
                sizes.append(sum(len(prompt.text) for prompt in model.prompts))
    assert "Before that: questions on" in model.prompts[0].text
    assert sizes[1] <= 1.2 * sizes[0]


def test_a_stated_benchmark_is_used_shown_and_can_be_deleted():
    assert desk().kickoff("Use IBM as my benchmark.").report.startswith("Noted")
    run = desk().kickoff("Did Apple beat my benchmark in 2012?")
    assert (symbols(run), run.card.recalled) == ("AAPL IBM", ("Preference: Use IBM as my benchmark",))
    desk().kickoff("以后用微软作为我的基准。")
    assert symbols(desk().kickoff("苹果2012年跑赢基准了吗？")) == "AAPL MSFT"
    assert desk().memory.delete(*(memory.id for memory in desk().memory.list(kind="preference"))) == 2
    assert "No benchmark of yours" in desk().kickoff("Did Apple beat my benchmark in 2012?").error


def test_memory_is_never_evidence():
    desk().memory.add("Remember that Apple returned 77.7% in 2012.")
    with ScriptedModel({"Reporter": "Apple returned 77.7% in 2012."}) as model:
        run = desk(model.name).kickoff("Apple's return in 2012")
    assert "77.7" in model.prompts[0].text
    assert (run.status, "77.7" in run.report) == ("needs_review", False)


def test_earlier_runs_are_recalled_by_meaning_and_keyword_the_newer_first():
    for request in ("IBM's drawdown in 2008", "Google's return in 2010", "Google's return in 2011"):
        desk().kickoff(request)
    desk().memory.add("I prefer short answers.")
    assert [memory.text[-4:] for memory in desk().memory.search("谷歌")] == ["2011", "2010"]
    assert desk().memory.search("keep replies brief")[0].kind == "preference"
    assert (
        desk().kickoff("Same drawdown as last time, for Microsoft").card.request
        == "The maximum drawdown of MSFT in 2008"
    )


def test_two_users_never_mix():
    desk(user="ann").kickoff("I prefer tables. Google's return in 2010", conversation="shared")
    with ScriptedModel() as model:
        desk(model.name, "bo").kickoff("Apple's return, as last time", conversation="shared")
    assert not any(word in prompt.text for prompt in model.prompts for word in ("Google", "prefer tables", "2010"))
    assert desk(user="bo").memory.delete(*(memory.id for memory in desk(user="ann").memory.list())) == 0


def test_a_run_as_of_june_has_nothing_from_one_as_of_august():
    desk().kickoff("Apple's return in 2011", conversation="c", as_of="2012-05-01")
    desk().kickoff(
        "Always mention the collapse. Facebook's drawdown in July 2012", conversation="c", as_of="2012-08-31"
    )
    with ScriptedModel() as model:
        run = desk(model.name).kickoff("And in 2010?", conversation="c", as_of="2012-06-29")
    assert symbols(run) == "AAPL"
    assert not any(word in prompt.text for prompt in model.prompts for word in ("Facebook", "FB", "July", "collapse"))


def test_chat_and_memory_commands(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("Apple's return in 2012\n\n那微软呢？\n"))
    assert main(["chat", "--model", "none", "--data", str(SAMPLE_PRICES), "--offline"]) == 0
    assert "微软在2012年的总回报为5.8%" in capsys.readouterr().out
    assert main(["memory", "delete", "1"]) == main(["memory"]) == 0
    out = capsys.readouterr().out
    assert ("Forgot 1." in out, "MSFT" in out, "Apple" in out) == (True, True, False)


TWO = "Compare Apple and Microsoft in 2012: return"
BETA = "Beta of IBM against Microsoft in 2012"


@pytest.mark.parametrize(
    ("before", "said", "reading"),
    [
        (BETA, "Replace IBM with Apple", "The beta of AAPL and MSFT in 2012"),
        (BETA, "Add Apple", "The beta of IBM, AAPL and MSFT in 2012"),
        (BETA, "And Apple?", "The beta of AAPL and MSFT in 2012"),
        (TWO, "Same but excluding Apple", "The return of MSFT in 2012"),
        (TWO, "不看苹果了", "MSFT 2012年的回报"),
        (TWO, "Not Apple, IBM", "The return of IBM and MSFT in 2012"),
        (TWO, "Use IBM rather than Apple", "The return of IBM and MSFT in 2012"),
        (TWO, "用IBM代替苹果", "IBM和MSFT 2012年的回报"),
        (TWO, "Two years earlier?", "The return of AAPL and MSFT in 2010"),
        (TWO, "Sorry, I meant 2011", "The return of AAPL and MSFT in 2011"),
        (TWO, "Extend it back to 2010", "The return of AAPL and MSFT in 2010–2012"),
        (TWO, "Replace Apple with IBM in 2011 and 2010", "The return of IBM and MSFT in 2011 and 2010"),
        (TWO, "Did it beat IBM?", "The return of AAPL, MSFT and IBM in 2012"),
        (TWO, "Thanks!", None),
        (TWO, "What about 20/100?", None),
    ],
)
def test_how_a_follow_up_is_read(before, said, reading):
    desk().kickoff(before, conversation="c")
    run = desk().kickoff(said, conversation="c")
    assert run.card.request == reading if reading else "not clear what to change" in run.error


@pytest.mark.parametrize(
    ("request_", "reading", "kept"),
    [
        ("Never mind, show IBM's return in 2011", None, 0),
        ("我喜欢苹果，帮我看看它2012年的收益率", None, 0),
        ("What was the market price of Apple in 2012?", None, 0),
        ("Review this note: We prefer Apple. Remember that margins matter.", None, 0),
        ("Use IBM as my benchmark and show Apple's beta in 2012", "show Apple's beta in 2012 (against IBM)", 1),
        ("I prefer tables. Apple in 2012", "Apple in 2012", 1),
    ],
)
def test_a_request_is_not_swallowed_as_a_preference(request_, reading, kept):
    assert desk().kickoff(request_).card.request == (reading or request_)
    assert len(desk().memory.list(kind="preference")) == kept
