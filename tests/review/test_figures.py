import pytest
from hypothesis import given
from hypothesis import strategies as st

from tieout.review import find_figures


@pytest.mark.parametrize(
    ("text", "value", "unit"),
    [
        ("$1.2bn", 1.2e9, "USD"),
        ("was (1,577)", -1577, ""),
        ("$(41.3) million", -41.3e6, "USD"),
        ("(14)%", -0.14, "fraction"),
        ("Apple (32.6%)", 0.326, "fraction"),
        ("35 bp", 0.0035, "pp"),
        ("3.2x", 3.2, "x"),
        ("12 percent", 0.12, "fraction"),
        ("twenty-five per cent", 0.25, "fraction"),
        ("EUR 3.5m", 3.5e6, "EUR"),
        ("doubled", 2, "x"),
        ("halved", 0.5, "x"),
        ("a third", 1 / 3, "fraction"),
        ("two-thirds", 2 / 3, "fraction"),
        ("1.2亿元", 1.2e8, "CNY"),
        ("三成", 0.3, "fraction"),
        ("三成五", 0.35, "fraction"),
        ("百分之十二", 0.12, "fraction"),
        ("－３２．６％", -0.326, "fraction"),
    ],
)
def test_figures_as_finance_writes_them(text, value, unit):
    [figure] = find_figures(text)
    assert (figure.size * (figure.sign or 1), next(iter(figure.units), "")) == (pytest.approx(value), unit)


@pytest.mark.parametrize(
    "text",
    [
        "Form 10-K",
        "page 12",
        "the S&P 500",
        "a 200-day average",
        "about 200 words",
        "two companies",
        "a third party",
        "第3页",
    ],
)
def test_what_is_not_a_figure(text):
    assert find_figures(text) == []


@pytest.mark.parametrize(
    ("text", "inside", "outside"),
    [
        ("30–35%", 0.326, 0.36),
        ("between $1.2 and $1.4 billion", 1.3e9, 1.5e9),
        ("more than 30%", 0.326, 0.297),
        ("nearly 33%", 0.326, 0.334),
        ("about $8,700 million", 8.738e9, 8.8e9),
        ("$705,000", 704_665, 704_400),
        ("$8,700 million", 8.7e9, 8.738e9),
    ],
)
def test_ranges_and_round_numbers(text, inside, outside):
    [figure] = find_figures(text)
    assert (figure.admits(inside), figure.admits(outside)) == (True, False)


def test_a_scale_that_is_written_once_holds_for_both_ends():
    assert [figure.size for figure in find_figures("from $1.2 to $1.4 billion")] == [1.2e9, 1.4e9]


PIECES = [
    *"0123456789,.$%()-– x",
    "bn",
    " to ",
    "about ",
    "a third",
    "one",
    " million",
    "亿",
    "三",
    "成",
    "点",
    "½",
    "٣",
    "9" * 400,
]


@given(st.one_of(st.text(), st.lists(st.sampled_from(PIECES), max_size=40).map("".join)))
def test_any_text_gives_figures_in_order_and_apart(text):
    edges = [edge for figure in find_figures(text) for edge in (figure.start, figure.end)]
    assert edges == sorted(edges)
    assert all(0 <= edge <= len(text) for edge in edges)
