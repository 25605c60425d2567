"""What code takes a question about statements to ask."""

from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tieout import RunError, Subject
from tieout.config import DeskConfig
from tieout.evidence.formula import parse
from tieout.language import detect, speaking
from tieout.market import Market
from tieout.market.statements import standard_ratios
from tieout.request import read_request
from tieout.settings import DEFAULT_DESK

AS_OF = date(2024, 3, 1)
METRICS = DeskConfig(DEFAULT_DESK).metrics
NAMES = {"ACM": ("Acme", "顶点"), "GLBX": ("Globex",), "COST": ("Costello",)}
MARKET = Market(as_of=AS_OF, offline=True, names=[Subject(symbol=s, names=names) for s, names in NAMES.items()])


def read(request):
    with speaking(detect(request)):
        return read_request(request, AS_OF, METRICS, MARKET.listings(), MARKET.search, ["return"], standard_ratios())


def asks(card):
    """Each question as its formula, its metrics, or how it was declined."""
    return " | ".join(
        (q.calculation.formula or "declined") if q.calculation else " ".join(q.metrics) or "declined"
        for q in card.questions
    )


def years(card):
    return " ".join(dict.fromkeys(str(day.year) for period in card.periods for day in (period.start, period.end)))


@pytest.mark.parametrize(
    ("request_", "when", "asked"),
    [
        ("Acme's cost of goods sold in FY2019", "2019", "cost_of_revenue"),
        ("How much cash did Acme spend on capex in fiscal 2022?", "2022", "capex"),
        ("Quantify Acme's goodwill as at the close of 2021", "2021", "goodwill"),
        ("According to the FY2019 10-K, what was Acme's FY2018 revenue?", "2018", "revenue"),
        ("Acme's FY2021 payout ratio (using cash dividends paid and net income)", "2021", "payout_ratio"),
        ("Acme's FY2021 revenue? Net income too, please.", "2021", "revenue | net_income"),
        ("Acme's return in 2021. Give its revenue.", "2021", "return | revenue"),
        ("Acme's revenue and pension deficit in 2021", "2021", "revenue | declined"),
        ("Acme's debt-to-assets ratio in FY21", "2021", "debt / total_assets"),
        ("Acme FY21 SG&A as % of sales?", "2021", "selling_general_administrative / revenue"),
        ("What percentage of Acme's 2021 revenue went to R&D?", "2021", "research_development / revenue"),
        ("Acme's 2021 D&A (from the cash flow statement) % margin", "2021", "(depreciation_amortization / revenue)"),
        ("The sum of Acme's 2021 cash and inventory, citing the page", "2021", "cash + inventory"),
        ("顶点2021年末的存货比2020年末增加了多少万元？", "2021", "inventory - prior(inventory)"),
        ("Acme's 2021 gross margin? If gross margin means little here, say so.", "2021", "gross_margin"),
        ("Acme's 2021 EBITDA less capex", "2021", "ebitda - capex"),
        ("Acme's year-on-year change in sales from 2020 to 2021, in percent", "2021", "revenue_growth"),
        ("By how many dollars did Acme's debt fall between 2020 and 2021?", "2021", "debt - prior(debt)"),
        ("Acme's revenue growth in 2019 and 2020", "2019 2020", "revenue_growth"),
        ("Acme's revenue growth from FY2019 to FY2023", "2019 2023", "growth(revenue, prior(revenue, 4))"),
        ("Acme's 3-year capex CAGR to FY2023", "2020 2023", "cagr(capex, prior(capex, 3))"),
        ("Acme's two-year average ROE for FY2021", "2020 2021", "average(return_on_equity, prior(return_on_equity))"),
        ("顶点2021财年的存货周转天数是多少？", "2021", "days_inventory"),
        ("顶点2020年到2022年营收的年复合增长率", "2020 2022", "cagr(revenue, prior(revenue, 2))"),
        ("你好，我明天要开会。请帮我查一下顶点2022年的净利润和毛利率，谢谢！", "2022", "net_income | gross_margin"),
        (
            "Hi Sam, hope you're well! I used to work at Globex back in 2015. My boss Priya loves cash. Could you pull "
            "Acme's FY2019 revenue for my Monday forecast? Answer as an analyst who has only the P&L. Thanks, Jo",
            "2019",
            "revenue",
        ),
    ],
)
def test_reads_measures_and_years(request_, when, asked):
    card = read(request_)
    assert ([subject.symbol for subject in card.subjects], years(card), asks(card)) == (["ACM"], when, asked)


@pytest.mark.parametrize(
    ("words", "formula"),
    [
        ("ROA? ROA is defined as: FY2021 net income / (FY2020 total assets).", "net_income / prior(total_assets)"),
        ("ROA? We define ROA as EBITDA over opening assets.", "ebitda / prior(total_assets)"),
        ("ROA as sales over average total assets", "revenue / average(total_assets, prior(total_assets))"),
        ("quick ratio, defined as cash plus receivables divided by debt", "(cash + accounts_receivable) / debt"),
        ("quick ratio (cash / current liabilities)", "cash / current_liabilities"),
        ("DSO. DSO = receivables divided by revenue times 365.", "accounts_receivable / revenue * 365"),
        ("retention ratio, calculated as 1 minus dividends divided by profit", "1 - dividends_paid / net_income"),
        ("capital intensity? Capital intensity is defined as capex / sales x 100.", "capex / revenue"),
        ("FCF margin? FCF is defined as net income - capex.", "((net_income - capex) / revenue)"),
        (
            "CCC? CCC = DIO - DPO. DPO is defined as 360 * payables / COGS.",
            "days_inventory - (360 * accounts_payable / cost_of_revenue)",
        ),
        (
            "速动比率？速动比率定义为：（流动资产-存货）/流动负债。",
            "(current_assets - inventory) / current_liabilities",
        ),
    ],
)
def test_follows_a_definition(words, formula):
    assert asks(read(f"Acme's FY2021 {words}")) == formula


@pytest.mark.parametrize(
    "words",
    [
        "ROA? ROA is defined as NOPAT / invested capital.",
        "ROA? ROA is defined as net income * 0.79 / total assets.",
        "ROA? ROA is defined as FY2019 net income / FY2019 total assets.",
        "ROA? ROA is defined as ROA / 2.",
        "ROA? By ROA I mean operating income over total assets.",
        "ROA? Take it on operating income.",
        "ROA using year-end total assets",
        "CCC? DPO is defined as 365 * payables / revenue.",
        "DPO, using a 360-day year",
        "volatility, defined as the range between high and low",
        "cash? Count short-term investments.",
        "footwear revenue",
        "deferred revenue",
        "adjusted EPS",
        "other current assets",
        "revenue per share",
        "revenue in the US",
        "revenue? Exclude the kettle unit.",
        "debt including leases",
        "opening inventory",
        "average annual revenue growth",
        "revenue (Europe)",
        "revenue, North America only",
        "revenue? I mean just kettles.",
        "free cash flow, after lease payments",
        "ROE (on closing equity)",
        "ROA, not averaged",
        "云计算收入",
        "大中华区营收",
        "扣非净利润",
    ],
)
def test_declines_what_it_cannot_account_for(words):
    assert asks(read(f"Acme's FY2021 {words}")) == "declined"


def test_a_difference_between_companies_is_not_one_between_measures():
    assert asks(read("The difference between Acme and Globex in 2021: sales and profit")) == "revenue | net_income"


def test_an_unknown_company_is_still_an_error():
    with pytest.raises(RunError, match="Unknown subject 'Initech'"):
        read("Compare Acme and Initech on revenue in 2019")


PIECES = (
    "Acme's|revenue|ROA|capex|margin|FY2020|FY2018 to FY2021|average|change in|CAGR|3 year|is defined as|define|as|=|("
    "|)|/|-|+|365|divided by|as a % of|to|and|,|.|?|using|prior year|of|what percentage|占|率"
)


@given(st.lists(st.lists(st.sampled_from(PIECES.split("|")), max_size=14), min_size=8, max_size=8))
def test_any_jumble_gives_a_card_whose_formulas_parse(jumbles):
    for pieces in jumbles:
        with suppress(RunError):
            card = read(" ".join(["Acme", *pieces]))
            assert card.questions
            assert all(parse(q.calculation.formula) for q in card.questions if q.calculation and q.calculation.formula)
