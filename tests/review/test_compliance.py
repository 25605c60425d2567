import pytest

from tieout.config import DeskConfig
from tieout.review import screen
from tieout.settings import DEFAULT_DESK

RULES = DeskConfig(DEFAULT_DESK).rules


@pytest.mark.parametrize(("rule", "text"), [(name, text) for name, rule in RULES.items() for text in rule.examples])
def test_each_rule_catches_its_own_examples(checker, rule, text):
    assert rule in [finding.rule for finding in screen(checker.read(text), RULES)]


@pytest.mark.parametrize(
    "text",
    [
        "Returns are not guaranteed.",
        "Past performance does not guarantee future returns.",
        "The company guaranteed its subsidiary's debt.",
        "The Sharpe ratio uses the risk-free rate.",
        "This memo gives no price target.",
        "过往业绩不保证未来收益。",
    ],
)
def test_innocent_wording_passes(checker, text):
    assert screen(checker.read(text), RULES) == []
