from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tieout import DataError, Fact, UsageError
from tieout.evidence.calculator import calculate


def fact(ref, metric, value, year=2024, unit="USD", entity="X"):
    dates = {"start": date(year, 1, 1), "end": date(year, 12, 31)}
    return Fact(id=ref, entity=entity, metric=metric, value=value, unit=unit, source="test", **dates)


FACTS = [
    fact("F1", "revenue", 121),
    fact("F2", "revenue", 100, 2022),
    fact("F3", "capex", 11),
    fact("F2.1", "capex", 22, entity="Y"),
    fact("F5", "shares", 10, unit="shares"),
    fact("F6", "dividends_paid", 0),
]


def chain(*formulas):
    facts = list(FACTS)
    for n, formula in enumerate(formulas, 10):
        facts.append(calculate(formula, facts).model_copy(update={"id": f"F{n}"}))
    return facts[-1]


@pytest.mark.parametrize(
    ("formula", "value", "unit", "metric"),
    [
        ("F1 - F3", 110, "USD", "revenue − capex"),
        ("[F1] ÷ [F5]", 12.1, "USD/share", "revenue ÷ shares"),
        ("cagr(F1, F2)", 0.1, "fraction", "cagr(revenue, earlier revenue)"),
        ("F2.1 / F3", 2, "x", "Y capex ÷ X capex"),
        ("max(F1, F3) / 4", 30.25, "USD", "max(revenue, capex) ÷ 4"),
        ("F6 / F1", 0, "x", "dividends_paid ÷ revenue"),
    ],
)
def test_code_names_the_result_after_its_inputs(formula, value, unit, metric):
    result = chain(formula)
    assert (result.kind, result.value, result.unit, result.metric) == ("derived", pytest.approx(value), unit, metric)


@pytest.mark.parametrize(
    ("formulas", "cause"),
    [
        (["F1 / F1 * 5 * 12"], "constants"),
        (["F1 / F1 * 365"], "cancels"),
        (["F1 * 2"], "one fact alone"),
        (["min(F3 / F3 / 4, F1 / F3)"], "cancels"),
        (["F1 - F1"], "cancels"),
        (["F1 * 0 + F3"], "cancels"),
        (["(F1 + F1 + F1) / F1 * F3"], "cancels"),
        (["F1 * 5", "F10 * 12"], "constants"),
        (["F1 * 4", "F10 / F1"], "cancels"),
        (["F1 + F1", "F10 + F10", "F11 + F11"], "more than"),
        (["F1 / F3 + 1", "F10 + 1", "F11 + 1"], "constants"),
        (["max(F3 / F1, 52)"], "no constant"),
        (["F1 * 1.07"], "not a fact"),
        (["F1 + F99"], "no fact F99"),
        (["F1"], "already"),
        (["F1 + F5"], "cannot be combined"),
        (["growth(F2, F1)"], "later figure first"),
    ],
)
def test_no_number_can_be_made_up(formulas, cause):
    with pytest.raises((UsageError, DataError), match=cause):
        chain(*formulas)


@given(st.floats(1, 1e12), st.floats(-0.5, 1), st.integers(1, 15))
def test_cagr_undoes_compounding(first, rate, years):
    facts = [fact("F1", "revenue", first * (1 + rate) ** years), fact("F2", "revenue", first, 2024 - years)]
    assert calculate("cagr(F1, F2)", facts).value == pytest.approx(rate, abs=1e-9)


def test_days_need_the_days_of_a_year():
    assert calculate("365 * F3 / F1", FACTS, "days").unit == "days"
    with pytest.raises(UsageError, match="days of a year"):
        calculate("F1 / F3", FACTS, "days")
