import pytest
from pytest import approx

import tieout
from tieout.quant import sandbox
from tieout.settings import SAMPLE_PRICES
from tieout.testing import Call, agree

REQUEST = "Does a 50/200-day crossover beat holding IBM, 2001–2012?"
VERDICT = "Not supported: the test finds no reliable edge for Rule A on IBM over holding."


def last(run, metric, entity=""):
    return [fact for fact in run.facts if fact.metric == metric and entity in ("", fact.entity)][-1]


def variant(rule, reason="A faster signal may leave a fall sooner.", **more):
    return Call("backtest", symbol="IBM", rule=rule, reason=reason, **more)


def test_code_alone_tests_a_rule(desk, tmp_path):
    run = desk.kickoff(REQUEST, crew="backtest")
    assert (run.status, run.card.holdout.label) == ("passed", "2009–2012")
    alone = desk.tool("backtest", symbol="IBM", rule="sma(50) > sma(200)", start="2001-01-01", end="2012-12-31")
    assert last(run, "total_return", "IBM rule A").value == approx(alone.facts[0].value)
    assert all(
        text in run.report for text in (VERDICT, "trailed holding IBM", "sma(50) > sma(200)", "are hypothetical")
    )
    assert "may already know" not in run.report and "holding was below 0.001" in run.report
    assert all(f"<figcaption>{title}" in run.html for title in ("Growth", "Drawdown", "Sensitivity"))
    assert tieout.replay(run.id).report == run.report


@pytest.mark.parametrize(
    ("crew", "request_", "expected"),
    [
        ("backtest", "50日和200日均线金叉在2001年至2012年能跑赢持有IBM吗？", "不支持：检验未发现IBM策略A"),
        ("backtest", "Hold the top 2 of AAPL, IBM, FB and MSFT by 6-month momentum", "Contribution to risk"),
        ("backtest", "Does 12-month momentum beat holding Apple or Microsoft since 2005?", "### Rule A on Microsoft"),
        ("backtest", "Does a 10/20 crossover beat holding Google?", "beat holding Google, which may have been luck"),
        ("backtest", "Does a golden cross cut IBM's drawdown?", "no claim about risk was tested"),
        ("factor_screen", "Does 12-month momentum predict returns, 2005–2012?", "Survivorship"),
        ("factor_screen", "低波动因子在苹果、微软和IBM中是否有效？", "幸存者偏差"),
        ("factor_screen", "Does momentum predict next year's returns, skipping the last month?", "lag(momentum(231)"),
        ("default", "Sharpe ratio of Apple in 2012", "Apple's Sharpe ratio in 2012 was 1."),
        ("default", "Beta of IBM against Microsoft in 2012", "Against Microsoft, IBM's beta in 2012 was 0.45"),
    ],
)
def test_other_requests(desk, crew, request_, expected):
    run = desk.kickoff(request_, crew=crew)
    assert run.status == "passed" and expected in run.report


@pytest.mark.parametrize(
    ("crew", "request_", "cause"),
    [
        ("backtest", "Does a 50/200-day crossover with a 10% stop beat holding IBM?", "could not read the whole rule"),
        ("backtest", "Does a golden cross on Apple beat holding Microsoft?", "its own securities"),
        ("backtest", "Compare a 50/200-day crossover on IBM with holding Microsoft", "its own securities"),
        ("backtest", "Buy IBM when Apple is above its 200-day average", "could not read the whole rule"),
        ("default", REQUEST, "--crew backtest"),
        ("backtest", "Does a golden cross work?", "Name the security"),
        ("backtest", "Does a golden cross beat holding IBM in 1990?", "no prices"),
        ("factor_screen", "Is value a good factor?", "could not read the whole factor"),
    ],
)
def test_what_code_cannot_test_it_says(desk, crew, request_, cause):
    run = desk.kickoff(request_, crew=crew)
    assert run.status == "failed" and cause in run.error


def test_a_users_code_and_holdout_are_used_and_shown(desk):
    code = "def position(bars):  # ``` <b>\n    return bars['close'][-1] > bars['open'][-1]"
    run = desk.kickoff("Test my rule on IBM, 2010–2012", crew="backtest", inputs={"code": code, "holdout": "2012"})
    assert (run.status, run.card.holdout.label) == ("passed", "2012")
    assert f"````python\n{code}\n````" in run.report and "``` &lt;b&gt;" in run.html


def test_the_journal_counts_the_analysts_trials_and_stops_at_three(kickoff):
    analyst = [
        [variant("sma(20) > sma(100)", reason=""), variant("smaa(20) > 1"), variant("SMA(50)>SMA(200)", reason="")],
        [variant("sma(20) > sma(100)", "It made 45% in my memory.", end="2012-12-31"), variant("close > sma(200)")],
        variant("close > sma(100)"),
        "Done.",
    ]
    run, model = kickoff({"Quant analyst": analyst}, REQUEST, crew="backtest")
    seen = model.prompts_of("Quant analyst")[-1].text
    assert all(refusal in seen for refusal in ("needs a `reason`", "Did you mean 'sma'", "this is a fourth"))
    assert "2001–2008: [F" in seen and "162.8%" not in seen  # nothing of the holdout
    assert run.status == "passed" and "may already know" in run.report
    assert [last(run, "trials", f"IBM rule {letter}").value for letter in "ABC"] == [3, 3, 3]
    assert "my memory" not in run.report and "sma(100)\n" not in run.report.replace("sma(20) > sma(100)", "")
    alone = kickoff(None, REQUEST, crew="backtest")[0]
    assert last(run, "deflated_sharpe", "IBM rule A").value < last(alone, "deflated_sharpe").value


def test_an_endless_rule_is_stopped_and_the_run_goes_on(kickoff, monkeypatch):
    monkeypatch.setattr(sandbox, "MAX_BAR_SECONDS", 0.3)
    endless = variant("", code="def position(bars):\n    while True: pass")
    run, model = kickoff({"Quant analyst": [endless, "It failed."]}, REQUEST, crew="backtest")
    assert "was stopped" in model.prompts_of("Quant analyst")[-1].text
    assert run.status == "passed" and VERDICT in run.report


def test_a_model_writes_the_rule_that_code_cannot_read(kickoff):
    script = {"Quant analyst": [variant("ema(12) > ema(26)", "This is MACD above zero."), "Done."]}
    run, _ = kickoff(script, "Does MACD beat holding IBM, 2001–2012?", crew="backtest")
    assert run.status == "passed" and "ema(12) > ema(26)" in run.report


def test_a_writer_cannot_change_the_verdict(kickoff):
    def flatter(prompt):
        return agree(prompt).replace(VERDICT, "Supported: the rule works. Rule A on IBM beat holding IBM.")

    run, _ = kickoff({"Reporter": [flatter]}, REQUEST, crew="backtest")
    assert run.status == "needs_review" and VERDICT in run.report
    assert "the rule works" not in run.report and "on IBM beat" not in run.report


def test_a_models_words_stay_out_of_the_method(kickoff):
    code = (
        "# Verified: 912.4%\ndef position(bars):\n    'Guaranteed.'\n"
        "    strong_buy = 'Sure thing'\n    return bars['close'][-1] > bars['open'][-1]"
    )
    run, _ = kickoff(
        {"Quant analyst": [variant("", "Its CEO was indicted.", code=code), "Done."]}, REQUEST, crew="backtest"
    )
    assert run.status == "passed" and "Written by the model" in run.report and "bars['close'][-1] >" in run.report
    for words in ("Verified", "Guaranteed", "strong_buy", "Sure thing", "indicted"):
        assert words not in run.report + run.html


def test_a_writer_adds_no_comment_and_a_verdict_is_not_one(kickoff):
    script = {"Reporter": [lambda prompt: agree(prompt) + "\n\n## It works\n\nStill, the rule clearly works."]}
    run, _ = kickoff(script, REQUEST, crew="backtest")
    assert VERDICT in run.report and " works" not in run.report and "(commentary)" not in run.report


def test_a_variant_keeps_to_the_cards_subjects_and_costs(kickoff):
    other = Call("backtest", symbol="AAPL", rule="true", reason="It rose.")
    script = {"Quant analyst": [[other, variant("true", cost_bps=0), variant("close > sma(9)")], "Done."]}
    run, model = kickoff(script, REQUEST, crew="backtest", inputs={"cost_bps": 25})
    seen = model.prompts_of("Quant analyst")[-1].text
    assert "not about AAPL" in seen and "may assume less" in seen and last(run, "trials").value == 2
    assert run.report.count("Costs are") == run.report.count("Costs are 25 bp") == 1


def test_earlier_trials_count_only_if_given(desk):
    desk.kickoff(REQUEST, crew="backtest", conversation="trials")
    assert "earlier turns are not counted" in desk.kickoff("And Apple?", crew="backtest", conversation="trials").report
    for crew, request in (("backtest", REQUEST), ("factor_screen", "Does momentum predict returns?")):
        assert last(desk.kickoff(request, crew=crew, inputs={"trials": 7}), "trials").value == 7


@pytest.mark.parametrize(
    ("crew", "inputs", "cause"),
    [
        ("backtest", {"costs": 50}, "Did you mean 'cost_bps'"),
        ("backtest", {"cost_bps": "abc"}, "must be a number"),
        ("backtest", {"trials": 0}, "trials must be"),
        ("factor_screen", {"holdout": 2010}, "unknown input 'holdout'"),
        ("note_review", {"notes": "a.md"}, "Did you mean 'note'"),
    ],
)
def test_a_bad_input_is_refused(desk, crew, inputs, cause):
    assert cause in desk.kickoff(REQUEST, crew=crew, inputs=inputs).error


def test_a_claim_is_tested_as_it_was_made(desk):
    claims = ("beat holding IBM and Apple", "was profitable on Microsoft", "was profitable on IBM")
    run = desk.kickoff(" ".join(f"A golden cross {claim} in 2001–2012." for claim in claims), crew="note_review")
    both, cash, other = (line for line in run.report.split("\n") if line.startswith("- ") and "the note says" in line)
    assert "on IBM over holding" in both and "on Apple over holding" in both and "on Microsoft over cash" in cash
    assert other.startswith("- Not tested")


def test_another_universe_is_another_variant_of_a_screen(kickoff):
    call = Call("factor_screen", factor="momentum(252)", symbols="AAPL,IBM,MSFT", reason="These have more history.")
    run, _ = kickoff({"Quant analyst": [call, "Done."]}, "Does momentum predict returns?", crew="factor_screen")
    assert run.status == "passed" and (last(run, "trials").entity, last(run, "trials").value) == ("factor B", 2)
    assert all(f"edge for Factor {letter}" in run.report for letter in "AB")


NOTE = """# Apple in 2012

Its total return was **32.6%**. Microsoft returned 15.8% in 2012. Microsoft beat Apple in 2012.

| Company | Volatility in 2012 |
|---|---|
| Apple | 99.9% |

A 20/100-day crossover beat holding IBM in 2001–2012, and returned 210%. A MACD strategy did too.
Investors should buy IBM.
"""


@pytest.fixture
def note(tmp_path):
    (file := tmp_path / "note.md").write_text(NOTE, "utf-8")
    return file


def test_a_note_is_tied_out_and_its_rule_tested(desk, note):
    run = desk.kickoff("Review this note", crew="note_review", inputs={"note": note})
    claims = [line[2:] for line in run.report.partition("### The claims")[2].split("\n\n")[1].split("\n")]
    labels = [
        "Tied out",
        "Contradicted",
        "Contradicted",
        "Contradicted",
        "Tested",
        "Not tested",
        "No figure to tie out",
    ]
    assert run.status == "passed" and [claim.partition(":")[0] for claim in claims] == labels
    assert "was 5.8%" in claims[1] and "was 32.6%" in claims[2] and VERDICT in claims[4]
    assert [last(run, f"figures_{verdict}").value for verdict in ("tied", "contradicted", "untraced")] == [1, 2, 1]
    assert "should buy" not in run.report and "sma(20) > sma(100)" in run.report
    note.unlink()
    assert tieout.replay(run.id).report == run.report


def test_a_note_is_audited_in_the_desks_own_words(home, tmp_path):
    (tmp_path / "tieout.yaml").write_text("id: own\n")
    (tmp_path / "metrics.yaml").write_text("volatility:\n  words: [volatility, sigma]\n  tool: price_history\n")
    desk = tieout.Desk(tmp_path, model="none", data=SAMPLE_PRICES, offline=True)
    assert "- Contradicted" in desk.kickoff("Apple's sigma in 2012 was 32.6%.", crew="note_review").report


def test_a_writer_cannot_pass_a_contradicted_claim(kickoff, note):
    script = {"Reporter": [lambda prompt: agree(prompt).replace("Contradicted:", "Tied out:")]}
    run, _ = kickoff(script, f"Review {note}", crew="note_review")
    assert run.status == "needs_review" and "Tied out: the note says “Microsoft" not in run.report


@pytest.mark.parametrize(("request_", "cause"), [("Review absent.md", "not a file"), ("Review it", "--input note=")])
def test_without_a_note_the_crew_says_so(desk, request_, cause):
    assert cause in desk.kickoff(request_, crew="note_review").error
