from datetime import date

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tieout import DataError
from tieout.market import tables
from tieout.market.dates import parse_dates
from tieout.market.numbers import parse_numbers

LAYOUTS = {
    "plain": "Date,Close\n2024-01-30,1200.5\n2024-01-31,1260.25\n",
    "newest first": 'Date,Price,Vol.\n"01/31/2024","1,260.25","3.1M"\n"01/30/2024","1,200.50","2.9M"\n',
    "dollars": "Date, Close/Last, Volume\n01/31/24, $1260.25, 7\n01/30/24, $1200.5, 8\n",
    "german": "Datum;Eröffnung;Schlusskurs\r\n30.01.2024;1.190,00;1.200,50\r\n31.01.2024;1.201,00;1.260,25\r\n",
    "chinese": ",日期,开盘,收盘\n0,2024年1月30日,1,1200.5\n1,2024年1月31日,1,1260.25\n",
    "compact dates": "ts_code\ttrade_date\tclose\n600000.SH\t20240130\t1200.5\n600000.SH\t20240131\t1260.25\n",
    "titles and totals": "Q1\n\nDate,Close\n,USD\n30 Jan 2024,1200.5\n\n31 Jan 2024,1260.25\nTotal,2460.75\nNote\n",
    "two levels": "Price,Close,Open\nTicker,X,X\nDate,,\n2024-01-30,1200.5,1\n2024-01-31,1260.25,1\n",
    "quantmod": '"","X.Open","X.Close"\n2024-01-30,1,1200.5\n2024-01-31,1,1260.25\n',
    "one unnamed series": "observation_date,SP500\n2024-01-30,1200.5\n2024-01-31,1260.25\n",
    "serials": "Date,Close\n45321,1200.5\n45322,1260.25\n",
    "intraday": "Datetime,Close\n2024-01-30 16:00,1200.5\n2024-01-31 16:00,1260.25\n2024-01-31 09:30,1210\n",
    "repeated row": "Date,Close\n2024-01-30,1200.5\n2024-01-30,1200.5\n2024-01-31,1260.25\n",
}


def closes(found):
    return [(fact.end, fact.value) for fact in found.facts if fact.metric.endswith("_close")]


RIGHT = [(date(2024, 1, 30), 1200.5), (date(2024, 1, 31), 1260.25)]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_closes(layout, write, offline):
    assert closes(offline(write("X.csv", LAYOUTS[layout])).price_history("X")) == RIGHT


@pytest.mark.parametrize(
    ("layout", "encoding"),
    [("chinese", "gbk"), ("chinese", "utf-16"), ("german", "cp1252"), ("german", "utf-8"), ("plain", "utf-8-sig")],
)
def test_encodings(layout, encoding, write, offline):
    assert closes(offline(write("X.csv", LAYOUTS[layout], encoding)).price_history("X")) == RIGHT


def test_a_workbook_with_a_sheet_for_each_symbol(tmp_path, offline):
    frame = pd.DataFrame({"Date": pd.to_datetime(["2024-01-30", "2024-01-31"]), "Close": [1200.5, 1260.25]})
    with pd.ExcelWriter(tmp_path / "book.xlsx") as book:
        pd.DataFrame({"Notes": ["Exported today"]}).to_excel(book, sheet_name="About", index=False)
        frame.to_excel(book, sheet_name="AAA", index=False, startrow=2, startcol=1)
        frame.assign(Close=[1, 1.1]).to_excel(book, sheet_name="BBB", index=False)
    market = offline(tmp_path / "book.xlsx")
    assert [subject.symbol for subject in market.listings()] == ["AAA", "BBB"]
    assert closes(market.price_history("AAA")) == RIGHT


@pytest.mark.parametrize(
    "text",
    [
        "Date,A,X\n2024-01-30,5,1200.5\n2024-01-31,6,1260.25\n",
        "Date,Ticker,Close\n2024-01-30,A,5\n2024-01-30,X,1200.5\n2024-01-31,A,6\n2024-01-31,X,1260.25\n",
        "Ticker,A,X\nPrice,Close,Close\nDate,,\n2024-01-30,5,1200.5\n2024-01-31,6,1260.25\n",
    ],
)
def test_many_symbols_in_one_file(text, write, offline):
    market = offline(write("all.csv", text))
    assert [subject.symbol for subject in market.listings()] == ["A", "X"]
    assert closes(market.price_history("X")) == RIGHT


def test_a_symbol_that_is_also_a_column_s_name(write, offline):
    assert [s.symbol for s in offline(write("all.csv", "Date,HD,LOW\n2024-01-30,1,2\n")).listings()] == ["HD", "LOW"]


def test_midnight_in_asia_written_in_utc_keeps_its_day(write, offline):
    path = write("X.csv", "Date,Close\n2024-01-25 16:00:00+00:00,10\n2024-01-28 16:00:00+00:00,11\n")
    assert closes(offline(path).price_history("X")) == [(date(2024, 1, 26), 10), (date(2024, 1, 29), 11)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Date,Close\n01/02/2024,1\n01/03/2024,2\n", "ambiguous: '01/02/2024'"),
        ("Date,Close\n13/02/2024,1\n02/14/2024,2\n", "not the same in every row"),
        ("Datum;Schluss\n30.01.2024;1.200\n31.01.2024;1.260\n", "'1.200' is ambiguous"),
        ("Date,Close\n2024-01-30,1,200.5\n", "line 2 has more cells"),
        ("Date,Open,Volume\n2024-01-30,1,2\n", "no column of closes"),
        ("Date,Close\nsoon,1\n", "'soon' is not a date"),
        ("Date,Close,Currency\n2024-01-30,1,USD\n2024-01-31,1,EUR\n", "mixes currencies"),
        ("Date,Close\n" + "2024-01-30,1\n2024-01-30,2\n" * 3, "different closes for the same day"),
        ("Date,Close\n2024-01-30,\n", "no closing price"),
        ("Date,Close\n", "no rows"),
        ("", "no table"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(text, cause, write, offline):
    with pytest.raises(DataError, match=rf"X\.csv.*{cause}"):
        offline(write("X.csv", text)).price_history("X")


def test_a_broken_workbook_and_an_oversized_file_are_refused(write, offline, monkeypatch):
    with pytest.raises(DataError, match="not a readable table"):
        offline(write("X.xlsx", "not a workbook")).price_history("X")
    monkeypatch.setattr(tables, "MAX_BYTES", 10)
    with pytest.raises(DataError, match="Split it"):
        offline(write("X.csv", LAYOUTS["plain"])).price_history("X")


@pytest.mark.parametrize(
    ("header", "cell", "unit", "value"),
    [
        ("Close", "5", "price", 5),
        ("Close", "$5", "price", 5),
        ("Close", "€5", "EUR", 5),
        ("Close (GBp)", "5", "GBP", 0.05),
    ],
)
def test_a_currency_is_read_and_never_guessed(header, cell, unit, value, write, offline):
    fact = offline(write("X.csv", f"Date,{header}\n2024-01-30,{cell}\n")).price_history("X").facts[0]
    assert (fact.unit, fact.value) == (unit, value)


def test_closes_that_yfinance_adjusted_do_not_get_their_dividends_twice(write, offline, figures):
    text = "Date,Close,Dividends,Stock Splits\n2024-01-30,98.7654,0,0\n2024-01-31,99.1234,2,0\n"
    found = figures(offline(write("X.csv", text)).price_history("X"))
    assert found["total_return"] == pytest.approx(99.1234 / 98.7654 - 1)
    assert "price_return" not in found


def test_dividends_beside_plain_closes_are_reinvested(write, offline, figures):
    found = figures(
        offline(write("X.csv", "Date,Close,Dividend\n2024-01-30,100,\n2024-01-31,99,2\n")).price_history("X")
    )
    assert (found["price_return"], found["total_return"]) == pytest.approx((-0.01, 0.01))


@given(
    st.dates(date(1975, 1, 1), date(2024, 1, 1)),
    st.sampled_from(["B", "W-FRI", "MS"]),
    st.sampled_from(["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%d %b %Y", "%b %d, %Y", "%Y%m%d", "%d-%b-%y"]),
)
def test_a_column_of_dates_reads_back(start, frequency, form):
    days = pd.date_range(start, periods=30, freq=frequency)
    assert parse_dates(list(days.strftime(form))).tolist() == list(days.date)


@given(st.lists(st.integers(-(10**10), 10**10), min_size=1, max_size=8), st.sampled_from([",.", ".,", " ,", "'."]))
def test_a_column_of_numbers_reads_back(cents, marks):
    cells = [f"{amount / 100:,.2f}".translate(str.maketrans(",.", marks)) for amount in cents]
    assert parse_numbers(cells).tolist() == [amount / 100 for amount in cents]


@given(st.lists(st.text("0123456789.,-/: eE$%Jan()", max_size=12), min_size=1, max_size=4))
def test_any_cells_give_values_or_a_data_error(cells):
    for parse in (parse_numbers, parse_dates):
        try:
            assert len(parse(cells)) == len(cells)
        except DataError as error:
            assert "'" in str(error)  # it quotes the cell
