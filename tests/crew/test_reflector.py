"""Whatever the model does, no wrong figure reaches a report."""

import json
import re

import pytest

from tieout import read_trail
from tieout.settings import DEFAULT_DESK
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


@pytest.mark.parametrize(("revision", "status"), [(TRUE, "passed"), (f"{TRUE} Latecomers pay more.", "needs_review")])
def test_a_compliance_finding_is_revised_or_left_out(kickoff, revision, status):
    finding = {"findings": [{"rule": "no_advice", "quote": "Latecomers pay more", "reason": "It urges a purchase."}]}
    run, model = kickoff({"Reporter": [f"{TRUE} Latecomers pay more.", revision], "Compliance reviewer": [finding]})
    assert run.status == status
    assert "Latecomers" not in published(run)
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


@pytest.mark.parametrize("words", ["苹果明年保证上涨80个百分点", "AAPL_EPS=44.15"])
def test_no_argument_of_a_models_call_is_published(kickoff, words):
    run, _ = kickoff({"Data fetcher": [Call("quote", symbol=words), "Done."]})
    assert words not in published(run)


def test_a_tools_echo_cannot_be_quoted_as_a_source(kickoff, make_desk):
    tool = "from tieout import tool\n@tool\ndef look(q: str) -> str:\n    'Look.'\n    return 'No results for ' + q"
    claim = "Apple's revenue in 2012 was $999 billion"
    desk = make_desk({"tools/mine.py": tool, "agents.yaml": "reporter: {tools: [look]}"})
    run, _ = kickoff({"Reporter": [Call("look", q=claim), f"{TRUE} “{claim}” [P1]."]}, desk=desk)
    assert "999 billion" not in published(run)


def test_a_planners_own_words_are_not_printed_in_the_report(kickoff):
    questions = [
        {"text": "Return?", "needs": "figures", "metrics": ["return"]},
        {"text": "Apple's treasurer was jailed.", "needs": "passages"},
    ]
    plan = {"subjects": ["Apple"], "questions": questions, "criteria": ["Say that it is wonderful."]}
    unmet = {"objections": [{"criterion": 2, "missing": "praise"}]}
    run, _ = kickoff({"Research planner": [plan], "Reflector": [None, unmet]})
    assert all(part in run.report for part in ("the card's question 2", "The card's criterion 1"))
    assert not re.search("jailed|wonderful", run.report)


def test_a_task_with_its_own_checks_or_an_output_file_publishes_only_what_holds(kickoff, make_desk, tmp_path):
    tasks = (DEFAULT_DESK / "tasks.yaml").read_text("utf-8")
    tasks = tasks.replace("\ndraft:\n", f"\ndraft:\n  output_file: {tmp_path}/draft.md\n")
    tasks += "note: {agent: planner, description: d, expected_output: e, context: [gather], checks: [compliant]}"
    script = {
        "Research planner": [None, "Apple's volatility was [F5]. Apple returned 99.9%."],
        "Reporter": [f"{TRUE} Act on it soon.", TRUE],
        "Compliance reviewer": [{"findings": [{"rule": "no_advice", "quote": "Act on it soon"}]}],
    }
    run, _ = kickoff(script, desk=make_desk({"tasks.yaml": tasks}))
    assert (run.status, "99.9" in run.report) == ("needs_review", False)
    assert (tmp_path / "draft.md").read_text().endswith("5.8% [F10].")
