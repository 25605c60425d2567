from datetime import date

import pytest

from tieout import RunError
from tieout.config import DeskConfig
from tieout.language import detect, speaking
from tieout.market import Market
from tieout.request import read_request
from tieout.settings import DEFAULT_DESK, SAMPLE_PRICES

AS_OF = date(2013, 3, 1)


@pytest.fixture(scope="module")
def read():
    config = DeskConfig(DEFAULT_DESK)
    market = Market([SAMPLE_PRICES], as_of=AS_OF, offline=True, names=config.names)

    def card(request):
        with speaking(detect(request)):
            return read_request(
                request, AS_OF, config.metrics, market.listings(), market.search, ["return", "volatility"]
            )

    return card


@pytest.mark.parametrize(
    ("request_", "symbols", "asks"),
    [
        ("Compare Apple and Microsoft in 2012: return and drawdown", "AAPL MSFT", "return max_drawdown"),
        ("how did aapl do vs. ibm in Q3 2010?", "AAPL IBM", "return volatility"),
        ("Please Summarise Google's Volatility Over The Last Three Years", "GOOG", "volatility"),
        ("Did Apple beat the S&P 500 in 2012?", "AAPL ^GSPC", "return"),
        ("Tabulate the risk of IBM", "IBM", "volatility max_drawdown"),
        ("What is Apple's maximum drawdown?", "AAPL", "max_drawdown"),
        ("What is a maximum drawdown?", "", "passages"),
        ("What is the Sortino ratio?", "", "passages"),
        ("Why did Apple fall in Q4 2012?", "AAPL", "return passages"),
        ("Hi Sam! How did Apple do in 2012? Keep it short, my PM Dave is busy.", "AAPL", "return volatility"),
        ("Who runs Apple?", "AAPL", "passages"),
        ("Should I buy Apple?", "AAPL", "return volatility"),
        ("比较苹果和微软2012年上半年的收益率和波动率", "AAPL MSFT", "return volatility"),
        ("茅台近三年的最大回撤是多少？", "600519.SS", "max_drawdown"),
        ("平安银行去年表现如何", "000001.SZ", "return"),
        ("什么是最大回撤？", "", "passages"),
    ],
)
def test_reads_subjects_and_questions(read, request_, symbols, asks):
    card = read(request_)
    assert " ".join(subject.symbol for subject in card.subjects) == symbols
    assert " ".join(" ".join(question.metrics) or question.needs for question in card.questions) == asks


@pytest.mark.parametrize(
    ("request_", "message"),
    [
        ("Compare Apple and Microsfot in 2012", r"Unknown subject 'Microsfot'. Candidates: MSFT \(Microsoft\)"),
        ("compare apple and globex in 2012", "Unknown subject 'globex'"),
        ("Acme Widgets vs Apple in 2012", "Unknown subject 'Acme Widgets'"),
        ("How did Initech perform in 2012?", "Unknown subject 'Initech'"),
        ("What is Initech's volatility?", "Unknown subject 'Initech'"),
        ("比较苹果和三星2012年的回报", "无法识别“三星”"),
        ("Alibaba's return in 2012", r"could be BABA \(Alibaba\), 9988.HK"),
        ("平安2012年的回报", "601318.SS.*000001.SZ"),
        ("Apple's return in 2014", "after the as-of date"),
        ("Apple from 01/02/2012 to 2012-06-01", "'01/02/2012' is not a clear date"),
    ],
)
def test_says_what_it_cannot_resolve(read, request_, message):
    with pytest.raises(RunError, match=message):
        read(request_)


@pytest.mark.parametrize(
    ("words", "label"), [("after 2010", "2011-01-01 to 2013-03-01"), ("in the 2000s", "2000–2009")]
)
def test_a_word_beside_a_date_changes_the_period(read, words, label):
    assert [period.label for period in read(f"Apple's return {words}").periods] == [label]


@pytest.mark.parametrize("words", ["before 2005", "in early 2012", "on Feb 30, 2012", "from November to February 2012"])
def test_a_period_whose_ends_would_be_a_guess_is_refused(read, words):
    with pytest.raises(RunError, match="Give both ends"):
        read(f"Apple's return {words}")


@pytest.mark.parametrize("words", ["highest price in 2012", "monthly returns in 2012", "return during the crisis"])
def test_what_the_usual_figures_do_not_answer_stays_a_question(read, words):
    assert read(f"Apple's {words}").questions[-1].needs == "passages"
    assert read("Apple's return in 2012, excluding dividends").questions[0].metrics == ("price_return",)
