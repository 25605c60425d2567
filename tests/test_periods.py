from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tieout.language import speaking
from tieout.numerals import read_number
from tieout.periods import Period, find_periods

AS_OF = date(2013, 3, 1)


def spans(text):
    return [f"{period.start} {period.end}" for _, _, period in find_periods(text, AS_OF)]


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (
            ["in 2012", "Look at 2012", "2012年", "last year", "去年", "二〇一二年", "FY12", "fiscal 2012"],
            "2012-01-01 2012-12-31",
        ),
        (["from the end of 2011 to the end of 2012", "2011年底至2012年底", "在2012的回报"], "2012-01-01 2012-12-31"),
        (["first half of 2011", "H1 2011", "1H11", "2011年上半年", "2011H1", "前年上半年"], "2011-01-01 2011-06-30"),
        (["January to June 2011", "2011年1月至6月", "Jan-Jun 2011", "Q1 to Q2 2011"], "2011-01-01 2011-06-30"),
        (
            ["Q3 2010", "2010Q3", "3Q10", "the third quarter of 2010", "2010年第三季度", "Q3'10"],
            "2010-07-01 2010-09-30",
        ),
        (["the last quarter of 2012", "last quarter", "Q4 of last year", "Q4 FY2012"], "2012-10-01 2012-12-31"),
        (["last three years", "the past 36 months", "过去三年", "近3年"], "2010-03-02 2013-03-01"),
        (["2010-2012", "2010–12", "between 2010 and 2012", "2010年到2012年", "2010至2012年"], "2010-01-01 2012-12-31"),
        (["since 2011", "2011年以来", "since the end of 2010"], "2011-01-01 2013-03-01"),
        (["YTD", "今年以来"], "2013-01-01 2013-03-01"),
        (["March 2012", "2012年3月", "2012-03", "Mar. 2012"], "2012-03-01 2012-03-31"),
        (["2012-03-15", "March 15, 2012", "15 March 2012", "2012年3月15日", "3/15/2012"], "2012-03-15 2012-03-15"),
        (["2012-03-15 to 2012-06-01", "from March 15 to June 1, 2012"], "2012-03-15 2012-06-01"),
        (["the first nine months of 2012", "2012年前三季度"], "2012-01-01 2012-09-30"),
    ],
)
def test_reads_periods_as_people_write_them(texts, expected):
    assert {text: spans(text) for text in texts} == {text: [expected] for text in texts}


def test_two_periods_stay_two():
    assert spans("2011 and 2012") == spans("2011 vs 2012") == ["2011-01-01 2011-12-31", "2012-01-01 2012-12-31"]
    assert spans("Q1 2011 Q2 2012") == ["2011-01-01 2011-03-31", "2012-04-01 2012-06-30"]


@pytest.mark.parametrize(
    "text", ["$2012", "2000 shares", "closed at 1999", "Russell 2000", "it may fall", "1999.5", "2015.HK", "01/02/2012"]
)
def test_what_is_not_a_period(text):
    assert spans(text) == []


@given(st.dates(date(1990, 1, 1), date(2012, 12, 31)), st.dates(date(1990, 1, 1), date(2012, 12, 31)), st.booleans())
def test_a_label_reads_back(one, other, chinese):
    period = Period(start=min(one, other), end=max(one, other))
    with speaking("zh" if chinese else "en"):
        assert spans(period.label) == [f"{period.start} {period.end}"]


@given(st.lists(st.sampled_from(["2012", "Q", "H", "4", "31", "Feb", " ", "-", "/", "年", "月", "last ", "days", "0"])))
def test_never_crashes_or_runs_backwards(tokens):
    assert all(period.start <= period.end for _, _, period in find_periods("".join(tokens), AS_OF))


def test_numbers_in_words():
    texts = ["thirty-two point six", "one hundred and five", "三十二点六", "一百零五", "十二", "1,204.50"]
    assert [read_number(text) for text in texts] == [(32.6, 1), (105, 0), (32.6, 1), (105, 0), (12, 0), (1204.5, 2)]
