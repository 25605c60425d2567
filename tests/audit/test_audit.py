import json
import subprocess
import sys

import docx
import pytest
from reportlab.pdfgen.canvas import Canvas

import tieout
from tieout.cli import main
from tieout.settings import SAMPLE_PRICES

MEMO = """\
# Apple and Microsoft

Apple returned 32.6% in 2012, while
Microsoft returned 8.5%. Apple has 400 stores.

| 2011 | Volatility |
|---|---|
| Microsoft | 23.4% |

Microsoft beat Apple in 2012. You should buy Apple now.
"""


def run(capsys, *argv):
    code = main(["audit", *map(str, argv)])
    return code, *capsys.readouterr()


@pytest.fixture
def memo(tmp_path):
    (tmp_path / "memo.md").write_text(MEMO, "utf-8")
    return tmp_path / "memo.md"


def test_each_figure_has_its_line_verdict_and_fact(capsys, memo):
    code, out, _ = run(capsys, memo, "--evidence", SAMPLE_PRICES, "--json")
    found = json.loads(out)
    assert code == 3
    assert [
        (f["text"], f["line"], f["verdict"], f["fact"] and round(f["fact"]["value"], 3)) for f in found["figures"]
    ] == [
        ("32.6%", 3, "tied", 0.326),
        ("8.5%", 4, "contradicted", 0.058),
        ("400", 4, "untraced", None),
        ("23.4%", 8, "tied", 0.234),
    ]
    assert [(claim["line"], claim["quote"]) for claim in found["claims"]] == [(10, "Microsoft beat Apple in 2012.")]
    assert [(each["rule"], each["line"], each["quote"]) for each in found["compliance"]] == [
        ("no_advice", 10, "You should buy Apple now.")
    ]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Apple returned 32.6% in 2012 and has 400 stores.", 0),
        ("Apple fell 32.6% in 2012.", 3),
        ("Apple fell in 2012.", 3),
        ("Apple offers a guaranteed return.", 3),
    ],
)
def test_exit_codes(capsys, memo, text, code):
    memo.write_text(text)
    assert run(capsys, memo, "--evidence", SAMPLE_PRICES / "AAPL.csv")[0] == code


def test_it_prints_the_right_value_and_its_source(capsys, memo):
    out = run(capsys, memo, "--evidence", SAMPLE_PRICES)[1]
    assert "4\t8.5%\tcontradicted\t5.8%: Microsoft, total return, 2012 (MSFT.csv)" in out


def test_a_tools_json_is_evidence(capsys, tmp_path):
    paths = []
    for symbol in ("AAPL", "MSFT"):  # each numbers its facts from F1
        arguments = [f"symbol={symbol}", "start=2012-01-01", "end=2012-12-31", "--data", str(SAMPLE_PRICES)]
        main(["tool", "price_history", *arguments, "--offline", "--json"])
        paths.append(tmp_path / f"{symbol}.json")
        paths[-1].write_text(capsys.readouterr().out, "utf-8")
    found = tieout.audit("Apple beat Microsoft by 26.8 percentage points, returning 32.6%. Microsoft rose 6.8%.", paths)
    assert [figure.verdict for figure in found.figures] == ["tied", "tied", "contradicted"]


def test_a_run_is_evidence_by_id_or_folder_and_its_own_report_passes(kickoff, tmp_path):
    finished, _ = kickoff(None, "Compare Apple and Microsoft in 2012: return, volatility and drawdown")
    finished.save(tmp_path)
    for evidence in (finished, finished.id, tmp_path):
        found = tieout.audit("Apple's volatility was 29.5% and Microsoft's 29.5%.", evidence=[evidence])
        assert [figure.verdict for figure in found.figures] == ["tied", "contradicted"]
    own = tieout.audit(tmp_path / "report.md", finished)
    assert own.passed
    assert own.counts["tied"] >= 12


def test_word_and_pdf_files(tmp_path):
    lines = ["Summary", "Apple returned 32.6% in 2012.", "Microsoft returned 9.9% in 2012."]
    document, canvas = docx.Document(), Canvas(str(tmp_path / "a.pdf"))
    for n, line in enumerate(lines):
        document.add_paragraph(line)
        canvas.drawString(50, 750 - 20 * n, line)
    document.save(tmp_path / "a.docx")
    canvas.save()
    for name in ("a.docx", "a.pdf"):
        figures = tieout.audit(tmp_path / name, SAMPLE_PRICES).figures
        assert [(figure.line, figure.verdict) for figure in figures] == [(2, "tied"), (3, "contradicted")]


def test_the_page_marks_each_figure_and_text_stays_text(capsys, memo, tmp_path):
    memo.write_text(MEMO + '\n<script>alert(1)</script> <img src=x onerror="x"> ![a](http://localhost/a.png)')
    run(capsys, memo, "--evidence", SAMPLE_PRICES, "--html", tmp_path / "out.html")
    page = (tmp_path / "out.html").read_text("utf-8")
    assert ">8.5%</a> <ins>5.8%</ins>" in page
    assert not any(markup in page for markup in ("<script", "<img", "http://"))


@pytest.mark.parametrize(
    ("name", "content", "code", "message"),
    [
        ("nothing", None, 2, "is not a file, a folder or a finished run"),
        ("a.json", "{", 1, "it is not JSON"),
        ("a.json", '{"facts": [{"entity": "A"}]}', 1, "facts.0.metric"),
        ("a.pdf", "junk", 1, "damaged"),
        ("a.md", "", 1, "empty"),
        ("a.csv", "name,town\nAnn,Leeds\n", 1, "a.csv"),
    ],
)
def test_bad_evidence_gets_a_clear_error(capsys, memo, tmp_path, name, content, code, message):
    if content is not None:
        (tmp_path / name).write_text(content)
    result, _, error = run(capsys, memo, "--evidence", tmp_path / name)
    assert (result, message in error) == (code, True), error


def test_a_missing_file_is_not_taken_for_the_text():
    with pytest.raises(tieout.UsageError, match="is not a file"):
        tieout.audit("no-such-memo.md")


def test_it_imports_neither_crewai_nor_litellm(results):
    code = f"import sys, tieout; tieout.audit('It rose 5%.', [{str(results)!r}]).html; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "tieout.audits" in loaded
    assert not {"crewai", "litellm"} & set(loaded)
