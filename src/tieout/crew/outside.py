"""Tools on other people's MCP servers. What they return is a source to quote, never a fact."""

import os
import re
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from pydantic import BaseModel

from tieout.config import Tool
from tieout.config.schema import McpServer
from tieout.context import Context
from tieout.crew.session import Session
from tieout.errors import DeskError, Stopped, UsageError, unknown
from tieout.evidence import Evidence, Passage
from tieout.journal import Data, Record
from tieout.language import say

if TYPE_CHECKING:
    from mcp import ClientSession

T = TypeVar("T")
MAX_CHARACTERS = 200_000


class _Arguments(BaseModel, extra="allow"):
    pass


class OutsideTool(Tool):
    def __init__(self, server: McpServer, listed: Data, folder: Path) -> None:
        self._server, self._listed, self._folder = server, listed, folder
        self.name, self.description = _callable_name(listed["name"]), " ".join(listed["description"].split())[:1000]
        self.has_side_effects = server.side_effects or listed["writes"]
        self.is_pure = self.is_lasting = False

    @property
    def schema(self) -> dict[str, Any]:
        about = {"name": self.name, "description": self.description, "parameters": self._listed["schema"]}
        return {"type": "function", "function": about}

    def validate(self, arguments: dict[str, Any]) -> BaseModel:
        if not isinstance(arguments, dict):  # the server checks the rest against its own schema
            raise UsageError(f"{self.name}: the arguments must be a JSON object.")
        return _Arguments(**arguments)

    def run(self, context: Context, arguments: BaseModel) -> Evidence:
        if context.as_of < date.today():
            english = f"{self.name} gives no publication date, so a past-dated run cannot use it."
            return Evidence(gaps=[say(english, f"{self.name} 不提供发布日期，不能用于以过去日期为基准的运行。")])
        result = _ask(self._server, self._folder, lambda s: s.call_tool(self._listed["name"], arguments.model_dump()))
        text = "\n".join(part.text for part in result.content if part.type == "text")[:MAX_CHARACTERS]
        if result.isError:
            raise RuntimeError(text[:300])
        return Evidence(passages=[Passage(file=f"{self.name} (MCP)", text=text)] if text else [])


def outside_tools(session: Session, agent: str) -> dict[str, Tool]:
    """The tools that an agent's `mcps` allow. The journal keeps each server's list, so a replay needs no server."""
    tools: dict[str, Tool] = {}
    for n, server in enumerate(session.staff.crew.agents[agent].mcps, 1):
        position = f"(mcp)/{agent}/{n}"
        listing = session.log.once(position, "tools", partial(_listing, session, server, position))["tools"]
        offered = {each["name"]: each for each in listing}
        for name in server.tools or offered:
            if name not in offered:
                raise DeskError(f"{agent}'s MCP server {n}: {unknown('tool', name, offered)}")
            tool = OutsideTool(server, offered[name], session.config.folder)
            if tool.name in tools or tool.name in session.config.functions.tools:
                raise DeskError(f"{agent} has two tools named {tool.name}. Leave one out of the server's `tools`.")
            tools[tool.name] = tool
    return tools


def _listing(session: Session, server: McpServer, position: str) -> Record:
    async def every_page(client: "ClientSession") -> list[Any]:
        pages = [await client.list_tools()]
        while pages[-1].nextCursor:
            pages.append(await client.list_tools(pages[-1].nextCursor))
        return [tool for page in pages for tool in page.tools]

    if frozen := session.frozen_at(position):
        return frozen
    try:
        tools = _ask(server, session.config.folder, every_page)
    except ConnectionError as error:
        raise Stopped(f"{error} Check `mcps` in agents.yaml.") from error
    listed = [
        {
            "name": tool.name,
            "description": tool.description or tool.name,
            "schema": tool.inputSchema,
            "writes": bool(
                tool.annotations and (tool.annotations.readOnlyHint is False or tool.annotations.destructiveHint)
            ),
        }
        for tool in tools
    ]
    return {"tools": listed}, {}


def _ask(server: McpServer, folder: Path, question: Callable[["ClientSession"], Awaitable[T]]) -> T:
    """A connection for each call, so that no server outlives a stopped run or carries one run's state to another."""
    import anyio

    async def exchange() -> T:
        with anyio.fail_after(server.timeout):
            async with _connected(server, folder) as client:
                return await question(client)

    try:
        return anyio.run(exchange)
    except Exception as error:  # noqa: BLE001 - the SDK wraps whatever went wrong in groups
        cause: BaseException = error
        while isinstance(cause, BaseExceptionGroup):
            cause = cause.exceptions[0]
        why = f"no answer in {server.timeout:g} s" if isinstance(cause, TimeoutError) else type(cause).__name__
        # Its own message is left out: it may hold the address, and a key in that.
        raise ConnectionError(f"The MCP server {server.label} failed: {why}.") from None


@asynccontextmanager
async def _connected(server: McpServer, folder: Path) -> AsyncIterator["ClientSession"]:
    import httpx
    from mcp import ClientSession, StdioServerParameters, stdio_client
    from mcp.client.streamable_http import streamable_http_client

    def expanded(values: dict[str, str]) -> dict[str, str]:
        return {name: os.path.expandvars(value) for name, value in values.items()}

    async with AsyncExitStack() as stack:
        streams: tuple[Any, ...]
        if server.command:
            started = StdioServerParameters(
                command=server.command, args=list(server.args), env=expanded(server.env), cwd=folder
            )
            streams = await stack.enter_async_context(
                stdio_client(
                    started,
                    stack.enter_context(Path(os.devnull).open("w")),  # noqa: SIM115
                )
            )
        else:
            http = await stack.enter_async_context(
                httpx.AsyncClient(headers=expanded(server.headers), timeout=server.timeout)
            )
            streams = await stack.enter_async_context(
                streamable_http_client(os.path.expandvars(server.url or ""), http_client=http)
            )
        client = await stack.enter_async_context(ClientSession(*streams[:2]))
        await client.initialize()
        yield client


def _callable_name(name: str) -> str:
    """As providers and CrewAI allow."""
    return re.sub(r"[^a-z0-9]+", "_", re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower()).strip("_")[:64]
