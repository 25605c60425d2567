"""Figures that no label names in full, but that lie together in one row or column of a table.

One value is found by chance among thousands of cells. Several in one line, of a table that the words describe, are not.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

from tieout.evidence import Fact
from tieout.review.binding import Reading
from tieout.review.facts import Facts, is_cell
from tieout.review.lines import NARROWING, WEAK, Line, terms
from tieout.review.mentions import Mention
from tieout.review.scope import Scope
from tieout.review.typed import Tie, tie_to_line
from tieout.words import is_ordinary

_POINTER = re.compile(r"\b(?:this|that) (?:segment|division|business|unit|region|market|venue|channel|category)\b")
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")


def tie_together(reading: Reading, scopes: dict[Mention, Scope], facts: Facts) -> dict[Mention, Tie]:
    """`scopes` are those of the figures that are still untraced."""
    groups: dict[object, dict[Mention, Fact]] = defaultdict(dict)
    for value, scope in scopes.items():
        for cell in _cells(value, scope, facts):
            line = facts.rows.of(cell)
            if line.label["row"] in cell.quote:
                is_fit = (
                    _is_loosely_named(line, scope, facts) and tie_to_line(reading, value, scope, facts, line) == cell
                )
                places: list[object] = [line] if is_fit else []
            else:  # its row has only a date or a number for a name
                places = [line, (cell.source, cell.quote)] if _is_listed(reading, value, scope, cell, facts) else []
            for place in places:
                groups[place].setdefault(value, cell)
    found = [group for group in groups.values() if len({cell.id for cell in group.values()}) == len(group) > 1]
    return {value: Tie("tied", cell) for group in sorted(found, key=len) for value, cell in group.items()}


def _cells(value: Mention, scope: Scope, facts: Facts) -> Iterator[Fact]:
    figure = value.value
    is_worked = scope.operations - {"sum", "ratio" if figure.units == ("fraction",) else ""}
    if is_worked or any(figure.reach) or figure.size < 10 * figure.step or not scope.is_reported:
        return
    for fact in facts.sized(figure):
        is_theirs = not fact.entity or scope.topic.entities in ((), (fact.entity,))
        if is_cell(fact) and "table" in fact.rows[0] and is_theirs and (figure.sign or 1) * fact.value > 0:
            yield fact


def _is_loosely_named(line: Line, scope: Scope, facts: Facts) -> bool:
    """The words point to no other row, and the label has most of them or "this segment" stands for the rest."""
    words, has_pointer = _POINTER.subn(" ", scope.own)
    said = terms(words) - WEAK - facts.name_terms(line.facts[0].entity)
    shared, extra = said & line.needed, said - line.known
    if not shared or not line.decisive <= said or extra & NARROWING:
        return False
    if any(other.needed & said > shared for other in facts.rows.beside(line)):
        return False
    is_plain = all(is_ordinary(word) or word == "gross" for word in words.lower().split() if terms(word) & extra)
    is_named = len(shared) > len(line.needed - WEAK - said) or has_pointer
    return bool(is_named and is_plain and len(shared) >= 2 * len(extra))


def _is_listed(reading: Reading, value: Mention, scope: Scope, cell: Fact, facts: Facts) -> bool:
    """In a list of instruments, the caption says what they are, and the figure's words may say which column."""
    line, own = facts.rows.of(cell), terms(scope.own) - WEAK
    if len(terms(reading.wording) & line.part("table") - WEAK - terms(" ".join(_YEAR.findall(reading.text)))) < 2:
        return False
    rivals = (other for other in facts.rows.beside(line) if value.value.fits(other.facts[0].unit))
    if own & NARROWING - line.known or any(len(other.needed & own) > len(line.needed & own) for other in rivals):
        return False
    # A table of one row a year is no list: there the period picks the row.
    years = set(_YEAR.findall(cell.quote))
    return len(_YEAR.findall(cell.quote)) > 1 and all(
        str(m.value.end.year) in years or (m.value.start == m.value.end and reading.written(m) in line.label["table"])
        for m in reading.of("period")
    )
