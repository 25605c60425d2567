from datetime import date
from decimal import Decimal
from uuid import uuid4

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tieout.knowledge import KnowledgeBase
from tieout.knowledge.documents import Document, Section
from tieout.knowledge.statements import read_statements
from tieout.knowledge.tables import Column, read_columns, read_rows
from tieout.language import speaking

LATER = date(2025, 1, 1)

CHINESE = """公司代码：600999 公司简称：青山茶业
云南青山茶业股份有限公司
2023 年年度报告
====
合并资产负债表
2023 年 12 月 31 日
编制单位：云南青山茶业股份有限公司
单位：万元 币种：人民币
项目 | 附注 | 期末余额 | 期初余额
流动资产：
货币资金 | 七、1 | 1,200.50 | 1,000.00
结算备付金
应收账款 | 七、2 | 300.00 | 250.00
存货 | 七、3 | 499.50 | 450.00
流动资产合计 | 2,000.00 | 1,700.00
固定资产 | 七、4 | 3,000.00 | 2,800.00
资产总计 | 5,000.00 | 4,500.00
====
应付账款 | 5 | 800.00 | 700.00
流动负债合计 | 800.00 | 700.00
负债合计 | 800.00 | 700.00
归属于母公司所有者权益（或股
东权益）合计 | 4,000.00 | 3,650.00
少数股东权益 | 200.00 | 150.00
所有者权益（或股东权益）合计 | 4,200.00 | 3,800.00
负债和所有者权益（或股东权益）总计 | 5,000.00 | 4,500.00
母公司资产负债表
单位：万元
项目 | 期末余额 | 期初余额
货币资金 | 1.00 | 2.00
存货 | 1.00 | 2.00
资产总计 | 2.00 | 4.00
====
合并利润表
2023 年 1—12 月
单位：元
项目 | 2023 年度 | 2022 年度
一、营业总收入 | 9,000.00 | 8,000.00
其中：营业收入 | 9,000.00 | 8,000.00
其中：营业成本 | 6,000.00 | 5,500.00
三、营业利润（亏损以“－”号填列） | 1,000.00 | -200.00
五、净利润（净亏损以“－”号填列） | 750.00 | -200.00
1.归属于母公司股东的净利润 | 700.00 | -190.00
2.少数股东损益 | 50.00 | -10.00
（二）稀释每股收益(元/股) | 0.70 | -0.19
合并现金流量表
单位：万元
项目 | 本期金额 | 上期金额
经营活动产生的现金流量净额 | 900.00 | 100.00
购建固定资产、无形资产和其
他长期资产支付的现金 | 400.00 | 300.00
筹资活动产生的现金流量净额 | -50.00 | 20.00"""


@pytest.fixture
def read(write, tmp_path):
    def read(text, suffix=".txt", as_of=LATER):
        write(tmp_path / f"k{suffix}", text)
        base = KnowledgeBase(uuid4().hex, [tmp_path])
        return base.statements(base.companies()[0].symbol, as_of)

    return read


def of_year(evidence, year):
    return {fact.metric: fact.value for fact in evidence.facts if fact.period.year == year}


@pytest.mark.parametrize("suffix", [".pdf", ".html", ".docx", ".md", ".txt"])
def test_every_format_gives_the_same_figures(read, ten_k, suffix):
    evidence = read(ten_k(), suffix)
    millions = {
        **{"revenue": 1200, "cost_of_revenue": 700, "operating_income": 200, "income_tax": 40, "net_income": 150},
        **{"diluted_shares": 50, "accounts_receivable": 150, "inventory": 250, "net_ppe": 500, "short_term_debt": 0},
        **{"equity": 580, "operating_cash_flow": 190, "capex": 100, "dividends_paid": 10, "noncurrent_debt": 280},
        **{"marketing": -300, "change_in_inventories": -50},
    }
    assert {metric: of_year(evidence, 2023)[metric] / 1e6 for metric in millions} == millions
    assert [of_year(evidence, 2022)[metric] for metric in ("income_tax", "net_income", "eps_diluted")] == [
        -5e6,
        -15e6,
        -0.3,
    ]
    assert evidence.notes == []
    assert len({(fact.metric, fact.period) for fact in evidence.facts}) == len(evidence.facts)
    assert all(fact.quote in evidence.data[fact.data] for fact in evidence.facts)
    capex = next(fact for fact in evidence.facts if fact.metric == "capex")
    assert (capex.entity, capex.unit, capex.start, capex.end) == ("HEAT", "USD", date(2022, 7, 1), date(2023, 6, 30))
    assert (capex.source, capex.published) == (f"k{suffix} p. {1 if suffix == '.md' else 6}", date(2023, 8, 15))


@pytest.mark.parametrize("suffix", [".pdf", ".md"])
def test_chinese_statements(read, suffix):
    evidence = read(CHINESE, suffix)
    expected = {
        **{"cash": 12_005_000, "total_assets": 5e7, "accounts_payable": 8e6, "equity": 4e7, "revenue": 9000},
        **{"cost_of_revenue": 6000, "net_income": 700, "eps_diluted": 0.7, "operating_cash_flow": 9e6, "capex": 4e6},
    }
    assert {metric: of_year(evidence, 2023).get(metric) for metric in expected} == expected
    assert [of_year(evidence, 2022)[metric] for metric in ("inventory", "operating_income")] == [4.5e6, -200]
    assert {fact.unit for fact in evidence.facts} == {"CNY", "CNY/share"}
    assert evidence.subjects[0].symbol == "600999.SS" and "青山茶业" in evidence.subjects[0].names
    assert evidence.notes == []


def test_a_chinese_question_finds_the_statement(base, write, tmp_path):
    base.add(write(tmp_path / "k.pdf", CHINESE))
    assert base.search("青山茶业2023年的营收是多少？")[0].page == 4
    assert base.search("600999 的存货")[0].page == 2


def test_totals_that_do_not_add_up_lower_trust(read, ten_k):
    wrong = ten_k().replace("Inventories | 250", "Inventories | 205")
    evidence = read(wrong)
    assert evidence.notes == [
        "The statement at k.txt p. 5 does not add up at “Total current assets” for FY2023;"
        " check its figures on the page."
    ]
    assert {(fact.page, fact.period.year) for fact in evidence.facts if fact.doubt} == {(5, 2023)}
    with speaking("zh"):
        assert "合计不符" in read(wrong).notes[0]


def test_a_filing_is_unknown_before_its_date(read, ten_k):
    assert read(ten_k(), as_of=date(2023, 8, 14)).facts == []
    undated = ten_k().replace("Date: August 15, 2023", "")
    assert read(undated, as_of=date(2023, 9, 1)).facts == []
    assert read(undated).facts


@pytest.mark.parametrize(
    ("old", "new", "absent"),
    [
        ("(In millions)\n", "", "total_assets"),
        ("Net sales | $ 1,200 | $ 1,000", "Net sales | $ 1,200", "revenue"),
        ("Net sales | $ 1,200 | $ 1,000", "Net sales | $ 1,200 | 3 | $ 1,000", "revenue"),
        ("Net sales | $ 1,200 | $ 1,000", "Net sales | $ 12 | 3 | $ 10", "revenue"),
        ("Marketing", "Cost of services", "cost_of_revenue"),
        ("Property and equipment, net | 500 | 480\n", "", "net_ppe"),
        ("Accounts payable", "Accounts payable and accrued expenses", "accounts_payable"),
        ("Accounts payable", "Convertible notes", "noncurrent_debt"),
        ("Short-term debt | — | 40", "Short-term debt | 4,000", "noncurrent_debt"),
        ("Weighted average shares (in thousands):", "Effect of options | 52 | 50", "effect_of_options"),
        ("Year Ended June 30, | 2023", "Year Ended June 30, | 2023E", "revenue"),
    ],
)
def test_what_is_uncertain_is_left_out(read, ten_k, old, new, absent):
    metrics = {fact.metric for fact in read(ten_k().replace(old, new)).facts}
    assert metrics and absent not in metrics


def test_a_total_of_costs_is_the_cost_of_revenue_only_above_the_gross_profit(read, ten_k):
    text = ten_k().replace("Cost of sales", "Total costs and expenses")
    assert of_year(read(text.replace("Gross profit | ", "")), 2023)["cost_of_revenue"] == 700e6
    assert "cost_of_revenue" not in of_year(read(text.replace("Gross profit", "Margin")), 2023)


def test_a_summary_is_not_the_statement(read, ten_k):
    summary = "Statements of Operations\n(In billions) | 2023 | 2022\n"
    summary += "Net sales | 1.2 | 1.0\nOther | 0.1 | 0.1\nNet income | 0.2 | 0.0\n"
    assert (
        of_year(read(ten_k().replace("Gross margin rose", summary + "Gross margin rose")), 2023)["net_income"] == 150e6
    )


def test_quarters_and_years_to_date(read):
    text = """SECURITIES AND EXCHANGE COMMISSION
FORM 10-Q
For the quarterly period ended July 29, 2023
Acme Inc.
(Exact name of registrant as specified in its charter)
Condensed Consolidated Statements of Earnings (Unaudited)
(€ in thousands)
Three Months Ended | Six Months Ended
July 29, 2023 | July 30, 2022 | July 29, 2023 | July 30, 2022
Revenue | 110 | 100 | 215 | 190
Costs | 100 | 95 | 200 | 180
Net earnings | 10 | 5 | 15 | 10
Sales rose in the six months ended July 29, 2023."""
    assert (
        read(
            text.replace("Three Months Ended | Six Months Ended", "").replace(
                "July 30, 2022 | July 29, 2023", "May 1, 2022 | May 2, 2021"
            )
        ).facts
        == []
    )
    revenue = [fact for fact in read(text).facts if fact.metric == "revenue"]
    assert [(f.value, f.unit, f.period.year, f.period.quarter, f.start) for f in revenue] == [
        (110e3, "EUR", 2024, 2, date(2023, 4, 30)),
        (100e3, "EUR", 2023, 2, date(2022, 5, 1)),
        (215e3, "EUR", None, None, date(2023, 1, 29)),
        (190e3, "EUR", None, None, date(2022, 1, 30)),
    ]


@pytest.mark.parametrize(
    ("header", "columns"),
    [
        ("Year Ended December 31,|2021 2022", [Column(date(y, 12, 31), months=12) for y in (2021, 2022)]),
        ("May 29,|2022|May 30,|2021", [Column(date(2022, 5, 29)), Column(date(2021, 5, 30))]),
        ("At January 1, 2023 and January 2, 2022|2022 2021", [Column(year=2022), Column(year=2021)]),
        ("As at 31 March|Note 2023 2022", [Column(date(y, 3, 31)) for y in (2023, 2022)]),
        ("项目 2023年6月30日 2023年1月1日", [Column(date(2023, 6, 30)), Column(date(2022, 12, 31))]),
        ("6/30/2023 31.12.2022", [Column(date(2023, 6, 30)), Column(date(2022, 12, 31))]),
        ("1/2/2023 1/3/2022", []),
        ("2023 2022 2021", []),
        ("2023 2023", []),
        ("February 30, 2023 2022", []),
    ],
)
def test_columns(header, columns):
    assert read_columns(header.split("|"), 2) == columns


@given(
    st.lists(st.decimals(-(10**9), 10**9, places=1), min_size=2, max_size=4),
    st.sampled_from(["({})", "$ ({} )", "-{}", "($ {})", "−{}"]),
    st.sampled_from(["Other", "Receivables, net of $95 and $103", "Debt (Note 7)", "Sales ......"]),
)
def test_printed_figures_are_read_back(figures, negative, label):
    line = " ".join([label, *((negative if f < 0 else "{}").format(f"{abs(f):,}") for f in figures)])
    (row,) = read_rows([(0, line)], len(figures), has_notes=False)
    assert row.values == tuple(map(Decimal, figures))


@given(st.data())
def test_a_mangled_statement_never_crashes_or_invents(ten_k, data):
    lines = data.draw(st.sampled_from([ten_k(), CHINESE])).split("\n")
    for _ in range(data.draw(st.integers(1, 25))):
        i = data.draw(st.integers(0, len(lines) - 1))
        lines[i] = data.draw(
            st.sampled_from([lines[i][: len(lines[i]) // 2], lines[i - 1], "", "0 0", lines[i] + " 7"])
        )
    sections = {n: Section(n + 1, "", page) for n, page in enumerate("\n".join(lines).split("\n====\n"))}
    evidence = read_statements(Document(file="k", path="k", form="10-K"), "X", sections)
    assert all(fact.quote.split("\n")[-1] in evidence.data[fact.data] for fact in evidence.facts)
