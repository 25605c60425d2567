"""What code does at each step of the default crew, before any model: `prepare` and `when` in tasks.yaml."""

import re
from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

from tieout import Card, Evidence, Period, Prose, Review, RunError, Step, Subject
from tieout.evidence.coverage import best_facts, may_not_answer, require_answerable, unfollowed
from tieout.knowledge.base import MAX_QUERY
from tieout.language import listed, say
from tieout.market.market import MAX_ARTICLES
from tieout.market.statements import absent_inputs, standard_ratios
from tieout.quant.wording import asks_for_backtest
from tieout.report import findings, spreads
from tieout.request import read_request
from tieout.review import screen

USUAL_METRICS = ("return", "volatility", "max_drawdown")  # for a request that names none
# For a question about a company that figures do not answer: the words that call for each tool.
TEXT_TOOLS = {
    "news": r"news|headline|happen|why|新闻|消息|为什么|原因",
    "company_profile": r"business|profile|sector|what does|业务|简介",
}


def draft_card(step: Step) -> Card:
    if asks_for_backtest(step.card.request) and not any(
        "backtest" in (t.tools or ()) for t in step.crew.tasks.values()
    ):
        english = "This asks for the test of a trading rule, which this crew does not do. Add --crew backtest."
        raise RunError(say(english, "这是对交易规则的检验，本团队不做此类检验。请加上 --crew backtest。"))
    return _card(step, USUAL_METRICS)


def filing_card(step: Step) -> Card:
    return _card(step, (), searches=True)


def _card(step: Step, usual: Sequence[str], *, searches: bool = False) -> Card:
    card = step.card
    return read_request(
        card.request, card.as_of, step.metrics, step.known, step.search, usual, standard_ratios(), searches=searches
    )


def standard_fetch(step: Step) -> Evidence:
    """For each subject and period, the tool of each metric on the card; for other questions, a search."""
    return _fetch(step, TEXT_TOOLS)


def read_filings(step: Step) -> str:
    """Finding nothing is not yet a failure: a model may search in other words."""
    step.add(_fetch(step, {}))
    step.add(Evidence(facts=spreads(step.card, step.evidence, step.metrics)))
    return findings(step.card, step.evidence, step.metrics) or may_not_answer()


def _fetch(step: Step, text_tools: Mapping[str, str]) -> Evidence:
    card, metrics = step.card, step.metrics
    asked = [metric for question in card.questions if not question.calculation for metric in question.metrics]
    tools = dict.fromkeys(tool for name in asked if (tool := metrics[metrics.members(name)[0]].tool))
    calls = [
        (tool, arguments)
        for subject in card.subjects
        for tool in tools
        for period in card.periods or (None,)
        for arguments in _arguments(list(step.tools[tool].arguments.model_fields), subject.symbol, period)
    ]
    calls += [
        ("statement_formula", arguments | worked.model_dump(exclude={"spans"}))
        for question in card.questions
        if (worked := question.calculation) and worked.formula
        for subject in card.subjects
        for period in card.periods or (None,)
        for arguments in _formula_arguments(subject.symbol, period, worked.spans)
    ]
    for question in (question for question in card.questions if question.needs == "passages"):
        wanted = [tool for tool, words in text_tools.items() if re.search(words, question.text, re.IGNORECASE)]
        count = re.search(r"(?<!\d)(\d\d?) ?(?:[a-z]+ ){0,2}(?:news|headlines|stories|articles|条)", question.text)
        limit = {"news": {"limit": min(max(int(count[1]), 1), MAX_ARTICLES)}} if count else {}
        calls += [(tool, {"symbol": s.symbol} | limit.get(tool, {})) for tool in wanted for s in card.subjects]
        calls.append(("search_knowledge", {"query": question.text[:MAX_QUERY], "k": 3}))
    found = step.call_all([call for n, call in enumerate(calls) if call not in calls[:n]])
    gaps = unfollowed(card) + _unprinted(step, Evidence.merge(found))
    return Evidence.merge([*found, Evidence(gaps=gaps, notes=_model_formulas(step))])


def _model_formulas(step: Step) -> list[str]:
    """A note for each formula on the card that code did not read from the request."""
    card = step.card
    if not (worked := [q.calculation for q in card.questions if q.calculation and q.calculation.formula]):
        return []
    known, ratios = [*card.subjects, *step.known], standard_ratios()
    own = read_request(card.request, card.as_of, step.metrics, known, lambda n: [Subject(symbol=n)], (), ratios)
    return [
        say(
            f"The model wrote the formula for the {step.metrics.label(each.name)}. Check it against your definition.",
            f"{step.metrics.label(each.name)}的公式由模型写出，请对照您的定义核实。",
        )
        for each in worked
        if all(question.calculation != each for question in own.questions)
    ]


def _unprinted(step: Step, found: Evidence) -> list[str]:
    """Where a period's statements are at hand, the lines that they lack."""
    card, metrics, gaps = step.card, step.metrics, []
    asked = [name for q in card.questions for name in q.metrics if metrics[name].tool == "financials"]
    printed = tuple({fact.metric for fact in found.facts if fact.page})
    for subject, period in product(card.subjects, card.periods or (None,)):
        held = {name for name in {*printed, *asked} if best_facts(found.facts, subject.symbol, (name,), period)}
        for name in asked if held.intersection(printed) else ():
            if lines := listed([metrics.label(line) for line in absent_inputs(name, held)]):
                what, when = metrics.label(name), period.label if period else say("the period", "该期间")
                gaps.append(
                    say(
                        f"No {what} is stated for {subject.name}: "
                        f"its statements are on the desk, but code found no {lines} for {when} in them.",
                        f"不给出{subject.name}的{what}：代码未在其报表中找到{when}的{lines}。",
                    )
                )
    return gaps


def _formula_arguments(symbol: str, period: Period | None, spans: bool) -> list[dict[str, Any]]:
    if spans and period and period.start.year < period.end.year:
        return [{"company": symbol, "year": period.end.year, "since": period.start.year}]
    return [] if spans else _arguments(["company", "year", "quarter"], symbol, period)


def _arguments(names: list[str], symbol: str, period: Period | None) -> list[dict[str, Any]]:
    """A tool takes the subject first, and the period as `start` and `end` or as `year` and `quarter`."""
    subject: dict[str, Any] = {names[0]: symbol}
    if period and "start" in names:
        return [subject | {"start": period.start, "end": period.end}]
    if period and "year" in names:
        years = [period.year] if period.year else range(period.start.year, period.end.year + 1)
        quarter = {"quarter": period.quarter} if period.quarter and "quarter" in names else {}
        return [subject | {"year": year} | quarter for year in years]
    return [subject]


def derive_findings(step: Step) -> str:
    require_answerable(step.card, step.evidence, step.metrics)
    step.add(Evidence(facts=spreads(step.card, step.evidence, step.metrics)))
    return findings(step.card, step.evidence, step.metrics)


def screen_memo(step: Step) -> Review:
    return Review(findings=screen(step.latest(Prose) or Prose(), step.rules))


def has_findings(step: Step) -> bool:
    review = step.latest(Review)
    return bool(review and review.objections_to(step.latest(Prose) or Prose(), step.rules))


def drop_findings(step: Step) -> Prose:
    memo, review = step.latest(Prose) or Prose(), step.latest(Review) or Review(findings=[])
    return memo.without(review.objections_to(memo, step.rules))
