"""A document as evidence: its statements, its other tables, and the figures in its sentences."""

import re
from collections.abc import Iterator
from datetime import date
from pathlib import Path

from tieout.audits.layout import Part, parts_of
from tieout.audits.ratios import with_ratios
from tieout.audits.tables import Table, cell_facts, label_facts, scale_in
from tieout.card import Card, Names, Subject
from tieout.evidence import Evidence, Fact
from tieout.evidence.metrics import Metrics
from tieout.knowledge import readers
from tieout.knowledge.identity import identify
from tieout.knowledge.statements import read_statements
from tieout.periods import years_before
from tieout.review import Checker
from tieout.review.lines import WEAK, terms

_HAS_AMOUNT = re.compile(r"[$€£¥] ?\(?\d|\d ?(?:%|percent|[mb]illion|bn\b|thousand|[万亿元]|bps|basis|x\b)|\d,\d{3}")
_STATED_SCALE = re.compile(
    r"\bin (?:[\w$.]+ ){0,2}(?:thousands|millions|billions)\b|单位[:：] ?\w{1,7}元", re.IGNORECASE
)


def read_document(path: Path, metrics: Metrics, known: list[Subject]) -> Evidence:
    data = readers.load(path)
    sections = readers.read(path, data)
    document, parts = identify(path.name, path, sections), parts_of(path, data, sections)
    subject = _subject(document.ticker, (document.company, *document.names), parts, known)
    entity = subject.symbol if subject else ""
    statements = read_statements(document, entity, dict(enumerate(sections))) if entity else Evidence()
    facts = [_by_its_words(fact, metrics) for fact in with_ratios(entity, statements.facts)] if statements.facts else []
    done = {fact.page for fact in statements.facts} if path.suffix.lower() == ".pdf" else set()
    parts = [part for part in parts if not (part.page and part.page in done)]
    facts += _cells(parts, entity, path.name)
    checker = Checker(
        Card(request="", as_of=document.published or date.today(), subjects=(subject,) if subject else ()),
        Evidence(),
        metrics,
        known,
    )
    facts += [
        fact for part in parts if _HAS_AMOUNT.search(part.text) for fact in _quoted(part, checker, entity, path.name)
    ]
    return Evidence.model_construct(facts=facts, subjects=[subject] if subject else [], notes=statements.notes)


def _subject(ticker: str, names: tuple[str, ...], parts: list[Part], known: list[Subject]) -> Subject | None:
    """The company that a document is about: the one on its cover, or the one known name in its title."""
    names = tuple(filter(None, names))
    title = " ".join(names) or (parts[0].text if parts and parts[0].is_heading else "")
    listed = {symbol for _, _, symbol in Names(known).find(title)}
    symbol = ticker or (listed.pop() if len(listed) == 1 else next(iter(names), ""))
    aliases = [name for subject in known if subject.symbol == symbol for name in subject.names]
    spaced = [name.replace("-", " ") for name in names]
    return Subject(symbol=symbol, names=tuple(dict.fromkeys([*names, *aliases, *spaced]))) if symbol else None


def _by_its_words(fact: Fact, metrics: Metrics) -> Fact:
    """A statement's line that the vocabulary lacks is found like any table's row."""
    if fact.metric in metrics or fact.kind == "derived":
        return fact
    return fact.model_copy(update={"rows": ({"table": "", "row": fact.metric.replace("_", " ")},)})


def _place(name: str, part: Part) -> str:
    return f"{name} p. {part.page}" if part.page else name


def _cells(parts: list[Part], entity: str, name: str) -> Iterator[Fact]:
    stated = {scale_in(found) for part in parts for found in _STATED_SCALE.findall(part.text)}
    default = stated.pop() if len(stated) == 1 else None
    heading, above, title, count = "", "", "", 0
    for part in parts:
        if part.grid:
            count += 1
            source = _place(name, part) if part.page else f"{name}, table {count}"
            table = Table(part.grid, f"{heading} {above}".strip(), part.page, title)
            yield from cell_facts(table, entity, source, default)
            yield from label_facts(table, entity, source)
            above, title = "", heading
        elif part.is_heading:
            heading, above, title = part.text[:200], "", part.text[:200]
        else:  # the sentence that introduces the table, with any short lines after it
            text = " ".join(f"{above if len(part.text) < 80 else ''} {part.text[-600:]}".split())
            above = re.split(r"(?<=[a-z]{3}\.) (?=[A-Z].{40})", text)[-1][-300:]
            last = part.text.strip().rpartition("\n")[2]
            title = last if len(last) < 70 and not last.endswith((":", ")")) else heading


def _quoted(part: Part, checker: Checker, entity: str, name: str) -> Iterator[Fact]:
    for sentence, figure, scope in checker.scopes(part.text, _HAS_AMOUNT):
        words = " ".join(scope.own.replace("\0", " ").replace("|", " ").split()[-14:])
        is_exact = (
            figure.size < 1e30 and not any(figure.reach) and re.search(r"\d", sentence.text[figure.start : figure.end])
        )
        if not (is_exact and scope.is_reported and terms(words) - WEAK):
            continue
        period, is_change = scope.topic.period, "change" in scope.operations
        period = years_before(period, 1) if period and scope.topic.is_baseline else period
        named = [each for each in scope.topic.entities if checker.names.name(each) != each or each == entity]
        unit = next(iter(figure.units), "")
        yield Fact(
            kind="quoted",
            entity=named[0] if len(named) == 1 else entity,
            metric=words.strip(" ,;:()") + ", change" * is_change,
            value=figure.size * (figure.sign or scope.sense or 1),
            unit=unit,
            end=period.end if period else None,
            period=period and period.model_copy(update={"fiscal": False}),
            source=_place(name, part),
            page=part.page,
            quote=sentence.text[:600],
            rows=({"row": words, "column": "change" * is_change, "step": f"{figure.step:g}"},),
        )
