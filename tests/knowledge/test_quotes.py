import pytest
from hypothesis import given
from hypothesis import strategies as st

from tieout import DataError, Passage
from tieout.knowledge import Document
from tieout.knowledge.quotes import quoted_figure
from tieout.review import find_figures

PAGE = """We received $13.2 billion in cash proceeds in 2023, and had 4,200 employees on June 30, 2023.
Organic sales decreased 0.9% while costs were $700 million. Backlog fell to $95 million ($3 million abroad).
We paid a dividend of $1.25 per share.
Segments (Dollars in millions, except per share data)
Year ended June 30, 2023 2022
Kettle sales $ 1,577 $ 1,373
Cost of kettle sales (900) (850)
Loans (billions) $ 10.8 $ 8.8
Reserves 3,305 5,344
Number of stores 410 395
Operating margin 12.5 % (1.5)%
Diluted 3.10 2.95
Other 5 5
Weighted average shares:
Class A 7,446 7,496
公司研发投入为3.5亿元，同比下降12%。"""
REPORT = Document(file="k.pdf", path="", form="10-K", year=2023)


def read(quote, figure, label, page=PAGE):
    passage = Passage(file="k.pdf", page=7, text="", entity="HEAT")
    return quoted_figure(passage, page, quote, figure, label, REPORT, find_figures).facts[0]


@pytest.mark.parametrize(
    ("quote", "figure", "label", "value", "unit", "year"),
    [
        ("received $13.2 billion in cash proceeds in 2023", "13.2", "cash proceeds", 13.2e9, "USD", 2023),
        ("We received $13.2", "$13.2 million", "received", 13.2e9, "USD", None),
        ("had 4,200 employees", "4200", "employees", 4200, "count", None),
        ("Organic sales decreased 0.9%", "0.9", "Organic sales", -0.009, "fraction", None),
        ("Backlog fell to $95 million", "-95", "Backlog", 95e6, "USD", None),
        ("($3 million abroad)", "3", "abroad", 3e6, "USD", None),
        ("a dividend of $1.25 per share", "1.25", "dividend", 1.25, "USD/share", None),
        ("Kettle  sales $1,577\n$1,373", "1,373", "sales", 1373e6, "USD", 2022),
        ("Cost of kettle sales (900)", "900", "sales", -900e6, "USD", 2023),
        ("Operating margin 12.5 % (1.5)%", "1.5", "margin", -0.015, "fraction", 2022),
        ("Loans (billions) $ 10.8", "10.8", "Loans", 10.8e9, "USD", 2023),
        ("Reserves 3,305", "3,305", "Reserves", 3305e6, "USD", 2023),
        ("研发投入为3.5亿元", "3.5", "研发投入", 3.5e8, "CNY", None),
        ("同比下降12%", "12", "同比", -0.12, "fraction", None),
    ],
)
def test_code_reads_the_scale_sign_unit_and_year(quote, figure, label, value, unit, year):
    fact = read(quote, figure, label)
    assert (fact.value, fact.unit, fact.period and fact.period.year) == (pytest.approx(value), unit, year)
    assert (fact.kind, fact.source, fact.metric.startswith("quoted_")) == ("quoted", "k.pdf p. 7", True)


def test_a_column_that_is_not_a_year_s_says_so():
    fact = read("Kettles $ 9", "9", "Kettles", "(In millions)\nThree months ended June 30,\n2023 2022\nKettles $ 9 $ 8")
    assert (fact.value, fact.period, "which period" in fact.doubt) == (9e6, None, True)


def test_a_row_keeps_its_whole_label():
    assert read("kettle sales (900)", "900", "sales").metric == "quoted_cost_of_kettle_sales"


@pytest.mark.parametrize(
    ("quote", "figure", "label", "cause"),
    [
        ("We received $14.2 billion", "14.2", "received", "not on k.pdf p. 7"),
        ("", "1", "x", "not on"),
        ("sales", "1", "sales", "more than once"),
        ("577 $ 1,373", "577", "sales", "just once"),
        ("Other 5 5", "5", "Other", "just once"),
        ("employees on June 30, 2023", "30", "employees", "date"),
        ("cash proceeds in 2023", "2023", "cash proceeds", "date"),
        ("had 4,200 employees", "4,200", "revenue", "own words"),
        ("$13.2 billion in cash proceeds in 2023, and had 4,200 employees", "13.2", "employees", "no other figure"),
        ("Number of stores 410 395", "410", "stores", "certain"),
        ("Class A 7,446", "7,446", "Class A", "certain"),
        ("Diluted 3.10 2.95", "3.10", "Diluted", "certain"),
    ],
)
def test_refusals(quote, figure, label, cause):
    with pytest.raises(DataError, match=cause):
        read(quote, figure, label)


@given(st.lists(st.integers(-(10**7), 10**7), min_size=2, max_size=2, unique_by=abs), st.integers(0, 1))
def test_a_cell_is_read_as_printed(amounts, column):
    row = "Leases " + " ".join(f"({-n:,})" if n < 0 else f"{n:,}" for n in amounts)
    fact = read(row, str(abs(amounts[column])), "Leases", f"($ in thousands)\n2023 2022\n{row}")
    assert (fact.value, fact.period.year) == (amounts[column] * 1000, 2023 - column)


@pytest.mark.parametrize(
    ("words", "figure", "value"),
    [
        ("$23.7 Billion", "23.7", 23.7e9),
        ("$23.7\nbillion", "23.7", 23.7e9),
        ("$1.5 to $1.8 billion", "1.5", 1.5e9),
        ("$45MM", "45", 45e6),
        ("$45mn", "45", 45e6),
        ("$4.5b", "4.5", 4.5e9),
        ("3千万元", "3", 3e7),
        ("5% lower", "5", -0.05),
        ("hit by a 5% decrease in volume", "5", -0.05),
        ("₹450 crore", "450", None),
        ("3亿5000万元", "3", None),
        ("3亿5000万元", "5000", None),
        ("$1.5 and $1.8 billion", "1.5", None),
        ("$345 in all.\n(Dollars in millions)", "345", None),
    ],
)
def test_a_figure_in_a_sentence_is_read_whole_or_refused(words, figure, value):
    page = f"Charges were {words} this time."
    if value is None:
        with pytest.raises(DataError):
            read(page, figure, "Charges", page)
    else:
        assert read(page, figure, "Charges", page).value == pytest.approx(value)


def test_a_clipped_quote_keeps_its_sentence_and_its_whole_label():
    fact = read("sales was $9 million", "9", "sales", "It rained. Cost of sales was $9 million, a record. It cleared.")
    assert (fact.metric, fact.quote) == ("quoted_cost_of_sales", "Cost of sales was $9 million, a record.")
