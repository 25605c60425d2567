import docx
import pytest
from reportlab.pdfgen.canvas import Canvas

from tieout.audits import Auditor

TIED = """
Total revenues were $1.66bn in 2023.
Hardware revenue rose 14% to $1,250 million in 2023, from $1,100 million in 2022.
Services revenue decreased $44.4 million, or 9.8%, in 2023 as compared to 2022.
Cost of hardware revenue was $800 million and $760.5 million in 2023 and 2022, respectively.
R&D expenses were $210.3 million, compared with $190.0 million for 2022.
R&D more than doubled between 2021 and 2023.
We recorded a net loss of $41.3 million, or $(0.54) per diluted share, in 2023.
Gross margin widened by 110 basis points in 2023.
Services revenue was a quarter of total revenues in 2023.
Hardware accounted for 75% of total revenues in 2023.
Total revenues were about $1,700 million in 2023.
Total revenues grew 6-7% in 2023.
What was the average research and development from 2021 to 2023? It is 165.23 million.
What is the total services revenue in 2022 and 2023? It is 865.6 million.
What is the percentage change in services revenue from 2022 to 2023? It is -9.76 percent.
What is the difference between hardware revenue and services revenue in 2022? It is 645 million.
We amended our $300 million term loan.
The order backlog was $88.5 million in 2023.
"""
CONTRADICTED = """
Total revenues were $1,662 million in 2023.
Total revenues were $1,661 billion in 2023.
Total revenues were $1,555 million in 2023.
Total revenues were -$1,661 million in 2023.
Hardware revenue was $410.6 million in 2023.
Hardware revenue was $800 million in 2023.
Services revenue increased $44.4 million in 2023.
Net income was $41.3 million in 2023.
Total revenues doubled in 2023.
The order backlog was $98.5 million in 2023.
"""
UNTRACED = """
Software revenue was $1,661 million in 2023.
Adjusted research and development was $210.3 million in 2023.
Marketing spend was $210.3 million in 2023.
Total revenues were $1,661 million in 2019.
Total revenues were €1,661 million in 2023.
We expect total revenues of $1,900 million in 2023.
Bookings were $2.0 billion in 2024.
Total revenues were $1,661,020,000 in 2023.
Total revenues grew 0-100% in 2023.
What was the average research and development from 2021 to 2023? It is 210.3 million.
"""


def verdicts(auditor, text):
    return [figure.verdict for figure in auditor.check(text).figures]


@pytest.mark.parametrize(
    ("verdict", "text"),
    [
        (verdict, text)
        for verdict, texts in {"tied": TIED, "contradicted": CONTRADICTED, "untraced": UNTRACED}.items()
        for text in texts.strip().splitlines()
    ],
)
def test_a_figure_ties_only_to_the_row_that_its_words_name(auditor, verdict, text):
    assert set(verdicts(auditor, text)) == {verdict}


def test_arithmetic_comes_with_its_formula_and_inputs(auditor):
    found = auditor.check("Hardware revenue grew 13.7% in 2023.")
    [figure] = found.figures
    assert (figure.fact.kind, figure.fact.value) == ("derived", pytest.approx(1250.4 / 1100 - 1))
    assert "= $1,250 million ÷ $1,100 million − 1 (results.md, table 1)" in figure.evidence
    assert {fact.id: fact.value for fact in found.inputs} == dict(
        zip(figure.fact.inputs, [1250.4e6, 1100e6], strict=True)
    )


def test_only_the_end_of_a_calculation_is_its_result(auditor):
    text = (
        "Hardware revenue was $1,250.4 million in 2023.\n\nHardware revenue growth = $1,250.4 million / 7 - 1 = 13.7%"
    )
    assert verdicts(auditor, text) == ["tied", "tied", "untraced", "untraced", "tied"]


def html(path):
    path.write_text(
        "<p>(in thousands)</p><table><tr><td rowspan=2></td><th colspan=6>Year ended June 30,</th></tr>"
        "<tr><th colspan=3>2023</th><th colspan=3>2022</th></tr>"
        "<tr><td>Licence fees<sup>1</sup></td><td>$</td><td>4,200</td><td></td><td>$</td><td>3,500</td><td></td></tr>"
        "<tr><td>Other income</td><td></td><td>(75</td><td>)</td><td></td><td>20</td><td></td></tr></table>"
    )


ROWS = [["(in thousands)", "2023", "2022"], ["Licence fees", "$4,200", "$3,500"], ["Other income", "(75)", "20"]]


def word(path):
    document = docx.Document()
    for row, texts in zip(document.add_table(3, 3).rows, ROWS, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    document.save(path)


def pdf(path):
    canvas = Canvas(str(path))
    for n, row in enumerate(ROWS):
        canvas.drawString(50, 750 - 20 * n, "     ".join(row))
    canvas.save()


def text(path):
    path.write_text("\n".join("\t".join(row) for row in ROWS), "utf-16")


@pytest.mark.parametrize(("name", "write"), [("a.html", html), ("a.docx", word), ("a.pdf", pdf), ("a.txt", text)])
def test_tables_in_each_format(tmp_path, desk, name, write):
    write(tmp_path / name)
    claims = "Licence fees rose 20% to $4.2 million in 2023. Other income was $(75) thousand in 2023."
    found = verdicts(Auditor(tmp_path / name, desk=desk), f"{claims} Licence fees were $4.2 million in 2022.")
    assert found == ["tied", "tied", "tied", "contradicted"]


def test_a_chinese_table(tmp_path, desk):
    path = tmp_path / "年报.md"
    path.write_text("单位：万元\n\n|项目|2023年|2022年|\n|-|-|-|\n|研发费用|12,000|9,230|\n|销售费用|500|400|", "utf-8")
    text = "2023年研发费用为１.２亿元，同比增长三成。2023年销售费用为1.2亿元。"
    assert verdicts(Auditor(path, desk=desk), text) == ["tied", "tied", "contradicted"]


def test_a_companys_document_does_not_vouch_for_another_company(tmp_path, desk):
    path = tmp_path / "note.md"
    path.write_text("# Microsoft\n\n|$m|2023|\n|-|-|\n|Licence fees|4,200|", "utf-8")
    text = "Microsoft's licence fees were $4.2bn in 2023. Apple's licence fees were $4.2bn in 2023."
    assert verdicts(Auditor(path, desk=desk), text) == ["tied", "untraced"]


LISTS = """\
These bonds were outstanding as of June 30, 2024:

| Issued | Face value ($m) | Coupon | Due | Issue price |
|---|---|---|---|---|
| May 2019 | 450.0 | 3.125% | May 2029 | 99.10% |
| March 2022 | 725.0 | 5.40% | March 2032 | 98.75% |

Results by business

| $m | 2023 | 2024 |
|---|---|---|
| Wholesale revenue | 41.5 | 47.2 |
| Wholesale wages | 12.4 | 13.9 |
"""


@pytest.mark.parametrize(
    ("sentence", "tied"),
    [
        ("The 3.125% and 5.40% bonds are outstanding.", 2),
        ("The outstanding bonds due 2032 have a principal of $725 million and a coupon of 5.40%.", 2),
        ("Revenue in this segment rose from $41.5 million in 2023 to $47.2 million in 2024.", 2),
        ("The outstanding bonds due 2029 have a principal of $725 million and a coupon of 5.40%.", 0),
        ("The outstanding bonds have a principal of $725 million and a coupon of 3.125%.", 1),
        ("The outstanding bonds have a principal of $725 million and a coupon of 98.75%.", 1),
        ("The 3.125% and 5.40% mortgages were repaid.", 0),
        ("Revenue in this segment rose from $12.4 million in 2023 to $13.9 million in 2024.", 0),
        ("Revenue in this segment fell from $47.2 million in 2023 to $41.5 million in 2024.", 0),
        ("Retail revenue rose from $41.5 million in 2023 to $47.2 million in 2024.", 0),
    ],
)
def test_figures_that_lie_together_in_a_table(tmp_path, desk, sentence, tied):
    (tmp_path / "lists.md").write_text(LISTS, "utf-8")
    assert verdicts(Auditor(tmp_path / "lists.md", desk=desk), sentence).count("tied") == tied


def test_a_period_reaches_back_over_a_restated_figure(auditor):
    text = "The net loss was $41.3 million in 2023, "
    text += "compared with net income of $22.4 million, or {} per diluted share for 2022."
    assert verdicts(auditor, text.format("$0.29")) == ["tied"] * 3
    assert verdicts(auditor, text.format("-$0.54"))[2] != "tied"


def test_a_verb_carries_on_to_the_next_measure(auditor):
    assert verdicts(auditor, "In 2023 total revenue grew 6.8% and R&D 10.7%.") == ["tied", "tied"]


def test_a_round_cell_still_contradicts_the_other_sign_and_a_caption_gives_the_currency(tmp_path, desk):
    (tmp_path / "a.md").write_text("(in millions of US dollars)\n\n| |2023|\n|-|-|\n|Net income (loss)|(40)|", "utf-8")
    text = "Net income was $40 million in 2023. The net loss was €40 million in 2023."
    assert verdicts(Auditor(tmp_path / "a.md", desk=desk), text) == ["contradicted", "untraced"]
