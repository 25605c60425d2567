"""One task's view of the run, as its `prepare`, `when` and `checks` functions get it."""

import re
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import Any, TypeVar

from tieout.card import Card, Subject
from tieout.context import Context
from tieout.crew.session import GIVEN, Output, Session
from tieout.errors import DataError, RunError, UsageError, unknown
from tieout.evidence import Evidence
from tieout.evidence.prose import Prose
from tieout.journal.log import Data
from tieout.language import say
from tieout.review import Checker

T = TypeVar("T")
Call = tuple[str, Mapping[str, Any]]
MAX_PARALLEL_CALLS = 16


class Step:
    def __init__(self, session: Session, name: str) -> None:
        self.name, self._session = name, session
        self.metrics, self.rules, self.tools = (
            session.config.metrics,
            session.config.rules,
            session.config.functions.tools,
        )
        self.inputs, self.known = session.order.inputs, session.known
        crew = session.staff.crew
        self._ancestors = [GIVEN, *crew.ancestors(name)]
        self._branch = f"{list(crew.tasks).index(name) + 1}." if crew.tasks[name].async_execution else ""
        self._batches = 0

    @property
    def card(self) -> Card:
        return self._session.card

    @property
    def evidence(self) -> Evidence:
        """The facts and passages of this task and of those before it in its `context`."""
        return self._session.ledger.view([*self._ancestors, self.name])

    def latest(self, kind: type[T]) -> T | None:
        """The newest output of this kind (`Prose`, `Review`, `Card`) among the tasks before this one."""
        outputs: list[Output] = [self._session.results[t].output for t in self._ancestors if t in self._session.results]
        return next((output for output in reversed(outputs) if isinstance(output, kind)), None)

    def checker(self, card: Card | None = None) -> Checker:
        return Checker(card or self.card, self.evidence, self.metrics, self.known)

    def read(self, markdown: str) -> Prose:
        return self.checker().read(markdown)

    def add(self, evidence: Evidence) -> Evidence:
        """Put facts in the ledger, and get them back with their ids."""
        return self._session.ledger.book(evidence, self.name, self._ancestors, self._branch)

    def search(self, name: str) -> list[Subject]:
        """The subjects that a name may mean, from data."""

        def look_up() -> tuple[Data, Mapping[str, str]]:
            try:
                return {"name": name, "found": [s.model_dump() for s in self._session.market.search(name)]}, {}
            except DataError as error:
                raise RunError(
                    say(f"'{name}' could not be looked up. {error}", f"无法查询“{name}”。{error}")
                ) from error

        held = self._session.log.once(f"{self.name}/name/{name}", "lookup", look_up)
        return [Subject(**subject) for subject in held["found"]]

    def call(self, tool: str, /, **arguments: Any) -> Evidence:
        return self.call_all([(tool, arguments)])[0]

    def call_all(self, calls: Sequence[Call]) -> list[Evidence]:
        """Run tools in parallel. Their facts are numbered in the order of the calls."""
        self._batches += 1
        return [self.add(evidence) for evidence in self._run(calls, f"code/{self._batches}")]

    def call_for_model(self, calls: Sequence[Call], position: str) -> list[Evidence]:
        answers = []
        for (_, arguments), evidence in zip(calls, self._run(calls, position), strict=True):
            # A message may echo an argument, and a model's own words must not reach the report that way.
            words = [text for text in map(str, arguments.values()) if not re.fullmatch(r"[\w.^=&-]{0,16}", text)]
            notes = [note for note in evidence.notes if not any(word.lower() in note.lower() for word in words)]
            booked = self.add(evidence.model_copy(update={"notes": notes, "gaps": [] if words else evidence.gaps}))
            answers.append(booked.model_copy(update={"notes": evidence.notes, "gaps": evidence.gaps}))
        return answers

    def _run(self, calls: Sequence[Call], position: str) -> list[Evidence]:
        context = Context(self.card.as_of, self._session.market, self._session.knowledge, self.evidence)
        with ThreadPoolExecutor(MAX_PARALLEL_CALLS) as pool:
            futures = [
                pool.submit(copy_context().run, self._run_one, call, context, f"{self.name}/{position}/{n}")
                for n, call in enumerate(calls, 1)
            ]
        return [future.result() for future in futures]

    def _run_one(self, call: Call, context: Context, position: str) -> Evidence:
        name, given = call
        if name not in self.tools:
            raise UsageError(unknown("tool", name, self.tools))
        arguments = self.tools[name].validate(dict(given))

        def run() -> tuple[Data, Mapping[str, str]]:
            failed = False
            try:
                evidence = self.tools[name].run(context, arguments)
            except RunError:
                raise
            except Exception as error:  # noqa: BLE001 - a fault in anyone's tool is a gap, and the run goes on
                cause, failed = f"{type(error).__name__}: {error}", True
                evidence = Evidence(gaps=[say(f"The tool {name} failed ({cause}).", f"工具 {name} 出错（{cause}）。")])
            data = {
                "tool": name,
                "arguments": arguments.model_dump(mode="json", exclude_defaults=True),
                "evidence": evidence.model_dump(mode="json", exclude={"data"}, exclude_defaults=True),
                "frozen": sorted(evidence.data),
                "failed": failed,
            }
            return data, evidence.data

        return Evidence(**self._session.log.once(position, "tool", run)["evidence"])
