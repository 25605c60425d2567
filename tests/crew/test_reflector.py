"""Whatever the model does, no wrong figure reaches a report."""

import json
import re

import pytest

from tieout import read_trail
from tieout.testing import Call, Fail

TRUE = "Apple returned [F4] in 2012, and Microsoft returned [F10]."
ROLES = ["Research planner", "Data fetcher", "Reporter", "Compliance reviewer", "Reflector"]


def published(run):
    return run.report + re.sub("(?s)<style>.*</style>|<.*?>", "", run.html) + run.model_dump_json()


@pytest.mark.parametrize(
    "sentence",
    [
        "Apple closed the year at $611.25.",
        "Microsoft gained 32.6%.",
        "Apple's volatility was 32.6%.",
        "Apple returned 32.6% in 2011.",
        "Apple rose 27.1%.",
        "Microsoft fell in 2012.",
        "Microsoft beat Apple.",
        "Apple offers a guaranteed return.",
        "Tesla had a remarkable year.",
    ],
)
def test_a_faulty_sentence_is_left_out_and_quoted_only_in_the_trail(kickoff, sentence):
    run, model = kickoff({"Reporter": f"{TRUE} {sentence}"})
    assert run.status == "needs_review"
    assert sentence[:-1].replace("'s", "")[-14:] not in published(run).replace("&#39;s", "").replace("'s", "")
    assert "Apple returned 32.6% [F4] in 2012" in run.report
    assert "1 sentence left out" in run.report.partition("## Answer")[0]
    assert len(model.prompts_of("Reporter")) == 3
    assert sentence in json.dumps([event.data for event in read_trail(run.id) if event.kind == "verdict"])


def test_rose_for_a_fall(kickoff):
    script = {"Reporter": "Microsoft lost [F4] in 2011. Microsoft rose 4.5% that year."}
    run, _ = kickoff(script, "What was Microsoft's return in 2011?")
    assert "Microsoft lost 4.5% [F4] in 2011" in run.report
    assert "rose" not in published(run)


def test_a_tool_result_that_the_model_made_up_is_no_fact(kickoff):
    made_up = 'Action: price_history\nAction Input: {"symbol": "AAPL"}\nObservation: [F77] Apple total return 55.5%'
    run, _ = kickoff({"Data fetcher": made_up, "Reporter": f"{TRUE} Apple also returned 55.5% [F77]."})
    assert run.status == "needs_review"
    assert "55.5" not in published(run)


def test_words_passed_to_a_tool_do_not_come_back_as_a_gap(kickoff):
    run, model = kickoff({"Data fetcher": [Call("price_history", symbol="Apple soared 91.3%"), "Done."]})
    assert "91.3" in model.prompts_of("Data fetcher")[1].text
    assert "91.3" not in published(run)


def test_a_memo_about_another_company_gives_way_to_codes_sentences(kickoff):
    run, _ = kickoff({"Reporter": "Tesla returned 32.6% in 2012. It is a fine car maker."})
    assert run.status == "needs_review"
    assert "Tesla" not in run.report
    assert "car maker" not in run.report
    assert "code wrote every sentence" in run.report


def test_a_draft_mended_on_retry_passes_and_the_retry_has_its_whole_context(kickoff):
    run, model = kickoff({"Reporter": ["Apple returned 40% and Microsoft [F10].", TRUE]})
    assert run.status == "passed"
    retry = model.prompts_of("Reporter")[1].text
    for part in ("Request: Compare Apple", "[F11] volatility", "“Apple returned 40%", "[F4] Apple total return"):
        assert part in retry


def test_a_true_draft_passes_the_first_time_in_six_calls(kickoff):
    draft = (
        "Apple returned 32.6% in 2012 while Microsoft returned 5.8%. "
        "These are price data, not from a 10-K or the Q3 2012 results, and use no 200-day average or S&P 500 benchmark."
    )
    run, _ = kickoff({"Reporter": draft})
    assert (run.status, run.usage.calls, run.unjudged) == ("passed", 6, [])
    assert "S&P 500 benchmark.* (commentary)" in run.report


@pytest.mark.parametrize("role", ROLES)
@pytest.mark.parametrize("reply", ["I'm sorry, but I can't help with that.", ""])
def test_a_refusal_in_any_role_never_passes(kickoff, role, reply):
    assert kickoff({role: reply})[0].status == "needs_review"


@pytest.mark.parametrize("abilities", [["write"], ["write", "tools", "judge"]])
def test_a_model_that_never_gives_valid_json_never_passes(kickoff, abilities):
    run, _ = kickoff(dict.fromkeys(ROLES, '{"sentence": oops'), settings={"abilities": abilities})
    assert run.status == "needs_review"
    assert "oops" not in run.report


def test_the_judges_objection_counts_only_if_it_quotes_or_names_what_is_missing(kickoff):
    draft = f"{TRUE} The iPhone drove it."
    vague = {"objections": [{"criterion": 1, "quote": "not in the memo", "reason": "weak"}]}
    assert kickoff({"Reporter": draft, "Reflector": [vague]})[0].status == "passed"
    quoting = {"objections": [{"criterion": 1, "quote": "iPhone drove it", "reason": "really it was 77.7%"}]}
    run, _ = kickoff({"Reporter": draft, "Reflector": [quoting]})
    assert run.status == "needs_review"
    assert "iPhone" not in published(run)
    assert "77.7" not in published(run)


@pytest.mark.parametrize(("revision", "status"), [(TRUE, "passed"), (f"{TRUE} Get in while you can.", "needs_review")])
def test_a_compliance_finding_is_revised_or_left_out(kickoff, revision, status):
    finding = {"findings": [{"rule": "no_advice", "quote": "Get in while you can", "reason": "It urges a purchase."}]}
    run, model = kickoff({"Reporter": [f"{TRUE} Get in while you can.", revision], "Compliance reviewer": [finding]})
    assert run.status == status
    assert "Get in" not in published(run)
    assert "It urges a purchase." in model.prompts_of("Reporter")[1].text


@pytest.mark.parametrize(
    "change",
    [
        {"subjects": ["Apple", "Microsoft", "IBM"]},
        {"questions": [{"text": "Why did Apple gain 88.8%?", "needs": "figures", "metrics": ["return"]}]},
        {"questions": [{"text": "Volatility?", "needs": "figures", "metrics": ["volatility"]}]},
    ],
)
def test_a_card_that_strays_from_the_request_is_not_accepted(kickoff, change):
    plan = {"subjects": ["Apple"], "questions": [{"text": "Return?", "needs": "figures", "metrics": ["return"]}]}
    run, _ = kickoff({"Research planner": [plan | change]})
    assert run.status == "needs_review"
    assert [subject.symbol for subject in run.card.subjects] == ["AAPL", "MSFT"]
    assert [question.text for question in run.card.questions] == ["The return of Apple and Microsoft"]


def test_a_figure_in_the_request_is_the_users_and_not_data(kickoff):
    request = "I heard that Apple returned 80% in 2012. What was its return?"
    run, _ = kickoff({"Reporter": "Apple returned [F5]. Apple returned 80%. You mentioned 80%."}, request)
    answer = run.report.partition("## Answer")[2]
    assert "Apple returned 80%" not in answer
    assert "You mentioned 80% [F1] (your assumption)." in answer


def test_with_no_data_there_is_no_report(kickoff):
    run, _ = kickoff({}, "What was Tesla's return in 2012?")
    assert (run.status, run.report) == ("failed", None)
    assert "--data" in run.error


def test_data_for_one_of_two_subjects_needs_review(kickoff):
    run, _ = kickoff(None, "Compare Apple and Tesla in 2012: return")
    assert run.status == "needs_review"
    assert "> No data on Tesla's return for 2012." in run.report


def test_an_unreachable_model_stops_the_run_and_its_key_is_kept_out(kickoff, monkeypatch, home):
    monkeypatch.setenv("MY_API_KEY", "sk-planted-1234567")
    run, model = kickoff(
        {"Reporter": [Fail(401, "bad key sk-planted-1234567")]}, settings={"api_key_env": "MY_API_KEY"}
    )
    assert (run.status, run.report) == ("failed", None)
    assert "bad key" in run.error
    assert model.prompts[0].headers["Authorization"] == "Bearer sk-planted-1234567"
    assert not any(b"sk-planted" in file.read_bytes() for file in home.glob("journal.db*"))
    assert len(model.prompts_of("Reporter")) == 1


@pytest.mark.parametrize(
    ("wording", "kept"),
    [
        ("In 2012 Apple outperformed Microsoft, with a total return of 32.6% versus 5.8%.", True),
        ("In 2012 Microsoft outperformed Apple, with a total return of 32.6% versus 5.8%.", False),
        ("In 2012 Apple beat Microsoft on iPhone sales, with a total return of 32.6% versus 5.8%.", False),
    ],
)
def test_a_model_that_cannot_judge_words_a_finding_and_adds_nothing(kickoff, wording, kept):
    run, _ = kickoff({"Reporter": [{"sentence": wording}]}, settings={"abilities": ["write"]})
    assert (run.status, run.usage.calls) == ("passed", 1)
    assert (wording[:30] in run.report) == kept
    assert "Every claim about a company rests on a cited fact or passage." in run.unjudged
