"""Filings of made-up companies, in each format that the knowledge base reads."""

from html import escape
from pathlib import Path
from uuid import uuid4

import docx
import pytest
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfgen.canvas import Canvas

from tieout.knowledge import KnowledgeBase
from tieout.language import HAN
from tieout.settings import DEFAULT_DESK

# Cells are parted by " | ", and pages by a line of "====".
TEN_K = """UNITED STATES
SECURITIES AND EXCHANGE COMMISSION
FORM 10-K
For the fiscal year ended June 30, {year}
{company}
(Exact name of registrant as specified in its charter)
Securities registered pursuant to Section 12(b) of the Act:
Title of each class | Trading Symbol | Name of each exchange
Common Stock | {ticker} | New York Stock Exchange
====
Item 1. Business
{company} ("{short}") makes kettles in Ohio. We had 4,200 employees at the end of the year.
Our sponsorship of the World Cup won us new customers, as it has since 2010.
====
Item 7. Management's Discussion and Analysis
Gross margin rose, primarily due to cheaper copper. We expect capital expenditures to rise.
====
CONSOLIDATED STATEMENTS OF OPERATIONS
(In millions, except per share data)
Year Ended June 30, | {year} | {prior}
Net sales | $ 1,200 | $ 1,000
Cost of sales | (700) | (650)
Gross profit | 500 | 350
Marketing | (300) | (370)
Operating income (loss) | 200 | (20)
Income (loss) before income taxes | 200 | (20)
Income tax (expense) benefit | (40) | 5
Net income (loss) | 160 | (15)
Less: net income attributable to noncontrolling interests | 10 | —
Net income (loss) attributable to {short} | $ 150 | $ (15)
Earnings per share:
Basic | $ 3.06 | $ (0.30)
Diluted | $ 3.00 | $ (0.30)
Weighted average shares (in thousands):
Diluted | 50,000 | 50,000
See accompanying notes.
====
CONSOLIDATED BALANCE SHEETS
(In millions)
June 30, | {year} | {prior}
Current assets:
Cash and cash equivalents | $ 100 | $ 80
Accounts receivable, net of allowances of $5 and $4 | 150 | 140
Inventories | 250 | 200
Total current assets | 500 | 420
Property and equipment | 900 | 800
Less: accumulated depreciation | 400 | 320
Property and equipment, net | 500 | 480
Total assets | $ 1,000 | $ 900
Current liabilities:
Accounts payable | 120 | 110
Short-term debt | — | 40
Total current liabilities | 120 | 150
Long-term debt | 280 | 300
Total liabilities | 400 | 450
Total {short} stockholders' equity | 580 | 440
Noncontrolling interests | 20 | 10
Total equity | 600 | 450
Total liabilities and equity | $ 1,000 | $ 900
See accompanying notes.
====
CONSOLIDATED STATEMENTS OF CASH FLOWS
(In millions)
Year Ended June 30, | {year} | {prior}
Net income (loss) | 160 | (15)
Depreciation and amortization | 80 | 75
Changes in operating assets and liabilities:
Inventories | (50) | 10
Net cash provided by operating activities | 190 | 70
Investing activities:
Purchases of property and equipment | (100) | (60)
Financing activities:
Dividends paid | (10) | (9)
Net cash used in financing activities | (70) | (9)
See accompanying notes.
====
The registrant has duly caused this report to be signed on its behalf.
Date: August 15, {year}"""


def _ten_k(year=2023, company="Harlow Kettle Corporation", short="Harlow", ticker="HEAT"):
    return TEN_K.format(year=year, prior=year - 1, company=company, short=short, ticker=ticker)


def _write(path: Path, text: str, **options) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    pages = [[line.split(" | ") for line in page.split("\n")] for page in text.split("\n====\n")]
    if path.suffix == ".pdf":
        pdfmetrics.registerFont(UnicodeCIDFont("STSong-Light"))
        pdf = Canvas(str(path), **options)
        for page in pages:
            pdf.setFont("STSong-Light" if HAN.search(text) else "Helvetica", 8)
            for y, row in enumerate(page):
                for x, cell in enumerate(row):
                    pdf.drawString(220 + 70 * x if x else 30, 800 - 14 * y, cell)
            pdf.showPage()
        pdf.save()
    elif path.suffix == ".docx":
        document = docx.Document()
        for number, page in enumerate(pages):
            if number:
                document.add_page_break()
            for row in page:
                if len(row) == 1:
                    document.add_paragraph(row[0])
                else:
                    for cell, content in zip(document.add_table(1, len(row)).rows[0].cells, row, strict=True):
                        cell.text = content
        document.save(path)
    elif path.suffix == ".html":
        # As EDGAR has it: a closing bracket in a cell of its own.
        def cells(row):
            return "".join(f"<td><div>{escape(cell)}</div></td>" for cell in row).replace(")</div>", "</div></td><td>)")

        tables = (
            "".join(f"<tr>{cells(row)}</tr>" if row[1:] else f"<tr><td>{escape(row[0])}</td></tr>" for row in page)
            for page in pages
        )
        path.write_text('<hr style="page-break-after: always">'.join(f"<table>{t}</table>" for t in tables), "utf-8")
    else:
        path.write_text(text.replace("\n====\n", "\f" if path.suffix == ".txt" else "\n\n"), "utf-8")
    return path


@pytest.fixture(scope="session")
def ten_k():
    return _ten_k


@pytest.fixture(scope="session")
def write():
    return _write


@pytest.fixture
def base():
    return KnowledgeBase(uuid4().hex)


@pytest.fixture(scope="session")
def library(tmp_path_factory):
    """The starter documents, three long filings under names that say nothing, and two notes. Not to be changed."""
    folder = tmp_path_factory.mktemp("library")
    padding = "".join(f"\n====\nExhibit {n}. The lease of warehouse {n} is renewed each spring." for n in range(8))
    _write(folder / "001.pdf", _ten_k(2022) + padding)
    _write(folder / "002.pdf", _ten_k(2023) + padding)
    _write(folder / "003.pdf", _ten_k(2023, "General Lanterns, Inc.", "General Lanterns", "GLOW") + padding)
    _write(
        folder / "visit.md", "# Plant visit\n\nDate: 2023-10-02\n\nHarlow will close its Dayton foundry next spring."
    )
    _write(folder / "policy.txt", "投资委员会每月召开一次会议。单一股票的持仓上限为组合净值的百分之五。")
    return KnowledgeBase("library", [DEFAULT_DESK / "knowledge", folder])
