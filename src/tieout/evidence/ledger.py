"""The ledger numbers a run's facts and passages, and decides which task sees which."""

from collections.abc import Sequence

from tieout.evidence.facts import Evidence, Fact, Passage


class Ledger:
    """Ids follow the order of booking, so callers book in the order of the calls, never of their finishing.

    Tasks that run one after another share one count: F1, F2, ... A task that runs beside others has a
    `branch` with a count of its own (F3.1, F3.2, ...), so that its ids do not depend on who is quicker.
    """

    def __init__(self) -> None:
        self._booked: dict[str, Evidence] = {}
        self._counts: dict[str, int] = {}

    def view(self, tasks: Sequence[str]) -> Evidence:
        return Evidence.merge(self._booked[task] for task in tasks if task in self._booked)

    def book(self, evidence: Evidence, task: str, ancestors: Sequence[str], branch: str = "") -> Evidence:
        """Number `evidence` for `task`. What the task can already see keeps its id."""
        seen = self.view([*ancestors, task])
        facts: dict[str, Fact] = {fact.key: fact for fact in seen.facts}
        passages: dict[tuple[str, int, str], Passage] = {(p.file, p.page, p.text): p for p in seen.passages}
        ids = {key: fact.id for key, fact in facts.items()}
        for fact in evidence.facts:
            if fact.key not in ids:
                ids[fact.key] = self._next(f"F{branch}")
        for fact in evidence.facts:
            inputs = tuple(ids.get(ref, ref) for ref in fact.inputs)
            facts.setdefault(fact.key, fact.model_copy(update={"id": ids[fact.key], "inputs": inputs}))
        for passage in evidence.passages:
            if (key := (passage.file, passage.page, passage.text)) not in passages:
                passages[key] = passage.model_copy(update={"id": self._next(f"P{branch}")})
        numbered = evidence.model_copy(
            update={
                "facts": [facts[key] for key in dict.fromkeys(fact.key for fact in evidence.facts)],
                "passages": [passages[p.file, p.page, p.text] for p in evidence.passages],
                "data": {},  # the journal keeps it
            }
        )
        self._booked[task] = Evidence.merge([self.view([task]), numbered])
        return numbered

    def _next(self, prefix: str) -> str:
        self._counts[prefix] = self._counts.get(prefix, 0) + 1
        return f"{prefix}{self._counts[prefix]}"
