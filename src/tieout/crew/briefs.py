"""The card and the evidence as a prompt shows them: complete, in few tokens."""

import json
import re
from collections import Counter
from itertools import groupby

from tieout.card import Card, Names
from tieout.crew.session import Output
from tieout.evidence import Evidence, Fact, Passage
from tieout.evidence.coverage import facts_for, missing
from tieout.evidence.display import show, span_of
from tieout.evidence.metrics import Metrics
from tieout.evidence.prose import Prose
from tieout.models import Model, estimate_tokens
from tieout.models.call import Message
from tieout.periods import Period

EVIDENCE_TOKENS = 6000
TOOL_RESULT_TOKENS = 2500
OTHER_FACTS = 80  # beyond those that the card asks for
PASSAGE_CHARACTERS = 2000
_LANGUAGES = {"en": "English", "zh": "Chinese"}


def card_brief(card: Card) -> str:
    questions = (
        f"\n{n}. {q.text} (needs {', '.join(q.metrics) or q.needs})"
        for n, q in enumerate(card.questions, 1)
        if q.needs != "neither" or q.text != card.request
    )
    lines = {
        "Request": card.request,
        "In the user's words": card.said,
        "Recalled (not evidence)": "".join(f"\n- {line}" for line in card.recalled),
        "As of": f"{card.as_of}; language: {_LANGUAGES[card.language]}",
        "Subjects": ", ".join(f"{subject.name} ({subject.symbol})" for subject in card.subjects),
        "Periods": "; ".join(map(_period, card.periods)),
        "Questions": "".join(questions),
        "Criteria": "; ".join(card.criteria),
        "Advice": "asked for, and declined by code" if card.asks_advice else "",
    }
    return "\n".join(f"{name}: {value}" for name, value in lines.items() if value)


def evidence_outline(evidence: Evidence, card: Card, metrics: Metrics) -> str:
    """What there is and what is missing, without the values or the text."""
    facts = Counter((fact.entity, fact.period.label if fact.period else "") for fact in evidence.facts if fact.entity)
    lines = [f"{entity} {period}: {count} facts" for (entity, period), count in facts.items()]
    lines += [f"[{p.id}] {p.title or p.file}"[:80] for p in evidence.passages[:5]]
    lines += [f"and {len(evidence.passages) - 5} more passages"] * (len(evidence.passages) > 5)
    gaps = [*missing(card, evidence, metrics), *evidence.gaps]
    return shortened("\n".join([*lines, *(f"Gap: {gap}" for gap in gaps), *evidence.notes]), TOOL_RESULT_TOKENS)


def evidence_brief(evidence: Evidence, card: Card, metrics: Metrics, tokens: int, others: int | None = None) -> str:
    """Within about `tokens`: the facts that the card asks for, then passages and at most so many `others`."""
    names = Names([*card.subjects, *evidence.subjects])
    wanted = {
        fact.id
        for question in card.questions
        if question.needs == "figures"
        for fact in facts_for(card, question, evidence, metrics)
    }
    room, shown = min(tokens, EVIDENCE_TOKENS), set()
    spare = [fact for fact in evidence.facts if fact.id not in wanted]
    items: list[Fact | Passage] = [*(f for f in evidence.facts if f.id in wanted), *spare[:others], *evidence.passages]
    # Facts and passages take turns, so that neither kind crowds the other out.
    rank = {p.id: n * 8 for n, p in enumerate(evidence.passages)} | {f.id: n for n, f in enumerate(evidence.facts)}
    for item in sorted(items, key=lambda item: (item.id not in wanted, rank[item.id])):
        if (size := 14 if isinstance(item, Fact) else 20 + estimate_tokens(item.text[:PASSAGE_CHARACTERS])) <= room:
            room -= size
            shown.add(item.id)
    facts, passages = [f for f in evidence.facts if f.id in shown], [p for p in evidence.passages if p.id in shown]

    def heading(fact: Fact) -> str:
        period = span_of(fact) if fact.start or not fact.period else fact.period
        who = " vs ".join(map(names.name, fact.entity.split(" vs "))) or "The user"
        return f"{who}, {period.label}" if period else who

    def entry(fact: Fact) -> str:
        day = f" on {fact.end}" if fact.end and not fact.start and fact.period and not fact.period.fiscal else ""
        return f"[{fact.id}] {metrics.label(fact.metric)}{day} {show(fact)}"

    order = {title: n for n, title in enumerate(dict.fromkeys(map(heading, facts)))}
    grouped = groupby(sorted(facts, key=lambda fact: order[heading(fact)]), heading)
    lines = [f"{title}: " + "; ".join(map(entry, group)) for title, group in grouped]
    for passage in passages:
        about = ", ".join(str(part) for part in (passage.title, passage.published) if part)
        text = shortened(" ".join(passage.text.split()), estimate_tokens(passage.text[:PASSAGE_CHARACTERS]))
        lines.append(f"[{passage.id}] {passage.file}{about and f' ({about})'}: {text}")
    if len(shown) < len(evidence.facts) + len(evidence.passages):
        more = (
            f"{len(evidence.facts) - len(facts)} more facts and {len(evidence.passages) - len(passages)} more passages"
        )
        lines.append(f"({more} are not shown. A narrower call gives them.)")
    remarks = [f"Gap: {gap}" for gap in evidence.gaps] + [f"Note: {note}" for note in evidence.notes]
    return "\n".join([*lines, *([shortened("\n".join(remarks), tokens // 4)] if remarks else [])])


def shortened(text: str, tokens: int) -> str:
    kept = text.encode(errors="replace")[: tokens * 3].decode(errors="ignore")
    return text if len(kept) >= len(text) - 40 else f"{kept}… ({len(text) - len(kept):,} more characters)"


def fit(messages: list[Message], model: Model) -> list[Message]:
    """Near the model's limit, tool results are summarised, the oldest first. The opening, with the card, never is."""
    messages, limit = list(messages), model.context_tokens * 3 // 4
    size = estimate_tokens(messages)
    for n, message in enumerate(messages):
        if size > limit and message["role"] == "tool":
            ids = re.findall(r"\[([FP][\d.]+)\]", message["content"])
            gist = f" It gave {len(ids)} facts and passages, {ids[0]} to {ids[-1]}." if ids else ""
            messages[n] = message | {"content": shortened(message["content"], 30) + gist}
            size += estimate_tokens(messages[n]) - estimate_tokens(message)
    return messages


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
