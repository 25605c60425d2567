"""The Python API. Every other way in calls it."""

import asyncio
import json
import re
import threading
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import Any, Self, TypedDict, Unpack

from pydantic import ValidationError

from tieout.config import DeskConfig, find_desk
from tieout.config.desk import DEFAULT_CREW
from tieout.config.schema import Limits
from tieout.context import Context
from tieout.crew.approval import Approvals, Approver, Decision, awaited, decide
from tieout.crew.budget import Budget
from tieout.crew.run import conclude
from tieout.crew.session import Order, Session, Staffing
from tieout.errors import Outage, UsageError, unknown
from tieout.evidence import Evidence, content_hash
from tieout.evidence.ledger import Ledger
from tieout.filings import Filings
from tieout.journal import Archive, Data, Listener, RunLog, Store
from tieout.journal.observers import observers
from tieout.knowledge import DEFAULT_EMBEDDER, KnowledgeBase
from tieout.market import Market
from tieout.memory import Memories
from tieout.runs import Run, new_id
from tieout.settings import DEFAULT_DESK, load_env, redact, secrets
from tieout.threads import in_thread
from tieout.uploads import Uploads

MAX_REQUEST = 10_000  # characters


class Controls(TypedDict, total=False):
    limits: Mapping[str, float | str]  # over the desk's: calls, tokens, cost, seconds, daily_cost
    on_event: Listener | None  # called with each new event of the journal, from any thread
    approver: Approver | None  # asked when a task needs approval; without one the run stops as `waiting`
    cancel: threading.Event  # set it to stop the run before its next call


class Options(Controls, total=False):
    crew: str
    inputs: Mapping[str, object]  # for the {placeholders} in the crew's YAML
    as_of: date | str | None  # nothing later reaches the run; the desk's date if left out
    conversation: str | None  # any id; a request with the same one may be a follow-up


class Desk:
    """A folder of roles, tasks and tools, with the data and model to run them on. One desk serves many runs at once.

    `data` is any mix of files, folders, "SYMBOL=PATH", (symbol, DataFrame) pairs and providers. A `user` owns the
    runs, which see that user's uploads and can name no other file.
    """

    def __init__(
        self,
        path: str | Path | DeskConfig | None = None,
        *,
        model: str | None = None,
        data: Sequence[Any] | str | Path = (),
        as_of: date | str | None = None,
        offline: bool = False,
        user: str = "",
    ) -> None:
        folder = path.folder if isinstance(path, DeskConfig) else find_desk(path)
        env = load_env([Path(".env"), folder / ".env"])
        self.config = path if isinstance(path, DeskConfig) else DeskConfig(folder)
        self.config.env = env
        secrets.update(env.get(each.api_key_env or "", "") for each in self.config.settings.models.values())
        self.model = model or env.get("TIEOUT_MODEL") or self.config.settings.model
        self.data: list[Any] = list(data) if isinstance(data, list | tuple) else [data]
        self.as_of, self.offline, self.user = _date(as_of), offline, user

    @classmethod
    def of(cls, run: str) -> Self:
        """The desk that a run was started on, as it is now, with the same data files."""
        store = Store()
        desk = store.events(store.find(run).id)[0].data["desk"]
        if desk["data"] is None:
            raise UsageError(f"Run {run} was given data from Python. Continue it there, on a Desk with that data.")
        config = DeskConfig(find_desk(desk["folder"] or DEFAULT_DESK), [Path(each) for each in desk["under"]])
        return cls(config, data=desk["data"], offline=desk["offline"], user=desk.get("user", ""))

    @property
    def embedder(self) -> str:
        return self.config.settings.embedder or DEFAULT_EMBEDDER

    @property
    def memory(self) -> Memories:
        """This user's preferences and earlier requests."""
        return Memories(self.config.settings.id, self.user, self.embedder)

    @cached_property
    def knowledge(self) -> KnowledgeBase:
        settings, folders = self.config.settings, [folder / "knowledge" for folder in self.config.folders]
        # Every copy of the default desk has its id, and a replay or a trial is laid over the desk that it stands for.
        is_own = settings.id != "default" and len(folders) == 2
        owner = self.config.folder / "tieout.yaml" if is_own else None
        return KnowledgeBase(settings.id, folders, embedder=self.embedder, owner=owner)

    def knowledge_with_uploads(self) -> KnowledgeBase:
        """What this user's runs search."""
        return Uploads(self.user).knowledge(self.knowledge)

    def staffing(self, crew: str = DEFAULT_CREW) -> Staffing:
        """Which model takes each role."""
        return Staffing(self.config, crew, self.model)

    def kickoff(self, request: str, **options: Unpack[Options]) -> Run:
        """Run a crew. A run that cannot finish comes back as `failed`; only bad usage raises."""
        return self.start(self.order(request, **options), options)

    def order(self, request: str, **options: Unpack[Options]) -> Order:
        """What `kickoff` would run."""
        order = Order(
            request=redact(request.strip()),
            crew=options.get("crew", DEFAULT_CREW),
            inputs={name: str(value) for name, value in options.get("inputs", {}).items()},
            model=self.model,
            as_of=_date(options.get("as_of")) or self.as_of or date.today(),
            conversation=options.get("conversation"),
        )
        if order.conversation is not None and not re.fullmatch(r"[\w .:@-]{1,100}", order.conversation):
            raise UsageError("A conversation's id has 1 to 100 letters, digits, spaces or any of . : @ - _")
        if not 0 < len(order.request) <= MAX_REQUEST:
            raise UsageError(f"A request must have between 1 and {MAX_REQUEST:,} characters.")
        return order

    async def akickoff(self, request: str, **options: Unpack[Options]) -> Run:
        cancel = options.setdefault("cancel", threading.Event())
        try:
            return await asyncio.wrap_future(in_thread(lambda: self.kickoff(request, **options)))
        except asyncio.CancelledError:
            cancel.set()
            raise

    def start(self, order: Order, controls: Controls, source: Archive | None = None, run: str = "") -> Run:
        """A new run, with the id `run` if one was promised. With a `source`, it sees only what that run froze."""
        store, staff = Store(), Staffing(self.config, order.crew, order.model)
        log = RunLog(run or new_id(), (), store, _listeners(controls))
        session, files = self._session(order, staff, log, controls, source), self._files()
        started = {
            "order": order.model_dump(mode="json"),
            "models": staff.record(),
            "limits": dict(controls.get("limits", {})),
            "desk": self.record() | {"version": content_hash(files)},
            "source": source and source.run,
            "tieout": version("tieout"),
        }

        def work() -> Run:
            with store.claim(log.run):
                log.once("(start)", "start", lambda: (started, {content_hash(files): files}))
                return conclude(session)

        return _wait_for(work, controls)

    def resume(self, run: str, **controls: Unpack[Controls]) -> Run:
        """Go on with a stopped run. No finished call is made again."""
        return _wait_for(lambda: self._continue(run, None, controls), controls)

    def approve(self, run: str, by: str = "", **controls: Unpack[Controls]) -> Run:
        return _wait_for(lambda: self._continue(run, Decision(outcome="approved", by=by), controls), controls)

    def reject(self, run: str, comment: str, by: str = "", **controls: Unpack[Controls]) -> Run:
        """The comment goes back to the agent."""
        decision = Decision(outcome="rejected", comment=comment, by=by)
        return _wait_for(lambda: self._continue(run, decision, controls), controls)

    def _continue(self, run: str, decision: Decision | None, controls: Controls) -> Run:
        store = Store()
        run = store.find(run).id
        with store.claim(run):
            log = RunLog(run, store.events(run), store, _listeners(controls))
            start, pending, finished = log.events[0].data, awaited(log.events), Run.last_of(log.events)
            if decision and not pending:
                raise UsageError(f"Run {run} is not waiting for approval.")
            if finished and finished.report:
                return finished.settled(log)
            limits = {k: v for e in log.events if e.kind in ("start", "resume") for k, v in e.data["limits"].items()}
            controls["limits"] = limits | dict(controls.get("limits", {}))
            order, source = Order(**start["order"]), Archive.find(start["source"]) if start["source"] else None
            staff = Staffing(self.config, order.crew, order.model, start["models"])
            session, files = self._session(order, staff, log, controls, source), self._files()
            changed = sorted({name for name, _ in _entries(store.frozen(start["desk"]["version"])) ^ _entries(files)})
            resumed = {"limits": controls["limits"], "changed": changed, "desk": {"version": content_hash(files)}}
            log.note_next("resume", resumed, {content_hash(files): files})
            store.settle(run, "running", store.find(run).tally)
            if decision and pending:
                decide(log, pending, decision)
            return conclude(session)

    def rebuild(self, order: Order, staff: Staffing, log: RunLog) -> Run:
        """Run the crew with a journal that answers every call."""
        return _wait_for(lambda: conclude(self._session(order, staff, log, {})), {})

    def tool(self, name: str, /, **arguments: Any) -> Evidence:
        """Call one tool, with no model and no run."""
        tools, as_of = self.config.functions.tools, self.as_of or date.today()
        if name not in tools:
            raise UsageError(unknown("tool", name, tools))
        knowledge = self.knowledge_with_uploads()
        context = Context(as_of, self._market(as_of, knowledge), knowledge, Evidence(), uploads=self._uploads())
        try:
            return Ledger().book(tools[name].run(context, tools[name].validate(arguments)), name, [])
        except Outage as outage:
            return Evidence(gaps=[str(outage)])

    def _session(
        self, order: Order, staff: Staffing, log: RunLog, controls: Controls, source: Archive | None = None
    ) -> Session:
        """Everything that a run needs. Whatever can be refused is refused here, before it costs anything."""
        staff.require_ready(order)
        budget = Budget(self._limits(controls.get("limits", {})), log, controls.setdefault("cancel", threading.Event()))
        approvals = Approvals(self.config.settings.approval, log, controls.get("approver"), budget)
        knowledge = self.knowledge_with_uploads()
        market = self._market(order.as_of, knowledge)
        stamp = self._stamp(knowledge) if order.conversation and log.store else ""
        return Session(
            self.config,
            order,
            staff,
            log,
            market,
            knowledge,
            budget,
            approvals,
            self.memory,
            stamp,
            source,
            self._uploads(),
        )

    def _uploads(self) -> dict[str, Path] | None:
        return Uploads(self.user).by_name() if self.user else None

    def _stamp(self, knowledge: KnowledgeBase) -> str:
        """Changes when the desk, a data file or a document does. Data from Python may have changed at any time."""
        if (items := self.record()["data"]) is None:
            return content_hash(new_id())
        named = [*items, *map(str, Uploads(self.user).prices()), *(each.path for each in knowledge.documents())]
        files = [file for path in map(data_path, named) for file in (path, *path.rglob("*")) if file.is_file()]
        states = [(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in files]
        return content_hash(repr([named, states, self.offline, self._files()]))

    def _limits(self, given: Mapping[str, float | str]) -> Limits:
        for name in given.keys() - Limits.model_fields.keys():
            raise UsageError(unknown("limit", name, Limits.model_fields))
        try:
            return Limits.model_validate(dict(self.config.settings.limits) | dict(given))
        except ValidationError as invalid:
            fault = invalid.errors()[0]
            raise UsageError(f"The limit on {fault['loc'][0]} is not valid. {fault['msg']}.") from None

    def _market(self, as_of: date, knowledge: KnowledgeBase) -> Market:
        data, filings = [*Uploads(self.user).prices(), *self.data], [Filings(knowledge, as_of)]
        return Market(data, as_of=as_of, offline=self.offline, names=self.config.names, providers=filings)

    def _files(self) -> str:
        return redact(json.dumps(self.config.files, ensure_ascii=False))

    def record(self) -> Data:
        """What `Desk.of` needs."""
        files = [_absolute(str(item)) for item in self.data if isinstance(item, str | Path)]
        return {
            "id": self.config.settings.id,
            "folder": None if self.config.folder == DEFAULT_DESK else str(self.config.folder),
            "under": [str(folder) for folder in self.config.folders[1:-1]],
            "data": files if len(files) == len(self.data) else None,
            "offline": self.offline,
            "user": self.user,
        }


def data_path(item: str) -> Path:
    """The path in a recorded "PATH" or "SYMBOL=PATH"."""
    return Path(item if Path(item).exists() else item.partition("=")[2] or item)


def _absolute(item: str) -> str:
    symbol, equals, path = ("", "", item) if Path(item).expanduser().exists() else item.rpartition("=")
    return symbol + equals + str(Path(path).expanduser().resolve())


def _entries(files: str) -> set[tuple[str, str]]:
    return {entry for layer in json.loads(files) for entry in layer.items()}


def _listeners(controls: Controls) -> list[Listener]:
    return [*observers(), *filter(None, [controls.get("on_event")])]


def _date(value: date | str | None) -> date | None:
    try:
        day = date.fromisoformat(re.split("[ T]", str(value))[0]) if value else None
    except ValueError:
        raise UsageError(f"The as-of date '{value}' is not a date. Write it as YYYY-MM-DD.") from None
    if day and day > date.today():
        raise UsageError(f"The as-of date {day} is in the future.")
    return day


def _wait_for(work: Callable[[], Run], controls: Controls) -> Run:
    """On another thread, because CrewAI refuses one that has an event loop, as a notebook's does."""
    cancel = controls.setdefault("cancel", threading.Event())
    try:
        return in_thread(work).result()
    except KeyboardInterrupt:
        cancel.set()
        raise
