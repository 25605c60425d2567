"""What the facts show, in code's own plain sentences."""

import re
from collections.abc import Iterator

from tieout.card import Card, Names, Question, Subject
from tieout.evidence import Evidence, Fact, Passage
from tieout.evidence.coverage import best_facts, facts_for, may_not_answer, passages_for
from tieout.evidence.display import show, span_of
from tieout.evidence.metrics import Metrics
from tieout.knowledge.words import spoken, terms
from tieout.language import say

MAX_QUOTE = 500  # characters
_BREAK = re.compile(r"(?<=[.!?])(?=\s+[A-Z])|(?<=[。！？])|(?<=[\d)%])(?=[ |]*\n[^a-z])")  # after a sentence or a row


def findings(card: Card, evidence: Evidence, metrics: Metrics) -> str:
    """Markdown that cites facts by id, a sentence or two for each thing that the card asks."""
    names = Names([*card.subjects, *evidence.subjects])
    sentences = [
        sentence
        for group in _groups(card, evidence, metrics)
        for sentence in (
            [_comparison(group, names, metrics)]
            if _is_comparable(group, card, metrics)
            else [_statement(fact, names, metrics, card.benchmark) for fact in group]
        )
    ]
    unnamed = [
        f
        for q in card.questions
        if q.needs == "figures" and not q.measures
        for f in facts_for(card, q, evidence, metrics)
    ]
    sentences = list(dict.fromkeys(sentences or [_statement(fact, names, metrics) for fact in unnamed[:8]]))
    figures = say(" ", "").join(sentences) if len(sentences) <= 6 else "\n".join(f"- {each}" for each in sentences)
    quotes = [_quotation(card, question, evidence) for question in card.questions if question.needs == "passages"]
    return "\n\n".join(filter(None, dict.fromkeys([figures, *quotes])))


def spreads(card: Card, evidence: Evidence, metrics: Metrics) -> list[Fact]:
    """By how much one of two subjects leads the other, so that no writer has to subtract."""
    pairs = [g for g in _groups(card, evidence, metrics) if len(g) == 2 and _is_comparable(g, card, metrics)]
    return [
        Fact(
            kind="derived",
            entity=f"{high.entity} vs {low.entity}",
            metric=f"{high.metric}_gap",
            value=_size(high, metrics) - _size(low, metrics),
            unit="pp",
            start=high.start,
            end=high.end,
            period=high.period,
            source=say("calculated", "计算得出"),
            formula=f"|{high.id}| − |{low.id}|" if metrics[high.metric].magnitude else f"{high.id} − {low.id}",
            inputs=(high.id, low.id),
        )
        for high, low in (_ranked(pair, metrics) for pair in pairs if pair[0].unit == "fraction")
    ]


def _groups(card: Card, evidence: Evidence, metrics: Metrics) -> Iterator[list[Fact]]:
    """The subjects' facts for each measure and period that the card asks about."""
    for metric in dict.fromkeys(metric for question in card.questions for metric in question.measures):
        for period in card.periods or (None,):
            members = metrics.members(metric)
            if group := [f for s in card.subjects for f in best_facts(evidence.facts, s.symbol, members, period)]:
                yield group


def _size(fact: Fact, metrics: Metrics) -> float:
    return abs(fact.value) if metrics[fact.metric].magnitude else fact.value


def _ranked(group: list[Fact], metrics: Metrics) -> list[Fact]:
    return sorted(group, key=lambda fact: -_size(fact, metrics))


def _is_comparable(group: list[Fact], card: Card, metrics: Metrics) -> bool:
    """The same measure, unit and period for every subject, with a leader that shows at the printed precision."""
    ranked = _ranked(group, metrics)
    return (
        len({fact.entity for fact in group}) == len(group) == len(card.subjects) > 1
        and len({(fact.metric, fact.unit, _when(fact)) for fact in group}) == 1
        and group[0].metric not in metrics.members("price")  # a higher share price says nothing
        and show(ranked[0]) != show(ranked[1])
        and show(ranked[-1]) != show(ranked[-2])
    )


def _when(fact: Fact) -> str:
    if not (span := span_of(fact)):
        return ""
    if span.fiscal and not span.year and (span.end - span.start).days > 400:
        first, last = span.start.year, span.end.year
        return say(f" from FY{first} to FY{last}", f"{first}财年至{last}财年")
    word = "on" if span.start == span.end else "from" if " to " in span.label else "in"
    return say(f" {word} {span.label}", span.label)


def _statement(fact: Fact, names: Names, metrics: Metrics, benchmark: Subject | None = None) -> str:
    who, what, when = names.name(fact.entity), metrics.label(fact.metric), _when(fact)
    if benchmark and metrics[fact.metric].relative and benchmark.name in fact.formula:
        english = f"Against {benchmark.name}, {who}'s {what}{when} was [{fact.id}]."
        return say(english, f"以{benchmark.name}为基准，{who}{'在' * bool(when)}{when}的{what}为[{fact.id}]。")
    return say(f"{who}'s {what}{when} was [{fact.id}].", f"{who}{'在' * bool(when)}{when}的{what}为[{fact.id}]。")


def _comparison(group: list[Fact], names: Names, metrics: Metrics) -> str:
    high, *_, low = _ranked(group, metrics)
    metric, what, when = metrics[high.metric], metrics.label(high.metric), _when(high)
    first, last, a, b = names.name(high.entity), names.name(low.entity), f"[{high.id}]", f"[{low.id}]"
    lead = f"{when}，" if when else ""
    if len(group) > 2:
        most, least = (
            (say("deepest", "最深"), say("shallowest", "最浅"))
            if metric.magnitude
            else (say("highest", "最高"), say("lowest", "最低"))
        )
        return say(
            f"{first} had the {most} {what}{when}, at {a}; {last} had the {least} {what}, at {b}.",
            f"{lead}{first}的{what}{most}，为{a}；{last}的{what}{least}，为{b}。",
        )
    if high.metric in metrics.members("return"):
        return say(
            f"{first} beat {last}{when}, with a {what} of {a} against {b}.",
            f"{lead}{first}跑赢{last}，{what}分别为{a}和{b}。",
        )
    english, chinese = ("deeper", "深于") if metric.magnitude else ("higher", "高于")
    return say(
        f"{first}'s {what}{when} was {english} than {last}'s, at {a} against {b}.",
        f"{lead}{first}的{what}为{a}，{chinese}{last}的{b}。",
    )


def _quotation(card: Card, question: Question, evidence: Evidence) -> str:
    """The best passage's own words, for each subject, as far as whole sentences fit."""
    best: dict[str, Passage] = {}
    for passage in passages_for(card, question, evidence):
        best.setdefault(passage.entity if len(card.subjects) > 1 else "", passage)
    # Search gives a company's nearest page whatever is asked, and code cannot tell whether that is the answer.
    is_nearest = any(passage.score and (passage.entity or card.subjects) for passage in best.values())
    subjects = spoken(" ".join(name for subject in card.subjects for name in (subject.symbol, *subject.names)))
    wanted = [word for word in map(spoken, terms(question.text)) if word not in subjects] if is_nearest else []
    lead = say("The nearest passage: ", "最接近的段落：") * is_nearest
    quotes = [
        f"{lead}“" + re.sub(r"([\\`*_\[\]<&])", r"\\\1", _excerpt(passage, wanted)) + f"” [{passage.id}]"
        for passage in best.values()
    ]
    return "\n\n".join([may_not_answer()] * is_nearest + quotes)


def _excerpt(passage: Passage, wanted: list[str]) -> str:
    """From the sentence or row that has most of the wanted words, as far as whole ones fit."""
    text = re.sub(r"[“”]", '"', passage.text.removeprefix(passage.title)).lstrip(":.： \n")
    parts = _BREAK.split(text)

    def fit(n: int) -> tuple[float, bool]:
        held = [word for word in wanted if word in spoken(parts[n])]
        return sum(0.5 if re.search(r"\d", word) else 1 for word in held), len(parts[n]) > 40

    first = max(range(len(parts)), key=fit) if wanted else 0
    rest = " ".join("".join(parts[first:]).split())
    ends = [len(" ".join("".join(parts[first : n + 1]).split())) for n in range(first, len(parts))]
    end = max((end for end in ends if end <= MAX_QUOTE), default=0)
    is_whole = end > 40 or end == len(rest)
    return (rest[:end] if is_whole else rest[:MAX_QUOTE].rsplit(" ", len(rest) > MAX_QUOTE)[0]) or passage.title
