"""What code does at each step of the default crew, before any model: `prepare` and `when` in tasks.yaml."""

from typing import Any

from tieout import Card, Evidence, Period, Prose, Review, Step
from tieout.evidence.coverage import require_answerable
from tieout.report import findings, spreads
from tieout.request import read_request
from tieout.review import screen

USUAL_METRICS = ("return", "volatility", "max_drawdown")  # for a request that names none


def draft_card(step: Step) -> Card:
    return read_request(step.card.request, step.card.as_of, step.metrics, step.known, step.search, USUAL_METRICS)


def standard_fetch(step: Step) -> Evidence:
    """For each subject and period, the tool of each metric on the card; for other questions, a search."""
    card, metrics = step.card, step.metrics
    asked = [metric for question in card.questions for metric in question.metrics]
    tools = dict.fromkeys(tool for name in asked if (tool := metrics[metrics.members(name)[0]].tool))
    calls = [
        (tool, arguments)
        for subject in card.subjects
        for tool in tools
        for period in card.periods or (None,)
        for arguments in _arguments(list(step.tools[tool].arguments.model_fields), subject.symbol, period)
    ]
    calls += [("search_knowledge", {"query": q.text, "k": 3}) for q in card.questions if q.needs == "passages"]
    return Evidence.merge(step.call_all([call for n, call in enumerate(calls) if call not in calls[:n]]))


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
