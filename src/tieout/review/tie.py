"""Ties each figure in a text to a fact, or says why it cannot."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from tieout.card import Card, Names, Subject
from tieout.evidence import Evidence, Fact, Passage
from tieout.evidence.metrics import Metrics
from tieout.evidence.prose import CITATION, Objection, Prose, Sentence, Span
from tieout.language import say
from tieout.review.binding import UNKNOWN, Reading, Topic
from tieout.review.citations import read_citation
from tieout.review.claims import Fault, wrong_comparisons, wrong_directions
from tieout.review.facts import Facts, owners_of
from tieout.review.figures import Figure
from tieout.review.mentions import Mention, find_mentions
from tieout.review.printing import is_reference, print_sentence
from tieout.review.sentences import split
from tieout.review.timing import main_periods
from tieout.words import blank

MAX_SENTENCE = 3000  # characters; binding compares every mention with every other


class Checker:
    """Reads text against one card and its evidence. `known` are further names to recognise."""

    def __init__(self, card: Card, evidence: Evidence, metrics: Metrics, known: Iterable[Subject] = ()) -> None:
        entities = dict.fromkeys(entity for fact in evidence.facts for entity in fact.entity.split(" vs ") if entity)
        self.card = card
        self.names = Names([*card.subjects, *evidence.subjects, *(Subject(symbol=e) for e in entities), *known])
        self.facts = Facts(card, evidence, metrics, self.names)
        self.metrics, self.passages = self.facts.metrics, self.facts.passages
        self.subjects = tuple(subject.symbol for subject in card.subjects) or tuple(entities)

    def read(self, markdown: str, by_model: bool = False) -> Prose:
        sentences: list[Sentence] = []
        previous = Topic()
        for sentence in split(markdown):
            topic = self._topic_of(sentence.context)
            if sentences and sentences[-1].block == sentence.block and sentence.style != "cell":
                topic = Topic(
                    previous.entities or topic.entities,
                    previous.metric or topic.metric,
                    previous.period or topic.period,
                    named=previous.named,
                )
            if not topic.entities and len(self.subjects) == 1:
                topic = replace(topic, entities=self.subjects)
            checked, previous = self._check(sentence, topic)
            sentences.append(checked.model_copy(update={"by_model": by_model}))
        return Prose(sentences=tuple(sentences))

    def mentions(self, text: str) -> list[Mention]:
        return find_mentions(text, self.card, self.names, self.metrics)

    def _topic_of(self, context: str) -> Topic:
        """Of a heading and a table's labels, the innermost that names each thing."""
        topic = Topic()
        for label in context[:MAX_SENTENCE].split(" | "):
            mentions = self.mentions(label) if label else []
            entities, metrics, periods, strays = (
                list(dict.fromkeys(m.value for m in mentions if m.kind == kind))
                for kind in ("entity", "metric", "period", "stray")
            )
            # In a table, a label that means nothing to us may be another company or another measure.
            is_unknown = (
                strays and not (entities or metrics) and context.count(" | ") > 1 and not context.startswith(label)
            )
            topic = Topic(
                tuple(entities) or topic.entities or ((label,) if is_unknown and len(self.subjects) > 1 else ()),
                UNKNOWN if is_unknown or topic.metric == UNKNOWN else metrics[0] if len(metrics) == 1 else topic.metric,
                periods[0] if len(periods) == 1 else topic.period,
            )
        return replace(topic, firm=frozenset(["entities", "metric", "period"] if context.count(" | ") > 1 else []))

    def _check(self, sentence: Sentence, inherited: Topic) -> tuple[Sentence, Topic]:
        text = sentence.text
        if len(text) > MAX_SENTENCE:
            objection = Objection(summary=_untied(), reason="This sentence is too long to check.", sentence=text)
            return sentence.model_copy(update={"spans": (Span(text=text),), "faults": (objection,)}), Topic()
        ids = [ref for match in CITATION.finditer(text) for ref in re.findall(r"[FP][\d.]+", match[1])]
        passages = [self.passages[ref] for ref in ids if ref in self.passages]
        mentions = find_mentions(
            blank(text, _quotations(text, passages)),
            self.card,
            self.names,
            self.metrics,
            inherited.period,
            inherited.named,
        )
        citations = _merge_citations(text, mentions)
        mentions = self._absorb(text, [m for m in mentions if m.kind != "citation"], citations, passages)
        silent = blank(text, [(c.start, c.end) for c in citations if not c.value]).replace("\0", " ")
        reading = Reading(silent, mentions, inherited, self.subjects)

        faults: list[Fault] = [
            (f"[{ref}] does not exist.", []) for ref in ids if ref not in self.facts.by_id and ref not in self.passages
        ]
        stated: dict[int, Fact] = {}
        labels: dict[int, list[str]] = {}
        for value in reading.values:
            if value.kind == "citation" and len(value.value) == 1:
                [fact] = self.facts.cited(value)
                cited = read_citation(reading, value, fact, self.facts, is_reference(reading, value))
                stated[value.start], labels[value.start] = fact, cited.labels
                if cited.fault:
                    faults.append(
                        (f"[{fact.id}] {cited.fault}: it is {self.facts.describe(fact).partition(' ')[2]}.", [])
                    )
                continue
            found = self._tie(reading, value)
            if isinstance(found, Fact):
                stated[value.start] = found
            elif found:
                faults.append(found)
        objections = [self._objection(_untied(), fault, text) for fault in faults]
        if not faults:
            summary = say("a direction or comparison did not agree with the facts", "涨跌方向或比较与事实不符")
            claims = [
                *(f for _, f in wrong_directions(reading, self.facts, stated)),
                *wrong_comparisons(reading, self.facts, stated),
            ]
            objections = [self._objection(summary, fault, text) for fault in claims]
        spans = print_sentence(reading, text, citations, stated, labels, self.facts)
        update = {"spans": spans, "faults": tuple(dict.fromkeys(objections))}
        return sentence.model_copy(update=update), self._leaves(reading)

    def _absorb(
        self, text: str, mentions: list[Mention], citations: list[Mention], passages: list[Passage]
    ) -> list[Mention]:
        """Keep the figures and citations that stand for a value. In "32.6% [F3]" only the figure does."""
        figures = [m for m in mentions if m.kind == "figure"]
        for citation in citations:
            citation.cited = citation.value
            cited = [self.facts.by_id[ref] for ref in citation.value if ref in self.facts.by_id]
            for figure in figures:
                figure.cited += [fact.id for fact in cited if figure.value.states(fact)]
            citation.value = [fact.id for fact in cited if not any(fact.id in figure.cited for figure in figures)]
            for figure in figures:
                if (
                    not citation.value
                    and figure.end <= citation.start
                    and not text[figure.end : citation.start].strip()
                ):
                    figure.end = citation.end
        about_a_company = any(m.kind == "entity" for m in mentions)
        sources = [self.card.request, *(passage.text for passage in passages)]
        exempt = [f for f in figures if not f.cited and _is_borrowed(text, f, sources, passages, about_a_company)]
        kept = [m for m in mentions if m not in exempt] + [citation for citation in citations if citation.value]
        return sorted(kept, key=lambda mention: mention.start)

    def _tie(self, reading: Reading, value: Mention) -> Fact | Fault | None:
        topic, written = reading.topic(value), reading.text[value.start : value.end].strip()
        figure: Figure | None = value.value if value.kind == "figure" else None
        cited = [self.facts.by_id[ref] for ref in (value.cited if figure else value.value)]
        if not figure and len(cited) > 1:
            # "Apple beat Microsoft [F1][F7]": each is printed with its own name, and must bear on the sentence.
            named = {m.value for m in reading.of("entity")}
            named |= set(self.subjects) if not named or reading.of("comparison") else set()
            strays = [f for f in cited if f.entity and not named & set(owners_of(f))]
            strays += [f for f in cited if topic.period and not self.facts.in_period(f, topic.period)]
            return (f"{written} cites a fact that the sentence is not about.", strays) if strays else None
        if not figure and is_reference(reading, value) and topic.metric in (None, UNKNOWN) and not topic.direction:
            topic = replace(topic, metric=cited[0].metric)  # it is printed with its measure's name
        found: Fact | None = None
        for entity in topic.entities or ("",):
            pool = cited or (
                self.facts.about(entity) + self.facts.about("") if entity else list(self.facts.by_id.values())
            )
            pool = [fact for fact in pool if not figure or figure.states(fact)]
            fitting = [fact for fact in pool if not self._mismatch(fact, entity, topic, reading, value)]
            if not fitting:
                return self._explain(written, pool, entity, topic, reading, value)
            found = fitting[0]
        return found

    def _mismatch(self, fact: Fact, entity: str, topic: Topic, reading: Reading, value: Mention) -> str:
        """What keeps this fact from being the one that the sentence speaks of, if anything."""
        if not fact.entity:  # a figure from the request
            about_data = topic.entities and reading.of("metric", "direction") and not reading.of("hedge")
            return "is the user's own figure, not data" if about_data else ""
        owners = owners_of(fact)
        if len(owners) == 1 and reading.is_difference(value):
            return "is not a difference"
        if len(owners) > 1 and any(m.value not in owners for m in reading.of("entity")):
            return "is about other companies"
        if entity not in owners and (entity or (len(self.subjects) > 1 and len(owners) == 1)):
            return f"is not about {self.names.name(entity)}" if entity else "is not given to any company here"
        measures = self._measures(topic, fact, reading.text[: value.start])
        if not (fact.metric.removesuffix("_gap") in measures or (len(owners) > 1 and not measures)):
            if topic.metric in (None, UNKNOWN) and not measures:
                return "is not named by its measure here"
            return f"is not the {self.metrics.label(topic.metric or 'return')}"
        if not self.facts.in_period(fact, topic.period):
            return f"is not for {topic.period.label}" if topic.period else "is not for the card's period: name its own"
        if value.kind == "figure" and fact.value and len(owners) == 1:
            sign, metric = value.value.sign, self.metrics[fact.metric]
            unsigned_loss = not sign and fact.value < 0 and not (metric.magnitude or topic.direction)
            if sign * fact.value < 0 or unsigned_loss:
                return "has the other sign"
        return ""

    def _measures(self, topic: Topic, fact: Fact, before: str) -> Sequence[str]:
        """The measures that a figure can be, given the words around it."""
        if topic.metric == UNKNOWN:
            return ()
        is_level = re.search(r"(?:\b(?:to|from|at)|[至到从由为]) ?$", before)
        name = topic.metric or ("price" if topic.direction else None)
        if not name:
            return ()
        metric = self.metrics[name]
        if topic.direction and not (metric.change or metric.magnitude or name == "return"):
            if fact.unit in ("fraction", "pp") and (metric.growth or not is_level):
                if topic.metric == "price" and self.facts.best(fact.entity, "price_return", fact.period):
                    return ("price_return", "total_return")
                return self.metrics.members(metric.growth or f"{name}_growth")
            if not is_level:
                return (f"{name}_change",)
        members = self.metrics.members(name)
        if (
            "first_close" in members
            and len(members) > 1
            and not (topic.period and topic.period.start == topic.period.end)
        ):
            # "closed at" is the last close; only "from" or "started" makes it the first.
            return ("first_close",) if re.search(r"(?:\bfrom|[从由]) ?$", before) else members[:-1]
        if name == "first_close" and re.search(r"\b(?:ended|finished|to)\b[^,;]{0,20}$", before):
            return ("last_close",)
        return members

    def _explain(
        self, written: str, pool: list[Fact], entity: str, topic: Topic, reading: Reading, value: Mention
    ) -> Fault:
        metric = topic.metric if topic.metric not in (None, UNKNOWN) else "return" if topic.direction else None
        serving = self.facts.best(entity, metric, topic.period) if metric and entity else []
        if not pool and value.kind == "figure":
            pool = [fact for fact in self.facts.by_id.values() if value.value.states(fact)]
        if not pool:
            return f"{written} is not among the facts. Cite a fact by its id, and do no arithmetic.", serving
        why = self._mismatch(pool[0], entity, topic, reading, value)
        return f"{written} {why}: it is {self.facts.describe(pool[0])}.", [f for f in serving if f is not pool[0]]

    def _objection(self, summary: str, fault: Fault, sentence: str) -> Objection:
        reason, serving = fault
        hint = " The facts: " + "; ".join(map(self.facts.describe, serving)) + "." if serving else ""
        return Objection(summary=summary, reason=reason + hint, sentence=sentence)

    def _leaves(self, reading: Reading) -> Topic:
        """The topic that the next sentence's "it" refers to."""
        inherited = reading.inherited
        entities = tuple(dict.fromkeys(m.value for m in reading.of("entity") if not m.is_object))
        metrics = {m.value for m in reading.of("metric")} or {"return" for _ in reading.of("direction")}
        periods = [m.value for m in main_periods(reading) if m.value.start < m.value.end]
        period = periods[0] if len(periods) == 1 and reading.values else None if periods else inherited.period
        return Topic(
            entities or inherited.entities,
            metrics.pop() if len(metrics) == 1 else None,
            period,
            named=tuple(dict.fromkeys(m.value for m in reading.of("entity"))) or inherited.named,
        )


def _untied() -> str:
    return say("a figure did not tie out", "有数字未能与数据核对一致")


def _squeeze(text: str) -> str:
    return "".join(text.replace("’", "'").split()).lower()


def _quotations(text: str, passages: list[Passage]) -> list[tuple[int, int]]:
    """Words quoted from a cited passage are that source's to answer for. A lone figure in quotes is not."""
    quotes = re.finditer(r'“([^“”]{8,})”|"([^"]{8,})"', text)
    return [
        quote.span()
        for quote in quotes
        if len(re.findall(r"[A-Za-z]{2,}|[\u3400-\u9fff]", quote[0])) >= 4
        and any(_squeeze(quote[1] or quote[2]).rstrip(".,。…") in _squeeze(passage.text) for passage in passages)
    ]


def _is_borrowed(
    text: str, figure: Mention, sources: list[str], passages: list[Passage], about_a_company: bool
) -> bool:
    """A number in a name ("Windows 10") that a source uses, or one in a cited passage about no company."""
    written = re.escape(text[figure.start : figure.value.end])
    alone = re.compile(rf"(?<![\d.,]){written}(?![\d%]|[.,]\d)")
    if not about_a_company and any(not passage.entity and alone.search(passage.text) for passage in passages):
        return True
    name = re.search(r"\b[a-z]?[A-Z]\w+ $", text[: figure.start])
    is_bare = not figure.value.units and figure.value.step == 1
    return bool(name and is_bare and any(re.search(rf"{re.escape(name[0])}{written}\b", source) for source in sources))


def _merge_citations(text: str, mentions: list[Mention]) -> list[Mention]:
    merged: list[Mention] = []
    for citation in (m for m in mentions if m.kind == "citation"):
        if merged and not text[merged[-1].end : citation.start].strip():
            merged[-1].end, merged[-1].value = citation.end, merged[-1].value + citation.value
        else:
            merged.append(citation)
    return merged
