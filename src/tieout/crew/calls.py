"""Tool calls, through the journal."""

from collections.abc import Mapping, Sequence
from datetime import date
from time import monotonic
from typing import Any

from pydantic import BaseModel

from tieout.config import Tool
from tieout.context import Context
from tieout.crew.session import Session
from tieout.errors import Outage, RunError
from tieout.evidence import Evidence
from tieout.journal import Data, Event, Record
from tieout.language import say

Call = tuple[str, Mapping[str, Any]]


def run_tool(
    session: Session,
    tool: Tool,
    arguments: BaseModel,
    context: Context,
    position: str,
    tasks: Sequence[str],
    outage: Outage | None = None,
) -> Data:
    """The call's event. A call that one of `tasks` has already made is answered from the journal.

    An outage is raised and not recorded, until the caller passes it back as the gap to go on with.
    """
    asked = {"tool": tool.name, "arguments": arguments.model_dump(mode="json", exclude_defaults=True)}

    def record(evidence: Evidence, failed: bool = False, seconds: float = 0) -> Record:
        found = evidence.model_dump(mode="json", exclude={"data"}, exclude_defaults=True)
        return asked | {"evidence": found, "failed": failed, "seconds": round(seconds, 3)}, evidence.data

    def is_same(event: Event, kind: str) -> bool:
        return event.kind == kind and asked.items() <= event.data.items()

    def make() -> Record:
        session.budget.check_time()
        if outage:
            return record(Evidence(gaps=[str(outage)]), True)
        events = session.log.events
        for event in (event for event in events if is_same(event, "tool")):
            if event.task in tasks and not event.data["failed"]:
                return event.data | {"seconds": 0, "repeats": event.position}, {}
        for event in (event for event in session.last_turn if tool.is_lasting and is_same(event, "tool")):
            days = [fact.get("end") for fact in event.data["evidence"].get("facts", ())]
            if days and all(day and day < str(date.today()) for day in days):
                return event.data | {"seconds": 0, "repeats": f"{event.run}/{event.position}"}, {}
        # A tool that reads no source, such as a calculator, works on the facts that this run has numbered.
        if session.source and not tool.is_pure:
            for event in (event for event in session.source.events if is_same(event, "tool")):
                return event.data | {"seconds": 0}, {digest: session.source.frozen[digest] for digest in event.frozen}
            return record(
                Evidence(
                    gaps=[
                        say(
                            f"The frozen data has no such call of {tool.name}.",
                            f"冻结数据中没有对 {tool.name} 的此次调用。",
                        )
                    ]
                )
            )
        if tool.has_side_effects:
            if any(is_same(event, "attempt") for event in events):
                english = f"{tool.name} was already started once and may have taken effect, so it was not run again."
                return record(
                    Evidence(gaps=[say(english, f"{tool.name} 已启动过一次，可能已生效，因此未再次运行。")]), True
                )
            listed = ", ".join(f"{name}={value!r}" for name, value in asked["arguments"].items())  # type: ignore[attr-defined]
            decision = session.approvals.ask(f"{position}/approval", f"Call {tool.name}({listed})")
            if decision.outcome != "approved":
                english = f"The call of {tool.name} was not approved. {decision.comment}".strip()
                return record(Evidence(gaps=[say(english, f"对 {tool.name} 的调用未获批准。{decision.comment}")]))
            session.log.note(f"{position}/attempt", "attempt", asked)
        started = monotonic()
        try:
            return record(session.budget.wait_for(lambda: tool.run(context, arguments)), seconds=monotonic() - started)
        except (RunError, Outage):
            raise
        except Exception as error:  # noqa: BLE001 - a fault in anyone's tool is a gap, and the run goes on
            cause = f"{type(error).__name__}: {error}"
            gap = say(f"The tool {tool.name} failed ({cause}).", f"工具 {tool.name} 出错（{cause}）。")
            return record(Evidence(gaps=[gap]), True, monotonic() - started)

    if not tool.has_side_effects:
        return session.log.once(position, "tool", make)
    with session.side_effects:  # or two equal calls side by side would both find no earlier attempt
        return session.log.once(position, "tool", make)
