"""Facts and comparisons as CSV and xlsx. Every figure names its run and fact, and text never becomes a formula."""

import csv
import io
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import xlsxwriter

from tieout.evidence import Fact
from tieout.evidence.display import show, span_of
from tieout.runs import Run

FACT_COLUMNS = ("id", "kind", "entity", "metric", "value", "unit", "start", "end", "source", "formula", "doubt", "data")
_FORMATS = {"fraction": "0.0%", "pp": "0.0%", "count": "#,##0", "probability": "0.000"}


class Figure(NamedTuple):
    run: str
    fact: Fact


class Outcome(NamedTuple):
    """How one subject of a batch fared."""

    id: str
    status: str
    error: str | None
    run: Run | None


Rows = list[list[str | Figure | None]]


def fact_rows(runs: Sequence[Run]) -> Rows:
    def cell(run: Run, fact: Fact, column: str) -> str | Figure:
        return Figure(run.id, fact) if column == "value" else str(getattr(fact, column) or "")

    rows: Rows = [[run.id, *(cell(run, fact, c) for c in FACT_COLUMNS)] for run in runs for fact in run.facts]
    return [["run", *FACT_COLUMNS], *rows]


def comparison_rows(outcomes: Mapping[str, Outcome]) -> Rows:
    """A row for each subject, entity and period, of the figures that the reports published."""
    rows: list[tuple[list[str], dict[tuple[str, str], Figure], list[str]]] = []
    for subject, outcome in outcomes.items():
        report = outcome.run.document if outcome.run else None
        groups: dict[tuple[str, str], dict[tuple[str, str], Figure]] = {}
        if report:
            by_id = {fact.id: fact for fact in report.evidence.facts}
            for fact in [by_id[ref] for ref in report.table] or report.cited()[0]:
                span = fact.period or span_of(fact)
                cells = groups.setdefault((fact.entity, span.label if span else ""), {})
                cells[fact.metric, fact.unit] = Figure(outcome.id, fact)  # dollars and euros share no column
        for group, cells in (groups or {("", ""): {}}).items():
            notes = [*report.alerts(), *_shortfalls(cells), *report.evidence.notes] if report else [outcome.error or ""]
            rows.append(([subject, *group], cells, [outcome.status, outcome.id, " ".join(notes)]))
    columns = list(dict.fromkeys(column for _, cells, _ in rows for column in cells))
    head = ["subject", "entity", "period", *(f"{metric} ({unit})" for metric, unit in columns), "status", "run", "note"]
    body: Rows = [[*before, *map(cells.get, columns), *after] for before, cells, after in rows]
    return [list(head), *body]


def _shortfalls(cells: Mapping[tuple[str, str], Figure]) -> list[str]:
    """A part of a year must not stand unmarked beside whole ones."""
    facts = (figure.fact for figure in cells.values() if figure.fact.start and figure.fact.period)
    return list(dict.fromkeys(f"The data covers only {s.label}." for f in facts if (s := span_of(f)) and s != f.period))


def with_references(rows: Rows) -> Rows:
    """CSV has no links, so each column of figures is followed by one of their fact ids."""
    figures = {n for row in rows for n, cell in enumerate(row) if isinstance(cell, Figure)}

    def beside(cell: str | Figure | None) -> str | None:
        return cell.fact.id if isinstance(cell, Figure) else cell and f"{cell} fact"

    return [[each for n, c in enumerate(row) for each in ([c, beside(c)] if n in figures else [c])] for row in rows]


def to_csv(rows: Rows) -> bytes:
    def text(cell: str | Figure | None) -> object:
        if isinstance(cell, Figure):
            return cell.fact.value
        return f"'{cell}" if cell and (cell[0] in "\t\r" or cell.lstrip().startswith(tuple("=+-@＝＋－＠"))) else cell

    file = io.StringIO()
    csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows([text(cell) for cell in row] for row in rows)
    return file.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles Chinese


def to_xlsx(facts: Rows, comparison: Rows | None = None) -> bytes:
    """A figure in the comparison is a link to its row among the facts."""
    file = io.BytesIO()
    places = {(c.run, c.fact.id): n for n, row in enumerate(facts, 1) for c in row if isinstance(c, Figure)}
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        if comparison:
            _write(book, "Comparison", comparison, places)
        _write(book, "Facts", facts, {})
    return file.getvalue()


def _write(book: Any, name: str, rows: Rows, places: Mapping[tuple[str, str], int]) -> None:
    sheet, bold = book.add_worksheet(name), book.add_format({"bold": True, "bottom": 1})
    colour = "#1a56a8" if places else "black"
    styles = {
        unit: book.add_format({"num_format": _FORMATS.get(unit, "#,##0.00"), "font_color": colour})
        for unit in (*_FORMATS, "")
    }
    for r, row in enumerate(rows):
        for c, cell in enumerate(row):
            if isinstance(cell, Figure):
                fact = cell.fact
                if place := places.get((cell.run, fact.id)):
                    tip = f"{fact.id}: {show(fact)}, {fact.source}"[:250]
                    sheet.write_url(r, c, f"internal:Facts!A{place}:M{place}", tip=tip)
                sheet.write_number(r, c, fact.value, styles.get(fact.unit, styles[""]))
            elif cell:
                sheet.write_string(r, c, cell, None if r else bold)
    sheet.freeze_panes(1, 1)
    sheet.autofit(max_width=420)
