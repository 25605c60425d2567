"""Which evidence answers which of the card's questions."""

from collections.abc import Iterable

from tieout.card import Card, Names, Question
from tieout.errors import RunError
from tieout.evidence.display import covers
from tieout.evidence.facts import Evidence, Fact, Passage
from tieout.evidence.metrics import Metrics
from tieout.language import listed, say
from tieout.periods import Period


def is_for(fact: Fact, period: Period) -> bool:
    """Whether a fact is what was fetched for, or reported as, this period."""
    own = fact.period
    if own and not own.year and not period.year and (own.start, own.end) == (period.start, period.end):
        return True
    if own and own.fiscal:
        if period.year:
            return (own.year, own.quarter) == (period.year, period.quarter)
        if (period.end - period.start).days > 400:  # one of several years
            return own.quarter is None and period.start.year <= (own.year or 0) <= period.end.year
    if own and (own.start, own.end) == (period.start, period.end):
        return True
    return covers(fact, period) or bool(
        not own and not fact.start and fact.end and period.start <= fact.end <= period.end
    )


def _fits(fact: Fact, period: Period) -> bool:
    """A day also names the fiscal year that ended on it."""
    own = fact.period
    return is_for(fact, period) or bool(
        own and own.fiscal and not own.quarter and own.year and period.start == period.end == own.end
    )


def best_facts(facts: Iterable[Fact], symbol: str, members: tuple[str, ...], period: Period | None) -> list[Fact]:
    """The subject's facts for the first of `members` that it has: one a period, else the latest whole year."""
    own = [f for f in facts if f.entity == symbol and f.metric in members and (not period or _fits(f, period))]
    own = next((found for metric in members if (found := [f for f in own if f.metric == metric])), [])
    by_period = {fact.period: fact for fact in reversed(own)}
    ordered = sorted(by_period.values(), key=lambda fact: (not (fact.period and fact.period.quarter), str(fact.end)))
    return ordered if period and all(f.period and f.period.fiscal for f in ordered) else ordered[-1:]


def facts_for(card: Card, question: Question, evidence: Evidence, metrics: Metrics) -> list[Fact]:
    if not question.measures:
        symbols = {subject.symbol for subject in card.subjects}
        return [fact for fact in evidence.facts if fact.kind != "given" and (not symbols or fact.entity in symbols)]
    return [
        fact
        for period in card.periods or (None,)
        for metric in question.measures
        for subject in card.subjects
        for fact in best_facts(evidence.facts, subject.symbol, metrics.members(metric), period)
    ]


def passages_for(card: Card, question: Question, evidence: Evidence) -> list[Passage]:
    """A question about a company is not answered by a passage that is not about it."""
    names = Names(card.subjects)
    about = {symbol for _, _, symbol in names.find(question.text)}
    return [
        passage
        for passage in evidence.passages
        if not about or passage.entity in about or about & {symbol for _, _, symbol in names.find(passage.text)}
    ]


def may_not_answer() -> str:
    """What a memo says when nobody found the answer in its passages. With it, a report cannot pass."""
    return say("The documents may not hold the answer.", "文档中可能没有该问题的答案。")


def unfollowed(card: Card) -> list[str]:
    """A gap for each calculation that code could not read from the request."""
    names = [
        q.calculation.name.replace("_", " ") for q in card.questions if q.calculation and not q.calculation.formula
    ]
    return [
        say(
            f"Code could not follow how the request wants the {name} worked out, and gives no other in its place. "
            "Write it with statement lines, fiscal years and + - * /.",
            f"代码无法理解请求中{name}的算法，也不会用其他算法代替。请用报表科目、财年和加减乘除来表述。",
        )
        for name in names
    ]


def is_answerable(card: Card, question: Question, evidence: Evidence, metrics: Metrics) -> bool:
    if question.needs == "figures":
        return bool(facts_for(card, question, evidence, metrics))
    return question.needs == "neither" or bool(passages_for(card, question, evidence))


def missing(card: Card, evidence: Evidence, metrics: Metrics) -> list[str]:
    """What the card asks for and the evidence lacks, in sentences."""
    gaps = []
    for n, question in enumerate(card.questions, 1):
        if not (question.measures and card.subjects) and not is_answerable(card, question, evidence, metrics):
            # A question in a planner's own words is unchecked text, so it goes by its number.
            numbered = say(f"the card's question {n}.", f"任务卡第 {n} 问。")
            text = question.text if question.text in card.request else numbered
            gaps.append(say(f"Nothing found answers: {text}", f"未找到可回答此问题的资料：{text}"))
    asked = dict.fromkeys(metric for question in card.questions for metric in question.measures)
    for subject in card.subjects:
        for period in card.periods or (None,):
            lacking = [m for m in asked if not best_facts(evidence.facts, subject.symbol, metrics.members(m), period)]
            lacking = [m for m in lacking if not (metrics[m].relative and subject == card.benchmark)]
            if lacking:
                what, when = listed([metrics.label(metric) for metric in lacking]), period.label if period else ""
                english = f"No data on {subject.name}'s {what}{when and ' for ' + when}."
                gaps.append(say(english, f"缺少{subject.name}{when}的{what}数据。"))
    return gaps


def require_answerable(card: Card, evidence: Evidence, metrics: Metrics) -> None:
    has_quoted = any(fact.kind == "quoted" and fact.page for fact in evidence.facts)  # where no statement has the line
    if not has_quoted and not any(is_answerable(card, question, evidence, metrics) for question in card.questions):
        causes = " ".join(evidence.gaps or missing(card, evidence, metrics))
        if any(fact.page for fact in evidence.facts):  # the filing is there, so another would not help
            raise RunError(say(f"No question could be answered. {causes}", f"没有问题能够得到回答。{causes}"))
        raise RunError(
            say(
                f"No question could be answered. {causes} Give data with --data, add documents to the desk, "
                "or ask about another period.",
                f"没有问题能够得到回答。{causes}请用 --data 提供数据、添加文档，或改问其他期间。",
            )
        )
