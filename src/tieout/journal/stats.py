"""Figures over many runs."""

from collections import Counter
from statistics import median, quantiles
from typing import Self

from pydantic import BaseModel

from tieout.journal.records import RunEntry


class Stats(BaseModel):
    runs: int
    statuses: dict[str, int]
    success_rate: float | None  # passed, of the runs that have ended
    retries: int
    tool_calls: int
    tool_failures: int
    rejected_sentences: int
    approved: int
    not_approved: int
    calls: int
    tokens: int
    cost: float  # of the runs whose cost is known
    runs_of_unknown_cost: int
    median_seconds: float | None
    p95_seconds: float | None

    @classmethod
    def of(cls, entries: list[RunEntry]) -> Self:
        statuses, tallies = Counter(entry.status for entry in entries), [entry.tally for entry in entries]
        seconds = [entry.tally.seconds for entry in entries if entry.status in ("passed", "needs_review", "failed")]
        counts = ("retries", "tool_calls", "tool_failures", "rejected_sentences", "approved", "not_approved")
        slowest = quantiles(seconds, n=20, method="inclusive") if len(seconds) > 1 else seconds
        return cls(
            runs=len(entries),
            statuses=dict(statuses),
            success_rate=round(statuses["passed"] / len(seconds), 4) if seconds else None,
            calls=sum(tally.usage.calls for tally in tallies),
            tokens=sum(tally.usage.tokens for tally in tallies),
            cost=round(sum(tally.usage.cost or 0 for tally in tallies), 6),
            runs_of_unknown_cost=sum(tally.usage.cost is None for tally in tallies),
            median_seconds=round(median(seconds), 2) if seconds else None,
            p95_seconds=round(slowest[-1], 2) if seconds else None,
            **{name: sum(getattr(tally, name) for tally in tallies) for name in counts},
        )
