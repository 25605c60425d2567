"""Prints a sentence: code, not the writer, supplies the value behind each citation."""

import re

from tieout.evidence import Fact, Passage
from tieout.evidence.display import show, span_of
from tieout.evidence.prose import Span
from tieout.language import say
from tieout.review.binding import Reading
from tieout.review.facts import Facts
from tieout.review.mentions import Mention

_WANTS_VALUE = re.compile(
    r"(?:^|[(（:：,，、/=为是达至到了的涨跌仅约和与及对于有得降长升]|'s?|\b(?:of|was|were|is|are|at|to|by|from|with"
    r"|and|an?|the|than"
    r"|vs\.?|versus|against|only|just|about|up|down|rose|fell|lost|grew|shed|made|\w+ed|\w+ing))\s*$",
    re.IGNORECASE,
)


def is_reference(text: str, citation: Mention) -> bool:
    """ "It was calmer [F4]." supports the words before it; in "It returned [F3]." the value is one of the words."""
    ends_phrase = re.match(r"\s*(?:$|[.,;。，；、]|(?:and|but|while|than|was|beat|\w+ed)\b)", text[citation.end :])
    return bool(ends_phrase) and not _WANTS_VALUE.search(text[max(0, citation.start - 30) : citation.start])


def print_sentence(
    text: str,
    citations: list[Mention],
    stated: dict[int, Fact],
    reading: Reading,
    facts: Facts,
    passages: dict[str, Passage],
) -> tuple[Span, ...]:
    edits: list[tuple[int, int, list[Span]]] = []
    for figure in reading.of("figure"):
        if fact := stated.get(figure.start):
            written = Span(text=text[figure.start : figure.value.end], ref=fact.id)
            edits.append((figure.start, figure.value.end, [written, *_provenance(fact)]))
    for citation in citations:
        cited = [facts.by_id[ref] for ref in citation.value]
        start = len(text[: citation.start].rstrip())
        if len(cited) == 1 and not is_reference(text, citation):
            direction = reading.topic(citation).direction
            signed = not (direction and direction.value < 0 and not text[:start].endswith((" to", "至", "到")))
            start, spans = citation.start, [Span(text=show(cited[0], signed), ref=cited[0].id), *_provenance(cited[0])]
        else:
            spans = _in_brackets(cited, reading, citation, facts)
        spans += [Span(text="", ref=ref) for ref in citation.cited if ref in passages]
        edits.append((start, citation.end, spans))
    printed, position = [], 0
    for start, end, spans in sorted(edits, key=lambda edit: edit[0]):
        printed += [Span(text=text[position:start]), *spans]
        position = end
    return tuple(span for span in [*printed, Span(text=text[position:])] if span.text or span.ref)


def _provenance(fact: Fact) -> list[Span]:
    if fact.kind == "given":
        return [Span(text=say(" (your assumption)", "（您的假设）"))]
    if fact.kind == "quoted":
        return [Span(text=say(f" (according to {fact.source})", f"（据{fact.source}）"))]
    return []


def _in_brackets(cited: list[Fact], reading: Reading, citation: Mention, facts: Facts) -> list[Span]:
    """Each value with whatever the sentence leaves unsaid about it."""
    topic = reading.topic(citation)
    spans: list[Span] = []
    is_clear = len({fact.metric for fact in cited}) == 1 and cited[0].metric in facts.metrics.members(
        topic.metric or ""
    )
    for fact in cited:
        span = span_of(fact) if len({other.period for other in cited}) > 1 else None
        labels = [
            facts.names.name(fact.entity) if len(cited) > 1 else "",
            span.label if span else "",
            "" if is_clear else facts.metrics.label(fact.metric),
        ]
        opening = say("; ", "；") if spans else say(" (", "（")
        lead = opening + "".join(label + say(" ", "") for label in labels if label)
        spans += [Span(text=lead), Span(text=show(fact), ref=fact.id), *_provenance(fact)]
    return [*spans, Span(text=say(")", "）"))] if spans else []
