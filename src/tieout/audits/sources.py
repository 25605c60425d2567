"""What `--evidence` can name: a run, a tool's JSON, price files and documents."""

import json
import os
import re
from collections.abc import Iterable, Iterator
from datetime import date
from pathlib import Path

from pydantic import ValidationError

from tieout.audits.documents import read_document
from tieout.audits.ratios import with_ratios
from tieout.card import Card, Subject
from tieout.errors import DataError, RunError, UsageError
from tieout.evidence import Evidence, Fact
from tieout.evidence.metrics import Metrics
from tieout.knowledge import readers
from tieout.periods import Period, years_before
from tieout.runs import Run, load_run

Source = str | os.PathLike[str] | Evidence | Run
_DATA = (".csv", ".tsv", ".json", ".xlsx", ".xls", ".parquet", ".gz", ".zip")
MAX_FILES = 500
MAX_LOOKUPS = 400  # of one security over one period


class Sources:
    def __init__(self, given: Iterable[Source], metrics: Metrics, known: list[Subject], as_of: date) -> None:
        self.metrics, self.known, self.as_of = metrics, known, as_of
        self.parts: list[Evidence] = []
        self.cards: list[Card] = []
        self.data: list[str] = []  # files whose facts depend on the periods that a text names
        for source in given:
            if isinstance(source, Evidence):
                self.parts.append(source)
            elif isinstance(source, Run):
                self._add_run(source)
            else:
                self._add_path(os.fspath(source))
        self._facts: list[Fact] = []
        for part in self.parts:
            self._facts += _numbered(part.facts, len(self._facts))

    def _add_run(self, run: Run) -> None:
        self.cards.append(run.card)
        self.parts.append(Evidence(facts=run.facts, subjects=list(run.card.subjects)))

    def _add_path(self, name: str) -> None:
        path = Path(name).expanduser()
        if path.is_dir():
            files = [file for file in sorted(path.rglob("*")) if file.is_file() and not file.name.startswith(".")]
            if not 0 < len(files) <= MAX_FILES:
                raise DataError(f"{name}: a folder of evidence must hold from 1 to {MAX_FILES} files.")
            # A run's folder holds its report too, which cannot be evidence for itself.
            for file in [path / "report.json"] if (path / "report.json").is_file() else files:
                self._add_file(file, is_named=False)
        elif path.is_file():
            self._add_file(path, is_named=True)
        elif Path(name.partition("=")[2]).is_file():
            self.data.append(name)
        else:
            try:
                self._add_run(load_run(name))
            except (UsageError, RunError) as error:
                raise UsageError(f"{name} is not a file, a folder or a finished run.") from error

    def _add_file(self, path: Path, is_named: bool) -> None:
        suffix = path.suffix.lower()
        try:
            if suffix in readers.SUFFIXES:
                self.parts.append(read_document(path, self.metrics, self.known))
            elif not (suffix == ".json" and self._add_json(path)) and (is_named or suffix in _DATA):
                self.data.append(str(path))
        except DataError as error:
            raise DataError(f"{path}: {error}") from error

    def _add_json(self, path: Path) -> bool:
        """False for JSON that tieout did not write, which may still hold prices or the SEC's company facts."""
        if path.stat().st_size > readers.MAX_BYTES:
            raise DataError(f"it is larger than the limit of {readers.MAX_BYTES // 10**6} MB")
        try:
            held = json.loads(path.read_bytes())
        except (ValueError, RecursionError) as error:
            raise DataError(f"it is not JSON: {error}") from error
        if not (isinstance(held, dict) and isinstance(held.get("facts"), list)):
            return False
        try:
            found = Evidence.model_validate({"facts": held["facts"], "subjects": held.get("subjects", [])})
            self.cards += [Card.model_validate(held["card"])] if held.get("card") else []
        except ValidationError as error:
            first = error.errors()[0]
            raise DataError(f"{'.'.join(map(str, first['loc']))}: {first['msg']}") from error
        self.parts.append(found)
        return True

    def evidence(self, periods: list[Period], text: str) -> Evidence:
        """Everything, numbered afresh, with the price files measured over each of `periods`."""
        measured, facts = list(self._measured(periods, text)), list(self._facts)
        parts = [*self.parts, *measured]
        for part in measured:
            facts += _numbered(part.facts, len(facts))
        subjects = [*(s for card in self.cards for s in card.subjects), *(s for part in parts for s in part.subjects)]
        notes = list(dict.fromkeys(note for part in parts for note in part.notes))
        return Evidence.model_construct(facts=facts, subjects=list(dict.fromkeys(subjects)), notes=notes)

    def _measured(self, periods: list[Period], text: str) -> Iterator[Evidence]:
        if not self.data:
            return
        from tieout.market import Market
        from tieout.market.files import Files

        files, market = Files(self.data), Market(self.data, as_of=self.as_of, offline=True, names=self.known)
        listed = files.listings()
        if problems := files.problems():
            raise DataError(problems[0])
        given = market.given()
        if not (listed or given.facts):
            raise DataError(f"{self.data[0]} holds no prices, statements or estimates.")
        yield given
        if len(listed) > 1:  # a folder may hold hundreds, so only those that the text names are measured
            names = {s.symbol: (s.symbol, *s.names, *market.resolve(s.symbol).names) for s in listed}
            lowered = text.lower()
            listed = [s for s in listed if any(name.lower() in lowered for name in names[s.symbol])] or listed
        spans = list(dict.fromkeys([None, *periods, *(years_before(period, 1) for period in periods if period.year)]))
        if len(listed) * len(spans) > MAX_LOOKUPS:
            yield Evidence(
                notes=[f"Prices were measured for the first {MAX_LOOKUPS} pairs of security and period only."]
            )
        for subject in listed:
            if reported := files.statements(subject):
                own = [fact.model_copy(update={"entity": subject.symbol}) for fact in reported]
                yield Evidence(facts=with_ratios(subject.symbol, own), subjects=[market.resolve(subject.symbol)])
            for span in spans[: max(1, MAX_LOOKUPS // len(listed))]:
                try:
                    found = market.price_history(subject.symbol, *((span.start, span.end) if span else ()))
                except DataError:
                    if not span and not reported:  # for one period, it only means that the file does not reach it
                        raise
                else:  # notes on the whole file would be about years that the text is not
                    yield found if span or not periods else found.model_copy(update={"notes": []})


def _numbered(facts: list[Fact], after: int) -> list[Fact]:
    """Ids from different sources would clash."""
    ids = [f"F{n}" for n in range(after + 1, after + len(facts) + 1)]
    if all(fact.id == new for fact, new in zip(facts, ids, strict=True)):
        return facts
    has_inputs = any(fact.inputs for fact in facts)
    renamed = {
        fact.ref: new
        for fact, new in zip(facts, ids, strict=True)
        if has_inputs and "column" not in dict(*fact.rows[:1])
    }

    def renumber(fact: Fact, new: str) -> Fact:
        if not fact.inputs:
            return fact.model_copy(update={"id": new})
        formula = re.sub(r"\bF[\d.]*\d", lambda ref: renamed.get(ref[0], ref[0]), fact.formula)
        return fact.model_copy(
            update={"id": new, "formula": formula, "inputs": tuple(renamed.get(r, r) for r in fact.inputs)}
        )

    return list(map(renumber, facts, ids))
