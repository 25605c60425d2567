from contextlib import suppress
from pathlib import Path

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from reportlab.pdfgen.canvas import Canvas

from tieout import DataError
from tieout.knowledge import readers
from tieout.knowledge.documents import Section, split


def read(path):
    return readers.read(path, readers.load(path))


def test_each_failure_has_its_cause(base, write, tmp_path, monkeypatch):
    write(tmp_path / "encrypted.pdf", "Secret", encrypt="password")
    write(tmp_path / "scanned.pdf", "\n====\n2")
    for name, data in {
        "damaged.pdf": b"%PDF-1.7",
        "damaged.docx": b"PK",
        "empty.txt": b"",
        "no text.html": b"<p> </p>",
    }.items():
        (tmp_path / name).write_bytes(data)
    (tmp_path / "limit.txt").write_bytes(b"x" * 50_001)
    monkeypatch.setattr(readers, "MAX_BYTES", 50_000)
    added = base.add(tmp_path)
    assert len(added) == 7 and base.documents() == []
    assert all(item.outcome == "failed" and Path(item.file).stem in item.cause for item in added)
    assert "save it as one of" in base.add(write(tmp_path / "sheet.xls", "a"))[0].cause


def test_rows_that_pdfium_runs_together_are_parted(tmp_path):
    pdf = Canvas(str(tmp_path / "a.pdf"))
    for y, row in enumerate(["Net sales 12 10", "Cost of sales 7 6", "Gross profit 5 4"]):
        pdf.setFont("Helvetica", 12)
        pdf.drawString(50, 700 - 3 * y, row)
    pdf.save()
    assert read(tmp_path / "a.pdf")[0].text == "Net sales 12 10\nCost of sales 7 6\nGross profit 5 4"


def test_html_drops_what_a_reader_does_not_see():
    html = """<?xml version="1.0" encoding="ascii"?><title>T</title><script>x()</script>
    <div style="display: none">h</div>
    <h2>Re<b>sults</b></h2><p>Sales&nbsp;rose\nagain.<!-- c --> Twice.</p>
    <table><tr><td><p>Sales</p></td><td>$</td><td>1,20<span>0</span><sup>1</sup></td></tr></table>"""
    assert readers.read(Path("a.htm"), html.encode()) == [
        Section(1, "Results", "Sales rose again. Twice.\nSales $ 1,200")
    ]


def test_markdown_is_cut_at_headings_only():
    text = "One\n===\nfirst\n```\n# code\n```\n## Two\nsecond"
    assert [section.title for section in readers.read(Path("a.md"), text.encode())] == ["One", "Two"]


def test_word_headings_and_pages(tmp_path):
    document = docx.Document()
    document.add_heading("Outlook")
    document.add_paragraph("Steady.")
    document.add_page_break()
    document.add_paragraph("Then better.")
    document.save(tmp_path / "a.docx")
    assert read(tmp_path / "a.docx") == [Section(1, "Outlook", "Steady."), Section(2, "Outlook", "Then better.")]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_encodings(encoding):
    text = "投资委员会每月召开一次会议。\r\n单一股票的持仓上限为组合净值的百分之五。"
    assert readers.read(Path("a.txt"), text.encode(encoding))[0].text == text.replace("\r", "")


@pytest.mark.parametrize("suffix", [".pdf", ".docx", ".html", ".md"])
def test_a_damaged_file_is_read_or_refused(suffix, write, tmp_path):
    sound = write(tmp_path / f"a{suffix}", "Sales | 1 | 2\n====\nMore").read_bytes()

    @given(st.integers(0, len(sound)), st.binary(max_size=8), st.integers(0, 8))
    def check(at, junk, lost):
        with suppress(DataError):
            assert any(
                section.text for section in readers.read(Path(f"a{suffix}"), sound[:at] + junk + sound[at + lost :])
            )

    check()


@given(st.text("ab 。.\n", max_size=400), st.integers(10, 60))
def test_splitting_loses_nothing(text, limit):
    parts = split(text, limit)
    assert all(0 < len(part) <= limit for part in parts)
    assert "".join("".join(parts).split()) == "".join(text.split())
