import re

import pytest


def test_a_request_in_chinese_gets_a_report_in_chinese_even_from_a_model_without_it(kickoff):
    settings = {"abilities": ["write"], "languages": ["en"]}
    run, _ = kickoff({}, "比较苹果和微软2012年的回报、波动率和最大回撤", settings=settings)
    assert (run.status, run.usage.calls) == ("passed", 0)
    assert "2012年，苹果跑赢微软，总回报分别为32.6% [F4]和5.8% [F10]。" in run.report
    assert "不构成投资建议" in run.report
    assert '<html lang="zh">' in run.html


def test_a_request_for_advice_gets_the_facts_and_a_refusal(kickoff):
    run, _ = kickoff(None, "Should I buy Apple, given 2012?")
    assert run.status == "passed"
    assert "32.6%" in run.report
    assert "does not advise whether to buy, sell or hold" in run.report


@pytest.mark.parametrize(("request_", "word"), [("What is a maximum drawdown?", "peak"), ("什么是最大回撤？", "跌幅")])
def test_a_term_is_answered_from_the_knowledge_base_with_a_citation(kickoff, request_, word):
    run, _ = kickoff(None, request_)
    assert run.status == "passed"
    assert re.search(rf"“.*{word}.*” \[P1\]", run.report)
    assert re.search(r"- \[P1\] glossary", run.report)


@pytest.mark.parametrize("request_", ["Who won the World Cup?", "Why did Apple's drawdown happen in 1990?"])
def test_a_question_that_nothing_answers_fails(kickoff, request_):
    assert kickoff(None, request_)[0].status == "failed"


@pytest.mark.parametrize(
    "request_",
    [
        "Compare Apple, Microsoft, IBM and Google in 2008: return, volatility, drawdown and price",
        "Apple and Facebook in 2012",
        "Microsoft in 2011 and 2012",
        "IBM vs Google from 2010-03-15 to 2011-06-01",
        "IBM vs Google",
        "Apple's price on 2012-12-31",
        "比较苹果、微软和谷歌2008年第四季度的回报、波动率、最大回撤和股价",
        "苹果和脸书2012年的表现",
    ],
)
def test_codes_own_sentences_pass_the_checks(kickoff, request_):
    run, _ = kickoff(None, request_)
    assert (run.status, run.document.objections) == ("passed", [])


def test_part_of_a_period_is_not_compared_with_the_whole(kickoff):
    answer = kickoff(None, "Apple and Facebook in 2012: return")[0].report.partition("## Answer")[2]
    assert "Facebook's total return from 2012-05-18 to 2012-12-31 was" in answer
    assert "beat" not in answer


def test_every_figure_in_the_html_opens_its_source_and_nothing_is_fetched(kickoff):
    html = kickoff(None, "Compare Apple and Microsoft in 2012")[0].html
    assert set(re.findall(r'popovertarget="(.*?)"', html)) == set(re.findall(r'<aside popover id="(.*?)"', html))
    source = html.partition('<aside popover id="F4">')[2].partition("</aside>")[0]
    assert all(part in source for part in ("AAPL.csv", "2011-12-30", "532.17", "Formula"))
    assert html.count("<polyline") == 4
    assert not re.search(r"src=|href=|url\(|<script", html)


def test_text_stays_text(kickoff):
    memo = "Apple returned [F4] <script>alert(x)</script> and so on."
    run, _ = kickoff({"Reporter": memo}, "Apple's return in 2012 <img src=x> \x1b[m")
    assert "&lt;script&gt;" in run.html
    assert not re.search("<script|<img", run.html)
    assert not re.search(r"(?<!\\)<(script|img)|\x1b", run.report)
