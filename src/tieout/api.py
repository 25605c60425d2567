"""The Python API. Every other way in calls it."""

import asyncio
import json
import os
import secrets
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from contextvars import copy_context
from datetime import date
from functools import cached_property
from pathlib import Path
from threading import Thread
from typing import Any, TypedDict, TypeVar, Unpack

from dotenv import dotenv_values

from tieout.config import DeskConfig, find_desk
from tieout.config.desk import DEFAULT_CREW
from tieout.context import Context
from tieout.crew.run import run
from tieout.crew.session import GIVEN, Order, Session, Staffing
from tieout.errors import RunError, UsageError, unknown
from tieout.evidence import Evidence, content_hash
from tieout.evidence.ledger import Ledger
from tieout.journal import Event, RunLog, Store, Usage
from tieout.knowledge import DEFAULT_EMBEDDER, KnowledgeBase
from tieout.market import Market
from tieout.report import to_markdown
from tieout.runs import Run
from tieout.settings import redact

T = TypeVar("T")
MAX_REQUEST = 10_000  # characters


class Options(TypedDict, total=False):
    crew: str
    inputs: Mapping[str, object]  # for the {placeholders} in the crew's YAML
    as_of: date | str | None  # nothing later reaches the run; the desk's date if left out
    on_event: Callable[[Event], None] | None  # called with each event of the journal, from any thread


class Desk:
    """A folder of roles, tasks and tools, with the data and model to run them on. One desk serves many runs at once.

    `data` is any mix of files, folders, "SYMBOL=PATH", (symbol, DataFrame) pairs and providers.
    """

    def __init__(
        self,
        path: str | Path | None = None,
        *,
        model: str | None = None,
        data: Sequence[Any] | str | Path = (),
        as_of: date | str | None = None,
        offline: bool = False,
    ) -> None:
        folder = find_desk(path)
        for env_file in (Path(".env"), folder / ".env"):
            for name, value in dotenv_values(env_file, encoding="utf-8-sig").items():
                os.environ.setdefault(name, value or "")
        self.config = DeskConfig(folder)
        self.model = model or os.environ.get("TIEOUT_MODEL") or self.config.settings.model
        self.data: list[Any] = list(data) if isinstance(data, list | tuple) else [data]
        self.as_of, self.offline = _date(as_of), offline

    @cached_property
    def knowledge(self) -> KnowledgeBase:
        settings, folders = self.config.settings, [folder / "knowledge" for folder in self.config.folders]
        return KnowledgeBase(settings.id, folders, embedder=settings.embedder or DEFAULT_EMBEDDER)

    def staffing(self, crew: str = DEFAULT_CREW) -> Staffing:
        """Which model takes each role."""
        return Staffing(self.config, crew, self.model)

    def kickoff(self, request: str, **options: Unpack[Options]) -> Run:
        """Run a crew. A run that cannot finish comes back as `failed`; only bad usage raises."""
        order = Order(
            request=request.strip(),
            crew=options.get("crew", DEFAULT_CREW),
            inputs={name: str(value) for name, value in options.get("inputs", {}).items()},
            model=self.model,
            as_of=_date(options.get("as_of")) or self.as_of or date.today(),
        )
        if not 0 < len(order.request) <= MAX_REQUEST:
            raise UsageError(f"A request must have between 1 and {MAX_REQUEST:,} characters.")
        staff, market = self.staffing(order.crew), self._market(order.as_of)
        staff.require_able()
        for task in staff.crew.tasks.values():
            order.fill(task.model_dump_json() + staff.crew.agents[task.agent].model_dump_json())
        store, run_id = Store(), f"{date.today():%y%m%d}-{secrets.token_hex(4)}"
        store.create(run_id, self.config.settings.id, redact(order.request))
        log = RunLog(store, run_id, options.get("on_event"))
        models = {name: model.model_dump(include={"name", "abilities"}) for name, model in staff.models.items()}
        desk = redact(json.dumps(self.config.files, ensure_ascii=False))
        started = {"order": order.model_dump(mode="json"), "models": models, "desk": content_hash(desk)}
        log.once("start", "start", lambda: (started, {content_hash(desk): desk}))
        return self._finish(store, Session(self.config, order, staff, log, market, self.knowledge))

    async def akickoff(self, request: str, **options: Unpack[Options]) -> Run:
        return await asyncio.wrap_future(_in_thread(lambda: self.kickoff(request, **options)))

    def tool(self, name: str, /, **arguments: Any) -> Evidence:
        """Call one tool, with no model and no run."""
        tools, as_of = self.config.functions.tools, self.as_of or date.today()
        if name not in tools:
            raise UsageError(unknown("tool", name, tools))
        context = Context(as_of, self._market(as_of), self.knowledge, Evidence())
        return Ledger().book(tools[name].run(context, tools[name].validate(arguments)), name, [])

    def _market(self, as_of: date) -> Market:
        return Market(self.data, as_of=as_of, offline=self.offline, names=self.config.names)

    def _finish(self, store: Store, session: Session) -> Run:
        log = session.log
        try:
            # CrewAI refuses to run on a thread that has an event loop, as a notebook's does.
            report = _in_thread(lambda: run(session)).result()
            ending = {
                "status": report.status,
                "unjudged": report.unjudged,
                "report": to_markdown(report),
                "document": report,
            }
        except RunError as error:
            ending = {"status": "failed", "error": redact(str(error))}
        except BaseException:
            store.set_status(log.run, "failed")
            raise
        facts = session.ledger.view([GIVEN, *session.staff.crew.tasks]).facts
        result = Run(run=log.run, card=session.card, facts=facts, usage=Usage.of(log.events), **ending)  # type: ignore[arg-type]
        result.record(log)
        store.set_status(log.run, result.status)
        return result


def _date(value: date | str | None) -> date | None:
    try:
        day = date.fromisoformat(str(value)[:10]) if value else None
    except ValueError:
        raise UsageError(f"The as-of date '{value}' is not a date. Write it as YYYY-MM-DD.") from None
    if day and day > date.today():
        raise UsageError(f"The as-of date {day} is in the future.")
    return day


def _in_thread(work: Callable[[], T]) -> Future[T]:
    """A thread of its own: a shared pool would queue runs that only wait on a model, and would outlive Ctrl-C."""
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()

    def target() -> None:
        try:
            future.set_result(work())
        except BaseException as error:  # noqa: BLE001 - raised again by whoever waits
            future.set_exception(error)

    Thread(target=copy_context().run, args=(target,), daemon=True).start()
    return future
