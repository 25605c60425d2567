"""Reads a text against the evidence, sentence by sentence."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace

from tieout.card import Card, Names, Subject
from tieout.evidence import Evidence, Fact
from tieout.evidence.metrics import Metrics
from tieout.evidence.prose import CITATION, Objection, Prose, Sentence, Span
from tieout.language import say
from tieout.review import quoting
from tieout.review.beside import misfit
from tieout.review.binding import UNKNOWN, Reading, Topic
from tieout.review.citations import loose_label, read_citation, unrelated
from tieout.review.claims import Fault, wrong_comparisons, wrong_dates, wrong_directions
from tieout.review.facts import Facts
from tieout.review.figures import Figure, find_figures, under_label
from tieout.review.lines import terms
from tieout.review.mentions import Mention, find_mentions
from tieout.review.printing import is_reference, print_sentence
from tieout.review.scope import Scope, scope_of
from tieout.review.sentences import split
from tieout.review.timing import main_periods
from tieout.review.together import tie_together
from tieout.review.typed import Tie, has_sign, tie_figure
from tieout.words import blank

# Binding compares every mention in a sentence with every other, so these keep the time linear in the text.
MAX_SENTENCE, MAX_VALUES = 3000, 40


@dataclass
class Checked:
    """A sentence, the verdict on each figure typed in it, and its directions and comparisons that the facts deny."""

    sentence: Sentence
    ties: list[tuple[Figure, Tie]] = field(default_factory=list)
    claims: list[Fault] = field(default_factory=list)


class Checker:
    """Reads text against one card and its evidence. `known` are further names to recognise.

    `book` gives an id to a fact that a sentence has worked out from others.
    """

    def __init__(
        self,
        card: Card,
        evidence: Evidence,
        metrics: Metrics,
        known: Iterable[Subject] = (),
        book: Callable[[Fact], Fact] | None = None,
    ) -> None:
        owners = dict.fromkeys(fact.entity for fact in evidence.facts)
        entities = dict.fromkeys(entity for each in owners for entity in each.split(" vs ") if entity)
        self.card, self._book = card, book
        self.names = Names([*card.subjects, *evidence.subjects, *(Subject(symbol=e) for e in entities), *known])
        self.facts = Facts(card, evidence, metrics, self.names)
        self.metrics, self.passages = self.facts.metrics, self.facts.passages
        self.subjects = tuple(subject.symbol for subject in card.subjects) or tuple(entities)
        self._topics: dict[str, Topic] = {}

    def read(self, markdown: str, by_model: bool = False) -> Prose:
        checked = self.check(markdown)
        return Prose(sentences=tuple(each.sentence.model_copy(update={"by_model": by_model}) for each in checked))

    def check(self, markdown: str) -> Iterator[Checked]:
        previous, block, question = Topic(), -1, None
        tied: dict[float, Fact] = {}
        for sentence in split(markdown):
            topic = self._topic_of(sentence.context)
            if sentence.block == block and sentence.style != "cell":
                carried = (previous.entities or topic.entities, previous.metric or topic.metric)
                topic = Topic(*carried, previous.period or topic.period, firm=topic.firm, named=previous.named)
            elif len(self.card.periods) != 1 and not topic.period:  # a text is about the period that it last named
                topic = replace(topic, period=previous.period)
            if not topic.entities and len(self.subjects) == 1:
                topic = replace(topic, entities=self.subjects)
            checked, reading = self._check(sentence, topic, question, tied)
            tied |= {figure.size: tie.fact for figure, tie in checked.ties if tie.verdict == "tied" and tie.fact}
            previous, block = _leaves(reading) if reading else Topic(), sentence.block
            is_open = reading and sentence.text.endswith(("?", "？", ":", "：")) and sentence.style != "cell"
            question = reading if is_open else None
            yield checked

    def mentions(self, text: str) -> list[Mention]:
        return find_mentions(text, self.card, self.names, self.metrics)

    def scopes(self, markdown: str, only: re.Pattern[str]) -> Iterator[tuple[Sentence, Figure, Scope]]:
        """What the words say of each figure, whatever the facts do, in the sentences that have `only`."""
        for sentence in (s for s in split(markdown) if len(s.text) <= MAX_SENTENCE and only.search(s.text)):
            mentions = [m for m in self.mentions(sentence.text) if m.kind != "citation" and not m.is_stranger]
            if sum(m.kind == "figure" for m in mentions) <= MAX_VALUES:
                reading = Reading(sentence.text, mentions, Topic(), self.subjects)
                yield from ((sentence, v.value, scope_of(reading, v, sentence.context, None)) for v in reading.values)

    def _topic_of(self, context: str) -> Topic:
        """Of a heading and a table's labels, the innermost that names each thing."""
        if context in self._topics:
            return self._topics[context]
        topic, in_table = Topic(), context.count(" | ") > 1
        for n, label in enumerate(context[:MAX_SENTENCE].split(" | ")):
            mentions = self.mentions(label) if label else []
            entities, metrics, periods, strays = (
                list(dict.fromkeys(m.value for m in mentions if m.kind == kind))
                for kind in ("entity", "metric", "period", "stray")
            )
            # In a table, a label that means nothing to us may be another company or another measure.
            is_unknown = strays and not (entities or metrics) and in_table and n > 1
            direction = next((m for m in mentions if m.kind == "direction" and in_table and n > 1), None)
            topic = Topic(
                tuple(entities) or topic.entities or ((label,) if is_unknown and len(self.subjects) > 1 else ()),
                UNKNOWN if is_unknown or topic.metric == UNKNOWN else metrics[0] if len(metrics) == 1 else topic.metric,
                periods[0] if len(periods) == 1 else topic.period,
                direction or topic.direction,
            )
        firm = ["entities", "metric", "period"] * in_table + ["heading"] * bool(topic.period)
        self._topics[context] = replace(topic, firm=frozenset(firm))
        return self._topics[context]

    def _check(
        self, sentence: Sentence, inherited: Topic, question: Reading | None, tied: dict[float, Fact]
    ) -> tuple[Checked, Reading | None]:
        text, facts = sentence.text, self.facts
        ids = [ref for match in CITATION.finditer(text) for ref in re.findall(r"[FP][\d.]+", match[1])]
        passages = [self.passages[ref] for ref in ids if ref in self.passages]
        mentions: list[Mention] = []
        if len(text) <= MAX_SENTENCE:
            unquoted = blank(text, [*quoting.quotations(text, passages), *quoting.splits(text, facts)])
            mentions = find_mentions(unquoted, self.card, self.names, self.metrics, inherited.period, inherited.named)
        if len(text) > MAX_SENTENCE or sum(m.kind in ("figure", "citation") for m in mentions) > MAX_VALUES:
            objection = Objection(summary=_untied(), reason="This sentence is too long to check.", sentence=text)
            refused = sentence.model_copy(update={"spans": (Span(text=text),), "faults": (objection,)})
            return Checked(refused, [(figure, Tie("untraced")) for figure in find_figures(text)]), None
        for mention in mentions if facts.rows else ():  # a capital does not make a row's label a company
            is_modifier = (
                any(m.start == mention.end + 1 and m.kind == "metric" for m in mentions) and text[mention.end] == " "
            )
            if mention.is_stranger and (is_modifier or terms(mention.value) <= facts.rows.vocabulary):
                mention.kind = "stray"
        label = sentence.context.partition(" | ")[2] if sentence.style == "cell" else ""
        for mention in (m for m in mentions if m.kind == "figure" and label):
            mention.value = under_label(mention.value, label)
        citations = quoting.merge_citations(text, mentions)
        mentions = quoting.absorb(text, mentions, citations, passages, facts)
        operands, hidden = quoting.working_shown(text, mentions)
        silent = blank(text, [*hidden, *((c.start, c.end) for c in citations if not c.value)]).replace("\0", " ")
        mentions = [m for m in mentions if not any(start <= m.start < end for start, end in hidden)]
        reading = Reading(silent, mentions, inherited, self.subjects)

        faults: list[Fault] = [
            (f"[{ref}] does not exist.", []) for ref in ids if ref not in facts.by_id and ref not in self.passages
        ]
        ties = {m: Tie("tied", tied[m.value.size]) if m.value.size in tied else Tie("untraced") for m in operands}
        stated: dict[int, Fact] = {}
        labels: dict[int, list[str]] = {}
        untraced: dict[Mention, Scope] = {}
        for value in reading.values:
            cited = facts.cited(value)
            if value.kind == "citation" and len(cited) > 1:
                if others := unrelated(reading, value, cited, facts):
                    faults.append((f"{reading.written(value)} cites a fact that the sentence is not about.", others))
            elif cited:
                fault = self._cite(reading, value, cited, stated, labels)
                faults += [fault] if fault else []
            else:
                scope = scope_of(reading, value, sentence.context, question)
                ties[value] = tie_figure(reading, value, scope, facts)
                untraced |= {value: scope} if ties[value].verdict == "untraced" else {}
        ties |= tie_together(reading, untraced, facts) if facts.rows and len(untraced) > 1 else {}
        for value in reading.values:
            fact = ties[value].fact if value in ties and ties[value].verdict == "tied" else stated.get(value.start)
            if fact and (why := misfit(reading, value, fact, facts, label)):
                faults.append((f"{reading.written(value)} {why}: it is {facts.describe(fact)}.", []))
                ties |= {value: Tie("untraced")} if value in ties else {}
        labels |= {
            m.start: loose_label(reading, m, tie.fact, facts)
            for m, tie in ties.items()
            if tie.fact and m not in operands
        }
        stated |= {m.start: tie.fact for m, tie in ties.items() if tie.verdict == "tied" and tie.fact}
        faults += [
            self._explain(text[m.start : m.value.end], m.value, tie) for m, tie in ties.items() if tie.verdict != "tied"
        ]

        # Arithmetic has been checked for its direction already.
        booked = {start: fact for start, fact in stated.items() if fact.id}
        claims = [*wrong_comparisons(reading, facts, booked), *wrong_dates(reading, facts)]
        for values, fault in wrong_directions(reading, facts, booked):
            denied = {v: replace(ties[v], verdict="contradicted") for v in values if v in ties}
            ties |= denied
            faults, claims = [*faults, fault] if denied else faults, [*claims, fault]
        summary = say("a direction or comparison did not agree with the facts", "涨跌方向或比较与事实不符")
        objections = [self._objection(_untied(), fault, text) for fault in faults]
        objections = objections or [self._objection(summary, fault, text) for fault in claims]
        if not objections:
            stated = {start: fact if fact.id else self._booked(fact) for start, fact in stated.items()}
        spans = print_sentence(reading, text, [*citations, *operands], stated, labels, facts)
        result = sentence.model_copy(update={"spans": spans, "faults": tuple(dict.fromkeys(objections))})
        verdicts = sorted(((m.value, tie) for m, tie in ties.items()), key=lambda pair: pair[0].start)
        return Checked(result, verdicts, claims), reading

    def _cite(
        self, reading: Reading, value: Mention, cited: list[Fact], stated: dict[int, Fact], labels: dict[int, list[str]]
    ) -> Fault | None:
        """A citation, or a figure that is typed beside its id."""
        is_aside = value.kind == "citation" and is_reference(reading, value, cited[0])
        readings = [(fact, read_citation(reading, value, fact, self.facts, is_aside)) for fact in cited]
        fact, found = min(readings, key=lambda pair: (bool(pair[1].fault), len(pair[1].labels)))
        stated[value.start], labels[value.start] = fact, found.labels
        if value.kind == "figure" and not has_sign(value.value, fact, reading, value, self.facts):
            found.fault = "has the other sign"
        if not found.fault:
            return None
        topic = reading.topic(value)
        metric = topic.metric if topic.metric not in (None, UNKNOWN) else fact.metric
        serving = [f for entity in topic.entities for f in self.facts.best(entity, metric, topic.period) if f != fact]
        return f"[{fact.id}] {found.fault}: it is {self.facts.describe(fact, with_id=False)}.", serving

    def _booked(self, fact: Fact) -> Fact:
        booked = self._book(fact) if self._book else fact
        self.facts.by_id[booked.ref] = booked
        return booked

    def _explain(self, written: str, figure: Figure, tie: Tie) -> Fault:
        alike = [fact for fact in self.facts.sized(figure) if fact != tie.fact][:1]
        found = f" It is the size of {self.facts.describe(alike[0])}." if alike else ""
        if tie.fact and alike and alike[0].entity not in tie.fact.entity:
            return f"{written} is not about {self.facts.who(tie.fact)}: it is {self.facts.describe(alike[0])}.", [
                tie.fact
            ]
        if tie.fact:
            return f"{written} does not agree with the fact that these words name.{found}", [tie.fact]
        advice = "Name its company, measure and period, or cite it by id." if alike else "Cite a fact by its id."
        return f"{written} does not tie to a fact that these words name.{found} {advice}", []

    def _objection(self, summary: str, fault: Fault, sentence: str) -> Objection:
        reason, serving = fault
        hint = " The facts: " + "; ".join(map(self.facts.describe, serving)) + "." if serving else ""
        return Objection(summary=summary, reason=reason + hint, sentence=sentence)


def _leaves(reading: Reading) -> Topic:
    """The topic that the next sentence's "it" refers to."""
    inherited = reading.inherited
    named = [m for m in reading.of("entity") if not m.is_guess]
    entities = tuple(dict.fromkeys(m.value for m in named if not m.is_object))
    metrics = {m.value for m in reading.of("metric")} or {"return" for m in reading.of("direction") if m.value}
    periods = list(dict.fromkeys(m.value for m in main_periods(reading)))
    periods = periods if len(periods) < 2 or not reading.of("link") else periods[:1]
    periods = [p for p in periods if p.start < p.end or re.search(r"\b(?:ended|as of)\b", reading.text, re.IGNORECASE)]
    is_set = len(periods) == 1 and (
        reading.values or len(reading.text) < 80 or not reading.of("direction", "comparison")
    )
    return Topic(
        entities or inherited.entities,
        metrics.pop() if len(metrics) == 1 else None,
        periods[0] if is_set else None if periods else inherited.period,
        named=tuple(dict.fromkeys(m.value for m in named)) or inherited.named,
    )


def _untied() -> str:
    return say("a figure did not tie out", "有数字未能与数据核对一致")
