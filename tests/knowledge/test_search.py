import re
import runpy
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tieout import Context, Evidence, UsageError
from tieout.language import speaking
from tieout.settings import DEFAULT_DESK


@pytest.mark.parametrize("file", ["glossary.md", "glossary.zh.md", "rules.md", "rules.zh.md"])
def test_every_starter_entry_is_found_first_by_its_name(library, file):
    for title in re.findall(r"(?m)^## (.+)", (DEFAULT_DESK / "knowledge" / file).read_text("utf-8")):
        name = re.split(r" \(|（", title)[0]
        hit = library.search(f"什么是{name}？" if ".zh" in file else f"What is the {name.lower()}?")[0]
        assert (hit.file, hit.title) == (file, title)


@pytest.mark.parametrize(
    ("question", "start"),
    [
        ("What is a maximum drawdown?", "A maximum drawdown is"),
        ("What does MDD mean?", "A maximum drawdown is"),
        ("How far can an investment fall from its peak?", "A maximum drawdown is"),
        ("What is a maximum drawdown, and how did Apple do in 2012?", "A maximum drawdown is"),
        ("什么是最大回撤？", "最大回撤是"),
        ("什么是ROE", "净资产收益率是"),
        ("单一股票的持仓上限是多少？", "投资委员会"),
    ],
)
def test_an_answer_comes_first_in_the_language_of_the_question(library, question, start):
    assert library.search(question)[0].text.startswith(start)


@pytest.mark.parametrize(
    "question",
    [
        "Who won the 2010 World Cup?",
        "What is a zebra?",
        "What is the Omega ratio?",
        "What is the information ratio?",
        "What is return on tangible equity?",
        "什么是欧米茄比率？",
        "特斯拉的市盈率是多少？",
        "What was Tesla's revenue in 2023?",
        "What was Harlow's revenue in FY2009?",
        "What is Harlow's zebra policy?",
        "",
        "?!",
    ],
)
def test_what_the_documents_do_not_hold_gets_no_hits(library, question):
    assert library.search(question) == []


@pytest.mark.parametrize(
    ("question", "file", "page"),
    [
        ("What was Harlow's capex in FY2022? Use the cash flow statement.", "001.pdf", 6),
        ("HEAT quick ratio 2023", "002.pdf", 5),
        ("harlow kettle COGS", "002.pdf", 4),
        ("What drove General Lanterns' gross margin in fiscal 2023?", "003.pdf", 3),
        ("What is the headcount of GLOW?", "003.pdf", 2),
        ("Which foundry will Harlow close?", "visit.md", 1),
    ],
)
def test_the_filing_and_then_the_page(library, question, file, page):
    hit = library.search(question)[0]
    assert (hit.file, hit.page) == (file, page)


def test_a_hit_says_whose_it_is(library):
    hit = library.search("Harlow's total assets in FY2023", 1)[0]
    assert (hit.title, hit.entity) == ("Harlow Kettle Corporation 10-K FY2023", "HEAT")
    assert hit.published == date(2023, 8, 15)
    assert "Total assets $ 1,000 $ 900" in hit.text


def test_each_company_of_a_comparison_gets_a_hit(library):
    assert {hit.entity for hit in library.search("Compare revenue at Harlow and GLOW in 2023", 2)} == {"HEAT", "GLOW"}


def test_a_definition_and_a_figure_in_one_question(library):
    hits = library.search("What is a gross margin, and what was Harlow's in 2023?")
    assert [hit.file for hit in hits[:2]] == ["glossary.md", "002.pdf"]


def test_a_like_name_is_another_company(library):
    assert library.search("What was General Motors' revenue in 2023?") == []
    assert {hit.entity for hit in library.search("What were Harlow's General expenses and revenue?")} <= {"HEAT", ""}


def test_nothing_published_after_the_as_of_date(library):
    assert {hit.file for hit in library.search("Harlow revenue", as_of=date(2023, 8, 14))} == {"001.pdf"}
    assert library.search("Harlow revenue", as_of=date(2022, 1, 1)) == []
    assert library.search("What is beta?", as_of=date(2000, 1, 1))[0].title == "Beta"


def test_rows_from_a_long_table_keep_its_heading(base, ten_k, write, tmp_path):
    rows = "".join(f"Prepaid item of the kind numbered {'x' * n} | 0 | 0\n" for n in range(1, 30))
    base.add(write(tmp_path / "long.txt", ten_k().replace("Total current assets", rows + "Total current assets")))
    text = base.search("Harlow's long-term debt")[0].text
    assert "(In millions)" in text and "Long-term debt" in text and len(text) <= 1200


@given(
    st.text(max_size=60) | st.lists(st.sampled_from([*'"*(:^-', "NEAR", "OR", "Harlow", "回撤", "9999"])).map(" ".join)
)
def test_a_query_is_only_text(library, query):
    assert len(library.search(query, 3)) <= 3


def test_limits(library):
    with pytest.raises(UsageError, match="at most 2,000"):
        library.search("x" * 2001)
    with pytest.raises(UsageError, match="between 1 and 100"):
        library.search("beta", 0)


def test_threads_get_the_same_hits(library):
    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(library.search, ["Harlow inventory 2022"] * 16))
    assert results[0] and all(result == results[0] for result in results)


def test_the_tool_returns_passages_or_a_gap(library):
    tool = runpy.run_path(str(DEFAULT_DESK / "tools" / "knowledge.py"))["search_knowledge"]
    ctx = Context(as_of=date(2024, 1, 1), market=None, knowledge=library, evidence=Evidence())
    assert tool(ctx, "What is beta?").passages[0].title == "Beta"
    with speaking("zh"):
        assert tool(ctx, "什么是斑马？").gaps == ["知识库的文档中没有与该问题相关的内容。"]
