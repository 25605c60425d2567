"""The card and the evidence as a prompt shows them: complete, in few tokens."""

import json
from itertools import groupby

from tieout.card import Card, Names
from tieout.crew.session import Output
from tieout.evidence import Evidence, Fact
from tieout.evidence.display import show, span_of
from tieout.evidence.metrics import Metrics
from tieout.evidence.prose import Prose
from tieout.periods import Period

_LANGUAGES = {"en": "English", "zh": "Chinese"}


def card_brief(card: Card) -> str:
    questions = (
        f"\n{n}. {q.text} (needs {', '.join(q.metrics) or q.needs})"
        for n, q in enumerate(card.questions, 1)
        if q.needs != "neither" or q.text != card.request
    )
    lines = {
        "Request": card.request,
        "As of": f"{card.as_of}; language: {_LANGUAGES[card.language]}",
        "Subjects": ", ".join(f"{subject.name} ({subject.symbol})" for subject in card.subjects),
        "Periods": "; ".join(map(_period, card.periods)),
        "Questions": "".join(questions),
        "Criteria": " ".join(card.criteria),
        "Advice": "asked for, and declined by code" if card.asks_advice else "",
    }
    return "\n".join(f"{name}: {value}" for name, value in lines.items() if value)


def evidence_brief(evidence: Evidence, card: Card, metrics: Metrics) -> str:
    names = Names([*card.subjects, *evidence.subjects])

    def heading(fact: Fact) -> str:
        period = span_of(fact) if fact.start or not fact.period else fact.period
        who = " vs ".join(map(names.name, fact.entity.split(" vs "))) or "The user"
        return f"{who}, {period.label}" if period else who

    def entry(fact: Fact) -> str:
        day = f" on {fact.end}" if fact.end and not fact.start and fact.period and not fact.period.fiscal else ""
        return f"[{fact.id}] {metrics.label(fact.metric)}{day} {show(fact)}"

    order = {title: n for n, title in enumerate(dict.fromkeys(map(heading, evidence.facts)))}
    grouped = groupby(sorted(evidence.facts, key=lambda fact: order[heading(fact)]), heading)
    lines = [f"{title}: " + "; ".join(map(entry, facts)) for title, facts in grouped]
    for passage in evidence.passages:
        about = ", ".join(str(part) for part in (passage.title, passage.published) if part)
        lines.append(f"[{passage.id}] {passage.file} ({about}): {' '.join(passage.text.split())}".replace(" ()", "", 1))
    lines += [f"Note: {note}" for note in evidence.notes] + [f"Gap: {gap}" for gap in evidence.gaps]
    return "\n".join(lines)


def output_brief(output: Output, values: bool = True) -> str:
    if isinstance(output, Prose):
        return output.markdown(values)
    if isinstance(output, Card):
        draft = {
            "subjects": [_as_written(subject.symbol, subject.names, output.request) for subject in output.subjects],
            "periods": [period.label for period in output.periods],
            "questions": [question.model_dump() for question in output.questions],
            "criteria": output.criteria,
        }
        return json.dumps(draft, ensure_ascii=False)
    return output.model_dump_json()


def _as_written(symbol: str, names: tuple[str, ...], request: str) -> str:
    return next((name for name in names if name.lower() in request.lower()), symbol)


def _period(period: Period) -> str:
    days = f"{period.start} to {period.end}"
    return period.label if period.fiscal or str(period.start) in period.label else f"{period.label} ({days})"
