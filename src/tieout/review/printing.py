"""Prints a sentence: code, not the writer, supplies the value behind each citation."""

import re

from tieout.evidence import Fact
from tieout.evidence.display import show, span_of
from tieout.evidence.prose import Span
from tieout.language import HAN, say
from tieout.review.binding import Reading
from tieout.review.facts import Facts, owners_of
from tieout.review.mentions import Mention

_WANTS_VALUE = re.compile(
    r"(?:^|[(（:：,，、/=为是达至到了的涨跌仅约和与及对于有得降长升—–]|'s?|\b(?:of|was|were|is|are|be|been|at|to|by|from|with"
    r"|and|an?|the|than|its|their|after|same|mere|another|hit|vs\.?|versus|against|only|just|about|up|down|rose|fell"
    r"|lost|grew|shed|made|\w+ed|\w+ing|and \w+ly|then|around|roughly|nearly|fallen|risen|grown|shrunk))\s*$",
    re.IGNORECASE,
)
_ENDS_PHRASE = re.compile(r"\s*(?:$|[.,;。，；、]|(?:and|but|while|than|was|beat|\w+ed)\b)")


def is_in_the_sentence(text: str, citation: Mention) -> bool:
    """Whether the words on either side would make no sense without a value here."""
    lead = text[max(0, citation.start - 30) : citation.start]
    return not _ENDS_PHRASE.match(text, citation.end) or bool(_WANTS_VALUE.search(lead))


def is_reference(reading: Reading, citation: Mention, fact: Fact) -> bool:
    """ "It was calmer [F4]." supports the words before it; in "It returned [F3]." the value is one of the words."""
    text = reading.text
    lead = text[max(0, citation.start - 30) : citation.start]
    if is_in_the_sentence(text, citation) or reading.is_difference(citation):
        return False
    if len(owners_of(fact)) > 1 and HAN.search(lead):  # "落后苹果[F13]"
        return False
    words = reading.of("entity", "metric", "direction", "period", end=citation.start)
    if not words or text[words[-1].end : citation.start].strip():
        return True
    if words[-1].kind == "entity":  # "Apple returned [F4] and Microsoft [F10]"
        is_listed = reading.previous(citation) or re.search(r"(?:^|[,;:：(]) ?$", reading.lead(words[-1]))
        return words[-1].is_object or not is_listed
    start = max(
        reading.clause(citation, "citation")[0], text.rfind("：", 0, citation.start), text.rfind(":", 0, citation.start)
    )
    is_compared = reading.of("comparison", start=start, end=citation.start)
    is_terse = HAN.search(lead) or re.search(r"(?:^|[,;:(]|\band|'s|\bits) ?$", reading.lead(words[-1]))
    return bool(is_compared) or not is_terse


def print_sentence(
    reading: Reading,
    text: str,
    citations: list[Mention],
    stated: dict[int, Fact],
    labels: dict[int, list[str]],
    facts: Facts,
) -> tuple[Span, ...]:
    """`stated` has the fact behind each value, and `labels` what its words leave unsaid, both by position."""
    edits: list[tuple[int, int, list[Span]]] = []
    for figure in reading.of("figure") + [m for m in citations if m.kind == "figure"]:
        if fact := stated.get(figure.start):
            written = Span(text=text[figure.start : figure.value.end], ref=fact.ref)
            edits.append((figure.start, figure.value.end, [written, *_notes(fact, labels.get(figure.start, []))]))
    unsigned = _unsigned(reading, stated, facts)
    for citation in (m for m in citations if m.kind == "citation"):
        cited, own = facts.cited(citation), labels.get(citation.start, [])
        start = len(text[: citation.start].rstrip())
        if len(cited) == 1 and not is_reference(reading, citation, cited[0]):
            value = Span(text=show(cited[0], citation.start not in unsigned), ref=cited[0].id)
            is_bracketed = text[:start].endswith(("(", "（")) and text[citation.end :].startswith((")", "）"))
            start, spans = citation.start, [value, *_notes(cited[0], own, is_bracketed)]
        else:
            spans = _in_brackets(cited, own, reading, citation, facts)
        spans += [Span(text="", ref=ref) for ref in citation.cited if ref in facts.passages]
        edits.append((start, citation.end, spans))
    printed, position = [], 0
    for start, end, spans in sorted(edits, key=lambda edit: edit[0]):
        printed += [Span(text=text[position:start]), *spans]
        position = end
    return tuple(span for span in [*printed, Span(text=text[position:])] if span.text or span.ref)


def _unsigned(reading: Reading, stated: dict[int, Fact], facts: Facts) -> set[int]:
    """Where a word such as "fell" stands for the minus sign. One drawdown without its sign takes the others with it."""
    negative = {value.start: value for value in reading.values if value.start in stated}
    negative = {start: value for start, value in negative.items() if stated[start].value < 0}
    falls = {
        start
        for start, value in negative.items()
        if (word := reading.topic(value).direction) and word.value < 0 and reading.governs(word, value)
        if reading.written(word) == "loss" or not (reading.is_to(value) or reading.is_from(value))
        if not reading.lead(value).endswith(" with ")  # "lost ground with 9.9%" would read as a gain
    }
    sizes = {stated[start].metric for start in falls if facts.metrics[stated[start].metric].magnitude}
    return falls | {start for start in negative if stated[start].metric in sizes}


def _notes(fact: Fact, labels: list[str], is_bracketed: bool = False) -> list[Span]:
    if fact.kind == "given":
        labels = [*labels, say("your assumption", "您的假设")]
    if fact.kind == "quoted":
        labels = [*labels, say(f"according to {fact.source}", f"据{fact.source}")]
    comma = say(", ", "，")
    notes = comma.join(labels)
    return [Span(text=comma + notes if is_bracketed else say(f" ({notes})", f"（{notes}）"))] if labels else []


def _in_brackets(cited: list[Fact], own: list[str], reading: Reading, citation: Mention, facts: Facts) -> list[Span]:
    """Each value after whatever the sentence leaves unsaid about it."""
    topic = reading.topic(citation)
    spans: list[Span] = []
    for fact in cited:
        span = span_of(fact)
        is_named = topic.metric == fact.metric or fact.metric == facts.usual(fact.entity, "return") == facts.usual(
            fact.entity, topic.metric or ""
        )
        is_dated = len({other.period for other in cited}) == 1 and facts.in_period(fact, topic.period)
        is_dated = is_dated and bool(topic.period or len(facts.card.periods) < 2)
        shared = [
            facts.who(fact) if len(reading.subjects) > 1 or fact.entity not in reading.subjects else "",
            span.label if span and not is_dated else "",
            "" if is_named else facts.metrics.label(fact.metric),
        ]
        opening = say("; ", "；") if spans else say(" (", "（")
        lead = opening + "".join(label + say(" ", "") for label in (shared if len(cited) > 1 else own) if label)
        spans += [Span(text=lead), Span(text=show(fact), ref=fact.id), *_notes(fact, [])]
    return [*spans, Span(text=say(")", "）"))] if spans else []
