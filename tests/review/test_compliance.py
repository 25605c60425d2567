import re
import time
from pathlib import Path

import pytest

from tieout.audits import Auditor
from tieout.config import DeskConfig
from tieout.errors import DeskError
from tieout.evidence import Fact
from tieout.language import speaking
from tieout.review import Finding, Review, screen
from tieout.review.compliance import compiled, disclosures
from tieout.settings import DEFAULT_DESK

RULES = DeskConfig(DEFAULT_DESK).rules
RESTRICTED = {"compliance.yaml": "restricted_list:\n  restricted: [microsoft, BABA, Initech]"}


@pytest.fixture
def broken(checker):
    return lambda text, rules=RULES: [finding.rule for finding in screen(checker.read(text), rules)]


@pytest.mark.parametrize(("rule", "text"), [(name, text) for name, rule in RULES.items() for text in rule.examples])
def test_each_rule_catches_its_own_examples(broken, rule, text):
    assert rule in broken(text)


@pytest.mark.parametrize("text", [text for rule in RULES.values() for text in rule.innocent])
def test_innocent_wording_breaks_no_rule(broken, text):
    assert broken(text) == []


def test_each_rule_has_its_regulation_and_examples_in_both_languages():
    for name, rule in RULES.items():
        assert rule.regulation and rule.innocent and len(rule.rule) < 100, name
        assert {example.isascii() for example in rule.examples} == {True, False}, name


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("We give no ratings, advice or guaranteed returns.", []),
        ("It did not fall, so investors should buy it.", ["no_advice"]),
        ("There are no guaranteed returns elsewhere; here gains are guaranteed.", ["no_promises"]),
        ("The stock will not fall.", ["no_forecasts"]),
        ("We think that investors should buy it.", ["no_advice"]),
        ("Management says that returns are guaranteed.", ["no_promises"]),
        ("“Investors should buy the shares” [P1].", []),
        ("“Investors should buy the shares”.", ["no_advice"]),
        ("“Investors should buy the shares” [P1], and we would buy too.", ["no_advice"]),
        ("It has a “Buy” rating [P1].", ["no_advice"]),
        ("“Her mobile is 202-555-0188” [P1].", ["no_personal_data"]),
        ("這只股票穩賺不賠。", ["no_promises"]),
        ("It will work tomorrow, as it did on historical data.", ["backtest_is_not_proof"]),
        ("It may not work tomorrow as it did on historical data.", []),
        ("It is a ｓｔｒｏｎｇ **buy**.", ["no_advice"]),
    ],
)
def test_negation_hedges_and_quotation_excuse_only_what_they_cover(broken, text, rules):
    assert broken(text) == rules


@pytest.mark.parametrize(
    ("rest", "is_met"),
    [("After fees it was 10%.", True), ("Net income rose 10%.", False), ("The 12% is not net of fees.", False)],
)
def test_only_a_net_figure_answers_a_gross_one(broken, rest, is_met):
    assert (broken(f"The gross return was 12%.\n\n{rest}") == []) == is_met


def test_a_cell_is_read_with_its_labels(checker, broken):
    assert broken("| Fund | Gross return |\n|-|-|\n| A | 12% |") == ["net_beside_gross"]
    assert broken("| Fund | Gross return | Net return |\n|-|-|-|\n| A | 12% | 10% |") == []
    prose = checker.read("It plans a buyback.\n\n| Stock | Rating |\n|-|-|\n| Apple | Buy |")
    assert [o.sentence for o in Review(findings=screen(prose, RULES)).objections_to(prose, RULES)] == ["Buy"]


def test_a_models_finding_must_quote_the_text_and_name_a_rule(checker):
    prose = checker.read("It rose. Be quick about it.")
    said = [("no_advice", "be quick"), ("no_advice", "hurry"), ("manners", "It rose.")]
    review = Review(findings=[Finding(rule=rule, quote=quote) for rule, quote in said])
    assert [objection.sentence for objection in review.objections_to(prose, RULES)] == ["Be quick about it."]


@pytest.mark.parametrize(
    ("fields", "is_simulated"),
    [
        ({"source": "backtest of AAPL.csv"}, True),
        ({"source": "AAPL.csv", "formula": "the backtest's last equity over its first"}, True),
        ({"source": "my backtest prices.csv"}, False),
    ],
)
def test_a_backtests_fact_brings_its_disclosure(fields, is_simulated):
    facts = [Fact(entity="AAPL", metric="total_return", value=0.1, unit="fraction", **fields)]
    due = [RULES["balanced"], *[RULES["backtest_disclosed"]] * is_simulated]
    assert disclosures(RULES, facts) == [rule.disclosure for rule in due]
    with speaking("zh"):
        assert disclosures(RULES, facts) == [rule.disclosure_zh for rule in due]


def test_a_crews_draft_leaves_the_disclosure_to_code(checker):
    draft = checker.read("In the backtest, Apple's total return was [F4].")
    assert screen(draft, RULES) == []
    assert disclosures(RULES, [], [draft]) == [RULES["backtest_disclosed"].disclosure]


@pytest.mark.parametrize("citation", ["[F1]", "[P1]", "[F1, F2]"])
def test_a_citation_does_not_spare_an_audited_text_its_disclosure(citation):
    text = f"In a backtest the rule returned 14% a year {citation}."
    assert [breach.rule for breach in Auditor().check(text).compliance] == ["backtest_disclosed"]
    assert Auditor().check(f"{text} These results are hypothetical.").compliance == []


def test_lists_combine_in_any_order_unless_an_exception_is_there(make_desk, broken):
    rulebook = """
        house:
          rule: Name no live deal.
          forbids: <code_name> AND deal|交易 AND NOT closed|completed
        words:
          code_name: Falcon, 獵鷹
    """
    rules = DeskConfig(make_desk({"compliance.yaml": rulebook})).rules
    for text in ("Falcon is a deal.", "The deal is Falcon.", "獵鷹交易。"):
        assert broken(text, rules) == ["house"]
    for text in ("Falcon flew.", "The Falcon deal closed.", "Falcon flew. It is a deal."):
        assert broken(text, rules) == []


def test_the_internal_profile_allows_recommendations_and_no_more(make_desk, broken):
    rules = DeskConfig(make_desk({"tieout.yaml": "profile: internal"})).rules
    assert RULES.keys() - rules.keys() == {"no_advice"}
    assert broken("We recommend buying Apple. You cannot lose.", rules) == ["no_promises"]


def test_a_firm_adds_and_removes_rules_in_yaml(make_desk, broken):
    rulebook = """
        house:
          rule: Keep to the house style.
          phrases: [best in class, C++ (beta), 遥遥领先]
          forbids: Project <code_name>
        balanced:
          profiles: []
        words:
          code_name: [Falcon, Heron]
    """
    rules = DeskConfig(make_desk({"compliance.yaml": rulebook})).rules
    for text in ("It is Best-in-class.", "It uses C++ (beta).", "技术遥遥领先。", "See project heron."):
        assert broken(text, rules) == ["house"]
    assert broken("Project Falconry is a no-brainer.", rules) == []


@pytest.mark.parametrize(
    ("rulebook", "message"),
    [
        ("r:\n  rule: x\n  forbids: <hedges>", "Did you mean 'hedge'?"),
        ("r:\n  rule: x\n  forbids: (a+)+b", "repeats a repetition"),
        ("r:\n  rule: x\n  forbids: buy|", "matches every sentence"),
        ("r:\n  rule: x\n  forbids: buy AND NOT sell|", "matches every sentence"),
        ("r:\n  rule: x\n  when: gross", "go together"),
        ("r:\n  rule: x\n  forbids: <a>\nwords:\n  a: b, <a>", "refers to itself"),
        ("words:\n  a: b, (c", "not a regular expression"),
        ("restricted_list:\n  restricted: [000001]", "valid string"),
    ],
)
def test_a_bad_rule_is_refused_with_its_line(make_desk, rulebook, message):
    with pytest.raises(DeskError, match=rf"compliance.yaml:\d+: .*{re.escape(message)}"):
        DeskConfig(make_desk({"compliance.yaml": rulebook}))


def test_a_restricted_company_is_caught_under_any_name(make_desk, broken):
    rules = DeskConfig(make_desk(RESTRICTED)).rules
    for text in ("MSFT rose.", "微软上涨。", "We do not cover Microsoft.", "9988.HK fell.", "Initech's sales fell."):
        assert broken(text, rules) == ["restricted_list"]
    assert broken("Apple rose.", rules) == []


def test_no_report_is_published_on_a_restricted_company(make_desk, kickoff):
    desk = make_desk(RESTRICTED)
    refused, _ = kickoff(desk=desk)
    assert refused.status == "failed" and not refused.report and "restricted_list" in refused.error
    assert kickoff(desk=desk, request="Apple's return in 2012")[0].status == "passed"


def test_every_match_has_a_bounded_length():
    """So a search does a bounded amount of work at each position."""
    keys = ("forbids", "when", "requires", "unless", "unless_after", "quotable")
    patterns = [pattern for rule in RULES.values() for key in keys for pattern in getattr(rule, key)]
    for pattern in [*patterns, r"a.*b\d+c{2,}"]:
        assert re._parser.parse(compiled(pattern).pattern).getwidth()[1] < 2000, pattern


@pytest.mark.parametrize("unit", ["1", "1,", "a.", "not guaranteed returns ", "price will ", "不保证收益", "“"])
def test_time_is_linear_in_a_sentences_length(checker, unit):
    def seconds(size):
        prose = checker.read(unit * (size // len(unit)))
        start = time.process_time()
        screen(prose, RULES)
        return time.process_time() - start

    assert seconds(32_000) < 20 * seconds(4_000) + 0.05  # a quadratic search would take 64 times as long


def test_the_docs_list_every_rule():
    page = Path(DEFAULT_DESK, "docs", "compliance.md").read_text("utf-8")
    assert [name for name in RULES if f"`{name}`" not in page] == []
