"""Optional JSON logs and OpenTelemetry spans. They carry counts and names, never a prompt, reply or document."""

import json
import os
from functools import cache
from pathlib import Path
from typing import Any

from tieout.journal.log import Listener
from tieout.journal.records import Data, Event


def observers() -> list[Listener]:
    """Those that the environment asks for, for one run."""
    listeners: list[Listener] = []
    if file := os.environ.get("TIEOUT_LOG"):
        listeners.append(lambda event: _append(Path(file), event))
    if os.environ.get("TIEOUT_TRACE", "").lower() in ("1", "true"):
        listeners.append(_Spans())
    return listeners


def _attributes(event: Event) -> Data:
    data = event.data | event.data.get("reply", {})
    names = (
        "agent",
        "model",
        "tool",
        "failed",
        "prompt_tokens",
        "completion_tokens",
        "cost",
        "seconds",
        "status",
        "outcome",
    )
    found = {name: data[name] for name in names if data.get(name) is not None}
    found |= {"objections": len(data["objections"])} if event.kind == "verdict" else {}
    return {"run": event.run, "event": event.kind, "position": event.position, **found}


def _append(path: Path, event: Event) -> None:
    with path.open("a", encoding="utf-8") as file:
        file.write(json.dumps({"time": event.time.isoformat(), **_attributes(event)}, ensure_ascii=False) + "\n")


class _Spans:
    """A span for each stretch of work on a run, and under it one for each call and verdict."""

    def __init__(self) -> None:
        self._root: Any = None

    def __call__(self, event: Event) -> None:
        from opentelemetry.trace import set_span_in_context

        end = int(event.time.timestamp() * 1e9)
        attributes = {f"tieout.{name}": value for name, value in _attributes(event).items()}
        self._root = self._root or _tracer().start_span(
            "tieout run", start_time=end, attributes={"tieout.run": event.run}
        )
        if event.kind == "end":
            self._root.set_attribute("tieout.status", event.data["status"])
            self._root.end()
        elif event.kind in ("model", "tool", "verdict", "decision"):
            start, parent = end - int(event.data.get("seconds", 0) * 1e9), set_span_in_context(self._root)
            _tracer().start_span(f"{event.task} {event.kind}", parent, attributes=attributes, start_time=start).end(end)


@cache
def _tracer() -> Any:
    """The program's own provider if it has set one, else an exporter to OTEL_EXPORTER_OTLP_ENDPOINT."""
    from opentelemetry import trace
    from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
    from opentelemetry.sdk.resources import Resource
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import BatchSpanProcessor

    if not isinstance(trace.get_tracer_provider(), trace.ProxyTracerProvider):
        return trace.get_tracer("tieout")
    provider = TracerProvider(resource=Resource.create({"service.name": "tieout"}))
    provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))
    return provider.get_tracer("tieout")
