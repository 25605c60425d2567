"""The reflector's check and the rulebook, on any text."""

import os
import re
from bisect import bisect_left
from collections.abc import Iterable
from datetime import date
from pathlib import Path

from tieout.audits.ratios import with_ratio_words
from tieout.audits.result import Audit, AuditedFigure, Breach, WrongClaim
from tieout.audits.sources import Source, Sources
from tieout.audits.text import Text, read_text
from tieout.card import Card
from tieout.config import DeskConfig
from tieout.config.desk import find_desk
from tieout.evidence import Evidence, Fact
from tieout.evidence.display import show, span_of
from tieout.evidence.prose import Prose, Sentence, Span
from tieout.language import detect, say, speaking
from tieout.periods import find_periods
from tieout.review import Checker, screen
from tieout.review.facts import Facts, is_cell
from tieout.review.tie import Checked
from tieout.runs import Run


def audit(
    file_or_text: str | os.PathLike[str],
    evidence: Source | Iterable[Source] = (),
    *,
    desk: str | Path | None = None,
    as_of: date | None = None,
) -> Audit:
    """Tie each figure in a text to the evidence, and screen its wording. It calls no model and no data provider.

    Each piece of evidence is a path (a document, a price file, a tool's or a run's JSON, or a folder of them),
    a run or its id, or an `Evidence`. "Last year" counts back from `as_of`, which is today by default.
    """
    text = read_text(file_or_text)
    return Auditor(evidence, desk=desk, as_of=as_of).check(text)


class Auditor:
    """Reads the evidence once, for any number of texts."""

    def __init__(
        self,
        evidence: Source | Iterable[Source] = (),
        *,
        desk: str | Path | DeskConfig | None = None,
        as_of: date | None = None,
    ) -> None:
        self._config = desk if isinstance(desk, DeskConfig) else DeskConfig(find_desk(desk))
        self._metrics, self._as_of = with_ratio_words(self._config.metrics), as_of
        given = [evidence] if isinstance(evidence, str | os.PathLike | Evidence | Run) else evidence
        self._sources = Sources(given, self._metrics, self._config.names, as_of or date.today())

    def check(self, text: str | Text) -> Audit:
        """A string here is always the text itself."""
        text = Text(text) if isinstance(text, str) else text
        words, sources = text.words, self._sources
        # A run's card says which period is meant where the text does not.
        card = sources.cards[0] if len(sources.cards) == 1 else Card(request="", as_of=sources.as_of)
        card = card.model_copy(update={"subjects": (), "as_of": self._as_of or card.as_of, "language": detect(words)})
        with speaking(card.language):
            named = [period for _, _, period in find_periods(words, card.as_of)] if sources.data else []
            evidence = sources.evidence(named, words)
            checker = Checker(card, evidence, self._metrics, self._config.names)
            checked = list(checker.check(words))
            figures: list[AuditedFigure] = []
            marked = Prose(sentences=tuple(_mark(each, text, checker.facts, figures) for each in checked))
            claims = [
                WrongClaim(
                    line=text.line(each.sentence.line),
                    quote=each.sentence.text,
                    reason=f"{reason} " + "; ".join(_in_words(fact, checker.facts) for fact in facts),
                )
                for each in checked
                for reason, facts in each.claims
                if facts and "wrong" in reason
            ]
            return Audit(
                file=text.name,
                figures=figures,
                claims=claims,
                compliance=self._breaches(marked, text),
                inputs=_inputs([figure.fact for figure in figures if figure.fact], checker.facts),
                notes=evidence.notes,
                language=card.language,
                marked=marked,
            )

    def _breaches(self, prose: Prose, text: Text) -> list[Breach]:
        lines: dict[str, list[int]] = {}
        for sentence in prose.sentences:
            lines.setdefault(sentence.text, []).append(text.line(sentence.line))
        findings = {(finding.rule, finding.quote): finding for finding in screen(prose, self._config.rules)}
        found = [
            Breach(rule=finding.rule, line=line, quote=finding.quote, reason=finding.reason)
            for finding in findings.values()
            for line in lines[finding.quote]
        ]
        return sorted(found, key=lambda breach: breach.line)


def _mark(checked: Checked, text: Text, facts: Facts, figures: list[AuditedFigure]) -> Sentence:
    """The sentence as it was written, with a span for each figure. Adds the figures to `figures`."""
    sentence, spans, position = checked.sentence, [], 0
    for figure, tie in checked.ties:
        written, fact = sentence.text[figure.start : figure.end], None if tie.verdict == "untraced" else tie.fact
        spans += [Span(text=sentence.text[position : figure.start]), Span(text=written, ref=str(len(figures)))]
        position = figure.end
        figures.append(
            AuditedFigure(
                text=written,
                line=text.line(sentence.line + bisect_left(sentence.breaks, figure.start)),
                verdict=tie.verdict,
                fact=fact,
                evidence=_in_words(fact, facts) if fact else "",
                sentence=sentence.text[:500],
            )
        )
    return sentence.model_copy(update={"spans": (*spans, Span(text=sentence.text[position:])), "faults": ()})


def _in_words(fact: Fact, facts: Facts) -> str:
    inputs = [facts.by_id[ref] for ref in fact.inputs if ref in facts.by_id]
    values = {each.id: show(each) for each in inputs}
    formula = re.sub(r"\bF\d+", lambda ref: values.get(ref[0], ref[0]), fact.formula).replace("_", " ")
    sources = "; ".join(dict.fromkeys(each.source for each in inputs or [fact]))
    span = fact.period if is_cell(fact) or (inputs and is_cell(inputs[0])) else span_of(fact)
    what = say(", ", "，").join(
        filter(None, [facts.who(fact), facts.metrics.label(fact.metric).strip(), span.label if span else ""])
    )
    return f"{show(fact)}: {what}" + (f" = {formula}" if inputs else "") + f" ({sources})"


def _inputs(used: list[Fact], facts: Facts) -> list[Fact]:
    found: dict[str, Fact] = {}
    for fact in used:  # grows as it goes
        new = {ref: facts.by_id[ref] for ref in fact.inputs if ref in facts.by_id and ref not in found}
        found |= new
        used += new.values()
    return list(found.values())
