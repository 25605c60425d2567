"""One task's view of the run, as its `prepare`, `when` and `checks` functions get it."""

import re
from collections.abc import Callable, Sequence
from concurrent.futures import wait
from functools import partial
from threading import BoundedSemaphore
from typing import Any, TypeVar

from tieout.card import Card, Subject
from tieout.context import Context
from tieout.crew.calls import Call, run_tool
from tieout.crew.session import GIVEN, Output, Session
from tieout.errors import DataError, Outage, RunError, Stopped, UsageError, unknown
from tieout.evidence import Evidence, Fact
from tieout.evidence.prose import Prose
from tieout.journal import Data, Record
from tieout.language import say
from tieout.review import Checker
from tieout.threads import in_thread

T = TypeVar("T")
MAX_PARALLEL_CALLS = 16


class Step:
    def __init__(self, session: Session, name: str) -> None:
        self.name, self._session = name, session
        self.metrics, self.rules, self.tools = (
            session.config.metrics,
            session.config.rules,
            session.config.functions.tools,
        )
        self.config = session.config
        self.inputs, self.known = session.order.inputs, session.known
        crew = self.crew = session.staff.crew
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

    def refuse_other_inputs(self, *names: str) -> None:
        """A mistyped --input must not pass for a setting. The crew's {placeholders} and a batch's subject are known."""
        written = "".join(each.model_dump_json() for each in (*self.crew.tasks.values(), *self.crew.agents.values()))
        for name in self.inputs:
            if name not in (*names, "subject") and f"{{{name}}}" not in written:
                raise RunError(say(unknown("input", name, names), f"未知输入 {name}。可用：{', '.join(names)}。"))

    def latest(self, kind: type[T]) -> T | None:
        """The newest output of this kind (`Prose`, `Review`, `Card`) among the tasks before this one."""
        outputs: list[Output] = [self._session.results[t].output for t in self._ancestors if t in self._session.results]
        return next((output for output in reversed(outputs) if isinstance(output, kind)), None)

    def checker(self, card: Card | None = None) -> Checker:
        def book(worked: Fact) -> Fact:  # a figure that a writer worked out, and that ties
            return self.add(Evidence(facts=[worked])).facts[0]

        return Checker(card or self.card, self.evidence, self.metrics, self.known, book)

    def read(self, markdown: str) -> Prose:
        return self.checker().read(markdown)

    def add(self, evidence: Evidence) -> Evidence:
        """Put facts in the ledger, and get them back with their ids."""
        return self._session.ledger.book(evidence, self.name, self._ancestors, self._branch)

    def search(self, name: str) -> list[Subject]:
        """The subjects that a name may mean, from data."""

        session, position = self._session, f"(name)/{name}"

        def look_up() -> Record:
            if session.source:
                found = [s for s in self.known if name.lower() in map(str.lower, (s.symbol, *s.names))]
                return session.frozen_at(position) or ({"found": [s.model_dump() for s in found]}, {})
            try:
                return {"found": [subject.model_dump() for subject in session.market.search(name)]}, {}
            except DataError as error:
                raise Stopped(say(f"'{name}' could not be looked up. {error}", f"无法查询“{name}”。{error}")) from error

        return [Subject(**subject) for subject in session.log.once(position, "lookup", look_up)["found"]]

    def call(self, tool: str, /, **arguments: Any) -> Evidence:
        return self.call_all([(tool, arguments)])[0]

    def call_all(self, calls: Sequence[Call]) -> list[Evidence]:
        """Run tools in parallel. Their facts are numbered in the order of the calls."""
        self._batches += 1
        return [self.add(Evidence(**held["evidence"])) for held in self._run(calls, f"code/{self._batches}")]

    def call_for_model(self, calls: Sequence[Call], position: str) -> list[tuple[Evidence, bool]]:
        """Each call's evidence, and whether the tool failed."""
        answers = []
        for (name, arguments), held in zip(calls, self._run(calls, position), strict=True):
            evidence = Evidence(**held["evidence"])
            # A result may echo an argument, and a model's own words must not reach the report that way.
            subjects = [*self.card.subjects, *self.known, *evidence.subjects]
            real = {each.lower() for subject in subjects for each in (subject.symbol, *subject.names)}
            texts = [value for value in arguments.values() if isinstance(value, str) and value]
            words = [text for text in texts if text.lower() not in real and not re.fullmatch(r"\d{4}-\d\d-\d\d", text)]
            echo = re.compile("|".join(re.escape(word) for word in words if len(word) > 2) or "(?!)", re.IGNORECASE)
            kept = {
                "notes": [note for note in evidence.notes if not echo.search(note)],
                "gaps": [] if words and not held["failed"] else [echo.sub("…", gap) for gap in evidence.gaps],
                "passages": [
                    p.model_copy(update={"text": echo.sub("…", p.text)}) if p.file.startswith(name) else p
                    for p in evidence.passages
                ],
            }
            booked = self.add(evidence.model_copy(update=kept))
            answers.append((booked.model_copy(update={"notes": evidence.notes, "gaps": evidence.gaps}), held["failed"]))
        return answers

    def _run(self, calls: Sequence[Call], position: str) -> list[Data]:
        session, tasks = self._session, [*self._ancestors, self.name]
        evidence, own = self.evidence, session.calls.setdefault(self.name, [])
        made = [call for task in tasks for call in session.calls.get(task, ())]
        jobs = []
        for n, (name, given) in enumerate(calls, 1):
            if name not in self.tools:
                raise UsageError(unknown("tool", name, self.tools))
            tool, at = self.tools[name], f"{self.name}/{position}/{n}"
            arguments = tool.validate(dict(given))
            context = Context(
                self.card.as_of,
                session.market,
                session.knowledge,
                evidence,
                self.card,
                tuple(made),
                session.uploads,
                self.inputs,
            )
            jobs.append(partial(run_tool, session, tool, arguments, context, at, tasks))
            made.append({"tool": name, "arguments": arguments.model_dump(mode="json", exclude_defaults=True)})
            own.append(made[-1])
        room = BoundedSemaphore(MAX_PARALLEL_CALLS)

        def in_turn(job: Callable[[], Data]) -> Data:
            with room:
                return job()

        futures = [in_thread(partial(in_turn, job)) for job in jobs]
        wait(futures)
        outages = {n: error for n, future in enumerate(futures) if isinstance(error := future.exception(), Outage)}
        results = {n: future.result() for n, future in enumerate(futures) if n not in outages}
        # With nothing to go on, the run stops and can be resumed. Otherwise an outage is one more gap.
        if (
            outages
            and not evidence.facts
            and not any(each["evidence"].keys() & {"facts", "passages"} for each in results.values())
        ):
            raise Stopped(" ".join(dict.fromkeys(map(str, outages.values()))))
        return [results[n] if n in results else jobs[n](outage=outages[n]) for n in range(len(jobs))]
