"""One company review on a scripted able model: tieout beside a plain four-agent CrewAI crew with the same tools.

python benchmarks/peers.py
"""

import json
import os
import random
import re
import subprocess
import sys
import time
from datetime import date, timedelta
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import pandas as pd

import tieout
from tieout import Fact, Passage, Period, Subject
from tieout.market import Prices, Provider
from tieout.testing import Call, Prompt, ScriptedModel

NAMES = ["Acme", "Borealis", "Cobalt", "Dynamo", "Everest", "Fulcrum", "Granite", "Helix", "Ionic", "Juniper"]
FLOWS = {"revenue": 100, "cost_of_revenue": 58, "operating_income": 24, "net_income": 19, "operating_cash_flow": 27}
FLOWS |= {"capex": 6, "depreciation_amortization": 5, "dividends_paid": 4}
BALANCES = {"total_assets": 180, "current_assets": 70, "current_liabilities": 45, "inventory": 9, "cash": 25}
BALANCES |= {"accounts_payable": 14, "net_ppe": 40, "debt": 35, "equity": 85}
TOPICS = ["a new factory", "a supply agreement", "a product recall", "a change of auditor", "a trade fair"]
STORY = (
    "{name} said on Tuesday that it had completed talks on {topic}, ending months of discussion with partners and "
    "regulators. Management described the step as part of its plan for the coming years, and said that details would "
    "follow with the next quarterly report."
)
ASIDE = "The evidence does not show what lay behind this, and one period says little about the next."


class Synthetic(Provider):
    def listings(self):
        return [Subject(symbol=name[:4].upper(), names=(name,)) for name in NAMES]

    def prices(self, subject, start):
        days, walk = pd.bdate_range("2023-06-01", "2024-12-31"), random.Random(subject.symbol)
        closes = pd.Series([1 + walk.gauss(0.0004, 0.012) for _ in days], days).cumprod() * 80
        return Prices(closes.to_frame("close"), "synthetic prices", "USD", "total-return")

    def statements(self, company):
        facts, scale = [], random.Random(company.symbol)
        for year in (2022, 2023, 2024):
            period = Period(start=date(year, 1, 1), end=date(year, 12, 31), year=year, fiscal=True)
            for metric, size in (FLOWS | BALANCES).items():
                dates = {"start": period.start if metric in FLOWS else None, "end": period.end, "period": period}
                value = round(size * scale.uniform(90, 110)) * 1e6
                facts.append(
                    Fact(entity=company.symbol, metric=metric, value=value, unit="USD", source="10-K", **dates)
                )
        return facts

    def news(self, subject):
        return [
            Passage(
                file="Newswire",
                title=f"{subject.name} completes talks on {TOPICS[n % 5]}",
                text=STORY.format(name=subject.name, topic=TOPICS[n % 5])
                + f" It was item {chr(65 + n)} on the agenda.",
                entity=subject.symbol,
                published=date(2024, 12, 30) - timedelta(3 * n),
            )
            for n in range(20)
        ]


def padded(text: str) -> str:
    return text + f" {ASIDE}" * max(0, (400 - len(text.split())) // len(ASIDE.split()) + 1)


def for_tieout(prompt: Prompt) -> object:
    """It fetches the twenty stories if it does not see them, and writes 400 words that cite what code found."""
    if prompt.role == "Data fetcher":
        is_short = "news" in prompt.text.partition("Request:")[2][:200] and "15 more passages" not in prompt.text
        return Call("news", symbol="ACME", limit=20) if is_short and len(prompt.body["messages"]) == 2 else "Done."
    if prompt.role == "Reporter":
        return padded(re.search(r"to improve on\n(.*)\n\nProvide|to improve on\n(.*)", prompt.text, re.DOTALL)[0][14:])
    return None


def for_plain(prompt: Prompt) -> object:
    if prompt.role == "Data fetcher" and prompt.body["messages"][-1]["role"] != "tool" and "[F" not in prompt.text:
        year = {"symbol": "ACME", "start": "2024-01-01", "end": "2024-12-31"}
        return [
            Call("price_history", **year),
            Call("financials", company="ACME", year=2024),
            Call("news", symbol="ACME"),
        ]
    return padded("Acme.") if prompt.role != "Research planner" else "Fetch prices, statements and news, then report."


def plain_crew(desk: tieout.Desk, url: str, request: str) -> None:
    """As CrewAI's own template has it. Its tools return each fact's fields as JSON, as `tieout tool --json` does."""
    import tieout.crew.engine  # noqa: F401 - switches CrewAI's telemetry off
    from crewai import LLM, Agent, Crew, Task  # isort: skip
    from crewai.tools import tool  # isort: skip

    def result(name: str, **arguments: object) -> str:
        fields = {"entity", "metric", "value", "unit", "start", "end", "source"}
        shown = {"facts": {"__all__": fields}, "passages": {"__all__": {"file", "title", "text", "published"}}}
        return "[F] " + desk.tool(name, **arguments).model_dump_json(include=shown)

    @tool
    def price_history(symbol: str, start: str, end: str) -> str:
        """Return, volatility and drawdown of one security."""
        return result("price_history", symbol=symbol, start=start, end=end)

    @tool
    def financials(company: str, year: int) -> str:
        """A fiscal year's statement figures and ratios."""
        return result("financials", company=company, year=year)

    @tool
    def news(symbol: str) -> str:
        """Recent articles about a company."""
        return result("news", symbol=symbol, limit=20)

    llm, roles = LLM(model="openai/scripted", base_url=url, api_key="none"), desk.config.crew("default").agents
    steps = {
        "planner": f"Plan the research for: {request}",
        "data_fetcher": "Collect the evidence for the plan.",
        "reporter": "Write the review from the evidence.",
        "compliance_reviewer": "Check the review for compliance, and give the final text.",
    }
    tasks = []
    for name, description in steps.items():
        tools = [price_history, financials, news] if name == "data_fetcher" else []
        agent = Agent(**roles[name].model_dump(include={"role", "goal", "backstory"}), llm=llm, tools=tools)
        tasks.append(Task(description=description, expected_output="A complete answer.", agent=agent))
    Crew(agents=[task.agent for task in tasks], tasks=tasks).kickoff()


def tokens(model: ScriptedModel) -> list[int]:
    import tieout.models.hosted  # noqa: F401 - LiteLLM carries the o200k table
    import litellm.litellm_core_utils.default_encoding  # noqa: F401 # isort: skip
    import tiktoken  # isort: skip

    parts = ("messages", "tools", "response_format")
    texts = (json.dumps([p.body[part] for part in parts if part in p.body], ensure_ascii=False) for p in model.prompts)
    return [len(tiktoken.get_encoding("o200k_base").encode(text.replace("\\n", "\n"))) for text in texts]


def start_up(repeats: int = 5) -> None:
    """From the start of the process to the first request, beside a process that only imports the two libraries."""
    arrivals, ours, bare = [], [], []
    with ScriptedModel({"*": [lambda _: arrivals.append(time.monotonic())]}) as model:
        command = [Path(sys.executable).with_name("tieout"), "demo", "--model", "openai/scripted"]
        for _ in range(repeats):
            arrivals.clear()
            started = time.monotonic()
            subprocess.run(command, env=os.environ | {"OPENAI_BASE_URL": model.url}, capture_output=True, check=True)
            ours.append(arrivals[0] - started)
            code = "import time, sys; import crewai, litellm; print(time.monotonic())"
            started = time.monotonic()
            bare.append(float(subprocess.run([sys.executable, "-c", code], capture_output=True).stdout) - started)
    print(f"start to first call: {median(ours):.2f} s, {median(ours) / median(bare):.2f}× the bare import")


def main() -> None:
    request = "Review Acme in 2024: return, risk, fundamentals and the 20 latest news items"
    with ScriptedModel({"*": [for_tieout]}) as model:
        desk = tieout.Desk(model=model.name, data=[Synthetic()], offline=True)
        run = desk.kickoff(request)
        ours = tokens(model)
        read = len(run.document.evidence.passages)
        print(
            f"tieout: {run.status}, {read} passages read, {len(ours)} calls in series, {sum(ours):,} prompt tokens "
            f"{ours}"
        )
        run = desk.kickoff(f"Compare {', '.join(NAMES)} in 2024: return, risk and fundamentals")
        print(f"ten subjects: {run.status}, {run.usage.calls} calls, {sum(tokens(model)) - sum(ours):,} prompt tokens")
    with ScriptedModel({"*": [for_plain]}) as model:
        plain_crew(desk, model.url, request)
        plain = tokens(model)
    print(
        f"plain crew: {len(plain)} calls, {sum(plain):,} prompt tokens {plain}; ours is {sum(ours) / sum(plain):.2f}×"
    )
    start_up()


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        os.environ |= {"TIEOUT_HOME": temporary, "CREWAI_STORAGE_DIR": temporary}
        main()
