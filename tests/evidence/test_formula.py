from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tieout import DataError, Fact, UsageError
from tieout.evidence.formula import MissingInput, derive


def facts(year=2024, **figures):
    dates = {"start": date(year, 1, 1), "end": date(year, 12, 31)}
    return {
        name: Fact(entity="X", metric=name, value=value, unit=unit, source="test", **dates)
        for name, (value, unit) in figures.items()
    }


NOW = facts(
    revenue=(120, "USD"),
    inventory=(30, "USD"),
    shares=(10, "shares"),
    last_price=(50, "USD"),
    eps=(2, "USD/share"),
    abroad=(7, "CNY"),
    rate=(0.5, "USD/CNY"),
    margin=(0.25, "fraction"),
    nothing=(0, "USD"),
)
BEFORE = facts(2023, revenue=(100, "USD"), inventory=(10, "USD"))


@pytest.mark.parametrize(
    ("formula", "declared", "value", "unit"),
    [
        ("revenue - inventory", None, 90, "USD"),
        ("revenue / shares", None, 12, "USD/share"),
        ("last_price * shares", None, 500, "USD"),
        ("last_price / eps", None, 25, "x"),
        ("abroad * rate + revenue", None, 123.5, "USD"),
        ("1 - margin", None, 0.75, "fraction"),
        ("max(-revenue, 0)", None, 0, "USD"),
        ("revenue / prior(revenue) - 1", "fraction", 0.2, "fraction"),
        ("365 * average(inventory, prior(inventory)) / revenue", "days", 365 / 6, "days"),
    ],
)
def test_values_and_units(formula, declared, value, unit):
    fact, _ = derive("result", formula, NOW, BEFORE, unit=declared)
    assert (fact.value, fact.unit) == (pytest.approx(value), unit)


def test_the_result_names_its_inputs_and_spans_this_year():
    fact, inputs = derive("growth", "revenue / prior(revenue) - 1", NOW, BEFORE)
    assert inputs == [NOW["revenue"], BEFORE["revenue"]]
    assert (fact.kind, fact.inputs, fact.start) == ("derived", tuple(each.ref for each in inputs), date(2024, 1, 1))


@pytest.mark.parametrize(
    ("formula", "error", "cause"),
    [
        ("revenue + shares", DataError, "cannot be combined"),
        ("revenue + 1", DataError, "cannot be combined"),
        ("revenue / abroad", DataError, "mixes CNY and USD"),
        ("revenue / nothing", DataError, "zero"),
        ("prior(shares)", MissingInput, "year before"),
        ("revenue * 1.37", UsageError, "not a fact"),
        ("revenue * (365 - 52)", UsageError, "constants alone"),
        ("12", UsageError, "at least one fact"),
        ("revenue ** 2", UsageError, "not allowed"),
        ("revenue.value", UsageError, "not allowed"),
        ("print(revenue)", UsageError, "not allowed"),
        ("revenue +", UsageError, "not a formula"),
        ("revenue" + " + revenue" * 60, UsageError, "500 characters"),
    ],
)
def test_refusals(formula, error, cause):
    with pytest.raises(error, match=cause):
        derive("result", formula, NOW, BEFORE)


def test_a_declared_unit_is_checked():
    with pytest.raises(DataError, match="in USD, not x"):
        derive("result", "revenue", NOW, unit="x")


@given(st.floats(-1e12, 1e12), st.floats(-1e12, 1e12), st.floats(1, 1e12))
def test_arithmetic_is_python_s(a, b, c):
    named = facts(a=(a, "USD"), b=(b, "USD"), c=(c, "USD"))
    assert derive("result", "(a - b) / c * -a", named)[0].value == (a - b) / c * -a
