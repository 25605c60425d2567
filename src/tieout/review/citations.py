"""A citation describes itself. It is wrong only where the words give it another company, measure or period.

Whatever the words leave unsaid, or only suggest, is printed beside the value.
"""

import re
from dataclasses import dataclass, field

from tieout.evidence import Fact
from tieout.evidence.display import show, span_of
from tieout.review.binding import UNKNOWN, Reading, Topic
from tieout.review.facts import Facts, owners_of
from tieout.review.lines import NARROWING, terms
from tieout.review.mentions import Mention
from tieout.review.timing import lasts_otherwise

_OPENS = re.compile(
    r"\b(?:first (?=clos)|beg[ai]n\w*|start\w*|open\w*|enter\w*|set out)(?:(?!ended|finished|closed)[^,;])*$|[期年]初"
)
_IS_FAVOURED = re.compile(r"'s (?:favou?r|advantage)\b")
EXTREME = re.compile(
    r"\b(?:peaked|bottomed|high|low|peak|trough|averaged?)(?: \w+)? (?:at|of|was) $"
    r"|最[高低]价?(?:[为达至]|[达涨跌]到)?$"
)
SHARES = re.compile(r"\b(?:shares|stock|price|clos\w+)\b|股价|收", re.IGNORECASE)


@dataclass
class Cited:
    fault: str = ""  # what the words say that the fact is not
    labels: list[str] = field(default_factory=list)


def read_citation(reading: Reading, at: Mention, fact: Fact, facts: Facts, is_reference: bool) -> Cited:
    topic, cited = reading.topic(at), Cited()
    if fact.kind == "given" and not fact.entity:  # printed as the user's assumption
        is_data = topic.firm >= {"entities", "metric"} and not reading.of("hedge")
        return Cited("is the user's own figure, not data" if is_data else "")
    if len(owners_of(fact)) == 1 and reading.is_difference(at) and not fact.metric.endswith("_change"):
        is_depth = facts.metrics[fact.metric].magnitude and reading.text.startswith(" below", at.end)  # its peak
        if not (is_depth or (re.fullmatch(r"F\d+ [−-] F\d+", fact.formula) and fact.metric not in facts.vocabulary)):
            return Cited("is not a difference")

    start, end = reading.clause(at)
    favoured = [m.value for m in reading.of("entity", start=start, end=end) if _IS_FAVOURED.match(reading.text, m.end)]
    if len(owners_of(fact)) > 1 and favoured and facts.metrics[fact.metric.removesuffix("_gap")].better:
        is_higher_better = facts.metrics[fact.metric.removesuffix("_gap")].better == "higher"
        if favoured[0] != owners_of(fact)[is_higher_better != (fact.value > 0)]:
            return Cited(f"is not in {facts.names.name(favoured[0])}'s favour")

    if not _has_owner(reading, at, topic, fact, facts):
        others = [entity for entity in topic.entities if entity not in owners_of(fact)]
        if "entities" in topic.firm and others and not (is_reference and _is_named(reading, fact)):
            return Cited(f"is not about {facts.names.name(others[0])}")
        cited.labels.append(facts.who(fact))

    if "metric" in topic.firm and (part := _part_named(reading, at, fact, facts)):
        return Cited(f"is the whole company's, not the figure for “{part}”")
    if not _has_measure(reading, at, topic, fact, facts):
        if "metric" in topic.firm and not is_reference and not _may_be(topic.metric, fact, facts):
            return Cited(f"is not the {facts.metrics.label(topic.metric or '')}")
        cited.labels.append(facts.metrics.label(fact.metric))

    if lasts_otherwise(reading, at, fact):
        return Cited("covers another length of time")
    if not _has_period(reading, at, topic, fact, facts):
        if "period" in topic.firm and topic.period and not facts.touches(fact, topic.period):
            return Cited(f"is not for {topic.period.label}")
        if span := span_of(fact):
            cited.labels.append(span.label)
    return cited


def unrelated(reading: Reading, at: Mention, cited: list[Fact], facts: Facts) -> list[Fact]:
    """In "Apple beat Microsoft [F1][F7]" each fact is printed with its own name, and must bear on the sentence."""
    named = {m.value for m in reading.of("entity") if not m.is_guess}
    named |= set(reading.subjects) if not named or reading.of("comparison", "all") else set()
    periods = [m.value for m in reading.of("period") if not m.is_guess] if "period" in reading.topic(at).firm else []
    is_compared = reading.of("comparison", "direction")
    return [
        fact
        for fact in cited
        if (fact.entity and named.isdisjoint(owners_of(fact)))
        or (periods and not is_compared and not any(facts.touches(fact, period) for period in periods))
    ]


def opens(reading: Reading, at: Mention) -> bool:
    """Whether a price is said to be the one that a period started from."""
    previous = reading.previous(at)
    is_said = _OPENS.search(reading.unnamed, max(at.start - 70, previous.end if previous else 0), at.start)
    return reading.is_from(at) or bool(is_said and not reading.is_to(at))


def loose_label(reading: Reading, at: Mention, fact: Fact, facts: Facts) -> list[str]:
    """For a typed figure that ties under a loose word, such as "return", to a measure that is not the usual one."""
    said = reading.topic(at).metric or ""
    is_loose = said not in ("price", fact.metric) and fact.metric in facts.metrics[said].any_of
    is_usual = said == "return" and fact.metric == facts.usual(fact.entity, said)
    return [facts.metrics.label(fact.metric)] if is_loose and not is_usual else []


def _part_named(reading: Reading, at: Mention, fact: Fact, facts: Facts) -> str:
    """ "Services revenue" and "adjusted EPS" are not what a statement's line reports."""
    named = reading.of("metric", end=at.start)
    word = named and re.search(r"([A-Za-z]+) $", reading.lead(named[-1]))
    if not word or not (fact.period and fact.period.fiscal) or terms(word[1]) <= terms(fact.metric.replace("_", " ")):
        return ""
    is_stray = any(m.end == named[-1].start - 1 for m in reading.of("stray"))
    is_name = not word[1].islower() and (
        word[1].endswith("s") or named[-1].start > len(word[0]) or word[1][0].islower()
    )
    return word[1] if (is_stray and is_name) or terms(word[1]) & NARROWING - terms("quarterly") else ""


def _is_named(reading: Reading, fact: Fact) -> bool:
    return any(mention.value == fact.entity for mention in reading.of("entity"))


def _has_owner(reading: Reading, at: Mention, topic: Topic, fact: Fact, facts: Facts) -> bool:
    owners = owners_of(fact)
    if len(owners) > 1:
        start, end = reading.clause(at)
        named = [m.value for m in reading.of("entity", start=start, end=end) if not m.is_guess]
        return set(named) <= set(owners) and (len(reading.subjects) <= 2 or len(set(named)) == 2)
    if not topic.entities:
        return not fact.entity or len(reading.subjects) < 2
    # "Both returned [F4]" holds if each has that figure.
    return fact.entity in topic.entities and all(
        entity == fact.entity or any(show(f) == show(fact) for f in facts.best(entity, fact.metric, fact.period))
        for entity in topic.entities
    )


def _may_be(said: str | None, fact: Fact, facts: Facts) -> bool:
    """Whether people use this word for the fact, though it does not identify it."""
    metrics, name = facts.metrics, fact.metric.removesuffix("_gap")
    if said in (None, UNKNOWN) or (said == "return" and fact.unit not in ("fraction", "pp")):  # "returned $15bn"
        return True
    prices = metrics.members("price")
    related = {*metrics.members(said), *metrics.members(metrics[said].growth or ""), f"{said}_growth", f"{said}_change"}
    is_price = said in (*prices, "price") and (name in prices or metrics[name].magnitude)
    # One name within another, as "cash" is in "free cash flow", may be short for it.
    return name in related or is_price or set(said.split("_")) < set(name.split("_"))


def _has_measure(reading: Reading, at: Mention, topic: Topic, fact: Fact, facts: Facts) -> bool:
    metrics, said, name = facts.metrics, topic.metric, fact.metric
    if len(owners_of(fact)) > 1:
        name = name.removesuffix("_gap")
        is_gap = reading.is_difference(at) or re.search(r"\b(?:gap|difference|spread|lead)\b|差", reading.lead(at))
        is_gap = is_gap or "metric" in reading.inherited.firm or re.search("[领落跑高低大小]", reading.lead(at)[-8:])
        others = [other for other in (reading.previous(at), reading.following(at)) if other]
        is_cited = any(name in facts.metrics_cited(other) for other in others)
        if not is_gap or is_cited or said is None:
            return bool(is_gap) and (is_cited or name == f"{facts.usual(owners_of(fact)[0], 'return')}")
    if name in metrics.members("price"):
        if EXTREME.search(reading.lead(at)):
            return False
        if said not in (name, "price") and ("metric" in topic.firm or not SHARES.search(reading.text)):
            return (said, name) == ("first_close", "last_close") and reading.is_to(at)
        is_first = opens(reading, at)
        is_dated = topic.period and fact.end and topic.period.start <= fact.end <= topic.period.end
        return is_first == (name == "first_close") or bool(is_dated and not is_first)
    if said == name or _follows_its_like(reading, at, topic, fact, facts):
        return True
    if topic.direction and said != UNKNOWN and not reading.is_level(at):
        if said in (None, "price"):
            return name == "price_return" or name == facts.usual(fact.entity, "return")
        if name in (metrics[said].growth, f"{said}_growth", f"{said}_change"):
            return True
    if said and topic.direction and not topic.direction.value and name == metrics[said].growth:
        return True  # "营收增速为[F23]"
    return said == "return" and name == facts.usual(owners_of(fact)[0], "return")


def _follows_its_like(reading: Reading, at: Mention, topic: Topic, fact: Fact, facts: Facts) -> bool:
    """In "volatility of [F5], ahead of Google's [F11]" the first value says what the second is."""
    previous = reading.previous(at)
    if not previous or facts.metrics_cited(previous) != [fact.metric]:
        return False
    start = reading.clause(at, "figure", "citation")[0]
    is_new = reading.of("metric", "direction", start=previous.end, end=at.start) or reading.of(
        "metric", "direction", "stray", start=start, end=reading.clause(at, "figure", "citation", "entity")[1]
    )
    return not is_new and ("metric" not in topic.firm or topic.metric == reading.topic(previous).metric)


def _has_period(reading: Reading, at: Mention, topic: Topic, fact: Fact, facts: Facts) -> bool:
    if not (fact.end or fact.period):
        return True
    asked = facts.card.periods
    if topic.is_baseline:
        arrival = reading.destination(at) or reading.previous(at)
        later = facts.cited(arrival) if arrival else []
        is_other_measure = all(other.metric != fact.metric for other in later) and facts.in_period(fact, topic.period)
        return is_other_measure or any(facts.precedes(fact, other) for other in later)
    previous = reading.previous(at)
    is_next = previous and not (reading.of("period", start=previous.start) or reading.is_contrast(at))
    alike = [other for other in facts.cited(previous) if other.period == fact.period] if previous and is_next else []
    if previous and alike and not reading.topic(previous).is_baseline:
        return True  # whatever dates the value before it dates this one
    if topic.period:
        return facts.in_period(fact, topic.period)
    if len(asked) > 1:  # it is the later of the two only if the earlier stands beside it
        return any(facts.precedes(other, fact) for value in reading.values for other in facts.cited(value))
    return facts.in_period(fact, None) and (bool(asked) or facts.is_latest(fact))
