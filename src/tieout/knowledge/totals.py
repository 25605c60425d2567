"""Whether a statement's totals add up. Where they do not, it was misprinted or misread."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from tieout.knowledge.outline import Statement
from tieout.knowledge.tables import Row

Figures = list[Decimal]

_LONGEST_RUN = 60
_SUBTOTALS = ("current_assets", "current_liabilities", "total_assets")
# total = the sum of the parts
_IDENTITIES = [
    ("total_assets", ["total_liabilities_and_equity"]),
    ("revenue", ["cost_of_revenue", "gross_profit"]),
]


def mismatches(statement: Statement) -> Iterator[tuple[int, str]]:
    """Each column that does not add up, with the label of the total at which it fails."""
    rows, known = statement.rows, statement.standard
    failed = dict(_unsummed(rows, {known[metric] for metric in _SUBTOTALS if metric in known}))
    identities = list(_IDENTITIES)
    if "total_equity" in known and known["total_equity"] < known.get("total_liabilities_and_equity", 0):
        outside = any(re.search("(?i)redeemable|mezzanine|temporary", row.label) for row in rows)
        identities += [("total_liabilities_and_equity", ["total_liabilities", "total_equity"])] * (not outside)
    for total, parts in identities:
        if not all(metric in known and rows[known[metric]].values for metric in (total, *parts)):
            continue
        if "gross_profit" in parts and known["gross_profit"] != known["cost_of_revenue"] + 1:
            continue  # something else is charged before the gross profit
        printed = _figures(rows[known[total]])
        addends = [_figures(rows[known[part]], cost=part == "cost_of_revenue") for part in parts]
        failed |= dict.fromkeys(_off(printed, addends), rows[known[total]].label)
    yield from sorted(failed.items())


def _unsummed(rows: Sequence[Row], totals: set[int]) -> Iterator[tuple[int, str]]:
    """Each subtotal replaces the run of rows that it sums. One of `totals` that sums no run is off."""
    stack: list[Figures] = []
    sure = True  # no row since the last total was unreadable
    for i, row in enumerate(rows):
        if not row.values:
            sure = False
        if not row.values or re.match("其中", row.label):  # "of which"
            continue
        figures = _figures(row)
        if re.match(r"(?i)less\b|减", row.label):
            figures = [-abs(figure) for figure in figures]
        shortest = 1 if i in totals else 2
        runs = [(_off(figures, stack[-n:]), -n) for n in range(shortest, min(len(stack), _LONGEST_RUN) + 1)]
        off, start = min(runs, key=lambda run: (len(run[0]), run[1]), default=([], 0))
        if start and (i in totals or (not off and any(figures))):
            del stack[start:]
            if sure:
                yield from ((column, row.label) for column in off)
        stack.append(figures)


def _figures(row: Row, *, cost: bool = False) -> Figures:
    return [abs(value or Decimal()) if cost else value or Decimal() for value in row.values]


def _off(total: Figures, parts: Sequence[Figures]) -> list[int]:
    """The columns in which the parts miss the total by more than their rounding can."""
    return [
        column
        for column, figure in enumerate(total)
        if abs(figure - sum(part[column] for part in parts)) * 2 > (len(parts) + 1) * _last_digit(figure)
    ]


def _last_digit(figure: Decimal) -> Decimal:
    return Decimal(1).scaleb(int(figure.as_tuple().exponent))
