from datetime import date
from pathlib import Path

import pytest

from tieout.knowledge.documents import Section
from tieout.knowledge.identity import identify

COVER = "SECURITIES AND EXCHANGE COMMISSION\nFORM {}\n{}\n{}\n(Exact name of registrant as specified in its charter)\n"


def identified(text, name="1999.pdf"):
    return identify(name, Path(name), [Section(n, "", page) for n, page in enumerate(text.split("\n====\n"), 1)])


@pytest.mark.parametrize(
    ("text", "description", "ticker", "published"),
    [
        (
            COVER.format("10-Q", "For the quarterly period ended December 31, 2022", "ACME INC.")
            + "For the six months ended December 31, 2022. Our stock trades under the symbol “ACM.”",
            "ACME INC. 10-Q Q2 FY2023",
            "ACM",
            None,
        ),
        (COVER.format("10-K", "For the fiscal year ended January 1, 2023", "Acme Co"), "Acme Co 10-K FY2022", "", None),
        (
            COVER.format("10-K", "For the fiscal year ended January 28, 2023", "Acme Co") + "In fiscal 2022. " * 12,
            "Acme Co 10-K FY2022",
            "",
            None,
        ),
        (
            COVER.format("10-K", "For the fiscal year ended January 28, 2023", "Acme Co") + "In fiscal 2023. " * 12,
            "Acme Co 10-K FY2023",
            "",
            None,
        ),
        (
            COVER.format("10-K", "For the fiscal year ended May 31, 2020", "Commission File Number 001-02")
            + "\n====\nTHE ACME COMPANY AND SUBSIDIARIES",
            "THE ACME COMPANY 10-K FY2020",
            "",
            None,
        ),
        (COVER.format("8-K", "Date of report: May 3, 2022", "Acme plc"), "Acme plc 8-K FY2022", "", date(2022, 5, 3)),
        (
            "Acme Reports Fourth Quarter Fiscal 2022 Results\n"
            "DAYTON, Ohio, March 9, 2023 – Acme Foods, Inc. (NASDAQ: ACM) today",
            "Acme Foods, Inc. earnings release Q4 FY2022",
            "ACM",
            date(2023, 3, 9),
        ),
        (
            "Brokers LLC\nEquity Research\nAcme Foods (ACM)\n12 March 2024\nWe raise our price target.",
            "Acme Foods research note FY2024",
            "ACM",
            date(2024, 3, 12),
        ),
        (
            "公司代码：600999 公司简称：青山茶业\n云南青山茶业股份有限公司\n2023 年半年度报告",
            "云南青山茶业股份有限公司 interim report Q2 FY2023",
            "600999.SS",
            None,
        ),
        ("Acme Foods plc\nAnnual Report 2021", "Acme Foods plc annual report FY2021", "", None),
        ("Annual report checklist\nRead the Form 10-K of 2019 first.", "1999.pdf", "", None),
    ],
)
def test_a_document_says_what_it_is(text, description, ticker, published):
    document = identified(text)
    assert (document.description, document.ticker, document.published) == (description, ticker, published)


def test_the_file_name_is_only_a_last_hint():
    assert identified("Acme Foods plc\nAnnual Report", "acme_2018.pdf").year == 2018


@pytest.mark.parametrize(
    ("company", "text", "names"),
    [
        ("HARLOW KETTLE CORP", "Harlow Kettle (“Harlow”)", ("Harlow Kettle", "Harlow")),
        ("Northern Copper Mines, Inc.", "NCM’s mines", ("Northern Copper Mines", "NCM")),
        ("Federal Biscuit Company", "FedBis bakes", ("Federal Biscuit", "FedBis")),
        ("General Lanterns, Inc.", "The Attorney General’s view. " + "In general. " * 3, ("General Lanterns",)),
    ],
)
def test_short_forms_are_the_ones_that_it_uses(company, text, names):
    assert identified(COVER.format("10-K", "", company) + text).names == names
