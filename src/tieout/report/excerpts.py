"""The printed words behind a figure, with the figure picked out."""

import re
from math import isclose

from tieout.evidence import Fact

_NUMBER = re.compile(r"((?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?)")
_SCALES = (1, 1e-4, 1e-2, 1e3, 1e4, 1e6, 1e8, 1e9, 1e12)


def marked(fact: Fact) -> list[tuple[str, bool]]:
    """The fact's quote in pieces, each with whether it is the figure."""
    pieces = _NUMBER.split(fact.quote)
    sizes = {n: float(piece.replace(",", "")) for n, piece in enumerate(pieces) if n % 2}
    fitting = ({n for n, size in sizes.items() if isclose(size * scale, abs(fact.value))} for scale in _SCALES)
    own = next(filter(None, fitting), set())
    return [(piece, n in own) for n, piece in enumerate(pieces)]


def excerpts(facts: list[Fact]) -> dict[tuple[str, str], list[list[tuple[str, bool]]]]:
    """By page and table heading, each quoted row once, with every figure that was taken from it."""
    rows: dict[tuple[str, str], dict[str, list[list[tuple[str, bool]]]]] = {}
    for fact in (fact for fact in facts if fact.page and fact.quote):
        heading = fact.rows[0].get("heading", "") if fact.rows else ""
        rows.setdefault((fact.source, heading), {}).setdefault(fact.quote, []).append(marked(fact))
    return {
        place: [
            [(same[0][0], any(mark for _, mark in same)) for same in zip(*each, strict=True)]
            for each in quotes.values()
        ]
        for place, quotes in rows.items()
    }
