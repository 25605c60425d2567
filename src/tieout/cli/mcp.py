"""mcp: the desk as an MCP server on standard input and output."""

import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import partial
from typing import Any

import anyio
from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server
from pydantic import BaseModel, Field

import tieout
from tieout.api import Desk
from tieout.errors import unknown


class Kickoff(BaseModel, extra="forbid"):
    """Have the research crew answer a request about securities or filings. Every figure in the report is tied out."""

    request: str
    crew: str = "default"
    inputs: dict[str, str] = Field(default_factory=dict, description="What the crew's tasks take, such as rule")
    as_of: str | None = Field(None, description="YYYY-MM-DD: see nothing later than this date")
    conversation: str | None = Field(None, description="Any id; a request with the same one may be a follow-up")


class Audit(BaseModel, extra="forbid"):
    """Check each figure in a text against evidence: tied, contradicted or untraced."""

    text: str
    evidence: list[str] = Field(
        [], description="Run ids, or paths of price files and documents; default: the server's data"
    )


def serve(args: Namespace) -> int:
    desk = Desk(args.desk, model=args.model, data=args.data, as_of=args.as_of, offline=args.offline)
    anyio.run(_listen, _server(desk))
    return 0


async def _listen(server: Server[Any, Any]) -> None:
    async with stdio_server() as (incoming, outgoing):
        with redirect_stdout(sys.stderr):  # a print in anyone's tool would corrupt the protocol
            await server.run(incoming, outgoing, server.create_initialization_options())


def _server(desk: Desk) -> Server[Any, Any]:
    def kickoff(given: dict[str, Any]) -> dict[str, Any]:
        asked = Kickoff(**given)
        as_of = min(
            filter(None, [asked.as_of, str(desk.as_of or "")]), default=None
        )  # a client cannot see past the server's date
        run = desk.kickoff(
            asked.request, crew=asked.crew, inputs=asked.inputs, as_of=as_of, conversation=asked.conversation
        )
        return run.model_dump(mode="json", exclude={"facts"}, exclude_none=True)

    def audit(given: dict[str, Any]) -> dict[str, Any]:
        asked = Audit(**given)
        return tieout.audit(
            asked.text, evidence=asked.evidence or desk.data, desk=desk.config.folder, as_of=desk.as_of
        ).model_dump(mode="json")

    def call(name: str, given: dict[str, Any]) -> dict[str, Any]:
        return desk.tool(name, **given).model_dump(mode="json", exclude={"series", "data"})

    # No person is there to approve a tool that has side effects.
    own = [tool for tool in desk.config.functions.tools.values() if not tool.has_side_effects]
    handlers: dict[str, Callable[[dict[str, Any]], dict[str, Any]]] = {t.name: partial(call, t.name) for t in own}
    handlers |= {"kickoff": kickoff, "audit": audit}
    about = {tool.name: (tool.description, tool.schema["function"]["parameters"]) for tool in own}
    about |= {kind.__name__.lower(): (kind.__doc__ or "", kind.model_json_schema()) for kind in (Kickoff, Audit)}
    server: Server[Any, Any] = Server("tieout")

    @server.list_tools()  # type: ignore[no-untyped-call, untyped-decorator]
    async def list_tools() -> list[types.Tool]:
        return [types.Tool(name=name, description=text, inputSchema=schema) for name, (text, schema) in about.items()]

    @server.call_tool()  # type: ignore[untyped-decorator]
    async def call_tool(name: str, given: dict[str, Any]) -> dict[str, Any]:
        if name not in handlers:
            raise tieout.UsageError(unknown("tool", name, handlers))
        return await anyio.to_thread.run_sync(handlers[name], given)

    return server
