"""Which measures a typed figure's words name: by the desk's vocabulary, or by the labels of a document's rows."""

import re
from dataclasses import dataclass
from itertools import islice, product

from tieout.evidence.display import show
from tieout.review.binding import UNKNOWN, Reading
from tieout.review.citations import EXTREME, SHARES, opens
from tieout.review.facts import Facts
from tieout.review.figures import Figure
from tieout.review.lines import WEAK, Line, Match, Terms, best, is_narrowed, terms
from tieout.review.mentions import Mention
from tieout.review.scope import Scope

# What stands between the things that are divided, and between those that are added or subtracted.
_OVER = re.compile(r"\b(?:as an? \w+(?: \w+)? of|over|among|to|divided by|(?:of|in)(?= (?:the )?total))\b|% of|占")
_AND = re.compile(r"\b(?:and|compared (?:to|with)|than|plus|minus)\b|[和与及、]")
_LOSS = re.compile(r"\b(net|operating) loss\b", re.IGNORECASE)
_WORKED_UNITS = ((), ("fraction",), ("pp", "fraction"), ("pp",), ("x",))


@dataclass(frozen=True)
class Named:
    lines: list[Line]
    is_certain: bool  # the words could mean nothing else, so a figure that differs is wrong
    is_list: bool = False  # they name several things


class Naming:
    def __init__(self, reading: Reading, value: Mention, scope: Scope, facts: Facts, entity: str) -> None:
        self.reading, self.value, self.scope, self.facts, self.entity = reading, value, scope, facts, entity
        self.figure: Figure = value.value
        self.owner = entity or (reading.subjects[0] if len(reading.subjects) == 1 else "")

    def lines(self) -> Named:
        scope, facts = self.scope, self.facts
        listed = [line for name in self._measures() for line in facts.lines_of(self.owner, name)]
        words = re.sub(r"\S{1,40}'s", " ", scope.own)
        phrase, names = terms(scope.phrase), facts.name_terms(self.owner)
        # A company has revenue of many kinds, but its shares have one return, whatever adjective it is given.
        if listed and facts.metrics[listed[0].facts[0].metric].tool != "price_history":
            cues = " ".join(map(self.reading.written, self.reading.of("metric", "direction", "comparison")))
            listed = [] if is_narrowed(words, phrase, names | terms(cues)) else listed
        rows = self._rows(words, names) if facts.rows else []
        # A row takes over from the vocabulary only where all of it is said, and it says more.
        whole = [m for m in rows if m.lacking < 1 and m.near - WEAK >= phrase - WEAK]
        if listed and ("ratio" in scope.operations or not any(m.near - WEAK > phrase - WEAK for m in whole)):
            return Named(listed + [m.line for m in whole], self._is_said())
        rows = whole if listed else rows
        is_list = len({m.near for m in rows if not m.line.is_prose}) > 1
        return Named([m.line for m in rows], self._is_exact(rows, terms(words) - names), is_list)

    def parts(self) -> list[list[Line]]:
        """For "capex as a share of revenue": the likeliest lines for the two sides, or for each thing in a list."""
        scope, facts = self.scope, self.facts
        if not scope.operations & {"ratio", "difference", "sum", "average"}:
            return []
        groups = [[line for name in scope.metrics for line in facts.lines_of(self.owner, name)[:1]]]
        is_ratio, earlier = "ratio" in scope.operations, scope.wider[-200:]
        own = f"{earlier} {scope.own}" if is_ratio and not scope.is_answer else scope.own
        cuts = list((_OVER if is_ratio else _AND).finditer(own))[:4]
        splits = [[own[: cut.start()], own[cut.end() :]] for cut in cuts]
        splits += [_AND.split(own.replace(",", " and "))[:8]] if cuts and "sum" in scope.operations else []
        splits += [self._around()] if is_ratio and not scope.is_answer else []
        for sides in splits if facts.rows else ():
            found = (self._find(side, f"{scope.wider} {own}") for side in sides if terms(side))
            options = [[m.line for m in matches if m.near and not m.line.is_prose][:3] for matches in found]
            groups += map(list, islice(product(*filter(None, options)), 9))
        return [group for group in groups if len(set(group)) == len(group) > 1]

    def _around(self) -> list[str]:
        """In "hardware was 75% of revenue" the figure stands between the part and the whole."""
        end = self.reading.clause(self.value, "figure", "period")[1]
        return [self.reading.wording[: self.value.start][-200:], self.reading.wording[self.value.end : end]]

    def _is_said(self) -> bool:
        topic, reading = self.scope.topic, self.reading
        if "metric" in topic.firm or self.scope.is_answer or (topic.direction and "entities" in topic.firm):
            return True
        named = {m.value for m in reading.of("metric", end=self.value.start)}
        return named == {topic.metric} and not reading.of("stray", end=self.value.start)

    def _is_exact(self, rows: list[Match], said: Terms) -> bool:
        """One label, all of it said and nothing else. Two rows of one name may still be two things."""
        levels = [m.line for m in rows if not m.line.is_change]
        if len({line.needed for line in levels}) != 1 or rows[0].lacking >= 1 or said - WEAK - rows[0].line.known:
            return False
        values = {show(fact) for line in levels if (fact := self.facts.at(line, self.scope.topic.period))}
        is_loose = rows[0].line.is_prose and not all(line.facts[0].period for line in levels)
        return len(values) == 1 and not is_loose

    def _find(self, own: str, wider: str) -> list[Match]:
        return best([match for match in self.facts.rows.find(own, wider) if self._could_be(match.line)])

    def _rows(self, words: str, names: Terms) -> list[Match]:
        """In the order in which the words name them."""
        own, elsewhere = self.scope.own, self.facts.rows.row_terms
        is_bare = not terms(own) - WEAK
        found = self._find(own, self.scope.wider)
        found = [m for m in found if m.near - WEAK or is_bare or (m.line.needed and m.near >= m.line.needed)]
        # A bare "Total" is named only by its table's words, so it has to account for all of the sentence's.
        found = [
            m for m in found if m.line.needed - WEAK or terms(words) - WEAK - names <= m.line.known or "total" in m.near
        ]
        explained = names.union(*(m.line.known for m in found))
        found = [m for m in found if not is_narrowed(words, m.near - WEAK or m.near, explained, elsewhere)]
        shared = frozenset.intersection(*(m.near for m in found)) if len(found) > 1 else frozenset()
        lowered = own.lower()
        return sorted(found, key=lambda m: min((lowered.find(t) % 9999 for t in m.near - shared), default=9999))

    def _could_be(self, line: Line) -> bool:
        scope, figure, fact = self.scope, self.figure, line.facts[0]
        asked, period = scope.operations, scope.topic.period
        if (fact.entity and self.entity and fact.entity != self.entity) or (line.is_change and "change" not in asked):
            return False
        if "per" in terms(scope.own) - line.known and "ratio" not in asked and "price" not in line.wording.lower():
            return False
        if figure.scale > 1 and line.decisive >= terms("per") and not asked:
            return False
        is_worked = asked - {"sum", "average"} or figure.units == ("x",)
        if not (figure.fits(fact.unit) or (is_worked and figure.units in _WORKED_UNITS)):
            return False
        if not (period and self.reading.of("period")):
            return True
        return any(self.facts.at(line, each) for each in (period, *scope.periods))

    def _measures(self) -> tuple[str, ...]:
        """The measures of the vocabulary that the figure can be, given the words around it."""
        topic, reading, metrics = self.scope.topic, self.reading, self.facts.metrics
        if loss := _LOSS.search(self.scope.own):
            return () if "per" in terms(self.scope.own) else (f"{loss[1].lower()}_income",)
        is_level, is_percent = reading.is_level(self.value), self.figure.units and self.figure.fits("fraction")
        is_price = is_level and not self.figure.fits("fraction") and SHARES.search(reading.text)
        name = topic.metric or ("price" if topic.direction or is_price or self.figure.units == ("x",) else UNKNOWN)
        if name == UNKNOWN:
            return ()
        if name in ("price", *metrics.members("price")) or (is_price and name == "return"):
            return self._prices(name, bool(is_percent and topic.direction))
        members = metrics.members(name)
        is_growth = is_percent and ("change" in self.scope.operations or (topic.direction and not is_level))
        if is_growth and name != "return" and not metrics[name].change and len(self.scope.periods) < 3:
            return (*metrics.members(metrics[name].growth or f"{name}_growth"), *members)
        return (*members, name.removesuffix("_growth")) if name.endswith("_growth") else members

    def _prices(self, name: str, is_return: bool) -> tuple[str, ...]:
        topic = self.scope.topic
        if is_return:  # "the price rose 31%" leaves dividends out; "Apple rose" may not
            is_price = topic.metric is not None and self.facts.series(self.owner, "price_return")
            return ("price_return",) if is_price else ("total_return", "price_return")
        if EXTREME.search(self.reading.lead(self.value)):
            return ()
        if topic.period and topic.period.start == topic.period.end:
            return ("last_close", "last_price", "first_close")
        if opens(self.reading, self.value) or (name == "first_close" and "metric" in self.reading.inherited.firm):
            return ("first_close",)
        return (name,) if name == "last_price" else ("last_close", "last_price")
