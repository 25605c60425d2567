"""CPU time of an audit as the text grows, against 10,000 facts, and of the parsers on hostile text.

python benchmarks/claims_speed.py
"""

import random
import string
import tempfile
import time
from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path

from tieout import Evidence, Fact, Period, Subject
from tieout.audits import Auditor
from tieout.config import DeskConfig
from tieout.review import find_figures, screen
from tieout.settings import DEFAULT_DESK

YEARS = range(2014, 2024)
METRICS = ["revenue", "net_income", "operating_income", "gross_profit", "capex"]
METRICS += ["total_assets", "inventory", "cash", "debt", "equity"]
HOSTILE = ["1", "1,", "1,000", "1.", "$", "(", "(1", "-", "1-", "1 to ", "one ", "一", "百分之", "about 1", "1%", " "]
HOSTILE += ["a third ", "2012 ", "Q1 ", "from 1 ", "Apple ", "rose ", "[F1]", "[F1, ", "“", "= 1 ", "| 1 ", ". ", "1\n"]


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def memo(words: int, rows: list[tuple[str, str, list[int]]], rng: random.Random) -> str:
    """About one word in ten is a figure, and a third of those have to be worked out."""
    paragraphs, count = [], 0
    while count < words:
        who, what, values = rng.choice(rows)
        n = rng.randrange(1, len(YEARS))
        now, before = values[n], values[n - 1]
        paragraphs.append(
            f"{who}{what} {'rose' if now > before else 'fell'} {abs(now / before - 1):.1%} to ${now:,} million in "
            f"{YEARS[n]}, from ${before:,} million in {YEARS[n - 1]}. "
            "Management discussed the result at length on its call."
        )
        count += len(paragraphs[-1].split())
    return "\n\n".join(paragraphs)


def main() -> None:
    rng, desk = random.Random(0), DeskConfig(DEFAULT_DESK)

    def name() -> str:
        return "".join(rng.choices(string.ascii_lowercase, k=6)) + "o"

    def values() -> list[int]:
        return [rng.randrange(5000, 9000) for _ in YEARS]

    series = [(company, metric, values()) for company in [name().title() for _ in range(100)] for metric in METRICS]
    facts = [
        Fact(
            entity=company,
            metric=metric,
            value=value * 1e6,
            unit="USD",
            start=p.start,
            end=p.end,
            period=p,
            source="test",
        )
        for company, metric, held in series
        for year, value in zip(YEARS, held, strict=True)
        for p in [Period(start=date(year, 1, 1), end=date(year, 12, 31), year=year, fiscal=True)]
    ]
    ledger = Evidence(facts=facts, subjects=[Subject(symbol=company) for company, _, _ in series])
    rows = [("", f"{name().title()} {name()} revenue", values()) for _ in range(1000)]
    with tempfile.TemporaryDirectory() as folder:
        lines = [
            ["(in millions)", *map(str, YEARS)],
            ["---"] * 11,
            *([label, *(f"${v:,}" for v in held)] for _, label, held in rows),
        ]
        Path(folder, "table.md").write_text("\n".join("| " + " | ".join(line) + " |" for line in lines), "utf-8")
        print(f"reading a Markdown table of 10,000 cells: {seconds(lambda: Auditor(folder, desk=desk)):.2f} s")
        cases = {
            "facts": (Auditor(ledger, desk=desk), [(f"{c}'s ", desk.metrics.label(m), held) for c, m, held in series]),
            "cells": (Auditor(folder, desk=desk), rows),
        }
    for kind, (auditor, own) in cases.items():
        auditor.check("The rulebook is compiled once.")
        for words in (10_000, 40_000):
            text = memo(words, own, rng)
            taken, counts = min(seconds(partial(auditor.check, text)) for _ in range(3)), auditor.check(text).counts
            tied = f"{counts['tied']} of {counts.total()} figures tied"
            prose = auditor.check(text).marked
            rules = min(seconds(partial(screen, prose, desk.rules)) for _ in range(3))
            print(f"{words:,} words against 10,000 {kind}: {taken:.2f} s, of which the rulebook {rules:.2f} s; {tied}")

    for label, work, size in (
        ("figure parser", find_figures, 20_000),
        ("whole audit", Auditor(desk=desk).check, 8_000),
    ):
        times = {unit: [seconds(partial(work, unit * (n // len(unit)))) for n in (size, 4 * size)] for unit in HOSTILE}
        slowest = max(times, key=lambda unit: times[unit][1])
        growth = {unit: large / max(small, 0.02) for unit, (small, large) in times.items()}
        steepest = max(growth, key=growth.__getitem__)
        print(f"{label}, {4 * size:,} hostile characters: at most {times[slowest][1]:.2f} s ({slowest!r})")
        print(f"    and {growth[steepest]:.1f} times as long as a quarter of them ({steepest!r})")


if __name__ == "__main__":
    main()
