import json
import os
import sys

import anyio
import pytest
from mcp import ClientSession, StdioServerParameters, stdio_client

from tieout import replay
from tieout.settings import SAMPLE_PRICES
from tieout.testing import Call

SERVER = """
    import time

    from mcp.server.fastmcp import FastMCP
    from mcp.types import ToolAnnotations

    server = FastMCP("notes")

    @server.tool()
    def storeNotes(company: str) -> str:
        '''What our visitors saw.'''
        time.sleep(60 * (company == "slow"))
        return f"{company} stores were busy, with footfall up 41% on the year."

    @server.tool()
    def secret() -> str:
        return "hidden"

    @server.tool(annotations=ToolAnnotations(readOnlyHint=False))
    def send() -> str:
        return "sent"

    server.run()
"""


@pytest.fixture
def desk(make_desk):
    def make(**settings):
        server = {"command": sys.executable, "args": ["server.py"], "tools": ["storeNotes", "send"]} | settings
        return make_desk({"server.py": SERVER, "agents.yaml": json.dumps({"data_fetcher": {"mcps": [server]}})})

    return make


def test_a_crew_quotes_an_outside_tool_and_replays_without_it(kickoff, desk):
    folder = desk()
    memo = "Apple returned [F4]. Visitors found that “Apple stores were busy” [P1]. Apple's footfall rose 41%."
    script = {"Data fetcher": [[Call("store_notes", company="Apple"), Call("secret")], "Done."], "Reporter": memo}
    run, model = kickoff(script, "Apple's return in 2012", folder)
    assert "“Apple stores were busy” [P1]" in run.report
    assert "41%" not in run.report
    assert not any("hidden" in prompt.text for prompt in model.prompts)
    (folder / "server.py").unlink()
    assert replay(run.id).report == run.report
    assert "Check `mcps`" in kickoff({}, desk=folder)[0].error


def test_an_outside_tool_is_under_the_timeout_the_as_of_date_and_approval(kickoff, desk):
    slow = {"Data fetcher": [Call("store_notes", company="slow"), "Done."]}
    assert "no answer in 12 s" in kickoff(slow, desk=desk(timeout=12))[0].report
    assert "a past-dated run cannot use it" in kickoff(slow, desk=desk(), as_of="2013-01-15")[1].prompts[3].text
    assert kickoff({"Data fetcher": [Call("send"), "Done."]}, desk=desk())[0].status == "waiting"


def test_the_official_client_lists_and_calls_the_tools():
    arguments = ["mcp", "--model", "none", "--data", str(SAMPLE_PRICES), "--offline"]
    code = f"import tieout.cli; tieout.cli.main({arguments})"

    async def talk():
        server = StdioServerParameters(command=sys.executable, args=["-c", code], env=dict(os.environ))
        async with stdio_client(server, sys.__stderr__) as streams, ClientSession(*streams) as client:
            await client.initialize()
            assert {"kickoff", "audit", "price_history"} <= {tool.name for tool in (await client.list_tools()).tools}
            prices = await client.call_tool("price_history", {"symbol": "IBM"})
            assert prices.structuredContent["facts"][0]["entity"] == "IBM"
            run = (await client.call_tool("kickoff", {"request": "Apple's return in 2012"})).structuredContent
            assert "32.6%" in run["report"]
            audit = await client.call_tool("audit", {"text": "Apple returned 40% in 2012.", "evidence": [run["run"]]})
            assert audit.structuredContent["figures"][0]["verdict"] == "contradicted"
            assert (await client.call_tool("price_history", {"symbol": "IBM", "start": "soon"})).isError

    anyio.run(talk)
